//! YAML to a checked specification with source positions. Internal to `assetbuild`, with no stable API.
//!
//! Reading goes on after an error, so that one run reports them all. `expand` makes one plain tree of a file, and
//! `robot` reads that into a `Draft`, in which an instance is another draft.

mod actuators;
pub mod adopt;
mod assembly;
mod collision;
mod draft;
mod expand;
mod expression;
mod guesses;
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
pub mod survey;
pub mod units;
mod value;
mod visual;
pub mod write;
mod yaml;

use std::path::Path;
use std::sync::Arc;

use assetbuild_cache::Reads;
use assetbuild_model::Diagnostic;

pub use spec::*;

/// The JSON Schema of a recipe.
pub const SCHEMA: &str = include_str!("schema.json");

/// The recipe with its warnings, or else all of its errors and warnings in the order of their lines.
/// `reads` learns of every file that it names.
pub fn read(
    path: &Path,
    variants: &[String],
    reads: &Arc<Reads>,
    surveyor: survey::Surveyor,
) -> Result<(Recipe, Vec<Diagnostic>), Vec<Diagnostic>> {
    let (mut expander, variants) =
        (expand::Expander::new(surveyor), variants.iter().map(|name| (name.clone(), None)).collect());
    expander.reader.reads = reads.clone();
    let root = expander.expand(path, None, &expand::Request { variants, ..Default::default() });
    let recipe = root.and_then(|root| robot::read(expander.reader.top(&root), &expander));
    let diagnostics = expander.reader.finish();
    match recipe.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)) {
        Some(recipe) => Ok((recipe, diagnostics)),
        None => Err(diagnostics),
    }
}
