//! Gives each thing that only lies on an axis, such as a screw, a spacer or a motor, to the body that holds it tightest.

use std::collections::{BTreeMap, BTreeSet};

use super::Solver;
use crate::drafting::facts::sorted;
use crate::drafting::lines::Line;
use crate::drafting::mates::{Grip, Mate};
use crate::drafting::roles::Role;

/// A round body on a bearing or a motor is a link if its diameter is this share of the assembly's diagonal. Smaller
/// ones are rollers and idlers, which nobody means to simulate.
const SMALLEST_ROTOR: f64 = 0.1;
/// What grips a motor within this share of its reach from its axis is on its output, and does not hold it.
const WIDEST_OUTPUT: f64 = 0.35;

/// A body that is round about the one axis on which it meets others.
#[derive(Clone, Copy, PartialEq)]
pub enum Rotor {
    /// Nothing shows that it is meant to turn by itself.
    Idle,
    /// It is large, and on a bearing or a motor.
    Large,
    Toothed,
    Wheel,
}

impl Solver<'_, '_> {
    /// Returns whether anything was absorbed. Fasteners go first, then motors, and then other round things.
    pub(super) fn absorb(&mut self) -> bool {
        let members = self.bodies.members();
        let is_fastener = |leaves: &Vec<usize>| leaves.iter().all(|&leaf| self.facts.is_fastener(leaf));
        let fasteners = members.iter().filter(|(_, leaves)| is_fastener(leaves)).map(|(&body, _)| body).collect();
        if self.absorb_each(fasteners, &BTreeMap::new()) || self.mount_motors(&members) {
            return true;
        }
        let rotors = self.rotors(&members);
        let idle = rotors.iter().filter(|(_, rotor)| **rotor == Rotor::Idle).map(|(&body, _)| body).collect();
        self.join_keyed(&idle) || self.absorb_each(idle, &rotors)
    }

    /// Joins each `idle` body to what it grips with no round face, as a hub does a square shaft.
    fn join_keyed(&mut self, idle: &BTreeSet<usize>) -> bool {
        let facts = self.facts;
        let spindles = |pair: &[usize; 2]| sorted(pair.map(|spindle| facts.axes.spindles[spindle].leaf));
        let coaxial: BTreeSet<[usize; 2]> = facts.axes.mates.iter().map(spindles).collect();
        let mut keyed = BTreeMap::new();
        for contact in self.facts.contacts.iter().filter(|contact| contact.is_form_fit()) {
            let pair = self.bodies.of_both(contact.leaves);
            if pair[0] != pair[1] && !coaxial.contains(&sorted(contact.leaves)) {
                for body in pair.into_iter().filter(|body| idle.contains(body)) {
                    keyed.entry(body).or_insert(contact.leaves);
                }
            }
        }
        self.join_each(keyed.into_values())
    }

    /// Joins the `idle` bodies to others along the tightest mates, and never two bodies that are not idle.
    fn absorb_each(&mut self, mut idle: BTreeSet<usize>, rotors: &BTreeMap<usize, Rotor>) -> bool {
        let mut crossing = Vec::new();
        for mate in &self.mates {
            let pair = self.bodies.of_both(mate.leaves);
            if pair[0] != pair[1] && pair.iter().any(|body| idle.contains(body)) {
                // An axle goes to the chassis, so that each of its wheels turns by itself.
                let is_axle = mate.shaft.is_some_and(|leaf| self.facts.roles[leaf] == Role::Rod)
                    && pair.iter().any(|body| rotors.get(body) == Some(&Rotor::Wheel));
                let grip = if mate.motor.is_some() || is_axle { mate.grip.min(Grip::Running) } else { mate.grip };
                crossing.push(((grip, !is_axle, mate.radius.to_bits()), mate.leaves));
            }
        }
        crossing.sort_by_key(|&(tightness, _)| std::cmp::Reverse(tightness));
        let mut has_joined = false;
        for (_, leaves) in crossing {
            let pair = self.bodies.of_both(leaves);
            let are_idle = pair.map(|body| idle.contains(&body));
            if are_idle.contains(&true) && self.join(leaves) {
                has_joined = true;
                if are_idle.contains(&false) {
                    idle.remove(&self.bodies.of(leaves[0]));
                }
            }
        }
        has_joined
    }

