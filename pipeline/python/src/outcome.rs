//! What a call gives back to the package.

use std::path::PathBuf;

use assetbuild::{Error, Message};
use assetbuild_model::{Place, Setting};
use pyo3::prelude::*;

/// A dict with a `result` unless it has `errors`.
#[derive(IntoPyObject)]
pub struct Outcome<T> {
    result: Option<T>,
    errors: Vec<MessageFields>,
    warnings: Vec<MessageFields>,
}

impl<T> Outcome<T> {
    /// `split` takes the library's result apart into its plain values and its warnings.
    pub fn of<R>(result: Result<R, Error>, split: impl FnOnce(R) -> (T, Vec<Message>)) -> Self {
        let fields = |messages: &[Message]| messages.iter().cloned().map(MessageFields::of).collect();
        match result.map(split) {
            Ok((result, warnings)) => Self { result: Some(result), errors: Vec::new(), warnings: fields(&warnings) },
            Err(error) => Self { result: None, errors: fields(error.messages()), warnings: fields(error.warnings()) },
        }
    }
}

#[derive(IntoPyObject)]
struct MessageFields {
    cause: String,
    code: Option<&'static str>,
    remedy: Option<String>,
    link: Option<String>,
    /// The file, line and column of the message, and then of each place that led to that file.
    places: Vec<(PathBuf, usize, usize)>,
}

impl MessageFields {
    fn of(message: Message) -> Self {
        let mut diagnostic = assetbuild::internal::diagnostic(message);
        diagnostic.spell_setting(keyword);
        let places = diagnostic.place.iter().flat_map(|place| [&**place].into_iter().chain(place.chain()));
        Self {
            places: places.map(|place: &Place| (place.file.to_path_buf(), place.line, place.column)).collect(),
            cause: diagnostic.message,
            code: diagnostic.code.map(|code| code.name()),
            remedy: diagnostic.remedy,
            link: diagnostic.link,
        }
    }
}

/// How a Python caller gives the setting that a remedy speaks of.
fn keyword(setting: &Setting) -> Option<String> {
    let keyword = match setting {
        Setting::Base => r#"base="fixed" or base="floating""#,
        Setting::Body => "body= of `convert`",
        Setting::CacheFolder => "cache_dir=",
        Setting::DenyWarnings => "deny_warnings=",
        Setting::Fill => r#"fill="hull", fill="winding" or shell=THICKNESS"#,
        Setting::InstallEngines => "`assetbuild verify --setup` installs them, and ASSETBUILD_PYTHON names one",
        Setting::Output => "out=",
        Setting::PackageFolders => "package_dirs=",
        Setting::Python => "ASSETBUILD_PYTHON",
        Setting::Repair => "repair=True of `convert`",
        Setting::Sampling => "seed= and split=",
        Setting::Threads => "jobs=",
        Setting::Unit { likely } => return Some(format!(r#"unit="{likely}""#)),
        Setting::Update => "`assetbuild init --update`",
        Setting::XacroArguments => "xacro_args=",
        Setting::EnginePython | Setting::Layers | Setting::Port | Setting::RemoveDamaged => return None,
    };
    Some(keyword.to_owned())
}
