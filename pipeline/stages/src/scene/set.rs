//! The scenes of many seeds, each in a folder of its own, round one copy of their meshes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use assetbuild_cache::Digest;
use assetbuild_model::Diagnostic;
use assetbuild_recipe::scene::{NO_SPLIT, Sampling, Scene};

use super::{Staged, Stager, files, refuse_warnings};
use crate::assemble::Report;
use crate::build::{Files, Outcome};
use crate::manifest::Manifest;
use crate::output;
use crate::reading::Reader;
use crate::runner::{Product, Runner, Stage, Status, SubjectKind};

const SETS: &str = "sets";

/// It holds a folder for each seed.
pub fn folder(out: &Path, name: &str, sampling: &Sampling) -> PathBuf {
    out.join(name).join(SETS).join(sampling.split.as_deref().unwrap_or(NO_SPLIT))
}

/// It stops at the first scene that fails. `outcome` gets each step once, and the warnings of a kind and place from the first scene that has any.
pub(crate) fn build(
    first: Box<Scene>,
    count: u64,
    (reader, runner): (&Reader, &Runner),
    out: &Path,
    outcome: &mut Outcome,
) -> Result<Report, Vec<Diagnostic>> {
    let (name, sampling) = (first.name.clone(), first.sampling.clone());
    let (mut stager, mut report) = (Stager::new(runner, &reader.reads), Report::default());
    let (mut first, mut steps, mut warned) = (Some((first, std::mem::take(outcome))), BTreeSet::new(), BTreeSet::new());
    runner.progress.planned(count as usize);
    for seed in sampling.seed..sampling.seed + count {
        let (drawn, mut own) = first.take().unzip();
        let own = own.get_or_insert_default();
        let redraw = || {
            reader
                .redraw(seed, Some((runner, &mut own.steps)))
                .map(|(scene, warnings)| (own.diagnostics = warnings, scene).1)
        };
        let written = drawn.map_or_else(redraw, Ok).and_then(|scene| {
            let staged = stager.stage(&scene, own)?;
            refuse_warnings(&scene, reader, own)?;
            report = staged.report(&sampling);
            write(&scene, &staged, &report, &folder(out, &name, &sampling)).map_err(|error| vec![error])?;
            Ok(staged)
        });
        outcome.steps.extend(own.steps.drain(..).filter(|step| steps.insert((step.key, step.subject.clone()))));
        let of_seed = |each: Diagnostic| {
            if each.is_error() || seed > sampling.seed { each.about(format!("seed {seed}")) } else { each }
        };
        let kind = |each: &Diagnostic| (each.place.clone(), each.code);
        own.diagnostics.retain(|each| each.is_error() || !warned.contains(&kind(each)));
        warned.extend(own.diagnostics.iter().map(kind));
        outcome.diagnostics.extend(own.diagnostics.drain(..).map(of_seed));
        let staged = written.map_err(|errors| errors.into_iter().map(of_seed).collect::<Vec<_>>())?;
        if seed + 1 < sampling.seed + count {
            runner.progress.advanced();
        } else {
            let key = staged.key(Stage::Emit).digest();
            outcome.steps.push(runner.step((Stage::Emit, &name, SubjectKind::Model), key, Status::Ran));
        }
    }
    let (folder, last) = (folder(out, &name, &sampling), sampling.seed + count - 1);
    let mut is_stale = |seed: &u64| {
        Manifest::read(&folder.join(seed.to_string())).is_ok_and(|found| {
            let stage = |(scene, diagnostics): (Box<Scene>, _)| {
                stager.stage(&scene, &mut Outcome { diagnostics, ..Outcome::default() })
            };
            let now = reader.redraw(*seed, Some((runner, &mut Vec::new()))).and_then(stage);
            !now.is_ok_and(|now| found.fields["inputs"] == now.inputs.to_string())
        })
    };
    // To look at all the others would make a slice as slow as its set.
    if let Some(seed) = sampling.seed.checked_sub(1).into_iter().chain([last + 1]).find(&mut is_stale) {
        let message = format!("{} holds scenes from other inputs too, such as seed {seed}", folder.display());
        outcome.diagnostics.push(Diagnostic::doubt("set-mixed", message, "build those seeds again, or delete them"));
    }
    report.scene.iter_mut().for_each(|scene| scene.count = Some(count));
    Ok(report)
}

/// The meshes go first, so that a scene's folder is only ever there with all that it needs.
fn write(scene: &Scene, staged: &Staged, report: &Report, folder: &Path) -> Result<(), Diagnostic> {
    let (mut new, mut shared) = (BTreeMap::new(), BTreeMap::new());
    for (index, thing) in staged.world.things.iter().enumerate() {
        let mut list = || -> Files {
            let meshes = assetbuild_formats::world::meshes(&thing.assets, &scene.formats);
            let listed = meshes.iter().map(|(path, bytes)| (path.clone(), Digest::of(bytes))).collect();
            new.extend(meshes);
            listed
        };
        shared.extend(match staged.made.get(index) {
            Some(made) => made.shared.get_or_init(list).clone(),
            None => list(),
        });
    }
    if let Some(sets) = folder.parent().filter(|_| !new.is_empty()) {
        output::share(sets, &new)?;
    }
    let product = files::write(scene, staged, report, Product::default(), Some(shared));
    let files: Vec<_> = product.outputs.iter().map(|(path, _, bytes)| (&path[..], &bytes[..])).collect();
    output::publish(folder, &scene.sampling.seed.to_string(), &files).map(drop)
}
