//! One recipe, from its file to its folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use assetbuild_cache::Key;
use assetbuild_model::{Diagnostic, Format, Robot};
use assetbuild_recipe::Recipe;

use crate::assemble::{Assembled, Catalog, Report, Weighed, assemble, findings, weigh, with_masses};
use crate::emit::{Note, Provenance, emit};
use crate::parts::{self, Results};
use crate::runner::{Done, Product, Progress, Runner, Stage, Step};
use crate::{audit, budgets, output};

/// Builds recipes into one folder, through one cache.
pub struct Session<'a> {
    out: &'a Path,
    runner: Runner<'a>,
    /// By name in lower case, the recipe of each model built so far.
    built: BTreeMap<String, PathBuf>,
}

/// What the caller asks beyond the recipe.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub variants: Vec<String>,
    /// In place of the recipe's, unless it is empty.
    pub formats: Vec<Format>,
}

#[derive(Default)]
pub struct Outcome {
    /// Of a build: `None` exactly where the diagnostics hold an error.
    pub built: Option<Built>,
    pub steps: Vec<Step>,
    pub diagnostics: Vec<Diagnostic>,
}

pub struct Built {
    pub name: String,
    pub path: PathBuf,
    pub report: Report,
}

/// `ASSETBUILD_CACHE_DIR`, or else a folder in the user's cache folder.
pub fn default_cache_dir() -> PathBuf {
    let named = std::env::var_os("ASSETBUILD_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    named.unwrap_or_else(|| dirs::cache_dir().map_or(".assetbuild-cache".into(), |folder| folder.join("assetbuild")))
}

/// Runs `work` with a pool of so many threads, or of one a core for 0.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    // A waiting thread takes on other work on top of its own stack.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(16 << 20).build();
    pool.map(|pool| pool.install(work))
        .map_err(|error| Diagnostic::error(format!("cannot start threads: {error}"), "use fewer --jobs"))
}

impl<'a> Session<'a> {
    pub fn new(out: &'a Path, cache: &'a Path, progress: &'a dyn Progress) -> Self {
        Self { out, runner: Runner::new(cache, progress), built: BTreeMap::new() }
    }

    /// Runs on the current rayon pool.
    pub fn build(&mut self, path: &Path, choices: &Choices) -> Outcome {
        self.conclude(|session, outcome| {
            session.attempt(path, choices, outcome).map(|built| outcome.built = Some(built))
        })
    }

    /// The checks of a build that need no colliders. It writes only to the cache.
    pub fn check(&mut self, path: &Path, choices: &Choices) -> Outcome {
        self.conclude(|session, outcome| {
            let recipe;
            (recipe, outcome.diagnostics) = assetbuild_recipe::read(path, &choices.variants)?;
            let audited = audited(&recipe, &mut parts::run(&recipe, &session.runner, true), outcome);
            audit::waive(&recipe, &mut outcome.diagnostics, |code| audited.is_ok() && code != "links-touch");
            audited.map(drop)
        })
    }

    fn conclude(&mut self, work: impl FnOnce(&mut Self, &mut Outcome) -> Result<(), Vec<Diagnostic>>) -> Outcome {
        let mut outcome = Outcome::default();
        let errors = work(self, &mut outcome).err();
        outcome.diagnostics.extend(errors.into_iter().flatten());
        outcome.diagnostics.extend(self.runner.trouble.take());
        outcome.diagnostics.sort_by_cached_key(|each| (each.place.is_none(), each.place.clone()));
        outcome
    }

