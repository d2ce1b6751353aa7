use std::path::{Path, PathBuf};
use std::process::ExitCode;

use assetbuild_commands::USUAL_RECIPE;
use assetbuild_commands::init::update::{UpdateRequest, update};
use assetbuild_commands::init::{Confidence, Draft, Guess, InitRequest, Initialized, init};
use assetbuild_geometry::Vec3;
use assetbuild_model::{counted, in_volume_units, listed};
use clap::Args;

use crate::arguments::{AxisMatching, RecipeOut, axis, unit_name};
use crate::printer::{Printer, say};
use crate::progress::with_progress;
use crate::table::table;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// A STEP assembly, or a folder of meshes in one set of coordinates [default: none, for a small example]
    file: Option<PathBuf>,
    #[command(flatten)]
    out: RecipeOut,
    /// The length unit of files that have none [default: a guess]
    #[arg(long, value_parser = unit_name, requires = "file")]
    unit: Option<String>,
    /// The axis that points up [default: a guess]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, value_parser = axis, requires = "file")]
    up: Option<Vec3>,
    #[command(flatten)]
    matching: AxisMatching,
    /// Show how a recipe must change to follow its assembly and its `corrections` [default: assetbuild.yaml]
    #[arg(long, value_name = "RECIPE", num_args = 0..=1, default_missing_value = USUAL_RECIPE, conflicts_with_all = ["file", "out"])]
    update: Option<PathBuf>,
    /// With --update, change the recipe
    #[arg(long, requires = "update")]
    write: bool,
}

/// No more doubtful guesses are printed. The recipe marks them all.
const MOST_DOUBTS: usize = 8;

pub fn run(options: &Options, printer: Printer) -> ExitCode {
    if let Some(path) = &options.update {
        let recipe = if path.is_dir() { path.join(USUAL_RECIPE) } else { path.clone() };
        return run_update(
            &UpdateRequest { recipe, writes: options.write, tolerance: options.matching.tolerance() },
            printer,
        );
    }
    let request = InitRequest {
        source: options.file.clone(),
        out: options.out.path(),
        unit: options.unit.clone(),
        up: options.up,
        tolerance: options.matching.tolerance(),
    };
    printer.print(with_progress(|progress| init(&request, progress)), text)
}

fn run_update(request: &UpdateRequest, printer: Printer) -> ExitCode {
    let answer = with_progress(|progress| update(request, progress));
    // Standard output holds the diff alone, so that it can go to `patch`.
    if let Some(updated) = &answer.result {
        let changes: String = updated.changes.iter().map(|change| format!("\n  {change}")).collect();
        let doubts = doubts(&updated.evidence);
        match &updated.path {
            Some(path) => say(format!("Wrote {path}, to:{changes}\n{doubts}").trim_end()),
            None if updated.diff.is_empty() => say("The recipe follows its assembly already"),
            None => say(format!("Nothing is written; --write would:{changes}\n{doubts}").trim_end()),
        }
    }
    printer.print(answer, |updated| updated.diff.clone())
}

/// The list of the doubtful guesses, after a blank line.
fn doubts(guesses: &[Guess]) -> String {
    let doubtful = guesses.iter().filter(|guess| guess.confidence == Confidence::Doubtful);
    let lines: Vec<String> = doubtful.map(|guess| format!("{}: {}", guess.subject, guess.evidence)).collect();
    if lines.is_empty() { String::new() } else { format!("\nCheck these first:{}\n", listed(&lines, MOST_DOUBTS)) }
}

fn links(draft: &Draft) -> String {
    let rows = draft.links.iter().map(|link| {
        let joint = draft.joints.iter().find(|joint| joint.child == link.name);
        let mimics = if joint.is_some_and(|joint| joint.mimic.is_some()) { ", mimic" } else { "" };
        [
            link.name.clone(),
            joint.map_or(String::new(), |joint| joint.parent.clone()),
            format!("{}{mimics}", joint.map_or(draft.base, |joint| joint.kind)),
            link.solids.len().to_string(),
            in_volume_units(link.volume),
        ]
    });
    table(["link", "parent", "joint", "solids", "volume"], rows)
}

fn text(Initialized { path, draft }: &Initialized) -> String {
    let argument = if **path == *Path::new(USUAL_RECIPE) { String::new() } else { format!(" {path}") };
    let build = format!("`assetbuild build{argument}` builds it");
    let Some(draft) = draft else {
        return format!("Wrote {path}\n{build}, and `assetbuild view{argument}` shows it.\n");
    };
    let loops =
        if draft.loops.is_empty() { String::new() } else { format!("{} and ", counted(draft.loops.len(), "loop")) };
    format!(
        "{}{}\nWrote {path}, with {loops}{} where it guessed.\n{build}, and `assetbuild view{argument} --show links` shows it.\n\
        If a link is wrong, add `corrections` to the recipe and run `assetbuild init --update{argument}`.\n",
        links(draft),
        doubts(&draft.evidence),
        counted(draft.guesses, "mark"),
    )
}
