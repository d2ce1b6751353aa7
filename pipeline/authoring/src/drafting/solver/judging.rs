//! Tries each joint that is left, and joins the bodies of those that are none.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::math::{Groups, least_by};
use rayon::prelude::*;

use super::Solver;
use super::absorbing::Rotor;
use crate::drafting::evidence::Evidence;
use crate::drafting::facts::{Contact, sorted};
use crate::drafting::hinges::{self, Hinge};
use crate::drafting::lines::{Line, are_parallel, coinciding};
use crate::drafting::mates::Grip;
use crate::drafting::mobility::{self, Edge};

/// A hinge is tried by this many radians each way.
const TRIAL_TURN: f64 = 0.14;
/// A body with under this share of its only neighbour's volume is a fitting, and not worth a joint.
const LEAST_LOAD: f64 = 0.01;

type Members = BTreeMap<usize, Vec<usize>>;

/// A hinge or a slide, by its index in its own list.
#[derive(Clone, Copy)]
enum Candidate {
    Hinge(usize),
    Slide(usize),
}

/// A joint as its loops see it.
struct Strut {
    candidate: Candidate,
    edge: Edge,
    evidence: Evidence,
    is_gapped: bool,
}

impl Solver<'_, '_> {
    /// Takes the first step that there is to take, and returns whether there was one.
    pub(super) fn judge(&mut self) -> bool {
        let members = self.bodies.members();
        let rotors = self.rotors(&members);
        let hinges = self.weighed_hinges(&rotors);
        self.settle_rotors(&hinges, &rotors)
            || self.join_form_fits(&hinges, &members)
            || self.drop_repeats(&hinges)
            || self.join_blocked(&hinges, &members)
            || self.settle_loops(&hinges, &members)
    }

    /// The hinges with all of their evidence.
    pub(super) fn judged_hinges(&mut self) -> Vec<Hinge> {
        let members = self.bodies.members();
        let rotors = self.rotors(&members);
        let mut hinges = self.weighed_hinges(&rotors);
        let struts = self.struts(&hinges);
        let edges: Vec<Edge> = struts.iter().map(|strut| strut.edge).collect();
        for strut in mobility::clusters(&edges, self.facts.tolerance).into_iter().flat_map(|cluster| cluster.joints) {
            if let Candidate::Hinge(index) = struts[strut].candidate {
                hinges[index].evidence = hinges[index].evidence.max(Evidence::Linkage);
            }
        }
        hinges
    }

    /// The hinges with the evidence that each has by itself.
    fn weighed_hinges(&mut self, rotors: &BTreeMap<usize, Rotor>) -> Vec<Hinge> {
        let mut hinges = hinges::between(&mut self.bodies, &self.mates, self.facts);
        let borne: BTreeSet<usize> =
            hinges.iter().filter(|it| it.evidence.is_strong()).flat_map(|it| it.bodies).collect();
        let toothed = self.gearings.iter().flat_map(|gearing| gearing.members);
        let toothed: Vec<(usize, Line)> = toothed.map(|member| (self.bodies.of(member.leaf), member.line)).collect();
        for hinge in hinges.iter_mut().filter(|hinge| !hinge.evidence.is_strong()) {
            let kinds = hinge.bodies.map(|body| rotors.get(&body).copied());
            let is_toothed = |&(body, line): &(usize, Line)| {
                hinge.bodies.contains(&body) && line.coincides(&hinge.line, self.facts.tolerance)
            };
            hinge.evidence = match kinds {
                [None, None] if toothed.iter().any(is_toothed) => Evidence::Teeth,
                [None, None] => hinge.by_shape(&mut self.bodies, &self.mates, self.facts),
                _ if hinge.bodies.iter().any(|body| rotors.contains_key(body) && borne.contains(body)) => {
                    Evidence::Hole
                }
                [Some(Rotor::Wheel), None] | [None, Some(Rotor::Wheel)] => Evidence::Wheel,
                [Some(Rotor::Toothed), None] | [None, Some(Rotor::Toothed)] => Evidence::Teeth,
                _ => Evidence::Hole,
            };
            if !hinge.evidence.is_strong() && self.bodies.must_stay_apart(hinge.bodies) {
                hinge.evidence = Evidence::Stated;
            }
        }
        hinges
    }

