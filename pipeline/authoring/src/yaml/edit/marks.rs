//! The marks of a draft's guesses, each with the entry that it stands at.

use std::ops::Range;

use assetbuild_recipe::guesses::mark_in;

use super::lines::is_mark;
use super::spans::Node;
use super::{Editor, Refusal, Step};

pub struct Mark<'a> {
    /// From 1.
    pub line: usize,
    /// The words after the mark.
    pub words: &'a str,
    /// The path of the entry on its line, or else of the next one below. It is empty if there is none.
    pub path: Vec<Step<'a>>,
    /// The bytes that go with it.
    range: Range<usize>,
}

impl Editor {
    pub fn marks(&self) -> Vec<Mark<'_>> {
        let mut marks = Vec::new();
        let mut start = 0;
        for (number, line) in (1..).zip(self.text.split_inclusive('\n')) {
            if let Some((comment, words)) = mark_in(line) {
                let range = if is_mark(line) {
                    start..start + line.len()
                } else {
                    start + line[..comment].trim_end().len()..start + line.trim_end().len()
                };
                marks.push(Mark { line: number, words, path: first_entry_from(&self.root, start), range });
            }
            start += line.len();
        }
        marks
    }

    /// Deletes the marks that pass a test.
    pub fn remove_marks(&mut self, test: impl Fn(&Mark) -> bool) -> Result<(), Refusal> {
        let mut text = self.text.clone();
        for mark in self.marks().into_iter().rev().filter(test) {
            text.replace_range(mark.range, "");
        }
        self.splice(0..self.text.len(), &text)
    }
}

/// The path of the first entry or item that starts at an offset or after it.
fn first_entry_from(node: &Node, offset: usize) -> Vec<Step<'_>> {
    let mut steps: Vec<(Step, usize, &Node)> = Vec::new();
    for [key, value] in node.entries() {
        steps.push((Step::Key(key.text().unwrap_or_default()), key.range.start, value));
    }
    if node.is_list() {
        steps.extend(node.children().iter().enumerate().map(|(index, it)| (Step::Index(index), it.range.start, it)));
    }
    for (step, start, value) in steps {
        if start >= offset {
            return vec![step];
        } else if value.range.end > offset {
            return [vec![step], first_entry_from(value, offset)].concat();
        }
    }
    Vec::new()
}
