use std::f64::consts::PI;

use crate::samples::{ascii_stl, block, brick};
use crate::support::{Project, assert_all_near, assert_near, diagonal, fixture, steps};

/// The brick is 0.1 by 0.2 by 0.3 m.
fn with_brick(settings: &str) -> (serde_json::Value, String) {
    let project = Project::with(&[("brick.stl", &ascii_stl(&brick()))]);
    let (manifest, warnings) = project.build(&format!("links: {{a: {{source: brick.stl, unit: dm, {settings}}}}}"));
    (manifest["links"][0].clone(), warnings)
}

#[test]
fn a_measured_mass_and_centre_keep_the_shape_of_the_tensor() {
    let (link, warnings) = with_brick("mass: 12, center_of_mass: [5 cm, 10 cm, 10 cm]");
    assert_all_near(&link["center_of_mass"], &[0.05, 0.1, 0.1], 1e-9);
    assert_all_near(&link["inertia"], &diagonal([0.13, 0.1, 0.05]), 1e-9);
    assert_eq!(warnings, "");
}

#[test]
fn figures_that_do_not_fit_the_geometry_get_a_warning() {
    assert!(with_brick("mass: 12, center_of_mass: [50, 100, 100]").1.contains("outside its geometry"));
    assert!(with_brick("mass: 12000").1.contains("no usual material"));
    assert!(with_brick("density: 2.7").1.contains("no usual material"));
    assert!(with_brick("material: pla, scale: 1000").1.contains("mm long"));
}

#[test]
fn a_datasheet_tensor_is_moved_from_its_point_axes_and_sign() {
    // About its centre at (0, 0, 1) it has xx = 2, yy = 3, zz = 4 and ∫xy dm = 0.5, in axes a quarter turn about z.
    let (manifest, _) = Project::new().build(
        "links:
  a:
    inertial:
      mass: 10
      center_of_mass: [0, 0, 1]
      inertia: {ixx: 12, iyy: 13, izz: 4, ixy: 0.5}
      rpy: [0, 0, 90 deg]
      about: origin
      products: positive",
    );
    assert_all_near(&manifest["links"][0]["inertia"], &[3.0, 0.5, 0.0, 0.5, 2.0, 0.0, 0.0, 0.0, 4.0], 1e-9);
}

#[test]
fn a_tensor_must_be_possible_and_say_its_sign() {
    let project = Project::new();
    for (tensor, phrase) in [
        ("ixx: 1, iyy: 1, izz: 3", "no body has this tensor"),
        ("ixx: 1, iyy: 1, izz: 1, ixz: 0.1", "products: positive"),
    ] {
        project.write(
            "a.yaml",
            format!(
                "name: m\nlinks: {{a: {{inertial: {{mass: 1, center_of_mass: [0, 0, 0], inertia: {{{tensor}}}}}}}}}"
            ),
        );
        project.refusal("build a.yaml", &[phrase]);
    }
}

#[test]
fn products_against_the_geometry_get_a_warning() {
    let stairs = [block([0.0; 3], [1.0; 3]), block([1.5, 1.5, 0.0], [2.5, 2.5, 1.0])].concat();
    let project = Project::with(&[("stairs.stl", &ascii_stl(&stairs))]);
    for (products, warns) in [("negative", true), ("positive", false)] {
        let inertial = format!(
            "{{mass: 2, center_of_mass: [0.1, 0.1, 0.05], inertia: {{ixx: 0.015, iyy: 0.015, izz: 0.026, ixy: 0.011}}, products: {products}}}"
        );
        let (_, warnings) =
            project.build(&format!("links: {{a: {{source: stairs.stl, unit: dm, inertial: {inertial}}}}}"));
        assert_eq!(warnings.contains("opposite sign"), warns);
    }
}

