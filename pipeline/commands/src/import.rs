//! Writes a recipe for a URDF, MJCF or USD file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use assetbuild_authoring::models::{self, Faults, ModelReading};
use assetbuild_build::output::{Guard, OutputFile, Replaces};
use assetbuild_model::{Diagnostic, Progress, Severity};
use assetbuild_recipe::Reading;
use assetbuild_recipe::survey::Survey;
use serde::Serialize;

use crate::{Answer, ShownPath};

pub struct ImportRequest {
    pub file: PathBuf,
    /// The recipe to write. No file is ever replaced.
    pub out: PathBuf,
    /// Whether to mend what an engine would refuse.
    pub repairs: bool,
    /// Where parts explain a link's inertial, whether to write their masses in its place.
    pub uses_part_masses: bool,
    pub model_reading: ModelReading,
}

#[derive(Serialize)]
pub struct Imported {
    pub path: ShownPath,
    /// The masses of parts that explain the links' inertials.
    pub part_masses: Vec<PartMass>,
    /// How well they do, if there are any.
    #[serde(skip)]
    pub mass_fit: Option<MassFit>,
    /// A line for each feature of the model that the recipe lacks.
    pub omitted: BTreeSet<String>,
}

#[derive(Serialize)]
pub struct PartMass {
    pub part: String,
    pub mass: f64,
}

pub struct MassFit {
    /// The number of links that the parts' masses explain.
    pub links: usize,
    /// The largest share of a link's moments that they leave unexplained.
    pub misfit: f64,
}

pub fn import(request: &ImportRequest, progress: &dyn Progress) -> Answer<Imported> {
    Answer::of(|| {
        let folder = request.out.parent().unwrap_or(Path::new(""));
        let faults = if request.repairs { Faults::Repair } else { Faults::Refuse };
        let reading = ModelReading { faults, ..request.model_reading.clone() };
        let imported = match models::import::import(&request.file, &reading, folder, request.uses_part_masses, progress)
        {
            Ok(imported) => imported,
            Err(diagnostics) => return Ok(Answer::failure(diagnostics)),
        };
        progress.check_cancelled()?;

        let mut files = Vec::new();
        for (name, bytes) in &imported.files {
            files.push(OutputFile { path: folder.join(name), bytes, replaces: Replaces::Nothing });
        }
        files.push(OutputFile {
            path: request.out.clone(),
            bytes: imported.text.as_bytes(),
            replaces: Replaces::Nothing,
        });
        Guard::new([request.file.clone()]).write(&files)?;

        let mut result = Imported {
            path: request.out.clone().into(),
            part_masses: Vec::new(),
            mass_fit: None,
            omitted: BTreeSet::new(),
        };
        for omission in imported.recipe.robot.omissions.iter().filter(|omission| omission.kept_in.is_none()) {
            result.omitted.insert(format!("{} ({}): {}", omission.feature, omission.subject, omission.effect));
        }
        if let Some(recovered) = &imported.recovered {
            for (&part, &mass) in &recovered.masses {
                result.part_masses.push(PartMass { part: imported.recipe.parts[part].name.clone(), mass });
            }
            result.mass_fit = Some(MassFit { links: recovered.links.len(), misfit: recovered.misfit });
        }
        let mut warnings = imported.warnings;
        warnings.extend(faults_as_recipe(&request.out, &reading, progress));
        Ok(Answer::new(result, warnings))
    })
}

/// A recipe is held to more than a model is. This reads the new one, and warns of what would stop its build.
fn faults_as_recipe(recipe: &Path, model_reading: &ModelReading, progress: &dyn Progress) -> Vec<Diagnostic> {
    let reading = Reading {
        variants: &[],
        sampling: Default::default(),
        probes: false,
        reads: &Default::default(),
        unsaved: &Default::default(),
        surveyor: &|sources, _| Survey::rough(sources),
        modeller: &|path, _| model_reading.read(path, progress),
    };
    let Err(diagnostics) = assetbuild_recipe::read(recipe, &reading) else { return Vec::new() };
    let errors = diagnostics.into_iter().filter(Diagnostic::is_error);
    errors.map(|error| Diagnostic { severity: Severity::Warning, ..error.about("mend this before building") }).collect()
}
