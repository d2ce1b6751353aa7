//! YAML to a checked specification with source positions. Internal to `assetbuild`, with no stable API.
//!
//! Reading goes on after an error, so that one run reports them all.

mod collision;
mod joints;
mod links;
mod mass;
pub mod materials;
mod parts;
mod robot;
mod source;
mod spec;
mod structure;
pub mod units;
mod value;
mod visual;
mod yaml;

use std::path::Path;

use assetbuild_model::{Diagnostic, Severity};

pub use spec::*;

/// The recipe with its warnings, or else all of its errors and warnings in the order of their lines.
pub fn read(path: &Path) -> Result<(Recipe, Vec<Diagnostic>), Vec<Diagnostic>> {
    let document = yaml::Document::read(path).map_err(|error| vec![error])?;
    let reader = value::Reader::new(&document);
    let recipe = robot::read(reader.root());
    let diagnostics = reader.finish();
    match recipe.filter(|_| diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error)) {
        Some(recipe) => Ok((recipe, diagnostics)),
        None => Err(diagnostics),
    }
}
