//! Schedules the geometry steps: each file is read once, and equal steps run once whichever parts ask for them.

use std::collections::BTreeMap;
use std::sync::Arc;

use assetbuild_cache::{Digest, Key};
use assetbuild_geometry::collision::Method;
use assetbuild_geometry::{Assembly, Bounds};
use assetbuild_model::Diagnostic;
use assetbuild_recipe::{CollisionSettings, Interior, Origin, Overlap, Part, Recipe, Source, VisualSettings};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::collision::Selection;
use crate::load::{Fineness, Kind, Purpose, SourceFile, load};
use crate::runner::{Done, Product, Runner, Stage, Status, Step, TARGET, decode};
use crate::{collision, inertia, visual};

/// What later steps need to know of a load without reading its geometry.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub bounds: Bounds,
    pub chord_error: f64,
    pub densities: Vec<f64>,
}

/// A finished geometry step, and the load before it.
#[derive(Clone)]
pub(crate) struct Finished {
    pub done: Arc<Done>,
    pub summary: Summary,
    /// Of the file alone, and of all that the load depends on.
    pub file: Digest,
    pub inputs: Digest,
}

#[derive(Default)]
pub(crate) struct Results {
    /// By part and stage.
    pub finished: BTreeMap<(usize, Stage), Finished>,
    /// By link, the colliders of those that have one budget.
    pub budgets: BTreeMap<usize, Done>,
    pub steps: Vec<Step>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy)]
enum Work<'a> {
    Inertia(Interior),
    Surface(Selection),
    Collision(Selection, &'a CollisionSettings),
    Visual { settings: &'a VisualSettings, keeps_colors: bool },
}

struct Task<'a> {
    index: usize,
    part: &'a Part,
    source: &'a Source,
    work: Work<'a>,
}

impl Task<'_> {
    fn stage(&self) -> Stage {
        match self.work {
            Work::Inertia(_) => Stage::Inertia,
            Work::Surface(_) => Stage::Surface,
            Work::Collision(..) => Stage::Collision,
            Work::Visual { .. } => Stage::Visual,
        }
    }

    fn request(interior: Interior, file: &SourceFile) -> inertia::Request {
        inertia::Request {
            interior,
            is_step: file.kind == Kind::Step,
            finds_overlap: interior.overlap != Some(Overlap::Add),
        }
    }

    fn key(&self, file: &SourceFile, loaded: &Done, summary: &Summary) -> Key {
        let key = self.stage().key().with("geometry", loaded.record.outputs[1].1);
        match self.work {
            Work::Inertia(interior) => key.with("request", Self::request(interior, file)),
            Work::Surface(selection) => key.with("selection", (selection, file.kind == Kind::Step)),
            Work::Collision(selection, settings) => {
                collision_key(key.with("selection", (selection, file.kind == Kind::Step)), settings)
            }
            Work::Visual { settings, keeps_colors } => {
                let reloads = visual::needs_finer(settings, summary.chord_error).then(|| loaded.record.key.digest());
                key.with("settings", settings)
                    .with("keeps_colors", keeps_colors)
                    .with("source", reloads)
                    .with("target", TARGET)
            }
        }
    }

    fn perform(&self, file: &SourceFile, assembly: &Assembly) -> Result<Product, Diagnostic> {
        let mut warnings = Vec::new();
        Ok(match self.work {
            Work::Inertia(interior) => {
                Product::of(&inertia::measure(assembly, &Self::request(interior, file), &mut warnings), warnings)
            }
            Work::Surface(selection) => Product::of(&collision::surface(assembly, selection, file.kind), warnings),
            Work::Collision(selection, settings) => {
                Product::of(&collision::fit(collision::surface(assembly, selection, file.kind), settings), warnings)
            }
            Work::Visual { settings, keeps_colors } => {
                Product::of(&visual::draw(assembly, (file, self.source), settings, keeps_colors)?, warnings)
            }
        })
    }

    fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        about_source(diagnostic, self.part, self.source)
    }
}

