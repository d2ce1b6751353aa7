//! Integrates over the true surface of a face, from its true edges.
//!
//! By Green's theorem, the integral over a region of parameters is one along its boundary. Each point of that adds
//! the line of the surface that leads to it from a fixed base. Chords only say where to look for the points. Where
//! an edge lies off the surface, a strip joins the two, so that the faces of a solid close exactly.

use assetbuild_geometry::{Flux, Vec2, Vec3};

use super::layout::{Divided, Layout};
use super::outline::{Node, Outline};
use super::quadrature::{Allowance, CUBIC_SAMPLES, integrate};
use super::topology::Path;
use crate::shape::{Chart, Frame, Hint, Surface, half_turns, stations};

/// A line across a surface heeds no more knots than this before it is refined.
const MOST_STATIONS: usize = 256;
/// A line that adds less than this many allowances is integrated without regard for knots.
const SLIGHT: f64 = 1e4;
/// One that adds less than this share of its allowance is taken at its middle.
const NEGLIGIBLE: f64 = 0.1;
/// Between its nodes, an edge may lie this many times farther off its surface than at any of them.
const GAP_MARGIN: f64 = 4.0;
/// An edge whose error is still so many allowances is also taken in small steps, so many to a chord.
const UNSETTLED: f64 = 4.0;
const STEPS: usize = 64;
/// A straight edge that turns by less round a cone's axis, in radians, is one of its rulings.
const RULING: f64 = 1e-6;

/// The flux through a face as it faces outward, with points measured from `origin`.
pub fn flux_of(body: &Divided, layout: &Layout, origin: Vec3, allowance: Allowance) -> Flux {
    let nodes = layout.polygons.iter().flat_map(|polygon| &polygon.nodes);
    let reach = nodes.map(|node| node.foot.distance_squared(origin)).fold(0.0, f64::max).sqrt().max(allowance.reach);
    let sides: usize = layout.polygons.iter().map(|polygon| polygon.nodes.len()).sum();
    let allowance = Allowance { volume: allowance.volume / sides as f64, reach };
    let chart = &layout.chart;
    let breaks = [0, 1].map(|axis| chart.breaks(axis));
    let gap = GAP_MARGIN * layout.gap;
    let mut flux = Flux::ZERO;
    for polygon in &layout.polygons {
        let Some(first) = polygon.nodes.first() else { continue };
        let (axis, base) = lines_for(chart, polygon, &breaks);
        let density = density_of(chart, polygon);
        let sweep =
            Sweep { body, chart, breaks: &breaks, origin, allowance, axis, base, hub: first.foot, gap, density };
        sweep.add_polygon(polygon, &mut flux);
    }
    if layout.is_upright { flux } else { flux.reversed() }
}

/// The parameter that the lines follow, and its value at their base. Lines are cheapest where they cross few knots.
fn lines_for(chart: &Chart, polygon: &Outline, breaks: &[Vec<f64>; 2]) -> (usize, f64) {
    if chart.is_flat() {
        return (1, 0.0);
    }
    let [low, high] = polygon.extent();
    let spans = |axis: usize| stations([low[axis], high[axis]], &breaks[axis], chart.period[axis], 1, 1).len();
    let axis = usize::from(!chart.is_freeform() || spans(1) <= spans(0));
    (axis, low[axis])
}

fn density_of(chart: &Chart, polygon: &Outline) -> f64 {
    if chart.is_flat() {
        return 1.0;
    }
    let [low, high] = polygon.extent();
    let at = |share: f64| {
        let [_, along_u, along_v] = chart.at(low.lerp(high, share));
        along_u.cross(along_v).length()
    };
    CUBIC_SAMPLES.map(at).into_iter().fold(0.0, f64::max)
}

/// The lines that sweep one polygon.
#[derive(Clone, Copy)]
struct Sweep<'a> {
    body: &'a Divided<'a>,
    chart: &'a Chart,
    breaks: &'a [Vec<f64>; 2],
    origin: Vec3,
    /// For each side of the polygon.
    allowance: Allowance,
    /// On a curved surface, the lines follow this parameter from the value `base`.
    axis: usize,
    base: f64,
    /// On a plane, they fan out from this point.
    hub: Vec3,
    /// How far the edges may be expected to lie off the surface.
    gap: f64,
    /// Roughly the most area that a unit square of parameters has.
    density: f64,
}

