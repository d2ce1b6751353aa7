// The named poses, and a slider with a field for each joint that moves.

import { allowedRange, positionOf } from "../kinematics";
import { isOnLoop } from "../loops";
import type { Model } from "../model";
import { Posture } from "../posture";
import { element, name, section } from "./dom";
import { fixed } from "./units";

/** Each control brings itself up to date. */
interface Control {
  node: HTMLElement;
  update(): void;
}

export function jointPanels(model: Model, posture: Posture, onChange: () => void): HTMLElement[] {
  const changed = () => {
    for (const control of [...poses, ...sliders]) control.update();
    onChange();
  };
  const moving = [...model.joints.keys()].filter((joint) => model.joints[joint].kind !== "fixed");
  const poses = Posture.poses(model).map((pose) => poseButton(model, posture, pose, changed));
  const sliders = moving.map((joint) => slider(model, posture, joint, changed));
  for (const control of [...poses, ...sliders]) control.update();
  if (moving.length === 0) return [];
  return [
    section("poses", "Poses", element("div", { className: "chips" }, ...poses.map(({ node }) => node))),
    section("joints", "Joints", ...sliders.map(({ node }) => node)),
  ];
}

function poseButton(model: Model, posture: Posture, pose: Model["poses"][number], changed: () => void): Control {
  const node = element("button", { className: "chip" }, name(pose.name));
  node.onclick = () => {
    posture.strike(model, pose.name);
    changed();
  };
  const isHeld = () => pose.positions.every((position, joint) => position === posture.positions[joint]);
  return { node, update: () => node.setAttribute("aria-pressed", String(isHeld())) };
}

function slider(model: Model, posture: Posture, index: number, changed: () => void): Control {
  const joint = model.joints[index];
  const [factor, unit, reach] =
    joint.kind === "prismatic" ? [1e3, "mm", model.floor.radius] : [180 / Math.PI, "°", Math.PI];
  const ends = allowedRange(model, index).map((end) => (Number.isFinite(end) ? end : Math.sign(end) * reach));
  const [min, max] = ends.map((end) => String(end * factor));
  const disabled = joint.mimic !== null;
  const range = element("input", { type: "range", min, max, step: "any", disabled, ariaLabel: joint.name });
  const field = element("input", { type: "number", step: "any", disabled, ariaLabel: `${joint.name} in ${unit}` });
  const move = ({ valueAsNumber }: HTMLInputElement) => {
    if (Number.isFinite(valueAsNumber)) posture.move(model, index, valueAsNumber / factor);
    changed();
  };
  range.oninput = () => move(range);
  field.onchange = () => move(field);

  const leader = joint.mimic && model.joints[joint.mimic.leader].name;
  const tie = leader !== null ? "mimic" : isOnLoop(model, index) ? "loop" : null;
  const title = leader !== null ? `Follows ${leader}` : "The other joints of its loop move with it";
  const label = element("span", {}, name(joint.name), tie && element("small", { title }, tie));
  const update = () => {
    const shown = positionOf(model, posture.positions, index) * factor;
    [range.valueAsNumber, field.value] = [shown, fixed(shown, 1)];
  };
  return { node: element("div", { className: "joint" }, label, field, element("span", {}, unit), range), update };
}
