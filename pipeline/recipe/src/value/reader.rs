//! What every value of a recipe reports to.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use assetbuild_digest::Reads;
use assetbuild_model::{Code, Diagnostic};

use super::Value;
use crate::Unsaved;
use crate::yaml::Node;

/// Collects the diagnostics of one reading of a recipe, and the files that the recipe names.
#[derive(Default)]
pub struct RecipeReader {
    diagnostics: RefCell<Vec<Diagnostic>>,
    pub reads: Arc<Reads>,
    pub unsaved: Unsaved,
}

impl RecipeReader {
    /// The value of a node that stands under no key, such as the root of a file.
    pub fn top<'a>(&'a self, node: &'a Node) -> Value<'a> {
        Value { node, key: node, reader: self }
    }

    /// The value of one entry of a mapping.
    pub fn entry<'a>(&'a self, (key, node): &'a (Node, Node)) -> Value<'a> {
        Value { node, key, reader: self }
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    /// The number of diagnostics so far. Two such marks enclose what was reported between them.
    pub fn mark(&self) -> usize {
        self.diagnostics.borrow().len()
    }

    /// Changes each diagnostic that was reported between two marks.
    pub fn amend(&self, marks: Range<usize>, amend: impl FnMut(&mut Diagnostic)) {
        self.diagnostics.borrow_mut()[marks].iter_mut().for_each(amend);
    }

    pub fn has_failed_since(&self, mark: usize) -> bool {
        self.diagnostics.borrow()[mark..].iter().any(Diagnostic::is_error)
    }

    /// Runs `read`, and gives a code to whatever it reports without one.
    pub fn coding<T>(&self, code: Code, read: impl FnOnce() -> T) -> T {
        let mark = self.mark();
        let outcome = read();
        self.amend(mark..self.mark(), |diagnostic| {
            diagnostic.code.get_or_insert(code);
        });
        outcome
    }

    /// Says which link the findings between two marks are about, unless they say so themselves.
    pub fn blame(&self, marks: Range<usize>, link: &str) {
        self.amend(marks, |diagnostic| {
            diagnostic.link.get_or_insert_with(|| link.to_owned());
        });
    }

    /// The diagnostics in the order of their places. A default or an actuator is read once for each use, so repeats
    /// are dropped.
    pub fn finish(&self) -> Vec<Diagnostic> {
        let mut diagnostics = self.diagnostics.take();
        diagnostics.sort_by(|a, b| (&a.place, &a.message).cmp(&(&b.place, &b.message)));
        diagnostics.dedup_by(|a, b| (&a.place, &a.message) == (&b.place, &b.message));
        diagnostics
    }
}
