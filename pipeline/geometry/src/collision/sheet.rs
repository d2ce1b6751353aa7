//! A surface as the sheet of some thickness that it stands for.

use crate::edges::{EdgeTable, sides};
use crate::{Mesh, Vec3};

/// Each vertex moved out so far that its faces move by `distance`, or by less at a crease sharper than 60°.
pub fn grown(mesh: &Mesh, distance: f64) -> Mesh {
    let normals: Vec<Vec3> = (0..mesh.triangles.len()).map(|face| mesh.area_vector(face).normalize_or_zero()).collect();
    let (mut ways, mut leans) = (vec![Vec3::ZERO; mesh.vertices.len()], vec![1.0f64; mesh.vertices.len()]);
    for (face, triangle) in mesh.triangles.iter().enumerate() {
        let edges = sides(mesh.corners(face)).map(|[from, to]| (to - from).normalize_or_zero());
        for corner in 0..3 {
            ways[triangle[corner] as usize] +=
                normals[face] * libm::acos((-edges[corner].dot(edges[(corner + 2) % 3])).clamp(-1.0, 1.0));
        }
    }
    ways.iter_mut().for_each(|way| *way = way.normalize_or_zero());
    for (triangle, normal) in mesh.triangles.iter().zip(normals).filter(|(_, normal)| *normal != Vec3::ZERO) {
        triangle
            .map(|vertex| vertex as usize)
            .into_iter()
            .for_each(|vertex| leans[vertex] = leans[vertex].min(ways[vertex].dot(normal)));
    }
    let moved =
        mesh.vertices.iter().zip(ways).zip(leans).map(|((&vertex, way), lean)| vertex + way * distance / lean.max(0.5));
    Mesh::new(moved.collect(), mesh.triangles.clone())
}

/// A closed mesh centred on the surface. It has no volume if `thickness` is zero, and may cross itself.
pub fn thickened(mesh: &Mesh, thickness: f64) -> Mesh {
    if thickness == 0.0 {
        return Mesh::new(
            mesh.vertices.clone(),
            mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [a, c, b]]).collect(),
        );
    }
    let (mut sheet, back, below) =
        (grown(mesh, thickness / 2.0), grown(mesh, -thickness / 2.0), mesh.vertices.len() as u32);
    sheet.vertices.extend(back.vertices);
    sheet.triangles.extend(mesh.triangles.iter().map(|&[a, b, c]| [a + below, c + below, b + below]));
    for ([low, high], uses) in EdgeTable::new(&mesh.triangles).iter() {
        let surplus: i32 = uses.iter().map(|each| if each.ascends() { 1 } else { -1 }).sum();
        let [from, to] = if surplus > 0 { [low, high] } else { [high, low] };
        (0..surplus.abs())
            .for_each(|_| sheet.triangles.extend([[to, from, from + below], [to, from + below, to + below]]));
    }
    sheet
}
