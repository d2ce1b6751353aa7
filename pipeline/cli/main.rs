//! The `assetbuild` command.

use std::process::ExitCode;

/// Meshes come and go by the megabyte, and the system's allocator would have the kernel clear each afresh.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    assetbuild::internal::silence_panics();
    assetbuild::internal::run_command(std::env::args_os().collect())
}
