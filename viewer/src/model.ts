// What `pipeline/view/src/page/model.rs` writes, in SI. Lists refer to each other by index.

import type { Editing } from "./editing/actions";

export type Triple = [number, number, number];
/** sRGB and opacity, from 0 to 255. */
export type Rgba = [number, number, number, number];
/** An offset and a length within a blob, in bytes. */
export type Span = [number, number];
export type Layer = "visuals" | "links" | "hulls" | "error" | "frames" | "axes" | "centers" | "inertia" | "regions";
export type JointKind = "fixed" | "revolute" | "continuous" | "prismatic";

export interface Pose {
  position: Triple;
  rotation: [number, number, number, number];
}

export interface Link {
  name: string;
  color: Rgba;
  is_generated: boolean;
  /** The camera need not take it in. */
  is_backdrop: boolean;
  mass: number;
  center: Triple;
  moments: Triple;
  /** Its colliders in words, and the furthest that they were found to stand off its solid. */
  colliders: string | null;
  standoff: number | null;
}

export interface Joint {
  name: string;
  kind: JointKind;
  parent: number;
  child: number;
  origin: Pose;
  axis: Triple;
  range: [number, number] | null;
  /** Where solids meet, if the joint was swept. An end is null where nothing stops it. */
  free_travel: [number | null, number | null] | null;
  mimic: { leader: number; multiplier: number; offset: number } | null;
  is_driven: boolean;
}

export interface Loop {
  kind: "ball" | "revolute" | "fixed";
  /** The joints from the ends' common ancestor down to each end. */
  paths: [number[], number[]];
  frames: [Pose, Pose];
  axis: Triple;
}

export interface Frame {
  name: string;
  link: number;
  pose: Pose;
}

export interface Surface {
  blob: string;
  vertices: Span;
  triangles: Span;
  normals: Span;
  uvs: Span;
  standoffs: Span;
  image: number | null;
}

export interface Item {
  layer: Layer;
  /** Its colour in the layer of links. */
  link_color: Rgba;
  link: number;
  surface: number;
  matrix: number[];
  color: Rgba;
  part: number | null;
  /** For a collider whose own part is not drawn, the part that it lies on. */
  covers: number | null;
}

export interface Part {
  link: number;
  name: string;
  path: string | null;
  file: string | null;
  mass: number | null;
  mass_source: string;
  /** The recipe states its mass. */
  is_weighed: boolean;
  material: string | null;
  /** Within its surface, and for a part with walls that of its material. */
  volume: number | null;
  material_volume: number | null;
  wall: number | null;
  infill: number | null;
  fill: string | null;
  collision: string | null;
}

/** A bore or a shaft, in the frame of its part's link. */
export interface Cylinder {
  part: number;
  round: number | null;
  center: Triple;
  axis: Triple;
  radius: number;
  length: number;
  is_bore: boolean;
  text: string;
}

export interface Finding {
  severity: "error" | "warning" | "waived";
  code: string | null;
  message: string;
  remedy: string | null;
  place: string | null;
  links: number[];
}

export interface Model {
  name: string;
  has_masses: boolean;
  /** A sketch lacks its colliders. After a failure, the findings are of a later build than the rest. */
  standing: "built" | "sketched" | "failed";
  links: Link[];
  joints: Joint[];
  /** Every joint, after the one that carries its parent. */
  order: number[];
  loops: Loop[];
  frames: Frame[];
  rest: number[];
  poses: { name: string; positions: number[] }[];
  surfaces: Surface[];
  /** The blob of each. */
  images: string[];
  items: Item[];
  parts: Part[];
  cylinders: Cylinder[];
  findings: Finding[];
  scale: { top: number; colors: Rgba[] } | null;
  floor: { center: Triple; radius: number; spacing: number };
  start: { layers: Layer[]; positions: number[]; azimuth: number; elevation: number };
  /** Null unless the page may edit. */
  editing: Editing | null;
  /** The bytes of the surfaces and the images, by their digests. */
  blobs: Map<string, Uint8Array<ArrayBuffer>>;
  /** By image; null for a damaged one. */
  bitmaps: (ImageBitmap | null)[];
}

/** A server leaves out the blobs that the `earlier` model has. */
export async function unpack(packed: Blob, earlier: Model | null): Promise<Model> {
  const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const length = new DataView(bytes).getUint32(0, true);
  const document = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  const known = new Map(earlier?.blobs);
  let offset = 4 + length;
  for (const [digest, size] of document.blobs as [string, number][]) {
    known.set(digest, new Uint8Array(bytes.slice(offset, offset + size)));
    offset += size;
  }
  const model: Model = { ...document, blobs: new Map() };
  for (const digest of [...model.surfaces.map(({ blob }) => blob), ...model.images]) {
    model.blobs.set(digest, known.get(digest) ?? new Uint8Array());
  }
  const decode = (digest: string) =>
    createImageBitmap(new Blob([model.blobs.get(digest) ?? ""]), { imageOrientation: "flipY" }).catch(() => null);
  model.bitmaps = await Promise.all(model.images.map(decode));
  return model;
}

/** Markers lie within the parts, so they are drawn over them. */
export function isMarker(layer: Layer): boolean {
  return layer !== "visuals" && layer !== "hulls" && layer !== "error";
}

/** The links from the root outward, each after its parent. */
export function linksInOrder(model: Model): number[] {
  const carried = model.order.map((joint) => model.joints[joint].child);
  const isCarried = new Set(carried);
  return [...[...model.links.keys()].filter((link) => !isCarried.has(link)), ...carried];
}

/** The joint that carries a link, or null for the root. */
export function carrierOf(model: Model, link: number): number | null {
  const joint = model.joints.findIndex(({ child }) => child === link);
  return joint < 0 ? null : joint;
}

/** The names in a part's path, without their escapes. A part with no path has its name alone. */
export function namesOf({ path, name }: Part): string[] {
  const names = path?.match(/(?:\\.|[^\\/])+/gs)?.map((each) => each.replace(/\\(.)/gs, "$1"));
  return names ?? [name];
}
