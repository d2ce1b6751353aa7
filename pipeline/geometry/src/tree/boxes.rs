//! Finds which of many boxes meet a given one.

use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};

use crate::Bounds;

pub struct BoxTree(Bvh);

impl BoxTree {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        Self(Bvh::from_iter(
            BvhBuildStrategy::Binned,
            boxes.map(|bounds| Aabb::new(bounds.min, bounds.max)).enumerate(),
        ))
    }

    /// The indices of the boxes that meet this one, in no particular order.
    pub fn meeting(&self, bounds: Bounds) -> impl Iterator<Item = u32> {
        self.0.leaves(move |node| node.mins().cmple(bounds.max).all() && bounds.min.cmple(node.maxs()).all())
    }
}
