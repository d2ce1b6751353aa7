//! Connects what no pin or slide holds: by holes that line up, by touch, and at last by nearness.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::math::{Groups, least_by};

use super::{Solver, Stray};
use crate::drafting::facts::{Contact, sorted};
use crate::drafting::lines::{Line, coinciding};
use crate::drafting::mates::{Grip, Mate};
use crate::drafting::roles::Role;

/// The search for the nearest part starts at so many tolerances, and widens by this factor.
const FIRST_REACH: f64 = 8.0;
const WIDENING: f64 = 2.0;

/// The sets of leaves that hold together in any way.
struct Held(Groups);

impl Held {
    fn of(&mut self, leaf: usize) -> u32 {
        self.0.find(leaf as u32)
    }

    /// Returns whether they were apart.
    fn join(&mut self, [a, b]: [usize; 2]) -> bool {
        let were_apart = self.of(a) != self.of(b);
        self.0.join(a as u32, b as u32);
        were_apart
    }
}

impl Solver<'_, '_> {
    /// Makes one connected whole of the solids. Returns whether they were not one before.
    ///
    /// Solids that are connected already are never joined for touching, as a closed jaw rests on the other.
    pub(super) fn connect(&mut self) -> bool {
        let mut held = Held(Groups::new(self.facts.leaves.len()));
        for leaf in 0..self.facts.leaves.len() {
            held.join([leaf, self.bodies.of(leaf)]);
        }
        let firm = self.mates.iter().filter(|mate| mate.grip > Grip::Gapped).map(|mate| mate.leaves);
        for pair in firm.chain(self.constraints.joints.iter().chain(&self.partings).copied()) {
            held.join(pair);
        }
        let mut has_changed = false;
        let slides: Vec<[usize; 2]> = self.slides.iter().map(|slide| slide.leaves()).collect();
        // Two guides of one carriage may be held together by nothing but touch, which the slides would hide.
        let guides: BTreeSet<u32> = slides.iter().map(|&[guide, _]| held.of(guide)).collect();
        if guides.len() > 1 {
            let runners: BTreeSet<u32> = slides.iter().map(|&[_, runner]| held.of(runner)).collect();
            let is_fixed: Vec<bool> =
                (0..self.facts.leaves.len()).map(|leaf| !runners.contains(&held.of(leaf))).collect();
            let is_of_frame =
                |contact: &Contact| contact.touch.firmness() > 0.0 && contact.leaves.iter().all(|&leaf| is_fixed[leaf]);
            has_changed |= self.connect_touching(&mut held, is_of_frame);
        }
        for pair in slides {
            held.join(pair);
        }
        has_changed |= self.connect_across_gaps(&mut held);
        has_changed |= self.connect_touching(&mut held, |_| true);
        self.connect_strays(&mut held) || has_changed
    }

    /// Connects along those contacts that count: first where one solid grips another, then by area, and last where
    /// the rim of a round part rolls or meshes on something.
    fn connect_touching(&mut self, held: &mut Held, counts: impl Fn(&Contact) -> bool) -> bool {
        let facts = self.facts;
        let is_between_placed = |contact: &Contact| contact.leaves.iter().all(|&leaf| self.is_placed(leaf));
        let mut contacts: Vec<&Contact> =
            facts.contacts.iter().filter(|it| is_between_placed(it) && counts(it)).collect();
        contacts.sort_by_cached_key(|contact| {
            (contact.leaves.iter().any(|&leaf| facts.touches_with_rim(leaf, contact)), !contact.is_form_fit())
        });
        let mut has_changed = false;
        for contact in contacts {
            if held.join(contact.leaves) {
                self.attach(contact.leaves);
                has_changed = true;
            }
        }
        has_changed
    }

    /// Whether a leaf gets its link here. Fasteners and belts follow the others afterwards.
    pub fn is_placed(&self, leaf: usize) -> bool {
        !matches!(self.facts.roles[leaf], Role::Fastener | Role::Belt)
    }

