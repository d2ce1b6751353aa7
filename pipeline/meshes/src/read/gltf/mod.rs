//! glTF 2.0, as JSON or GLB.

mod accessor;
mod document;

use std::borrow::Cow;
use std::collections::BTreeMap;

use assetbuild_geometry::math::Mat4;
use assetbuild_geometry::{Affine, Color, MOST_TRIANGLES, Mesh, Quat, Vec3};
use assetbuild_text::{Doubt, decode};
use base64::Engine;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Material};

use super::polygon::{self, Corner, Paint};
use super::scene::{Walk, face_color};
use super::text::path_of_uri;
use crate::{Error, Result, Scene, SideFiles};
use document::{Node, Root};

/// The files that hold its buffers and images.
pub fn references(bytes: &[u8]) -> Vec<String> {
    let Ok(Parsed { root, .. }) = parse(bytes) else { return Vec::new() };
    let uris = root.buffers.iter().map(|buffer| &buffer.uri).chain(root.images.iter().map(|image| &image.uri));
    uris.flatten().filter(|uri| !uri.starts_with("data:")).map(|uri| path_of_uri(uri)).collect()
}

struct GltfReader<'a> {
    root: &'a Root,
    buffers: Vec<Result<Cow<'a, [u8]>>>,
    side_files: &'a SideFiles,
    scene: Scene,
    walk: Walk,
    /// From the file's indices to the scene's.
    meshes: BTreeMap<usize, u32>,
    images: BTreeMap<usize, Option<u32>>,
    triangles: usize,
}

pub fn read(bytes: &[u8], side_files: &SideFiles) -> Result<Scene> {
    let Parsed { root, binary, doubt } = parse(bytes)?;
    root.check_extensions()?;
    let load = |buffer: &gltf_json::Buffer| match &buffer.uri {
        Some(uri) => resolve(uri, side_files),
        None => binary.map(Cow::Borrowed).ok_or_else(|| Error::truncated("it has no binary chunk")),
    };
    let mut reader = GltfReader {
        root: &root,
        buffers: root.buffers.iter().map(load).collect(),
        side_files,
        scene: Scene { unit: Some(1.0), up: Some(Vec3::Y), ..Scene::default() },
        walk: Walk::default(),
        meshes: BTreeMap::new(),
        images: BTreeMap::new(),
        triangles: 0,
    };
    for node in top_nodes(&root)? {
        reader.node(node)?;
    }
    let mut scene = Scene { instances: reader.walk.instances, ..reader.scene };
    scene.warn_of_doubtful_names(doubt);
    Ok(scene)
}

struct Parsed<'a> {
    root: Root,
    /// The binary chunk of a GLB file.
    binary: Option<&'a [u8]>,
    doubt: Option<Doubt>,
}

fn parse(bytes: &[u8]) -> Result<Parsed<'_>> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    let (json, binary) = if !bytes.starts_with(b"glTF") {
        (bytes, None)
    } else if word(4) == Some(1) {
        return Err(Error::new("this is glTF 1.0").remedy("export it as glTF 2.0"));
    } else {
        let is_whole = word(8).is_some_and(|length| length <= bytes.len());
        let json = match chunk(12) {
            Some(json) if is_whole => json,
            _ => return Err(Error::truncated("it is shorter than its header says")),
        };
        (json, chunk(20 + json.len()))
    };
    let decoded = decode(json);
    let root = serde_json::from_str(decoded.text.trim_end_matches('\0')).map_err(|error| match error.is_eof() {
        true => Error::truncated(error),
        false => Error::new(format!("this is not valid glTF 2.0: {error}")),
    })?;
    Ok(Parsed { root, binary, doubt: decoded.doubt })
}

fn resolve<'a>(uri: &str, side_files: &'a SideFiles) -> Result<Cow<'a, [u8]>> {
    if uri.starts_with("data:") {
        let encoded = uri.split_once(',').map_or("", |(_, encoded)| encoded).trim_end_matches('=');
        let decoded = base64::engine::general_purpose::STANDARD_NO_PAD.decode(encoded);
        return decoded.map(Cow::Owned).map_err(|error| Error::new(format!("embedded data is damaged: {error}")));
    }
    let path = path_of_uri(uri);
    let missing = || Error::new(format!("its buffer \"{path}\" is missing")).remedy("put that file beside this one");
    side_files.get(&path).and_then(Option::as_deref).map(Cow::Borrowed).ok_or_else(missing)
}

fn get<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| Error::new(format!("it refers to {what} {index}, which does not exist")))
}

