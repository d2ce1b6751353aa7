//! Pairs of links that are not to collide.

use assetbuild_model::{Exclusion, ExclusionReason, Robot};

/// Engines skip some of these pairs by themselves, and not the same ones. So all are written out.
pub fn of_neighbours(robot: &Robot) -> Vec<Exclusion> {
    let tree = robot.tree();
    let solid: Vec<usize> = (0..robot.links.len()).filter(|&link| !robot.links[link].colliders.is_empty()).collect();
    let pairs = solid
        .iter()
        .enumerate()
        .flat_map(|(place, &first)| solid[place + 1..].iter().map(move |&second| [first, second]));
    let reason = |[first, second]: [usize; 2]| match tree.anchors[first] == tree.anchors[second] {
        true => Some(ExclusionReason::Rigid),
        false => tree.are_adjacent(first, second).then_some(ExclusionReason::Adjacent),
    };
    pairs.filter_map(|links| Some(Exclusion { links, reason: reason(links)? })).collect()
}
