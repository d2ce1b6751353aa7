//! Lays a scene's images over its terrain and its objects.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use assetbuild_geometry::visual::shade;
use assetbuild_geometry::{Affine, Color, Image, Mapping, Mesh, Placed, Shape, Vec3};
use assetbuild_model::{Assets, Diagnostic, Geometry, MeshAsset, MeshFormat, MeshRole, Robot};
use assetbuild_recipe::scene::Texture;

use super::grid::grid_mesh;
use super::images::Pixels;

/// The number of facets that a box gets along the whole of its span.
const FACETS: f64 = 24.0;
/// An image is projected from above on a face whose normal has a greater z than this, and else from the side.
const STEEPEST_FROM_ABOVE: f64 = 0.4;

/// Every scene of a set has the same one.
static CHECKER: LazyLock<Image> = LazyLock::new(checker);

/// Two squares of white and two of light grey.
fn checker() -> Image {
    const SIDE: u32 = 256;
    const GREY: u8 = 200;
    let mut pixels = Vec::new();
    for row in 0..SIDE {
        for column in 0..SIDE {
            let is_white = (column < SIDE / 2) == (row < SIDE / 2);
            pixels.extend([if is_white { u8::MAX } else { GREY }; 3]);
        }
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).expect("the image is whole");
    Image::Png(file)
}

/// Returns the index of a texture's image among the assets, which gain it if they lack it.
pub(super) fn add(texture: &Texture, assets: &mut Assets) -> Result<u32, Diagnostic> {
    let image = match &texture.picture {
        Some(picture) => {
            // An engine would refuse the whole scene for an image that does not decode.
            Pixels::decode(picture)?;
            Image::Png(picture.bytes.to_vec())
        }
        None => CHECKER.clone(),
    };
    if let Some(index) = assets.images.iter().position(|(_, known)| *known == image) {
        return Ok(index as u32);
    }
    assets.images.push(("texture".into(), image));
    Ok(assets.images.len() as u32 - 1)
}

/// The colour that something of the colour `own` has under a texture. White leaves the image as it is.
pub(super) fn tint(texture: &Texture, own: Color) -> Color {
    if texture.is_tinted { own } else { Color([u8::MAX; 4]) }
}

/// Makes a mesh of a shape. MuJoCo lights a mesh at its vertices alone, so a box gets many over the `span` that it is
/// part of.
pub(super) fn faceted(shape: Shape, span: f64) -> Mesh {
    let Shape::Box { size } = shape else { return Placed::from(shape).mesh() };
    let cells = (size / span * FACETS).ceil();
    let from_middle = |index: usize, count: usize| index as f64 / count as f64 - 0.5;
    let mut mesh = Mesh::default();
    for axis in 0..3 {
        let [across, along] = [1, 2].map(|step| (axis + step) % 3);
        let [columns, rows] = [across, along].map(|axis| cells[axis] as usize);
        for sign in [1.0, -1.0] {
            let mut points = Vec::new();
            for row in 0..=rows {
                for column in 0..=columns {
                    let outward = Vec3::AXES[axis] / 2.0 + Vec3::AXES[across] * from_middle(column, columns);
                    points.push(size * (sign * outward + Vec3::AXES[along] * from_middle(row, rows)));
                }
            }
            mesh.append(&grid_mesh(points, columns + 1), &Affine::IDENTITY);
        }
    }
    mesh
}

/// Maps an image on to a mesh from above, or from the side on a steep face. It repeats every `tile` metres.
pub(super) fn project(mesh: &mut Mesh, image: u32, tile: f64) {
    let mapping = |triangle: usize| {
        let normal = mesh.area_vector(triangle).normalize_or_zero().abs();
        let axes = if normal.z > STEEPEST_FROM_ABOVE {
            [0, 1]
        } else if normal.x > normal.y {
            [1, 2]
        } else {
            [0, 2]
        };
        let corners = mesh.corners(triangle).map(|corner| axes.map(|axis| (corner[axis] / tile) as f32));
        Some(Mapping { image: Some(image), corners })
    };
    mesh.mappings = (0..mesh.triangles.len()).map(mapping).collect();
}

/// Lays a texture over every visual of a robot. A mesh keeps any texture coordinates of its own.
pub(super) fn cover(robot: &mut Robot, assets: &mut Assets, texture: &Texture) -> Result<(), Diagnostic> {
    assets.images.clear();
    let image = add(texture, assets)?;
    let projected = |mut mesh: Mesh| {
        mesh.weld();
        project(&mut mesh, image, texture.tile);
        shade(&mesh).pop().unwrap_or_default()
    };
    let mut drawn_meshes = BTreeSet::new();
    for visual in robot.links.iter_mut().flat_map(|link| &mut link.visuals) {
        visual.color = tint(texture, visual.color);
        match visual.geometry {
            Geometry::Shape(shape) => {
                let shaded = projected(faceted(shape, shape.longest_side()));
                let known = assets.meshes.iter().position(|mesh| mesh.shaded == shaded);
                visual.geometry = Geometry::Mesh(known.unwrap_or(assets.meshes.len()));
                if known.is_none() {
                    let role = MeshRole::Visual(MeshFormat::Obj);
                    assets.meshes.push(MeshAsset {
                        name: visual.part.clone(),
                        role,
                        shaded,
                        hull: None,
                        original: None,
                    });
                }
            }
            Geometry::Mesh(mesh) => {
                drawn_meshes.insert(mesh);
            }
        }
    }
    for mesh in drawn_meshes {
        let shaded = &mut assets.meshes[mesh].shaded;
        if shaded.uvs.is_empty() {
            *shaded = projected(std::mem::take(&mut shaded.mesh));
        }
        shaded.image = Some(image);
    }
    Ok(())
}
