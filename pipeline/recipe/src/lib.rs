//! YAML to a checked specification with source positions. Internal to `assetbuild`, with no stable API.
//!
//! Reading goes on after an error, so that one run reports them all. `expand` makes one plain tree of a file, and
//! `robot` reads that into a `Draft`, in which an instance is another draft.

mod actuators;
mod collision;
mod draft;
mod expand;
mod expression;
mod instances;
mod joints;
mod links;
mod mass;
pub mod materials;
mod mechanisms;
mod parts;
mod passthrough;
mod poses;
mod robot;
mod sensors;
mod settings;
mod source;
mod spec;
mod structure;
pub mod units;
mod value;
mod visual;
mod yaml;

use std::path::Path;

use assetbuild_model::Diagnostic;

pub use spec::*;

/// The recipe with its warnings, or else all of its errors and warnings in the order of their lines.
pub fn read(path: &Path, variants: &[String]) -> Result<(Recipe, Vec<Diagnostic>), Vec<Diagnostic>> {
    let (expander, variants) =
        (expand::Expander::default(), variants.iter().map(|name| (name.clone(), None)).collect());
    let root = expander.expand(path, None, &expand::Request { variants, ..Default::default() });
    let recipe = root.and_then(|root| robot::read(expander.reader.top(&root), &expander));
    let diagnostics = expander.reader.finish();
    match recipe.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)) {
        Some(recipe) => Ok((recipe, diagnostics)),
        None => Err(diagnostics),
    }
}
