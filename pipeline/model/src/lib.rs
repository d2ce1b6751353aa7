//! The resolved robot, its kinematics and its checks. Internal to `assetbuild`, with no stable API.
//!
//! Everything is in SI, and knows no file format.

mod assets;
mod diagnostic;
mod names;
mod number;
mod robot;
mod self_collision;
mod tree;

pub use assets::{Assets, MeshAsset, MeshFormat, MeshRole};
pub use diagnostic::{Diagnostic, Place, Severity};
pub use names::Names;
pub use number::{counted, in_millimetres, in_volume_units, in_weight_units, significant};
pub use robot::{Base, Collider, Contact, Frame, Geometry, Joint, JointKind, Link, NamedPose, Robot, Servo, Visual};
pub use self_collision::{Pair, PairRules, Reason, Touch, find_pairs};
pub use tree::Tree;
