//! Drafting the recipe of an assembly.

use std::path::{Path, PathBuf};

use assetbuild_authoring::drafting::Request;
use assetbuild_commands::Answer;
use assetbuild_commands::init::{Confidence, USUAL_TOLERANCE, draft_recipe};
use assetbuild_geometry::Vec3;
use assetbuild_recipe::units::length_unit;

use super::messages::{Error, Message};
use super::work::run;

/// The units that a recipe can give a file.
const UNIT_NAMES: [&str; 6] = ["m", "cm", "mm", "um", "in", "ft"];
/// A number of metres within this share of a unit is that unit.
const SAME_UNIT: f64 = 1e-9;

/// A direction along an axis of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Axis {
    X,
    Y,
    Z,
    MinusX,
    MinusY,
    MinusZ,
}

impl Axis {
    fn vector(self) -> Vec3 {
        match self {
            Self::X => Vec3::X,
            Self::Y => Vec3::Y,
            Self::Z => Vec3::Z,
            Self::MinusX => Vec3::NEG_X,
            Self::MinusY => Vec3::NEG_Y,
            Self::MinusZ => Vec3::NEG_Z,
        }
    }
}

/// What [`draft`] would otherwise guess, and where the recipe is to stand.
#[derive(Clone, Debug, Default)]
pub struct DraftOptions {
    folder: PathBuf,
    unit: Option<f64>,
    up: Option<Axis>,
    jobs: usize,
}

impl DraftOptions {
    /// Guesses everything, for a recipe in the current folder.
    pub fn new() -> Self {
        Self::default()
    }

    /// The folder that the recipe's paths are to be relative to.
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Metres in one length of files that have no unit of their own. It must be that of m, cm, mm, µm, in or ft.
    pub fn unit(self, metres: f64) -> Self {
        Self { unit: Some(metres), ..self }
    }

    /// The axis that points up.
    pub fn up(self, axis: Axis) -> Self {
        Self { up: Some(axis), ..self }
    }

    /// The number of threads. The default, 0, uses every core. It never changes the result.
    pub fn jobs(self, threads: usize) -> Self {
        Self { jobs: threads, ..self }
    }
}

/// A first recipe for an assembly.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draft {
    /// The recipe as YAML, with a comment at each guess.
    pub text: String,
    /// The folder that the paths in it are relative to.
    pub folder: PathBuf,
    /// The names of the links. The root comes first.
    pub links: Vec<String>,
    /// The names of the joints.
    pub joints: Vec<String>,
    /// The guesses to check first, in words for people.
    pub doubts: Vec<String>,
    /// What was repaired or left out.
    pub warnings: Vec<Message>,
}

/// Finds the links and joints of a STEP assembly, or of a folder of meshes in one set of coordinates. It writes nothing:
/// save the text in the draft's folder, or pass it to [`Recipe::from_text`](crate::Recipe::from_text).
///
/// ```
/// let draft = assetbuild::draft("assets/pan_tilt.step", &assetbuild::DraftOptions::new())?;
/// assert_eq!(draft.joints.len(), 2);
/// assert!(draft.text.contains("assets/pan_tilt.step"));
/// # Ok::<(), assetbuild::Error>(())
/// ```
///
/// # Errors
///
/// If the assembly cannot be read, or the unit is not one that a recipe can name.
pub fn draft(assembly: impl AsRef<Path>, options: &DraftOptions) -> Result<Draft, Error> {
    let request = Request {
        path: assembly.as_ref(),
        folder: &options.folder,
        unit: options.unit.map(unit_name).transpose()?,
        up: options.up.map(Axis::vector),
        tolerance: USUAL_TOLERANCE,
    };
    let (mut draft, warnings) = run(options.jobs, || {
        let drafted = match draft_recipe(&request) {
            Ok(drafted) => drafted,
            Err(error) => return Answer::failure(vec![error]),
        };
        let doubtful = drafted.written.guesses.iter().filter(|guess| guess.confidence == Confidence::Doubtful);
        let draft = Draft {
            doubts: doubtful.map(|guess| format!("{}: {}", guess.subject, guess.evidence)).collect(),
            text: drafted.written.text,
            folder: options.folder.clone(),
            links: drafted.names.links,
            joints: drafted.names.joints,
            warnings: Vec::new(),
        };
        Answer::new(draft, drafted.survey.warnings)
    })?;
    draft.warnings = warnings;
    Ok(draft)
}

fn unit_name(metres: f64) -> Result<&'static str, Error> {
    for name in UNIT_NAMES {
        if length_unit(name).is_ok_and(|own| (metres / own - 1.0).abs() < SAME_UNIT) {
            return Ok(name);
        }
    }
    Err(Error::new(format!("a recipe has no unit of {metres} m"), format!("use one of: {}", UNIT_NAMES.join(", "))))
}
