//! Meshes of several bodies that touch, coincide or lie within one another.

use serde_json::Value;

use crate::samples::{QUADS, binary_stl, block, corners, flipped};
use crate::support::{Project, assert_near, warnings};

fn measure(stl: &[u8], flags: &str) -> Value {
    Project::with(&[("a.stl", &stl)]).json(&format!("inertia a.stl --unit m --density 1{flags}"))
}

/// A block whose faces are cut along their other diagonals.
fn recut_block(low: [f64; 3], high: [f64; 3]) -> Vec<[[f64; 3]; 3]> {
    let points = corners(low, high);
    QUADS.iter().flat_map(|&[a, b, c, d]| [[b, c, d], [b, d, a]]).map(|face| face.map(|at| points[at])).collect()
}

#[test]
fn an_insert_that_fills_a_cavity_counts() {
    let inner = block([1.0; 3], [3.0; 3]);
    let recut = recut_block([1.0; 3], [3.0; 3]);
    let with_one_face_recut = [&recut[..2], &inner[2..]].concat();
    for insert in [inner.clone(), recut, with_one_face_recut] {
        let stl = binary_stl(&[block([0.0; 3], [4.0; 3]), flipped(&inner), insert].concat());
        assert_near(&measure(&stl, "")["volume"], 64.0, 1e-12);
    }
}

#[test]
fn one_reversed_triangle_changes_neither_a_cavity_nor_an_inner_solid() {
    let solid = block([1.0; 3], [3.0; 3]);
    for (mut inner, volume) in [(flipped(&solid), 56.0), (solid, 64.0)] {
        inner[5].swap(0, 1);
        let stl = binary_stl(&[block([0.0; 3], [4.0; 3]), inner].concat());
        assert_near(&measure(&stl, " --overlap once")["volume"], volume, 2e-3);
    }
}

#[test]
fn a_body_that_is_stored_twice_is_an_overlap() {
    let stl = binary_stl(&[block([0.0; 3], [1.0, 2.0, 3.0]), recut_block([0.0; 3], [1.0, 2.0, 3.0])].concat());
    let (_, warned) = Project::with(&[("a.stl", &stl)]).build("links: {a: {source: a.stl, unit: m, density: 1}}");
    assert!(warned.contains("overlap"), "{warned}");
    assert_near(&measure(&stl, " --overlap once")["volume"], 6.0, 2e-3);
}

#[test]
fn a_deep_stack_has_the_volume_of_its_union() {
    let shifted = |step: i32| f64::from(step) / 1024.0;
    let stack: Vec<_> =
        (0..100).flat_map(|step| block([shifted(step), 0.0, 0.0], [1.0 + shifted(step), 1.0, 1.0])).collect();
    assert_near(&measure(&binary_stl(&stack), " --overlap once")["volume"], 1.0 + shifted(99), 2e-3);
}

#[test]
fn a_body_that_touches_another_may_be_inside_out() {
    for second in [block([1.0, 0.0, 0.0], [3.0, 1.0, 1.0]), recut_block([1.0, 0.0, 0.0], [3.0, 1.0, 1.0])] {
        let stl = binary_stl(&[block([0.0; 3], [1.0; 3]), flipped(&second)].concat());
        assert_near(&measure(&stl, "")["volume"], 3.0, 1e-12);
    }
}

#[test]
fn joined_files_are_all_read_and_other_trailing_bytes_get_a_warning() {
    let first = binary_stl(&block([0.0; 3], [1.0; 3]));
    let second = binary_stl(&block([5.0; 3], [7.0; 3]));
    let joined = measure(&[&first[..], &second].concat(), "");
    assert_near(&joined["volume"], 9.0, 1e-12);
    assert!(warnings(&joined).contains("2 STL files"));
    assert!(warnings(&measure(&[&first[..], &second[..301]].concat(), "")).contains("301 bytes follow"));
}

#[test]
fn our_own_mesh_of_a_filled_cavity_measures_as_its_source() {
    let inner = block([1.0; 3], [3.0; 3]);
    let beside = block([4.0, 0.0, 0.0], [5.0, 4.0, 4.0]);
    let project =
        Project::with(&[("a.stl", &binary_stl(&[block([0.0; 3], [4.0; 3]), flipped(&inner), inner, beside].concat()))]);
    for format in ["stl", "obj", "glb"] {
        project.json(&format!("mesh a.stl --unit m --out b.{format}"));
        assert_near(&project.json(&format!("inertia b.{format} --unit m --density 1"))["volume"], 80.0, 1e-6);
    }
}

#[test]
fn a_closed_hole_gives_the_volume_an_error() {
    let mut with_hole = block([0.0; 3], [1.0; 3]);
    assert_eq!(measure(&binary_stl(&with_hole), "")["volume_error"], 0.0);
    let [a, b, c] = with_hole.remove(0);
    let toward = |far: [f64; 3]| {
        [0, 1, 2].map(|axis| a[axis] + (far[axis] - a[axis]) / 16.0 + (b[axis] + c[axis] - 2.0 * a[axis]) / 4.0)
    };
    let [p, q, r] = [a, b, c].map(toward);
    with_hole.extend([[a, b, q], [a, q, p], [b, c, r], [b, r, q], [c, a, p], [c, p, r]]);
    let error = measure(&binary_stl(&with_hole), "")["volume_error"].as_f64().unwrap();
    assert!(0.0 < error && error < 1e-3);
}

#[test]
fn a_build_reports_what_two_parts_of_a_link_share() {
    let project = Project::with(&[("a.stl", &binary_stl(&block([0.0; 3], [1.0; 3])))]);
    let build = |x: f64, mass: &str| {
        let part = format!("source: a.stl, unit: m, {mass}");
        project.build(&format!("links: {{a: {{parts: [{{{part}}}, {{{part}, xyz: [{x}, 0, 0]}}]}}}}"))
    };
    let (manifest, warned) = build(0.75, "density: 1000");
    assert_near(&manifest["links"][0]["overlap"], 0.25, 2e-3);
    assert!(warned.contains("counts twice"), "{warned}");
    for (x, mass) in [(1.0, "density: 1000"), (0.75, "mass: 1000")] {
        let (_, warned) = build(x, mass);
        assert!(!warned.contains("counts twice"), "{warned}");
    }
}
