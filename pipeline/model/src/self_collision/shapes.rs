//! The links' colliders as convex shapes, and their contacts in one configuration.

use assetbuild_geometry::collision::{Convex, penetration};
use assetbuild_geometry::gap::{Proximity, proximity};
use assetbuild_geometry::{Bounds, BoxTree, Pose};

use crate::{Assets, Collider, Robot};

/// Shapes within this many metres of each other touch, since an engine's rounding may let them.
pub(super) const MARGIN: f64 = 1e-6;

/// A collider as a convex shape, with its pose and its box in its link's frame.
pub(super) struct ColliderShape<'a> {
    pub convex: Convex<'a>,
    pub pose: Pose,
    pub bounds: Bounds,
}

impl ColliderShape<'_> {
    /// Whether another collider touches this one. `between` is its link's pose in this one's.
    pub fn touches(&self, other: &Self, between: &Pose) -> bool {
        let own = (self.convex, self.pose);
        let placed = (other.convex, *between * other.pose);
        match proximity(own, placed, *between * other.bounds.center() - self.bounds.center(), MARGIN) {
            Proximity::Overlapping => true,
            Proximity::Apart { width, .. } if width > MARGIN => false,
            Proximity::Apart { .. } | Proximity::Unknown => penetration(own, placed, MARGIN).is_some(),
        }
    }

    /// How deep another collider reaches into this one, if they touch. `between` is its link's pose in this one's.
    pub fn depth(&self, other: &Self, between: &Pose) -> Option<f64> {
        if !self.touches(other, between) {
            return None;
        }
        let found = penetration((self.convex, self.pose), (other.convex, *between * other.pose), MARGIN)?;
        Some(found.depth.max(0.0))
    }
}

/// The colliders of each link.
pub(super) struct LinkShapes<'a>(Vec<Vec<ColliderShape<'a>>>);

impl<'a> LinkShapes<'a> {
    pub fn new(robot: &Robot, assets: &'a Assets) -> Self {
        let shape = |collider: &Collider| {
            let convex = collider.geometry.convex(assets);
            ColliderShape { convex, pose: collider.pose, bounds: convex.bounds(&collider.pose) }
        };
        Self(robot.links.iter().map(|link| link.colliders.iter().map(shape).collect()).collect())
    }

    pub fn of(&self, link: usize) -> &[ColliderShape<'a>] {
        &self.0[link]
    }

    /// The pairs of colliders of two links whose boxes meet. `between` is the second link's pose in the first's.
    fn near_colliders(&self, links: [usize; 2], between: Pose) -> impl Iterator<Item = [&ColliderShape<'a>; 2]> {
        self.0[links[1]].iter().flat_map(move |other| {
            let reach = moved(other.bounds, &between);
            let near = self.0[links[0]].iter().filter(move |own| !own.bounds.intersection(reach).is_empty());
            near.map(move |own| [own, other])
        })
    }

    /// Whether two links touch when all links have these poses.
    pub fn touch(&self, links: [usize; 2], poses: &[Pose]) -> bool {
        let between = poses[links[0]].inverse() * poses[links[1]];
        self.near_colliders(links, between).any(|[own, other]| own.touches(other, &between))
    }

    /// The depth of each contact between the colliders of two links.
    pub fn depths(&self, links: [usize; 2], poses: &[Pose]) -> Vec<f64> {
        let between = poses[links[0]].inverse() * poses[links[1]];
        self.near_colliders(links, between).filter_map(|[own, other]| own.depth(other, &between)).collect()
    }

    /// The pairs of links whose boxes meet, in ascending order.
    pub fn near(&self, poses: &[Pose]) -> Vec<[usize; 2]> {
        let solid = (0..self.0.len()).filter(|&link| !self.0[link].is_empty());
        let around = |link: usize| self.0[link].iter().fold(Bounds::default(), |all, shape| all.union(shape.bounds));
        let boxes: Vec<(usize, Bounds)> = solid.map(|link| (link, moved(around(link), &poses[link]))).collect();
        let tree = BoxTree::new(boxes.iter().map(|&(_, bounds)| bounds));
        let mut pairs = Vec::new();
        for &(first, bounds) in &boxes {
            for other in tree.meeting(bounds) {
                let (second, _) = boxes[other as usize];
                if first < second {
                    pairs.push([first, second]);
                }
            }
        }
        pairs.sort_unstable();
        pairs
    }
}

pub(super) fn moved(bounds: Bounds, pose: &Pose) -> Bounds {
    Bounds::of(bounds.corners().map(|corner| *pose * corner)).grown(MARGIN)
}
