use assetbuild_model::{ActuatorKind, Driven, Robot};

use super::delayed;
use crate::text::{number, numbers};
use crate::xml::{Xml, attributes, ranged};

/// A DC motor is a `general` actuator and not a `dcmotor`, so that older MuJoCo and its ports read it.
pub fn write(xml: &mut Xml, robot: &Robot, step: f64) {
    for driver in robot.actuators() {
        let (name, actuator, scale) = (driver.name, driver.actuator, driver.actuator.control_scale());
        let head = match driver.on {
            Driven::Joint(_) => attributes!["name" => name, "joint" => driver.target],
            Driven::Tendon(_) => attributes!["name" => name, "tendon" => driver.target],
        };
        let affine = attributes![
            "gainprm" => number(actuator.gain),
            "biastype" => "affine",
            "biasprm" => numbers([0.0, -actuator.kp, -actuator.kv]),
        ];
        let (tag, law) = match actuator.kind {
            _ if actuator.time_constant > 0.0 => (
                "general",
                [affine, attributes!["dyntype" => "filterexact", "dynprm" => number(actuator.time_constant)]].concat(),
            ),
            ActuatorKind::Torque if scale == 1.0 => ("motor", Vec::new()),
            ActuatorKind::Torque => ("motor", attributes!["gear" => number(scale)]),
            _ if scale != 1.0 => ("general", affine),
            ActuatorKind::DcMotor => ("general", affine),
            ActuatorKind::Position => {
                ("position", attributes!["kp" => number(actuator.kp), "kv" => number(actuator.kv)])
            }
            ActuatorKind::Velocity => ("velocity", attributes!["kv" => number(actuator.kv)]),
        };
        // MuJoCo limits the force before the gear.
        let gear = if tag == "motor" { scale.abs() } else { 1.0 };
        let (controls, forces) = (
            ranged("ctrlrange", actuator.control_range),
            ranged("forcerange", driver.effort.map(|effort| [-effort / gear, effort / gear])),
        );
        xml.leaf(tag, [head, law, controls, forces, delayed(actuator.delay, step)].concat());
    }
}
