// What the pointer does on the canvas, besides turning the camera.

import { signal } from "@preact/signals";
import type { Raycaster } from "three";
import { NOTHING, ofLinks, ofParts, Successors, toggled } from "../selection";
import { measured, section, selection, tool } from "../state";
import { Stroke } from "./brush";
import { exactFeature } from "./exact";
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

  // A click may have to ask the server, and the next must not overtake it.
  let clicks: Promise<void> = Promise.resolve();
  canvas.addEventListener("click", (event) => {
    const travel = pressed ? Math.hypot(pressed.clientX - event.clientX, pressed.clientY - event.clientY) : 0;
    if (travel > LONGEST_CLICK || tool.value === "tight" || tool.value === "clear") return;
    const { ray, pixel } = stage.sight(event);
    const adds = event.ctrlKey || event.metaKey || event.shiftKey;
    clicks = clicks.then(() => click(viewport, ray, pixel, adds)).catch(reportError);
  });
  canvas.addEventListener("dblclick", () => tool.value === "select" && viewport.frameSelection());
}

/** With `adds`, the part joins the selection or leaves it. */
async function click(viewport: Viewport, ray: Raycaster, pixel: number, adds: boolean): Promise<void> {
  const figure = viewport.figure.value;
  if (!figure) return;
  const isCut = section.value !== null;
  const isMeasuring = tool.value === "measure";
  const hit = pick(figure, ray, isCut);
  if (!hit || hit.part === null) {
    if (!adds && !isMeasuring) selection.value = hit ? ofLinks([hit.drawn.item.link]) : NOTHING;
    return;
  }
  if (!isMeasuring)
    selection.value = adds ? toggled(figure.model, selection.value, [hit.part]) : ofParts(figure.model, [hit.part]);
  if (adds && !isMeasuring) return;

  const found = await exactFeature(figure, hit, ray, pixel, isCut);
  // A build may have ended meanwhile.
  const latest = viewport.figure.value?.model ?? figure.model;
  const feature = found && latest !== figure.model ? new Successors(figure.model, latest).ofFeature(found) : found;
  if (feature && isMeasuring) {
    measured.value = measured.value.length === 1 ? [...measured.value, feature] : [feature];
  } else if (feature && selection.value.parts.join() === String(feature.part)) {
    selection.value = { ...selection.value, feature };
  }
}
