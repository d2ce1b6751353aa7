import type { Finding, Model } from "../model";
import { element, section } from "./dom";

export function findingsPanel(model: Model, select: (links: number[]) => void): HTMLElement {
  const entry = ({ severity, code, message, remedy, place, links }: Finding) =>
    element(
      "button",
      { className: `finding ${severity}`, disabled: links.length === 0, onclick: () => select(links) },
      element("b", {}, code ? `${severity} · ${code}` : severity),
      element("span", {}, message),
      remedy && element("small", {}, severity === "waived" ? `because ${remedy}` : remedy),
      place && element("code", {}, place),
    );
  const entries = model.findings.length > 0 ? model.findings.map(entry) : [element("p", {}, "None.")];
  return section("findings", "Findings", ...entries);
}
