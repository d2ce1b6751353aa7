// A model's surfaces and images as three.js has them.

import * as three from "three";
import { bytesOf, type Model, type Rgba, type Surface } from "./model";

export function colorOf([red, green, blue]: Rgba): three.Color {
  return new three.Color().setRGB(red / 255, green / 255, blue / 255, three.SRGBColorSpace);
}

export function geometryOf(model: Model, surface: Surface): three.BufferGeometry {
  const geometry = new three.BufferGeometry();
  geometry.setIndex(new three.Uint32BufferAttribute(bytesOf(model, surface.triangles), 1));
  geometry.setAttribute("position", new three.Float32BufferAttribute(bytesOf(model, surface.vertices), 3));
  if (surface.normals[1] > 0) {
    geometry.setAttribute("normal", new three.Int16BufferAttribute(bytesOf(model, surface.normals), 3, true));
  }
  if (surface.uvs[1] > 0) {
    geometry.setAttribute("uv", new three.Float32BufferAttribute(bytesOf(model, surface.uvs), 2));
  }
  if (model.scale && surface.standoffs[1] > 0) {
    // The scale is a texture, so that a triangle shows every colour between those of its corners.
    const { top, colors } = model.scale;
    const standoffs = new Float32Array(bytesOf(model, surface.standoffs));
    const uvs = new Float32Array(2 * standoffs.length);
    for (const [vertex, standoff] of standoffs.entries()) {
      uvs[2 * vertex] = (0.5 + ((colors.length - 1) * standoff) / top) / colors.length;
    }
    geometry.setAttribute("uv", new three.BufferAttribute(uvs, 2));
  }
  return geometry;
}

export function scaleTexture(colors: Rgba[]): three.Texture {
  const texture = new three.DataTexture(new Uint8Array(colors.flat()), colors.length, 1);
  const filter = three.LinearFilter;
  return Object.assign(texture, {
    magFilter: filter,
    minFilter: filter,
    colorSpace: three.SRGBColorSpace,
    needsUpdate: true,
  });
}

export function imageTexture(bitmap: ImageBitmap): three.Texture {
  const wrap = three.RepeatWrapping;
  return Object.assign(new three.Texture(bitmap), {
    wrapS: wrap,
    wrapT: wrap,
    flipY: false,
    colorSpace: three.SRGBColorSpace,
    needsUpdate: true,
  });
}
