//! What a user says of a draft: that some parts are one body, that two move apart, or that one is the base.

use assetbuild_geometry::math::{Groups, least_by};
use assetbuild_model::{Code, Diagnostic, Place, Setting, Tree};

use super::Assembly;
use crate::value::Value;

const KEYS: [&str; 3] = ["together", "apart", "base"];

/// Each leaf is an index into the assembly's survey.
#[derive(Clone, Debug)]
pub enum Statement {
    Together(Vec<usize>),
    /// The largest solid of each of the two parts.
    Apart([usize; 2]),
    Base(usize),
}

impl Statement {
    pub fn leaves(&self) -> Vec<usize> {
        match self {
            Self::Together(leaves) => leaves.clone(),
            Self::Apart(leaves) => leaves.to_vec(),
            Self::Base(leaf) => vec![*leaf],
        }
    }

    pub fn is_base(&self) -> bool {
        matches!(self, Self::Base(_))
    }
}

#[derive(Clone, Debug)]
pub struct Correction {
    pub statement: Statement,
    pub place: Place,
}

/// Reads `corrections`, and reports those that contradict each other.
pub(super) fn read(list: Value, assembly: &Assembly) -> Vec<Correction> {
    let mut corrections = Vec::new();
    let items = if list.is_null() { Vec::new() } else { list.list().unwrap_or_default() };
    for item in items {
        let Some(fields) = item.fields("a correction", &KEYS) else { continue };
        if fields.is_empty() {
            item.report_expected("`together`, `apart` or `base`", "{together: [upper arm, cover]}");
        }
        for key in KEYS {
            let Some(value) = fields.get(key) else { continue };
            let statement = match key {
                "together" => together(value, assembly),
                "apart" => apart(value, assembly),
                _ => largest(value, assembly).map(Statement::Base),
            };
            corrections.extend(statement.map(|statement| Correction { statement, place: value.key().place() }));
        }
    }
    for contradiction in contradictions(&corrections, assembly) {
        list.reader.report(contradiction);
    }
    corrections
}

/// The largest solid that a pattern selects.
fn largest(pattern: Value, assembly: &Assembly) -> Option<usize> {
    least_by(assembly.leaves_of(pattern)?, |&leaf| -assembly.survey.leaves[leaf].solid().volume)
}

fn together(value: Value, assembly: &Assembly) -> Option<Statement> {
    let found: Vec<_> = value.one_or_more().into_iter().map(|pattern| assembly.leaves_of(pattern)).collect();
    let leaves = found.into_iter().collect::<Option<Vec<_>>>()?.concat();
    if leaves.len() < 2 {
        return value.expected("at least two solids", "[upper arm, cover]");
    }
    Some(Statement::Together(leaves))
}

fn apart(value: Value, assembly: &Assembly) -> Option<Statement> {
    let Some(&[first, second]) = value.items().as_deref() else {
        return value.expected("a list of two parts", "[upper arm, forearm]");
    };
    let [first, second] = [first, second].map(|pattern| largest(pattern, assembly));
    if first? == second? {
        let name = assembly.survey.leaves[first?].address();
        return value.fail(format!("`{name}` is the largest solid of both parts"), "name two different parts");
    }
    Some(Statement::Apart([first?, second?]))
}

fn contradictions(corrections: &[Correction], assembly: &Assembly) -> Vec<Diagnostic> {
    let name = |leaf: usize| assembly.survey.leaves[leaf].address();
    let mut bodies = Groups::new(assembly.survey.leaves.len());
    let mut found = Vec::new();
    let mut open: Vec<&Correction> = corrections.iter().collect();
    for correction in corrections {
        let Statement::Together(leaves) = &correction.statement else { continue };
        for &leaf in leaves {
            bodies.join(leaves[0] as u32, leaf as u32);
        }
        open.retain(|other| {
            let Statement::Apart([a, b]) = other.statement else { return true };
            let is_met = bodies.find(a as u32) != bodies.find(b as u32);
            if !is_met {
                let line = correction.place.line;
                let message =
                    format!("`{}` and `{}` cannot move apart: line {line} makes them one body", name(a), name(b));
                found.push(Diagnostic::error(message, "remove one of the two corrections").at(&other.place));
            }
            is_met
        });
    }
    let mut bases = corrections.iter().filter_map(|correction| match correction.statement {
        Statement::Base(leaf) => Some((leaf, &correction.place)),
        _ => None,
    });
    if let Some((first, first_place)) = bases.next() {
        for (_, place) in bases {
            let message = format!("line {} makes `{}` the base already", first_place.line, name(first));
            found.push(Diagnostic::error(message, "keep one `base`; `together` joins parts to it").at(place));
        }
    }
    found
}

/// A warning for each correction that the recipe's links and joints do not follow.
pub(super) fn unmet(assembly: &Assembly, tree: &Tree) -> Vec<Diagnostic> {
    let body_of = |leaf: usize| assembly.owners[leaf].map(|link| tree.anchors[link]);
    let mut warnings = Vec::new();
    for Correction { statement, place } in &assembly.corrections {
        let is_met = match statement {
            Statement::Together(leaves) => {
                let mut bodies = leaves.iter().filter_map(|&leaf| body_of(leaf));
                let first = bodies.next();
                bodies.all(|body| Some(body) == first)
            }
            Statement::Apart([a, b]) => body_of(*a).is_none() || body_of(*a) != body_of(*b),
            Statement::Base(leaf) => body_of(*leaf).is_none_or(|body| body == tree.root()),
        };
        if !is_met {
            let remedy = "remove this line if the links are right, or else solve the draft again";
            let warning = Diagnostic::doubt(Code::CorrectionUnmet, "the links do not follow this correction", remedy);
            warnings.push(warning.at(place).by_setting(Setting::Update));
        }
    }
    warnings
}
