// The toggles, the scale of the error layer, and the key to the links.

import type { Layer, Model } from "../model";
import { element, section } from "./dom";
import { significant } from "./units";

const LAYERS: [Layer, string, string][] = [
  ["visuals", "Visuals", "The meshes that are drawn"],
  ["links", "Links", "The visuals, with a colour for each link, or for each part of a CAD file"],
  ["hulls", "Hulls", "The colliders, each in its own colour"],
  ["error", "Collision error", "How far the colliders stand off the solid"],
  ["frames", "Frames", "Of links, and named ones: x red, y green, z blue"],
  ["axes", "Joint axes", "The arrows point the way that a position grows"],
  ["centers", "Centres of mass", "Of each link"],
  ["inertia", "Inertia boxes", "The uniform box with each link's mass and moments; red where no body has those"],
];

export function layersPanel(model: Model, shown: Set<Layer>, onChange: () => void): HTMLElement {
  const present = new Set(model.items.map(({ layer }) => layer));
  const toggles = LAYERS.map(([layer, label, title]) => {
    const disabled = !present.has(layer === "links" ? "visuals" : layer);
    const box = element("input", { type: "checkbox", checked: shown.has(layer) && !disabled, disabled });
    box.onchange = () => {
      if (!shown.delete(layer)) shown.add(layer);
      onChange();
    };
    return element("label", { className: "chip", title }, box, label);
  });
  return section("layers", "Show", element("div", { className: "chips" }, ...toggles));
}

export function legend({ top, colors }: NonNullable<Model["scale"]>): HTMLElement {
  const bar = element("div", { className: "bar" });
  const stops = colors.map(([red, green, blue]) => `rgb(${red} ${green} ${blue})`);
  bar.style.background = `linear-gradient(to right, ${stops.join(", ")})`;
  const ticks = [0, 0.5, 1].map((share) => element("span", {}, `${significant(share * top * 1e3, 3)} mm`));
  const scale = section("legend", "Colliders stand off the solid by", bar, element("div", {}, ...ticks));
  scale.className = "card";
  return scale;
}

export function linkKey(model: Model): HTMLElement {
  const rows = model.link_key.map(([name, [red, green, blue]]) => {
    const swatch = element("span", { className: "swatch" });
    swatch.style.background = `rgb(${red} ${green} ${blue})`;
    return element("div", {}, swatch, name);
  });
  const key = section("link-key", "Links", ...rows);
  key.className = "card";
  return key;
}
