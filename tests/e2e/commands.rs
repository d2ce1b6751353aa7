use std::f64::consts::PI;

use crate::samples::{ascii_stl, block, brick};
use crate::support::{Project, assert_all_near, assert_near, fixture};

fn two_files() -> Project {
    Project::with(&[
        ("brick.stl", &ascii_stl(&brick())),
        ("pair.stl", &ascii_stl(&[block([2.0; 3], [3.0; 3]), block([4.0; 3], [5.0; 3])].concat())),
    ])
}

#[test]
fn inertia_labels_its_figures_and_prints_blocks_to_paste() {
    let project = two_files();
    let options = ["", "--as urdf", "--as mjcf", "--as usd", "--as xacro"];
    let outputs = options
        .map(|option| project.run(&format!("inertia brick.stl pair.stl --unit cm --material steel {option}")).stdout);
    insta::assert_snapshot!(outputs.join("\n"));
}

#[test]
fn several_files_share_one_mass() {
    let answer = two_files().json("inertia brick.stl pair.stl --unit m --mass 16");
    assert_near(&answer["files"][0]["mass"], 12.0, 1e-12);
    assert_near(&answer["files"][1]["solids"][1]["mass"], 2.0, 1e-12);
    assert_all_near(&answer["center_of_mass"], &[1.25, 1.625, 2.0], 1e-12);
}

#[test]
fn several_models_get_a_row_each_unless_the_build_is_verbose() {
    let recipe = |name: &str| format!("name: {name}\nlinks: {{body: {{source: ../brick.stl, unit: cm, mass: 50 g}}}}");
    let project = || {
        let stl = ascii_stl(&brick());
        Project::with(&[("brick.stl", &stl), ("recipes/a.yaml", &recipe("a")), ("recipes/b.yaml", &recipe("b"))])
    };
    let short = project().run("build");
    assert_eq!(short.stderr, "");
    insta::assert_snapshot!(short.stdout);

    let long = project().run("build --verbose");
    assert!(long.stderr.contains("] collision body"), "{}", long.stderr);
    assert_eq!(long.stdout.matches("overshoot").count(), 2);
}

#[test]
fn bad_usage_exits_with_2() {
    let project = two_files();
    for arguments in [
        "frobnicate",
        "inertia",
        "inertia brick.stl --mass 2mm",
        "inertia brick.stl --mass 1 --density 1",
        "inertia brick.stl --material cheese",
        "inertia brick.stl --as urdf",
        "mesh brick.stl --out a.ply",
        "build --jobs 0",
    ] {
        assert_eq!(project.run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn a_missing_unit_gets_a_suggestion_from_the_size() {
    two_files().refusal("inertia pair.stl --density 1", &["no unit", "--unit m)", "3000 mm"]);
    Project::with(&[("a.stl", &ascii_stl(&block([0.0; 3], [80.0; 3])))]).refusal("inspect a.stl", &["--unit mm"]);
}

#[test]
fn mesh_stays_within_its_tolerance_of_the_true_surface() {
    let project = Project::with(&[("ball.step", &fixture("sphere"))]);
    let mut counts = Vec::new();
    for tolerance in [3e-4, 3e-5, 3e-6] {
        let answer = project.json(&format!("mesh ball.step --out ball.obj --tolerance {tolerance}"));
        let text = project.read("ball.obj");
        let rows = |kind: &'static str| {
            text.lines().filter_map(move |line| line.strip_prefix(kind)).map(|rest| {
                rest.split(' ').map(|word| word.split('/').next().unwrap().parse::<f64>().unwrap()).collect::<Vec<_>>()
            })
        };
        let vertices: Vec<Vec<f64>> = rows("v ").collect();
        let depth = |face: Vec<f64>| {
            0.01 - (0..3)
                .map(|k| face.iter().map(|&v| vertices[v as usize - 1][k]).sum::<f64>() / 3.0)
                .map(|at| at * at)
                .sum::<f64>()
                .sqrt()
        };
        let (deepest, deviation) = (rows("f ").map(depth).fold(0.0, f64::max), answer["deviation"].as_f64().unwrap());
        assert!(deepest <= deviation && deviation <= tolerance, "{deepest} {deviation} {tolerance}");
        counts.push(rows("f ").count());
        assert_eq!(answer["triangles"], counts[counts.len() - 1]);
    }
    assert!(counts[0] * 4 < counts[1] && counts[1] * 4 < counts[2], "{counts:?}");
}

#[test]
fn mesh_writes_each_format_in_metres_and_never_over_its_source() {
    let project = Project::with(&[("cone.step", &fixture("cone"))]);
    for file in ["a.obj", "a.stl", "a.glb"] {
        project.json(&format!("mesh cone.step --out {file} --tolerance 0"));
        let answer = project.json(&format!("inertia {file} --unit m --density 1"));
        assert_near(&answer["volume"], PI * 1e-6, 2e-3);
        assert_all_near(&answer["center_of_mass"], &[0.0, 0.0, 0.0075], 1e-3);
    }
    project.refusal("mesh a.stl --unit m --out ./a.stl", &["is an input"]);
}

#[test]
fn the_schema_is_json_and_completions_know_the_options() {
    let project = Project::new();
    let schema: serde_json::Value = serde_json::from_str(&project.run("schema").stdout).unwrap();
    assert!(schema["$schema"].as_str().unwrap().contains("json-schema.org"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(project.run(&format!("completions {shell}")).stdout.contains("remote-read-only"));
    }
}
