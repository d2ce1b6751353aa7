//! Meshes, solids, mass properties, hulls and simplification. Internal to `assetbuild`, with no stable API.
//!
//! This crate knows no files. Lengths are in metres, and every result is the same at any thread count.

mod assembly;
pub mod collision;
mod color;
pub mod edges;
pub mod filling;
mod flux;
pub mod gap;
mod lanes;
pub mod lathe;
pub mod loose;
mod mass;
pub mod math;
mod mesh;
mod mirror;
mod packed;
pub mod repair;
pub mod rounds;
mod scan;
mod shape;
mod solid;
pub mod sweep;
pub mod touch;
mod tree;
pub mod visual;

pub use assembly::{Assembly, Body, DEEPEST_NESTING, Form, Image, Instance, MOST_INSTANCES, MOST_TRIANGLES, Siblings};
pub use color::Color;
pub use flux::Flux;
pub use mass::{MassProperties, Principal};
pub use math::{Affine, Bounds, Mat3, Pose, Quat, Vec2, Vec3};
pub use mesh::{Mapping, Mesh, Welder};
pub use mirror::Mirror;
pub use rounds::Round;
pub use shape::{Placed, Shape};
pub use solid::{NotSolid, Solid, TrueShape, signed_volume};
pub use tree::{BoxTree, TriangleTree};
