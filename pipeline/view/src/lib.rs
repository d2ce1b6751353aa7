//! A robot as a web page or a picture. Internal to `assetbuild`, with no stable API.
//!
//! A [`Scene`] holds everything as placed triangles, markers too, so that `page` and `picture` show the same.

mod covering;
mod findings;
mod markers;
pub mod page;
mod palette;
pub mod picture;
mod scene;
mod standoff;
mod view;

pub use findings::Finding;
pub use palette::{CLEAR, TIGHT, distinct_color};
pub use scene::{Colliders, Cylinder, Item, Layer, Part, Scene, Surface};
pub use view::View;
