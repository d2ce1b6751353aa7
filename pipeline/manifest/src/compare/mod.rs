//! What differs between two models, in physical terms. It reads their manifests alone.
//!
//! The entries are compared as JSON, field by field. So whatever a manifest records is compared, unless `scope` says
//! why it is not.

mod figures;
mod gravity;
mod pairing;
mod scope;
mod wording;

use std::collections::BTreeSet;

use assetbuild_digest::{Change, changes};
use assetbuild_model::{JointKind, Reason, word_enum};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::mechanism::{DrivenKind, PairEntry};
use crate::{Kind, Manifest};
pub use gravity::Gravity;
use scope::Scope;
use wording::UnitContext;
pub use wording::Words;

word_enum! {
    /// What a difference is about.
    pub enum Subject {
        Model = "model",
        Object = "object",
        Terrain = "terrain",
        Light = "light",
        Camera = "camera",
        Link = "link",
        Part = "part",
        Joint = "joint",
        Actuator = "actuator",
        Tendon = "tendon",
        Loop = "loop",
        Frame = "frame",
        Sensor = "sensor",
        Pose = "pose",
        Group = "group",
        Exclusion = "exclusion",
        Finding = "finding",
        /// A distribution of a scene.
        Range = "range",
    }
}

#[derive(Serialize)]
pub struct Difference {
    pub kind: Subject,
    /// `None` for the model as a whole, and for the order of a list.
    pub name: Option<String>,
    /// The path of the field, joined by dots. `None` where the whole entry is added or removed.
    pub property: Option<String>,
    pub before: Value,
    pub after: Value,
    #[serde(skip)]
    pub words: Words,
}

#[derive(Default, Serialize)]
pub struct Comparison {
    pub changes: Vec<Difference>,
    pub gravity: Vec<Gravity>,
    /// The files that are added, removed or changed.
    pub files: Vec<String>,
}

pub fn compare(before: &Manifest, after: &Manifest) -> Comparison {
    let (before, renamings) = pairing::in_new_names(before, after);
    let sides = [&before, after];
    let scope = Scope::of(&before, after);
    let mut comparison = Comparison::default();
    for &kind in Subject::ALL {
        if !scope.covers_subject(kind) {
            continue;
        }
        let old = entries(&before, after, kind, &scope);
        let new = entries(after, &before, kind, &scope);
        for change in changes(&old, &new) {
            comparison.changes.extend(difference(kind, change, sides, &scope));
        }
    }
    for renaming in renamings {
        let path = vec![renaming.new.clone(), "name".into()];
        let change = Change { path, before: renaming.old.into(), after: renaming.new.into() };
        comparison.changes.extend(difference(renaming.kind, change, sides, &scope));
    }
    if before.kind == Kind::Robot && after.kind == Kind::Robot {
        comparison.gravity = gravity::changes(&before, after, scope.noise()).unwrap_or_default();
    }
    if !scope.has_model_file() {
        let changed = changes(&json!(before.files), &json!(after.files));
        comparison.files = changed.into_iter().flat_map(|change| change.path).collect();
    }
    comparison
}

/// What a manifest says of one kind of subject: a list of named entries, or a mapping from names to entries.
/// `other` is the manifest that it is compared with.
fn entries(manifest: &Manifest, other: &Manifest, kind: Subject, scope: &Scope) -> Value {
    let scene = manifest.scene.as_ref();
    match kind {
        Subject::Model => json!({
            "name": manifest.name,
            "mass": manifest.mass,
            "base": manifest.base,
            "start": manifest.start,
            "gravity": scene.map(|scene| scene.gravity),
            "simulation": manifest.simulation,
            "contacts": manifest.contacts,
            "passthrough": manifest.passthrough,
            // A seed is a name and not an amount, so it is compared as text.
            "seed": scene.map(|scene| scene.seed.to_string()),
            "split": scene.and_then(|scene| scene.split.as_ref()),
        }),
        Subject::Object => scene.map_or(json!([]), |scene| json!(scene.objects)),
        Subject::Terrain => scene.map_or(json!([]), |scene| json!(scene.terrain)),
        Subject::Light => scene.map_or(json!([]), |scene| json!(scene.lights)),
        Subject::Camera => scene.map_or(json!([]), |scene| json!(scene.cameras)),
        Subject::Link => {
            let mut links = manifest.links.clone();
            for link in &mut links {
                link.parts.sort();
            }
            json!(links)
        }
        Subject::Part => json!(manifest.parts),
        Subject::Joint => json!(manifest.joints),
        Subject::Actuator => json!(manifest.actuators),
        Subject::Tendon => json!(manifest.tendons),
        Subject::Loop => json!(manifest.loops),
        Subject::Frame => json!(manifest.frames),
        Subject::Sensor => json!(manifest.sensors),
        Subject::Pose => json!(manifest.poses),
        Subject::Group => json!(manifest.groups),
        Subject::Exclusion => exclusions(manifest, other).into(),
        Subject::Finding => {
            let mut findings = Map::new();
            for finding in manifest.findings.iter().filter(|finding| scope.covers_finding(finding.code)) {
                let of_link = finding.link.as_ref().map_or(String::new(), |link| format!(" of {link}"));
                findings.insert(format!("{}{of_link}", finding.code), json!({"waived": finding.waived}));
            }
            findings.into()
        }
        Subject::Range => {
            let draws = scene.into_iter().flat_map(|scene| &scene.draws);
            draws.map(|(key, drawn)| (key, drawn.distribution.clone())).collect()
        }
    }
}

