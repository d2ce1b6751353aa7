//! How two solids on one axis hold each other.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::Round;
use rayon::prelude::*;

use super::facts::Facts;
use super::lines::{Line, overlap};
use super::roles::Role;
use super::teeth::stretches;

/// A shaft fits a bore that is up to so many times as wide, beside the tolerance. A screw's hole may be wider.
const LOOSEST_FIT: f64 = 1.06;
const LOOSEST_SCREW_FIT: f64 = 1.3;
/// A bore's wall is probed at so many times its radius.
const WITHIN_WALL: f64 = 1.15;
/// It is probed this share of a turn round the bore, where no designer would put a slit.
const SKEW_SHARE: f64 = 0.093;
/// A screw bites into a hole that is down to this share of its width.
const TIGHTEST_FIT: f64 = 0.6;
/// Two holes are for one pin if one is at most so many times as wide as the other.
const ALIKE: f64 = 1.6;
/// Parts on a pin that is not drawn stand up to so many tolerances apart.
const RUNNING_GAP: f64 = 5.0;
/// Holes that are further apart than that and so many of their radii only happen to line up.
const WIDEST_SPACER: f64 = 2.0;
/// A hole for a screw that clamps a shaft passes within so many of its own radii from that shaft.
const CLAMPING_DISTANCE: f64 = 10.0;
/// The cosine under which a hole is across an axis.
const ACROSS: f64 = 0.1;

/// From the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grip {
    /// Their holes line up across a gap, with nothing drawn in them.
    Gapped,
    /// One is a bearing, and the other lies within it or against it.
    Running,
    Plain,
    /// A set screw, a clamp or a press fit holds the shaft.
    Clamped,
    /// One is bolted to a circle of holes on the other, which is a motor.
    Flange,
}

/// Two solids that share an axis.
#[derive(Clone, Debug)]
pub struct Mate {
    pub leaves: [usize; 2],
    /// A solid that has no round on the axis has the other's spindle here.
    pub spindles: [usize; 2],
    pub line: Line,
    pub grip: Grip,
    /// How far from the axis they engage.
    pub radius: f64,
    /// The leaf whose shaft fits the other's bore, if one does.
    pub shaft: Option<usize>,
    /// Whether either is a bearing that has something to turn on both sides.
    pub has_bearing: bool,
    /// Whether they are rounded knuckles of one size, and one lies between two of the other.
    pub has_knuckles: bool,
    /// The motor that drives this axis, if either is a part of it.
    pub motor: Option<usize>,
}

impl Mate {
    /// Two solids that only lie against each other.
    pub fn new(leaves: [usize; 2], spindles: [usize; 2], line: Line, radius: f64) -> Self {
        let grip = Grip::Plain;
        Self { leaves, spindles, line, grip, radius, shaft: None, has_bearing: false, has_knuckles: false, motor: None }
    }

    /// The leaf that is not this one.
    pub fn other_than(&self, leaf: usize) -> usize {
        self.leaves[usize::from(self.leaves[0] == leaf)]
    }
}

pub fn find(facts: &Facts) -> Vec<Mate> {
    let mut flanges: BTreeMap<usize, usize> = BTreeMap::new();
    for motor in &facts.motors {
        flanges.extend(motor.flange_holes.iter().filter_map(|&hole| Some((hole, motor.boss?))));
    }
    let grade = |&[a, b]: &[usize; 2]| match (flanges.get(&a), flanges.get(&b)) {
        (Some(&boss), _) => on_flange(boss, b, facts),
        (_, Some(&boss)) => on_flange(boss, a, facts),
        _ => graded([a, b], facts),
    };
    let mut mates: Vec<Mate> = facts.axes.mates.par_iter().filter_map(grade).collect();
    mark_bearings(&mut mates, facts);
    for mate in &mut mates {
        let drives = |&motor: &usize| facts.motors[motor].output.coincides(&mate.line, facts.tolerance);
        mate.motor = mate.leaves.iter().filter_map(|&leaf| facts.motor_of[leaf]).find(drives);
    }
    mates
}

