//! The step that makes a robot's files, with its card and its manifest.

use std::path::Path;

use assetbuild_digest::Digest;
use assetbuild_formats::{THUMBNAIL_SIDE, thumbnail_path};
use assetbuild_manifest::card::{self, CARD};
use assetbuild_manifest::{Finding, MANIFEST, Manifest};
use assetbuild_model::{Assets, Diagnostic, Format};
use assetbuild_recipe::Recipe;
use assetbuild_view::{View, picture};

use crate::assemble::Assembled;
use crate::compile::{CompiledRobot, DrawableRobot};
use crate::drawing;
use crate::log::Log;
use crate::runner::Runner;
use crate::step::{Done, Product, Stage, SubjectKind, encode};

/// Returns the step whose outputs are the files, by their paths in the model's folder and with the manifest last.
///
/// A conversion's files are as large as its sources and quick to write again, so the cache keeps only their digests.
/// If the model's `folder` still holds them, they are taken from there.
pub(crate) fn emit_robot(
    recipe: &Recipe,
    compiled: &mut CompiledRobot,
    folder: Option<&Path>,
    runner: &Runner,
    log: &mut Log,
) -> Result<Done, Diagnostic> {
    let mut findings = compiled.source_findings.clone();
    findings.extend(Finding::among(&log.diagnostics));
    let name = Stage::Emit.of(SubjectKind::Model, &recipe.robot.name);
    let key = Stage::Emit
        .key()
        .with("robot", Digest::of(&encode(&compiled.assembled)))
        .with("geometry", &compiled.geometry)
        .with("provenance", &compiled.provenance)
        .with("findings", &findings);
    let is_conversion = recipe.converted_from.is_some();
    if is_conversion
        && let Some(folder) = folder
        && let Some(done) = runner.caches.find_in(key.digest(), folder)
    {
        log.steps.push(runner.finish(name, done.key, done.status));
        return Ok(done);
    }
    let (step, done) = runner.find_or_run(name, key, || {
        let Assembled { robot, report } = &compiled.assembled;
        let assets = &compiled.meshes.catalog(recipe)?.assets;
        let mut written = assetbuild_formats::write(robot, assets, &recipe.outputs);
        if recipe.outputs.formats.contains(&Format::SimReady) {
            written.files.insert(thumbnail_path(robot), thumbnail(&compiled.assembled, assets)?);
        }
        let mut manifest = Manifest::of_robot(robot, assets, report, &compiled.provenance, &recipe.outputs.formats);
        manifest.findings = findings;
        manifest.set_losses(&written.losses);
        written.files.insert(CARD.to_owned(), card::write(robot, assets, report, &manifest).into_bytes());
        Ok(Product { is_transient: is_conversion, ..with_manifest(written.files, manifest) })
    })?;
    log.steps.push(step);
    Ok(done)
}

/// The PNG picture of a SimReady package.
fn thumbnail(assembled: &Assembled, assets: &Assets) -> Result<Vec<u8>, Diagnostic> {
    let drawable = DrawableRobot { assembled: assembled.clone(), assets: assets.clone(), solid_volumes: Vec::new() };
    let scene = drawing::scene(None, drawable);
    let view = View::default();
    Ok(picture::png(&scene, &view, view.positions(&scene.robot)?, [THUMBNAIL_SIDE; 2]))
}

/// Lists `files` in `manifest`, and makes a product of them with the manifest last.
pub(crate) fn with_manifest(files: impl IntoIterator<Item = (String, Vec<u8>)>, mut manifest: Manifest) -> Product {
    let mut product = Product::default();
    for (path, bytes) in files {
        product.add(path, bytes);
    }
    manifest.files = product.outputs.iter().map(|output| (output.name.clone(), output.digest)).collect();
    product.add(MANIFEST, manifest.sealed_text().into_bytes());
    product
}

/// Reads the manifest among the outputs of an emit step.
pub(crate) fn emitted_manifest(emitted: &Done) -> Result<Manifest, Diagnostic> {
    Manifest::parse(emitted.blobs.last().map_or(&[], Vec::as_slice))
}