pub(crate) fn about_source(diagnostic: Diagnostic, part: &Part, source: &Source) -> Diagnostic {
    let file = source.path.file_name().unwrap_or_default().to_string_lossy();
    Diagnostic { code: diagnostic.code.or(Some("source")), ..diagnostic }
        .about(format!("the part `{}` ({file})", part.name))
        .at(source.place.as_ref().unwrap_or(&part.place))
}

pub(crate) fn collision_key(key: Key, settings: &CollisionSettings) -> Key {
    key.with("settings", settings).with("target", (settings.method == Method::Vhacd).then_some(TARGET))
}

/// For each part: whether a link uses its own colliders, and whether one covers it under a budget.
pub(crate) fn collision_uses(recipe: &Recipe) -> Vec<[bool; 2]> {
    let mut uses = vec![[false; 2]; recipe.parts.len()];
    for link in &recipe.links {
        link.parts.iter().for_each(|placed| uses[placed.part][usize::from(link.budget.is_some())] = true);
    }
    uses
}

fn tasks(recipe: &Recipe) -> impl Iterator<Item = Task<'_>> {
    // A part with no mass still says how large its link is, where an `inertial` beside it has no geometry.
    let mut is_measured_against = vec![false; recipe.parts.len()];
    for link in
        recipe.links.iter().filter(|link| link.parts.iter().any(|placed| recipe.parts[placed.part].origin.is_none()))
    {
        link.parts.iter().for_each(|placed| is_measured_against[placed.part] = true);
    }
    recipe.parts.iter().zip(collision_uses(recipe)).enumerate().flat_map(
        move |(index, (part, [is_alone, is_shared]))| {
            let collision = part.collision.as_ref().and_then(|each| Some((each.origin.as_ref()?, &each.fitting)));
            let selection = Selection::new(collision.map_or(0.0, |(_, fitting)| fitting.min_size), part.interior.fill);
            let works = [
                part.origin
                    .as_ref()
                    .filter(|_| !part.mass.is_zero() || is_measured_against[index])
                    .map(|origin| (origin, Work::Inertia(part.interior))),
                collision.filter(|_| is_shared).map(|(origin, _)| (origin, Work::Surface(selection))),
                collision
                    .filter(|_| is_alone)
                    .map(|(origin, fitting)| (origin, Work::Collision(selection, &fitting.settings))),
                part.visual.as_ref().map(|each| {
                    (&each.origin, Work::Visual { settings: &each.settings, keeps_colors: part.color.is_none() })
                }),
            ];
            works.into_iter().flatten().filter_map(move |(origin, work)| match origin {
                Origin::File(source) => Some(Task { index, part, source, work }),
                Origin::Shape(_) => None,
            })
        },
    )
}

/// With `only_weighing`, it makes no colliders and no visuals.
pub(crate) fn run(recipe: &Recipe, runner: &Runner, only_weighing: bool) -> Results {
    let mut groups: BTreeMap<_, Vec<Task>> = BTreeMap::new();
    for task in tasks(recipe).filter(|task| !only_weighing || task.stage() == Stage::Inertia) {
        let reading = Key::new("", 0).with("reading", task.source).digest();
        groups.entry((task.source.path.clone(), reading)).or_default().push(task);
    }
    let mut groups: Vec<Vec<Task>> = groups.into_values().collect();
    runner.progress.planned(groups.iter().map(|group| group.len() + owners(group).count()).sum());
    // The largest files go first, so that no thread is left alone with one at the end.
    groups.sort_by_cached_key(|group| std::cmp::Reverse(group[0].source.path.metadata().map_or(0, |file| file.len())));
    let mut outcomes: Vec<_> =
        groups.iter().enumerate().par_bridge().map(|(order, group)| (order, run_group(group, runner))).collect();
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
    }
    let order: BTreeMap<&str, usize> =
        recipe.parts.iter().enumerate().map(|(index, part)| (&part.name[..], index)).collect();
    all.steps.sort_by_key(|step| (order[&step.subject[..]], step.stage));
    all
}

