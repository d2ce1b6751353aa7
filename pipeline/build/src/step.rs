//! A step of a build: its stage, what it is about, and what it gives.

use std::path::PathBuf;

use assetbuild_cache::{Key, Record};
use assetbuild_digest::Digest;
use assetbuild_model::{Diagnostic, Setting, StepStatus};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The stages, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Load,
    Inertia,
    /// Prepares a part for a link or a robot that has one budget of colliders.
    Surface,
    Collision,
    Visual,
    /// Finds how far each joint of a model can move before its links meet, or what the parts of a link share.
    Sweep,
    Assemble,
    Emit,
}

impl Stage {
    const ALL: [Self; 8] = [
        Self::Load,
        Self::Inertia,
        Self::Surface,
        Self::Collision,
        Self::Visual,
        Self::Sweep,
        Self::Assemble,
        Self::Emit,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Load => "load",
            Self::Inertia => "inertia",
            Self::Surface => "surface",
            Self::Collision => "collision",
            Self::Visual => "visual",
            Self::Sweep => "sweep",
            Self::Assemble => "assemble",
            Self::Emit => "emit",
        }
    }

    /// Only geometry steps go to a remote cache. The others are quick, and their outputs name files.
    pub(crate) fn is_geometry(self) -> bool {
        self < Self::Assemble
    }

    /// Raise a step's version whenever the same inputs would give other bytes. The golden digests catch a lapse.
    fn version(self) -> u32 {
        match self {
            Self::Load => 5,
            Self::Inertia => 4,
            Self::Surface => 2,
            Self::Collision => 2,
            Self::Visual => 2,
            Self::Sweep => 1,
            Self::Assemble => 7,
            Self::Emit => 9,
        }
    }

    pub(crate) fn versions() -> Vec<u32> {
        Self::ALL.map(Self::version).into()
    }

    /// The start of the key of any step of this stage.
    pub(crate) fn key(self) -> Key {
        Key::new(self.name(), self.version())
    }
}

/// The platform, for the keys of steps whose libraries round differently from one to another.
pub(crate) const TARGET: [&str; 2] = [std::env::consts::ARCH, std::env::consts::OS];

/// Whether the C++ compiler may have fused meshopt's multiplications with its additions, which rounds differently. The
/// usual x86-64 has no such instruction. On Arm, `.cargo/config.toml` forbids it, if Cargo has read that file.
pub(crate) fn may_fuse() -> bool {
    let flags = match TARGET {
        ["x86_64", _] => return false,
        ["aarch64", "linux"] if cfg!(target_env = "gnu") => option_env!("CXXFLAGS_aarch64_unknown_linux_gnu"),
        ["aarch64", "macos"] => option_env!("CXXFLAGS_aarch64_apple_darwin"),
        _ => None,
    };
    !flags.is_some_and(|flags| flags.contains("-ffp-contract=off"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SubjectKind {
    Part,
    Link,
    Model,
    Assembly,
}

/// Says which step is meant, for people. Its key says that to the cache.
#[derive(Clone, Copy)]
pub(crate) struct StepName<'a> {
    pub stage: Stage,
    pub subject: &'a str,
    pub subject_kind: SubjectKind,
}

impl Stage {
    pub(crate) fn of(self, subject_kind: SubjectKind, subject: &str) -> StepName<'_> {
        StepName { stage: self, subject, subject_kind }
    }
}

/// A step that a build took. The ledger stores it, without the fields that hold for that one build alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub stage: Stage,
    pub subject: String,
    pub subject_kind: SubjectKind,
    pub(crate) key: Digest,
    #[serde(skip)]
    pub status: StepStatus,
    /// The file that it reads, if it reads one.
    #[serde(skip)]
    pub(crate) source: Option<PathBuf>,
    /// Why it ran, if the caller asked.
    #[serde(skip)]
    pub reasons: Vec<String>,
}

pub(crate) struct NamedOutput {
    pub name: String,
    pub digest: Digest,
    pub bytes: Vec<u8>,
}

/// What running a step gives.
#[derive(Default)]
pub(crate) struct Product {
    pub outputs: Vec<NamedOutput>,
    /// The cache keeps only the digests of the outputs.
    pub is_transient: bool,
    /// They name no part and no path, as any part with the same key shares them.
    pub warnings: Vec<String>,
}

impl Product {
    /// A product whose first output is `result`.
    pub fn of(result: &impl Serialize, warnings: Vec<String>) -> Self {
        let mut product = Self { warnings, ..Self::default() };
        product.add("result", encode(result));
        product
    }

    pub fn add(&mut self, name: impl Into<String>, bytes: Vec<u8>) {
        self.outputs.push(NamedOutput { name: name.into(), digest: Digest::of(&bytes), bytes });
    }
}

/// A step that was run or found.
pub(crate) struct Done {
    pub key: Digest,
    pub record: Record,
    /// The first of its outputs, as many as were asked for.
    pub blobs: Vec<Vec<u8>>,
    pub status: StepStatus,
}

impl Done {
    /// The digest of its first output.
    pub fn digest(&self) -> Digest {
        self.record.outputs[0].1
    }

    /// Its first output, decoded.
    pub fn result<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        decode(&self.blobs[0])
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("what is stored is plain data")
}

/// The bytes were verified, so this fails only if an output's type changed and its step's version did not.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Diagnostic> {
    postcard::from_bytes(bytes).map_err(|error| {
        let remedy = "report this as a bug, and build with an empty cache folder";
        Diagnostic::error(format!("a cached result cannot be decoded: {error}"), remedy)
            .by_setting(Setting::CacheFolder)
    })
}
