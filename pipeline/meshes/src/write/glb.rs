//! GLB, turned so that y points up as glTF requires.

use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Image, Vec3};
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn view(&mut self, bytes: impl Iterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.views.push(json!({"buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start}));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(&mut self, bytes: impl Iterator<Item = u8>, component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.accessors.push(json!({"bufferView": view, "componentType": component, "type": shape, "count": count}));
        self.accessors.len() - 1
    }

    fn vectors(&mut self, vectors: &[Vec3]) -> usize {
        let turned: Vec<[f32; 3]> = vectors.iter().map(|v| [v.x as f32, v.z as f32, -v.y as f32]).collect();
        let index =
            self.accessor(turned.as_flattened().iter().flat_map(|v| v.to_le_bytes()), FLOAT, "VEC3", turned.len());
        let extreme = |pick: fn(f32, f32) -> f32| [0, 1, 2].map(|axis| turned.iter().map(|v| v[axis]).reduce(pick));
        self.accessors[index]["min"] = json!(extreme(f32::min));
        self.accessors[index]["max"] = json!(extreme(f32::max));
        index
    }
}

pub fn glb(pieces: &[Shaded], images: &[Image]) -> Vec<u8> {
    let (mut buffer, mut primitives) = (Buffer::default(), Vec::new());
    let (mut materials, mut embedded) = (Vec::new(), Vec::new());
    for piece in pieces {
        let mut attributes =
            json!({"POSITION": buffer.vectors(&piece.mesh.vertices), "NORMAL": buffer.vectors(&piece.normals)});
        if !piece.uvs.is_empty() {
            let bytes = piece.uvs.iter().flat_map(|&[u, v]| [u, 1.0 - v]).flat_map(f32::to_le_bytes);
            attributes["TEXCOORD_0"] = buffer.accessor(bytes, FLOAT, "VEC2", piece.uvs.len()).into();
        }
        let indices = piece.mesh.triangles.as_flattened();
        let indices =
            buffer.accessor(indices.iter().flat_map(|i| i.to_le_bytes()), UNSIGNED_INT, "SCALAR", indices.len());
        let mut primitive = json!({"attributes": attributes, "indices": indices});
        if piece.color.is_some() || piece.image.is_some() {
            let color = piece.color.map_or([1.0; 4], |color| color.linear());
            let mut surface = json!({"baseColorFactor": color, "metallicFactor": 0, "roughnessFactor": 0.6});
            if let Some(image) = piece.image {
                let (kind, bytes) = match &images[image as usize] {
                    Image::Png(bytes) => ("image/png", bytes),
                    Image::Jpeg(bytes) => ("image/jpeg", bytes),
                };
                surface["baseColorTexture"] = json!({"index": embedded.len()});
                embedded.push(json!({"bufferView": buffer.view(bytes.iter().copied()), "mimeType": kind}));
            }
            primitive["material"] = materials.len().into();
            materials.push(
                json!({"pbrMetallicRoughness": surface, "alphaMode": if color[3] < 1.0 { "BLEND" } else { "OPAQUE" }}),
            );
        }
        primitives.push(primitive);
    }
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "assetbuild"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": buffer.bytes.len()}],
    });
    let textures = (0..embedded.len()).map(|image| json!({"source": image})).collect();
    // glTF forbids empty lists.
    for (name, list) in [("materials", materials), ("textures", textures), ("images", embedded)] {
        if !list.is_empty() {
            document[name] = list.into();
        }
    }
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let total = word(28 + text.len() + buffer.bytes.len());
    [
        b"glTF",
        &word(2)[..],
        &total,
        &word(text.len()),
        b"JSON",
        &text,
        &word(buffer.bytes.len()),
        b"BIN\0",
        &buffer.bytes,
    ]
    .concat()
}
