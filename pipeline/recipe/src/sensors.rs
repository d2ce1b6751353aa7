//! Sensors and cameras.

use assetbuild_model::{Sensor, SensorKind};

use crate::actuators::delay;
use crate::draft::Draft;
use crate::joints::motion;
use crate::units::{ACCELERATION, ANGLE, ANGULAR_SPEED, FORCE, FREQUENCY, LENGTH, NUMBER, TORQUE};
use crate::value::{Fields, Value};

const KEYS: [&str; 6] = ["type", "joint", "frame", "noise", "latency", "rate"];
const PARTICULAR: [(&str, &str); 5] =
    [("radius", "touch"), ("reach", "range_finder"), ("fov", "camera"), ("resolution", "camera"), ("clip", "camera")];
const KINDS: [SensorKind; 9] = [
    SensorKind::JointPosition,
    SensorKind::JointVelocity,
    SensorKind::JointTorque,
    SensorKind::Pose,
    SensorKind::Imu,
    SensorKind::ForceTorque,
    SensorKind::Touch { radius: 0.0 },
    SensorKind::RangeFinder { reach: None },
    SensorKind::Camera { fov: 0.0, resolution: [640, 480], clip: [0.01, 100.0] },
];

fn kind(fields: &Fields) -> Option<SensorKind> {
    let kind = fields.require("type", "imu")?.choice(&KINDS.map(|kind| (kind.name(), kind)))?;
    let others = PARTICULAR.iter().filter(|(_, owner)| *owner != kind.name()).map(|(key, _)| *key);
    let others: Vec<&str> = others.chain([if kind.is_on_joint() { "frame" } else { "joint" }]).collect();
    fields.forbid(&others, &format!("for the type `{}`", kind.name()));
    Some(match kind {
        SensorKind::Touch { .. } => SensorKind::Touch { radius: fields.require_positive("radius", &LENGTH)? },
        SensorKind::RangeFinder { .. } => SensorKind::RangeFinder { reach: fields.positive("reach", &LENGTH) },
        SensorKind::Camera { resolution, clip, .. } => {
            let pixels = fields
                .get("resolution")
                .and_then(|value| value.array(|side| side.count(1, 1 << 14).map(|side| side as f64)));
            let depths = fields
                .get("clip")
                .and_then(|value| value.array::<2>(|end| end.positive(&LENGTH)).and_then(|_| value.range(&LENGTH)));
            let angle = fields.require("fov", "60 deg")?;
            let fov = angle.positive(&ANGLE).filter(|&fov| {
                fov < std::f64::consts::PI || angle.expected::<()>("under 180 deg", "60 deg").is_some()
            })?;
            SensorKind::Camera {
                fov,
                resolution: pixels.map_or(resolution, |sides| sides.map(|side| side as usize)),
                clip: depths.unwrap_or(clip),
            }
        }
        plain => plain,
    })
}

pub fn read(name: String, value: Value, draft: &Draft) -> Option<Sensor> {
    let fields = value.fields("a sensor", &[&KEYS[..], &PARTICULAR.map(|(key, _)| key)].concat())?;
    let kind = kind(&fields)?;
    let target = match kind.is_on_joint() {
        true => draft.moving_joint(fields.require("joint", "a joint's name")?)?,
        false => *fields.require("frame", "a frame's name")?.refer(&draft.frame_indices, "frame")?,
    };
    let motion = motion(kind.is_on_joint() && draft.robot.joints[target].slides());
    let quantities = match kind {
        SensorKind::JointPosition => [motion.position, NUMBER],
        SensorKind::JointVelocity => [motion.speed, NUMBER],
        SensorKind::JointTorque => [motion.effort, NUMBER],
        SensorKind::Pose => [LENGTH, ANGLE],
        SensorKind::Imu => [ACCELERATION, ANGULAR_SPEED],
        SensorKind::ForceTorque | SensorKind::Touch { .. } => [FORCE, TORQUE],
        SensorKind::RangeFinder { .. } => [LENGTH, NUMBER],
        SensorKind::Camera { .. } => [NUMBER, NUMBER],
    };
    let noise = match kind.channels().zip(fields.get("noise")) {
        Some((channels, noise)) => {
            let noise = noise.fields("the noise", &channels)?;
            [0, 1].map(|channel| noise.amount(channels[channel], &quantities[channel]))
        }
        None => [fields.amount("noise", &quantities[0]), 0.0],
    };
    Some(Sensor {
        name,
        kind,
        target,
        noise,
        latency: delay(&fields, "latency"),
        rate: fields.positive("rate", &FREQUENCY),
    })
}
