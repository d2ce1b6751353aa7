// The card that describes what is selected.

import type { Cylinder, Model, Part } from "../model";
import type { Selection } from "../selection";
import { element, name } from "./dom";
import { millimetres, significant, weight } from "./units";

/** A longer list of parts or links is cut short. */
const MOST_LISTED = 8;

type Row = [string, Node | string | null];

export function details(model: Model, { links, part, cylinder }: Selection, hidePart: () => void): HTMLElement | null {
  if (links.length === 0) return null;
  const shown = model.has_masses ? links.slice(0, MOST_LISTED) : [];
  return element(
    "div",
    { id: "details", className: "card" },
    cylinder && ofCylinder(cylinder),
    part === null ? null : ofPart(model.parts[part], hidePart),
    ...shown.map((link) => ofLink(model, link, part)),
  );
}

function block(kind: string, title: Node | string, rows: Row[], ...more: Node[]): HTMLElement {
  const entries = rows.flatMap(([term, value]) => (value ? [element("dt", {}, term), element("dd", {}, value)] : []));
  const heading = [element("h2", {}, kind), element("h3", {}, title)];
  return element("section", { className: kind.toLowerCase() }, ...heading, element("dl", {}, ...entries), ...more);
}

function ofCylinder({ is_bore, radius, length, text }: Cylinder): HTMLElement {
  const [code, copy] = [
    element("code", { className: "paste" }, text),
    element("button", { className: "chip" }, "Copy"),
  ];
  copy.onclick = async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Press Ctrl-C";
    }
  };
  return block(is_bore ? "Bore" : "Shaft", `Ø ${millimetres(2 * radius)} × ${millimetres(length)}`, [], code, copy);
}

function ofPart(part: Part, hide: () => void): HTMLElement {
  const rows: Row[] = [
    ["Path", part.path && name(part.path)],
    ["File", part.file && name(part.file)],
    ["Mass", part.mass ? weight(part.mass) : `none: ${part.mass_source}`],
    ["From", part.mass ? part.mass_source : null],
    ["Volume", part.volume ? `${significant(part.volume * 1e6)} cm³` : null],
    ["Colliders", part.collision],
  ];
  return block("Part", name(part.name), rows, element("button", { className: "chip", onclick: hide }, "Hide"));
}

function ofLink(model: Model, index: number, chosen: number | null): HTMLElement {
  const link = model.links[index];
  const weighty = model.parts.filter((part) => part.link === index && part.mass);
  const sources = [...new Set(weighty.map((part) => part.mass_source))];
  const isSaid = chosen !== null && Boolean(model.parts[chosen].mass);
  const rest = sources.length > MOST_LISTED ? [`and ${sources.length - MOST_LISTED} more`] : [];
  return block("Link", name(link.name), [
    ["Mass", weight(link.mass)],
    ["From", isSaid ? null : [...sources.slice(0, MOST_LISTED), ...rest].join("\n")],
    ["Centre", link.mass ? millimetres(...link.center) : null],
    ["Moments", link.mass ? `${link.moments.map((each) => significant(Number(each), 3)).join(", ")} kg·m²` : null],
  ]);
}
