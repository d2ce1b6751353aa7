//! The part of a glTF document that places and paints triangles.
//!
//! gltf-json's own root refuses valid files for what they say of animations, empty scenes and textures, none of which
//! bears on the geometry.

use gltf_json::buffer::View;
use gltf_json::{Accessor, Buffer, Image, Index, Material, Mesh};
use serde::Deserialize;

use crate::{Error, Result};

/// The extensions that are read, or that leave every triangle where it is, by how their names start.
const UNDERSTOOD: [&str; 8] = [
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
    "KHR_animation_pointer",
    "KHR_xmp",
];
const GPU_INSTANCING: &str = "EXT_mesh_gpu_instancing";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Root {
    pub accessors: Vec<Accessor>,
    pub buffers: Vec<Buffer>,
    pub buffer_views: Vec<View>,
    pub images: Vec<Image>,
    pub materials: Vec<Material>,
    pub meshes: Vec<Mesh>,
    pub nodes: Vec<Node>,
    pub scene: Option<Index<Scene>>,
    pub scenes: Vec<Scene>,
    pub textures: Vec<Texture>,
    extensions_required: Vec<String>,
    extensions_used: Vec<String>,
}

#[derive(Deserialize)]
pub struct Scene {
    #[serde(default)]
    pub nodes: Vec<Index<Node>>,
}

#[derive(Deserialize)]
pub struct Texture {
    pub source: Option<Index<Image>>,
}

#[derive(Deserialize)]
pub struct Node {
    pub name: Option<String>,
    pub children: Option<Vec<Index<Node>>>,
    pub mesh: Option<Index<Mesh>>,
    pub skin: Option<u32>,
    pub weights: Option<Vec<f32>>,
    pub matrix: Option<[f32; 16]>,
    pub translation: Option<[f32; 3]>,
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    #[serde(default)]
    extensions: serde_json::Value,
}

impl Node {
    /// A hidden node hides its children too.
    pub fn is_hidden(&self) -> bool {
        self.extensions["KHR_node_visibility"]["visible"] == false
    }
}

impl Root {
    /// Refuses an extension without which the geometry may differ from what the author saw.
    pub fn check_extensions(&self) -> Result<()> {
        let is_understood = |name: &String| UNDERSTOOD.iter().any(|start| name.starts_with(start));
        let required = self.extensions_required.iter().find(|name| !is_understood(name));
        let instancing = self.extensions_used.iter().find(|name| *name == GPU_INSTANCING);
        match required.or(instancing) {
            Some(name) => Err(Error::new(format!("the extension {name} is not supported"))
                .remedy("export the file again without compression, GPU instancing or other extensions")),
            None => Ok(()),
        }
    }
}
