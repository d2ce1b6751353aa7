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
    #[serde(with = "crate::packed::normals")]
    pub normals: Vec<Vec3>,
    pub uvs: Vec<[f32; 2]>,
    pub color: Option<Color>,
    /// An index into [`crate::Assembly::images`].
    pub image: Option<u32>,
}

/// By corner, the fan that it belongs to, and by fan its normal. The corners round a vertex that no sharp edge divides
/// are one fan.
fn fans(mesh: &Mesh, areas: &[Vec3]) -> (Vec<u32>, Vec<Vec3>) {
    let (mut groups, lengths) =
        (Groups::new(3 * areas.len()), areas.iter().map(|area| area.length()).collect::<Vec<_>>());
    let corner = |triangle: usize, vertex: u32| {
        let [_, second, third] = mesh.triangles[triangle];
        3 * triangle as u32 + if third == vertex { 2 } else { u32::from(second == vertex) }
    };
    EdgeTable::new(&mesh.triangles).iter().for_each(|(ends, uses)| {
        if let [a, b] = uses {
            let [a, b] = [a.triangle() as usize, b.triangle() as usize];
            if areas[a].dot(areas[b]) > CREASE * lengths[a] * lengths[b] {
                ends.into_iter().for_each(|vertex| groups.join(corner(a, vertex), corner(b, vertex)));
            }
        }
    });
    let (fans, count) = groups.into_numbers();
    // Weighting by area keeps a large flat face flat beside a narrow fillet.
    let mut normals = vec![Vec3::ZERO; count];
    fans.iter().enumerate().for_each(|(corner, &fan)| normals[fan as usize] += areas[corner / 3]);
    (fans, normals)
}

/// Splits a welded mesh by colour and texture, in ascending order of those.
pub fn shade(mesh: &Mesh) -> Vec<Shaded> {
    let areas: Vec<Vec3> = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle)).collect();
    let (fans, normals) = fans(mesh, &areas);
    let drawn: Vec<u32> = (0..areas.len() as u32).filter(|&triangle| areas[triangle as usize] != Vec3::ZERO).collect();
    drop(areas);
    let look =
        |&triangle: &u32| (mesh.color(triangle as usize), mesh.mapping(triangle as usize).map(|mapping| mapping.image));
    let mut by_look: BTreeMap<_, Vec<u32>> = BTreeMap::new();
    drawn.chunk_by(|a, b| look(a) == look(b)).for_each(|run| by_look.entry(look(&run[0])).or_default().extend(run));

    // By fan, the last piece that had it and its vertex there. One on a seam of a texture has more vertices.
    let (mut firsts, mut pieces) = (vec![[u32::MAX; 2]; normals.len()], Vec::new());
    for (&(color, image), triangles) in
        by_look.iter().flat_map(|(look, all)| all.chunks(MOST_TRIANGLES).map(move |some| (look, some)))
    {
        let (mut piece, mut seams) =
            (Shaded { color, image: image.flatten(), ..Shaded::default() }, FxHashMap::default());
        piece.mesh.triangles.reserve(triangles.len());
        let room = normals.len() * triangles.len() / drawn.len();
        [&mut piece.mesh.vertices, &mut piece.normals].into_iter().for_each(|list| list.reserve(room));
        for &triangle in triangles {
            let (triangle, mut renumbered) = (triangle as usize, [0; 3]);
            for (k, vertex) in renumbered.iter_mut().enumerate() {
                let (fan, uv) =
                    (fans[3 * triangle + k] as usize, mesh.mapping(triangle).map(|mapping| mapping.corners[k]));
                let ([owner, first], next) = (firsts[fan], piece.normals.len() as u32);
                *vertex = match uv {
                    _ if owner != pieces.len() as u32 => {
                        firsts[fan] = [pieces.len() as u32, next];
                        next
                    }
                    Some(uv) if uv != piece.uvs[first as usize] => {
                        *seams.entry((fan, uv.map(f32::to_bits))).or_insert(next)
                    }
                    _ => first,
                };
                if *vertex == next {
                    piece.mesh.vertices.push(mesh.vertices[mesh.triangles[triangle][k] as usize]);
                    piece.normals.push(normals[fan].normalize_or(Vec3::Z));
                    piece.uvs.extend(uv);
                }
            }
            piece.mesh.triangles.push(renumbered);
        }
        pieces.push(with_four_vertices(piece));
    }
    pieces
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
