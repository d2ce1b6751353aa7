//! Shows a recipe, a model or a CAD file as a web page or a PNG.

mod board;
mod history;
mod live;
mod server;
mod studio;
mod subject;

use std::path::{Path, PathBuf};

use assetbuild_build::Extras;
use assetbuild_build::output::{Guard, OutputFile, Replaces};
use assetbuild_model::{Diagnostic, Progress, Setting};
use assetbuild_view::{Layer, Scene, View, page, picture};
use serde::Serialize;

use crate::{Answer, ShownPath};
pub use live::{Access, LiveView, Served};
pub use subject::{Subject, SubjectKind, find_subject};

const USUAL_FOLDER: &str = "build";
/// Every page of ours has this near its start.
const PAGE_MARK: &[u8] = b"<title>assetbuild</title>";

pub enum Target {
    /// With no path, it is `build/NAME.html`.
    Page(Option<PathBuf>),
    /// The size is the width and the height in pixels.
    Picture { path: PathBuf, size: [usize; 2] },
}

#[derive(Serialize)]
pub struct Viewed {
    pub path: ShownPath,
}

pub fn view(subject: &Subject, look: &View, target: &Target, progress: &dyn Progress) -> Answer<Viewed> {
    let extras = match target {
        Target::Page(_) => Extras::ALL,
        Target::Picture { .. } => Extras { error: look.layers.contains(&Layer::Error), rounds: false },
    };
    let mut outcome = subject.preview(extras, progress);
    let Some(scene) = outcome.result else { return Answer::failure(outcome.diagnostics) };
    // A PNG may be a texture, and a link may lead anywhere.
    let guard = Guard::new(outcome.reads.into_iter().map(|(path, _)| path));
    match progress.check_cancelled().and_then(|()| write(&scene, look, target, &guard)) {
        Ok(path) => {
            outcome.diagnostics.extend(empty_layers(&scene, &look.layers));
            Answer::new(Viewed { path: path.into() }, outcome.diagnostics)
        }
        Err(error) => {
            outcome.diagnostics.push(error);
            Answer::failure(outcome.diagnostics)
        }
    }
}

/// A recipe or a model as it usually looks, in memory.
pub struct Rendered {
    pub page: Vec<u8>,
    pub png: Vec<u8>,
}

/// Makes both the page and a picture of this size in pixels, and writes only to the cache.
pub fn render(subject: &Subject, size: [usize; 2], progress: &dyn Progress) -> Answer<Rendered> {
    let outcome = subject.preview_model(Extras { error: false, rounds: false }, progress);
    let Some(scene) = outcome.result else { return Answer::failure(outcome.diagnostics) };
    Answer::of(|| {
        let look = View::default();
        let positions = look.positions(&scene.robot)?;
        let png = picture::png(&scene, &look, positions, size);
        Ok(Answer::new(Rendered { page: page_of(&scene, &look, positions), png }, Vec::new()))
    })
}

fn page_of(scene: &Scene, look: &View, positions: &[f64]) -> Vec<u8> {
    let model = page::Model::new(scene, look, positions, page::Standing::Built, serde_json::Value::Null);
    page::page(Some(&model.packed())).into_bytes()
}

/// Returns the path that it wrote to.
fn write(scene: &Scene, look: &View, target: &Target, guard: &Guard) -> Result<PathBuf, Diagnostic> {
    let positions = look.positions(&scene.robot)?;
    let bytes = match target {
        Target::Page(_) => page_of(scene, look, positions),
        Target::Picture { size, .. } => picture::png(scene, look, positions, *size),
    };
    let is_our_page = |bytes: &[u8]| bytes.windows(PAGE_MARK.len()).any(|window| window == PAGE_MARK);
    let (path, replaces) = match target {
        Target::Page(Some(path)) | Target::Picture { path, .. } => (path.clone(), Replaces::AnyFile),
        Target::Page(None) => {
            (Path::new(USUAL_FOLDER).join(format!("{}.html", scene.robot.name)), Replaces::Ours(&is_our_page))
        }
    };
    guard.write(&[OutputFile { path: path.clone(), bytes: &bytes, replaces }])?;
    Ok(path)
}

/// A warning for each layer that is shown and has nothing in it.
fn empty_layers(scene: &Scene, shown: &[Layer]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (name, layer) in Layer::NAMED {
        if shown.contains(&layer) && scene.items.iter().all(|item| item.layer != layer.source()) {
            let warning = Diagnostic::warning(format!("`{}` has nothing in the layer `{name}`", scene.robot.name));
            warnings
                .push(Diagnostic { remedy: Some("choose other layers".into()), ..warning }.by_setting(Setting::Layers));
        }
    }
    warnings
}