/// The mate of a motor's `boss` with the solid whose `hole` lines up with one of its flange.
fn on_flange(boss: usize, hole: usize, facts: &Facts) -> Option<Mate> {
    let [motor, other] = [boss, hole].map(|spindle| facts.axes.spindles[spindle].leaf);
    if facts.is_fastener(other) {
        return None;
    }
    let line = facts.line(boss);
    let radius = line.distance(facts.line(hole).point);
    Some(Mate { grip: Grip::Flange, ..Mate::new([motor, other], [boss, boss], line, radius) })
}

/// A shaft of one spindle within a bore of another.
struct Fit {
    shaft_leaf: usize,
    bore_leaf: usize,
    shaft: Round,
    bore: Round,
}

fn widest_fit([a, b]: [usize; 2], facts: &Facts) -> Option<Fit> {
    let line = facts.line(a);
    let mut widest: Option<Fit> = None;
    for (inner, outer) in [(a, b), (b, a)] {
        let loosest = if facts.is_fastener(facts.axes.spindles[inner].leaf) { LOOSEST_SCREW_FIT } else { LOOSEST_FIT };
        for shaft in facts.rounds(inner).filter(|round| !round.is_bore) {
            let widths = TIGHTEST_FIT * shaft.radius..loosest * shaft.radius + facts.tolerance;
            let fits = |bore: &Round| {
                let engagement = overlap(line.span_of(&shaft), line.span_of(bore));
                bore.is_bore && widths.contains(&bore.radius) && engagement > facts.tolerance
            };
            if let Some(bore) = facts.rounds(outer).find(fits)
                && widest.as_ref().is_none_or(|fit| shaft.radius > fit.shaft.radius)
            {
                let [shaft_leaf, bore_leaf] = [inner, outer].map(|spindle| facts.axes.spindles[spindle].leaf);
                widest = Some(Fit { shaft_leaf, bore_leaf, shaft, bore });
            }
        }
    }
    widest
}

/// Returns `None` if the two spindles only happen to line up.
fn graded(spindles: [usize; 2], facts: &Facts) -> Option<Mate> {
    let [first, second] = spindles.map(|spindle| &facts.axes.spindles[spindle]);
    let leaves = [first.leaf, second.leaf];
    let line = facts.line(spindles[0]);
    let radius = first.line.radius.min(second.line.radius);
    let [outer, inner] = if first.line.length > second.line.length { [first, second] } else { [second, first] };
    let [[from, to], [start, end]] = [outer, inner].map(|spindle| line.span_of(&spindle.line));
    let has_knuckles = outer.boss() > 0.0
        && (outer.boss() - inner.boss()).abs() < facts.tolerance
        && from + facts.tolerance < start
        && end + facts.tolerance < to
        && leaves.iter().all(|&leaf| facts.turned[leaf].is_none());
    let mate = Mate { has_knuckles, ..Mate::new(leaves, spindles, line, radius) };
    if let Some(fit) = widest_fit(spindles, facts) {
        let is_pressed = fit.shaft.radius > fit.bore.radius + facts.tolerance / 2.0;
        let grip = if is_pressed || is_clamped(fit.bore_leaf, &fit.bore, facts) { Grip::Clamped } else { Grip::Plain };
        return Some(Mate { grip, radius: fit.shaft.radius, shaft: Some(fit.shaft_leaf), ..mate });
    }

    let mut gap = -overlap([from, to], [start, end]);
    if gap < -facts.tolerance && first.boss() == 0.0 && second.boss() == 0.0 {
        let [own, others] = spindles.map(|spindle| walls(spindle, &line, facts));
        gap = own.iter().flat_map(|&a| others.iter().map(move |&b| -overlap(a, b))).fold(f64::INFINITY, f64::min);
        if gap > WIDEST_SPACER * radius + RUNNING_GAP * facts.tolerance {
            return None;
        }
    }
    let narrowest_bore = |spindle: usize| facts.rounds(spindle).filter(|round| round.is_bore).last();
    let are_alike = match spindles.map(narrowest_bore) {
        [Some(a), Some(b)] => a.radius.max(b.radius) <= ALIKE * a.radius.min(b.radius),
        _ => false,
    };
    let do_touch = if leaves.iter().any(|&leaf| facts.is_fastener(leaf)) {
        are_alike && gap <= facts.tolerance
    } else {
        facts.contact(leaves).is_some_and(|contact| contact.touch.firmness() > 0.0)
    };
    let has_wheel = leaves.iter().any(|&leaf| facts.roles[leaf] == Role::Wheel);
    let has_motor = leaves.iter().any(|&leaf| facts.motor_of[leaf].is_some());
    let is_close = gap <= RUNNING_GAP * facts.tolerance;
    let is_near = facts.contact(leaves).is_some();
    if do_touch {
        let points = facts.contact(leaves).map_or(&[][..], |contact| &contact.touch.points);
        let mean_radius = points.iter().map(|&point| line.distance(point)).sum::<f64>() / points.len() as f64;
        Some(Mate { radius: radius.min(mean_radius), ..mate })
    } else if (are_alike && (is_close || has_wheel)) || (is_close && is_near && (has_motor || has_wheel)) {
        Some(Mate { grip: Grip::Gapped, ..mate })
    } else {
        None
    }
}

