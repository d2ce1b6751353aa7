//! The axes that the bores and shafts of an assembly share.

use std::collections::BTreeMap;

use assetbuild_geometry::math::Groups;
use assetbuild_geometry::{Bounds, BoxTree, Round};
use assetbuild_recipe::assembly::touching::MOST_NEIGHBOURS;
use assetbuild_recipe::survey::{Leaf, Piece, repeated};
use rayon::prelude::*;

/// Axes that are this close, in metres, were drawn as one.
const EXACT: f64 = 1e-5;
/// A radius over this is the room along an axis for a running clearance, or for a washer that is not drawn.
const RADIUS_OVER_GAP: f64 = 8.0;

/// All the rounds that one leaf has on one line.
#[derive(Clone)]
pub struct Spindle {
    pub leaf: usize,
    /// The widest of them, but as long as all together.
    pub line: Round,
    /// In the leaf's own frame, the widest first.
    pub rounds: Vec<Round>,
}

/// A bore or a shaft of a leaf, in that leaf's frame.
#[derive(Clone, Copy)]
pub struct Axis {
    pub leaf: usize,
    pub round: Round,
}

impl Axis {
    /// The round in the assembly's coordinates, pointing along the coordinate axis that it is nearest to.
    pub fn placed(&self, leaves: &[Leaf]) -> Round {
        let round = self.round.placed(&leaves[self.leaf].placement);
        Round { axis: round.axis * round.axis[round.axis.abs().max_position()].signum() + 0.0, ..round }
    }
}

pub struct Axes {
    pub spindles: Vec<Spindle>,
    /// By leaf, its spindles.
    pub of_leaf: Vec<Vec<usize>>,
    /// The spindles that follow each other on one line, in their order along it. Most are alone.
    pub stacks: Vec<Vec<usize>>,
    /// By leaf, whether the assembly has its solid more than once, which is a sign of a bought part.
    is_repeated: Vec<bool>,
    /// The pairs of spindles that touch or lie within each other.
    pub(super) mates: Vec<[usize; 2]>,
}

impl Spindle {
    /// The radius of its widest shaft, or zero.
    pub(super) fn boss(&self) -> f64 {
        self.rounds.iter().find(|round| !round.is_bore).map_or(0.0, |round| round.radius)
    }
}

/// Groups the rounds of a solid by their lines, in the solid's own frame.
fn spindles_of(piece: &Piece) -> Vec<Spindle> {
    let mut spindles: Vec<Spindle> = Vec::new();
    for round in &piece.rounds {
        let is_in_line = |spindle: &&mut Spindle| spindle.line.misalignment(round).is_some_and(|off| off < EXACT);
        let Some(Spindle { line, rounds, .. }) = spindles.iter_mut().find(is_in_line) else {
            spindles.push(Spindle { leaf: 0, line: *round, rounds: vec![*round] });
            continue;
        };
        let mut low: f64 = 0.0;
        let mut high: f64 = 0.0;
        for end in [line.ends(), round.ends()].concat() {
            let along = (end - line.center).dot(line.axis);
            low = low.min(along);
            high = high.max(along);
        }
        line.center += line.axis * low.midpoint(high);
        line.length = high - low;
        rounds.push(*round);
    }
    spindles
}

/// The pairs of spindles of different leaves that lie on one line, and touch or lie within each other along it.
fn find_mates(spindles: &[Spindle], tolerance: f64) -> Vec<[usize; 2]> {
    let gap = |line: &Round| 2.0 * tolerance + line.radius / RADIUS_OVER_GAP;
    let reach = |spindle: &Spindle| Bounds::of(spindle.line.ends()).grown(gap(&spindle.line));
    let are_mates = |a: &Round, b: &Round| {
        a.misalignment(b).is_some_and(|distance| distance <= tolerance)
            && (a.center - b.center).dot(a.axis).abs() - a.length.midpoint(b.length) <= gap(a) + gap(b)
    };
    let tree = BoxTree::new(spindles.iter().map(reach));
    let later_mates = |(index, own): (usize, &Spindle)| {
        let near = tree.meeting(reach(own)).map(|other| other as usize);
        let is_mate = |&other: &usize| {
            other > index && spindles[other].leaf != own.leaf && are_mates(&own.line, &spindles[other].line)
        };
        let mut mates: Vec<[usize; 2]> =
            near.filter(is_mate).take(MOST_NEIGHBOURS).map(|other| [index, other]).collect();
        mates.sort_unstable();
        mates
    };
    spindles.par_iter().enumerate().flat_map_iter(later_mates).collect()
}

