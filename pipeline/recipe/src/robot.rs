//! The top level of a recipe.

use std::collections::BTreeSet;

use assetbuild_geometry::Pose;
use assetbuild_model::{Base, Diagnostic, Frame};

use crate::draft::{Draft, GROUPS, SENSORS};
use crate::expand::Expander;
use crate::joints::{self, Joints};
use crate::value::{Fields, Value};
use crate::{
    Recipe, actuators, assembly, instances, links, mass, mechanisms, passthrough, poses, sensors, settings, structure,
};

/// Those that expansion has dealt with. One that is still there is a duplicate.
pub const EXPANDED: [&str; 4] = ["version", "include", "parameters", "variants"];
pub const OWN_KEYS: &[&str] = &[
    "name",
    "base",
    "materials",
    "defaults",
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
    "self_collision",
    "simulation",
    "waive",
    "formats",
    "ros2",
    "passthrough",
];

pub fn fields(root: Value) -> Option<Fields> {
    let top = root.fields("a recipe", &[&EXPANDED[..], OWN_KEYS].concat())?;
    for (key, value) in EXPANDED.into_iter().filter_map(|key| Some((key, top.get(key)?))) {
        value.key().error(format!("the key `{key}` is a duplicate"), "join the two");
    }
    Some(top)
}

/// `None` only after an error.
pub fn read(root: Value, expander: &Expander) -> Option<Recipe> {
    let top = fields(root)?;
    let (name, outputs, passthrough) = (model_name(&top), settings::outputs(&top), passthrough::read(&top));
    let (simulation, expect_mass) =
        (top.get("simulation").and_then(settings::simulation), top.get("expect_mass").and_then(mass::expectation));
    let mut draft = draft(&top, expander, true)?;
    draft.robot.controls = top.get("controls").map(|value| actuators::controls(value, &draft)).unwrap_or_default();
    structure::check_whole(&draft);
    poses::solve(&mut draft);
    let Draft { robot, parts, links, joint_places, loop_places, pair_rules, waivers, .. } = draft;
    Some(Recipe {
        robot: assetbuild_model::Robot {
            name: name?,
            simulation: simulation.unwrap_or_default(),
            passthrough,
            ..robot
        },
        place: top.get("name").unwrap_or(root).place(),
        parts: parts.into_iter().collect::<Option<_>>()?,
        links,
        joint_places,
        loop_places,
        pair_rules,
        expect_mass,
        waivers,
        outputs,
        converted_from: None,
    })
}

