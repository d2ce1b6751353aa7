// The canvas, its camera and its lights. It draws only when something has changed.

import { signal } from "@preact/signals";
import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { frame } from "./camera";
import type { Figure } from "./figure";
import { Floor } from "./floor";
import { MARKERS } from "./materials";

/** Directions in the camera's frame, and strengths, as in `pipeline/view/src/picture/paint.rs`. */
const LAMPS = [
  [-0.42, 0.6, 0.68, 0.62],
  [0.8, -0.1, 0.59, 0.2],
];
const AMBIENT = [0.2, 0.5];

export class Stage {
  readonly camera = new three.PerspectiveCamera(30);
  readonly controls: OrbitControls;
  readonly scene = new three.Scene();
  /** The number of pictures so far, for what is laid over the canvas and must follow it. */
  readonly pictures = signal(0);
  isDue = false;
  private readonly floor = new Floor();
  private readonly renderer: three.WebGLRenderer;
  private radius = 1;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new three.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.autoClear = false;
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", () => this.schedule());

    const [ground, sky] = AMBIENT.map((level) => new three.Color(level, level, level));
    const ambient = new three.HemisphereLight(sky, ground, Math.PI);
    ambient.position.set(0, 0, 1);
    ambient.layers.enable(MARKERS);
    for (const [x, y, z, strength] of LAMPS) {
      const lamp = new three.DirectionalLight(0xffffff, Math.PI * strength);
      lamp.position.set(x, y, z);
      lamp.layers.enable(MARKERS);
      this.camera.add(lamp, lamp.target);
    }
    this.scene.add(this.camera, this.floor, ambient);
    this.resize();
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  add(figure: Figure): void {
    this.scene.add(figure.root);
    this.floor.lay(figure.model.floor);
    this.radius = figure.model.floor.radius;
  }

  /** The unit vector from what the camera looks at to the camera. */
  back(): three.Vector3 {
    return this.camera.position.clone().sub(this.controls.target).normalize();
  }

  fit(meshes: three.Mesh[], back = this.back()): void {
    if (meshes.length === 0) return;
    this.resize();
    this.controls.target.copy(frame(this.camera, meshes, back));
    this.controls.update();
  }

  cut(isOn: boolean): void {
    this.renderer.localClippingEnabled = isOn;
    this.redraw();
  }

  /** Where a point of the root's frame is, in pixels from the canvas's corner, unless it is behind the camera. */
  onCanvas(point: three.Vector3): [number, number] | null {
    const { x, y, z } = point.clone().project(this.camera);
    return z > 1 ? null : [(this.canvas.clientWidth * (1 + x)) / 2, (this.canvas.clientHeight * (1 - y)) / 2];
  }

  /** The ray through a point of the window, and the angle that one pixel spans. */
  sight({ clientX, clientY }: MouseEvent): { ray: three.Raycaster; pixel: number } {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const ray = new three.Raycaster();
    ray.setFromCamera(
      new three.Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.camera,
    );
    return { ray, pixel: three.MathUtils.degToRad(this.camera.fov) / height };
  }

  /** After a change to anything but the camera. */
  redraw(): void {
    this.renderer.shadowMap.needsUpdate = this.floor.hasShadow;
    this.schedule();
  }

  /** The shadow costs as much as the model itself, so it follows the first picture. */
  addShadow(): void {
    this.floor.hasShadow = true;
    this.redraw();
  }

  private resize(): void {
    const [width, height] = [Math.max(1, this.canvas.clientWidth), Math.max(1, this.canvas.clientHeight)];
    const ratio = Math.min(devicePixelRatio, 2);
    if (this.canvas.width === Math.floor(width * ratio) && this.canvas.height === Math.floor(height * ratio)) return;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
    this.schedule();
  }

  /** After a change that casts no shadow. */
  schedule(): void {
    if (!this.isDue) requestAnimationFrame(() => this.draw());
    this.isDue = true;
  }

  private draw(): void {
    const { camera, renderer } = this;
    this.isDue = false;
    camera.near = Math.max(camera.position.distanceTo(this.controls.target) / 50, this.radius / 10_000);
    camera.far = camera.position.distanceTo(this.floor.position) + 5 * this.radius;
    camera.updateProjectionMatrix();
    renderer.clear();
    for (const layer of [0, MARKERS]) {
      camera.layers.set(layer);
      renderer.clearDepth();
      renderer.render(this.scene, camera);
    }
    this.pictures.value++;
  }
}
