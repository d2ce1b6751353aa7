//! Makes recipes: drafts one from an assembly, turns a model into one, and writes and edits their YAML. Internal to
//! `assetbuild`, with no stable API.

pub mod drafting;
pub mod editing;
pub mod models;
mod paths;
pub mod yaml;
