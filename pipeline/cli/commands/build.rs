use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use assetbuild_model::{Format, in_millimetres, in_weight_units};
use assetbuild_stages::{Built, Report, Status, Step};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use crate::messages::Answer;
use crate::recipes::Recipes;
use crate::table::table;

#[derive(Args, Default)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    recipes: Recipes,
    /// Each model goes to a folder of its name in here [default: build]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// What to write, in place of the recipe's `formats` [default: urdf,mjcf,usd]
    #[arg(long, value_delimiter = ',', value_parser = format_parser())]
    format: Vec<Format>,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let named = |word: String| {
        Format::NAMED.iter().find(|(name, _)| *name == word).map(|&(_, format)| format).ok_or("no such format")
    };
    PossibleValuesParser::new(Format::NAMED.map(|(name, _)| name)).try_map(named)
}

pub fn run(options: &Options) -> Answer {
    let (mut texts, mut models, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    let out = options.out.as_deref().unwrap_or(Path::new("build"));
    let mut diagnostics = Vec::new();
    for outcome in options.recipes.each(out, &options.format, |session, path, choices| session.build(path, choices)) {
        if let Some(built) = outcome.built {
            texts.push(summary(&built, &outcome.steps));
            models.push(json!({"name": built.name, "path": built.path.to_string_lossy(), "mass": built.report.mass}));
        }
        steps.extend(outcome.steps);
        diagnostics.extend(outcome.diagnostics);
    }
    Answer { text: texts.join("\n"), json: json!({"models": models, "steps": steps}), diagnostics }
}

fn summary(built: &Built, steps: &[Step]) -> String {
    let cached = |steps: &mut dyn Iterator<Item = &Step>| {
        let (cached, all) =
            steps.fold((0, 0), |(cached, all), step| (cached + usize::from(step.status != Status::Ran), all + 1));
        if all == 0 { "-".to_owned() } else { format!("{cached}/{all}") }
    };
    let links = &built.report.links;
    let mut by_subject: BTreeMap<(&str, &str), Vec<&Step>> = BTreeMap::new();
    steps.iter().for_each(|step| by_subject.entry((step.subject_kind, &step.subject)).or_default().push(step));
    let rows = links.iter().filter(|link| !link.generated).map(|link| {
        let subjects: BTreeSet<(&str, &str)> =
            link.parts.iter().map(|part| ("part", &part[..])).chain([("link", &link.name[..])]).collect();
        let mut its_steps = subjects.iter().filter_map(|subject| by_subject.get(subject)).flatten().copied();
        [
            link.name.clone(),
            in_weight_units(link.mass),
            link.colliders.to_string(),
            link.triangles.to_string(),
            cached(&mut its_steps),
        ]
    });
    let (colliders, triangles) =
        links.iter().fold((0, 0), |sums, link| (sums.0 + link.colliders, sums.1 + link.triangles));
    let total = [
        "total".to_owned(),
        in_weight_units(built.report.mass),
        colliders.to_string(),
        triangles.to_string(),
        cached(&mut steps.iter()),
    ];
    let table = table(["link", "mass", "hulls", "triangles", "steps cached"], rows.chain([total]));
    format!("{}{table}Built {} in {}\n", errors(&built.report), built.name, built.path.display())
}

/// The measured error of each part's colliders and visuals, and of each link that has one budget of hulls.
fn errors(report: &Report) -> String {
    let rows: Vec<[String; 7]> = report
        .measured()
        .map(|(name, collision, visual)| {
            let [overshoot, excess, missing] = collision.map(|each| each.figures()).unwrap_or_default();
            let [count, limit] =
                collision.map(|each| [each.count(), each.stopped_by.clone().unwrap_or_default()]).unwrap_or_default();
            [
                name,
                count,
                limit,
                overshoot,
                excess,
                missing,
                visual.map(|each| in_millimetres((each.deviation * 1e6).round() / 1e6)).unwrap_or_default(),
            ]
        })
        .collect();
    let heading = ["part", "collision", "stopped by", "overshoot", "excess", "missing", "visual error"];
    if rows.is_empty() { String::new() } else { table(heading, rows) + "\n" }
}
