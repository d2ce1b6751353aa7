// The canvas, its camera and its lights. It draws only when something has changed.

import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { frame } from "./camera";
import { type Figure, MARKERS } from "./figure";
import { Floor } from "./floor";

/** Directions in the camera's frame, and strengths, as in `pipeline/view/src/picture/paint.rs`. */
const LAMPS = [
  [-0.42, 0.6, 0.68, 0.62],
  [0.8, -0.1, 0.59, 0.2],
];
const AMBIENT = [0.2, 0.5];

export class Stage {
  readonly camera = new three.PerspectiveCamera(30);
  readonly controls: OrbitControls;
  private readonly scene = new three.Scene();
  private readonly floor = new Floor();
  private readonly renderer: three.WebGLRenderer;
  private radius = 1;
  private isDue = false;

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

  /** From where the camera is, unless a direction is given. */
  fit(figure: Figure, back = this.camera.position.clone().sub(this.controls.target).normalize()): void {
    this.controls.target.copy(frame(this.camera, figure, back));
    this.controls.update();
  }

  /** After a change to anything but the camera. */
  redraw(): void {
    this.renderer.shadowMap.needsUpdate = true;
    this.schedule();
  }

  private resize(): void {
    const [width, height] = [Math.max(1, this.canvas.clientWidth), Math.max(1, this.canvas.clientHeight)];
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.schedule();
  }

  private schedule(): void {
    if (!this.isDue) requestAnimationFrame(() => this.draw());
    this.isDue = true;
  }

  private draw(): void {
    const { camera, renderer } = this;
    this.isDue = false;
    camera.near = Math.max(camera.position.distanceTo(this.controls.target) / 50, this.radius / 1000);
    camera.far = camera.position.distanceTo(this.floor.position) + 5 * this.radius;
    camera.updateProjectionMatrix();
    renderer.clear();
    for (const layer of [0, MARKERS]) {
      camera.layers.set(layer);
      renderer.clearDepth();
      renderer.render(this.scene, camera);
    }
  }
}
