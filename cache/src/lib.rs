//! A content-addressed store for the results of steps. Internal to `assetbuild`, with no stable API.
//!
//! It knows nothing of robots. Everything read from it is verified, and what is damaged counts as missing.

mod digest;
mod key;
mod store;

pub use digest::Digest;
pub use key::Key;
pub use store::{Cache, Record};
