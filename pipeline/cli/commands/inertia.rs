use std::path::PathBuf;

use assetbuild_formats::{Snippet, inertial_snippet};
use assetbuild_geometry::{Mat3, Vec3};
use assetbuild_model::{Diagnostic, Names, in_volume_units, in_weight_units, significant};
use assetbuild_recipe::units::{self, DENSITY, LENGTH, MASS, NUMBER};
use assetbuild_recipe::{Fill, Interior, Overlap, Source, Wall, materials};
use assetbuild_stages::weighing::{Amount, Figures, Settings, Weighing, weigh};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::arguments::{Reading, positive, quantity};
use crate::messages::Answer;
use crate::table::table;

/// Rows in the table of solids. `--json` has them all.
const MOST_ROWS: usize = 40;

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
    reading: Reading,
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
        let fill = self.fill.map(|method| if matches!(method, FillMethod::Hull) { Fill::Hull } else { Fill::Winding });
        Interior {
            fill: fill.or(self.shell.map(Fill::Shell)),
            wall: self.wall.map(|thickness| Wall { thickness, infill: self.infill.unwrap_or(0.0) }),
            overlap: self
                .overlap
                .map(|rule| if matches!(rule, OverlapRule::Add) { Overlap::Add } else { Overlap::Once }),
        }
    }
}

pub fn run(options: &Options) -> Answer {
    let interior = options.interior();
    if let Some(cause) = interior.conflict() {
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{cause}\n")).exit();
    }
    let amount = options.density.or(options.material.map(Amount::Density)).or(options.mass.map(Amount::Mass));
    // Among several files, --unit is meant for those that have none.
    let source = |path: &PathBuf| Source { insists_on_unit: options.files.len() == 1, ..options.reading.source(path) };
    let sources: Vec<Source> = options.files.iter().map(source).collect();
    let mut weighing =
        match weigh(&sources, amount.unwrap_or(Amount::Density(1.0)), &Settings { interior, is_detailed: true }) {
            Ok(weighing) => weighing,
            Err(errors) => return Answer::failure(errors),
        };
    let has_mass = amount.is_some();
    let mut json = to_json(&weighing.total, has_mass);
    let files = weighing.files.iter().zip(&options.files).map(|(file, path)| {
        let solids = file.solids.iter().map(|(path, figures)| with(json!({"path": path}), to_json(figures, has_mass)));
        let extra = json!({"overlap": file.overlap, "solids": solids.collect::<Vec<_>>()});
        with(with(json!({"path": path.to_string_lossy()}), to_json(&file.figures, has_mass)), extra)
    });
    json["files"] = files.collect();
    let text = match options.block {
        Some(block) => {
            let kind = [Snippet::Urdf, Snippet::Mjcf, Snippet::Usd, Snippet::Xacro][block as usize];
            let name = Names::default().identifier(&options.files[0].file_stem().unwrap_or_default().to_string_lossy());
            let block = inertial_snippet(&weighing.total.body, kind, &name);
            json["block"] = block.clone().into();
            block
        }
        None => describe(&weighing, &options.files, has_mass),
    };
    if !has_mass {
        weighing.warnings.push(Diagnostic::warning(
            "mass and inertia need one of --density, --material and --mass; there is no default",
        ));
    }
    Answer { text, json, diagnostics: weighing.warnings }
}

fn with(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

/// What needs a mass is null without one.
fn to_json(figures: &Figures, has_mass: bool) -> Value {
    let (body, principal) = (&figures.body, figures.body.principal());
    json!({
        "volume": figures.volume,
        "area": figures.area,
        "mass": has_mass.then_some(body.mass),
        "center_of_mass": body.center.to_array(),
        "inertia": has_mass.then(|| body.inertia.to_cols_array_2d()),
        "principal_moments": has_mass.then(|| principal.moments.to_array()),
        "principal_axes": Mat3::from_quat(principal.axes).to_cols_array_2d(),
    })
}

/// Entries that are noise beside `size` show as zero.
fn row(values: Vec3, size: f64) -> String {
    values
        .to_array()
        .map(|value| format!("{:>14}", significant(if value.abs() < 1e-9 * size { 0.0 } else { value }, 7)))
        .concat()
}

fn describe(weighing: &Weighing, paths: &[PathBuf], has_mass: bool) -> String {
    let Figures { volume, area, body } = weighing.total;
    let (principal, size) = (body.principal(), area.sqrt());
    let mut lines = vec![
        format!("volume   {} m^3 ({})", significant(volume, 7), in_volume_units(volume)),
        format!("area     {} m^2", significant(area, 7)),
    ];
    if has_mass {
        lines.push(format!(
            "mass     {} kg, at {} kg/m^3",
            significant(body.mass, 7),
            significant(body.mass / volume, 5)
        ));
    }
    for (file, path) in weighing.files.iter().zip(paths) {
        lines.extend(
            file.overlap.map(|shared| {
                format!("overlap  {} m^3 between the solids of {}", significant(shared, 3), path.display())
            }),
        );
        let up = units::AXES.iter().find(|(_, axis)| Some(*axis) == file.turned_up);
        lines.extend(up.map(|(name, _)| {
            format!("axes     {} is turned so that its {name} is z; --up z keeps its own axes", path.display())
        }));
    }
    lines.extend([
        "\ncentre of mass in m, from the file's origin along its x, y and z".to_owned(),
        row(body.center, size),
    ]);
    if has_mass {
        lines.push(
            "\ninertia tensor in kg*m^2, about the centre of mass along the file's axes (ixy = -∫xy dm, as in URDF)"
                .to_owned(),
        );
        lines.extend((0..3).map(|axis| row(body.inertia.row(axis), principal.moments.z)));
        lines.push("\nprincipal moments in kg*m^2, each with its axis in the file's frame".to_owned());
        let axes = Mat3::from_quat(principal.axes);
        lines.extend(
            (0..3).map(|k| format!("{:>14}  about{}", significant(principal.moments[k], 7), row(axes.col(k), 1e2))),
        );
    }

    let mut pieces: Vec<(String, &Figures)> = Vec::new();
    for (file, path) in weighing.files.iter().zip(paths) {
        pieces.extend((paths.len() > 1).then(|| (path.display().to_string(), &file.figures)));
        let indent = if paths.len() > 1 { "  " } else { "" };
        pieces.extend(
            file.solids
                .iter()
                .filter(|_| file.solids.len() > 1)
                .map(|(name, figures)| (format!("{indent}{name}"), figures)),
        );
    }
    let rows = pieces.iter().take(MOST_ROWS).map(|(name, figures)| {
        let center = figures.body.center.to_array().map(|at| significant((at * 1e6).round() / 1e3, 6)).join(", ");
        [
            name.clone(),
            in_volume_units(figures.volume),
            if has_mass { in_weight_units(figures.body.mass) } else { "-".into() },
            center,
        ]
    });
    if !pieces.is_empty() {
        lines.push(format!("\n{}", table(["solid", "volume", "mass", "centre in mm"], rows).trim_end()));
    }
    lines.extend(
        (pieces.len() > MOST_ROWS).then(|| format!("and {} more, which --json lists", pieces.len() - MOST_ROWS)),
    );
    lines.join("\n") + "\n"
}