/// `None` unless its links form one tree. An instance's `base` has no effect.
pub fn draft<'r>(top: &Fields, expander: &'r Expander, is_top: bool) -> Option<Draft<'r>> {
    let mut draft = Draft::new(&expander.reader);
    if !top.mentions("instances") {
        top.require("links", "{base: {source: base.step, material: aluminium}}");
    }
    if let Some(value) = top.get("passthrough").filter(|_| !is_top) {
        let message = "an instance's top-level `passthrough` is left out; move it to a link, or to the outer recipe";
        value.key().report(Diagnostic::warning(message));
    }
    links::read(top, expander.surveyor, &mut draft);
    let mut instances = Vec::new();
    for (name, value) in top.section("instances") {
        // Without an instance's names, all that refers to them would seem wrong too.
        instances.push(instances::begin(&name, value, expander, &mut draft)?);
        structure::check_size(&draft)?;
    }
    if draft.links.is_empty() {
        let empty = top.get("links").or(top.get("instances")).filter(|value| value.is_map() || value.is_null())?;
        return empty
            .key()
            .fail("a robot needs a link", "add one, like `base: {source: base.step, material: aluminium}`");
    }
    top.section("frames").into_iter().for_each(|(name, value)| _ = frame(name, value, &mut draft));

    let actuators = top.section("actuators").into_iter().map(|(name, value)| (name, actuators::fields(value)));
    let mut joints = Joints { actuators: actuators.collect(), mimics: Vec::new() };
    let mut is_complete = top.get("joints").map_or(!top.mentions("joints"), |all| all.is_map() || all.is_null());
    let later =
        instances.split_off(if top.position("instances") < top.position("joints") { instances.len() } else { 0 });
    instances.into_iter().for_each(|instance| instance.finish(&mut draft));
    // An entry that holds nothing but a `mimic` gives it to a joint of an instance.
    let is_coupling = |value: &Value| value.is_map() && matches!(&value.entries()[..], [(key, _)] if key == "mimic");
    let (couplings, own): (Vec<_>, Vec<_>) =
        top.section("joints").into_iter().partition(|(_, value)| is_coupling(value));
    for (name, value) in own {
        if joints.add(&name, value, &mut draft).is_none() {
            is_complete = false;
            draft.joint_indices.insert(name, None);
        }
    }
    later.into_iter().for_each(|instance| instance.finish(&mut draft));
    couplings.into_iter().for_each(|(_, value)| _ = joints.couple(value, &draft));
    let base = top.get("base").and_then(|value| base(value, &mut joints, is_top.then_some(&mut draft)));
    draft.robot.base = base.unwrap_or_default();
    for &(follower, value) in &joints.mimics {
        draft.robot.joints[follower].mimic = mechanisms::mimic(follower, value, &draft);
    }
    mechanisms::flatten_mimics(&mut draft);
    for (name, value) in top.section("tendons") {
        let tendon = mechanisms::tendon(name, value, &joints.actuators, &mut draft);
        draft.robot.tendons.extend(tendon);
    }
    for (name, value) in top.section("sensors") {
        draft.claim(SENSORS, &name, &value.key().place());
        draft.robot.sensors.extend(sensors::read(name, value, &draft));
    }
    for (name, value) in top.section("groups") {
        draft.claim(GROUPS, &name, &value.key().place());
        draft.robot.groups.extend(settings::group(name, value, &draft));
    }
    top.section("poses").into_iter().for_each(|(name, value)| poses::read(name, value, &mut draft));
    top.get("self_collision").into_iter().for_each(|rules| settings::pair_rules(rules, &mut draft));
    for value in top.get("waive").into_iter().flat_map(Value::one_or_more) {
        draft.waivers.extend(settings::waiver(value, &draft));
    }

    structure::check_size(&draft)?;
    structure::check_tree(&draft, is_complete)?;
    let saved = assembly::rebase(&mut draft);
    let closed = saved.unwrap_or_else(|| draft.robot.tree().link_poses(&vec![0.0; draft.robot.joints.len()]));
    for (name, value) in top.section("loops") {
        let Some(closing) = mechanisms::closing(name, value, &closed, &mut draft) else { continue };
        draft.robot.loops.push(closing);
        draft.loop_places.push(value.key().place());
    }
    Some(draft)
}

/// A planar base adds a fixed root to the draft, and a planar joint `base` from it.
fn base<'a>(value: Value<'a>, joints: &mut Joints<'a>, draft: Option<&mut Draft>) -> Option<Base> {
    let keys = [&["type", "xyz", "rpy", "axis"][..], &joints::PLANAR].concat();
    let fields = if value.is_map() { value.fields("`base`", &keys)? } else { Fields::empty(value) };
    let kinds = [("fixed", Base::Fixed), ("floating", Base::Floating), ("planar", Base::Planar)];
    let base = if value.is_map() { fields.require("type", "planar")? } else { value }.choice(&kinds)?;
    fields.forbid(if base == Base::Floating { &[] } else { &keys[1..3] }, "except for a floating base");
    if base != Base::Planar {
        fields.forbid(&keys[3..], "except for a planar base");
        let start = (fields.mentions("xyz") || fields.mentions("rpy")).then(|| fields.pose());
        draft.into_iter().for_each(|draft| draft.robot.start = start);
    } else if let Some(draft) = draft {
        let children: BTreeSet<usize> = draft.robot.joints.iter().map(|joint| joint.child).collect();
        let root = (0..draft.links.len()).find(|link| !children.contains(link))?;
        let anchor = draft.generate_link("base_anchor".into(), &value.place());
        joints.connect(
            joints::planar("base", &fields, &joints.actuators),
            [anchor, root],
            Pose::IDENTITY,
            &fields,
            draft,
        );
    }
    Some(base)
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

fn frame(name: String, value: Value, draft: &mut Draft) -> Option<()> {
    if name == "world" {
        value.key().error("a frame cannot be called `world`", "rename it, as a frame is a link in URDF");
    }
    let fields = value.fields("a frame", &["link", "xyz", "rpy", "at", "joint", "mjcf_attributes"])?;
    let (joint, mjcf_attributes) = (fields.get("joint").and_then(Value::name), passthrough::mjcf_attributes(&fields));
    let link = fields.require("link", "a link's name").and_then(|link| draft.link(link));
    let (pose, _) = assembly::locate(&fields, link, draft);
    // Kept after an error, so that its sensors are not reported too.
    draft.add_frame(Frame { name, link: link.unwrap_or(0), pose, joint, mjcf_attributes }, &value.key().place());
    Some(())
}
