//! The grid of tracks, and the stretches of each that lie within a solid.
//!
//! Solids are cut into slices across z. For a hinge, z is its axis and a lane is a radius, along which a place is an
//! angle. For a slide, y is its axis and a lane is a value of x, along which a place is a value of y.

use std::f64::consts::PI;

use super::{Sweep, SweptSolid};
use crate::{Mat3, Quat, Vec2, Vec3};

/// The numbers of evenly spaced slices and lanes. Primitives have no small features, so they need fewer.
const FOR_MESHES: [usize; 2] = [128, 128];
const FOR_A_GUESS: [usize; 2] = [24, 64];
const FOR_PRIMITIVES: [usize; 2] = [8, 32];
/// No solid adds a level to the grid that is nearer than this share of the grid's width to another level.
const LEAST_SPACING: f64 = 1.0 / 1024.0;
/// A solid of up to this many vertices is a box, and gets a lane at each corner.
const BOX_VERTICES: usize = 16;
/// Angles are counted from a direction that is turned by this many radians, so that no designed edge lies on it.
const SKEW_ANGLE: f64 = 0.618_033_988_749_895;

/// The first and the last place of a part of a track.
pub(super) type Stretch = [f64; 2];
/// The tracks that pass through a solid, each as the indices of its slice and its lane, with its stretches inside.
pub(super) type Tracked = Vec<([usize; 2], Vec<Stretch>)>;
/// A piece of a slice's outline, with the solid on its left.
type Segment = [Vec2; 2];

pub(super) struct Grid {
    /// It takes a point into the coordinates of the grid.
    turn: Mat3,
    slides: bool,
    /// A track counts as inside a solid where both of its neighbours are, which lie this far away in slice and in lane.
    /// So faces that only touch never share a track.
    inset: f64,
    slices: Vec<f64>,
    pub lanes: Vec<f64>,
}

/// What one solid covers of the slices or of the lanes, and where within that it has features.
struct Span {
    ends: [f64; 2],
    features: Vec<f64>,
}

impl Span {
    fn of(values: impl Iterator<Item = f64>, is_box: bool) -> Self {
        let values: Vec<f64> = values.collect();
        let lowest = values.iter().copied().fold(f64::INFINITY, f64::min);
        let highest = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        Self { ends: [lowest, highest], features: if is_box { values } else { vec![lowest, highest] } }
    }
}

/// Levels across what both bodies cover: evenly spaced ones, one in the middle of each solid, and one on each side of
/// each feature.
fn levels(bodies: [&[Span]; 2], count: usize, inset: f64) -> Option<Vec<f64>> {
    let lowest = bodies.map(|spans| spans.iter().map(|span| span.ends[0]).fold(f64::INFINITY, f64::min));
    let highest = bodies.map(|spans| spans.iter().map(|span| span.ends[1]).fold(f64::NEG_INFINITY, f64::max));
    let from = lowest[0].max(lowest[1]);
    let to = highest[0].min(highest[1]);
    if to - from <= 2.0 * inset {
        return None;
    }
    let mut levels: Vec<f64> = (0..count).map(|step| from + (to - from) * (step as f64 + 0.5) / count as f64).collect();
    for span in bodies.into_iter().flatten() {
        levels.push(f64::midpoint(span.ends[0], span.ends[1]));
        levels.extend(span.features.iter().flat_map(|feature| [feature - 2.0 * inset, feature + 2.0 * inset]));
    }
    levels.retain(|level| (from + inset..to - inset).contains(level));
    levels.sort_by(f64::total_cmp);
    levels.dedup_by(|next, kept| *next - *kept < (LEAST_SPACING * (to - from)).min(2.0 * inset).max(f64::EPSILON));
    Some(levels)
}

