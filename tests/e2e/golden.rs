//! Catches a step whose output changed while its version did not, which would leave stale results in caches.

use std::collections::BTreeMap;

use crate::support::{Project, repository};

/// If a line of the snapshot changes, raise that step's version in `Stage::version` before accepting it.
/// meshopt rounds differently elsewhere, so the digests are those of one platform.
#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn every_step_gives_the_bytes_that_its_version_stands_for() {
    let project = Project::new();
    project.json(&format!("build {}", repository("recipes").display()));
    let mut outputs: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for stored in project.files("cache/v1/steps").into_values() {
        let record: serde_json::Value = serde_json::from_slice(&stored[65..]).unwrap();
        let step = format!("{} version {}", record["key"]["step"].as_str().unwrap(), record["key"]["version"]);
        if step.starts_with("build ") {
            continue;
        }
        outputs.entry(step).or_default().push(format!("{}{}", record["outputs"], record["warnings"]));
    }
    let line = |(step, mut outputs): (String, Vec<String>)| {
        outputs.sort();
        format!("{step}: {}\n", &blake3::hash(outputs.concat().as_bytes()).to_hex()[..16])
    };
    insta::assert_snapshot!(outputs.into_iter().map(line).collect::<String>());
}

#[test]
fn the_three_formats_read_as_they_did() {
    let project = Project::new();
    project.json(&format!("build {}", repository("recipes/rover.yaml").display()));
    for file in ["rover.urdf", "rover.xml", "rover.usda", "model_card.md"] {
        insta::assert_snapshot!(file, project.read(&format!("build/rover/{file}")));
    }
}
