//! A message for the user, as data: the terminal and the JSON of a command both show it.

use std::cmp::Ordering;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Code, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
    /// A warning that the recipe accepts. The remedy holds its reason.
    Waived,
}

/// A stretch of one line of a text file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub file: Arc<PathBuf>,
    /// Lines and columns count from 1, and columns count characters.
    pub line: usize,
    pub column: usize,
    pub length: usize,
    /// The whole line.
    pub text: Arc<str>,
    pub via: Via,
}

/// The place that included or instantiated a file. A place is the same however it was reached.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
pub struct Via(pub Option<Arc<Place>>);

impl PartialEq for Via {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Ord for Via {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for Via {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Place {
    /// The places that led here, the nearest first.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(self.via.0.as_deref(), |place| place.via.0.as_deref())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file.display(), self.line, self.column)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub place: Option<Box<Place>>,
    pub message: String,
    pub remedy: Option<String>,
    pub code: Option<Code>,
    /// The link that it is about.
    pub link: Option<String>,
    /// The setting that the remedy speaks of, until [`Self::spell_setting`] has put it in words.
    pub setting: Option<Setting>,
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

impl Diagnostic {
    pub fn error(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { severity: Severity::Error, remedy: Some(remedy.into()), ..Self::warning(message) }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            place: None,
            message: message.into(),
            remedy: None,
            code: None,
            link: None,
            setting: None,
        }
    }

    /// A warning with a code and a remedy.
    pub fn doubt(code: Code, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..Self::warning(message).coded(code) }
    }

    pub fn coded(self, code: Code) -> Self {
        Self { code: Some(code), ..self }
    }

    pub fn of_link(self, link: &str) -> Self {
        Self { link: Some(link.to_owned()), ..self }
    }

    /// Says which setting the remedy speaks of.
    pub fn by_setting(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    /// Adds the caller's own name for the setting to the remedy, if `spelling` has one.
    pub fn spell_setting(&mut self, spelling: impl FnOnce(&Setting) -> Option<String>) {
        if let Some(name) = self.setting.take().as_ref().and_then(spelling)
            && let Some(remedy) = &mut self.remedy
        {
            *remedy += &format!(" ({name})");
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// A file or folder that could not be read or written. `action` is a verb.
    pub fn io(action: &str, path: &Path, error: &std::io::Error) -> Self {
        let remedy = match error.kind() {
            std::io::ErrorKind::NotFound => "check the path and its spelling",
            std::io::ErrorKind::StorageFull => "free some space on that disk",
            _ if cfg!(windows) => "close any program that has it open, and check the path and its permissions",
            _ => "check the path and its permissions",
        };
        Self::error(format!("cannot {action} {}: {error}", path.display()), remedy)
    }

    /// The warning about text of the file at `path` that may not have been decoded as its author meant it.
    pub fn doubtful_text(doubt: &assetbuild_text::Doubt, path: &Path) -> Self {
        let place = Place {
            file: Arc::new(path.to_owned()),
            line: doubt.line,
            column: doubt.column,
            length: 1,
            text: doubt.line_text.as_str().into(),
            via: Via::default(),
        };
        Self::doubt(Code::TextDoubtful, doubt.cause.to_string(), doubt.cause.remedy()).at(&place)
    }

    pub fn at(self, place: &Place) -> Self {
        Self { place: Some(Box::new(place.clone())), ..self }
    }

    /// Starts the message with `subject` and a colon.
    pub fn about(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(out, "{place}: ")?;
        }
        write!(out, "{}", self.message)?;
        if let Some(remedy) = &self.remedy {
            write!(out, "; {remedy}")?;
        }
        for place in self.place.iter().flat_map(|place| place.chain()) {
            write!(out, " (reached from {place})")?;
        }
        Ok(())
    }
}
