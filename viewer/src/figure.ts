// The robot in three.js: a group for each link, and a mesh for each item.

import * as three from "three";
import { linkMatrices } from "./kinematics";
import { type Item, isMarker, type Layer, type Model } from "./model";
import { colorOf, geometryOf, imageTexture, scaleTexture } from "./surfaces";

/** The three.js layer of what is drawn over the rest. */
export const MARKERS = 1;
/** Of hulls that are shown with the visuals. */
const HULL_OPACITY = 0.55;
/** Finding the sharp edges of more would hold up the page. */
const MOST_OUTLINED_TRIANGLES = 300_000;
const CREASE_DEGREES = 36;
const HIGHLIGHT = new three.Color(0x3d8bff);

export interface Drawn {
  item: Item;
  mesh: three.Mesh<three.BufferGeometry, three.MeshPhongMaterial>;
  map: three.Texture | null;
}

export class Figure {
  readonly root = new three.Group();
  readonly links: three.Group[];
  readonly drawn: Drawn[];
  private readonly resources = new Set<{ dispose(): void }>();
  private showsLinks = false;
  private isChosen: (item: Item) => boolean = () => false;

  constructor(readonly model: Model) {
    this.links = model.links.map(() => Object.assign(new three.Group(), { matrixAutoUpdate: false }));
    for (const link of this.links) this.root.add(link);
    const geometries = model.surfaces.map((surface) => this.own(geometryOf(model, surface)));
    const images = model.bitmaps.map((bitmap) => bitmap && this.own(imageTexture(bitmap)));
    const scale = model.scale && this.own(scaleTexture(model.scale.colors));
    this.drawn = model.items.map((item, index) => {
      const { image, standoffs, normals } = model.surfaces[item.surface];
      const map = standoffs[1] > 0 ? scale : image === null ? null : images[image];
      const mesh = new three.Mesh(geometries[item.surface], this.own(materialOf(item, map, normals[1] === 0)));
      // Hulls that overlap often share a plane, and would flicker at one depth.
      if (item.layer === "hulls") mesh.material.polygonOffsetUnits = -4 * (index % 32);
      mesh.matrixAutoUpdate = false;
      mesh.matrix.fromArray(item.matrix);
      mesh.castShadow = !isMarker(item.layer);
      mesh.layers.set(isMarker(item.layer) ? MARKERS : 0);
      this.links[item.link].add(mesh);
      return { item, mesh, map };
    });
    this.outline();
  }

  pose(positions: number[]): void {
    for (const [link, matrix] of linkMatrices(this.model, positions).entries()) this.links[link].matrix.copy(matrix);
    this.root.updateMatrixWorld(true);
  }

  /** `hidden` has parts whose visuals are left out. */
  show(layers: ReadonlySet<Layer>, hidden: ReadonlySet<number | null>): void {
    this.showsLinks = layers.has("links");
    const showsVisuals = this.showsLinks || layers.has("visuals");
    for (const { item, mesh } of this.drawn) {
      mesh.visible = item.layer === "visuals" ? showsVisuals : layers.has(item.layer);
      if (item.layer === "hulls") {
        // The error is painted on the hulls, so it takes their place.
        mesh.visible &&= !layers.has("error");
        const opacity = showsVisuals ? HULL_OPACITY : 1;
        Object.assign(mesh.material, { transparent: showsVisuals, opacity, needsUpdate: true });
      }
      mesh.visible &&= !hidden.has(item.part);
    }
    this.paint();
  }

  highlight(isChosen: (item: Item) => boolean): void {
    this.isChosen = isChosen;
    this.paint();
  }

  dispose(): void {
    this.root.removeFromParent();
    for (const resource of this.resources) resource.dispose();
  }

  /** The error layer keeps its colours, as they are figures. */
  private paint(): void {
    for (const { item, mesh, map } of this.drawn) {
      if (item.layer !== "visuals" && item.layer !== "hulls") continue;
      const isByLink = this.showsLinks && item.layer === "visuals";
      const share = this.isChosen(item) ? 1 : 0;
      mesh.material.color.copy(colorOf(isByLink ? item.link_color : item.color)).lerp(HIGHLIGHT, 0.93 * share);
      mesh.material.emissive.copy(HIGHLIGHT).multiplyScalar(0.1 * share);
      if (map) Object.assign(mesh.material, { map: isByLink ? null : map, needsUpdate: true });
    }
  }

  private own<T extends { dispose(): void }>(resource: T): T {
    this.resources.add(resource);
    return resource;
  }

  private outline(): void {
    const visuals = this.drawn.filter(({ item }) => item.layer === "visuals");
    const geometries = [...new Set(visuals.map(({ mesh }) => mesh.geometry))];
    if (geometries.reduce((sum, each) => sum + (each.index?.count ?? 0) / 3, 0) > MOST_OUTLINED_TRIANGLES) return;
    const edges = new Map(geometries.map((each) => [each, this.own(sharpEdges(each))]));
    const ink = this.own(new three.LineBasicMaterial({ color: 0x10141a, transparent: true, opacity: 0.35 }));
    for (const { mesh } of visuals) mesh.add(new three.LineSegments(edges.get(mesh.geometry), ink));
  }
}

function materialOf(item: Item, map: three.Texture | null, flatShading: boolean): three.MeshPhongMaterial {
  const opacity = item.color[3] / 255;
  // Outlines lie on the visuals, and colliders often lie flat on both.
  const offset = item.layer === "visuals" ? 1 : 0;
  return new three.MeshPhongMaterial({
    color: colorOf(item.color),
    map,
    flatShading,
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    side: opacity < 1 && isMarker(item.layer) ? three.FrontSide : three.DoubleSide,
    forceSinglePass: true,
    specular: 0x1c1c1c,
    shininess: 32,
    polygonOffset: true,
    polygonOffsetFactor: offset,
    polygonOffsetUnits: 2 * offset,
  });
}

/** three.js welds points within 1e-4, which in metres would merge small features. */
function sharpEdges(geometry: three.BufferGeometry): three.BufferGeometry {
  return new three.EdgesGeometry(geometry.clone().scale(1e3, 1e3, 1e3), CREASE_DEGREES).scale(1e-3, 1e-3, 1e-3);
}
