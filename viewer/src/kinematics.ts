// Where joints put links. Positions are one a joint, fixed ones too.

import { Matrix4, Quaternion, Vector3 } from "three";
import type { Joint, Model, Pose } from "./model";

export function matrixOf({ position, rotation }: Pose): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(new Quaternion(...rotation)).setPosition(...position);
}

/** Taken from the joint's leader if it has one. */
export function positionOf(model: Model, positions: number[], joint: number): number {
  const { mimic } = model.joints[joint];
  return mimic ? mimic.multiplier * positions[mimic.leader] + mimic.offset : positions[joint];
}

/** The child's frame in the parent's. */
export function jointMatrix(model: Model, positions: number[], index: number): Matrix4 {
  const joint = model.joints[index];
  const [axis, position, motion] = [new Vector3(...joint.axis), positionOf(model, positions, index), new Matrix4()];
  if (joint.kind === "prismatic") {
    motion.makeTranslation(axis.multiplyScalar(position));
  } else if (joint.kind !== "fixed") {
    motion.makeRotationAxis(axis, position);
  }
  return matrixOf(joint.origin).multiply(motion);
}

/** Each link's frame in the root's. */
export function linkMatrices(model: Model, positions: number[]): Matrix4[] {
  const matrices = model.links.map(() => new Matrix4());
  for (const index of model.order) {
    const { parent, child } = model.joints[index];
    matrices[child].multiplyMatrices(matrices[parent], jointMatrix(model, positions, index));
  }
  return matrices;
}

/** A joint's range, narrowed so that its followers stay within theirs. */
export function allowedRange(model: Model, index: number): [number, number] {
  let [lower, upper] = model.joints[index].range ?? [-Infinity, Infinity];
  const follows = ({ mimic }: Joint) => mimic?.leader === index && mimic.multiplier !== 0;
  for (const { mimic, range } of model.joints.filter(follows)) {
    if (mimic && range) {
      const ends = range.map((end) => (end - mimic.offset) / mimic.multiplier);
      const narrowed = [Math.max(lower, Math.min(...ends)), Math.min(upper, Math.max(...ends))];
      [lower, upper] = narrowed[0] <= narrowed[1] ? narrowed : [lower, upper];
    }
  }
  return [lower, upper];
}

export function clamp(value: number, [lower, upper]: [number, number]): number {
  return Math.min(Math.max(value, lower), upper);
}