    /// Drops some hinges' mates, and returns whether there were any.
    fn drop_hinges<'h>(&mut self, hinges: impl IntoIterator<Item = &'h Hinge>) -> bool {
        let dropped: BTreeSet<usize> = hinges.into_iter().flat_map(|hinge| hinge.mates.iter().copied()).collect();
        let mut indices = 0..;
        self.mates.retain(|_| indices.next().is_some_and(|index| !dropped.contains(&index)));
        !dropped.is_empty()
    }

    /// A rotor has one hinge of its own, and is part of whatever else it grips. Each takes its tightest first.
    fn settle_rotors(&mut self, hinges: &[Hinge], rotors: &BTreeMap<usize, Rotor>) -> bool {
        let is_of_rotor = |hinge: &&Hinge| hinge.bodies.iter().any(|body| rotors.contains_key(body));
        let mut weak: Vec<&Hinge> =
            hinges.iter().filter(|it| it.evidence == Evidence::Hole).filter(is_of_rotor).collect();
        weak.sort_by_key(|hinge| std::cmp::Reverse((hinge.grip, hinge.radius.to_bits())));
        let mut settled = BTreeSet::new();
        let mut by_chance = Vec::new();
        for hinge in weak {
            if hinge.grip == Grip::Gapped && !hinge.bodies.iter().all(|body| rotors.contains_key(body)) {
                by_chance.push(hinge);
            } else if hinge.bodies.iter().all(|body| !settled.contains(body)) && self.join(hinge.bodies) {
                settled.extend(hinge.bodies);
            }
        }
        !settled.is_empty() || self.drop_hinges(by_chance)
    }

    /// Joins bodies that are fitted into each other, although joints connect them too. Bearings and motors outweigh
    /// that, unless both bodies turn about one axis on the same third.
    fn join_form_fits(&mut self, hinges: &[Hinge], members: &Members) -> bool {
        let facts = self.facts;
        let mut weakly = Groups::new(facts.leaves.len());
        let mut hinges_of: BTreeMap<usize, Vec<&Hinge>> = BTreeMap::new();
        for hinge in hinges {
            if !hinge.evidence.is_strong() {
                weakly.join(hinge.bodies[0] as u32, hinge.bodies[1] as u32);
            }
            for body in hinge.bodies {
                hinges_of.entry(body).or_default().push(hinge);
            }
        }
        let meshes: BTreeSet<[usize; 2]> =
            self.gearings.iter().map(|it| sorted(it.members.map(|each| each.leaf))).collect();
        let mut pairs = Vec::new();
        for contact in facts.contacts.iter().filter(|contact| contact.touch.firmness() > 0.0) {
            let [a, b] = self.bodies.of_both(contact.leaves);
            let Some((of_a, of_b)) = hinges_of.get(&a).zip(hinges_of.get(&b)) else { continue };
            if a == b || meshes.contains(&sorted(contact.leaves)) || of_a.iter().any(|hinge| hinge.bodies.contains(&b))
            {
                continue;
            }
            let is_beside = |first: &&&Hinge| {
                let is_on_same = |second: &&Hinge| first.bodies.iter().any(|body| second.bodies.contains(body));
                of_b.iter().any(|second| is_on_same(second) && second.line.coincides(&first.line, facts.tolerance))
            };
            let is_one = match of_a.iter().find(is_beside) {
                Some(hinge) => self.is_tie(contact, &hinge.line) || self.is_blocked([a, b], &hinge.line, members),
                None => contact.is_form_fit() && weakly.find(a as u32) == weakly.find(b as u32),
            };
            if is_one {
                pairs.push([a, b]);
            }
        }
        self.join_each(pairs)
    }

    /// Whether a contact is the end of a crossbar between two side plates that turn about a line.
    fn is_tie(&self, contact: &Contact, line: &Line) -> bool {
        let facts = self.facts;
        let is_on_line =
            |leaf: usize| facts.axes.of_leaf[leaf].iter().any(|&it| facts.line(it).coincides(line, facts.tolerance));
        contact.normals().any(|normal| are_parallel(normal, line.axis)) && !contact.leaves.into_iter().all(is_on_line)
    }

    /// Whether a small turn either way about a line drives two bodies into each other.
    fn is_blocked(&self, bodies: [usize; 2], line: &Line, members: &Members) -> bool {
        let mut sides = bodies.map(|body| &members[&body]);
        sides.sort_by_key(|leaves| leaves.len());
        [TRIAL_TURN, -TRIAL_TURN].into_iter().all(|angle| self.facts.collides(sides[0], sides[1], line.turn(angle)))
    }

    /// Keeps only the best of the hinges between two bodies, and of those on one line that go round in a circle.
    fn drop_repeats(&mut self, hinges: &[Hinge]) -> bool {
        let strength =
            |hinge: &Hinge| std::cmp::Reverse((hinge.evidence, hinge.grip > Grip::Gapped, hinge.radius.to_bits()));
        let mut order: Vec<&Hinge> = hinges.iter().collect();
        order.sort_by_key(|hinge| strength(hinge));
        let mut pairs: BTreeSet<[usize; 2]> = BTreeSet::new();
        let mut overruled = Vec::new();
        for (index, slide) in self.slides.iter().enumerate() {
            let pair = sorted(self.bodies.of_both(slide.leaves()));
            if hinges
                .iter()
                .any(|hinge| hinge.bodies == pair && hinge.grip > Grip::Gapped && hinge.evidence > slide.evidence)
            {
                overruled.push(index);
            } else {
                pairs.insert(pair);
            }
        }
        for &index in overruled.iter().rev() {
            self.slides.remove(index);
        }
        let mut repeats: Vec<&Hinge> = order.extract_if(.., |hinge| !pairs.insert(hinge.bodies)).collect();
        let lines: Vec<Line> = order.iter().map(|hinge| hinge.line).collect();
        for group in coinciding(&lines, self.facts.tolerance) {
            let mut numbers = BTreeMap::new();
            let mut on_line = Groups::new(2 * group.len());
            for hinge in group.into_iter().map(|position| order[position]) {
                let [a, b] = hinge.bodies.map(|body| {
                    let next = numbers.len() as u32;
                    *numbers.entry(body).or_insert(next)
                });
                if on_line.find(a) == on_line.find(b) {
                    repeats.push(hinge);
                }
                on_line.join(a, b);
            }
        }
        self.drop_hinges(repeats) || !overruled.is_empty()
    }

    fn join_blocked(&mut self, hinges: &[Hinge], members: &Members) -> bool {
        let is_blocked =
            |hinge: &&Hinge| !hinge.evidence.is_strong() && self.is_blocked(hinge.bodies, &hinge.line, members);
        let blocked: Vec<[usize; 2]> = hinges.par_iter().filter(is_blocked).map(|hinge| hinge.bodies).collect();
        self.join_each(blocked)
    }

    /// The hinges, and one slide for each pair of bodies.
    fn struts(&mut self, hinges: &[Hinge]) -> Vec<Strut> {
        let mut struts = Vec::new();
        for (index, hinge) in hinges.iter().enumerate() {
            let edge = Edge { bodies: hinge.bodies, line: hinge.line, slides: false };
            let is_gapped = hinge.grip == Grip::Gapped;
            struts.push(Strut { candidate: Candidate::Hinge(index), edge, evidence: hinge.evidence, is_gapped });
        }
        let mut pairs = BTreeSet::new();
        for (index, slide) in self.slides.iter().enumerate() {
            let bodies = self.bodies.of_both(slide.leaves());
            if pairs.insert(sorted(bodies)) {
                let edge = Edge { bodies, line: slide.line, slides: true };
                struts.push(Strut {
                    candidate: Candidate::Slide(index),
                    edge,
                    evidence: slide.evidence,
                    is_gapped: false,
                });
            }
        }
        struts
    }

    /// Joins what its loops hold still, and what has only a hole or carries next to nothing and is on no loop.
    fn settle_loops(&mut self, hinges: &[Hinge], members: &Members) -> bool {
        let struts = self.struts(hinges);
        let edges: Vec<Edge> = struts.iter().map(|strut| strut.edge).collect();
        let mut is_on_loop = vec![false; struts.len()];
        let mut rigid: Vec<&Strut> = Vec::new();
        let mut mistaken: Vec<&Strut> = Vec::new();
        for cluster in mobility::clusters(&edges, self.facts.tolerance) {
            for &joint in &cluster.joints {
                is_on_loop[joint] = true;
            }
            let frozen = || cluster.frozen.iter().map(|&joint| &struts[joint]);
            let rank = |strut: &&Strut| f64::from(u8::from(!strut.is_gapped)) + 2.0 * f64::from(strut.evidence as u8);
            // A loop that would hold a bearing or a motor still has one joint too many.
            if frozen().any(|strut| strut.evidence.is_strong()) {
                mistaken.extend(least_by(frozen(), rank));
            } else {
                rigid.extend(frozen());
            }
        }
        if rigid.is_empty() && mistaken.is_empty() {
            let mut degrees: BTreeMap<usize, usize> = BTreeMap::new();
            for body in edges.iter().flat_map(|edge| edge.bodies) {
                *degrees.entry(body).or_default() += 1;
            }
            let off_loops = struts.iter().zip(is_on_loop).filter(|(_, is_on_loop)| !is_on_loop).map(|(strut, _)| strut);
            rigid.extend(off_loops.filter(|strut| self.is_idle(strut, &degrees, members)));
        }

        let pairs: BTreeSet<[usize; 2]> =
            rigid.iter().chain(&mistaken).map(|strut| sorted(strut.edge.bodies)).collect();
        let slide_count = self.slides.len();
        self.slides.retain(|slide| !pairs.contains(&sorted(self.bodies.of_both(slide.leaves()))));
        let mut has_changed = self.slides.len() < slide_count;
        has_changed |= self.drop_hinges(mistaken.iter().filter_map(|strut| match strut.candidate {
            Candidate::Hinge(index) => Some(&hinges[index]),
            Candidate::Slide(_) => None,
        }));
        self.join_each(rigid.into_iter().map(|strut| strut.edge.bodies)) || has_changed
    }

    /// Whether a joint that is on no loop is not worth having. `degrees` counts the joints of each body.
    fn is_idle(&mut self, strut: &Strut, degrees: &BTreeMap<usize, usize>, members: &Members) -> bool {
        if strut.evidence.is_strong() || self.bodies.must_stay_apart(strut.edge.bodies) {
            return false;
        }
        let [first, second] = strut.edge.bodies;
        let volume = |body: usize| self.facts.volume(&members[&body]);
        let is_fitting = |body: usize, other: usize| degrees[&body] == 1 && volume(body) < LEAST_LOAD * volume(other);
        let is_loose_bar = match strut.candidate {
            Candidate::Slide(index) => {
                let guide = self.slides[index].guide;
                let is_rack =
                    self.gearings.iter().any(|gearing| gearing.members.iter().any(|member| member.leaf == guide));
                !is_rack && degrees[&first] == 1 && members[&first].len() == 1 && volume(first) < volume(second)
            }
            Candidate::Hinge(_) => false,
        };
        strut.evidence == Evidence::Hole || is_loose_bar || is_fitting(first, second) || is_fitting(second, first)
    }
}
