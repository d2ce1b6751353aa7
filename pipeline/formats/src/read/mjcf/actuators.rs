//! Actuators whose force is linear in their control, length and speed, as the law that they have at the joint.

use assetbuild_geometry::MassProperties;
use assetbuild_geometry::math::affine;
use assetbuild_model::{Actuator, ActuatorKind, Compliance, Driven, Names};

use super::Reader;
use super::compiler::limits;
use super::defaults::parameters;
use crate::read::document::Element;

const COMMON: [&str; 12] = [
    "name",
    "joint",
    "tendon",
    "gear",
    "ctrlrange",
    "ctrllimited",
    "forcerange",
    "forcelimited",
    "group",
    "user",
    "delay",
    "nsample",
];
const LAW: [&str; 7] = ["gaintype", "biastype", "dyntype", "gainprm", "biasprm", "dynprm", "inheritrange"];

/// Whether a joint holds no more than our own writer gives to backlash or compliance.
pub fn is_plain_play(joint: &Element) -> bool {
    let own: &[&str] = if joint.name().ends_with("_backlash") {
        &["range", "solreflimit", "solimplimit", "armature"]
    } else {
        &["stiffness", "damping"]
    };
    let is_known = |name: &str| own.contains(&name) || ["name", "type", "axis", "pos"].contains(&name);
    joint.get(own[0]).is_some() && joint.attributes.iter().all(|(name, _)| is_known(name))
}

