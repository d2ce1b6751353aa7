//! Merges what is new in an assembly, and the user's corrections, into a recipe.

use std::path::PathBuf;

use assetbuild_authoring::drafting;
use assetbuild_build::output::{Guard, OutputFile, Replaces};
use assetbuild_model::Progress;
use serde::Serialize;

use super::Guess;
use crate::{Answer, ShownPath};

pub struct UpdateRequest {
    pub recipe: PathBuf,
    /// Whether to change the recipe. Otherwise only the difference is returned.
    pub writes: bool,
    /// How far apart two axes or two faces may be, and still be one, in metres.
    pub tolerance: f64,
}

#[derive(Serialize)]
pub struct Updated {
    /// What changes, in words.
    pub changes: Vec<String>,
    /// What speaks for each guess that is added, the doubtful first.
    pub evidence: Vec<Guess>,
    /// A unified diff, which is empty if nothing changes.
    pub diff: String,
    /// The file that was written, if any was.
    pub path: Option<ShownPath>,
}

pub fn update(request: &UpdateRequest, progress: &dyn Progress) -> Answer<Updated> {
    Answer::of(|| {
        let updated = match drafting::update::update(&request.recipe, request.tolerance) {
            Ok(updated) => updated,
            Err(diagnostics) => return Ok(Answer::failure(diagnostics)),
        };
        progress.check_cancelled()?;
        let mut path = None;
        if request.writes && updated.text_before != updated.text_after {
            let file = OutputFile { path: request.recipe.clone(), bytes: &updated.bytes, replaces: Replaces::AnyFile };
            Guard::new([]).write(&[file])?;
            path = Some(request.recipe.clone().into());
        }
        let diff = crate::fix::unified_diff(&request.recipe, &updated.text_before, &updated.text_after);
        Ok(Answer::new(Updated { changes: updated.changes, evidence: updated.guesses, diff, path }, updated.warnings))
    })
}
