//! How a recipe divides its assembly, for those who edit the recipe.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::{Pose, Vec3};

use super::membership::{Selected, closest_links};
use super::pattern::{Matches, OccurrenceTree};
use super::{Assembly, StatedFrame};
use crate::survey::Survey;

/// Links are indices among the recipe's own, before any are merged. Places are in the assembly's coordinates.
pub struct Layout {
    pub survey: Survey,
    pub tree: OccurrenceTree,
    /// The root link's frame.
    pub root: Pose,
    /// By link, its frame as the assembly was saved.
    pub link_frames: Vec<Pose>,
    /// By link, what each pattern of its `select` matches.
    pub patterns: BTreeMap<usize, Vec<Matches>>,
    /// By leaf, the link that selects it, and the link that has it in the end.
    pub selectors: Vec<Option<usize>>,
    pub owners: Vec<Option<usize>>,
    /// By rule, the leaves that it selects.
    pub rules: Vec<BTreeSet<usize>>,
    pub stated_frames: Vec<StatedFrame>,
    /// The paths of the twins that the recipe places.
    pub placed_twins: BTreeSet<Vec<String>>,
    /// The leaves that an `at` names.
    pub leaves_with_features: BTreeSet<usize>,
}

impl Layout {
    pub(crate) fn of(assembly: Assembly) -> Self {
        let frame_of = |link: usize| assembly.frames.get(&link).copied().unwrap_or(assembly.root);
        Self {
            link_frames: (0..assembly.link_count).map(frame_of).collect(),
            survey: assembly.survey,
            tree: assembly.tree,
            root: assembly.root,
            patterns: assembly.patterns,
            selectors: assembly.selectors,
            owners: assembly.owners,
            rules: assembly.rule_leaves,
            stated_frames: assembly.stated_frames,
            placed_twins: assembly.placed_twins,
            leaves_with_features: assembly.leaves_with_features.into_inner(),
        }
    }

    /// By leaf, the link that would select it if the links had these patterns. A leaf that two links tie for has none.
    pub fn selectors_with(&self, patterns: &BTreeMap<usize, Vec<Matches>>) -> Vec<Option<usize>> {
        let link_of = |selected: Selected| if let Selected::By(link) = selected { Some(link) } else { None };
        closest_links(&self.tree, patterns).into_iter().map(link_of).collect()
    }

    /// A direction of the robot's, such as its z, in the assembly's coordinates.
    pub fn direction(&self, of_robot: Vec3) -> Vec3 {
        self.root.rotation * of_robot
    }
}

impl std::fmt::Debug for Layout {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Layout").field("owners", &self.owners).finish_non_exhaustive()
    }
}
