//! Reads a recipe or a model as the caller asks.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assetbuild_authoring::models::{Changes, Faults, ModelReading, is_model};
use assetbuild_digest::Reads;
use assetbuild_formats::read::Packages;
use assetbuild_model::{Diagnostic, Format, Progress};
use assetbuild_recipe::scene::{ModelOptions, Sampling, Scene};
use assetbuild_recipe::{Document, Reading, Recipe, Unsaved};

use crate::geometry::Surveyor;
use crate::log::{Failure, Log, denial};
use crate::output::Guard;
use crate::runner::Runner;

/// What the caller asks beyond the recipe.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub variants: Vec<String>,
    /// These replace the recipe's formats, unless there are none.
    pub formats: Vec<Format>,
    /// A warning about the model fails its build. One about a cache does not.
    pub denies_warnings: bool,
    /// Each step that runs says why.
    pub explains: bool,
    /// A URDF, MJCF or USD file may be given in place of a recipe.
    pub takes_models: bool,
    /// How to read such files, and those that a scene places.
    pub model_reading: ModelReading,
    pub sampling: Sampling,
    /// A scene becomes a set of so many, with the seeds from the chosen one on.
    pub count: Option<u64>,
    pub unsaved: Unsaved,
}

impl Choices {
    /// Fails if the log holds an error, or a warning that these choices deny.
    pub(crate) fn accept(&self, model: &str, log: &Log) -> Result<(), Failure> {
        log.stop_on_errors()?;
        if self.denies_warnings
            && let Some(error) = denial(model, &log.diagnostics)
        {
            return Err(error.into());
        }
        Ok(())
    }
}

/// Keeps two recipes of one run from building into the same folder.
#[derive(Default)]
pub(crate) struct ModelNames {
    /// The recipe of each model so far, by the model's name in lower case.
    recipes: BTreeMap<String, PathBuf>,
}

impl ModelNames {
    pub fn has(&self, name: &str) -> bool {
        self.recipes.contains_key(&name.to_lowercase())
    }

    /// Returns the recipe that had this name before, if one did.
    pub fn insert(&mut self, name: &str, recipe: &Path) -> Option<PathBuf> {
        self.recipes.insert(name.to_lowercase(), recipe.to_owned())
    }

    pub fn claim(&mut self, document: &Document, recipe: &Path) -> Result<(), Diagnostic> {
        let (name, place) = document.name();
        let Some(other) = self.insert(name, recipe) else { return Ok(()) };
        let message = format!("{} builds a model called `{name}` too", other.display());
        Err(Diagnostic::error(message, "give each model its own name").at(place))
    }
}

/// A recipe or a model's file, which may be read for any number of seeds.
pub(crate) struct InputFile<'a> {
    pub path: &'a Path,
    pub choices: &'a Choices,
    /// The files that reading and building it have looked for.
    pub reads: Arc<Reads>,
    /// With none, an assembly is surveyed without a cache.
    runner: Option<&'a Runner<'a>>,
    progress: &'a dyn Progress,
    /// The models that a scene has placed. They are slow to read, so each is read once.
    placed_models: RefCell<Vec<PlacedModel>>,
}

struct PlacedModel {
    path: PathBuf,
    options: ModelOptions,
    recipe: Option<Recipe>,
    diagnostics: Vec<Diagnostic>,
}

/// Whether reading a scene also makes sure that no distribution can give a value that is refused.
#[derive(Clone, Copy, PartialEq)]
enum Probing {
    Yes,
    No,
}

impl<'a> InputFile<'a> {
    pub fn new(path: &'a Path, choices: &'a Choices, runner: &'a Runner<'a>) -> Self {
        Self { runner: Some(runner), ..Self::uncached(path, choices, runner.progress) }
    }

    pub fn uncached(path: &'a Path, choices: &'a Choices, progress: &'a dyn Progress) -> Self {
        Self { path, choices, reads: Arc::default(), runner: None, progress, placed_models: RefCell::default() }
    }

    /// Whether [`Self::reads`] is complete. What a model reads through xacro, USD and the search for packages is not
    /// known.
    pub fn knows_its_files(&self) -> bool {
        !self.choices.takes_models && self.placed_models.borrow().is_empty()
    }

