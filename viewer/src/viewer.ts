// Ties the stage to the panels. What the user has set outlasts a change of model.

import { Vector2 } from "three";
import { direction } from "./camera";
import { Figure } from "./figure";
import type { Layer, Model } from "./model";
import { details } from "./panels/details";
import { element } from "./panels/dom";
import { findingsPanel } from "./panels/findings";
import { heading } from "./panels/heading";
import { jointPanels } from "./panels/joints";
import { layersPanel, legend, linkKey } from "./panels/layers";
import { counted } from "./panels/units";
import { pick } from "./picking";
import { Posture } from "./posture";
import { carried, NOTHING, type Selection, samePart } from "./selection";
import { Sleeve } from "./sleeve";
import { Stage } from "./stage";

/** A pointer that moves further, in pixels, turns the camera and picks nothing. */
const LONGEST_CLICK = 4;

export class Viewer {
  readonly stage: Stage;
  figure: Figure | null = null;
  private readonly posture = new Posture();
  private readonly sleeve = new Sleeve();
  private readonly sidebar = element("aside");
  private readonly notice = element("p", { id: "notice", role: "status" });
  private readonly cards = { details: element("div"), legend: element("div") };
  private layers: Set<Layer> | null = null;
  private readonly hidden = new Set<number>();
  private readonly reveal = element("button", { className: "chip", onclick: () => this.hide(null) });
  private selection = NOTHING;
  private isFramed = false;

  constructor() {
    const canvas = element("canvas");
    const fit = element("button", { className: "chip", onclick: () => this.figure && this.stage.fit(this.figure) });
    fit.append("Fit");
    const hint = element("footer", {}, "Drag to turn · right-drag to pan · click a part", this.reveal, fit);
    const { details, legend } = this.cards;
    document.body.append(this.sidebar, element("main", {}, canvas, this.notice, details, legend, hint));
    this.stage = new Stage(canvas);

    const pressed = new Vector2();
    canvas.onpointerdown = ({ offsetX, offsetY }) => pressed.set(offsetX, offsetY);
    canvas.onclick = ({ offsetX, offsetY }) => {
      if (!this.figure || pressed.distanceTo(new Vector2(offsetX, offsetY)) > LONGEST_CLICK) return;
      const pointer = new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
      this.select(pick(this.figure, this.stage.camera, pointer));
    };
    addEventListener("keydown", ({ key }) => key === "Escape" && this.select(NOTHING));
  }

  show(model: Model): void {
    const [earlier, figure] = [this.figure, new Figure(model)];
    earlier?.dispose();
    this.figure = figure;
    this.stage.add(figure);
    this.layers ??= new Set(model.start.layers);
    const hidden = earlier ? [...this.hidden].map((part) => samePart(part, earlier.model, model)) : [];
    this.hidden.clear();
    for (const part of hidden.filter((part) => part !== null)) this.hidden.add(part);
    const onLayers = () => this.showLayers();
    const onPosture = () => {
      figure.pose(this.posture.positions);
      this.stage.redraw();
    };
    this.posture.adopt(model);
    onLayers();
    onPosture();
    if (!this.isFramed) this.stage.fit(figure, direction(model.start.azimuth, model.start.elevation));
    this.isFramed ||= model.items.length > 0;

    const findings = findingsPanel(model, (links) => this.select({ ...NOTHING, links }));
    const controls = [layersPanel(model, this.layers, onLayers), ...jointPanels(model, this.posture, onPosture)];
    const hasErrors = model.findings.some(({ severity }) => severity === "error");
    this.sidebar.replaceChildren(heading(model), ...(hasErrors ? [findings, ...controls] : [...controls, findings]));
    if (hasErrors) this.sidebar.scrollTop = 0;
    document.title = `${model.name} · assetbuild`;
    this.select(earlier ? carried(this.selection, earlier.model, model) : NOTHING);
    this.say(null);
  }

  /** Null says only what there is to say of the model. */
  say(trouble: string | null): void {
    const model = this.figure?.model;
    const failure = model?.items.length ? "The build failed. This is the last model that built." : "The build failed.";
    this.notice.textContent = trouble ?? (model?.has_failed ? failure : "");
  }

  private showLayers(): void {
    if (!this.figure || !this.layers) return;
    const { model } = this.figure;
    this.figure.show(this.layers, this.hidden);
    if (model.scale && this.layers.has("error")) this.cards.legend.replaceChildren(legend(model.scale));
    else if (model.link_key.length > 0 && this.layers.has("links")) this.cards.legend.replaceChildren(linkKey(model));
    else this.cards.legend.replaceChildren();
    this.reveal.hidden = this.hidden.size === 0;
    this.reveal.textContent = `Show ${counted(this.hidden.size, "hidden part")}`;
    this.stage.redraw();
  }

  /** Null brings them all back. */
  private hide(part: number | null): void {
    if (part === null) this.hidden.clear();
    else this.hidden.add(part);
    this.showLayers();
    this.select(NOTHING);
  }

  private select(selection: Selection): void {
    const { links, part, cylinder } = selection;
    this.selection = selection;
    if (!this.figure) return;
    this.figure.highlight((item) =>
      part === null || item.part === null ? links.includes(item.link) : item.part === part,
    );
    this.sleeve.removeFromParent();
    if (cylinder) this.sleeve.wrap(cylinder, this.figure.links[cylinder.link]);
    this.cards.details.replaceChildren(details(this.figure.model, selection, () => this.hide(part)) ?? "");
    this.stage.redraw();
  }
}
