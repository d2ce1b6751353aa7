//! What things are, how they relate, and when a task is done. None of it changes geometry or physics.

use std::collections::BTreeMap;

use serde_json::json;

use super::{Object, Section, TERRAIN};
use crate::joints::motion;
use crate::units::{LENGTH, TIME};
use crate::value::{Fields, Value};

const RELATIONS: [&str; 3] = ["on", "inside", "near"];
const BOUNDS: [&str; 2] = ["at_least", "at_most"];

/// Whatever can be named: objects, their links and frames, and terrain.
struct Known<'a> {
    things: BTreeMap<String, ()>,
    objects: &'a [Object],
}

impl Known<'_> {
    fn thing(&self, value: Value) -> Option<String> {
        value.refer(&self.things, "object, link or frame").and(value.text())
    }

    fn condition(&self, value: Value) -> Option<serde_json::Value> {
        let fields =
            value.fields("a condition", &[&["object", "joint", "within", "for"][..], &RELATIONS, &BOUNDS].concat())?;
        let mut condition = if let Some(joint) = fields.get("joint") {
            fields.forbid(&[&["object", "within"][..], &RELATIONS].concat(), "beside `joint`");
            self.of_joint(joint, &fields)?
        } else {
            fields.forbid(&BOUNDS, "without `joint`");
            let object = fields.require("object", "cup").and_then(|object| self.thing(object));
            let mut given = RELATIONS.into_iter().filter_map(|relation| Some((relation, fields.get(relation)?)));
            let (Some((relation, other)), None) = (given.next(), given.next()) else {
                return value.key().fail(
                    "a condition on an object has one of `on`, `inside` and `near`",
                    "write it like `{object: cup, on: table}`",
                );
            };
            let mut condition = json!({"object": object?, relation: self.thing(other)?});
            match relation {
                "near" => condition["within"] = json!(fields.require_positive("within", &LENGTH)?),
                _ => fields.forbid(&["within"], "except beside `near`"),
            }
            condition
        };
        condition["for"] = json!(fields.amount("for", &TIME));
        Some(condition)
    }

    fn of_joint(&self, name: Value, fields: &Fields) -> Option<serde_json::Value> {
        let all = self.objects.iter().flat_map(|object| {
            let moving = object.recipe.robot.joints.iter().filter(|joint| joint.moves() && !joint.is_of_ball());
            moving.map(|joint| (format!("{}/{}", object.name, joint.name), joint))
        });
        let joint = *name.refer(&all.collect(), "joint")?;
        let [least, most] =
            BOUNDS.map(|key| fields.get(key).and_then(|it| it.quantity(&motion(joint.slides()).position)));
        let [lower, upper] = joint.range.unwrap_or([f64::MIN, f64::MAX]);
        if !BOUNDS.iter().any(|key| fields.mentions(key)) {
            fields.require("at_least", "0.1");
        } else if least.unwrap_or(lower).max(lower) > most.unwrap_or(upper).min(upper) {
            name.error("no position of this joint meets the condition", "bring its bounds within the joint's range");
        }
        Some(json!({"joint": name.text()?, "at_least": least, "at_most": most}))
    }
}

pub fn read(top: &Fields, objects: &[Object], terrain: &[Section]) -> serde_json::Value {
    let inner = objects.iter().flat_map(|object| {
        let robot = &object.recipe.robot;
        let own = robot.links.iter().map(|link| &link.name).chain(robot.frames.iter().map(|frame| &frame.name));
        own.map(|own| format!("{}/{own}", object.name)).chain([object.name.clone()])
    });
    let ground = terrain.iter().flat_map(|section| [section.name.clone(), TERRAIN.into()]);
    let known = Known { things: inner.chain(ground).map(|name| (name, ())).collect(), objects };
    let relation = |subject: &str, relation: &str, object: &str| json!({"subject": subject, "relation": relation, "object": object});
    let resting = objects.iter().filter_map(|it| Some(relation(&it.name, "on", &it.support?.name(objects, terrain))));
    let stated = top.get("relations").and_then(Value::list).into_iter().flatten().filter_map(|item| {
        let Ok([subject, word, object]) = <[Value; 3]>::try_from(item.list()?) else {
            return item.expected("a list of a subject, a relation and an object", "[[cup, belongs_in, cabinet]]");
        };
        let [subject, object] = [subject, object].map(|end| known.thing(end));
        Some(relation(&subject?, &word.name()?, &object?))
    });
    let described = objects.iter().map(|it| {
        (&it.name, json!({"category": it.labels.category, "affordances": it.labels.affordances, "state": it.state}))
    });
    let success = top.section("success").into_iter().filter_map(|(name, value)| Some((name, known.condition(value)?)));
    json!({
        "objects": described.collect::<serde_json::Value>(),
        "relations": resting.chain(stated).collect::<Vec<_>>(),
        "success": success.collect::<serde_json::Value>(),
    })
}
