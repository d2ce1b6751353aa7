use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use assetbuild::{
    BuildOptions, ColliderOptions, Format, MeasureOptions, Mesh, MeshOptions, Observer, Progress, Recipe,
};

use crate::samples::robot;
use crate::support::Project;

fn options_in(project: &Project) -> BuildOptions {
    BuildOptions::new().out(project.path("by_library")).cache_dir(project.path("other")).jobs(1)
}

#[test]
fn the_library_builds_what_the_command_does() {
    let project = robot();
    let options = options_in(&project);
    let model = assetbuild::build(project.path("assetbuild.yaml"), &options).unwrap();
    project.json("build");
    assert!(project.files("by_library") == project.files("build"));
    assert!((model.mass - (0.07 + 2.0 * 6e-6 * 2700.0)).abs() < 1e-12);

    project.edit("assetbuild.yaml", "70 g", "70 mm");
    let error = assetbuild::build(project.path("assetbuild.yaml"), &options).unwrap_err();
    assert_eq!(error.messages()[0].location(), Some((project.path("assetbuild.yaml").as_path(), 8, 39)));
}

#[test]
fn the_library_measures_a_part_and_refuses_nonsense() {
    let project = robot();
    let measure = |options| assetbuild::measure(project.path("cad/brick.stl"), &options);
    let brick = measure(MeasureOptions::with_mass(12.0).unit(1.0)).unwrap();
    assert!((brick.volume - 6.0).abs() < 1e-12 && (brick.inertia[0][0] - 13.0).abs() < 1e-12);
    assert!(measure(MeasureOptions::with_mass(12.0)).unwrap_err().to_string().contains("no unit"));
    assert!(measure(MeasureOptions::with_density(f64::NAN).unit(1.0)).is_err());
}

#[test]
fn a_recipe_in_memory_builds_as_its_file_does() {
    let project = robot();
    let recipe = Recipe::from_text(project.read("assetbuild.yaml"), project.path(""));
    assetbuild::build(recipe, &options_in(&project).formats([Format::Mjcf])).unwrap();
    project.json("build --format mjcf");
    assert!(project.files("by_library") == project.files("build"));
}

/// Stops the work once a step has finished.
#[derive(Default)]
struct Impatient(AtomicBool);

impl Observer for Impatient {
    fn report(&self, progress: &Progress) {
        self.0.store(progress.done > 0, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[test]
fn an_observer_stops_a_build_before_it_writes() {
    let project = robot();
    let options = options_in(&project).observer(Arc::new(Impatient::default()));
    let error = assetbuild::build(project.path("assetbuild.yaml"), &options).unwrap_err();
    assert_eq!(error.messages()[0].code(), Some("cancelled"));
    assert!(project.files("by_library").is_empty());
}

#[test]
fn a_wrong_mesh_is_refused_with_its_place() {
    let vertices = vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let whole = Mesh { vertices, faces: vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]] };
    let mut with_nan = whole.clone();
    with_nan.vertices[2][1] = f64::NAN;
    let mut out_of_range = whole.clone();
    out_of_range.faces[3][0] = 4;
    for (mesh, cause) in [(Mesh::default(), "no faces"), (with_nan, "vertex 2"), (out_of_range, "face 3")] {
        let errors = [
            assetbuild::measure(mesh.clone(), &MeasureOptions::with_mass(1.0)).unwrap_err(),
            assetbuild::mesh(mesh.clone(), &MeshOptions::new()).unwrap_err(),
            assetbuild::fit_colliders(mesh, &ColliderOptions::new()).unwrap_err(),
        ];
        for error in errors {
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
    assert_eq!(assetbuild::fit_colliders(whole, &ColliderOptions::new()).unwrap().meshes.len(), 1);
}

#[test]
fn options_do_not_show_a_password() {
    let options = BuildOptions::new().remote_cache("https://me:secret@cache.example.org");
    assert!(!format!("{options:?}").contains("secret"));
}
