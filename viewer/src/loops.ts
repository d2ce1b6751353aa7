// Moves a joint and keeps closed loops closed, by the method of `pipeline/model/src/loops.rs`.

import { Matrix4, Quaternion, Vector3 } from "three";
import { allowedRange, clamp, jointMatrix, matrixOf } from "./kinematics";
import type { Loop, Model } from "./model";

/** A loop is closed within this many metres, and an angle is weighed by this length. */
const CLOSED = 1e-6;
const LEVER = 0.01;
/** No joint moves further in one step, so that a linkage stays on its branch. */
const STRIDE = 0.05;
const SHORTEST_STEP = STRIDE / 4096;
const MOST_STEPS = 2000;

/** The joints whose positions decide a loop. */
function movers(model: Model, loop: Loop): number[] {
  const moving = loop.paths.flat().filter((joint) => model.joints[joint].kind !== "fixed");
  return moving.map((joint) => model.joints[joint].mimic?.leader ?? joint);
}

/** The loops that a joint is tied to, directly or through others, and all of their movers. */
function cluster(model: Model, joint: number): { loops: Loop[]; joints: Set<number> } {
  const [joints, loops] = [new Set([joint]), new Set<Loop>()];
  for (const member of joints) {
    for (const loop of model.loops.filter((each) => !loops.has(each) && movers(model, each).includes(member))) {
      loops.add(loop);
      for (const other of movers(model, loop)) joints.add(other);
    }
  }
  return { loops: [...loops], joints };
}

export function isOnLoop(model: Model, joint: number): boolean {
  return model.loops.some((loop) => movers(model, loop).includes(joint));
}

/**
 * Takes a joint toward `target`, as far as its loops allow. Their passive joints give way. Their driven ones hold
 * still, unless nothing can move then.
 */
export function moveJoint(model: Model, start: number[], joint: number, target: number): number[] {
  const { loops, joints } = cluster(model, joint);
  const goal = clamp(target, allowedRange(model, joint));
  if (loops.length === 0) return start.with(joint, goal);
  const others = [...joints].filter((other) => other !== joint);
  const passive = others.filter((other) => !model.joints[other].is_driven);
  const reached = approach(new Linkage(model, loops, passive), start, joint, goal);
  const isStuck = reached[joint] !== goal && Math.abs(reached[joint] - start[joint]) < STRIDE / 50;
  return isStuck && passive.length < others.length
    ? approach(new Linkage(model, loops, others), start, joint, goal)
    : reached;
}

function approach(linkage: Linkage, start: number[], joint: number, goal: number): number[] {
  // A model may come with a loop that is a little open. It may stay so, and get no worse.
  const allowed = Math.max(CLOSED, 1.001 * linkage.gap(start));
  let [positions, step] = [start, STRIDE];
  for (let count = 0; count < MOST_STEPS && positions[joint] !== goal && step >= SHORTEST_STEP; count++) {
    const before = positions;
    const tried = linkage.closed(before.with(joint, clamp(goal, [before[joint] - step, before[joint] + step])));
    const hasJumped = tried.some((position, index) => Math.abs(position - before[index]) > 2 * STRIDE);
    if (hasJumped || linkage.gap(tried) > allowed) {
      step /= 2;
    } else {
      [positions, step] = [tried, Math.min(STRIDE, 2 * step)];
    }
  }
  return positions;
}

class Linkage {
  private readonly ranges: [number, number][];

  constructor(
    private readonly model: Model,
    private readonly loops: Loop[],
    private readonly free: number[],
  ) {
    this.ranges = free.map((joint) => allowedRange(model, joint));
  }

  gap(positions: number[]): number {
    return Math.hypot(...this.errors(positions));
  }

  /** Levenberg and Marquardt's method, within the joints' ranges. */
  closed(start: number[]): number[] {
    let [positions, current, caution] = [start, this.errors(start), 1e-4];
    for (let round = 0; round < 40 && dot(current, current) > 1e-22 && caution < 1e6; round++) {
      const [at, errors] = [positions, current];
      const columns = this.free.map((joint) =>
        this.errors(at.with(joint, at[joint] + 1e-7)).map((moved, row) => (moved - errors[row]) / 1e-7),
      );
      const rows = columns.map((a) => [...columns, errors].map((b) => dot(a, b)));
      for (const [index, row] of rows.entries()) row[index] += caution * (row[index] + 1e-8);
      const tried = [...at];
      for (const [index, step] of eliminate(rows).entries()) {
        tried[this.free[index]] = clamp(at[this.free[index]] - clamp(step, [-0.3, 0.3]), this.ranges[index]);
      }
      const after = this.errors(tried);
      if (dot(after, after) < dot(errors, errors)) {
        [positions, current, caution] = [tried, after, Math.max(caution / 10, 1e-9)];
      } else {
        caution *= 10;
      }
    }
    return positions;
  }

  /** Of each loop, the gap between its ends and their misalignment, in metres. */
  private errors(positions: number[]): number[] {
    return this.loops.flatMap((loop) => {
      const [first, second] = loop.paths.map((path, end) =>
        path
          .reduce((frame, joint) => frame.multiply(jointMatrix(this.model, positions, joint)), new Matrix4())
          .multiply(matrixOf(loop.frames[end])),
      );
      const gap = new Vector3().setFromMatrixPosition(second).sub(new Vector3().setFromMatrixPosition(first));
      const turn = new Quaternion().setFromRotationMatrix(first.invert().multiply(second));
      const twist = new Vector3();
      if (loop.kind === "revolute") {
        const axis = new Vector3(...loop.axis);
        twist.copy(axis).applyQuaternion(turn).sub(axis);
      } else if (loop.kind === "fixed") {
        twist.set(turn.x, turn.y, turn.z).multiplyScalar(turn.w < 0 ? -2 : 2);
      }
      return [...gap, ...twist.multiplyScalar(LEVER)];
    });
  }
}

function dot(a: number[], b: number[]): number {
  return a.reduce((sum, entry, index) => sum + entry * b[index], 0);
}

/** Solves a positive definite system, each row of which ends with its right-hand side. */
function eliminate(rows: number[][]): number[] {
  for (const [pivot, source] of rows.entries()) {
    for (const row of rows.filter((other) => other !== source)) {
      const factor = row[pivot] / source[pivot];
      for (const [column, entry] of source.entries()) row[column] -= factor * entry;
    }
  }
  return rows.map((row, index) => row[rows.length] / row[index]);
}
