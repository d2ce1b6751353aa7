//! The recipes or models that a command is to work on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use assetbuild_authoring::models::{Faults, ModelReading};
use assetbuild_build::{CacheSettings, Choices};
use assetbuild_engines::Python;
use assetbuild_model::Diagnostic;
use assetbuild_recipe::Unsaved;
use assetbuild_recipe::scene::Sampling;

pub const USUAL_RECIPE: &str = "assetbuild.yaml";
const USUAL_FOLDER: &str = "recipes";

#[derive(Clone)]
pub struct Inputs {
    /// Files, or folders of recipes. With none, it is `assetbuild.yaml` or else the recipes in `recipes/`.
    pub paths: Vec<PathBuf>,
    /// The variants of a recipe to apply, in order.
    pub variants: Vec<String>,
    pub sampling: Sampling,
    pub cache: CacheSettings,
    /// How to read URDF, MJCF and USD. Each command decides what happens to a model's faults.
    pub model_reading: ModelReading,
    /// The text of each recipe that is in no file.
    pub unsaved: Unsaved,
}

impl Inputs {
    /// Takes every default.
    pub fn new(paths: Vec<PathBuf>, cache: CacheSettings) -> Self {
        let python = Python::of_environment(cache.folder.clone());
        let model_reading = ModelReading { python, ..ModelReading::default() };
        Self {
            paths,
            variants: Vec::new(),
            sampling: Sampling::default(),
            cache,
            model_reading,
            unsaved: Unsaved::default(),
        }
    }

    /// The choices of a command that takes only recipes.
    pub(crate) fn choices(&self) -> Choices {
        Choices {
            variants: self.variants.clone(),
            sampling: self.sampling.clone(),
            model_reading: self.model_reading.clone(),
            unsaved: self.unsaved.clone(),
            ..Choices::default()
        }
    }

    /// The choices of a command that takes models too.
    pub(crate) fn choices_with_models(&self, faults: Faults) -> Choices {
        let mut choices = Choices { takes_models: true, ..self.choices() };
        choices.model_reading.faults = faults;
        choices
    }
}

/// Returns the paths that are given, or else the usual one that exists.
pub(crate) fn or_usual(given: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    if !given.is_empty() {
        return Ok(given.to_vec());
    }
    match [USUAL_RECIPE, USUAL_FOLDER].into_iter().map(PathBuf::from).find(|path| path.exists()) {
        Some(usual) => Ok(vec![usual]),
        None => Err(Diagnostic::error(
            format!("there is no {USUAL_RECIPE} and no {USUAL_FOLDER}/ here"),
            "name a recipe, as in `assetbuild build robot.yaml`",
        )),
    }
}

/// Returns the files that some paths stand for, each once.
pub(crate) fn input_files(given: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut files = Vec::new();
    let mut seen = BTreeSet::new();
    for path in or_usual(given)? {
        let found = if path.is_dir() { recipes_in(&path)? } else { vec![path] };
        for file in found {
            if seen.insert(file.canonicalize().unwrap_or(file.clone())) {
                files.push(file);
            }
        }
    }
    Ok(files)
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(crate) fn is_named_as_recipe(path: &Path) -> bool {
    has_extension(path, "yaml") || has_extension(path, "yml")
}

fn recipes_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut recipes = Vec::new();
    for entry in folder.read_dir().map_err(|error| Diagnostic::io("list", folder, &error))?.flatten() {
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && is_named_as_recipe(&path) && path.is_file() {
            recipes.push(path);
        }
    }
    if recipes.is_empty() {
        let message = format!("{} holds no .yaml file", folder.display());
        return Err(Diagnostic::error(message, "name a recipe, or a folder of them"));
    }
    recipes.sort();
    Ok(recipes)
}

/// A folder that is deleted when it is dropped.
pub(crate) fn scratch_folder() -> Result<tempfile::TempDir, Diagnostic> {
    tempfile::tempdir().map_err(|error| Diagnostic::io("create a folder in", &std::env::temp_dir(), &error))
}
