//! Each kind of surface, seam, pole and void against its closed form. `assets/make_test_parts.py` writes the files.

use std::f64::consts::PI;

use crate::support::{Project, assert_all_near, assert_near, diagonal, fixture};

/// In millimetres: the volume, the height of the centre, and the moments about it.
#[track_caller]
fn assert_body(name: &str, volume: f64, height: f64, moments: [f64; 3]) {
    let project = Project::with(&[("a.step", &fixture(name))]);
    let measured = project.json("inertia a.step --density 1000");
    let stated_error = measured["volume_error"].as_f64().unwrap();
    assert!((measured["volume"].as_f64().unwrap() - volume * 1e-9).abs() <= stated_error, "{name}");
    assert!(stated_error < 1e-4 * volume * 1e-9, "{name}");
    let (manifest, _) = project.build("links: {a: {source: a.step, density: 1000, collision: none, visual: none}}");
    for body in [&measured, &manifest["links"][0]] {
        assert_near(&body["mass"], volume * 1e-6, 1e-6);
        assert!((body["center_of_mass"][2].as_f64().unwrap() * 1e3 - height).abs() < 1e-4, "{name}");
        assert_all_near(&body["inertia"], &diagonal(moments.map(|moment| moment * 1e-12)), 1e-5);
    }
}

/// A solid of revolution about z, by Simpson's rule over its discs.
#[track_caller]
fn assert_turned(name: &str, [low, high]: [f64; 2], radius: impl Fn(f64) -> f64) {
    let integral = |term: &dyn Fn(f64, f64) -> f64| {
        let weight = |k: u32| if k.is_multiple_of(1000) { 1.0 } else { f64::from(2 + 2 * (k % 2)) };
        let at = |k: u32| low + (high - low) * f64::from(k) / 1000.0;
        (0..=1000).map(|k| weight(k) * PI * term(at(k), radius(at(k)) * radius(at(k)))).sum::<f64>() * (high - low)
            / 3000.0
    };
    let (volume, axial) = (integral(&|_, square| square), integral(&|_, square| square * square / 2.0));
    let height = integral(&|z, square| z * square) / volume;
    let across = axial / 2.0 + integral(&|z, square| (z - height) * (z - height) * square);
    assert_body(name, volume, height, [across, across, axial]);
}

#[test]
fn cylinders_with_seams() {
    let volume = PI * 175.0 * 50.0;
    let across = volume * (625.0 / 4.0 + 2500.0 / 12.0);
    assert_body("tube", volume, 0.0, [across, across, volume * 312.5]);
}

#[test]
fn cones_up_to_and_near_their_apex() {
    assert_turned("cone", [0.0, 30.0], |z| 10.0 - z / 3.0);
    assert_turned("spline_cone", [0.0, 30.0], |z| 10.0 - z / 3.0);
    assert_turned("frustum", [0.0, 30.0], |z| 10.0 - 0.3 * z);
}

#[test]
fn spheres_with_their_poles() {
    for (name, low) in [("sphere", -10.0), ("spline_sphere", -10.0), ("hemisphere", 0.0)] {
        assert_turned(name, [low, 10.0], |z| (100.0 - z * z).max(0.0).sqrt());
    }
}

#[test]
fn tori_with_two_seams() {
    let volume = 2.0 * PI * PI * 30.0 * 25.0;
    let across = volume * (450.0 + 125.0 / 8.0);
    ["torus", "spline_torus"]
        .into_iter()
        .for_each(|name| assert_body(name, volume, 0.0, [across, across, volume * 918.75]));
}

#[test]
fn a_slender_ring() {
    let text = fixture("torus")
        .replace(",30.,5.);", ",4000.,5.);")
        .replace("35.,", "4005.,")
        .replace(",35.)", ",4005.)")
        .replace("(30.,", "(4000.,");
    let measured = Project::with(&[("a.step", &text)]).json("inertia a.step --density 1");
    assert_near(&measured["volume"], 2.0 * PI * PI * 4.0 * 25e-6, 1e-9);
}

#[test]
fn surfaces_of_revolution_even_where_the_profile_crosses_the_axis() {
    assert_turned("paraboloid", [0.0, 20.0], |z| (100.0 - 5.0 * z).max(0.0).sqrt());
    assert_turned("lemon", [-15.0, 15.0], |z| (625.0 - z * z).sqrt() - 20.0);
    assert_turned("nose", [0.0, 15.0], |z| (625.0 - z * z).sqrt() - 20.0);
}

#[test]
fn a_surface_of_extrusion() {
    let volume = PI * 200.0 * 30.0;
    assert_body("elliptic_prism", volume, 0.0, [100.0, 175.0, 125.0].map(|gyration| gyration * volume));
}

#[test]
fn a_void() {
    let ball = 4.0 / 3.0 * PI * 1000.0;
    assert_body("void", 64_000.0 - ball, 0.0, [64_000.0 * 1600.0 / 6.0 - 40.0 * ball; 3]);
}

#[test]
fn cylinders_that_meet_in_ellipses() {
    // Squares of half-side √(r² − x²), stacked along x.
    assert_body("crossed_cylinders", 16e3 / 3.0, 0.0, [128e5 / 45.0, 112e5 / 45.0, 112e5 / 45.0]);
}

#[test]
fn an_offset_surface() {
    let offset = "= OFFSET_SURFACE('',#9001,3.,.F.);\n#9001 = SPHERICAL_SURFACE(";
    let text = fixture("sphere").replace("= SPHERICAL_SURFACE(", offset).replace(",10.);", ",7.);");
    assert_near(
        &Project::with(&[("a.step", &text)]).json("inertia a.step --density 1")["volume"],
        4.0 / 3.0 * PI * 1e-6,
        1e-4,
    );
}

#[test]
fn areas_are_those_of_the_true_faces() {
    for (name, area) in [("spline_cone", PI * 10.0 * (10.0 + 1000f64.sqrt())), ("torus", 4.0 * PI * PI * 150.0)] {
        let measured = Project::with(&[("a.step", &fixture(name))]).json("inertia a.step --density 1");
        assert_near(&measured["area"], area * 1e-6, 1e-6);
    }
}
