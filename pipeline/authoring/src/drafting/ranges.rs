//! How far each joint can move: until its two links meet, or until the linkage or the gears that it drives stop it.

use std::collections::BTreeSet;
use std::f64::consts::{FRAC_PI_2, PI};

use assetbuild_geometry::math::affine;
use assetbuild_geometry::sweep::{Sweep, SweptSolid};
use assetbuild_geometry::{Affine, Bounds, Pose};
use assetbuild_model::{self as model, JointKind, Link, Linkages, Loop, LoopKind, Robot, position_of};
use rayon::prelude::*;

use super::evidence::{Confidence, Evidence};
use super::facts::{Facts, sorted};
use super::lines::are_parallel;
use super::mechanism::{Joint, Mechanism};
use super::roles::Role;

/// What leaves a hinge less than this many radians, or a slide less than this many metres, is part of its bearing.
const LEAST_TURN: f64 = PI / 9.0;
const LEAST_SLIDE: f64 = 2e-3;
/// A driven mechanism is followed in so many steps each way, and the last is then halved so many times.
const STEPS: usize = 45;
const HALVINGS: usize = 4;
/// A linkage is near its dead point once a joint that follows moves so many times as fast as its driver.
const STEEPEST: f64 = 4.0;
/// Ranges are written in whole degrees and in tenths of a millimetre.
const DEGREE: f64 = PI / 180.0;
const SLIDE_STEP: f64 = 1e-4;

/// What ends a joint's range.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// It turns for ever.
    Never,
    Nothing,
    Solids,
    Guide,
    Mechanism,
    /// Its links overlap in every position.
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Range {
    /// They are infinite where it [never](End::Never) ends.
    pub limits: [f64; 2],
    pub end: End,
}

impl Range {
    pub fn describe(&self) -> (Confidence, &'static str) {
        match self.end {
            End::Never => (Confidence::Sure, "It turns freely"),
            End::Nothing => (Confidence::Likely, "No solid ends its range"),
            End::Solids => (Confidence::Sure, "Its range ends where solids meet"),
            End::Guide => (Confidence::Sure, "Its range ends with its guide"),
            End::Mechanism => (Confidence::Sure, "Its range ends where what it drives stops"),
            End::Unknown => (Confidence::Doubtful, "Its links overlap, so its range is made up"),
        }
    }
}

/// The range of each joint. Zero is as the assembly was saved.
pub fn find(facts: &Facts, mechanism: &Mechanism) -> Vec<Range> {
    let mut ranges: Vec<Range> = mechanism.joints.par_iter().map(|joint| own_range(facts, mechanism, joint)).collect();
    let robot = kinematics(mechanism);
    let linkages = Linkages::new(&robot, &robot.tree());
    let drivers = drivers(mechanism, &robot);
    if linkages.too_large().is_none() {
        let follower =
            Follower { facts, mechanism, robot: &robot, linkages: &linkages, drivers: &drivers, ranges: &ranges };
        let followed: Vec<(usize, Range, Vec<usize>)> =
            drivers.par_iter().map(|&driver| follower.follow(driver)).collect();
        for (driver, range, endless) in followed {
            ranges[driver] = range;
            for joint in endless {
                ranges[joint] = ENDLESS;
            }
        }
    }
    for (range, joint) in ranges.iter_mut().zip(&mechanism.joints) {
        let step = if joint.slides() { SLIDE_STEP } else { DEGREE };
        // What another joint drives must not be stopped short of its leader by rounding.
        let round = if joint.mimic.is_some() { f64::ceil } else { f64::round };
        range.limits = range.limits.map(|limit| round((limit / step).abs() - 1e-6).copysign(limit) * step + 0.0);
    }
    ranges
}

const ENDLESS: Range = Range { limits: [f64::NEG_INFINITY, f64::INFINITY], end: End::Never };

