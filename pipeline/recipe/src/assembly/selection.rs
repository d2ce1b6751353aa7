//! Gives each solid of the assembly to one link, as a part.

use std::collections::BTreeMap;
use std::sync::Arc;

use assetbuild_digest::Digest;
use assetbuild_geometry::{Affine, Mirror, Pose, Quat};
use assetbuild_model::{Code, Diagnostic, counted};

use super::Assembly;
use super::membership::members;
use super::rules::{Role, Rules};
use crate::part_list::PartList;
use crate::survey::{Leaf, Piece, stem};
use crate::value::{Fields, Value};
use crate::{Link, Mass, NamedRound, Origin, Part, Placement, Source};

/// A part's name is cut to so many characters, as it also names files.
const LONGEST_NAME: usize = 48;

/// What one link takes from the assembly.
pub struct Selection<'a> {
    /// The link's `select`.
    pub patterns: Value<'a>,
    /// The keys that the link gives to all its solids.
    pub fields: Fields<'a>,
}

/// All that decides a part. Solids that agree in this are one part.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    geometry: Digest,
    /// The link's index, if that link gives keys of its own.
    link: Option<usize>,
    rules: Vec<usize>,
    mass_bits: Option<u64>,
}

/// Makes parts of the assembly's pieces, and notes those that deserve a message.
struct PartMaker<'s, 'a> {
    assembly: &'s Assembly,
    selections: &'s BTreeMap<usize, Selection<'a>>,
    rules: Rules<'a>,
    list: &'s mut PartList<'a>,
    /// The index of each part that was made so far.
    made: BTreeMap<Likeness, usize>,
    /// The leaves that have no source of mass, and those with surfaces that are left out of the mass.
    unweighed: Vec<usize>,
    with_bare_surfaces: Vec<usize>,
}

/// Gives `links` the solids that they select, and adds those to the list of parts. Returns whether all went well.
///
/// `fields` are the keys of the recipe's `assembly`, and `selections` are by the index of their link.
pub fn select<'a>(
    assembly: &mut Assembly,
    fields: &Fields<'a>,
    selections: &BTreeMap<usize, Selection<'a>>,
    links: &mut [Link],
    list: &mut PartList<'a>,
) -> bool {
    let reader = fields.owner.reader;
    let mark = reader.mark();
    let rules = Rules::read(fields.get("parts"), assembly);
    let members = members(assembly, fields.owner, selections, links, &rules);
    assembly.rule_leaves = rules.leaves();
    let assembly = &*assembly;
    let mut maker = PartMaker {
        assembly,
        selections,
        rules,
        list,
        made: BTreeMap::new(),
        unweighed: Vec::new(),
        with_bare_surfaces: Vec::new(),
    };
    for (&index, leaves) in &members {
        maker.fill_link(&mut links[index], index, leaves);
    }
    if !maker.unweighed.is_empty() && !reader.has_failed_since(mark) {
        let message = format!("these have no source of mass:{}", assembly.listing(&maker.unweighed));
        let remedy = "give a `material`, `density` or `mass` in a rule, on their link, or in `defaults`";
        fields.owner.key().report(Diagnostic::error(message, remedy).coded(Code::MassMissing));
    }
    if let Some(&first) = maker.with_bare_surfaces.first() {
        let count = counted(maker.with_bare_surfaces.len(), "occurrence");
        let example = assembly.survey.leaves[first].address();
        let message = format!("surface-only bodies are left out of the mass, in {count} such as `{example}`");
        let remedy = "accept it with `waive: {code: surfaces-only, reason: …}`; a rule's `fill` weighs a lone surface";
        fields.owner.key().report(Diagnostic::doubt(Code::SurfacesOnly, message, remedy));
    }
    !assembly.sources.is_empty() && !reader.has_failed_since(mark)
}

