//! All that is guessed of an assembly, ready to be written.

use assetbuild_geometry::Vec3;
use assetbuild_model::{Code, Diagnostic, Names, Product, counted, listed};
use assetbuild_recipe::assembly::touching::MOST_NEIGHBOURS;
use assetbuild_recipe::survey::Leaf;

use super::axes::Axis;
use super::evidence::{Confidence, Reason};
use super::facts::Facts;
use super::limbs::{self, Limbs};
use super::mechanism::{self, Joint, Mechanism};
use super::naming;
use super::ranges::{self, End, Range};
use super::solver::Constraints;
use super::stance::Stance;

/// Of the axes that got no joint, so many of the widest are offered in comments.
const MOST_OFFERED: usize = 6;
const MOST_LISTED: usize = 5;

/// The robot's axes, as far as the user has stated them.
#[derive(Clone, Copy, Default)]
pub struct StatedAxes {
    pub up: Option<Vec3>,
    pub forward: Option<Vec3>,
}

/// A motor that the catalogue knows.
pub struct Servo {
    pub product: Product,
    /// The path of its occurrence.
    pub path: Vec<String>,
}

pub struct Plan {
    pub mechanism: Mechanism,
    pub stance: Stance,
    /// These two are by joint.
    pub ranges: Vec<Range>,
    pub actuators: Vec<Option<Product>>,
    /// By link.
    pub link_reasons: Vec<Reason>,
    pub servos: Vec<Servo>,
    /// By leaf, whether it is a screw, a nut or the like.
    pub is_fastener: Vec<bool>,
    /// The widest axes that parts share, and that got no joint.
    pub other_axes: Vec<Axis>,
    pub warnings: Vec<Diagnostic>,
    limbs: Vec<Limbs>,
}

/// The names of a plan's links, joints and loops.
pub struct PlanNames {
    pub links: Vec<String>,
    pub joints: Vec<String>,
    pub loops: Vec<String>,
}

impl Plan {
    pub fn of(facts: &Facts, constraints: &Constraints, stated: StatedAxes) -> Self {
        let mut mechanism = mechanism::guess(facts, constraints);
        let limbs = limbs::find(facts, &mechanism);
        let mut stance = Stance::guess(facts, &mechanism, &limbs, stated.up);
        stance.forward = stated.forward.unwrap_or(stance.forward);
        limbs::orient(&mut mechanism, &limbs, facts, &stance);
        mechanism.couple(facts);
        let actuator = |joint: &Joint| {
            if joint.mimic.is_some() || joint.slides() { None } else { facts.motors[joint.motor?].product }
        };
        let servo = |motor: &super::motors::Motor| {
            Some(Servo { product: motor.product?, path: facts.tree.nodes[motor.node].path.clone() })
        };
        Self {
            ranges: ranges::find(facts, &mechanism),
            actuators: mechanism.joints.iter().map(actuator).collect(),
            link_reasons: (0..mechanism.links.len()).map(|link| link_reason(link, facts, &mechanism)).collect(),
            servos: facts.motors.iter().filter_map(servo).collect(),
            is_fastener: (0..facts.leaves.len()).map(|leaf| facts.is_fastener(leaf)).collect(),
            other_axes: other_axes(facts, &mechanism),
            warnings: warnings(facts, &mechanism),
            mechanism,
            stance,
            limbs,
        }
    }

    /// A joint's `type` in a recipe.
    pub fn kind_of(&self, joint: usize) -> &'static str {
        if self.mechanism.joints[joint].slides() {
            "prismatic"
        } else if self.ranges[joint].end == End::Never {
            "continuous"
        } else {
            "revolute"
        }
    }

    /// Names all but the links with `known` names. `names` has those that are taken.
    pub fn names(&self, facts: &Facts, known: &[Option<String>], names: &mut Names) -> PlanNames {
        let links = naming::links(facts, &self.mechanism, (&self.limbs, &self.stance), known, names);
        let mut after_children = |joints: &[Joint], suffix: &str| -> Vec<String> {
            joints.iter().map(|joint| names.unique(&format!("{}_{suffix}", links[joint.links[1]]))).collect()
        };
        let joints = after_children(&self.mechanism.joints, "joint");
        let loops = after_children(&self.mechanism.loops, "loop");
        PlanNames { links, joints, loops }
    }
}

fn link_reason(link: usize, facts: &Facts, mechanism: &Mechanism) -> Reason {
    let leaves = &mechanism.links[link];
    let solids = counted(leaves.len(), "solid");
    let stray = mechanism.strays.iter().map(|stray| stray.leaf).find(|stray| leaves.binary_search(stray).is_ok());
    let own = if mechanism.is_layout {
        Reason::new(Confidence::Doubtful, format!("{solids} lie apart, as a layout of loose parts and no robot"))
    } else if let Some(stray) = stray
        && mechanism.links.len() > 1
    {
        let part = facts.tree.lasting_address(&facts.leaves[stray].path);
        Reason::new(Confidence::Doubtful, format!("{solids}, of which `{part}` touches nothing and is only nearest"))
    } else if leaves.len() == 1 {
        Reason::new(Confidence::Sure, solids)
    } else {
        Reason::new(Confidence::Likely, format!("{solids} that are bolted together or touch"))
    };
    if mechanism.links.len() == 1 {
        Reason { evidence: format!("{}. No joint was found", own.evidence), ..own }
    } else if link == 0 {
        let base = &mechanism.base_reason;
        Reason::new(
            own.confidence.min(base.confidence),
            format!("{}. It is the base, as {}", own.evidence, base.evidence),
        )
    } else {
        own
    }
}

fn other_axes(facts: &Facts, mechanism: &Mechanism) -> Vec<Axis> {
    let mut offered = Vec::new();
    for stack in facts.axes.shared() {
        let (spindle, round) = facts.axes.truest(&facts.axes.stacks[stack], facts.leaves);
        let has_shaft = facts.axes.members(stack).any(|member| {
            member.boss() > 0.0 && !facts.is_fastener(member.leaf) && facts.motor_of[member.leaf].is_none()
        });
        let is_taken = |joint: &Joint| joint.line.coincides(&(&spindle.line).into(), facts.tolerance);
        if has_shaft && !mechanism.joints.iter().chain(&mechanism.loops).any(is_taken) {
            offered.push(Axis { leaf: spindle.leaf, round });
        }
        if offered.len() == MOST_OFFERED {
            break;
        }
    }
    offered
}

fn warnings(facts: &Facts, mechanism: &Mechanism) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if mechanism.is_layout {
        let message = format!(
            "these {} lie apart: this is a layout of loose parts, and no assembly",
            counted(facts.leaves.len(), "solid")
        );
        let remedy = "export the parts assembled, or give each link its own `source` and place the joints by hand";
        warnings.push(Diagnostic::doubt(Code::PartsLoose, message, remedy));
    }
    let mut omissions = mechanism.omissions.clone();
    if !facts.crowded.is_empty() {
        let names: Vec<String> = facts.crowded.iter().map(|&leaf| Leaf::address(&facts.leaves[leaf])).collect();
        let solids = counted(names.len(), "solid");
        omissions.push(format!(
            "contacts were skipped for {solids} with over {MOST_NEIGHBOURS} larger neighbours:{}",
            listed(&names, MOST_LISTED)
        ));
    }
    let remedy = "look at the links in `assetbuild view`, and correct the recipe";
    warnings.extend(omissions.into_iter().map(|message| Diagnostic::doubt(Code::DraftIncomplete, message, remedy)));
    warnings
}
