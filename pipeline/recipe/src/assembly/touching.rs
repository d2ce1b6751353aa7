//! Which solids of an assembly touch, and the link that a loose one goes to for that.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use assetbuild_digest::Digest;
use assetbuild_geometry::math::least_by;
use assetbuild_geometry::touch::{NEAR_GAP, PlacedTree, Touch, touch};
use assetbuild_geometry::{Affine, Bounds, BoxTree, TriangleTree, Vec3};
use rayon::prelude::*;

use crate::survey::Leaf;

/// How far apart two faces, or two axes, may be and still be one, in metres. Printed parts are often a fifth of a
/// millimetre off.
pub const USUAL_TOLERANCE: f64 = 3e-4;
/// A solid is held against no more neighbours, which bounds the work where very many lie on top of each other.
pub const MOST_NEIGHBOURS: usize = 64;

/// Holds the leaves of an assembly against each other.
pub struct Feeler<'a> {
    pub leaves: &'a [Leaf],
    pub tolerance: f64,
    /// By the solid's digest. Each is made when it is first needed.
    trees: BTreeMap<Digest, OnceLock<TriangleTree<'a>>>,
    /// By leaf, a box in the assembly's coordinates.
    pub boxes: Vec<Bounds>,
    box_tree: BoxTree,
}

impl<'a> Feeler<'a> {
    pub fn new(leaves: &'a [Leaf], tolerance: f64) -> Self {
        let trees = leaves.iter().map(|leaf| (leaf.solid().digest, OnceLock::new())).collect();
        let boxes: Vec<Bounds> = leaves.iter().map(Leaf::bounds).collect();
        Self { leaves, tolerance, trees, box_tree: BoxTree::new(boxes.iter().copied()), boxes }
    }

    pub fn placed(&self, leaf: usize) -> PlacedTree<'_> {
        let solid = self.leaves[leaf].solid();
        PlacedTree {
            tree: self.trees[&solid.digest].get_or_init(|| TriangleTree::new(solid.mesh())),
            placement: self.leaves[leaf].placement,
            is_closed: !solid.is_sheet(),
        }
    }

    /// The leaves whose boxes come near to a box, in their order.
    pub fn near(&self, bounds: Bounds) -> Vec<usize> {
        let meeting = self.box_tree.meeting(bounds.grown(NEAR_GAP * self.tolerance));
        let mut near: Vec<usize> = meeting.map(|leaf| leaf as usize).collect();
        near.sort_unstable();
        near
    }

    pub fn is_smaller(&self, [a, b]: [usize; 2]) -> bool {
        let size = |leaf: usize| (self.leaves[leaf].solid().bounds.diagonal(), leaf);
        size(a) < size(b)
    }

    /// How two leaves meet, once the first has made a `motion`. The normals are those of the smaller leaf.
    pub fn touch(&self, pair: [usize; 2], motion: Affine) -> Option<Touch> {
        let [mut first, second] = pair.map(|leaf| self.placed(leaf));
        first.placement = motion * first.placement;
        if self.is_smaller(pair) { touch(first, second, self.tolerance) } else { touch(second, first, self.tolerance) }
    }

    /// The distance from a point to a leaf's surface.
    pub fn distance(&self, leaf: usize, point: Vec3) -> f64 {
        let placed = self.placed(leaf);
        placed.tree.nearest(placed.placement.inverse().transform_point3(point), 0).distance
    }

    /// Whether a point lies within a leaf's solid.
    pub fn is_inside(&self, leaf: usize, point: Vec3) -> bool {
        let placed = self.placed(leaf);
        let own = placed.placement.inverse().transform_point3(point);
        placed.tree.bounds().contains(own) && placed.tree.winding(own) > 0
    }

    /// Gives each of the `loose` leaves the owner that it touches most, or else the nearest. A loose leaf that touches
    /// only other loose ones follows them.
    pub fn attach(&self, loose: &[usize], owners: &mut [Option<usize>]) {
        let touches_of = |&leaf: &usize| {
            let mut near = self.near(self.boxes[leaf]);
            near.retain(|&other| other != leaf && (owners[other].is_some() || loose.binary_search(&other).is_ok()));
            near.sort_by_key(|&other| owners[other].is_none());
            let touches = near.into_iter().take(MOST_NEIGHBOURS);
            let touches = touches.filter_map(|other| Some((other, self.touch([leaf, other], Affine::IDENTITY)?)));
            (leaf, touches.collect::<Vec<_>>())
        };
        let mut waiting: Vec<(usize, Vec<(usize, Touch)>)> = loose.par_iter().map(touches_of).collect();
        let owned: Vec<usize> = (0..owners.len()).filter(|&leaf| owners[leaf].is_some()).collect();
        loop {
            let found: Vec<_> = waiting.iter().map(|(leaf, touches)| (*leaf, most_touched(touches, owners))).collect();
            if found.iter().all(|(_, owner)| owner.is_none()) {
                break;
            }
            for (leaf, owner) in found {
                owners[leaf] = owner;
            }
            waiting.retain(|(leaf, _)| owners[*leaf].is_none());
        }
        for (leaf, _) in waiting {
            let nearest = least_by(&owned, |&&other| self.boxes[leaf].separation(self.boxes[other]));
            owners[leaf] = nearest.and_then(|&other| owners[other]);
        }
    }
}

/// The owner with the largest area among some touches, or else with the least gap.
fn most_touched(touches: &[(usize, Touch)], owners: &[Option<usize>]) -> Option<usize> {
    let mut areas: BTreeMap<usize, f64> = BTreeMap::new();
    let owned = || touches.iter().filter_map(|(leaf, touch)| Some((owners[*leaf]?, touch)));
    for (owner, touch) in owned().filter(|(_, touch)| touch.firmness() > 0.0) {
        *areas.entry(owner).or_default() += touch.firmness();
    }
    match least_by(areas, |(_, area)| -area) {
        Some((owner, _)) => Some(owner),
        None => least_by(owned(), |(_, touch)| touch.gap).map(|(owner, _)| owner),
    }
}
