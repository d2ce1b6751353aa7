//! Actuators, reduced to one linear law at the joint.

use std::collections::BTreeMap;

use assetbuild_model::{Actuator, ActuatorKind, Compliance, Driven};

use crate::draft::Draft;
use crate::joints::Motion;
use crate::units::{
    ANGULAR_SPEED, FREQUENCY, INERTIA, NUMBER, RESISTANCE, SPEED_CONSTANT, TIME, TORQUE, TORQUE_CONSTANT, VOLTAGE,
};
use crate::value::{Fields, Value};

const KINDS: [(&str, ActuatorKind); 5] = [
    ("position", ActuatorKind::Position),
    ("velocity", ActuatorKind::Velocity),
    ("torque", ActuatorKind::Torque),
    ("force", ActuatorKind::Torque),
    ("dc_motor", ActuatorKind::DcMotor),
];
const COMMON: [&str; 12] = [
    "type",
    "effort",
    "velocity",
    "armature",
    "gear_ratio",
    "efficiency",
    "rotor_inertia",
    "control_range",
    "bandwidth",
    "delay",
    "compliance",
    "backlash",
];
const IDEAL: [&str; 5] = ["kp", "kv", "control_scale", "motor_effort", "motor_velocity"];
const DATASHEET: [&str; 2] = ["stall_torque", "no_load_speed"];
const CONSTANTS: [&str; 3] = ["torque_constant", "speed_constant", "resistance"];
/// In seconds. MuJoCo keeps a sample for every step of a delay.
const LONGEST_DELAY: f64 = 1.0;

/// The recipe's `actuators`. Their figures are read with each joint, which gives them their dimensions.
pub type Actuators<'a> = BTreeMap<String, Option<Fields<'a>>>;

/// An actuator, and the figures that it gives its joint or tendon.
#[derive(Default)]
pub struct Drive {
    pub actuator: Option<Actuator>,
    pub effort: Option<f64>,
    pub velocity: Option<f64>,
    pub armature: f64,
}

pub fn fields(value: Value) -> Option<Fields> {
    let fields = value.fields("an actuator", &[&COMMON[..], &IDEAL, &["voltage"], &DATASHEET, &CONSTANTS].concat())?;
    let named = fields.require("type", "position")?;
    let (kind, why) = (named.choice(&KINDS)?, format!("for the type `{}`", named.text()?));
    let (needed, unused): (&[&str], &[&str]) = match kind {
        ActuatorKind::Position => (&["kp"], &[]),
        ActuatorKind::Velocity => (&["kv"], &["kp"]),
        ActuatorKind::Torque => (&[], &["kp", "kv"]),
        ActuatorKind::DcMotor if CONSTANTS.iter().any(|key| fields.mentions(key)) => {
            fields.forbid(&DATASHEET, "beside a motor's constants, which decide it");
            (&["voltage", "resistance"], &IDEAL)
        }
        ActuatorKind::DcMotor => (&["voltage", "stall_torque", "no_load_speed"], &IDEAL),
    };
    needed.iter().for_each(|key| _ = fields.require(key, "12"));
    fields.forbid(unused, &why);
    if kind != ActuatorKind::DcMotor {
        fields.forbid(&[&["voltage"][..], &DATASHEET, &CONSTANTS].concat(), &why);
        if !fields.mentions("motor_effort") {
            fields.forbid(&["efficiency"], "without `motor_effort`, as `effort` is at the joint already");
        }
    } else if fields.mentions("resistance") && !fields.mentions("speed_constant") {
        fields.require("torque_constant", TORQUE_CONSTANT.example);
    }
    Some(fields)
}

/// `controls`: each actuator's name and what it drives. All must be there, so that none is numbered by chance.
pub fn controls(value: Value, draft: &Draft) -> Vec<(String, Driven)> {
    let (mut unnamed, mark): (BTreeMap<_, _>, _) =
        (draft.robot.actuators().map(|driver| (driver.target.to_owned(), driver.on)).collect(), draft.reader.mark());
    let all = unnamed.clone();
    let control = |(name, target): (String, Value)| {
        let on = *target.refer(&all, "driven joint or tendon")?;
        unnamed.remove(&target.text()?).or_else(|| target.fail("this has a control already", "list each once"))?;
        Some((name, on))
    };
    let controls = value.entries().into_iter().filter_map(control).collect();
    if let Some(name) = unnamed.keys().next().filter(|_| !draft.reader.has_failed_since(mark)) {
        value
            .key()
            .error(format!("`controls` lacks the actuator of `{name}`"), format!("add it, like `{name}: {name}`"));
    }
    controls
}

pub fn delay(fields: &Fields, key: &str) -> f64 {
    let delay = fields.amount(key, &TIME);
    fields
        .get(key)
        .filter(|_| delay > LONGEST_DELAY)
        .map_or(delay, |value| value.expected("at most 1 s", "5 ms").unwrap_or(0.0))
}

/// The voltage, and at that the stall torque and the speed with no load.
fn motor_line(fields: &Fields) -> Option<[f64; 3]> {
    let voltage = fields.positive("voltage", &VOLTAGE);
    if !fields.mentions("resistance") {
        let (stall, free) =
            (fields.positive("stall_torque", &TORQUE), fields.positive("no_load_speed", &ANGULAR_SPEED));
        return Some([voltage?, stall?, free?]);
    }
    let (torque, speed) =
        (fields.positive("torque_constant", &TORQUE_CONSTANT), fields.positive("speed_constant", &SPEED_CONSTANT));
    // In SI the one is the inverse of the other, short of losses.
    if let Some(value) =
        fields.get("speed_constant").filter(|_| torque.zip(speed).is_some_and(|(a, b)| !(0.5..2.0).contains(&(a * b))))
    {
        value.error(
            "the speed constant is far from the inverse of the torque constant",
            "check their units; a bare number is in SI",
        );
    }
    let (torque, speed) = (torque.or(speed.map(f64::recip))?, speed.or(torque.map(f64::recip))?);
    Some([voltage?, torque * voltage? / fields.positive("resistance", &RESISTANCE)?, speed * voltage?])
}

