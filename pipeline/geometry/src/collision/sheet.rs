//! A surface as the sheet of some thickness that it stands for.

use crate::edges::{EdgeTable, sides};
use crate::{Affine, Mesh, Vec3, signed_volume};

/// A vertex moves at most the inverse of this times as far as its faces, so that a sharp crease grows no spike.
const LEAST_COSINE: f64 = 0.5;
/// An open surface is closed as a sheet that is this share of its size thick. With two sides apart, each side's edges
/// can be told to be convex or concave.
const NOMINAL_THICKNESS: f64 = 1e-6;
/// A piece is a sheet if its volume over its area is under this share of its size.
const THICKEST_SHEET: f64 = 1e-5;

/// Triangles that nobody has repaired, as a closed mesh: each piece that bounds a volume as that solid, and each other
/// piece as a sheet.
pub fn closed(mesh: &Mesh) -> Mesh {
    let thickness = NOMINAL_THICKNESS * mesh.bounds().diagonal();
    let mut whole = Mesh::default();
    for mut piece in pieces_of(mesh) {
        if !EdgeTable::new(&piece.triangles).boundary().is_empty() {
            piece = thickened(&piece, thickness);
        } else if signed_volume(&piece) < 0.0 {
            piece.flip();
        }
        whole.append(&piece, &Affine::IDENTITY);
    }
    whole
}

/// Whether some piece of a closed mesh has no volume, so that the mesh does not tell all of its inside from its outside.
pub fn has_sheet(mesh: &Mesh) -> bool {
    pieces_of(mesh).any(|piece| is_sheet(&piece))
}

fn is_sheet(piece: &Mesh) -> bool {
    signed_volume(piece).abs() <= THICKEST_SHEET * piece.area() * piece.bounds().diagonal()
}

/// The connected pieces, without colours.
pub(super) fn pieces_of(mesh: &Mesh) -> impl Iterator<Item = Mesh> {
    // Each vertex is in one piece, so one table of new numbers serves them all.
    let mut numbers = vec![None; mesh.vertices.len()];
    mesh.connected_pieces().into_iter().map(move |triangles| {
        let mut piece = Mesh::default();
        for triangle in triangles {
            let corners = mesh.triangles[triangle as usize].map(|vertex| {
                *numbers[vertex as usize].get_or_insert_with(|| {
                    piece.vertices.push(mesh.vertices[vertex as usize]);
                    piece.vertices.len() as u32 - 1
                })
            });
            piece.triangles.push(corners);
        }
        piece
    })
}

/// The mesh with each vertex moved out so far that its faces move by `distance`, or less at a crease sharper than 60°.
pub fn grown(mesh: &Mesh, distance: f64) -> Mesh {
    let face_normals: Vec<Vec3> =
        (0..mesh.triangles.len()).map(|face| mesh.area_vector(face).normalize_or_zero()).collect();
    let directions = vertex_normals(mesh, &face_normals);

    // For each vertex, the cosine between its direction and the normal of the face that it moves least.
    let mut cosines = vec![1.0f64; mesh.vertices.len()];
    for (triangle, normal) in mesh.triangles.iter().zip(face_normals) {
        if normal == Vec3::ZERO {
            continue;
        }
        for vertex in triangle.map(|vertex| vertex as usize) {
            cosines[vertex] = cosines[vertex].min(directions[vertex].dot(normal));
        }
    }
    let moved =
        |vertex: usize| mesh.vertices[vertex] + directions[vertex] * distance / cosines[vertex].max(LEAST_COSINE);
    Mesh::new((0..mesh.vertices.len()).map(moved).collect(), mesh.triangles.clone())
}

/// The unit normal at each vertex, in which each face counts by its angle there.
fn vertex_normals(mesh: &Mesh, face_normals: &[Vec3]) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; mesh.vertices.len()];
    for (face, triangle) in mesh.triangles.iter().enumerate() {
        let edges = sides(mesh.corners(face)).map(|[from, to]| (to - from).normalize_or_zero());
        for corner in 0..3 {
            let cosine = -edges[corner].dot(edges[(corner + 2) % 3]);
            sums[triangle[corner] as usize] += face_normals[face] * libm::acos(cosine.clamp(-1.0, 1.0));
        }
    }
    sums.into_iter().map(Vec3::normalize_or_zero).collect()
}

/// A closed mesh centred on the surface. It has no volume if `thickness` is zero, and may cross itself.
pub fn thickened(mesh: &Mesh, thickness: f64) -> Mesh {
    if thickness == 0.0 {
        let both_sides = mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [a, c, b]]).collect();
        return Mesh::new(mesh.vertices.clone(), both_sides);
    }
    let mut sheet = grown(mesh, thickness / 2.0);
    let first_back_vertex = mesh.vertices.len() as u32;
    let behind = |vertex: u32| vertex + first_back_vertex;
    sheet.vertices.extend(grown(mesh, -thickness / 2.0).vertices);
    sheet.triangles.extend(mesh.triangles.iter().map(|&[a, b, c]| [a, c, b].map(behind)));

    // A rim joins front and back wherever more faces run along an edge one way than the other.
    for ([low, high], uses) in EdgeTable::new(&mesh.triangles).iter() {
        let surplus: i32 = uses.iter().map(|each| if each.ascends() { 1 } else { -1 }).sum();
        let [from, to] = if surplus > 0 { [low, high] } else { [high, low] };
        for _ in 0..surplus.abs() {
            sheet.triangles.push([to, from, behind(from)]);
            sheet.triangles.push([to, behind(from), behind(to)]);
        }
    }
    sheet
}
