//! What can be compared of two manifests. A model's file says less than a recipe, and an old manifest less than a new.

use assetbuild_model::{Code, Format};

use super::Subject;
use crate::Manifest;

/// A smaller share of a figure is rounding, and so is a smaller length in metres or angle in radians.
const NOISE: f64 = 1e-7;
/// The same in a model's own file, which may have six digits or 32-bit floats.
const FILE_NOISE: f64 = 2e-5;

/// These fields follow from others that are compared, or describe no physics.
const DERIVED: [&str; 9] = [
    "inputs",
    "density",
    "has_measured_center",
    "generated",
    "shares_load",
    "visual",
    "triangles",
    "free_travel",
    "volume_error",
];
/// A model's file does not hold these fields, or holds only their effect.
const NOT_IN_FILES: [&str; 8] =
    ["parts", "collider_digest", "collision", "gear_ratio", "efficiency", "product", "servo", "overlap"];
/// Each format states these fields in its own way or not at all, so only models of the same origin can be compared.
const OF_ONE_FORMAT: [&str; 5] = ["start", "reference", "passthrough", "collider_attributes", "contacts"];

/// The first revision of the manifest that records a field.
fn first_revision(kind: Subject, field: &str) -> u64 {
    match (kind, field) {
        (Subject::Tendon, "armature") | (_, "start" | "reference" | "passthrough" | "collider_attributes") => 1,
        (Subject::Model, "contacts") | (Subject::Actuator, "product" | "servo") => 2,
        (Subject::Link, "overlap") => 3,
        _ => 0,
    }
}

pub(super) struct Scope {
    /// The format of each side's file, or `None` for a recipe.
    origins: [Option<Format>; 2],
    /// The older of the two manifests' revisions.
    revision: u64,
    is_base_guessed: bool,
}

impl Scope {
    pub fn of(before: &Manifest, after: &Manifest) -> Self {
        let mut findings = before.findings.iter().chain(&after.findings);
        Self {
            origins: [before.converted_from, after.converted_from],
            revision: before.manifest_revision.min(after.manifest_revision),
            is_base_guessed: findings.any(|finding| finding.code == Code::BaseGuessed),
        }
    }

    /// Whether either side was read from a URDF, MJCF or USD file.
    pub fn has_model_file(&self) -> bool {
        self.origins != [None, None]
    }

    pub fn noise(&self) -> f64 {
        if self.has_model_file() { FILE_NOISE } else { NOISE }
    }

    /// A finding that the older side did not look for is no change.
    pub fn covers_finding(&self, code: Code) -> bool {
        match code {
            Code::LinksOverlap | Code::SpeedUnlimited => self.revision >= 2,
            Code::PartsOverlap => self.revision >= 3,
            _ => true,
        }
    }

    pub fn covers_subject(&self, kind: Subject) -> bool {
        match kind {
            Subject::Part | Subject::Finding => !self.has_model_file(),
            Subject::Group => !self.has_model_file() && self.revision >= 1,
            _ => true,
        }
    }

    /// The order of joints, actuators and sensors numbers them. That of the other lists means nothing.
    pub fn covers_order(&self, kind: Subject) -> bool {
        match kind {
            Subject::Actuator => true,
            // Each format has an order of its own for these.
            Subject::Joint | Subject::Sensor => !self.has_model_file(),
            _ => false,
        }
    }

    /// `field` is a field of an entry, and not one nested further in.
    pub fn covers_field(&self, kind: Subject, field: &str) -> bool {
        if DERIVED.contains(&field) || self.revision < first_revision(kind, field) {
            return false;
        }
        if NOT_IN_FILES.contains(&field) {
            return !self.has_model_file();
        }
        if OF_ONE_FORMAT.contains(&field) {
            return self.origins[0] == self.origins[1];
        }
        match (kind, field) {
            (Subject::Model, "base") => !self.is_base_guessed,
            (Subject::Model, "simulation") => self.origins.iter().flatten().all(|&format| format == Format::Mjcf),
            _ => true,
        }
    }
}
