//! Finds what slides: on rods, on a rail or a profile, or on rollers.

use std::collections::BTreeMap;

use assetbuild_geometry::math::{outer, symmetric_eigen};
use assetbuild_geometry::{Affine, Mat3, Round, Vec3};

use super::bodies::Bodies;
use super::evidence::Evidence;
use super::facts::{Contact, Facts, sorted};
use super::lines::{Line, are_parallel, overlap, span};
use super::mates::{Grip, Mate, walls};
use super::roles::Role;
use super::words;

/// A rod that guides is at least so many diameters long.
const SHORTEST_GUIDE: f64 = 6.0;
/// What lies within this share of a guide's length from its end holds it.
const HELD_END: f64 = 0.12;
/// A slide has at least this share of its guide's length to run in.
const LEAST_TRAVEL: f64 = 0.15;
/// A linear bushing is at least so many times as long as it is wide. A rolling bearing is shorter.
const SHORTEST_BUSHING: f64 = 1.0;
/// A profile is at least so many times as long as the contact is wide.
const SHORTEST_PROFILE: f64 = 2.0;
/// A carriage is at least this share as long as the contact is wide, which a plate with a window is not.
const SHORTEST_CARRIAGE: f64 = 0.7;
/// The mean square of the normals' parts along a profile is under this.
const STRAIGHT: f64 = 0.01;
/// A hole clamps a profile if it points at it, and ends within so many of its own radii from it.
const CLAMPING_DISTANCE: f64 = 2.0;
/// The cosine under which an axis is across another.
const ACROSS: f64 = 0.1;
const FEWEST_ROLLERS: usize = 3;

#[derive(Clone)]
pub struct Slide {
    pub guide: usize,
    pub runner: usize,
    pub line: Line,
    /// The spindle of the guide, if that is a rod.
    pub spindle: Option<usize>,
    /// How far the runner can go down and up the line, and still be on its guide.
    pub room: [f64; 2],
    pub evidence: Evidence,
}

impl Slide {
    pub fn leaves(&self) -> [usize; 2] {
        [self.guide, self.runner]
    }
}

/// The cylinder round a leaf that is long enough to be a guide.
pub fn guide_rod(leaf: usize, facts: &Facts) -> Option<Round> {
    let envelope = facts.turned[leaf]?.envelope;
    let is_guide = facts.roles[leaf] == Role::Rod && envelope.length >= SHORTEST_GUIDE * 2.0 * envelope.radius;
    if is_guide { Some(envelope) } else { None }
}

/// `bodies` must hold what is bolted together, but nothing that only shares rods.
pub fn find(facts: &Facts, mates: &[Mate], bodies: &mut Bodies) -> Vec<Slide> {
    let mut mates_of: Vec<Vec<&Mate>> = vec![Vec::new(); facts.leaves.len()];
    for mate in mates {
        for leaf in mate.leaves {
            mates_of[leaf].push(mate);
        }
    }
    let mut slides = on_rods(facts, &mates_of, bodies);
    for contact in facts.contacts.iter().filter(|contact| contact.is_form_fit()) {
        let are_mates = mates_of[contact.leaves[0]]
            .iter()
            .any(|mate| mate.shaft.is_some() && sorted(mate.leaves) == sorted(contact.leaves));
        if !are_mates && !bodies.are_one(contact.leaves) {
            slides.extend(on_profile(contact, facts));
        }
    }
    slides.extend(on_rollers(facts, &mates_of, bodies));
    slides
}

/// Something that a rod passes through.
struct Seat {
    /// For a bushing, this is the leaf that houses it.
    leaf: usize,
    body: usize,
    span: [f64; 2],
    has_bushing: bool,
    is_clamped: bool,
}

fn seats_on(rod: usize, line: &Line, facts: &Facts, mates_of: &[Vec<&Mate>], bodies: &mut Bodies) -> Vec<Seat> {
    let mut seats = Vec::new();
    for mate in mates_of[rod].iter().filter(|mate| mate.shaft == Some(rod)) {
        let mut leaf = mate.other_than(rod);
        let index = mate.spindles[usize::from(mate.leaves[0] == rod)];
        let spindle = &facts.axes.spindles[index];
        let mut has_bushing = false;
        if matches!(facts.roles[leaf], Role::Ring | Role::Bearing)
            && let Some(housing) = mates_of[leaf].iter().find(|mate| mate.shaft == Some(leaf))
        {
            has_bushing = spindle.line.length >= SHORTEST_BUSHING * 2.0 * spindle.line.radius;
            leaf = housing.other_than(leaf);
        }
        let is_clamped = mate.grip == Grip::Clamped || facts.is_fastener(leaf) || (mate.has_bearing && !has_bushing);
        let spans = walls(index, line, facts);
        let body = bodies.of(leaf);
        seats.extend(spans.into_iter().map(|span| Seat { leaf, body, span, has_bushing, is_clamped }));
    }
    seats
}

