//! Schedules cached steps, compiles a robot or a scene, and writes its files. Internal to `assetbuild`, with no stable
//! API.
//!
//! Each module uses only those above it in the list below. A test holds them to that order.

// What a step is, and how one is run or found in a cache.
mod step;
mod travel;

mod log;

mod caches;

mod runner;

mod explain;

// The steps that work on one part or one link.
mod geometry;

// From those results to a robot, and from a robot to its files.
mod assemble;

mod provenance;

mod compile;

mod drawing;

mod emit;

// The one way in which any command writes a file.
pub mod output;

// From a file to a recipe, and from a scene's recipe to its files.
mod reading;

mod scene;

// What a caller asks for: a build, a check, a manifest or something to look at.
mod built;

mod ledger;

mod session;

mod freshness;

mod preview;

pub use built::Built;
pub use caches::CacheSettings;
pub use freshness::{Freshness, freshness};
pub use ledger::have_changed;
pub use log::Outcome;
pub use preview::{Extras, Sketch};
pub use reading::Choices;
pub use scene::{ObjectReport, SceneReport};
pub use session::Session;
pub use step::{Stage, Step, SubjectKind};
