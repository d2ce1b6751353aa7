//! What an assembly holds, solid by solid. A recipe cannot be resolved without it.

use std::collections::BTreeMap;
use std::sync::Arc;

use assetbuild_digest::Digest;
use assetbuild_geometry::{Affine, Bounds, Round, Siblings, Vec3};
use assetbuild_model::{Code, Diagnostic};
use assetbuild_parts::load::Fineness;
use assetbuild_parts::pieces::{Dissection, dissect_files};
pub use assetbuild_parts::pieces::{Piece, SAME_DIAMETER};

use crate::Source;
use crate::assembly::pattern::escaped;
use crate::spelling::figures::Figures;
use crate::spelling::text::{Entries, Item, text};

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
    /// The names that lead to the leaf. No other leaf's path is the same, or starts with this one.
    pub path: Vec<String>,
    pub placement: Affine,
    /// The leaf's bodies. The solid comes first.
    pub pieces: Vec<Arc<Piece>>,
    /// An index into the assembly's sources.
    pub file: usize,
}

impl Survey {
    /// Surveys files with no cache. The meshes are too coarse to draw, and all else is as a build has it.
    pub fn rough(sources: &[Source]) -> Result<Self, Diagnostic> {
        Self::of_files(sources, dissect_files(sources, Fineness::COARSE))
    }

    /// Surveys one file, and leaves out its warnings. `file` is its index among the assembly's sources.
    pub fn of_file(dissection: Dissection, file: usize) -> Self {
        let mut leaves = Vec::new();
        for placed in dissection.placements {
            let pieces = placed.pieces.iter().map(|&index| dissection.pieces[index].clone()).collect();
            leaves.push(Leaf { path: placed.path, placement: placed.placement, pieces, file });
        }
        Self { root: dissection.root, leaves, warnings: Vec::new() }
    }

    /// Joins the dissections of `sources`, which share one set of coordinates. Where there are several files, each
    /// becomes an occurrence that is named after it.
    pub fn of_files(sources: &[Source], dissections: Vec<Result<Dissection, Diagnostic>>) -> Result<Self, Diagnostic> {
        let mut whole = Self::default();
        let mut names = Siblings::default();
        for (index, (source, dissection)) in sources.iter().zip(dissections).enumerate() {
            let locate = |diagnostic: Diagnostic| {
                let name = source.path.file_name().unwrap_or_default().to_string_lossy();
                Diagnostic { place: source.place.clone().map(Box::new), ..diagnostic.about(name).coded(Code::Source) }
            };
            let dissection = dissection.map_err(locate)?;
            whole.warnings.extend(dissection.warnings.iter().map(Diagnostic::warning).map(locate));
            let mut own = Self::of_file(dissection, index);
            if sources.len() == 1 {
                whole.root = own.root;
            } else {
                let name = names.unique(&source.path.file_stem().unwrap_or_default().to_string_lossy());
                let is_one_solid = own.leaves.len() == 1;
                for leaf in &mut own.leaves {
                    if is_one_solid {
                        leaf.path.clear();
                    }
                    leaf.path.insert(0, name.clone());
                }
            }
            whole.leaves.append(&mut own.leaves);
        }
        Ok(whole)
    }
}

impl Leaf {
    pub fn solid(&self) -> &Piece {
        &self.pieces[0]
    }

    /// The pattern that selects this leaf alone.
    pub fn address(&self) -> String {
        address(&self.path)
    }

    /// A box round the solid, in the assembly's coordinates.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.solid().bounds.corners().map(|corner| self.placement.transform_point3(corner)))
    }

    /// The smallest box round the solid, along the assembly's axes. It takes longer than [`Self::bounds`].
    pub fn tight_bounds(&self) -> Bounds {
        Bounds::of(self.vertices())
    }

    /// The solid's vertices, in the assembly's coordinates.
    pub fn vertices(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.solid().mesh().vertices.iter().map(|&vertex| self.placement.transform_point3(vertex))
    }

    /// The value of `at` that names one of its solid's rounds. `part` is a pattern for this leaf.
    pub fn naming(&self, round: &Round, part: &str) -> Item {
        // A point only has to lie within the round, so 10 µm is fine enough. A diameter is written to 1 µm.
        const POINT_STEPS_IN_A_METRE: f64 = 1e5;
        const DIAMETER_STEPS_IN_A_METRE: f64 = 1e6;
        let center = (round.center * POINT_STEPS_IN_A_METRE).round() / POINT_STEPS_IN_A_METRE;
        let near = if self.solid().has_only(round) { None } else { Some(Figures::TIDY.point(center)) };
        let diameter =
            Figures::TIDY.length((2.0 * DIAMETER_STEPS_IN_A_METRE * round.radius).round() / DIAMETER_STEPS_IN_A_METRE);
        Entries::default().with("part", text(part)).with(round.kind(), diameter).with("near", near).map()
    }

    /// The line of a recipe that names one of its solid's rounds.
    pub fn name_of(&self, round: &Round) -> String {
        format!("at: {}", self.naming(round, &self.address()).on_one_line().unwrap_or_default())
    }

    /// The solid's rounds in the assembly's coordinates, each with the line that names it.
    pub fn named_rounds(&self) -> Vec<(Round, String)> {
        self.solid().rounds.iter().map(|round| (round.placed(&self.placement), self.name_of(round))).collect()
    }
}

/// For each leaf, whether another has the same solid.
pub fn repeated(leaves: &[Leaf]) -> Vec<bool> {
    let mut uses: BTreeMap<Digest, usize> = BTreeMap::new();
    for leaf in leaves {
        *uses.entry(leaf.solid().digest).or_default() += 1;
    }
    leaves.iter().map(|leaf| uses[&leaf.solid().digest] > 1).collect()
}

/// The pattern that matches a path alone.
pub fn address(path: &[String]) -> String {
    path.iter().map(|name| escaped(name)).collect::<Vec<_>>().join("/")
}

/// A name without the number that tells it from its twins, as in `screw:2`, `screw (2)` and `screw <2>`.
pub fn stem(name: &str) -> &str {
    let mut stem = name;
    for (opening, closing) in [(" (", ")"), (":", ""), (" <", ">")] {
        if let Some((before, number)) = stem.strip_suffix(closing).and_then(|rest| rest.rsplit_once(opening))
            && !before.is_empty()
            && number.parse::<u32>().is_ok()
        {
            stem = before;
        }
    }
    stem
}
