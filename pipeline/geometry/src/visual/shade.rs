//! Vertex normals that smooth a curved surface and keep its sharp edges.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::edges::EdgeTable;
use crate::math::Groups;
use crate::{Color, Mesh, Vec3};

/// The cosine of 35°. Faces that turn by more meet in a sharp edge.
const CREASE: f64 = 0.819;

/// Triangles of one colour, with a unit normal a vertex. A vertex on a sharp edge stands once for each side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shaded {
    pub mesh: Mesh,
    pub normals: Vec<Vec3>,
}

/// Splits a welded mesh by colour, in ascending order of colour.
pub fn shade(mesh: &Mesh) -> Vec<(Option<Color>, Shaded)> {
    let areas: Vec<Vec3> = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle)).collect();
    // The corners round a vertex that no sharp edge divides share a normal.
    let mut fans = Groups::new(3 * mesh.triangles.len());
    let corner = |triangle: u32, vertex: u32| {
        3 * triangle + mesh.triangles[triangle as usize].iter().position(|&v| v == vertex).unwrap_or(0) as u32
    };
    for (ends, uses) in EdgeTable::new(&mesh.triangles).iter() {
        if let [a, b] = uses {
            let [a, b] = [a.triangle(), b.triangle()];
            if areas[a as usize].normalize_or_zero().dot(areas[b as usize].normalize_or_zero()) > CREASE {
                ends.iter().for_each(|&vertex| fans.join(corner(a, vertex), corner(b, vertex)));
            }
        }
    }
    // Weighting by area keeps a large flat face flat beside a narrow fillet.
    let mut normals = vec![Vec3::ZERO; 3 * mesh.triangles.len()];
    for corner in 0..normals.len() {
        normals[fans.find(corner as u32) as usize] += areas[corner / 3];
    }

    let mut pieces: BTreeMap<Option<Color>, (Shaded, BTreeMap<u32, u32>)> = BTreeMap::new();
    for (triangle, corners) in mesh.triangles.iter().enumerate().filter(|&(triangle, _)| areas[triangle] != Vec3::ZERO)
    {
        let (piece, vertex_of_fan) = pieces.entry(mesh.color(triangle)).or_default();
        let renumbered = std::array::from_fn(|k| {
            let fan = fans.find((3 * triangle + k) as u32);
            *vertex_of_fan.entry(fan).or_insert_with(|| {
                piece.mesh.vertices.push(mesh.vertices[corners[k] as usize]);
                piece.normals.push(normals[fan as usize].normalize_or(Vec3::Z));
                piece.normals.len() as u32 - 1
            })
        });
        piece.mesh.triangles.push(renumbered);
    }
    pieces.into_iter().map(|(color, (piece, _))| (color, with_four_vertices(piece))).collect()
}

/// MuJoCo refuses a mesh of three vertices, so a lone triangle is split in two.
fn with_four_vertices(mut piece: Shaded) -> Shaded {
    if let [[a, b, c]] = piece.mesh.triangles[..] {
        let [from, to] = [a as usize, b as usize];
        piece.mesh.vertices.push(piece.mesh.vertices[from].midpoint(piece.mesh.vertices[to]));
        piece.normals.push(piece.normals[from]);
        piece.mesh.triangles = vec![[a, 3, c], [3, b, c]];
    }
    piece
}