impl Grid {
    /// Returns `None` if no track can pass through both bodies.
    pub fn new(sweep: &Sweep, fixed: &[SweptSolid], moving: &[SweptSolid]) -> Option<Self> {
        let across = sweep.axis.any_orthonormal_vector();
        let axes = if sweep.slides {
            Mat3::from_cols(across, sweep.axis, across.cross(sweep.axis))
        } else {
            let skewed = Quat::from_axis_angle(sweep.axis, SKEW_ANGLE) * across;
            Mat3::from_cols(skewed, sweep.axis.cross(skewed), sweep.axis)
        };
        let inset = sweep.clearance / 2.0;
        let mut grid =
            Self { turn: axes.transpose(), slides: sweep.slides, inset, slices: Vec::new(), lanes: Vec::new() };
        let [slices, lanes] = if fixed.iter().chain(moving).all(|solid| solid.is_primitive) {
            FOR_PRIMITIVES
        } else if sweep.is_rough {
            FOR_A_GUESS
        } else {
            FOR_MESHES
        };
        let (fixed_slices, fixed_lanes): (Vec<_>, Vec<_>) = fixed.iter().map(|solid| grid.spans(solid)).unzip();
        let (moving_slices, moving_lanes): (Vec<_>, Vec<_>) = moving.iter().map(|solid| grid.spans(solid)).unzip();
        grid.slices = levels([&fixed_slices, &moving_slices], slices, inset)?;
        grid.lanes = levels([&fixed_lanes, &moving_lanes], lanes, inset)?;
        Some(grid)
    }

    /// What a solid covers of the slices, and of the lanes.
    fn spans(&self, solid: &SweptSolid) -> (Span, Span) {
        let points = || solid.mesh.vertices.iter().map(|&vertex| self.turn * vertex);
        let is_box = solid.mesh.vertices.len() <= BOX_VERTICES;
        let mut lanes = Span::of(points().map(|point| self.lane_of(point.truncate())), is_box);
        if !self.slides {
            // A face may pass nearer to the axis than any of its corners.
            lanes.ends[0] = 0.0;
        }
        (Span::of(points().map(|point| point.z), false), lanes)
    }

    fn lane_of(&self, point: Vec2) -> f64 {
        if self.slides { point.x } else { point.length() }
    }

    pub fn stretches(&self, solid: &SweptSolid) -> Tracked {
        let points: Vec<Vec3> = solid.mesh.vertices.iter().map(|&vertex| self.turn * vertex).collect();
        let shifts = [-self.inset, self.inset];
        let outlines = shifts.map(|shift| self.outlines(&points, &solid.mesh.triangles, shift));
        let lanes = shifts.map(|shift| Vec::from_iter(self.lanes.iter().map(|lane| lane + shift)));
        let mut tracked = Vec::new();
        for slice in 0..self.slices.len() {
            if outlines.iter().any(|outlines| outlines[slice].is_empty()) {
                continue;
            }
            let [below, above] = [0, 1].map(|side| self.insides(&outlines[side][slice], &lanes[side]));
            for (lane, (below, above)) in below.iter().zip(&above).enumerate() {
                let common = common_stretches(below, above);
                if !common.is_empty() {
                    tracked.push(([slice, lane], common));
                }
            }
        }
        tracked
    }

    /// The outline of a mesh in each slice, once the slices are moved up by `shift`.
    fn outlines(&self, points: &[Vec3], triangles: &[[u32; 3]], shift: f64) -> Vec<Vec<Segment>> {
        let slices_below: Vec<usize> =
            points.iter().map(|point| self.slices.partition_point(|level| level + shift < point.z)).collect();
        let mut outlines = vec![Vec::new(); self.slices.len()];
        for triangle in triangles {
            let corners = triangle.map(|vertex| vertex as usize);
            let [a, b, c] = corners.map(|corner| slices_below[corner]);
            for (slice, outline) in outlines.iter_mut().enumerate().take(a.max(b).max(c)).skip(a.min(b).min(c)) {
                let mut segment = Segment::default();
                for [from, to] in crate::edges::sides(corners) {
                    let is_falling = slices_below[from] > slice;
                    if is_falling == (slices_below[to] > slice) {
                        continue;
                    }
                    // Both triangles on an edge work from its lower end, and so get the very same point.
                    let [low, high] = if is_falling { [points[to], points[from]] } else { [points[from], points[to]] };
                    let share = (self.slices[slice] + shift - low.z) / (high.z - low.z);
                    segment[usize::from(!is_falling)] = low.lerp(high, share).truncate();
                }
                outline.push(segment);
            }
        }
        outlines
    }

