//! Seeded sequences of the page's actions, judged by another reading of the recipe: as plain data, through serde.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::page_edits::serve_assembly;

const RECIPE: &str = r#"# note 1.
name: head
assembly:
   source: pan_tilt.step  # note 2.
   up: y
   parts:
   - {select: "**/screw*", role: ignored}
defaults: {material: pla, collision: box, visual: {tolerance: 2 mm}}

links:
   base: {select: [base plate, pan servo]}  # note 3.
   yoke:
      # note 4.
      select:
         - pan servo/horn  # note 5.
         - yoke
         - "tilt *"
   boom: {select: [boom,  # note 6.
                   camera, tilt servo/horn]}
joints:
   pan: {type: continuous, parent: base, child: yoke, at: {part: pan servo/horn, shaft: 20 mm}}
   tilt:
      type: revolute  # note 7.
      parent: yoke
      child: boom
      xyz: [0, 85 mm, 17.5 mm]
      axis: z
      range: [-1, 90 deg]  # note 8.
poses: {home: {tilt: 10 deg}}  # note 9."#;
const NOTES: usize = 9;
const KINDS_OF_ACTION: usize = 11;

/// The numbers from which an action is made, once the model is known.
#[derive(Clone, Debug)]
struct Dice {
    kind: usize,
    choices: [usize; 3],
    figure: f64,
}

/// An action, and the paths of the recipe at or below which it may change something. `*` is any key.
fn action(dice: &Dice, model: &Value) -> Option<(Value, Vec<String>)> {
    let pick = |list: &str, die: usize| {
        let all = model[list].as_array().unwrap();
        let index = dice.choices[die].checked_rem(all.len())?;
        Some((index, all[index]["name"].as_str().unwrap().to_owned()))
    };
    let (part, _) = pick("parts", 0)?;
    let (other_part, _) = pick("parts", 1)?;
    let (_, link) = pick("links", 2)?;
    let (_, joint) = pick("joints", 2)?;
    let fresh = format!("new {}", dice.choices[0]);
    let of_joint = |keys: &[&str]| Vec::from_iter(keys.iter().map(|key| format!("joints.{joint}.{key}")));
    let in_poses = vec![format!("poses.*.{joint}")];
    let paths = |all: &[&str]| Vec::from_iter(all.iter().map(|path| path.to_string()));
    let structure = paths(&["links", "joints", "frames.*.link", "poses"]);
    let seat = json!({"part": part, "point": [0.01, dice.figure / 100.0, 0], "axis": [0, 0.6, 0.8], "round": null});
    Some(match dice.kind {
        0 => (json!({"type": "move_parts", "parts": [part, other_part], "link": link}), structure),
        1 => (json!({"type": "move_parts", "parts": [part], "link": fresh}), structure),
        2 => (json!({"type": "flip", "joint": joint}), [of_joint(&["axis", "range", "offset"]), in_poses].concat()),
        3 => {
            let action = json!({"type": "set_zero", "joint": joint, "position": dice.figure});
            (action, [of_joint(&["range", "offset"]), in_poses].concat())
        }
        4 => {
            let action = json!({"type": "set_limit", "joint": joint, "end": "upper", "position": 2.0 + dice.figure});
            (action, of_joint(&["range", "type"]))
        }
        5 => (json!({"type": "set_actuator", "joint": joint, "actuator": "sts3215"}), of_joint(&["actuator"])),
        6 => {
            let action =
                json!({"type": "set_property", "target": {"parts": [part]}, "property": "material", "value": "abs"});
            (action, paths(&["assembly.parts"]))
        }
        7 => {
            (json!({"type": "add_frame", "name": fresh, "seat": seat, "outward": "z"}), vec![format!("frames.{fresh}")])
        }
        8 => (json!({"type": "save_pose", "name": fresh, "positions": model["rest"]}), vec![format!("poses.{fresh}")]),
        9 => {
            let carrier = model["joints"].as_array().unwrap().iter().find(|it| it["name"] == joint)?;
            let child = &model["links"][carrier["child"].as_u64()? as usize]["name"];
            let action = json!({"type": "place_joint", "child": child, "kind": "revolute", "seat": seat});
            (action, of_joint(&["type", "at", "xyz", "axis", "range"]))
        }
        _ => {
            let dab = json!({"part": part, "center": [0, 0, 0.01], "radius": 0.004});
            (
                json!({"type": "paint", "demand": {"keep": "tight", "tolerance": 0.5}, "dabs": [dab]}),
                paths(&["assembly.parts"]),
            )
        }
    })
}