#[test]
fn hollow_and_printed_parts_match_their_closed_forms() {
    let project = Project::with(&[("ball.step", &fixture("sphere"))]);
    for (geometry, tolerance) in [("source: ball.step", 2e-3), ("shape: {sphere: 10 mm}", 1e-9)] {
        for infill in [0.0, 0.2] {
            let (manifest, _) =
                project.build(&format!("links: {{a: {{{geometry}, density: 1000, wall: 1 mm, infill: {infill}}}}}"));
            let mass = 4.0 / 3.0 * PI * 1e-6 * (1000.0 - 729.0 * (1.0 - infill));
            let moment = 8.0 / 15.0 * PI * 1e-12 * (100_000.0 - 59_049.0 * (1.0 - infill));
            assert_near(&manifest["mass"], mass, tolerance);
            assert_all_near(&manifest["links"][0]["inertia"], &diagonal([moment; 3]), tolerance);
        }
    }
}

#[test]
fn a_change_of_infill_reruns_no_geometry() {
    let project = Project::with(&[("ball.step", &fixture("sphere"))]);
    let (hollow, _) = project.build("links: {a: {source: ball.step, density: 1000, wall: 1 mm, infill: 0%}}");
    project.edit("assetbuild.yaml", "0%", "50%");
    assert_eq!(steps(&project.json("build"), "ran"), ["assemble m", "emit m"]);
    let manifest: serde_json::Value = serde_json::from_str(&project.read("build/m/manifest.json")).unwrap();
    let solid = 4.0 / 3.0 * PI * 1e-3;
    assert_near(&manifest["mass"], solid.midpoint(hollow["mass"].as_f64().unwrap()), 1e-5);
    project.edit("assetbuild.yaml", "1 mm", "2 mm");
    assert!(steps(&project.json("build"), "ran").contains(&"inertia a".to_owned()));
}

#[test]
fn a_wall_goes_round_a_cavity_too() {
    // A wall of 2 mm within a cube of 40 mm, and round its cavity of radius 10 mm.
    let answer = Project::with(&[("void.step", &fixture("void"))]).json("inertia void.step --density 1 --wall 2mm");
    assert_near(&answer["volume"], (64_000.0 - 46_656.0 + 4.0 / 3.0 * PI * 728.0) * 1e-9, 2e-3);
}

#[test]
fn solids_add_up_with_a_warning_unless_overlap_counts_once() {
    // Half of a ball of radius 8 mm lies within a cube of 20 mm.
    let (project, half_ball) = (Project::with(&[("two.step", &fixture("overlapping"))]), 2.0 / 3.0 * PI * 512e-9);
    for (rule, halves, warns) in [("", 2.0, true), ("overlap: add", 2.0, false), ("overlap: once", 1.0, false)] {
        let (manifest, warnings) =
            project.build(&format!("links: {{a: {{source: two.step, collision: hull, density: 1000, {rule}}}}}"));
        assert_near(&manifest["mass"], 1e3 * (8e-6 + halves * half_ball), 2e-4);
        assert_eq!(warnings.contains("solids overlap by 1.07"), warns, "{warnings}");
    }
    assert!(project.json("inertia two.step --density 1")["files"][0]["overlap"].is_null());
    assert_near(&project.json("inertia two.step --density 1 --overlap add")["files"][0]["overlap"], half_ball, 2e-3);
}

#[test]
fn a_region_within_three_solids_counts_once_too() {
    let three = [0.0, 0.25, 0.5].map(|shift| block([shift, 0.0, shift], [shift + 1.0, 1.0, shift + 1.0])).concat();
    let project = Project::with(&[("three.stl", &ascii_stl(&three))]);
    assert_near(
        &project.json("inertia three.stl --unit m --density 1 --overlap once")["volume"],
        3.0 - 2.0 * 0.5625,
        1e-3,
    );
}

#[test]
fn a_missed_expectation_fails_the_build() {
    assert_near(&with_brick("mass: 12, expect_mass: {mass: 11.9, tolerance: 100 g}").0["mass"], 12.0, 0.0);
    let project =
        Project::with(&[("a.yaml", &"name: m\nlinks: {a: {shape: {sphere: 0.1}, mass: 12, expect_mass: 11}}")]);
    project.refusal("build a.yaml", &["the link `a` weighs 12 kg", "1 kg more"]);
}
