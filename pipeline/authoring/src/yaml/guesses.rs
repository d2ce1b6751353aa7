//! A draft's links, joints and rules as entries of a recipe, each with a mark that gives its evidence.

use assetbuild_geometry::Vec3;
use assetbuild_model::significant;
use assetbuild_recipe::assembly::pattern::OccurrenceTree;
use assetbuild_recipe::guesses::{DOUBT, MARK};
use assetbuild_recipe::spelling::figures::Figures;
use assetbuild_recipe::spelling::text::{Entries, Item, list, plain, printable, text};
use assetbuild_recipe::survey::Leaf;
use serde::Serialize;

use super::noted;
use crate::drafting::evidence::{Confidence, Reason};
use crate::drafting::mechanism::{Joint, Mimic, Seat};
use crate::drafting::plan::{Plan, PlanNames};
use crate::drafting::ranges::End;

/// A ratio is written with so many digits.
const RATIO_DIGITS: usize = 5;

#[derive(Clone, Serialize)]
pub struct Guess {
    /// What was guessed, such as ``the joint `elbow` ``.
    pub subject: String,
    pub confidence: Confidence,
    pub evidence: String,
}

/// Spells the parts of a plan, and keeps the guesses that it marks.
pub struct Speller<'a> {
    pub plan: &'a Plan,
    pub names: &'a PlanNames,
    /// The leaves that the plan refers to.
    pub leaves: &'a [Leaf],
    /// The whole assembly.
    pub tree: &'a OccurrenceTree,
    pub guesses: Vec<Guess>,
}

pub fn one_or_list(all: &[String]) -> Item {
    if let [one] = all { text(one) } else { list(all.iter().map(|each| text(each))) }
}

impl Speller<'_> {
    /// Puts a mark above an item.
    pub fn marked(&mut self, item: Item, subject: impl Into<String>, reason: &Reason) -> Item {
        let guess = Guess { subject: subject.into(), confidence: reason.confidence, evidence: reason.evidence.clone() };
        let doubt = if guess.confidence == Confidence::Doubtful { format!("{DOUBT} ") } else { String::new() };
        let note = printable(&format!("{MARK} {doubt}{}: {}", guess.subject, guess.evidence));
        self.guesses.push(guess);
        noted(item, note)
    }

    pub fn link(&mut self, link: usize, patterns: &[String]) -> Item {
        let entries = Entries::default().with("select", one_or_list(patterns));
        self.marked(entries.map(), format!("the link `{}`", self.names.links[link]), &self.plan.link_reasons[link])
    }

    /// The key that places a joint, and its value.
    pub fn place(&self, joint: &Joint) -> (&'static str, Item) {
        let part = |leaf: usize| self.tree.lasting_address(&self.leaves[leaf].path);
        match joint.seat {
            Seat::Round(axis) => ("at", self.leaves[axis.leaf].naming(&axis.round, &part(axis.leaf))),
            Seat::Center(leaf) => {
                ("at", Entries::default().with("part", text(&part(leaf))).with("point", plain("center")).map())
            }
            Seat::Point => ("xyz", Figures::MEASURED.point(joint.line.point)),
        }
    }

    fn placing(&self, joint: &Joint, kind: &str) -> Entries {
        let mut axis = joint.line.axis;
        // Beside a bore or a shaft, the axis only chooses the sense.
        if matches!(joint.seat, Seat::Round(_)) {
            let nearest = axis.abs().max_position();
            axis = Vec3::AXES[nearest] * axis[nearest].signum();
        }
        let (key, place) = self.place(joint);
        Entries::default()
            .with("type", plain(kind))
            .with("parent", text(&self.names.links[joint.links[0]]))
            .with("child", text(&self.names.links[joint.links[1]]))
            .with(key, place)
            .with("axis", Figures::TIDY.direction(axis))
    }

    pub fn joint(&mut self, index: usize) -> Item {
        let joint = &self.plan.mechanism.joints[index];
        let name = &self.names.joints[index];
        let range = self.plan.ranges[index];
        let mut entries = self.placing(joint, self.plan.kind_of(index));
        if range.end != End::Never {
            entries =
                entries.with("range", list(range.limits.map(|limit| Figures::TIDY.position(limit, joint.slides()))));
        }
        if let Some(mimic) = &joint.mimic {
            let item = self.mimic(joint, mimic);
            entries = entries.with("mimic", self.marked(item, format!("the mimic of `{name}`"), &mimic.reason));
        }
        entries = entries.with("actuator", self.plan.actuators[index].map(|product| plain(product.name())));
        let reason = joint.evidence.reason();
        let (confidence, ending) = range.describe();
        let reason = Reason::new(reason.confidence.min(confidence), format!("{}. {ending}", reason.evidence));
        self.marked(entries.map(), format!("the joint `{name}`"), &reason)
    }

    fn mimic(&self, follower: &Joint, mimic: &Mimic) -> Item {
        let multiplier = match [follower, &self.plan.mechanism.joints[mimic.leader]].map(Joint::slides) {
            [true, false] => format!("{} mm/rad", significant(mimic.multiplier * 1e3, RATIO_DIGITS)),
            [false, true] => format!("{} rad/mm", significant(mimic.multiplier * 1e-3, RATIO_DIGITS)),
            _ => significant(mimic.multiplier, RATIO_DIGITS),
        };
        Entries::default()
            .with("joint", text(&self.names.joints[mimic.leader]))
            .with("multiplier", plain(multiplier))
            .map()
    }

    pub fn closing(&mut self, index: usize) -> Item {
        let joint = &self.plan.mechanism.loops[index];
        let entries = self.placing(joint, "revolute");
        self.marked(entries.map(), format!("the loop `{}`", self.names.loops[index]), &joint.evidence.reason())
    }
}
