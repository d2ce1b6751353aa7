//! What of a recipe stands when its draft is solved again, and which of its links and joints the new ones are.

use std::collections::BTreeSet;

use assetbuild_geometry::math::{Groups, least_by};
use assetbuild_recipe::assembly::corrections::Statement;
use assetbuild_recipe::assembly::outline::{LeafUse, Outline};

use crate::drafting::facts::{Facts, sorted};
use crate::drafting::mechanism::Mechanism;
use crate::drafting::solver::Constraints;

/// Leaves are the solver's here, and links and joints are the recipe's.
pub struct Settled {
    pub constraints: Constraints,
    /// By leaf, the link that selects it now.
    selectors: Vec<Option<usize>>,
    /// By link, the link that a correction merges it into, or else itself.
    merged_into: Vec<usize>,
    /// By joint, whether it stands without being found again.
    stands: Vec<bool>,
}

/// How a solved mechanism corresponds to the recipe.
pub struct Matches {
    /// For each of the mechanism's links, the recipe's link that it is, if it is not new.
    pub links: Vec<Option<usize>>,
    /// The same for its joints, followed by its loops.
    pub joints: Vec<Option<usize>>,
    /// For each of the recipe's links, the mechanism's link that has taken its place or its solids.
    pub heirs: Vec<Option<usize>>,
    /// For each of the recipe's joints, whether it stays.
    pub stays: Vec<bool>,
}

impl Settled {
    /// `originals` has the survey's index of each of the solver's leaves.
    pub fn of(outline: &Outline, originals: &[usize], facts: &Facts) -> Self {
        let own = |original: &usize| originals.binary_search(original).ok();
        let selector = |&original: &usize| match outline.uses[original] {
            LeafUse::Selected(link) => Some(link),
            _ => None,
        };
        let selectors: Vec<Option<usize>> = originals.iter().map(selector).collect();
        let mut constraints = Constraints::default();
        for correction in &outline.corrections {
            match &correction.statement {
                Statement::Together(leaves) => constraints.together.push(leaves.iter().filter_map(own).collect()),
                Statement::Apart([a, b]) => constraints.apart.extend(own(a).zip(own(b)).map(<[usize; 2]>::from)),
                Statement::Base(leaf) => constraints.base = own(leaf),
            }
        }
        constraints.together.retain(|leaves| !leaves.is_empty());

        let mut settled =
            Self { constraints, merged_into: (0..outline.links.len()).collect(), selectors, stands: Vec::new() };
        let labels = settled.labels(outline, facts);
        let mut members = vec![Vec::new(); outline.links.len()];
        for (leaf, label) in labels.iter().enumerate() {
            if let Some(link) = label {
                members[*link].push(leaf);
            }
        }
        settled.keep_joints(outline, &members);
        settled.constraints.links = members.into_iter().enumerate().filter(|(_, leaves)| !leaves.is_empty()).collect();
        if settled.constraints.base.is_none() {
            let is_child =
                |link: usize| outline.joints.iter().any(|joint| !joint.closes_loop && joint.links[1] == link);
            let root = (0..outline.links.len()).find(|&link| !is_child(link));
            settled.constraints.base = root.and_then(|root| settled.largest_leaf(root, facts));
        }
        settled
    }

    fn largest_leaf(&self, link: usize, facts: &Facts) -> Option<usize> {
        least_by((0..self.selectors.len()).filter(|&leaf| self.selectors[leaf] == Some(link)), |&leaf| {
            -facts.volume(&[leaf])
        })
    }

    /// Whether a leaf takes its whole link along when it joins another: it is the link's largest solid, or is bolted to
    /// solids of that link that are not among its `companions`.
    fn holds_its_link(&self, leaf: usize, companions: &[usize], facts: &Facts) -> bool {
        let Some(link) = self.selectors[leaf] else { return false };
        let mut bolts = BTreeSet::new();
        for &[first, second] in &facts.axes.mates {
            for [own, other] in [[first, second], [second, first]] {
                let neighbour = facts.axes.spindles[other].leaf;
                if facts.axes.spindles[own].leaf == leaf
                    && self.selectors[neighbour] == Some(link)
                    && !facts.is_fastener(neighbour)
                    && !companions.contains(&neighbour)
                {
                    bolts.insert(own);
                }
            }
        }
        bolts.len() > 1 || self.largest_leaf(link, facts) == Some(leaf)
    }

    /// Puts some leaves on one link. `rigid` has the links that fixed joints make one body already.
    fn bring_together(&mut self, leaves: &[usize], labels: &mut [Option<usize>], rigid: &mut Groups, facts: &Facts) {
        let anchors: Vec<usize> =
            leaves.iter().copied().filter(|&leaf| self.holds_its_link(leaf, leaves, facts)).collect();
        let Some(target) = anchors.iter().chain(leaves).find_map(|&leaf| labels[leaf]) else { return };
        for &leaf in leaves {
            match labels[leaf] {
                Some(source) if rigid.find(source as u32) == rigid.find(target as u32) => {}
                Some(source) if anchors.contains(&leaf) => {
                    for link in labels.iter_mut().flatten().chain(&mut self.merged_into) {
                        if *link == source {
                            *link = target;
                        }
                    }
                }
                _ => labels[leaf] = Some(target),
            }
        }
    }

    /// Takes a motor's horn off the link that has its case, if a new part touches that horn. The solver can then find
    /// the joint between them.
    fn free_outputs(&self, labels: &mut [Option<usize>], facts: &Facts) {
        for contact in &facts.contacts {
            let [first, second] = contact.leaves;
            for [own, other] in [[first, second], [second, first]] {
                let Some(case) = facts.motor_of[own].map(|motor| facts.motors[motor].case) else { continue };
                let is_new = self.selectors[other].is_none() && facts.motor_of[other].is_none();
                if is_new && own != case && labels[own] == labels[case] {
                    labels[own] = None;
                }
            }
        }
    }

