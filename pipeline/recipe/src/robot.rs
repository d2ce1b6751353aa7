//! The top level of a recipe.

use std::sync::Arc;

use assetbuild_model::{Diagnostic, Frame, Group, Robot};

use crate::assembly::StatedFrame;
use crate::assembly::layout::Layout;
use crate::draft::{Draft, Namespace};
use crate::expand::Expander;
use crate::instances::Instance;
use crate::joints::JointReader;
use crate::value::{Fields, Value};
use crate::{
    Recipe, actuators, assembly, base, collision, instances, links, loops, mass, mimics, passthrough, poses, sensors,
    settings, structure, tendons,
};

/// The keys that expansion removes. One that is still there is a duplicate.
pub const EXPANDED: [&str; 4] = ["version", "include", "parameters", "variants"];
/// The keys of a recipe once it is expanded.
pub const OWN_KEYS: &[&str] = &[
    "name",
    "base",
    "materials",
    "defaults",
    "collision",
    "assembly",
    "parts",
    "links",
    "instances",
    "actuators",
    "joints",
    "loops",
    "tendons",
    "frames",
    "controls",
    "sensors",
    "groups",
    "poses",
    "expect_mass",
    "merge_fixed",
    "self_collision",
    "simulation",
    "waive",
    "formats",
    "ros2",
    "passthrough",
];

/// How a recipe's file is used.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    WholeRobot,
    /// It is part of another robot, so its `base` and its top-level `collision` and `passthrough` have no effect.
    Instance,
}

/// The top-level keys of an expanded recipe.
pub fn fields(root: Value) -> Option<Fields> {
    let top = root.fields("a recipe", &[&EXPANDED[..], OWN_KEYS].concat())?;
    for (key, value) in EXPANDED.into_iter().filter_map(|key| Some((key, top.get(key)?))) {
        value.key().error(format!("the key `{key}` is a duplicate"), "join the two");
    }
    Some(top)
}

/// The recipe in an expanded tree. It is `None` only after an error.
pub fn read(root: Value, expander: &Expander) -> Option<Recipe> {
    let top = fields(root)?;
    let name = model_name(&top);
    let outputs = settings::outputs(&top);
    let passthrough = passthrough::read(&top, passthrough::Owner::Robot);
    let simulation = top.get("simulation").and_then(settings::simulation);
    let expect_mass = top.get("expect_mass").and_then(mass::expectation);
    let budget = top.get("collision").and_then(collision::robot_budget);
    let mut draft = draft(&top, expander, Use::WholeRobot)?;
    if let Some(controls) = top.get("controls") {
        draft.robot.controls = actuators::controls(controls, &draft);
    }
    if let Some(place) = &draft.idle_budget
        && !top.mentions("collision")
    {
        let message = "an instance's top-level `collision` is left out; give the outer recipe a budget of its own";
        draft.reader.report(Diagnostic::warning(message).at(place));
    }
    structure::check_whole(&draft);
    poses::solve(&mut draft);
    let Draft { robot, parts, links, joint_places, loop_places, pair_rules, waivers, assembly, .. } = draft;
    let mut recipe = Recipe {
        robot: Robot { name: name?, simulation: simulation.unwrap_or_default(), passthrough, ..robot },
        place: top.get("name").unwrap_or(root).place(),
        parts: parts.into_iter().collect::<Option<_>>()?,
        links,
        joint_places,
        loop_places,
        pair_rules,
        budget,
        expect_mass,
        waivers,
        outputs,
        converted_from: None,
        layout: assembly.map(|assembly| Arc::new(Layout::of(assembly))),
    };
    if top.get("merge_fixed").and_then(Value::flag) == Some(true) && !expander.reader.has_failed_since(0) {
        crate::merge_fixed(&mut recipe);
    }
    Some(recipe)
}

/// Reads what one file and its instances hold. The draft is `None` unless its links form one tree.
pub fn draft<'r>(top: &Fields, expander: &'r Expander, usage: Use) -> Option<Draft<'r>> {
    let mut draft = Draft::new(&expander.reader);
    if usage == Use::Instance
        && let Some(value) = top.get("passthrough")
    {
        let message = "an instance's top-level `passthrough` is left out; move it to a link, or to the outer recipe";
        value.key().report(Diagnostic::warning(message));
    }
    if usage == Use::Instance {
        draft.idle_budget = top.get("collision").map(|value| value.key().place());
    }
    let instances = add_links(top, expander, &mut draft)?;
    for (name, value) in top.section("frames") {
        add_frame(name, value, &mut draft);
    }

    let mut joints = JointReader { actuators: actuators::read_all(top.section("actuators")), mimics: Vec::new() };
    let has_every_joint = add_joints(top, instances, &mut joints, &mut draft);
    if let Some(value) = top.get("base") {
        draft.robot.base = base::read(value, usage, &mut joints, &mut draft).unwrap_or_default();
    }
    for &(follower, value) in &joints.mimics {
        draft.robot.joints[follower].mimic = mimics::read(follower, value, &draft);
    }
    mimics::flatten(&mut draft);
    for (name, value) in top.section("tendons") {
        let tendon = tendons::read(name, value, &joints.actuators, &mut draft);
        draft.robot.tendons.extend(tendon);
    }
    add_sections_that_refer(top, &mut draft);

    structure::check_size(&draft)?;
    structure::check_tree(&draft, has_every_joint)?;
    add_loops(top, &mut draft);
    if let Some(value) = top.get("assembly") {
        assembly::audit(value, &draft);
    }
    Some(draft)
}