/// `owner` is a joint or a tendon, whose own `effort`, `velocity` and `armature` win. `range` is its range.
pub fn drive<'a>(owner: &Fields<'a>, actuators: &Actuators<'a>, motion: &Motion, range: Option<[f64; 2]>) -> Drive {
    let named = owner
        .get("actuator")
        .and_then(|value| if value.is_map() { fields(value) } else { value.refer(actuators, "actuator")?.clone() });
    let fields = named.unwrap_or(Fields::empty(owner.owner));
    let (kind, shared) = (fields.get("type").and_then(|kind| kind.choice(&KINDS)), owner.clone().over(&fields));
    let gear_ratio = fields.positive("gear_ratio", &motion.gear).unwrap_or(1.0);
    let efficiency = fields
        .get("efficiency")
        .and_then(|value| value.positive(&NUMBER).and_then(|_| value.fraction()))
        .unwrap_or(1.0);
    let of_rotor = ["motor_effort", "motor_velocity", "rotor_inertia", "voltage"];
    if motion.is_linear && of_rotor.iter().any(|key| fields.mentions(key)) {
        fields.require("gear_ratio", motion.gear.example);
    }
    let line =
        motor_line(&fields).map(|[voltage, stall, free]| [voltage, stall * gear_ratio * efficiency, free / gear_ratio]);
    let geared_effort = fields.positive("motor_effort", &TORQUE).map(|effort| effort * gear_ratio * efficiency);
    let geared_speed = fields.positive("motor_velocity", &ANGULAR_SPEED).map(|speed| speed / gear_ratio);
    let least = |figures: [Option<f64>; 3]| figures.into_iter().flatten().reduce(f64::min);
    let limit = |key: &str, quantity, geared: Option<f64>, index: usize| {
        owner.positive(key, quantity).or(least([fields.positive(key, quantity), geared, line.map(|line| line[index])]))
    };
    let mut drive = Drive {
        actuator: None,
        effort: limit("effort", &motion.effort, geared_effort, 1),
        velocity: limit("velocity", &motion.speed, geared_speed, 2),
        armature: shared.amount("armature", &motion.inertia)
            + fields.amount("rotor_inertia", &INERTIA) * gear_ratio * gear_ratio,
    };
    let Some(kind) = kind else { return drive };

    let (kp, kv) = (fields.positive("kp", &motion.stiffness).unwrap_or(0.0), fields.amount("kv", &motion.damping));
    let both_ways = |limit: Option<f64>| limit.map(|limit| [-limit, limit]);
    let [voltage, stall, free] = line.unwrap_or([1.0; 3]);
    let ([gain, kp, kv], control, usual_range) = match kind {
        ActuatorKind::Position => ([kp, kp, kv], &motion.position, range),
        ActuatorKind::Velocity => {
            ([fields.positive("kv", &motion.damping).unwrap_or(0.0), 0.0, kv], &motion.speed, both_ways(drive.velocity))
        }
        ActuatorKind::Torque => ([1.0, 0.0, 0.0], &motion.effort, both_ways(drive.effort)),
        ActuatorKind::DcMotor => ([stall / voltage, 0.0, stall / free], &VOLTAGE, both_ways(Some(voltage))),
    };
    let is_useful = |value: Value| {
        value
            .quantity(&NUMBER)
            .filter(|&scale| scale != 0.0 || value.expected::<()>("other than zero", "100").is_some())
    };
    let scale = fields.get("control_scale").and_then(is_useful).unwrap_or(1.0);
    let unscaled = |range: [f64; 2]| range.map(|end| end / scale);
    let (gain, usual_range) = (gain * scale, usual_range.map(unscaled).map(|[a, b]| [a.min(b), a.max(b)]));
    let is_free = fields.get("control_range").is_some_and(|range| range.is("none"));
    let control_range = fields.get("control_range").filter(|_| !is_free).and_then(|range| range.range(control));
    if kind == ActuatorKind::Torque {
        drive.effort = least([drive.effort, control_range.map(|[lower, upper]| upper.max(-lower) * scale.abs()), None]);
    }
    let compliance = |value: Value| {
        let spring = value.fields("a compliance", &["stiffness", "damping"])?;
        Some(Compliance {
            damping: spring.amount("damping", &motion.damping),
            stiffness: spring.require_positive("stiffness", &motion.stiffness)?,
        })
    };
    let actuator = drive.actuator.insert(Actuator {
        kind,
        gain,
        kp,
        kv,
        control_range: control_range.or(usual_range).filter(|_| !is_free),
        delay: delay(&fields, "delay"),
        time_constant: fields
            .positive("bandwidth", &FREQUENCY)
            .map_or(0.0, |corner| 1.0 / (std::f64::consts::TAU * corner)),
        gear_ratio,
        efficiency,
        backlash: fields.amount("backlash", &motion.position),
        compliance: fields.get("compliance").and_then(compliance),
    });
    if let Some(play) = fields.get("compliance").or(fields.get("backlash").filter(|_| actuator.backlash > 0.0)) {
        if owner.mentions("path") || owner.mentions("joints") {
            play.key().error(format!("{} has no meaning on a tendon", play.label()), "remove it");
        } else if drive.armature == 0.0 {
            play.key().error(
                format!("{} needs a motor with inertia of its own", play.label()),
                "add `rotor_inertia` or `armature`",
            );
        }
    }
    drive
}
