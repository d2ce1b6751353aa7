//! Turns a draft into its mirror image. The same joint positions then give the mirrored posture, so limits, poses,
//! mimics and tendons stay as they are.

use assetbuild_geometry::Mirror;

use crate::draft::Draft;

pub fn apply(draft: &mut Draft, mirror: Mirror) {
    for link in &mut draft.links {
        for placed in &mut link.parts {
            (placed.pose, placed.is_mirrored) = (mirror.frame(&placed.pose), !placed.is_mirrored);
        }
        link.rounds.iter_mut().for_each(|(round, _)| *round = round.placed(&mirror.affine()));
        let shapes = link.budget.iter_mut().flat_map(|budget| budget.settings.shapes_mut());
        shapes.for_each(|shape| shape.pose = mirror.between(&shape.pose));
    }
    for joint in &mut draft.robot.joints {
        joint.origin = mirror.between(&joint.origin);
        // A mirror reverses the sense of a turn.
        joint.axis = mirror.point(joint.axis) * if joint.slides() { 1.0 } else { -1.0 } + 0.0;
    }
    draft.robot.frames.iter_mut().for_each(|frame| frame.pose = mirror.frame(&frame.pose));
    for closing in &mut draft.robot.loops {
        (closing.frames, closing.axis) =
            (closing.frames.map(|frame| mirror.between(&frame)), mirror.point(closing.axis));
    }
}