/// Consecutive chords of one edge.
struct Run {
    /// The nodes, each with its share of the way along the edge. The shares rise.
    stops: Vec<(f64, Node)>,
    /// 1 where the polygon runs the edge's way, and −1 where it does not.
    sign: f64,
}

impl Run {
    /// Where to look for the point of the edge at a share of its way.
    fn hint(&self, share: f64, point: Vec3, gap: f64) -> Hint {
        let after = 1 + self.stops[1..self.stops.len() - 1].partition_point(|stop| stop.0 <= share);
        let [from, to] = [&self.stops[after - 1].1, &self.stops[after].1];
        let chord = to.foot - from.foot;
        let along = (point - from.foot).dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
        Hint { uv: from.uv.lerp(to.uv, along.clamp(0.0, 1.0)), ends: [from.uv, to.uv], span: chord.length(), gap }
    }
}

impl Sweep<'_> {
    fn add_polygon(&self, polygon: &Outline, flux: &mut Flux) {
        let polylines = &self.body.polylines;
        let mut run = Run { stops: Vec::new(), sign: 1.0 };
        let mut sides = polygon.sides().peekable();
        while let Some([from, to]) = sides.next() {
            let Some(chord) = from.chord else {
                flux.add(&self.along_made_up_side(from.uv, to.uv), 1.0);
                continue;
            };
            let (edge, shares) = polylines.stretch(chord);
            if run.stops.is_empty() {
                run.stops.push((shares[0], from));
            }
            run.stops.push((shares[1], to));
            let pole = self.pole_among([from, to]);
            let goes_on = sides.peek().is_some_and(|&next| {
                let follows = next[0].chord.map(|chord| polylines.stretch(chord));
                follows.is_some_and(|(its_edge, its_shares)| its_edge == edge && its_shares[0] == shares[1])
                    && next[0].chord.map(|next| next.forward) == Some(chord.forward)
                    && pole.or(self.pole_among(next)).is_none()
            });
            if !goes_on {
                run.sign = if chord.forward { 1.0 } else { -1.0 };
                if !chord.forward {
                    run.stops.reverse();
                }
                // An edge may reach a pole from any angle. Lines that start there make the angle immaterial.
                let sweep = Self { base: pole.unwrap_or(self.base), ..*self };
                flux.add(&sweep.along_edge(&self.body.topology.path(edge), &run), run.sign);
                run.stops.clear();
            }
        }
    }

    /// Where the lines meet in a pole that one of the nodes lies on.
    fn pole_among(&self, nodes: [Node; 2]) -> Option<f64> {
        nodes.iter().find(|node| node.idle_axis == Some(1 - self.axis as u8)).map(|node| node.uv[self.axis])
    }

    fn along_made_up_side(&self, from: Vec2, to: Vec2) -> Flux {
        let across = 1 - self.axis;
        if from[across] == to[across] || from[self.axis] == self.base && to[self.axis] == self.base {
            return Flux::ZERO;
        }
        let range = [from[across].min(to[across]), from[across].max(to[across])];
        let mut shares = self.stations(across, range);
        for share in &mut shares {
            *share = (*share - from[across]) / (to[across] - from[across]);
        }
        shares.sort_by(f64::total_cmp);
        let half = self.allowance.times(0.5);
        integrate(&shares, half, |share| self.line_to(from.lerp(to, share), to - from, half))
    }

    fn along_edge(&self, path: &Path, run: &Run) -> Flux {
        let range = [run.stops[0].0, run.stops[run.stops.len() - 1].0];
        let allowance = self.allowance.times((run.stops.len() - 1) as f64);
        match &self.chart.surface {
            Surface::Plane(frame) => {
                let integrand = |share: f64| self.fan_line(frame, path.at(share));
                if path.is_straight() {
                    of_cubic(range, integrand)
                } else {
                    integrate(&path.stations(range), allowance, integrand)
                }
            }
            Surface::Cone { frame, radius, slope } => {
                let integrand = |share: f64| self.ruling(frame, [*radius, *slope], path.at(share));
                let turn = run.stops[0].1.uv.x - run.stops[run.stops.len() - 1].1.uv.x;
                if path.is_straight() && turn.abs() < RULING {
                    of_cubic(range, integrand)
                } else {
                    integrate(&path.stations(range), allowance, integrand)
                }
            }
            Surface::Torus { .. } | Surface::Freeform(_) => {
                let for_lines = allowance.times(0.5 / (range[1] - range[0]));
                let by_rates = integrate(&self.stations_along(path, run, range), allowance.times(0.5), |share| {
                    let [point, tangent] = path.at(share);
                    let track = self.chart.follow([point, tangent], &run.hint(share, point, self.gap));
                    let mut flux = self.line_to(track.uv, track.rate, for_lines);
                    flux.add(&self.strip(track.foot, [point, tangent]), 1.0);
                    flux
                });
                if by_rates.error <= UNSETTLED * allowance.volume {
                    return by_rates;
                }
                let by_steps = self.along_edge_by_steps(path, run);
                if by_steps.error < by_rates.error { by_steps } else { by_rates }
            }
        }
    }

    /// Where a surface pinches or folds, the parameters of an edge race or jump. Small steps need no rate of change,
    /// and steps of twice the length tell their error.
    fn along_edge_by_steps(&self, path: &Path, run: &Run) -> Flux {
        let mut places: Vec<Vec2> = Vec::new();
        let mut fine = Flux::ZERO;
        let mut coarse = Flux::ZERO;
        let for_line = self.allowance.times(1.0 / STEPS as f64);
        let mut strips = Flux::ZERO;
        for ends in run.stops.windows(2) {
            let length = (ends[1].0 - ends[0].0) / STEPS as f64;
            places.clear();
            places.push(ends[0].1.uv);
            for step in 1..STEPS {
                let share = ends[0].0 + length * step as f64;
                let [point, tangent] = path.at(share);
                let hint = Hint { uv: places[step - 1], ..run.hint(share, point, self.gap) };
                let track = self.chart.follow([point, tangent], &hint);
                places.push(track.uv);
                strips.add(&self.strip(track.foot, [point, tangent]), length * STEPS as f64 / (STEPS - 1) as f64);
            }
            places.push(ends[1].1.uv);
            for (sum, stride) in [(&mut fine, 1), (&mut coarse, 2)] {
                for step in (0..STEPS).step_by(stride) {
                    let [from, to] = [places[step], places[step + stride]];
                    sum.add(&self.line_to(from.midpoint(to), to - from, for_line), 1.0);
                }
            }
        }
        // The error falls with the square of the step, which is extrapolated to none.
        let mut flux = strips;
        flux.add(&fine, 4.0 / 3.0);
        flux.add(&coarse, -1.0 / 3.0);
        flux.error += fine.distance(&coarse, self.allowance.reach);
        flux
    }

    /// The edge's own stations, with more wherever it passes several of the surface's knots between two.
    fn stations_along(&self, path: &Path, run: &Run, range: [f64; 2]) -> Vec<f64> {
        let own = path.stations(range);
        let across = 1 - self.axis;
        if self.breaks[across].len() <= 2 {
            return own;
        }
        let mut shares = vec![range[0]];
        for ends in own.windows(2) {
            let [from, to] = [ends[0], ends[1]].map(|share| run.hint(share, path.at(share)[0], self.gap).uv[across]);
            let pieces = (self.stations(across, [from.min(to), from.max(to)]).len() - 2).max(1);
            shares.extend((1..pieces).map(|piece| ends[0] + (ends[1] - ends[0]) * piece as f64 / pieces as f64));
            shares.push(ends[1]);
        }
        shares
    }

    /// Values of a parameter between which the surface is smooth, and turns by half a circle at most.
    fn stations(&self, axis: usize, range: [f64; 2]) -> Vec<f64> {
        let is_angle = self.chart.is_angle(axis);
        let fewest = if is_angle { half_turns(range[1] - range[0]) } else { 1 };
        let breaks: &[f64] = if is_angle { &[] } else { &self.breaks[axis] };
        let all = stations(range, breaks, self.chart.period[axis], 1, fewest);
        if all.len() <= MOST_STATIONS {
            return all;
        }
        all[..all.len() - 1].iter().copied().step_by(all.len().div_ceil(MOST_STATIONS)).chain([range[1]]).collect()
    }

    /// The flux through what the line to `uv` sweeps, as that end moves at a `rate`.
    fn line_to(&self, uv: Vec2, rate: Vec2, allowance: Allowance) -> Flux {
        let length = uv[self.axis] - self.base;
        let width = if self.axis == 0 { rate.y } else { -rate.x };
        if length == 0.0 || width == 0.0 {
            return Flux::ZERO;
        }
        let mut line = self.chart.line(self.axis, uv);
        let mut integrand = |value: f64| {
            let [point, normal] = line.at(value);
            Flux::through(point - self.origin, normal).with_area(normal.length())
        };
        let range = [self.base.min(uv[self.axis]), self.base.max(uv[self.axis])];
        let allowance = allowance.times(1.0 / width.abs());
        let most = self.density * length.abs() * allowance.reach;
        let flux = if most < NEGLIGIBLE * allowance.volume {
            let mut rough = integrand(range[0].midpoint(range[1])).times(length.abs());
            rough.error = rough.area * allowance.reach;
            rough
        } else if most < SLIGHT * allowance.volume {
            integrate(&range, allowance, integrand)
        } else {
            integrate(&self.stations(self.axis, range), allowance, integrand)
        };
        flux.times(width * length.signum())
    }

    /// On a plane, the flux through what the line from the hub to a moving point sweeps.
    #[inline]
    fn fan_line(&self, frame: &Frame, [point, tangent]: [Vec3; 2]) -> Flux {
        let foot = point - frame.z * (point - frame.origin).dot(frame.z);
        let arm = foot - self.hub;
        let width = arm.cross(tangent).dot(frame.z);
        let mut flux = self.strip(foot, [point, tangent]);
        for share in CUBIC_SAMPLES {
            flux.add(&Flux::through(self.hub - self.origin + arm * share, frame.z * (width * share / 2.0)), 1.0);
        }
        flux.area = width / 2.0;
        flux
    }

    /// On a cone or a cylinder, the flux through what the ruling to a moving point sweeps.
    #[inline]
    fn ruling(&self, frame: &Frame, [radius, slope]: [f64; 2], [point, tangent]: [Vec3; 2]) -> Flux {
        let height = (point - frame.origin).dot(frame.z);
        let outward = point - frame.origin - frame.z * height;
        let distance = outward.length().max(f64::MIN_POSITIVE.sqrt());
        let spoke = outward / distance;
        let normal = spoke - frame.z * slope;
        let stretch = 1.0 + slope * slope;
        let off = (distance - radius - slope * height) / stretch;
        let length = height + slope * off - self.base;
        let turning = spoke.cross(tangent).dot(frame.z) / distance;
        let mut flux = self.strip(point - normal * off, [point, tangent]);
        for share in CUBIC_SAMPLES {
            let level = self.base + length * share;
            let width = -turning * (radius + slope * level) * length / 2.0;
            let on_surface = frame.origin - self.origin + spoke * (radius + slope * level) + frame.z * level;
            flux.add(&Flux::through(on_surface, normal * width), 1.0);
            flux.area += width * stretch.sqrt();
        }
        flux
    }

    /// The flux through what the gap from the surface to a moving point of an edge sweeps.
    #[inline]
    fn strip(&self, foot: Vec3, [point, tangent]: [Vec3; 2]) -> Flux {
        Flux::through(foot.midpoint(point) - self.origin, (point - foot).cross(tangent))
    }
}

/// The integral of what is a cubic at most.
fn of_cubic([low, high]: [f64; 2], integrand: impl Fn(f64) -> Flux) -> Flux {
    let mut flux = Flux::ZERO;
    for share in CUBIC_SAMPLES {
        flux.add(&integrand(low + (high - low) * share), (high - low) / 2.0);
    }
    flux
}
