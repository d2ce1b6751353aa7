// The peer of `benchmarks/page.py`, and no part of the page: the same visuals in three.js, with nothing else.

import * as three from "three";
import { unpack } from "./model";
import { direction, frame } from "./scene/camera";
import { geometryOf } from "./scene/surfaces";

async function start(): Promise<void> {
  const text = atob(document.getElementById("model")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const model = await unpack(new Blob([bytes]), null);
  const canvas = document.getElementsByTagName("canvas")[0];
  const renderer = new three.WebGLRenderer({ canvas, antialias: true });
  const geometries = model.surfaces.map((surface) => geometryOf(model, surface));
  const material = new three.MeshPhongMaterial({ side: three.DoubleSide });
  const scene = new three.Scene().add(new three.HemisphereLight(0xffffff, 0x202020, 2));
  const meshes: three.Mesh[] = [];
  for (const { surface, matrix } of model.items.filter(({ layer }) => layer === "visuals")) {
    const mesh = new three.Mesh(geometries[surface], material);
    mesh.applyMatrix4(new three.Matrix4().fromArray(matrix));
    meshes.push(mesh);
    scene.add(mesh);
  }
  scene.updateMatrixWorld();
  const camera = new three.PerspectiveCamera(30, canvas.width / canvas.height, 0.01, 100);
  camera.up.set(0, 0, 1);
  camera.lookAt(frame(camera, meshes, direction(model.start.azimuth, model.start.elevation)));
  renderer.render(scene, camera);
  document.body.append(document.createElement("h1"));
}

start();
