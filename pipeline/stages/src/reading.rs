//! Reads a recipe or a model as the caller asks.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assetbuild_cache::Reads;
use assetbuild_model::{Diagnostic, Format};
use assetbuild_recipe::scene::{ModelOptions, Sampling, Scene};
use assetbuild_recipe::{Document, Reading, Recipe};

use crate::adoption::{Adoption, Faults, is_model};
use crate::runner::{Runner, Step};
use crate::survey::Surveys;

/// What the caller asks beyond the recipe.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub variants: Vec<String>,
    /// In place of the recipe's, unless it is empty.
    pub formats: Vec<Format>,
    /// A warning about the model fails its build. One about a cache does not.
    pub denies_warnings: bool,
    pub explains: bool,
    /// The command takes URDF, MJCF and USD in place of a recipe.
    pub takes_models: bool,
    /// How to read those, and the ones that a scene places.
    pub adoption: Adoption,
    pub sampling: Sampling,
    /// A scene becomes a set of so many, from the seed on.
    pub count: Option<u64>,
}

/// An assembly is read through the runner if there is one, and its steps are added to those given.
type Cached<'a> = Option<(&'a Runner<'a>, &'a mut Vec<Step>)>;
type Read<T> = (Option<T>, Vec<Diagnostic>);

/// Of one file, for any number of seeds.
pub(crate) struct Reader<'a> {
    pub path: &'a Path,
    pub choices: &'a Choices,
    pub reads: Arc<Reads>,
    /// Those that a scene has placed. They are slow to read.
    models: RefCell<Vec<(PathBuf, ModelOptions, Read<Recipe>)>>,
}

fn refusing_errors<T>(read: Read<T>) -> Result<(T, Vec<Diagnostic>), Vec<Diagnostic>> {
    match read {
        (Some(found), warnings) if !warnings.iter().any(Diagnostic::is_error) => Ok((found, warnings)),
        (_, all) => Err(all),
    }
}

impl<'a> Reader<'a> {
    pub fn new(path: &'a Path, choices: &'a Choices) -> Self {
        Self { path, choices, reads: Arc::default(), models: RefCell::default() }
    }

    /// What a model reads through xacro, USD and the search for packages is not known.
    pub fn knows_its_files(&self) -> bool {
        !self.choices.takes_models && self.models.borrow().is_empty()
    }

    pub fn read(&self, cached: Cached) -> Result<(Document, Vec<Diagnostic>), Vec<Diagnostic>> {
        refusing_errors(self.read_despite_errors(cached))
    }

    pub fn read_despite_errors(&self, cached: Cached) -> Read<Document> {
        self.draw(self.choices.sampling.seed, true, cached)
    }

    /// A scene that was read before, with another seed.
    pub fn redraw(&self, seed: u64, cached: Cached) -> Result<(Box<Scene>, Vec<Diagnostic>), Vec<Diagnostic>> {
        match refusing_errors(self.draw(seed, false, cached))? {
            (Document::Scene(scene), warnings) => Ok((scene, warnings)),
            _ => {
                Err(vec![Diagnostic::error(format!("{} is no longer a scene", self.path.display()), "build it again")])
            }
        }
    }

    fn draw(&self, seed: u64, probes: bool, cached: Cached) -> Read<Document> {
        let (Self { path, choices, reads, .. }, (runner, steps)) = (self, cached.unzip());
        let surveys = Surveys::new(runner, Some(reads));
        let (mut document, mut diagnostics) = if !is_model(path) {
            let reading = Reading {
                variants: &choices.variants,
                sampling: Sampling { seed, ..choices.sampling.clone() },
                probes,
                reads,
                surveyor: &|sources, more| surveys.run(sources, more),
                modeller: &|path, options| self.model(path, options),
            };
            assetbuild_recipe::read(path, &reading).map_or_else(|all| (None, all), |(found, all)| (Some(found), all))
        } else if choices.takes_models {
            reads.sought(path);
            let (recipe, found) = choices.adoption.read(path);
            (recipe.map(Box::new).map(Document::Robot), found)
        } else {
            let message = format!("{} is a model, and not a recipe", path.display());
            (None, vec![Diagnostic::error(message, "use `assetbuild convert` or `assetbuild import`")])
        };
        steps.into_iter().zip([surveys]).for_each(|(steps, surveys)| steps.extend(surveys.into_steps()));
        let formats = choices.formats.iter().copied().collect();
        match document.as_mut().filter(|_| !choices.formats.is_empty()) {
            Some(Document::Robot(recipe)) => recipe.outputs.formats = formats,
            Some(Document::Scene(scene)) => diagnostics.extend(scene.restrict(&formats)),
            None => {}
        }
        (document, diagnostics)
    }

    fn model(&self, path: &Path, options: &ModelOptions) -> Read<Recipe> {
        let mut models = self.models.borrow_mut();
        if let Some((.., known)) = models.iter().find(|known| known.0 == path && known.1 == *options) {
            return known.clone();
        }
        let mut adoption = self.choices.adoption.clone();
        (adoption.faults, adoption.changes) =
            (if options.repairs { Faults::Repair } else { Faults::Refuse }, Default::default());
        adoption.changes.base = options.base;
        adoption.settings.packages = assetbuild_formats::read::Packages::new(options.packages.clone());
        let found = adoption.read(path);
        models.push((path.to_owned(), options.clone(), found.clone()));
        found
    }
}
