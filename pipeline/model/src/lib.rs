//! The resolved robot, its kinematics and its checks. Internal to `assetbuild`, with no stable API.
//!
//! Everything is in SI, and knows no file format.

mod actuator;
mod assets;
mod catalogue;
pub mod checks;
mod code;
mod contacts;
mod diagnostic;
mod followers;
mod joint;
mod loops;
mod mass_matrix;
mod names;
mod number;
mod outputs;
mod passthrough;
mod progress;
mod renumbering;
mod robot;
mod self_collision;
mod sensor;
mod setting;
mod simulation;
mod statics;
mod tendon;
mod tree;
mod words;
mod world;

pub use actuator::{Actuator, ActuatorKind, Assumed, Compliance, Driven, Driver, Servo};
pub use assets::{Assets, MeshAsset, MeshFormat, MeshRole, OriginalMesh};
pub use catalogue::{Citation, Datasheet, Product, Rating};
pub use code::Code;
pub use contacts::{ContactLoads, ContactRole, PATCH_RADIUS};
pub use diagnostic::{Diagnostic, Place, Severity, Via, has_errors};
pub use followers::{Follower, LinearLinkages};
pub use joint::{Compound, FreeTravel, Joint, JointKind, MeetingParts, Mimic, Spring, position_of};
pub use loops::{Gap, Linkages, Loop, LoopKind};
pub use names::{Names, name_fault, suits_windows};
pub use number::{counted, in_millimetres, in_volume_units, in_weight_units, listed, significant};
pub use outputs::{Format, Outputs, Package};
pub use passthrough::{MjcfAttributes, MjcfSection, Passthrough};
pub use progress::{Event, Progress, StepStatus, Unwatched};
pub use renumbering::Renumbering;
pub use robot::{Base, Collider, Contact, Frame, Geometry, Group, Link, NamedPose, Omission, Robot, StandIn, Visual};
pub use self_collision::{Pair, PairRules, Reason, Touch, find_pairs};
pub use sensor::{Sensor, SensorKind};
pub use setting::Setting;
pub use simulation::{ConstraintSolver, Contacts, STEPS_IN_TIME_CONSTANT, Simulation, TimeIntegrator};
pub use statics::GRAVITY;
pub use tendon::{Route, Tendon};
pub use tree::Tree;
pub use world::{Camera, Labels, Light, LightKind, Thing, World};
