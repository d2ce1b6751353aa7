//! Turns what a user does in the page into small edits of a recipe and its includes. It writes no file.

mod action;
mod document;
mod guesses;
mod joints;
mod links;
mod names;
mod places;
mod positions;
mod properties;
mod selection;
mod subjects;
mod summary;

use std::collections::BTreeSet;

use assetbuild_model::Diagnostic;
use assetbuild_recipe::Recipe;

pub use action::Action;
pub use document::{Document, FileChange};
pub use summary::{Summary, summary};

/// Whether the recipe, once it is read again, has what an edit was to give it.
type Proof = Box<dyn Fn(&Recipe) -> bool>;

/// An edit that is worked out, and not yet saved.
pub struct Edit {
    /// What it does, as a sentence with no full stop.
    pub description: String,
    pub files: Vec<FileChange>,
    proof: Option<Proof>,
}

impl Edit {
    /// Fails if the edited recipe, as it was read again, lacks what the edit was to give it.
    pub fn confirm(&self, edited: &Recipe) -> Result<(), Diagnostic> {
        if self.proof.as_ref().is_none_or(|proof| proof(edited)) {
            return Ok(());
        }
        let message = "the edit would not have its effect, as something else in the recipe overrides it";
        Err(Diagnostic::error(message, "make this change by hand"))
    }
}

/// Works out the edit for an action. `recipe` must have been read from just the files that `document` holds.
pub fn plan(action: &Action, recipe: &Recipe, document: Document) -> Result<Edit, Diagnostic> {
    let mut planner = Planner { recipe, document, proof: None, selectors: None, seats: BTreeSet::new() };
    let description = planner.perform(action)?;
    planner.place_twins()?;
    Ok(Edit { description, files: planner.document.changes()?, proof: planner.proof })
}

/// Each method for an action edits the document, and returns the edit's description.
struct Planner<'a> {
    recipe: &'a Recipe,
    document: Document,
    proof: Option<Proof>,
    /// By leaf of the assembly, the link that selects it, if the edit changes that.
    selectors: Option<Vec<Option<usize>>>,
    /// The leaves that the edit names one by one.
    seats: BTreeSet<usize>,
}

impl Planner<'_> {
    fn perform(&mut self, action: &Action) -> Result<String, Diagnostic> {
        match action {
            Action::MoveParts { parts, link } => self.move_parts(parts, link),
            Action::PlaceJoint { child, kind, seat } => self.place_joint(child, *kind, seat),
            Action::SetJointKind { joint, kind } => self.set_joint_kind(joint, *kind),
            Action::SetParent { joint, parent } => self.set_parent(joint, parent),
            Action::SetActuator { joint, actuator } => self.set_actuator(joint, actuator.as_deref()),
            Action::SetMimic { joint, mimic } => self.set_mimic(joint, mimic.as_ref()),
            Action::Flip { joint } => self.flip(joint),
            Action::SetZero { joint, position } => self.set_zero(joint, *position),
            Action::SetLimit { joint, end, position } => self.set_limit(joint, *end, *position),
            Action::SweepRange { joint } => self.sweep_range(joint),
            Action::SavePose { name, positions } => self.save_pose(name, positions),
            Action::AddFrame { name, seat, outward } => self.add_frame(name, seat, *outward),
            Action::Paint { demand, dabs } => self.paint(*demand, dabs),
            Action::Unpaint { parts } => self.unpaint(parts),
            Action::SetProperty { target, property, value } => self.set_property(target, *property, value),
            Action::SetSetting { setting, value } => self.set_setting(*setting, value),
            Action::Rename { section, name, new_name } => self.rename(*section, name, new_name),
            Action::Remove { section, name } => self.remove(*section, name),
            Action::AcceptGuesses { guesses } => self.accept_guesses(guesses),
            Action::RejectGuess { guess } => self.reject_guess(*guess),
        }
    }

    fn prove(&mut self, proof: impl Fn(&Recipe) -> bool + 'static) {
        self.proof = Some(Box::new(proof));
    }
}
