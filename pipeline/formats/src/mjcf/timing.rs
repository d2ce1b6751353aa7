//! The attributes whose values depend on the time step, which is in seconds.

use assetbuild_model::STEPS_IN_TIME_CONSTANT;

use crate::text::{number, numbers};
use crate::xml::{Attributes, attributes};

/// The `solimp` of a constraint that is not to give. With MuJoCo's own, a light linkage gives by millimetres.
/// The `mimic-soft` check assumes its second figure.
pub const STIFF_IMPEDANCE: &str = "0.999 0.9999 0.0001";
/// A delay's buffer still has room if the user makes the time step this many times shorter.
const STEP_HEADROOM: f64 = 4.0;

/// The `solref` of a constraint that is as stiff as the time step allows, and critically damped.
pub fn stiff_reference(step: f64) -> String {
    numbers([STEPS_IN_TIME_CONSTANT * step, 1.0])
}

/// The attributes of an equality that is not to give.
pub fn stiff_equality(step: f64) -> Attributes {
    attributes!["solref" => stiff_reference(step), "solimp" => STIFF_IMPEDANCE]
}

/// The attributes of a control or a reading that comes `delay` seconds late.
pub fn delayed(delay: f64, step: f64) -> Attributes {
    if delay > 0.0 {
        attributes!["delay" => number(delay), "nsample" => (STEP_HEADROOM * delay / step).ceil() + 2.0]
    } else {
        Vec::new()
    }
}
