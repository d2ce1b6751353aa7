//! Joints. Backlash and compliance are further joints in the same body, between the motor's and the link.

use assetbuild_geometry::{Pose, Quat};
use assetbuild_model::{Joint, Names, Robot};

use super::body::placement;
use super::stiff;
use crate::text::{numbers, snapped, wxyz};
use crate::xml::{Attributes, Xml, attributes, nonzero, overridden, ranged};

/// The names of the joints that only MJCF has.
pub struct Generated {
    pub base: String,
    /// By joint: those of its backlash and its compliance.
    pub play: Vec<[Option<String>; 2]>,
}

impl Generated {
    pub fn new(robot: &Robot) -> Self {
        let mut names = Names::default();
        let taken =
            robot.joints.iter().flat_map(|joint| joint.compound.iter().map(|whole| &whole.name).chain([&joint.name]));
        taken.for_each(|name| _ = names.unique(name));
        let of = |joint: &Joint| {
            let kinds = ["backlash", "compliance"].into_iter().zip(looseness(joint));
            let mut named =
                kinds.map(|(kind, is_there)| is_there.then(|| names.unique(&format!("{}_{kind}", joint.name))));
            [named.next().flatten(), named.next().flatten()]
        };
        Self { play: robot.joints.iter().map(of).collect(), base: names.unique("floating_base") }
    }
}

/// Whether it has backlash, and whether compliance.
fn looseness(joint: &Joint) -> [bool; 2] {
    joint.actuator.map_or([false; 2], |actuator| [actuator.backlash > 0.0, actuator.compliance.is_some()])
}

/// MuJoCo's usual friction lets a light joint creep under a fraction of it.
pub fn friction(loss: f64) -> Attributes {
    let firm = attributes!["solimpfriction" => "0.999 0.999 0.001"].into_iter().filter(|_| loss > 0.0);
    nonzero([("frictionloss", loss)]).into_iter().chain(firm).collect()
}

/// `frame` is the joint's in its body's.
pub fn write(xml: &mut Xml, joint: &Joint, frame: &Pose, [backlash, compliance]: &[Option<String>; 2], step: f64) {
    if !joint.moves() || (joint.is_of_ball() && joint.step() > 0) {
        return;
    }
    let anchor = placement(&Pose::from_translation(frame.translation));
    let head = |name: &str| {
        let (kind, axis) = (if joint.slides() { "slide" } else { "hinge" }, snapped(frame.rotation * joint.axis));
        [attributes!["name" => name, "type" => kind, "axis" => numbers(axis)], anchor.clone()].concat()
    };
    let (own, range) = match joint.compound.as_ref().filter(|whole| whole.is_ball) {
        Some(ball) => {
            let own = [attributes!["name" => ball.name, "type" => "ball"], anchor.clone()].concat();
            (own, joint.range.map(|[_, limit]| [0.0, limit]))
        }
        None => (head(&joint.name), joint.range),
    };
    let [stiffness, rest] = joint.spring.map_or([0.0; 2], |spring| [spring.stiffness, spring.rest]);
    let passive = nonzero([
        ("damping", joint.damping),
        ("armature", joint.armature),
        ("stiffness", stiffness),
        ("springref", rest),
        ("ref", joint.reference),
    ]);
    let effort = ranged("actuatorfrcrange", joint.effort.map(|effort| [-effort, effort]));
    xml.leaf(
        "joint",
        overridden(
            [own, ranged("range", range), passive, friction(joint.friction), effort].concat(),
            &joint.passthrough.mjcf_attributes,
        ),
    );

    let Some(actuator) = joint.actuator else { return };
    if let Some(name) = backlash {
        let ([reference, impedance], play) = (stiff(step), actuator.backlash / 2.0);
        let stops =
            attributes!["range" => numbers([-play, play]), "solreflimit" => reference, "solimplimit" => impedance];
        // Between the stops and a spring there must be some inertia, and with less than this it rattles for ever.
        let inertia = nonzero([(
            "armature",
            actuator.compliance.map_or(0.0, |series| 2.0 * step * (series.stiffness * step + series.damping)),
        )]);
        xml.leaf("joint", [head(name), stops, inertia].concat());
    }
    if let Some((series, name)) = actuator.compliance.zip(compliance.as_ref()) {
        let spring = nonzero([("stiffness", series.stiffness), ("damping", series.damping)]);
        xml.leaf("joint", [head(name), spring].concat());
    }
}

/// What one joint of the model adds to `qpos`.
pub fn coordinates(joints: &[Joint], index: usize, positions: &[f64]) -> Vec<f64> {
    match &joints[index] {
        joint if !joint.moves() || (joint.is_of_ball() && joint.step() > 0) => Vec::new(),
        joint if joint.is_of_ball() => {
            wxyz((index..index + 3).map(|step| Quat::from_axis_angle(joints[step].axis, positions[step])).product())
                .into()
        }
        joint => {
            let loose = looseness(joint).into_iter();
            [positions[index]].into_iter().chain(loose.filter(|&is_there| is_there).map(|_| 0.0)).collect()
        }
    }
}
