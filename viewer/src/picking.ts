// What lies under the pointer.

import { type Camera, Raycaster, type Vector2, Vector3 } from "three";
import type { Drawn, Figure } from "./figure";
import { type Cylinder, isMarker } from "./model";

export interface Selection {
  links: number[];
  part: number | null;
  cylinder: Cylinder | null;
}

export const NOTHING: Selection = { links: [], part: null, cylinder: null };

/** A drawn cylinder is a prism, whose faces miss the true surface by up to this share of the radius. */
const FACETS = 0.02;
/** A click so near its rim picks a cylinder too, as a bore is hard to hit from its end. In radians of the view. */
const NEAR_MISS = 0.002;

/** `pointer` runs from -1 to 1 across the canvas and up it. */
export function pick(figure: Figure, camera: Camera, pointer: Vector2): Selection {
  const ray = new Raycaster();
  ray.setFromCamera(pointer, camera);
  const nearest = (counts: (drawn: Drawn) => boolean) => {
    const candidates = figure.drawn.filter(counts);
    const meshes = candidates.map(({ mesh }) => mesh);
    const hit = ray.intersectObjects(meshes, false).at(0);
    const found = candidates.find(({ mesh }) => mesh === hit?.object);
    return hit && found && { hit, item: found.item };
  };
  const seen = nearest(({ item, mesh }) => mesh.visible && !isMarker(item.layer));
  if (!seen) return NOTHING;
  const { link } = seen.item;
  // A collider may cover several parts, so the one beneath it counts.
  const visual =
    seen.item.layer === "visuals" ? seen : nearest(({ item }) => item.layer === "visuals" && item.link === link);
  if (!visual) return { ...NOTHING, links: [link] };

  const point = figure.links[link].worldToLocal(visual.hit.point);
  let [cylinder, least]: [Cylinder | null, number] = [null, Infinity];
  for (const each of figure.model.cylinders.filter((each) => each.link === link)) {
    const distance = distanceTo(each, point);
    if (distance < Math.min(least, FACETS * each.radius + NEAR_MISS * visual.hit.distance)) {
      [cylinder, least] = [each, distance];
    }
  }
  return { links: [link], part: visual.item.part, cylinder };
}

/** From its curved surface. */
function distanceTo({ center, axis, radius, length }: Cylinder, point: Vector3): number {
  const [offset, along] = [point.clone().sub(new Vector3(...center)), new Vector3(...axis)];
  const beyond = Math.max(0, Math.abs(offset.dot(along)) - length / 2);
  return Math.hypot(offset.cross(along).length() - radius, beyond);
}