/// Adds the recipe's own links and those of its instances. Returns the instances, whose joints are still to be added.
fn add_links<'r>(top: &Fields, expander: &'r Expander, draft: &mut Draft<'r>) -> Option<Vec<Instance<'r>>> {
    if !top.mentions("instances") {
        top.require("links", "{base: {source: base.step, material: aluminium}}");
    }
    links::read(top, expander.surveyor, draft);
    let mut instances = Vec::new();
    for (name, value) in top.section("instances") {
        // Without an instance's names, all that refers to them would seem wrong too.
        instances.push(instances::begin(&name, value, expander, draft)?);
        structure::check_size(draft)?;
    }
    if draft.links.is_empty() {
        // A section that is missing, or is no mapping, has been reported as that.
        let section = top.get("links").or(top.get("instances"))?;
        if section.is_map() || section.is_null() {
            let remedy = "add one, like `base: {source: base.step, material: aluminium}`";
            section.key().error("a robot needs a link", remedy);
        }
        return None;
    }
    Some(instances)
}

/// Adds the recipe's own joints and the rest of its instances, in the order of their two sections. Returns whether
/// no joint was dropped for an error.
fn add_joints<'a>(
    top: &Fields<'a>,
    mut instances: Vec<Instance>,
    joints: &mut JointReader<'a>,
    draft: &mut Draft,
) -> bool {
    let mut has_every_joint = match top.get("joints") {
        Some(section) => section.is_map() || section.is_null(),
        None => !top.mentions("joints"),
    };
    if top.position("instances") < top.position("joints") {
        for instance in instances.drain(..) {
            instance.finish(draft);
        }
    }
    let mut couplings = Vec::new();
    for (name, value) in top.section("joints") {
        // An entry that holds nothing but a `mimic` gives it to a joint of an instance.
        if value.is_map() && matches!(&value.entries()[..], [(key, _)] if key == "mimic") {
            couplings.push(value);
        } else if joints.add(&name, value, draft).is_none() {
            has_every_joint = false;
            draft.joint_indices.insert(name, None);
        }
    }
    for instance in instances {
        instance.finish(draft);
    }
    for coupling in couplings {
        joints.couple(coupling, draft);
    }
    has_every_joint
}

/// Adds the sections that only refer to links, frames and joints, all of which are known by now.
fn add_sections_that_refer(top: &Fields, draft: &mut Draft) {
    for (name, value) in top.section("sensors") {
        draft.claim(Namespace::Sensors, &name, &value.key().place());
        draft.robot.sensors.extend(sensors::read(name, value, draft));
    }
    for (name, value) in top.section("groups") {
        draft.claim(Namespace::Groups, &name, &value.key().place());
        draft.robot.groups.extend(group(name, value, draft));
    }
    for (name, value) in top.section("poses") {
        poses::read(name, value, draft);
    }
    if let Some(rules) = top.get("self_collision") {
        settings::pair_rules(rules, draft);
    }
    for value in top.each("waive") {
        draft.waivers.extend(settings::waiver(value, draft));
    }
}

/// Adds the loops, which need the links' poses and so a whole tree. An assembly's links get their own frames first.
fn add_loops(top: &Fields, draft: &mut Draft) {
    let link_poses = match assembly::rebase(draft) {
        Some(as_saved) => as_saved,
        None => draft.robot.tree().link_poses(&vec![0.0; draft.robot.joints.len()]),
    };
    for (name, value) in top.section("loops") {
        if let Some(closing) = loops::read(name, value, &link_poses, draft) {
            draft.robot.loops.push(closing);
            draft.loop_places.push(value.key().place());
        }
    }
}

fn group(name: String, value: Value, draft: &Draft) -> Option<Group> {
    let names = value.list()?;
    if names.is_empty() {
        return value.expected("a list of joints", "[shoulder, elbow]");
    }
    Some(Group { name, joints: names.into_iter().filter_map(|name| draft.moving_joint(name)).collect() })
}

/// The name of the model's folder and files.
pub fn model_name(top: &Fields) -> Option<String> {
    let value = top.require("name", "my_robot")?;
    let name = value.name()?;
    if name.contains(['/', '\\']) || name.starts_with('.') {
        value.fail(
            format!("the name `{name}` is not one plain path segment"),
            "remove its slashes, and any dot at its start",
        )
    } else if name.eq_ignore_ascii_case("scene") {
        value.fail(
            "a model cannot be called `scene`",
            "choose another name, as `scene.xml` holds the floor and the light",
        )
    } else {
        Some(name)
    }
}

fn add_frame(name: String, value: Value, draft: &mut Draft) {
    if name == "world" {
        value.key().error("a frame cannot be called `world`", "rename it, as a frame is a link in URDF");
    }
    let Some(fields) = value.fields("a frame", &["link", "xyz", "rpy", "at", "joint", "mjcf_attributes"]) else {
        return;
    };
    let link = fields.require("link", "a link's name").and_then(|link| draft.link(link));
    let located = assembly::locate(&fields, link, draft);
    if let (Some(link), Some(assembly)) = (link, &mut draft.assembly)
        && assembly.holds(Some(link))
        && fields.mentions_any(&["at", "xyz"])
    {
        let point = located.pose.translation;
        let stated = StatedFrame { name: name.clone(), place: value.key().place(), link, point, leaf: located.leaf };
        assembly.stated_frames.push(stated);
    }
    let frame = Frame {
        name,
        // The frame is kept after an error, so that its sensors are not reported too.
        link: link.unwrap_or(0),
        pose: located.pose,
        joint: fields.get("joint").and_then(Value::name),
        mjcf_attributes: passthrough::mjcf_attributes(&fields),
    };
    draft.add_frame(frame, &value.key().place());
}
