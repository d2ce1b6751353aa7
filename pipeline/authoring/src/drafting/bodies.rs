//! Sets of solids that move as one, and those that must never be joined.

use std::collections::BTreeMap;

use assetbuild_geometry::math::Groups;

/// Each body is known by one of its leaves.
pub struct Bodies {
    groups: Groups,
    /// By body, the link that the user has given it to. Bodies of different links stay apart.
    labels: Vec<Option<usize>>,
    /// By body, the leaves that it must stay apart from.
    strangers: Vec<Vec<usize>>,
}

impl Bodies {
    /// Starts with each leaf alone.
    pub fn new(leaf_count: usize) -> Self {
        Self {
            groups: Groups::new(leaf_count),
            labels: vec![None; leaf_count],
            strangers: vec![Vec::new(); leaf_count],
        }
    }

    pub fn of(&mut self, leaf: usize) -> usize {
        self.groups.find(leaf as u32) as usize
    }

    pub fn of_both(&mut self, leaves: [usize; 2]) -> [usize; 2] {
        leaves.map(|leaf| self.of(leaf))
    }

    pub fn are_one(&mut self, leaves: [usize; 2]) -> bool {
        self.of(leaves[0]) == self.of(leaves[1])
    }

    pub fn label(&mut self, leaf: usize) -> Option<usize> {
        let body = self.of(leaf);
        self.labels[body]
    }

    pub fn set_label(&mut self, leaf: usize, label: usize) {
        let body = self.of(leaf);
        self.labels[body] = Some(label);
    }

    pub fn keep_apart(&mut self, leaves: [usize; 2]) {
        let [a, b] = self.of_both(leaves);
        self.strangers[a].push(b);
        self.strangers[b].push(a);
    }

    pub fn must_stay_apart(&mut self, leaves: [usize; 2]) -> bool {
        let [mut a, mut b] = self.of_both(leaves);
        if self.strangers[a].len() > self.strangers[b].len() {
            std::mem::swap(&mut a, &mut b);
        }
        let are_of_two_links = self.labels[a].zip(self.labels[b]).is_some_and(|(first, second)| first != second);
        are_of_two_links || self.strangers[a].iter().any(|&stranger| self.groups.find(stranger as u32) as usize == b)
    }

    /// Joins the bodies of two leaves, unless they must stay apart. Returns whether that changed anything.
    pub fn join(&mut self, leaves: [usize; 2]) -> bool {
        let [a, b] = self.of_both(leaves);
        if a == b || self.must_stay_apart([a, b]) {
            return false;
        }
        self.groups.join(a as u32, b as u32);
        let [kept, gone] = if self.of(a) == a { [a, b] } else { [b, a] };
        self.labels[kept] = self.labels[kept].or(self.labels[gone]);
        let strangers = std::mem::take(&mut self.strangers[gone]);
        self.strangers[kept].extend(strangers);
        true
    }

    /// The leaves of each body, in order.
    pub fn members(&mut self) -> BTreeMap<usize, Vec<usize>> {
        let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for leaf in 0..self.labels.len() {
            members.entry(self.of(leaf)).or_default().push(leaf);
        }
        members
    }
}
