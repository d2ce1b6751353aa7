// Words that follow points of the model: the names of frames and joints, and a measured distance.

import { Vector3 } from "three";
import type { Figure } from "../scene/figure";
import type { Viewport } from "../scene/viewport";
import { layers, measured, model, selection } from "../state";
import { millimetres } from "../units";
import { Name } from "./controls";

/** A label takes about so many pixels for each letter, and so many in height. */
const LETTER_WIDTH = 6.5;
const LINE_HEIGHT = 18;

interface Label {
  text: string;
  kind: "frame" | "joint";
  isChosen: boolean;
  /** In the root's frame. */
  point: Vector3;
}

/** The ends of the measured distance, in the root's frame. */
export function measuredPoints(figure: Figure | null): Vector3[] {
  if (!figure || figure.model !== model.value) return [];
  return measured.value.map(({ part, anchor }) =>
    figure.links[figure.model.parts[part].link].localToWorld(anchor.clone()),
  );
}

export function Labels({ viewport }: { viewport: Viewport }) {
  const { stage } = viewport;
  const figure = viewport.figure.value;
  void stage.pictures.value;
  if (!figure) return null;

  // One that would lie on an earlier one is left out.
  const placed: (Label & { x: number; y: number })[] = [];
  for (const label of labelsOf(figure).sort((a, b) => Number(b.isChosen) - Number(a.isChosen))) {
    const [x, y] = stage.onCanvas(label.point) ?? [NaN, NaN];
    const overlaps = (other: (typeof placed)[number]) =>
      Math.abs(other.y - y) < LINE_HEIGHT &&
      x < other.x + LETTER_WIDTH * other.text.length &&
      other.x < x + LETTER_WIDTH * label.text.length;
    if (!Number.isNaN(x) && !placed.some(overlaps)) placed.push({ ...label, x, y });
  }
  const points = measuredPoints(figure);
  const ends = points.flatMap((point) => [stage.onCanvas(point) ?? []]).filter((end) => end.length > 0);
  return (
    <div id="labels">
      <svg aria-hidden="true">
        {ends.length === 2 && <line x1={ends[0][0]} y1={ends[0][1]} x2={ends[1][0]} y2={ends[1][1]} />}
        {ends.map(([x, y], index) => (
          <circle key={index} cx={x} cy={y} r={3.5} />
        ))}
      </svg>
      {placed.map(({ text, kind, isChosen, x, y }) => (
        <span key={kind + text} class={`${kind} ${isChosen ? "chosen" : ""}`} style={{ translate: `${x}px ${y}px` }}>
          <Name text={text} />
        </span>
      ))}
      {ends.length === 2 && (
        <span
          class="distance"
          style={{ translate: `${(ends[0][0] + ends[1][0]) / 2}px ${(ends[0][1] + ends[1][1]) / 2}px` }}
        >
          {millimetres(points[0].distanceTo(points[1]))}
        </span>
      )}
    </div>
  );
}

function labelsOf({ model, links }: Figure): Label[] {
  const labels: Label[] = [];
  for (const [index, { name, link, pose }] of model.frames.entries()) {
    const isChosen = selection.value.frame === index;
    if (isChosen || layers.value.has("frames")) {
      labels.push({
        text: name,
        kind: "frame",
        isChosen,
        point: links[link].localToWorld(new Vector3(...pose.position)),
      });
    }
  }
  for (const [index, { name, child, kind }] of model.joints.entries()) {
    const isChosen = selection.value.joint === index;
    if (kind !== "fixed" && (isChosen || layers.value.has("axes"))) {
      labels.push({ text: name, kind: "joint", isChosen, point: links[child].localToWorld(new Vector3()) });
    }
  }
  return labels;
}
