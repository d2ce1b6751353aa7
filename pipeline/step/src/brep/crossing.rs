//! A quick proof that the polygons of a face bound it properly, which spares most faces a triangulation.

use assetbuild_geometry::Vec2;

use super::outline::Outline;

/// The sweep gives up after this many comparisons for each side, as a triangulation is then quicker.
const MOST_COMPARISONS: usize = 200;

#[derive(Clone, Copy)]
struct Side {
    ends: [Vec2; 2],
    low: Vec2,
    high: Vec2,
    polygon: usize,
    /// Its own number among all sides, and that of the side which follows it.
    numbers: [usize; 2],
}

/// Whether no two sides meet but at their common corner, and each hole lies in the face. A false is no proof.
pub fn is_plainly_simple(polygons: &[Outline]) -> bool {
    let mut sides: Vec<Side> = Vec::with_capacity(polygons.iter().map(|polygon| polygon.nodes.len()).sum());
    for (polygon, outline) in polygons.iter().enumerate() {
        let first = sides.len();
        let count = outline.nodes.len();
        for (index, node) in outline.nodes.iter().enumerate() {
            let next = if index + 1 == count { 0 } else { index + 1 };
            let [from, to] = [node.uv, outline.nodes[next].uv];
            let numbers = [first + index, first + next];
            sides.push(Side { ends: [from, to], low: from.min(to), high: from.max(to), polygon, numbers });
        }
    }
    sides.sort_unstable_by(|a, b| a.low.y.total_cmp(&b.low.y));

    let mut comparisons_left = MOST_COMPARISONS * sides.len();
    let mut is_started = vec![false; polygons.len()];
    let mut spanning: Vec<Side> = Vec::new();
    for side in &sides {
        spanning.retain(|earlier| earlier.high.y >= side.low.y);
        let Some(left) = comparisons_left.checked_sub(spanning.len()) else { return false };
        comparisons_left = left;
        if spanning.iter().any(|earlier| meet(earlier, side)) {
            return false;
        }
        if !std::mem::replace(&mut is_started[side.polygon], true) {
            let lowest = if side.ends[0].y <= side.ends[1].y { side.ends[0] } else { side.ends[1] };
            let is_hole = polygons[side.polygon].area() < 0.0;
            if winding_just_below(lowest, &spanning) != i32::from(is_hole) {
                return false;
            }
        }
        spanning.push(*side);
    }
    true
}

fn meet(a: &Side, b: &Side) -> bool {
    if a.high.x < b.low.x || b.high.x < a.low.x || a.numbers[1] == b.numbers[0] || b.numbers[1] == a.numbers[0] {
        return false;
    }
    let straddles = |line: &Side, other: &Side| {
        let [first, second] = other.ends.map(|end| (line.ends[1] - line.ends[0]).perp_dot(end - line.ends[0]));
        first.min(second) <= 0.0 && first.max(second) >= 0.0
    };
    straddles(a, b) && straddles(b, a)
}

/// `spanning` holds every side that starts below the point and reaches its height.
fn winding_just_below(point: Vec2, spanning: &[Side]) -> i32 {
    let mut winding = 0;
    for side in spanning.iter().filter(|side| side.low.y < point.y) {
        let [from, to] = side.ends;
        let rises = to.y > from.y;
        if ((to - from).perp_dot(point - from) > 0.0) == rises {
            winding += if rises { 1 } else { -1 };
        }
    }
    winding
}

#[cfg(test)]
mod tests {
    use assetbuild_geometry::Vec3;

    use super::super::outline::Node;
    use super::*;

    fn polygon(corners: &[[f64; 2]]) -> Outline {
        let nodes = corners.iter().map(|&uv| Node::new(Vec2::from(uv), Vec3::ZERO, 0)).collect();
        Outline { nodes, ..Outline::default() }
    }

    #[test]
    fn a_hole_must_lie_inside_and_no_sides_may_cross() {
        let square = polygon(&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]);
        let hole_at = |x: f64| polygon(&[[x, 1.0], [x, 2.0], [x + 1.0, 1.0]]);
        assert!(is_plainly_simple(&[square.clone(), hole_at(1.0)]));
        assert!(!is_plainly_simple(&[square.clone(), hole_at(3.5)]));
        assert!(!is_plainly_simple(&[square, hole_at(5.0)]));
        assert!(!is_plainly_simple(&[polygon(&[[0.0, 0.0], [4.0, 0.0], [0.0, 1.0], [1.0, 1.0]])]));
    }
}
