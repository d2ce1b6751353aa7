use std::path::PathBuf;
use std::process::ExitCode;

use assetbuild_commands::inertia::{Amount, Figures, InertiaRequest, Measured, inertia};
use assetbuild_formats::Snippet;
use assetbuild_model::{Diagnostic, in_volume_units, in_weight_units, significant};
use assetbuild_parts::{Fill, Interior, Overlap, Source, Wall};
use assetbuild_recipe::materials;
use assetbuild_recipe::units::{self, DENSITY, LENGTH, MASS, NUMBER};
use clap::{Args, ValueEnum};

use crate::arguments::{FileReading, positive, quantity};
use crate::printer::Printer;
use crate::progress::with_progress;
use crate::table::table;

/// The table of solids has no more rows. `--json` has them all.
const MOST_ROWS: usize = 40;
/// A figure below this share of its neighbours is shown as zero.
const NOISE: f64 = 1e-9;
/// The same for an entry of a principal axis, which is less exact.
const AXIS_NOISE: f64 = 1e-7;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// STEP, STL, OBJ, PLY, glTF, GLB, COLLADA or 3MF files, all in one frame
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// As in "1.24 g/cm^3", in kg/m^3 if bare, or `file` for the one that a STEP file states
    #[arg(long, group = "amount", value_parser = density)]
    density: Option<Amount>,
    /// A built-in material, such as aluminium, steel or pla
    #[arg(long, group = "amount", value_parser = |name: &str| materials::density_of(name))]
    material: Option<f64>,
    /// The measured mass of all the files together, as in "66 g"
    #[arg(long, group = "amount", value_parser = positive(&MASS))]
    mass: Option<f64>,
    /// Print a block to paste into a model
    #[arg(long = "as", value_name = "FORMAT", requires = "amount")]
    block: Option<Block>,
    /// Hollow each solid, leaving walls this thick
    #[arg(long, value_name = "THICKNESS", value_parser = positive(&LENGTH))]
    wall: Option<f64>,
    /// How full the part is within its walls, as in 20%
    #[arg(
        long,
        value_name = "SHARE",
        requires = "wall",
        value_parser = quantity(&NUMBER, "from 0 to 1, or a percentage", |share| (0.0..=1.0).contains(&share)),
    )]
    infill: Option<f64>,
    /// Fill an open mesh
    #[arg(long, value_name = "METHOD")]
    fill: Option<FillMethod>,
    /// Take the surfaces for sheets of this thickness
    #[arg(long, value_name = "THICKNESS", conflicts_with = "fill", value_parser = positive(&LENGTH))]
    shell: Option<f64>,
    /// Measure what the solids of a file share, and add it up or count it once
    #[arg(long, value_name = "RULE")]
    overlap: Option<OverlapRule>,
    #[command(flatten)]
    reading: FileReading,
}

#[derive(Clone, Copy, ValueEnum)]
enum Block {
    Urdf,
    Mjcf,
    Usd,
    Xacro,
}

#[derive(Clone, Copy, ValueEnum)]
enum FillMethod {
    Hull,
    Winding,
}

#[derive(Clone, Copy, ValueEnum)]
enum OverlapRule {
    Add,
    Once,
}

fn density(text: &str) -> Result<Amount, String> {
    if text == "file" { Ok(Amount::FileDensity) } else { positive(&DENSITY)(text).map(Amount::Density) }
}

impl Options {
    fn interior(&self) -> Interior {
        Interior {
            fill: match self.fill {
                Some(FillMethod::Hull) => Some(Fill::Hull),
                Some(FillMethod::Winding) => Some(Fill::Winding),
                None => self.shell.map(Fill::Shell),
            },
            wall: self.wall.map(|thickness| Wall { thickness, infill: self.infill.unwrap_or(0.0) }),
            overlap: self.overlap.map(|rule| match rule {
                OverlapRule::Add => Overlap::Add,
                OverlapRule::Once => Overlap::Once,
            }),
        }
    }

    fn request(&self) -> InertiaRequest {
        // Among several files, --unit is meant for those that have none.
        let source = |path: &PathBuf| Source { insists_on_unit: self.files.len() == 1, ..self.reading.source(path) };
        InertiaRequest {
            sources: self.files.iter().map(source).collect(),
            amount: self.density.or(self.material.map(Amount::Density)).or(self.mass.map(Amount::Mass)),
            interior: self.interior(),
            is_detailed: true,
            block: self.block.map(|block| match block {
                Block::Urdf => Snippet::Urdf,
                Block::Mjcf => Snippet::Mjcf,
                Block::Usd => Snippet::Usd,
                Block::Xacro => Snippet::Xacro,
            }),
        }
    }
}

