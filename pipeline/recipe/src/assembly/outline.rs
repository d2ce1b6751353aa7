//! What a recipe says of its assembly's links and joints, even if the assembly has changed and it no longer builds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use assetbuild_geometry::Vec3;
use assetbuild_model::{Code, Diagnostic, Place, Severity, has_errors};

use super::corrections::Correction;
use super::membership::{Selected, closest_links, matched};
use super::rules::{Role, Rules};
use super::{Assembly, Selection};
use crate::expand::{Expander, Request};
use crate::survey::{Survey, Surveyor};
use crate::units::LENGTH;
use crate::value::{Fields, Value};

pub struct Outline {
    /// The twins have the names that the recipe gives them.
    pub survey: Survey,
    /// The robot's axes, in the assembly's coordinates.
    pub up: Vec3,
    pub forward: Vec3,
    pub corrections: Vec<Correction>,
    pub links: Vec<OutlinedLink>,
    /// The joints and the loops.
    pub joints: Vec<OutlinedJoint>,
    /// By leaf, what the recipe does with it.
    pub uses: Vec<LeafUse>,
    /// The paths of the twins that the recipe places.
    pub placed_twins: BTreeSet<Vec<String>>,
    /// The leaves that joints are placed on.
    pub leaves_with_features: BTreeSet<usize>,
    /// The name of each frame, and the index of its link.
    pub frames: Vec<(String, usize)>,
    /// Every name that a new link or joint must not take.
    pub names: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LeafUse {
    /// The link at this index selects it.
    Selected(usize),
    /// A rule gives it to the link that it touches most.
    Attached,
    Ignored,
    Unassigned,
}

pub struct OutlinedLink {
    pub name: String,
    pub place: Place,
    pub patterns: Vec<OutlinedPattern>,
}

pub struct OutlinedPattern {
    pub place: Place,
    /// The leaves that it matches, some of which a closer pattern may take.
    pub leaves: Vec<usize>,
}

pub struct OutlinedJoint {
    pub name: String,
    pub place: Place,
    /// The indices of its parent and its child.
    pub links: [usize; 2],
    pub is_fixed: bool,
    pub closes_loop: bool,
    /// Whether its `at` names what the assembly no longer has.
    pub has_lost_place: bool,
    /// Its `axis`, or that which its `at` implies, in the assembly's coordinates.
    pub axis: Option<Vec3>,
    pub point: Option<Vec3>,
}

/// Reads a recipe's outline. Patterns that match nothing, and solids that no link selects, are no errors here.
pub fn read(path: &Path, surveyor: Surveyor) -> Result<(Outline, Vec<Diagnostic>), Vec<Diagnostic>> {
    let expander = Expander::new(surveyor);
    let root = expander.expand(path, None, &Request::default());
    let outline = root.as_ref().and_then(|root| of_recipe(&crate::robot::fields(expander.reader.top(root))?, surveyor));
    let mut diagnostics = expander.reader.finish();
    diagnostics.retain(|each| each.code != Some(Code::Guess));
    match outline {
        Some(outline) if !has_errors(&diagnostics) => Ok((outline, diagnostics)),
        _ => Err(diagnostics),
    }
}

/// The value under one key of a mapping whose other keys are not looked at.
fn entry<'a>(mapping: Value<'a>, key: &str) -> Option<Value<'a>> {
    if !mapping.is_map() {
        return None;
    }
    mapping.entries().into_iter().find(|(name, _)| name == key).map(|(_, value)| value)
}

