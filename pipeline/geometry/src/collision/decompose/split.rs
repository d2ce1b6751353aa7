//! Cuts groups in two, the costliest first, until there are enough of them.

use rayon::prelude::*;

use super::Decomposer;
use super::cuts::CutFinder;
use super::group::PieceGroup;
use super::proposals::Slice;
use crate::math::{least_by, spread};

/// Groups that cost at least this share of the costliest would all be cut soon, so they are cut in parallel.
const BATCH_COST_SHARE: f64 = 0.6;
/// To halve a group, hulls are built for this many planes. That is where most of the time goes.
const PLANES_JUDGED: usize = 12;
/// In halving a group, all of its sight-lines together weigh this share of its cost. A sight-line that is left whole
/// means air that takes another cut.
const SIGHT_LINE_SHARE: f64 = 0.3;
/// A plane must score under this share of the bisector's score to be preferred. In a convex group all planes score
/// about the same, and such a group can still miss its tolerance through the limit on a hull's vertices.
const SHARE_OF_BISECTOR_TO_BEAT: f64 = 0.99;
/// A face is a wall worth peeling if it leaves whole less than this share of the length of the group's sight-lines.
const MOST_UNBLOCKED_BY_A_WALL: f64 = 0.9;

/// How the plane that cuts a group is chosen.
#[derive(Clone, Copy)]
pub enum Strategy {
    /// Take the plane that leaves the cheapest hulls. Another `seed` tries other planes.
    Halve { seed: usize },
    /// Take the face that blocks most sight-lines, whatever the hulls then cost. Taking one wall off a box gains
    /// nothing until the others follow, so halving never starts on it.
    Peel,
}

impl Decomposer<'_> {
    /// Cuts the costliest groups until there are `most_groups`, or each meets the demands or cannot be cut.
    ///
    /// To be sure that a group meets the demands takes long, and is of no use if the cuts run out first. So groups that
    /// seem to are set aside, and tested in full only if cuts are left at the end.
    pub fn split(&self, groups: Vec<PieceGroup>, most_groups: usize, strategy: Strategy) -> Vec<PieceGroup> {
        let demands = &self.target.demands;
        if self.target.touch.is_some() {
            // Where a probe measures the error, the overshoot says nothing, and any group that holds air is worth a cut.
            return self.split_while(groups, most_groups, strategy, &|group| group.cost > 0.0);
        }
        let mut groups = groups;
        if demands.regions.is_empty() && demands.keep_clear.is_empty() {
            groups = self.split_while(groups, most_groups, strategy, &|group| self.plainly_fails(group));
        }
        self.split_while(groups, most_groups, strategy, &|group| !self.meets_demands(group))
    }

    fn split_while(
        &self,
        mut pending: Vec<PieceGroup>,
        most_groups: usize,
        strategy: Strategy,
        needs_cut: &(dyn Fn(&PieceGroup) -> bool + Sync),
    ) -> Vec<PieceGroup> {
        let mut finished = Vec::new();
        while !pending.is_empty() && pending.len() + finished.len() < most_groups {
            pending.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            let highest_cost = pending[pending.len() - 1].cost;
            let costly = pending.iter().filter(|group| group.cost >= BATCH_COST_SHARE * highest_cost).count();
            let cuts_left = most_groups - pending.len() - finished.len();
            let batch = pending.split_off(pending.len() - costly.clamp(1, cuts_left));

            let cut_if_needed = |group: &PieceGroup| match strategy {
                _ if !needs_cut(group) => None,
                Strategy::Halve { seed } => self.halve(group, seed),
                Strategy::Peel => self.peel(group),
            };
            let outcomes: Vec<_> = batch.par_iter().map(cut_if_needed).collect();
            for (group, halves) in batch.into_iter().zip(outcomes) {
                match halves {
                    Some(halves) => pending.extend(halves),
                    None => finished.push(group),
                }
            }
        }
        pending.extend(finished);
        pending
    }

    /// Cuts a wall off the group, or halves it if no face is such a wall.
    fn peel(&self, group: &PieceGroup) -> Option<[PieceGroup; 2]> {
        let finder = CutFinder::new(self, group, 0.0);
        let faces = finder.proposals(0, Slice::MayBeThin).along_faces;
        if let Some(wall) = least_by(faces, |plane| finder.unblocked_length(plane))
            && finder.unblocked_length(&wall) < MOST_UNBLOCKED_BY_A_WALL * finder.sight_line_length()
            && let Some(halves) = self.cut(group, &wall)
        {
            return Some(halves);
        }
        self.halve(group, 0)
    }

    /// Cuts the group by the best plane found. A `seed` other than 0 tries other planes, and scores them differently.
    pub fn halve(&self, group: &PieceGroup, seed: usize) -> Option<[PieceGroup; 2]> {
        // The factor runs from 0 to 2, so it is 1 on average.
        let factor = if seed == 0 { 1.0 } else { 2.0 * spread(seed).z };
        let finder = CutFinder::new(self, group, SIGHT_LINE_SHARE * factor);
        let bisector = finder.judge(finder.bisector());
        let plane = match finder.best_cut(&[], PLANES_JUDGED, seed) {
            Some(best) if best.score < SHARE_OF_BISECTOR_TO_BEAT * bisector.score => best.plane,
            _ => bisector.plane,
        };
        self.cut(group, &plane)
    }
}
