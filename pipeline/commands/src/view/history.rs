//! Saves edits, and takes them back byte for byte. No file is written unless it holds just what is expected.

use std::fs;

use assetbuild_authoring::editing::FileChange;
use assetbuild_build::output::{Guard, OutputFile, Replaces};
use assetbuild_model::Diagnostic;
use assetbuild_text::decode_yaml;
use serde::Serialize;
use similar::{ChangeTag, TextDiff};

/// An older edit can no longer be undone.
const MOST_EDITS: usize = 200;
/// So many unchanged lines are shown on each side of a change.
const CONTEXT_LINES: usize = 1;

#[derive(Default)]
pub struct History {
    done: Vec<Change>,
    undone: Vec<Change>,
}

#[derive(Clone)]
pub struct Change {
    pub description: String,
    pub files: Vec<FileChange>,
}

/// The lines of one file that a change has touched.
#[derive(Serialize)]
pub struct FileDiff {
    file: String,
    lines: Vec<DiffLine>,
}

#[derive(Serialize)]
struct DiffLine {
    kind: LineKind,
    /// From 1: in the old text for a removed line, and otherwise in the new.
    number: usize,
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum LineKind {
    Kept,
    Removed,
    Added,
}

impl History {
    /// The descriptions of what would be undone, and of what would be redone.
    pub fn next_steps(&self) -> [Option<&str>; 2] {
        [&self.done, &self.undone].map(|changes| changes.last().map(|change| change.description.as_str()))
    }

    pub fn save(&mut self, change: Change) -> Result<(), Diagnostic> {
        change.write()?;
        if self.done.len() == MOST_EDITS {
            self.done.remove(0);
        }
        self.done.push(change);
        self.undone.clear();
        Ok(())
    }

    /// Returns the change that takes the last edit back.
    pub fn undo(&mut self) -> Result<Change, Diagnostic> {
        let last =
            self.done.last().ok_or_else(|| Diagnostic::error("there is nothing to undo", "make an edit first"))?;
        let reverse = |file: &FileChange| FileChange {
            path: file.path.clone(),
            before: file.after.clone(),
            after: file.before.clone(),
        };
        let change = Change {
            description: format!("Undone: {}", last.description),
            files: last.files.iter().map(reverse).collect(),
        };
        change.write()?;
        self.undone.extend(self.done.pop());
        Ok(change)
    }

    pub fn redo(&mut self) -> Result<Change, Diagnostic> {
        let last =
            self.undone.last().ok_or_else(|| Diagnostic::error("there is nothing to redo", "undo an edit first"))?;
        last.write()?;
        let change = last.clone();
        self.done.extend(self.undone.pop());
        Ok(change)
    }
}

impl Change {
    fn write(&self) -> Result<(), Diagnostic> {
        let mut outputs = Vec::new();
        for FileChange { path, before, after } in &self.files {
            let unreadable = |error| Diagnostic::io("read", path, &error);
            // A file is replaced by a new one, which its own permissions would not prevent.
            if fs::metadata(path).map_err(unreadable)?.permissions().readonly() {
                return Err(Diagnostic::error(format!("{} is read-only", path.display()), "make it writable"));
            } else if fs::read(path).map_err(unreadable)? != *before {
                let message = format!("{} has changed on disk, and is left as it is", path.display());
                return Err(Diagnostic::error(message, "make this change again, or by hand"));
            }
            outputs.push(OutputFile { path: path.clone(), bytes: after, replaces: Replaces::AnyFile });
        }
        Guard::new([]).write(&outputs)
    }

    pub fn diffs(&self) -> Vec<FileDiff> {
        let mut diffs = Vec::new();
        for FileChange { path, before, after } in &self.files {
            let [before, after] = [before, after].map(|bytes| decode_yaml(bytes).text);
            let diff = TextDiff::from_lines(&before[..], &after[..]);
            let mut lines = Vec::new();
            for line in diff.grouped_ops(CONTEXT_LINES).iter().flatten().flat_map(|it| diff.iter_changes(it)) {
                let kind = match line.tag() {
                    ChangeTag::Equal => LineKind::Kept,
                    ChangeTag::Delete => LineKind::Removed,
                    ChangeTag::Insert => LineKind::Added,
                };
                let number = line.new_index().or(line.old_index()).unwrap_or_default() + 1;
                lines.push(DiffLine { kind, number, text: line.value().trim_end().to_owned() });
            }
            diffs.push(FileDiff { file: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), lines });
        }
        diffs
    }
}