/// The first task of each part in a group.
fn owners<'a, 'b>(group: &'a [Task<'b>]) -> impl Iterator<Item = &'a Task<'b>> {
    group.chunk_by(|a, b| a.index == b.index).map(|tasks| &tasks[0])
}

/// The tasks all read one file in one way.
fn run_group(group: &[Task], runner: &Runner) -> Result<Results, Diagnostic> {
    let (source, subject) = (group[0].source, (Stage::Load, &group[0].part.name[..]));
    let file = SourceFile::read(&source.path)?;
    let digest = file.digest();
    let key = Stage::Load
        .key()
        .with("format", file.kind.name())
        .with("file", digest)
        .with("side_files", file.side_digests())
        .with("reading", source);
    let run_load = || {
        let mut kept = None;
        let mut done = runner.run(subject, key.clone(), || {
            let loaded = load(&file, source, Purpose::Drawing(Fineness::FINE))?;
            let assembly = kept.insert(loaded.assembly);
            let summary =
                Summary { bounds: assembly.bounds(), chord_error: assembly.chord_error, densities: loaded.densities };
            Ok(Product::of(&summary, loaded.warnings).and("geometry", assembly))
        })?;
        done.blobs.truncate(1);
        Ok::<_, Diagnostic>((done, kept))
    };
    let (mut loaded, mut assembly) = runner.find(&key, 1).map_or_else(run_load, |done| Ok((done, None)))?;
    let summary: Summary = loaded.result()?;

    let keys: Vec<Key> = group.iter().map(|task| task.key(&file, &loaded, &summary)).collect();
    let firsts: Vec<usize> =
        keys.iter().map(|key| keys.iter().position(|other| other == key).unwrap_or_default()).collect();
    let found: Vec<Option<Done>> = keys.iter().map(|key| runner.find(key, 1)).collect();
    // The geometry is large, so it is read only when some step needs it.
    if assembly.is_none() && found.iter().any(Option::is_none) {
        match runner.cache.blob(loaded.record.outputs[1].1) {
            Some(bytes) => assembly = Some(decode(&bytes)?),
            None => (loaded, assembly) = run_load()?,
        }
    }
    let mut results = Results::default();
    for (order, task) in owners(group).enumerate() {
        results.steps.push(runner.step(
            Stage::Load,
            &task.part.name,
            "part",
            if order == 0 { loaded.status } else { Status::Cached },
        ));
        results
            .diagnostics
            .extend(loaded.record.warnings.iter().map(|warning| task.locate(Diagnostic::warning(warning))));
    }

    let assembly = assembly.unwrap_or_default();
    let finish = |(index, (task, found)): (usize, (&Task, Option<Done>))| {
        let subject = (task.stage(), &task.part.name[..]);
        let run = || runner.run(subject, keys[index].clone(), || task.perform(&file, &assembly));
        let done = (firsts[index] == index).then(|| found.map_or_else(run, Ok))?;
        Some(done.map(|done| (runner.step(subject.0, subject.1, "part", done.status), Arc::new(done))))
    };
    let outcomes: Vec<_> = group.par_iter().zip(found).enumerate().with_max_len(1).map(finish).collect();
    for (index, task) in group.iter().enumerate() {
        match &outcomes[firsts[index]] {
            Some(Ok((step, done))) => {
                let is_shared = firsts[index] != index;
                results.steps.push(if is_shared {
                    runner.step(step.stage, &task.part.name, "part", Status::Cached)
                } else {
                    step.clone()
                });
                results
                    .diagnostics
                    .extend(done.record.warnings.iter().map(|warning| task.locate(Diagnostic::warning(warning))));
                let finished =
                    Finished { done: done.clone(), summary: summary.clone(), file: digest, inputs: key.digest() };
                results.finished.insert((task.index, task.stage()), finished);
            }
            Some(Err(error)) => results.diagnostics.push(task.locate(error.clone())),
            None => {}
        }
    }
    Ok(results)
}
