// Finds the flat face that a hit lies on, with its middle and its normal.

import { Vector3 } from "three";
import type { Cylinder } from "../model";
import type { Feature } from "./features";
import type { Hit } from "./picking";

/** A triangle is in a face's plane if its corners are within this share of the mesh's size from it. */
const FLATNESS = 2e-5;
/** A facet of a curved surface has this many triangles at most, and blends into one that has this share of its width. */
const FACET_TRIANGLES = 2;
const LIKE_WIDTH = 0.25;
/** Decimation shifts the middle of a round face. So one within this share of a radius from an axis is put on it. */
const CENTRING = 0.02;

/** `cylinders` are those of the part. The result is null on a curved surface. */
export function flatFace(hit: Hit, first: number, cylinders: Cylinder[]): Partial<Feature> | null {
  const { shape, mesh } = hit.drawn;
  const { topology } = shape;
  const pointOf = (vertex: number) => topology.point(vertex).applyMatrix4(mesh.matrix);
  const allowed = FLATNESS * 2 * (shape.geometry.boundingSphere?.radius ?? 0) * mesh.matrix.getMaxScaleOnAxis();
  const cornersOf = (triangle: number) => [0, 1, 2].map((corner) => pointOf(topology.corners[3 * triangle + corner]));
  const isInPlane = (point: Vector3) => Math.abs(point.sub(hit.point).dot(hit.normal)) < allowed;

  const triangles = new Set([first]);
  const lines: Vector3[] = [];
  const normal = new Vector3();
  const center = new Vector3();
  let area = 0;
  let blendsIntoItsLike = false;
  for (const triangle of triangles) {
    const corners = cornersOf(triangle);
    const [a, b, c] = corners;
    const doubled = b.clone().sub(a).cross(c.clone().sub(a));
    normal.add(doubled);
    area += doubled.length() / 2;
    center.addScaledVector(a.clone().add(b).add(c), doubled.length() / 6);
    for (const [corner, start] of corners.entries()) {
      const side = 3 * triangle + corner;
      const other = topology.across[side];
      if (other >= 0 && cornersOf(other).every(isInPlane)) {
        triangles.add(other);
        continue;
      }
      const end = corners[(corner + 1) % 3];
      lines.push(start, end);
      // The two triangles share a side, so their areas are as their widths.
      if (!topology.isSharp(side)) {
        blendsIntoItsLike ||= topology.triangle(other).getArea() > LIKE_WIDTH * topology.triangle(triangle).getArea();
      }
    }
  }
  if (triangles.size <= FACET_TRIANGLES && blendsIntoItsLike) return null;

  center.divideScalar(area);
  normal.normalize().multiplyScalar(Math.sign(normal.dot(hit.normal)));
  for (const cylinder of cylinders) {
    const axis = new Vector3(...cylinder.axis);
    const miss = center
      .clone()
      .sub(new Vector3(...cylinder.center))
      .projectOnPlane(axis);
    if (axis.cross(normal).length() < CENTRING && miss.length() < CENTRING * cylinder.radius) center.sub(miss);
  }
  return { kind: "face", center, axis: normal, normal, lines, area };
}
