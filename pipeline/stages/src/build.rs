//! One recipe, from its file to its folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use assetbuild_cache::{Digest, Key};
use assetbuild_model::{Diagnostic, Robot, Severity, counted};
use assetbuild_recipe::{Document, Recipe};

use crate::assemble::{Assembled, Catalog, Report, Weighed, assemble, findings, weigh, with_masses};
use crate::caches::{CacheSettings, Caches};
use crate::emit::{Note, Provenance, emit};
use crate::ledger::{self, Ledger};
use crate::manifest::Manifest;
use crate::parts::{self, Results};
use crate::reading::{Choices, Reader};
use crate::runner::{Done, Product, Progress, Runner, Stage, Step, SubjectKind};
use crate::{audit, budgets, explain, output, scene};

/// Builds recipes through one cache.
pub struct Session<'a> {
    pub(crate) runner: Runner<'a>,
    /// By name in lower case, the recipe of each model built so far.
    built: BTreeMap<String, PathBuf>,
}

#[derive(Default)]
pub struct Outcome {
    /// Of a build: `None` exactly where the diagnostics hold an error.
    pub built: Option<Built>,
    pub steps: Vec<Step>,
    pub diagnostics: Vec<Diagnostic>,
    /// Of a build: each file that it depends on, and its digest unless it is missing.
    pub reads: Vec<(PathBuf, Option<Digest>)>,
}

pub struct Built {
    pub name: String,
    /// Its folder, or that of a set.
    pub path: PathBuf,
    pub report: Report,
}

/// A model that is not yet in a folder.
pub(crate) struct Compiled {
    pub name: String,
    pub report: Report,
    pub emitted: Done,
}

/// Each with its path within the model's folder.
pub(crate) type Files = Vec<(String, Digest)>;

/// Runs `work` with a pool of so many threads, or of one a core for 0.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    // A waiting thread takes on other work on top of its own stack.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(16 << 20).build();
    pool.map(|pool| pool.install(work))
        .map_err(|error| Diagnostic::error(format!("cannot start threads: {error}"), "use fewer --jobs"))
}

/// `taken` has the recipe of each model so far, by its name in lower case.
pub(crate) fn claim_name(
    taken: &mut BTreeMap<String, PathBuf>,
    document: &Document,
    path: &Path,
) -> Result<(), Vec<Diagnostic>> {
    let (name, place) = document.name();
    let Some(other) = taken.insert(name.to_lowercase(), path.to_owned()) else { return Ok(()) };
    let message = format!("{} builds a model called `{name}` too", other.display());
    Err(vec![Diagnostic::error(message, "give each model its own name").at(place)])
}

/// The error that `--deny-warnings` makes of any warnings.
pub(crate) fn denial(model: &str, diagnostics: &[Diagnostic]) -> Option<Diagnostic> {
    let count = diagnostics.iter().filter(|each| each.severity == Severity::Warning).count();
    let message = format!("`{model}` has {}, and --deny-warnings is given", counted(count, "warning"));
    (count > 0).then(|| {
        Diagnostic::error(message, "mend each, or `waive` those that docs/checks.md allows").coded("warnings-denied")
    })
}

impl<'a> Session<'a> {
    pub fn new(cache: &CacheSettings, progress: &'a dyn Progress) -> Self {
        Self { runner: Runner { caches: Caches::open(cache), progress }, built: BTreeMap::new() }
    }

    /// Runs on the current rayon pool.
    pub fn build(&mut self, path: &Path, choices: &Choices, out: &Path) -> Outcome {
        let (earlier, context) = (Ledger::load(&self.runner.caches.local, path), ledger::context(path, choices));
        let serves = |ledger: &Ledger| {
            !self.built.contains_key(&ledger.name.to_lowercase())
                && denial(&ledger.name, &ledger.diagnostics).is_none_or(|_| !choices.denies_warnings)
                && ledger.holds(context, out)
        };
        let ledger = match earlier {
            Some(ledger) if serves(&ledger) => self.repeat(ledger, path),
            earlier => match self.build_afresh(path, choices, out, earlier) {
                Ok(ledger) => ledger,
                Err(outcome) => return self.conclude(*outcome),
            },
        };
        let Ledger { reads, name, steps, diagnostics, report, .. } = ledger;
        let path = match report.scene.as_ref().filter(|scene| scene.count.is_some()) {
            Some(scene) => scene::set::folder(out, &name, &scene.sampling),
            None => out.join(&name),
        };
        self.conclude(Outcome { built: Some(Built { path, name, report }), steps, diagnostics, reads })
    }

