// The keys of the page. The help lists this same table.

import { canEdit, redo, undo } from "./editing/actions";
import { LAYERS } from "./panels/Layers";
import type { Viewport } from "./scene/viewport";
import { NOTHING } from "./selection";
import * as state from "./state";
import { switchTheme } from "./theme";

interface Shortcut {
  /** As `keyOf` spells them. */
  keys: string[];
  /** How the help spells them, if that is not as a list. */
  spelling?: string;
  meaning: string;
  needsEditing?: boolean;
  run(viewport: Viewport, index: number): void;
}

export const SHORTCUTS: Shortcut[] = [
  { keys: ["/"], meaning: "Search the tree", run: () => document.getElementById("search")?.focus() },
  { keys: ["F"], meaning: "Frame the selection, or else the model", run: (viewport) => viewport.frameSelection() },
  { keys: ["H"], meaning: "Hide the selection", run: () => state.toggleHidden(state.selectedParts()) },
  { keys: ["I"], meaning: "Isolate the selection", run: () => state.isolate(state.selectedParts()) },
  { keys: ["A"], meaning: "Show all parts", run: state.showAll },
  { keys: ["C"], meaning: "Colour by link", run: () => state.toggleLayer("links") },
  {
    keys: LAYERS.map((_, index) => String(index + 1)),
    spelling: `1 to ${LAYERS.length}`,
    meaning: "Show or hide a layer",
    run: (_, index) => state.toggleLayer(LAYERS[index].layer),
  },
  {
    keys: ["X", "Y", "Z"],
    meaning: "Look along an axis; again for the other side",
    run: (it, axis) => it.lookAlong(axis),
  },
  { keys: ["S"], meaning: "Section plane", run: (viewport) => viewport.toggleSection() },
  { keys: ["M"], meaning: "Measure a distance", run: () => state.toggleTool("measure") },
  { keys: ["P"], meaning: "Paint a region", needsEditing: true, run: togglePainting },
  { keys: ["Ctrl-Z"], meaning: "Undo", needsEditing: true, run: undo },
  { keys: ["Ctrl-Shift-Z", "Ctrl-Y"], meaning: "Redo", needsEditing: true, run: redo },
  { keys: ["T"], meaning: "Light or dark", run: switchTheme },
  { keys: ["Escape"], meaning: "Put the tool away, or choose nothing", run: backOut },
  { keys: ["?"], meaning: "This list", run: () => (state.showsHelp.value = !state.showsHelp.value) },
];

export function togglePainting(): void {
  state.toggleTool(state.tool.value === "clear" ? "clear" : "tight");
}

function backOut(): void {
  if (state.showsHelp.value) state.showsHelp.value = false;
  else if (state.tool.value !== "select") state.toggleTool(state.tool.value);
  else state.selection.value = NOTHING;
}

function keyOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Ctrl-${shiftKey ? "Shift-" : ""}${name}` : name;
}

export function listenForShortcuts(viewport: Viewport): void {
  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const target = event.target as HTMLElement;
    const isTyping = target.matches("input:not([type=checkbox], [type=range])");
    const isChoosing = target.matches("select") && !key.startsWith("Ctrl-");
    if (isTyping || isChoosing || event.altKey) {
      if (key === "Escape") target.blur();
      return;
    }
    const shortcut = SHORTCUTS.find(({ keys, needsEditing }) => keys.includes(key) && (canEdit() || !needsEditing));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(viewport, shortcut.keys.indexOf(key));
  });
}
