//! Runs a step or finds it in the cache, and tells whoever is watching.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::OnceLock;

use assetbuild_cache::{Cache, Digest, Key, Record};
use assetbuild_model::Diagnostic;
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Load,
    Inertia,
    /// Prepares a part for a link that has one budget of hulls.
    Surface,
    Collision,
    Visual,
    Assemble,
    Emit,
}

impl Stage {
    pub const ALL: [Self; 7] =
        [Self::Load, Self::Inertia, Self::Surface, Self::Collision, Self::Visual, Self::Assemble, Self::Emit];

    pub fn name(self) -> &'static str {
        ["load", "inertia", "surface", "collision", "visual", "assemble", "emit"][self as usize]
    }

    /// Raise a step's version whenever the same inputs would give other bytes. The golden digests catch a lapse.
    pub(crate) fn version(self) -> u32 {
        match self {
            Self::Load => 1,
            Self::Inertia => 1,
            Self::Surface => 1,
            Self::Collision => 1,
            Self::Visual => 1,
            Self::Assemble => 1,
            Self::Emit => 1,
        }
    }

    pub(crate) fn key(self) -> Key {
        Key::new(self.name(), self.version())
    }
}

/// For the keys of steps whose libraries round differently from one platform to another.
pub(crate) const TARGET: [&str; 2] = [std::env::consts::ARCH, std::env::consts::OS];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Ran,
    Cached,
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub stage: Stage,
    pub subject: String,
    /// `part`, `link` or `model`.
    pub subject_kind: &'static str,
    pub status: Status,
}

/// Hears of steps from any thread, as they happen.
pub trait Progress: Sync {
    /// So many more steps are to come.
    fn planned(&self, _steps: usize) {}
    fn started(&self, _stage: Stage, _subject: &str) {}
    fn finished(&self, _step: &Step) {}
}

impl Progress for () {}

/// What a step gives: named outputs, and warnings that name no part and no path.
#[derive(Default)]
pub(crate) struct Product {
    pub outputs: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<String>,
}

impl Product {
    pub fn of(value: &impl Serialize, warnings: Vec<String>) -> Self {
        Self { outputs: Vec::new(), warnings }.and("result", value)
    }

    pub fn and(mut self, name: &str, value: &impl Serialize) -> Self {
        self.outputs.push((name.to_owned(), postcard::to_stdvec(value).expect("an output is plain data")));
        self
    }
}

/// A finished step. `blobs` are its first outputs, as many as were asked for.
pub(crate) struct Done {
    pub record: Record,
    pub blobs: Vec<Vec<u8>>,
    pub status: Status,
}

impl Done {
    pub fn digest(&self) -> Digest {
        self.record.outputs[0].1
    }

    pub fn result<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        decode(&self.blobs[0])
    }
}

/// The bytes were verified, so they fail only if an output's type changed and its step's version did not.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Diagnostic> {
    let remedy = "build with an empty --cache-dir, and report this as a bug";
    postcard::from_bytes(bytes)
        .map_err(|error| Diagnostic::error(format!("a cached result cannot be decoded: {error}"), remedy))
}

pub(crate) struct Runner<'a> {
    pub cache: Cache,
    pub progress: &'a dyn Progress,
    folder: &'a Path,
    /// The first failure to write. The build goes on without the cache.
    pub trouble: OnceLock<Diagnostic>,
}

impl<'a> Runner<'a> {
    pub fn new(folder: &'a Path, progress: &'a dyn Progress) -> Self {
        Self { cache: Cache::open(folder), progress, folder, trouble: OnceLock::new() }
    }

    /// Reads and verifies the first `outputs` outputs.
    pub fn find(&self, key: &Key, outputs: usize) -> Option<Done> {
        let record = self.cache.record(key)?;
        let blobs =
            record.outputs.iter().take(outputs).map(|&(_, digest)| self.cache.blob(digest)).collect::<Option<_>>()?;
        Some(Done { record, blobs, status: Status::Cached })
    }

    pub fn run(
        &self,
        (stage, subject): (Stage, &str),
        key: Key,
        work: impl FnOnce() -> Result<Product, Diagnostic>,
    ) -> Result<Done, Diagnostic> {
        self.progress.started(stage, subject);
        let Product { outputs, warnings } = guarded(work)?;
        let (outputs, blobs): (_, Vec<_>) =
            outputs.into_iter().map(|(name, bytes)| ((name, Digest::of(&bytes)), bytes)).unzip();
        let record = Record { key, outputs, warnings };
        if let Err(error) = self.cache.put(&record, &blobs) {
            let message = format!(
                "cannot write to the cache in {}: {error}; choose another folder with --cache-dir",
                self.folder.display()
            );
            self.trouble.get_or_init(|| Diagnostic::warning(message));
        }
        Ok(Done { record, blobs, status: Status::Ran })
    }

    /// A step of a link or a model, found whole or else run.
    pub fn whole_step(
        &self,
        (stage, subject, kind): (Stage, &str, &'static str),
        key: Key,
        work: impl FnOnce() -> Result<Product, Diagnostic>,
    ) -> Result<(Step, Done), Diagnostic> {
        let done = self.find(&key, usize::MAX).map_or_else(|| self.run((stage, subject), key, work), Ok)?;
        Ok((self.step(stage, subject, kind, done.status), done))
    }

    pub fn step(&self, stage: Stage, subject: &str, subject_kind: &'static str, status: Status) -> Step {
        let step = Step { stage, subject: subject.to_owned(), subject_kind, status };
        self.progress.finished(&step);
        step
    }
}

/// Turns a panic, which a geometry library may raise on odd input, into an error about that input.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Diagnostic::error(
            format!("internal error: {}", cause.unwrap_or("unknown")),
            "report this as a bug, with the file",
        ))
    })
}
