//! What each format could not express of a robot.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::{Image, Shape};
use assetbuild_model::{
    Actuator, ActuatorKind, Assets, Base, Contact, Format, Geometry, Joint, Link, MeshAsset, MeshFormat, Robot, Sensor,
    SensorKind, Simulation,
};
use serde::Serialize;

use crate::mesh_files::{chosen_format, mujoco_format};
use crate::urdf::{NO_EFFORT_LIMIT, NO_SPEED_LIMIT, NO_TRAVEL_LIMIT};

const LEFT_OUT: &str = "left out";

#[derive(Debug, Serialize)]
pub struct Loss {
    pub feature: String,
    /// The names of whatever has it.
    pub subjects: Vec<String>,
    pub effect: String,
}

/// For URDF, MJCF and USD.
pub type Losses = BTreeMap<Format, Vec<Loss>>;

pub(crate) fn loss(feature: &str, subjects: Vec<String>, effect: &str) -> Loss {
    Loss { feature: feature.to_owned(), subjects, effect: effect.to_owned() }
}

/// Lists names by what their bearers have.
struct Survey<'a>(&'a Robot, &'a Assets);

pub fn of(robot: &Robot, assets: &Assets, renamed_in_usd: Vec<String>) -> Losses {
    let survey = Survey(robot, assets);
    let lists = [survey.urdf(), survey.mjcf(), survey.usd(renamed_in_usd)];
    let all = |(format, losses): (Format, Vec<Loss>)| {
        (format, losses.into_iter().filter(|loss| !loss.subjects.is_empty()).chain(survey.omitted(format)).collect())
    };
    Format::USUAL.into_iter().zip(lists).map(all).collect()
}