    fn repeat(&mut self, mut ledger: Ledger, path: &Path) -> Ledger {
        self.built.insert(ledger.name.to_lowercase(), path.to_owned());
        let caches = &self.runner.caches;
        let shared_with = caches.share(&ledger.steps, ledger.shared_with.zip(Some(&ledger.steps[..])));
        if shared_with.is_some() && shared_with != ledger.shared_with {
            ledger.shared_with = shared_with;
            ledger.store(&caches.local, path);
        }
        ledger
    }

    fn build_afresh(
        &mut self,
        path: &Path,
        choices: &Choices,
        out: &Path,
        earlier: Option<Ledger>,
    ) -> Result<Ledger, Box<Outcome>> {
        let (mut outcome, reader) = (Outcome::default(), Reader::new(path, choices));
        let published = self.publish(&reader, out, &mut outcome);
        let (caches, earlier_steps) = (&self.runner.caches, earlier.as_ref().map(|ledger| &ledger.steps[..]));
        if choices.explains {
            explain::explain(&mut outcome.steps, earlier_steps, &caches.local);
        }
        let shared_with =
            caches.share(&outcome.steps, earlier.as_ref().and_then(|it| it.shared_with).zip(earlier_steps));
        let (Outcome { steps, diagnostics, .. }, reads) = (outcome, reader.reads.list());
        match published {
            Ok((name, report, files)) => {
                let context = ledger::context(path, choices).filter(|_| reader.knows_its_files() && !files.is_empty());
                let ledger = Ledger { context, reads, name, files, steps, diagnostics, report, shared_with };
                ledger.store(&caches.local, path);
                Ok(ledger)
            }
            Err(errors) => {
                Err(Box::new(Outcome { built: None, steps, diagnostics: [diagnostics, errors].concat(), reads }))
            }
        }
    }

    /// The model's name and figures, and the files in its folder. A set has none there.
    fn publish(
        &mut self,
        reader: &Reader,
        out: &Path,
        outcome: &mut Outcome,
    ) -> Result<(String, Report, Files), Vec<Diagnostic>> {
        let Compiled { name, report, emitted } = match (self.open(reader, outcome)?, reader.choices.count) {
            (Document::Scene(first), Some(count)) => {
                let name = first.name.clone();
                return Ok((name, scene::set::build(first, count, (reader, &self.runner), out, outcome)?, Vec::new()));
            }
            (document, _) => self.compile(&document, reader, Some(out), outcome)?,
        };
        let Done { record, blobs, .. } = emitted;
        let files: Vec<_> =
            record.outputs.iter().zip(&blobs).map(|((path, _), bytes)| (&path[..], &bytes[..])).collect();
        if !reader.knows_its_files() {
            output::spare_inputs(out, &name, &reader.reads).map_err(|error| vec![error])?;
        }
        output::publish(out, &name, &files).map_err(|error| vec![error])?;
        Ok((name, report, record.outputs))
    }

    /// Lets models have the names of those built so far.
    pub fn forget_names(&mut self) {
        self.built.clear();
    }

    /// The manifest that a build would write. It writes only to the cache.
    pub fn describe(&mut self, path: &Path, choices: &Choices) -> (Option<Manifest>, Outcome) {
        let mut manifest = None;
        let outcome = self.without_output(|session, outcome| {
            let reader = Reader::new(path, choices);
            let document = session.open(&reader, outcome)?;
            let mut emitted = session.compile(&document, &reader, None, outcome)?.emitted;
            outcome.reads = reader.reads.list();
            manifest = emitted.blobs.pop().map(Manifest::parse).transpose().map_err(|error| vec![error])?;
            Ok(())
        });
        (manifest, outcome)
    }

    /// The checks of a build that need no colliders, and for a scene all of them. It writes only to the cache.
    pub fn check(&mut self, path: &Path, choices: &Choices) -> Outcome {
        self.without_output(|session, outcome| {
            let (reader, runner) = (Reader::new(path, choices), &session.runner);
            let (document, mut of_reading) = reader.read_despite_errors(Some((runner, &mut outcome.steps)));
            let recipe = match document {
                Some(Document::Robot(recipe)) => recipe,
                Some(Document::Scene(scene)) => {
                    outcome.diagnostics = of_reading;
                    return scene::check(&scene, &reader, runner, outcome);
                }
                None => return Err(of_reading),
            };
            // A model's faults do not hide its other findings. Nothing is written, so no base has to be right.
            let audited = audited(&recipe, &mut parts::run(&recipe, runner, &reader.reads, true), outcome);
            outcome.diagnostics.extend(of_reading.drain(..).filter(|each| each.code != Some("base-guessed")));
            audit::waive(&recipe, &mut outcome.diagnostics, |code| audited.is_ok() && code != "links-touch");
            audited.map(drop)
        })
    }