impl PartMaker<'_, '_> {
    /// Places each piece of some leaves on the link at `link_index`.
    fn fill_link(&mut self, link: &mut Link, link_index: usize, leaves: &[usize]) {
        if let Some(mass) = self.selections[&link_index].fields.get("mass") {
            self.rules.share(mass, leaves, self.assembly);
        }
        for &leaf_index in leaves {
            let leaf = &self.assembly.survey.leaves[leaf_index];
            let placement_of_solid = link.parts.len();
            for piece in &leaf.pieces {
                if let Some(part) = self.part(piece, leaf_index, link_index) {
                    link.occurrences.insert(link.parts.len(), leaf.address());
                    link.parts.push(placement(part, &leaf.placement));
                }
            }
            if link.parts.len() > placement_of_solid {
                for (index, (round, text)) in leaf.named_rounds().into_iter().enumerate() {
                    link.rounds.push(NamedRound { round, text, placement: placement_of_solid, index });
                }
            }
        }
    }

    /// The index of the part for one piece of a leaf, unless the piece is left out.
    fn part(&mut self, piece: &Arc<Piece>, leaf_index: usize, link_index: usize) -> Option<usize> {
        let leaf = &self.assembly.survey.leaves[leaf_index];
        let terms = &self.rules.terms[leaf_index];
        let of_link = &self.selections[&link_index].fields;
        let fields = self.rules.merged(leaf_index, of_link);
        let has = |key: &str| fields.mentions(key) || self.list.context.defaults.mentions(key);

        // A surface encloses nothing to weigh, unless it stands alone and a `fill` says how.
        let is_bare_surface = piece.is_sheet() && (leaf.pieces.len() > 1 || !has("fill"));
        let mut role = terms.role;
        if is_bare_surface && role != Role::VisualOnly {
            self.with_bare_surfaces.push(leaf_index);
            if role == Role::MassOnly {
                return None;
            }
            role = Role::VisualOnly;
        }
        let mass = if role == Role::VisualOnly { Some(0.0) } else { terms.mass };
        if mass.is_none() && !has("material") && !has("density") {
            self.unweighed.push(leaf_index);
            return None;
        }

        let likeness = Likeness {
            geometry: piece.digest,
            link: if of_link.is_empty() { None } else { Some(link_index) },
            rules: terms.rules.clone(),
            mass_bits: mass.map(f64::to_bits),
        };
        if let Some(&index) = self.made.get(&likeness) {
            return Some(index);
        }
        let source = Source { piece: Some(piece.clone()), ..self.assembly.sources[leaf.file].clone() };
        let name = self.list.names.unique(&part_name(leaf, piece));
        let part = self.list.context.part_of(&name, &fields, Some(Origin::File(source)), mass.map(Mass::Measured));
        let index = self.list.push(part.map(|part| in_role(part, role)));
        self.made.insert(likeness, index);
        Some(index)
    }
}

/// A name for a piece that every format can hold, made from its leaf's.
fn part_name(leaf: &Leaf, piece: &Piece) -> String {
    let writable = |character: char| if character.is_control() || character >= '\u{FFFE}' { '_' } else { character };
    let name: String =
        stem(leaf.path.last().map_or("", String::as_str)).chars().take(LONGEST_NAME).map(writable).collect();
    if piece.is_sheet() && leaf.pieces.len() > 1 { format!("{name} surfaces") } else { name }
}

/// The part without what its role leaves out.
fn in_role(mut part: Part, role: Role) -> Part {
    if role != Role::Full {
        part.collision = None;
    }
    if role == Role::MassOnly {
        part.visual = None;
    }
    part
}

fn placement(part: usize, affine: &Affine) -> Placement {
    Placement { part, pose: rigid(affine), is_mirrored: affine.matrix3.determinant() < 0.0 }
}

/// A leaf's placement, without any mirroring.
pub(super) fn rigid(affine: &Affine) -> Pose {
    let rigid = if affine.matrix3.determinant() < 0.0 { *affine * Mirror::OF_PARTS.affine() } else { *affine };
    Pose::from_parts(rigid.translation, Quat::from_mat3(&rigid.matrix3).normalize())
}
