//! Faces of any number of corners, concave ones too, as triangles. Every side survives, so a closed mesh stays so.

use assetbuild_geometry::{Color, Mapping, Mesh, Vec2, Vec3};

use crate::{Error, Result};

/// Ear clipping takes the square of this at worst.
const MOST_CONCAVE_CORNERS: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Corner {
    pub vertex: u32,
    pub uv: Option<[f32; 2]>,
}

/// How a face looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Paint {
    pub color: Option<Color>,
    pub image: Option<u32>,
}

/// Adds a face whose vertices the mesh already has. One of fewer than three corners adds nothing.
#[inline]
pub fn push(mesh: &mut Mesh, corners: &[Corner], paint: Paint) -> Result<()> {
    let count = mesh.vertices.len();
    if let Some(Corner { vertex, .. }) = corners.iter().find(|corner| corner.vertex as usize >= count) {
        return Err(Error::new(format!("a face uses the vertex at index {vertex}, and there are only {count}")));
    }
    let triangles = match corners.len() {
        0..3 => return Ok(()),
        3 => None,
        _ => Some(split(&corners.iter().map(|corner| mesh.vertices[corner.vertex as usize]).collect::<Vec<_>>())?),
    };
    for triangle in triangles.as_deref().unwrap_or(&[[0, 1, 2]]) {
        let [a, b, c] = [corners[triangle[0]], corners[triangle[1]], corners[triangle[2]]];
        let mapping = a.uv.zip(b.uv).zip(c.uv).map(|((a, b), c)| Mapping { image: paint.image, corners: [a, b, c] });
        mesh.push_mapped([a.vertex, b.vertex, c.vertex], paint.color, mapping);
    }
    Ok(())
}

fn split(corners: &[Vec3]) -> Result<Vec<[usize; 3]>> {
    let count = corners.len();
    let normal: Vec3 = corners.windows(2).map(|side| (side[0] - corners[0]).cross(side[1] - corners[0])).sum();
    let (x, y) = normal.normalize_or(Vec3::Z).any_orthonormal_pair();
    let flat: Vec<Vec2> =
        corners.iter().map(|&p| Vec2::new((p - corners[0]).dot(x), (p - corners[0]).dot(y))).collect();
    let turn = |a: usize, b: usize, c: usize| (flat[b] - flat[a]).perp_dot(flat[c] - flat[a]);
    let mut links: Vec<[usize; 2]> = (0..count).map(|i| [(i + count - 1) % count, (i + 1) % count]).collect();
    let mut dents: Vec<usize> = (0..count).filter(|&i| turn(links[i][0], i, links[i][1]) <= 0.0).collect();
    if dents.is_empty() {
        return Ok((1..count - 1).map(|i| [0, i, i + 1]).collect());
    } else if count > MOST_CONCAVE_CORNERS {
        return Err(Error::beyond_limit(MOST_CONCAVE_CORNERS, "corners in a concave face").remedy("export triangles"));
    }

    let (mut triangles, mut tip, mut misses) = (Vec::new(), 1, 0);
    // A face that crosses itself may have no ear. Any cut then keeps its signed area, and so the volume.
    let mut patience = 20 * count;
    while triangles.len() + 2 < count {
        let [before, after] = links[tip];
        let blocks = |&dent: &usize| {
            [before, tip, after].iter().all(|&corner| flat[corner] != flat[dent])
                && [(before, tip), (tip, after), (after, before)].iter().all(|&(a, b)| turn(a, b, dent) >= 0.0)
        };
        if patience == 0 || misses > count || (turn(before, tip, after) > 0.0 && !dents.iter().any(blocks)) {
            triangles.push([before, tip, after]);
            (links[before][1], links[after][0], misses) = (after, before, 0);
            dents.retain(|&i| i != tip && ((i != before && i != after) || turn(links[i][0], i, links[i][1]) <= 0.0));
            tip = links[after][1];
        } else {
            (tip, misses, patience) = (after, misses + 1, patience - 1);
        }
    }
    Ok(triangles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_concave_face_is_covered_once_from_any_start() {
        // A U of area 5, with one corner in the middle of a side.
        let mut outline = [(0, 0), (1, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)];
        for _ in 0..outline.len() {
            outline.rotate_left(1);
            let mut mesh = Mesh::new(outline.map(|(x, z)| Vec3::new(x.into(), 0.0, z.into())).to_vec(), Vec::new());
            let corners: Vec<Corner> = (0..9).map(|vertex| Corner { vertex, uv: None }).collect();
            push(&mut mesh, &corners, Paint::default()).unwrap();
            assert_eq!((mesh.triangles.len(), mesh.area()), (7, 5.0));
        }
    }
}
