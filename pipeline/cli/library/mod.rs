//! The public functions and their types, which later releases must keep. `lib.rs` exports them.

pub mod build_options;
pub mod building;
pub mod converting;
pub mod drafting;
pub mod fitting;
pub mod geometry;
pub mod measuring;
pub mod meshing;
pub mod messages;
pub mod observer;
pub mod work;
