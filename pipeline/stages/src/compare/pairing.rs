//! Finds which links, joints and frames of two models are the same under other names.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{entries, numbers};

/// From the first model's names to the second's.
type Names = BTreeMap<String, String>;

/// In metres. Frames further apart are not the same one.
const NEAREST_FRAMES: f64 = 0.02;

fn text<'a>(entry: &'a Value, key: &str) -> &'a str {
    entry[key].as_str().unwrap_or_default()
}

fn distance(a: &Value, b: &Value) -> f64 {
    let [a, b] = [a, b].map(|value| numbers(value).unwrap_or_default());
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

struct Pairs {
    names: Names,
    taken: BTreeSet<String>,
}

impl Pairs {
    fn by_name([before, after]: [&Value; 2], list: &str) -> Self {
        let [old, new] = [before, after]
            .map(|side| entries(side, list).iter().map(|each| text(each, "name").to_owned()).collect::<BTreeSet<_>>());
        Self { names: (&old & &new).into_iter().map(|name| (name.clone(), name)).collect(), taken: &old & &new }
    }

    fn add(&mut self, old: &str, new: &str) -> bool {
        let is_free = !self.names.contains_key(old) && self.taken.insert(new.to_owned());
        self.names.extend(is_free.then(|| (old.to_owned(), new.to_owned())));
        is_free
    }

    /// The closest first. Returns whether any was new.
    fn add_best(&mut self, mut candidates: Vec<(f64, &str, &str)>) -> bool {
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
        candidates.into_iter().filter(|(_, old, new)| self.add(old, new)).count() > 0
    }

    fn are_same(&self, old: &str, new: &str) -> bool {
        self.names.get(old).is_some_and(|known| known == new)
    }
}

fn both<'a>([before, after]: [&'a Value; 2], list: &'a str) -> impl Iterator<Item = (&'a Value, &'a Value)> {
    entries(before, list).iter().flat_map(move |old| entries(after, list).iter().map(move |new| (old, new)))
}

/// Those that joints of one name carry; the roots; and then, down the tree, those on joints of one type that lie closest.
fn links(sides: [&Value; 2]) -> Pairs {
    let mut links = Pairs::by_name(sides, "links");
    if sides.iter().any(|side| entries(side, "links").len() == links.names.len()) {
        return links;
    }
    for (old, new) in both(sides, "joints").filter(|(old, new)| old["name"] == new["name"]) {
        links.add(text(old, "child"), text(new, "child"));
    }
    loop {
        let is_alike = |(old, new): &(&Value, &Value)| {
            (old["type"] == "fixed", old["type"] == "prismatic") == (new["type"] == "fixed", new["type"] == "prismatic")
        };
        let mut candidates = Vec::new();
        for (old, new) in both(sides, "joints").filter(is_alike) {
            for (known, sought) in [("parent", "child"), ("child", "parent")] {
                if links.are_same(text(old, known), text(new, known)) {
                    candidates.push((distance(&old["xyz"], &new["xyz"]), text(old, sought), text(new, sought)));
                }
            }
        }
        let [old, new] = sides.map(|side| {
            let is_root = |link: &&Value| entries(side, "joints").iter().all(|joint| joint["child"] != link["name"]);
            entries(side, "links").iter().find(is_root).map_or("", |root| text(root, "name"))
        });
        if !links.add_best(candidates) && !links.add(old, new) {
            return links;
        }
    }
}

fn rename(value: &mut Value, names: &Names) {
    match value {
        Value::String(name) => *name = names.get(name).unwrap_or(name).clone(),
        Value::Array(items) => items.iter_mut().for_each(|item| rename(item, names)),
        Value::Object(by_name) => {
            *by_name = std::mem::take(by_name)
                .into_iter()
                .map(|(name, value)| (names.get(&name).cloned().unwrap_or(name), value))
                .collect()
        }
        _ => {}
    }
}

/// The first manifest in the second's names, and the kind and the two names of whatever differs in that.
pub fn aligned(sides: [&Value; 2]) -> (Value, Vec<[String; 3]>) {
    let (links, [mut joints, mut frames, mut actuators]) =
        (links(sides), ["joints", "frames", "actuators"].map(|list| Pairs::by_name(sides, list)));
    let is_left = |pairs: &Pairs, list: &str| sides.iter().all(|side| entries(side, list).len() > pairs.names.len());
    if is_left(&joints, "joints") {
        both(sides, "joints")
            .filter(|(old, new)| links.are_same(text(old, "child"), text(new, "child")))
            .for_each(|(old, new)| _ = joints.add(text(old, "name"), text(new, "name")));
    }
    if is_left(&frames, "frames") {
        let near = both(sides, "frames").filter(|(old, new)| links.are_same(text(old, "link"), text(new, "link")));
        let near = near.map(|(old, new)| (distance(&old["xyz"], &new["xyz"]), text(old, "name"), text(new, "name")));
        frames.add_best(near.filter(|candidate| candidate.0 < NEAREST_FRAMES).collect());
    }
    if is_left(&actuators, "actuators") {
        let is_on_same = |(old, new): &(&Value, &Value)| {
            old["target"] == new["target"] || joints.are_same(text(old, "target"), text(new, "target"))
        };
        both(sides, "actuators")
            .filter(is_on_same)
            .for_each(|(old, new)| _ = actuators.add(text(old, "name"), text(new, "name")));
    }
    let mut before = sides[0].clone();
    let uses: [(&Pairs, &[(&str, &str)]); 4] = [
        (
            &links,
            &[
                ("links", "/name"),
                ("joints", "/parent"),
                ("joints", "/child"),
                ("frames", "/link"),
                ("loops", "/links"),
                ("exclusions", "/links"),
                ("findings", "/link"),
            ],
        ),
        (
            &joints,
            &[
                ("joints", "/name"),
                ("joints", "/mimic/joint"),
                ("actuators", "/target"),
                ("tendons", "/joints"),
                ("poses", "/positions"),
                ("sensors", "/on"),
            ],
        ),
        (&frames, &[("frames", "/name"), ("tendons", "/path"), ("sensors", "/on")]),
        (&actuators, &[("actuators", "/name")]),
    ];
    let mut renamed = Vec::new();
    for (pairs, fields) in uses {
        for &(list, field) in fields {
            let all = before[list].as_array_mut().into_iter().flatten();
            all.filter_map(|entry| entry.pointer_mut(field)).for_each(|value| rename(value, &pairs.names));
        }
        let kind = fields[0].0.trim_end_matches('s');
        renamed.extend(
            pairs
                .names
                .iter()
                .filter(|(old, new)| old != new)
                .map(|(old, new)| [kind.to_owned(), old.clone(), new.clone()]),
        );
    }
    (before, renamed)
}
