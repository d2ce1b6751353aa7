//! What each action of the page writes, and what it refuses. `tests/browser` makes the same edits by pointing.

use serde_json::{Value, json};

use crate::served::Served;
use crate::support::{Project, repository};

const ARM: &str = "name: arm
defaults: {material: pla}
links:
  base: {shape: {box: [60 mm, 60 mm, 20 mm]}}
  upper: {shape: {box: [20 mm, 20 mm, 100 mm]}, xyz: [0, 0, 50 mm]}
  lower: {shape: {box: [20 mm, 20 mm, 100 mm]}, xyz: [0, 0, 50 mm]}
joints:
  shoulder: {type: revolute, parent: base, child: upper, xyz: [0, 0, 30 mm], axis: y, range: [-0.5, 60 deg]}  # mine
  elbow: {type: revolute, parent: upper, child: lower, xyz: [0, 0, 100 mm], axis: y, range: [-2, 2], mimic: shoulder}
poses:
  bent: {shoulder: 20 deg}
";

const HEAD: &str = r#"name: head
assembly:
  source: pan_tilt.step
  up: y
  parts:
    - {select: "**/screw*", attach: touching, collision: none}
defaults: {material: pla, collision: box, visual: {tolerance: 1 mm}}
links:
  base: {select: [base plate, pan servo, yoke, tilt servo], material: steel}
  boom: {select: [boom, camera, tilt servo/horn]}
joints:
  tilt: {type: continuous, parent: base, child: boom, at: {part: tilt servo/horn, shaft: 20 mm}}
frames:
  crown: {link: base, at: {part: yoke, face: y}}
"#;

fn serve(recipe: &str) -> Served {
    Served::start(Project::with(&[("assetbuild.yaml", &recipe)]), "--edit")
}

pub fn serve_assembly(recipe: &str) -> Served {
    let step = std::fs::read(repository("assets/pan_tilt.step")).unwrap();
    Served::start(Project::with(&[("assetbuild.yaml", &recipe), ("pan_tilt.step", &step)]), "--edit")
}

/// The action makes just these replacements in the recipe.
#[track_caller]
fn assert_edits(served: &Served, action: Value, replacements: &[(&str, &str)]) {
    let mut expected = served.project.read("assetbuild.yaml");
    for (old, new) in replacements {
        assert_eq!(expected.matches(old).count(), 1, "{old}");
        expected = expected.replace(old, new);
    }
    served.act(action).unwrap();
    assert_eq!(served.project.read("assetbuild.yaml"), expected);
}

#[track_caller]
fn assert_refused(served: &Served, action: Value, phrases: &[&str]) {
    let before = served.project.read("assetbuild.yaml");
    let refusal = served.act(action).unwrap_err();
    assert!(phrases.iter().all(|phrase| refusal.contains(phrase)), "{refusal}");
    assert_eq!(served.project.read("assetbuild.yaml"), before);
}

fn flip(joint: &str) -> Value {
    json!({"type": "flip", "joint": joint})
}

fn limit(joint: &str, end: &str, degrees: f64) -> Value {
    json!({"type": "set_limit", "joint": joint, "end": end, "position": degrees.to_radians()})
}

fn property(target: Value, property: &str, value: &str) -> Value {
    json!({"type": "set_property", "target": target, "property": property, "value": value})
}

#[test]
fn a_flip_and_a_new_zero_rename_every_position_of_the_joint() {
    let served = serve(ARM);
    let mimic = "mimic: {joint: shoulder, multiplier: -1}";
    let flipped = [("axis: y, range: [-0.5, 60 deg]", "axis: -y, range: [-60 deg, 0.5]"), (": 20 deg", ": -20 deg")];
    assert_edits(&served, flip("shoulder"), &[flipped[0], flipped[1], ("mimic: shoulder", mimic)]);
    let zero = json!({"type": "set_zero", "joint": "shoulder", "position": -20f64.to_radians()});
    let shifted = [
        ("[-60 deg, 0.5]", "[-40 deg, 0.8490659 rad], rpy: [0, 20 deg, 0]"),
        (": -20 deg", ": 0"),
        ("multiplier: -1", "multiplier: -1, offset: 20 deg"),
    ];
    assert_edits(&served, zero, &shifted);
}

