use serde::{Deserialize, Serialize};

use crate::{Actuator, Robot, Spring};

/// A length that depends on the joints, and forces along it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tendon {
    pub name: String,
    pub route: Route,
    pub range: Option<[f64; 2]>,
    /// Along a path it only pulls.
    pub spring: Option<Spring>,
    pub damping: f64,
    pub friction: f64,
    pub armature: f64,
    pub effort: Option<f64>,
    pub actuator: Option<Actuator>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Route {
    /// The sum of these joints' positions, each times its factor.
    Joints(Vec<(usize, f64)>),
    /// Straight from frame to frame.
    Path(Vec<usize>),
}

impl Robot {
    pub fn tendon_lengths(&self, positions: &[f64]) -> Vec<f64> {
        let poses = std::cell::LazyCell::new(|| self.tree().link_poses(positions));
        let point = |frame: usize| poses[self.frames[frame].link] * self.frames[frame].pose.translation;
        let length = |tendon: &Tendon| match &tendon.route {
            Route::Joints(joints) => joints.iter().map(|&(joint, factor)| positions[joint] * factor).sum(),
            Route::Path(frames) => frames.windows(2).map(|ends| point(ends[0]).distance(point(ends[1]))).sum(),
        };
        self.tendons.iter().map(length).collect()
    }
}
