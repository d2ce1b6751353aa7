//! Accepts and rejects the guesses of a draft.

use std::collections::BTreeSet;
use std::path::PathBuf;

use assetbuild_model::{Diagnostic, counted};
use assetbuild_recipe::guesses::DOUBT;
use serde::Serialize;

use super::Planner;
use super::action::Section;
use super::document::Document;
use super::properties::rule_path;
use crate::yaml::edit::Step::{self, Index, Key};

#[derive(Serialize)]
pub struct Guess {
    #[serde(skip)]
    file: PathBuf,
    line: usize,
    /// What was guessed, and the evidence.
    words: String,
    is_doubtful: bool,
    subject: Subject,
}

/// What a guess is about, as the place of its mark tells.
#[derive(Serialize)]
#[serde(tag = "kind", content = "name", rename_all = "snake_case")]
enum Subject {
    Link(String),
    Joint(String),
    /// The mimic of this joint.
    Mimic(String),
    Loop(String),
    /// The rule with this index.
    Rule(usize),
    /// A key that holds for the whole robot, and must have some value.
    Robot,
}

impl Subject {
    fn at(path: &[Step]) -> Self {
        match *path {
            [Key("links"), Key(link), ..] => Self::Link(link.to_owned()),
            [Key("joints"), Key(joint), Key("mimic"), ..] => Self::Mimic(joint.to_owned()),
            [Key("joints"), Key(joint), ..] => Self::Joint(joint.to_owned()),
            [Key("loops"), Key(closing), ..] => Self::Loop(closing.to_owned()),
            [Key("assembly"), Key("parts"), Index(rule), ..] => Self::Rule(rule),
            _ => Self::Robot,
        }
    }
}

pub(super) fn guesses(document: &Document) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for (file, mark) in document.marks() {
        let doubted = mark.words.strip_prefix(DOUBT);
        guesses.push(Guess {
            file: file.to_owned(),
            line: mark.line,
            words: doubted.unwrap_or(mark.words).trim().to_owned(),
            is_doubtful: doubted.is_some(),
            subject: Subject::at(&mark.path),
        });
    }
    guesses
}

fn no_such_guess() -> Diagnostic {
    Diagnostic::error("there is no such guess", "reload the page")
}

impl Planner<'_> {
    pub(super) fn accept_guesses(&mut self, numbers: &[usize]) -> Result<String, Diagnostic> {
        let all = guesses(&self.document);
        let chosen: Option<Vec<&Guess>> = numbers.iter().map(|&number| all.get(number)).collect();
        let chosen = chosen.ok_or_else(no_such_guess)?;
        self.document.remove_marks(|file, mark| chosen.iter().any(|it| it.file == file && it.line == mark.line))?;
        Ok(if chosen.len() == 1 { "Accepted a guess".to_owned() } else { format!("Accepted {} guesses", chosen.len()) })
    }

    pub(super) fn reject_guess(&mut self, number: usize) -> Result<String, Diagnostic> {
        match &guesses(&self.document).get(number).ok_or_else(no_such_guess)?.subject {
            Subject::Link(name) => self.remove(Section::Links, name),
            Subject::Joint(name) => self.remove(Section::Joints, name),
            Subject::Mimic(joint) => self.set_mimic(joint, None),
            Subject::Loop(name) => {
                self.document.remove(&[Key("loops"), Key(name)])?;
                self.remove_if_empty(&[Key("loops")])?;
                Ok(format!("Removed the loop `{name}`"))
            }
            Subject::Rule(rule) => self.remove_rule(*rule),
            Subject::Robot => Err(Diagnostic::error("this key must have some value", "change it, or accept it")),
        }
    }

    /// The solids that the rule attached stay on their links, which now select them.
    fn remove_rule(&mut self, rule: usize) -> Result<String, Diagnostic> {
        self.refuse_merged_links()?;
        let layout = self.recipe.layout.as_deref().ok_or_else(no_such_guess)?;
        let leaves = layout.rules.get(rule).ok_or_else(no_such_guess)?;
        let mut wanted = layout.selectors.clone();
        for &leaf in leaves {
            wanted[leaf] = layout.owners[leaf];
        }
        self.reselect(layout, wanted, &self.link_names(), &BTreeSet::new())?;
        self.document.remove(&rule_path(rule))?;
        self.remove_if_empty(&rule_path(rule)[..2])?;
        Ok(format!("Removed the rule for {}", counted(leaves.len(), "solid")))
    }
}
