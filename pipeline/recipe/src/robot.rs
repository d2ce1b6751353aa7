//! The top level of a recipe.

use std::collections::BTreeMap;

use assetbuild_geometry::math::Groups;
use assetbuild_model::{Base, Frame, Joint, PairRules};

use crate::value::{Fields, Value};
use crate::{Recipe, joints, links, mass, structure};

const VERSION: usize = 1;
const KEYS: [&str; 13] = [
    "version",
    "name",
    "base",
    "materials",
    "defaults",
    "parts",
    "links",
    "actuators",
    "joints",
    "frames",
    "poses",
    "expect_mass",
    "self_collision",
];

/// `None` only after an error.
pub fn read(root: Value) -> Option<Recipe> {
    if root.is_null() {
        return root.fail("the recipe is empty", "start it with `version: 1`, `name`, `base` and `links`");
    }
    // Before the keys, which another version may have more of.
    if let Some((_, version)) =
        root.is_map().then(|| root.entries()).into_iter().flatten().find(|(key, _)| key == "version")
        && version.text()? != VERSION.to_string()
    {
        let message = format!("this assetbuild reads recipes of version {VERSION}, and not {}", version.text()?);
        return version.fail(message, format!("upgrade assetbuild, or write `version: {VERSION}`"));
    }
    let top = root.fields("a recipe", &KEYS)?;
    let name = model_name(&top);
    let base = top
        .get("base")
        .map_or(Some(Base::Fixed), |base| base.choice(&[("fixed", Base::Fixed), ("floating", Base::Floating)]));
    let links = links::read(&top);
    if let Some(empty) = top.get("links").filter(|value| links.links.is_empty() && (value.is_map() || value.is_null()))
    {
        empty.key().error("a robot needs a link", "add one, like `base: {source: base.step, material: aluminium}`");
    }

    let actuators = top.section("actuators").into_iter().map(|(name, value)| (name, joints::actuator(value))).collect();
    let (mut joints, mut values, mut indices) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (name, value) in top.section("joints") {
        let joint = joints::joint(&name, value, &links.indices, &actuators);
        indices.insert(name, joint.is_some().then_some(joints.len()));
        values.extend(joint.is_some().then_some(value));
        joints.extend(joint);
    }
    let is_complete = joints.len() == indices.len()
        && top.get("joints").map_or(!top.mentions("joints"), |all| all.is_map() || all.is_null());
    structure::check(&links, &joints, &values, base, is_complete);
    let pair_rules = top.get("self_collision").and_then(|rules| pair_rules(rules, &links.indices, &joints));

    Some(Recipe {
        frames: top
            .section("frames")
            .into_iter()
            .filter_map(|(name, value)| frame(name, value, &links.indices))
            .collect(),
        poses: top
            .section("poses")
            .into_iter()
            .map(|(name, value)| joints::pose(name, value, &joints, &indices))
            .collect(),
        expect_mass: top.get("expect_mass").and_then(mass::expectation),
        place: top.get("name").unwrap_or(root).place(),
        pair_rules: pair_rules.unwrap_or_default(),
        name: name?,
        base: base?,
        parts: links.parts.into_iter().collect::<Option<_>>()?,
        links: links.links,
        joints,
    })
}

/// The name of the model's folder and files.
fn model_name(top: &Fields) -> Option<String> {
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

fn frame(name: String, value: Value, links: &BTreeMap<String, usize>) -> Option<Frame> {
    if links.contains_key(&name) || name == "world" {
        value
            .key()
            .error(format!("the frame `{name}` has the name of a link"), "rename it, as a frame is a link in URDF");
    }
    let fields = value.fields("a frame", &["link", "xyz", "rpy"])?;
    let pose = fields.pose();
    Some(Frame { name, link: *fields.require("link", "a link's name")?.refer(links, "link")?, pose })
}

fn pair_rules(value: Value, links: &BTreeMap<String, usize>, joints: &[Joint]) -> Option<PairRules> {
    let fields = value.fields("`self_collision`", &["exclude", "keep"])?;
    let mut welded = Groups::new(links.len());
    joints.iter().filter(|joint| !joint.moves()).for_each(|joint| welded.join(joint.parent as u32, joint.child as u32));
    let mut rules = PairRules::default();
    for (key, item) in ["exclude", "keep"]
        .into_iter()
        .flat_map(|key| fields.get(key).and_then(Value::list).into_iter().flatten().map(move |item| (key, item)))
    {
        let Some(&[first, second]) = item.is_list().then(|| item.list()).flatten().as_deref() else {
            item.expected::<()>("a list of pairs of links", "[[base, hand]]");
            continue;
        };
        let [Some(&a), Some(&b)] = [first, second].map(|name| name.refer(links, "link")) else { continue };
        let pair = [a.min(b), a.max(b)];
        match key {
            _ if a == b => item.error("a link never collides with itself", "name two links"),
            "exclude" => rules.exclude.push(pair),
            _ if rules.exclude.contains(&pair) => {
                item.error("this pair is both excluded and kept", "remove one of the two")
            }
            _ if welded.find(a as u32) == welded.find(b as u32) => {
                item.error("links that are fixed to each other cannot collide", "remove this pair")
            }
            _ => rules.keep.push(pair),
        }
    }
    Some(rules)
}
