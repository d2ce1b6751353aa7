//! The steps of a build, their keys, their scheduling and the output folder. Internal to `assetbuild`, with no
//! stable API.
//!
//! `load`, `inertia`, `collision` and `visual` work on one part and know no cache. `runner` puts the `caches` round any
//! step, `parts` schedules those four, `budgets` covers whole links, and `build` goes on through `assemble` and `emit`
//! to `output`. `scene` does so for each of its objects, and places them.

pub mod adoption;
mod assemble;
mod audit;
mod budgets;
mod build;
mod caches;
pub mod collision;
pub mod compare;
pub mod drafting;
mod emit;
mod explain;
mod freshness;
pub mod inertia;
mod ledger;
pub mod load;
mod manifest;
pub mod markdown;
mod output;
mod parts;
mod reading;
mod runner;
mod scene;
pub mod survey;
mod tasks;
pub mod view;
pub mod visual;
pub mod weighing;
mod whole;

pub use assemble::{LinkReport, PartReport, Report, only_density};
pub use build::{Built, Outcome, Session, on_threads};
pub use caches::CacheSettings;
pub use freshness::{Freshness, freshness};
pub use ledger::have_changed;
pub use manifest::{MANIFEST, Manifest};
pub use reading::Choices;
pub use runner::{Progress, Stage, Status, Step, SubjectKind, guarded};
pub use scene::{ObjectReport, SceneReport};
