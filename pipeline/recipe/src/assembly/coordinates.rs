//! Everything is read in the assembly's coordinates, as if each link's frame were those, and then moved to the link's.

use assetbuild_geometry::math::affine;
use assetbuild_geometry::{Pose, Round, Vec3};
use assetbuild_model::{Joint, JointKind};

use super::{Assembly, feature};
use crate::draft::Draft;
use crate::motion::Motion;
use crate::value::{Fields, Value};

/// Coordinates are rounded to one part in so many of a metre, so that the last digits of an export reach no output.
const STEPS_IN_A_METRE: f64 = 1e10;
/// An `axis` beside `at` must lie within 60 degrees of the feature's, one way or the other. This is the cosine.
const LEAST_ALIGNMENT: f64 = 0.5;

/// A frame on a link.
pub struct Located {
    pub pose: Pose,
    /// The axis within that frame, if the recipe gives or implies one.
    pub axis: Option<Vec3>,
    /// The leaf that `at` puts it on.
    pub leaf: Option<usize>,
}

fn rounded(vector: Vec3) -> Vec3 {
    // Adding zero turns -0 into 0.
    (vector * STEPS_IN_A_METRE).round() / STEPS_IN_A_METRE + 0.0
}

/// The frame that `xyz` and `rpy`, or `at`, give on a link.
pub fn locate(fields: &Fields, link: Option<usize>, draft: &Draft) -> Located {
    let mut pose = fields.pose();
    let mut axis = fields.get("axis").and_then(Value::direction);
    let Some(assembly) = draft.assembly.as_ref().filter(|assembly| assembly.holds(link)) else {
        fields.forbid(&["at", "offset"], "except on the links of an `assembly`");
        return Located { pose, axis, leaf: None };
    };
    let mut axes = assembly.root.rotation;
    let mut leaf = None;
    if let Some(at) = fields.get("at") {
        fields.forbid(&["xyz"], "beside `at`");
        if let Some(found) = feature::find(at, assembly) {
            pose.translation = rounded(found.point);
            axes = found.axes.unwrap_or(axes);
            leaf = Some(found.leaf);
            if let Some(round) = found.round {
                axis = Some(axis_of_feature(&round, axis, fields, assembly));
            }
        }
    } else if !fields.mentions("xyz") {
        pose.translation = assembly.root.translation;
    }
    pose.rotation = axes * pose.rotation;
    Located { pose, axis: axis.map(|axis| rounded(pose.rotation.inverse() * axis).normalize()), leaf }
}

/// The robot's axis that is nearest to a bore's or a shaft's, in the assembly's coordinates.
pub(super) fn usual_sense(round: &Round, assembly: &Assembly) -> Vec3 {
    let in_robot = assembly.root.rotation.inverse() * round.axis;
    assembly.root.rotation * Vec3::AXES[rounded(in_robot.abs()).max_position()]
}

/// A bore's or a shaft's axis, in the sense of the `stated` one, or else of the robot's axis that is nearest to it.
fn axis_of_feature(round: &Round, stated: Option<Vec3>, fields: &Fields, assembly: &Assembly) -> Vec3 {
    let alignment = round.axis.dot(stated.unwrap_or(usual_sense(round, assembly)));
    if let Some(value) = fields.get("axis")
        && alignment.abs() < LEAST_ALIGNMENT
    {
        let along = crate::spelling::figures::Figures::TIDY.direction(round.axis).on_one_line().unwrap_or_default();
        let message = format!("beside `at`, `axis` chooses the sense of the {}, and is across it", round.kind());
        value.error(message, format!("write `{along}`, or its opposite"));
    }
    round.axis * alignment.signum()
}

/// Returns the origin of a joint that is about to be added, or of the first of its steps, and gives it its axis.
pub fn seat(joint: &mut Joint, [parent, child]: [Option<usize>; 2], fields: &Fields, draft: &mut Draft) -> Pose {
    let has_one_position = joint.moves() && joint.compound.is_none();
    let located = if has_one_position {
        locate(fields, parent, draft)
    } else {
        fields.forbid(&["offset"], "except on a joint with one position");
        locate(&fields.clone().only(&["xyz", "rpy", "at"]), parent, draft)
    };
    if has_one_position && located.leaf.is_some() && located.axis.is_none() {
        fields.require("axis", "z");
    }
    joint.axis = located.axis.unwrap_or(joint.axis);
    let Some(assembly) = &mut draft.assembly else { return located.pose };
    if let Some(value) = fields.get("parent")
        && !assembly.holds(parent)
    {
        if assembly.holds(child) {
            let remedy = "move the `assembly` and its links to a recipe of their own, and make that an instance too";
            value.error("a link of the assembly cannot hang on an instance's", remedy);
        }
        return located.pose;
    }
    if !fields.mentions("at") && matches!(joint.kind, JointKind::Revolute | JointKind::Continuous) {
        fields.require("xyz", "[0, 0, 120 mm]` or `at: {part: horn, shaft: 20 mm}");
    }
    let offset = fields.get("offset").and_then(|value| value.quantity(&Motion::of(joint).position)).unwrap_or(0.0);
    if let Some(child) = child
        && child < assembly.link_count
    {
        assembly.frames.insert(child, located.pose);
        if located.leaf.is_some() {
            assembly.links_on_features.insert(child);
        }
    }
    assembly.offsets.insert(draft.robot.joints.len(), offset);
    // The assembly was saved with the joint at `offset`, so its zero lies that far back.
    located.pose * Joint { kind: joint.kind, axis: joint.axis, ..Joint::default() }.pose_at(-offset)
}

/// Moves what each link carries into its own frame. Returns each link's pose in the assembly, if there is one.
pub fn rebase(draft: &mut Draft) -> Option<Vec<Pose>> {
    let assembly = draft.assembly.as_ref()?;
    let into_link = |link: usize| {
        if link < assembly.link_count {
            assembly.frames.get(&link).unwrap_or(&assembly.root).inverse()
        } else {
            Pose::IDENTITY
        }
    };
    for (index, link) in draft.links.iter_mut().enumerate().take(assembly.link_count) {
        let shift = into_link(index);
        for placed in &mut link.parts {
            placed.pose = shift * placed.pose;
        }
        for named in &mut link.rounds {
            named.round = named.round.placed(&affine(&shift));
        }
        if let Some(budget) = &mut link.budget {
            for shape in budget.settings.shapes_mut() {
                shape.pose = shift * shape.pose;
            }
        }
    }
    let robot = &mut draft.robot;
    for joint in &mut robot.joints {
        joint.origin = into_link(joint.parent) * joint.origin;
    }
    for frame in &mut robot.frames {
        frame.pose = into_link(frame.link) * frame.pose;
    }
    for closing in &mut robot.loops {
        closing.frames = [0, 1].map(|end| into_link(closing.links[end]) * closing.frames[end]);
    }
    let saved_position = |joint: usize| assembly.offsets.get(&joint).copied().unwrap_or(0.0);
    let as_saved: Vec<f64> = (0..robot.joints.len()).map(saved_position).collect();
    Some(robot.tree().link_poses(&as_saved).into_iter().map(|pose| assembly.root * pose).collect())
}
