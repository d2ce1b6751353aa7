// What the pointer does on the canvas, besides turning the camera.

import { signal } from "@preact/signals";
import { NOTHING, ofLinks, ofParts, toggled } from "../selection";
import { measured, section, selection, tool } from "../state";
import { Stroke } from "./brush";
import { featureAt } from "./features";
import { pick } from "./picking";
import type { Viewport } from "./viewport";

/** A pointer that moves further, in pixels, turns the camera and picks nothing. */
const LONGEST_CLICK = 4;
/** A name is shown once the pointer has rested for so many milliseconds. */
const HOVER_DELAY = 60;

/** What the pointer rests on, and where it is on the canvas. */
export const hovered = signal<{ part: string | null; link: string | null; x: number; y: number } | null>(null);

export function listenToPointer(viewport: Viewport): void {
  const { stage } = viewport;
  const { canvas } = stage;
  let pressed: PointerEvent | null = null;
  let stroke: Stroke | null = null;
  let hoverTimer = 0;
  const hitAt = (event: MouseEvent) => {
    const figure = viewport.figure.value;
    return figure && pick(figure, stage.sight(event).ray, section.value !== null);
  };
  const stopHovering = () => {
    clearTimeout(hoverTimer);
    hovered.value = null;
  };

  const press = (event: PointerEvent) => {
    stopHovering();
    pressed = event;
    const keep = tool.value;
    const hit = event.button === 0 && (keep === "tight" || keep === "clear") ? hitAt(event) : null;
    if (!hit || !viewport.figure.value || (keep !== "tight" && keep !== "clear")) return;
    stage.controls.enabled = false;
    canvas.setPointerCapture(event.pointerId);
    stroke = new Stroke(viewport.figure.value, keep);
    stroke.extend(hit);
    stage.schedule();
  };
  // It comes before the camera's own listener, which must not see the start of a stroke.
  canvas.addEventListener("pointerdown", press, { capture: true });

  canvas.addEventListener("pointermove", (event) => {
    stopHovering();
    if (stroke) {
      const hit = hitAt(event);
      if (hit) stroke.extend(hit);
      stage.schedule();
    } else if (event.buttons === 0) {
      const { offsetX: x, offsetY: y } = event;
      hoverTimer = setTimeout(() => {
        const model = viewport.figure.value?.model;
        const hit = hitAt(event);
        if (!model || !hit) return;
        const part = hit.part === null ? null : (model.parts[hit.part].path ?? model.parts[hit.part].name);
        hovered.value = { part, link: model.has_masses ? model.links[hit.drawn.item.link].name : null, x, y };
      }, HOVER_DELAY);
    }
  });
  canvas.addEventListener("pointerleave", stopHovering);
  canvas.addEventListener("wheel", stopHovering, { passive: true });

  canvas.addEventListener("lostpointercapture", () => {
    stroke?.finish().then(() => stage.schedule());
    stroke = null;
    stage.controls.enabled = true;
  });

  canvas.addEventListener("click", (event) => {
    const model = viewport.figure.value?.model;
    const travel = pressed ? Math.hypot(pressed.clientX - event.clientX, pressed.clientY - event.clientY) : 0;
    if (!model || travel > LONGEST_CLICK || tool.value === "tight" || tool.value === "clear") return;
    const hit = hitAt(event);
    const feature = hit && featureAt(model, hit, stage.sight(event).pixel);
    if (tool.value === "measure") {
      if (feature) measured.value = measured.value.length === 1 ? [...measured.value, feature] : [feature];
    } else if (event.ctrlKey || event.metaKey || event.shiftKey) {
      if (feature) selection.value = toggled(model, selection.value, [feature.part]);
    } else if (feature) {
      selection.value = { ...ofParts(model, [feature.part]), feature };
    } else {
      selection.value = hit ? ofLinks([hit.drawn.item.link]) : NOTHING;
    }
  });
  canvas.addEventListener("dblclick", () => tool.value === "select" && viewport.frameSelection());
}
