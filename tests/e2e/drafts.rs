//! `init`, and the axes that `inspect` lists.

use serde_json::{Value, json};

use crate::assemblies::head;
use crate::drafted_mechanisms::{lever, pin, plate};
use crate::support::{Project, assert_all_near, assert_near, warnings};

fn solids_of(link: &Value) -> Vec<&str> {
    link["solids"].as_array().unwrap().iter().map(|path| path.as_str().unwrap()).collect()
}

#[test]
fn the_starter_builds_without_a_warning_and_nothing_is_overwritten() {
    let project = Project::new();
    project.json("init");
    project.json("build --deny-warnings");
    project.write("assetbuild.yaml", "mine");
    project.refusal("init", &["assetbuild.yaml exists"]);
    assert_eq!(project.read("assetbuild.yaml"), "mine");
    project.refusal("init build/my_robot/my_robot.urdf --out a.yaml", &["assetbuild import"]);
    project.refusal("init build --out a.yaml", &["holds no STEP or mesh file"]);
}

#[test]
fn a_draft_finds_the_links_and_warns_until_its_marks_are_gone() {
    let project = head();
    let draft = project.json("init head.step --out robot");
    let main = |link: usize| solids_of(&draft["links"][link]).into_iter().filter(|path| !path.starts_with("screw"));
    let main = [0, 1, 2].map(|link| main(link).collect::<Vec<_>>().join(", "));
    let expected =
        ["base plate, pan servo/case", "pan servo/horn, yoke, tilt servo/case", "tilt servo/horn, boom, camera"];
    assert_eq!(main, expected);
    let joints = &draft["joints"];
    assert_all_near(&json!([joints[0]["point"], joints[1]["point"]]), &[0.0, 0.0375, 0.0, 0.0, 0.085, 0.0175], 1e-9);
    let text = project.read("robot/assetbuild.yaml");
    insta::assert_snapshot!(text);

    assert!(warnings(&project.json("build robot")).contains("9 marks of a guess"));
    let kept = text.lines().filter(|line| !line.contains("# GUESS") || line.contains("the material"));
    project.write("robot/assetbuild.yaml", kept.collect::<Vec<_>>().join("\n"));
    assert!(warnings(&project.json("build robot")).contains("1 mark of a guess"));
    project.edit("robot/assetbuild.yaml", "# GUESS", "# Checked");
    project.edit("robot/assetbuild.yaml", "name: head", "name: 'a # GUESS: b'");
    assert!(!warnings(&project.json("build robot")).contains("of a guess"));
}

#[test]
fn a_hole_that_is_a_little_off_shares_the_axis_within_the_tolerance() {
    let project = head();
    let offset_of_yoke = |options: &str| {
        let answer = project.json(&format!("inspect head.step {options}"));
        let is_pan = |axis: &&Value| axis["at"] == "at: {part: \"pan servo/horn\", shaft: 20 mm}";
        let axis = answer["shared_axes"].as_array().unwrap().iter().find(is_pan).unwrap();
        axis["members"].as_array().unwrap().iter().find(|it| it["part"] == "yoke").map(|it| it["offset"].clone())
    };
    assert_near(&offset_of_yoke("").unwrap(), 2e-4, 1e-6);
    assert_eq!(offset_of_yoke("--tolerance 0.1mm"), None);
}

#[test]
fn a_folder_of_meshes_gets_a_unit_and_a_joint_where_a_shaft_runs_in_a_bore() {
    let pivot = [100.0, 0.0];
    let project = Project::with(&[
        ("in/base.obj", &plate(&[pivot]).obj()),
        ("in/杠杆 $1.obj", &lever("", [pivot, [170.0, 0.0]], 0.0).obj()),
        ("in/pin.obj", &pin("", pivot, [-8.0, 6.0]).obj()),
        ("in/notes.txt", &""),
    ]);
    project.write("in/open.obj", "v 0 0 0\nv 10 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 2 3 4\n");
    let draft = project.json("init in");
    let main = |link: usize| Vec::from_iter(solids_of(&draft["links"][link]).into_iter().filter(|&it| it != "pin"));
    assert_eq!([0, 1].map(main), [vec!["base", "open"], vec!["杠杆 $1"]]);
    let joint = &draft["joints"][0];
    assert_all_near(&json!([joint["point"][0], joint["point"][1], joint["axis"]]), &[0.1, 0.0, 0.0, 0.0, 1.0], 1e-6);
    assert!(warnings(&project.json("build")).contains("the unit"));
}

#[test]
fn awkward_names_stay_addressable_and_stay_text() {
    let project = head();
    let mut text = project.read("head.step");
    for (from, to) in [
        ("base plate", ""),
        ("pan servo", "a/b*"),
        ("tilt servo", "a/b*"),
        ("yoke", "\\X2\\81C2000A0085\\X0\\ # GUESS: $x"),
        ("boom", "\"}: [&!"),
        ("camera", "a/b* (2)"),
        ("horn", "case"),
    ] {
        text = text.replace(&format!("'{from}'"), &format!("'{to}'"));
    }
    project.write("head.step", text);
    let draft = project.json("init head.step");
    let mut paths: Vec<&str> = draft["links"].as_array().unwrap().iter().flat_map(solids_of).collect();
    paths.sort_unstable();
    paths.dedup();
    assert_eq!((paths.len(), draft["joints"].as_array().unwrap().len()), (24, 2));
    assert!(warnings(&project.json("build")).contains("9 marks"));
    let manifest: Value = serde_json::from_str(&project.read("build/head/manifest.json")).unwrap();
    let counts = |links: &Value, key: &str| [0, 1, 2].map(|link| links[link][key].as_array().unwrap().len());
    assert_eq!(counts(&manifest["links"], "parts"), counts(&draft["links"], "solids"));
}
