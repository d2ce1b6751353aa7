use std::path::{Path, PathBuf};

use assetbuild_model::{Diagnostic, in_millimetres, in_weight_units};
use assetbuild_stages::{Built, Report, Session, Status, Step, default_cache_dir};
use clap::Args;
use serde_json::json;

use crate::messages::Answer;
use crate::progress::Display;
use crate::table::table;

#[derive(Args, Default)]
#[group(skip)]
pub struct Options {
    /// Recipes, or folders of them [default: assetbuild.yaml, or else recipes/]
    #[arg(value_name = "RECIPE")]
    recipes: Vec<PathBuf>,
    /// Each model goes to a folder of its name in here [default: build]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// [default: ASSETBUILD_CACHE_DIR, or else assetbuild in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
}

pub fn run(options: &Options) -> Answer {
    let (mut texts, mut models, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    let (recipes, mut diagnostics) =
        recipe_files(&options.recipes).map_or_else(|error| (Vec::new(), vec![error]), |found| (found, Vec::new()));
    let (cache, display) = (options.cache_dir.clone().unwrap_or_else(default_cache_dir), Display::new());
    let mut session = Session::new(options.out.as_deref().unwrap_or(Path::new("build")), &cache, &display);
    for recipe in recipes {
        let outcome = session.build(&recipe);
        if let Some(built) = outcome.built {
            texts.push(summary(&built, &outcome.steps));
            models.push(json!({"name": built.name, "path": built.path.to_string_lossy(), "mass": built.report.mass}));
        }
        steps.extend(outcome.steps);
        diagnostics.extend(outcome.diagnostics);
    }
    Answer { text: texts.join("\n"), json: json!({"models": models, "steps": steps}), diagnostics }
}

fn recipe_files(given: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let usual = ["assetbuild.yaml", "recipes"].into_iter().map(PathBuf::from).find(|path| path.exists());
    let missing = || {
        Diagnostic::error(
            "there is no assetbuild.yaml and no recipes/ here",
            "name a recipe, as in `assetbuild build robot.yaml`",
        )
    };
    let given = if given.is_empty() { vec![usual.ok_or_else(missing)?] } else { given.to_vec() };
    let mut files = Vec::new();
    for path in given {
        let found = if path.is_dir() { recipes_in(&path)? } else { vec![path] };
        for file in found {
            if !files.contains(&file) {
                files.push(file);
            }
        }
    }
    Ok(files)
}

fn recipes_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = folder.read_dir().map_err(|error| Diagnostic::io("list", folder, &error))?;
    let is_recipe = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden
            && path.is_file()
            && path
                .extension()
                .is_some_and(|found| ["yaml", "yml"].iter().any(|known| found.eq_ignore_ascii_case(known)))
    };
    let mut found: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_recipe).collect();
    found.sort();
    match found.is_empty() {
        true => Err(Diagnostic::error(
            format!("{} holds no .yaml file", folder.display()),
            "name a recipe, or a folder of them",
        )),
        false => Ok(found),
    }
}

fn summary(built: &Built, steps: &[Step]) -> String {
    let cached = |steps: &mut dyn Iterator<Item = &Step>| {
        let (cached, all) =
            steps.fold((0, 0), |(cached, all), step| (cached + usize::from(step.status != Status::Ran), all + 1));
        if all == 0 { "-".to_owned() } else { format!("{cached}/{all}") }
    };
    let links = &built.report.links;
    let rows = links.iter().map(|link| {
        let mut its_steps = steps.iter().filter(|step| match step.subject_kind {
            "part" => link.parts.contains(&step.subject),
            kind => kind == "link" && step.subject == link.name,
        });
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
    let parts = report.parts.iter().map(|part| (part.name.clone(), &part.collision, part.visual.as_ref()));
    let links = report.links.iter().map(|link| (format!("{} (link)", link.name), &link.collision, None));
    let measured = parts.chain(links).filter(|(_, collision, visual)| {
        visual.is_some()
            || collision.as_ref().is_some_and(|each| each.hulls > 0 || each.overshoot > 0.0 || each.missing > Some(0.0))
    });
    let rows: Vec<[String; 7]> = measured
        .map(|(name, collision, visual)| {
            let [overshoot, excess, missing] = collision.as_ref().map(|each| each.figures()).unwrap_or_default();
            let [count, limit] = collision
                .as_ref()
                .map(|each| [each.count(), each.stopped_by.clone().unwrap_or_default()])
                .unwrap_or_default();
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
