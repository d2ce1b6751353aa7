//! What a format cannot express of a robot, and the queries that each format's own list of losses is made from.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_model::{
    Actuator, Assets, Contact, Driver, Format, Joint, Link, MeshAsset, Reason, Robot, Sensor, SensorKind, Simulation,
    Thing, World, significant,
};
use serde::Serialize;

use crate::writer_of;

pub(crate) const LEFT_OUT: &str = "left out";

/// One feature that a format leaves out or only approximates.
#[derive(Debug, Serialize)]
pub struct Loss {
    pub feature: String,
    /// The names of the links, joints or other things that have the feature.
    pub subjects: Vec<String>,
    /// What becomes of the feature in the format.
    pub effect: String,
}

impl Loss {
    pub(crate) fn new(feature: &str, subjects: Vec<String>, effect: &str) -> Self {
        Self { feature: feature.to_owned(), subjects, effect: effect.to_owned() }
    }
}

/// The losses of each format. Those that a derived format shares with its base are listed under the base.
pub type Losses = BTreeMap<Format, Vec<Loss>>;

/// All that one format loses of a robot, beyond what its base loses.
pub(crate) fn of_format(format: Format, survey: &LossSurvey) -> Vec<Loss> {
    let writer = writer_of(format);
    let mut losses = writer.losses(survey);
    losses.retain(|loss| !loss.subjects.is_empty());
    if writer.base().is_none() {
        losses.extend(omissions(survey.robot, format));
    }
    losses
}

/// What the file that a robot was read from holds, and `format` does not.
fn omissions(robot: &Robot, format: Format) -> Vec<Loss> {
    let mut subjects: BTreeMap<(&str, &str), BTreeSet<String>> = BTreeMap::new();
    for omission in &robot.omissions {
        if omission.kept_in != Some(format) {
            subjects.entry((&omission.feature, &omission.effect)).or_default().insert(omission.subject.clone());
        }
    }
    subjects.into_iter().map(|((feature, effect), names)| Loss::new(feature, Vec::from_iter(names), effect)).collect()
}

/// What it costs that a format has other colliders than the robot's own, which are `shapes`.
pub(crate) fn of_stand_in(robot: &Robot, format: Format, shapes: &str) -> Vec<Loss> {
    let Some(stand_in) = robot.stand_in(format) else { return Vec::new() };
    let mut links_by_error: BTreeMap<u64, Vec<String>> = BTreeMap::new();
    for &(link, overshoot) in &stand_in.overshoots {
        // The bits of a positive number sort as the number does.
        links_by_error.entry(rounded_up(overshoot).to_bits()).or_default().push(robot.links[link].name.clone());
    }
    let mut losses = Vec::new();
    for (bits, links) in links_by_error {
        let effect = format!("{shapes}, which stand out by up to {}", millimetres(f64::from_bits(bits)));
        losses.push(Loss::new("colliders", links, &effect));
    }
    let excluded_anyway: BTreeSet<[usize; 2]> = robot.exclusions().collect();
    let mut pairs = Vec::new();
    for pair in &stand_in.pairs {
        if matches!(pair.exclusion, Some(Reason::Always | Reason::Pose)) && !excluded_anyway.contains(&pair.links) {
            pairs.push(format!("{} with {}", robot.links[pair.links[0]].name, robot.links[pair.links[1]].name));
        }
    }
    losses.push(Loss::new(
        "self_collision",
        pairs,
        "turned off, as the looser colliders overlap where the robot starts",
    ));
    losses
}

pub(crate) fn millimetres(length: f64) -> String {
    format!("{} mm", significant(length * 1e3, 2))
}

/// The next length in the series of 1, 2 and 5, so that like errors share a line of the card. It is at least 0.1 mm.
pub(crate) fn rounded_up(length: f64) -> f64 {
    let series = (-4..3).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::pow(10.0, f64::from(power))));
    series.into_iter().find(|&step| step >= length).unwrap_or(length)
}

/// The names of the things in a scene that pass a test.
pub(crate) fn things(world: &World, has: impl Fn(&Thing) -> bool) -> Vec<String> {
    world.things.iter().filter(|thing| has(thing)).map(|thing| thing.name.clone()).collect()
}

pub(crate) fn is_camera(sensor: &Sensor) -> bool {
    matches!(sensor.kind, SensorKind::Camera { .. })
}

/// A robot whose losses are being listed. Most methods give the names of those of its elements that pass a test.
pub(crate) struct LossSurvey<'a> {
    pub robot: &'a Robot,
    pub assets: &'a Assets,
    /// The user's names that the format's writer could not keep as they are.
    pub renamed: &'a [String],
    is_in_scene: bool,
}

impl<'a> LossSurvey<'a> {
    /// Surveys a robot that is a model of its own.
    pub fn of_robot(robot: &'a Robot, assets: &'a Assets) -> Self {
        Self { robot, assets, renamed: &[], is_in_scene: false }
    }

    /// Surveys a robot that stands in a scene.
    pub fn of_thing(robot: &'a Robot, assets: &'a Assets) -> Self {
        Self { robot, assets, renamed: &[], is_in_scene: true }
    }

    /// The names of the moving joints that pass a test.
    pub fn joints(&self, has: impl Fn(&Joint) -> bool) -> Vec<String> {
        self.robot.joints.iter().filter(|joint| joint.moves() && has(joint)).map(|joint| joint.name.clone()).collect()
    }

