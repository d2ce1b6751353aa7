//! Finds the parts that drive each other: gears, racks, belts and screws.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use assetbuild_geometry::Vec3;
use assetbuild_geometry::math::least_by;
use assetbuild_model::{in_millimetres, significant};
use rayon::prelude::*;

use super::bodies::Bodies;
use super::evidence::{Confidence, Reason};
use super::facts::{Contact, Facts};
use super::lines::{Line, are_parallel};
use super::mates::Mate;
use super::roles::Role;
use super::slides::Slide;
use super::teeth::{self, Rim};
use super::words;

/// Teeth mesh if their pitches, as probed, differ by less than this share.
const SAME_PITCH: f64 = 0.25;
/// Two pulleys take one belt if their pitches differ by less than this share.
const SAME_BELT_PITCH: f64 = 0.08;
/// A pulley is searched for teeth at so many heights.
const LEVELS: usize = 7;
/// A belt that is not drawn spans at most this share of the assembly's diagonal.
const LONGEST_BELT: f64 = 0.5;
/// A contact is probed at its middle, and at so many of its points.
const PROBED_POINTS: usize = 3;
/// Teeth move along the same line if the cosine between their ways is over this.
const SAME_WAY: f64 = 0.8;

/// One of two parts that drive each other. Both always pass the same amount of something, such as teeth.
#[derive(Clone, Copy)]
pub struct Member {
    pub leaf: usize,
    pub line: Line,
    pub slides: bool,
    /// The amount that it passes for each radian about its line, or each metre along it.
    pub rate: f64,
}

pub struct Gearing {
    /// The first is the one on a motor, if that is known.
    pub members: [Member; 2],
    /// A gear or a pinion leads what it drives. A pulley or a screw turns too fast to lead in a simulation.
    pub driver_leads: bool,
    pub reason: Reason,
}

/// The lines about which each leaf may turn against another body.
type Axles = BTreeMap<usize, Vec<Line>>;

pub fn find(facts: &Facts, mates: &[Mate], slides: &[Slide], bodies: &mut Bodies) -> Vec<Gearing> {
    let mut axles = Axles::new();
    let mut of_bodies = Axles::new();
    let add = |lines: &mut Vec<Line>, line: Line| {
        if !lines.iter().any(|known| known.coincides(&line, facts.tolerance)) {
            lines.push(line);
        }
    };
    for mate in mates.iter().filter(|mate| !bodies.are_one(mate.leaves)).collect::<Vec<_>>() {
        for leaf in mate.leaves.into_iter().filter(|&leaf| !facts.is_fastener(leaf)) {
            add(axles.entry(leaf).or_default(), mate.line);
            add(of_bodies.entry(bodies.of(leaf)).or_default(), mate.line);
        }
    }
    // A gear that is bolted to a hub turns about its own axis too.
    for (leaf, turned) in facts.turned.iter().enumerate() {
        if let Some(line) = turned.map(|turned| Line::from(&turned.envelope))
            && of_bodies
                .get(&bodies.of(leaf))
                .is_some_and(|own| own.iter().any(|it| it.coincides(&line, facts.tolerance)))
        {
            add(axles.entry(leaf).or_default(), line);
        }
    }
    let mut ways: Vec<Vec<Vec3>> = vec![Vec::new(); facts.leaves.len()];
    for slide in slides {
        for leaf in slide.leaves() {
            ways[bodies.of(leaf)].push(slide.line.axis);
        }
    }
    let body_of: Vec<usize> = (0..facts.leaves.len()).map(|leaf| bodies.of(leaf)).collect();
    let finder = Finder { facts, axles, ways, body_of };
    let mut found: Vec<Gearing> = facts.contacts.par_iter().filter_map(|contact| finder.mesh(contact)).collect();
    let meshed: BTreeSet<usize> = found.iter().flat_map(|gearing| gearing.members.map(|member| member.leaf)).collect();
    let pulleys = finder.motor_pulleys(mates, &meshed);
    found.par_extend(pulleys.par_iter().flat_map_iter(|&(pulley, line)| finder.belts(pulley, line)));
    found
}

/// A rod that drives a slide, if its name states its lead or its thread is drawn.
pub fn screw(rod: usize, slide: &Slide, facts: &Facts) -> Option<Gearing> {
    let envelope = facts.turned[rod]?.envelope;
    let line = Line::from(&envelope);
    let (lead, reason) = if let Some(lead) = teeth::lead(rod, &line, envelope.radius, facts) {
        let millimetres = significant(lead.abs() * 1e3, 3);
        (lead, Reason::new(Confidence::Sure, format!("a screw whose thread has a lead of {millimetres} mm")))
    } else {
        let lead = facts.leaves[rod].path.iter().rev().find_map(|name| words::stated_lead(name))?;
        let evidence =
            format!("a screw whose name states a lead of {}, taken to be right-handed", in_millimetres(lead));
        (lead, Reason::new(Confidence::Likely, evidence))
    };
    // A right-handed screw that turns about its axis draws its nut back along it.
    let members = [
        Member { leaf: rod, line, slides: false, rate: -lead / TAU },
        Member { leaf: slide.runner, line, slides: true, rate: 1.0 },
    ];
    Some(Gearing { members, driver_leads: false, reason })
}

