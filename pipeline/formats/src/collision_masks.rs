//! Which links collide with each other, as the bit masks by which Gazebo filters contacts.
//!
//! Two colliders touch only if their masks share a bit. Gazebo itself spares two links that a joint of the tree connects.

use std::collections::BTreeSet;

use assetbuild_model::Robot;

/// The mask of a link that is spared no contact.
pub const ALL_BITS: u16 = u16::MAX;

/// The mask of each link, or `None` if 16 bits cannot keep all the excluded pairs apart.
pub fn collision_masks(robot: &Robot) -> Option<Vec<u16>> {
    let ordered = |a: usize, b: usize| [a.min(b), a.max(b)];
    let jointed: BTreeSet<[usize; 2]> = robot.joints.iter().map(|joint| ordered(joint.parent, joint.child)).collect();
    let collides = |link: &usize| !robot.links[*link].colliders.is_empty();
    let excluded: BTreeSet<[usize; 2]> =
        robot.needed_exclusions().filter(|pair| pair.iter().all(collides) && !jointed.contains(pair)).collect();
    let links: BTreeSet<usize> = excluded.iter().flatten().copied().collect();

    let mut masks = vec![ALL_BITS; robot.links.len()];
    for &link in &links {
        masks[link] = 0;
    }
    let mut bits = 0..u16::BITS;
    // Each bit goes to a group of links that may all touch. A link needs a bit for the world, so it is paired with itself.
    for &first in &links {
        for &second in links.range(first..) {
            let pair = [first, second];
            if masks[first] & masks[second] != 0 || excluded.contains(&pair) || jointed.contains(&pair) {
                continue;
            }
            // Links that are yet to share a bit with the first come first, so that each bit does the most.
            let mut candidates = Vec::from_iter(links.iter().copied());
            candidates.sort_by_key(|&link| masks[link] & masks[first] != 0);
            let mut group = Vec::from(pair);
            for link in candidates {
                if group.iter().all(|&member| !excluded.contains(&ordered(link, member))) {
                    group.push(link);
                }
            }
            let bit = 1 << bits.next()?;
            for link in group {
                masks[link] |= bit;
            }
        }
    }
    Some(masks)
}

#[cfg(test)]
mod tests {
    use assetbuild_geometry::{Pose, Shape};
    use assetbuild_model::{Collider, Contact, Geometry, Link, Pair, Reason};

    use super::*;

    fn robot(links: usize, excluded: &[[usize; 2]]) -> Robot {
        let collider = Collider {
            part: String::new(),
            pose: Pose::IDENTITY,
            geometry: Geometry::Shape(Shape::Sphere { radius: 1.0 }),
            contact: Contact::default(),
            mjcf_attributes: Vec::new(),
        };
        let pair = |&links| Pair { links, exclusion: Some(Reason::Recipe), touch: None, colliders: Vec::new() };
        Robot {
            links: vec![Link { colliders: vec![collider], ..Link::empty(String::new()) }; links],
            pairs: excluded.iter().map(pair).collect(),
            ..Robot::default()
        }
    }

    #[test]
    fn exactly_the_excluded_pairs_share_no_bit() {
        let excluded = [[0, 1], [0, 2], [1, 2], [2, 3], [4, 5], [6, 7], [3, 7]];
        let masks = collision_masks(&robot(9, &excluded)).unwrap();
        for first in 0..9 {
            for second in first..9 {
                assert_eq!(masks[first] & masks[second] == 0, excluded.contains(&[first, second]), "{first} {second}");
            }
        }
    }

    #[test]
    fn seventeen_links_that_all_ignore_each_other_are_too_many() {
        let all_pairs = |count| Vec::from_iter((0..count).flat_map(|b| (0..b).map(move |a| [a, b])));
        assert!(collision_masks(&robot(16, &all_pairs(16))).is_some());
        assert!(collision_masks(&robot(17, &all_pairs(17))).is_none());
    }
}
