//! The solver's bodies and joints, arranged as a tree from the base, with the loops that are left over.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use assetbuild_geometry::Vec3;
use assetbuild_geometry::math::Groups;

use super::axes::Axis;
use super::base;
use super::evidence::{Evidence, Reason};
use super::facts::{Facts, sorted};
use super::gearing::{Gearing, Member};
use super::hinges::Hinge;
use super::lines::{Line, are_parallel};
use super::roles::Role;
use super::solver::{Constraints, Solver, Stray, solve};

/// A file is a layout if its groups of solids that lie over this share of its diagonal from all others number more
/// than `LOOSE_SHARE` of its solids.
const FAR: f64 = 0.02;
const LOOSE_SHARE: f64 = 0.3;

/// Where a joint is, in a way that a recipe can name.
#[derive(Clone, Copy)]
pub enum Seat {
    Round(Axis),
    /// The middle of this leaf.
    Center(usize),
    /// Only its coordinates are known.
    Point,
}

#[derive(Clone)]
pub struct Joint {
    /// The indices of its parent and its child.
    pub links: [usize; 2],
    /// The axis points the way that its position grows.
    pub line: Line,
    pub seat: Seat,
    /// For a slide, how far the child can go down and up and still be guided.
    pub room: Option<[f64; 2]>,
    pub evidence: Evidence,
    pub motor: Option<usize>,
    pub mimic: Option<Mimic>,
    /// The index of the user's joint among the constraints, if it is one of those. It then has no line.
    pub given: Option<usize>,
}

#[derive(Clone)]
pub struct Mimic {
    pub leader: usize,
    pub multiplier: f64,
    pub reason: Reason,
}

pub struct Mechanism {
    /// The leaves of each link, in order. The root comes first, and the child of each joint follows in turn.
    pub links: Vec<Vec<usize>>,
    /// By link, the label that the constraints gave it.
    pub labels: Vec<Option<usize>>,
    pub joints: Vec<Joint>,
    /// The hinges that close loops.
    pub loops: Vec<Joint>,
    pub base_reason: Reason,
    pub strays: Vec<Stray>,
    /// Whether the solids mostly lie apart, as on the bed of a printer. It is then one link.
    pub is_layout: bool,
    /// What it could not do, in words.
    pub omissions: Vec<String>,
    /// The pairs of links whose teeth or threads engage, each in order.
    pub meshes: BTreeSet<[usize; 2]>,
    gearings: Vec<Gearing>,
}

impl Seat {
    pub fn leaf(self) -> Option<usize> {
        match self {
            Self::Round(axis) => Some(axis.leaf),
            Self::Center(leaf) => Some(leaf),
            Self::Point => None,
        }
    }
}

impl Joint {
    pub fn slides(&self) -> bool {
        self.room.is_some()
    }

    /// Makes the other direction the positive one.
    pub fn reverse(&mut self) {
        self.line.axis = -self.line.axis + 0.0;
        self.room = self.room.map(|[low, high]| [-high, -low]);
    }

    fn between(bodies: [usize; 2], line: Line, seat: Seat, evidence: Evidence) -> Self {
        Self { links: bodies, line, seat, room: None, evidence, motor: None, mimic: None, given: None }
    }
}

pub fn guess(facts: &Facts, constraints: &Constraints) -> Mechanism {
    let found = arrange(facts, constraints);
    let parts =
        facts.leaves.iter().enumerate().filter(|(index, leaf)| !facts.is_fastener(*index) && !leaf.solid().is_sheet());
    let is_far = |stray: &&Stray| stray.reach > FAR * facts.size() && !facts.leaves[stray.leaf].solid().is_sheet();
    let far_groups = found.strays.iter().filter(is_far).count();
    let is_layout = far_groups > 0 && (far_groups + 1) as f64 > LOOSE_SHARE * parts.count() as f64;
    if !is_layout || !constraints.links.is_empty() || !constraints.apart.is_empty() {
        return found;
    }
    // What lines up in a layout does so by chance.
    let as_one = Constraints { together: vec![(0..facts.leaves.len()).collect()], ..Constraints::default() };
    Mechanism { is_layout, ..arrange(facts, &as_one) }
}

