use std::path::PathBuf;
use std::process::ExitCode;

use assetbuild_commands::decompose::{DecomposeRequest, Decomposed, decompose};
use assetbuild_geometry::collision::{FEWEST_VERTICES, Kinds, Method, Primitive};
use assetbuild_parts::CollisionSettings;
use assetbuild_parts::collision::StoppedBy;
use assetbuild_recipe::units::LENGTH;
use clap::{Args, ValueEnum};

use crate::arguments::{FileReading, count, positive, quantity};
use crate::colliders::{kind_parser, kinds, refuse};
use crate::printer::Printer;
use crate::progress::with_progress;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// A STEP or mesh file
    file: PathBuf,
    /// Gets hull_00.obj and so on. Hulls of an earlier run there are replaced
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// How far hulls may stand off the solid, as in "0.5 mm" [default: 1% of the diagonal]
    #[arg(long, value_parser = positive(&LENGTH))]
    tolerance: Option<f64>,
    /// A hard limit
    #[arg(
        long,
        visible_alias = "max-shapes",
        value_name = "N",
        default_value_t = CollisionSettings::default().max_hulls,
        value_parser = count(1, CollisionSettings::MOST),
    )]
    max_hulls: usize,
    /// A hard limit for each hull. Above 64, PhysX's other limits for the GPU are lifted too
    #[arg(
        long,
        value_name = "N",
        default_value_t = CollisionSettings::default().max_vertices,
        value_parser = count(FEWEST_VERTICES, CollisionSettings::MOST),
    )]
    max_vertices: usize,
    #[arg(long, default_value = "decompose")]
    method: HullMethod,
    /// The diameter of the smallest thing that will touch the part. What it cannot reach needs no colliders
    #[arg(long, value_name = "LENGTH", value_parser = positive(&LENGTH))]
    probe: Option<f64>,
    /// The primitives to choose from [default: all]
    #[arg(long, value_delimiter = ',', value_parser = kind_parser())]
    kinds: Vec<Primitive>,
    /// Take the surfaces for sheets of this thickness, and not for a solid with holes
    #[arg(long, value_name = "THICKNESS", value_parser = quantity(&LENGTH, "zero or more", |thickness| thickness >= 0.0))]
    shell: Option<f64>,
    #[command(flatten)]
    reading: FileReading,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HullMethod {
    Decompose,
    Vhacd,
    Hull,
    Primitives,
    Spheres,
}

pub fn run(options: &Options, printer: Printer) -> ExitCode {
    if options.method != HullMethod::Primitives && !options.kinds.is_empty() {
        refuse("--kinds", "without --method primitives");
    }
    if matches!(options.method, HullMethod::Vhacd | HullMethod::Hull) && options.probe.is_some() {
        refuse("--probe", "with --method vhacd or hull");
    }
    let settings = CollisionSettings {
        method: match options.method {
            HullMethod::Decompose => Method::Decompose,
            HullMethod::Vhacd => Method::Vhacd,
            HullMethod::Hull => Method::Hull,
            HullMethod::Primitives => Method::Primitives(kinds(&options.kinds)),
            HullMethod::Spheres => Method::Primitives(Kinds::SPHERES),
        },
        probe: options.probe,
        tolerance: options.tolerance,
        max_hulls: options.max_hulls,
        max_vertices: options.max_vertices,
        ..CollisionSettings::default()
    };
    let source = options.reading.source(&options.file);
    let request = DecomposeRequest { source, out: options.out.clone(), settings, shell: options.shell };
    printer.print(with_progress(|progress| decompose(&request, progress)), |Decomposed { report, shapes, .. }| {
        let [overshoot, excess, missing] = report.figures();
        let ending = match report.stopped_by {
            Some(StoppedBy::Tolerance) => "; the tolerance is met",
            Some(StoppedBy::MaxHulls) => "; --max-hulls is reached",
            Some(StoppedBy::HullLimits) | None => "",
        };
        let mut text = format!("Wrote {} to {}{ending}\n", report.count(), options.out.display());
        text += &match report.mean_overshoot {
            Some(_) => format!("overshoot {overshoot} at most, {} on average\n", report.mean_figure()),
            None => format!("overshoot {overshoot}, excess {excess}, missing {missing}\n"),
        };
        if !shapes.is_empty() {
            text += "shapes:\n";
        }
        for shape in shapes {
            text += &format!("  - {}\n", serde_json::to_string(shape).unwrap_or_default());
        }
        text
    })
}
