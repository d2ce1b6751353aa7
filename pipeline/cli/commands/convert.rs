use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;

use assetbuild_authoring::models::{Basis, Refit};
use assetbuild_commands::build::Builds;
use assetbuild_commands::convert::{ConvertRequest, convert};
use assetbuild_geometry::collision::{Family, Kinds, Primitive};
use assetbuild_manifest::Losses;
use assetbuild_model::{Format, Progress};
use assetbuild_parts::{CollisionSettings, VisualSettings};
use assetbuild_recipe::{Budget, units};
use clap::{Args, ValueEnum};

use super::build::{format_parser, summaries};
use crate::arguments::{count, positive};
use crate::colliders::{kind_parser, kinds, refuse};
use crate::models::{Additions, Models};
use crate::printer::Printer;
use crate::progress::{with_progress, with_steps};
use crate::recipes::Recipes;

/// A loss names so many of its subjects. The manifest has the rest.
const MOST_NAMES: usize = 4;
/// The loss that lists changed names. All are shown, as the user's own code may refer to any of them.
const RENAMED: &str = "renamed";

#[derive(Args)]
#[group(skip)]
#[command(
    mut_arg("paths", |paths| paths.value_name("FILE").required(true).help("URDF, xacro, MJCF, SDFormat or USD files")),
    mut_arg("variant", |variant| variant.hide(true)),
)]
pub struct Options {
    /// Each model goes to a folder of its name in here
    #[arg(long, short, value_name = "DIR", default_value = "build")]
    out: PathBuf,
    /// What to write [default: urdf,mjcf,usd]
    #[arg(long, value_delimiter = ',', value_parser = format_parser())]
    format: Vec<Format>,
    /// Mend what an engine would refuse, and say what was done
    #[arg(long)]
    repair: bool,
    /// Replace each collision mesh by convex hulls
    #[arg(long, group = "new_colliders")]
    decompose: bool,
    /// Replace all colliders by new ones of this kind, within one budget for the whole robot
    #[arg(long, value_name = "METHOD", group = "new_colliders")]
    collision: Option<BudgetMethod>,
    /// The most colliders of all links together [default: the fewest that meet the tolerance]
    #[arg(long, value_name = "N", requires = "collision", value_parser = count(1, Budget::MOST_SHAPES))]
    max_shapes: Option<usize>,
    /// The diameter of the smallest thing that will touch the robot. What it cannot reach needs no colliders
    #[arg(long, value_name = "LENGTH", requires = "collision", value_parser = positive(&units::LENGTH))]
    probe: Option<f64>,
    /// The primitives to choose from [default: all]
    #[arg(long, value_delimiter = ',', requires = "collision", value_parser = kind_parser())]
    kinds: Vec<Primitive>,
    /// What the new colliders cover [default: the colliders, or the visuals of a model that has none]
    #[arg(long, value_name = "GEOMETRY", requires = "collision")]
    collision_from: Option<CollisionFrom>,
    /// How far new colliders may stand off [default: 1% of the diagonal, unless there is --max-shapes]
    #[arg(long, value_name = "LENGTH", requires = "new_colliders", value_parser = positive(&units::LENGTH))]
    tolerance: Option<f64>,
    /// The most hulls for one mesh [default: 16]
    #[arg(long, value_name = "N", requires = "decompose", value_parser = count(1, CollisionSettings::MOST))]
    max_hulls: Option<usize>,
    /// Decimate the visual meshes
    #[arg(long)]
    decimate: bool,
    /// How far they may move [default: 0.1% of each one's diagonal]
    #[arg(long, value_name = "LENGTH", requires = "decimate", value_parser = positive(&units::LENGTH))]
    visual_tolerance: Option<f64>,
    #[command(flatten)]
    additions: Additions,
    /// Print every step, every warning and all that each format loses
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    recipes: Recipes,
    #[command(flatten)]
    models: Models,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum BudgetMethod {
    Decompose,
    Primitives,
    Spheres,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum CollisionFrom {
    Collision,
    Visual,
}

impl Options {
    fn refit(&self) -> Option<Refit> {
        let method = self.collision?;
        if method != BudgetMethod::Primitives && !self.kinds.is_empty() {
            refuse("--kinds", "without --collision primitives");
        }
        let family = match method {
            BudgetMethod::Decompose => Family::Hulls,
            BudgetMethod::Primitives => Family::Primitives(kinds(&self.kinds)),
            BudgetMethod::Spheres => Family::Primitives(Kinds::SPHERES),
        };
        let budget =
            Budget { max_shapes: self.max_shapes, tolerance: self.tolerance, probe: self.probe, ..Budget::of(family) };
        let basis = if self.collision_from == Some(CollisionFrom::Visual) { Basis::Visuals } else { Basis::Colliders };
        Some(Refit { budget, basis })
    }
}

pub fn run(options: &Options, printer: Printer) -> ExitCode {
    let mut request = ConvertRequest {
        inputs: options.models.inputs(&options.recipes),
        out: options.out.clone(),
        formats: options.format.clone(),
        repairs: options.repair,
        decomposition: None,
        refit: options.refit(),
        decimation: None,
    };
    if options.decompose {
        let usual = CollisionSettings::default();
        let max_hulls = options.max_hulls.unwrap_or(usual.max_hulls);
        request.decomposition = Some(CollisionSettings { tolerance: options.tolerance, max_hulls, ..usual });
    }
    if options.decimate {
        request.decimation = Some(VisualSettings { tolerance: options.visual_tolerance, ..VisualSettings::default() });
    }
    options.additions.add_to(&mut request.inputs.model_reading.changes);
    let command = |progress: &dyn Progress| convert(&request, progress);
    if options.verbose {
        return printer.print(with_steps(command), text);
    }
    printer.briefly().print(with_progress(command), brief_text)
}

/// The changed names, since the user's own code may refer to them, and the number of all the other losses.
fn brief_text(result: &Builds) -> String {
    let mut text = String::new();
    for model in result.builds.iter().flat_map(|build| &build.model) {
        let Some(losses) = &model.built.losses else { continue };
        let renamed: BTreeSet<&str> = losses
            .values()
            .flatten()
            .filter(|loss| loss.feature == RENAMED)
            .flat_map(|loss| &loss.subjects)
            .map(String::as_str)
            .collect();
        if !renamed.is_empty() {
            text += &format!("Renamed: {}\n", Vec::from_iter(renamed).join(", "));
        }
        let of_formats = losses.iter().filter(|(_, own)| !own.is_empty());
        let counts: Vec<String> = of_formats.map(|(format, own)| format!("{} {}", format.title(), own.len())).collect();
        if !counts.is_empty() {
            text += &format!(
                "Features lost or approximated: {}. The model card and --verbose list them.\n",
                counts.join(", ")
            );
        }
        text += &format!("Wrote {}\n", model.path.display());
    }
    text
}

fn text(result: &Builds) -> String {
    let mut text = String::new();
    for model in result.builds.iter().flat_map(|build| &build.model) {
        let lines = model.built.losses.as_ref().map(loss_lines).unwrap_or_default();
        if !lines.is_empty() {
            text += &format!("What each format loses of {}:\n{}\n", model.built.name, lines.concat());
        }
    }
    text + &summaries(result)
}

/// A loss that several formats have gets one line.
fn loss_lines(losses: &Losses) -> Vec<String> {
    let mut formats_by_loss: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (format, losses) in losses {
        for loss in losses {
            let subjects = loss.first_subjects(if loss.feature == RENAMED { usize::MAX } else { MOST_NAMES });
            let description = format!("{} ({subjects}): {}", loss.feature, loss.effect);
            formats_by_loss.entry(description).or_default().push(format.title());
        }
    }
    let mut lines: Vec<String> =
        formats_by_loss.iter().map(|(loss, formats)| format!("  {}: {loss}\n", formats.join(", "))).collect();
    lines.sort();
    lines
}
