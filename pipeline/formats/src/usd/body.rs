//! A link as a rigid body, with its frames, visuals and colliders.

use assetbuild_geometry::{MassProperties, Pose};
use assetbuild_model::{Names, SensorKind};

use super::layer::{Layer, Prim, float, list, point, rotation, tuple};
use super::{ARTICULATION, Stage, geometry};
use crate::{CAMERA_TURN, TOKEN_MASS};

/// The height of a camera's film, in USD's tenths of a unit. Only its ratio to the focal length matters.
const FILM: f64 = 0.24;

pub fn write(layer: &mut Layer, stage: &Stage, index: usize, pose: &Pose, is_floating_root: bool) {
    let (robot, link) = (stage.robot, &stage.robot.links[index]);
    let ignored: Vec<String> = stage.ignored[index].iter().map(|&other| stage.link_path(other)).collect();
    let mut schemas = vec!["PhysicsRigidBodyAPI", "PhysicsMassAPI"];
    schemas.extend(ARTICULATION.iter().filter(|_| is_floating_root && stage.is_articulation()));
    schemas.extend((!ignored.is_empty()).then_some("PhysicsFilteredPairsAPI"));
    schemas.retain(|_| !stage.is_scenery());

    let prim =
        Prim { kind: "Xform", name: &stage.links[index], shown: Some(&link.name), schemas: &schemas, metadata: &[] };
    layer.prim(prim, |layer| {
        if !stage.is_scenery() {
            // A mass of zero would mean "work it out".
            mass(layer, if link.inertial.mass > 0.0 { &link.inertial } else { &TOKEN_MASS });
        }
        if !ignored.is_empty() && !stage.is_scenery() {
            layer.line(format!("rel physics:filteredPairs = {}", list(ignored)));
        }
        layer.transform(pose, None);
        let mut names = Names::default();
        for frame in stage.frames[index].iter().map(|&frame| &robot.frames[frame]) {
            let prim = Prim {
                kind: "Xform",
                name: &names.identifier(&frame.name),
                shown: Some(&frame.name),
                ..Prim::default()
            };
            layer.prim(prim, |layer| layer.transform(&frame.pose, None));
        }
        for sensor in stage.cameras[index].iter().map(|&sensor| &robot.sensors[sensor]) {
            camera(
                layer,
                &names.identifier(&format!("{}_camera", sensor.name)),
                sensor.kind,
                &robot.frames[sensor.target].pose,
            );
        }
        for visual in &link.visuals {
            let name = names.identifier(&format!("{}_visual", visual.part));
            geometry::place(layer, stage, &name, (visual.geometry, &visual.pose), false, |layer| {
                layer.line(format!("rel material:binding = {}", stage.materials.look_path(visual, stage.assets)));
            });
        }
        for collider in &link.colliders {
            let name = names.identifier(&format!("{}_collision", collider.part));
            geometry::place(layer, stage, &name, (collider.geometry, &collider.pose), true, |layer| {
                layer.line(format!(
                    "rel material:binding:physics = {}",
                    stage.materials.surface_path(&collider.contact)
                ));
            });
        }
        layer.verbatim(&link.passthrough.usd);
    });
}

pub fn camera(layer: &mut Layer, name: &str, lens: SensorKind, frame: &Pose) {
    let SensorKind::Camera { fov, resolution: [width, height], clip } = lens else { return };
    layer.prim(Prim { kind: "Camera", name, ..Prim::default() }, |layer| {
        layer.line(format!("float2 clippingRange = {}", tuple(clip.map(float))));
        layer.line(format!("float focalLength = {}", float(FILM / 2.0 / libm::tan(fov / 2.0))));
        layer.line(format!("float horizontalAperture = {}", float(FILM * width as f64 / height as f64)));
        layer.line(format!("float verticalAperture = {}", float(FILM)));
        layer.transform(&(*frame * Pose::from_rotation(CAMERA_TURN)), None);
    });
}

pub fn mass(layer: &mut Layer, body: &MassProperties) {
    let principal = body.principal();
    layer.line(format!("float physics:mass = {}", float(body.mass)));
    layer.line(format!("point3f physics:centerOfMass = {}", point(body.center)));
    layer.line(format!("float3 physics:diagonalInertia = {}", tuple(principal.moments.to_array().map(float))));
    layer.line(format!("quatf physics:principalAxes = {}", rotation(principal.axes)));
}