fn arrange(facts: &Facts, constraints: &Constraints) -> Mechanism {
    let (mut solver, hinges) = solve(facts, constraints);
    // Until the tree is known, a joint's `links` are bodies.
    let joints = all_joints(&mut solver, &hinges);
    let mut members = solver.bodies.members();
    let jointed: BTreeSet<usize> = joints.iter().flat_map(|joint| joint.links).collect();
    let is_link =
        |body: &usize, leaves: &Vec<usize>| jointed.contains(body) || leaves.iter().any(|&leaf| solver.is_placed(leaf));
    if members.iter().any(|(body, leaves)| is_link(body, leaves)) {
        members.retain(|body, leaves| is_link(body, leaves));
    }
    let (root, base_reason) =
        base::choose(facts, &members, &joints, constraints.base.map(|leaf| solver.bodies.of(leaf)));
    let (mut tree, mut loops) = spanning(root, joints, facts.leaves.len());

    let order: Vec<usize> = [root].into_iter().chain(tree.iter().map(|joint| joint.links[1])).collect();
    let numbers: BTreeMap<usize, usize> = order.iter().copied().zip(0..).collect();
    loops.retain(|joint| joint.given.is_none() && joint.links.iter().all(|body| numbers.contains_key(body)));
    for joint in tree.iter_mut().chain(&mut loops) {
        joint.links = joint.links.map(|body| numbers[&body]);
    }
    let mut omissions = Vec::new();
    for slide in loops.extract_if(.., |joint| joint.slides()) {
        let part = facts.leaves[members[&order[slide.links[1]]][0]].address();
        omissions.push(format!("a slide of `{part}` closes a loop, which a recipe cannot state"));
    }
    if solver.is_unfinished {
        omissions.push(format!("the search for joints was ended after {} rounds", super::solver::MOST_ROUNDS));
    }
    Mechanism {
        links: with_loose_leaves(&mut solver, &numbers, &tree),
        labels: order.iter().map(|&body| solver.bodies.label(body)).collect(),
        joints: tree,
        loops,
        base_reason,
        strays: solver.strays,
        is_layout: false,
        omissions,
        meshes: BTreeSet::new(),
        gearings: solver.gearings,
    }
}

fn all_joints(solver: &mut Solver, hinges: &[Hinge]) -> Vec<Joint> {
    let facts = solver.facts;
    let seat_on = |spindles: &[usize]| {
        let (spindle, round) = facts.axes.truest(spindles, facts.leaves);
        let axis = Axis { leaf: spindle.leaf, round };
        (Seat::Round(axis), Line::from(&axis.placed(facts.leaves)))
    };
    let mut joints = Vec::new();
    for (index, &leaves) in solver.constraints.joints.iter().enumerate() {
        let line = Line { point: Vec3::ZERO, axis: Vec3::Z };
        let joint = Joint::between(solver.bodies.of_both(leaves), line, Seat::Point, Evidence::Stated);
        joints.push(Joint { given: Some(index), ..joint });
    }
    for hinge in hinges {
        // A screw's name says little, and the next export may well number it differently.
        let mut spindles = hinge.spindles.clone();
        spindles.retain(|&spindle| !facts.is_fastener(facts.axes.spindles[spindle].leaf));
        let (seat, line) = seat_on(if spindles.is_empty() { &hinge.spindles } else { &spindles });
        joints.push(Joint { motor: hinge.motor, ..Joint::between(hinge.bodies, line, seat, hinge.evidence) });
    }
    let mut slides: BTreeMap<[usize; 2], Joint> = BTreeMap::new();
    for slide in &solver.slides {
        let bodies = solver.bodies.of_both(slide.leaves());
        let (seat, line) = match slide.spindle {
            Some(spindle) => seat_on(&[spindle]),
            None => (
                Seat::Center(slide.runner),
                Line { point: facts.leaves[slide.runner].tight_bounds().center(), ..slide.line },
            ),
        };
        let joint = slides.entry(sorted(bodies)).or_insert(Joint::between(bodies, line, seat, slide.evidence));
        // Each of a carriage's guides bounds its travel.
        let is_same_way = (joint.line.axis.dot(slide.line.axis) > 0.0) == (joint.links == bodies);
        let [low, high] = if is_same_way { slide.room } else { [-slide.room[1], -slide.room[0]] };
        joint.room = Some(joint.room.map_or([low, high], |room| [room[0].max(low), room[1].min(high)]));
    }
    joints.extend(slides.into_values());
    for &leaves in &solver.partings {
        let contact = facts.contact(leaves);
        let line = Line {
            point: contact.map_or(facts.bounds(&leaves).center(), |contact| contact.touch.center()),
            axis: contact.and_then(|contact| contact.normals().next()).unwrap_or(Vec3::Z),
        };
        joints.push(Joint::between(solver.bodies.of_both(leaves), line, Seat::Point, Evidence::Parted));
    }
    joints.retain(|joint| joint.links[0] != joint.links[1]);
    joints
}

