//! What the geometry steps of one recipe gave.

use std::collections::BTreeMap;
use std::sync::Arc;

use assetbuild_digest::Digest;
use assetbuild_manifest::Finding;
use assetbuild_model::Format;
use assetbuild_recipe::Recipe;

use super::sharing::Shared;
use super::tasks::LoadSummary;
use crate::step::{Done, Stage, encode};

/// A finished step of a part, with what is known of the file that it came from.
#[derive(Clone)]
pub(crate) struct Finished {
    pub done: Arc<Done>,
    pub summary: LoadSummary,
    /// The digest of the file with its side files.
    pub source: Digest,
    /// The digest of what that file loaded as.
    pub geometry: Digest,
}

#[derive(Default)]
pub(crate) struct Results {
    /// By the part's index and the stage. A step that failed is missing.
    pub finished: BTreeMap<(usize, Stage), Finished>,
    /// By the link's index, the colliders of those that have one budget of hulls.
    pub budgets: BTreeMap<usize, Done>,
    /// The colliders of the robot's own budget under `None`, and those of each format that needs simpler ones.
    pub shared: BTreeMap<Option<Format>, Shared>,
    /// The steps' warnings, in the order of the parts.
    pub findings: Vec<Finding>,
}

impl Results {
    pub fn get(&self, part: usize, stage: Stage) -> Option<&Finished> {
        self.finished.get(&(part, stage))
    }

    /// The digest of each result, by its stage and subject.
    pub fn digests(&self, recipe: &Recipe) -> BTreeMap<String, Digest> {
        let mut digests = BTreeMap::new();
        for (&(part, stage), finished) in &self.finished {
            digests.insert(format!("{} {}", stage.name(), recipe.parts[part].name), finished.done.digest());
        }
        for (&link, done) in &self.budgets {
            digests.insert(format!("budget {}", recipe.links[link].name), done.digest());
        }
        for (format, shared) in &self.shared {
            digests.insert(
                format!("colliders of {}", format.map_or("the robot", Format::title)),
                Digest::of(&encode(shared)),
            );
        }
        digests
    }
}
