//! Adaptive integration along one parameter, with an estimate of its error.
//!
//! The nested rules of 3, 7 and 15 points are those of Patterson, "The optimum addition of points to quadrature
//! formulae" (1968). The error that is stated for a rule is its difference from the one before, which is far less exact.

use std::collections::VecDeque;

use assetbuild_geometry::Flux;

/// The points of the rules between −1 and 1. Each rule takes as many from the start as it has weights.
const POINTS: [f64; 8] = [
    0.0,
    0.774_596_669_241_483_4,
    0.434_243_749_346_802_6,
    0.960_491_268_708_020_3,
    0.223_386_686_428_966_9,
    0.621_102_946_737_226_4,
    0.888_459_232_872_257,
    0.993_831_963_212_755,
];
/// Every point but the first stands for its negative too.
const RULES: [&[f64]; 3] = [
    &[8.0 / 9.0, 5.0 / 9.0],
    &[0.450_916_538_658_474_1, 0.268_488_089_868_333_4, 0.401_397_414_775_962_2, 0.104_656_226_026_467_3],
    &[
        0.225_510_499_798_206_7,
        0.134_415_255_243_784_2,
        0.200_628_529_376_989,
        0.051_603_282_997_079_7,
        0.219_156_858_401_587_5,
        0.171_511_909_136_391_4,
        0.092_927_195_315_124_5,
        0.017_001_719_629_940_3,
    ],
];
/// The shares of the way from 0 to 1 at which the mean of a cubic is the mean of two samples.
pub const CUBIC_SAMPLES: [f64; 2] = [0.211_324_865_405_187_1, 0.788_675_134_594_812_9];
/// An integral may halve this many stretches, and one more for each that it starts with. What is still missed then
/// shows in its error.
const SPARE_HALVINGS: usize = 24;
/// So many stretches may be integrated as one.
const FEWEST_JOINED: usize = 3;
const MOST_JOINED: usize = 10;
/// A difference below this share of an integral is rounding.
const ROUNDING: f64 = 1e-12;

/// How exact an integral should be.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// In m³.
    pub volume: f64,
    /// How far the surface reaches from the origin of its moments, which makes them comparable with a volume.
    pub reach: f64,
}

impl Allowance {
    pub fn times(self, share: f64) -> Self {
        Self { volume: self.volume * share, ..self }
    }
}

/// The integral from the first of the rising `stations` to the last. The integrand should be smooth between them.
pub fn integrate(stations: &[f64], allowance: Allowance, mut integrand: impl FnMut(f64) -> Flux) -> Flux {
    let length = stations[stations.len() - 1] - stations[0];
    let mut attempt =
        |[low, high]: [f64; 2]| over_stretch([low, high], allowance.times((high - low) / length), &mut integrand);
    let mut total = Flux::ZERO;
    let mut unsettled = VecDeque::new();
    let mut joins_stretches = true;
    let mut rest = stations;
    while rest.len() > 1 {
        let count = if joins_stretches { joinable(rest) } else { 1 };
        let (flux, is_settled) = attempt([rest[0], rest[count]]);
        if is_settled {
            total.add(&flux, 1.0);
        } else if count > 1 {
            joins_stretches = false;
            continue;
        } else {
            unsettled.push_back(([rest[0], rest[1]], flux));
        }
        rest = &rest[count..];
    }
    let mut halvings_left = SPARE_HALVINGS + stations.len();
    while let Some(([low, high], rough)) = unsettled.pop_front() {
        if halvings_left == 0 {
            total.add(&rough, 1.0);
            continue;
        }
        halvings_left -= 1;
        for half in [[low, low.midpoint(high)], [low.midpoint(high), high]] {
            match attempt(half) {
                (flux, true) => total.add(&flux, 1.0),
                (flux, false) => unsettled.push_back((half, flux)),
            }
        }
    }
    total
}

/// How many stretches from the start to try as one. The many knots of a fitted spline seldom matter, but no feature
/// between them may be so short that the points of a rule all miss it.
fn joinable(stations: &[f64]) -> usize {
    let mut shortest_pair = f64::INFINITY;
    let mut count = 1;
    for next in 2..stations.len().min(MOST_JOINED + 1) {
        shortest_pair = shortest_pair.min(stations[next] - stations[next - 2]);
        if stations[next] - stations[0] > MOST_JOINED as f64 * shortest_pair {
            break;
        }
        count = next;
    }
    if count < FEWEST_JOINED { 1 } else { count }
}

/// The integral by the first rule that keeps to the allowance or else by the last, and whether it does.
fn over_stretch([low, high]: [f64; 2], allowance: Allowance, integrand: &mut impl FnMut(f64) -> Flux) -> (Flux, bool) {
    let middle = low.midpoint(high);
    let half = (high - low) / 2.0;
    let mut sums = [Flux::ZERO; RULES.len()];
    let mut sampled = 0;
    for rule in 1..RULES.len() {
        for (index, point) in POINTS.iter().enumerate().take(RULES[rule].len()).skip(sampled) {
            let mut sample = integrand(middle + half * point);
            if index > 0 {
                sample.add(&integrand(middle - half * point), 1.0);
            }
            for (sum, weights) in sums.iter_mut().zip(RULES) {
                if let Some(weight) = weights.get(index) {
                    sum.add(&sample, half * weight);
                }
            }
        }
        sampled = RULES[rule].len();
        let error = sums[rule].distance(&sums[rule - 1], allowance.reach);
        let is_settled = error <= allowance.volume.max(ROUNDING * sums[rule].distance(&Flux::ZERO, allowance.reach));
        sums[rule].error += error;
        if is_settled {
            return (sums[rule], true);
        }
    }
    (sums[RULES.len() - 1], false)
}

#[cfg(test)]
mod tests {
    use assetbuild_geometry::Vec3;

    use super::*;

    /// The volume of this flux is the value.
    fn as_flux(value: f64) -> Flux {
        Flux::through(Vec3::X, Vec3::X * 3.0 * value)
    }

    #[test]
    fn each_rule_is_exact_to_its_degree() {
        for (weights, degree) in RULES.into_iter().zip([4, 10, 22]) {
            for power in (0..=degree).step_by(2) {
                let term = |index: usize| weights[index] * libm::pow(POINTS[index], f64::from(power));
                let sum = term(0) + 2.0 * (1..weights.len()).map(term).sum::<f64>();
                assert!((sum - 2.0 / f64::from(power + 1)).abs() < 1e-14, "power {power}");
            }
        }
    }

    #[test]
    fn the_stated_error_holds_at_a_kink_and_at_an_endless_slope() {
        let allowance = Allowance { volume: 1e-7, reach: 1.0 };
        let kink = integrate(&[0.0, 1.0], allowance, |t| as_flux((t - 0.3).abs()));
        let root = integrate(&[0.0, 1.0], allowance, |t| as_flux(t.sqrt()));
        for (flux, exact) in [(kink, 0.29), (root, 2.0 / 3.0)] {
            assert!((flux.volume() - exact).abs() <= flux.error && flux.error < 1e-6);
        }
    }
}
