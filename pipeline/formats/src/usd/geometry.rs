//! Primitives, instances of meshes, and the layer that holds each mesh once.

use assetbuild_geometry::{Pose, Shape, Vec3};
use assetbuild_model::{Assets, Geometry, MeshAsset, MeshRole};

use super::GEOMETRY;
use super::layer::{Layer, Prim, integers, list, point, rows};
use crate::text::{number, snapped};

const BINDING: &str = "MaterialBindingAPI";
const HIDDEN: &str = "uniform token purpose = \"guide\"";

/// `bind` writes the prim's material binding.
pub fn place(
    layer: &mut Layer,
    assets: &Assets,
    name: &str,
    (geometry, pose): (Geometry, &Pose),
    collides: bool,
    bind: impl FnOnce(&mut Layer),
) {
    let shape = match geometry {
        Geometry::Shape(shape) => shape,
        Geometry::Mesh(mesh) => {
            let reference = format!("prepend references = @./{GEOMETRY}@</meshes/{}>", assets.meshes[mesh].name);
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
    layer.scope("meshes", |layer| {
        for asset in &assets.meshes {
            layer.prim(Prim { kind: "Xform", name: &asset.name, ..Prim::default() }, |layer| mesh(layer, asset));
        }
    });
    layer.finish()
}

fn mesh(layer: &mut Layer, asset: &MeshAsset) {
    let (shaded, collides) = (&asset.shaded, asset.role == MeshRole::Collision);
    // A collider inherits its physics material only if it has the binding schema itself.
    let schemas: &[&str] = if collides { &["PhysicsCollisionAPI", "PhysicsMeshCollisionAPI", BINDING] } else { &[] };
    layer.prim(Prim { kind: "Mesh", name: "mesh", schemas, ..Prim::default() }, |layer| {
        let (mesh, bounds) = (&shaded.mesh, shaded.mesh.bounds());
        let normal = |normal: Vec3| ((normal.normalize_or(Vec3::Z) * 1e4).round() / 1e4).as_vec3().to_array();
        layer.line(format!("float3[] extent = {}", list([bounds.min, bounds.max].map(point))));
        layer.line(format!("int[] faceVertexCounts = {}", integers(mesh.triangles.iter().map(|_| 3))));
        layer.line(format!("int[] faceVertexIndices = {}", integers(mesh.triangles.as_flattened().iter().copied())));
        let points = mesh.vertices.iter().map(|&vertex| snapped(vertex).map(|at| at as f32));
        layer.line(format!("point3f[] points = {}", rows(points)));
        if collides {
            let normals = rows((0..mesh.triangles.len()).map(|triangle| normal(mesh.area_vector(triangle))));
            layer.line(format!("normal3f[] normals = {normals} (interpolation = \"uniform\")"));
            layer.line("uniform token physics:approximation = \"convexHull\"");
            layer.line(HIDDEN);
        } else {
            let normals = rows(shaded.normals.iter().copied().map(normal));
            layer.line(format!("normal3f[] normals = {normals} (interpolation = \"vertex\")"));
        }
        if !shaded.uvs.is_empty() {
            let uvs = rows(shaded.uvs.iter().copied());
            layer.line(format!("texCoord2f[] primvars:st = {uvs} (interpolation = \"vertex\")"));
        }
        layer.line("uniform token subdivisionScheme = \"none\"");
    });
}
