//! The `assetbuild` command. It parses its arguments, calls a function of the library, and prints the answer. Results
//! go to standard output; progress and messages go to standard error.

mod arguments;
mod brief;
mod colliders;
mod commands;
mod flags;
mod models;
mod printer;
mod progress;
mod recipes;
mod table;

use std::process::ExitCode;

use assetbuild_commands::on_threads;
use assetbuild_parts::guarded;
use clap::Parser;

/// Meshes come and go by the megabyte, and the system's allocator would have the kernel clear each afresh.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // A panic within a step is reported as that step's error.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let cli = arguments::Cli::parse();
    let printer = printer::Printer { as_json: cli.json, is_brief: false };
    let run = || guarded(|| Ok(commands::run(cli.command.as_ref(), printer)));
    on_threads(cli.jobs.map_or(0, usize::from), run).flatten().unwrap_or_else(|error| printer.fail(error))
}
