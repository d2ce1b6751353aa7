//! Finds the parts, links and joints that an action names, and checks the figures and words that it brings.

use std::collections::BTreeSet;

use assetbuild_geometry::{Affine, Vec3};
use assetbuild_model::{Diagnostic, Joint, name_fault};
use assetbuild_recipe::assembly::layout::Layout;
use assetbuild_recipe::spelling::text::{Item, plain, text};
use assetbuild_recipe::{Placement, units};

use super::Planner;
use crate::yaml::edit::Step::{self, Index, Key};

/// No robot is larger, in metres, and no joint turns further, in radians.
const LARGEST_FIGURE: f64 = 1e6;
/// The page works in 32 bits on decimated meshes, so a direction this near to an axis, in radians, is that axis.
const SNAP_ANGLE: f64 = 1e-3;

/// One placing of a part.
#[derive(Clone, Copy)]
pub(super) struct PlacedPart {
    pub link: usize,
    /// Its index among the link's parts.
    pub index: usize,
    pub placement: Placement,
    /// The leaf of the recipe's own assembly that it is.
    pub leaf: Option<usize>,
}

impl PlacedPart {
    /// From its link's frame to its own.
    pub fn to_own(self) -> Affine {
        self.placement.affine().inverse()
    }
}

impl<'a> Planner<'a> {
    /// The parts with these numbers, of which there must be one at least.
    pub(super) fn parts(&self, numbers: &[usize]) -> Result<Vec<PlacedPart>, Diagnostic> {
        self.refuse_merged_links()?;
        let layout = self.recipe.layout.as_deref();
        let leaves = layout.iter().flat_map(|layout| layout.survey.leaves.iter().enumerate());
        let leaves: std::collections::BTreeMap<String, usize> =
            leaves.map(|(index, it)| (it.address(), index)).collect();
        let mut all = Vec::new();
        for (link, own) in self.recipe.links.iter().enumerate() {
            let is_own = layout.is_some_and(|layout| link < layout.link_frames.len());
            for (index, &placement) in own.parts.iter().enumerate() {
                let address = if is_own { own.occurrences.get(&index) } else { None };
                all.push(PlacedPart { link, index, placement, leaf: address.and_then(|it| leaves.get(it)).copied() });
            }
        }
        let chosen: Option<Vec<PlacedPart>> = numbers.iter().map(|&number| all.get(number).copied()).collect();
        chosen.filter(|parts| !parts.is_empty()).ok_or_else(|| Diagnostic::error("there is no such part", "choose one"))
    }

    pub(super) fn part_name(&self, part: PlacedPart) -> &'a str {
        let recipe = self.recipe;
        recipe.links[part.link].occurrences.get(&part.index).unwrap_or(&recipe.parts[part.placement.part].name)
    }

    /// The leaves of some parts, if all are of the recipe's own assembly.
    pub(super) fn leaves(parts: &[PlacedPart]) -> Option<BTreeSet<usize>> {
        parts.iter().map(|part| part.leaf).collect()
    }

    /// The layout, if a link is one of those whose places are in the assembly's coordinates.
    pub(super) fn layout_of(&self, link: usize) -> Option<&'a Layout> {
        self.recipe.layout.as_deref().filter(|layout| link < layout.link_frames.len())
    }

    /// The links of the page are not those of the recipe once some are merged.
    pub(super) fn refuse_merged_links(&self) -> Result<(), Diagnostic> {
        let path = [Key("merge_fixed")];
        if self.document.scalar(&path).is_some_and(|flag| flag != "false") {
            let refusal = self.document.refusal(&path, "joins links, so the page's are not the recipe's");
            return Err(Diagnostic { remedy: Some("turn it off while you edit".to_owned()), ..refusal });
        }
        Ok(())
    }

    pub(super) fn link_named(&self, name: &str) -> Option<usize> {
        self.recipe.links.iter().position(|link| link.name == name)
    }

    /// The index of a link that the recipe or an include defines.
    pub(super) fn link(&self, name: &str) -> Result<usize, Diagnostic> {
        self.refuse_merged_links()?;
        match self.link_named(name) {
            Some(index) if self.document.has(&[Key("links"), Key(name)]) => Ok(index),
            _ => Err(not_own("link", name)),
        }
    }

    /// The index of a joint with at most one position, which the recipe or an include defines.
    pub(super) fn joint(&self, name: &str) -> Result<(usize, &'a Joint), Diagnostic> {
        let joints = &self.recipe.robot.joints;
        match joints.iter().position(|joint| joint.name == name && joint.compound.is_none()) {
            Some(index) if self.document.has(&of_joint(name, "type")) => Ok((index, &joints[index])),
            _ => Err(not_own("joint", name)),
        }
    }

    pub(super) fn moving_joint(&self, name: &str) -> Result<(usize, &'a Joint), Diagnostic> {
        let (index, joint) = self.joint(name)?;
        if !joint.moves() {
            return Err(Diagnostic::error(format!("the joint `{name}` is fixed"), "put it on an axis first"));
        }
        Ok((index, joint))
    }

    /// The name of an entry under `parts` if that defines a part, and the part's link otherwise.
    pub(super) fn definition(&self, part: PlacedPart) -> Result<Definition, Diagnostic> {
        let link = self.recipe.links[part.link].name.clone();
        self.link(&link)?;
        let item = [Key("links"), Key(&link), Key("parts"), Index(part.index)];
        let named = self.document.scalar(&item).or_else(|| self.document.scalar(&[&item[..], &[Key("part")]].concat()));
        Ok(match named {
            Some(name) => Definition::Named(name),
            None if self.document.has(&item[..3]) => Definition::Listed(link, part.index),
            None => Definition::Link(link),
        })
    }
}