    /// A guard for the files that have been read so far.
    pub fn guard(&self) -> Guard {
        Guard::new(self.reads.paths())
    }

    /// Reads the file, and fails if it has any error.
    pub fn read(&self, log: &mut Log) -> Result<Document, Failure> {
        let document = self.read_despite_errors(log);
        log.stop_on_errors()?;
        document.ok_or(Failure::Logged)
    }

    /// A model gives a document whenever its links form a tree, even beside errors.
    pub fn read_despite_errors(&self, log: &mut Log) -> Option<Document> {
        self.draw(self.choices.sampling.seed, Probing::Yes, log)
    }

    /// Reads a scene that was read before, with another seed.
    pub fn redraw(&self, seed: u64, log: &mut Log) -> Result<Box<Scene>, Failure> {
        let document = self.draw(seed, Probing::No, log);
        log.stop_on_errors()?;
        match document {
            Some(Document::Scene(scene)) => Ok(scene),
            _ => {
                Err(Diagnostic::error(format!("{} is no longer a scene", self.path.display()), "build it again").into())
            }
        }
    }

    fn draw(&self, seed: u64, probing: Probing, log: &mut Log) -> Option<Document> {
        let mut document =
            if is_model(self.path) { self.read_model(log)? } else { self.read_recipe(seed, probing, log)? };
        if !self.choices.formats.is_empty() {
            let formats = self.choices.formats.iter().copied().collect();
            match &mut document {
                Document::Robot(recipe) => recipe.outputs.formats = formats,
                Document::Scene(scene) => log.diagnostics.extend(scene.restrict(&formats)),
            }
        }
        Some(document)
    }

    fn read_recipe(&self, seed: u64, probing: Probing, log: &mut Log) -> Option<Document> {
        let surveyor = Surveyor::new(self.runner, &self.reads);
        let reading = Reading {
            variants: &self.choices.variants,
            sampling: Sampling { seed, ..self.choices.sampling.clone() },
            probes: probing == Probing::Yes,
            reads: &self.reads,
            unsaved: &self.choices.unsaved,
            surveyor: &|sources, finds_overlap| surveyor.survey(sources, finds_overlap),
            modeller: &|path, options| self.read_placed_model(path, options),
        };
        let read = assetbuild_recipe::read(self.path, &reading);
        log.steps.extend(surveyor.into_steps());
        match read {
            Ok((document, warnings)) => {
                log.diagnostics.extend(warnings);
                Some(document)
            }
            Err(diagnostics) => {
                log.diagnostics.extend(diagnostics);
                None
            }
        }
    }

    fn read_model(&self, log: &mut Log) -> Option<Document> {
        if !self.choices.takes_models {
            let message = format!("{} is a model, and not a recipe", self.path.display());
            log.diagnostics.push(Diagnostic::error(message, "use `assetbuild convert` or `assetbuild import`"));
            return None;
        }
        self.reads.sought(self.path);
        let (recipe, diagnostics) = self.choices.model_reading.read(self.path, self.progress);
        log.diagnostics.extend(diagnostics);
        Some(Document::Robot(Box::new(recipe?)))
    }

    fn read_placed_model(&self, path: &Path, options: &ModelOptions) -> (Option<Recipe>, Vec<Diagnostic>) {
        let mut placed = self.placed_models.borrow_mut();
        if let Some(known) = placed.iter().find(|known| known.path == path && known.options == *options) {
            return (known.recipe.clone(), known.diagnostics.clone());
        }
        let mut reading = self.choices.model_reading.clone();
        reading.faults = if options.repairs { Faults::Repair } else { Faults::Refuse };
        reading.changes = Changes { base: options.base, ..Changes::default() };
        reading.settings.is_robot_alone = true;
        reading.settings.packages = Packages::new(options.packages.clone());
        let (recipe, diagnostics) = reading.read(path, self.progress);
        placed.push(PlacedModel {
            path: path.to_owned(),
            options: options.clone(),
            recipe: recipe.clone(),
            diagnostics: diagnostics.clone(),
        });
        (recipe, diagnostics)
    }
}
