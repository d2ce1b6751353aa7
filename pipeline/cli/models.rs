//! The options of the commands that read URDF, MJCF and USD.

use std::path::PathBuf;

use assetbuild_authoring::models::{Changes, ModelReading};
use assetbuild_build::CacheSettings;
use assetbuild_commands::Inputs;
use assetbuild_engines::Python;
use assetbuild_formats::read::{Packages, Settings};
use assetbuild_model::{ActuatorKind, Base};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::recipes::Recipes;

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Reading URDF, MJCF, SDFormat and USD")]
pub struct Models {
    /// A ROS package, or a folder that holds some; repeat it for several
    #[arg(long, value_name = "DIR")]
    package_dir: Vec<PathBuf>,
    /// Whether the base is fixed, which a URDF may leave open [default: a guess, with a warning]
    #[arg(long, value_parser = PossibleValuesParser::new(["fixed", "floating"]).map(base))]
    base: Option<Base>,
    /// The one top-level body to read of an MJCF scene, or the one model of an SDFormat world
    #[arg(long, value_name = "NAME")]
    body: Option<String>,
    /// An SRDF that goes with the model, for its excluded pairs, groups and poses
    #[arg(long, value_name = "FILE")]
    srdf: Option<PathBuf>,
    /// An argument for xacro; repeat it for several
    #[arg(long, value_name = "NAME:=VALUE", value_parser = assignment)]
    xacro_arg: Vec<String>,
    #[command(flatten)]
    python: PythonOptions,
}

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Python, for `verify` and for reading USD and xacro")]
pub struct PythonOptions {
    /// An interpreter that has the engines [default: that of --setup, of the wheel, of the active environment, or on the PATH]
    #[arg(long, value_name = "FILE", env = "ASSETBUILD_PYTHON")]
    python: Option<PathBuf>,
    /// First install the engines from PyPI, into an environment in the cache folder
    #[arg(long)]
    setup: bool,
}

/// What `convert` and `import` can add to a model.
#[derive(Args)]
#[group(skip)]
pub struct Additions {
    /// Give the joints actuators, with gains that are derived from their loads
    #[arg(long, value_name = "KIND", value_parser = PossibleValuesParser::new(["position", "velocity", "torque"]).map(kind))]
    actuators: Option<ActuatorKind>,
    /// Make one link of those that are fixed together, and keep their names as frames
    #[arg(long)]
    merge_fixed: bool,
}

impl Additions {
    pub fn add_to(&self, changes: &mut Changes) {
        changes.actuators = self.actuators;
        changes.merges_fixed = self.merge_fixed;
    }
}

fn kind(word: String) -> ActuatorKind {
    match word.as_str() {
        "position" => ActuatorKind::Position,
        "velocity" => ActuatorKind::Velocity,
        _ => ActuatorKind::Torque,
    }
}

impl PythonOptions {
    pub fn python(&self, cache: &CacheSettings) -> Python {
        Python { interpreter: self.python.clone(), installs_engines: self.setup, cache_folder: cache.folder.clone() }
    }
}

fn base(word: String) -> Base {
    if word == "fixed" { Base::Fixed } else { Base::Floating }
}

fn assignment(text: &str) -> Result<String, &'static str> {
    if text.contains(":=") && !text.starts_with('-') { Ok(text.to_owned()) } else { Err("write NAME:=VALUE") }
}

impl Models {
    /// `--setup` installs in the folder of `cache`.
    pub fn reading(&self, cache: &CacheSettings) -> ModelReading {
        ModelReading {
            settings: Settings {
                packages: Packages::new(self.package_dir.clone()),
                body: self.body.clone(),
                ..Settings::default()
            },
            srdf: self.srdf.clone(),
            xacro_arguments: self.xacro_arg.clone(),
            python: self.python.python(cache),
            changes: Changes { base: self.base, ..Changes::default() },
            ..ModelReading::default()
        }
    }

    /// The inputs of a command that takes recipes and models alike.
    pub fn inputs(&self, recipes: &Recipes) -> Inputs {
        let inputs = recipes.inputs();
        Inputs { model_reading: self.reading(&inputs.cache), ..inputs }
    }
}
