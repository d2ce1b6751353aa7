// Lets the browser tests read what is drawn, which the DOM does not show.

import { Vector3 } from "three";
import type { Triple } from "./model";
import type { Viewer } from "./viewer";

export function probe(viewer: Viewer) {
  const { camera, canvas } = viewer.stage;
  const frames = () => viewer.figure?.model.links.map(({ name }, link) => [name, viewer.figure?.links[link]] as const);
  return {
    /** By link's name, its matrix in the root's frame, by columns. */
    links: () => Object.fromEntries(frames()?.map(([name, group]) => [name, group?.matrixWorld.elements]) ?? []),
    camera: () => camera.matrixWorld.elements,
    /** Where a point of the root's frame is in the window, in pixels. */
    onScreen: (point: Triple) => {
      const [{ x, y }, box] = [new Vector3(...point).project(camera), canvas.getBoundingClientRect()];
      return [box.left + (box.width * (1 + x)) / 2, box.top + (box.height * (1 - y)) / 2];
    },
  };
}
