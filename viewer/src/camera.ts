// Frames a figure as `pipeline/view/src/picture/camera.rs` does.

import { Box3, MathUtils, Matrix4, type PerspectiveCamera, Vector3 } from "three";
import type { Figure } from "./figure";
import { isMarker } from "./model";

/** The share of the picture's width or height that the figure takes. */
const FILL = 0.82;

/** Puts the camera on the side that `back` points to, and returns the point that it is to look at. */
export function frame(camera: PerspectiveCamera, figure: Figure, back: Vector3): Vector3 {
  const axes = new Matrix4().lookAt(back, new Vector3(), camera.up);
  const [seen, bounds] = [axes.clone().invert(), new Box3()];
  const visit = (use: (point: Vector3) => void) => {
    const point = new Vector3();
    for (const { mesh } of figure.drawn.filter(({ item }) => !isMarker(item.layer) && item.layer !== "error")) {
      const [matrix, vertices] = [seen.clone().multiply(mesh.matrixWorld), mesh.geometry.getAttribute("position")];
      for (let index = 0; index < vertices.count; index++) {
        use(point.fromBufferAttribute(vertices, index).applyMatrix4(matrix));
      }
    }
  };
  visit((point) => bounds.expandByPoint(point));
  const { center, radius } = figure.model.floor;
  const target = bounds.isEmpty() ? new Vector3(...center).applyMatrix4(seen) : bounds.getCenter(new Vector3());
  const slope = FILL * Math.tan(MathUtils.degToRad(camera.fov / 2));
  let distance = bounds.isEmpty() ? 3 * radius : bounds.min.distanceTo(bounds.max);
  visit((point) => {
    const { x, y, z } = point.sub(target);
    distance = Math.max(distance, z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope);
  });
  camera.position.copy(target.applyMatrix4(axes)).addScaledVector(back, distance);
  return target;
}

/** A unit vector. It stops short of the poles, where an orbit has no azimuth. */
export function direction(azimuth: number, elevation: number): Vector3 {
  const rise = MathUtils.clamp(elevation, -1.57, 1.57);
  return new Vector3(Math.cos(azimuth) * Math.cos(rise), Math.sin(azimuth) * Math.cos(rise), Math.sin(rise));
}
