//! Bounds on where a shape can get to while each joint on a path to it moves within an interval.
//!
//! The joints are swept one at a time, from the shape back along the path. The joints that are still to be swept stand
//! in the middle of their intervals, so the axis of each is known exactly when its turn comes.

use std::f64::consts::FRAC_PI_2;

use assetbuild_geometry::{Pose, Vec3};

use crate::Joint;

#[derive(Clone, Copy)]
pub(super) struct Ball {
    pub center: Vec3,
    pub radius: f64,
}

impl Ball {
    /// How far it reaches in a unit direction.
    fn height(&self, direction: Vec3) -> f64 {
        self.center.dot(direction) + self.radius
    }
}

/// A joint that moves by up to the same amount each way from where it stands.
#[derive(Clone, Copy)]
pub(super) enum Motion {
    Slide { each_way: Vec3 },
    Turn(Turn),
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pivot: Vec3,
    axis: Vec3,
    /// The angle each way, which is at most half a turn, with its sine and its cosine.
    angle: f64,
    sine: f64,
    cosine: f64,
    /// The farthest that the turn moves a point at a distance of 1 from the axis.
    chord: f64,
}

impl Motion {
    /// `child` is the pose of the joint's child in the middle of the interval.
    pub fn new(joint: &Joint, child: &Pose, each_way: f64) -> Self {
        let axis = child.rotation * joint.axis;
        if joint.slides() {
            return Self::Slide { each_way: axis * each_way };
        }
        let (half_sine, half_cosine) = libm::sincos(each_way / 2.0);
        Self::Turn(Turn {
            pivot: child.translation,
            axis,
            angle: each_way,
            sine: 2.0 * half_sine * half_cosine,
            cosine: 1.0 - 2.0 * half_sine * half_sine,
            chord: 2.0 * half_sine,
        })
    }

    /// The unit direction nearest to the given one in which the motion advances nothing, if there is one.
    pub fn level_direction(&self, direction: Vec3) -> Option<Vec3> {
        match self {
            Self::Slide { each_way } => direction.reject_from(*each_way).try_normalize(),
            Self::Turn(turn) => Some(turn.axis * turn.axis.dot(direction).signum()),
        }
    }

    /// A ball that holds the given one throughout the motion.
    fn swept(&self, ball: Ball) -> Ball {
        match self {
            Self::Slide { each_way } => Ball { center: ball.center, radius: ball.radius + each_way.length() },
            Self::Turn(turn) => {
                let arm = (ball.center - turn.pivot).reject_from_normalized(turn.axis);
                if turn.angle < FRAC_PI_2 {
                    // The chord between the ends of the centre's arc is a diameter of a ball round that arc.
                    let center = ball.center - arm * (1.0 - turn.cosine);
                    Ball { center, radius: ball.radius + arm.length() * turn.sine }
                } else {
                    Ball { center: ball.center - arm, radius: ball.radius + arm.length() }
                }
            }
        }
    }

    /// The most that any point of a ball can advance in a unit direction.
    fn advance(&self, ball: Ball, direction: Vec3) -> f64 {
        match self {
            Self::Slide { each_way } => each_way.dot(direction).abs(),
            Self::Turn(turn) => {
                // After a turn by t, the centre's height has the terms `outward`·cos t + `onward`·sin t.
                let arm = (ball.center - turn.pivot).reject_from_normalized(turn.axis);
                let outward = direction.dot(arm);
                let onward = direction.dot(turn.axis.cross(arm)).abs();
                let peak = (outward * outward + onward * onward).sqrt();
                let reaches_peak = outward >= peak * turn.cosine;
                let highest = if reaches_peak { peak } else { outward * turn.cosine + onward * turn.sine };
                // The other points also turn about the centre.
                highest - outward + ball.radius * turn.chord * direction.cross(turn.axis).length()
            }
        }
    }
}

/// A ball that holds the given one throughout some motions, which are listed towards the shape.
pub(super) fn swept_ball(motions: &[Motion], ball: Ball) -> Ball {
    motions.iter().rev().fold(ball, |ball, motion| motion.swept(ball))
}

/// How far a shape can reach in a unit direction throughout some motions, which are listed towards the shape.
///
/// Where it stands, the shape lies within `ball` and reaches to `height`. What each motion adds goes into `advances`.
pub(super) fn swept_height(
    motions: &[Motion],
    mut ball: Ball,
    mut height: f64,
    direction: Vec3,
    advances: &mut [f64],
) -> f64 {
    for (index, motion) in motions.iter().enumerate().rev() {
        advances[index] = motion.advance(ball, direction);
        ball = motion.swept(ball);
        height = ball.height(direction).min(height + advances[index]);
    }
    height
}
