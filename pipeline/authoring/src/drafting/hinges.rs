//! The axes that two bodies share, and what speaks for each being a hinge.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::math::Groups;

use super::bodies::Bodies;
use super::evidence::Evidence;
use super::facts::{Facts, sorted};
use super::lines::{Line, coinciding, overlap, span};
use super::mates::{Grip, Mate};
use super::roles::Role;
use super::teeth::first_exit;

/// Two bodies on one rod are next to each other if under so many of its radii lie between them.
const WIDEST_GAP: f64 = 4.0;
/// A boss bears on a round face that is at least this share of its width.
const NARROWEST_FACE: f64 = 0.6;
/// An end is probed in so many directions, and is rounded if a third of them in a row agree to this share.
const RAYS: usize = 24;
const ROUNDNESS: f64 = 0.03;

/// Spindles that mates join in a row: a screw with all that it passes through, say.
pub struct Pin {
    pub line: Line,
    pub spindles: Vec<usize>,
    pub leaves: Vec<usize>,
}

/// The pins that some mates make, and the index of each spindle's pin.
pub fn pins<'a>(mates: impl Iterator<Item = &'a Mate> + Clone, facts: &Facts) -> (Vec<Pin>, Vec<usize>) {
    let mut groups = Groups::new(facts.axes.spindles.len());
    for mate in mates.clone() {
        groups.join(mate.spindles[0] as u32, mate.spindles[1] as u32);
    }
    let mut indices = BTreeMap::new();
    let mut pins: Vec<Pin> = Vec::new();
    let mut pin_of = vec![0; facts.axes.spindles.len()];
    for mate in mates {
        let index = *indices.entry(groups.find(mate.spindles[0] as u32)).or_insert(pins.len());
        if index == pins.len() {
            pins.push(Pin { line: mate.line, spindles: Vec::new(), leaves: Vec::new() });
        }
        pins[index].spindles.extend(mate.spindles);
        pins[index].leaves.extend(mate.leaves);
        for spindle in mate.spindles {
            pin_of[spindle] = index;
        }
    }
    for pin in &mut pins {
        for list in [&mut pin.spindles, &mut pin.leaves] {
            list.sort_unstable();
            list.dedup();
        }
    }
    (pins, pin_of)
}

/// All the mates that two bodies have on one line. The two ends of a hinge are so one.
pub struct Hinge {
    pub bodies: [usize; 2],
    pub line: Line,
    /// Indices into the list of mates.
    pub mates: Vec<usize>,
    /// The spindles that either body has on the same pins.
    pub spindles: Vec<usize>,
    /// The tightest of its mates.
    pub grip: Grip,
    pub radius: f64,
    pub motor: Option<usize>,
    pub evidence: Evidence,
}

/// The hinges between the bodies as they are now. Each has only the evidence that its own mates give.
pub fn between(bodies: &mut Bodies, mates: &[Mate], facts: &Facts) -> Vec<Hinge> {
    let (pins, pin_of) = pins(mates.iter(), facts);
    let mut by_pair: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
    for (index, mate) in mates.iter().enumerate() {
        if !bodies.are_one(mate.leaves) {
            by_pair.entry(sorted(bodies.of_both(mate.leaves))).or_default().push(index);
        }
    }
    let mut hinges = Vec::new();
    for (pair, indices) in by_pair {
        let lines: Vec<Line> = indices.iter().map(|&index| mates[index].line).collect();
        for group in coinciding(&lines, facts.tolerance) {
            let own: Vec<usize> = group.into_iter().map(|position| indices[position]).collect();
            let each = || own.iter().map(|&index| &mates[index]);
            let own_pins: BTreeSet<usize> = each().map(|mate| pin_of[mate.spindles[0]]).collect();
            let mut spindles: Vec<usize> = own_pins.into_iter().flat_map(|pin| pins[pin].spindles.clone()).collect();
            spindles.retain(|&spindle| pair.contains(&bodies.of(facts.axes.spindles[spindle].leaf)));
            let motor = each().find_map(|mate| mate.motor);
            let evidence = match motor {
                Some(motor) if facts.motors[motor].is_named => Evidence::Motor,
                _ if each().any(|mate| mate.has_bearing) => Evidence::Bearing,
                Some(_) => Evidence::Flange,
                None if each().filter(|mate| mate.has_knuckles).count() > 1 => Evidence::Lid,
                None => Evidence::Hole,
            };
            hinges.push(Hinge {
                bodies: pair,
                line: mates[own[0]].line,
                spindles,
                grip: each().map(|mate| mate.grip).max().unwrap_or(Grip::Gapped),
                radius: each().map(|mate| mate.radius).fold(0.0, f64::max),
                motor,
                evidence,
                mates: own,
            });
        }
    }
    hinges
}

