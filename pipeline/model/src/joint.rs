//! Joints. Each has at most one position: a ball or planar joint is three in a row, through generated links.

use assetbuild_geometry::{Pose, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Actuator, Passthrough};

/// A position may exceed a range by this share of its width. A limit in rounded radians and a position in degrees may
/// differ in the last digits.
const RANGE_SLACK: f64 = 1e-4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JointKind {
    #[default]
    Fixed,
    Revolute,
    Continuous,
    Prismatic,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Joint {
    pub name: String,
    pub kind: JointKind,
    pub parent: usize,
    pub child: usize,
    /// The child's frame in the parent's, at position zero.
    pub origin: Pose,
    /// A unit vector in the child's frame.
    pub axis: Vec3,
    /// A revolute joint has one, and so has a prismatic one unless it is part of a planar joint. Until the joint is
    /// swept, an end that the sweep is to find is infinite.
    pub range: Option<[f64; 2]>,
    /// `None` unless the joint has been swept.
    pub free_travel: Option<FreeTravel>,
    pub meeting_parts: MeetingParts,
    /// The position in which MJCF shows it, and so starts.
    pub reference: f64,
    pub damping: f64,
    pub friction: f64,
    pub armature: f64,
    pub effort: Option<f64>,
    pub velocity: Option<f64>,
    pub actuator: Option<Actuator>,
    pub spring: Option<Spring>,
    pub mimic: Option<Mimic>,
    pub compound: Option<Compound>,
    pub passthrough: Passthrough,
}

/// The lowest and the highest position of a joint at which the solids on its two sides are clear of each other. An end
/// is `None` where nothing stops the joint.
pub type FreeTravel = [Option<f64>; 2];

/// For each end of a free travel, the names of the two parts that meet there. The first is on the side of the parent.
pub type MeetingParts = [Option<[String; 2]>; 2];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spring {
    pub stiffness: f64,
    pub rest: f64,
}

/// position = multiplier · the leader's + offset. The leader mimics nothing itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mimic {
    pub leader: usize,
    pub multiplier: f64,
    pub offset: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compound {
    /// The name of the whole joint.
    pub name: String,
    pub is_ball: bool,
    /// Which step of the whole joint this is, from 0 to 2. The three follow each other in the list of joints.
    pub step: usize,
}

impl Joint {
    pub fn moves(&self) -> bool {
        self.kind != JointKind::Fixed
    }

    pub fn slides(&self) -> bool {
        self.kind == JointKind::Prismatic
    }

    pub fn is_of_ball(&self) -> bool {
        self.compound.as_ref().is_some_and(|whole| whole.is_ball)
    }

    /// How many steps of the same ball or planar joint come before it.
    pub fn step(&self) -> usize {
        self.compound.as_ref().map_or(0, |whole| whole.step)
    }

    /// The child's frame in the parent's.
    pub fn pose_at(&self, position: f64) -> Pose {
        match self.kind {
            JointKind::Fixed => self.origin,
            JointKind::Prismatic => self.origin * Pose::from_translation(self.axis * position),
            _ => self.origin * Pose::from_rotation(Quat::from_axis_angle(self.axis, position)),
        }
    }

    /// Whether it has a `velocity` other than the end of its servo's line, which needs no limit to hold.
    pub fn has_speed_limit(&self) -> bool {
        let servo = self.actuator.and_then(|actuator| actuator.servo);
        self.velocity.is_some_and(|limit| servo.is_none_or(|servo| limit < servo.no_load_speed))
    }

    /// Whether an end of its range is still to be found by the sweep.
    pub fn has_open_range(&self) -> bool {
        self.range.is_some_and(|range| range.iter().any(|end| end.is_infinite()))
    }

    /// The nearest position that the range allows. A file's range may be backward, which a later check reports.
    pub fn clamped(&self, position: f64) -> f64 {
        self.range.map_or(position, |[lower, upper]| position.max(lower).min(upper))
    }

    /// Whether a position lies within the range, but for rounding.
    pub fn allows(&self, position: f64) -> bool {
        let Some([lower, upper]) = self.range else { return true };
        let width = if self.has_open_range() { 1.0 } else { upper - lower };
        (self.clamped(position) - position).abs() <= RANGE_SLACK * width
    }

    /// The units of its position and its effort.
    pub fn units(&self) -> [&'static str; 2] {
        if self.slides() { ["m", "N"] } else { ["rad", "N*m"] }
    }
}

/// The position of a joint, taken from its leader if it has one.
pub fn position_of(joints: &[Joint], positions: &[f64], joint: usize) -> f64 {
    joints[joint].mimic.map_or(positions[joint], |mimic| mimic.multiplier * positions[mimic.leader] + mimic.offset)
}
