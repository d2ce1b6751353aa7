//! A recipe whose links are selected from one assembly, and which gives every place in that one's coordinates.

mod coordinates;
pub mod corrections;
mod feature;
mod frames;
pub mod layout;
mod membership;
pub mod outline;
pub mod pattern;
mod rules;
mod selection;
pub mod touching;
pub mod twins;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::{Mat3, Pose, Quat, Vec3};
use assetbuild_model::Code;

use crate::draft::Draft;
use crate::survey::{Survey, Surveyor};
use crate::units::{AXES, LENGTH};
use crate::value::{Fields, Value};
use crate::{Overlap, Source, mass, source};
pub(crate) use coordinates::{locate, rebase, seat};
use corrections::Correction;
pub use frames::StatedFrame;
use pattern::{Matches, OccurrenceTree};
pub use rules::LINK_KEYS;
pub(crate) use selection::{Selection, select};

const KEYS: [&str; 10] =
    ["source", "unit", "scale", "up", "forward", "origin", "overlap", "parts", "twins", "corrections"];
/// A longer list in a message is cut short.
const MOST_LISTED: usize = 20;

#[derive(Default)]
pub(crate) struct Assembly {
    /// The sources and their survey are both empty after an error.
    sources: Vec<Source>,
    survey: Survey,
    tree: OccurrenceTree,
    /// The root link's frame, in the assembly's coordinates.
    root: Pose,
    /// The number of the recipe's own links, which come first among the draft's.
    link_count: usize,
    /// Each link's frame as the assembly was saved, by the link's index.
    frames: BTreeMap<usize, Pose>,
    /// Each joint's position as the assembly was saved, by the joint's index.
    offsets: BTreeMap<usize, f64>,
    corrections: Vec<Correction>,
    /// The paths of the twins that the recipe places.
    placed_twins: BTreeSet<Vec<String>>,
    /// By link, what each pattern of its `select` matches.
    patterns: BTreeMap<usize, Vec<Matches>>,
    /// By rule, the leaves that it selects.
    rule_leaves: Vec<BTreeSet<usize>>,
    /// By leaf, the link that selects it, and the link that has it in the end.
    selectors: Vec<Option<usize>>,
    owners: Vec<Option<usize>>,
    /// The leaves that an `at` names, and the links whose joints are placed with one.
    leaves_with_features: RefCell<BTreeSet<usize>>,
    links_on_features: BTreeSet<usize>,
    pub stated_frames: Vec<StatedFrame>,
}

/// The keys of the recipe's `assembly`. There are none after an error.
pub(crate) fn fields(value: Value) -> Fields {
    value.fields("`assembly`", &KEYS).unwrap_or(Fields::empty(value))
}

/// Reads the `assembly` of a recipe that has `link_count` links of its own.
pub(crate) fn read<'a>(fields: &Fields<'a>, defaults: &Fields<'a>, surveyor: Surveyor, link_count: usize) -> Assembly {
    let origin = fields.get("origin").and_then(|origin| origin.vector(&LENGTH)).unwrap_or_default();
    let root = Pose::from_parts(origin, axes(fields).unwrap_or_default());
    let (sources, mut survey) = surveyed(fields, defaults, surveyor).unwrap_or_default();
    for warning in survey.warnings.drain(..) {
        fields.owner.reader.report(warning);
    }
    let tree = OccurrenceTree::new(&survey.leaves);
    let mut assembly = Assembly { sources, survey, tree, root, link_count, ..Assembly::default() };
    if let Some(section) = fields.get("twins") {
        assembly.place_twins(section);
    }
    if let Some(list) = fields.get("corrections") {
        assembly.corrections = corrections::read(list, &assembly);
    }
    assembly
}

/// Warns of what the next export may change, or the last has changed, with no error. `owner` is the `assembly`.
pub(crate) fn audit(owner: Value, draft: &Draft) {
    let Some(assembly) = &draft.assembly else { return };
    if draft.reader.has_failed_since(0) {
        return;
    }
    assembly.doubt_twins(owner);
    let unmet = corrections::unmet(assembly, &draft.robot.tree());
    for warning in unmet.into_iter().chain(frames::adrift(assembly, &draft.links)) {
        draft.reader.report(warning);
    }
}

