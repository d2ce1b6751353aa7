//! Which links are not to collide with each other, and which overlap in the poses that a simulation starts from.

mod motion;
mod neighbours;
mod proof;
mod shapes;
mod touches;
mod travel;

use std::collections::BTreeSet;

use assetbuild_geometry::Pose;
use serde::{Deserialize, Serialize};

use crate::{Assets, Base, Robot};
use neighbours::colliding_pieces;
use proof::never_meeting;
use shapes::LinkShapes;
use touches::{Samples, always_touching, deepest_start, touches_in_starts};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// The two links, in ascending order.
    pub links: [usize; 2],
    /// Why the links never collide, or `None` for a pair that the recipe keeps colliding.
    pub exclusion: Option<Reason>,
    /// Their deepest contact, over the zero pose and the named ones. It is not measured where too many links touch.
    pub touch: Option<Touch>,
    /// For neighbours that are kept colliding: the pairs of colliders that do, as indices into each link's.
    pub colliders: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Recipe,
    /// Only fixed joints lie between them.
    Rigid,
    /// One moving joint lies between them.
    Adjacent,
    /// A loop joins them.
    Loop,
    /// They touch in every sampled configuration.
    Always,
    /// They touch in the zero pose or a named one.
    Pose,
    /// They are proved unable to meet, so excluding them only saves work.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Touch {
    pub depth: f64,
    /// An index into the robot's poses, or `None` for the zero pose.
    pub pose: Option<usize>,
}

/// What a recipe says of pairs of links, each in ascending order.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PairRules {
    pub exclude: BTreeSet<[usize; 2]>,
    pub keep: BTreeSet<[usize; 2]>,
}

/// The pairs of links that touch, that engines need not test, or that the rules name, each with its reason.
pub fn find_pairs(robot: &Robot, assets: &Assets, rules: &PairRules) -> Vec<Pair> {
    let tree = robot.tree();
    let shapes = LinkShapes::new(robot, assets);
    let touches = touches_in_starts(robot, &tree, &shapes, &rules.keep);

    // The links that have colliders, listed under the topmost link of their rigid body.
    let mut members = vec![Vec::new(); robot.links.len()];
    for link in 0..robot.links.len() {
        if !shapes.of(link).is_empty() {
            members[tree.anchors[link]].push(link);
        }
    }
    let pairs_across = |a: usize, b: usize| pairs_between(&members[tree.anchors[a]], &members[tree.anchors[b]]);
    let looped: BTreeSet<[usize; 2]> =
        robot.loops.iter().flat_map(|each| pairs_across(each.links[0], each.links[1])).collect();
    let samples = Samples::new(robot, &tree);
    let always_touching = always_touching(&tree, &shapes, &samples, &touches);

    let mut listed: BTreeSet<[usize; 2]> = touches.keys().copied().collect();
    listed.extend(looped.iter().chain(&always_touching).chain(&rules.exclude).chain(&rules.keep));
    // Engines skip some neighbours by themselves, and not the same ones. So all are listed.
    for link in 0..robot.links.len() {
        if tree.anchors[link] == link
            && let Some(above) = tree.body_above(link)
        {
            listed.extend(pairs_across(above, link));
        }
    }

    let exclusion = |links @ [a, b]: [usize; 2]| {
        // MuJoCo collides a link with its parent if that is fixed to the world.
        let is_on_static_root =
            robot.base != Base::Floating && links.iter().any(|&link| tree.anchors[link] == tree.root());
        if rules.keep.contains(&links) {
            None
        } else if rules.exclude.contains(&links) {
            Some(Reason::Recipe)
        } else if tree.anchors[a] == tree.anchors[b] {
            Some(Reason::Rigid)
        } else if robot.has_only_stated_exclusions && (is_on_static_root || !tree.are_adjacent(a, b)) {
            None
        } else if tree.are_adjacent(a, b) {
            Some(Reason::Adjacent)
        } else if looped.contains(&links) {
            Some(Reason::Loop)
        } else if always_touching.contains(&links) {
            Some(Reason::Always)
        } else {
            Some(Reason::Pose)
        }
    };
    let mut pairs = Vec::new();
    for &links @ [a, b] in &listed {
        let touch = touches.get(&links).copied().flatten();
        let mut pair = Pair { links, exclusion: exclusion(links), touch, colliders: Vec::new() };
        if rules.keep.contains(&links) && tree.are_adjacent(a, b) {
            let colliders = links.map(|link| shapes.of(link));
            pair.colliders = colliding_pieces(robot, &tree, links, colliders, &samples);
            let touches = |between: &Pose| {
                let depths =
                    pair.colliders.iter().filter_map(|&[i, j]| colliders[0][i].depth(&colliders[1][j], between));
                depths.reduce(f64::max)
            };
            pair.touch = deepest_start(robot, &tree, links, touches);
        }
        pairs.push(pair);
    }
    if !robot.has_only_stated_exclusions {
        for links in never_meeting(robot, &tree, &shapes, |links| !listed.contains(&links)) {
            pairs.push(Pair { links, exclusion: Some(Reason::Never), touch: None, colliders: Vec::new() });
        }
        pairs.sort_by_key(|pair| pair.links);
    }
    pairs
}

/// Every pair of two different links, one from each list, in ascending order.
fn pairs_between(first: &[usize], second: &[usize]) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for &a in first {
        for &b in second {
            if a != b {
                pairs.push([a.min(b), a.max(b)]);
            }
        }
    }
    pairs
}
