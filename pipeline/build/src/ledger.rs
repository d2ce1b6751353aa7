//! What the last build of a recipe read, did and wrote. If no file has changed since, it answers for the next build.

use std::path::{Path, PathBuf};

use assetbuild_cache::{Cache, Key, Record};
use assetbuild_digest::Digest;
use assetbuild_model::Diagnostic;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::built::Built;
use crate::caches::EarlierUpload;
use crate::output::is_staging;
use crate::reading::Choices;
use crate::step::Step;

/// Reading a recipe and checking it have no version of their own, so a hash of the source stands for them.
const BUILD_ID: &str = env!("BUILD_ID");
/// Raise it whenever the ledger's fields change.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// The digest of all that the build depended on besides files. `None` where that is not known, or where its
    /// files are not, so that the ledger only serves to explain the next build.
    pub context: Option<Digest>,
    pub reads: Vec<(PathBuf, Option<Digest>)>,
    /// The files that it wrote, by their paths within the model's folder.
    pub files: Vec<(String, Digest)>,
    pub steps: Vec<Step>,
    pub diagnostics: Vec<Diagnostic>,
    pub built: Built,
    /// The identity of the remote cache that has its steps.
    pub shared_with: Option<Digest>,
}

fn key(recipe: &Path) -> Option<Key> {
    Some(Key::new("build", VERSION).with("recipe", recipe.canonicalize().ok()?.to_str()?))
}

/// The digest of all that a recipe's build depends on besides files. `None` where models are read.
pub(crate) fn context(recipe: &Path, choices: &Choices) -> Option<Digest> {
    // The two choices that are passed over change only what is said, and the third only how models are read.
    let Choices {
        variants,
        formats,
        denies_warnings: _,
        explains: _,
        takes_models,
        model_reading: _,
        sampling,
        count,
        unsaved,
    } = choices;
    if *takes_models || !unsaved.is_empty() {
        return None;
    }
    Some(Digest::of(format!("{BUILD_ID} {recipe:?} {variants:?} {formats:?} {sampling:?} {count:?}").as_bytes()))
}

/// Whether any of the files is not as it was. A digest of `None` stands for a missing file.
pub fn have_changed(reads: &[(PathBuf, Option<Digest>)]) -> bool {
    reads.par_iter().any(|(path, digest)| Digest::of_file(path).ok() != *digest)
}

impl Ledger {
    pub fn load(cache: &Cache, recipe: &Path) -> Option<Self> {
        let record = cache.record(key(recipe)?.digest())?;
        postcard::from_bytes(&cache.blob(record.outputs.first()?.1)?).ok()
    }

    /// The ledger only saves time, so a failure to store it is passed over.
    pub fn store(&self, cache: &Cache, recipe: &Path) {
        let (Some(key), Ok(bytes)) = (key(recipe), postcard::to_stdvec(self)) else { return };
        let record = Record {
            key,
            outputs: vec![("ledger".into(), Digest::of(&bytes))],
            warnings: Vec::new(),
            uses: self.steps.iter().map(|step| step.key).collect(),
        };
        _ = cache.put(&record, &[bytes]);
    }

    /// Whether a build in this context would write just what is in `out`.
    pub fn holds(&self, context: Option<Digest>, out: &Path) -> bool {
        let folder = self.built.folder(out);
        let is_whole = |(path, digest): &(String, Digest)| Digest::of_file(&folder.join(path)).ok() == Some(*digest);
        context.is_some()
            && self.context == context
            && !is_staging(out)
            && !have_changed(&self.reads)
            && self.files.par_iter().all(is_whole)
    }

    pub fn upload(&self) -> Option<EarlierUpload<'_>> {
        Some(EarlierUpload { remote: self.shared_with?, steps: &self.steps })
    }
}
