//! Primitives, instances of meshes, and the layer that holds each mesh once.

use assetbuild_geometry::{Pose, Shape, Vec3};
use assetbuild_model::{Assets, Geometry, MeshAsset, MeshRole};

use super::layer::{Layer, Prim, list, point};
use super::{Siting, Stage};
use crate::text::number;

const BINDING: &str = "MaterialBindingAPI";
const HIDDEN: &str = "uniform token purpose = \"guide\"";
const NORMALS: &str = "normal3f[] normals";
const BY_VERTEX: &str = " (interpolation = \"vertex\")";
const DIGITS: f64 = 7.0;

/// `bind` writes the prim's material binding.
pub fn place(
    layer: &mut Layer,
    Stage { assets, siting: Siting { folder, geometry: file, .. }, .. }: &Stage,
    name: &str,
    (geometry, pose): (Geometry, &Pose),
    collides: bool,
    bind: impl FnOnce(&mut Layer),
) {
    let shape = match geometry {
        Geometry::Shape(shape) => shape,
        Geometry::Mesh(mesh) => {
            let reference = format!("prepend references = @{folder}{file}@</meshes/{}>", assets.meshes[mesh].name);
            let metadata = &["instanceable = true".to_owned(), reference];
            return layer.prim(Prim { kind: "Xform", name, shown: None, schemas: &[BINDING], metadata }, |layer| {
                bind(layer);
                layer.transform(pose, None);
            });
        }
    };
    let round = |radius: f64, length: f64| vec![("radius", radius), ("height", length)];
    let (kind, sizes, scale) = match shape {
        Shape::Box { size } => ("Cube", vec![("size", 1.0)], Some(size)),
        Shape::Cylinder { radius, length } => ("Cylinder", round(radius, length), None),
        Shape::Capsule { radius, length } => ("Capsule", round(radius, length), None),
        Shape::Sphere { radius } => ("Sphere", vec![("radius", radius)], None),
    };
    let reach = Vec3::from_array(Vec3::AXES.map(|axis| shape.reach(axis))) / scale.unwrap_or(Vec3::ONE);
    let schemas: &[&str] = if collides { &["PhysicsCollisionAPI", BINDING] } else { &[BINDING] };
    layer.prim(Prim { kind, name, schemas, ..Prim::default() }, |layer| {
        sizes.iter().for_each(|(name, value)| layer.line(format!("double {name} = {}", number(*value))));
        layer.line(format!("float3[] extent = {}", list([-reach, reach].map(point))));
        if collides {
            layer.line(HIDDEN);
        }
        bind(layer);
        layer.transform(pose, scale);
    });
}

pub fn mesh_layer(assets: &Assets) -> String {
    let mut layer = Layer::stage("meshes");
    let meshes = assets.meshes.iter().map(|asset| &asset.shaded.mesh);
    layer.reserve(meshes.map(|mesh| 56 * mesh.vertices.len() + 22 * mesh.triangles.len()).sum());
    layer.scope("meshes", |layer| {
        for asset in &assets.meshes {
            layer.prim(Prim { kind: "Xform", name: &asset.name, ..Prim::default() }, |layer| mesh(layer, asset));
        }
    });
    layer.finish()
}

/// Quicker than `round`, which is a call on older processors.
fn rounded(vector: Vec3) -> [i64; 3] {
    (vector + Vec3::splat(0.5).copysign(vector)).as_i64vec3().to_array()
}

fn mesh(layer: &mut Layer, asset: &MeshAsset) {
    let (shaded, collides) = (&asset.shaded, !matches!(asset.role, MeshRole::Visual(_)));
    // A collider inherits its physics material only if it has the binding schema itself.
    let schemas: &[&str] = if collides { &["PhysicsCollisionAPI", "PhysicsMeshCollisionAPI", BINDING] } else { &[] };
    layer.prim(Prim { kind: "Mesh", name: "mesh", schemas, ..Prim::default() }, |layer| {
        let (mesh, bounds) = (&shaded.mesh, shaded.mesh.bounds());
        let indices = mesh.triangles.as_flattened().iter().map(|&vertex| [vertex.into()]);
        // As many digits of the largest coordinate as a float holds.
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
        let decimals = (DIGITS - libm::log10(reach).ceil()).clamp(0.0, 18.0);
        let (steps, decimals) = (libm::pow(10.0, decimals), decimals as usize);
        layer.line(format!(
            "float3[] extent = {}",
            list([bounds.min, bounds.max].map(|at| point((at * steps).round() / steps)))
        ));
        layer.array("int[] faceVertexCounts", mesh.triangles.iter().map(|_| [3]), 0, "");
        layer.array("int[] faceVertexIndices", indices, 0, "");
        layer.array("point3f[] points", mesh.vertices.iter().map(|&vertex| rounded(vertex * steps)), decimals, "");
        if !collides {
            layer.array(NORMALS, shaded.normals.iter().map(|&normal| rounded(normal * 1e3)), 3, BY_VERTEX);
        } else if asset.hull.is_none() {
            let normals = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle).normalize_or(Vec3::Z));
            layer.array(NORMALS, normals.map(|normal| rounded(normal * 1e3)), 3, " (interpolation = \"uniform\")");
        }
        if collides {
            let approximation = if asset.role == MeshRole::Collision { "convexHull" } else { "none" };
            layer.line(format!("uniform token physics:approximation = \"{approximation}\""));
            layer.line(HIDDEN);
        }
        if !shaded.uvs.is_empty() {
            let uvs = shaded.uvs.iter().map(|uv| uv.map(|value| (f64::from(value) * 1e6).round() as i64));
            layer.array("texCoord2f[] primvars:st", uvs, 6, BY_VERTEX);
        }
        layer.line("uniform token subdivisionScheme = \"none\"");
    });
}
