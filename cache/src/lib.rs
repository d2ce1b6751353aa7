//! A content-addressed store for the results of steps. Internal to `assetbuild`, with no stable API.
//!
//! It knows nothing of robots. Everything read from it is verified, and what is damaged counts as missing.

mod change;
mod digest;
mod key;
mod reads;
mod remote;
mod store;
mod upkeep;

pub use change::{Change, changes};
pub use digest::Digest;
pub use key::Key;
pub use reads::Reads;
pub use remote::{Fault, Remote, RemoteSettings, TRANSFERS};
pub use store::{Cache, Record};
pub use upkeep::{Contents, Tally};
