//! What the manifest says of the mechanism. `verify` holds the engines' behaviour against it.

use assetbuild_geometry::Pose;
use assetbuild_geometry::math::rpy_from_rotation;
use assetbuild_model::{Driven, Joint, Linkages, Loop, Pair, Robot, Route, SensorKind};
use serde_json::{Map, Value, json};

fn snap(value: f64) -> f64 {
    (value * 1e12).round() / 1e12 + 0.0
}

/// `xyz` and `rpy`.
pub fn origin(pose: &Pose) -> [[f64; 3]; 2] {
    [pose.translation, rpy_from_rotation(pose.rotation)].map(|vector| vector.to_array().map(snap))
}

pub fn joints(robot: &Robot) -> Value {
    let shared = robot.load_sharing_joints(&Linkages::new(robot, &robot.tree()));
    let joint = |(index, joint): (usize, &Joint)| {
        let [xyz, rpy] = origin(&joint.origin);
        let mimic = joint.mimic.map(|mimic| {
            json!({
                "joint": robot.joints[mimic.leader].name,
                "multiplier": mimic.multiplier,
                "offset": mimic.offset,
            })
        });
        let whole = joint
            .compound
            .as_ref()
            .map(|whole| json!({"name": whole.name, "type": if whole.is_ball { "ball" } else { "planar" }}));
        json!({
            "name": joint.name,
            "type": joint.kind,
            "parent": robot.links[joint.parent].name,
            "child": robot.links[joint.child].name,
            "xyz": xyz,
            "rpy": rpy,
            "axis": joint.moves().then_some(joint.axis.to_array()),
            "range": joint.range,
            "effort": joint.effort,
            "velocity": joint.velocity,
            "damping": joint.damping,
            "friction": joint.friction,
            "armature": joint.armature,
            "spring": joint.spring,
            "mimic": mimic,
            "part_of": whole,
            "rest": snap(robot.rest[index]),
            "shares_load": shared.contains(&index),
        })
    };
    robot.joints.iter().enumerate().map(joint).collect()
}

pub fn frames(robot: &Robot) -> Value {
    let entries = robot.frames.iter().map(|frame| {
        let [xyz, rpy] = origin(&frame.pose);
        json!({"name": frame.name, "link": robot.links[frame.link].name, "xyz": xyz, "rpy": rpy})
    });
    entries.collect()
}

pub fn actuators(robot: &Robot) -> Value {
    let entries = robot.actuators().map(|driver| {
        let on = if matches!(driver.on, Driven::Joint(_)) { "joint" } else { "tendon" };
        let head = [
            ("name", json!(driver.name)),
            ("drives", json!(on)),
            ("target", json!(driver.target)),
            ("effort", json!(driver.effort)),
        ]
        .map(|(key, value)| (key.to_owned(), value));
        Value::Object(head.into_iter().chain(json!(driver.actuator).as_object().cloned().unwrap_or_default()).collect())
    });
    entries.collect()
}

pub fn tendons(robot: &Robot) -> Value {
    let entries = robot.tendons.iter().map(|tendon| {
        let (joints, path): (Option<Map<_, _>>, Option<Vec<_>>) = match &tendon.route {
            Route::Joints(joints) => (
                Some(joints.iter().map(|&(joint, factor)| (robot.joints[joint].name.clone(), json!(factor))).collect()),
                None,
            ),
            Route::Path(frames) => (None, Some(frames.iter().map(|&frame| &robot.frames[frame].name).collect())),
        };
        json!({
            "name": tendon.name,
            "joints": joints,
            "path": path,
            "range": tendon.range,
            "spring": tendon.spring,
            "damping": tendon.damping,
            "friction": tendon.friction,
        })
    });
    entries.collect()
}

pub fn loops(robot: &Robot) -> Value {
    let entry = |each: &Loop| {
        let ends = each.frames.iter().map(origin).map(|[xyz, rpy]| json!({"xyz": xyz, "rpy": rpy}));
        json!({
            "name": each.name,
            "type": each.kind,
            "links": each.links.map(|link| &robot.links[link].name),
            "ends": ends.collect::<Value>(),
            "axis": each.axis.to_array().map(snap),
        })
    };
    robot.loops.iter().map(entry).collect()
}

pub fn sensors(robot: &Robot) -> Value {
    let entries = robot.sensors.iter().map(|sensor| {
        let on = if sensor.kind.is_on_joint() {
            &robot.joints[sensor.target].name
        } else {
            &robot.frames[sensor.target].name
        };
        let noise = &sensor.noise[..sensor.kind.channels().map_or(1, |_| 2)];
        json!({
            "name": sensor.name,
            "type": sensor.kind.name(),
            "on": on,
            "noise": noise,
            "latency": sensor.latency,
            "rate": sensor.rate,
            "settings": match sensor.kind {
                SensorKind::Touch { radius } => json!({"radius": radius}),
                SensorKind::RangeFinder { reach } => json!({"reach": reach}),
                SensorKind::Camera { fov, resolution, clip } => json!({"fov": fov, "resolution": resolution, "clip": clip}),
                _ => json!({}),
            },
        })
    });
    entries.collect()
}

pub fn poses(robot: &Robot) -> Value {
    let entries = robot.poses.iter().map(|pose| {
        let moving = robot.joints.iter().zip(&pose.positions).filter(|(joint, _)| joint.moves());
        let positions: Map<_, _> =
            moving.map(|(joint, &position)| (joint.name.clone(), json!(snap(position)))).collect();
        json!({
            "name": pose.name,
            "positions": positions,
            "center_of_mass": robot.center_of_mass(&pose.positions).map(|center| center.to_array().map(snap)),
        })
    });
    entries.collect()
}

/// Those that never collide, or else those that are kept colliding.
pub fn pairs(robot: &Robot, excluded: bool) -> Value {
    let pair = |pair: &Pair| {
        let (depth, pose) =
            (pair.touch.map(|touch| (touch.depth * 1e9).round() / 1e9), pair.touch.and_then(|touch| touch.pose));
        let (links, pose) = (pair.links.map(|link| &robot.links[link].name), pose.map(|pose| &robot.poses[pose].name));
        json!({"links": links, "reason": pair.exclusion, "depth": depth, "pose": pose})
    };
    robot.pairs.iter().filter(|pair| pair.exclusion.is_some() == excluded).map(pair).collect()
}

pub fn simulation(robot: &Robot) -> Value {
    json!({
        "time_step": robot.time_step(),
        "integrator": robot.integrator().to_lowercase(),
        "solver": robot.simulation.solver.as_deref().map(str::to_lowercase),
        "iterations": robot.simulation.iterations,
    })
}
