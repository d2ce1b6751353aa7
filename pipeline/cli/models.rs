//! The options of the commands that read URDF, MJCF and USD.

use std::path::PathBuf;

use assetbuild_formats::read::{Packages, Settings};
use assetbuild_model::Base;
use assetbuild_recipe::adopt::Changes;
use assetbuild_stages::Choices;
use assetbuild_stages::adoption::{Adoption, Faults};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::python::Python;
use crate::recipes::Recipes;

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Reading URDF, MJCF and USD")]
pub struct Models {
    /// A ROS package, or a folder that holds some; repeat it for several
    #[arg(long, value_name = "DIR")]
    package_dir: Vec<PathBuf>,
    /// Whether the base is fixed, which a URDF may leave open [default: a guess, with a warning]
    #[arg(long, value_parser = PossibleValuesParser::new(["fixed", "floating"]).map(base))]
    base: Option<Base>,
    /// The one top-level body to read of an MJCF scene
    #[arg(long, value_name = "NAME")]
    body: Option<String>,
    /// An argument for xacro; repeat it for several
    #[arg(long, value_name = "NAME:=VALUE", value_parser = assignment)]
    xacro_arg: Vec<String>,
    #[command(flatten)]
    python: Python,
}

fn base(word: String) -> Base {
    if word == "fixed" { Base::Fixed } else { Base::Floating }
}

fn assignment(text: &str) -> Result<String, &'static str> {
    (text.contains(":=") && !text.starts_with('-')).then(|| text.to_owned()).ok_or("write NAME:=VALUE")
}

impl Models {
    /// `cache` is the folder that `--setup` installs in.
    pub fn adoption(&self, faults: Faults, cache: PathBuf) -> Adoption {
        let usd_reader = self.python.clone().usd_reader(cache);
        let settings = Settings { packages: Packages::new(self.package_dir.clone()), body: self.body.clone() };
        let changes = Changes { base: self.base, ..Changes::default() };
        Adoption { settings, xacro_arguments: self.xacro_arg.clone(), usd_reader, faults, changes }
    }

    pub fn choices(&self, recipes: &Recipes, faults: Faults) -> Choices {
        Choices { takes_models: true, adoption: self.adoption(faults, recipes.cache().folder), ..recipes.choices() }
    }
}
