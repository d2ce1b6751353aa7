//! The `ros2_control` element, and controllers for its command interfaces.

use assetbuild_model::{ActuatorKind, Joint, Package, Robot};

use crate::NOTICE;
use crate::text::{number, quoted};
use crate::xml::{Xml, attributes};

const INTERFACES: [&str; 4] = ["position", "velocity", "effort", "voltage"];

fn interface(joint: &Joint) -> Option<&'static str> {
    Some(match joint.actuator?.kind {
        ActuatorKind::Position => INTERFACES[0],
        ActuatorKind::Velocity => INTERFACES[1],
        ActuatorKind::Torque => INTERFACES[2],
        ActuatorKind::DcMotor => INTERFACES[3],
    })
}

pub fn hardware(xml: &mut Xml, robot: &Robot, package: &Package) {
    let parameter =
        |xml: &mut Xml, name: &str, value: f64| xml.text("param", attributes!["name" => name], &number(value));
    xml.open("ros2_control", attributes!["name" => robot.name, "type" => "system"]);
    xml.section("hardware", |xml| {
        xml.text("plugin", Vec::new(), package.hardware.as_deref().unwrap_or("mock_components/GenericSystem"))
    });
    for (joint, &rest) in robot.joints.iter().zip(&robot.rest).filter(|(joint, _)| joint.moves()) {
        xml.element("joint", attributes!["name" => joint.name], |xml| {
            if let Some(name) = interface(joint) {
                let ends = joint.actuator.and_then(|actuator| actuator.control_range).into_iter().flatten();
                xml.element("command_interface", attributes!["name" => name], |xml| {
                    ["min", "max"].into_iter().zip(ends).for_each(|(name, end)| parameter(xml, name, end))
                });
            }
            xml.element("state_interface", attributes!["name" => "position"], |xml| {
                parameter(xml, "initial_value", rest)
            });
            let more = INTERFACES[2..].iter().copied().filter(|&name| interface(joint) == Some(name));
            ["velocity"]
                .into_iter()
                .chain(more)
                .for_each(|name| xml.leaf("state_interface", attributes!["name" => name]));
        });
    }
    xml.close();
}

pub fn controllers(robot: &Robot) -> String {
    let mut types =
        String::from("    joint_state_broadcaster: {type: joint_state_broadcaster/JointStateBroadcaster}\n");
    let mut settings = String::new();
    for name in INTERFACES {
        let joints: Vec<String> = robot
            .joints
            .iter()
            .filter(|joint| interface(joint) == Some(name))
            .map(|joint| quoted(&joint.name))
            .collect();
        if !joints.is_empty() {
            types += &format!("    {name}_controller: {{type: forward_command_controller/ForwardCommandController}}\n");
            settings += &format!(
                "\n{name}_controller:\n  ros__parameters:\n    interface_name: {name}\n    joints: [{}]\n",
                joints.join(", ")
            );
        }
    }
    format!("# {NOTICE}\ncontroller_manager:\n  ros__parameters:\n    update_rate: 100\n{types}{settings}")
}
