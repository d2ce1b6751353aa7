//! A decomposition for every number of hulls, from one search: the finest is merged down step by step and refined a
//! little at each, and then the coarsest is cut up again in the same way.

use std::sync::Arc;

use rayon::prelude::*;

use super::group::{PieceGroup, total_cost};
use super::refine::Effort;
use super::split::Strategy;
use super::{Decomposer, most_pieces};
use crate::collision::ladder::counts_up_to;
use crate::collision::piece::Piece;
use crate::collision::{Hull, Target};

/// Each count gets this many rounds of refining, with this many moves of each kind. What one count gains, the next
/// inherits, so that adds up to a thorough search.
const ROUNDS_PER_COUNT: usize = 2;
const MOVES_PER_ROUND: usize = 3;
/// A link is likely to get between these shares of the hulls that it is searched for, so only those counts are climbed.
/// Fewer hulls are not refined at all, as their large groups take longest.
const LIKELY_SHARES: [f64; 2] = [0.25, 0.75];
/// Each step of the climb cuts this many more groups than it needs, so that merging has a choice.
const SPARE_GROUPS: usize = 2;

/// Sets of hulls that each cover the solid, from two hulls up to the budget, and one or two for each count. Sets share
/// the hulls that they have in common.
pub fn hulls_for_each_count(target: &Target) -> Vec<Vec<Arc<Hull>>> {
    let whole = Piece::of(target.mesh());
    let decomposer = Decomposer::new(target, &whole);
    let counts = &counts_up_to(target.demands.max_hulls)[1..];
    let mut effort = Effort::new(ROUNDS_PER_COUNT, MOVES_PER_ROUND);
    let [fewest_likely, most_likely] = LIKELY_SHARES.map(|share| (share * target.demands.max_hulls as f64) as usize);
    let mut sets = decomposer.descend(whole, counts, fewest_likely, &mut effort);
    let likely =
        counts.partition_point(|&count| count < fewest_likely)..counts.partition_point(|&count| count <= most_likely);
    sets.extend(decomposer.climb(&sets[likely.clone()], &counts[likely], &mut effort));
    sets.sort_by_key(Vec::len);
    let final_hull = |group: &PieceGroup| decomposer.final_hull(group).cloned();
    sets.iter().map(|groups| groups.par_iter().filter_map(final_hull).collect()).collect()
}

impl Decomposer<'_> {
    /// Groups for each of the ascending `counts`, each merged from the next.
    fn descend(
        &self,
        whole: Piece,
        counts: &[usize],
        fewest_refined: usize,
        effort: &mut Effort,
    ) -> Vec<Vec<PieceGroup>> {
        let [most_halved, most_peeled] = most_pieces(self.target.demands.max_hulls);
        let bodies = self.first_groups(whole, most_halved);
        let (mut best, mut peeled) = rayon::join(
            || self.split(bodies.clone(), most_halved, Strategy::Halve { seed: 0 }),
            || self.split(bodies.clone(), most_peeled, Strategy::Peel),
        );
        let mut sets = Vec::new();
        for &count in counts.iter().rev() {
            (best, peeled) = rayon::join(|| self.merge_down_to(best, count), || self.merge_down_to(peeled, count));
            if total_cost(&peeled) < total_cost(&best) {
                best = peeled.clone();
            }
            if best.len() == count && count >= fewest_refined {
                best = self.refine(best, effort);
            }
            sets.push(best.clone());
        }
        sets.reverse();
        sets
    }

    /// Other groups for each of the counts that has `known` ones, but the first. Each is cut from the best of the count before.
    fn climb(&self, known: &[Vec<PieceGroup>], counts: &[usize], effort: &mut Effort) -> Vec<Vec<PieceGroup>> {
        let mut sets = Vec::new();
        let Some(mut best) = known.first().cloned() else { return sets };
        for (known, &count) in known.iter().zip(counts).skip(1) {
            let finer = self.split(best, count + SPARE_GROUPS, Strategy::Halve { seed: count });
            let other = self.refine(self.merge_down_to(finer, count), effort);
            best = if total_cost(&other) < total_cost(known) { other.clone() } else { known.clone() };
            sets.push(other);
        }
        sets
    }
}
