//! Building and checking recipes.

use std::ops::Range;
use std::path::{Path, PathBuf};

use assetbuild_commands::Answer;
use assetbuild_commands::build::{BuildRequest, Builds, BuiltModel};
use assetbuild_model::Progress;

use super::build_options::BuildOptions;
use super::messages::{Error, Message};
use super::work::run;

/// What stands for the file's name in the messages about a recipe that is in no file.
const NO_FILE: &str = "<recipe>";

/// A recipe, in a file or in memory. Any path converts into one.
///
/// ```
/// use assetbuild::{BuildOptions, Recipe};
///
/// let text = "name: cup\nlinks: {body: {source: cup.step, mass: 120 g}}";
/// # let cache = tempfile::tempdir()?;
/// let options = BuildOptions::new();
/// # let options = options.cache_dir(cache.path());
/// assetbuild::check(Recipe::from_text(text, "assets"), &options)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) path: PathBuf,
    pub(crate) text: Option<String>,
}

impl Recipe {
    /// A recipe that is in no file. `text` is YAML or JSON, and the paths in it are relative to `folder`.
    pub fn from_text(text: impl Into<String>, folder: impl AsRef<Path>) -> Self {
        Self { path: folder.as_ref().join(NO_FILE), text: Some(text.into()) }
    }
}

impl<P: AsRef<Path>> From<P> for Recipe {
    fn from(path: P) -> Self {
        Self { path: path.as_ref().to_owned(), text: None }
    }
}

/// A model that [`build`] or [`convert`](crate::convert) wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// The recipe's `name`.
    pub name: String,
    /// The folder that holds `NAME.urdf`, `NAME.xml`, `NAME.usda` and `manifest.json`. A scene has no URDF.
    pub path: PathBuf,
    /// Of all links together, in kg.
    pub mass: f64,
    /// What the user should know of the result.
    pub warnings: Vec<Message>,
}

impl Model {
    pub(crate) fn of((model, warnings): (BuiltModel, Vec<Message>)) -> Self {
        Self { name: model.built.name, path: model.path, mass: model.built.report.mass, warnings }
    }
}

/// Runs a command that builds one file, and returns its model with its warnings.
pub fn build_one(
    options: &BuildOptions,
    command: impl FnOnce(&dyn Progress) -> Answer<Builds> + Send,
) -> Result<(BuiltModel, Vec<Message>), Error> {
    run(options.jobs, || {
        let answer = command(&options.observed.tally());
        match answer.result.and_then(|mut result| result.builds.pop()?.model) {
            Some(model) => Answer::new(model, answer.diagnostics),
            None => Answer::failure(answer.diagnostics),
        }
    })
}

/// Builds one recipe: a robot, or the scene of one seed. The [crate's example](crate) calls it.
///
/// # Errors
///
/// If the recipe or a source is wrong, or the output cannot be written. An earlier model then stays whole.
pub fn build(recipe: impl Into<Recipe>, options: &BuildOptions) -> Result<Model, Error> {
    let request = options.request(&recipe.into())?;
    build_one(options, |progress| assetbuild_commands::build::build(&request, progress)).map(Model::of)
}

/// The scenes that [`build_scenes`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SceneSet {
    /// One for each seed, in order.
    pub scenes: Vec<Scene>,
    /// What the user should know of them.
    pub warnings: Vec<Message>,
}

/// One scene of a set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The recipe's `name`.
    pub name: String,
    /// The folder that holds `NAME.xml`, `NAME.usda` and `manifest.json`. It is `OUT/NAME/sets/SPLIT/SEED`.
    pub path: PathBuf,
    /// What it was drawn with.
    pub seed: u64,
}

/// Builds a scene for each of up to a million seeds, round one copy of their meshes. The options' own seed is not used.
///
/// ```
/// use assetbuild::BuildOptions;
///
/// # let folder = tempfile::tempdir()?;
/// let options = BuildOptions::new().split("train");
/// # let options = options.out(folder.path().join("build")).cache_dir(folder.path().join("cache"));
/// let set = assetbuild::build_scenes("recipes/scenes/terrain.yaml", 10..12, &options)?;
/// assert!(set.scenes[1].path.ends_with("terrain/sets/train/11"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`build`], and if the recipe is no scene. The scenes before the one that failed stay written.
pub fn build_scenes(recipe: impl Into<Recipe>, seeds: Range<u64>, options: &BuildOptions) -> Result<SceneSet, Error> {
    let count = seeds.end.saturating_sub(seeds.start);
    if !(1..=BuildRequest::MOST_SCENES).contains(&count) {
        let remedy = format!("give from 1 to {} seeds", BuildRequest::MOST_SCENES);
        return Err(Error::new(format!("a set cannot have {count} scenes"), remedy));
    }
    let mut request = options.request(&recipe.into())?;
    request.inputs.sampling.seed = seeds.start;
    request.count = Some(count);
    let (BuiltModel { path, built }, warnings) =
        build_one(options, |progress| assetbuild_commands::build::build(&request, progress))?;
    if built.scene.is_none() {
        let cause = format!("`{}` is a robot, and not a scene, so it was built once", built.name);
        return Err(Error::new(cause, "place it among a scene's `objects`, or call `build`"));
    }
    let scene = |seed: u64| Scene { name: built.name.clone(), path: path.join(seed.to_string()), seed };
    Ok(SceneSet { scenes: seeds.map(scene).collect(), warnings })
}

/// Looks for physical mistakes in a recipe, or in a URDF, xacro, MJCF, SDFormat or USD file. It writes no model, and
/// returns the warnings that the recipe does not waive.
///
/// ```
/// use assetbuild::BuildOptions;
///
/// # let cache = tempfile::tempdir()?;
/// let options = BuildOptions::new();
/// # let options = options.cache_dir(cache.path());
/// assert!(assetbuild::check("recipes/cartpole.yaml", &options)?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If it finds any error. [`Error::warnings`] then has the warnings.
pub fn check(recipe_or_model: impl Into<Recipe>, options: &BuildOptions) -> Result<Vec<Message>, Error> {
    let inputs = options.inputs(&recipe_or_model.into())?;
    let (_, warnings) = run(options.jobs, || assetbuild_commands::check::check(&inputs, &options.observed.tally()))?;
    Ok(warnings)
}
