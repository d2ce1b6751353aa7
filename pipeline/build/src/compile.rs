//! From a recipe to its robot, in memory. A build, a view and each object of a scene all come this way.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use assetbuild_digest::{Digest, Reads};
use assetbuild_manifest::{Finding, PartSources, Provenance};
use assetbuild_model::{Assets, Diagnostic, Joint, has_errors};
use assetbuild_recipe::Recipe;

use crate::assemble::{Assembled, MeshCatalog, assemble, geometry_findings, waive, weigh_robot};
use crate::geometry::{Results, Stages, cover_links, measure_overlaps, run_parts, share_budgets, sweep_joints};
use crate::log::{Failure, Log};
use crate::runner::Runner;
use crate::step::{Product, Stage, SubjectKind};
use crate::{provenance, travel};

/// What a robot is compiled as.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A model of its own.
    Model,
    /// An object of a scene. A set may draw thousands that differ, so they are assembled without the cache. A waiver
    /// may be for a pose or a base that this scene does not use, so an unused one gets no warning.
    SceneObject,
}

pub(crate) struct CompiledRobot {
    pub assembled: Assembled,
    pub meshes: Meshes,
    /// The digest of each geometry step's result, by its stage and subject.
    pub geometry: BTreeMap<String, Digest>,
    pub provenance: Provenance,
    /// The warnings about its sources.
    pub source_findings: Vec<Finding>,
    /// By part, the volume within its surface, if it has walls.
    pub solid_volumes: Vec<Option<f64>>,
}

/// All that a view needs of a robot.
pub(crate) struct DrawableRobot {
    pub assembled: Assembled,
    pub assets: Assets,
    /// By part, the volume within its surface if it has walls. It is empty where that is not known.
    pub solid_volumes: Vec<Option<f64>>,
}

impl CompiledRobot {
    pub fn into_drawable(self, recipe: &Recipe) -> Result<DrawableRobot, Diagnostic> {
        let assets = self.meshes.into_assets(recipe)?;
        Ok(DrawableRobot { assembled: self.assembled, assets, solid_volumes: self.solid_volumes })
    }
}

/// A robot's meshes. They are decoded only when some step needs them, as a cached build does not.
pub(crate) enum Meshes {
    Encoded(Results),
    Decoded(MeshCatalog),
}

impl Meshes {
    /// Decodes the meshes if that is yet to be done, and frees the memory that they had before.
    pub fn catalog(&mut self, recipe: &Recipe) -> Result<&mut MeshCatalog, Diagnostic> {
        match self {
            Self::Decoded(catalog) => Ok(catalog),
            Self::Encoded(results) => {
                *self = Self::Decoded(MeshCatalog::new(recipe, results)?);
                self.catalog(recipe)
            }
        }
    }

    pub fn into_assets(mut self, recipe: &Recipe) -> Result<Assets, Diagnostic> {
        Ok(std::mem::take(&mut self.catalog(recipe)?.assets))
    }
}

/// Runs a recipe's geometry steps, weighs and assembles its robot, and logs every finding with the waivers applied.
///
/// `log` must hold only the warnings of reading this recipe. There may be a robot beside errors that leave one to look
/// at, such as a missed `expect_mass`, so a caller that is to write files must look for those in the log.
pub(crate) fn compile_robot(
    recipe: &Recipe,
    role: Role,
    runner: &Runner,
    reads: &Reads,
    log: &mut Log,
) -> Result<CompiledRobot, Failure> {
    let of_reading = Finding::among(&log.diagnostics);
    if role == Role::Model {
        runner.plan(1);
    }
    let mut results = run_parts(recipe, Stages::All, runner, reads, log);
    let as_written = recipe;
    let recipe = &*swept(as_written, role, &results, runner, log)?;
    let weighed = weigh_robot(recipe, &results, log)?;
    cover_links(recipe, &mut results, runner, log)?;
    let formats = if role == Role::Model { &recipe.outputs.formats } else { &BTreeSet::new() };
    share_budgets(recipe, formats, &mut results, runner, log)?;

    let solid_volumes = weighed.solid_volumes();
    let mut sources = PartSources::new();
    for (&(part, stage), finished) in &results.finished {
        provenance::add_source(&mut sources, &recipe.parts[part].name, stage, finished.source);
    }
    let geometry = results.digests(recipe);
    let source_findings = std::mem::take(&mut results.findings);
    let mut meshes = Meshes::Encoded(results);
    let assembled = match role {
        Role::SceneObject => assemble(recipe, weighed, meshes.catalog(recipe)?),
        Role::Model => {
            let masses: Vec<_> = weighed.parts.iter().map(|part| part.body).collect();
            let key = Stage::Assemble.key().with("recipe", recipe).with("geometry", &geometry).with("masses", masses);
            let work = || Ok(Product::of(&assemble(recipe, weighed, meshes.catalog(recipe)?), Vec::new()));
            let (step, done) =
                runner.find_or_run(Stage::Assemble.of(SubjectKind::Model, &recipe.robot.name), key, work)?;
            log.steps.push(step);
            done.result()?
        }
    };
    log.diagnostics.extend(geometry_findings(recipe, &assembled));
    waive(recipe, &mut log.diagnostics, |_| role == Role::Model);
    let provenance = provenance::of_robot(as_written, &of_reading, sources);
    Ok(CompiledRobot { assembled, meshes, geometry, provenance, source_findings, solid_volumes })
}

/// The same with no colliders, and without the checks that need them. It seldom has a step to run after an edit.
pub(crate) fn compile_without_colliders(
    recipe: &Recipe,
    runner: &Runner,
    reads: &Reads,
    log: &mut Log,
) -> Result<DrawableRobot, Failure> {
    let results = run_parts(recipe, Stages::NoColliders, runner, reads, log);
    let mut bare = swept(recipe, Role::SceneObject, &results, runner, log)?.into_owned();
    let weighed = weigh_robot(&bare, &results, log)?;
    waive(recipe, &mut log.diagnostics, |_| false);
    for part in &mut bare.parts {
        part.collision = None;
    }
    let solid_volumes = weighed.solid_volumes();
    let catalog = MeshCatalog::new(&bare, &results)?;
    Ok(DrawableRobot { assembled: assemble(&bare, weighed, &catalog), assets: catalog.assets, solid_volumes })
}

/// The recipe with its joints' free travel, the ranges that it leaves to that, and what its links' parts share.
///
/// A model's meshes need not be solids, so it is not swept. Nor is an object of a scene, unless it depends on the result.
fn swept<'a>(
    recipe: &'a Recipe,
    role: Role,
    results: &Results,
    runner: &Runner,
    log: &mut Log,
) -> Result<Cow<'a, Recipe>, Diagnostic> {
    let needs_travel = recipe.robot.joints.iter().any(Joint::has_open_range) || !recipe.pair_rules.keep.is_empty();
    let is_wanted = recipe.converted_from.is_none() && (role == Role::Model || needs_travel);
    if !is_wanted || has_errors(&log.diagnostics) {
        return Ok(Cow::Borrowed(recipe));
    }
    let travels = sweep_joints(recipe, results, runner, log)?;
    let mut swept = recipe.clone();
    log.diagnostics.extend(travel::apply(&mut swept, travels));
    measure_overlaps(&mut swept, results, runner, log)?;
    Ok(Cow::Owned(swept))
}
