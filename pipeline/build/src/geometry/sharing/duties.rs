//! What each rigid body of a robot does, as far as its joints tell. No geometry is looked at, so an edit of one part
//! changes no other link's search.

use assetbuild_geometry::collision::Duty;
use assetbuild_geometry::{Pose, Vec3};
use assetbuild_model::{Base, Joint, JointKind, Robot, Tree};

/// For each link that is the topmost of its rigid body, the body's duty in the root's frame. `poses` are those of the
/// links as the robot starts.
pub(super) fn duties(robot: &Robot, tree: &Tree, poses: &[Pose]) -> Vec<Option<Duty>> {
    let mut hanging: Vec<Vec<&Joint>> = vec![Vec::new(); robot.links.len()];
    for joint in robot.joints.iter().filter(|joint| joint.moves()) {
        hanging[tree.anchors[joint.parent]].push(joint);
    }
    let mut duties = vec![None; robot.links.len()];
    for joint in robot.joints.iter().filter(|joint| joint.moves() && joint.compound.is_none()) {
        if !hanging[joint.child].is_empty() {
            continue;
        }
        let pivot = poses[joint.child].translation;
        let axis = poses[joint.child].rotation * joint.axis;
        let parent = tree.anchors[joint.parent];
        let is_mobile = robot.base != Base::Fixed;
        if joint.kind == JointKind::Continuous {
            duties[joint.child] = is_mobile.then_some(Duty::Wheel { pivot, axis });
        } else if is_mobile && pivot.z < 0.0 {
            duties[joint.child] = Some(Duty::Foot { down: Vec3::NEG_Z });
        } else {
            let jaw = |root: Vec3| {
                if joint.slides() { Duty::SlidingJaw { axis } } else { Duty::HingedJaw { root, pivot, axis } }
            };
            duties[joint.child] = Some(jaw(pivot));
            // A lone jaw closes on the link that carries it.
            if hanging[parent].len() == 1 {
                duties[parent] = Some(jaw(poses[parent].translation));
            }
        }
    }
    duties
}
