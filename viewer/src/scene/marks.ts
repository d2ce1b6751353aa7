// Marks what was picked, over the model: a feature with its axis, the ends of a distance, and a brush's dabs.

import * as three from "three";
import type { Feature } from "./features";
import type { Figure } from "./figure";
import { MARKERS } from "./materials";

const COLOR = 0xff8a00;
const WASH = new three.MeshBasicMaterial({ color: COLOR, side: three.DoubleSide, transparent: true, opacity: 0.5 });
const SOLID = new three.MeshBasicMaterial({ color: COLOR, depthTest: false });
const INK = new three.LineBasicMaterial({ color: COLOR, depthTest: false });
/** These lie along y, with a length of 1. */
const TUBE = new three.CylinderGeometry(1, 1, 1, 48, 1, true);
const TIP = new three.ConeGeometry(1, 1, 16);
const BALL = new three.SphereGeometry(1, 24, 12);
const ALONG = new three.Vector3(0, 1, 0);

/** Some marks, each on a link, that are replaced together. */
export class Marks {
  private objects: three.Object3D[] = [];
  private geometries: three.BufferGeometry[] = [];

  clear(): void {
    for (const object of this.objects) object.removeFromParent();
    for (const geometry of this.geometries) geometry.dispose();
    this.objects = [];
    this.geometries = [];
  }

  /** `size` is the length of an arrow that suits the view. */
  addFeature(figure: Figure, feature: Feature, size: number): void {
    const { center, axis, cylinder, lines } = feature;
    const link = figure.links[figure.model.parts[feature.part].link];
    if (cylinder) this.place(link, new three.Mesh(TUBE, WASH), center, axis, cylinder.radius, cylinder.length);
    if (lines.length > 0) {
      const geometry = new three.BufferGeometry().setFromPoints(lines);
      this.geometries.push(geometry);
      this.add(link, new three.LineSegments(geometry, INK));
    }
    const length = size + (cylinder?.length ?? 0) / 2;
    const along = (distance: number) => center.clone().addScaledVector(axis, distance);
    this.place(link, new three.Mesh(TUBE, SOLID), along(length / 2), axis, 0.018 * size, length);
    this.place(link, new three.Mesh(TIP, SOLID), along(length), axis, 0.07 * size, 0.22 * size);
    this.place(link, new three.Mesh(BALL, SOLID), center, axis, 0.05 * size, 0.05 * size);
  }

  addBall(link: three.Object3D, center: three.Vector3, radius: number): void {
    this.place(link, new three.Mesh(BALL, WASH), center, ALONG, radius, radius);
  }

  private place(
    link: three.Object3D,
    mesh: three.Mesh,
    at: three.Vector3,
    axis: three.Vector3,
    radius: number,
    length: number,
  ) {
    mesh.position.copy(at);
    mesh.quaternion.setFromUnitVectors(ALONG, axis);
    mesh.scale.set(radius, length, radius);
    this.add(link, mesh);
  }

  private add(link: three.Object3D, object: three.Object3D): void {
    object.layers.set(MARKERS);
    link.add(object);
    this.objects.push(object);
  }
}
