//! A model's manifest: sealed with its own digest when written, and held against the files when read.

use std::fs;
use std::path::{Component, Path, PathBuf};

use assetbuild_cache::Digest;
use assetbuild_model::Diagnostic;
use rayon::prelude::*;
use serde_json::Value;

use crate::load::with_line_feeds;

pub const MANIFEST: &str = "manifest.json";
pub(crate) const VERSION: u64 = 1;

pub struct Manifest {
    pub fields: Value,
    is_edited: bool,
}

/// Adds `digest`, which is that of the text with this field empty.
pub(crate) fn sealed(mut fields: Value) -> String {
    fields["digest"] = "".into();
    fields["digest"] = Digest::of(format!("{fields:#}\n").as_bytes()).to_string().into();
    format!("{fields:#}\n")
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(MANIFEST);
        let bytes = fs::read(&path).map_err(|error| Diagnostic::io("read", &path, &error))?;
        Self::parse(bytes).map_err(|error| error.about(path.display()))
    }

    pub(crate) fn parse(bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let refused = |cause: String| Diagnostic::error(cause, "build the model again");
        let text = String::from_utf8_lossy(&with_line_feeds(bytes)).into_owned();
        let fields: Value = serde_json::from_str(text.trim_start_matches('\u{FEFF}'))
            .map_err(|error| refused(format!("it is not valid JSON: {error}")))?;
        if fields["generator"] != "assetbuild" {
            return Err(refused("assetbuild did not write it".into()));
        } else if fields["manifest_version"].as_u64().is_some_and(|version| version > VERSION) {
            return Err(Diagnostic::error("a later assetbuild wrote it", "upgrade assetbuild"));
        }
        let seal = fields["digest"].as_str().unwrap_or_default();
        Ok(Self { is_edited: Digest::of(text.replace(seal, "").as_bytes()).to_string() != seal, fields })
    }

    /// Those that stay within the folder, with their digests.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &str)> {
        let files = self.fields["files"].as_object().into_iter().flatten();
        let files = files.map(|(path, digest)| (Path::new(path), digest.as_str().unwrap_or_default()));
        files.filter(|(path, _)| path.components().all(|segment| matches!(segment, Component::Normal(_))))
    }

    /// The files in `folder` that are missing or not as they were written. Line ends do not count.
    pub fn altered(&self, folder: &Path) -> Vec<PathBuf> {
        let is_whole = |path: &Path, digest: &str| {
            let matches = |found: Digest| found.to_string() == digest;
            Digest::of_file(path).is_ok_and(|found| {
                matches(found) || fs::read(path).is_ok_and(|bytes| matches(Digest::of(&with_line_feeds(bytes))))
            })
        };
        let files: Vec<_> = self.files().map(|(path, digest)| (folder.join(path), digest)).collect();
        let altered = files.into_par_iter().filter(|(path, digest)| !is_whole(path, digest)).map(|(path, _)| path);
        altered.chain(self.is_edited.then(|| folder.join(MANIFEST))).collect()
    }
}
