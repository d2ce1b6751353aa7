// What the user has chosen, and how it is found again in a rebuilt model.

import type { Cylinder, Model, Part } from "./model";

export interface Selection {
  links: number[];
  part: number | null;
  cylinder: Cylinder | null;
}

export const NOTHING: Selection = { links: [], part: null, cylinder: null };

/** By its link, its name and its path, and among twins by its order. */
export function samePart(part: number, from: Model, to: Model): number | null {
  const identity = (model: Model, { link, name, path }: Part) => JSON.stringify([model.links[link].name, name, path]);
  const wanted = identity(from, from.parts[part]);
  const twins = (model: Model) => [...model.parts.keys()].filter((at) => identity(model, model.parts[at]) === wanted);
  return twins(to)[twins(from).indexOf(part)] ?? null;
}

/** A bore may have moved, so it is let go. */
export function carried({ links, part }: Selection, from: Model, to: Model): Selection {
  const found = links.map((link) => to.links.findIndex(({ name }) => name === from.links[link].name));
  const same = part === null ? null : samePart(part, from, to);
  return { links: found.filter((link) => link >= 0), part: same, cylinder: null };
}
