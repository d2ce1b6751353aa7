// How things are painted. Items that look alike share a material.

import * as three from "three";
import { isMarker, type Layer, type Rgba } from "../model";
import { colorOf, Shelf } from "./surfaces";

/** The three.js layer of what is drawn over the rest. */
export const MARKERS = 1;
export const HIGHLIGHT = new three.Color(0x2f7dff);
/** The section plane. It cuts only while the renderer's local clipping is on. */
export const CUT = new three.Plane();

/** Where a solid is cut open, its inside shows. That is painted flat and hatched, so that it reads as the cut face. */
const CUT_FACE = `
  #include <dithering_fragment>
  #if NUM_CLIPPING_PLANES > 0 && defined( OPAQUE )
    // A depth that is written loses its polygon offset, without which the outlines would sink in.
    gl_FragDepth = gl_FragCoord.z + fwidth( gl_FragCoord.z );
    if ( !gl_FrontFacing ) {
      float stripe = mod( gl_FragCoord.x + gl_FragCoord.y, 9.0 ) < 1.5 ? 0.3 : 0.62;
      gl_FragColor = linearToOutputTexel( vec4( diffuse * stripe, 1.0 ) );
      // It wins over the face of a neighbour that touches it.
      gl_FragDepth = gl_FragCoord.z - 2e-5;
    }
  #endif`;

export interface Look {
  layer: Layer;
  color: Rgba;
  map: three.Texture | null;
  isFlat: boolean;
  isChosen: boolean;
  /** Hulls that overlap often share a plane, and would flicker at one depth. So they take turns among some depths. */
  nearness: number;
}

export const INK = new three.LineBasicMaterial({
  color: 0x10141a,
  transparent: true,
  opacity: 0.35,
  clippingPlanes: [CUT],
});
/** What is chosen shows faintly through whatever hides it. */
export const GHOST = new three.MeshBasicMaterial({
  color: HIGHLIGHT,
  transparent: true,
  opacity: 0.16,
  depthWrite: false,
  clippingPlanes: [CUT],
});
export const HIGHLIGHT_INK = new three.LineBasicMaterial({ color: HIGHLIGHT, depthTest: false });

export class Materials extends Shelf<three.MeshPhongMaterial> {
  of(look: Look): three.MeshPhongMaterial {
    const { layer, color, map, isFlat, isChosen, nearness } = look;
    return this.get([layer, color, map?.id, isFlat, isChosen, nearness].join(), () => materialOf(look));
  }
}

function materialOf({ layer, color, map, isFlat, isChosen, nearness }: Look): three.MeshPhongMaterial {
  const opacity = color[3] / 255;
  // Outlines lie on the visuals, and colliders often lie flat on both.
  const offset = layer === "visuals" ? 1 : 0;
  const material = new three.MeshPhongMaterial({
    color: colorOf(color).lerp(HIGHLIGHT, isChosen ? 0.93 : 0),
    emissive: HIGHLIGHT.clone().multiplyScalar(isChosen ? 0.1 : 0),
    map,
    flatShading: isFlat,
    opacity,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    side: opacity < 1 && isMarker(layer) ? three.FrontSide : three.DoubleSide,
    forceSinglePass: true,
    specular: 0x1c1c1c,
    shininess: 32,
    polygonOffset: true,
    polygonOffsetFactor: offset,
    polygonOffsetUnits: 2 * offset - 4 * nearness,
    clippingPlanes: isMarker(layer) ? null : [CUT],
  });
  material.onBeforeCompile = paintCutFaces;
  return material;
}

function paintCutFaces(shader: three.WebGLProgramParametersWithUniforms): void {
  shader.fragmentShader = shader.fragmentShader.replace("#include <dithering_fragment>", CUT_FACE);
}
