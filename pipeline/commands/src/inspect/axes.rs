//! The bores and shafts of a file, and the axes that they lie on, in the file's coordinates.

use assetbuild_authoring::drafting::axes::{Axes, Axis};
use assetbuild_geometry::Round;
use assetbuild_recipe::survey::Leaf;
use serde::Serialize;

#[derive(Serialize)]
pub struct FoundAxes {
    pub rounds: Vec<RoundEntry>,
    /// The axes that several parts share, the widest first.
    pub shared_axes: Vec<AxisEntry>,
    /// The axes of one part alone.
    #[serde(skip)]
    pub lone_axes: Vec<AxisEntry>,
}

/// A bore or a shaft.
#[derive(Serialize)]
pub struct RoundEntry {
    pub part: String,
    pub kind: &'static str,
    pub diameter: f64,
    pub length: f64,
    pub point: [f64; 3],
    pub axis: [f64; 3],
    /// The line of a recipe that names it.
    pub at: String,
    #[serde(skip)]
    pub is_bore: bool,
}

#[derive(Serialize)]
pub struct AxisEntry {
    pub point: [f64; 3],
    pub axis: [f64; 3],
    /// The line of a recipe that names it.
    pub at: String,
    pub members: Vec<AxisMember>,
}

#[derive(Serialize)]
pub struct AxisMember {
    pub part: String,
    /// How far its own axis is off the shared one.
    pub offset: f64,
    /// Its bores and shafts on that axis, the widest first.
    #[serde(skip)]
    pub rounds: Vec<Round>,
}

impl FoundAxes {
    pub(super) fn among(leaves: &[Leaf], tolerance: f64) -> Self {
        let mut rounds = Vec::new();
        for leaf in leaves {
            for (round, at) in leaf.named_rounds() {
                rounds.push(RoundEntry {
                    part: leaf.address(),
                    kind: round.kind(),
                    diameter: 2.0 * round.radius,
                    length: round.length,
                    point: round.center.to_array(),
                    axis: round.axis.to_array(),
                    at,
                    is_bore: round.is_bore,
                });
            }
        }
        let axes = Axes::find(leaves, tolerance);
        let lone = (0..axes.stacks.len()).filter(|&stack| axes.stacks[stack].len() == 1);
        Self {
            rounds,
            shared_axes: axes.shared().into_iter().map(|stack| axis_entry(&axes, stack, leaves)).collect(),
            lone_axes: lone.map(|stack| axis_entry(&axes, stack, leaves)).collect(),
        }
    }
}

fn axis_entry(axes: &Axes, stack: usize, leaves: &[Leaf]) -> AxisEntry {
    let (truest, round) = axes.truest(&axes.stacks[stack], leaves);
    let line = Axis { leaf: truest.leaf, round }.placed(leaves);
    let members = axes.members(stack).map(|member| AxisMember {
        part: leaves[member.leaf].address(),
        offset: line.distance_from_axis(member.line.center),
        rounds: member.rounds.clone(),
    });
    AxisEntry {
        point: line.center.to_array(),
        axis: line.axis.to_array(),
        at: leaves[truest.leaf].name_of(&round),
        members: members.collect(),
    }
}
