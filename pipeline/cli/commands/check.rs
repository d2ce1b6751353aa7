use assetbuild_model::{Diagnostic, Severity, counted};
use assetbuild_stages::adoption::Faults;
use clap::Args;
use serde_json::json;

use crate::messages::{Answer, to_json};
use crate::models::Models;
use crate::recipes::Recipes;

#[derive(Args)]
#[group(skip)]
#[command(mut_arg("paths", |paths| paths.value_name("FILE").help(
    "Recipes, folders of them, or URDF, MJCF and USD files [default: assetbuild.yaml, or else recipes/]"
)))]
pub struct Options {
    #[command(flatten)]
    recipes: Recipes,
    #[command(flatten)]
    models: Models,
}

pub fn run(Options { recipes, models }: &Options) -> Answer {
    let choices = models.choices(recipes, Faults::Refuse);
    let outcomes = recipes.each(|session, path| session.check(path, &choices));
    let diagnostics: Vec<Diagnostic> = outcomes.into_iter().flat_map(|outcome| outcome.diagnostics).collect();
    let finding = |each: &Diagnostic| {
        let mut finding = to_json(each);
        finding["code"] = each.code.unwrap_or("recipe").into();
        finding["severity"] = ["error", "warning", "waived"][each.severity as usize].into();
        if each.severity == Severity::Waived {
            finding["reason"] = finding["remedy"].take();
        }
        finding
    };
    let of = |severity: Severity| diagnostics.iter().filter(move |each| each.severity == severity);
    let waived = |each: &Diagnostic| {
        format!(
            "waived [{}]: {}\n  because {}\n",
            each.code.unwrap_or_default(),
            each.message,
            each.remedy.as_deref().unwrap_or_default()
        )
    };
    let [errors, warnings] = [(Severity::Error, "error"), (Severity::Warning, "warning")]
        .map(|(severity, noun)| counted(of(severity).count(), noun));
    let text = format!(
        "{}{errors}, {warnings}, {} waived\n",
        of(Severity::Waived).map(waived).collect::<String>(),
        of(Severity::Waived).count()
    );
    Answer { text, json: json!({"findings": diagnostics.iter().map(finding).collect::<Vec<_>>()}), diagnostics }
}