/// The values of a recipe by their paths, in the order in which they are written.
fn values(text: &str) -> Vec<(String, Value)> {
    fn flatten(path: String, value: Value, all: &mut Vec<(String, Value)>) {
        let Value::Object(entries) = value else { return all.push((path, value)) };
        for (key, inner) in entries {
            flatten(format!("{path}{key}."), inner, all);
        }
    }
    let mut all = Vec::new();
    flatten(String::new(), serde_saphyr::from_str(text).unwrap(), &mut all);
    all
}

fn is_within(path: &str, pattern: &str) -> bool {
    let mut keys = path.split('.');
    pattern.split('.').all(|wanted| keys.next().is_some_and(|key| wanted == "*" || wanted == key))
}

/// By part, the name of its link.
fn owners(model: &Value) -> BTreeMap<String, Value> {
    let owner = |part: &Value| {
        (part["path"].to_string(), model["links"][part["link"].as_u64().unwrap() as usize]["name"].clone())
    };
    model["parts"].as_array().unwrap().iter().map(owner).collect()
}

#[test]
fn each_action_changes_only_what_it_names_and_undo_restores_the_bytes() {
    let served = serve_assembly(RECIPE);
    let read = || served.project.read("assetbuild.yaml");
    let kinds_saved = std::cell::RefCell::new(BTreeSet::new());
    let dice = (0..KINDS_OF_ACTION, prop::array::uniform3(0..1000usize), -1.0..1.0f64);
    let sequences = prop::collection::vec(dice.prop_map(|(kind, choices, figure)| Dice { kind, choices, figure }), 6);
    let config = ProptestConfig {
        cases: 20,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let outcome = TestRunner::new(config).run(&sequences, |sequence| {
        let mut texts = Vec::new();
        for dice in sequence {
            let model = served.model();
            let Some((action, allowed)) = action(&dice, &model) else { continue };
            let before = read();
            let outcome = served.act(action.clone());
            let after = read();
            if after == before {
                continue;
            }
            prop_assert!(outcome.is_ok());
            kinds_saved.borrow_mut().insert(dice.kind);
            let unnamed = |text: &str| {
                Vec::from_iter(
                    values(text).into_iter().filter(|(path, _)| !allowed.iter().any(|it| is_within(path, it))),
                )
            };
            prop_assert_eq!(unnamed(&before), unnamed(&after), "{}\n{}", action, after);
            for note in 1..=NOTES {
                prop_assert!(after.contains(&format!("# note {note}.")), "{}\n{}", action, after);
            }
            let mut expected = owners(&model);
            for part in action["parts"].as_array().into_iter().flatten() {
                expected.insert(
                    model["parts"][part.as_u64().unwrap() as usize]["path"].to_string(),
                    action["link"].clone(),
                );
            }
            prop_assert_eq!(owners(&served.model()), expected, "{}\n{}", action, after);
            texts.push(before);
        }
        for before in texts.into_iter().rev() {
            served.submit(&json!("undo")).unwrap();
            prop_assert_eq!(read(), before);
        }
        Ok(())
    });
    outcome.unwrap();
    assert_eq!(kinds_saved.into_inner().len(), KINDS_OF_ACTION);
}