/// How far a body can run down and up a rod. It is `None` for one that holds the rod or is fixed to it.
fn room_on_rod(body: usize, seats: &[Seat], length: f64, tolerance: f64) -> Option<[f64; 2]> {
    let own = || seats.iter().filter(|seat| seat.body == body);
    let [low, high] = span(own().flat_map(|seat| seat.span));
    let others = || seats.iter().filter(|seat| seat.body != body);
    let below = others().map(|seat| seat.span[1]).filter(|&end| end <= low + tolerance).reduce(f64::max);
    let above = others().map(|seat| seat.span[0]).filter(|&start| start >= high - tolerance).reduce(f64::min);
    let room = [below.unwrap_or(-length / 2.0) - low, above.unwrap_or(length / 2.0) - high];
    let holds_an_end =
        (below.is_none() && -room[0] < HELD_END * length) || (above.is_none() && room[1] < HELD_END * length);
    let is_held = below.is_some() || above.is_some();
    let runs = is_held && !holds_an_end && room[1] - room[0] >= LEAST_TRAVEL * length;
    if runs && own().all(|seat| !seat.is_clamped) { Some(room) } else { None }
}

/// A body slides if it has a linear bushing on a rod, or runs on two parallel solid rods.
fn on_rods(facts: &Facts, mates_of: &[Vec<&Mate>], bodies: &mut Bodies) -> Vec<Slide> {
    let mut runs: BTreeMap<usize, Vec<(Slide, bool)>> = BTreeMap::new();
    for rod in 0..facts.leaves.len() {
        let Some((envelope, turned)) = guide_rod(rod, facts).zip(facts.turned[rod]) else { continue };
        let line = Line::from(&envelope);
        let is_tube = facts.rounds(turned.spindle).any(|round| round.is_bore && round.length > envelope.length / 2.0);
        let seats = seats_on(rod, &line, facts, mates_of, bodies);
        for seat in seats.iter().filter(|seat| seat.has_bushing || !is_tube) {
            if let Some(room) = room_on_rod(seat.body, &seats, envelope.length, facts.tolerance) {
                let spindle = Some(turned.spindle);
                let slide = Slide { guide: rod, runner: seat.leaf, line, spindle, room, evidence: Evidence::Rods };
                runs.entry(seat.body).or_default().push((slide, seat.has_bushing));
            }
        }
    }
    let mut slides = Vec::new();
    for own in runs.values() {
        for (slide, has_bushing) in own {
            let is_beside = |(other, _): &(Slide, bool)| {
                are_parallel(other.line.axis, slide.line.axis) && !other.line.coincides(&slide.line, facts.tolerance)
            };
            if *has_bushing {
                slides.push(Slide { evidence: Evidence::Rail, ..slide.clone() });
            } else if own.iter().any(is_beside) {
                slides.push(slide.clone());
            }
        }
    }
    slides
}

/// A direction that is within a degree of a coordinate axis becomes that axis.
fn snapped(direction: Vec3) -> Vec3 {
    Vec3::AXES.into_iter().find(|&axis| are_parallel(axis, direction)).unwrap_or(direction)
}

/// How far what grips a profile between two heights can run on it. It is `None` for what holds an end of it.
fn room_on_profile(ends: [f64; 2], grip: [f64; 2], is_named: bool) -> Option<[f64; 2]> {
    let length = ends[1] - ends[0];
    let room = [f64::min(ends[0] - grip[0], 0.0), f64::max(ends[1] - grip[1], 0.0)];
    let holds_an_end = !is_named && f64::min(-room[0], room[1]) < HELD_END * length;
    if !holds_an_end && room[1] - room[0] >= LEAST_TRAVEL * length { Some(room) } else { None }
}