/// How well a round stands for its stack. The fields count in their order.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    /// The number of the stack's spindles that lie on just its line.
    agreeing: usize,
    /// A bought part is truer than a hole that was drawn to fit it.
    is_shaft: bool,
    /// A recipe can name it by its diameter alone.
    is_unambiguous: bool,
    is_of_repeated_solid: bool,
    radius_in_steps: u64,
}

impl Axes {
    pub fn find(leaves: &[Leaf], tolerance: f64) -> Self {
        let mut by_solid = BTreeMap::new();
        let mut spindles = Vec::new();
        let mut of_leaf = Vec::new();
        for (index, leaf) in leaves.iter().enumerate() {
            let first = spindles.len();
            for own in by_solid.entry(leaf.solid().digest).or_insert_with(|| spindles_of(leaf.solid())) {
                spindles.push(Spindle {
                    leaf: index,
                    line: own.line.placed(&leaf.placement),
                    rounds: own.rounds.clone(),
                });
            }
            of_leaf.push((first..spindles.len()).collect());
        }
        let mates = find_mates(&spindles, tolerance);
        let mut groups = Groups::new(spindles.len());
        for &[a, b] in &mates {
            groups.join(a as u32, b as u32);
        }
        let mut stacks = Vec::new();
        for members in groups.into_lists() {
            let mut members: Vec<usize> = members.into_iter().map(|member| member as usize).collect();
            let axis = spindles[members[0]].line.axis;
            members.sort_by(|&a, &b| spindles[a].line.center.dot(axis).total_cmp(&spindles[b].line.center.dot(axis)));
            stacks.push(members);
        }
        Self { spindles, of_leaf, stacks, is_repeated: repeated(leaves), mates }
    }

    pub fn members(&self, stack: usize) -> impl Iterator<Item = &Spindle> + Clone {
        self.stacks[stack].iter().map(|&member| &self.spindles[member])
    }

    pub fn radius(&self, stack: usize) -> f64 {
        self.members(stack).map(|member| member.line.radius).fold(0.0, f64::max)
    }

    /// The stacks that several leaves share, the widest first.
    pub fn shared(&self) -> Vec<usize> {
        let mut shared: Vec<usize> = (0..self.stacks.len()).filter(|&stack| self.stacks[stack].len() > 1).collect();
        shared.sort_by_cached_key(|&stack| std::cmp::Reverse((self.radius(stack) / EXACT).round() as u64));
        shared
    }

    /// The spindle and its round that stand best for some spindles on one line. Of equals, it is the first.
    pub fn truest(&self, spindles: &[usize], leaves: &[Leaf]) -> (&Spindle, Round) {
        let members = spindles.iter().map(|&member| &self.spindles[member]).take(MOST_NEIGHBOURS);
        let mut best: Option<(Merit, &Spindle, Round)> = None;
        for own in members.clone() {
            let agrees = |other: &&Spindle| own.line.misalignment(&other.line).is_some_and(|off| off < EXACT);
            let agreeing = members.clone().filter(agrees).count();
            for round in &own.rounds {
                let merit = Merit {
                    agreeing,
                    is_shaft: !round.is_bore,
                    is_unambiguous: leaves[own.leaf].solid().has_only(round),
                    is_of_repeated_solid: self.is_repeated[own.leaf],
                    radius_in_steps: (round.radius / EXACT).round() as u64,
                };
                if best.as_ref().is_none_or(|(best, ..)| merit > *best) {
                    best = Some((merit, own, *round));
                }
            }
        }
        let (_, spindle, round) = best.expect("a stack has a round");
        (spindle, round)
    }
}
