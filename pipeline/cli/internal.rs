//! What the binary and the Python module need beyond the public library. It is no part of the stable API.

use std::ffi::OsString;
use std::process::ExitCode;

use assetbuild_commands::on_threads;
use assetbuild_commands::view::{Rendered, Subject, find_subject};
use assetbuild_model::{Diagnostic, Unwatched};
use assetbuild_parts::{Source, guarded};
use clap::Parser;

pub use crate::library::build_options::FORMATS;
use crate::library::work::run;
use crate::{BuildOptions, Error, Message, Recipe, arguments, commands, printer};

/// Keeps a panic from being printed, since one within a step is reported as that step's error.
pub fn silence_panics() {
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
}

/// Parses the arguments, of which the first is the program's name, runs the command and prints its answer. Results go
/// to standard output; progress and messages go to standard error. Wrong usage ends the process.
pub fn run_command(words: Vec<OsString>) -> ExitCode {
    let cli = arguments::Cli::parse_from(words);
    let printer = printer::Printer { as_json: cli.json, is_brief: false };
    let run = || guarded(|| Ok(commands::run(cli.command.as_ref(), printer)));
    on_threads(cli.jobs.map_or(0, usize::from), run).flatten().unwrap_or_else(|error| printer.fail(error))
}

/// All that a message holds.
pub fn diagnostic(message: Message) -> Diagnostic {
    message.0
}

/// Draws a recipe, or the robot in a built folder, as a page and as a picture of this size in pixels.
pub fn render(mut subject: Recipe, options: &BuildOptions, size: [usize; 2]) -> Result<Rendered, Error> {
    subject.path = find_subject(Some(&subject.path)).map_err(Error::of)?;
    let subject = Subject { inputs: options.inputs(&subject)?, source: Source::new(subject.path) };
    let (rendered, _) = run(options.jobs, || assetbuild_commands::view::render(&subject, size, &Unwatched))?;
    Ok(rendered)
}
