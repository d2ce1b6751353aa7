// Lets the browser tests and the benchmark read what is drawn, which the DOM does not show.

import { Vector3 } from "three";
import type { Triple } from "./model";
import type { Viewport } from "./scene/viewport";

export function probe(viewport: Viewport) {
  const { stage } = viewport;
  const figure = () => viewport.figure.value;
  return {
    /** By link's name, its matrix in the root's frame, by columns. */
    links: () =>
      Object.fromEntries(
        figure()?.model.links.map(({ name }, at) => [name, figure()?.links[at].matrixWorld.elements]) ?? [],
      ),
    camera: () => stage.camera.matrixWorld.elements,
    /** Where a point of the root's frame is in the window, in pixels. */
    onScreen: (point: Triple) => {
      const [x, y] = stage.onCanvas(new Vector3(...point)) ?? [NaN, NaN];
      const { left, top } = stage.canvas.getBoundingClientRect();
      return [left + x, top + y];
    },
    standing: () => figure()?.model.standing,
    /** Whether nothing is left to draw, outlines included. */
    isSettled: () => !stage.isDue && figure()?.isOutlined === true,
  };
}