pub fn run(options: &Options, printer: Printer) -> ExitCode {
    let request = options.request();
    if let Some(cause) = request.interior.conflict() {
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{cause}\n")).exit();
    }
    let mut answer = with_progress(|progress| inertia(&request, progress));
    if answer.result.is_some() && request.amount.is_none() {
        let message = "mass and inertia need one of --density, --material and --mass; there is no default";
        answer.diagnostics.push(Diagnostic::warning(message));
    }
    printer.print(answer, |measured| match &measured.block {
        Some(block) => block.clone(),
        None => amounts(measured) + &moments(&measured.total) + &solids(measured),
    })
}

fn amounts(measured: &Measured) -> String {
    let Figures { volume, volume_error, area, mass, .. } = measured.total;
    let mut text = format!("volume   {} m^3 ({})", significant(volume, 7), in_volume_units(volume));
    if let Some(error) = volume_error.filter(|&error| error > 0.0) {
        text += &format!(", within {} m^3", significant(error, 2));
    }
    text += "\n";
    text += &format!("area     {} m^2\n", significant(area, 7));
    if let Some(mass) = mass {
        text += &format!("mass     {} kg, at {} kg/m^3\n", significant(mass, 7), significant(mass / volume, 5));
    }
    for file in &measured.files {
        if let Some(shared) = file.overlap {
            text += &format!("overlap  {} m^3 between the solids of {}\n", significant(shared, 3), file.path);
        }
        if let Some((name, _)) = units::AXES.iter().find(|(_, axis)| Some(*axis) == file.turned_up) {
            text += &format!("axes     {} is turned so that its {name} is z; --up z keeps its own axes\n", file.path);
        }
    }
    text
}

/// A line of three figures. Those below `noise` show as zero.
fn row(figures: [f64; 3], noise: f64) -> String {
    let cell = |figure: f64| format!("{:>14}", significant(if figure.abs() < noise { 0.0 } else { figure }, 7));
    figures.map(cell).concat() + "\n"
}

fn moments(total: &Figures) -> String {
    let mut text = "\ncentre of mass in m, from the file's origin along its x, y and z\n".to_owned();
    text += &row(total.center_of_mass, NOISE * total.area.sqrt());
    let (Some(tensor), Some(moments)) = (total.inertia, total.principal_moments) else { return text };
    text += "\ninertia tensor in kg*m^2, about the centre of mass along the file's axes (ixy = -∫xy dm, as in URDF)\n";
    for line in tensor {
        text += &row(line, NOISE * moments[2]);
    }
    text += "\nprincipal moments in kg*m^2, each with its axis in the file's frame\n";
    for (moment, axis) in moments.into_iter().zip(total.principal_axes) {
        text += &format!("{:>14}  about{}", significant(moment, 7), row(axis, AXIS_NOISE));
    }
    text
}

/// A table of the files and their solids, where there is more than one.
fn solids(measured: &Measured) -> String {
    let solid_row = |name: String, figures: &Figures| {
        let center = figures.center_of_mass.map(|metres| significant((metres * 1e6).round() / 1e3, 6)).join(", ");
        [name, in_volume_units(figures.volume), figures.mass.map_or("-".into(), in_weight_units), center]
    };
    let has_several_files = measured.files.len() > 1;
    let indent = if has_several_files { "  " } else { "" };
    let mut rows = Vec::new();
    for file in &measured.files {
        if has_several_files {
            rows.push(solid_row(file.path.to_string(), &file.figures));
        }
        if file.solids.len() > 1 {
            rows.extend(file.solids.iter().map(|solid| solid_row(format!("{indent}{}", solid.path), &solid.figures)));
        }
    }
    if rows.is_empty() {
        return String::new();
    }
    let left_out = rows.len().saturating_sub(MOST_ROWS);
    rows.truncate(MOST_ROWS);
    let mut text = format!("\n{}", table(["solid", "volume", "mass", "centre in mm"], rows));
    if left_out > 0 {
        text += &format!("and {left_out} more, which --json lists\n");
    }
    text
}