/// Where a part that is not of an assembly has its keys.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Definition {
    /// Under this name in `parts`.
    Named(String),
    /// In the `parts` of this link, at this index.
    Listed(String, usize),
    /// On this link itself.
    Link(String),
}

impl Definition {
    pub fn path(&self) -> Vec<Step<'_>> {
        match self {
            Self::Named(name) => vec![Key("parts"), Key(name)],
            Self::Listed(link, index) => vec![Key("links"), Key(link), Key("parts"), Index(*index)],
            Self::Link(link) => vec![Key("links"), Key(link)],
        }
    }
}

fn not_own(kind: &str, name: &str) -> Diagnostic {
    let message = format!("`{name}` is not a plain {kind} of this recipe or its includes");
    Diagnostic::error(message, "if it comes from an instance, edit the recipe that defines it")
}

/// The path of one key of a joint.
pub(super) fn of_joint<'a>(joint: &'a str, key: &'a str) -> [Step<'a>; 3] {
    [Key("joints"), Key(joint), Key(key)]
}

/// A path with one more key.
pub(super) fn with_key<'a>(path: &[Step<'a>], key: &'a str) -> Vec<Step<'a>> {
    [path, &[Key(key)]].concat()
}

pub(super) fn checked_name(name: &str) -> Result<&str, Diagnostic> {
    match name_fault(name) {
        Some((cause, remedy)) => Err(Diagnostic::error(cause, remedy)),
        None => Ok(name),
    }
}

pub(super) fn checked_figure(value: f64) -> Result<f64, Diagnostic> {
    if value.abs() < LARGEST_FIGURE {
        return Ok(value);
    }
    Err(Diagnostic::error(format!("the figure {value:e} is too large"), "give a smaller one"))
}

pub(super) fn checked_point(point: [f64; 3]) -> Result<Vec3, Diagnostic> {
    Ok(Vec3::new(checked_figure(point[0])?, checked_figure(point[1])?, checked_figure(point[2])?))
}

pub(super) fn checked_direction(direction: [f64; 3]) -> Result<Vec3, Diagnostic> {
    checked_point(direction)?.try_normalize().ok_or_else(|| Diagnostic::error("an axis has no direction", "pick again"))
}

/// The axis that a unit vector is very near to, or else the vector.
pub(super) fn snapped(direction: Vec3) -> Vec3 {
    let nearest = nearest_axis(direction);
    if nearest.distance(direction) < SNAP_ANGLE { nearest } else { direction }
}

pub(super) fn nearest_axis(direction: Vec3) -> Vec3 {
    let index = direction.abs().max_position();
    Vec3::AXES[index] * direction[index].signum()
}

/// What a user typed, as one value. Only a figure stands without quotes, so that nothing can become YAML.
pub(super) fn typed(value: &str) -> Item {
    let is_simple = value.trim().chars().all(|letter| letter.is_ascii_alphanumeric() || " .-/%".contains(letter));
    if is_simple && units::figure(value).is_some() { plain(value.trim()) } else { text(value.trim()) }
}
