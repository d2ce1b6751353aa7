//! Where a link does its work, and so is to be covered more tightly than elsewhere.

use serde::Serialize;

use crate::{Mesh, TriangleTree, Vec3};

/// The error on a working surface counts this many times.
const WORKING_WEIGHT: f64 = 4.0;
/// A face presses on what a jaw holds if the cosine between its normal and its motion is above this.
const PRESSING_COSINE: f64 = 0.8;
/// A hinged jaw grips with what lies beyond this share of its length from its root.
const GRIPPING_FROM: f64 = 0.5;
/// And with nothing that is nearer to the hinge than this share of its length.
const HINGE_CLEARANCE: f64 = 0.25;
/// A sole is the lowest of a link, up to this share of its height.
const SOLE_HEIGHT: f64 = 0.1;

/// What a link does. Directions are of unit length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Duty {
    /// It is one of two jaws that close about this axis, and is itself carried at `root`.
    HingedJaw { root: Vec3, pivot: Vec3, axis: Vec3 },
    /// It is one of two jaws that close along this axis.
    SlidingJaw { axis: Vec3 },
    /// It stands on the ground, which lies in this direction.
    Foot { down: Vec3 },
    /// It spins freely about this axis, and is a wheel if it is round.
    Wheel { pivot: Vec3, axis: Vec3 },
}

impl Duty {
    /// The duty in other coordinates.
    pub fn mapped(self, point: impl Fn(Vec3) -> Vec3, direction: impl Fn(Vec3) -> Vec3) -> Self {
        match self {
            Self::HingedJaw { root, pivot, axis } => {
                Self::HingedJaw { root: point(root), pivot: point(pivot), axis: direction(axis) }
            }
            Self::SlidingJaw { axis } => Self::SlidingJaw { axis: direction(axis) },
            Self::Foot { down } => Self::Foot { down: direction(down) },
            Self::Wheel { pivot, axis } => Self::Wheel { pivot: point(pivot), axis: direction(axis) },
        }
    }
}

/// A link's duty and its pads, with what is needed of its size to find the surfaces that work.
pub struct WorkingSurfaces<'a> {
    duty: Option<Duty>,
    /// For a hinged jaw, how far it reaches from its root.
    length: f64,
    /// For a foot, how far down the sole begins.
    sole_level: f64,
    pads: Vec<&'a TriangleTree<'a>>,
}

impl<'a> WorkingSurfaces<'a> {
    pub fn new(mesh: &Mesh, duty: Option<Duty>, pads: Vec<&'a TriangleTree<'a>>) -> Self {
        let mut length = 0.0;
        if let Some(Duty::HingedJaw { root, .. }) = duty {
            length = mesh.vertices.iter().map(|vertex| vertex.distance(root)).fold(0.0, f64::max);
        }
        let mut sole_level = 0.0;
        if let Some(Duty::Foot { down }) = duty {
            let levels = mesh.vertices.iter().map(|vertex| vertex.dot(down));
            let lowest = levels.clone().fold(f64::MIN, f64::max);
            sole_level = lowest - SOLE_HEIGHT * (lowest - levels.fold(f64::MAX, f64::min));
        }
        Self { duty, length, sole_level, pads }
    }

    /// How much an error counts at a point that is within `slack` of the surface. The `normal` may point either way.
    pub fn weight(&self, point: Vec3, normal: Vec3, slack: f64) -> f64 {
        let is_pad = |pad: &&TriangleTree| {
            pad.bounds().grown(slack).contains(point) && pad.near_enough(point, 0, slack).distance <= slack
        };
        if self.does_duty(point, normal) || self.pads.iter().any(is_pad) { WORKING_WEIGHT } else { 1.0 }
    }

    fn does_duty(&self, point: Vec3, normal: Vec3) -> bool {
        match self.duty {
            Some(Duty::HingedJaw { root, pivot, axis }) => {
                let motion = axis.cross(point - pivot);
                let arm = motion.length();
                point.distance(root) > GRIPPING_FROM * self.length
                    && arm > HINGE_CLEARANCE * self.length
                    && normal.dot(motion).abs() > PRESSING_COSINE * arm
            }
            Some(Duty::SlidingJaw { axis }) => normal.dot(axis).abs() > PRESSING_COSINE,
            Some(Duty::Foot { down }) => point.dot(down) > self.sole_level,
            Some(Duty::Wheel { .. }) | None => false,
        }
    }
}
