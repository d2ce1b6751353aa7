// Finds the straight or circular edge near a hit, among the sharp edges of the part's mesh.

import { Line3, Triangle, Vector3 } from "three";
import type { Feature } from "./features";
import type { Hit } from "./picking";

/** An edge ends where it turns by more than this, in radians, and is straight where it turns by less than that. */
const CORNER = 0.75;
const STRAIGHT = 0.005;
/** So many vertices within this share of the radius from one circle make an arc. */
const FEWEST_ON_ARC = 5;
const ROUNDNESS = 1e-3;
/** The segments of one arc differ in length by less than this factor. A line and the fillet at its end differ more. */
const MOST_UNEVENNESS = 6;

interface Circle {
  center: Vector3;
  axis: Vector3;
  radius: number;
}

/** `reach` is how far from the hit the edge may be. */
export function edgeNear(hit: Hit, reach: number): Partial<Feature> | null {
  const { shape, mesh } = hit.drawn;
  const { topology } = shape;
  const pointOf = (vertex: number) => topology.point(vertex).applyMatrix4(mesh.matrix);
  const neighbours = new Map<number, number[]>();
  let nearest: { ends: [number, number]; point: Vector3; distance: number } | null = null;
  for (let index = 0; index < topology.sharpEdges.length; index += 2) {
    const from = topology.sharpEdges[index];
    const to = topology.sharpEdges[index + 1];
    neighbours.set(from, [...(neighbours.get(from) ?? []), to]);
    neighbours.set(to, [...(neighbours.get(to) ?? []), from]);
    const point = new Line3(pointOf(from), pointOf(to)).closestPointToPoint(hit.point, true, new Vector3());
    const distance = point.distanceTo(hit.point);
    if (distance < (nearest?.distance ?? reach)) nearest = { ends: [from, to], point, distance };
  }
  if (!nearest) return null;

  // Both chains start with the segment that was hit, and lead away from it.
  const [from, to] = nearest.ends;
  const forward = chain([from, to], neighbours, pointOf);
  const backward = chain([to, from], neighbours, pointOf);
  const arc = arcOf(forward, backward);
  if (arc) {
    const third = Math.floor(arc.length / 3);
    const circle = circleThrough(arc[0], arc[third], arc[2 * third]);
    if (circle.axis.dot(hit.eye.clone().sub(circle.center)) < 0) circle.axis.negate();
    const lines = arc.slice(1).flatMap((point, index) => [arc[index], point]);
    return { kind: "circle", ...circle, anchor: circle.center, lines };
  }
  const [start, end] = [backward, forward].map(straightEnd);
  const corner = [start, end].find((point) => point.distanceTo(hit.point) < 2 * reach);
  return {
    kind: "edge",
    center: start.clone().lerp(end, 0.5),
    axis: end.clone().sub(start).normalize(),
    anchor: corner ?? nearest.point,
    lines: [start, end],
    length: start.distanceTo(end),
  };
}

/** The points of the edge that goes on from a segment, up to a corner or once round. */
function chain(vertices: number[], neighbours: Map<number, number[]>, pointOf: (vertex: number) => Vector3): Vector3[] {
  const visited = new Set(vertices.slice(1));
  for (;;) {
    const [before, last] = vertices.slice(-2);
    const heading = pointOf(last).sub(pointOf(before));
    const turn = (next: number) => pointOf(next).sub(pointOf(last)).angleTo(heading);
    const next = neighbours.get(last)?.toSorted((a, b) => turn(a) - turn(b))[0];
    if (next === undefined || turn(next) > CORNER || visited.has(next)) return vertices.map(pointOf);
    visited.add(next);
    vertices.push(next);
  }
}

/** The last point of a chain that is in line with its first segment. */
function straightEnd(points: Vector3[]): Vector3 {
  const heading = points[1].clone().sub(points[0]);
  const bend = points.findIndex(
    (point, at) =>
      at > 1 &&
      point
        .clone()
        .sub(points[at - 1])
        .angleTo(heading) > STRAIGHT,
  );
  return points[bend < 0 ? points.length - 1 : bend - 1];
}

/** The points, in their order, of the circular arc that the first segment of two opposite chains lies on. */
function arcOf(forward: Vector3[], backward: Vector3[]): Vector3[] | null {
  for (const [own, other] of [
    [forward, backward],
    [backward, forward],
  ]) {
    if (own.length < 3 || straightEnd(own) !== own[1]) continue;
    const { center, axis, radius } = circleThrough(own[0], own[1], own[2]);
    const isOff = (point: Vector3, at: number, all: Vector3[]) => {
      const offset = point.clone().sub(center);
      const stretch = at === 0 ? 1 : point.distanceTo(all[at - 1]) / all[0].distanceTo(all[1]);
      const isUneven = Math.max(stretch, 1 / stretch) > MOST_UNEVENNESS;
      return isUneven || Math.hypot(offset.length() - radius, offset.dot(axis)) > ROUNDNESS * radius;
    };
    const onCircle = (points: Vector3[]) => (points.some(isOff) ? points.slice(0, points.findIndex(isOff)) : points);
    const ahead = onCircle(own);
    const isClosed = ahead.at(-1)?.equals(ahead[0]);
    const arc = isClosed ? ahead : [...onCircle(other).slice(2).reverse(), ...ahead];
    if (arc.length >= FEWEST_ON_ARC) return arc;
  }
  return null;
}

function circleThrough(a: Vector3, b: Vector3, c: Vector3): Circle {
  const [toB, toC] = [b, c].map((point) => point.clone().sub(a));
  const normal = toB.clone().cross(toC);
  const offset = normal.clone().cross(toB).multiplyScalar(toC.lengthSq());
  offset.addScaledVector(toC.clone().cross(normal), toB.lengthSq()).divideScalar(2 * normal.lengthSq());
  return { center: a.clone().add(offset), axis: Triangle.getNormal(a, b, c, new Vector3()), radius: offset.length() };
}
