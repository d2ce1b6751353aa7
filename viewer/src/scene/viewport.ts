// Keeps the picture in step with what the user has set.

import { effect, signal, untracked } from "@preact/signals";
import { Box3, type Mesh, Vector3 } from "three";
import { hidden, layers, model, posture, section, selection, subject } from "../state";
import { direction } from "./camera";
import { Figure, Stock } from "./figure";
import { Marks } from "./marks";
import { CUT } from "./materials";
import { listenToPointer } from "./pointer";
import { Stage } from "./stage";

/** The arrow of a feature has this share of the camera's distance. */
const ARROW_SHARE = 0.06;
/** The azimuth and the elevation from which the camera looks along x, y and z. */
const AXIS_VIEWS = [
  [0, 0],
  [Math.PI / 2, 0],
  [-Math.PI / 2, Math.PI / 2],
];

export class Viewport {
  readonly stage = new Stage(document.createElement("canvas"));
  readonly figure = signal<Figure | null>(null);
  private readonly stock = new Stock();
  private readonly marks = new Marks();
  /** The file for which the camera was placed. */
  private framedSubject: string | null = null;

  constructor() {
    listenToPointer(this);
    // Each of these runs again whenever a signal that it reads has changed.
    effect(() => this.replaceFigure());
    effect(() => this.pose());
    effect(() => this.paint());
    effect(() => this.mark());
    effect(() => this.cut());
  }

  frameAll(back?: Vector3): void {
    this.stage.fit(this.inView(), back);
  }

  frameSelection(): void {
    const chosen = this.figure.value?.solids(({ isChosen }) => isChosen) ?? [];
    this.stage.fit(chosen.length > 0 ? chosen : this.inView());
  }

  /** Looks from the positive side of an axis, or from the other if the camera is there already. */
  lookAlong(axis: number): void {
    const [azimuth, elevation] = AXIS_VIEWS[axis];
    const front = direction(azimuth, elevation);
    const behind = axis === 2 ? direction(azimuth, -elevation) : front.clone().negate();
    this.frameAll(this.stage.back().angleTo(front) < 0.01 ? behind : front);
  }

  /** The box round all that the camera should take in. */
  bounds(): Box3 {
    return boxOf(this.inView());
  }

  /** A new section goes through the selection, and opens the side that faces the camera. */
  toggleSection(): void {
    const back = this.stage.back().toArray();
    const axis = back.map(Math.abs).indexOf(Math.max(...back.map(Math.abs)));
    section.value = section.value ? null : this.sectionAcross(axis);
  }

  sectionAcross(axis: number) {
    const figure = this.figure.value;
    const { feature, links } = selection.value;
    const chosen = figure?.solids(({ isChosen }) => isChosen) ?? [];
    let middle = boxOf(chosen.length > 0 ? chosen : this.inView()).getCenter(new Vector3());
    if (figure && feature) middle = figure.links[links[0]].localToWorld(feature.center.clone());
    return { axis, offset: middle.getComponent(axis), isFlipped: this.stage.back().getComponent(axis) < 0 };
  }

  private inView(): Mesh[] {
    const figure = this.figure.value;
    if (!figure) return [];
    const foreground = figure.solids(({ item, isHidden }) => !isHidden && !figure.model.links[item.link].is_backdrop);
    if (foreground.length > 0) return foreground;
    const shown = figure.solids(({ isHidden }) => !isHidden);
    return shown.length > 0 ? shown : figure.drawn.map(({ mesh }) => mesh);
  }

  private replaceFigure(): void {
    const latest = model.value;
    if (!latest) return;
    untracked(() => {
      this.figure.value?.root.removeFromParent();
      const figure = new Figure(latest, this.stock);
      figure.pose(posture.positions.value);
      this.stage.add(figure);
      this.figure.value = figure;
      if (this.framedSubject !== subject.value && latest.items.length > 0) {
        this.framedSubject = subject.value;
        this.frameAll(direction(latest.start.azimuth, latest.start.elevation));
      }
      figure.outline().then(() => this.stage.addShadow());
    });
  }

  /** The figure, unless it is about to be replaced, in which case the other signals are no longer about it. */
  private current(): Figure | null {
    const figure = this.figure.value;
    return figure?.model === model.value ? figure : null;
  }

  private pose(): void {
    this.current()?.pose(posture.positions.value);
    this.stage.redraw();
  }

  private paint(): void {
    this.current()?.paint(layers.value, hidden.value, selection.value);
    this.stage.redraw();
  }

  private mark(): void {
    const figure = this.current();
    const { feature } = selection.value;
    const { camera, controls } = this.stage;
    this.marks.clear();
    if (figure && feature)
      this.marks.addFeature(figure, feature, ARROW_SHARE * camera.position.distanceTo(controls.target));
    this.stage.schedule();
  }

  private cut(): void {
    if (section.value) {
      const { axis, offset, isFlipped } = section.value;
      const sign = isFlipped ? 1 : -1;
      CUT.set(new Vector3().setComponent(axis, sign), -sign * offset);
    }
    this.stage.cut(section.value !== null);
  }
}

function boxOf(meshes: Mesh[]): Box3 {
  const box = new Box3();
  for (const { geometry, matrixWorld } of meshes) {
    if (geometry.boundingBox) box.union(geometry.boundingBox.clone().applyMatrix4(matrixWorld));
  }
  return box;
}
