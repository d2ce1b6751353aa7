//! `init --update`, and the corrections that it follows.

use serde_json::Value;

use crate::assemblies::head;
use crate::support::{Project, warnings};

const RECIPE: &str = "assetbuild.yaml";
const AS_DRAFTED: &str = "base plate, case | case, horn, yoke | boom, camera, horn";

/// The draft of the camera head, with colliders that take no time.
fn drafted() -> Project {
    let project = head();
    project.json("init head.step");
    project.edit(RECIPE, "collision:\n  max_shapes: 18\n  probe: 5 mm\n", "");
    project.edit(RECIPE, "  material: aluminium\n", "  material: petg  # as printed\n  collision: hull\n");
    project
}

fn correct(project: &Project, corrections: &str) {
    project.edit(RECIPE, "  up: y\n", &format!("  up: y\n  corrections: [{corrections}]\n"));
}

/// Updates the recipe, which must then keep all of the user's lines and need no second update.
fn update(project: &Project) {
    let before = project.read(RECIPE);
    let shown = project.json("init --update");
    assert_eq!((project.read(RECIPE), &shown["path"]), (before.clone(), &Value::Null));
    assert_eq!(project.json("init --update --write")["diff"], shown["diff"]);
    let after = project.read(RECIPE);
    for line in before.lines().filter(|line| !line.contains("# GUESS")) {
        // A line in brackets may have grown at its end.
        assert!(after.contains(line.trim().trim_end_matches([']', '}'])), "`{line}` is lost from\n{after}");
    }
    assert_eq!(project.json("init --update")["diff"], "");
}

/// The parts of each built link but its screws, from the root down a chain of joints.
fn chain(project: &Project) -> String {
    let answer = project.json("build");
    assert!(!warnings(&answer).contains("correction"), "{}", warnings(&answer));
    let manifest: Value = serde_json::from_str(&project.read("build/head/manifest.json")).unwrap();
    let all = |key: &str| manifest[key].as_array().unwrap().iter();
    let root = all("links").find(|link| all("joints").all(|joint| joint["child"] != link["name"]));
    let below = |link: &&Value| {
        let joint = all("joints").find(|joint| joint["parent"] == link["name"])?;
        all("links").find(|link| link["name"] == joint["child"])
    };
    let parts_of = |link: &Value| {
        let names = link["parts"].as_array().unwrap().iter().map(|part| part.as_str().unwrap());
        let mut names: Vec<&str> = names.filter(|name| !name.starts_with("screw")).collect();
        names.sort_unstable();
        names.join(", ")
    };
    std::iter::successors(root, below).map(parts_of).collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_fresh_draft_needs_no_update() {
    let project = drafted();
    assert_eq!(project.json("init --update --write")["path"], Value::Null);
    assert_eq!(chain(&project), AS_DRAFTED);
}

#[test]
fn the_draft_is_solved_again_round_a_correction() {
    let welded = "base plate, case | boom, camera, case, horn, horn, yoke";
    for (correction, expected) in [
        ("{together: [boom, yoke]}", welded),
        ("{together: [yoke, boom]}", welded),
        ("{apart: [boom, camera]}", "base plate, case | case, horn, yoke | boom, horn | camera"),
        ("{base: boom}", "boom, camera, horn | case, horn, yoke | base plate, case"),
    ] {
        let project = drafted();
        correct(&project, correction);
        assert!(warnings(&project.json("build")).contains("do not follow this correction"), "{correction}");
        update(&project);
        assert_eq!(chain(&project), expected, "{correction}");
    }
}

#[test]
fn a_part_on_the_wrong_link_moves_alone_whichever_is_named_first() {
    for correction in ["{together: [camera, boom]}", "{together: [boom, camera]}"] {
        let project = drafted();
        project.edit(RECIPE, "[boom, camera, ", "[boom, ");
        project.edit(RECIPE, "[\"base plate\", ", "[\"base plate\", camera, ");
        correct(&project, correction);
        update(&project);
        assert_eq!(chain(&project), AS_DRAFTED, "{correction}");
    }
}

#[test]
fn a_correction_that_cannot_hold_is_refused_at_its_place() {
    for (corrections, phrase) in [
        ("{together: [boom, yoke]}, {together: [yoke, camera]}, {apart: [camera, boom]}", "cannot move apart"),
        ("{base: boom}, {base: yoke}", "the base already"),
        ("{apart: [boom, bom]}", "`bom` matches nothing"),
        ("{apart: [boom, boom]}", "of both parts"),
        ("{together: [boom]}", "at least two solids"),
    ] {
        let project = drafted();
        correct(&project, corrections);
        let before = project.read(RECIPE);
        project.refusal("init --update --write", &[phrase, "assetbuild.yaml:13:", "help:"]);
        assert_eq!(project.read(RECIPE), before);
    }
}

#[test]
fn new_parts_on_a_servo_get_a_link_and_a_joint_in_a_file_from_windows() {
    let project = drafted();
    let text = project.read(RECIPE);
    let (kept, _) = text.split_once("  # GUESS: the joint `camera_joint`").unwrap();
    let lines = kept.lines().filter(|line| !line.starts_with("  camera:") && !line.contains("# GUESS"));
    project.write(RECIPE, format!("\u{feff}{}\r\n", lines.collect::<Vec<_>>().join("\r\n")));
    project.refusal("build", &["no link selects 2 solids", "init --update"]);
    update(&project);
    assert_eq!(chain(&project), AS_DRAFTED);
    let text = project.read(RECIPE);
    assert!(text.starts_with('\u{feff}') && text.matches('\n').count() == text.matches("\r\n").count());
}

#[test]
fn parts_that_were_renamed_in_cad_keep_their_links_and_the_users_settings() {
    let project = drafted();
    project.edit(RECIPE, "    axis: -z\n", "    axis: -z\n    damping: 0.25  # measured\n");
    let renamed = project.read("head.step").replace("'tilt servo'", "'tip servo'").replace("'boom'", "'beam'");
    project.write("head.step", renamed);
    update(&project);
    assert_eq!(chain(&project), AS_DRAFTED.replace("boom", "beam"));
    assert!(project.read("build/head/head.urdf").contains("damping=\"0.25\""));
}

#[test]
fn an_included_file_is_never_changed() {
    let project = drafted();
    project.edit(RECIPE, "[boom, camera, ", "[boom, ");
    project.write("top.yaml", "include: assetbuild.yaml\nname: top\n");
    let before = project.files(".");
    project.refusal("init --update top.yaml --write", &["assetbuild.yaml:", "not written out in this file"]);
    assert_eq!(project.files("."), before);
}
