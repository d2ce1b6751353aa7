//! What an assembly holds, solid by solid. A recipe cannot be resolved without it.

use std::collections::BTreeMap;
use std::sync::Arc;

use assetbuild_cache::Digest;
use assetbuild_geometry::{Affine, Assembly, Bounds, Form, Mesh, Round};
use assetbuild_model::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::Source;
use crate::assembly::pattern::escaped;
use crate::write::figures::{length, point};
use crate::write::text::{Entries, Item, text};

/// Diameters that differ by less, in metres, are the same.
pub(crate) const SAME_DIAMETER: f64 = 2e-5;

/// Reads the files of one assembly. The flag asks for a warning where solids overlap.
pub type Surveyor<'a> = &'a dyn Fn(&[Source], bool) -> Result<Survey, Diagnostic>;

#[derive(Default)]
pub struct Survey {
    /// The name of the whole, which no path holds, as it often has a version in it.
    pub root: Option<String>,
    pub leaves: Vec<Leaf>,
    pub warnings: Vec<Diagnostic>,
}

/// One placed solid, with the surface-only bodies that come with it, or those alone.
#[derive(Clone)]
pub struct Leaf {
    /// No other leaf has it, or starts with it.
    pub path: Vec<String>,
    pub placement: Affine,
    /// The solid comes first.
    pub pieces: Vec<Arc<Piece>>,
    /// An index into the assembly's sources.
    pub file: usize,
}

/// A body in its own frame, with no name, id or place. So a new export leaves it as it was.
#[derive(Debug, Serialize, Deserialize)]
pub struct Piece {
    pub digest: Digest,
    pub assembly: Assembly,
    pub is_step: bool,
    /// Those that its file states.
    pub densities: Vec<f64>,
    /// Of an open mesh, that of its hull.
    pub volume: f64,
    pub bounds: Bounds,
    pub rounds: Vec<Round>,
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Piece {
    pub fn mesh(&self) -> &Mesh {
        self.assembly.bodies[0].mesh()
    }

    pub fn is_sheet(&self) -> bool {
        matches!(self.assembly.bodies[0].form, Form::Sheet(_))
    }

    pub fn is_open(&self) -> bool {
        matches!(self.assembly.bodies[0].form, Form::Open { .. })
    }

    /// Whether no other of its rounds has that kind and diameter.
    pub fn has_only(&self, round: &Round) -> bool {
        let is_like = |other: &&Round| {
            other.is_bore == round.is_bore && 2.0 * (other.radius - round.radius).abs() < 2.0 * SAME_DIAMETER
        };
        self.rounds.iter().filter(is_like).nth(1).is_none()
    }
}

impl Leaf {
    pub fn solid(&self) -> &Piece {
        &self.pieces[0]
    }

    /// The pattern that selects it alone.
    pub fn address(&self) -> String {
        address(&self.path)
    }

    /// A box round it, in the assembly's coordinates.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.solid().bounds.corners().map(|corner| self.placement.transform_point3(corner)))
    }

    /// The value of `at` that names one of its solid's rounds.
    pub(crate) fn naming(&self, round: &Round) -> Item {
        let near = (!self.solid().has_only(round)).then(|| point((round.center * 1e5).round() / 1e5));
        let diameter = length((2e6 * round.radius).round() / 1e6);
        Entries::default().with("part", text(&self.address())).with(round.kind(), diameter).with("near", near).map()
    }

    /// The line of a recipe that names one of its solid's rounds.
    pub fn name_of(&self, round: &Round) -> String {
        format!("at: {}", self.naming(round).on_one_line().unwrap_or_default())
    }

    /// In the assembly's coordinates.
    pub fn named_rounds(&self) -> Vec<(Round, String)> {
        self.solid().rounds.iter().map(|round| (round.placed(&self.placement), self.name_of(round))).collect()
    }
}

/// By leaf, whether another has the same solid.
pub fn repeated(leaves: &[Leaf]) -> Vec<bool> {
    let mut uses: BTreeMap<Digest, usize> = BTreeMap::new();
    leaves.iter().for_each(|leaf| *uses.entry(leaf.solid().digest).or_default() += 1);
    leaves.iter().map(|leaf| uses[&leaf.solid().digest] > 1).collect()
}

pub fn address(path: &[String]) -> String {
    path.iter().map(|name| escaped(name)).collect::<Vec<_>>().join("/")
}

/// A name without the number that tells it from its twins, as in `screw:2` and `screw (2)`.
pub fn stem(name: &str) -> &str {
    let cut = |name: &'_ str, [open, close]: [&str; 2]| {
        let (stem, number) = name.strip_suffix(close)?.rsplit_once(open)?;
        (!stem.is_empty() && number.parse::<u32>().is_ok()).then_some(stem.len())
    };
    let marks = [[" (", ")"], [":", ""], [" <", ">"]];
    marks.into_iter().fold(name, |name, marks| &name[..cut(name, marks).unwrap_or(name.len())])
}