/// The stretches of a line along which a spindle's narrowest bore has a wall. One bore may pass through both cheeks of
/// a fork, and its own length does not show the gap between them.
pub fn walls(spindle: usize, line: &Line, facts: &Facts) -> Vec<[f64; 2]> {
    let own = &facts.axes.spindles[spindle];
    let whole = line.span_of(&own.line);
    let Some(bore) = own.rounds.iter().rfind(|round| round.is_bore) else { return vec![whole] };
    let level = own.line.center - line.axis * line.height(own.line.center);
    let wall = Line { point: level + line.across(SKEW_SHARE) * (WITHIN_WALL * bore.radius), axis: line.axis };
    let mut found = stretches(own.leaf, wall, facts);
    found.retain(|&stretch| overlap(stretch, whole) > 0.0);
    if found.is_empty() { vec![whole] } else { found }
}

/// Whether a leaf has a narrower hole across one of its bores that breaks into it, for a set screw, or that crosses a
/// slit in its wall, for a clamp. A hole that only passes by holds something else.
fn is_clamped(leaf: usize, bore: &Round, facts: &Facts) -> bool {
    let line = Line::from(bore);
    facts.axes.of_leaf[leaf].iter().any(|&spindle| {
        let hole = &facts.axes.spindles[spindle].line;
        if !hole.is_bore || hole.radius >= bore.radius || hole.axis.dot(bore.axis).abs() > ACROSS {
            return false;
        }
        let along = (line.point - hole.center).dot(hole.axis).clamp(-hole.length / 2.0, hole.length / 2.0);
        let nearest = hole.center + hole.axis * along;
        let distance = line.distance(nearest);
        if distance > bore.radius + CLAMPING_DISTANCE * hole.radius || line.height(nearest).abs() > bore.length / 2.0 {
            return false;
        }
        let spoke = line.spoke(nearest);
        let is_air = |radius: f64| !facts.feeler.is_inside(leaf, nearest - spoke + spoke.normalize_or_zero() * radius);
        let between = [WITHIN_WALL * bore.radius, bore.radius.midpoint(distance - hole.radius)];
        distance < bore.radius + hole.radius || between.into_iter().all(is_air)
    })
}

/// A ring is a bearing if it sits in a bore and on a shaft. It holds to the bore, and runs on all else.
fn mark_bearings(mates: &mut [Mate], facts: &Facts) {
    let mut in_a_bore = BTreeSet::new();
    let mut on_a_shaft = BTreeSet::<usize>::new();
    for mate in mates.iter() {
        let Some(shaft) = mate.shaft else { continue };
        in_a_bore.insert(shaft);
        on_a_shaft.extend(mate.leaves.iter().filter(|&&leaf| leaf != shaft));
    }
    let is_bearing = |leaf: usize| match facts.roles[leaf] {
        Role::Bearing => true,
        Role::Ring => in_a_bore.contains(&leaf) && on_a_shaft.contains(&leaf),
        _ => false,
    };
    for mate in mates {
        let is_on_its_axis = |leaf: usize| facts.turned[leaf].is_some_and(|it| mate.spindles.contains(&it.spindle));
        let Some(bearing) = mate.leaves.into_iter().find(|&leaf| is_bearing(leaf) && is_on_its_axis(leaf)) else {
            continue;
        };
        mate.has_bearing = true;
        mate.grip = if mate.shaft == Some(bearing) { Grip::Clamped } else { mate.grip.min(Grip::Running) };
    }
}
