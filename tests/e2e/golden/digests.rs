//! A digest of each step's outputs, for inputs that between them take every path through the steps.
//!
//! If a line of a snapshot changes, raise that step's version in `Stage::version` before accepting it.
//! The digests are the same on every platform. `tests/platforms` runs them on Arm.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::samples::{Triangle, ascii_stl, binary_stl, block, brick, flipped};
use crate::support::{Project, assert_near, fixture, repository, steps};

/// A stored record starts with its own digest in hexadecimal, and a line end.
const RECORD_HEADER_BYTES: usize = 65;

/// A line for each kind of step in the project's cache, with a digest of all its outputs and warnings.
fn digests(project: &Project) -> String {
    let mut outputs_by_step: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for stored in project.files("cache/v1/steps").into_values() {
        let record: Value = serde_json::from_slice(&stored[RECORD_HEADER_BYTES..]).unwrap();
        let name = record["key"]["step"].as_str().unwrap();
        // The record of a whole build holds paths, and is never shared.
        if name != "build" {
            let step = format!("{name} version {}", record["key"]["version"]);
            outputs_by_step.entry(step).or_default().push(format!("{}{}", record["outputs"], record["warnings"]));
        }
    }
    let mut lines = String::new();
    for (step, mut outputs) in outputs_by_step {
        outputs.sort();
        lines += &format!("{step}: {}\n", &blake3::hash(outputs.concat().as_bytes()).to_hex()[..16]);
    }
    lines
}

fn example_part(path: &str) -> Vec<u8> {
    std::fs::read(repository("assets").join(path)).unwrap()
}

/// A closed L, which has a concave edge, made of blocks that share faces.
fn elbow() -> Vec<Triangle> {
    let arms = [block([1.0, 0.0, 0.0], [4.0, 1.0, 1.0]), block([0.0, 1.0, 0.0], [1.0, 3.0, 1.0])];
    [block([0.0; 3], [1.0; 3]), arms.concat()].concat()
}

/// Separate blocks, each with a fault of its own that repair mends.
fn damaged_blocks() -> Vec<Triangle> {
    let block_at = |x: f64| block([x, 0.0, 0.0], [x + 1.0, 2.0, 3.0]);
    let mut cracked = block_at(0.0);
    cracked[0][0][0] += 2e-6;

    let mut littered = block_at(2.0);
    let [a, b, _] = littered[0];
    littered.extend([[a, b, b], littered[3]]);

    let mut miswound = block_at(4.0);
    miswound[0].swap(1, 2);

    let inside_out = flipped(&block_at(6.0));

    let mut pierced = block_at(8.0);
    let [a, b, c] = pierced.remove(0);
    let near_center =
        |corner: [f64; 3]| [0, 1, 2].map(|axis| 0.02 * corner[axis] + 0.98 * (a[axis] + b[axis] + c[axis]) / 3.0);
    let [p, q, r] = [a, b, c].map(near_center);
    pierced.extend([[a, b, q], [a, q, p], [b, c, r], [b, r, q], [c, a, p], [c, p, r]]);

    let stray = vec![[[0.0, 3.0, 0.0], [0.1, 3.0, 0.0], [0.0, 3.1, 0.0]]];
    [cracked, littered, miswound, inside_out, pierced, stray].concat()
}

