//! Decides which solids move together, and which joints lie between those bodies.
//!
//! Every solid starts as a body. Bodies are joined only for a reason, and the firmest reasons come first: two shared
//! pins, then faces that touch, then nearness. What is left between bodies is one axis or one slide each. Those are
//! tried against the solids and against the loops that they lie on, and the bodies of any that cannot move are joined.

mod absorbing;
mod connecting;
mod judging;

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::math::Groups;

use super::bodies::Bodies;
use super::facts::{Facts, sorted};
use super::gearing::{self, Gearing};
use super::hinges::{self, Hinge, pins};
use super::lines::{Line, are_parallel, coinciding};
use super::mates::{self, Grip, Mate};
use super::slides::{self, Slide, guide_rod};

/// A body on a pin is compared with at most so many others on it.
const MOST_ON_A_PIN: usize = 32;
/// Each round joins bodies or drops a joint. Real assemblies take under thirty.
pub const MOST_ROUNDS: usize = 400;

/// What the user has settled. All numbers but the labels are leaves.
#[derive(Default)]
pub struct Constraints {
    pub together: Vec<Vec<usize>>,
    pub apart: Vec<[usize; 2]>,
    pub base: Option<usize>,
    /// The leaves of each link that stays, after that link's label.
    pub links: Vec<(usize, Vec<usize>)>,
    /// The joints between those links that stay, each as a leaf of its parent and one of its child.
    pub joints: Vec<[usize; 2]>,
}

/// A leaf of a group that touches nothing else, and so went to what is nearest.
pub struct Stray {
    pub leaf: usize,
    /// How far the search had to reach for that, in metres.
    pub reach: f64,
}

pub struct Solver<'a, 'f> {
    pub facts: &'a Facts<'f>,
    pub constraints: &'a Constraints,
    pub bodies: Bodies,
    pub mates: Vec<Mate>,
    pub slides: Vec<Slide>,
    pub gearings: Vec<Gearing>,
    /// The pairs of leaves that must stay apart, and that nothing but their touching connects.
    pub partings: Vec<[usize; 2]>,
    pub strays: Vec<Stray>,
    /// Whether the last round still changed something.
    pub is_unfinished: bool,
}

/// Returns the solver in its last state, and the hinges that stand.
pub fn solve<'a, 'f>(facts: &'a Facts<'f>, constraints: &'a Constraints) -> (Solver<'a, 'f>, Vec<Hinge>) {
    let mut solver = Solver {
        facts,
        constraints,
        bodies: Bodies::new(facts.leaves.len()),
        mates: mates::find(facts),
        slides: Vec::new(),
        gearings: Vec::new(),
        partings: Vec::new(),
        strays: Vec::new(),
        is_unfinished: true,
    };
    solver.obey();
    solver.keep_lids_free();
    let is_firm = |mate: &Mate| mate.grip > Grip::Gapped;
    let is_bolt = |mate: &Mate| is_firm(mate) && mate.leaves.iter().all(|&leaf| guide_rod(leaf, facts).is_none());
    while solver.join_twice_pinned(is_bolt, &BTreeSet::new()) {}
    solver.find_slides();
    while solver.join_twice_pinned(is_firm, &BTreeSet::new()) {}
    solver.connect();
    let gearings = gearing::find(facts, &solver.mates, &solver.slides, &mut solver.bodies);
    solver.gearings.extend(gearings);

    for _ in 0..MOST_ROUNDS {
        if !solver.simplify() {
            solver.is_unfinished = false;
            break;
        }
    }
    if solver.is_unfinished {
        solver.connect();
    }
    let hinges = solver.judged_hinges();
    (solver, hinges)
}

impl Solver<'_, '_> {
    fn obey(&mut self) {
        for (label, leaves) in &self.constraints.links {
            self.join_all(leaves);
            self.bodies.set_label(leaves[0], *label);
        }
        for leaves in &self.constraints.together {
            self.join_all(leaves);
        }
        for &pair in &self.constraints.apart {
            self.bodies.keep_apart(pair);
        }
        for leaves in &self.facts.bearing_sets {
            self.join_all(leaves);
        }
    }

    /// Two sets of knuckles on one line are the hinge of a lid or a door, even while a latch holds it shut.
    fn keep_lids_free(&mut self) {
        let facts = self.facts;
        let knuckles: Vec<Mate> = self.mates.iter().filter(|mate| mate.has_knuckles).cloned().collect();
        let lines: Vec<Line> = knuckles.iter().map(|mate| mate.line).collect();
        for group in coinciding(&lines, facts.tolerance).into_iter().filter(|group| group.len() > 1) {
            let hinge: BTreeSet<usize> = group.iter().flat_map(|&index| knuckles[index].leaves).collect();
            for &index in &group {
                self.bodies.keep_apart(knuckles[index].leaves);
            }
            // A bracket that is not bolted on goes to what it rests on, before the latch can claim that.
            for &leaf in hinge.iter().filter(|&&leaf| facts.axes.of_leaf[leaf].len() == 1) {
                let mut touching = facts.contacts.iter().filter(|contact| contact.leaves.contains(&leaf));
                if let Some(contact) = touching.find(|contact| contact.leaves.iter().any(|it| !hinge.contains(it))) {
                    self.bodies.join(contact.leaves);
                }
            }
        }
    }

    fn join_all(&mut self, leaves: &[usize]) {
        for &leaf in leaves {
            self.bodies.join([leaves[0], leaf]);
        }
    }

    /// Takes one step, and returns whether there was one to take.
    fn simplify(&mut self) -> bool {
        self.drop_what_is_settled();
        if self.absorb() {
            return true;
        }
        let hinges = hinges::between(&mut self.bodies, &self.mates, self.facts);
        let strong = hinges.iter().filter(|hinge| hinge.evidence.is_strong()).map(|hinge| hinge.bodies).collect();
        self.join_twice_pinned(|_| true, &strong) || self.judge() || self.connect()
    }

