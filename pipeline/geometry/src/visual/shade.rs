//! Vertex normals that smooth a curved surface and keep its sharp edges.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::edges::EdgeTable;
use crate::math::Groups;
use crate::{Color, Mesh, Vec3};

/// The cosine of 35°. Faces that turn by more meet in a sharp edge.
const CREASE: f64 = 0.819;

/// In one piece. MuJoCo reads no STL with more.
const MOST_TRIANGLES: usize = 200_000;

/// Triangles of one look, with attributes by vertex. A vertex on a sharp edge or a seam stands once for each side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shaded {
    pub mesh: Mesh,
    /// Unit normals, and texture coordinates. Either list may be empty.
    pub normals: Vec<Vec3>,
    pub uvs: Vec<[f32; 2]>,
    pub color: Option<Color>,
    /// An index into [`crate::Assembly::images`].
    pub image: Option<u32>,
}

/// Splits a welded mesh by colour and texture, in ascending order of those.
pub fn shade(mesh: &Mesh) -> Vec<Shaded> {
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

    let mut counts = BTreeMap::new();
    let mut pieces: BTreeMap<_, (Shaded, FxHashMap<_, u32>)> = BTreeMap::new();
    for triangle in (0..mesh.triangles.len()).filter(|&triangle| areas[triangle] != Vec3::ZERO) {
        let (color, mapping) = (mesh.color(triangle), mesh.mapping(triangle));
        let image = mapping.map(|mapping| mapping.image);
        let count = counts.entry((color, image)).and_modify(|count| *count += 1).or_insert(0);
        let (piece, known) = pieces.entry((color, image, *count / MOST_TRIANGLES)).or_default();
        (piece.color, piece.image) = (color, image.flatten());
        let renumbered = std::array::from_fn(|k| {
            let (fan, uv) = (fans.find((3 * triangle + k) as u32), mapping.map(|mapping| mapping.corners[k]));
            *known.entry((fan, uv.map(|uv| uv.map(f32::to_bits)))).or_insert_with(|| {
                piece.mesh.vertices.push(mesh.corners(triangle)[k]);
                piece.normals.push(normals[fan as usize].normalize_or(Vec3::Z));
                piece.uvs.extend(uv);
                piece.normals.len() as u32 - 1
            })
        });
        piece.mesh.triangles.push(renumbered);
    }
    pieces.into_values().map(|(piece, _)| with_four_vertices(piece)).collect()
}

/// MuJoCo refuses a mesh of three vertices, so a lone triangle is split in two.
fn with_four_vertices(mut piece: Shaded) -> Shaded {
    if let [[a, b, c]] = piece.mesh.triangles[..] {
        let [from, to] = [a as usize, b as usize];
        piece.mesh.vertices.push(piece.mesh.vertices[from].midpoint(piece.mesh.vertices[to]));
        piece.normals.push(piece.normals[from]);
        if let [first, second, _] = piece.uvs[..] {
            piece.uvs.push([0, 1].map(|axis| first[axis].midpoint(second[axis])));
        }
        piece.mesh.triangles = vec![[a, 3, c], [3, b, c]];
    }
    piece
}