fn top_nodes(root: &Root) -> Result<Vec<Index<Node>>> {
    if root.scene.is_some() || !root.scenes.is_empty() {
        return Ok(get(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: std::collections::BTreeSet<_> = children.collect();
    Ok((0..root.nodes.len() as u32).map(Index::new).filter(|node| !children.contains(node)).collect())
}

impl GltfReader<'_> {
    fn node(&mut self, index: Index<Node>) -> Result<()> {
        let node = get(&self.root.nodes, index, "node")?;
        let name = node.name.clone().unwrap_or_else(|| format!("node {index}"));
        if node.is_hidden() {
            self.scene.warn(format!("\"{name}\" is hidden, so it is left out"));
            return Ok(());
        }
        let vector = |given: Option<[f32; 3]>, default| given.map_or(default, |v| Vec3::from_array(v.map(f64::from)));
        let local = match node.matrix {
            Some(matrix) => Affine::from_mat4(Mat4::from_cols_array(&matrix.map(f64::from))),
            None => Affine::from_scale_rotation_translation(
                vector(node.scale, Vec3::ONE),
                node.rotation.map_or(Quat::IDENTITY, |turn| Quat::from_array(turn.map(f64::from)).normalize()),
                vector(node.translation, Vec3::ZERO),
            ),
        };
        self.walk.enter(index.value(), name, local)?;
        if let Some(mesh) = node.mesh {
            let weights = node.weights.as_ref().or(get(&self.root.meshes, mesh, "mesh")?.weights.as_ref());
            if node.skin.is_some() || weights.is_some_and(|weights| weights.iter().any(|&weight| weight != 0.0)) {
                self.scene.warn("skins and morph targets are not applied: meshes are read as they are stored".into());
            }
            let mesh = self.mesh(mesh)?;
            self.walk.place(vec![mesh])?;
        }
        node.children.iter().flatten().try_for_each(|&child| self.node(child))?;
        self.walk.leave();
        Ok(())
    }

    fn mesh(&mut self, index: Index<gltf_json::Mesh>) -> Result<u32> {
        if let Some(&known) = self.meshes.get(&index.value()) {
            return Ok(known);
        }
        let (source, mut mesh) = (get(&self.root.meshes, index, "mesh")?, Mesh::default());
        let within = |error: Error| Error { cause: format!("mesh {index}: {}", error.cause), ..error };
        for primitive in &source.primitives {
            mesh.append(&self.primitive(primitive).map_err(within)?, &Affine::IDENTITY);
        }
        let added = self.scene.add_mesh(source.name.clone().unwrap_or_default(), mesh).map_err(within)?;
        self.meshes.insert(index.value(), added);
        Ok(added)
    }

    fn primitive(&mut self, primitive: &Primitive) -> Result<Mesh> {
        let material = primitive.material.map(|index| get(&self.root.materials, index, "material")).transpose()?;
        let texture = material.and_then(|material| material.pbr_metallic_roughness.base_color_texture.as_ref());
        let image = material.and_then(|material| self.image(material));
        let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).map(|&index| self.accessor(index));
        let (Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)), Some(positions)) =
            (primitive.mode, attribute(Semantic::Positions))
        else {
            return Ok(Mesh::default());
        };
        let vertices = positions?.rows().map(|[x, y, z, _]| Vec3::new(x, y, z)).collect();
        let mut mesh = Mesh::new(vertices, Vec::new());
        let indices: Vec<u32> = match primitive.indices {
            Some(indices) => self.accessor(indices)?.values.into_iter().map(|index| index as u32).collect(),
            None => (0..mesh.vertices.len() as u32).collect(),
        };
        let uvs = attribute(Semantic::TexCoords(texture.map_or(0, |texture| texture.tex_coord))).and_then(Result::ok);
        let uvs: Vec<_> = uvs.iter().flat_map(|uvs| uvs.rows()).map(|[u, v, ..]| [u as f32, 1.0 - v as f32]).collect();
        let factor = material.map(|material| material.pbr_metallic_roughness.base_color_factor.0.map(f64::from));
        let blends =
            material.is_some_and(|material| material.alpha_mode == Valid(gltf_json::material::AlphaMode::Blend));
        let tinted = |tint: [f64; 4]| {
            let [red, green, blue, opacity] = std::array::from_fn(|k| tint[k] * factor.map_or(1.0, |factor| factor[k]));
            Color::from_linear([red, green, blue, if blends { opacity } else { 1.0 }])
        };
        let tints = attribute(Semantic::Colors(0)).and_then(Result::ok);
        let colors: Vec<Color> = tints.iter().flat_map(|tints| tints.rows()).map(tinted).collect();
        let plain = factor.map(|_| tinted([1.0; 4]));

        let count = if mode == Mode::Triangles { indices.len() / 3 } else { indices.len().saturating_sub(2) };
        self.triangles += count;
        if self.triangles > MOST_TRIANGLES {
            return Err(Error::beyond_limit(MOST_TRIANGLES, "triangles"));
        }
        for k in 0..count {
            let places = match mode {
                Mode::TriangleStrip => [k + k % 2, k + 1 - k % 2, k + 2],
                Mode::TriangleFan => [0, k + 1, k + 2],
                _ => [3 * k, 3 * k + 1, 3 * k + 2],
            };
            let corners = places.map(|at| Corner { vertex: indices[at], uv: uvs.get(indices[at] as usize).copied() });
            let color = face_color(corners.iter().map(|corner| colors.get(corner.vertex as usize).copied())).or(plain);
            polygon::push(&mut mesh, &corners, Paint { color, image })?;
        }
        Ok(mesh)
    }

    fn image(&mut self, material: &Material) -> Option<u32> {
        let texture = material.pbr_metallic_roughness.base_color_texture.as_ref()?;
        let index = self.root.textures.get(texture.index.value())?.source?.value();
        if let Some(&known) = self.images.get(&index) {
            return known;
        }
        let image = self.root.images.get(index)?;
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => resolve(uri, self.side_files).ok().map(Cow::into_owned),
            (None, view) => view.and_then(|view| self.view(view).ok()).map(<[u8]>::to_vec),
        };
        let name = image.uri.clone().filter(|uri| !uri.starts_with("data:")).unwrap_or(format!("image {index}"));
        let added = self.scene.add_image(&name, bytes.as_deref());
        self.images.insert(index, added);
        added
    }
}
