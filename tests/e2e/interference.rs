//! Builds that are killed, or that run beside others.

use std::process::Stdio;
use std::time::Instant;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::samples::{RECIPE, robot};
use crate::support::Project;

/// Two recipes of one name that share few files, each built cleanly into a folder of its own name.
fn rivals() -> Project {
    let project = robot();
    project.write("a.yaml", RECIPE.replace("{max_hulls: 4}", "hull"));
    project.write(
        "b.yaml",
        project.read("a.yaml").replace("unit: cm", "unit: in").replace("tube:", "pipe:").replace("[tube", "[pipe"),
    );
    ["a", "b"].iter().for_each(|name| _ = project.json(&format!("build {name}.yaml --out {name} --cache-dir clean")));
    project
}

#[test]
fn a_build_killed_at_any_moment_tears_no_file_and_changes_no_later_build() {
    let (project, mut seeded) = (rivals(), TestRunner::deterministic());
    let (expected, mut killed) = ([project.files("a/m"), project.files("b/m")], 0);
    let start = |side: usize| {
        let mut command = project.command(["build a.yaml", "build b.yaml"][side]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    // Every third build is cold. The others spend most of their time in the output folder.
    let mut lengths = [0, 1].map(|_| std::time::Duration::ZERO);
    for round in 0.. {
        let (side, is_cold) = (round % 2, round % 3 == 0);
        if is_cold {
            _ = std::fs::remove_dir_all(project.path("cache"));
        } else {
            project.json(&format!("build {}.yaml --out elsewhere", ["a", "b"][side]));
        }
        let (mut build, began) = (start(side), Instant::now());
        std::thread::sleep(
            lengths[usize::from(is_cold)].mul_f64((0.0..1.0f64).new_tree(&mut seeded).unwrap().current()),
        );
        if round >= 2 {
            build.kill().unwrap();
        }
        if build.wait().unwrap().success() {
            lengths[usize::from(is_cold)] = began.elapsed();
        } else {
            killed += 1;
        }
        for (path, bytes) in project.files("build/m") {
            assert!(expected.iter().any(|whole| whole.get(&path) == Some(&bytes)), "{path:?} is torn");
        }
        project.json("cache verify");
        assert!(start(side).wait().unwrap().success());
        assert!(project.files("build/m") == expected[side] && project.files("build").len() == expected[side].len());
        assert!(project.files("cache/v1/tmp").is_empty());
        if killed == 50 {
            break;
        }
    }
}

#[test]
fn eight_builds_and_a_cleaner_share_one_cache() {
    let project = &rivals();
    std::thread::scope(|scope| {
        for (index, name) in ["a", "b"].iter().cycle().take(8).enumerate() {
            scope.spawn(move || {
                assert_eq!(
                    project.json(&format!("build {name}.yaml --out out{index}"))["warnings"],
                    serde_json::json!([])
                );
                assert!(project.files(&format!("out{index}")) == project.files(name));
            });
        }
        scope.spawn(|| ["cache gc --max-size 20kB", "cache clean"].map(|command| project.json(command)));
    });
    project.json("cache verify");
}

#[test]
fn builds_into_one_folder_do_not_interleave() {
    let project = &rivals();
    for _ in 0..10 {
        std::thread::scope(|scope| {
            ["a", "b", "a", "b"]
                .iter()
                .for_each(|name| _ = scope.spawn(move || project.json(&format!("build {name}.yaml"))));
        });
        assert!(["a", "b"].iter().any(|name| project.files("build") == project.files(name)));
    }
}
