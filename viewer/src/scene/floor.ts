// The ground: a grid that fades away, and the shadow on it.

import * as three from "three";
import type { Model } from "../model";

/** How far a shadow falls for each metre of height. */
const SLANT = [-0.18, 0.12];

export class Floor extends three.Group {
  private readonly sun = new three.DirectionalLight(0xffffff, 0);
  private readonly ground = new three.Mesh(new three.PlaneGeometry(2, 2), new three.ShadowMaterial({ opacity: 0.15 }));
  private readonly grid = new three.LineSegments(
    new three.BufferGeometry(),
    new three.LineBasicMaterial({ color: 0x6b7890, vertexColors: true, transparent: true, depthWrite: false }),
  );

  constructor() {
    super();
    this.ground.visible = false;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(1024, 1024);
    this.sun.shadow.radius = 4;
    this.ground.receiveShadow = true;
    this.ground.material.depthWrite = false;
    this.ground.renderOrder = this.grid.renderOrder = -1;
    this.add(this.sun, this.sun.target, this.ground, this.grid);
  }

  get hasShadow(): boolean {
    return this.ground.visible;
  }

  set hasShadow(isShown: boolean) {
    this.ground.visible = isShown;
  }

  lay({ center, radius, spacing }: Model["floor"]): void {
    this.position.set(...center);
    this.ground.scale.setScalar(1.5 * radius);
    this.sun.position.set(-SLANT[0], -SLANT[1], 1).multiplyScalar(3 * radius);
    const reach = 1.5 * radius;
    const box = { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 5 * radius };
    Object.assign(this.sun.shadow.camera, box).updateProjectionMatrix();

    const [points, colors]: number[][] = [[], []];
    const add = (column: number, row: number) => {
      // The lines lie on round figures of the root's frame.
      const [x, y] = [column, row].map((cell, axis) => cell * spacing - (center[axis] % spacing));
      points.push(x, y, 0);
      colors.push(1, 1, 1, 0.26 * three.MathUtils.clamp(1.6 * (1 - Math.hypot(x, y) / radius), 0, 1));
    };
    const cells = Math.ceil(radius / spacing) + 1;
    for (let line = -cells; line <= cells; line++) {
      for (let cell = -cells; cell < cells; cell++) {
        add(line, cell);
        add(line, cell + 1);
        add(cell, line);
        add(cell + 1, line);
      }
    }
    this.grid.geometry.dispose();
    this.grid.geometry = new three.BufferGeometry()
      .setAttribute("position", new three.Float32BufferAttribute(points, 3))
      .setAttribute("color", new three.Float32BufferAttribute(colors, 4));
  }
}
