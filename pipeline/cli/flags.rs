//! The flags for the settings that the library's remedies speak of.

use assetbuild_model::{Diagnostic, Setting};

/// Adds its flag to each remedy that points to a setting.
pub fn name_flags(diagnostics: &mut [Diagnostic]) {
    for diagnostic in diagnostics {
        diagnostic.spell_setting(|setting| Some(flag(setting)));
    }
}

fn flag(setting: &Setting) -> String {
    let flag = match setting {
        Setting::Base => "--base fixed or --base floating",
        Setting::Body => "--body",
        Setting::CacheFolder => "--cache-dir",
        Setting::DenyWarnings => "--deny-warnings",
        Setting::EnginePython => "--engine-python",
        Setting::Fill => "--fill hull, --fill winding or --shell THICKNESS",
        Setting::InstallEngines => "--setup installs them, and --python names one",
        Setting::Layers => "--show",
        Setting::Output => "--out",
        Setting::PackageFolders => "--package-dir",
        Setting::Port => "--port",
        Setting::Python => "--python",
        Setting::RemoveDamaged => "--remove",
        Setting::Repair => "`convert --repair`",
        Setting::Sampling => "--seed, --split and --count",
        Setting::Threads => "--jobs",
        Setting::Unit { likely } => return format!("--unit {likely}"),
        Setting::Update => "`assetbuild init --update`",
        Setting::XacroArguments => "--xacro-arg",
    };
    flag.to_owned()
}
