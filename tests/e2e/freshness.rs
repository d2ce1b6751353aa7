use std::fs;

use crate::samples::{binary_stl, block, brick, flipped, robot, robot_without_warnings};

#[test]
fn a_check_needs_no_cache_and_writes_nothing() {
    let project = robot();
    project.refusal("build --check", &["build/m/manifest.json"]);
    assert!(!project.path("build").exists() && !project.path("cache").exists());
    project.json("build");
    fs::remove_dir_all(project.path("cache")).unwrap();
    project.write("build/m/notes.txt", "the user's");
    project.edit("assetbuild.yaml", "version: 1", "version: 1 # no change");
    let before = project.files("");
    assert_eq!(project.json("build --check")["models"][0]["fresh"], true);
    assert!(project.files("") == before);
}

#[test]
fn a_check_names_what_is_stale_edited_or_missing() {
    let project = robot();
    for (file, from, to, named) in [
        ("assetbuild.yaml", "70 g", "71 g", "build/m/m.urdf"),
        ("assetbuild.yaml", "parts:", "parts:\n  unused: {shape: {sphere: 1}}", "build/m/model_card.md"),
        ("cad/tube.step", "2026-01-01", "2026-02-02", "cad/tube.step changed"),
        ("build/m/m.xml", "<mujoco", "<mujoco ", "build/m/m.xml was edited"),
        ("build/m/manifest.json", "\"fixed\"", "\"floating\"", "build/m/manifest.json was edited"),
        ("build/m/manifest.json", "{", "<<<<<<< HEAD\n{", "manifest.json: it is not valid JSON"),
    ] {
        project.json("build");
        project.json("build --check");
        project.edit(file, from, to);
        project.refusal("build --check", &[named]);
    }
    project.json("build");
    project.refusal("build --check --format urdf", &["the list of formats changed"]);
    project.write("cad/brick.stl", binary_stl(&block([0.0; 3], [2.0; 3])));
    fs::remove_file(project.path("build/m/meshes/visual/tube.obj")).unwrap();
    project.refusal("build --check", &["cad/brick.stl changed", "tube.obj is missing"]);
}

#[test]
fn a_checkout_with_windows_line_ends_is_fresh_and_builds_the_same() {
    let project = robot();
    project.json("build");
    let built = project.files("build");
    for (path, bytes) in
        project.files("").into_iter().filter(|(path, bytes)| !path.starts_with("cache") && !bytes.contains(&0))
    {
        project.write(path.to_str().unwrap(), String::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
    }
    project.json("build --check");
    project.json("build --cache-dir empty");
    assert!(project.files("build") == built);
}

#[test]
fn denied_warnings_fail_a_build_and_a_check_and_leave_the_model() {
    let project = robot_without_warnings();
    project.json("build --deny-warnings");
    let before = project.files("build");
    project.write("cad/brick.stl", binary_stl(&flipped(&brick())));
    project.refusal("build --deny-warnings", &["inside-out", "has 1 warning"]);
    assert!(project.files("build") == before);
    project.json("build");
    project.refusal("build --deny-warnings", &["inside-out"]);
    project.refusal("build --check --deny-warnings", &["inside-out", "has 1 warning"]);
}
