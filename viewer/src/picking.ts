// What lies under the pointer.

import { type Camera, Raycaster, type Vector2, Vector3 } from "three";
import type { Drawn, Figure } from "./figure";
import { type Cylinder, isMarker } from "./model";
import { NOTHING, type Selection } from "./selection";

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

  const [point, eye] = [visual.hit.point, ray.ray.origin].map((each) => figure.links[link].worldToLocal(each.clone()));
  const own = figure.model.cylinders.filter((each) => each.link === link);
  return { links: [link], part: visual.item.part, cylinder: cylinderAt(own, point, eye) };
}

/** The one whose curved surface is nearest to the point, if any is near. */
function cylinderAt(cylinders: Cylinder[], point: Vector3, eye: Vector3): Cylinder | null {
  let [found, least]: [Cylinder | null, number] = [null, Infinity];
  const sight = point.clone().sub(eye);
  for (const cylinder of cylinders) {
    const [offset, axis] = [point.clone().sub(new Vector3(...cylinder.center)), new Vector3(...cylinder.axis)];
    const spoke = offset.clone().projectOnPlane(axis);
    const beyond = Math.max(0, Math.abs(offset.dot(axis)) - cylinder.length / 2);
    const distance = Math.hypot(spoke.length() - cylinder.radius, beyond);
    const allowed = FACETS * cylinder.radius + NEAR_MISS * sight.length();
    // A shaft and its bore have one surface. A bore's is seen from within.
    const rank = distance + (sight.dot(spoke) > 0 === cylinder.is_bore ? 0 : allowed / 4);
    if (distance < allowed && rank < least) [found, least] = [cylinder, rank];
  }
  return found;
}