    /// For each of `lanes`, the stretches that lie within an outline.
    fn insides(&self, outline: &[Segment], lanes: &[f64]) -> Vec<Vec<Stretch>> {
        // For each lane, the places where it crosses the outline, with 1 on entering and -1 on leaving.
        let mut crossings: Vec<Vec<(f64, i32)>> = vec![Vec::new(); lanes.len()];
        // For each lane, how many times the outline winds round its first place.
        let mut windings = vec![0; lanes.len()];
        for &segment in outline {
            if self.slides {
                cross_lines(segment, lanes, &mut crossings);
            } else {
                cross_circles(segment, lanes, &mut crossings);
                wind_round_starts(segment, lanes, &mut windings);
            }
        }
        crossings.into_iter().zip(windings).map(|(crossings, winding)| stretches_inside(crossings, winding)).collect()
    }
}

/// The indices of the lanes that are at least `from` and below `to`.
fn lanes_between(lanes: &[f64], from: f64, to: f64) -> std::ops::Range<usize> {
    lanes.partition_point(|&lane| lane < from)..lanes.partition_point(|&lane| lane < to)
}

fn cross_lines([from, to]: Segment, lanes: &[f64], crossings: &mut [Vec<(f64, i32)>]) {
    for lane in lanes_between(lanes, from.x.min(to.x), from.x.max(to.x)) {
        let place = from.lerp(to, (lanes[lane] - from.x) / (to.x - from.x)).y;
        crossings[lane].push((place, if to.x > from.x { 1 } else { -1 }));
    }
}

fn cross_circles([from, to]: Segment, lanes: &[f64], crossings: &mut [Vec<(f64, i32)>]) {
    let Some(direction) = (to - from).try_normalize() else { return };
    // The foot is the point of the segment's line that is nearest to the axis.
    let to_foot = -from.dot(direction);
    let foot = from + direction * to_foot;
    let mut nearest = from.length().min(to.length());
    if (0.0..from.distance(to)).contains(&to_foot) {
        nearest = nearest.min(foot.length());
    }
    // A circle leaves the solid where the outline runs inward, and enters it where the outline runs outward.
    for (end, sense) in [(from, -1), (to, 1)] {
        for lane in lanes_between(lanes, nearest, end.length()) {
            let half_chord = (lanes[lane] * lanes[lane] - foot.length_squared()).max(0.0).sqrt();
            let point = foot + direction * half_chord * f64::from(sense);
            crossings[lane].push((libm::atan2(point.y, point.x), sense));
        }
    }
}

/// Each circle starts on the negative x axis. This counts a segment that crosses that axis further out.
fn wind_round_starts([from, to]: Segment, lanes: &[f64], windings: &mut [i32]) {
    if (from.y < 0.0) != (to.y < 0.0) {
        let radius = -from.lerp(to, from.y / (from.y - to.y)).x;
        for winding in &mut windings[..lanes.partition_point(|&lane| lane < radius)] {
            *winding += if to.y < 0.0 { 1 } else { -1 };
        }
    }
}

/// The stretches of a track round which the outline winds. An outline that is not closed gives none.
fn stretches_inside(mut crossings: Vec<(f64, i32)>, mut winding: i32) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    if crossings.iter().map(|(_, sense)| sense).sum::<i32>() != 0 {
        return stretches;
    }
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut entered = -PI;
    for (place, sense) in crossings {
        if winding == 0 {
            entered = place;
        }
        winding += sense;
        if winding == 0 {
            stretches.push([entered, place]);
        }
    }
    if winding != 0 {
        stretches.push([entered, PI]);
    }
    stretches
}

fn common_stretches(first: &[Stretch], second: &[Stretch]) -> Vec<Stretch> {
    let mut common = Vec::new();
    for a in first {
        for b in second {
            let stretch = [a[0].max(b[0]), a[1].min(b[1])];
            if stretch[0] < stretch[1] {
                common.push(stretch);
            }
        }
    }
    common
}