    pub(crate) fn without_output(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Outcome) -> Result<(), Vec<Diagnostic>>,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        let errors = work(self, &mut outcome).err();
        outcome.diagnostics.extend(errors.into_iter().flatten());
        self.runner.caches.share(&outcome.steps, None);
        self.conclude(outcome)
    }

    fn conclude(&mut self, mut outcome: Outcome) -> Outcome {
        outcome.diagnostics.extend(self.runner.caches.warnings());
        outcome.diagnostics.sort_by_cached_key(|each| (each.place.is_none(), each.place.clone()));
        outcome
    }

    fn open(&mut self, reader: &Reader, outcome: &mut Outcome) -> Result<Document, Vec<Diagnostic>> {
        let document;
        (document, outcome.diagnostics) = reader.read(Some((&self.runner, &mut outcome.steps)))?;
        claim_name(&mut self.built, &document, reader.path).map(|()| document)
    }

    fn compile(
        &self,
        document: &Document,
        reader: &Reader,
        out: Option<&Path>,
        outcome: &mut Outcome,
    ) -> Result<Compiled, Vec<Diagnostic>> {
        let recipe: &Recipe = match document {
            Document::Robot(recipe) => recipe,
            Document::Scene(scene) => return scene::compile(scene, reader, &self.runner, outcome),
        };
        let (Reader { choices, reads, .. }, name, of_reading) =
            (reader, &recipe.robot.name, Note::of(&outcome.diagnostics));
        self.runner.progress.planned(2);
        let mut results = parts::run(recipe, &self.runner, reads, false);
        let (parts, robot) = audited(recipe, &mut results, outcome)?;

        budgets::run(recipe, &mut results, &self.runner).map_err(|error| vec![error])?;
        outcome.steps.append(&mut results.steps);

        let of_source: Vec<Note> = results.notes.drain(..).map(|(_, note)| note).collect();
        let digests = results.digests(recipe);
        let provenance =
            Provenance::new(recipe, &of_reading, results.finished.iter().map(|(&task, each)| (task, each.source)));
        // It takes the results, so that their memory is free for the files.
        let catalog = std::cell::LazyCell::new(move || Catalog::new(recipe, &results));
        let step = |stage: Stage,
                    key: Key,
                    outcome: &mut Outcome,
                    work: &dyn Fn(&Catalog) -> Product|
         -> Result<Done, Vec<Diagnostic>> {
            let found = self.runner.whole_step((stage, name, SubjectKind::Model), key, || {
                catalog.as_ref().map(work).map_err(Clone::clone)
            });
            let (step, done) = found.map_err(|error| vec![error])?;
            outcome.steps.push(step);
            Ok(done)
        };
        let bodies: Vec<_> = parts.iter().map(|part| part.body).collect();
        let key = Stage::Assemble.key().with("recipe", recipe).with("geometry", &digests).with("masses", bodies);
        let done = step(Stage::Assemble, key, outcome, &|catalog| {
            Product::of(&assemble(recipe, &parts, robot.clone(), catalog), Vec::new())
        })?;
        let assembled: Assembled = done.result().map_err(|error| vec![error])?;
        match findings(recipe, &assembled) {
            found if found.iter().any(Diagnostic::is_error) => return Err(found),
            warnings => outcome.diagnostics.extend(warnings),
        }
        audit::waive(recipe, &mut outcome.diagnostics, |_| true);
        if let Some(error) = denial(name, &outcome.diagnostics).filter(|_| choices.denies_warnings) {
            return Err(vec![error]);
        }
        let notes: Vec<Note> = of_source.into_iter().chain(Note::of(&outcome.diagnostics)).collect();
        let key = Stage::Emit
            .key()
            .with("robot", done.digest())
            .with("geometry", &digests)
            .with("provenance", &provenance)
            .with("findings", &notes);
        let folder = out.filter(|_| recipe.converted_from.is_some()).map(|out| out.join(name));
        let emitted = match folder.and_then(|folder| self.runner.caches.find_in(key.digest(), &folder)) {
            Some(done) => {
                outcome.steps.push(self.runner.step((Stage::Emit, name, SubjectKind::Model), done.key, done.status));
                done
            }
            None => step(Stage::Emit, key, outcome, &|catalog| {
                emit(&assembled, &catalog.assets, &recipe.outputs, &provenance, &notes)
            })?,
        };
        Ok(Compiled { name: name.clone(), report: assembled.report, emitted })
    }
}

/// Weighs the parts and the robot, and adds the findings to `outcome`.
pub(crate) fn audited(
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
