//! Makes one link of those that are fixed together. Each that goes leaves a frame of its name.

use std::collections::BTreeSet;

use assetbuild_geometry::Pose;
use assetbuild_geometry::math::affine;
use assetbuild_model::{Driven, Frame, Joint, Passthrough, Renumbering, Route, SensorKind};

use crate::{NamedRound, Placement, Recipe};

/// Whether the child of a joint can become part of `host` with no loss but that of its own mass figures.
fn can_merge(recipe: &Recipe, joint: &Joint, host: usize) -> bool {
    let robot = &recipe.robot;
    let link = &robot.links[joint.child];
    // A budget and an expected mass are for the parts that a link has by itself.
    let is_closed = |index: usize| {
        let own = &recipe.links[index];
        own.budget.is_some() || own.expect_mass.is_some() || (own.chooses_colliders && recipe.budget.is_some())
    };
    let is_sensed = robot
        .sensors
        .iter()
        .any(|own| own.kind == SensorKind::ForceTorque && robot.frames[own.target].link == joint.child);
    let has_passthrough = [&link.passthrough, &joint.passthrough].iter().any(|own| **own != Passthrough::default())
        || !robot.links[host].passthrough.mjcf_attributes.is_empty()
        || !robot.links[host].passthrough.mjcf_body_attributes.is_empty()
        || robot.passthrough.mjcf.contains(&format!("\"{}\"", link.name));
    let is_plain = !joint.moves() && !link.is_generated && !robot.links[host].is_generated;
    is_plain && !is_closed(host) && !is_closed(joint.child) && !is_sensed && !has_passthrough
}

pub fn merge_fixed(recipe: &mut Recipe) {
    // For each link, the one that it becomes part of and its pose there.
    let mut hosts: Vec<(usize, Pose)> = (0..recipe.links.len()).map(|link| (link, Pose::IDENTITY)).collect();
    let tree = recipe.robot.tree();
    for joint in tree.order.iter().filter_map(|&link| tree.carrier(link)) {
        let (host, pose) = hosts[joint.parent];
        if can_merge(recipe, joint, host) {
            hosts[joint.child] = (host, pose * joint.origin);
        }
    }
    merge_pair_rules(recipe, &hosts);
    move_to_hosts(recipe, &hosts);
    let keeps_link: Vec<bool> = hosts.iter().enumerate().map(|(link, &(host, _))| link == host).collect();
    let keeps_joint: Vec<bool> = recipe.robot.joints.iter().map(|joint| keeps_link[joint.child]).collect();
    remove_links(recipe, &keeps_link);
    remove_joints(recipe, &keeps_joint);
}

/// Two merged links are excluded only if all their members with colliders were.
fn merge_pair_rules(recipe: &mut Recipe, hosts: &[(usize, Pose)]) {
    let mut members = vec![Vec::new(); hosts.len()];
    for (index, link) in recipe.links.iter().enumerate() {
        if link.parts.iter().any(|placed| recipe.parts[placed.part].collision.is_some()) {
            members[hosts[index].0].push(index);
        }
    }
    let ordered = |first: usize, second: usize| [first.min(second), first.max(second)];
    let merged = |pairs: &BTreeSet<[usize; 2]>| -> BTreeSet<[usize; 2]> {
        pairs.iter().map(|&[first, second]| ordered(hosts[first].0, hosts[second].0)).filter(|[a, b]| a != b).collect()
    };
    let rules = &mut recipe.pair_rules;
    let mut excluded = merged(&rules.exclude);
    excluded.retain(|&[first, second]| {
        members[first]
            .iter()
            .all(|&one| members[second].iter().all(|&other| rules.exclude.contains(&ordered(one, other))))
    });
    rules.exclude = excluded;
    rules.keep = merged(&rules.keep);
}

fn move_to_hosts(recipe: &mut Recipe, hosts: &[(usize, Pose)]) {
    let robot = &mut recipe.robot;
    for frame in &mut robot.frames {
        let (host, pose) = hosts[frame.link];
        frame.link = host;
        frame.pose = pose * frame.pose;
    }
    for closing in &mut robot.loops {
        closing.frames = [0, 1].map(|end| hosts[closing.links[end]].1 * closing.frames[end]);
        closing.links = closing.links.map(|link| hosts[link].0);
    }
    for joint in &mut robot.joints {
        let (host, pose) = hosts[joint.child];
        if host == joint.child {
            joint.origin = hosts[joint.parent].1 * joint.origin;
            joint.parent = hosts[joint.parent].0;
            continue;
        }
        let name = robot.links[joint.child].name.clone();
        for links in
            recipe.waivers.iter_mut().filter_map(|waiver| waiver.links.as_mut()).filter(|links| links.contains(&name))
        {
            links.insert(robot.links[host].name.clone());
        }
        let own_name = Some(joint.name.clone()).filter(|own| *own != format!("{name}_joint"));
        robot.frames.push(Frame { name, link: host, pose, joint: own_name, ..Frame::default() });
        let first = recipe.links[host].parts.len();
        let occurrences = std::mem::take(&mut recipe.links[joint.child].occurrences);
        recipe.links[host].occurrences.extend(occurrences.into_iter().map(|(index, path)| (first + index, path)));
        for named in std::mem::take(&mut recipe.links[joint.child].rounds) {
            let round = named.round.placed(&affine(&pose));
            recipe.links[host].rounds.push(NamedRound { round, placement: first + named.placement, ..named });
        }
        let parts = std::mem::take(&mut recipe.links[joint.child].parts);
        recipe.links[host]
            .parts
            .extend(parts.into_iter().map(|placed| Placement { pose: pose * placed.pose, ..placed }));
    }
}

fn remove_links(recipe: &mut Recipe, keeps: &[bool]) {
    let new = Renumbering::new(keeps);
    let robot = &mut recipe.robot;
    new.retain(&mut robot.links);
    new.retain(&mut recipe.links);
    for joint in &mut robot.joints {
        [joint.parent, joint.child] = [joint.parent, joint.child].map(|link| new.index(link));
    }
    for frame in &mut robot.frames {
        frame.link = new.index(frame.link);
    }
    for closing in &mut robot.loops {
        closing.links = closing.links.map(|link| new.index(link));
    }
    for pairs in [&mut recipe.pair_rules.exclude, &mut recipe.pair_rules.keep] {
        *pairs = pairs.iter().map(|pair| pair.map(|link| new.index(link))).collect();
    }
}

fn remove_joints(recipe: &mut Recipe, keeps: &[bool]) {
    let new = Renumbering::new(keeps);
    let robot = &mut recipe.robot;
    new.retain(&mut robot.joints);
    new.retain(&mut recipe.joint_places);
    new.retain(&mut robot.rest);
    for pose in &mut robot.poses {
        new.retain(&mut pose.positions);
    }
    let mut references: Vec<&mut usize> = Vec::new();
    references.extend(robot.joints.iter_mut().filter_map(|joint| joint.mimic.as_mut()).map(|mimic| &mut mimic.leader));
    references.extend(robot.groups.iter_mut().flat_map(|group| &mut group.joints));
    references.extend(robot.sensors.iter_mut().filter(|own| own.kind.is_on_joint()).map(|own| &mut own.target));
    for tendon in &mut robot.tendons {
        if let Route::Joints(terms) = &mut tendon.route {
            references.extend(terms.iter_mut().map(|(joint, _)| joint));
        }
    }
    for (_, driven) in &mut robot.controls {
        if let Driven::Joint(joint) = driven {
            references.push(joint);
        }
    }
    for joint in references {
        *joint = new.index(*joint);
    }
}
