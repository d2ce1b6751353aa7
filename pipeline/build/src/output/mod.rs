//! The one way in which a command writes a file. It replaces only what we wrote or what the user named, and never an
//! input. Each file appears whole or not at all.
//!
//! A [`Guard`] decides. It writes single files itself, and `folder` asks it before replacing a model's folder.

mod folder;
mod guard;
#[cfg_attr(windows, path = "locks_on_windows.rs")]
mod locks;

pub(crate) use folder::{add_shared_files, is_staging, publish, refuse_inputs_within};
pub use guard::{Guard, OutputFile, Replaces};
