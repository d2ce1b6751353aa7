// Picks again on a part's true mesh, which a server that edits provides. The visuals are decimated, so their faces
// lean and their edges lie off by up to their tolerance.

import { DoubleSide, Mesh, MeshBasicMaterial, type Raycaster } from "three";
import { unpack } from "../model";
import { type Feature, featureAt } from "./features";
import type { Drawn, Figure } from "./figure";
import { type Hit, nearest } from "./picking";
import { geometryOf, Shape } from "./surfaces";

/** The mesh is never drawn, and a ray must hit it from both sides. */
const MATERIAL = new MeshBasicMaterial({ side: DoubleSide });

/** The last mesh that was fetched, as the next click is often on the same part. */
let kept: { address: string; shape: Shape; mesh: Mesh } | null = null;

/** `pixel` is the angle that one pixel spans. */
export async function exactFeature(
  figure: Figure,
  hit: Hit,
  ray: Raycaster,
  pixel: number,
  isCut: boolean,
): Promise<Feature | null> {
  const { model } = figure;
  const rough = featureAt(model, hit, pixel);
  const revision = model.editing?.revision;
  if (!rough || rough.cylinder || !revision || hit.triangle === null) return rough;
  const address = `/part?${revision},${rough.part}`;
  if (kept?.address !== address) kept = await fetchMesh(address).catch(() => null);
  if (!kept) return rough;

  const { shape, mesh } = kept;
  mesh.matrixWorld.multiplyMatrices(figure.links[hit.drawn.item.link].matrixWorld, mesh.matrix);
  const drawn: Drawn = { ...hit.drawn, item: { ...hit.drawn.item, layer: "visuals" }, shape, mesh };
  const again = nearest(figure, [drawn], ray, isCut);
  const exact = again && featureAt(model, again, pixel);
  return exact ? { ...exact, isExact: true } : rough;
}

async function fetchMesh(address: string): Promise<typeof kept> {
  const answer = await fetch(address);
  if (answer.status !== 200) return null;
  const part = await unpack(await answer.blob(), null);
  const shape = new Shape(geometryOf(part, part.surfaces[0]));
  const mesh = new Mesh(shape.geometry, MATERIAL);
  mesh.matrix.fromArray(part.items[0].matrix);
  return { address, shape, mesh };
}