    /// The names of the ball and planar joints whose first step passes a test.
    pub fn compounds(&self, has: impl Fn(&Joint) -> bool) -> Vec<String> {
        let first_steps = self.robot.joints.iter().filter(|joint| joint.step() == 0 && has(joint));
        first_steps.filter_map(|joint| joint.compound.as_ref()).map(|compound| compound.name.clone()).collect()
    }

    /// The names of the joints whose actuator passes a test.
    pub fn actuators(&self, has: impl Fn(&Actuator) -> bool) -> Vec<String> {
        self.joints(|joint| joint.actuator.as_ref().is_some_and(&has))
    }

    pub fn sensors(&self, has: impl Fn(&Sensor) -> bool) -> Vec<String> {
        self.robot.sensors.iter().filter(|sensor| has(sensor)).map(|sensor| sensor.name.clone()).collect()
    }

    pub fn links(&self, has: impl Fn(&Link) -> bool) -> Vec<String> {
        self.robot.links.iter().filter(|link| has(link)).map(|link| link.name.clone()).collect()
    }

    /// The names of the links with a collider whose surface passes a test.
    pub fn surfaces(&self, has: fn(&Contact) -> bool) -> Vec<String> {
        self.links(|link| link.colliders.iter().any(|collider| has(&collider.contact)))
    }

    pub fn meshes(&self, has: impl Fn(&MeshAsset) -> bool) -> Vec<String> {
        self.assets.meshes.iter().filter(|mesh| has(mesh)).map(|mesh| mesh.name.clone()).collect()
    }

    /// Names a pair of links as the subject of a loss.
    pub fn pair_name(&self, pair: [usize; 2]) -> String {
        pair.map(|link| self.robot.links[link].name.as_str()).join(" / ")
    }

    /// The loss of a format whose engines collide only convex meshes.
    pub fn concave_colliders(&self) -> Loss {
        Loss::new("concave_collider", self.meshes(|mesh| mesh.hull.is_some()), "it collides as its convex hull")
    }

    /// The loss of a format in which a servo's line must be straight.
    pub fn current_limits(&self) -> Loss {
        let limited = self.robot.actuators().filter(Driver::is_current_limited).map(|driver| driver.target.to_owned());
        let effect =
            "the servo's line runs straight from its effort limit to its no-load speed, so it is weaker in between";
        Loss::new("servo_effort_limit", limited.collect(), effect)
    }

    /// The loss of a format in which a ball joint is three hinges.
    pub fn ball_joints(&self) -> Loss {
        let effect = "three hinges through links of 0.1 mg, each with the whole range, which lock at a pitch of 90 deg";
        Loss::new("ball_joint", self.compounds(Joint::is_of_ball), effect)
    }

    /// The loss of a format that has no planar joint.
    pub fn planar_joints(&self) -> Loss {
        let joints = self.compounds(|joint| !joint.is_of_ball());
        Loss::new("planar_joint", joints, "two slides and a hinge, through links of 0.1 mg")
    }

    /// The loss of a format that has no named poses. A scene lists those of its things among its own losses.
    pub fn poses(&self, effect: &str) -> Loss {
        let poses = if self.is_in_scene { &[] } else { &self.robot.poses[..] };
        Loss::new("poses", poses.iter().map(|pose| pose.name.clone()).collect(), effect)
    }

    /// The losses of every format but MJCF, which alone holds these features.
    pub fn features_of_mjcf_alone(&self) -> Vec<Loss> {
        let robot = self.robot;
        let mut with_settings = Vec::new();
        // A scene has settings of its own, and lists those of its things among its own losses.
        if !self.is_in_scene && robot.simulation != Simulation::default() {
            with_settings.push(robot.name.clone());
        }
        let tendons = robot.tendons.iter().map(|tendon| tendon.name.clone()).collect();
        let controls = robot.controls.iter().map(|(name, _)| name.clone()).collect();
        vec![
            Loss::new("tendons", tendons, "left out, with their actuators"),
            Loss::new("virtual_link", self.virtual_links(), "a link of 0.1 mg between a body's joints"),
            Loss::new("reference", self.joints(|joint| joint.reference != 0.0), "the joint does not start there"),
            Loss::new("controls", controls, "their names and order are left out"),
            Loss::new(
                "control_scale",
                self.actuators(|actuator| actuator.control_scale() != 1.0),
                "controls are in SI, and unscaled",
            ),
            Loss::new("backlash", self.actuators(|actuator| actuator.backlash > 0.0), LEFT_OUT),
            Loss::new(
                "compliance",
                self.actuators(|actuator| actuator.compliance.is_some()),
                "left out, so the gear is rigid",
            ),
            Loss::new(
                "actuator_timing",
                self.actuators(|actuator| actuator.delay + actuator.time_constant > 0.0),
                "bandwidth and delay are left out",
            ),
            Loss::new("simulation", with_settings, "left out; set it in the simulator"),
        ]
    }

    /// The names of the generated links, except those between the three steps of a ball or planar joint.
    fn virtual_links(&self) -> Vec<String> {
        let mut names = Vec::new();
        for joint in &self.robot.joints {
            let child = &self.robot.links[joint.child];
            let is_last_step = joint.compound.as_ref().is_none_or(|compound| compound.step == 2);
            if child.is_generated && is_last_step {
                names.push(child.name.clone());
            }
        }
        names
    }
}