/// One side of a contact, where it has teeth.
struct Toothed {
    member: Member,
    /// The way in which the teeth move there, and the distance from one to the next.
    way: Vec3,
    pitch: f64,
    words: String,
}

struct Finder<'a, 'f> {
    facts: &'a Facts<'f>,
    axles: Axles,
    /// By body, the directions in which it slides.
    ways: Vec<Vec<Vec3>>,
    body_of: Vec<usize>,
}

impl Finder<'_, '_> {
    fn axles_of(&self, leaf: usize) -> &[Line] {
        self.axles.get(&leaf).map_or(&[], Vec::as_slice)
    }

    fn mesh(&self, contact: &Contact) -> Option<Gearing> {
        let [a, b] = contact.leaves;
        let can_move = |leaf: usize| {
            self.facts.roles[leaf] != Role::Belt
                && !(self.axles_of(leaf).is_empty() && self.ways[self.body_of[leaf]].is_empty())
        };
        let is_shared = |line: &Line| self.axles_of(b).iter().any(|other| other.coincides(line, self.facts.tolerance));
        if self.body_of[a] == self.body_of[b] || !can_move(a) || !can_move(b) || self.axles_of(a).iter().any(is_shared)
        {
            return None;
        }
        let points = &contact.touch.points;
        let probed = points.iter().copied().step_by(points.len().div_ceil(PROBED_POINTS));
        [contact.touch.center()].into_iter().chain(probed).find_map(|point| {
            let first = self.teeth_at(a, point)?;
            let mut second = self.teeth_at(b, point)?;
            let alignment = first.way.dot(second.way);
            let are_racks = first.member.slides && second.member.slides;
            if are_racks || alignment.abs() < SAME_WAY || (first.pitch / second.pitch - 1.0).abs() > SAME_PITCH {
                return None;
            }
            second.member.rate *= alignment.signum();
            let reason = Reason::new(Confidence::Sure, format!("{} meshes with {}", first.words, second.words));
            Some(Gearing { members: [first.member, second.member], driver_leads: true, reason })
        })
    }

    fn teeth_at(&self, leaf: usize, point: Vec3) -> Option<Toothed> {
        for &line in self.axles_of(leaf) {
            if let Some(count) = teeth::count(leaf, &line, point, self.facts) {
                return Some(Toothed {
                    member: Member { leaf, line, slides: false, rate: count / TAU },
                    way: line.axis.cross(line.spoke(point)).normalize_or_zero(),
                    pitch: TAU * line.distance(point) / count,
                    words: format!("a gear of {count} teeth"),
                });
            }
        }
        self.ways[self.body_of[leaf]].iter().find_map(|&way| {
            let line = Line { point, axis: way };
            let pitch = teeth::pitch(leaf, line, self.facts)?;
            let words = format!("a rack with a pitch of {} mm", significant(pitch * 1e3, 4));
            Some(Toothed { member: Member { leaf, line, slides: true, rate: 1.0 / pitch }, way, pitch, words })
        })
    }

    /// The round parts on the outputs of motors that mesh with nothing, each with its axis.
    fn motor_pulleys(&self, mates: &[Mate], meshed: &BTreeSet<usize>) -> Vec<(usize, Line)> {
        let mut pulleys = BTreeMap::new();
        for mate in mates.iter().filter(|mate| mate.motor.is_some()) {
            for leaf in mate.leaves.into_iter().filter(|&leaf| self.facts.motor_of[leaf].is_none()) {
                if let Some(turned) = self.facts.turned[leaf]
                    && !self.facts.is_fastener(leaf)
                    && !meshed.contains(&leaf)
                    && mate.line.coincides(&Line::from(&turned.envelope), self.facts.tolerance)
                {
                    pulleys.insert(leaf, Line::from(&turned.envelope));
                }
            }
        }
        pulleys.into_iter().collect()
    }

    /// The plane in which a pulley has teeth, as a line through it, and those teeth.
    fn rim_of(&self, pulley: usize, line: Line) -> Option<(Line, Rim)> {
        let [low, high] = self.facts.span(pulley, &line);
        // The teeth are most often in the middle, between two flanges.
        let mut shares: Vec<f64> = (0..LEVELS).map(|level| (level as f64 + 0.5) / LEVELS as f64).collect();
        shares.sort_by(|a, b| (a - 0.5).abs().total_cmp(&(b - 0.5).abs()));
        shares.into_iter().find_map(|share| {
            let level = Line { point: line.point + line.axis * (low + (high - low) * share), ..line };
            Some((level, teeth::rim(pulley, &level, self.facts)?))
        })
    }

