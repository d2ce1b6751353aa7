//! Changes stretches of the text, and sees to it that no comment of the user's is lost.

use std::ops::Range;

use assetbuild_recipe::guesses::{comment_start, mark_in};

use super::spans::{self, Node};
use super::{Editor, OldLines, Refusal};

/// It starts the comment that keeps an old line.
const KEPT: &str = "# was: ";

impl Editor {
    pub(super) fn line_start(&self, offset: usize) -> usize {
        self.text.as_bytes()[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)
    }

    /// The offset just after the line's end.
    pub(super) fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |end| offset + end + 1)
    }

    pub fn column(&self, offset: usize) -> usize {
        self.text[self.line_start(offset)..offset].chars().count()
    }

    pub fn line_at(&self, offset: usize) -> &str {
        self.text[self.line_start(offset)..].lines().next().unwrap_or_default()
    }

    /// The number of the line that an offset is in, from 1.
    pub fn line_number(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// The dash of the item of a block list that starts at an offset. A comment may lie between the two.
    pub(super) fn dash_before(&self, offset: usize) -> usize {
        let mut end = offset;
        loop {
            let start = self.line_start(end);
            let line = &self.text[start..end];
            if line.trim_start().starts_with('-') || start == 0 {
                return start + line.len() - line.trim_start().len();
            }
            end = start - 1;
        }
    }

    fn newline(&self) -> &'static str {
        if self.original.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// Adds lines below the one that an offset is in.
    pub(super) fn add_lines(&mut self, offset: usize, indent: usize, lines: &str) -> Result<(), Refusal> {
        let end = self.line_end(offset);
        let mut added = if self.text[..end].ends_with('\n') { String::new() } else { self.newline().to_owned() };
        for line in lines.lines() {
            added += &format!("{}{line}{}", " ".repeat(if line.is_empty() { 0 } else { indent }), self.newline());
        }
        self.splice(end..end, &added)
    }

    /// Adds to a collection in brackets. That takes nothing away, so the line needs no comment.
    pub(super) fn add_in_flow(&mut self, collection: Node, entry: &str) -> Result<(), Refusal> {
        let (offset, added) = match collection.children().last() {
            Some(last) => (last.range.end, format!(", {entry}")),
            None => (collection.range.start + 1, entry.to_owned()),
        };
        let first_form = self.first_form(self.line_at(offset)).to_owned();
        self.splice(offset..offset, &added)?;
        self.first_forms.insert(self.line_at(offset).to_owned(), first_form);
        Ok(())
    }

    fn first_form<'a>(&'a self, line: &'a str) -> &'a str {
        self.first_forms.get(line).map_or(line, String::as_str)
    }

    /// Replaces some text. What is to be kept of it goes into comments above.
    pub(super) fn replace(&mut self, range: Range<usize>, new: &str) -> Result<(), Refusal> {
        let start = self.line_start(range.start);
        let lines = &self.text[start..self.line_end(range.end)];
        let indent = &lines[..lines.len() - lines.trim_start().len()];
        let mut comments = String::new();
        if self.old_lines == OldLines::Dropped {
            // The last line goes on after the range, and keeps its comment there.
            for comment in self.text[start..self.line_start(range.end)].lines().filter_map(users_comment) {
                comments += &format!("{indent}{comment}{}", self.newline());
            }
        } else if !self.is_kept_above(start, lines) {
            for line in lines.lines().map(|line| self.first_form(line)) {
                comments += &format!("{indent}{KEPT}{}{}", line.strip_prefix(indent).unwrap_or(line), self.newline());
            }
        }
        let replacement = format!("{comments}{}{new}", &self.text[start..range.start]);
        self.splice(start..range.end, &replacement)
    }

    /// Whether the lines from `start` on were changed before, and so have their first form above them already.
    fn is_kept_above(&self, start: usize, lines: &str) -> bool {
        !self.original.contains(lines.trim_end())
            && self.text[self.line_start(start.saturating_sub(1))..start].contains(KEPT)
    }

    /// Removes the lines of an entry. The marks of its guesses go too, as they would go on warning.
    pub(super) fn remove_lines(&mut self, start: usize, end: usize) -> Result<(), Refusal> {
        let lines = self.line_start(start)..self.line_end(end);
        let indent = " ".repeat(self.column(start));
        let mut rest = String::new();
        for line in self.text[lines.clone()].split_inclusive('\n').filter(|line| !is_mark(line)) {
            match (self.old_lines, line.strip_prefix(&indent)) {
                (OldLines::Kept, Some(own)) if !line.trim().is_empty() => rest += &format!("{indent}{KEPT}{own}"),
                (OldLines::Kept, _) => rest += line,
                (OldLines::Dropped, _) => {
                    rest.extend(users_comment(line).map(|comment| format!("{indent}{comment}{}", self.newline())));
                }
            }
        }
        let above = self.line_start(lines.start.saturating_sub(1));
        let first = if is_mark(&self.text[above..lines.start]) { above } else { lines.start };
        self.splice(first..lines.end, &rest)
    }

    pub(super) fn splice(&mut self, range: Range<usize>, new: &str) -> Result<(), Refusal> {
        let mut text = self.text.clone();
        text.replace_range(range, new);
        self.root = spans::parse(&text)
            .map_err(|cause| Refusal(format!("is laid out in a way that cannot be edited: {cause}")))?;
        self.text = text;
        Ok(())
    }
}

/// A line's comment, unless it is the mark of a guess.
fn users_comment(line: &str) -> Option<&str> {
    if mark_in(line).is_some() { None } else { Some(line[comment_start(line)?..].trim_end()) }
}

/// Whether a line holds nothing but the mark of a guess.
pub(super) fn is_mark(line: &str) -> bool {
    mark_in(line).is_some_and(|(start, _)| line[..start].trim().is_empty())
}
