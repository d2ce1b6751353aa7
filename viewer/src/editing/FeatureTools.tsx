// What can be made of a bore, a shaft, an edge or a face: a joint, a frame, or a space that stays clear.

import { useSignal } from "@preact/signals";
import { carrierOf, type JointKind, type Model } from "../model";
import { Button, Choice, NameForm, Row } from "../panels/controls";
import { SHARE_OF_ROOM } from "../scene/brush";
import type { Feature } from "../scene/features";
import { NOTHING, ofJoint } from "../selection";
import { layers, selection } from "../state";
import { act, recipeOf, type Seat } from "./actions";

export const JOINT_KINDS: { kind: JointKind; label: string; meaning: string }[] = [
  { kind: "revolute", label: "Hinge", meaning: "It turns about the arrow, within a range" },
  { kind: "continuous", label: "Wheel", meaning: "It turns about the arrow, without end" },
  { kind: "prismatic", label: "Slide", meaning: "It moves along the arrow" },
];

export function FeatureTools({ model, feature }: { model: Model; feature: Feature }) {
  const { part, center, axis, cylinder } = feature;
  const seat: Seat = { part, point: center.toArray(), axis: axis.toArray(), round: cylinder?.round ?? null };
  const keepClear = () => {
    if (!cylinder) return;
    const dab = {
      part,
      center: seat.point,
      axis: seat.axis,
      radius: SHARE_OF_ROOM * cylinder.radius,
      length: cylinder.length,
    };
    act({ type: "paint", demand: { keep: "clear" }, dabs: [dab] });
  };
  return (
    <dl class="form">
      <JointMaker model={model} seat={seat} />
      <FrameMaker feature={feature} seat={seat} />
      <Row term="Colliders">{cylinder?.is_bore && <Button onClick={keepClear}>Keep this bore clear</Button>}</Row>
    </dl>
  );
}

function JointMaker({ model, seat }: { model: Model; seat: Seat }) {
  const chosen = useSignal<string | null>(null);
  const candidates = movableLinks(model, model.parts[seat.part].link);
  if (candidates.length === 0) return <Row term="Joint">First move the parts that turn or slide to a new link.</Row>;
  const child = chosen.value !== null && candidates.includes(chosen.value) ? chosen.value : candidates[0];
  const showJoint = (edited: Model) => {
    const joint = carrierOf(
      edited,
      edited.links.findIndex(({ name }) => name === child),
    );
    if (joint !== null) selection.value = ofJoint(edited, joint);
  };
  return (
    <>
      <Row term="Joint for">
        <Choice
          label="The link that moves"
          value={child}
          options={candidates.map((value) => ({ value }))}
          onChoose={(value) => (chosen.value = value)}
        />
      </Row>
      <Row term="">
        <div class="line">
          {JOINT_KINDS.map(({ kind, label, meaning }) => (
            <Button
              key={kind}
              title={meaning}
              onClick={() => act({ type: "place_joint", child, kind, seat }, showJoint)}
            >
              {label}
            </Button>
          ))}
        </div>
      </Row>
    </>
  );
}

/** The names of the links whose joints could go on a part of `link`. The likeliest is first: a fixed one beside it. */
function movableLinks(model: Model, link: number): string[] {
  const recipe = recipeOf(model);
  const joints = model.order.map((joint) => model.joints[joint]).filter(({ name }) => recipe?.joints[name]);
  const rank = ({ kind, parent, child }: (typeof joints)[number]) => {
    const isBeside = parent === link || child === link;
    return (isBeside ? 0 : 4) + (kind === "fixed" ? 0 : 2) + (child === link ? 0 : 1);
  };
  // Without an assembly, a joint is placed in its parent's frame.
  const usable = joints.filter(({ parent }) => recipe?.has_assembly || parent === link);
  return usable.sort((a, b) => rank(a) - rank(b)).map(({ child }) => model.links[child].name);
}

function FrameMaker({ feature, seat }: { feature: Feature; seat: Seat }) {
  const isAtClick = useSignal(false);
  const outward = useSignal<"x" | "z">("z");
  const atClick: Seat = {
    part: seat.part,
    point: feature.clicked.toArray(),
    axis: feature.normal.toArray(),
    round: null,
  };
  const add = (name: string) =>
    act({ type: "add_frame", name, seat: isAtClick.value ? atClick : seat, outward: outward.value }, (edited) => {
      layers.value = new Set(layers.value).add("frames");
      selection.value = { ...NOTHING, frame: edited.frames.findIndex((frame) => frame.name === name) };
    });
  const places = [
    { value: "middle", label: "Middle" },
    { value: "click", label: "Clicked" },
  ];
  const axes = [
    { value: "z", label: "z out" },
    { value: "x", label: "x out" },
  ];
  return (
    <>
      <Row term="Frame">
        <div class="line">
          <Choice
            label="Place of the frame"
            value={isAtClick.value ? "click" : "middle"}
            options={places}
            onChoose={(value) => (isAtClick.value = value === "click")}
          />
          <Choice
            label="Axis that points out"
            value={outward.value}
            options={axes}
            onChoose={(value) => (outward.value = value === "x" ? "x" : "z")}
          />
        </div>
      </Row>
      <Row term="">
        <NameForm label="Name of the frame" action="Add" onSubmit={add} />
      </Row>
    </>
  );
}
