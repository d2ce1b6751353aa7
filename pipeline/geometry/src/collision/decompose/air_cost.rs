//! What a hull costs: the air within it, weighted by its distance from the solid.
//!
//! The weight is summed in advance along a square lattice of parallel lines, so a hull costs two look-ups a line.
//! In the lattice's coordinates, x is a line's column, y is its row, and z counts bins along it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, i32x8};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use crate::collision::distance_grid::DistanceGrid;
use crate::collision::limit::padding;
use crate::collision::touch::strictness;
use crate::collision::{Hull, Target};
use crate::lanes::{Block, LANES, VectorBlock, bounds_of, level, load};
use crate::scan::{Line, divide, frame_round};
use crate::tree::SKEW;
use crate::{Affine, Bounds, Mat3, Mesh, TriangleTree, Vec2, Vec3};

/// Each line is divided into this many bins, and the weight is taken as even within one.
const BINS: usize = 128;
/// The figures below are for a budget of this many hulls, and are scaled for other budgets.
const USUAL_HULLS: usize = 16;
/// The lattice has this many lines along each side. A larger budget means smaller hulls, and gets more lines.
const USUAL_LINES: f64 = 48.0;
/// No lattice has more lines along a side than this, which keeps its sums at about 20 MB.
const MOST_LINES: usize = 192;
/// The lattice's axes are fitted to about this many of the mesh's vertices at most.
const MOST_FRAME_VERTICES: usize = 4096;
/// Each of those vertices stands for a small solid of this size, so that a flat part still has some depth.
const FRAME_POINT_SIZE: f64 = 0.002;
/// The lattice reaches this share of its frame beyond the solid, so that no vertex lies on its edge.
const LATTICE_MARGIN: f64 = 1e-3;
/// The grid of distances has about this many cells, whatever the shape of the part. A weight needs only a rough one.
const GRID_CELLS: f64 = 60_000.0;
/// This is added to each side of the part's box in choosing that grid's spacing, so that a flat part has some volume.
const SIDE_PADDING: f64 = 0.02;

/// Air weighs double at the tolerance, but at no more than this distance, so that far air counts under a loose one.
const LARGEST_DOUBLING_DISTANCE: f64 = 0.05;
/// This is about half of the overshoot that the usual budget can reach. A tolerance below that is out of reach, and
/// air then weighs double at this distance.
const REACHABLE_DOUBLING_DISTANCE: f64 = 0.011;
/// Air in a shape that is to be kept clear weighs this much more, so that almost any cut which spares it wins.
const KEEP_CLEAR_WEIGHT: f64 = 1e3;
/// No air weighs more than this, as air far outside would swamp the digits of the 32-bit sums.
const MOST_WEIGHT: f64 = 3e3;

/// A face that lies along the lines is tilted by this much, so that its slope is finite.
const LEAST_FACE_TILT: f64 = 1e-4;

/// The weight of the air on one line up to the start of each bin, and up to its end.
type LineSums = [f32; BINS + 1];

pub struct AirCost {
    /// The number of rows, which is also the number of columns.
    lines: usize,
    to_lattice: Affine,
    normals_to_lattice: Mat3,
    /// The lines, row by row. Each row ends with eight that have no air, so that a block may start at any column.
    sums: Vec<LineSums>,
    /// The distance from the solid at which air weighs twice as much as it does at the surface.
    doubling_distance: f64,
    max_vertices: usize,
}

/// The weight of the air at any point.
struct AirWeight<'a> {
    target: &'a Target<'a>,
    distances: &'a DistanceGrid,
    doubling_distance: f64,
}

impl AirWeight<'_> {
    /// The weight grows with the cube of the distance, so that the cost follows the worst overshoot.
    fn at(&self, point: Vec3) -> f64 {
        let share = self.target.reached_share(point);
        if share == 0.0 {
            return 0.0;
        }
        let demands = &self.target.demands;
        let strictness = strictness(&demands.regions, demands.tolerance, point);
        let distance = self.distances.distance(point) * strictness / self.doubling_distance;
        let mut weight = strictness + distance * distance * distance;
        if let Some(touch) = self.target.touch {
            let nearest = self.distances.nearest_point(point);
            weight *=
                touch.working.weight(nearest, (point - nearest).normalize_or_zero(), self.distances.spacing / 2.0);
        }
        if demands.keep_clear.iter().any(|shape| shape.distance(point) <= 0.0) {
            weight += KEEP_CLEAR_WEIGHT;
        }
        share * weight.min(MOST_WEIGHT)
    }
}

/// A grid of rough distances to the mesh.
fn distance_grid(mesh: &Mesh) -> DistanceGrid {
    let bounds = mesh.bounds();
    DistanceGrid::new(mesh, bounds, libm::cbrt((bounds.size() + SIDE_PADDING).element_product() / GRID_CELLS))
}

