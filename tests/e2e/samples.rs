//! Meshes small enough to check by hand, and a project that uses them.

use crate::support::{Project, fixture};

/// Anticlockwise from outside. The second is the top.
pub const QUADS: [[usize; 4]; 6] = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];

pub type Triangle = [[f64; 3]; 3];

pub fn corners(low: [f64; 3], high: [f64; 3]) -> [[f64; 3]; 8] {
    std::array::from_fn(|corner| {
        std::array::from_fn(|axis| if corner >> axis & 1 == 0 { low[axis] } else { high[axis] })
    })
}

pub fn indices() -> Vec<[usize; 3]> {
    QUADS.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

pub fn block(low: [f64; 3], high: [f64; 3]) -> Vec<Triangle> {
    indices().iter().map(|triangle| triangle.map(|corner| corners(low, high)[corner])).collect()
}

/// 1 by 2 by 3, from the origin.
pub fn brick() -> Vec<Triangle> {
    block([0.0; 3], [1.0, 2.0, 3.0])
}

pub fn flipped(triangles: &[Triangle]) -> Vec<Triangle> {
    triangles.iter().map(|&[a, b, c]| [a, c, b]).collect()
}

pub fn ascii_stl(triangles: &[Triangle]) -> String {
    let facet = |corners: &Triangle| {
        let vertices = corners.map(|[x, y, z]| format!("  vertex {x:.7} {y:.7} {z:.7}\n")).concat();
        format!("facet normal 0 0 0\n outer loop\n{vertices} endloop\nendfacet\n")
    };
    format!("solid part\n{}endsolid part\n", triangles.iter().map(facet).collect::<String>())
}

pub fn binary_stl(triangles: &[Triangle]) -> Vec<u8> {
    let mut bytes = [
        format!("{:80}", "solid from a program that should know better").as_bytes(),
        &(triangles.len() as u32).to_le_bytes(),
    ]
    .concat();
    for corners in triangles {
        bytes.extend([0.0; 3].iter().chain(corners.as_flattened()).flat_map(|&value| (value as f32).to_le_bytes()));
        bytes.extend([0, 0]);
    }
    bytes
}

pub const RECIPE: &str = "\
version: 1
name: m
base: fixed
defaults:
  material: aluminium
  collision: {max_hulls: 4}
parts:
  tube: {source: cad/tube.step, mass: 70 g}
  brick: {source: cad/brick.stl, unit: cm, collision: hull}
links:
  base:
    parts: [tube, {part: brick, xyz: [0.05, 0, 0]}]
  arm:
    parts: [brick]
joints:
  hinge: {type: revolute, parent: base, child: arm, xyz: [0, 0, 0.1], axis: y, range: [-1, 1]}
";

pub fn robot() -> Project {
    Project::with(&[
        ("assetbuild.yaml", &RECIPE),
        ("cad/tube.step", &fixture("tube")),
        ("cad/brick.stl", &binary_stl(&brick())),
    ])
}

/// The same, with a tolerance that its hulls meet.
pub fn robot_without_warnings() -> Project {
    let project = robot();
    project.edit("assetbuild.yaml", "max_hulls: 4", "max_hulls: 4, tolerance: 1 m");
    project
}
