// Frames meshes as `pipeline/view/src/picture/camera.rs` does.

import { Box3, MathUtils, Matrix4, type Mesh, type PerspectiveCamera, Vector3 } from "three";

/** The share of the picture's width or height that the meshes take. */
const FILL = 0.82;
/** With more vertices than this in all, the corners of each mesh's box stand for it. */
const MOST_VERTICES = 200_000;

/** Puts the camera on the side that `back` points to, and returns the point that it is to look at. */
export function frame(camera: PerspectiveCamera, meshes: Mesh[], back: Vector3): Vector3 {
  const axes = new Matrix4().lookAt(back, new Vector3(), camera.up);
  const points = pointsOf(meshes, axes.clone().invert());
  const bounds = new Box3().setFromArray(points);
  const target = bounds.getCenter(new Vector3());
  const slope = FILL * Math.tan(MathUtils.degToRad(camera.fov / 2));
  let distance = bounds.min.distanceTo(bounds.max);
  const point = new Vector3();
  for (let offset = 0; offset < points.length; offset += 3) {
    const { x, y, z } = point.fromArray(points, offset).sub(target);
    distance = Math.max(distance, z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope);
  }
  camera.position.copy(target.applyMatrix4(axes)).addScaledVector(back, distance);
  return target;
}

/** The coordinates of points that the meshes lie among, after a transform. */
function pointsOf(meshes: Mesh[], transform: Matrix4): number[] {
  const count = meshes.reduce((sum, { geometry }) => sum + geometry.getAttribute("position").count, 0);
  const points: number[] = [];
  const point = new Vector3();
  for (const { geometry, matrixWorld } of meshes) {
    const matrix = transform.clone().multiply(matrixWorld);
    const box = geometry.boundingBox;
    const own = box && count > MOST_VERTICES ? cornersOf(box) : geometry.getAttribute("position").array;
    for (let offset = 0; offset < own.length; offset += 3) {
      point.fromArray(own, offset).applyMatrix4(matrix).toArray(points, points.length);
    }
  }
  return points;
}

function cornersOf({ min, max }: Box3): number[] {
  return [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [x, y, min.z, x, y, max.z]));
}

/** A unit vector. It stops short of the poles, where an orbit has no azimuth. */
export function direction(azimuth: number, elevation: number): Vector3 {
  const rise = MathUtils.clamp(elevation, -1.57, 1.57);
  return new Vector3(Math.cos(azimuth) * Math.cos(rise), Math.sin(azimuth) * Math.cos(rise), Math.sin(rise));
}
