//! Runs the steps of a recipe's parts. Each file is read once, and equal steps run once whichever parts ask for them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use assetbuild_cache::Key;
use assetbuild_digest::{Digest, Reads};
use assetbuild_geometry::Assembly;
use assetbuild_manifest::Finding;
use assetbuild_model::{Diagnostic, StepStatus};
use assetbuild_parts::Source;
use assetbuild_parts::load::{Fineness, Fingerprint, Kind, Purpose, SourceFile, is_about_colors, load};
use assetbuild_recipe::Recipe;
use rayon::prelude::*;

use super::results::{Finished, Results};
use super::tasks::{GEOMETRY_OUTPUT, LoadSummary, Task, load_key, tasks_by_file};
use crate::caches::{Caches, transfer_each};
use crate::log::Log;
use crate::runner::Runner;
use crate::step::{Done, Product, Stage, Step, decode, encode};

/// Which of the parts' steps are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stages {
    All,
    NoColliders,
    /// No colliders and no visuals.
    InertiaOnly,
}

impl Stages {
    fn wants(self, stage: Stage) -> bool {
        match self {
            Self::All => true,
            Self::NoColliders => matches!(stage, Stage::Inertia | Stage::Visual),
            Self::InertiaOnly => stage == Stage::Inertia,
        }
    }
}

/// What came of the tasks of one file.
#[derive(Default)]
struct FileResults {
    finished: BTreeMap<(usize, Stage), Finished>,
    /// These two have the index of the part with each entry.
    steps: Vec<(usize, Step)>,
    findings: Vec<(usize, Finding)>,
    diagnostics: Vec<Diagnostic>,
}

/// Runs on the current rayon pool. A file that fails is logged, and does not stop the others.
pub(crate) fn run_parts(recipe: &Recipe, stages: Stages, runner: &Runner, reads: &Reads, log: &mut Log) -> Results {
    let mut groups = tasks_by_file(recipe);
    for group in &mut groups {
        group.retain(|task| stages.wants(task.stage()));
    }
    groups.retain(|group| !group.is_empty());
    runner.plan(groups.iter().map(|group| group.len() + first_of_each_part(group).count()).sum());
    if runner.caches.can_download() {
        download(&groups, &runner.caches);
    }
    // A bridge hands the files out in their order, which is the largest first.
    let run = |(order, group): (usize, &Vec<Task>)| (order, run_file(group, runner, reads));
    let mut outcomes: Vec<_> = groups.iter().enumerate().par_bridge().map(run).collect();
    outcomes.sort_by_key(|&(order, _)| order);

    let mut all = FileResults::default();
    for (order, outcome) in outcomes {
        match outcome {
            Ok(file) => {
                all.finished.extend(file.finished);
                all.steps.extend(file.steps);
                all.findings.extend(file.findings);
                log.diagnostics.extend(file.diagnostics);
            }
            Err(error) => log.diagnostics.push(groups[order][0].locate(error)),
        }
    }
    all.steps.sort_by_key(|(part, step)| (*part, step.stage));
    all.findings.sort();
    log.steps.extend(all.steps.into_iter().map(|(_, step)| step));
    let findings = all.findings.into_iter().map(|(_, finding)| finding).collect();
    Results { finished: all.finished, findings, ..Results::default() }
}

/// Gets what the remote has before any step runs, as more transfers can be under way than there are cores.
fn download(groups: &[Vec<Task>], caches: &Caches) {
    let read = |group: &Vec<Task>| Some(SourceFile::of(group[0].source, None).ok()?.fingerprint());
    let files: Vec<(_, Fingerprint)> = groups.par_iter().filter_map(|group| Some((group, read(group)?))).collect();
    let keys = Mutex::new(BTreeMap::new());
    transfer_each(&files, |(group, file)| {
        if let Some(loaded) = caches.fetch(&load_key(file, group[0].source))
            && let Ok(summary) = loaded.result()
            && let Ok(mut keys) = keys.lock()
        {
            keys.extend(group.iter().map(|task| task.key(file.kind, &loaded, &summary)).map(|key| (key.digest(), key)));
        }
    });
    let keys: Vec<Key> = keys.into_inner().unwrap_or_default().into_values().collect();
    transfer_each(&keys, |key| {
        caches.fetch(key);
    });
}

/// Each part that reads a file has a load step of its own in the log, though the file is loaded once.
fn first_of_each_part<'a, 'b>(group: &'a [Task<'b>]) -> impl Iterator<Item = &'a Task<'b>> {
    group.chunk_by(|a, b| a.index == b.index).map(|tasks| &tasks[0])
}

/// The load step of one file.
struct Load {
    done: Done,
    /// It is large, so it is only here if the step ran or a later one needs it.
    geometry: Option<Assembly>,
}

/// Whether the cache keeps a file's geometry. A mesh that needs no repair is read again as quickly as it would be
/// fetched, and a piece of an assembly is at hand.
fn stores_geometry(source: &Source, file: &SourceFile) -> bool {
    source.piece.is_none() && (source.repairs || file.kind == Kind::Step)
}

/// The geometry of a file whose load step has finished, with the file's kind. `digest` is that of the step's geometry.
pub(super) fn loaded_geometry(
    source: &Source,
    digest: Digest,
    caches: &Caches,
) -> Result<(Assembly, Kind), Diagnostic> {
    let file = SourceFile::of(source, None)?;
    if stores_geometry(source, &file)
        && let Some(bytes) = caches.blob(digest)
    {
        return Ok((decode(&bytes)?, file.kind));
    }
    Ok((load(&file, source, Purpose::Drawing(Fineness::FINE))?.assembly, file.kind))
}

