//! Why a joint is thought to be one, and how sure a guess is.

use serde::Serialize;

/// The doubtful sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Confidence {
    Doubtful,
    Likely,
    Sure,
}

/// What speaks for a guess.
#[derive(Clone, Debug)]
pub struct Reason {
    pub confidence: Confidence,
    /// A few words, with no full stop.
    pub evidence: String,
}

impl Reason {
    pub fn new(confidence: Confidence, evidence: impl Into<String>) -> Self {
        Self { confidence, evidence: evidence.into() }
    }
}

/// What speaks for a joint, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Two bodies only share a hole or a clamped rod. That is a joint only within a linkage.
    Hole,
    RoundedEnd,
    Turntable,
    Profile,
    Knuckles,
    Journal,
    Linkage,
    Rollers,
    Rods,
    /// The user keeps the two apart, and they share no axis.
    Parted,
    /// The user keeps the two apart, and they share this axis.
    Stated,
    /// Two sets of knuckles lie on one line.
    Lid,
    Rail,
    Teeth,
    Wheel,
    /// A block that may be a motor has a circle of bolts within a boss.
    Flange,
    Bearing,
    Motor,
}

impl Evidence {
    /// Whether the joint stands even if the solids say that it cannot move. CAD is often that careless.
    pub fn is_strong(self) -> bool {
        self >= Self::Parted
    }

    pub fn reason(self) -> Reason {
        let (confidence, evidence) = match self {
            Self::Hole => (Confidence::Doubtful, "they share only a hole"),
            Self::RoundedEnd => (Confidence::Doubtful, "one pin, with an end that is rounded about it"),
            Self::Turntable => (Confidence::Doubtful, "round faces bear on each other, with no bolt between them"),
            Self::Profile => (Confidence::Doubtful, "it grips a profile, and is free to run along it"),
            Self::Knuckles => (Confidence::Likely, "one lies between the knuckles of the other, and is free to turn"),
            Self::Journal => (Confidence::Likely, "a shaft runs in a bore, and is free to turn"),
            Self::Linkage => (Confidence::Sure, "a pin of a linkage that can move"),
            Self::Rollers => (Confidence::Likely, "rollers run on both sides of a profile"),
            Self::Rods => (Confidence::Likely, "it runs on rods that it is not clamped to"),
            Self::Lid => (Confidence::Sure, "two sets of knuckles lie on one line"),
            Self::Rail => (Confidence::Sure, "a carriage on a rail"),
            Self::Teeth => (Confidence::Sure, "its teeth or its thread drive another part"),
            Self::Wheel => (Confidence::Sure, "a wheel on its axle"),
            Self::Flange => (Confidence::Doubtful, "it sits on the boss of a block that looks like a motor"),
            Self::Bearing => (Confidence::Sure, "it runs in a bearing"),
            Self::Motor => (Confidence::Sure, "it is on a motor's output"),
            Self::Parted => {
                (Confidence::Doubtful, "they must move apart but share no axis, so this is where they touch")
            }
            Self::Stated => (Confidence::Likely, "they must move apart, and share this axis"),
        };
        Reason::new(confidence, evidence)
    }
}
