use assetbuild::{BuildOptions, MeasureOptions};

use crate::samples::robot;

#[test]
fn the_library_builds_what_the_command_does() {
    let project = robot();
    let options = BuildOptions::new().out(project.path("by_library")).cache_dir(project.path("other")).jobs(1);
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
