//! Builds, checks and describes recipes through one cache. Everything runs on the current rayon pool.

use std::path::Path;

use assetbuild_digest::Digest;
use assetbuild_manifest::Manifest;
use assetbuild_model::{Code, Diagnostic, Progress, has_errors};
use assetbuild_recipe::{Document, Recipe};

use crate::assemble::{waive, weigh_robot};
use crate::built::Built;
use crate::caches::{CacheSettings, Caches};
use crate::compile::{Role, compile_robot};
use crate::emit::{emit_robot, emitted_manifest};
use crate::explain::explain;
use crate::geometry::{Stages, run_parts, sweep_joints};
use crate::ledger::{self, Ledger};
use crate::log::{Failure, Log, Outcome, denial};
use crate::reading::{Choices, InputFile, ModelNames};
use crate::runner::Runner;
use crate::step::Done;
use crate::travel;
use crate::{output, scene};

pub struct Session<'a> {
    pub(crate) runner: Runner<'a>,
    names: ModelNames,
}

/// A model whose files are made, and not yet in a folder.
struct Emitted {
    built: Built,
    /// The emit step, whose outputs are the files.
    files: Done,
}

/// A model that is in its folder.
struct Published {
    built: Built,
    /// The files in that folder, by their paths there. A set has none.
    files: Vec<(String, Digest)>,
    /// About the state that the folder was in. A later build must not repeat it.
    warning: Option<Diagnostic>,
}

impl<'a> Session<'a> {
    pub fn new(cache: &CacheSettings, progress: &'a dyn Progress) -> Self {
        Self { runner: Runner { caches: Caches::open(cache), progress }, names: ModelNames::default() }
    }

    /// Lets later models have the names of those built so far.
    pub fn forget_names(&mut self) {
        self.names = ModelNames::default();
    }

    /// Builds a recipe into a folder of its name in `out`. After an error, an earlier model there is whole.
    pub fn build(&mut self, path: &Path, choices: &Choices, out: &Path) -> Outcome<Built> {
        let outcome = match Ledger::load(&self.runner.caches.local, path) {
            Some(ledger) if self.can_repeat(&ledger, path, choices, out) => self.repeat(ledger, path),
            earlier => self.build_afresh(path, choices, out, earlier),
        };
        self.conclude(outcome)
    }

    fn can_repeat(&self, ledger: &Ledger, path: &Path, choices: &Choices, out: &Path) -> bool {
        let name = &ledger.built.name;
        let would_be_denied = choices.denies_warnings && denial(name, &ledger.diagnostics).is_some();
        !self.names.has(name) && !would_be_denied && ledger.holds(ledger::context(path, choices), out)
    }

    /// Answers as the last build did. Only a remote cache that lacks its steps leaves work to do.
    fn repeat(&mut self, mut ledger: Ledger, path: &Path) -> Outcome<Built> {
        self.names.insert(&ledger.built.name, path);
        let shared_with = self.runner.caches.share(&ledger.steps, ledger.upload());
        if shared_with.is_some() && shared_with != ledger.shared_with {
            ledger.shared_with = shared_with;
            ledger.store(&self.runner.caches.local, path);
        }
        outcome_of(ledger)
    }

    fn build_afresh(&mut self, path: &Path, choices: &Choices, out: &Path, earlier: Option<Ledger>) -> Outcome<Built> {
        let caches = &self.runner.caches;
        let input = InputFile::new(path, choices, &self.runner);
        let mut log = Log::default();
        let published = read_and_claim(&input, &mut self.names, &mut log)
            .and_then(|document| publish(document, &input, out, &self.runner, &mut log));
        let published = log.settle(published);
        if choices.explains {
            explain(&mut log.steps, earlier.as_ref().map(|ledger| &ledger.steps[..]), &caches.local);
        }
        let shared_with = caches.share(&log.steps, earlier.as_ref().and_then(Ledger::upload));
        let Log { steps, diagnostics } = log;
        let reads = input.reads.list();
        let Some(Published { built, files, warning }) = published else {
            return Outcome { result: None, steps, diagnostics, reads };
        };
        let is_repeatable = input.knows_its_files() && !files.is_empty();
        let context = if is_repeatable { ledger::context(path, choices) } else { None };
        let ledger = Ledger { context, reads, files, steps, diagnostics, built, shared_with };
        ledger.store(&caches.local, path);
        let mut outcome = outcome_of(ledger);
        outcome.diagnostics.extend(warning);
        outcome
    }

    /// Returns the manifest that a build would write. It writes only to the cache.
    pub fn describe(&mut self, path: &Path, choices: &Choices) -> Outcome<Manifest> {
        let input = InputFile::new(path, choices, &self.runner);
        let mut log = Log::default();
        let manifest = read_and_claim(&input, &mut self.names, &mut log).and_then(|document| {
            let emitted = emit(&document, &input, None, &self.runner, &mut log)?;
            Ok(emitted_manifest(&emitted.files)?)
        });
        let manifest = log.settle(manifest);
        Outcome { reads: input.reads.list(), ..self.conclude_without_output(manifest, log) }
    }

    /// Returns the findings of the checks that need no colliders, and for a scene those of all checks. It writes only
    /// to the cache.
    pub fn check(&self, path: &Path, choices: &Choices) -> Vec<Diagnostic> {
        let input = InputFile::new(path, choices, &self.runner);
        let mut log = Log::default();
        let checked = match input.read_despite_errors(&mut log) {
            Some(Document::Robot(recipe)) => check_robot(&recipe, &input, &self.runner, &mut log),
            Some(Document::Scene(scene)) => scene::check(&scene, &input, &self.runner, &mut log),
            None => Err(Failure::Logged),
        };
        let checked = log.settle(checked);
        self.conclude_without_output(checked, log).diagnostics
    }

