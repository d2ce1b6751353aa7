// The robot in three.js: a group for each link, and a mesh for each item.

import * as three from "three";
import { linkMatrices } from "../kinematics";
import { type Item, isMarker, type Layer, type Model, type Rgba } from "../model";
import type { Selection } from "../selection";
import { GHOST, HIGHLIGHT_INK, INK, MARKERS, Materials } from "./materials";
import { geometryOf, imageTexture, Shape, Shelf, scaleTexture } from "./surfaces";

/** Of hulls that are shown with the visuals. */
const HULL_OPACITY = 0.55;
const HULL_DEPTHS = 8;
/** Each outline and each ghost is one more thing to draw, so a larger model or selection has none. */
const MOST_OUTLINED = 1500;
const MOST_GHOSTS = 300;
/** Outlines are found in slices of so many milliseconds, between which the page can answer. */
const SLICE = 25;
const UNIT_BOX = new three.EdgesGeometry(new three.BoxGeometry());

export interface Drawn {
  item: Item;
  shape: Shape;
  mesh: three.Mesh;
  map: three.Texture | null;
  /** Its part is hidden, or the part that it lies on is. */
  isHidden: boolean;
  isChosen: boolean;
}

/** What one figure leaves to the next. */
export class Stock {
  readonly shapes = new Shelf<Shape>();
  readonly textures = new Shelf<three.Texture>();
  readonly materials = new Materials();
}

export class Figure {
  readonly root = new three.Group();
  readonly links: three.Group[];
  readonly drawn: Drawn[];
  isOutlined = false;
  private marks: three.Object3D[] = [];

  constructor(
    readonly model: Model,
    private readonly stock: Stock,
  ) {
    this.links = model.links.map(() => Object.assign(new three.Group(), { matrixAutoUpdate: false }));
    for (const link of this.links) this.root.add(link);
    const shapes = model.surfaces.map((surface) => {
      const key = `${surface.blob} ${surface.standoffs[1] > 0 ? model.scale?.top : ""}`;
      return stock.shapes.get(key, () => new Shape(geometryOf(model, surface)));
    });
    const images = model.bitmaps.map(
      (it, index) => it && stock.textures.get(model.images[index], () => imageTexture(it)),
    );
    const colors = model.scale?.colors;
    const scale = colors ? stock.textures.get("scale", () => scaleTexture(colors)) : null;
    this.drawn = model.items.map((item) => {
      const { image, standoffs } = model.surfaces[item.surface];
      const shape = shapes[item.surface];
      const mesh = new three.Mesh(shape.geometry, GHOST);
      mesh.matrixAutoUpdate = false;
      mesh.matrix.fromArray(item.matrix);
      mesh.castShadow = !isMarker(item.layer);
      mesh.layers.set(isMarker(item.layer) ? MARKERS : 0);
      this.links[item.link].add(mesh);
      const map = standoffs[1] > 0 ? scale : image === null ? null : images[image];
      return { item, shape, mesh, map, isHidden: false, isChosen: false };
    });
    for (const shelf of [stock.shapes, stock.textures, stock.materials]) shelf.sweep();
  }

  pose(positions: number[]): void {
    for (const [link, matrix] of linkMatrices(this.model, positions).entries()) this.links[link].matrix.copy(matrix);
    this.root.updateMatrixWorld(true);
  }