#[test]
fn examples() {
    let project = Project::new();
    project.json(&format!("build {}", repository("recipes").display()));
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn robot_budget() {
    let project = Project::with(&[("cup.step", &example_part("cup.step")), ("elbow.stl", &binary_stl(&elbow()))]);
    project.build(
        "formats: [mjcf, mjx, curobo]
defaults: {density: 1000, visual: none}
collision: {max_shapes: 9, probe: 10 mm}
links:
  cup: {source: cup.step}
  elbow: {source: elbow.stl, unit: cm}
joints:
  hinge: {type: revolute, parent: cup, child: elbow, xyz: [0, 0, 0.2], axis: y, range: [-1, 1]}",
    );
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn repair() {
    let project = Project::with(&[("a.stl", &ascii_stl(&damaged_blocks()))]);
    let (_, warnings) = project.build("links: {a: {source: a.stl, unit: cm, density: 1000}}");
    for repair in ["welded", "degenerate", "duplicate", "winding", "inside-out", "hole", "stray"] {
        assert!(warnings.contains(repair), "no {repair} in {warnings}");
    }
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn fill() {
    let lidless = [&brick()[..2], &brick()[4..]].concat();
    let project = Project::with(&[("a.stl", &binary_stl(&lidless))]);
    // The mesh has no mass without a fill, so each figure below comes from one.
    project.refusal("inertia a.stl --unit cm --density 1000", &[]);
    project.build(
        "defaults: {unit: cm, density: 1000}
links:
  a:
    parts:
      - {source: a.stl, fill: hull}
      - {source: a.stl, fill: winding}
      - {source: a.stl, fill: {shell: 1 mm}}",
    );
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn wall() {
    // The cup has concave edges. Its thin wall is less than its core, and the brick's thick wall is more.
    let project = Project::with(&[("cup.step", &example_part("cup.step")), ("brick.stl", &binary_stl(&brick()))]);
    let (manifest, _) = project.build(
        "defaults: {density: 1000, collision: none, visual: none}
parts:
  brick: {source: brick.stl, unit: cm, wall: 3 mm}
  cup: {source: cup.step, wall: 0.4 mm, infill: 20%}
links: {a: {parts: [brick, cup]}}",
    );
    let hollow_brick = 6e-6 - 0.004 * 0.014 * 0.024;
    assert_near(&manifest["parts"][0]["volume"], hollow_brick, 1e-2);
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn overlap() {
    let project = Project::with(&[("a.step", &fixture("overlapping"))]);
    let (manifest, _) = project.build("links: {a: {source: a.step, density: 1000, overlap: once}}");
    assert!(manifest["parts"][0]["overlap"].as_f64().unwrap() > 0.0);
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn vhacd() {
    let project = Project::with(&[("a.stl", &binary_stl(&elbow()))]);
    let (manifest, _) =
        project.build("links: {a: {source: a.stl, unit: cm, density: 1000, collision: {method: vhacd, max_hulls: 3}}}");
    let collision = &manifest["parts"][0]["collision"];
    assert_eq!(collision["method"], "vhacd");
    assert!(collision["hulls"].as_u64().unwrap() > 1);
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn other_collision_methods_and_demands() {
    let project = Project::with(&[("a.stl", &binary_stl(&elbow())), ("tube.step", &fixture("tube"))]);
    let (manifest, _) = project.build(
        "defaults: {unit: cm, density: 1000, visual: none}
links:
  a:
    parts:
      - source: a.stl
        collision:
          max_hulls: 1
          tolerance: 20 mm
          regions: [{sphere: 5 mm, xyz: [40 mm, 5 mm, 5 mm], tolerance: 2 mm}]
          keep_clear: [{sphere: 3 mm, xyz: [25 mm, 20 mm, 5 mm]}]
      - {source: a.stl, collision: box}
      - {source: a.stl, collision: sphere}
      - {source: a.stl, collision: capsule}
      - {source: a.stl, collision: cylinder}
      - {source: a.stl, collision: auto}
      - {source: a.stl, collision: mesh}
      - {source: a.stl, collision: exact_hull}
      - {source: tube.step, collision: {max_hulls: 6, max_vertices: 12}}",
    );
    assert!(manifest["parts"][0]["collision"]["keep_clear"][0]["trimmed"].as_f64().unwrap() > 0.0);
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn link_budget() {
    let project = Project::with(&[("a.stl", &binary_stl(&elbow())), ("tube.step", &fixture("tube"))]);
    let (manifest, _) = project.build(
        "defaults: {density: 1000, visual: none}
links:
  a:
    collision: {max_hulls: 5}
    parts:
      - {source: a.stl, unit: cm}
      - {source: tube.step, xyz: [0, 0, 50 mm], rpy: [0.3, 0, 0]}
      - {shape: {sphere: 8 mm}, xyz: [-30 mm, 0, 0]}",
    );
    assert!(manifest["links"][0]["collision"]["hulls"].as_u64().unwrap() > 1);
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn assembly() {
    let project = Project::with(&[("head.step", &example_part("pan_tilt.step"))]);
    let (manifest, _) = project.build(
        "assembly: {source: head.step, up: y}
defaults: {density: 1000, collision: hull}
links:
  foot: {select: '**'}
  yoke: {select: [yoke, tilt servo, pan servo/horn]}
  boom: {select: [boom, camera, tilt servo/horn], mass: 80 g}
joints:
  pan: {type: continuous, parent: foot, child: yoke, at: {part: pan servo, shaft: 20 mm}}
  tilt: {type: continuous, parent: yoke, child: boom, at: {part: tilt servo/horn, shaft: 20 mm}, axis: z}",
    );
    assert_eq!(manifest["links"].as_array().unwrap().len(), 3);
    insta::assert_snapshot!(digests(&project));
}

#[test]
fn conversion() {
    let urdf = r#"<robot name="m">
  <link name="arm">
    <inertial><mass value="0.1"/><inertia ixx="1e-5" ixy="0" ixz="0" iyy="2e-5" iyz="0" izz="9e-5"/></inertial>
    <visual><geometry><mesh filename="a.stl" scale="0.01 -0.01 0.02"/></geometry></visual>
    <collision><geometry><mesh filename="a.stl" scale="0.01 -0.01 0.02"/></geometry></collision>
  </link>
</robot>"#;
    let project = Project::with(&[("m.urdf", &urdf), ("a.stl", &binary_stl(&elbow()))]);
    // A plain conversion keeps the triangles, and the other one fits and thins them.
    for options in ["", "--decompose --decimate"] {
        let ran = steps(&project.json(&format!("convert m.urdf --base fixed --repair {options}")), "ran");
        for stage in ["collision", "visual", "emit"] {
            assert!(ran.iter().any(|step| step.starts_with(stage)), "no {stage} in {ran:?}");
        }
    }
    insta::assert_snapshot!(digests(&project));
}
