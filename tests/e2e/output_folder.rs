use std::fs;

use crate::samples::robot;

#[test]
fn a_failed_build_leaves_the_model_whole() {
    let project = robot();
    project.json("build");
    let before = project.files("build");
    project.edit("assetbuild.yaml", "70 g", "90 g");
    project.write("cad/brick.stl", "");
    project.refusal("build", &["empty"]);
    assert!(project.files("build") == before);
}

#[test]
fn unchanged_files_are_not_written_again_and_edited_ones_are() {
    let project = robot();
    project.json("build");
    let (before, mesh) = (project.files("build"), project.path("build/m/meshes/visual/tube.obj"));
    fs::File::options().append(true).open(&mesh).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    project.write("build/m/m.xml", "edited by hand");
    project.json("build");
    assert_eq!(mesh.metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
    assert!(project.files("build") == before);
}

#[test]
fn only_files_that_the_manifest_lists_within_the_folder_are_deleted() {
    let project = robot();
    project.json("build");
    for path in ["build/m/meshes/visual/mine.obj", "precious", "absolute"] {
        project.write(path, "the user's");
    }
    let forged = format!("\"files\": {{\"../../precious\": \"\", {:?}: \"\",", project.path("absolute"));
    project.edit("build/m/manifest.json", "\"files\": {", &forged);
    project.edit("assetbuild.yaml", "[tube, ", "[");
    project.json("build");
    assert!(!project.path("build/m/meshes/visual/tube.obj").exists());
    assert!(["build/m/meshes/visual/mine.obj", "precious", "absolute"].iter().all(|path| project.path(path).exists()));
}

#[test]
fn a_model_made_by_hand_is_not_overwritten() {
    let project = robot();
    project.write("build/m/m.urdf", "<robot name='mine'/>");
    project.refusal("build", &["m.urdf is in the way"]);
    assert_eq!(project.files("build").len(), 1);
}

#[test]
fn what_a_killed_build_staged_is_swept_or_finished() {
    let project = robot();
    project.json("build");
    let whole = project.files("build/m");
    // One build was killed before its manifest, and one while it moved its files in.
    project.write("build/.assetbuild-staging/early/early.urdf", "half");
    fs::rename(project.path("build/m"), project.path("build/.assetbuild-staging/late")).unwrap();
    project.write("build/late/m.xml", "old");
    project.json("build");
    assert!(project.files("build/late") == whole);
    assert!(!project.path("build/.assetbuild-staging").exists() && !project.path("build/early").exists());
}
