//! Which triangles share an edge, where a surface is open, and how to cover an opening.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::{Mesh, Vec3, signed_volume};

/// One triangle's use of an edge.
#[derive(Clone, Copy, Default)]
pub struct EdgeUse {
    higher: u32,
    /// The triangle's index, doubled, plus one if it runs from the lower vertex to the higher.
    packed: u32,
}

impl EdgeUse {
    pub fn triangle(self) -> u32 {
        self.packed >> 1
    }

    pub fn ascends(self) -> bool {
        self.packed & 1 == 1
    }
}

/// Whether an edge is used once in each direction, as all those of a clean surface are.
#[inline]
pub(crate) fn is_pair(uses: &[EdgeUse]) -> bool {
    matches!(uses, [a, b] if a.ascends() != b.ascends())
}

/// The edges of a list of triangles, each with its uses.
pub struct EdgeTable {
    /// Where the uses of each lower vertex start.
    starts: Vec<u32>,
    uses: Vec<EdgeUse>,
}

/// The three directed sides of a triangle.
pub fn sides<T: Copy>([a, b, c]: [T; 3]) -> [[T; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

impl EdgeTable {
    pub fn new(triangles: &[[u32; 3]]) -> Self {
        let vertices = triangles.as_flattened().iter().max().map_or(0, |&highest| highest as usize + 1);
        // This is a counting sort by lower vertex. The counts are kept two places on, so that each becomes the start of
        // the vertex after it, and filling in the uses then moves every start back to its own place.
        let mut starts = vec![0u32; vertices + 2];
        for &triangle in triangles {
            for [a, b] in sides(triangle) {
                starts[a.min(b) as usize + 2] += 1;
            }
        }
        for vertex in 2..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut uses = vec![EdgeUse::default(); triangles.len() * 3];
        for (index, &triangle) in triangles.iter().enumerate() {
            for [a, b] in sides(triangle) {
                let next = &mut starts[a.min(b) as usize + 1];
                uses[*next as usize] = EdgeUse { higher: a.max(b), packed: (index as u32) << 1 | u32::from(a < b) };
                *next += 1;
            }
        }
        starts.pop();
        for range in starts.windows(2) {
            uses[range[0] as usize..range[1] as usize]
                .sort_unstable_by_key(|edge| u64::from(edge.higher) << 32 | u64::from(edge.packed));
        }
        Self { starts, uses }
    }

    /// Each edge as its lower and higher vertex, with its uses.
    pub fn iter(&self) -> impl Iterator<Item = ([u32; 2], &[EdgeUse])> {
        self.starts.windows(2).enumerate().flat_map(|(lower, range)| {
            self.uses[range[0] as usize..range[1] as usize]
                .chunk_by(|a, b| a.higher == b.higher)
                .map(move |uses| ([lower as u32, uses[0].higher], uses))
        })
    }

    /// The directed edges that no opposite edge cancels. There are none exactly when the triangles bound a volume.
    pub fn boundary(&self) -> Vec<[u32; 2]> {
        let mut boundary = Vec::new();
        let unpaired = self.iter().filter(|([lower, higher], uses)| lower != higher && !is_pair(uses));
        for ([lower, higher], uses) in unpaired {
            let net: i64 = uses.iter().map(|edge| if edge.ascends() { 1 } else { -1 }).sum();
            let edge = if net > 0 { [lower, higher] } else { [higher, lower] };
            boundary.extend(std::iter::repeat_n(edge, net.unsigned_abs() as usize));
        }
        boundary
    }
}

/// Chains the directed edges of a boundary into loops that visit no vertex twice.
pub fn loops(boundary: &[[u32; 2]]) -> Vec<Vec<u32>> {
    let mut leaving: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for &[from, to] in boundary {
        leaving.entry(from).or_default().push(to);
    }
    let mut loops = Vec::new();
    for &[start, _] in boundary {
        let mut path = vec![start];
        let mut place = BTreeMap::from([(start, 0)]);
        while let Some(next) = path.last().and_then(|last| leaving.get_mut(last)?.pop()) {
            if let Some(&earlier) = place.get(&next) {
                loops.push(path[earlier..].to_vec());
                for vertex in path.drain(earlier + 1..) {
                    place.remove(&vertex);
                }
            } else {
                place.insert(next, path.len());
                path.push(next);
            }
        }
    }
    loops
}

/// Triangles whose boundary is the given loop. The shortest diagonal goes first, which zips up a crack.
pub fn cover(ring: &[u32], position: impl Fn(u32) -> Vec3) -> Vec<[u32; 3]> {
    let count = ring.len();
    let mut neighbours: Vec<[usize; 2]> = (0..count).map(|i| [(i + count - 1) % count, (i + 1) % count]).collect();
    let ear = |tip: usize, [before, after]: [usize; 2]| {
        // The bits of a non-negative float order as the float does.
        Reverse((position(ring[before]).distance_squared(position(ring[after])).to_bits(), tip, [before, after]))
    };
    let mut ears: BinaryHeap<_> = (0..count).map(|tip| ear(tip, neighbours[tip])).collect();
    let mut triangles = Vec::new();
    while triangles.len() + 2 < count {
        let Some(Reverse((_, tip, [before, after]))) = ears.pop() else { break };
        // The heap still holds ears whose neighbours have changed since, and those are passed over.
        if neighbours[tip] == [before, after] {
            triangles.push([ring[before], ring[tip], ring[after]]);
            neighbours[before][1] = after;
            neighbours[after][0] = before;
            neighbours[tip] = [usize::MAX; 2];
            ears.extend([before, after].map(|tip| ear(tip, neighbours[tip])));
        }
    }
    triangles
}

/// The triangles of a welded mesh, then a lid on each hole, all facing outward.
pub fn with_lids(mesh: &Mesh) -> Mesh {
    let mut closed = Mesh::new(mesh.vertices.clone(), mesh.triangles.clone());
    for ring in loops(&EdgeTable::new(&mesh.triangles).boundary()) {
        closed
            .triangles
            .extend(cover(&ring, |vertex| mesh.vertices[vertex as usize]).iter().map(|&[a, b, c]| [a, c, b]));
    }
    if signed_volume(&closed) < 0.0 {
        closed.flip();
    }
    closed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_triangles_that_share_a_vertex_have_two_loops() {
        let boundary = EdgeTable::new(&[[0, 1, 2], [0, 3, 4]]).boundary();
        assert_eq!(loops(&boundary).iter().map(Vec::len).collect::<Vec<_>>(), [3, 3]);
    }

    #[test]
    fn a_cover_has_the_loop_as_its_boundary() {
        let covered = cover(&[0, 1, 2, 3, 4], |i| Vec3::new(f64::from(i), f64::from(i * i), 0.0));
        let mut boundary = EdgeTable::new(&covered).boundary();
        boundary.sort_unstable();
        assert_eq!(boundary, [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]]);
    }
}
