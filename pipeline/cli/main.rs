//! The `assetbuild` command. Results go to standard output; progress and messages go to standard error.

mod arguments;
mod commands;
mod messages;
mod models;
mod progress;
mod python;
mod recipes;
mod table;

use std::process::ExitCode;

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
    let run = || assetbuild_stages::guarded(|| Ok(commands::run(&cli)));
    let answer = assetbuild_stages::on_threads(cli.jobs.map_or(0, usize::from), run).flatten();
    answer.unwrap_or_else(|error| messages::Answer::failure(vec![error])).deliver(cli.json)
}
