//! Which kind of file is to be viewed, and its scene.

use std::path::{Path, PathBuf};

use assetbuild_geometry::Vec3;
use assetbuild_model::Diagnostic;
use assetbuild_recipe::Source;
use assetbuild_stages::adoption::{Faults, is_model};
use assetbuild_stages::view::Extras;
use assetbuild_stages::{MANIFEST, Outcome, Session};
use assetbuild_view::Scene;

use super::{Options, has_extension};
use crate::progress::Display;

const USUAL_RECIPE: &str = "assetbuild.yaml";

pub struct Input<'a> {
    pub path: PathBuf,
    /// Of a STEP or mesh file.
    source: Option<Source>,
    options: &'a Options,
}

impl<'a> Input<'a> {
    pub fn new(options: &'a Options) -> Result<Self, Diagnostic> {
        let path = match options.recipes.paths.first() {
            Some(folder) if folder.is_dir() => model_in(folder)?,
            Some(file) => file.clone(),
            None if Path::new(USUAL_RECIPE).exists() => USUAL_RECIPE.into(),
            None => {
                let remedy = "name a recipe, a model or a CAD file, as in `assetbuild view robot.yaml`";
                return Err(Diagnostic::error(format!("there is no {USUAL_RECIPE} here"), remedy));
            }
        };
        let is_recipe = has_extension(&path, "yaml") || has_extension(&path, "yml");
        let (source, is_geometry) = (options.reading.source(&path), !is_recipe && !is_model(&path));
        if !is_geometry && (source.unit.is_some() || source.up.is_some() || source.scale != Vec3::ONE) {
            let message = format!("{} is no STEP or mesh file, which --unit, --scale and --up are for", path.display());
            return Err(Diagnostic::error(message, "leave them out; in a recipe they are keys of a part"));
        }
        if !is_recipe && !options.recipes.variant.is_empty() {
            let message = format!("{} is no recipe, so it has no variants", path.display());
            return Err(Diagnostic::error(message, "leave out --variant"));
        }
        Ok(Self { path, source: is_geometry.then_some(source), options })
    }

    pub fn scene(&self, extras: Extras) -> (Option<Scene>, Outcome) {
        let (Options { recipes, models, .. }, display) = (self.options, Display::new());
        let mut session = Session::new(&recipes.cache(), &display);
        match &self.source {
            Some(source) => session.view_file(source),
            None => session.view(&self.path, &models.choices(recipes, Faults::Tolerate), extras),
        }
    }
}

/// Of a built model's formats, MJCF says the most.
fn model_in(folder: &Path) -> Result<PathBuf, Diagnostic> {
    let manifest = std::fs::read(folder.join(MANIFEST)).ok();
    let manifest: Option<serde_json::Value> = manifest.and_then(|bytes| serde_json::from_slice(&bytes).ok());
    if manifest.as_ref().is_some_and(|manifest| manifest["kind"] == "scene") {
        let message = format!("{} holds a built scene, which is viewed from its recipe", folder.display());
        return Err(Diagnostic::error(message, "name the recipe, with the same --seed and --split"));
    }
    let name = manifest.as_ref().and_then(|manifest| manifest["name"].as_str());
    let files = name.map(|name| ["xml", "urdf", "usda"].map(|extension| folder.join(format!("{name}.{extension}"))));
    files.into_iter().flatten().find(|file| file.is_file()).ok_or_else(|| {
        let message = format!("{} is a folder, and holds no built model", folder.display());
        Diagnostic::error(message, "name one recipe, model or CAD file, or a folder such as build/NAME")
    })
}
