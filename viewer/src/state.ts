// All that the user has set. It outlasts a change of the model, and starts afresh for another file.

import { batch, signal } from "@preact/signals";
import type { Layer, Model } from "./model";
import { Posture } from "./posture";
import type { Feature } from "./scene/features";
import { NOTHING, partsOf, Successors } from "./selection";

/** What a click or a drag on the model does. */
export type Tool = "select" | "measure" | "tight" | "clear";

/** A plane across one of the root's axes. What lies on its positive side is cut away, unless it is flipped. */
export interface Section {
  axis: number;
  offset: number;
  isFlipped: boolean;
}

export const model = signal<Model | null>(null);
/** It tells which file is shown. */
export const subject = signal<string | null>(null);
/** It grows with each change of the files, and not when a sketch gets its colliders. */
export const generation = signal(0);
export const layers = signal<ReadonlySet<Layer>>(new Set());
export const hidden = signal<ReadonlySet<number>>(new Set());
export const selection = signal(NOTHING);
export const tool = signal<Tool>("select");
export const section = signal<Section | null>(null);
/** The ends of the distance that is being measured, of which there are up to two. */
export const measured = signal<Feature[]>([]);
export const search = signal("");
export const showsHelp = signal(false);
export const posture = new Posture();

export function show(latest: Model, latestSubject: string): void {
  const earlier = model.value;
  batch(() => {
    if (earlier && subject.value === latestSubject) {
      const successors = new Successors(earlier, latest);
      hidden.value = new Set(successors.ofParts(hidden.value));
      selection.value = successors.ofSelection(selection.value);
      measured.value = measured.value.flatMap((end) => successors.ofFeature(end) ?? []);
    } else {
      startAfresh(latest);
    }
    if (earlier?.standing !== "sketched" || latest.standing === "sketched") generation.value++;
    subject.value = latestSubject;
    model.value = latest;
    posture.adopt(latest);
  });
  document.title = `${latest.name} · assetbuild`;
}

function startAfresh(first: Model): void {
  layers.value = new Set(first.start.layers);
  hidden.value = new Set();
  selection.value = NOTHING;
  tool.value = "select";
  section.value = null;
  measured.value = [];
  search.value = "";
  posture.forget();
}

export function toggleLayer(layer: Layer): void {
  const shown = new Set(layers.value);
  if (!shown.delete(layer)) shown.add(layer);
  layers.value = shown;
}

/** Choosing the tool that is in use puts it away. */
export function toggleTool(chosen: Tool): void {
  tool.value = tool.value === chosen ? "select" : chosen;
  measured.value = [];
}

/** The chosen parts, or all those of the chosen links. */
export function selectedParts(): number[] {
  return model.value ? partsOf(model.value, selection.value) : [];
}

/** Hides some parts, or shows them if all are hidden. */
export function toggleHidden(parts: number[]): void {
  const own = new Set(parts);
  const areHidden = parts.every((part) => hidden.value.has(part));
  hidden.value = new Set(areHidden ? [...hidden.value].filter((part) => !own.has(part)) : [...hidden.value, ...parts]);
  if (!areHidden && selectedParts().some((part) => own.has(part))) selection.value = NOTHING;
}

/** Hides all but some parts, and the colliders that lie on those. */
export function isolate(parts: number[]): void {
  if (!model.value || parts.length === 0) return;
  const kept = new Set(parts);
  for (const { part, covers } of model.value.items) {
    if (part !== null && covers !== null && kept.has(covers)) kept.add(part);
  }
  hidden.value = new Set([...model.value.parts.keys()].filter((part) => !kept.has(part)));
}

export function showAll(): void {
  hidden.value = new Set();
}
