//! YAML to a checked specification with source positions. Internal to `assetbuild`, with no stable API.
//!
//! Reading goes on after an error, so that one run reports them all. `expand` makes one plain tree of a file, and
//! `robot` reads that into a `Draft`, in which an instance is another draft.

mod actuators;
pub mod assembly;
mod base;
mod collision;
mod draft;
mod expand;
mod expression;
mod files;
pub mod guesses;
mod inertial;
mod instances;
mod joints;
mod layers;
mod links;
mod loops;
mod mass;
pub mod materials;
mod merge;
mod mimics;
mod motion;
mod of_robot;
mod part_list;
mod parts;
mod passthrough;
mod poses;
mod robot;
pub mod scene;
mod sensors;
mod settings;
mod shapes;
mod source;
mod spec;
pub mod spelling;
mod structure;
pub mod survey;
mod tendons;
pub mod units;
mod value;
mod visual;
mod yaml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assetbuild_digest::Reads;
use assetbuild_model::{Diagnostic, Place};

pub use actuators::product_named;
use expand::sampler::Sampler;
pub use merge::merge_fixed;
pub use of_robot::{StatedLink, StatedRobot, of_robot};
pub use parts::GREY;
pub use spec::*;

/// The JSON Schema of a recipe.
pub const SCHEMA: &str = include_str!("schema.json");

pub enum Document {
    Robot(Box<Recipe>),
    Scene(Box<scene::Scene>),
}

impl Document {
    pub fn name(&self) -> (&str, &Place) {
        match self {
            Self::Robot(recipe) => (&recipe.robot.name, &recipe.place),
            Self::Scene(scene) => (&scene.name, &scene.place),
        }
    }
}

/// The bytes to read in place of some files of a recipe, by their canonical paths. An edit is tried in this way
/// before it is saved. A recipe that is in no file has a path that does not exist.
pub type Unsaved = Arc<BTreeMap<PathBuf, Vec<u8>>>;

/// What reading a recipe needs besides its file.
pub struct Reading<'a> {
    pub variants: &'a [String],
    pub sampling: scene::Sampling,
    /// Whether to make sure too that no distribution can give a value that is refused.
    pub probes: bool,
    /// The record of every file that the recipe names.
    pub reads: &'a Arc<Reads>,
    pub unsaved: &'a Unsaved,
    pub surveyor: survey::Surveyor<'a>,
    pub modeller: scene::Modeller<'a>,
}

/// The recipe with its warnings, or else all of its errors and warnings in the order of their lines.
pub fn read(path: &Path, reading: &Reading) -> Result<(Document, Vec<Diagnostic>), Vec<Diagnostic>> {
    let sampler = Sampler { sampling: reading.sampling.clone(), ..Sampler::default() };
    let found = read_once(path, reading, &sampler)?;
    if reading.probes {
        probe_distributions(path, reading, sampler.probes())?;
    }
    Ok(found)
}

/// Reads a scene again at the extremes of its distributions, and fails with the errors of the first that is refused.
fn probe_distributions(path: &Path, reading: &Reading, mut probe_count: usize) -> Result<(), Vec<Diagnostic>> {
    let mut probe = 0;
    while probe < probe_count {
        let sampler = Sampler { sampling: reading.sampling.clone(), probe: Some(probe), ..Sampler::default() };
        if let Err(diagnostics) = read_once(path, reading, &sampler) {
            let errors = diagnostics.into_iter().filter(Diagnostic::is_error);
            let errors: Vec<_> =
                errors.map(|error| error.about("the distributions can give a value that is refused")).collect();
            if !errors.is_empty() {
                return Err(errors);
            }
        }
        // An option may hold a longer choice.
        probe_count = probe_count.max(sampler.probes());
        probe += 1;
    }
    Ok(())
}

fn read_once(
    path: &Path,
    reading: &Reading,
    sampler: &Sampler,
) -> Result<(Document, Vec<Diagnostic>), Vec<Diagnostic>> {
    let mut expander = expand::Expander::new(reading.surveyor);
    expander.reader.reads = reading.reads.clone();
    expander.reader.unsaved = reading.unsaved.clone();
    let variants = reading.variants.iter().map(|name| (name.clone(), None)).collect();
    let root = expander.expand(path, None, &expand::Request { variants, sampler: Some(sampler), ..Default::default() });
    let document = root.and_then(|root| {
        let top = expander.reader.top(&root);
        if scene::is_scene(&root) {
            Some(Document::Scene(Box::new(scene::read(top, &expander, sampler, reading.modeller)?)))
        } else {
            Some(Document::Robot(Box::new(robot::read(top, &expander)?)))
        }
    });
    let diagnostics = expander.reader.finish();
    match document {
        Some(document) if !diagnostics.iter().any(Diagnostic::is_error) => Ok((document, diagnostics)),
        _ => Err(diagnostics),
    }
}
