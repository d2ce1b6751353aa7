//! Errors and warnings.

use std::fmt;
use std::path::Path;

use assetbuild_model::{Diagnostic, Severity};

/// An error or a warning. It displays as `FILE:LINE:COLUMN: cause; remedy`, less what it lacks.
#[derive(Clone, Debug)]
pub struct Message(pub(crate) Diagnostic);

impl Message {
    /// What is wrong. The wording may change between releases.
    pub fn cause(&self) -> &str {
        &self.0.message
    }

    /// The kind of finding, such as `inertia-impossible`, where it has one.
    pub fn code(&self) -> Option<&str> {
        self.0.code.map(|code| code.name())
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// The recipe or the model, and the line and column in it, both from 1.
    pub fn location(&self) -> Option<(&Path, usize, usize)> {
        self.0.place.as_ref().map(|place| (place.file.as_path(), place.line, place.column))
    }

    /// The link that it is about, where it is about one.
    pub fn link(&self) -> Option<&str> {
        self.0.link.as_deref()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

fn messages(diagnostics: &[Diagnostic], severity: Severity) -> Vec<Message> {
    diagnostics.iter().filter(|each| each.severity == severity).cloned().map(Message).collect()
}

pub fn warnings_among(diagnostics: &[Diagnostic]) -> Vec<Message> {
    messages(diagnostics, Severity::Warning)
}

/// Everything that was found wrong. It displays as one error a line.
#[derive(Clone, Debug)]
pub struct Error {
    errors: Vec<Message>,
    warnings: Vec<Message>,
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::of(Diagnostic::error(cause, remedy))
    }

    pub(crate) fn of(error: Diagnostic) -> Self {
        Self::of_all(&[error])
    }

    pub(crate) fn of_all(diagnostics: &[Diagnostic]) -> Self {
        Self { errors: messages(diagnostics, Severity::Error), warnings: warnings_among(diagnostics) }
    }

    /// The errors. There is at least one, and they are in the order of the recipe's lines.
    pub fn messages(&self) -> &[Message] {
        &self.errors
    }

    /// The warnings that were found beside the errors.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.errors.iter().map(Message::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}