/// The assembly's files and what they hold, or `None` after an error.
fn surveyed<'a>(fields: &Fields<'a>, defaults: &Fields<'a>, surveyor: Surveyor) -> Option<(Vec<Source>, Survey)> {
    let mark = fields.owner.reader.mark();
    let own = fields.clone().only(&["unit", "scale"]);
    let inherited = defaults.clone().only(&["unit", "scale"]);
    let named = fields.require("source", "robot.step")?;
    let sources: Vec<Source> =
        named.one_or_more().into_iter().filter_map(|name| source::file(name, &own, &inherited)).collect();
    let overlap = fields.get("overlap").and_then(mass::overlap);
    if let Some(value) = fields.get("overlap")
        && overlap == Some(Overlap::Once)
    {
        value
            .error("each solid of an assembly is weighed alone", "write `add`, and give the group its measured `mass`");
    }
    if fields.owner.reader.has_failed_since(mark) {
        return None;
    } else if sources.is_empty() {
        return named.expected("a file, or a list of some", "robot.step");
    }
    match surveyor(&sources, overlap.is_none()) {
        Ok(survey) => Some((sources, survey)),
        Err(error) => {
            named.reader.report(error);
            None
        }
    }
}

/// The way that is forward where a recipe names only `up`: that of the least turn which stands the assembly up.
pub fn usual_forward(up: Vec3) -> Vec3 {
    if up.x == 0.0 { Vec3::X } else { Vec3::Y.cross(up) }
}

/// The robot's axes in the assembly's coordinates.
fn axes(fields: &Fields) -> Option<Quat> {
    let up = fields.get("up").map_or(Some(Vec3::Z), |up| up.choice(&AXES))?;
    let forward = fields.get("forward").map_or(Some(usual_forward(up)), |forward| forward.choice(&AXES))?;
    if forward.dot(up) != 0.0 {
        return fields.get("forward")?.fail("`forward` is along `up`", "name an axis at right angles to it");
    }
    Some(Quat::from_mat3(&Mat3::from_cols(forward, up.cross(forward), up)))
}

impl Assembly {
    /// Whether places on a link are in the assembly's coordinates. An unknown link is taken to be so.
    pub fn holds(&self, link: Option<usize>) -> bool {
        link.is_none_or(|link| link < self.link_count)
    }

    /// The occurrences that a pattern matches. The error is a remedy.
    fn matches(&self, pattern: &str) -> Result<Matches, String> {
        if pattern.is_empty() {
            return Err("write `\"**\"` for everything".to_owned());
        }
        self.tree.find(pattern, self.survey.root.as_deref())
    }

    /// The leaves of all that [`Self::find`] finds.
    fn leaves_of(&self, value: Value) -> Option<Vec<usize>> {
        Some(self.tree.leaves_of(&self.find(value)?))
    }

    /// The occurrences that a pattern matches. If there are none that is reported, unless the assembly has an error.
    fn find(&self, value: Value) -> Option<Matches> {
        let pattern = value.text()?;
        if self.sources.is_empty() {
            return None;
        }
        match self.matches(&pattern) {
            Ok(matches) => Some(matches),
            Err(remedy) => {
                value.fail_as(Code::PatternUnmatched, format!("`{pattern}` matches nothing in the assembly"), remedy)
            }
        }
    }

    /// The paths of some leaves for a message, on a line each. An occurrence stands for its leaves where all of them
    /// are listed.
    fn listing(&self, leaves: &[usize]) -> String {
        let mut is_unlisted = vec![false; self.survey.leaves.len()];
        for &leaf in leaves {
            is_unlisted[leaf] = true;
        }
        let mut lines = Vec::new();
        for node in self.tree.nodes.iter().skip(1) {
            if node.leaves.iter().all(|&leaf| is_unlisted[leaf]) {
                for &leaf in &node.leaves {
                    is_unlisted[leaf] = false;
                }
                lines.push(crate::survey::address(&node.path));
            }
        }
        assetbuild_model::listed(&lines, MOST_LISTED)
    }
}
