// A slider with a field for each joint that moves, and the named poses.

import { act, recipeOf } from "../editing/actions";
import { allowedRange, positionOf } from "../kinematics";
import { isOnLoop } from "../loops";
import type { Model } from "../model";
import { Posture } from "../posture";
import { ofJoint } from "../selection";
import { posture, selection } from "../state";
import { fixed, unitOf } from "../units";
import { Button, Field, Name, NameForm, Panel } from "./controls";

export function Joints({ model }: { model: Model }) {
  const moving = model.order.filter((joint) => model.joints[joint].kind !== "fixed");
  if (moving.length === 0) return null;
  return (
    <Panel id="joints" title="Joints">
      {moving.map((index) => (
        <JointRow key={model.joints[index].name} model={model} index={index} />
      ))}
    </Panel>
  );
}

function JointRow({ model, index }: { model: Model; index: number }) {
  const { name, mimic } = model.joints[index];
  return (
    <Slider model={model} index={index} label={name} range={allowedRange(model, index)}>
      <button
        type="button"
        class="title"
        aria-pressed={selection.value.joint === index}
        onClick={() => (selection.value = ofJoint(model, index))}
      >
        <Name text={name} />
        {mimic && <small title={`Follows ${model.joints[mimic.leader].name}`}>mimic</small>}
        {!mimic && isOnLoop(model, index) && <small title="The other joints of its loop move with it">loop</small>}
      </button>
    </Slider>
  );
}

interface SliderProps {
  model: Model;
  index: number;
  label: string;
  /** An end that is infinite gives way to half a turn, or to the size of the model. */
  range: [number, number];
  children: preact.ComponentChildren;
}

export function Slider({ model, index, label, range, children }: SliderProps) {
  const joint = model.joints[index];
  const { unit, factor } = unitOf(joint);
  const reach = joint.kind === "prismatic" ? model.floor.radius : Math.PI;
  const [min, max] = range.map((end) => factor * (Number.isFinite(end) ? end : Math.sign(end) * reach));
  const shown = factor * positionOf(model, posture.positions.value, index);
  const move = (text: string) => posture.move(model, index, Number(text) / factor);
  const disabled = joint.mimic !== null;
  return (
    <div class="slider">
      {children}
      <Field label={`${label} in ${unit}`} isNumber value={fixed(shown, 1)} disabled={disabled} onCommit={move} />
      <span>{unit}</span>
      <input
        type="range"
        aria-label={label}
        min={min}
        max={max}
        step="any"
        value={shown}
        disabled={disabled}
        onInput={(event) => move(event.currentTarget.value)}
      />
    </div>
  );
}

export function Poses({ model }: { model: Model }) {
  if (model.joints.every(({ kind }) => kind === "fixed")) return null;
  const isHeld = ({ positions }: Model["poses"][number]) =>
    positions.every((own, joint) => own === posture.positions.value[joint]);
  const held = model.poses.find(isHeld);
  const save = (name: string) =>
    act(
      () => ({ type: "save_pose", name, positions: posture.positions.value }),
      (saved) => posture.strike(saved, name),
    );
  return (
    <Panel id="poses" title="Poses">
      <div class="chips">
        {Posture.poses(model).map((pose) => (
          <button
            key={pose.name}
            type="button"
            class="chip"
            aria-pressed={isHeld(pose)}
            onClick={() => posture.strike(model, pose.name)}
          >
            <Name text={pose.name} />
          </button>
        ))}
        {recipeOf(model) && held && (
          <Button
            icon="close"
            label={`Remove the pose ${held.name}`}
            onClick={() => act({ type: "remove", section: "poses", name: held.name })}
          />
        )}
      </div>
      {recipeOf(model) && <NameForm label="Name of the pose" action="Save pose" onSubmit={save} />}
    </Panel>
  );
}
