//! What every command returns, and how that is serialised.

use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use assetbuild_digest::Digest;
use assetbuild_model::{Code, Diagnostic, Severity};
use assetbuild_parts::guarded;
use serde::{Serialize, Serializer};

/// It serialises to the fields of its result, and `warnings` and `errors`.
pub struct Answer<T> {
    /// `None` only beside an error. There may be errors beside a result too, as where one recipe of several fails.
    pub result: Option<T>,
    pub diagnostics: Vec<Diagnostic>,
    /// For a command that can be watched: each file that it read, with its digest unless it is missing.
    pub(crate) reads: Vec<(PathBuf, Option<Digest>)>,
}

impl<T> Answer<T> {
    pub fn new(result: T, diagnostics: Vec<Diagnostic>) -> Self {
        Self { result: Some(result), diagnostics, reads: Vec::new() }
    }

    pub fn failure(diagnostics: Vec<Diagnostic>) -> Self {
        Self { result: None, diagnostics, reads: Vec::new() }
    }

    /// Runs a command that may end early with an error. A panic becomes an error too.
    pub fn of(command: impl FnOnce() -> Result<Self, Diagnostic>) -> Self {
        guarded(command).unwrap_or_else(|error| Self::failure(vec![error]))
    }

    /// Starts every message with the name of the one file that the command works on.
    pub fn about(mut self, file: &Path) -> Self {
        self.diagnostics = self.diagnostics.into_iter().map(|each| each.about(file.display())).collect();
        self
    }
}

impl<T: Serialize> Serialize for Answer<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, T> {
            #[serde(flatten)]
            result: &'a Option<T>,
            warnings: Vec<MessageEntry<'a>>,
            errors: Vec<MessageEntry<'a>>,
        }
        let of = |severity: Severity| {
            self.diagnostics.iter().filter(|each| each.severity == severity).map(MessageEntry::of).collect()
        };
        Fields { result: &self.result, warnings: of(Severity::Warning), errors: of(Severity::Error) }.serialize(out)
    }
}

#[derive(Serialize)]
pub(crate) struct MessageEntry<'a> {
    pub code: Option<Code>,
    link: Option<&'a str>,
    message: &'a str,
    pub remedy: Option<&'a str>,
    file: Option<ShownPath>,
    line: Option<usize>,
    column: Option<usize>,
    /// The places that included or instantiated the file, the nearest first.
    via: Vec<PlaceEntry>,
}

#[derive(Serialize)]
struct PlaceEntry {
    file: ShownPath,
    line: usize,
    column: usize,
}

impl<'a> MessageEntry<'a> {
    pub fn of(diagnostic: &'a Diagnostic) -> Self {
        let place = diagnostic.place.as_deref();
        let via = place.into_iter().flat_map(|place| place.chain());
        Self {
            code: diagnostic.code,
            link: diagnostic.link.as_deref(),
            message: &diagnostic.message,
            remedy: diagnostic.remedy.as_deref(),
            file: place.map(|place| place.file.as_path().into()),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            via: via
                .map(|at| PlaceEntry { file: at.file.as_path().into(), line: at.line, column: at.column })
                .collect(),
        }
    }
}

/// A path in a result. Unlike a `PathBuf`, it can be displayed and serialised even where it is not Unicode.
#[derive(Clone, Debug)]
pub struct ShownPath(PathBuf);

impl From<PathBuf> for ShownPath {
    fn from(path: PathBuf) -> Self {
        Self(path)
    }
}

impl From<&Path> for ShownPath {
    fn from(path: &Path) -> Self {
        Self(path.to_owned())
    }
}

impl Deref for ShownPath {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl fmt::Display for ShownPath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(out)
    }
}

impl Serialize for ShownPath {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}