fn of_recipe(top: &Fields, surveyor: Surveyor) -> Option<Outline> {
    let Some(value) = top.get("assembly") else {
        return top
            .owner
            .fail("this recipe has no `assembly` to update from", "draft one with `assetbuild init robot.step`");
    };
    let fields = super::fields(value);
    let defaults = crate::part_list::PartList::new(top).context.defaults;
    let sections = top.section("links");
    let assembly = super::read(&fields, &defaults, surveyor, sections.len());
    let reader = value.reader;
    if reader.has_failed_since(0) {
        return None;
    }

    // What the assembly no longer has is the user's to mend, and does not stop the update.
    let mark = reader.mark();
    let rules = Rules::read(fields.get("parts"), &assembly);

    let mut links = Vec::new();
    let mut selections = BTreeMap::new();
    for (name, link) in &sections {
        let mut patterns = Vec::new();
        if let Some(select) = entry(*link, "select") {
            selections.insert(links.len(), Selection { patterns: select, fields: Fields::empty(*link) });
            patterns.extend(select.one_or_more().into_iter().map(|pattern| outlined_pattern(pattern, &assembly)));
        }
        links.push(OutlinedLink { name: name.clone(), place: link.key().place(), patterns });
    }
    let use_of = |(selected, terms): (Selected, &super::rules::Terms)| match selected {
        _ if terms.role == Role::Ignored => LeafUse::Ignored,
        Selected::By(link) | Selected::Contested([_, link]) => LeafUse::Selected(link),
        Selected::ByNone if terms.is_attached => LeafUse::Attached,
        Selected::ByNone => LeafUse::Unassigned,
    };
    let quietly = |pattern: Value| assembly.matches(&pattern.text()?).ok();
    let selected = closest_links(&assembly.tree, &matched(&selections, quietly));
    let uses = selected.into_iter().zip(&rules.terms).map(use_of).collect();

    let mut joints = Vec::new();
    for (section, closes_loop) in [("joints", false), ("loops", true)] {
        joints.extend(
            top.section(section).into_iter().filter_map(|each| outlined_joint(each, closes_loop, &links, &assembly)),
        );
    }
    reader.amend(mark..reader.mark(), |found| found.severity = Severity::Warning);
    let frames =
        top.section("frames").into_iter().filter_map(|(name, it)| Some((name, link_at(it, "link", &links)?))).collect();
    let named = ["links", "joints", "loops", "frames", "tendons"].into_iter().flat_map(|section| top.section(section));
    Some(Outline {
        up: assembly.root.rotation * Vec3::Z,
        forward: assembly.root.rotation * Vec3::X,
        names: named.map(|(name, _)| name).collect(),
        placed_twins: assembly.placed_twins,
        leaves_with_features: assembly.leaves_with_features.into_inner(),
        frames,
        corrections: assembly.corrections,
        survey: assembly.survey,
        links,
        joints,
        uses,
    })
}

fn outlined_pattern(pattern: Value, assembly: &Assembly) -> OutlinedPattern {
    let matches = pattern.text().and_then(|text| assembly.matches(&text).ok());
    let leaves = matches.map(|matches| assembly.tree.leaves_of(&matches)).unwrap_or_default();
    OutlinedPattern { place: pattern.place(), leaves }
}

/// The index of the link that a mapping names under a key.
fn link_at(mapping: Value, key: &str, links: &[OutlinedLink]) -> Option<usize> {
    let wanted = entry(mapping, key)?.text()?;
    links.iter().position(|link| link.name == wanted)
}

fn outlined_joint(
    (name, value): (String, Value),
    closes_loop: bool,
    links: &[OutlinedLink],
    assembly: &Assembly,
) -> Option<OutlinedJoint> {
    let found = entry(value, "at").map(|at| super::feature::find(at, assembly));
    let round = found.as_ref().and_then(|found| found.as_ref()?.round);
    let implied = round.map(|round| super::coordinates::usual_sense(&round, assembly));
    Some(OutlinedJoint {
        name,
        place: value.key().place(),
        links: [link_at(value, "parent", links)?, link_at(value, "child", links)?],
        is_fixed: entry(value, "type").is_some_and(|kind| kind.is("fixed")),
        closes_loop,
        has_lost_place: found.as_ref().is_some_and(Option::is_none),
        axis: entry(value, "axis").and_then(Value::direction).or(implied),
        point: found.flatten().map(|found| found.point).or_else(|| entry(value, "xyz")?.vector(&LENGTH)),
    })
}
