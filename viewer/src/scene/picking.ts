// What lies under the pointer. Nothing that is hidden or cut away is ever hit.

import { Matrix3, type Raycaster, type Vector3 } from "three";
import { isMarker } from "../model";
import type { Drawn, Figure } from "./figure";
import { CUT } from "./materials";

/** Points and directions are in the link's frame. */
export interface Hit {
  drawn: Drawn;
  part: number | null;
  /** Null on the face that a section plane has cut. */
  triangle: number | null;
  point: Vector3;
  /** It points to the side that the eye is on. */
  normal: Vector3;
  eye: Vector3;
}

export function pick(figure: Figure, ray: Raycaster, isCut: boolean): Hit | null {
  const seen = nearest(
    figure,
    figure.drawn.filter(({ item, mesh }) => mesh.visible && !isMarker(item.layer)),
    ray,
    isCut,
  );
  if (!seen || seen.drawn.item.layer === "visuals") return seen;
  // A collider may cover several parts, so the one beneath it counts.
  const { link } = seen.drawn.item;
  const isBeneath = ({ item, isHidden }: Drawn) => item.layer === "visuals" && item.link === link && !isHidden;
  return nearest(figure, figure.drawn.filter(isBeneath), ray, isCut) ?? seen;
}

export function nearest(figure: Figure, among: Drawn[], ray: Raycaster, isCut: boolean): Hit | null {
  const candidates = new Map(among.map((drawn) => [drawn.mesh.id, drawn]));
  const meshes = [...candidates.values()].map(({ mesh }) => mesh);
  const hit = ray.intersectObjects(meshes, false).find(({ point }) => !isCut || CUT.distanceToPoint(point) >= 0);
  const drawn = hit && candidates.get(hit.object.id);
  if (!hit?.face || !drawn) return null;

  let { point } = hit;
  let triangle = hit.faceIndex ?? null;
  let normal = hit.face.normal.clone().applyNormalMatrix(new Matrix3().getNormalMatrix(drawn.mesh.matrixWorld));
  if (normal.dot(ray.ray.direction) > 0) {
    const onPlane = isCut ? ray.ray.intersectPlane(CUT, point.clone()) : null;
    if (onPlane && CUT.distanceToPoint(ray.ray.origin) < 0) {
      point = onPlane;
      triangle = null;
      normal = CUT.normal.clone();
    }
    normal.negate();
  }
  const toLink = figure.links[drawn.item.link].matrixWorld.clone().invert();
  return {
    drawn,
    part: drawn.item.covers ?? drawn.item.part,
    triangle,
    point: point.applyMatrix4(toLink),
    normal: normal.transformDirection(toLink),
    eye: ray.ray.origin.clone().applyMatrix4(toLink),
  };
}
