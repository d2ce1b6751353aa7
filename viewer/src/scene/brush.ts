// Turns a drag across the model into the spheres of a painted region.

import { signal } from "@preact/signals";
import { Sphere, Triangle, Vector3 } from "three";
import { act, type Dab } from "../editing/actions";
import type { Figure } from "./figure";
import { Marks } from "./marks";
import type { Hit } from "./picking";

/** As in `pipeline/authoring/src/editing/places.rs`. */
const MOST_DABS = 64;
/** A ball that is to stay clear has this share of the room, as flat hulls cannot follow a surface exactly. */
export const SHARE_OF_ROOM = 0.8;
/** A ball that must shrink below this share of the brush is left out. */
const LEAST_SHARE = 0.15;
const MOST_SHRINKINGS = 12;

/** In metres: the brush's diameter, and how far colliders may stand off within a tight region. */
export const brushSize = signal(0.01);
export const tightTolerance = signal(0.0005);

export class Stroke {
  private readonly dabs: (Dab & { link: number; hit: Vector3 })[] = [];
  private readonly marks = new Marks();

  constructor(
    private readonly figure: Figure,
    private readonly keep: "tight" | "clear",
  ) {}

  extend(hit: Hit): void {
    const { link } = hit.drawn.item;
    const { part } = hit;
    let radius = brushSize.value / 2;
    const isCovered = this.dabs.some((dab) => dab.part === part && dab.hit.distanceTo(hit.point) < dab.radius);
    if (part === null || isCovered || this.dabs.length === MOST_DABS) return;
    const center = hit.point.clone();
    if (this.keep === "clear") {
      const room = roomAbove(this.figure, hit, radius);
      if (room < LEAST_SHARE * radius) return;
      center.addScaledVector(hit.normal, room);
      radius = SHARE_OF_ROOM * room;
    }
    this.dabs.push({ part, center: center.toArray(), radius, link, hit: hit.point });
    this.marks.addBall(this.figure.links[link], center, radius);
  }

  async finish(): Promise<void> {
    const dabs = this.dabs.map(({ part, center, radius }) => ({ part, center, radius }));
    const demand = this.keep === "clear" ? { keep: this.keep } : { keep: this.keep, tolerance: tightTolerance.value };
    if (dabs.length > 0) await act({ type: "paint", demand, dabs });
    this.marks.clear();
  }
}

/** The radius of the largest ball that rests on a hit and enters no part of its link, up to `radius`. */
function roomAbove(figure: Figure, { drawn, point, normal }: Hit, radius: number): number {
  const near: Triangle[] = [];
  const reach = new Sphere(point.clone().addScaledVector(normal, radius), radius);
  const closest = new Vector3();
  for (const { item, shape, mesh } of figure.drawn) {
    if (item.layer !== "visuals" || item.link !== drawn.item.link) continue;
    if (!shape.geometry.boundingBox?.clone().applyMatrix4(mesh.matrix).intersectsSphere(reach)) continue;
    const triangle = new Triangle();
    for (let index = 0; index < shape.topology.corners.length / 3; index++) {
      const { a, b, c } = shape.topology.triangle(index, triangle);
      for (const corner of [a, b, c]) corner.applyMatrix4(mesh.matrix);
      if (reach.containsPoint(triangle.closestPointToPoint(reach.center, closest))) near.push(triangle.clone());
    }
  }
  // Facets of a hollow surface lean into any ball that rests on it, so a small overlap is allowed.
  const allowed = (1 + SHARE_OF_ROOM) / 2;
  let room = radius;
  for (let round = 0; round < MOST_SHRINKINGS; round++) {
    const center = point.clone().addScaledVector(normal, room);
    if (near.every((each) => each.closestPointToPoint(center, closest).distanceTo(center) > allowed * room))
      return room;
    room *= SHARE_OF_ROOM;
  }
  return 0;
}