/// The map from the lattice's coordinates to space. It is skew to the part's box, so that no face lies along the lines.
fn lattice_to_space(mesh: &Mesh, lines: usize) -> Affine {
    let mut points = Vec::new();
    for &vertex in mesh.vertices.iter().step_by(mesh.vertices.len() / MOST_FRAME_VERTICES + 1) {
        points.push(vertex - FRAME_POINT_SIZE);
        points.extend(Vec3::AXES.map(|axis| vertex + FRAME_POINT_SIZE * axis));
    }
    let along = SKEW.normalize();
    let (across, up) = along.any_orthonormal_pair();
    let frame = frame_round(&points) * Affine::from_mat3(Mat3::from_cols(across, up, along));

    let to_frame = frame.inverse();
    let bounds =
        Bounds::of(mesh.vertices.iter().map(|&vertex| to_frame.transform_point3(vertex))).grown(LATTICE_MARGIN);
    let cell = bounds.size() / Vec3::new(lines as f64, lines as f64, BINS as f64);
    // Each line runs through the middle of its cells.
    frame * Affine::from_translation(bounds.min + cell.with_z(0.0) / 2.0) * Affine::from_scale(cell)
}

/// For each bin of a line, the share of it that lies outside the solid.
fn air_shares(line: &Line, solid: &TriangleTree) -> [f64; BINS] {
    let [_, in_air] = divide(&[[0.0, BINS as f64]], &line.inside(solid));
    let mut shares = [0.0; BINS];
    for [from, to] in in_air {
        for (bin, share) in shares.iter_mut().enumerate().take(to as usize + 1).skip(from as usize) {
            *share += to.min(bin as f64 + 1.0) - from.max(bin as f64);
        }
    }
    shares
}

impl AirCost {
    pub fn new(target: &Target) -> Self {
        let demands = &target.demands;
        let fineness = libm::cbrt(demands.max_hulls.max(USUAL_HULLS) as f64 / USUAL_HULLS as f64);
        let lines = ((USUAL_LINES * fineness) as usize).min(MOST_LINES);
        let to_space = lattice_to_space(target.mesh(), lines);

        let reachable = REACHABLE_DOUBLING_DISTANCE / (demands.max_hulls as f64 / USUAL_HULLS as f64).sqrt();
        let doubling_distance = demands.tolerance.min(LARGEST_DOUBLING_DISTANCE).max(reachable);
        let solid = target.touch.map_or(target.tree, |touch| touch.tree);
        let distances = match target.touch.and_then(|touch| touch.reach.as_ref()) {
            Some(reach) => &reach.surface,
            None => &distance_grid(solid.mesh()),
        };
        let weight = AirWeight { target, distances, doubling_distance };

        let mut sums = vec![[0.0; BINS + 1]; lines * (lines + LANES)];
        sums.par_chunks_mut(lines + LANES).enumerate().for_each(|(row, row_sums)| {
            for (column, line_sums) in row_sums[..lines].iter_mut().enumerate() {
                let origin = Vec3::new(column as f64, row as f64, 0.0);
                let line = Line { origin, direction: Vec3::Z }.moved(&to_space);
                let mut total = 0.0;
                for (bin, share) in air_shares(&line, solid).into_iter().enumerate() {
                    if share > 0.0 {
                        total += share * weight.at(line.at(bin as f64 + 0.5));
                    }
                    line_sums[bin + 1] = total as f32;
                }
            }
        });
        Self {
            lines,
            to_lattice: to_space.inverse(),
            normals_to_lattice: to_space.matrix3.transpose(),
            sums,
            doubling_distance,
            max_vertices: demands.max_vertices,
        }
    }

    /// The cost of a hull, in weighted cells of the lattice. It includes the air that padding adds to a slender hull.
    pub fn of(&self, hull: &Hull) -> f64 {
        dispatch!(level(), simd => air_within(simd, self, hull)) + self.air_in_padding(hull)
    }

    fn air_in_padding(&self, hull: &Hull) -> f64 {
        let thickness = padding(hull, self.max_vertices);
        if thickness <= 0.0 {
            return 0.0;
        }
        // The mean of a cube from 0 to some distance is a quarter of its value at that distance.
        let distance = thickness / self.doubling_distance;
        let mean_weight = 1.0 + distance * distance * distance / 4.0;
        let cells_per_volume = self.to_lattice.matrix3.determinant().abs();
        hull.mesh.area() * thickness * mean_weight * cells_per_volume
    }
}

/// Where the lines in a rectangle of the lattice pass through a hull. Each row has `width` blocks.
struct Passages {
    rows: Range<usize>,
    first_column: usize,
    width: usize,
    /// For each line, the z at which it enters the hull. After all of those comes minus the z at which it leaves. With
    /// that sign, every face can only raise a value.
    limits: Vec<Block>,
}

