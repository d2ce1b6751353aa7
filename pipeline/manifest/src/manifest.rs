//! The manifest: everything that a tool needs to know of a built model, with every figure in SI.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_digest::Digest;
use assetbuild_formats::NewerFeature;
use assetbuild_model::{Assets, Base, Format, Linkages, Robot, World, word_enum};
use assetbuild_recipe::scene::Scene;
use serde::{Deserialize, Serialize};

use crate::entries::{Finding, Losses, Origin, PartSources, PassthroughEntry, recorded_losses};
use crate::mechanism::{
    ActuatorEntry, ContactsEntry, FrameEntry, GroupEntry, JointEntry, LoopEntry, PairEntry, PoseEntry, SensorEntry,
    SimulationEntry, TendonEntry,
};
use crate::report::{LinkReport, PartReport, Report};
use crate::scene::SceneEntries;

pub(crate) const GENERATOR: &str = "assetbuild";
/// It goes up when an older `assetbuild` would misread a manifest. Every earlier version must still open.
pub(crate) const VERSION: u64 = 1;
/// It goes up when fields are added, so that a comparison can tell a field that is unknown from one that is empty.
const REVISION: u64 = 3;

word_enum! {
    pub enum Kind {
        Robot = "robot",
        Scene = "scene",
    }
}

/// What a model was built from.
#[derive(Serialize)]
pub struct Provenance {
    /// The digest of the resolved recipe, every source and the steps' versions. It is the same on every platform.
    pub inputs: Digest,
    /// The format of the model that was converted, unless someone wrote a recipe.
    pub converted_from: Option<Format>,
    pub sources: PartSources,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Sources {
    OfRobot(PartSources),
    /// By object.
    OfScene(BTreeMap<String, PartSources>),
}

/// The oldest MuJoCo that loads the MJCF, and what in it the oldest tested one cannot read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MujocoEntry {
    pub least_version: String,
    pub features: BTreeSet<NewerFeature>,
}

/// A field that is added needs a serde default, and a line in `compare::scope` under a new [`REVISION`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    generator: String,
    manifest_version: u64,
    #[serde(default)]
    pub(crate) manifest_revision: u64,
    pub kind: Kind,
    pub name: String,
    pub inputs: Digest,
    pub converted_from: Option<Format>,
    pub formats: BTreeSet<Format>,
    /// A scene has none.
    pub base: Option<Base>,
    /// Where a floating base starts, if that is stated.
    pub start: Option<Origin>,
    pub mass: f64,
    #[serde(flatten)]
    pub scene: Option<SceneEntries>,
    pub links: Vec<LinkReport>,
    pub parts: Vec<PartReport>,
    pub joints: Vec<JointEntry>,
    pub frames: Vec<FrameEntry>,
    /// In the order of the controls.
    pub actuators: Vec<ActuatorEntry>,
    pub tendons: Vec<TendonEntry>,
    pub loops: Vec<LoopEntry>,
    pub sensors: Vec<SensorEntry>,
    #[serde(default)]
    pub groups: Vec<GroupEntry>,
    #[serde(default)]
    pub poses: Vec<PoseEntry>,
    pub simulation: SimulationEntry,
    pub contacts: Option<ContactsEntry>,
    /// `None` unless MJCF was written.
    pub mujoco: Option<MujocoEntry>,
    pub passthrough: Option<PassthroughEntry>,
    pub findings: Vec<Finding>,
    /// The pairs of links that never collide, and those that are kept colliding.
    pub exclusions: Vec<PairEntry>,
    pub kept_pairs: Vec<PairEntry>,
    pub losses: Losses,
    sources: Sources,
    /// Every other file in the model's folder that the build wrote, by its path there.
    pub files: BTreeMap<String, Digest>,
    /// The digest of the manifest's own text, taken while this field is empty.
    pub(crate) digest: String,
}

impl Manifest {
    /// Describes a robot. Its findings, losses and files are yet to be added.
    pub fn of_robot(
        robot: &Robot,
        assets: &Assets,
        report: &Report,
        provenance: &Provenance,
        formats: &BTreeSet<Format>,
    ) -> Self {
        let mut manifest = Self::without_mechanism(robot, report, provenance.inputs, formats);
        manifest.converted_from = provenance.converted_from;
        manifest.sources = Sources::OfRobot(provenance.sources.clone());
        manifest.add_robot(robot);
        manifest.set_mujoco(|| NewerFeature::of(robot, assets, robot.integrator()));
        manifest
    }

