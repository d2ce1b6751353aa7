// What `pipeline/view/src/page/model.rs` writes, in SI. Lists refer to each other by index.

export type Triple = [number, number, number];
/** sRGB and opacity, from 0 to 255. */
export type Rgba = [number, number, number, number];
/** An offset and a length within `Model.arrays`, in bytes. */
export type Span = [number, number];
export type Layer = "visuals" | "links" | "hulls" | "error" | "frames" | "axes" | "centers" | "inertia";

export interface Pose {
  position: Triple;
  rotation: [number, number, number, number];
}

export interface Link {
  name: string;
  is_generated: boolean;
  mass: number;
  center: Triple;
  moments: Triple;
}

export interface Joint {
  name: string;
  kind: "fixed" | "revolute" | "continuous" | "prismatic";
  parent: number;
  child: number;
  origin: Pose;
  axis: Triple;
  range: [number, number] | null;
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

export interface Surface {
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
}

export interface Part {
  link: number;
  name: string;
  path: string | null;
  file: string | null;
  mass: number | null;
  mass_source: string;
  volume: number | null;
  collision: string | null;
}

export interface Cylinder {
  link: number;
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
  /** The findings are of a later build than the rest. */
  has_failed: boolean;
  links: Link[];
  joints: Joint[];
  /** Every joint, after the one that carries its parent. */
  order: number[];
  loops: Loop[];
  rest: number[];
  poses: { name: string; positions: number[] }[];
  surfaces: Surface[];
  images: Span[];
  items: Item[];
  parts: Part[];
  /** The name and the colour of each link that has visuals. */
  link_key: [string, Rgba][];
  cylinders: Cylinder[];
  findings: Finding[];
  scale: { top: number; colors: Rgba[] } | null;
  floor: { center: Triple; radius: number; spacing: number };
  start: { layers: Layer[]; positions: number[]; azimuth: number; elevation: number };
  arrays: ArrayBuffer;
  /** By image; null for a damaged one. */
  bitmaps: (ImageBitmap | null)[];
}

export async function unpack(packed: Blob): Promise<Model> {
  const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const length = new DataView(bytes).getUint32(0, true);
  const model: Model = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  model.arrays = bytes.slice(4 + length);
  const decode = (span: Span) =>
    createImageBitmap(new Blob([bytesOf(model, span)]), { imageOrientation: "flipY" }).catch(() => null);
  model.bitmaps = await Promise.all(model.images.map(decode));
  return model;
}

export function bytesOf(model: Model, [offset, length]: Span): ArrayBuffer {
  return model.arrays.slice(offset, offset + length);
}

/** Markers lie within the parts, so they are drawn over them. */
export function isMarker(layer: Layer): boolean {
  return layer !== "visuals" && layer !== "hulls" && layer !== "error";
}
