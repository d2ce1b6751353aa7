//! The command line, and the options that several commands share.

use std::path::{Path, PathBuf};

use assetbuild_commands::USUAL_RECIPE;
use assetbuild_geometry::Vec3;
use assetbuild_parts::Source;
use assetbuild_recipe::units::{self, Quantity};
use clap::{Args, Parser, Subcommand};

use crate::commands::{
    actuators, build, cache, check, convert, decompose, diff, fix, import, inertia, init, inspect, mesh, verify, view,
};

/// Builds URDF, MJCF and USD robot models that agree, from STEP and mesh files.
///
/// With no command, builds assetbuild.yaml, or else every recipe in recipes/.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 done, 1 bad input or a failed check, 2 bad usage.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON document, in SI
    #[arg(long, global = true, help_heading = "General options")]
    pub json: bool,
    /// Threads to use [default: every core]
    #[arg(
        long,
        short,
        global = true,
        value_name = "N",
        value_parser = clap::value_parser!(u16).range(1..=1024),
        help_heading = "General options",
    )]
    pub jobs: Option<u16>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a first recipe: a draft from an assembly, or a small example
    Init(init::Options),
    /// Build recipes into URDF, MJCF and USD
    Build(build::Options),
    /// Look for mistakes in recipes or in URDF, MJCF, SDFormat and USD files, with no engine and no output
    Check(check::Options),
    /// Turn a URDF, MJCF, SDFormat or USD file into URDF, MJCF and USD
    Convert(convert::Options),
    /// Mend the inertials of a URDF, and leave every other byte
    Fix(fix::Options),
    /// Write a recipe for a URDF, MJCF, SDFormat or USD file
    Import(import::Options),
    /// Compare the three formats and test their behaviour in MuJoCo, Pinocchio and USD
    Verify(verify::Options),
    /// Show a recipe, a model or a CAD file as a web page or a PNG
    View(view::Options),
    /// Show what differs between two models or recipes, in physical terms
    Diff(diff::Options),
    /// List the servos and drives that a recipe can name
    Actuators(actuators::Options),
    /// Measure the mass properties of STEP or mesh files
    Inertia(inertia::Options),
    /// Show the assembly tree of a STEP or mesh file, and the axes that its parts share
    Inspect(inspect::Options),
    /// Tessellate, decimate and convert a file to OBJ, STL or GLB, in metres
    Mesh(mesh::Options),
    /// Cover a file with convex hulls, and write an OBJ in metres for each
    Decompose(decompose::Options),
    /// Inspect, verify or shrink the local cache
    Cache(cache::Options),
    /// Print the JSON Schema of recipes, for an editor
    Schema,
    /// Print a script that completes commands and options in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(next_help_heading = "Reading the file")]
pub struct FileReading {
    /// The length unit of a file that has none (STL, OBJ, PLY): m, cm, mm, um, in or ft
    #[arg(long, value_parser = unit)]
    unit: Option<f64>,
    /// Resize the geometry by this factor
    #[arg(long, value_name = "FACTOR", value_parser = positive(&units::NUMBER))]
    scale: Option<f64>,
    /// The file's axis that is to become z [default: y in glTF, the file's own in COLLADA, else z]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, value_parser = axis)]
    up: Option<Vec3>,
}

impl FileReading {
    pub fn is_given(&self) -> bool {
        self.unit.is_some() || self.up.is_some() || self.scale.is_some_and(|scale| scale != 1.0)
    }

    pub fn source(&self, path: &Path) -> Source {
        Source {
            unit: self.unit,
            insists_on_unit: true,
            scale: Vec3::splat(self.scale.unwrap_or(1.0)),
            up: self.up,
            ..Source::new(path.to_owned())
        }
    }
}

#[derive(Args)]
pub struct RecipeOut {
    /// The recipe to write, or a folder for assetbuild.yaml. No file is ever overwritten
    #[arg(long, short, value_name = "PATH", default_value = USUAL_RECIPE)]
    out: PathBuf,
}

impl RecipeOut {
    pub fn path(&self) -> PathBuf {
        let is_file = self.out.extension().is_some_and(|kind| kind == "yaml" || kind == "yml");
        if is_file { self.out.clone() } else { self.out.join(USUAL_RECIPE) }
    }
}

#[derive(Args)]
pub struct AxisMatching {
    /// How far apart two axes, or two faces, may be and still be one [default: 0.3mm]
    #[arg(long, value_name = "LENGTH", value_parser = quantity(&units::LENGTH, "from 1 um to 0.1 m", |length| (1e-6..=0.1).contains(&length)))]
    tolerance: Option<f64>,
}

impl AxisMatching {
    pub fn tolerance(&self) -> f64 {
        self.tolerance.unwrap_or(assetbuild_commands::init::USUAL_TOLERANCE)
    }
}

fn unit(name: &str) -> Result<f64, String> {
    units::length_unit(name).map_err(|cause| format!("{cause}; {}", units::LENGTH_UNITS))
}

pub fn unit_name(name: &str) -> Result<String, String> {
    unit(name).map(|_| name.trim().to_lowercase())
}

pub fn axis(name: &str) -> Result<Vec3, String> {
    let found = units::AXES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, axis)| axis).ok_or("use one of: x, y, z, -x, -y, -z".to_owned())
}

/// A parser for a number with or without a unit, which must pass `is_valid` or is said not to be `valid`.
pub fn quantity(
    quantity: &'static Quantity,
    valid: &'static str,
    is_valid: fn(f64) -> bool,
) -> impl Fn(&str) -> Result<f64, String> + Clone + Send + Sync {
    move |text| match units::parse(text, quantity) {
        Ok(value) if is_valid(value) => Ok(value),
        Ok(_) => Err(format!("it must be {valid}")),
        Err(cause) => Err(format!("{cause}; {}", quantity.remedy())),
    }
}

pub fn positive(of: &'static Quantity) -> impl Fn(&str) -> Result<f64, String> + Clone + Send + Sync {
    quantity(of, "above zero", |value| value >= 1e-30)
}

pub fn count(least: usize, most: usize) -> clap::builder::RangedU64ValueParser<usize> {
    (least as u64..=most as u64).into()
}
