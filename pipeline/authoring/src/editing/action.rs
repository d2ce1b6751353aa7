//! What the page can ask for, as `viewer/src/editing/actions.ts` sends it.
//!
//! Figures are in SI. Parts are numbered through the links in turn, and a place on a part is in its link's frame.

use assetbuild_model::JointKind;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    /// A link that does not exist is added, on a fixed joint.
    MoveParts {
        parts: Vec<usize>,
        link: String,
    },
    /// Puts the joint that carries the link `child` on a seat.
    PlaceJoint {
        child: String,
        kind: JointKind,
        seat: Seat,
    },
    SetJointKind {
        joint: String,
        kind: JointKind,
    },
    SetParent {
        joint: String,
        parent: String,
    },
    SetActuator {
        joint: String,
        actuator: Option<String>,
    },
    SetMimic {
        joint: String,
        mimic: Option<Following>,
    },
    /// Makes the other direction positive.
    Flip {
        joint: String,
    },
    SetZero {
        joint: String,
        position: f64,
    },
    SetLimit {
        joint: String,
        end: End,
        position: f64,
    },
    /// Lets the range end where solids meet.
    SweepRange {
        joint: String,
    },
    /// There is a position for each joint.
    SavePose {
        name: String,
        positions: Vec<f64>,
    },
    AddFrame {
        name: String,
        seat: Seat,
        outward: Outward,
    },
    Paint {
        demand: Demand,
        dabs: Vec<Dab>,
    },
    Unpaint {
        parts: Vec<usize>,
    },
    /// The value is as the user typed it.
    SetProperty {
        target: Target,
        property: Property,
        value: String,
    },
    SetSetting {
        setting: Setting,
        value: String,
    },
    Rename {
        section: Section,
        name: String,
        new_name: String,
    },
    /// A link, or the child of a joint, is merged into its parent.
    Remove {
        section: Section,
        name: String,
    },
    /// Guesses are numbered as in the [`Summary`](super::Summary).
    AcceptGuesses {
        guesses: Vec<usize>,
    },
    RejectGuess {
        guess: usize,
    },
}

/// A point on a part, with a direction.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub part: usize,
    pub point: [f64; 3],
    pub axis: [f64; 3],
    /// If it is a bore or a shaft of a part of an assembly, its index among the rounds of that part.
    pub round: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Following {
    pub leader: String,
    /// As the user typed it.
    pub multiplier: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Lower,
    Upper,
}

/// The axis of a frame that points out of the surface.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outward {
    X,
    Z,
}

/// What the colliders must do within a painted shape.
#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "keep", rename_all = "snake_case")]
pub enum Demand {
    Tight { tolerance: f64 },
    Clear,
}

/// A sphere, or with a `length` a cylinder along `axis`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dab {
    pub part: usize,
    pub center: [f64; 3],
    pub radius: f64,
    pub length: Option<f64>,
    pub axis: Option<[f64; 3]>,
}

/// What gets a property.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Parts(Vec<usize>),
    Link(String),
    Defaults,
}

assetbuild_model::word_enum! {
    /// The keys of a part that decide its mass.
    pub enum Property {
        Material = "material",
        Mass = "mass",
        Wall = "wall",
        Infill = "infill",
        /// Only a rule of an assembly has it.
        Role = "role",
    }
}

assetbuild_model::word_enum! {
    /// The keys that a draft guesses for the whole robot.
    pub enum Setting {
        Base = "base",
        Up = "up",
        Forward = "forward",
    }
}

assetbuild_model::word_enum! {
    /// The sections of a recipe whose entries the page names.
    pub enum Section {
        Links = "links",
        Joints = "joints",
        Frames = "frames",
        Poses = "poses",
    }
}
