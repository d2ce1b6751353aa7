// The settings and the results of the section plane and of the tool in use.

import type { Signal } from "@preact/signals";
import { brushSize, tightTolerance } from "../scene/brush";
import type { Viewport } from "../scene/viewport";
import { measured, posture, type Section, section, tool } from "../state";
import { fixed, millimetres, significant } from "../units";
import { Button, Field } from "./controls";
import { measuredPoints } from "./Labels";

export function ToolOptions({ viewport }: { viewport: Viewport }) {
  return (
    <>
      {section.value && <SectionOptions plane={section.value} viewport={viewport} />}
      {tool.value === "measure" && <Distance viewport={viewport} />}
      {(tool.value === "tight" || tool.value === "clear") && <BrushOptions />}
    </>
  );
}

function SectionOptions({ plane, viewport }: { plane: Section; viewport: Viewport }) {
  const bounds = viewport.bounds();
  const [min, max] = [bounds.min, bounds.max].map((corner) => corner.getComponent(plane.axis) * 1e3);
  const move = (millimetres: string) => (section.value = { ...plane, offset: Number(millimetres) / 1e3 });
  return (
    <div id="section" class="card line">
      {["x", "y", "z"].map((name, axis) => (
        <Button
          key={name}
          label={`Cut across ${name}`}
          isPressed={plane.axis === axis}
          onClick={() => (section.value = viewport.sectionAcross(axis))}
        >
          {name}
        </Button>
      ))}
      <input
        type="range"
        aria-label="Section plane"
        min={min}
        max={max}
        step="any"
        value={plane.offset * 1e3}
        onInput={(event) => move(event.currentTarget.value)}
      />
      <Field label="Section plane in mm" isNumber value={fixed(plane.offset * 1e3, 1)} onCommit={move} />
      mm
      <Button onClick={() => (section.value = { ...plane, isFlipped: !plane.isFlipped })}>Other side</Button>
    </div>
  );
}

function Distance({ viewport }: { viewport: Viewport }) {
  void posture.positions.value;
  const [from, to] = measuredPoints(viewport.figure.value);
  const step = to?.clone().sub(from);
  return (
    <div id="distance" class="card line" role="status">
      {step ? (
        <>
          <b>{millimetres(step.length())}</b>
          {!measured.value.every(({ isExact }) => isExact) && <small>as drawn;</small>}
          <small>x, y, z: {millimetres(...step)}</small>
        </>
      ) : (
        `Click the ${from ? "second" : "first"} point. A bore or a round edge gives its middle.`
      )}
    </div>
  );
}

function BrushOptions() {
  return (
    <div id="brush" class="card line">
      <Button
        title="Colliders must follow the surface closely here"
        isPressed={tool.value === "tight"}
        onClick={() => (tool.value = "tight")}
      >
        Keep tight
      </Button>
      <Button
        title="No collider may enter the air above the surface here"
        isPressed={tool.value === "clear"}
        onClick={() => (tool.value = "clear")}
      >
        Keep clear
      </Button>
      <Length label="Brush" metres={brushSize} />
      {tool.value === "tight" && <Length label="Tolerance" metres={tightTolerance} />}
    </div>
  );
}

function Length({ label, metres }: { label: string; metres: Signal<number> }) {
  const commit = (text: string) => {
    if (Number(text) > 0) metres.value = Number(text) / 1e3;
  };
  return (
    <>
      <small>{label}</small>
      <Field label={`${label} in mm`} isNumber value={significant(metres.value * 1e3)} onCommit={commit} />
      mm
    </>
  );
}