#[test]
fn an_edit_that_would_break_the_recipe_is_not_saved() {
    let served = serve(ARM);
    assert_refused(
        &served,
        limit("shoulder", "upper", 10.0),
        &["after this edit", "outside the range", "assetbuild.yaml:11:"],
    );
    assert_refused(&served, property(json!({"link": "base"}), "mass", "3 mm"), &["after this edit", "mass"]);
    assert_refused(&served, property(json!({"link": "base"}), "mass", "1, color: red"), &["after this edit"]);
    assert_refused(&served, json!({"type": "move_parts", "parts": [0], "link": "upper"}), &["`assembly`"]);
    assert_refused(&served, json!({"type": "unpaint", "parts": [99]}), &["no such part"]);
    assert_refused(&served, limit("shoulder", "upper", 1e300), &["too large"]);
    assert_refused(
        &served,
        json!({"type": "rename", "section": "links", "name": "base", "new_name": "a\nb"}),
        &["control"],
    );
}

#[test]
fn expressions_anchors_and_other_variants_are_left_alone() {
    let served = serve(&ARM.replace("[-0.5, 60 deg]", "[-0.5, pi/3]"));
    assert_refused(&served, flip("shoulder"), &["expression `pi/3`", "assetbuild.yaml:8:"]);
    assert_edits(&served, limit("shoulder", "lower", -10.0), &[("-0.5", "-10 deg")]);

    let served = serve(&ARM.replace("[-0.5, 60 deg]", "&usual [-1, 1]").replace("[-2, 2]", "*usual"));
    assert_refused(&served, limit("shoulder", "lower", -10.0), &["within an anchor", "assetbuild.yaml:8:"]);
    assert_refused(&served, limit("elbow", "lower", -10.0), &["through an alias", "assetbuild.yaml:9:"]);

    let served = serve(&format!("{ARM}variants:\n  wide: {{joints: {{shoulder: {{range: [-1, 1.5]}}}}}}\n"));
    assert_refused(&served, flip("shoulder"), &["variants.wide", "would no longer fit"]);
}

#[test]
fn an_edit_goes_to_the_file_and_the_variant_that_decide_the_value() {
    let top = "include: parts/arm.yaml\njoints:\n  elbow: {range: [-1.5, 1.5]}\nvariants:\n  wide: {defaults: {material: abs}}\n";
    let served =
        Served::start(Project::with(&[("assetbuild.yaml", &top), ("parts/arm.yaml", &ARM)]), "--edit --variant wide");
    assert_edits(&served, limit("elbow", "upper", 80.0), &[(" 1.5]", " 80 deg]")]);
    assert_edits(&served, property(json!("defaults"), "material", "petg"), &[("abs", "petg")]);
    assert_eq!(served.project.read("parts/arm.yaml"), ARM);
    assert_edits(&served, limit("shoulder", "upper", 70.0), &[]);
    assert_eq!(served.project.read("parts/arm.yaml"), ARM.replace("60 deg", "70 deg"));

    let rename = json!({"type": "rename", "section": "joints", "name": "elbow", "new_name": "knee"});
    assert_edits(&served, rename, &[("elbow", "knee")]);
    assert!(served.project.read("parts/arm.yaml").contains("  knee: {type"));
    for _ in 0..4 {
        served.submit(&json!("undo")).unwrap();
    }
    assert_eq!([served.project.read("assetbuild.yaml"), served.project.read("parts/arm.yaml")], [top, ARM]);
    assert!(served.submit(&json!("undo")).unwrap_err().contains("nothing to undo"));
}

#[test]
fn the_recipe_of_an_instance_is_never_changed() {
    let top = "name: m\nlinks: {table: {}}\ninstances:\n  one: {recipe: arm.yaml, parent: table}\n";
    let served = Served::start(Project::with(&[("assetbuild.yaml", &top), ("arm.yaml", &ARM)]), "--edit");
    assert_refused(&served, flip("one_shoulder"), &["instance"]);
    assert_refused(&served, property(json!({"parts": [0]}), "material", "abs"), &["instance"]);
    assert_eq!(served.project.read("arm.yaml"), ARM);
}