    fn attempt(&mut self, path: &Path, choices: &Choices, outcome: &mut Outcome) -> Result<Built, Vec<Diagnostic>> {
        let mut recipe;
        (recipe, outcome.diagnostics) = assetbuild_recipe::read(path, &choices.variants)?;
        if !choices.formats.is_empty() {
            recipe.outputs.formats = choices.formats.iter().copied().collect();
        }
        let (recipe, name) = (&recipe, &recipe.robot.name);
        if let Some(other) = self.built.insert(name.to_lowercase(), path.to_owned()) {
            let message = format!("{} builds a model called `{name}` too", other.display());
            return Err(vec![Diagnostic::error(message, "give each model its own name").at(&recipe.place)]);
        }
        self.runner.progress.planned(2);
        let mut results = parts::run(recipe, &self.runner, false);
        let (parts, robot) = audited(recipe, &mut results, outcome)?;

        budgets::run(recipe, &mut results, &self.runner).map_err(|error| vec![error])?;
        outcome.steps.append(&mut results.steps);

        let of_parts: Vec<_> =
            results.finished.iter().map(|(&(part, stage), finished)| (part, stage, finished.done.digest())).collect();
        let digests = (of_parts, results.budgets.values().map(Done::digest).collect::<Vec<_>>());
        let catalog = std::cell::LazyCell::new(|| Catalog::new(recipe, &results));
        let mut step = |stage: Stage, key: Key, work: &dyn Fn(&Catalog) -> Product| -> Result<Done, Vec<Diagnostic>> {
            let found = self
                .runner
                .whole_step((stage, name, "model"), key, || catalog.as_ref().map(work).map_err(Clone::clone));
            let (step, done) = found.map_err(|error| vec![error])?;
            outcome.steps.push(step);
            Ok(done)
        };
        let bodies: Vec<_> = parts.iter().map(|part| part.body).collect();
        let key = Stage::Assemble.key().with("recipe", recipe).with("geometry", &digests).with("masses", bodies);
        let done = step(Stage::Assemble, key, &|catalog| {
            Product::of(&assemble(recipe, &parts, robot.clone(), catalog), Vec::new())
        })?;
        let assembled: Assembled = done.result().map_err(|error| vec![error])?;
        match findings(recipe, &assembled) {
            found if found.iter().any(Diagnostic::is_error) => return Err(found),
            warnings => outcome.diagnostics.extend(warnings),
        }
        audit::waive(recipe, &mut outcome.diagnostics, |_| true);
        let notes = Note::of(&outcome.diagnostics);
        let provenance = provenance(recipe, &results);
        let key = Stage::Emit
            .key()
            .with("robot", done.digest())
            .with("geometry", &digests)
            .with("provenance", &provenance)
            .with("findings", &notes);
        let done =
            step(Stage::Emit, key, &|catalog| emit(&assembled, &catalog.assets, &recipe.outputs, &provenance, &notes))?;

        let files: Vec<(&str, &[u8])> =
            done.record.outputs.iter().zip(&done.blobs).map(|((path, _), bytes)| (&path[..], &bytes[..])).collect();
        let path = output::publish(self.out, name, &files).map_err(|error| vec![error])?;
        Ok(Built { name: name.clone(), path, report: assembled.report })
    }
}

/// Weighs the parts and the robot, and adds the findings to `outcome`.
fn audited(
    recipe: &Recipe,
    results: &mut Results,
    outcome: &mut Outcome,
) -> Result<(Vec<Weighed>, Robot), Vec<Diagnostic>> {
    outcome.steps.append(&mut results.steps);
    outcome.diagnostics.append(&mut results.diagnostics);
    let mut parts = Vec::new();
    for (index, part) in recipe.parts.iter().enumerate() {
        let step = results.finished.get(&(index, Stage::Inertia));
        let has_failed =
            step.is_none() && !part.mass.is_zero() && matches!(part.origin, Some(assetbuild_recipe::Origin::File(_)));
        match (!has_failed).then(|| weigh(part, step)) {
            Some(Ok(weighed)) => parts.push(weighed),
            Some(Err(error)) => outcome.diagnostics.push(error),
            None => {}
        }
    }
    if outcome.diagnostics.iter().any(Diagnostic::is_error) {
        return Err(Vec::new());
    }
    let (robot, missed) = with_masses(recipe, &parts);
    outcome.diagnostics.extend(audit::findings(recipe, &parts, &robot));
    if missed.is_empty() { Ok((parts, robot)) } else { Err(missed) }
}

fn provenance(recipe: &Recipe, results: &Results) -> Provenance {
    let loads: Vec<_> = results.finished.values().map(|finished| finished.inputs).collect();
    let inputs = Key::new("inputs", 1)
        .with("recipe", recipe)
        .with("loads", loads)
        .with("versions", Stage::ALL.map(Stage::version));
    let mut provenance = Provenance { inputs: inputs.digest(), sources: BTreeMap::new() };
    for (&(part, stage), finished) in &results.finished {
        provenance.sources.entry(recipe.parts[part].name.clone()).or_default().insert(stage.name(), finished.file);
    }
    provenance
}
