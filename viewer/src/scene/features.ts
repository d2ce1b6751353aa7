// Finds what a click means: a bore, a shaft, an edge or a flat face of the part that was hit.

import { Vector3 } from "three";
import type { Cylinder, Model } from "../model";
import { edgeNear } from "./edges";
import { flatFace } from "./faces";
import type { Hit } from "./picking";

/** A drawn cylinder is a prism, whose faces miss the true surface by up to this share of the radius. */
const FACETS = 0.02;
/** A click so many pixels from an edge picks it, and so near the rim of a bore picks that. */
const NEAR_MISS = 4;
/** A countersink or a chamfer leans by at least this sine from the bore, and from the face that it is cut in. */
const LEAST_LEAN = 0.15;
/** The normal of a facet of such a cone is off the plane through the axis by at most this sine. */
const MOST_TWIST = 0.25;
/** The cone must come down to the cylinder within this share of the radius from its end. */
const CONE_GAP = 0.3;

/** Points and directions are in the link's frame. */
export interface Feature {
  kind: "bore" | "shaft" | "circle" | "edge" | "face" | "point";
  part: number;
  /** Its middle, and its axis or its normal. */
  center: Vector3;
  axis: Vector3;
  /** Where it was clicked, and the normal there. */
  clicked: Vector3;
  normal: Vector3;
  /** The point from which a distance is measured: the middle of what is round, or else the corner or point clicked. */
  anchor: Vector3;
  /** The two ends of each line that marks it. */
  lines: Vector3[];
  /** It was not found on a decimated mesh. */
  isExact?: boolean;
  radius?: number;
  length?: number;
  area?: number;
  cylinder?: Cylinder;
}

/** `pixel` is the angle that one pixel spans. */
export function featureAt(model: Model, hit: Hit, pixel: number): Feature | null {
  const { part, point, normal, triangle, drawn } = hit;
  if (part === null) return null;
  const spot: Feature = {
    kind: "point",
    part,
    center: point,
    axis: normal,
    clicked: point,
    normal,
    anchor: point,
    lines: [],
  };
  if (triangle === null || drawn.item.layer !== "visuals") return spot;

  const reach = NEAR_MISS * pixel * point.distanceTo(hit.eye);
  const own = model.cylinders.filter((cylinder) => cylinder.part === part);
  const cylinder = cylinderAt(own, hit, reach) ?? own.find((each) => isOnConeOf(each, hit));
  if (cylinder) {
    const { is_bore, radius, length } = cylinder;
    const center = new Vector3(...cylinder.center);
    const axis = new Vector3(...cylinder.axis);
    if (axis.dot(hit.eye.clone().sub(center)) < 0) axis.negate();
    return {
      ...spot,
      kind: is_bore ? "bore" : "shaft",
      center,
      axis,
      anchor: center,
      radius,
      length,
      cylinder,
      isExact: true,
    };
  }
  return { ...spot, ...(edgeNear(hit, reach) ?? flatFace(hit, triangle, own)) };
}

/** A point in a cylinder's terms: how far along its axis, and the step from the axis out to it. */
function around({ center, axis }: Cylinder, point: Vector3): { along: number; spoke: Vector3; direction: Vector3 } {
  const direction = new Vector3(...axis);
  const offset = point.clone().sub(new Vector3(...center));
  return { along: offset.dot(direction), spoke: offset.projectOnPlane(direction), direction };
}

/** The one whose curved surface is nearest to the point, if any is near. */
function cylinderAt(cylinders: Cylinder[], { point }: Hit, reach: number): Cylinder | null {
  let found: Cylinder | null = null;
  let least = Infinity;
  for (const cylinder of cylinders) {
    const { along, spoke } = around(cylinder, point);
    const distance = Math.hypot(spoke.length() - cylinder.radius, Math.max(0, Math.abs(along) - cylinder.length / 2));
    if (distance < FACETS * cylinder.radius + reach && distance < least) {
      found = cylinder;
      least = distance;
    }
  }
  return found;
}

/** Whether a hit is on a countersink or a chamfer that leads to one end of a cylinder. */
function isOnConeOf(cylinder: Cylinder, { point, normal }: Hit): boolean {
  const { along, spoke, direction } = around(cylinder, point);
  const outward = spoke.clone().normalize();
  const radial = normal.dot(outward);
  const axial = normal.dot(direction);
  const isCone = Math.abs(normal.dot(outward.cross(direction))) < MOST_TWIST && Math.abs(axial) > LEAST_LEAN;
  if (!isCone || (cylinder.is_bore ? -radial : radial) < LEAST_LEAN) return false;
  const meetsAt = along + (radial / axial) * (spoke.length() - cylinder.radius);
  return Math.abs(meetsAt - (Math.sign(along) * cylinder.length) / 2) < CONE_GAP * cylinder.radius;
}