    /// By leaf, the link that it must be on. A link that holds two parts which move apart is solved afresh.
    fn labels(&mut self, outline: &Outline, facts: &Facts) -> Vec<Option<usize>> {
        let mut labels = self.selectors.clone();
        let mut rigid = Groups::new(outline.links.len());
        for joint in outline.joints.iter().filter(|joint| joint.is_fixed) {
            rigid.join(joint.links[0] as u32, joint.links[1] as u32);
        }
        for leaves in self.constraints.together.clone() {
            self.bring_together(&leaves, &mut labels, &mut rigid, facts);
        }
        self.free_outputs(&mut labels, facts);
        let mut dissolved = BTreeSet::new();
        for pair in &self.constraints.apart {
            if let [Some(a), Some(b)] = pair.map(|leaf| labels[leaf])
                && rigid.find(a as u32) == rigid.find(b as u32)
            {
                dissolved.extend([a, b]);
            }
        }
        labels.into_iter().map(|label| label.filter(|link| !dissolved.contains(link))).collect()
    }

    /// Gives the solver the joints that stand. `members` has each link's leaves, and none for one that is solved afresh.
    fn keep_joints(&mut self, outline: &Outline, members: &[Vec<usize>]) {
        // A link that selects nothing, such as one with parts of its own, counts as the nearest link above it.
        let parent_of = |link: usize| outline.joints.iter().find(|joint| !joint.closes_loop && joint.links[1] == link);
        let leaf_of = |mut link: usize| {
            for _ in 0..outline.links.len() {
                if !outline.links[link].patterns.is_empty() {
                    return members[self.merged_into[link]].first().copied();
                }
                link = parent_of(link)?.links[0];
            }
            None
        };
        for joint in &outline.joints {
            let is_outside = joint.links.iter().any(|&link| outline.links[link].patterns.is_empty());
            let leaves = joint.links.map(leaf_of);
            let [parent, child] = joint.links.map(|link| self.merged_into[link]);
            self.stands.push(is_outside || (parent != child && !joint.has_lost_place && !leaves.contains(&None)));
            if let ([Some(a), Some(b)], false) = (leaves, joint.has_lost_place) {
                self.constraints.joints.push([a, b]);
            }
        }
    }

    pub fn matches(&self, mechanism: &Mechanism, outline: &Outline, facts: &Facts) -> Matches {
        let mut links = mechanism.labels.clone();
        let heir = |link: usize| Some(mechanism.link_of(self.largest_leaf(link, facts)?));
        let mut heirs: Vec<Option<usize>> = (0..outline.links.len()).map(heir).collect();
        for (own, link) in links.iter().enumerate() {
            if let Some(link) = link {
                heirs[*link] = Some(own);
            }
        }
        for (link, heir) in heirs.iter().enumerate() {
            if let Some(heir) = *heir
                && self.merged_into[link] == link
            {
                links[heir].get_or_insert(link);
            }
        }
        // A link that has lost all of its parts is the new link that hangs where it hung, if there is just one.
        for joint in outline.joints.iter().filter(|joint| !joint.closes_loop) {
            let [parent, child] = joint.links;
            let is_lost = heirs[child].is_none() && !outline.links[child].patterns.is_empty();
            let hanging = mechanism.joints.iter().filter(|own| Some(own.links[0]) == heirs[parent]);
            let new: Vec<usize> = hanging.map(|own| own.links[1]).filter(|&own| links[own].is_none()).collect();
            if let (true, &[own]) = (is_lost, &new[..]) {
                links[own] = Some(child);
                heirs[child] = Some(own);
            }
        }
        if links[0].is_none() {
            let is_lost_root = |&link: &usize| {
                let is_child = outline.joints.iter().any(|joint| !joint.closes_loop && joint.links[1] == link);
                heirs[link].is_none() && !is_child && !outline.links[link].patterns.is_empty()
            };
            if let Some(root) = (0..outline.links.len()).find(is_lost_root) {
                links[0] = Some(root);
                heirs[root] = Some(0);
            }
        }

        let mut stays = self.stands.clone();
        let mut joints = Vec::new();
        let found = mechanism
            .joints
            .iter()
            .map(|joint| (joint, false))
            .chain(mechanism.loops.iter().map(|joint| (joint, true)));
        for (own, closes_loop) in found {
            let is_free = |&index: &usize| {
                let joint = &outline.joints[index];
                own.given.is_none() && !stays[index] && !joint.is_fixed && joint.closes_loop == closes_loop
            };
            let ends = |index: usize| outline.joints[index].links.map(|link| heirs[link]);
            let has_same_links =
                |&index: &usize| matches!(ends(index), [Some(a), Some(b)] if sorted([a, b]) == sorted(own.links));
            // Where a link was split, its joints go to whichever half lies on their axes.
            let has_same_place = |&index: &usize| {
                let is_there =
                    outline.joints[index].point.is_some_and(|point| own.line.distance(point) <= 2.0 * facts.tolerance);
                is_there && ends(index).iter().flatten().any(|link| own.links.contains(link))
            };
            let free = || (0..outline.joints.len()).filter(is_free);
            let is_placed = |&index: &usize| outline.joints[index].point.is_some() && !own.slides();
            let old =
                free().find(has_same_place).or_else(|| free().filter(|index| !is_placed(index)).find(has_same_links));
            if let Some(index) = old {
                stays[index] = true;
            }
            joints.push(old);
        }
        Matches { links, joints, heirs, stays }
    }
}
