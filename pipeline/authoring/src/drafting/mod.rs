//! Drafts a recipe from an assembly, or from a folder of files in one set of coordinates.
//!
//! `facts` measures the solids, `solver` decides which move together, `mechanism` arranges those bodies as a tree, and
//! `plan` adds their stance, ranges and names. `update` does the same round a recipe that the user has edited.

pub mod axes;
mod base;
mod bodies;
pub mod evidence;
mod facts;
mod gearing;
mod hinges;
mod limbs;
mod lines;
mod mates;
pub mod mechanism;
mod mobility;
mod motors;
mod naming;
pub mod plan;
pub mod ranges;
mod roles;
mod slides;
mod solver;
mod stance;
mod teeth;
pub mod update;
mod words;

use std::path::{Path, PathBuf};

use assetbuild_geometry::Vec3;
use assetbuild_meshes::{SideFiles, unit_hint};
use assetbuild_model::{Code, Diagnostic, Names};
use assetbuild_parts::load::Kind;
use assetbuild_recipe::survey::{Leaf, Survey};
use assetbuild_recipe::{Source, units};
use assetbuild_text::utf8_if_utf16;

use crate::paths::{relative, with_slashes};
use crate::yaml::draft::{Heading, Unit, Written, write};
use evidence::{Confidence, Reason};
use facts::Facts;
use plan::{Plan, PlanNames, StatedAxes};
use solver::Constraints;

/// An assembly with more solids than this is not searched for joints.
const MOST_SOLIDS: usize = 20_000;

pub struct Request<'a> {
    /// A STEP or mesh file, or a folder of them.
    pub path: &'a Path,
    /// The folder in which the recipe is to stand.
    pub folder: &'a Path,
    /// The name of the length unit of files that have none, and the axis that points up. Each is guessed if `None`.
    pub unit: Option<&'a str>,
    pub up: Option<Vec3>,
    /// How far apart two axes or two faces may be and still be one, in metres.
    pub tolerance: f64,
}

pub struct Drafted {
    /// Its warnings include those of the search.
    pub survey: Survey,
    pub plan: Plan,
    pub names: PlanNames,
    pub written: Written,
}

pub fn draft(request: &Request) -> Result<Drafted, Diagnostic> {
    let files = if request.path.is_dir() { files_in(request.path)? } else { vec![request.path.to_owned()] };
    let unit = match request.unit {
        Some(name) => Some(Unit { name: name.to_owned(), reason: None }),
        None => guess_unit(&files),
    };
    let metres = unit.as_ref().and_then(|unit| units::length_unit(&unit.name).ok());
    let sources: Vec<Source> = files.iter().map(|file| Source { unit: metres, ..Source::new(file.clone()) }).collect();
    let mut survey = Survey::rough(&sources)?;
    if survey.leaves.is_empty() {
        return Err(Diagnostic::error(
            format!("{} holds no solid", request.path.display()),
            "export it again, with its bodies",
        ));
    }

    let mut constraints = Constraints::default();
    if let Some(warning) = too_many(&survey.leaves) {
        survey.warnings.push(warning);
        constraints.together.push((0..survey.leaves.len()).collect());
    }
    let facts = Facts::measure(&survey.leaves, request.tolerance, constraints.together.is_empty());
    let mut plan = Plan::of(&facts, &constraints, StatedAxes { up: request.up, forward: None });
    let names = plan.names(&facts, &vec![None; plan.mechanism.links.len()], &mut Names::default());
    // The real path gives `.` a name too.
    let real_path = std::path::absolute(request.path.join(".")).and_then(|path| path.canonicalize());
    let real_path = real_path.unwrap_or(request.path.into());
    let heading = Heading {
        name: naming::tidy(&real_path.file_stem().unwrap_or_default().to_string_lossy(), "robot"),
        sources: files.iter().map(|file| with_slashes(&relative(file, request.folder))).collect(),
        unit,
    };
    let written = write(&heading, &plan, &names, &survey.leaves, &facts.tree);
    drop(facts);
    survey.warnings.append(&mut plan.warnings);
    Ok(Drafted { survey, plan, names, written })
}

/// The warning for an assembly that is too large to search.
fn too_many(leaves: &[Leaf]) -> Option<Diagnostic> {
    if leaves.len() <= MOST_SOLIDS {
        return None;
    }
    let message =
        format!("no joints were sought, as the assembly has {} solids and the limit is {MOST_SOLIDS}", leaves.len());
    Some(Diagnostic::doubt(Code::DraftIncomplete, message, "export it without its fasteners and electronics"))
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut files = Vec::new();
    for entry in folder.read_dir().map_err(|error| Diagnostic::io("list", folder, &error))?.flatten() {
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && path.is_file() && Kind::named(&path).is_some() {
            files.push(path);
        }
    }
    if files.is_empty() {
        let message = format!("{} holds no STEP or mesh file", folder.display());
        return Err(Diagnostic::error(message, "name the folder that they are in"));
    }
    files.sort();
    Ok(files)
}

/// Guesses the unit from the largest of the files that state none.
fn guess_unit(files: &[PathBuf]) -> Option<Unit> {
    let without_unit = files.iter().filter_map(|file| match Kind::named(file)? {
        Kind::Mesh(format) if !format.has_unit() && file.is_file() => Some((file, format)),
        _ => None,
    });
    let (file, format) = without_unit.max_by_key(|(file, _)| file.metadata().map_or(0, |found| found.len()))?;
    let bytes = utf8_if_utf16(std::fs::read(file).ok()?);
    let (likely, sizes) = unit_hint(&assetbuild_meshes::read(format, &bytes, &SideFiles::new()).ok()?);
    let reason = Reason::new(Confidence::Doubtful, format!("of {}, {sizes}", file.file_name()?.to_string_lossy()));
    Some(Unit { name: likely.into(), reason: Some(reason) })
}
