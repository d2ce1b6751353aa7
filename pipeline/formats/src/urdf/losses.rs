//! What URDF cannot express.

use assetbuild_geometry::Shape;
use assetbuild_model::{ActuatorKind, Base, Geometry, LinearLinkages, Link, MeshFormat, Robot, Sensor, significant};

use super::{NO_EFFORT_LIMIT, NO_SPEED_LIMIT, NO_TRAVEL_LIMIT};
use crate::collision_masks::collision_masks;
use crate::losses::{LEFT_OUT, Loss, LossSurvey};
use crate::mesh_files::chosen_format;
use crate::sdf::sensors::sensor_type;

pub fn of_robot(survey: &LossSurvey) -> Vec<Loss> {
    let robot = survey.robot;
    let mut floating_root = Vec::new();
    if robot.base == Base::Floating {
        floating_root.push(robot.links[robot.tree().root()].name.clone());
    }
    let linkages = LinearLinkages::of(robot);
    let loops = |is_linear: bool| {
        let chosen = robot.loops.iter().enumerate().filter(|(index, _)| linkages.loops.contains(index) == is_linear);
        chosen.map(|(_, closing)| closing.name.clone()).collect()
    };
    let mut losses = vec![
        Loss::new("floating_base", floating_root, "the root is left free; tell the loader that it floats"),
        Loss::new("loops", loops(false), "left open: only the tree is written"),
        Loss::new("loops_as_mimics", loops(true), &mimics_effect(robot, &linkages)),
        survey.ball_joints(),
        survey.planar_joints(),
        Loss::new(
            "no_travel_limit",
            survey.joints(|joint| joint.slides() && joint.range.is_none()),
            &format!("written as {NO_TRAVEL_LIMIT} m each way"),
        ),
        Loss::new("spring", survey.joints(|joint| joint.spring.is_some()), "in tags for Gazebo alone"),
        Loss::new(
            "actuator_gains",
            survey.actuators(|actuator| !matches!(actuator.kind, ActuatorKind::Torque | ActuatorKind::Servo)),
            "only the limits are written: no gains and no back EMF",
        ),
        Loss::new(
            "servo_gains",
            survey.actuators(|actuator| actuator.kind == ActuatorKind::Servo),
            "left out; the effort limit and the joint's damping give any controller the servo's torque-speed line",
        ),
        survey.current_limits(),
        Loss::new(
            "armature",
            survey.joints(|joint| joint.armature != 0.0),
            "in a tag for Drake alone, and only with an actuator",
        ),
        Loss::new(
            "no_effort_limit",
            survey.joints(|joint| joint.effort.is_none()),
            &format!("written as 0, or as {NO_EFFORT_LIMIT:e} with an actuator"),
        ),
        Loss::new(
            "no_velocity_limit",
            survey.joints(|joint| joint.velocity.is_none()),
            &format!("written as {NO_SPEED_LIMIT}"),
        ),
        Loss::new("sensors", survey.sensors(|sensor| !is_in_gazebo(sensor)), LEFT_OUT),
        Loss::new("gazebo_sensors", survey.sensors(is_in_gazebo), "in tags for Gazebo alone, without latency"),
        Loss::new(
            "collision_exclusions",
            robot.needed_exclusions().map(|pair| survey.pair_name(pair)).collect(),
            if collision_masks(robot).is_some() {
                "in tags for Drake and Gazebo alone, and in the SRDF of a ROS 2 package"
            } else {
                "in tags for Drake alone, and in the SRDF of a ROS 2 package; they are too many for Gazebo's masks, \
                    so there no two links collide"
            },
        ),
        survey.poses(LEFT_OUT),
        Loss::new(
            "capsule",
            survey.links(has_capsule),
            "written as a cylinder and two spheres, which fill the same space",
        ),
        Loss::new(
            "friction",
            survey.surfaces(|contact| contact.friction.is_some()),
            "in tags for Drake by collider, and for Gazebo and PyBullet as the link's lowest; \
                each engine combines two surfaces by its own rule",
        ),
        Loss::new(
            "restitution",
            survey.surfaces(|contact| contact.restitution.is_some()),
            "in a tag for PyBullet alone, as the link's lowest",
        ),
        Loss::new("contact_compliance", survey.surfaces(|contact| contact.compliance.is_some()), LEFT_OUT),
        Loss::new(
            "texture",
            survey.meshes(|mesh| mesh.shaded.image.is_some() && chosen_format(mesh) == MeshFormat::Stl),
            "STL holds none",
        ),
    ];
    losses.extend(survey.features_of_mjcf_alone());
    losses
}

/// Says how well mimics stand in for loops.
fn mimics_effect(robot: &Robot, linkages: &LinearLinkages) -> String {
    let mut errors = Vec::new();
    for (slides, factor, unit) in [(false, 1f64.to_degrees(), "deg"), (true, 1e3, "mm")] {
        let alike = linkages.followers.iter().filter(|follower| robot.joints[follower.joint].slides() == slides);
        if let Some(error) = alike.map(|follower| follower.error).reduce(f64::max) {
            errors.push(format!("{} {unit}", significant(error * factor, 2)));
        }
    }
    format!("their passive joints mimic the driven one, with an error of at most {}", errors.join(" and "))
}

fn has_capsule(link: &Link) -> bool {
    let visuals = link.visuals.iter().map(|visual| visual.geometry);
    let colliders = link.colliders.iter().map(|collider| collider.geometry);
    visuals.chain(colliders).any(|geometry| matches!(geometry, Geometry::Shape(Shape::Capsule { .. })))
}

fn is_in_gazebo(sensor: &Sensor) -> bool {
    sensor_type(sensor.kind).is_some()
}
