//! The compiled part of the Python module, `assetbuild._native`. It is private to the package in `../assetbuild`.
//!
//! Each function takes a dict of arguments, calls the `assetbuild` library, and returns an [`outcome::Outcome`] of plain
//! values. The package turns that into typed results, warnings and exceptions.

mod arguments;
mod models;
mod outcome;
mod parts;
mod worker;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use assetbuild_engines::Python as Interpreter;
use pyo3::prelude::*;

/// The command's allocator, so that a call is as fast as the command. It serves only our own code.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the command, and returns its exit status.
#[pyfunction]
fn run_command(py: Python, words: Vec<OsString>) -> u8 {
    let status = py.detach(|| assetbuild::internal::run_command(words));
    if status == ExitCode::SUCCESS { 0 } else { 1 }
}

/// Lets the interpreter that runs us also run the engines, and read USD and xacro.
fn offer_interpreter(py: Python) -> PyResult<()> {
    let executable: Option<PathBuf> = py.import("sys")?.getattr("executable")?.extract()?;
    // In a program that embeds Python, this may be the program itself.
    if let Some(executable) = executable
        && executable.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("python"))
    {
        Interpreter::set_host(executable);
    }
    Ok(())
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    assetbuild::internal::silence_panics();
    offer_interpreter(module.py())?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(models::build, module)?)?;
    module.add_function(wrap_pyfunction!(models::build_scenes, module)?)?;
    module.add_function(wrap_pyfunction!(models::check, module)?)?;
    module.add_function(wrap_pyfunction!(models::convert, module)?)?;
    module.add_function(wrap_pyfunction!(models::draft, module)?)?;
    module.add_function(wrap_pyfunction!(models::render, module)?)?;
    module.add_function(wrap_pyfunction!(parts::measure, module)?)?;
    module.add_function(wrap_pyfunction!(parts::mesh, module)?)?;
    module.add_function(wrap_pyfunction!(parts::fit_colliders, module)?)
}
