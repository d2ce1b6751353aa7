//! Mends the inertials of a URDF, and leaves every other byte.

use std::path::{Path, PathBuf};

pub use assetbuild_authoring::models::fix::Afresh;
use assetbuild_authoring::models::{self, ModelReading};
use assetbuild_build::output::{Guard, OutputFile, Replaces};
use assetbuild_model::Progress;
use serde::Serialize;

use crate::{Answer, ShownPath};

pub struct FixRequest<'a> {
    pub file: PathBuf,
    pub destination: Destination,
    pub afresh: Afresh<'a>,
    pub model_reading: ModelReading,
}

/// Where the mended URDF goes.
pub enum Destination {
    /// Only the difference is returned.
    Nowhere,
    InPlace,
    File(PathBuf),
}

#[derive(Serialize)]
pub struct Fixed {
    /// The links whose inertials changed.
    pub links: Vec<String>,
    /// A unified diff, which is empty if nothing changed.
    pub diff: String,
    /// The file that was written, if any was.
    pub path: Option<ShownPath>,
}

pub fn fix(request: &FixRequest, progress: &dyn Progress) -> Answer<Fixed> {
    Answer::of(|| {
        let fixed = match models::fix::fix(&request.file, &request.model_reading, &request.afresh) {
            Ok(fixed) => fixed,
            Err(diagnostics) => return Ok(Answer::failure(diagnostics)),
        };
        progress.check_cancelled()?;
        let before = &fixed.text_before;
        let after = &fixed.text_after;
        let target = match &request.destination {
            Destination::File(path) => Some(path.clone()),
            Destination::InPlace if before != after => Some(request.file.clone()),
            Destination::InPlace | Destination::Nowhere => None,
        };
        if let Some(path) = target.clone() {
            // The URDF itself is no protected input, as replacing it is what the user may ask for.
            let guard = Guard::new(fixed.meshes.iter().cloned());
            guard.write(&[OutputFile { path, bytes: &fixed.bytes, replaces: Replaces::AnyFile }])?;
        }
        let result = Fixed {
            links: fixed.reports.iter().filter_map(|report| report.link.clone()).collect(),
            diff: unified_diff(&request.file, before, after),
            path: target.map(ShownPath::from),
        };
        Ok(Answer::new(result, fixed.reports))
    })
}

/// The difference between two texts of a file, as `patch` reads it.
pub(crate) fn unified_diff(path: &Path, before: &str, after: &str) -> String {
    let name = path.display().to_string();
    similar::TextDiff::from_lines(before, after).unified_diff().header(&name, &name).to_string()
}
