import type { Model } from "../model";
import { element, name } from "./dom";
import { counted, weight } from "./units";

export function heading(model: Model): HTMLElement {
  const figures = model.has_masses
    ? [
        counted(model.links.filter((link) => !link.is_generated).length, "link"),
        counted(model.joints.filter((joint) => joint.kind !== "fixed").length, "joint"),
        weight(model.links.reduce((sum, link) => sum + link.mass, 0)),
      ]
    : [counted(model.parts.length, "part")];
  // Many sliders would push the findings out of sight.
  const open = model.findings.filter(({ severity }) => severity !== "waived").length;
  const jump = open > 0 ? element("a", { href: "#findings" }, counted(open, "finding")) : null;
  return element("header", {}, element("h1", {}, name(model.name)), element("p", {}, figures.join(" · ")), jump);
}
