//! The recipe of a robot that was stated whole, as a model's file states one, and not written in YAML.

use std::collections::BTreeSet;

use assetbuild_model::{Code, Diagnostic, Format, Outputs, Place, Robot, significant};

use crate::draft::{Draft, Namespace};
use crate::value::RecipeReader;
use crate::{Link, Part, Placement, Recipe, mimics, poses, structure};

/// In radians. A limit between these was most likely meant in degrees, and a larger one stands for none.
const LIKELY_DEGREES: std::ops::RangeInclusive<f64> = 15.0..=720.0;

/// A robot with its parts and the places that define it. Its joints need not form a tree.
pub struct StatedRobot {
    /// Only the names and the passthrough of its links count, as their mass and geometry are in `parts`.
    pub robot: Robot,
    pub format: Option<Format>,
    pub place: Place,
    pub parts: Vec<Part>,
    /// These four have an entry for each link, joint, frame and loop of the robot.
    pub links: Vec<StatedLink>,
    pub joint_places: Vec<Place>,
    pub frame_places: Vec<Place>,
    pub loop_places: Vec<Place>,
    /// The pairs of links that never collide, each in ascending order.
    pub exclusions: BTreeSet<[usize; 2]>,
    /// A link or a joint was dropped for an error, so a broken tree is not worth another message.
    pub is_partial: bool,
}

pub struct StatedLink {
    pub place: Place,
    pub parts: Vec<Placement>,
}

/// Checks a stated robot as a written recipe is checked. There is a recipe whenever its links form one tree.
pub fn of_robot(stated: StatedRobot) -> (Option<Recipe>, Vec<Diagnostic>) {
    let reader = RecipeReader::default();
    let recipe = checked_recipe(stated, Draft::new(&reader));
    (recipe, reader.finish())
}

fn checked_recipe(stated: StatedRobot, mut draft: Draft) -> Option<Recipe> {
    let mut robot = stated.robot;
    for (link, details) in robot.links.drain(..).zip(stated.links) {
        let spec = Link { parts: details.parts, ..Link::empty(link.name, details.place) };
        let index = draft.add_link(spec, link.is_generated, link.passthrough);
        // Missing masses are reported with the other faults that can be repaired.
        draft.doubtful[index] = true;
    }
    draft.parts = stated.parts.into_iter().map(Some).collect();
    for (joint, place) in robot.joints.drain(..).zip(stated.joint_places) {
        draft.add_joint(joint, place);
    }
    for (frame, place) in robot.frames.drain(..).zip(&stated.frame_places) {
        draft.add_frame(frame, place);
    }
    for (each, place) in robot.loops.iter().zip(&stated.loop_places) {
        draft.claim(Namespace::Joints, &each.name, place);
    }
    let Robot { links, joints, frames, .. } = std::mem::take(&mut draft.robot);
    draft.robot = Robot { links, joints, frames, ..robot };
    draft.loop_places = stated.loop_places;
    draft.pair_rules.exclude = stated.exclusions;
    mimics::flatten(&mut draft);
    doubt_limits(&draft);
    structure::check_size(&draft)?;
    structure::check_tree(&draft, !stated.is_partial)?;
    structure::check_whole(&draft);
    find_rest(&mut draft)?;

    let Draft { mut robot, parts, links, joint_places, loop_places, pair_rules, .. } = draft;
    if stated.format.is_some() {
        // A conversion must load wherever its source does, so it never gets an integrator that only a new MuJoCo has.
        robot.simulation.integrator = Some(robot.stable_integrator());
    }
    let outputs = Outputs { formats: Format::USUAL.into(), package: Default::default() };
    Some(Recipe {
        robot,
        place: stated.place,
        parts: parts.into_iter().flatten().collect(),
        links,
        joint_places,
        loop_places,
        pair_rules,
        budget: None,
        expect_mass: None,
        waivers: Vec::new(),
        outputs,
        converted_from: stated.format,
        layout: None,
    })
}

fn doubt_limits(draft: &Draft) {
    for (joint, place) in draft.robot.joints.iter().zip(&draft.joint_places).filter(|(joint, _)| !joint.slides()) {
        if joint.range.is_some_and(|range| range.iter().any(|end| LIKELY_DEGREES.contains(&end.abs()))) {
            let [lower, upper] = joint.range.unwrap_or_default().map(|end| significant(end, 6));
            let message = format!("the range of `{}` is {lower} to {upper} rad, which looks like degrees", joint.name);
            let doubt = Diagnostic::doubt(Code::DegreesAsRadians, message, "check its unit");
            draft.reader.report(doubt.at(place).of_link(&draft.links[joint.child].name));
        }
    }
}

/// Solves for the position at rest. What would be an error in a recipe is a warning here, as engines take the model
/// all the same.
fn find_rest(draft: &mut Draft) -> Option<()> {
    let poses = std::mem::take(&mut draft.robot.poses);
    let mark = draft.reader.mark();
    poses::solve(draft);
    let mut is_too_large = false;
    draft.reader.amend(mark..draft.reader.mark(), |finding| match finding.code {
        Some(Code::Topology) => is_too_large = true,
        _ => finding.severity = assetbuild_model::Severity::Warning,
    });
    if !poses.is_empty() {
        draft.robot.poses = poses;
    }
    if is_too_large { None } else { Some(()) }
}
