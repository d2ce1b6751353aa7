use std::collections::BTreeMap;
use std::path::PathBuf;

use assetbuild_model::{Diagnostic, Format};
use assetbuild_recipe::{CollisionSettings, VisualSettings, units};
use assetbuild_stages::adoption::{Faults, is_model};
use assetbuild_stages::{Manifest, Outcome};
use clap::Args;
use serde_json::Value;

use super::build::{answer, format_parser};
use crate::arguments::{count, positive};
use crate::messages::Answer;
use crate::models::Models;
use crate::recipes::Recipes;

/// The manifest has the rest.
const MOST_NAMES: usize = 4;

#[derive(Args)]
#[group(skip)]
#[command(
    mut_arg("paths", |paths| paths.value_name("FILE").required(true).help("URDF, xacro, MJCF or USD files")),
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
    #[arg(long)]
    decompose: bool,
    /// How far the hulls may stand off a mesh [default: 1% of its diagonal]
    #[arg(long, value_name = "LENGTH", requires = "decompose", value_parser = positive(&units::LENGTH))]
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
    recipes: Recipes,
    #[command(flatten)]
    models: Models,
}

pub fn run(options: &Options, as_json: bool) -> Answer {
    if let Some(path) = options.recipes.paths.iter().find(|path| !is_model(path)) {
        let remedy = "name a .urdf, .xacro, .xml, .mjcf, .usd, .usda, .usdc or .usdz file; `build` takes recipes";
        return Answer::failure(vec![Diagnostic::error(format!("{} is not named as a model", path.display()), remedy)]);
    }
    let mut choices =
        options.models.choices(&options.recipes, if options.repair { Faults::Repair } else { Faults::Refuse });
    let (usual, tolerance) = (CollisionSettings::default(), options.tolerance);
    let max_hulls = options.max_hulls.unwrap_or(usual.max_hulls);
    choices.formats = options.format.clone();
    let changes = &mut choices.adoption.changes;
    changes.decomposition = options.decompose.then_some(CollisionSettings { tolerance, max_hulls, ..usual });
    changes.decimation =
        options.decimate.then_some(VisualSettings { tolerance: options.visual_tolerance, ..VisualSettings::default() });
    let outcomes = options.recipes.each(|session, path| session.build(path, &choices, &options.out));
    let lost = |outcome: &Outcome| Some(Manifest::read(&outcome.built.as_ref()?.path).ok()?.fields);
    let manifests: Vec<Value> = outcomes.iter().filter_map(lost).collect();
    let mut answer = answer(outcomes, false, as_json);
    for (model, manifest) in answer.json["models"].as_array_mut().into_iter().flatten().zip(&manifests) {
        model["losses"] = manifest["losses"].clone();
    }
    answer.text = manifests.iter().map(losses).chain([answer.text]).collect();
    answer
}

/// One that several formats have stands once.
fn losses(manifest: &Value) -> String {
    let mut formats: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (format, losses) in manifest["losses"].as_object().into_iter().flatten() {
        for loss in losses.as_array().into_iter().flatten() {
            let subjects: Vec<&str> =
                loss["subjects"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
            let [feature, effect] = ["feature", "effect"].map(|key| loss[key].as_str().unwrap_or_default());
            let shown = if feature == "renamed" { subjects.len() } else { subjects.len().min(MOST_NAMES) };
            let more =
                if shown < subjects.len() { format!(" and {} more", subjects.len() - shown) } else { String::new() };
            let line = format!("{feature} ({}{more}): {effect}", subjects[..shown].join(", "));
            formats.entry(line).or_default().push(format.to_uppercase());
        }
    }
    let mut lines: Vec<String> =
        formats.iter().map(|(line, formats)| format!("  {}: {line}\n", formats.join(", "))).collect();
    lines.sort();
    let heading = format!("What each format loses of {}:\n", manifest["name"].as_str().unwrap_or_default());
    if lines.is_empty() { String::new() } else { heading + &lines.concat() + "\n" }
}
