//! Joints, their actuators, and named poses.

use std::collections::BTreeMap;

use assetbuild_geometry::Vec3;
use assetbuild_model::{Joint, JointKind, NamedPose, Servo, significant};

use crate::units::{self, Quantity};
use crate::value::{Fields, Value};

const KINDS: [(&str, JointKind); 4] = [
    ("revolute", JointKind::Revolute),
    ("continuous", JointKind::Continuous),
    ("prismatic", JointKind::Prismatic),
    ("fixed", JointKind::Fixed),
];
const PLACING: [&str; 5] = ["type", "parent", "child", "xyz", "rpy"];
const MOVING: [&str; 8] = ["axis", "range", "damping", "friction", "armature", "effort", "velocity", "actuator"];
const ACTUATOR: [&str; 6] = ["type", "kp", "kv", "effort", "velocity", "armature"];

/// The quantities of a joint that turns, or of one that slides.
struct Motion {
    position: Quantity,
    speed: Quantity,
    effort: Quantity,
    stiffness: Quantity,
    damping: Quantity,
    inertia: Quantity,
}

fn motion(kind: JointKind) -> Motion {
    use units::*;
    match kind {
        JointKind::Prismatic => Motion {
            position: LENGTH,
            speed: SPEED,
            effort: FORCE,
            stiffness: STIFFNESS,
            damping: DAMPING,
            inertia: MASS,
        },
        _ => Motion {
            position: ANGLE,
            speed: ANGULAR_SPEED,
            effort: TORQUE,
            stiffness: ANGULAR_STIFFNESS,
            damping: ANGULAR_DAMPING,
            inertia: INERTIA,
        },
    }
}

/// The recipe's `actuators`. Their figures are read with each joint, which gives them their dimensions.
pub type Actuators<'a> = BTreeMap<String, Option<Fields<'a>>>;

pub fn actuator(value: Value) -> Option<Fields> {
    let fields = value.fields("an actuator", &ACTUATOR)?;
    fields.require("type", "position").map(|kind| kind.choice(&[("position", ())]));
    fields.require("kp", "50");
    Some(fields)
}

/// `None` only where the joint's type or links are unknown.
pub fn joint<'a>(
    name: &str,
    value: Value<'a>,
    links: &BTreeMap<String, usize>,
    actuators: &Actuators<'a>,
) -> Option<Joint> {
    let fields = value.fields("a joint", &[&PLACING[..], &MOVING].concat())?;
    let [parent, child] = ["parent", "child"].map(|key| match fields.require(key, "a link's name")? {
        end if end.is("world") => {
            end.fail("a joint cannot name `world`", "write `base: fixed`, which attaches the root link to the world")
        }
        end => end.refer(links, "link").copied(),
    });
    let (origin, kind) = (fields.pose(), fields.require("type", "revolute")?.choice(&KINDS)?);
    let (motion, mut axis, mut limits) = (motion(kind), None, None);
    match kind {
        JointKind::Fixed => fields.forbid(&MOVING, "on a fixed joint"),
        JointKind::Continuous => fields.forbid(&["range"], "on a continuous joint; a joint with limits is `revolute`"),
        JointKind::Prismatic => limits = fields.require("range", "[0, 50 mm]"),
        JointKind::Revolute => limits = fields.require("range", "[-90 deg, 90 deg]"),
    }
    if kind != JointKind::Fixed {
        axis = fields.require("axis", "z").and_then(Value::direction);
    }
    let driver = fields
        .get("actuator")
        .and_then(|value| if value.is_map() { actuator(value) } else { value.refer(actuators, "actuator")?.clone() });
    let of_driver = |key: &str| driver.as_ref()?.get(key);
    let shared = |key: &str| fields.get(key).or(of_driver(key));
    let amount =
        |value: Option<Value>, quantity: &Quantity| value.and_then(|value| value.non_negative(quantity)).unwrap_or(0.0);
    let kp = of_driver("kp").and_then(|kp| kp.positive(&motion.stiffness));
    let kv = amount(of_driver("kv"), &motion.damping);
    Some(Joint {
        name: name.to_owned(),
        kind,
        origin,
        axis: axis.unwrap_or(Vec3::Z),
        range: limits.and_then(|limits| range(limits, kind)),
        damping: amount(fields.get("damping"), &motion.damping),
        friction: amount(fields.get("friction"), &motion.effort),
        armature: amount(shared("armature"), &motion.inertia),
        effort: shared("effort").and_then(|effort| effort.positive(&motion.effort)),
        velocity: shared("velocity").and_then(|velocity| velocity.positive(&motion.speed)),
        servo: kp.map(|kp| Servo { kp, kv }),
        parent: parent?,
        child: child?,
    })
}

fn range(value: Value, kind: JointKind) -> Option<[f64; 2]> {
    let [lower, upper] = value.array(|end| end.quantity(&motion(kind).position))?;
    if lower > upper {
        return value.fail("the range is reversed: its lower end is above its upper", "swap the two ends");
    } else if lower == upper {
        return value.fail("the range has no width", "widen it, or make the joint `fixed` or `continuous`");
    }
    // Degrees written as bare numbers would leave the joint all but unlimited.
    let is_bare = value
        .list()?
        .iter()
        .any(|end| end.text().is_some_and(|text| text.parse::<f64>().is_ok_and(|n| n.abs() >= 15.0)));
    if kind == JointKind::Revolute && is_bare {
        let turns = significant((upper - lower) / std::f64::consts::TAU, 3);
        let message =
            format!("this range spans {turns} turns, as bare numbers are radians; write `deg` or `rad` after them");
        value.report(assetbuild_model::Diagnostic::warning(message));
    }
    Some([lower, upper])
}

/// `indices` has `None` for a joint with an error. A joint that the pose leaves out is at rest.
pub fn pose(name: String, value: Value, joints: &[Joint], indices: &BTreeMap<String, Option<usize>>) -> NamedPose {
    let mut positions: Vec<f64> = joints.iter().map(Joint::rest).collect();
    for (_, entry) in value.entries() {
        let Some(&Some(index)) = entry.key().refer(indices, "joint") else { continue };
        let joint = &joints[index];
        let [lower, upper] = joint.range.unwrap_or([f64::MIN, f64::MAX]);
        // A limit in rounded radians and a pose in degrees may differ in the last digits.
        let slack = if joint.range.is_some() { 1e-4 * (upper - lower) } else { 0.0 };
        match entry.quantity(&motion(joint.kind).position) {
            _ if !joint.moves() => {
                entry.key().error(format!("the joint `{}` is fixed", joint.name), "remove it from the pose")
            }
            Some(position) if position < lower - slack || position > upper + slack => {
                let [position, lower, upper] = [position, lower, upper].map(|value| significant(value, 6));
                let unit = if joint.kind == JointKind::Prismatic { "m" } else { "rad" };
                let message =
                    format!("{position} {unit} is outside the range of `{}`, {lower} to {upper} {unit}", joint.name);
                entry.error(message, "move it within the range; a bare number is in SI");
            }
            position => positions[index] = position.unwrap_or_default().clamp(lower, upper),
        }
    }
    NamedPose { name, positions }
}
