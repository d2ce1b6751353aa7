// A model's surfaces and images as three.js has them. They are kept from one model to the next.

import * as three from "three";
import type { Model, Rgba, Span, Surface } from "../model";
import { Topology } from "./topology";

export function colorOf([red, green, blue]: Rgba): three.Color {
  return new three.Color().setRGB(red / 255, green / 255, blue / 255, three.SRGBColorSpace);
}

/** One surface. Its topology and its outline take a while, so they are made when they are first needed. */
export class Shape {
  private knownTopology: Topology | null = null;
  private knownOutline: three.BufferGeometry | null = null;

  constructor(readonly geometry: three.BufferGeometry) {}

  get topology(): Topology {
    this.knownTopology ??= new Topology(this.geometry.getAttribute("position").array, this.geometry.index?.array ?? []);
    return this.knownTopology;
  }

  get hasOutline(): boolean {
    return this.knownOutline !== null;
  }

  /** Its sharp edges, as line segments. */
  get outline(): three.BufferGeometry {
    this.knownOutline ??= new three.BufferGeometry()
      .setAttribute("position", this.geometry.getAttribute("position"))
      .setIndex(this.topology.sharpEdges);
    this.knownOutline.boundingSphere = this.geometry.boundingSphere;
    return this.knownOutline;
  }

  dispose(): void {
    this.geometry.dispose();
    this.knownOutline?.dispose();
  }
}

/** Keeps what was asked for since the last sweep. */
export class Shelf<T extends { dispose(): void }> {
  private earlier = new Map<string, T>();
  private current = new Map<string, T>();

  get(key: string, make: () => T): T {
    const thing = this.current.get(key) ?? this.earlier.get(key) ?? make();
    this.current.set(key, thing);
    return thing;
  }

  sweep(): void {
    for (const [key, thing] of this.earlier) {
      if (!this.current.has(key)) thing.dispose();
    }
    this.earlier = this.current;
    this.current = new Map();
  }
}

export function geometryOf(model: Model, surface: Surface): three.BufferGeometry {
  const { buffer } = model.blobs.get(surface.blob) ?? new Uint8Array();
  const floats = ([offset, length]: Span) => new Float32Array(buffer, offset, length / 4);
  const geometry = new three.BufferGeometry();
  const [trianglesAt, trianglesLength] = surface.triangles;
  geometry.setIndex(new three.BufferAttribute(new Uint32Array(buffer, trianglesAt, trianglesLength / 4), 1));
  geometry.setAttribute("position", new three.BufferAttribute(floats(surface.vertices), 3));
  const [normalsAt, normalsLength] = surface.normals;
  if (normalsLength > 0) {
    geometry.setAttribute(
      "normal",
      new three.BufferAttribute(new Int16Array(buffer, normalsAt, normalsLength / 2), 3, true),
    );
  }
  if (surface.uvs[1] > 0) geometry.setAttribute("uv", new three.BufferAttribute(floats(surface.uvs), 2));
  if (model.scale && surface.standoffs[1] > 0) {
    // The scale is a texture, so that a triangle shows every colour between those of its corners.
    const { top, colors } = model.scale;
    const standoffs = floats(surface.standoffs);
    const uvs = new Float32Array(2 * standoffs.length);
    for (const [vertex, standoff] of standoffs.entries()) {
      uvs[2 * vertex] = (0.5 + ((colors.length - 1) * standoff) / top) / colors.length;
    }
    geometry.setAttribute("uv", new three.BufferAttribute(uvs, 2));
  }
  geometry.computeBoundingBox();
  geometry.boundingSphere = geometry.boundingBox?.getBoundingSphere(new three.Sphere()) ?? null;
  return geometry;
}

export function scaleTexture(colors: Rgba[]): three.Texture {
  const texture = new three.DataTexture(new Uint8Array(colors.flat()), colors.length, 1);
  const filter = three.LinearFilter;
  return Object.assign(texture, {
    magFilter: filter,
    minFilter: filter,
    colorSpace: three.SRGBColorSpace,
    needsUpdate: true,
  });
}

export function imageTexture(bitmap: ImageBitmap): three.Texture {
  const wrap = three.RepeatWrapping;
  return Object.assign(new three.Texture(bitmap), {
    wrapS: wrap,
    wrapT: wrap,
    flipY: false,
    colorSpace: three.SRGBColorSpace,
    needsUpdate: true,
  });
}
