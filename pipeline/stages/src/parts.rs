//! Schedules the geometry steps: each file is read once, and equal steps run once whichever parts ask for them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use assetbuild_cache::{Digest, Key, Reads};
use assetbuild_model::Diagnostic;
use assetbuild_recipe::Recipe;
use rayon::prelude::*;

use crate::caches::{Caches, transfer_each};
use crate::emit::Note;
use crate::load::{Fineness, Fingerprint, Kind, Purpose, SourceFile, load};
use crate::runner::{Done, Product, Runner, Stage, Status, Step, SubjectKind, decode};
use crate::tasks::{Summary, Task, groups, load_key};

/// A finished geometry step, and the load before it.
#[derive(Clone)]
pub(crate) struct Finished {
    pub done: Arc<Done>,
    pub summary: Summary,
    /// Of the file with its side files.
    pub source: Digest,
}

#[derive(Default)]
pub(crate) struct Results {
    /// By part and stage.
    pub finished: BTreeMap<(usize, Stage), Finished>,
    /// By link, the colliders of those that have one budget.
    pub budgets: BTreeMap<usize, Done>,
    pub steps: Vec<Step>,
    pub diagnostics: Vec<Diagnostic>,
    /// By part, the steps' warnings without the name of its file.
    pub notes: Vec<(usize, Note)>,
}

impl Results {
    /// Of each result, by its stage and subject.
    pub fn digests(&self, recipe: &Recipe) -> BTreeMap<String, Digest> {
        let name = |(part, stage): (usize, Stage)| format!("{} {}", stage.name(), recipe.parts[part].name);
        let of_parts = self.finished.iter().map(|(&task, each)| (name(task), each.done.digest()));
        let of_links =
            self.budgets.iter().map(|(&link, done)| (format!("budget {}", recipe.links[link].name), done.digest()));
        of_parts.chain(of_links).collect()
    }

    fn add(&mut self, task: &Task, step: Step, done: &Done) {
        self.steps.push(Step { source: Some(task.source.path.clone()), ..step });
        for warning in &done.record.warnings {
            self.diagnostics.push(task.locate(Diagnostic::warning(warning)));
            self.notes.push((task.index, Note::of_source(&task.part.name, warning)));
        }
    }
}

/// With `only_weighing`, it makes no colliders and no visuals.
pub(crate) fn run(recipe: &Recipe, runner: &Runner, reads: &Reads, only_weighing: bool) -> Results {
    let groups = groups(recipe, |stage| !only_weighing || stage == Stage::Inertia);
    runner.progress.planned(groups.iter().map(|group| group.len() + owners(group).count()).sum());
    if runner.caches.can_download() {
        download(&groups, &runner.caches);
    }
    let run = |(order, group): (usize, &Vec<Task>)| (order, run_group(group, runner, reads));
    let mut outcomes: Vec<_> = groups.iter().enumerate().par_bridge().map(run).collect();
    outcomes.sort_by_key(|&(order, _)| order);

    let mut all = Results::default();
    for (order, outcome) in outcomes {
        let results = outcome.unwrap_or_else(|error| Results {
            diagnostics: vec![groups[order][0].locate(error)],
            ..Results::default()
        });
        all.finished.extend(results.finished);
        all.steps.extend(results.steps);
        all.diagnostics.extend(results.diagnostics);
        all.notes.extend(results.notes);
    }
    let order: BTreeMap<&str, usize> =
        recipe.parts.iter().enumerate().map(|(index, part)| (&part.name[..], index)).collect();
    all.steps.sort_by_key(|step| (order[&step.subject[..]], step.stage));
    all.notes.sort();
    all
}

/// Gets what the remote has before any step runs, as more transfers can be under way than there are cores.
fn download(groups: &[Vec<Task>], caches: &Caches) {
    let read = |group: &Vec<Task>| Some(SourceFile::of(group[0].source, None).ok()?.fingerprint());
    let files: Vec<(_, Fingerprint)> = groups.par_iter().filter_map(|group| Some((group, read(group)?))).collect();
    let keys = Mutex::new(BTreeMap::new());
    transfer_each(&files, |(group, file)| {
        if let Some(loaded) = caches.fetch(&load_key(file, group[0].source))
            && let (Ok(summary), Ok(mut keys)) = (loaded.result(), keys.lock())
        {
            keys.extend(group.iter().map(|task| task.key(file.kind, &loaded, &summary)).map(|key| (key.digest(), key)));
        }
    });
    let keys: Vec<Key> = keys.into_inner().unwrap_or_default().into_values().collect();
    transfer_each(&keys, |key| _ = caches.fetch(key));
}

