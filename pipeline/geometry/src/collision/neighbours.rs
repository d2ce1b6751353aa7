//! Which clusters are near enough to each other to be tried for a merger.

use crate::Bounds;

/// Pairs each slot from `first` on with the `count` that are nearest to it. Empty slots are passed over, and each pair
/// comes once, with its lower slot first.
pub fn pairs_with_neighbours<T>(
    slots: &[Option<T>],
    bounds_of: impl Fn(&T) -> Bounds,
    first: usize,
    count: usize,
) -> Vec<[usize; 2]> {
    let filled = || slots.iter().enumerate().filter_map(|(slot, cluster)| Some((slot, bounds_of(cluster.as_ref()?))));
    let mut pairs = Vec::new();
    for (slot, bounds) in filled().filter(|&(slot, _)| slot >= first) {
        let others = filled().filter(|&(other, _)| other != slot);
        let mut by_separation: Vec<(f64, usize)> =
            others.map(|(other, theirs)| (bounds.separation(theirs), other)).collect();
        by_separation.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        pairs.extend(by_separation.iter().take(count).map(|&(_, other)| [slot.min(other), slot.max(other)]));
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
