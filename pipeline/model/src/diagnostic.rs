//! A message for the user, as data: the terminal and `--json` both show it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// A stretch of one line of a text file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: Arc<PathBuf>,
    /// Lines and columns count from 1, and columns count characters.
    pub line: usize,
    pub column: usize,
    pub length: usize,
    /// The whole line.
    pub text: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub severity: Severity,
    pub place: Option<Box<Place>>,
    pub message: String,
    pub remedy: Option<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { severity: Severity::Error, place: None, message: message.into(), remedy: Some(remedy.into()) }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, place: None, message: message.into(), remedy: None }
    }

    /// A file or folder that could not be read or written. `action` is a verb.
    pub fn io(action: &str, path: &Path, error: &std::io::Error) -> Self {
        let remedy = match error.kind() {
            std::io::ErrorKind::NotFound => "check the path and its spelling",
            std::io::ErrorKind::StorageFull => "free some space on that disk",
            _ => "check the path and its permissions",
        };
        Self::error(format!("cannot {action} {}: {error}", path.display()), remedy)
    }

    pub fn at(self, place: &Place) -> Self {
        Self { place: Some(Box::new(place.clone())), ..self }
    }

    /// Puts what the message is about before it.
    pub fn about(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(out, "{}:{}:{}: ", place.file.display(), place.line, place.column)?;
        }
        write!(out, "{}", self.message)?;
        self.remedy.iter().try_for_each(|remedy| write!(out, "; {remedy}"))
    }
}
