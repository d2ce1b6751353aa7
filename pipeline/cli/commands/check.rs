use std::process::ExitCode;

use assetbuild_commands::check::{Checked, check};
use assetbuild_model::{Severity, counted};
use clap::Args;

use crate::flags::name_flags;
use crate::models::Models;
use crate::printer::Printer;
use crate::progress::with_progress;
use crate::recipes::Recipes;

#[derive(Args)]
#[group(skip)]
#[command(mut_arg("paths", |paths| paths.value_name("FILE").help(
    "Recipes, folders of them, or URDF, MJCF, SDFormat and USD files [default: assetbuild.yaml, or else recipes/]"
)))]
pub struct Options {
    #[command(flatten)]
    recipes: Recipes,
    #[command(flatten)]
    models: Models,
}

pub fn run(options: &Options, printer: Printer) -> ExitCode {
    let mut answer = with_progress(|progress| check(&options.models.inputs(&options.recipes), progress));
    if let Some(checked) = &mut answer.result {
        name_flags(&mut checked.findings);
    }
    printer.print(answer, text)
}

/// The errors and warnings are printed as messages, so this lists only what is waived.
fn text(checked: &Checked) -> String {
    let of = |severity: Severity| checked.findings.iter().filter(move |finding| finding.severity == severity);
    let mut text = String::new();
    for finding in of(Severity::Waived) {
        let code = finding.code.map_or("", |code| code.name());
        let reason = finding.remedy.as_deref().unwrap_or_default();
        text += &format!("waived [{code}]: {}\n  because {reason}\n", finding.message);
    }
    let errors = counted(of(Severity::Error).count(), "error");
    let warnings = counted(of(Severity::Warning).count(), "warning");
    format!("{text}{errors}, {warnings}, {} waived\n", of(Severity::Waived).count())
}
