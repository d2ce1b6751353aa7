//! The joints that close kinematic loops.

use assetbuild_geometry::{Pose, Vec3};
use assetbuild_model::{Loop, LoopKind};

use crate::assembly;
use crate::draft::{Draft, Namespace};
use crate::units::LENGTH;
use crate::value::Value;

const KEYS: [&str; 9] = ["type", "parent", "child", "xyz", "rpy", "at", "axis", "child_xyz", "child_rpy"];
const KINDS: [(&str, LoopKind); 3] =
    [("revolute", LoopKind::Revolute), ("ball", LoopKind::Ball), ("fixed", LoopKind::Fixed)];

/// Reads one loop. `link_poses` has each link's pose as the assembly was saved, or else with every joint at zero.
/// The loop is taken to be closed there, which places the child's end unless the recipe does.
pub fn read(name: String, value: Value, link_poses: &[Pose], draft: &mut Draft) -> Option<Loop> {
    let fields = value.fields("a loop", &KEYS)?;
    draft.claim(Namespace::Joints, &name, &value.key().place());
    let [parent, child] = ["parent", "child"].map(|key| draft.link(fields.require(key, "a link's name")?));
    let located = assembly::locate(&fields, parent, draft);
    let kind = fields.require("type", "revolute")?.choice(&KINDS)?;
    let axis = if kind == LoopKind::Revolute {
        if !fields.mentions("at") || (located.leaf.is_some() && located.axis.is_none()) {
            fields.require("axis", "z")?;
        }
        located.axis?
    } else {
        fields.forbid(&["axis"], "except on a revolute loop");
        Vec3::X
    };
    let parent = parent?;
    let child = child?;
    let mut on_parent = located.pose;
    if draft.assembly.as_ref().is_some_and(|assembly| assembly.holds(Some(parent))) {
        fields.forbid(&["child_xyz", "child_rpy"], "in an assembly, whose loops are closed as it was saved");
        on_parent = link_poses[parent].inverse() * on_parent;
    }
    let closed = link_poses[child].inverse() * link_poses[parent] * on_parent;
    let translation = fields.get("child_xyz").and_then(|xyz| xyz.vector(&LENGTH)).unwrap_or(closed.translation);
    let rotation = fields.get("child_rpy").and_then(Value::rotation).unwrap_or(closed.rotation);
    Some(Loop {
        name,
        kind,
        links: [parent, child],
        frames: [on_parent, Pose::from_parts(translation, rotation)],
        axis,
    })
}
