//! Figures without the noise of the program that exported them.

use assetbuild_geometry::math::{rotation_from_rpy, rpy_from_rotation, trace};
use assetbuild_geometry::{MassProperties, Mat3, Pose, Quat, Vec3};
use assetbuild_model::significant;

use super::text::{Entries, Item, list, plain};

/// The digits that tell any two 64-bit floats apart.
const ALL_DIGITS: usize = 17;
/// A figure with a unit is rounded already. So many more digits keep it whole, and drop the noise of converting it.
const EXTRA_DIGITS_WITH_UNIT: usize = 3;
/// Angles are wrapped so far above -180 deg, in radians, so that a half turn is always written as 180 deg.
const HALF_TURN_MARGIN: f64 = 1e-4;

/// How finely figures are written.
#[derive(Clone, Copy)]
pub struct Figures {
    digits: usize,
    /// Lengths, angles and directions are rounded to one part in so many of their SI unit, and tensors of their trace.
    steps_in_a_unit: f64,
    /// An angle this near to a tenth of a degree is written as that, in radians.
    angle_noise: f64,
}

impl Figures {
    /// For what a program exported: the digits of a 32-bit float, and 1.5708 for a right angle.
    pub const TIDY: Self = Self { digits: 7, steps_in_a_unit: 1e7, angle_noise: 5e-6 };
    /// For a length that was measured on a mesh, to a hundredth of a millimetre.
    pub const MEASURED: Self = Self { steps_in_a_unit: 1e5, ..Self::TIDY };
    /// For a model that must move as before, where even the seventh digit shows within a second.
    pub const WHOLE: Self = Self { digits: 12, steps_in_a_unit: 1e12, angle_noise: 1e-12 };

    fn with_unit(self, value: f64, unit: &str) -> Item {
        if value == 0.0 {
            plain(0)
        } else {
            plain(format!("{} {unit}", significant(value, self.digits + EXTRA_DIGITS_WITH_UNIT)))
        }
    }

    /// Whether two figures differ only as the rounding of a model's file makes them.
    pub fn are_alike(self, one: f64, other: f64) -> bool {
        (one - other).abs() <= 2.0 * self.angle_noise * other.abs()
    }

    pub fn number(self, value: f64) -> Item {
        plain(significant(value, self.digits))
    }

    pub fn nonzero(self, value: f64) -> Option<Item> {
        if value == 0.0 { None } else { Some(self.number(value)) }
    }

    /// A length in millimetres.
    pub fn length(self, metres: f64) -> Item {
        self.with_unit((metres * self.steps_in_a_unit).round() / (self.steps_in_a_unit / 1e3), "mm")
    }

    pub fn mass(self, kilograms: f64) -> Item {
        let rounded: f64 = significant(kilograms, self.digits).parse().unwrap_or(kilograms);
        if rounded < 1.0 { self.with_unit(rounded * 1e3, "g") } else { self.with_unit(rounded, "kg") }
    }

    pub fn angle(self, radians: f64) -> Item {
        match in_tenths_of_degrees(radians) {
            degrees if (degrees.to_radians() - radians).abs() <= self.angle_noise => self.with_unit(degrees, "deg"),
            _ => self.with_unit((radians * self.steps_in_a_unit).round() / self.steps_in_a_unit, "rad"),
        }
    }

    pub fn position(self, value: f64, slides: bool) -> Item {
        if slides { self.length(value) } else { self.angle(value) }
    }

    pub fn point(self, point: Vec3) -> Item {
        list(point.to_array().map(|each| self.length(each)))
    }

    pub fn direction(self, axis: Vec3) -> Item {
        let named = crate::units::AXES.iter().find(|(_, own)| own.abs_diff_eq(axis, self.angle_noise));
        named.map_or_else(
            || {
                list(
                    axis.to_array()
                        .map(|part| self.number((part * self.steps_in_a_unit).round() / self.steps_in_a_unit)),
                )
            },
            |(name, _)| plain(name),
        )
    }

    /// The roundest roll, pitch and yaw that give a rotation.
    ///
    /// Near a pitch of 90°, noise alone decides how the turn is split between roll and yaw.
    pub fn rpy(self, rotation: Quat) -> Item {
        let own = rpy_from_rotation(rotation);
        let upright = Vec3::new(own.x - own.y.signum() * own.z, own.y.signum() * std::f64::consts::FRAC_PI_2, 0.0);
        let is_near =
            |rpy: &Vec3| 2.0 * (rotation_from_rpy(*rpy).inverse() * rotation).xyz().length() <= 2.0 * self.angle_noise;
        let round = |rpy: Vec3| rpy.map(|angle| in_tenths_of_degrees(angle).to_radians());
        let chosen = [round(upright), round(own), upright].into_iter().find(is_near).unwrap_or(own);
        let turn = std::f64::consts::TAU;
        list(
            chosen.to_array().map(|each| self.angle(libm::remainder(each - HALF_TURN_MARGIN, turn) + HALF_TURN_MARGIN)),
        )
    }

    pub fn pose(self, pose: &Pose) -> Entries {
        let unless_zero = |item: Item| Some(item).filter(|item| *item != list([0, 0, 0].map(plain)));
        Entries::default()
            .with("xyz", unless_zero(self.point(pose.translation)))
            .with("rpy", unless_zero(self.rpy(pose.rotation)))
    }

    /// A part's `inertial`. A flat body is on the edge of what is possible, and needs more digits to stay within it.
    pub fn inertial(self, body: &MassProperties) -> Item {
        let noise = trace(&body.inertia) / self.steps_in_a_unit;
        let rounded = |digits: usize| {
            let entry = |value: f64| {
                if value.abs() < noise && digits == self.digits {
                    0.0
                } else {
                    significant(value, digits).parse().unwrap_or(value)
                }
            };
            Mat3::from_cols_array(&body.inertia.to_cols_array().map(entry))
        };
        let tensor = (self.digits..ALL_DIGITS)
            .map(rounded)
            .find(|&inertia| MassProperties { inertia, ..*body }.is_physical())
            .unwrap_or(body.inertia);
        let [[xx, xy, xz], [_, yy, yz], [.., zz]] = tensor.to_cols_array_2d();
        let entries = [("ixx", xx), ("iyy", yy), ("izz", zz), ("ixy", xy), ("ixz", xz), ("iyz", yz)].into_iter();
        let entries: Entries = entries
            .filter(|(_, value)| *value != 0.0)
            .map(|(key, value)| (key.into(), plain(format!("{value:e}"))))
            .collect();
        let has_products = entries.0.len() > 3;
        let products = if has_products { Some(plain("negative")) } else { None };
        let head =
            Entries::default().with("mass", self.mass(body.mass)).with("center_of_mass", self.point(body.center));
        head.with("inertia", entries.map()).with("products", products).map()
    }
}

fn in_tenths_of_degrees(radians: f64) -> f64 {
    (radians.to_degrees() * 10.0).round() / 10.0
}
