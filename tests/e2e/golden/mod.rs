//! Catches a step whose output changed while its version did not, which would leave stale results in caches.

mod digests;

use crate::support::{Project, repository};

#[test]
fn the_three_formats_read_as_they_did() {
    let project = Project::new();
    project.json(&format!("build {}", repository("recipes/rover.yaml").display()));
    for file in ["rover.urdf", "rover.xml", "rover.usda", "model_card.md"] {
        insta::assert_snapshot!(file, project.read(&format!("build/rover/{file}")));
    }
}