    /// Joins each motor that is still alone to what grips it widest. Its other mates are then its output.
    fn mount_motors(&mut self, members: &BTreeMap<usize, Vec<usize>>) -> bool {
        let facts = self.facts;
        let mut lone: BTreeMap<usize, (usize, Vec<&Mate>)> = BTreeMap::new();
        for (index, motor) in facts.motors.iter().enumerate() {
            let body = self.bodies.of(motor.case);
            if members[&body].iter().all(|&leaf| facts.motor_of[leaf] == Some(index) || facts.is_fastener(leaf)) {
                lone.insert(body, (index, Vec::new()));
            }
        }
        for mate in &self.mates {
            for (own, other) in [(mate.leaves[0], mate.leaves[1]), (mate.leaves[1], mate.leaves[0])] {
                if !self.bodies.are_one(mate.leaves)
                    && let Some((motor, mates)) = lone.get_mut(&self.bodies.of(own))
                    && facts.motor_of[other] != Some(*motor)
                {
                    mates.push(mate);
                }
            }
        }
        let mut mountings = Vec::new();
        for (motor, mates) in lone.into_values() {
            let hold = |mate: &&&Mate| (mate.motor.is_none(), mate.grip > Grip::Gapped, mate.radius.to_bits());
            let Some(widest) = mates.iter().max_by_key(hold) else { continue };
            let is_output = widest.motor.is_some() && widest.radius < WIDEST_OUTPUT * facts.motors[motor].reach;
            let partners: BTreeSet<usize> = mates.iter().flat_map(|mate| self.bodies.of_both(mate.leaves)).collect();
            let is_between_two = partners.len() > 2;
            if !is_output || is_between_two || !facts.motors[motor].is_named {
                mountings.push(widest.leaves);
            }
        }
        self.join_each(mountings)
    }

    /// The bodies that are rotors, with the kind of each.
    pub fn rotors(&mut self, members: &BTreeMap<usize, Vec<usize>>) -> BTreeMap<usize, Rotor> {
        let facts = self.facts;
        // By body, its one line and whether a bearing or a motor is on it. A body with several lines has `None`.
        let mut lines: BTreeMap<usize, Option<(Line, bool)>> = BTreeMap::new();
        for mate in &self.mates {
            if self.bodies.are_one(mate.leaves) {
                continue;
            }
            for body in self.bodies.of_both(mate.leaves) {
                let entry = lines.entry(body).or_insert(Some((mate.line, false)));
                let on_same_line = entry.filter(|(line, _)| line.coincides(&mate.line, facts.tolerance));
                *entry =
                    on_same_line.map(|(line, is_borne)| (line, is_borne || mate.has_bearing || mate.motor.is_some()));
            }
        }
        for leaf in self.slides.iter().map(|slide| slide.runner).chain(self.constraints.joints.concat()) {
            lines.remove(&self.bodies.of(leaf));
        }
        let toothed = self.gearings.iter().flat_map(|gearing| gearing.members).filter(|member| !member.slides);
        let toothed: BTreeSet<usize> = toothed.map(|member| self.bodies.of(member.leaf)).collect();

        let mut rotors = BTreeMap::new();
        for (body, (line, is_borne)) in lines.into_iter().filter_map(|(body, line)| Some((body, line?))) {
            let leaves = &members[&body];
            let Some(radius) = facts.radius_about(leaves, &line) else { continue };
            let is_hardware =
                leaves.iter().all(|&leaf| facts.roles[leaf].is_hardware() && facts.roles[leaf] != Role::Ring);
            let is_bearing_ring =
                |mate: &Mate| mate.has_bearing && mate.shaft == Some(leaves[0]) && mate.grip == Grip::Clamped;
            let is_lone_bearing =
                facts.roles[leaves[0]] == Role::Ring && leaves.len() == 1 && self.mates.iter().any(is_bearing_ring);
            let has_motor =
                leaves.iter().any(|&leaf| facts.motor_of[leaf].is_some_and(|it| facts.motors[it].case == leaf));
            let rotor = if leaves.iter().any(|&leaf| facts.roles[leaf] == Role::Wheel) && !self.runs_on_a_slide(leaves)
            {
                Rotor::Wheel
            } else if toothed.contains(&body) {
                Rotor::Toothed
            } else if (is_borne || has_motor)
                && !is_hardware
                && !is_lone_bearing
                && 2.0 * radius >= SMALLEST_ROTOR * facts.size()
            {
                Rotor::Large
            } else {
                Rotor::Idle
            };
            rotors.insert(body, rotor);
        }
        rotors
    }

    /// Whether some leaves touch the guide of a slide, as its rollers do.
    fn runs_on_a_slide(&self, leaves: &[usize]) -> bool {
        self.slides.iter().any(|slide| leaves.iter().any(|&leaf| self.facts.contact([leaf, slide.guide]).is_some()))
    }
}