/// The excluded pairs by their names. Links that cannot meet behave alike whether or not they are excluded, so such a
/// pair counts only where the other manifest states it, as a model that was read back from its own file does.
fn exclusions(manifest: &Manifest, other: &Manifest) -> Map<String, Value> {
    let name = |PairEntry { links: [first, second], .. }: &PairEntry| {
        format!("{} and {}", first.min(second), first.max(second))
    };
    let stated_by_other: BTreeSet<String> =
        other.exclusions.iter().filter(|pair| pair.reason == Some(Reason::Recipe)).map(name).collect();
    let mut pairs = Map::new();
    for pair in &manifest.exclusions {
        if pair.reason != Some(Reason::Never) || stated_by_other.contains(&name(pair)) {
            pairs.insert(name(pair), json!({}));
        }
    }
    pairs
}

/// Describes a change among the entries of one kind, unless it is noise or lies outside the scope.
fn difference(kind: Subject, change: Change, sides: [&Manifest; 2], scope: &Scope) -> Option<Difference> {
    let Change { path, before, after } = change;
    let is_order = path == ["order"] && before.is_array();
    let (name, fields) = if kind == Subject::Model || is_order {
        (None, &path[..])
    } else {
        let (name, fields) = path.split_first()?;
        (Some(name.clone()), fields)
    };
    let is_covered = match fields.first() {
        Some(_) if is_order => scope.covers_order(kind),
        Some(field) => scope.covers_field(kind, field),
        None => true,
    };
    let property = if fields.is_empty() { None } else { Some(fields.join(".")) };
    if !is_covered || figures::is_noise(property.as_deref().unwrap_or_default(), &before, &after, scope.noise()) {
        return None;
    }
    let contexts = sides.map(|manifest| unit_context(manifest, kind, name.as_deref().unwrap_or_default(), fields));
    let words = wording::describe(property.as_deref(), [&before, &after], contexts);
    Some(Difference { kind, name, property, before, after, words })
}

/// Finds the joint or the tendon whose motion gives a field of the entry `name` its unit.
fn unit_context(manifest: &Manifest, kind: Subject, name: &str, fields: &[String]) -> UnitContext {
    let slides = |name: &str| {
        let joint = manifest.joints.iter().find(|joint| joint.name == name)?;
        Some(joint.kind == JointKind::Prismatic)
    };
    let mut context = UnitContext::default();
    match kind {
        Subject::Joint => context.slides = slides(name),
        Subject::Tendon => context.slides = Some(true),
        // These have the field `positions.JOINT`.
        Subject::Pose => context.slides = fields.get(1).and_then(|joint| slides(joint)),
        Subject::Object => context.slides = fields.get(1).and_then(|joint| slides(&format!("{name}/{joint}"))),
        Subject::Actuator => {
            if let Some(entry) = manifest.actuators.iter().find(|entry| entry.name == name) {
                context.slides = if entry.drives == DrivenKind::Tendon { Some(true) } else { slides(&entry.target) };
                context.control_is_position =
                    entry.actuator.kind.controls_position() && entry.actuator.gain == entry.actuator.kp;
            }
        }
        _ => {}
    }
    context
}
