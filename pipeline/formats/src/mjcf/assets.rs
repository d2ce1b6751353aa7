//! The `asset` section: textures, materials, meshes and height fields.

use std::collections::BTreeSet;

use assetbuild_geometry::loose::area_and_center;
use assetbuild_geometry::{Image, Mesh, Vec3};
use assetbuild_model::{Assets, MeshAsset, MeshFormat, MeshRole, Robot, Visual, significant};

use crate::appearance::Appearance;
use crate::mesh_files::{chosen_format, image_path, mesh_path, original_path};
use crate::text::numbers;
use crate::xml::{Attributes, Xml, attributes, overridden};

/// The significant digits of an elevation, which MuJoCo keeps as a 32-bit float.
const ELEVATION_DIGITS: usize = 7;
/// The height in metres that is written for a flat height field, as MuJoCo refuses one of zero.
const LEAST_HEIGHT: f64 = 1e-9;

/// A mesh is flat if it has less volume than this in m³, or if it is thinner than this share of its largest coordinate.
/// Both are far above what MuJoCo's 32-bit floats would lose.
const LEAST_VOLUME: f64 = 1e-12;
const LEAST_THICKNESS: f64 = 1e-5;

/// One element of the `asset` section.
pub struct Asset {
    pub tag: &'static str,
    pub name: String,
    /// The attributes after the name.
    attributes: Attributes,
}

impl Asset {
    pub fn write(self, xml: &mut Xml) {
        let mut attributes = attributes!["name" => self.name];
        attributes.extend(self.attributes);
        xml.leaf(self.tag, attributes);
    }
}

/// The file format in which MuJoCo gets a mesh: the chosen one if it can read all of the mesh from that, or else OBJ.
pub fn readable_format(mesh: &MeshAsset) -> MeshFormat {
    if chosen_format(mesh) == MeshFormat::Stl && mesh.shaded.image.is_none() {
        MeshFormat::Stl
    } else {
        MeshFormat::Obj
    }
}

/// The appearance of a visual, without its texture unless that is a PNG, as MuJoCo reads no other kind.
pub fn readable_appearance(visual: &Visual, assets: &Assets) -> Appearance {
    let appearance = Appearance::of(visual, assets);
    Appearance {
        image: appearance.image.filter(|&image| matches!(assets.images[image].1, Image::Png(_))),
        ..appearance
    }
}

/// The assets that a robot's geoms refer to.
pub fn list(robot: &Robot, assets: &Assets) -> Vec<Asset> {
    let visuals = robot.links.iter().flat_map(|link| &link.visuals);
    let appearances: BTreeSet<Appearance> = visuals.map(|visual| readable_appearance(visual, assets)).collect();
    let images: BTreeSet<usize> = appearances.iter().filter_map(|appearance| appearance.image).collect();
    let mut list = Vec::new();
    list.extend(images.into_iter().map(|image| texture(&assets.images[image])));
    list.extend(appearances.into_iter().map(|appearance| material(appearance, assets)));
    list.extend(assets.meshes.iter().map(mesh));
    list
}

fn texture(image: &(String, Image)) -> Asset {
    let attributes = attributes!["type" => "2d", "file" => image_path(image)];
    Asset { tag: "texture", name: image.0.clone(), attributes }
}

fn material(appearance: Appearance, assets: &Assets) -> Asset {
    let mut attributes = attributes!["rgba" => numbers(appearance.color.fractions())];
    if let Some(image) = appearance.image {
        attributes.extend(attributes!["texture" => assets.images[image].0]);
    }
    Asset { tag: "material", name: appearance.material_name(assets), attributes }
}

fn mesh(mesh: &MeshAsset) -> Asset {
    if let Some(original) = &mesh.original {
        let mut ours = attributes!["file" => original_path(mesh)];
        if original.scale != Vec3::ONE {
            ours.extend(attributes!["scale" => numbers(original.scale.to_array())]);
        }
        return Asset { tag: "mesh", name: mesh.name.clone(), attributes: overridden(ours, &original.attributes) };
    }
    let inertia = match mesh.role {
        MeshRole::HeightField { columns } => return height_field(mesh, columns),
        _ if is_shell(mesh) => attributes!["inertia" => "shell"],
        MeshRole::Collision if mesh.hull.is_some() => attributes!["inertia" => "convex"],
        MeshRole::Visual(_) | MeshRole::Collision => Vec::new(),
    };
    let file = attributes!["file" => mesh_path(mesh, readable_format(mesh))];
    Asset { tag: "mesh", name: mesh.name.clone(), attributes: [file, inertia].concat() }
}

/// MuJoCo refuses a mesh of no volume unless it is a shell, and MuJoCo 3.2 refuses a shell.
pub fn is_shell(mesh: &MeshAsset) -> bool {
    matches!(mesh.role, MeshRole::Visual(_)) && is_flat(&mesh.shaded.mesh)
}

/// Whether MuJoCo would find next to no volume in a mesh. It sums the unsigned tetrahedra between each face and the
/// centre of the surface.
fn is_flat(mesh: &Mesh) -> bool {
    let (area, center) = area_and_center(mesh);
    let bounds = mesh.bounds();
    let reach = bounds.min.abs().max(bounds.max.abs()).length();
    let least = LEAST_VOLUME.max(LEAST_THICKNESS * reach * area);
    // A mesh that is not flat shows it within its first few faces.
    let mut volume = 0.0;
    for face in 0..mesh.triangles.len() {
        volume += (mesh.corners(face)[0] - center).dot(mesh.area_vector(face)).abs() / 3.0;
        if volume >= least {
            return false;
        }
    }
    true
}

fn height_field(field: &MeshAsset, columns: usize) -> Asset {
    let vertices = &field.shaded.mesh.vertices;
    let reach = field.shaded.mesh.bounds().max;
    // Rows run from +y down, as in an image.
    let heights = vertices.chunks(columns).rev().flatten().map(|vertex| significant(vertex.z, ELEVATION_DIGITS));
    let attributes = attributes![
        "nrow" => vertices.len() / columns,
        "ncol" => columns,
        "size" => numbers([reach.x, reach.y, reach.z.max(LEAST_HEIGHT), MeshRole::BEDROCK]),
        "elevation" => heights.collect::<Vec<_>>().join(" "),
    ];
    Asset { tag: "hfield", name: field.name.clone(), attributes }
}
