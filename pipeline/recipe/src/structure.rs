//! Checks that joints make one tree of the links, in which everything that moves has mass.

use assetbuild_model::{Base, Joint, Tree};

use crate::links::Links;
use crate::value::Value;

/// MuJoCo's XML reader allows 500 levels.
const LONGEST_CHAIN: usize = 400;
const MOST_LINKS: usize = 10_000;

/// `values` are those of the joints. `is_complete` says that no joint was dropped for an error.
pub fn check(links: &Links, joints: &[Joint], values: &[Value], base: Option<Base>, is_complete: bool) {
    let name = |link: usize| format!("`{}`", links.links[link].name);
    if let Some(beyond) = links.values.get(MOST_LINKS) {
        return beyond
            .key()
            .error(format!("a robot has at most {MOST_LINKS} links"), "join the parts that move together in one link");
    }
    let (mut carriers, mut kept) = (vec![None; links.links.len()], Vec::new());
    for (index, joint) in joints.iter().enumerate() {
        match *carriers[joint.child].get_or_insert(index) {
            first if first == index => kept.push(joint.clone()),
            first => values[index].key().error(
                format!(
                    "the link {} is the child of both `{}` and `{}`",
                    name(joint.child),
                    joints[first].name,
                    joint.name
                ),
                "joints must form a tree with no cycle: give each link one parent",
            ),
        }
    }
    let tree = Tree::new(links.links.len(), &kept);
    let mut is_seen = vec![false; links.links.len()];
    tree.order.iter().for_each(|&link| is_seen[link] = true);
    for start in 0..is_seen.len() {
        let upward = std::iter::successors(Some(start), |&link| Some(tree.carrier(link)?.parent));
        let path: Vec<usize> = upward.take_while(|&link| !std::mem::replace(&mut is_seen[link], true)).collect();
        let Some(closing) = path.last().and_then(|&last| carriers[last]) else { continue };
        if let Some(from) = path.iter().position(|&link| link == joints[closing].parent) {
            let ring: Vec<String> = path[from..].iter().rev().chain(path.last()).map(|&link| name(link)).collect();
            let remedy = "joints must form a tree: remove one of them, or correct its `parent` or `child`";
            values[closing].key().error(format!("the joints form a cycle: {}", ring.join(" -> ")), remedy);
        }
    }
    let mut roots = tree.order.iter().filter(|&&link| tree.carriers[link].is_none());
    let Some(&root) = roots.next().filter(|_| is_complete && kept.len() == joints.len()) else { return };
    for &other in roots {
        let message =
            format!("there are two roots: neither {} nor {} is the child of a joint", name(root), name(other));
        links.values[other].key().error(message, "connect them with a joint");
    }
    if let Some(&deep) = tree.order.iter().find(|&&link| tree.depths[link] > LONGEST_CHAIN) {
        links.values[deep]
            .key()
            .error(format!("a chain has at most {LONGEST_CHAIN} joints"), "shorten it: MuJoCo reads no deeper");
    }

    let mut has_mass = vec![false; links.links.len()];
    for (index, link) in links.links.iter().enumerate() {
        let weighs = |&(part, _): &(usize, _)| links.parts[part].as_ref().is_none_or(|part| !part.mass.is_zero());
        has_mass[tree.anchors[index]] |= links.doubtful[index] || link.parts.iter().any(weighs);
    }
    let moves = |link: usize| tree.carrier(link).map_or(link == root && base == Some(Base::Floating), Joint::moves);
    for &link in tree.order.iter().filter(|&&link| moves(link) && !has_mass[link]) {
        let remedy = "give it a part or an `inertial`; a place with no mass belongs under `frames`";
        links.values[link].key().error(format!("the link {} moves and has no mass", name(link)), remedy);
    }
}
