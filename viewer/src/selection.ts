// What the user has chosen, and how it is found again in a rebuilt model.

import type { Model } from "./model";
import type { Feature } from "./scene/features";

export interface Selection {
  /** With no parts, these are chosen whole. Otherwise they are the links of those parts. */
  links: number[];
  parts: number[];
  feature: Feature | null;
  joint: number | null;
  frame: number | null;
}

export const NOTHING: Selection = { links: [], parts: [], feature: null, joint: null, frame: null };

export function ofParts(model: Model, parts: number[]): Selection {
  return { ...NOTHING, parts, links: [...new Set(parts.map((part) => model.parts[part].link))] };
}

export function ofLinks(links: number[]): Selection {
  return { ...NOTHING, links };
}

export function ofJoint(model: Model, joint: number): Selection {
  return { ...NOTHING, joint, links: [model.joints[joint].child] };
}

/** The chosen parts, or all those of the chosen links. */
export function partsOf(model: Model, { parts, links }: Selection): number[] {
  if (parts.length > 0) return parts;
  const chosen = new Set(links);
  return [...model.parts.keys()].filter((part) => chosen.has(model.parts[part].link));
}

/** Adds some parts to a selection, or takes them out if it has them all. */
export function toggled(model: Model, selection: Selection, parts: number[]): Selection {
  const before = new Set(partsOf(model, selection));
  const hasAll = parts.every((part) => before.has(part));
  for (const part of parts) {
    if (hasAll) before.delete(part);
    else before.add(part);
  }
  return ofParts(model, [...before]);
}

/** Takes indices from one model to the next. */
export class Successors {
  private readonly parts: (number | undefined)[];

  constructor(
    private readonly from: Model,
    private readonly to: Model,
  ) {
    const later = new Map(identities(to).map((identity, part) => [identity, part]));
    this.parts = identities(from).map((identity) => later.get(identity));
  }

  ofParts(parts: Iterable<number>): number[] {
    return [...parts].flatMap((part) => this.parts[part] ?? []);
  }

  /** A feature is in its link's frame, so it is let go if its part has moved there or has another shape. */
  ofFeature(feature: Feature): Feature | null {
    const part = this.parts[feature.part];
    if (part === undefined || drawing(this.from, feature.part) !== drawing(this.to, part)) return null;
    return { ...feature, part };
  }

  ofSelection({ links, parts, feature, joint, frame }: Selection): Selection {
    if (parts.length > 0) {
      return { ...ofParts(this.to, this.ofParts(parts)), feature: feature && this.ofFeature(feature) };
    }
    const laterJoint = joint === null ? null : this.named("joints", joint);
    if (laterJoint !== null) return ofJoint(this.to, laterJoint);
    if (frame !== null) return { ...NOTHING, frame: this.named("frames", frame) };
    return ofLinks(links.flatMap((link) => this.named("links", link) ?? []));
  }

  /** By its name, or by its place in the list if it was renamed. */
  private named(list: "links" | "joints" | "frames", index: number): number | null {
    const found = this.to[list].findIndex(({ name }) => name === this.from[list][index].name);
    if (found >= 0) return found;
    return this.to[list].length === this.from[list].length ? index : null;
  }
}

/** A part of an assembly keeps its path when it changes its link. Twins are told apart by their order. */
function identities(model: Model): string[] {
  const counts = new Map<string, number>();
  return model.parts.map(({ link, name, path }) => {
    const identity = JSON.stringify(path ?? [model.links[link].name, name]);
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
    return `${identity} ${counts.get(identity)}`;
  });
}

function drawing(model: Model, part: number): string {
  const items = model.items.filter((item) => item.part === part && item.layer === "visuals");
  return JSON.stringify(items.map(({ surface, matrix }) => [model.surfaces[surface].blob, matrix]));
}