/// The first task of each part in a group.
fn owners<'a, 'b>(group: &'a [Task<'b>]) -> impl Iterator<Item = &'a Task<'b>> {
    group.chunk_by(|a, b| a.index == b.index).map(|tasks| &tasks[0])
}

/// The tasks all read one file in one way.
fn run_group(group: &[Task], runner: &Runner, reads: &Reads) -> Result<Results, Diagnostic> {
    let (source, subject) = (group[0].source, (Stage::Load, &group[0].part.name[..]));
    let file = SourceFile::of(source, Some(reads))?;
    let fingerprint = file.fingerprint();
    let key = load_key(&fingerprint, source);
    // A mesh that needs no repair is read again as quickly as it would be stored, and a piece is at hand.
    let is_stored = source.piece.is_none() && (source.repairs || file.kind == Kind::Step);
    let run_load = || {
        let mut kept = None;
        let mut done = runner.run(subject, key.clone(), || {
            let loaded = load(&file, source, Purpose::Drawing(Fineness::FINE))?;
            let assembly = kept.insert(loaded.assembly);
            let summary =
                Summary { bounds: assembly.bounds(), chord_error: assembly.chord_error, densities: loaded.densities };
            let product = Product::of(&summary, loaded.warnings);
            Ok(if is_stored { product.and("geometry", assembly) } else { product.and("geometry", &key.digest()) })
        })?;
        done.blobs.truncate(1);
        Ok::<_, Diagnostic>((done, kept))
    };
    let (mut loaded, mut assembly) = runner.caches.find(&key).map_or_else(run_load, |done| Ok((done, None)))?;
    let summary: Summary = loaded.result()?;

    let keys: Vec<Key> = group.iter().map(|task| task.key(file.kind, &loaded, &summary)).collect();
    let firsts: Vec<usize> =
        keys.iter().map(|key| keys.iter().position(|other| other == key).unwrap_or_default()).collect();
    let found: Vec<Option<Done>> = keys.iter().map(|key| runner.caches.find(key)).collect();
    // The geometry is large, so it is read only when some step needs it.
    if assembly.is_none() && found.iter().any(Option::is_none) {
        match is_stored.then(|| runner.caches.blob(loaded.record.outputs[1].1)).flatten() {
            Some(bytes) => assembly = Some(decode(&bytes)?),
            None => (loaded, assembly) = run_load()?,
        }
    }
    let step = |stage: Stage, task: &Task, done: &Done, is_first: bool| {
        let status = if is_first { done.status } else { Status::Cached };
        runner.step((stage, &task.part.name, SubjectKind::Part), done.key, status)
    };
    let mut results = Results::default();
    for (order, task) in owners(group).enumerate() {
        results.add(task, step(Stage::Load, task, &loaded, order == 0), &loaded);
    }

    let assembly = assembly.unwrap_or_default();
    let finish = |(index, (task, found)): (usize, (&Task, Option<Done>))| {
        let run =
            || runner.run((task.stage(), &task.part.name), keys[index].clone(), || task.perform(&file, &assembly));
        let done = (firsts[index] == index).then(|| found.map_or_else(run, Ok))?;
        Some(done.map(|done| (step(task.stage(), task, &done, true), Arc::new(done))))
    };
    let outcomes: Vec<_> = group.par_iter().zip(found).enumerate().with_max_len(1).map(finish).collect();
    for (index, task) in group.iter().enumerate() {
        match &outcomes[firsts[index]] {
            Some(Ok((first, done))) => {
                let own = if firsts[index] == index { first.clone() } else { step(task.stage(), task, done, false) };
                results.add(task, own, done);
                let finished = Finished { done: done.clone(), summary: summary.clone(), source: fingerprint.digest() };
                results.finished.insert((task.index, task.stage()), finished);
            }
            Some(Err(error)) => results.diagnostics.push(task.locate(error.clone())),
            None => {}
        }
    }
    Ok(results)
}
