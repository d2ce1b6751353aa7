use assetbuild_model::{ActuatorKind, Driven, Robot};

use super::delayed;
use crate::text::{number, numbers};
use crate::xml::{Xml, attributes, ranged};

/// A DC motor is a `general` actuator and not a `dcmotor`, so that older MuJoCo and its ports read it.
pub fn write(xml: &mut Xml, robot: &Robot, step: f64) {
    for driver in robot.actuators() {
        let (name, actuator) = (driver.name, driver.actuator);
        let head = match driver.on {
            Driven::Joint(_) => attributes!["name" => name, "joint" => name],
            Driven::Tendon(_) => attributes!["name" => name, "tendon" => name],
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
            ActuatorKind::DcMotor => ("general", affine),
            ActuatorKind::Position => {
                ("position", attributes!["kp" => number(actuator.kp), "kv" => number(actuator.kv)])
            }
            ActuatorKind::Velocity => ("velocity", attributes!["kv" => number(actuator.kv)]),
            ActuatorKind::Torque => ("motor", Vec::new()),
        };
        let (controls, forces) = (
            ranged("ctrlrange", actuator.control_range),
            ranged("forcerange", driver.effort.map(|effort| [-effort, effort])),
        );
        xml.leaf(tag, [head, law, controls, forces, delayed(actuator.delay, step)].concat());
    }
}