/// Splits the joints into a tree, depth first from the root, and those that close loops. A loop is cut as far from the
/// root as can be, and never at a motor or a slide.
fn spanning(root: usize, mut joints: Vec<Joint>, leaf_count: usize) -> (Vec<Joint>, Vec<Joint>) {
    let mut neighbours: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &Joint { links: [a, b], .. } in &joints {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    let mut depths = BTreeMap::from([(root, 0usize)]);
    let mut pending = VecDeque::from([root]);
    while let Some(body) = pending.pop_front() {
        for &next in neighbours.get(&body).into_iter().flatten() {
            if !depths.contains_key(&next) {
                depths.insert(next, depths[&body] + 1);
                pending.push_back(next);
            }
        }
    }
    joints.sort_by_key(|joint| {
        let depth: usize = joint.links.iter().filter_map(|body| depths.get(body)).sum();
        (joint.given.is_none(), !joint.slides() && joint.motor.is_none(), depth)
    });

    let mut spanned = Groups::new(leaf_count);
    let mut leaving: BTreeMap<usize, Vec<Joint>> = BTreeMap::new();
    let mut loops = Vec::new();
    for joint in joints {
        let [a, b] = joint.links;
        if spanned.find(a as u32) == spanned.find(b as u32) {
            loops.push(joint);
            continue;
        }
        spanned.join(a as u32, b as u32);
        let turned = Joint { links: [b, a], room: joint.room.map(|[low, high]| [-high, -low]), ..joint.clone() };
        leaving.entry(a).or_default().push(joint);
        leaving.entry(b).or_default().push(turned);
    }
    let mut pending: Vec<Joint> = leaving.remove(&root).unwrap_or_default().into_iter().rev().collect();
    let mut tree = Vec::new();
    while let Some(joint) = pending.pop() {
        if let Some(onward) = leaving.remove(&joint.links[1]) {
            tree.push(joint);
            pending.extend(onward.into_iter().rev());
        }
    }
    (tree, loops)
}

/// The leaves of each link. A belt stays on what carries its pulleys, and a fastener goes where a build would put it.
fn with_loose_leaves(solver: &mut Solver, numbers: &BTreeMap<usize, usize>, tree: &[Joint]) -> Vec<Vec<usize>> {
    let facts = solver.facts;
    let mut owners: Vec<Option<usize>> =
        (0..facts.leaves.len()).map(|leaf| numbers.get(&solver.bodies.of(leaf)).copied()).collect();
    let constraints = solver.constraints;
    let linked = constraints.links.iter().flat_map(|(_, leaves)| leaves);
    let stated: BTreeSet<&usize> =
        linked.chain(constraints.together.iter().flatten()).chain(constraints.apart.iter().flatten()).collect();
    let with_parts: BTreeSet<usize> =
        (0..owners.len()).filter(|&leaf| solver.is_placed(leaf)).filter_map(|leaf| owners[leaf]).collect();
    let is_loose = |&leaf: &usize| {
        owners[leaf].is_none_or(|link| !solver.is_placed(leaf) && !stated.contains(&leaf) && with_parts.contains(&link))
    };
    let loose: Vec<usize> = (0..owners.len()).filter(is_loose).collect();
    for &leaf in &loose {
        owners[leaf] = None;
    }
    facts.feeler.attach(&loose, &mut owners);
    for &belt in loose.iter().filter(|&&leaf| facts.roles[leaf] == Role::Belt) {
        let touching = facts.contacts.iter().filter(|contact| contact.leaves.contains(&belt));
        let pulleys = touching.flat_map(|contact| contact.leaves).filter(|&leaf| facts.turned[leaf].is_some());
        let carriers = pulleys
            .filter_map(|leaf| owners[leaf])
            .map(|link| link.checked_sub(1).map_or(0, |joint| tree[joint].links[0]));
        owners[belt] = carriers.max().or(owners[belt]);
    }
    let mut links = vec![Vec::new(); numbers.len()];
    for (leaf, owner) in owners.into_iter().enumerate() {
        links[owner.unwrap_or(0)].push(leaf);
    }
    links
}

impl Mechanism {
    /// The joint that carries a link. The root has none.
    pub fn carrier(&self, link: usize) -> Option<&Joint> {
        self.joints.get(link.checked_sub(1)?)
    }

    /// A link, and all that hang from it.
    pub fn branch(&self, link: usize) -> std::ops::Range<usize> {
        let is_within = |joint: &&Joint| joint.links[0] >= link;
        link..link + 1 + self.joints[link..].iter().take_while(is_within).count()
    }

    pub fn link_of(&self, leaf: usize) -> usize {
        self.links.iter().position(|leaves| leaves.binary_search(&leaf).is_ok()).unwrap_or(0)
    }

    /// Turns the gearings into mimics, once the joints have their senses.
    pub fn couple(&mut self, facts: &Facts) {
        self.meshes =
            self.gearings.iter().map(|it| sorted(it.members.map(|member| self.link_of(member.leaf)))).collect();
        let mut neighbours: BTreeMap<usize, Vec<(usize, f64, &Gearing)>> = BTreeMap::new();
        let mut drivers = BTreeSet::new();
        for gearing in &self.gearings {
            let Some([(first, first_rate), (second, second_rate)]) = self.geared_joints(gearing, facts) else {
                continue;
            };
            neighbours.entry(first).or_default().push((second, first_rate / second_rate, gearing));
            neighbours.entry(second).or_default().push((first, second_rate / first_rate, gearing));
            if !gearing.driver_leads {
                drivers.insert(first);
            }
        }
        let mut mimics = Vec::new();
        let mut open: BTreeSet<usize> = neighbours.keys().copied().collect();
        // A servo leads, or else what is not a pulley or a screw, or else a rack, or else what is on a motor. A pinion
        // with no servo's rotor behind it is too light to hold a rack in MuJoCo.
        let rank = |&index: &usize| {
            let motor = self.joints[index].motor.map(|motor| &facts.motors[motor]);
            let is_servo = motor.is_some_and(|motor| motor.product.is_some());
            (!is_servo, drivers.contains(&index), !self.joints[index].slides(), motor.is_none())
        };
        while let Some(leader) = open.iter().copied().min_by_key(rank) {
            open.remove(&leader);
            let mut pending = vec![(leader, 1.0)];
            while let Some((joint, factor)) = pending.pop() {
                for &(next, ratio, gearing) in neighbours[&joint].iter().filter(|(next, ..)| open.remove(next)) {
                    mimics.push((next, Mimic { leader, multiplier: factor * ratio, reason: gearing.reason.clone() }));
                    pending.push((next, factor * ratio));
                }
            }
        }
        // A pinion turns the way that opens its jaws.
        let leaders: BTreeSet<usize> = mimics.iter().map(|(_, mimic)| mimic.leader).collect();
        for leader in leaders {
            let is_contrary =
                |(follower, mimic): &(usize, Mimic)| mimic.multiplier < 0.0 && self.joints[*follower].slides();
            if mimics.iter().filter(|(_, mimic)| mimic.leader == leader).all(is_contrary) {
                self.joints[leader].reverse();
                for (_, mimic) in mimics.iter_mut().filter(|(_, mimic)| mimic.leader == leader) {
                    mimic.multiplier = -mimic.multiplier;
                }
            }
        }
        for (follower, mimic) in mimics {
            self.joints[follower].mimic = Some(mimic);
        }
    }

    /// The two joints that a gearing ties, each with the amount that it passes for a unit of its position. Both of its
    /// members must move against one link.
    fn geared_joints(&self, gearing: &Gearing, facts: &Facts) -> Option<[(usize, f64); 2]> {
        // Each option is a joint of the member's link, the link at its other end, and the rate.
        let options = |member: Member| {
            let link = self.link_of(member.leaf);
            let mut found = Vec::new();
            for (index, joint) in self.joints.iter().enumerate().filter(|(_, joint)| joint.given.is_none()) {
                let is_on_line = if member.slides {
                    are_parallel(joint.line.axis, member.line.axis)
                } else {
                    joint.line.coincides(&member.line, 2.0 * facts.tolerance)
                };
                let rate = member.rate * joint.line.axis.dot(member.line.axis).signum();
                if is_on_line && joint.slides() == member.slides && joint.links.contains(&link) {
                    let [parent, child] = joint.links;
                    found.push(if link == child { (index, parent, rate) } else { (index, child, -rate) });
                }
            }
            found
        };
        let [firsts, seconds] = gearing.members.map(options);
        firsts.into_iter().find_map(|(first, carrier, rate)| {
            let &(second, _, other_rate) =
                seconds.iter().find(|&&(joint, other, _)| joint != first && other == carrier)?;
            Some([(first, rate), (second, other_rate)])
        })
    }
}