    /// Describes a scene as `world` places it. `objects` says what each of its objects was built from. Its findings,
    /// losses and files are yet to be added.
    pub fn of_scene(scene: &Scene, world: &World, report: &Report, inputs: Digest, objects: &[&Provenance]) -> Self {
        let whole = Robot { name: scene.name.clone(), simulation: world.settled_simulation(), ..Robot::default() };
        let mut manifest = Self::without_mechanism(&whole, report, inputs, &scene.formats);
        manifest.kind = Kind::Scene;
        manifest.scene = Some(SceneEntries::of(scene, world, objects));
        let mut sources = BTreeMap::new();
        for (object, provenance) in scene.objects.iter().zip(objects) {
            if !provenance.sources.is_empty() {
                sources.insert(object.name.clone(), provenance.sources.clone());
            }
        }
        manifest.sources = Sources::OfScene(sources);
        let integrator = whole.integrator();
        for thing in &world.things {
            manifest.add_robot(&thing.renamed());
        }
        let things = world.things.iter();
        manifest.set_mujoco(|| things.flat_map(|own| NewerFeature::of(&own.robot, &own.assets, integrator)).collect());
        manifest
    }

    fn set_mujoco(&mut self, find_features: impl FnOnce() -> BTreeSet<NewerFeature>) {
        if self.formats.contains(&Format::Mjcf) {
            let features = find_features();
            self.mujoco = Some(MujocoEntry { least_version: NewerFeature::least_version(&features), features });
        }
    }

    fn without_mechanism(robot: &Robot, report: &Report, inputs: Digest, formats: &BTreeSet<Format>) -> Self {
        Self {
            generator: GENERATOR.into(),
            manifest_version: VERSION,
            manifest_revision: REVISION,
            kind: Kind::Robot,
            name: robot.name.clone(),
            inputs,
            converted_from: None,
            formats: formats.clone(),
            base: None,
            start: None,
            mass: report.mass,
            scene: None,
            links: report.links.clone(),
            parts: report.parts.clone(),
            joints: Vec::new(),
            frames: Vec::new(),
            actuators: Vec::new(),
            tendons: Vec::new(),
            loops: Vec::new(),
            sensors: Vec::new(),
            groups: Vec::new(),
            poses: Vec::new(),
            simulation: SimulationEntry::of(robot),
            contacts: Some(ContactsEntry::of(&robot.simulation)),
            mujoco: None,
            passthrough: None,
            findings: Vec::new(),
            exclusions: Vec::new(),
            kept_pairs: Vec::new(),
            losses: Losses::new(),
            sources: Sources::OfRobot(PartSources::new()),
            files: BTreeMap::new(),
            digest: String::new(),
        }
    }

    /// Records the one robot of a model, or one of the things of a scene.
    fn add_robot(&mut self, robot: &Robot) {
        let Robot {
            // `without_mechanism` records these three, the links by way of their reports.
            name: _,
            simulation: _,
            links: _,
            base,
            joints,
            frames,
            tendons,
            loops,
            sensors,
            groups,
            poses,
            rest,
            passthrough,
            pairs,
            // They give the actuators their names and their order.
            controls: _,
            start,
            // The formats list them among their losses.
            omissions: _,
            stand_ins: _,
            // Its effect is in the pairs.
            has_only_stated_exclusions: _,
        } = robot;
        let sharing_load = robot.load_sharing_joints(&Linkages::new(robot, &robot.tree()));
        for (index, joint) in joints.iter().enumerate() {
            self.joints.push(JointEntry::of(joint, rest[index], sharing_load.contains(&index), robot));
        }
        self.frames.extend(frames.iter().map(|frame| FrameEntry::of(frame, robot)));
        self.actuators.extend(robot.actuators().map(ActuatorEntry::of));
        self.tendons.extend(tendons.iter().map(|tendon| TendonEntry::of(tendon, robot)));
        self.loops.extend(loops.iter().map(|each| LoopEntry::of(each, robot)));
        self.sensors.extend(sensors.iter().map(|sensor| SensorEntry::of(sensor, robot)));
        for pair in pairs {
            let list = if pair.exclusion.is_some() { &mut self.exclusions } else { &mut self.kept_pairs };
            list.push(PairEntry::of(pair, robot));
        }
        // In a scene, an object's entry says how it moves and starts, and there are no groups or named poses.
        if self.kind == Kind::Robot {
            self.base = Some(*base);
            self.start = start.as_ref().map(Origin::from);
            self.groups = groups.iter().map(|group| GroupEntry::of(group, robot)).collect();
            self.poses = poses.iter().map(|pose| PoseEntry::of(pose, robot)).collect();
            self.passthrough = PassthroughEntry::of(passthrough);
        }
    }

    pub fn set_losses(&mut self, losses: &assetbuild_formats::Losses) {
        self.losses = recorded_losses(losses);
    }

    /// Lists the meshes that a scene shares with the others of its set. A robot has none.
    pub fn set_shared_files(&mut self, files: impl IntoIterator<Item = (String, Digest)>) {
        if let Some(scene) = &mut self.scene {
            scene.shared_files = files.into_iter().collect();
        }
    }

    /// The sources of the robot, or those of the scene's object of this name.
    pub fn sources(&self, object: Option<&str>) -> Option<&PartSources> {
        match (&self.sources, object) {
            (Sources::OfRobot(sources), None) => Some(sources),
            (Sources::OfScene(by_object), Some(object)) => by_object.get(object),
            _ => None,
        }
    }
}
