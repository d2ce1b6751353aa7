//! Solves a draft again round a recipe that the user has edited, and merges the result into the recipe's text.
//!
//! The recipe's links and joints stand, unless a correction overrules them or the CAD has lost their parts.

mod editing;
mod settled;

use std::path::Path;

use assetbuild_model::{Code, Diagnostic, Names};
use assetbuild_recipe::assembly::outline::{self, LeafUse};
use assetbuild_recipe::assembly::pattern::OccurrenceTree;
use assetbuild_recipe::survey::{Leaf, Survey};

use super::facts::Facts;
use super::plan::{Plan, StatedAxes};
use crate::yaml::edit::{Editor, OldLines};
use crate::yaml::guesses::{Guess, Speller};
use editing::Merger;
use settled::Settled;

pub struct Updated {
    pub text_before: String,
    pub text_after: String,
    /// The new text, in the encoding of the old.
    pub bytes: Vec<u8>,
    /// What was changed, in words.
    pub changes: Vec<String>,
    /// The guesses that were added, the doubtful first.
    pub guesses: Vec<Guess>,
    pub warnings: Vec<Diagnostic>,
}

/// `tolerance` is that of a [draft](super::Request).
pub fn update(path: &Path, tolerance: f64) -> Result<Updated, Vec<Diagnostic>> {
    let (outline, mut warnings) = outline::read(path, &|sources, _| Survey::rough(sources))?;
    let stored = std::fs::read(path).map_err(|error| vec![Diagnostic::io("read the recipe", path, &error)])?;
    let decoded = assetbuild_text::decode_yaml(&stored);
    let refuse = |cause: String, remedy: &str| vec![Diagnostic::error(format!("{} {cause}", path.display()), remedy)];
    let editor = Editor::new(&decoded.text, OldLines::Kept)
        .map_err(|refusal| refuse(refusal.0, "save it with the line ends of Unix or Windows"))?;

    // The solver does not see what the recipe ignores. `originals` has the survey's index of each leaf that it sees.
    let originals: Vec<usize> =
        (0..outline.uses.len()).filter(|&leaf| outline.uses[leaf] != LeafUse::Ignored).collect();
    let leaves: Vec<Leaf> = originals.iter().map(|&leaf| outline.survey.leaves[leaf].clone()).collect();
    if leaves.is_empty() {
        return Err(refuse("ignores every solid".to_owned(), "narrow the rule that has `role: ignored`"));
    } else if let Some(warning) = super::too_many(&leaves) {
        return Err(vec![Diagnostic::error(warning.message, "ignore its fasteners and electronics with a rule")]);
    }
    let facts = Facts::measure(&leaves, tolerance, true);
    let settled = Settled::of(&outline, &originals, &facts);
    let stated = StatedAxes { up: Some(outline.up.round()), forward: Some(outline.forward.round()) };
    let mut plan = Plan::of(&facts, &settled.constraints, stated);
    warnings.append(&mut plan.warnings);

    let matches = settled.matches(&plan.mechanism, &outline, &facts);
    let mut taken = Names::default();
    for name in &outline.names {
        taken.unique(name);
    }
    let known: Vec<Option<String>> =
        matches.links.iter().map(|link| Some(outline.links[(*link)?].name.clone())).collect();
    let mut names = plan.names(&facts, &known, &mut taken);
    for (name, joint) in names.joints.iter_mut().chain(&mut names.loops).zip(&matches.joints) {
        if let Some(joint) = joint {
            name.clone_from(&outline.joints[*joint].name);
        }
    }

    let tree = OccurrenceTree::new(&outline.survey.leaves);
    let speller = Speller { plan: &plan, names: &names, leaves: &leaves, tree: &tree, guesses: Vec::new() };
    let mut merger =
        Merger { outline: &outline, originals: &originals, matches: &matches, speller, editor, changes: Vec::new() };
    merger.merge().map_err(|error| vec![error])?;
    warnings.retain(|warning| !is_mended(warning, merger.editor.text()));

    let text_after = merger.editor.text().to_owned();
    let bytes = decoded.encode(&text_after);
    if assetbuild_text::decode_yaml(&bytes).text != text_after {
        return Err(refuse("is in an encoding that lacks the letters of a part's name".to_owned(), "save it as UTF-8"));
    }
    let mut guesses = merger.speller.guesses;
    guesses.sort_by_key(|guess| guess.confidence);
    Ok(Updated { text_before: decoded.text.to_string(), text_after, bytes, changes: merger.changes, guesses, warnings })
}

/// Whether a warning is about a line that the new text no longer has, but for a comment.
fn is_mended(warning: &Diagnostic, text: &str) -> bool {
    let is_lost_part = matches!(warning.code, Some(Code::FeatureMissing | Code::PatternUnmatched));
    is_lost_part && warning.place.as_ref().is_some_and(|place| !text.lines().any(|line| *line == *place.text))
}
