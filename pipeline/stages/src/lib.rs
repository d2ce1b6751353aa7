//! The steps of a build, their keys, their scheduling and the output folder. Internal to `assetbuild`, with no
//! stable API.
//!
//! `load`, `inertia`, `collision` and `visual` work on one part and know no cache. `runner` puts the cache round any
//! step, `parts` schedules those four, `budgets` covers whole links, and `build` goes on through `assemble` and `emit` to `output`.

mod assemble;
mod audit;
mod budgets;
mod build;
pub mod collision;
mod emit;
pub mod inertia;
pub mod load;
mod output;
mod parts;
mod runner;
pub mod visual;
pub mod weighing;

pub use assemble::{LinkReport, PartReport, Report, only_density};
pub use build::{Built, Choices, Outcome, Session, default_cache_dir, on_threads};
pub use runner::{Progress, Stage, Status, Step, guarded};
