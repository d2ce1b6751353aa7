// The canvas, and what lies along its edges.

import { useCallback } from "preact/hooks";
import { Vector3 } from "three";
import { isCutOff } from "../live";
import type { Model } from "../model";
import { hovered } from "../scene/pointer";
import type { Viewport } from "../scene/viewport";
import { hidden, layers, model, showAll, tool } from "../state";
import { counted, cssColor, significant } from "../units";
import { Button, Name } from "./controls";
import { Labels } from "./Labels";
import { ToolOptions } from "./ToolOptions";

/** The length of an axis of the compass, in pixels. */
const COMPASS_ARM = 24;

export function Canvas({ viewport }: { viewport: Viewport }) {
  const mount = useCallback((holder: HTMLElement | null) => holder?.append(viewport.stage.canvas), [viewport]);
  const scale = model.value?.scale;
  return (
    <div id="canvas" class={tool.value}>
      <div ref={mount} />
      <div class="overlay">
        <Labels viewport={viewport} />
        <div class="top">
          <Notice />
          <ToolOptions viewport={viewport} />
        </div>
        <div class="bottom">
          {hidden.value.size > 0 && (
            <Button icon="eye" title="Show all parts (A)" onClick={showAll}>
              Show {counted(hidden.value.size, "hidden part")}
            </Button>
          )}
          {scale && layers.value.has("error") && <Legend {...scale} />}
        </div>
        <Compass viewport={viewport} />
        <Tooltip viewport={viewport} />
      </div>
    </div>
  );
}

function Notice() {
  let text = "";
  if (isCutOff.value) {
    text = "assetbuild does not answer, so this page is not being updated.";
  } else if (model.value?.standing === "failed") {
    text = model.value.items.length > 0 ? "The build failed. This is the last model that built." : "The build failed.";
  }
  return (
    <p id="notice" role="status" hidden={!text}>
      {text}
    </p>
  );
}

function Legend({ top, colors }: NonNullable<Model["scale"]>) {
  return (
    <section id="legend" class="card">
      <h2>Colliders stand off the solid by</h2>
      <div class="bar" style={{ background: `linear-gradient(to right, ${colors.map(cssColor).join()})` }} />
      <div class="ticks">
        {[0, 0.5, 1].map((share) => (
          <span key={share}>{significant(share * top * 1e3, 3)} mm</span>
        ))}
      </div>
    </section>
  );
}

/** The root's axes as the camera sees them. */
function Compass({ viewport }: { viewport: Viewport }) {
  const { camera, pictures } = viewport.stage;
  void pictures.value;
  const arms = ["x", "y", "z"].map((name, axis) => {
    const { x, y, z } = new Vector3().setComponent(axis, 1).transformDirection(camera.matrixWorldInverse);
    return { name, axis, x: COMPASS_ARM * x, y: -COMPASS_ARM * y, depth: Math.round(2 + z) };
  });
  return (
    <div id="compass">
      <svg aria-hidden="true">
        {arms.map(({ name, x, y }) => (
          <line key={name} class={name} x2={x} y2={y} />
        ))}
      </svg>
      {arms.map(({ name, axis, x, y, depth }) => (
        <button
          key={name}
          type="button"
          class={name}
          title={`Look along ${name}`}
          style={{ translate: `${x}px ${y}px`, zIndex: depth }}
          onClick={() => viewport.lookAlong(axis)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

function Tooltip({ viewport }: { viewport: Viewport }) {
  if (!hovered.value) return null;
  const { part, link, x, y } = hovered.value;
  const { clientWidth } = viewport.stage.canvas;
  // It opens toward the middle, so that it stays on the canvas.
  const side = x < clientWidth / 2 ? { left: `${x + 14}px` } : { right: `${clientWidth - x + 10}px` };
  return (
    <div id="tooltip" role="tooltip" class="card" style={{ ...side, top: `${Math.max(0, y - 34)}px` }}>
      {part !== null && <Name text={part} />}
      {link !== null && link !== part && (
        <small>
          <Name text={link} />
        </small>
      )}
    </div>
  );
}