impl Survey<'_> {
    fn joints(&self, has: impl Fn(&Joint) -> bool) -> Vec<String> {
        self.0.joints.iter().filter(|joint| joint.moves() && has(joint)).map(|joint| joint.name.clone()).collect()
    }

    fn compounds(&self, has: impl Fn(&Joint) -> bool) -> Vec<String> {
        self.0
            .joints
            .iter()
            .filter(|joint| joint.step() == 0 && has(joint))
            .filter_map(|joint| Some(joint.compound.as_ref()?.name.clone()))
            .collect()
    }

    fn actuators(&self, has: impl Fn(&Actuator) -> bool) -> Vec<String> {
        self.joints(|joint| joint.actuator.as_ref().is_some_and(&has))
    }

    fn sensors(&self, has: impl Fn(&Sensor) -> bool) -> Vec<String> {
        self.0.sensors.iter().filter(|sensor| has(sensor)).map(|sensor| sensor.name.clone()).collect()
    }

    fn links(&self, has: impl Fn(&Link) -> bool) -> Vec<String> {
        self.0.links.iter().filter(|link| has(link)).map(|link| link.name.clone()).collect()
    }

    fn surfaces(&self, has: fn(&Contact) -> bool) -> Vec<String> {
        self.links(|link| link.colliders.iter().any(|collider| has(&collider.contact)))
    }

    fn meshes(&self, has: impl Fn(&MeshAsset) -> bool) -> Vec<String> {
        self.1.meshes.iter().filter(|mesh| has(mesh)).map(|mesh| mesh.name.clone()).collect()
    }

    fn pair_name(&self, pair: [usize; 2]) -> String {
        pair.map(|link| &self.0.links[link].name[..]).join(" / ")
    }

    /// Of the file that the robot was read from.
    fn omitted(&self, format: Format) -> Vec<Loss> {
        let mut subjects: BTreeMap<(&str, &str), BTreeSet<&String>> = BTreeMap::new();
        for each in self.0.omissions.iter().filter(|each| each.kept_in != Some(format)) {
            subjects.entry((&each.feature, &each.effect)).or_default().insert(&each.subject);
        }
        subjects
            .into_iter()
            .map(|((feature, effect), all)| loss(feature, all.into_iter().cloned().collect(), effect))
            .collect()
    }

    fn concave_meshes(&self) -> Loss {
        loss("concave_collider", self.meshes(|mesh| mesh.hull.is_some()), "it collides as its convex hull")
    }

    /// Generated links besides those of ball and planar joints.
    fn virtual_links(&self) -> Loss {
        let carriers = self.0.joints.iter().filter(|joint| joint.compound.as_ref().is_none_or(|whole| whole.step == 2));
        let links = carriers.map(|joint| &self.0.links[joint.child]).filter(|link| link.is_generated);
        loss("virtual_link", links.map(|link| link.name.clone()).collect(), "a link of 0.1 mg between a body's joints")
    }

    /// What only MJCF holds.
    fn shared(&self) -> Vec<Loss> {
        let robot = self.0;
        vec![
            loss("poses", robot.poses.iter().map(|pose| pose.name.clone()).collect(), LEFT_OUT),
            loss(
                "tendons",
                robot.tendons.iter().map(|tendon| tendon.name.clone()).collect(),
                "left out, with their actuators",
            ),
            self.virtual_links(),
            loss("reference", self.joints(|joint| joint.reference != 0.0), "the joint starts at zero"),
            loss(
                "controls",
                robot.controls.iter().map(|(name, _)| name.clone()).collect(),
                "their names and order are left out",
            ),
            loss(
                "control_scale",
                self.actuators(|each| each.control_scale() != 1.0),
                "controls are in SI, and unscaled",
            ),
            loss("backlash", self.actuators(|each| each.backlash > 0.0), LEFT_OUT),
            loss("compliance", self.actuators(|each| each.compliance.is_some()), "left out, so the gear is rigid"),
            loss(
                "actuator_timing",
                self.actuators(|each| each.delay + each.time_constant > 0.0),
                "bandwidth and delay are left out",
            ),
            loss(
                "simulation",
                (robot.simulation != Simulation::default()).then(|| robot.name.clone()).into_iter().collect(),
                "left out; set it in the simulator",
            ),
        ]
    }

    fn urdf(&self) -> Vec<Loss> {
        let robot = self.0;
        let floating = (robot.base == Base::Floating).then(|| robot.links[robot.tree().root()].name.clone());
        let is_capsule = |geometry: Geometry| matches!(geometry, Geometry::Shape(Shape::Capsule { .. }));
        let capsules = self.links(|link| {
            link.visuals.iter().map(|v| v.geometry).chain(link.colliders.iter().map(|c| c.geometry)).any(is_capsule)
        });
        let is_in_gazebo = |sensor: &Sensor| {
            matches!(sensor.kind, SensorKind::Imu | SensorKind::Camera { .. } | SensorKind::RangeFinder { .. })
        };
        let own = [
            loss(
                "floating_base",
                floating.into_iter().collect(),
                "the root is left free; tell the loader that it floats",
            ),
            loss(
                "loops",
                robot.loops.iter().map(|each| each.name.clone()).collect(),
                "left open: only the tree is written",
            ),
            loss(
                "ball_joint",
                self.compounds(Joint::is_of_ball),
                "three hinges through links of 0.1 mg, each with the whole range, which lock at a pitch of 90 deg",
            ),
            loss(
                "planar_joint",
                self.compounds(|joint| !joint.is_of_ball()),
                "two slides and a hinge, through links of 0.1 mg",
            ),
            loss(
                "no_travel_limit",
                self.joints(|joint| joint.slides() && joint.range.is_none()),
                &format!("written as {NO_TRAVEL_LIMIT} m each way"),
            ),
            loss("spring", self.joints(|joint| joint.spring.is_some()), "in tags for Gazebo alone"),
            loss(
                "actuator_gains",
                self.actuators(|each| each.kind != ActuatorKind::Torque),
                "only the limits are written: no gains and no back EMF",
            ),
            loss(
                "armature",
                self.joints(|joint| joint.armature != 0.0),
                "in a tag for Drake alone, and only with an actuator",
            ),
            loss(
                "no_effort_limit",
                self.joints(|joint| joint.effort.is_none()),
                &format!("written as 0, or as {NO_EFFORT_LIMIT:e} with an actuator"),
            ),
            loss(
                "no_velocity_limit",
                self.joints(|joint| joint.velocity.is_none()),
                &format!("written as {NO_SPEED_LIMIT}"),
            ),
            loss("sensors", self.sensors(|sensor| !is_in_gazebo(sensor)), LEFT_OUT),
            loss("gazebo_sensors", self.sensors(is_in_gazebo), "in tags for Gazebo alone, without latency"),
            loss(
                "collision_exclusions",
                robot.exclusions().map(|pair| self.pair_name(pair)).collect(),
                "in tags for Drake alone, and in the SRDF of a ROS 2 package",
            ),
            loss("capsule", capsules, "written as a cylinder and two spheres, which fill the same space"),
            loss(
                "friction",
                self.surfaces(|contact| contact.friction.is_some()),
                "in tags for Drake by collider, and for Gazebo and PyBullet as the link's lowest; \
                each engine combines two surfaces by its own rule",
            ),
            loss(
                "restitution",
                self.surfaces(|contact| contact.restitution.is_some()),
                "in a tag for PyBullet alone, as the link's lowest",
            ),
            loss("contact_compliance", self.surfaces(|contact| contact.compliance.is_some()), LEFT_OUT),
            loss(
                "texture",
                self.meshes(|mesh| mesh.shaded.image.is_some() && chosen_format(mesh) == MeshFormat::Stl),
                "STL holds none",
            ),
        ];
        own.into_iter().chain(self.shared()).collect()
    }

    fn mjcf(&self) -> Vec<Loss> {
        let fixed = self.0.joints.iter().filter(|joint| !joint.moves());
        let unnamed = fixed.filter(|joint| joint.name != format!("{}_joint", self.0.links[joint.child].name));
        let jpegs =
            self.1.images.iter().filter(|(_, image)| matches!(image, Image::Jpeg(_))).map(|(name, _)| name.clone());
        vec![
            loss("velocity_limit", self.joints(|joint| joint.velocity.is_some()), LEFT_OUT),
            loss(
                "backlash_inertia",
                self.actuators(|each| each.backlash > 0.0 && each.compliance.is_some()),
                "the free play has an armature of its own, which keeps the spring stable",
            ),
            loss(
                "restitution",
                self.surfaces(|contact| contact.restitution() > 0.0),
                "approximated by a soft contact, which acts only against surfaces of equal or higher friction",
            ),
            loss(
                "contact_compliance",
                self.surfaces(|contact| contact.compliance.is_some()),
                "acts only against surfaces of equal or higher friction",
            ),
            loss(
                "sensor_noise",
                self.sensors(|sensor| !is_camera(sensor) && sensor.noise != [0.0; 2]),
                "stored in `sensor_noise`, for you to add: MuJoCo adds none",
            ),
            loss("camera_settings", self.sensors(is_camera), "clipping, noise, latency and rate are left out"),
            loss(
                "mesh_format",
                self.meshes(|mesh| chosen_format(mesh) != mujoco_format(mesh)),
                "read from an OBJ copy",
            ),
            loss("fixed_joint_name", unnamed.map(|joint| joint.name.clone()).collect(), LEFT_OUT),
            self.concave_meshes(),
            loss("jpeg_texture", jpegs.collect(), "left out, as MuJoCo reads only PNG"),
        ]
    }

    fn usd(&self, renamed: Vec<String>) -> Vec<Loss> {
        let (robot, vendors) = (self.0, "in attributes for PhysX and Newton alone");
        let is_mixed = |joint: &Joint| joint.mimic.map(|mimic| robot.joints[mimic.leader].slides() != joint.slides());
        let massless = (0..robot.links.len()).filter(|&link| robot.links[link].inertial.mass == 0.0);
        let tree = robot.tree();
        let massless = massless
            .filter(|&link| !robot.links[link].is_generated || !tree.carrier(link).is_some_and(Joint::is_of_ball));
        let own = [
            loss(
                "planar_joint",
                self.compounds(|joint| !joint.is_of_ball()),
                "two slides and a hinge, through links of 0.1 mg",
            ),
            loss(
                "ball_range",
                self.compounds(|joint| joint.is_of_ball() && joint.range.is_some()),
                "a cone about z, which leaves the twist free",
            ),
            loss(
                "spring",
                self.joints(|joint| joint.spring.is_some() && (joint.actuator.is_some() || joint.is_of_ball())),
                "left out, as it has no drive to spare",
            ),
            loss(
                "mimic",
                self.joints(|joint| is_mixed(joint) == Some(false)),
                "in schemas for Newton, and for PhysX where it has a range",
            ),
            loss(
                "mixed_mimic",
                self.joints(|joint| is_mixed(joint) == Some(true)),
                "left out, as one joint slides and the other turns",
            ),
            loss(
                "dc_motor",
                self.actuators(|each| each.kind == ActuatorKind::DcMotor),
                "a velocity drive on the same line: set its target to the no-load speed at your voltage",
            ),
            loss("control_range", self.actuators(|each| each.control_range.is_some()), LEFT_OUT),
            loss("sensors", self.sensors(|sensor| !is_camera(sensor)), "left out; their frames remain"),
            loss("camera_settings", self.sensors(is_camera), "resolution, noise, latency and rate are left out"),
            loss("armature", self.joints(|joint| joint.armature != 0.0), vendors),
            loss("velocity_limit", self.joints(|joint| joint.velocity.is_some()), vendors),
            loss("joint_damping", self.joints(|joint| joint.damping != 0.0), "in an attribute for Newton alone"),
            loss("joint_friction", self.joints(|joint| joint.friction != 0.0), "in an attribute for Newton alone"),
            loss(
                "friction_combining",
                self.surfaces(|contact| contact.friction.is_some()),
                "that the lower friction rules is told to PhysX alone",
            ),
            loss(
                "massless_link",
                massless.map(|link| robot.links[link].name.clone()).collect(),
                "given 0.1 mg, as a mass of zero means that it is unknown",
            ),
            loss(
                "colliding_neighbours",
                robot.colliding_neighbours().into_iter().map(|pair| self.pair_name(pair)).collect(),
                "enabled on their joint, which PhysX ignores within an articulation",
            ),
            self.concave_meshes(),
            loss("name", renamed, "the prim has an ASCII name, and this one as its displayName"),
        ];
        own.into_iter().chain(self.shared()).collect()
    }
}

fn is_camera(sensor: &Sensor) -> bool {
    matches!(sensor.kind, SensorKind::Camera { .. })
}