fn own_range(facts: &Facts, mechanism: &Mechanism, joint: &Joint) -> Range {
    if joint.given.is_some() {
        return ENDLESS;
    }
    let child = joint.links[1];
    let is_rotor = |link: usize| {
        let own = &mechanism.joints[link - 1];
        !own.slides()
            && (own.evidence == Evidence::Wheel || facts.radius_about(&mechanism.links[link], &own.line).is_some())
    };
    let is_parallel = |link: usize| are_parallel(mechanism.joints[link - 1].line.axis, joint.line.axis);
    if mechanism.branch(child).all(|link| is_parallel(link) && is_rotor(link)) {
        return ENDLESS;
    }

    let into_joint = Affine::from_translation(-joint.line.point);
    let solids = |link: usize| {
        let own =
            mechanism.links[link].iter().filter(|&&leaf| !matches!(facts.roles[leaf], Role::Belt | Role::Bearing));
        own.map(|&leaf| &facts.leaves[leaf]).filter(|leaf| !leaf.solid().is_sheet() && !leaf.solid().is_open())
    };
    let swept = |link: usize| {
        Vec::from_iter(solids(link).map(|it| SweptSolid::of_mesh(it.solid().mesh(), &(into_joint * it.placement))))
    };
    let sweep = Sweep {
        axis: joint.line.axis,
        slides: joint.slides(),
        rest: 0.0,
        least_travel: if joint.slides() { LEAST_SLIDE } else { LEAST_TURN },
        clearance: facts.tolerance / 2.0,
        is_rough: true,
    };
    let [below, above] =
        sweep.free_travel(&swept(joint.links[0]), &swept(child)).map(|stop| stop.map(|stop| stop.position));
    let [low, high] = joint.room.unwrap_or([-PI, PI]);
    let free = [below.unwrap_or(low), above.unwrap_or(high)];
    let limits = if joint.slides() { [free[0].max(low), free[1].min(high)] } else { free };
    let slack = sweep.least_travel / 2.0;
    if limits[0] > slack || limits[1] < -slack || limits[1] - limits[0] < slack {
        return Range { limits: joint.room.unwrap_or([-FRAC_PI_2, FRAC_PI_2]), end: End::Unknown };
    }
    let end = match joint.room {
        Some(room) if room == limits => End::Guide,
        None if below.is_none() && above.is_none() => End::Nothing,
        _ => End::Solids,
    };
    Range { limits: [limits[0].min(0.0), limits[1].max(0.0)], end }
}

/// The joints and loops as a model. Each link's frame is at its joint, with the assembly's axes.
fn kinematics(mechanism: &Mechanism) -> Robot {
    let origin_of = |link: usize| mechanism.carrier(link).map(|joint| joint.line.point).unwrap_or_default();
    let joint = |joint: &Joint| model::Joint {
        kind: match (joint.given, joint.slides()) {
            (Some(_), _) => JointKind::Fixed,
            (None, true) => JointKind::Prismatic,
            (None, false) => JointKind::Continuous,
        },
        parent: joint.links[0],
        child: joint.links[1],
        origin: Pose::from_translation(joint.line.point - origin_of(joint.links[0])),
        axis: joint.line.axis,
        mimic: joint.mimic.as_ref().map(|it| model::Mimic {
            leader: it.leader,
            multiplier: it.multiplier,
            offset: 0.0,
        }),
        ..model::Joint::default()
    };
    let closing = |joint: &Joint| Loop {
        name: String::new(),
        kind: LoopKind::Revolute,
        links: joint.links,
        frames: joint.links.map(|link| Pose::from_translation(joint.line.point - origin_of(link))),
        axis: joint.line.axis,
    };
    Robot {
        links: vec![Link::empty(String::new()); mechanism.links.len()],
        joints: mechanism.joints.iter().map(joint).collect(),
        loops: mechanism.loops.iter().map(closing).collect(),
        ..Robot::default()
    }
}

/// The joints that drive others: the leaders of mimics, the motors on loops, and the first joint of any other loops.
fn drivers(mechanism: &Mechanism, robot: &Robot) -> Vec<usize> {
    let mut drivers: BTreeSet<usize> = robot.joints.iter().filter_map(|joint| Some(joint.mimic?.leader)).collect();
    let tree = robot.tree();
    let on_loops = robot.loops.iter().map(|closing| tree.paths_between(closing.links).concat());
    let mut clusters: Vec<BTreeSet<usize>> = Vec::new();
    for joints in on_loops {
        let mut cluster: BTreeSet<usize> = joints.into_iter().filter(|&joint| robot.joints[joint].moves()).collect();
        let sharing: Vec<_> = clusters.extract_if(.., |other| !other.is_disjoint(&cluster)).collect();
        cluster.extend(sharing.into_iter().flatten());
        clusters.push(cluster);
    }
    for cluster in clusters {
        let leader = |&joint: &usize| robot.joints[joint].mimic.map_or(joint, |mimic| mimic.leader);
        let is_driven = |joint: &&usize| mechanism.joints[**joint].motor.is_some() || drivers.contains(&leader(joint));
        let driven: Vec<usize> = cluster.iter().filter(is_driven).map(leader).collect();
        // With no motor, a crank near the root drives.
        let crank = cluster.iter().min_by_key(|&&joint| (robot.joints[joint].parent, robot.joints[joint].slides()));
        drivers.extend(if driven.is_empty() { Vec::from_iter(crank.copied()) } else { driven });
    }
    drivers.into_iter().collect()
}

/// Moves one driver at a time, with the others held.
struct Follower<'a, 'f> {
    facts: &'a Facts<'f>,
    mechanism: &'a Mechanism,
    robot: &'a Robot,
    linkages: &'a Linkages<'a>,
    drivers: &'a [usize],
    /// What each joint's own links allow.
    ranges: &'a [Range],
}