    /// Drops the mates and slides between bodies that the user's joints connect, and the mates across a slide.
    fn drop_what_is_settled(&mut self) {
        let bodies = &mut self.bodies;
        let mut jointed = Groups::new(self.facts.leaves.len());
        for &pair in &self.constraints.joints {
            let [a, b] = bodies.of_both(pair);
            jointed.join(a as u32, b as u32);
        }
        let mut is_settled = |[a, b]: [usize; 2]| a != b && jointed.find(a as u32) == jointed.find(b as u32);
        self.slides.retain(|slide| !bodies.are_one(slide.leaves()) && !is_settled(bodies.of_both(slide.leaves())));
        let sliding: BTreeSet<[usize; 2]> =
            self.slides.iter().map(|slide| sorted(bodies.of_both(slide.leaves()))).collect();
        self.mates.retain(|mate| {
            let pair = sorted(bodies.of_both(mate.leaves));
            let is_across_slide = mate.grip == Grip::Gapped && sliding.contains(&pair);
            !is_settled(pair) && !is_across_slide
        });
    }

    /// Finds the slides, and frees each runner of the rods that it runs along. One of those may be its screw.
    fn find_slides(&mut self) {
        let facts = self.facts;
        let mut found = slides::find(facts, &self.mates, &mut self.bodies);
        found.retain(|slide| !self.bodies.are_one(slide.leaves()));
        let mut screws = BTreeSet::new();
        for slide in &found {
            let runner = self.bodies.of(slide.runner);
            let bushings = self.mates.iter().filter_map(|mate| {
                let is_housed = mate.leaves.iter().any(|&leaf| self.bodies.of(leaf) == runner);
                mate.shaft.filter(|&ring| is_housed && guide_rod(ring, facts).is_none())
            });
            let bushings: BTreeSet<usize> = bushings.collect();
            let mut rods = BTreeSet::new();
            self.mates.retain(|mate| {
                let Some(rod) = mate.shaft.filter(|&leaf| guide_rod(leaf, facts).is_some()) else { return true };
                let is_runner =
                    |leaf: usize| leaf != rod && (self.bodies.of(leaf) == runner || bushings.contains(&leaf));
                let runs = are_parallel(mate.line.axis, slide.line.axis) && mate.leaves.into_iter().any(is_runner);
                if runs {
                    rods.insert(rod);
                }
                !runs
            });
            for rod in rods {
                if let Some(screw) = gearing::screw(rod, slide, facts) {
                    screws.insert(rod);
                    self.gearings.push(screw);
                }
            }
        }
        found.retain(|slide| !screws.contains(&slide.guide));
        self.slides = found;
    }

    /// Joins any two bodies that lie together on two different lines, whatever lies between them there, unless they are
    /// among the `spared`. That joins bolted parts, and the doubled plates of a linkage.
    fn join_twice_pinned(&mut self, counts: impl Fn(&Mate) -> bool, spared: &BTreeSet<[usize; 2]>) -> bool {
        let facts = self.facts;
        let (pins, _) = pins(self.mates.iter().filter(|mate| counts(mate)), facts);
        let mut shared: Vec<(Line, BTreeSet<usize>)> = Vec::new();
        for pin in pins {
            let main = pin.leaves.into_iter().filter(|&leaf| !facts.is_fastener(leaf));
            let on_pin: BTreeSet<usize> = main.map(|leaf| self.bodies.of(leaf)).collect();
            if on_pin.len() > 1 {
                shared.push((pin.line, on_pin));
            }
        }
        let lines: Vec<Line> = shared.iter().map(|(line, _)| *line).collect();
        let mut first_lines: BTreeMap<[usize; 2], usize> = BTreeMap::new();
        let mut pairs = BTreeSet::new();
        for (line, group) in coinciding(&lines, facts.tolerance).into_iter().enumerate() {
            for on_line in merged(group.into_iter().map(|pin| &shared[pin].1)) {
                let on_line = Vec::from_iter(on_line);
                for (position, &a) in on_line.iter().enumerate() {
                    for &b in on_line[position + 1..].iter().take(MOST_ON_A_PIN) {
                        if *first_lines.entry([a, b]).or_insert(line) != line && !spared.contains(&[a, b]) {
                            pairs.insert([a, b]);
                        }
                    }
                }
            }
        }
        self.join_each(pairs)
    }

    /// Returns whether any pair was joined.
    fn join_each(&mut self, pairs: impl IntoIterator<Item = [usize; 2]>) -> bool {
        let mut has_joined = false;
        for pair in pairs {
            has_joined |= self.join(pair);
        }
        has_joined
    }

    /// Joins two bodies, unless they must stay apart or slide on each other.
    fn join(&mut self, leaves: [usize; 2]) -> bool {
        let pair = sorted(self.bodies.of_both(leaves));
        if pair[0] == pair[1] || self.slides.iter().any(|slide| sorted(self.bodies.of_both(slide.leaves())) == pair) {
            return false;
        }
        self.bodies.join(pair)
    }
}

/// The unions of those sets that share a member. Two pins on one line are one axis if a body is on both.
fn merged<'a>(sets: impl Iterator<Item = &'a BTreeSet<usize>>) -> Vec<BTreeSet<usize>> {
    let mut unions: Vec<BTreeSet<usize>> = Vec::new();
    for set in sets {
        let mut union = set.clone();
        for other in unions.extract_if(.., |other| !other.is_disjoint(set)) {
            union.extend(other);
        }
        unions.push(union);
    }
    unions
}