#[test]
fn a_file_that_has_changed_on_disk_is_never_overwritten() {
    let mut served = serve(ARM);
    let stale = served.request(flip("shoulder"));
    let by_hand = format!("{ARM}# by hand\n");
    served.project.write("assetbuild.yaml", &by_hand);
    assert!(served.submit(&stale).unwrap_err().contains("has changed"));
    served.await_build();
    assert!(served.submit(&stale).unwrap_err().contains("has changed"));
    assert_eq!(served.project.read("assetbuild.yaml"), by_hand);

    served.act(flip("shoulder")).unwrap();
    served.project.write("assetbuild.yaml", ARM);
    assert!(served.submit(&json!("undo")).unwrap_err().contains("changed on disk"));
    assert_eq!(served.project.read("assetbuild.yaml"), ARM);
}

#[test]
fn an_edit_keeps_the_encoding_and_spares_a_file_that_is_read_only() {
    let utf16 =
        |text: &str| -> Vec<u8> { format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let latin = |text: &str| [&b"# f\xfcr das Labor, gr\xf6\xdfer\n"[..], text.as_bytes()].concat();
    for encode in [&utf16 as &dyn Fn(&str) -> Vec<u8>, &latin] {
        let served = Served::start(Project::with(&[("assetbuild.yaml", &encode(ARM))]), "--edit");
        let path = served.project.path("assetbuild.yaml");
        served.act(limit("shoulder", "upper", 70.0)).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), encode(&ARM.replace("60 deg", "70 deg")));
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions).unwrap();
        assert!(served.submit(&json!("undo")).unwrap_err().contains("read-only"));
    }
}

#[test]
fn a_new_link_takes_the_joints_the_frames_and_the_material_of_its_parts() {
    let served = serve_assembly(HEAD);
    let parts = ["yoke", "tilt servo/case", "pan servo/horn"].map(|name| served.part(name));
    let link = "  head: {select: [\"pan servo/horn\", yoke, \"tilt servo/case\"], material: steel}\n";
    let joint = "  head_joint:\n    type: fixed\n    parent: base\n    child: head\n";
    let replacements = [
        (", yoke, tilt servo]", "]"),
        ("joints:\n", &format!("{link}joints:\n")),
        ("parent: base", "parent: head"),
        ("frames:\n  crown: {link: base", &format!("{joint}frames:\n  crown: {{link: head")),
    ];
    assert_edits(&served, json!({"type": "move_parts", "parts": parts, "link": "head"}), &replacements);

    served.act(json!({"type": "remove", "section": "links", "name": "head"})).unwrap();
    let merged = HEAD.replace("yoke, tilt servo]", "yoke, \"tilt servo/case\"]");
    assert_eq!(served.project.read("assetbuild.yaml"), merged);
}

#[test]
fn a_rule_is_reused_and_a_moved_twin_gets_its_place() {
    let served = serve_assembly(HEAD);
    let servo = || json!({"parts": [served.part("pan servo/case"), served.part("pan servo/horn")]});
    let rule = "none}\n    - {select: \"pan servo\", mass: sts3215}\n";
    assert_edits(&served, property(servo(), "mass", "sts3215"), &[("none}\n", rule)]);
    assert_edits(&served, property(servo(), "mass", "60 g"), &[("sts3215", "60 g")]);
    served.act(property(servo(), "mass", "")).unwrap();
    assert_eq!(served.project.read("assetbuild.yaml"), HEAD);

    served.act(json!({"type": "move_parts", "parts": [served.part("screw M2.5x7 (2)")], "link": "boom"})).unwrap();
    assert!(served.project.read("assetbuild.yaml").contains("\"screw M2.5x7 (2)\": [-8 mm, 5 mm, 24 mm]"));
    assert!(!served.model()["findings"].to_string().contains("twins-unplaced"));
}

#[test]
fn a_pose_of_a_linkage_states_only_what_decides_it() {
    let mut recipe = std::fs::read_to_string(repository("docs/mechanisms.md")).unwrap();
    recipe = recipe.split("# linkage.yaml\n").nth(1).unwrap().split("```").next().unwrap().to_owned();
    let served = serve(&recipe);
    let positions = served.model()["poses"][0]["positions"].clone();
    served.act(json!({"type": "save_pose", "name": "again", "positions": positions})).unwrap();
    assert_eq!(served.project.read("assetbuild.yaml"), format!("{recipe}  again: {{crank_pin: 30 deg}}\n"));
}