impl Follower<'_, '_> {
    /// A driver with its range, and the joints that go round for ever with it.
    fn follow(&self, driver: usize) -> (usize, Range, Vec<usize>) {
        let own = self.ranges[driver];
        let mut limits = own.limits;
        for (joint, range) in self.robot.joints.iter().zip(self.ranges) {
            if let Some(mimic) = joint.mimic.filter(|mimic| mimic.leader == driver) {
                let [a, b] = range.limits.map(|limit| limit / mimic.multiplier);
                limits = [limits[0].max(a.min(b)), limits[1].min(a.max(b))];
            }
        }
        if limits[0].is_infinite() && !self.linkages.joints().contains(&driver) {
            return (driver, own, Vec::new());
        }
        let wanted = limits.map(|limit| if limit.is_finite() { limit } else { PI.copysign(limit) });
        let [lowest, highest] = wanted.map(|limit| self.furthest(driver, limit));
        let reached = [lowest[driver], highest[driver]];
        if reached == [-PI, PI] && self.linkages.joints().contains(&driver) {
            let goes_round = |&joint: &usize| (highest[joint] - lowest[joint]).abs() > 1.5 * PI;
            return (driver, ENDLESS, self.linkages.joints().into_iter().filter(goes_round).collect());
        }
        let is_too_short = reached[1] - reached[0] < (wanted[1] - wanted[0]) / STEPS as f64;
        let range = if is_too_short {
            Range { limits: wanted, end: End::Unknown }
        } else {
            Range { limits: reached, end: if reached == own.limits { own.end } else { End::Mechanism } }
        };
        (driver, range, Vec::new())
    }

    /// The positions of all joints once a driver has gone as far toward a limit as it can.
    fn furthest(&self, driver: usize, limit: f64) -> Vec<f64> {
        let mut positions = vec![0.0; self.robot.joints.len()];
        for step in 1..=STEPS {
            let target = limit * (step as f64 / STEPS as f64);
            if let Some(next) = self.moved(&positions, driver, target) {
                positions = next;
                continue;
            }
            let mut blocked = target;
            for _ in 0..HALVINGS {
                let middle = blocked.midpoint(positions[driver]);
                match self.moved(&positions, driver, middle) {
                    Some(next) => positions = next,
                    None => blocked = middle,
                }
            }
            break;
        }
        positions
    }

    /// The positions with a driver at a target, unless a loop opens, a joint leaves its range, or links meet there.
    fn moved(&self, start: &[f64], driver: usize, target: f64) -> Option<Vec<f64>> {
        let joints = &self.robot.joints;
        let mut targets = vec![None; joints.len()];
        for &held in self.drivers {
            targets[held] = Some(if held == driver { target } else { 0.0 });
        }
        let positions = self.linkages.solve(start, &targets);
        let is_in_order = |joint: usize| {
            let Range { limits: [low, high], end } = self.ranges[joint];
            let position = position_of(joints, &positions, joint);
            let is_comparable = joints[joint].mimic.is_none() && !joints[joint].slides() && !joints[driver].slides();
            let is_steep = is_comparable && (position - start[joint]).abs() > STEEPEST * (target - start[driver]).abs();
            !is_steep && (matches!(end, End::Nothing | End::Unknown) || (low - 1e-9..=high + 1e-9).contains(&position))
        };
        let is_closed = self.linkages.gaps(&positions).all(|gap| gap.distance < self.facts.tolerance / 10.0);
        if is_closed && (0..joints.len()).all(is_in_order) && !self.collides(&positions) {
            Some(positions)
        } else {
            None
        }
    }

    /// Whether two links meet that share no joint of the tree and no gearing.
    fn collides(&self, positions: &[f64]) -> bool {
        let tree = self.robot.tree();
        let saved = tree.link_poses(&vec![0.0; positions.len()]);
        let motions: Vec<Affine> = tree
            .link_poses(positions)
            .iter()
            .zip(saved)
            .map(|(now, saved)| affine(&(*now * saved.inverse())))
            .collect();
        let links = &self.mechanism.links;
        let moved_box = |link: usize| {
            Bounds::of(self.facts.bounds(&links[link]).corners().map(|it| motions[link].transform_point3(it)))
        };
        let boxes: Vec<Bounds> = (0..links.len()).map(moved_box).collect();
        let is_still = |motion: Affine| motion.abs_diff_eq(Affine::IDENTITY, 1e-9);
        for moving in (0..links.len()).filter(|&link| !is_still(motions[link])) {
            for other in (0..links.len()).filter(|&other| other < moving || is_still(motions[other])) {
                let relative = motions[other].inverse() * motions[moving];
                let is_exempt =
                    tree.are_adjacent(moving, other) || self.mechanism.meshes.contains(&sorted([moving, other]));
                if !is_exempt
                    && !is_still(relative)
                    && !boxes[moving].intersection(boxes[other]).is_empty()
                    && self.facts.collides(&links[moving], &links[other], relative)
                {
                    return true;
                }
            }
        }
        false
    }
}