  paint(layers: ReadonlySet<Layer>, hidden: ReadonlySet<number | null>, selection: Selection): void {
    const showsVisuals = layers.has("links") || layers.has("visuals");
    // The error is painted on the hulls, so it takes their place.
    const shows: Partial<Record<Layer, boolean>> = {
      visuals: showsVisuals,
      hulls: layers.has("hulls") && !layers.has("error"),
    };
    const chosenParts = new Set<number | null>(selection.parts);
    const chosenLinks = new Set(chosenParts.size > 0 ? [] : selection.links);
    for (const [index, drawn] of this.drawn.entries()) {
      const { item, mesh, shape } = drawn;
      const { layer, part, covers } = item;
      drawn.isHidden = hidden.has(part) || hidden.has(covers);
      drawn.isChosen =
        !isMarker(layer) && (chosenLinks.has(item.link) || chosenParts.has(part) || chosenParts.has(covers));
      mesh.visible = (shows[layer] ?? layers.has(layer)) && !drawn.isHidden;
      if (!mesh.visible) continue;
      const isByLink = layer === "visuals" && layers.has("links");
      const color: Rgba = isByLink ? item.link_color : [...item.color];
      if (layer === "hulls" && showsVisuals) color[3] = 255 * HULL_OPACITY;
      mesh.material = this.stock.materials.of({
        layer,
        color,
        map: isByLink ? null : drawn.map,
        isFlat: !shape.geometry.hasAttribute("normal"),
        // The error layer keeps its colours, as they are figures.
        isChosen: drawn.isChosen && layer !== "error",
        nearness: layer === "hulls" ? index % HULL_DEPTHS : 0,
      });
    }
    this.markChosen(layers.has("error"));
  }

  /** The visuals and the colliders that pass a test, whether or not their layers are shown. */
  solids(test: (drawn: Drawn) => boolean): three.Mesh[] {
    const isSolid = ({ item }: Drawn) => item.layer === "visuals" || item.layer === "hulls";
    return this.drawn.filter((drawn) => isSolid(drawn) && test(drawn)).map(({ mesh }) => mesh);
  }

  /** Draws the sharp edges of the visuals. New ones take a while, so they follow the first picture. */
  async outline(): Promise<void> {
    const visuals = this.drawn.filter(({ item }) => item.layer === "visuals");
    const outlined = visuals.length <= MOST_OUTLINED ? visuals : [];
    const nextPicture = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    if (outlined.length === 0) await nextPicture();
    let deadline = 0;
    for (const { shape } of outlined) {
      if (!shape.hasOutline && performance.now() > deadline) {
        await nextPicture();
        if (!this.root.parent) return;
        deadline = performance.now() + SLICE;
      }
      void shape.outline;
    }
    for (const { shape, mesh } of outlined) mesh.add(new three.LineSegments(shape.outline, INK));
    this.isOutlined = true;
  }

  /** Over the error layer, lines mark what is chosen. Otherwise its ghost does. */
  private markChosen(needsLines: boolean): void {
    for (const mark of this.marks) mark.removeFromParent();
    this.marks = [];
    const chosen = this.drawn.filter(({ isChosen, isHidden }) => isChosen && !isHidden);
    const visuals = chosen.filter(({ item }) => item.layer === "visuals");
    for (const { item, shape, mesh } of visuals.length <= MOST_GHOSTS ? visuals : []) {
      const mark = needsLines
        ? new three.LineSegments(shape.outline, HIGHLIGHT_INK)
        : new three.Mesh(shape.geometry, GHOST);
      this.addMark(mark, item.link, mesh.matrix);
    }
    if (!needsLines) return;
    // A ball has no sharp edge, so a box goes round the selection too.
    const boxes = new Map<number, three.Box3>();
    for (const { item, shape, mesh } of chosen) {
      const own = shape.geometry.boundingBox?.clone().applyMatrix4(mesh.matrix) ?? new three.Box3();
      boxes.set(item.link, own.union(boxes.get(item.link) ?? own));
    }
    for (const [link, box] of boxes) {
      const matrix = new three.Matrix4().scale(box.getSize(new three.Vector3()).multiplyScalar(1.02));
      this.addMark(
        new three.LineSegments(UNIT_BOX, HIGHLIGHT_INK),
        link,
        matrix.setPosition(box.getCenter(new three.Vector3())),
      );
    }
  }

  private addMark(mark: three.Object3D, link: number, matrix: three.Matrix4): void {
    mark.matrixAutoUpdate = false;
    mark.matrix.copy(matrix);
    mark.layers.set(MARKERS);
    this.links[link].add(mark);
    this.marks.push(mark);
  }
}