impl Load {
    fn run(task: &Task, file: &SourceFile, key: &Key, runner: &Runner) -> Result<Self, Diagnostic> {
        let mut geometry = None;
        let mut done = runner.run(task.name(Stage::Load), key.clone(), || {
            let loaded = load(file, task.source, Purpose::Drawing(Fineness::FINE))?;
            let assembly = geometry.insert(loaded.assembly);
            let summary = LoadSummary {
                bounds: assembly.bounds(),
                chord_error: assembly.chord_error,
                densities: loaded.densities,
            };
            let mut product = Product::of(&summary, loaded.warnings);
            // Later steps are keyed on this output, so the key stands in for geometry that is not stored.
            product.add(
                "geometry",
                if stores_geometry(task.source, file) { encode(assembly) } else { encode(&key.digest()) },
            );
            Ok(product)
        })?;
        done.blobs.truncate(GEOMETRY_OUTPUT);
        Ok(Self { done, geometry })
    }

    /// Gets the geometry of a step that was found in a cache, and runs the step again if the caches lack that.
    fn get_geometry(&mut self, task: &Task, file: &SourceFile, key: &Key, runner: &Runner) -> Result<(), Diagnostic> {
        if stores_geometry(task.source, file)
            && let Some(bytes) = runner.caches.blob(self.done.record.outputs[GEOMETRY_OUTPUT].1)
        {
            self.geometry = Some(decode(&bytes)?);
        } else {
            *self = Self::run(task, file, key, runner)?;
        }
        Ok(())
    }
}

/// One of the different steps that the tasks of a file ask for.
struct DistinctStep {
    key: Key,
    /// Indices into the file's tasks.
    tasks: Vec<usize>,
    found: Option<Done>,
}

fn distinct_steps(keys: impl Iterator<Item = Key>, caches: &Caches) -> Vec<DistinctStep> {
    let mut steps: Vec<DistinctStep> = Vec::new();
    for (task, key) in keys.enumerate() {
        match steps.iter_mut().find(|step| step.key == key) {
            Some(step) => step.tasks.push(task),
            None => steps.push(DistinctStep { found: caches.find(&key), key, tasks: vec![task] }),
        }
    }
    steps
}

/// Runs tasks that all read one file in one way.
fn run_file(group: &[Task], runner: &Runner, reads: &Reads) -> Result<FileResults, Diagnostic> {
    let first = &group[0];
    let file = SourceFile::of(first.source, Some(reads))?;
    let fingerprint = file.fingerprint();
    let key = load_key(&fingerprint, first.source);
    let mut load = match runner.caches.find(&key) {
        Some(done) => Load { done, geometry: None },
        None => Load::run(first, &file, &key, runner)?,
    };
    let summary: LoadSummary = load.done.result()?;
    let steps = distinct_steps(group.iter().map(|task| task.key(file.kind, &load.done, &summary)), &runner.caches);
    if load.geometry.is_none() && steps.iter().any(|step| step.found.is_none()) {
        load.get_geometry(first, &file, &key, runner)?;
    }

    let mut results = FileResults::default();
    for (order, task) in first_of_each_part(group).enumerate() {
        let status = if order == 0 { load.done.status } else { StepStatus::Cached };
        results.add(task, runner.finish(task.name(Stage::Load), load.done.key, status), &load.done);
    }

    let geometry = load.geometry.unwrap_or_default();
    let finish = |step: DistinctStep| {
        let task = &group[step.tasks[0]];
        let name = task.name(task.stage());
        let done = match step.found {
            Some(done) => Ok(done),
            None => runner.run(name, step.key, || task.perform(&file, &geometry)),
        };
        (step.tasks, done.map(|done| (runner.finish(name, done.key, done.status), Arc::new(done))))
    };
    let outcomes: Vec<_> = steps.into_par_iter().with_max_len(1).map(finish).collect();
    for (tasks, outcome) in outcomes {
        for (order, task) in tasks.into_iter().map(|task| &group[task]).enumerate() {
            let (first_step, done) = match &outcome {
                Ok(finished) => finished,
                Err(error) => {
                    results.diagnostics.push(task.locate(error.clone()));
                    continue;
                }
            };
            let step = match order {
                0 => first_step.clone(),
                _ => runner.finish(task.name(task.stage()), done.key, StepStatus::Cached),
            };
            results.add(task, step, done);
            let finished = Finished {
                done: done.clone(),
                summary: summary.clone(),
                source: fingerprint.digest(),
                geometry: load.done.record.outputs[GEOMETRY_OUTPUT].1,
            };
            results.finished.insert((task.index, task.stage()), finished);
        }
    }
    Ok(results)
}

impl FileResults {
    /// Logs a step for a task's part, with the step's warnings.
    fn add(&mut self, task: &Task, step: Step, done: &Done) {
        self.steps.push((task.index, Step { source: Some(task.source.path.clone()), ..step }));
        let shows_own_colors = task.part.visual.is_some() && task.part.color.is_none();
        for warning in done.record.warnings.iter().filter(|each| shows_own_colors || !is_about_colors(each)) {
            self.diagnostics.push(task.locate(Diagnostic::warning(warning)));
            self.findings.push((task.index, Finding::of_source(&task.part.name, warning)));
        }
    }
}
