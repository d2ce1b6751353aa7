//! What a draft found, in the assembly's coordinates.

use assetbuild_authoring::drafting::Drafted;
use assetbuild_authoring::drafting::mechanism::Joint;
use assetbuild_authoring::drafting::ranges::End;
use assetbuild_authoring::yaml::guesses::Guess;
use assetbuild_geometry::Vec3;
use assetbuild_recipe::units::AXES;
use serde::Serialize;

#[derive(Serialize)]
pub struct Draft {
    /// The root comes first.
    pub links: Vec<DraftLink>,
    pub joints: Vec<DraftJoint>,
    /// The hinges that close loops.
    pub loops: Vec<DraftJoint>,
    /// Axes that got no joint, and that the recipe offers in comments.
    pub other_axes: Vec<DraftAxis>,
    /// These two are words such as `z` and `-y`.
    pub up: &'static str,
    pub forward: &'static str,
    /// `fixed` or `floating`.
    pub base: &'static str,
    /// The number of marks where it guessed.
    pub guesses: usize,
    /// What speaks for each of those guesses, the doubtful first.
    pub evidence: Vec<Guess>,
}

#[derive(Serialize)]
pub struct DraftLink {
    pub name: String,
    /// The paths of its solids in the assembly.
    pub solids: Vec<String>,
    pub volume: f64,
}

#[derive(Serialize)]
pub struct DraftJoint {
    #[serde(flatten)]
    pub axis: DraftAxis,
    pub parent: String,
    pub child: String,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// There is none for a continuous joint, or for a loop.
    pub range: Option<[f64; 2]>,
    pub mimic: Option<DraftMimic>,
}

#[derive(Serialize)]
pub struct DraftMimic {
    pub joint: String,
    pub multiplier: f64,
}

/// A line in the assembly's coordinates.
#[derive(Serialize)]
pub struct DraftAxis {
    pub point: [f64; 3],
    pub axis: [f64; 3],
    /// The line of a recipe that names it.
    pub at: String,
}

fn axis_name(axis: Vec3) -> &'static str {
    AXES.iter().find(|(_, own)| *own == axis).map_or("z", |(name, _)| name)
}

impl Draft {
    pub(super) fn of(drafted: &Drafted) -> Self {
        let Drafted { survey, plan, names, written } = drafted;
        let leaves = &survey.leaves;
        let (joint_places, loop_places) = written.places.split_at(names.joints.len());
        let link = |(name, own): (&String, &Vec<usize>)| DraftLink {
            name: name.clone(),
            solids: own.iter().map(|&leaf| leaves[leaf].address()).collect(),
            volume: own.iter().map(|&leaf| leaves[leaf].solid().volume).sum(),
        };
        let hinge = |((joint, name), at): ((&Joint, &String), &String)| DraftJoint {
            axis: DraftAxis { point: joint.line.point.to_array(), axis: joint.line.axis.to_array(), at: at.clone() },
            parent: names.links[joint.links[0]].clone(),
            child: names.links[joint.links[1]].clone(),
            name: name.clone(),
            kind: "revolute",
            range: None,
            mimic: joint
                .mimic
                .as_ref()
                .map(|it| DraftMimic { joint: names.joints[it.leader].clone(), multiplier: it.multiplier }),
        };
        let mut joints: Vec<DraftJoint> =
            plan.mechanism.joints.iter().zip(&names.joints).zip(joint_places).map(hinge).collect();
        for (index, (joint, range)) in joints.iter_mut().zip(&plan.ranges).enumerate() {
            joint.kind = plan.kind_of(index);
            joint.range = if range.end == End::Never { None } else { Some(range.limits) };
        }
        let mut other_axes = Vec::new();
        for axis in &plan.other_axes {
            let round = axis.placed(leaves);
            let at = leaves[axis.leaf].name_of(&axis.round);
            other_axes.push(DraftAxis { point: round.center.to_array(), axis: round.axis.to_array(), at });
        }
        Self {
            links: names.links.iter().zip(&plan.mechanism.links).map(link).collect(),
            joints,
            loops: plan.mechanism.loops.iter().zip(&names.loops).zip(loop_places).map(hinge).collect(),
            other_axes,
            up: axis_name(plan.stance.up),
            forward: axis_name(plan.stance.forward),
            base: if plan.stance.is_floating { "floating" } else { "fixed" },
            guesses: written.guesses.len(),
            evidence: written.guesses.clone(),
        }
    }
}
