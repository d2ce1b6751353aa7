//! The unit and up axis that an `<asset>` states for its element and everything within it.

use assetbuild_geometry::{Affine, Mat3, Vec3};
use roxmltree::Node;

use super::document::{child, fault};
use crate::Result;
use crate::read::text::number;

/// An asset should be the first child of its element. It is sought among this many, as a library may have a million.
const LATEST_ASSET: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub struct Convention {
    /// Metres in one length.
    pub unit: f64,
    pub up: Vec3,
}

/// What tells conventions apart in a map.
pub type ConventionKey = [u64; 3];

impl Convention {
    /// What holds where a file states nothing.
    pub const DEFAULT: Self = Self { unit: 1.0, up: Vec3::Y };

    /// The convention within an element that is used where this one holds.
    pub fn within(mut self, element: Node) -> Result<Self> {
        if let Some(library) = element.parent_element()
            && library.tag_name().name().starts_with("library_")
        {
            self = self.restated_by(library)?;
        }
        self.restated_by(element)
    }

    fn restated_by(mut self, element: Node) -> Result<Self> {
        let mut candidates = element.children().filter(Node::is_element).take(LATEST_ASSET);
        let Some(asset) = candidates.find(|inner| inner.has_tag_name("asset")) else { return Ok(self) };
        if let Some(unit) = child(asset, "unit")
            && let Some(meter) = unit.attribute("meter")
        {
            let metres = number(meter.trim().as_bytes()).ok().filter(|&metres| metres > 0.0);
            self.unit = metres.ok_or_else(|| fault(unit, "the unit is not a positive number"))?;
        }
        match child(asset, "up_axis").and_then(|axis| axis.text()).map(str::trim) {
            Some("X_UP") => self.up = Vec3::X,
            Some("Y_UP") => self.up = Vec3::Y,
            Some("Z_UP") => self.up = Vec3::Z,
            _ => {}
        }
        Ok(self)
    }

    /// From coordinates in this convention to those in another, or `None` if the two are the same.
    pub fn conversion_to(self, other: Self) -> Option<Affine> {
        let linear = other.axes() * self.axes().transpose() * (self.unit / other.unit);
        (self != other).then(|| Affine::from_mat3(linear))
    }

    pub fn key(self) -> ConventionKey {
        [self.unit, self.up.x, self.up.y].map(f64::to_bits)
    }

    /// The directions that the specification calls right, up and in.
    fn axes(self) -> Mat3 {
        let right = if self.up == Vec3::X { Vec3::NEG_Y } else { Vec3::X };
        Mat3::from_cols(right, self.up, right.cross(self.up))
    }
}