#[simd]
fn air_within<S: Simd>(simd: S, lattice: &AirCost, hull: &Hull) -> f64 {
    let Some(passages) = Passages::through(simd, lattice, hull) else { return 0.0 };
    let (entries, negated_exits) = passages.limits.split_at(passages.limits.len() / 2);
    let by_row = entries.chunks_exact(passages.width).zip(negated_exits.chunks_exact(passages.width));
    let mut total = 0.0;
    for (row, (entries, negated_exits)) in passages.rows.zip(by_row) {
        let mut row_total = f32x8::splat(simd, 0.0);
        for (block, (entries, negated_exits)) in entries.iter().zip(negated_exits).enumerate() {
            let entries = load(simd, entries);
            let exits = -load(simd, negated_exits);
            let is_within = entries.simd_lt(exits);
            if is_within.any_true() {
                let first_line = row * (lattice.lines + LANES) + passages.first_column + block * LANES;
                let sums = lattice.sums[first_line..].first_chunk().expect("each row has a block to spare");
                let zero = f32x8::splat(simd, 0.0);
                let up_to_exits = weights_up_to(simd, sums, is_within.select(exits, zero));
                row_total += up_to_exits - weights_up_to(simd, sums, is_within.select(entries, zero));
            }
        }
        total += f64::from(row_total.reduce_sum());
    }
    total
}

/// The weight of the air on eight lines, each from its start to its `z`.
#[inline(always)]
fn weights_up_to<S: Simd>(simd: S, sums: &[LineSums; LANES], z: f32x8<S>) -> f32x8<S> {
    let bins: i32x8<S> = z.min(BINS as f32 - 1.0).to_int();
    let indices = bins.to_array();
    let mut before = [0.0; LANES];
    let mut after = [0.0; LANES];
    for lane in 0..LANES {
        let bin = indices[lane] as usize % BINS;
        before[lane] = sums[lane][bin];
        after[lane] = sums[lane][bin + 1];
    }
    let before = load(simd, &before);
    before + (load(simd, &after) - before) * (z - bins.to_float::<f32x8<S>>())
}

impl Passages {
    /// Clips the lines near a hull by each of its faces. The result is `None` if the hull lies between the lines.
    #[inline(always)]
    fn through<S: Simd>(simd: S, lattice: &AirCost, hull: &Hull) -> Option<Self> {
        // A level is rounded as the box is, so that no corner lies outside the box.
        let first_above = |level: f64| ((level as f32 + 1.0) as i32).clamp(0, lattice.lines as i32) as usize;
        let points: Vec<Vec3> =
            hull.mesh.vertices.iter().map(|&vertex| lattice.to_lattice.transform_point3(vertex)).collect();
        let bounds = bounds_of(simd, &VectorBlock::pack(&points));
        let columns = first_above(bounds.min.x)..first_above(bounds.max.x);
        let rows = first_above(bounds.min.y)..first_above(bounds.max.y);
        if columns.is_empty() || rows.is_empty() {
            return None;
        }
        let row_above: Vec<usize> = points.iter().map(|point| first_above(point.y)).collect();
        let width = columns.len().div_ceil(LANES);
        let mut limits = vec![[0.0; LANES]; 2 * width * rows.len()];
        limits[width * rows.len()..].fill([-(BINS as f32); LANES]);

        let lane_numbers = f32x8::from_fn(simd, |lane| lane as f32);
        for (&[a, b, c], plane) in hull.mesh.triangles.iter().zip(&hull.planes) {
            // Only the rows that the face spans can meet it.
            let [row_a, row_b, row_c] = [row_above[a as usize], row_above[b as usize], row_above[c as usize]];
            let spanned = row_a.min(row_b).min(row_c)..row_a.max(row_b).max(row_c);
            // A normal taken from a sliver's corners could point anywhere, and the search would seek out such hulls.
            let normal = lattice.normals_to_lattice * plane.normal;
            let rise =
                normal.truncate() * (1.0 / (normal.z.abs() + LEAST_FACE_TILT * (normal.x.abs() + normal.y.abs())));
            let is_exit = normal.z > 0.0;
            let corner = points[a as usize];
            let from_corner = Vec2::new(columns.start as f64, spanned.start as f64) - corner.truncate();
            let at_start = rise.dot(from_corner) - corner.z * normal.z.signum();

            let first = (usize::from(is_exit) * rows.len() + spanned.start - rows.start) * width;
            let face_limits = &mut limits[first..][..spanned.len() * width];
            for block in 0..width {
                let mut on_face = (lane_numbers + (block * LANES) as f32) * rise.x as f32 + at_start as f32;
                let mut index = block;
                while let Some(limit) = face_limits.get_mut(index) {
                    *limit = on_face.max(load(simd, limit)).to_array();
                    on_face += rise.y as f32;
                    index += width;
                }
            }
        }
        Some(Self { rows, first_column: columns.start, width, limits })
    }
}
