//! How densely a parameter must be sampled for chords to stay close to a curve.

use std::f64::consts::PI;

use assetbuild_geometry::Vec3;

/// The most cells along one edge or one axis of a face.
const MOST_CELLS: f64 = 50_000.0;

#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// How far a chord may stand from the true shape, in metres.
    pub chord: f64,
    /// How far a circle may turn along one chord, in radians.
    pub angle: f64,
}

impl Tolerance {
    /// The angle that one chord of a circle may span.
    pub fn step(self, radius: f64) -> f64 {
        (8.0 * self.chord / radius.abs()).sqrt().min(self.angle)
    }

    /// For a shape whose midpoint correction is less exact than that of a circle.
    pub fn for_freeform(self) -> Self {
        Self { chord: self.chord, angle: self.angle * 0.6 }
    }

    /// How many chords an arc needs, given its ends and its midpoint. A fraction where less than one would do.
    pub fn cells(self, [from, middle, to]: [Vec3; 3]) -> f64 {
        let (chord, offset) = (to - from, middle - from.midpoint(to));
        let length = chord.length().max(offset.length());
        let height = (offset - chord * (offset.dot(chord) / (length * length).max(f64::MIN_POSITIVE))).length();
        let by_distance = (height / self.chord).sqrt();
        // A wiggle far below the tolerance is noise, however sharply it turns.
        by_distance.max((8.0 * height / length / self.angle).min(30.0 * by_distance))
    }
}

/// A rising, piecewise linear map from a parameter to cells, where one cell is as long as a chord may be.
pub struct Spacing {
    /// Each a parameter and the cells up to it.
    stops: Vec<[f64; 2]>,
}

impl Spacing {
    pub fn even([low, high]: [f64; 2], cells: f64) -> Self {
        Self::measured(&[low, high], |_| cells)
    }

    /// `cells(i)` is what the interval from `parameters[i]` needs. A total above one is rounded up to a whole number.
    pub fn measured(parameters: &[f64], mut cells: impl FnMut(usize) -> f64) -> Self {
        let mut stops = Vec::with_capacity(parameters.len());
        let mut total = 0.0;
        for (index, &parameter) in parameters.iter().enumerate() {
            total += if index == 0 { 0.0 } else { 1e-9f64.max(cells(index - 1)).min(MOST_CELLS) };
            stops.push([parameter, total]);
        }
        let whole = if total > 1.0 { (total - 1e-6).ceil().min(MOST_CELLS) } else { total };
        stops.iter_mut().for_each(|stop| stop[1] = stop[1] / total * whole);
        Self { stops }
    }

    pub fn total(&self) -> f64 {
        self.stops[self.stops.len() - 1][1]
    }

    pub fn cell(&self, parameter: f64) -> f64 {
        self.look_up(parameter, 0)
    }

    pub fn parameter(&self, cell: f64) -> f64 {
        self.look_up(cell, 1)
    }

    fn look_up(&self, key: f64, column: usize) -> f64 {
        let after = 1 + self.stops[1..self.stops.len() - 1].partition_point(|stop| stop[column] <= key);
        let (low, high) = (self.stops[after - 1], self.stops[after]);
        let share = (key - low[column]) / (high[column] - low[column]);
        low[1 - column] + if share.is_finite() { share * (high[1 - column] - low[1 - column]) } else { 0.0 }
    }
}

/// Parameters from `low` to `high` between which a shape is simple: its breaks, repeated by the period if there is
/// one, with each interval cut into `cuts` and the whole into at least `fewest`.
pub fn stations([low, high]: [f64; 2], breaks: &[f64], period: Option<f64>, cuts: usize, fewest: usize) -> Vec<f64> {
    let mut coarse = vec![low];
    let margin = 1e-9 * (high - low);
    if let Some(&first) = breaks.first() {
        let turn_of = |parameter: f64| period.map_or(0, |period| ((parameter - first) / period).floor() as i64);
        for turn in (turn_of(low)..=turn_of(high)).take(1000) {
            for parameter in breaks.iter().map(|knot| knot + turn as f64 * period.unwrap_or(0.0)) {
                if parameter > coarse[coarse.len() - 1] + margin && parameter < high - margin {
                    coarse.push(parameter);
                }
            }
        }
    }
    coarse.push(high);
    let cuts = cuts.max(fewest.div_ceil(coarse.len() - 1));
    let cut = |ends: &[f64]| {
        let (from, to) = (ends[0], ends[1]);
        (0..cuts).map(move |step| from + (to - from) * step as f64 / cuts as f64)
    };
    coarse.windows(2).flat_map(cut).chain([high]).collect()
}

/// Into how many stretches an angle must be cut for none to be above half a turn.
pub fn half_turns(angle: f64) -> usize {
    ((angle / PI - 1e-6).ceil() as usize).clamp(1, 1000)
}