    /// Ends work that keeps no ledger. The outcome's `reads` are left empty.
    pub(crate) fn conclude_without_output<T>(&self, result: Option<T>, log: Log) -> Outcome<T> {
        self.runner.caches.share(&log.steps, None);
        self.conclude(Outcome { result, steps: log.steps, diagnostics: log.diagnostics, reads: Vec::new() })
    }

    /// Adds the caches' warnings, and puts the messages in the order of their places.
    pub(crate) fn conclude<T>(&self, mut outcome: Outcome<T>) -> Outcome<T> {
        if outcome.result.is_none()
            && let Err(cancelled) = self.runner.progress.check_cancelled()
        {
            // Every step that was under way has failed with the same cause.
            outcome.diagnostics = vec![cancelled];
        }
        outcome.diagnostics.extend(self.runner.caches.new_warnings());
        outcome.diagnostics.sort_by_cached_key(|each| (each.place.is_none(), each.place.clone()));
        outcome
    }
}

fn outcome_of(ledger: Ledger) -> Outcome<Built> {
    Outcome { result: Some(ledger.built), steps: ledger.steps, diagnostics: ledger.diagnostics, reads: ledger.reads }
}

fn read_and_claim(input: &InputFile, names: &mut ModelNames, log: &mut Log) -> Result<Document, Failure> {
    let document = input.read(log)?;
    names.claim(&document, input.path)?;
    Ok(document)
}

/// Compiles a robot or one scene, and makes its files. `out` is where they are to go, if anywhere.
fn emit(
    document: &Document,
    input: &InputFile,
    out: Option<&Path>,
    runner: &Runner,
    log: &mut Log,
) -> Result<Emitted, Failure> {
    let name = document.name().0.to_owned();
    runner.plan(1);
    match document {
        Document::Robot(recipe) => {
            let mut compiled = compile_robot(recipe, Role::Model, runner, &input.reads, log)?;
            input.choices.accept(&name, log)?;
            let files = emit_robot(recipe, &mut compiled, out.map(|out| out.join(&name)).as_deref(), runner, log)?;
            let mut built = Built { name, report: compiled.assembled.report, scene: None, losses: None };
            if recipe.converted_from.is_some() {
                built.losses = Some(emitted_manifest(&files)?.losses);
            }
            Ok(Emitted { built, files })
        }
        Document::Scene(scene) => {
            let compiled = scene::SceneCompiler::new(runner, &input.reads).compile(scene, log)?;
            input.choices.accept(&name, log)?;
            let files = scene::emit_scene(scene, &compiled, runner, log)?;
            let built = Built { name, report: compiled.report(), scene: Some(compiled.summary(scene)), losses: None };
            Ok(Emitted { built, files })
        }
    }
}

fn publish(
    document: Document,
    input: &InputFile,
    out: &Path,
    runner: &Runner,
    log: &mut Log,
) -> Result<Published, Failure> {
    let Emitted { built, files } = match (document, input.choices.count) {
        (Document::Scene(first), Some(count)) => {
            let name = first.name.clone();
            let (report, scene) = scene::build_set(first, count, input, out, runner, log)?;
            let built = Built { name, report, scene: Some(scene), losses: None };
            return Ok(Published { built, files: Vec::new(), warning: None });
        }
        (document, _) => emit(&document, input, Some(out), runner, log)?,
    };
    runner.progress.check_cancelled()?;
    let guard = input.guard();
    if !input.knows_its_files() {
        output::refuse_inputs_within(&built.folder(out), &guard)?;
    }
    let paths = files.record.outputs.iter().map(|(path, _)| path.as_str());
    let contents: Vec<(&str, &[u8])> = paths.zip(files.blobs.iter().map(Vec::as_slice)).collect();
    let warning = output::publish(out, &built.name, &contents, &guard)?;
    Ok(Published { built, files: files.record.outputs, warning })
}

/// `log` holds what came of reading the recipe.
fn check_robot(recipe: &Recipe, input: &InputFile, runner: &Runner, log: &mut Log) -> Result<(), Failure> {
    // A model's faults are set aside while it is weighed, so that they do not hide its other findings.
    let mut of_reading = std::mem::take(&mut log.diagnostics);
    let results = run_parts(recipe, Stages::InertiaOnly, runner, &input.reads, log);
    let weighed = weigh_robot(recipe, &results, log);
    if weighed.is_ok() && recipe.converted_from.is_none() && !has_errors(&of_reading) {
        // Only the parts that are weighed have been loaded, so a range may be left open that a build would close.
        let travels = sweep_joints(recipe, &results, runner, log)?;
        let findings = travel::apply(&mut recipe.clone(), travels);
        log.diagnostics.extend(findings.into_iter().filter(|finding| finding.code == Some(Code::LinksOverlap)));
    }
    // Nothing is written, so no base has to be right.
    of_reading.retain(|each| each.code != Some(Code::BaseGuessed));
    log.diagnostics.append(&mut of_reading);
    // Only a build has the colliders, and all of the solids, that show whether links meet.
    let needs_build = |code| matches!(code, Code::LinksTouch | Code::LinksOverlap | Code::PartsOverlap);
    waive(recipe, &mut log.diagnostics, |code| weighed.is_ok() && !needs_build(code));
    weighed.map(drop)
}