    /// Holes that line up across a gap may be a hinge with no pin. Several of them are bolts, unless the two bodies are
    /// connected in some other way: mirrored jaws have such holes by chance.
    fn connect_across_gaps(&mut self, held: &mut Held) -> bool {
        let mut by_pair: BTreeMap<[usize; 2], Vec<&Mate>> = BTreeMap::new();
        for mate in &self.mates {
            by_pair.entry(sorted(self.bodies.of_both(mate.leaves))).or_default().push(mate);
        }
        by_pair.retain(|[a, b], mates| a != b && mates.iter().all(|mate| mate.grip == Grip::Gapped));
        let mut patterns = Vec::new();
        let mut hinges = Vec::new();
        for (pair, mates) in by_pair {
            let lines: Vec<Line> = mates.iter().map(|mate| mate.line).collect();
            if coinciding(&lines, self.facts.tolerance).len() > 1 { patterns.push(pair) } else { hinges.push(pair) }
        }
        let mut by_chance = BTreeSet::new();
        let mut has_joined = false;
        for pair in patterns {
            if held.join(pair) {
                has_joined |= self.join(pair);
            } else {
                by_chance.insert(pair);
            }
        }
        for pair in hinges {
            held.join(pair);
        }
        let by_chance: BTreeSet<[usize; 2]> =
            by_chance.into_iter().map(|pair| sorted(self.bodies.of_both(pair))).collect();
        self.mates
            .retain(|mate| mate.grip > Grip::Gapped || !by_chance.contains(&sorted(self.bodies.of_both(mate.leaves))));
        has_joined
    }

    /// Joins two leaves' bodies, unless one is a wheel, which then turns on the other.
    fn attach(&mut self, leaves: [usize; 2]) {
        let facts = self.facts;
        for (wheel, other) in [(leaves[0], leaves[1]), (leaves[1], leaves[0])] {
            let (Some(turned), Role::Wheel) = (facts.turned[wheel], facts.roles[wheel]) else { continue };
            let line = Line::from(&turned.envelope);
            if facts.radius_about(&[other], &line).is_none() {
                self.mates.push(Mate::new([wheel, other], [turned.spindle; 2], line, 0.0));
                return;
            }
        }
        if !self.join(leaves) {
            self.partings.push(leaves);
        }
    }

    /// Attaches each group that touches nothing to the nearest leaf of another, the closest groups first.
    fn connect_strays(&mut self, held: &mut Held) -> bool {
        let facts = self.facts;
        let boxes = &facts.feeler.boxes;
        let mut reach = FIRST_REACH * facts.tolerance.max(f64::EPSILON * facts.size());
        let mut has_changed = false;
        loop {
            let mut islands: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
            for leaf in (0..facts.leaves.len()).filter(|&leaf| self.is_placed(leaf)) {
                islands.entry(held.of(leaf)).or_default().push(leaf);
            }
            let mut islands: Vec<Vec<usize>> = islands.into_values().collect();
            islands.sort_by_cached_key(|island| facts.volume(island).to_bits());
            // The largest stays where it is.
            islands.pop();
            if islands.is_empty() {
                return has_changed;
            }
            for island in islands {
                let mut pairs = Vec::new();
                for &own in &island {
                    let near = facts.feeler.near(boxes[own].grown(reach));
                    pairs.extend(
                        near.into_iter()
                            .filter(|&it| self.is_placed(it) && held.of(it) != held.of(own))
                            .map(|it| [own, it]),
                    );
                }
                let distance = |&[own, other]: &[usize; 2]| facts.feeler.distance(other, boxes[own].center());
                if let Some(pair) = least_by(pairs, distance) {
                    held.join(pair);
                    self.attach(pair);
                    self.strays.push(Stray { leaf: pair[0], reach });
                    has_changed = true;
                }
            }
            reach *= WIDENING;
        }
    }
}
