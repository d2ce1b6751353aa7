// The joints' positions, and what the user did to reach them, so that a rebuilt model can be put the same way.

import { signal } from "@preact/signals";
import { moveJoint } from "./loops";
import type { Model } from "./model";

export class Posture {
  readonly positions = signal<number[]>([]);
  private pose: string | null = null;
  /** By joint's name, in the order in which they were last moved. */
  private readonly moves = new Map<string, number>();
  /** The name of the joint whose range is being set, and which may therefore leave it. */
  private unlimited: string | null = null;

  /** Those of the model, and `rest`. */
  static poses(model: Model): Model["poses"] {
    const rest = { name: "rest", positions: model.rest };
    return model.poses.some(({ name }) => name === rest.name) ? model.poses : [...model.poses, rest];
  }

  adopt(model: Model): void {
    const named = Posture.poses(model).find(({ name }) => name === this.pose);
    let positions = named?.positions ?? model.start.positions;
    for (const [name, position] of this.moves) {
      const joint = model.joints.findIndex((each) => each.name === name && each.kind !== "fixed" && !each.mimic);
      if (joint >= 0) positions = moveJoint(this.loosened(model), positions, joint, position);
    }
    this.positions.value = positions;
  }

  forget(): void {
    this.pose = null;
    this.moves.clear();
  }

  strike(model: Model, pose: string): void {
    this.forget();
    this.pose = pose;
    this.adopt(model);
  }

  move(model: Model, joint: number, target: number): void {
    const { name } = model.joints[joint];
    this.positions.value = moveJoint(this.loosened(model), this.positions.value, joint, target);
    this.moves.delete(name);
    this.moves.set(name, this.positions.value[joint]);
  }

  /** Lets one joint leave its range, and brings back any other that had. */
  unlimit(model: Model, joint: string | null): void {
    this.unlimited = joint;
    this.adopt(model);
  }

  private loosened(model: Model): Model {
    if (this.unlimited === null) return model;
    const joints = model.joints.map((joint) => (joint.name === this.unlimited ? { ...joint, range: null } : joint));
    return { ...model, joints };
  }
}
