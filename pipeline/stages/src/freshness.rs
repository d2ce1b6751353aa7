//! Whether a built model is what its recipe would give now. It goes by the manifest, with no cache, and writes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use assetbuild_cache::Digest;
use assetbuild_model::Diagnostic;
use assetbuild_recipe::scene::Object;
use assetbuild_recipe::{Document, Recipe};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::build::{claim_name, denial};
use crate::emit::{Note, Provenance};
use crate::load::SourceFile;
use crate::manifest::{MANIFEST, Manifest};
use crate::reading::{Choices, Reader};
use crate::tasks::{Task, groups};

#[derive(Default)]
pub struct Freshness {
    /// Its name and its folder, if the recipe can be read.
    pub model: Option<(String, PathBuf)>,
    /// The files that are missing, edited, or built from other inputs.
    pub stale_files: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn freshness(paths: &[PathBuf], choices: &Choices, out: &Path) -> Vec<Freshness> {
    let mut taken = BTreeMap::new();
    let of = |path: &PathBuf| {
        let mut found = Freshness::default();
        let errors = Reader::new(path, choices).read(None).and_then(|(document, warnings)| {
            found.diagnostics = warnings;
            claim_name(&mut taken, &document, path).and_then(|()| inspect(&document, path, choices, out, &mut found))
        });
        found.diagnostics.extend(errors.err().into_iter().flatten());
        found
    };
    paths.iter().map(of).collect()
}

fn inspect(
    document: &Document,
    path: &Path,
    choices: &Choices,
    out: &Path,
    found: &mut Freshness,
) -> Result<(), Vec<Diagnostic>> {
    let notes = Note::of(&found.diagnostics);
    let (name, folder) = (document.name().0, out.join(document.name().0));
    found.model = Some((name.to_owned(), folder.clone()));
    let remedy = format!("build {} again with the same options, and commit the result", path.display());
    let stale = |message: String| Diagnostic::error(message, &remedy).coded("output-stale");

    // A build that is moving its files in finishes first.
    let _lock = File::open(out).and_then(|lock| lock.lock_shared().map(|()| lock));
    let manifest = Manifest::read(&folder).map_err(|error| {
        found.stale_files.push(folder.join(MANIFEST));
        vec![stale(error.message)]
    })?;
    found.stale_files = manifest.altered(&folder);
    let edits = found.stale_files.iter().map(|path| {
        let message = format!("{} {}", path.display(), if path.exists() { "was edited" } else { "is missing" });
        Diagnostic::error(message, format!("put any change in the recipe; then {remedy}")).coded("output-edited")
    });
    found.diagnostics.extend(edits);

    if let Some(causes) = changed_inputs(document, &notes, path, &manifest)? {
        let models = manifest.files().map(|(path, _)| path).filter(|path| path.components().count() == 1);
        let files: Vec<PathBuf> = models.chain([Path::new(MANIFEST)]).map(|path| folder.join(path)).collect();
        let list: String = files.iter().map(|path| format!("\n  {}", path.display())).collect();
        found.diagnostics.push(stale(format!("{causes} changed since these were built:{list}")));
        found.stale_files =
            files.into_iter().chain(found.stale_files.drain(..)).collect::<BTreeSet<_>>().into_iter().collect();
    } else if choices.denies_warnings {
        let findings = manifest.fields["findings"].as_array().into_iter().flatten();
        let warnings = findings.filter(|each| each["waived"].is_null()).filter_map(|each| each["message"].as_str());
        let unsaid: Vec<_> =
            warnings.filter(|&text| found.diagnostics.iter().all(|each| each.message != text)).collect();
        found.diagnostics.extend(unsaid.into_iter().map(Diagnostic::warning));
        found.diagnostics.extend(denial(name, &found.diagnostics));
    }
    Ok(())
}

/// In words, if any has.
fn changed_inputs(
    document: &Document,
    notes: &[Note],
    path: &Path,
    manifest: &Manifest,
) -> Result<Option<String>, Vec<Diagnostic>> {
    let (fields, mut changed) = (&manifest.fields, BTreeSet::new());
    let (inputs, formats, is_drawn_alike) = match document {
        Document::Robot(recipe) => {
            (inputs(recipe, notes, &fields["sources"], &mut changed)?, &recipe.outputs.formats, true)
        }
        Document::Scene(scene) => {
            let of = |object: &Object| inputs(&object.recipe, &[], &fields["sources"][&object.name], &mut changed);
            let objects: Vec<Digest> = scene.objects.iter().map(of).collect::<Result<_, _>>()?;
            let is_drawn_alike =
                fields["seed"] == scene.sampling.seed && fields["split"] == json!(scene.sampling.split);
            (crate::scene::inputs(scene, notes, &objects), &scene.formats, is_drawn_alike)
        }
    };
    Ok((fields["inputs"] != inputs.to_string()).then(|| {
        if !changed.is_empty() {
            Vec::from_iter(changed).join(", ")
        } else if fields["formats"] != json!(formats) {
            "the list of formats".to_owned()
        } else if !is_drawn_alike {
            "the seed or the split".to_owned()
        } else {
            format!("{}, a file that it includes, or the version of assetbuild", path.display())
        }
    }))
}

/// `changed` gets the sources whose digests are not those in `before`.
fn inputs(
    recipe: &Recipe,
    notes: &[Note],
    before: &Value,
    changed: &mut BTreeSet<String>,
) -> Result<Digest, Vec<Diagnostic>> {
    let groups = groups(recipe, |_| true);
    let read = |group: &Vec<Task>| {
        SourceFile::of(group[0].source, None)
            .map(|file| file.fingerprint())
            .map_err(|error| vec![group[0].locate(error)])
    };
    let files = groups.par_iter().map(read).collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?;
    let tasks = || groups.iter().zip(&files).flat_map(|(group, file)| group.iter().map(move |task| (task, file)));
    let now = Provenance::new(recipe, notes, tasks().map(|(task, file)| ((task.index, task.stage()), file.digest())));
    let others = tasks().filter(|(task, file)| {
        before[&task.part.name][task.stage().name()].as_str().is_some_and(|before| before != file.digest().to_string())
    });
    changed.extend(others.map(|(task, file)| {
        format!("{}{}", task.source.path.display(), if file.side_files.is_empty() { "" } else { " or a side file" })
    }));
    Ok(now.inputs)
}