    /// What a motor's pulley drives through a belt.
    fn belts(&self, pulley: usize, line: Line) -> Vec<Gearing> {
        let touching = |leaf: usize| self.facts.contacts.iter().filter(move |contact| contact.leaves.contains(&leaf));
        let other_than = |leaf: usize, contact: &Contact| contact.leaves[usize::from(contact.leaves[0] == leaf)];
        let rim = self.rim_of(pulley, line);
        let Some(wrap) = touching(pulley).find(|it| self.facts.roles[other_than(pulley, it)] == Role::Belt) else {
            return Vec::from_iter(rim.and_then(|(level, rim)| self.undrawn_belt(pulley, level, rim)));
        };
        let radius_of = |line: &Line, contact: &Contact| {
            contact.touch.points.iter().map(|&point| line.distance(point)).sum::<f64>()
                / contact.touch.points.len() as f64
        };
        let driver = Member { leaf: pulley, line, slides: false, rate: radius_of(&line, wrap) };
        let belt = other_than(pulley, wrap);
        let mut found = Vec::new();
        for contact in touching(belt).filter(|contact| !contact.leaves.contains(&pulley)) {
            let leaf = other_than(belt, contact);
            let axle = self.axles_of(leaf).iter().find(|axle| are_parallel(axle.axis, line.axis));
            if let Some(&axle) = axle
                && self.facts.turned[leaf].is_some()
            {
                let axle = Line { axis: line.axis, ..axle };
                if let Some(((_, first), (_, second))) = rim.zip(self.rim_of(leaf, axle)) {
                    found.push(by_teeth([pulley, leaf], [line, axle], [first, second], Confidence::Sure));
                } else if words::is_called(words::own_name(&self.facts.leaves[leaf]), words::PULLEY) {
                    let driven = Member { leaf, line: axle, slides: false, rate: radius_of(&axle, contact) };
                    let reason =
                        Reason::new(Confidence::Likely, "a belt joins two pulleys, whose radii give the ratio");
                    found.push(Gearing { members: [driver, driven], driver_leads: false, reason });
                }
            } else if let Some(&way) = self.ways[self.body_of[leaf]].first()
                && contact.touch.firmness() > 0.0
            {
                let point = contact.touch.center();
                let sense = line.axis.cross(line.spoke(point)).dot(way).signum();
                let driven = Member { leaf, line: Line { point, axis: way }, slides: true, rate: sense };
                let reason =
                    Reason::new(Confidence::Likely, "it is clamped to a belt, whose pulley's radius gives the ratio");
                found.push(Gearing { members: [driver, driven], driver_leads: false, reason });
            }
        }
        found
    }

    /// The nearest pulley that has teeth of the same pitch in the same plane.
    fn undrawn_belt(&self, pulley: usize, level: Line, rim: Rim) -> Option<Gearing> {
        let mut candidates = Vec::new();
        for (&leaf, axles) in self.axles.iter().filter(|(leaf, _)| self.facts.roles[**leaf] == Role::Structure) {
            let bounds = self.facts.feeler.boxes[leaf];
            let heights = bounds.corners().map(|corner| level.height(corner));
            for axle in axles.iter().filter(|axle| are_parallel(axle.axis, level.axis)) {
                let distance = level.distance(axle.point);
                let is_in_plane =
                    heights.iter().any(|&height| height < 0.0) && heights.iter().any(|&height| height > 0.0);
                if is_in_plane && (rim.radius..LONGEST_BELT * self.facts.size()).contains(&distance) {
                    candidates.push((distance, leaf, Line { point: level.point + level.spoke(axle.point), ..level }));
                }
            }
        }
        let toothed = candidates.into_iter().filter_map(|(distance, leaf, axle)| {
            let other = teeth::rim(leaf, &axle, self.facts)?;
            let is_alike = (other.pitch() / rim.pitch() - 1.0).abs() < SAME_BELT_PITCH;
            if is_alike && other.teeth > rim.teeth { Some((distance, leaf, axle, other)) } else { None }
        });
        let (_, leaf, axle, other) = least_by(toothed, |(distance, ..)| *distance)?;
        Some(by_teeth([pulley, leaf], [level, axle], [rim, other], Confidence::Likely))
    }
}

/// Two pulleys whose lines point the same way.
fn by_teeth(leaves: [usize; 2], lines: [Line; 2], rims: [Rim; 2], confidence: Confidence) -> Gearing {
    let members =
        [0, 1].map(|end| Member { leaf: leaves[end], line: lines[end], slides: false, rate: rims[end].teeth });
    let evidence = format!("pulleys of {} and {} teeth take one belt", rims[0].teeth, rims[1].teeth);
    Gearing { members, driver_leads: false, reason: Reason::new(confidence, evidence) }
}
