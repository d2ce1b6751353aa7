// Marks the chosen bore or shaft: its surface, and an arrow along its axis.

import * as three from "three";
import { MARKERS } from "./figure";
import type { Cylinder } from "./model";

const COLOR = 0xff9500;

export class Sleeve extends three.Group {
  private readonly wall = new three.Mesh(
    new three.CylinderGeometry(1, 1, 1, 48, 1, true),
    new three.MeshBasicMaterial({ color: COLOR, side: three.DoubleSide, transparent: true, opacity: 0.6 }),
  );
  private readonly arrow = new three.ArrowHelper(new three.Vector3(0, 1, 0), new three.Vector3(), 1, COLOR);

  constructor() {
    super();
    this.add(this.wall, this.arrow);
    this.traverse((object) => object.layers.set(MARKERS));
  }

  wrap({ center, axis, radius, length }: Cylinder, link: three.Group): void {
    this.position.set(...center);
    this.quaternion.setFromUnitVectors(new three.Vector3(0, 1, 0), new three.Vector3(...axis));
    this.wall.scale.set(radius, length, radius);
    this.arrow.setLength(length / 2 + 3 * radius, 0.8 * radius, 0.4 * radius);
    link.add(this);
  }
}
