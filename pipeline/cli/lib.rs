//! Builds URDF, MJCF and USD robot models that agree, from a YAML recipe and STEP or mesh files.
//!
//! This is the library behind the `assetbuild` command and its Python module. Every figure is in SI, and nothing here
//! prints. A function returns its warnings with its result, or else an [`Error`] with all that it found wrong.
//!
//! | For | Call |
//! | --- | --- |
//! | A recipe | [`build`], [`build_scenes`] or [`check`] |
//! | A URDF, MJCF, SDFormat or USD file | [`check`] or [`convert`] |
//! | An assembly that has no recipe yet | [`draft`] |
//! | One part, in a file or in memory | [`measure`], [`mesh`] or [`fit_colliders`] |
//!
//! ```
//! use assetbuild::{BuildOptions, MeasureOptions};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (out, cache) = (folder.path().join("build"), folder.path().join("cache"));
//! let options = BuildOptions::new().out(out).cache_dir(cache);
//! let model = assetbuild::build("recipes/arm.yaml", &options)?;
//! assert!(model.path.join("arm.urdf").is_file());
//!
//! let aluminium = MeasureOptions::with_density(2700.0);
//! let part = assetbuild::measure("assets/arm/forearm.step", &aluminium)?;
//! assert!(part.mass < model.mass);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod library;

// The command. It is here, and not in the binary, so that the Python module can run it too.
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

#[doc(hidden)]
pub mod internal;

pub use library::build_options::{BuildOptions, Format};
pub use library::building::{Model, Recipe, Scene, SceneSet, build, build_scenes, check};
pub use library::converting::{Actuators, Base, ConvertOptions, convert};
pub use library::drafting::{Axis, Draft, DraftOptions, draft};
pub use library::fitting::{ColliderMethod, ColliderOptions, Colliders, Primitive, Shape, fit_colliders};
pub use library::geometry::{Geometry, Mesh};
pub use library::measuring::{Fill, MeasureOptions, Measurement, Overlap, measure};
pub use library::meshing::{MeshOptions, Tessellation, mesh};
pub use library::messages::{Error, Message};
pub use library::observer::{Observer, Progress};
