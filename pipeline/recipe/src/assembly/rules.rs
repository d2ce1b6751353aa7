//! The materials, masses and roles that apply to an assembly's solids by pattern.

use std::collections::BTreeSet;

use assetbuild_model::{Code, in_weight_units};

use super::Assembly;
use crate::mass::weight;
use crate::value::{Fields, Value};

/// The keys of a part that a rule may have, and so may a link for all that it selects.
pub const LINK_KEYS: [&str; 12] = [
    "mass",
    "material",
    "density",
    "color",
    "collision",
    "visual",
    "friction",
    "restitution",
    "compliance",
    "fill",
    "wall",
    "infill",
];

/// Masses that differ by less than this share are the same, short of rounding.
const SAME_MASS: f64 = 1e-9;

/// Which of mass, visual and collider a solid gives to its link.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Full,
    MassOnly,
    VisualOnly,
    Ignored,
}

const ROLES: [(&str, Role); 4] = [
    ("full", Role::Full),
    ("mass_only", Role::MassOnly),
    ("visual_only", Role::VisualOnly),
    ("ignored", Role::Ignored),
];

const ATTACHMENTS: [(&str, bool); 2] = [("touching", true), ("none", false)];

/// What the rules say of one leaf.
#[derive(Clone, Default)]
pub struct Terms {
    /// The indices of the rules that select the leaf, in order, so that the last wins.
    pub rules: Vec<usize>,
    pub role: Role,
    /// The leaf's share of a measured mass.
    pub mass: Option<f64>,
    /// Whether the leaf goes to the link that it touches most, unless a link selects it.
    pub is_attached: bool,
}

pub struct Rules<'a> {
    pub fields: Vec<Fields<'a>>,
    /// The terms of each leaf.
    pub terms: Vec<Terms>,
}

impl<'a> Rules<'a> {
    pub fn read(list: Option<Value<'a>>, assembly: &Assembly) -> Self {
        let keys = [&["select", "role", "attach", "mass_each"][..], &LINK_KEYS].concat();
        let items = list.filter(|list| !list.is_null()).and_then(Value::list).unwrap_or_default();
        let fields: Vec<Fields> = items.into_iter().filter_map(|item| item.fields("a rule", &keys)).collect();
        let mut terms = vec![Terms::default(); assembly.survey.leaves.len()];
        // Each measured mass, with the leaves that share it.
        let mut groups: Vec<(Value, Vec<usize>)> = Vec::new();
        for (index, rule) in fields.iter().enumerate() {
            let patterns = rule.require("select", "\"**/screw*\"").map(Value::one_or_more).unwrap_or_default();
            let matches = patterns.into_iter().filter_map(|pattern| assembly.find(pattern));
            let occurrences: BTreeSet<usize> = matches.flat_map(|matches| matches.nodes).collect();
            let leaves_of = |occurrence: &usize| assembly.tree.nodes[*occurrence].leaves.clone();
            let leaves: BTreeSet<usize> = occurrences.iter().flat_map(leaves_of).collect();
            let role = rule.get("role").and_then(|role| role.choice(&ROLES));
            let attach = rule.get("attach").and_then(|attach| attach.choice(&ATTACHMENTS));
            for &leaf in &leaves {
                terms[leaf].is_attached = attach.unwrap_or(terms[leaf].is_attached);
                terms[leaf].rules.push(index);
                terms[leaf].role = role.unwrap_or(terms[leaf].role);
            }
            if let Some(mass) = rule.get("mass") {
                rule.forbid(&["mass_each"], "beside `mass`");
                groups.push((mass, leaves.into_iter().collect()));
            } else if let Some(mass) = rule.get("mass_each") {
                groups.extend(occurrences.iter().map(|occurrence| (mass, leaves_of(occurrence))));
            }
        }
        let mut rules = Self { fields, terms };
        for (value, leaves) in groups {
            let weighed: Vec<usize> = leaves.iter().copied().filter(|&leaf| rules.terms[leaf].mass.is_some()).collect();
            if !weighed.is_empty() {
                let message = format!("two masses cover these:{}", assembly.listing(&weighed));
                value.key().error(message, "narrow one of the two rules");
            }
            rules.share(value, &leaves, assembly);
        }
        rules
    }

    /// By rule, the leaves that it selects.
    pub fn leaves(&self) -> Vec<BTreeSet<usize>> {
        let mut leaves = vec![BTreeSet::new(); self.fields.len()];
        for (leaf, terms) in self.terms.iter().enumerate() {
            for &rule in &terms.rules {
                leaves[rule].insert(leaf);
            }
        }
        leaves
    }

    /// Spreads a mass over the leaves by their volumes. Those that have a mass already keep it, out of the total.
    pub fn share(&mut self, value: Value, leaves: &[usize], assembly: &Assembly) {
        let total = value.reader.coding(Code::MassInvalid, || weight(value));
        let volume = |leaf: usize| assembly.survey.leaves[leaf].solid().volume;
        let can_take_a_share = |&leaf: &usize| {
            let terms = &self.terms[leaf];
            matches!(terms.role, Role::Full | Role::MassOnly) && terms.mass.is_none() && volume(leaf) > 0.0
        };
        let takers: Vec<usize> = leaves.iter().copied().filter(can_take_a_share).collect();
        let given: f64 = leaves.iter().filter_map(|&leaf| self.terms[leaf].mass).sum();
        // After an error the takers get zero, so that they are not reported as lacking a mass too.
        let rest = total.unwrap_or(given) - given;
        let volume_of_takers: f64 = takers.iter().map(|&leaf| volume(leaf)).sum();
        for &leaf in &takers {
            self.terms[leaf].mass = Some(rest.max(0.0) * volume(leaf) / volume_of_takers);
        }

        let Some(total) = total else { return };
        let adds_up = rest.abs() <= SAME_MASS * total && (takers.is_empty() || given == 0.0);
        if leaves.is_empty() || adds_up {
            return;
        }
        if rest <= 0.0 {
            let message = format!("rules give its solids {} already, which leaves nothing", in_weight_units(given));
            value.error(message, "raise this mass");
        } else if takers.is_empty() {
            value.error("there is no solid left to carry this mass", "select one, or remove the mass");
        }
    }

    /// The keys that hold for a leaf: its link's, under those of each rule in turn. A material ends any density
    /// before it.
    pub fn merged(&self, leaf: usize, of_link: &Fields<'a>) -> Fields<'a> {
        let mut merged = of_link.clone();
        for &index in &self.terms[leaf].rules {
            let rule = &self.fields[index];
            let mut kept = LINK_KEYS.to_vec();
            if rule.get("material").is_some() {
                kept.retain(|&key| key != "density");
            }
            merged = rule.clone().over(&merged.only(&kept));
        }
        merged
    }
}
