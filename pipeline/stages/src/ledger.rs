//! What the last build of a recipe read, did and wrote. If no file has changed since, it answers for the next build.

use std::path::{Path, PathBuf};

use assetbuild_cache::{Cache, Digest, Key, Record};
use assetbuild_model::Diagnostic;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::assemble::Report;
use crate::reading::Choices;
use crate::runner::Step;

#[derive(Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// Of all that the build depended on besides files.
    pub context: Option<Digest>,
    pub reads: Vec<(PathBuf, Option<Digest>)>,
    pub name: String,
    /// Within the model's folder.
    pub files: Vec<(String, Digest)>,
    pub steps: Vec<Step>,
    pub diagnostics: Vec<Diagnostic>,
    pub report: Report,
    /// The remote cache that has its steps.
    pub shared_with: Option<Digest>,
}

fn key(recipe: &Path) -> Option<Key> {
    Some(Key::new("build", 1).with("recipe", recipe.canonicalize().ok()?.to_str()?))
}

/// Reading a recipe and checking it have no version of their own, so the program's file stands for them.
pub(crate) fn context(recipe: &Path, choices: &Choices) -> Option<Digest> {
    (!choices.takes_models).then_some(())?;
    let program = std::env::current_exe().ok()?.metadata().ok()?;
    let all = (
        program.len(),
        program.modified().ok()?,
        recipe,
        &choices.variants,
        &choices.formats,
        &choices.sampling,
        choices.count,
    );
    Some(Digest::of(format!("{all:?}").as_bytes()))
}

/// Whether any of the files is not as it was.
pub fn have_changed(reads: &[(PathBuf, Option<Digest>)]) -> bool {
    reads.par_iter().any(|(path, digest)| Digest::of_file(path).ok() != *digest)
}

impl Ledger {
    pub fn load(cache: &Cache, recipe: &Path) -> Option<Self> {
        let record = cache.record(key(recipe)?.digest())?;
        postcard::from_bytes(&cache.blob(record.outputs.first()?.1)?).ok()
    }

    /// It only saves time, so a failure is passed over.
    pub fn store(&self, cache: &Cache, recipe: &Path) {
        if let Some((key, bytes)) = key(recipe).zip(postcard::to_stdvec(self).ok()) {
            let (outputs, uses) = (vec![("ledger".into(), Digest::of(&bytes))], self.steps.iter().map(|step| step.key));
            _ = cache.put(&Record { key, outputs, warnings: Vec::new(), uses: uses.collect() }, &[bytes]);
        }
    }

    /// Whether a build would write just what is in `out`.
    pub fn holds(&self, context: Option<Digest>, out: &Path) -> bool {
        let folder = out.join(&self.name);
        let is_whole = |(path, digest): &(String, Digest)| Digest::of_file(&folder.join(path)).ok() == Some(*digest);
        context.is_some_and(|context| self.context == Some(context))
            && !crate::output::is_staging(out)
            && !have_changed(&self.reads)
            && self.files.par_iter().all(is_whole)
    }
}
