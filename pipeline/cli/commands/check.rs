use assetbuild_model::{Diagnostic, Severity, counted};
use serde_json::json;

use crate::messages::{Answer, to_json};
use crate::recipes::Recipes;

pub fn run(recipes: &Recipes) -> Answer {
    let outcomes = recipes.each(|session, path| session.check(path, &recipes.choices()));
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
