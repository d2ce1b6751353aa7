//! Turns a draft into its mirror image. The same joint positions then give the mirrored posture, so limits, poses,
//! mimics and tendons stay as they are.

use assetbuild_geometry::Mirror;

use crate::draft::Draft;

pub fn apply(draft: &mut Draft, mirror: Mirror) {
    for link in &mut draft.links {
        for placed in &mut link.parts {
            placed.pose = mirror.frame(&placed.pose);
            placed.is_mirrored = !placed.is_mirrored;
        }
        for named in &mut link.rounds {
            named.round = named.round.placed(&mirror.affine());
        }
        if let Some(budget) = &mut link.budget {
            for shape in budget.settings.shapes_mut() {
                shape.pose = mirror.between(&shape.pose);
            }
        }
    }
    for joint in &mut draft.robot.joints {
        joint.origin = mirror.between(&joint.origin);
        // A mirror reverses the sense of a turn. Adding zero turns -0 into 0.
        let sense = if joint.slides() { 1.0 } else { -1.0 };
        joint.axis = mirror.point(joint.axis) * sense + 0.0;
    }
    for frame in &mut draft.robot.frames {
        frame.pose = mirror.frame(&frame.pose);
    }
    for closing in &mut draft.robot.loops {
        closing.frames = closing.frames.map(|frame| mirror.between(&frame));
        closing.axis = mirror.point(closing.axis);
    }
}
