// Asks the server for edits. The types mirror `action.rs` and `summary.rs` in `pipeline/authoring/src/editing`.

import { signal } from "@preact/signals";
import { fetchModel } from "../live";
import type { Finding, JointKind, Model, Triple } from "../model";
import { model } from "../state";

export interface Seat {
  part: number;
  point: Triple;
  axis: Triple;
  round: number | null;
}

/** A sphere, or with a length a cylinder. */
export interface Dab {
  part: number;
  center: Triple;
  radius: number;
  length?: number;
  axis?: Triple;
}

export type Target = { parts: number[] } | { link: string } | "defaults";
export type Property = "material" | "mass" | "wall" | "infill" | "role";
export type Setting = "base" | "up" | "forward";
export type Section = "links" | "joints" | "frames" | "poses";

export type Action =
  | { type: "move_parts"; parts: number[]; link: string }
  | { type: "place_joint"; child: string; kind: JointKind; seat: Seat }
  | { type: "set_joint_kind"; joint: string; kind: JointKind }
  | { type: "set_parent"; joint: string; parent: string }
  | { type: "set_actuator"; joint: string; actuator: string | null }
  | { type: "set_mimic"; joint: string; mimic: { leader: string; multiplier: string } | null }
  | { type: "flip" | "sweep_range"; joint: string }
  | { type: "set_zero"; joint: string; position: number }
  | { type: "set_limit"; joint: string; end: "lower" | "upper"; position: number }
  | { type: "save_pose"; name: string; positions: number[] }
  | { type: "add_frame"; name: string; seat: Seat; outward: "x" | "z" }
  | { type: "paint"; demand: { keep: "clear" | "tight"; tolerance?: number }; dabs: Dab[] }
  | { type: "unpaint"; parts: number[] }
  | { type: "set_property"; target: Target; property: Property; value: string }
  | { type: "set_setting"; setting: Setting; value: string }
  | { type: "rename"; section: Section; name: string; new_name: string }
  | { type: "remove"; section: Section; name: string }
  | { type: "accept_guesses"; guesses: number[] }
  | { type: "reject_guess"; guess: number };

export interface Guess {
  line: number;
  words: string;
  is_doubtful: boolean;
  subject:
    | { kind: "link" | "joint" | "mimic" | "loop"; name: string }
    | { kind: "rule"; name: number }
    | { kind: "robot" };
}

export interface CatalogueEntry {
  name: string;
  detail: string | null;
}

export interface Recipe {
  has_assembly: boolean;
  guesses: Guess[];
  /** By rule of the assembly, its parts. */
  rules: number[][];
  /** By loop, the names of its links. */
  loops: Record<string, [string, string]>;
  /** Only the joints that can be edited. An actuator that is written in place has an empty name. */
  joints: Record<string, { actuator: string | null; leader: string | null; multiplier: string | null } | undefined>;
  settings: Record<Setting | "material", string | null>;
  materials: CatalogueEntry[];
  actuators: CatalogueEntry[];
}

export interface Editing {
  /** The descriptions of the edits that these would take back and repeat. */
  undo: string | null;
  redo: string | null;
  /** Both are null if there is an obstacle to editing. */
  revision: string | null;
  recipe: Recipe | null;
  obstacle: string | null;
}

export interface FileDiff {
  file: string;
  lines: { kind: "kept" | "removed" | "added"; number: number; text: string }[];
}

export type Outcome =
  { saved: { description: string; diffs: FileDiff[]; model: string | null } } | { refused: Finding[] };

export const lastOutcome = signal<Outcome | null>(null);
/** The number of edits that have been asked for, and are not yet shown. */
export const pending = signal(0);

let queue: Promise<unknown> = Promise.resolve();

export function canEdit(): boolean {
  return Boolean(model.value?.editing);
}

export function recipeOf(shown: Model): Recipe | null {
  return shown.editing?.recipe ?? null;
}

/**
 * Edits go one at a time. The numbers of parts and guesses may change with each, so an action that is given as a
 * function is made only when its turn comes. `then` gets the edited model. The result says whether it was saved.
 */
export function act(action: Action | ((latest: Model) => Action), then?: (edited: Model) => void): Promise<boolean> {
  const partsAtClick = partList(model.value);
  return send((latest) => {
    const made = typeof action === "function" ? action(latest) : action;
    if (made === action && partList(latest) !== partsAtClick) throw new Error("The parts have changed. Try again.");
    return { apply: { revision: latest.editing?.revision ?? "", action: made } };
  }, then);
}

/** Text that is the same for two models whose parts have the same numbers. */
function partList(shown: Model | null): string {
  return JSON.stringify(shown?.parts.map(({ link, path, name }) => [link, path ?? name]));
}

export function undo(): void {
  if (model.value?.editing?.undo || pending.value > 0) send(() => "undo");
}

export function redo(): void {
  if (model.value?.editing?.redo || pending.value > 0) send(() => "redo");
}

function send(request: (latest: Model) => unknown, then?: (edited: Model) => void): Promise<boolean> {
  pending.value++;
  const done = queue.then(async () => {
    try {
      const outcome = await post(model.value && request(model.value));
      lastOutcome.value = outcome;
      if ("refused" in outcome) return false;
      await fetchModel(outcome.saved.model);
      if (model.value) then?.(model.value);
      return true;
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      lastOutcome.value = {
        refused: [{ severity: "error", code: null, message, remedy: null, place: null, links: [] }],
      };
      return false;
    } finally {
      pending.value--;
    }
  });
  queue = done;
  return done;
}

async function post(request: unknown): Promise<Outcome> {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const answer = await fetch("/edit", { method: "POST", headers, body: JSON.stringify(request) });
  if (!answer.ok) throw new Error((await answer.text()) || "This server does not edit.");
  return answer.json();
}
