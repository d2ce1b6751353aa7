// Which triangles of a surface are neighbours, and which of their edges are sharp.

import { Triangle, Vector3 } from "three";

const SHARP_COSINE = Math.cos((36 * Math.PI) / 180);

/** Side `3 * t + k` runs from corner k of triangle t to its next corner. */
export class Topology {
  /** By side, its first vertex. Of the vertices at one place, which shading has split, one stands for all. */
  readonly corners: Uint32Array;
  /** By side, the triangle across it, or -1. */
  readonly across: Int32Array;
  /** The two vertices of each edge that is sharp or open. */
  readonly sharpEdges: number[] = [];
  private readonly normals: Float32Array;

  constructor(
    private readonly coordinates: ArrayLike<number>,
    triangles: ArrayLike<number>,
  ) {
    const firstAtPlace = welded(coordinates);
    this.corners = Uint32Array.from(triangles, (vertex) => firstAtPlace[vertex]);
    this.normals = new Float32Array(triangles.length);
    const triangle = new Triangle();
    const normal = new Vector3();
    for (let index = 0; index < triangles.length / 3; index++) {
      this.triangle(index, triangle)
        .getNormal(normal)
        .toArray(this.normals, 3 * index);
    }

    // The sides that start at each vertex form a list, through `nextSide`.
    const firstSide = new Int32Array(firstAtPlace.length).fill(-1);
    const nextSide = new Int32Array(triangles.length);
    for (let side = 0; side < triangles.length; side++) {
      nextSide[side] = firstSide[this.corners[side]];
      firstSide[this.corners[side]] = side;
    }
    this.across = new Int32Array(triangles.length);
    for (let side = 0; side < triangles.length; side++) {
      let twin = firstSide[this.end(side)];
      while (twin >= 0 && this.end(twin) !== this.corners[side]) twin = nextSide[twin];
      this.across[side] = Math.floor(twin / 3);
      if (twin < side && this.isSharp(side)) this.sharpEdges.push(this.corners[side], this.end(side));
    }
  }

  /** The vertex at which a side ends. */
  end(side: number): number {
    return this.corners[side % 3 === 2 ? side - 2 : side + 1];
  }

  isSharp(side: number): boolean {
    const { normals } = this;
    const own = side - (side % 3);
    const other = 3 * this.across[side];
    const cosine =
      normals[own] * normals[other] + normals[own + 1] * normals[other + 1] + normals[own + 2] * normals[other + 2];
    return other < 0 || cosine < SHARP_COSINE;
  }

  point(vertex: number, target = new Vector3()): Vector3 {
    return target.fromArray(this.coordinates, 3 * vertex);
  }

  triangle(index: number, target = new Triangle()): Triangle {
    this.point(this.corners[3 * index], target.a);
    this.point(this.corners[3 * index + 1], target.b);
    this.point(this.corners[3 * index + 2], target.c);
    return target;
  }
}

/** By vertex, one that has the same coordinates and stands for all that do. */
function welded(coordinates: ArrayLike<number>): Uint32Array {
  const compare = (a: number, b: number) =>
    coordinates[3 * a] - coordinates[3 * b] ||
    coordinates[3 * a + 1] - coordinates[3 * b + 1] ||
    coordinates[3 * a + 2] - coordinates[3 * b + 2];
  const first = new Uint32Array(coordinates.length / 3);
  let current = -1;
  for (const vertex of [...first.keys()].sort(compare)) {
    if (current < 0 || compare(current, vertex) !== 0) current = vertex;
    first[vertex] = current;
  }
  return first;
}