fn on_profile(contact: &Contact, facts: &Facts) -> Option<Slide> {
    let count = contact.normals().count() as f64;
    let scatter = contact.normals().fold(Mat3::ZERO, |sum, normal| sum + outer(normal, normal));
    let (spreads, directions) = symmetric_eigen(&(scatter / count));
    if spreads.x > STRAIGHT {
        return None;
    }
    let line = Line { point: contact.touch.center(), axis: snapped(directions.x_axis) };
    let length_of = |leaf: usize| {
        let [low, high] = facts.span(leaf, &line);
        high - low
    };
    let [mut runner, mut guide] = contact.leaves;
    if length_of(runner) > length_of(guide) {
        std::mem::swap(&mut runner, &mut guide);
    }
    let points = &contact.touch.points;
    let width = 2.0 * span(line.reaches(points.iter().copied()))[1];
    let grip = span(points.iter().map(|&point| line.height(point)));
    if length_of(guide) < SHORTEST_PROFILE * width || grip[1] - grip[0] < SHORTEST_CARRIAGE * width {
        return None;
    }
    let [is_named, is_named_runner] = [guide, runner].map(|leaf| words::lies_in(&facts.leaves[leaf], words::GUIDE));
    let room = room_on_profile(facts.span(guide, &line), grip, is_named)?;
    let is_hub = facts.turned[runner].is_some_and(|turned| are_parallel(turned.envelope.axis, line.axis));
    if is_hub || (!(is_named && is_named_runner) && has_clamping_hole(runner, guide, &line, facts)) {
        return None;
    }

    // The guide must keep its section for half of the longer way.
    let motion = Affine::from_translation(line.axis * if -room[0] > room[1] { room[0] } else { room[1] } / 2.0);
    let there = facts.feeler.touch([runner, guide], motion)?;
    let guided_area = |faces: &[assetbuild_geometry::touch::Face]| faces.iter().map(|face| face.area).sum::<f64>();
    if guided_area(&there.faces) < guided_area(&contact.touch.faces) / 2.0
        || facts.collides(&[runner], &[guide], motion)
    {
        return None;
    }
    let evidence = if is_named { Evidence::Rail } else { Evidence::Profile };
    Some(Slide { guide, runner, line, spindle: None, room, evidence })
}

/// Whether a runner has a hole that points at its guide, or passes just beside it as a clamp's screw does.
fn has_clamping_hole(runner: usize, guide: usize, line: &Line, facts: &Facts) -> bool {
    facts.axes.of_leaf[runner].iter().any(|&spindle| {
        let hole = &facts.axes.spindles[spindle].line;
        let is_close = |point: Vec3| facts.feeler.distance(guide, point) < CLAMPING_DISTANCE * hole.radius;
        let [first, last] = hole.ends();
        hole.is_bore && hole.axis.dot(line.axis).abs() < ACROSS && [first, hole.center, last].into_iter().any(is_close)
    })
}

/// A body slides on a profile that three of its rollers run along, with some on each side.
fn on_rollers(facts: &Facts, mates_of: &[Vec<&Mate>], bodies: &mut Bodies) -> Vec<Slide> {
    // By the profile and the body that carries them: a leaf of that body, and each roller.
    let mut sets: BTreeMap<[usize; 2], (usize, Vec<Round>)> = BTreeMap::new();
    for contact in &facts.contacts {
        let [roller, guide] = contact.leaves;
        let (Some(turned), None) = (facts.turned[roller], facts.turned[guide]) else { continue };
        let Some(carrier) = carrier_of(roller, facts, mates_of) else { continue };
        if facts.touches_with_rim(roller, contact)
            && facts.roles[roller] != Role::Rod
            && !bodies.are_one([carrier, guide])
        {
            sets.entry([guide, bodies.of(carrier)]).or_insert((carrier, Vec::new())).1.push(turned.envelope);
        }
    }
    let mut slides = Vec::new();
    for ([guide, _], (runner, rollers)) in sets.into_iter().filter(|(_, (_, own))| own.len() >= FEWEST_ROLLERS) {
        let Some(solid) = facts.leaves[guide].solid().assembly.bodies[0].solid() else { continue };
        let profile = solid.mass_properties().placed(&facts.leaves[guide].placement);
        let line = Line { point: profile.center, axis: snapped(profile.principal().axes * Vec3::X) };
        let sides: Vec<Vec3> =
            rollers.iter().map(|roller| line.spoke(roller.center).reject_from(roller.axis)).collect();
        let grip = span(rollers.iter().map(|roller| line.height(roller.center)));
        let ends = facts.span(guide, &line);
        if rollers.iter().all(|roller| roller.axis.dot(line.axis).abs() < ACROSS)
            && sides.iter().any(|side| side.dot(sides[0]) < 0.0)
            && overlap(ends, grip) > 0.0
            && let Some(room) = room_on_profile(ends, grip, true)
        {
            slides.push(Slide { guide, runner, line, spindle: None, room, evidence: Evidence::Rollers });
        }
    }
    slides
}

/// The nearest leaf on a roller's axis that is not round, through any bearings, spacers and screws between them.
fn carrier_of(roller: usize, facts: &Facts, mates_of: &[Vec<&Mate>]) -> Option<usize> {
    const MOST_BETWEEN: usize = 16;
    let mut reached = vec![roller];
    for position in 0..MOST_BETWEEN {
        let leaf = *reached.get(position)?;
        for mate in &mates_of[leaf] {
            let other = mate.other_than(leaf);
            if facts.turned[other].is_none() && facts.roles[other] == Role::Structure {
                return Some(other);
            } else if !reached.contains(&other) {
                reached.push(other);
            }
        }
    }
    None
}
