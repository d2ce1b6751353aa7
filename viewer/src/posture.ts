// The joints' positions, and what the user did to reach them, so that a rebuilt model can be put the same way.

import { moveJoint } from "./loops";
import type { Model } from "./model";

export class Posture {
  positions: number[] = [];
  private pose: string | null = null;
  /** By joint's name, in the order in which they were last moved. */
  private readonly moves = new Map<string, number>();

  /** Those of the model, and `rest`. */
  static poses(model: Model): Model["poses"] {
    const rest = { name: "rest", positions: model.rest };
    return model.poses.some(({ name }) => name === rest.name) ? model.poses : [...model.poses, rest];
  }

  adopt(model: Model): void {
    const named = Posture.poses(model).find(({ name }) => name === this.pose);
    this.positions = named?.positions ?? model.start.positions;
    for (const [name, position] of this.moves) {
      const joint = model.joints.findIndex((each) => each.name === name && each.kind !== "fixed" && !each.mimic);
      if (joint >= 0) this.positions = moveJoint(model, this.positions, joint, position);
    }
  }

  strike(model: Model, pose: string): void {
    this.pose = pose;
    this.moves.clear();
    this.adopt(model);
  }

  move(model: Model, joint: number, target: number): void {
    const { name } = model.joints[joint];
    this.positions = moveJoint(model, this.positions, joint, target);
    this.moves.delete(name);
    this.moves.set(name, this.positions[joint]);
  }
}