impl Reader<'_> {
    pub fn actuators(&mut self) {
        let (mut controls, mut names, mut has_kept) = (Vec::new(), Names::default(), false);
        self.section("actuator").for_each(|element| _ = names.unique(element.name()));
        for element in self.section("actuator") {
            let mut element = self.defaults.resolve(element, "main", "", self.log);
            if let Some((target, on)) = self.actuator(&element) {
                let own = element.get("name").and_then(|name| self.log.name(name, &element.place));
                let name = own.unwrap_or_else(|| names.unique(&target));
                if has_kept {
                    self.log.omit("control_order", &name, "its control comes before those that only MJCF holds");
                }
                self.carried.insert(("actuator", name.clone()));
                controls.push((name, on));
            } else {
                // Another shortcut sets its own law, and takes none of these.
                element.unset(if element.tag == "general" { &["inheritrange", "gain"] } else { &LAW });
                if element.tag == "adhesion" {
                    element.unset(&["gear", "ctrllimited"]);
                }
                self.keep("actuator", element);
                has_kept = true;
            }
        }
        let robot = &mut self.builder.description.robot;
        if robot
            .actuators()
            .map(|driver| (driver.name, driver.on))
            .ne(controls.iter().map(|(name, on)| (&name[..], *on)))
        {
            robot.controls = controls;
        }
    }

    /// With the name of what it drives. `None` if the model cannot hold it.
    fn actuator(&mut self, element: &Element) -> Option<(String, Driven)> {
        let (log, robot) = (self.log, &self.builder.description.robot);
        let is_plain = element.tag == "general"
            && element.attributes.iter().all(|(name, _)| COMMON.contains(&&name[..]) || LAW.contains(&&name[..]));
        let target = element.get("joint").or(element.get("tendon")).filter(|_| is_plain)?;
        let (on, range, is_taken) = match element.get("joint") {
            Some(_) => self
                .joints
                .get(target)
                .map(|&it| (Driven::Joint(it), robot.joints[it].range, robot.joints[it].actuator.is_some())),
            None => self
                .tendons
                .get(target)
                .map(|&it| (Driven::Tendon(it), robot.tendons[it].range, robot.tendons[it].actuator.is_some())),
        }?;
        let [gear, gains, mut biases, dynamics] =
            ["gear", "gainprm", "biasprm", "dynprm"].map(|name| parameters(element, name, log));
        match element.get("biastype").unwrap_or("none") {
            "none" => biases.fill(0.0),
            kind => (kind == "affine").then_some(())?,
        }
        let time_constant = match element.get("dyntype").unwrap_or("none") {
            "none" => 0.0,
            "filter" | "filterexact" => dynamics[0],
            _ => return None,
        };
        let (gear, forces) = (gear[0], limits(element, ["forcerange", "forcelimited"], log));
        let (gain, kp) = (gear * gains[0], -gear * gear * biases[1] + 0.0);
        let kv = match on {
            Driven::Joint(joint) if biases[2] > 0.0 && gains[0] == -biases[1] => {
                2.0 * biases[2] * (kp * self.inertia_at(joint)).sqrt()
            }
            _ => -gear * gear * biases[2] + 0.0,
        };
        let is_linear = element.get("gaintype").is_none_or(|kind| kind == "fixed")
            && biases[0] == 0.0
            && gain != 0.0
            && kp >= 0.0
            && kv >= 0.0;
        (is_linear && !is_taken && forces.is_none_or(|[lower, upper]| lower == -upper && upper > 0.0)).then_some(())?;
        if element.get("dyntype") == Some("filter") {
            log.omit("actuator_filter", target, "integrated exactly, and not by Euler's method");
        }

        let inherited = log.number(element, "inheritrange").filter(|&share| share > 0.0).zip(range).map(
            |(share, [lower, upper])| {
                [-1.0, 1.0].map(|side| f64::midpoint(lower, upper) + side * share * (upper - lower) / 2.0)
            },
        );
        let controls = inherited.or(limits(element, ["ctrlrange", "ctrllimited"], log));
        let kind = match controls {
            _ if kp > 0.0 => ActuatorKind::Position,
            _ if kv == 0.0 => ActuatorKind::Torque,
            Some([lower, upper]) if lower == -upper && gain > 0.0 && gain != kv && gear == 1.0 => ActuatorKind::DcMotor,
            _ => ActuatorKind::Velocity,
        };
        let mut actuator = Actuator {
            time_constant,
            delay: log.amount(element, "delay"),
            ..Actuator::ideal(kind, [gain, kp, kv], controls)
        };
        let of_controls =
            controls.filter(|_| kind == ActuatorKind::Torque).map(|[lower, upper]| upper.max(-lower) * gain.abs());
        let least = |own: Option<f64>| {
            [own, forces.map(|[_, most]| most * gear.abs()), of_controls].into_iter().flatten().reduce(f64::min)
        };
        let robot = &mut self.builder.description.robot;
        match on {
            Driven::Joint(index) => {
                let joint = &mut robot.joints[index];
                for play in self.play.get(&index).into_iter().flatten() {
                    match log.array(play, "range") {
                        Some([lower, upper]) => {
                            actuator.backlash = (upper - lower) * if joint.slides() { 1.0 } else { self.compiler.angle }
                        }
                        None => {
                            actuator.compliance = Some(Compliance {
                                stiffness: log.amount(play, "stiffness"),
                                damping: log.amount(play, "damping"),
                            })
                        }
                    }
                }
                (joint.actuator, joint.effort) = (Some(actuator), least(joint.effort));
            }
            Driven::Tendon(index) => {
                (robot.tendons[index].actuator, robot.tendons[index].effort) = (Some(actuator), least(None))
            }
        }
        Some((target.to_owned(), on))
    }

    /// What a joint moves in the pose that the file shows, with all the others held.
    fn inertia_at(&self, index: usize) -> f64 {
        let robot = &self.builder.description.robot;
        let (tree, joint) = (robot.tree(), &robot.joints[index]);
        let poses = tree.link_poses(&robot.references());
        let below = (0..robot.links.len()).filter(|&link| tree.paths_between([joint.child, link])[0].is_empty());
        let placed =
            below.map(|link| robot.links[link].inertial.placed(&affine(&(poses[joint.child].inverse() * poses[link]))));
        let load = MassProperties::combine(&placed.collect::<Vec<_>>());
        let about_axis = joint.axis.dot((load.inertia + load.parallel_axis_term(Default::default())) * joint.axis);
        joint.armature + if joint.slides() { load.mass } else { about_axis }
    }
}
