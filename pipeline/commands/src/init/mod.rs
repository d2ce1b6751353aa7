//! Writes a first recipe: a draft from an assembly, or a small example. Every figure is in SI.

mod draft;
pub mod update;

use std::path::{Path, PathBuf};

use assetbuild_authoring::drafting;
pub use assetbuild_authoring::drafting::evidence::Confidence;
use assetbuild_authoring::models::is_model;
pub use assetbuild_authoring::yaml::guesses::Guess;
use assetbuild_build::output::{Guard, OutputFile, Replaces};
use assetbuild_geometry::Vec3;
use assetbuild_model::{Diagnostic, Progress};
pub use assetbuild_recipe::assembly::touching::USUAL_TOLERANCE;
use serde::Serialize;

use crate::{Answer, ShownPath};
pub use draft::{Draft, DraftAxis, DraftJoint, DraftLink, DraftMimic};

const STARTER: &str = include_str!("starter.yaml");

pub struct InitRequest {
    /// A STEP assembly, or a folder of meshes in one set of coordinates. With none, it writes the example.
    pub source: Option<PathBuf>,
    /// The recipe to write. No file is ever replaced.
    pub out: PathBuf,
    /// The name of the length unit of files that have none, and the axis that points up. Each is guessed if `None`.
    pub unit: Option<String>,
    pub up: Option<Vec3>,
    /// How far apart two axes or two faces may be, and still be one.
    pub tolerance: f64,
}

#[derive(Serialize)]
pub struct Initialized {
    pub path: ShownPath,
    /// `None` for the example.
    #[serde(flatten)]
    pub draft: Option<Draft>,
}

pub fn init(request: &InitRequest, progress: &dyn Progress) -> Answer<Initialized> {
    Answer::of(|| {
        let path = &request.out;
        // Nothing is replaced, so no input needs protecting.
        let guard = Guard::new([]);
        guard.permit(path, Replaces::Nothing)?;
        let write = |text: &str| {
            progress.check_cancelled()?;
            guard.write(&[OutputFile { path: path.clone(), bytes: text.as_bytes(), replaces: Replaces::Nothing }])
        };
        let Some(source) = &request.source else {
            write(STARTER)?;
            return Ok(Answer::new(Initialized { path: path.clone().into(), draft: None }, Vec::new()));
        };
        let drafted = draft_recipe(&drafting::Request {
            path: source,
            folder: path.parent().unwrap_or(Path::new("")),
            unit: request.unit.as_deref(),
            up: request.up,
            tolerance: request.tolerance,
        })?;
        write(&drafted.written.text)?;
        let result = Initialized { path: path.clone().into(), draft: Some(Draft::of(&drafted)) };
        Ok(Answer::new(result, drafted.survey.warnings))
    })
}

/// Drafts the recipe of an assembly, and writes nothing.
pub fn draft_recipe(request: &drafting::Request) -> Result<drafting::Drafted, Diagnostic> {
    if is_model(request.path) {
        let message = format!("{} is a model, and not CAD", request.path.display());
        return Err(Diagnostic::error(message, "use `assetbuild import`"));
    }
    drafting::draft(request)
}