impl Hinge {
    /// What the shapes about the axis say, where there is no bearing and no motor.
    pub fn by_shape(&self, bodies: &mut Bodies, mates: &[Mate], facts: &Facts) -> Evidence {
        let own = || self.mates.iter().map(|&index| &mates[index]);
        let shafts =
            || own().filter_map(|mate| Some((mate.shaft?, mate.grip))).filter(|&(leaf, _)| !facts.is_fastener(leaf));
        if shafts().any(|(_, grip)| grip == Grip::Clamped) {
            return Evidence::Hole;
        }
        let mut sides: [Vec<usize>; 2] = Default::default();
        for &spindle in &self.spindles {
            let leaf = facts.axes.spindles[spindle].leaf;
            if !matches!(facts.roles[leaf], Role::Fastener | Role::Rod) {
                sides[usize::from(bodies.of(leaf) == self.bodies[1])].push(spindle);
            }
        }
        let span_of =
            |side: &Vec<usize>| span(side.iter().flat_map(|&it| self.line.span_of(&facts.axes.spindles[it].line)));
        let [first, second] = sides.each_ref().map(span_of);
        let straddles = |outer: [f64; 2], inner: [f64; 2]| {
            inner[0] <= inner[1] && outer[0] < inner[0] - facts.tolerance && outer[1] > inner[1] + facts.tolerance
        };
        let are_adjacent = -overlap(first, second) < WIDEST_GAP * self.radius;
        let bears = |mate: &Mate| {
            let [a, b] = mate.spindles.map(|spindle| &facts.axes.spindles[spindle]);
            let bears_on = |boss: f64, face: f64| boss > 0.0 && boss.min(face) >= NARROWEST_FACE * boss.max(face);
            let is_bolted = self.spindles.iter().any(|&spindle| facts.is_fastener(facts.axes.spindles[spindle].leaf));
            mate.grip > Grip::Gapped
                && !is_bolted
                && (bears_on(a.boss(), b.line.radius) || bears_on(b.boss(), a.line.radius))
        };

        if are_adjacent && shafts().next().is_some() {
            Evidence::Journal
        } else if straddles(first, second) || straddles(second, first) {
            Evidence::Knuckles
        } else if own().any(bears) {
            Evidence::Turntable
        } else if are_adjacent && sides.concat().into_iter().any(|spindle| has_rounded_end(spindle, facts)) {
            Evidence::RoundedEnd
        } else {
            Evidence::Hole
        }
    }
}

/// Whether a lever ends in an arc about its bore. A part that is round all the way, such as a washer, is no lever.
fn has_rounded_end(spindle: usize, facts: &Facts) -> bool {
    let leaf = facts.axes.spindles[spindle].leaf;
    let Some(bore) = facts.rounds(spindle).filter(|round| round.is_bore).last() else { return false };
    if facts.turned[leaf].is_some() {
        return false;
    }
    let line = Line::from(&bore);
    // The middle of a bore may lie between the two cheeks of a fork.
    let point = bore.ends()[0] + bore.axis * facts.tolerance.min(bore.length / 2.0);
    let exit = |ray: usize| first_exit(leaf, Line { point, axis: line.across(ray as f64 / RAYS as f64) }, facts);
    let radii: Vec<f64> = (0..RAYS).map(|ray| exit(ray).unwrap_or(f64::INFINITY)).collect();
    (0..RAYS).any(|first| {
        let [least, most] = span((first..first + RAYS / 3).map(|ray| radii[ray % RAYS]));
        most - least < ROUNDNESS * least
    })
}
