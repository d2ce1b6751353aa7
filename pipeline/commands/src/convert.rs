//! Turns URDF, MJCF and USD files into all three. A model becomes a recipe, and is built as one.

use std::path::PathBuf;

use assetbuild_authoring::models::{Faults, Refit, is_model};
use assetbuild_model::{Diagnostic, Format, Progress};
use assetbuild_parts::{CollisionSettings, VisualSettings};

use crate::build::{Builds, build_files};
use crate::{Answer, Inputs};

pub struct ConvertRequest {
    pub inputs: Inputs,
    /// Each model gets a folder of its name in here.
    pub out: PathBuf,
    /// With none, it writes the usual formats.
    pub formats: Vec<Format>,
    /// Whether to mend what an engine would refuse.
    pub repairs: bool,
    /// How to replace each collision mesh by hulls, if at all.
    pub decomposition: Option<CollisionSettings>,
    /// How to replace all colliders by one budget of new ones, if at all.
    pub refit: Option<Refit>,
    /// How to decimate the visual meshes, if at all.
    pub decimation: Option<VisualSettings>,
}

pub fn convert(request: &ConvertRequest, progress: &dyn Progress) -> Answer<Builds> {
    if let Some(path) = request.inputs.paths.iter().find(|path| !is_model(path)) {
        let remedy = "name a .urdf, .xacro, .xml, .mjcf, .sdf, .usd, .usda, .usdc or .usdz file; `build` takes recipes";
        return Answer::failure(vec![Diagnostic::error(format!("{} is not named as a model", path.display()), remedy)]);
    }
    let mut choices = request.inputs.choices_with_models(if request.repairs { Faults::Repair } else { Faults::Refuse });
    choices.formats = request.formats.clone();
    choices.model_reading.changes.decomposition = request.decomposition.clone();
    choices.model_reading.changes.decimation = request.decimation.clone();
    choices.model_reading.changes.refit = request.refit.clone();
    build_files(&request.inputs, &choices, &request.out, progress)
}
