//! Which file is to be viewed, and of what kind it is.

use std::path::{Path, PathBuf};

use assetbuild_authoring::models::{Faults, is_model};
use assetbuild_build::{Choices, Extras, Outcome, Session, Sketch};
use assetbuild_digest::Digest;
use assetbuild_manifest::{Kind, StoredManifest};
use assetbuild_model::{Diagnostic, Progress};
use assetbuild_parts::{Source, guarded};
use assetbuild_recipe::Unsaved;
use assetbuild_view::Scene;

use crate::inputs::is_named_as_recipe;
use crate::{Inputs, USUAL_RECIPE};

/// The extensions of a built model's files. MJCF says the most, so it comes first.
const MODEL_EXTENSIONS: [&str; 3] = ["xml", "urdf", "usda"];

#[derive(Clone, Copy, PartialEq)]
pub enum SubjectKind {
    Recipe,
    /// A URDF, MJCF or USD file.
    Model,
    /// A STEP or mesh file.
    Geometry,
}

impl SubjectKind {
    pub fn of(path: &Path) -> Self {
        if is_named_as_recipe(path) {
            Self::Recipe
        } else if is_model(path) {
            Self::Model
        } else {
            Self::Geometry
        }
    }
}

pub struct Subject {
    /// The file, and how to read it if it is a STEP or mesh file.
    pub source: Source,
    /// How to read it if it is a recipe or a model. The paths in here are not used.
    pub inputs: Inputs,
}

impl Subject {
    pub(super) fn preview(&self, extras: Extras, progress: &dyn Progress) -> Outcome<Scene> {
        match SubjectKind::of(&self.source.path) {
            SubjectKind::Geometry => self.in_session(progress, |session| session.preview_file(&self.source)),
            SubjectKind::Recipe | SubjectKind::Model => self.preview_model(extras, progress),
        }
    }

    /// Takes the file for a model if it is named as one, and otherwise for a recipe.
    pub(super) fn preview_model(&self, extras: Extras, progress: &dyn Progress) -> Outcome<Scene> {
        let choices = self.inputs.choices_with_models(Faults::Tolerate);
        self.in_session(progress, |session| session.preview(&self.source.path, &choices, extras))
    }

    /// A recipe with no colliders, as it would be with some files saved.
    pub(super) fn sketch(&self, unsaved: &Unsaved, progress: &dyn Progress) -> Outcome<Sketch> {
        let choices = Choices { unsaved: unsaved.clone(), ..self.inputs.choices_with_models(Faults::Tolerate) };
        self.in_session(progress, |session| session.sketch(&self.source.path, &choices))
    }

    /// A panic becomes an error, so that a live view outlasts it.
    fn in_session<T>(&self, progress: &dyn Progress, work: impl FnOnce(&Session) -> Outcome<T>) -> Outcome<T> {
        let path = &self.source.path;
        let session = Session::new(&self.inputs.cache, progress);
        guarded(|| Ok(work(&session))).unwrap_or_else(|error| Outcome {
            result: None,
            steps: Vec::new(),
            diagnostics: vec![error],
            reads: vec![(path.clone(), Digest::of_file(path).ok())],
        })
    }
}

/// Returns the file that a path stands for: itself, the model in a built folder, or with no path the usual recipe.
pub fn find_subject(given: Option<&Path>) -> Result<PathBuf, Diagnostic> {
    match given {
        Some(folder) if folder.is_dir() => model_in(folder),
        Some(file) => Ok(file.to_owned()),
        None if Path::new(USUAL_RECIPE).exists() => Ok(USUAL_RECIPE.into()),
        None => {
            let remedy = "name a recipe, a model or a CAD file, as in `assetbuild view robot.yaml`";
            Err(Diagnostic::error(format!("there is no {USUAL_RECIPE} here"), remedy))
        }
    }
}

fn model_in(folder: &Path) -> Result<PathBuf, Diagnostic> {
    if let Ok(StoredManifest { manifest, .. }) = StoredManifest::read(folder) {
        if manifest.kind == Kind::Scene {
            let message = format!("{} holds a built scene, which is viewed from its recipe", folder.display());
            return Err(Diagnostic::error(message, "name the recipe, with the same seed and split"));
        }
        let files = MODEL_EXTENSIONS.map(|extension| folder.join(format!("{}.{extension}", manifest.name)));
        if let Some(file) = files.into_iter().find(|file| file.is_file()) {
            return Ok(file);
        }
    }
    let message = format!("{} is a folder, and holds no built model", folder.display());
    Err(Diagnostic::error(message, "name one recipe, model or CAD file, or a folder such as build/NAME"))
}
