//! A contact that sinks in by less than a millimetre under a given load, and does not chatter under any lighter one.
//!
//! At rest, a contact of impedance d sinks in by a·(1 − d)/k, where a is the force over the mass of the lighter body and
//! k is the stiffness of its `solref`. So a light object in a strong grip needs an impedance very near 1. But a contact
//! that is so hard from the first touch makes a sliding foot hop, and one whose impedance rises steeply with depth
//! rattles. Here 1 − d falls about exponentially with depth, by no more than the time step can follow.

use assetbuild_model::{STEPS_IN_TIME_CONSTANT, significant};

use super::timing::stiff_reference;
use crate::xml::{Attributes, attributes};

/// How deep the greatest load is to press a contact, in metres. The rest of the millimetre is for impacts.
const DEPTH: f64 = 7e-4;
/// 1 − d at the highest impedance that MuJoCo takes.
const LEAST_GIVE: f64 = 1e-4;
/// With this `width` in metres and this `power`, and a midpoint near the surface, 1 − d falls to a hundredth at `DEPTH`.
/// Beyond about a thousandth the contact would rattle.
const WIDTH: f64 = 0.0034;
const POWER: f64 = 20.0;
/// This share of the width is as near the surface as MJX and MuJoCo Warp allow. They raise it to the power in 32 bits.
const MIDPOINT: f64 = 0.012;
/// The most that 1 − d is at the first touch. A support starts very soft, so that it slides smoothly. Any other surface
/// starts at MuJoCo's usual impedance or above, so that a lightly held object does not creep.
const MOST_GIVE_OF_SUPPORT: f64 = 0.95;
const MOST_GIVE: f64 = 0.05;

#[derive(Clone, Copy, PartialEq)]
pub struct Firmness {
    /// The time step, in seconds.
    step: f64,
    /// How much more 1 − d is at the first touch than deep inside.
    give: f64,
}

impl Firmness {
    /// For a foot, a wheel or the ground. `load` is the greatest force over the mass that it acts on, in m/s².
    pub fn of_support(load: f64, step: f64) -> Self {
        Self::new(load, step, MOST_GIVE_OF_SUPPORT)
    }

    /// For any other surface.
    pub fn of_grip(load: f64, step: f64) -> Self {
        Self::new(load, step, MOST_GIVE)
    }

    fn new(load: f64, step: f64, most_give: f64) -> Self {
        let give_at_depth = stiffness(step) * DEPTH / load;
        let share_left = libm::pow(1.0 - DEPTH / WIDTH, POWER) / libm::pow(1.0 - MIDPOINT, POWER - 1.0);
        let give = (give_at_depth - LEAST_GIVE) / share_left;
        Self { step, give: give.clamp(0.0, most_give) }
    }

    pub fn attributes(self) -> Attributes {
        let [first, deepest] = [LEAST_GIVE + self.give, LEAST_GIVE].map(|give| significant(1.0 - give, 4));
        attributes![
            "solref" => stiff_reference(self.step),
            "solimp" => format!("{first} {deepest} {WIDTH} {MIDPOINT} {POWER}"),
        ]
    }
}

/// The stiffness of the stiffest `solref` at a time step, in 1/s².
fn stiffness(step: f64) -> f64 {
    let time_constant = STEPS_IN_TIME_CONSTANT * step;
    1.0 / (time_constant * time_constant)
}

/// The lightest mass that one contact holds within a millimetre under `force`, in kg.
pub fn lightest_held(force: f64, step: f64) -> f64 {
    const MILLIMETRE: f64 = 1e-3;
    force * LEAST_GIVE / (stiffness(step) * MILLIMETRE)
}
