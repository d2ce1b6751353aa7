//! A link as a rigid body, with its frames, visuals and colliders.

use assetbuild_geometry::{MassProperties, Mat3, Pose, Vec3};
use assetbuild_model::Names;

use super::layer::{Layer, Prim, float, list, point, rotation, tuple};
use super::{ARTICULATION, Stage, geometry};

/// UsdPhysics takes a mass of zero to mean "work it out", so a link with none gets 0.1 mg, a millimetre across.
const TOKEN_MASS: MassProperties =
    MassProperties { mass: 1e-7, center: Vec3::ZERO, inertia: Mat3::from_diagonal(Vec3::splat(1e-14)) };

pub fn write(layer: &mut Layer, stage: &Stage, index: usize, pose: &Pose, is_floating_root: bool) {
    let (robot, link) = (stage.robot, &stage.robot.links[index]);
    let ignored = robot.exclusions().filter(|pair| pair[0] == index);
    let ignored: Vec<String> = ignored.map(|pair| stage.link_path(pair[1])).collect();
    let mut schemas = vec!["PhysicsRigidBodyAPI", "PhysicsMassAPI"];
    schemas.extend(ARTICULATION.iter().filter(|_| is_floating_root));
    schemas.extend((!ignored.is_empty()).then_some("PhysicsFilteredPairsAPI"));

    let prim =
        Prim { kind: "Xform", name: &stage.links[index], shown: Some(&link.name), schemas: &schemas, metadata: &[] };
    layer.prim(prim, |layer| {
        mass(layer, if link.inertial.mass > 0.0 { &link.inertial } else { &TOKEN_MASS });
        if !ignored.is_empty() {
            layer.line(format!("rel physics:filteredPairs = {}", list(ignored)));
        }
        layer.transform(pose, None);
        let mut names = Names::default();
        for frame in robot.frames.iter().filter(|frame| frame.link == index) {
            let prim = Prim {
                kind: "Xform",
                name: &names.identifier(&frame.name),
                shown: Some(&frame.name),
                ..Prim::default()
            };
            layer.prim(prim, |layer| layer.transform(&frame.pose, None));
        }
        for visual in &link.visuals {
            let name = names.identifier(&format!("{}_visual", visual.part));
            geometry::place(layer, stage.assets, &name, (visual.geometry, &visual.pose), false, |layer| {
                layer.line(format!("rel material:binding = {}", stage.materials.look_path(visual, stage.assets)));
            });
        }
        for collider in &link.colliders {
            let name = names.identifier(&format!("{}_collision", collider.part));
            geometry::place(layer, stage.assets, &name, (collider.geometry, &collider.pose), true, |layer| {
                layer.line(format!(
                    "rel material:binding:physics = {}",
                    stage.materials.surface_path(&collider.contact)
                ));
            });
        }
    });
}

pub fn mass(layer: &mut Layer, body: &MassProperties) {
    let principal = body.principal();
    layer.line(format!("float physics:mass = {}", float(body.mass)));
    layer.line(format!("point3f physics:centerOfMass = {}", point(body.center)));
    layer.line(format!("float3 physics:diagonalInertia = {}", tuple(principal.moments.to_array().map(float))));
    layer.line(format!("quatf physics:principalAxes = {}", rotation(principal.axes)));
}
