//! Which links are not to collide with each other, and which overlap in the poses that a simulation starts from.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::collision::{Convex, penetration};
use assetbuild_geometry::math::scattered;
use assetbuild_geometry::{Bounds, BoxTree, Pose};
use serde::{Deserialize, Serialize};

use crate::{Assets, Geometry, Robot, Tree};

/// In metres. Shapes this close touch, since an engine's rounding may let them.
const MARGIN: f64 = 1e-6;
const SAMPLES: usize = 128;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// In ascending order.
    pub links: [usize; 2],
    /// `None` for a pair that the recipe keeps colliding.
    pub exclusion: Option<Reason>,
    /// The deepest, over the zero pose and the named ones.
    pub touch: Option<Touch>,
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

/// Each link's colliders: the shape, its frame in the link's, and its box in the link's frame.
struct Shapes<'a>(Vec<Vec<(Convex<'a>, Pose, Bounds)>>);

impl<'a> Shapes<'a> {
    fn new(robot: &Robot, assets: &'a Assets) -> Self {
        let shape = |collider: &crate::Collider| {
            let convex = match collider.geometry {
                Geometry::Shape(shape) => Convex::Shape(shape),
                Geometry::Mesh(mesh) => Convex::Points(assets.meshes[mesh].outermost()),
            };
            (convex, collider.pose, convex.bounds(&collider.pose))
        };
        Self(robot.links.iter().map(|link| link.colliders.iter().map(shape).collect()).collect())
    }

    /// How deep each pair of colliders that touch does so.
    fn depths(&self, [first, second]: [usize; 2], poses: &[Pose]) -> impl Iterator<Item = f64> {
        let between = poses[first].inverse() * poses[second];
        self.0[second].iter().flat_map(move |&(convex, pose, bounds)| {
            let reach = moved(bounds, &between);
            let near = self.0[first].iter().filter(move |other| !other.2.intersection(reach).is_empty());
            near.filter_map(move |other| penetration((other.0, other.1), (convex, between * pose), MARGIN))
                .map(|found| found.depth.max(0.0))
        })
    }

    /// The pairs of links whose boxes meet.
    fn near(&self, poses: &[Pose]) -> Vec<[usize; 2]> {
        let solid = (0..self.0.len()).filter(|&link| !self.0[link].is_empty());
        let around = |link: usize| self.0[link].iter().fold(Bounds::default(), |all, shape| all.union(shape.2));
        let boxes: Vec<(usize, Bounds)> = solid.map(|link| (link, moved(around(link), &poses[link]))).collect();
        let tree = BoxTree::new(boxes.iter().map(|&(_, bounds)| bounds));
        let meetings =
            boxes.iter().flat_map(|&(link, bounds)| tree.meeting(bounds).map(move |other| (link, other as usize)));
        meetings.map(|(link, other)| [link, boxes[other].0]).filter(|[first, second]| first < second).collect()
    }
}

fn moved(bounds: Bounds, pose: &Pose) -> Bounds {
    Bounds::of(bounds.corners().map(|corner| *pose * corner)).grown(MARGIN)
}

/// Each link's pose in configurations spread over the joints' ranges.
fn samples(robot: &Robot, tree: &Tree) -> Vec<Vec<Pose>> {
    let position = |sample: usize, (index, joint): (usize, &crate::Joint)| {
        let [lower, upper] = joint.range.unwrap_or([0.0, std::f64::consts::TAU]);
        lower + (upper - lower) * scattered((sample * robot.joints.len() + index) as u64)
    };
    let positions =
        |sample: usize| robot.joints.iter().enumerate().map(|joint| position(sample, joint)).collect::<Vec<_>>();
    (0..SAMPLES).map(|sample| tree.link_poses(&positions(sample))).collect()
}

pub fn find_pairs(robot: &Robot, assets: &Assets, rules: &PairRules) -> Vec<Pair> {
    let (tree, shapes) = (robot.tree(), Shapes::new(robot, assets));
    let mut touches: BTreeMap<[usize; 2], Option<Touch>> = BTreeMap::new();
    let (zero, references) = (vec![0.0; robot.joints.len()], robot.references());
    let named = robot.poses.iter().enumerate().map(|(index, pose)| (Some(index), &pose.positions));
    for (pose, positions) in
        [(None, &zero)].into_iter().chain((references != zero).then_some((None, &references))).chain(named)
    {
        let poses = tree.link_poses(positions);
        for links in shapes.near(&poses) {
            let Some(depth) = shapes.depths(links, &poses).reduce(f64::max) else { continue };
            let deepest = touches.entry(links).or_default();
            if deepest.is_none_or(|touch| depth > touch.depth + MARGIN) {
                *deepest = Some(Touch { depth, pose });
            }
        }
    }

    // Engines skip some neighbours by themselves, and not the same ones. So all are listed.
    let mut members = vec![Vec::new(); robot.links.len()];
    (0..robot.links.len())
        .filter(|&link| !shapes.0[link].is_empty())
        .for_each(|link| members[tree.anchors[link]].push(link));
    let across = |ends: [usize; 2]| {
        let [above, below] = ends.map(|link| &members[tree.anchors[link]]);
        above.iter().flat_map(move |&a| below.iter().filter(move |&&b| b != a).map(move |&b| [a.min(b), a.max(b)]))
    };
    let hinged = (0..robot.links.len()).filter(|&link| tree.anchors[link] == link);
    let neighbours = hinged.filter_map(|link| Some([tree.body_above(link)?, link])).flat_map(across);
    let looped: BTreeSet<[usize; 2]> = robot.loops.iter().flat_map(|each| across(each.links)).collect();
    let samples = samples(robot, &tree);
    let is_constant = |links: [usize; 2]| samples.iter().all(|poses| shapes.depths(links, poses).next().is_some());
    let is_distant = |&[a, b]: &[usize; 2]| tree.anchors[a] != tree.anchors[b] && !tree.are_adjacent(a, b);
    let constant: BTreeSet<[usize; 2]> =
        shapes.near(&samples[0]).into_iter().filter(is_distant).filter(|&links| is_constant(links)).collect();
    for links in neighbours.chain(constant.iter().chain(&looped).chain(&rules.exclude).chain(&rules.keep).copied()) {
        touches.entry(links).or_default();
    }

    let pair = |(links @ [a, b], touch): ([usize; 2], Option<Touch>)| {
        let reason = match links {
            _ if rules.exclude.contains(&links) => Reason::Recipe,
            _ if tree.anchors[a] == tree.anchors[b] => Reason::Rigid,
            _ if tree.are_adjacent(a, b) => Reason::Adjacent,
            _ if looped.contains(&links) => Reason::Loop,
            _ if constant.contains(&links) => Reason::Always,
            _ => Reason::Pose,
        };
        Pair { links, exclusion: (!rules.keep.contains(&links)).then_some(reason), touch }
    };
    touches.into_iter().map(pair).collect()
}
