//! Turns a recipe, a model or a CAD file into the scene that the viewer draws. It writes only to the cache.

mod file;
mod part;
mod rounds;
mod solids;
mod world;

use std::path::Path;

use assetbuild_digest::Reads;
use assetbuild_model::{Code, Diagnostic};
use assetbuild_parts::Source;
use assetbuild_recipe::{Document, Recipe};
use assetbuild_view::Scene;

use crate::compile::{Role, compile_robot, compile_without_colliders};
use crate::drawing;
use crate::geometry::Surveyor;
use crate::log::{Failure, Log, Outcome};
use crate::reading::{Choices, InputFile};
use crate::runner::Runner;
use crate::scene::SceneCompiler;
use crate::session::Session;

/// The layers that take time to make, and are not always looked at.
#[derive(Clone, Copy)]
pub struct Extras {
    /// How far the colliders stand off the solids.
    pub error: bool,
    /// The bores and shafts.
    pub rounds: bool,
}

impl Extras {
    pub const ALL: Self = Self { error: true, rounds: true };
}

/// A robot's recipe, and a scene that has all but its colliders.
pub struct Sketch {
    pub recipe: Recipe,
    pub scene: Scene,
}

impl Session<'_> {
    /// Previews a robot's recipe without its colliders, which take most of the time. A scene's recipe gives no result,
    /// and no error for that.
    pub fn sketch(&self, path: &Path, choices: &Choices) -> Outcome<Sketch> {
        let input = InputFile::new(path, choices, &self.runner);
        let mut log = Log::default();
        let sketch = sketch_of_input(&input, &self.runner, &mut log);
        let mut sketch = log.settle(sketch).flatten();
        if let Some(Sketch { scene, .. }) = &mut sketch {
            scene.add_markers();
            scene.set_findings(&log.diagnostics, path);
        }
        let Log { steps, diagnostics } = log;
        self.conclude(Outcome { result: sketch, steps, diagnostics, reads: input.reads.list() })
    }

    /// Previews a recipe or a model. There is a scene beside those errors that leave a robot to look at, such as a
    /// missed `expect_mass`.
    pub fn preview(&self, path: &Path, choices: &Choices, extras: Extras) -> Outcome<Scene> {
        let input = InputFile::new(path, choices, &self.runner);
        let mut log = Log::default();
        let scene = scene_of_input(&input, extras, &self.runner, &mut log);
        self.conclude_preview(scene, path, &input.reads, log)
    }

    /// Previews a STEP or mesh file.
    pub fn preview_file(&self, source: &Source) -> Outcome<Scene> {
        let reads = Reads::default();
        let surveyor = Surveyor::new(Some(&self.runner), &reads);
        let survey = surveyor.survey(std::slice::from_ref(source), false);
        let mut log = Log { steps: surveyor.into_steps().collect(), diagnostics: Vec::new() };
        let scene = match survey {
            Ok(mut survey) => {
                log.diagnostics.append(&mut survey.warnings);
                Ok(file::scene(source, &survey))
            }
            Err(error) => Err(error.into()),
        };
        self.conclude_preview(scene, &source.path, &reads, log)
    }

    fn conclude_preview(
        &self,
        scene: Result<Scene, Failure>,
        path: &Path,
        reads: &Reads,
        mut log: Log,
    ) -> Outcome<Scene> {
        let mut scene = log.settle(scene);
        if let Some(scene) = &mut scene {
            scene.add_markers();
            // The log holds no warning about a cache yet, which would not be the model's.
            scene.set_findings(&log.diagnostics, path);
        }
        reads.sought(path);
        Outcome { reads: reads.list(), ..self.conclude_without_output(scene, log) }
    }
}

fn sketch_of_input(input: &InputFile, runner: &Runner, log: &mut Log) -> Result<Option<Sketch>, Failure> {
    let Document::Robot(recipe) = input.read(log)? else { return Ok(None) };
    let mut scene = drawing::scene(Some(&recipe), compile_without_colliders(&recipe, runner, &input.reads, log)?);
    rounds::add(&mut scene, &recipe, &Surveyor::new(Some(runner), &input.reads));
    Ok(Some(Sketch { recipe: *recipe, scene }))
}

fn scene_of_input(input: &InputFile, extras: Extras, runner: &Runner, log: &mut Log) -> Result<Scene, Failure> {
    let document = input.read(log)?;
    // Nothing is written, so no base has to be right.
    log.diagnostics.retain(|each| each.code != Some(Code::BaseGuessed));
    let add_error_layer = |recipe: &Recipe, scene: &mut Scene| -> Result<(), Diagnostic> {
        if extras.error {
            let solids = solids::by_link(recipe, scene, runner, &input.reads)?;
            scene.add_error_layer(&solids, &solids::probes(recipe));
        }
        Ok(())
    };
    match document {
        Document::Scene(spec) => {
            let compiled = SceneCompiler::new(runner, &input.reads).compile(&spec, log)?;
            Ok(world::scene(&spec, compiled, add_error_layer)?)
        }
        Document::Robot(recipe) => {
            let compiled = compile_robot(&recipe, Role::Model, runner, &input.reads, log)?;
            let mut scene = drawing::scene(Some(&recipe), compiled.into_drawable(&recipe)?);
            if extras.rounds {
                rounds::add(&mut scene, &recipe, &Surveyor::new(Some(runner), &input.reads));
            }
            add_error_layer(&recipe, &mut scene)?;
            Ok(scene)
        }
    }
}
