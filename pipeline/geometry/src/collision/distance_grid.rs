//! The distance to a surface, or to a union of balls, roughly: each cell of a grid knows the ball that is nearest it.
//! A surface is taken as many balls of no radius.
//!
//! Danielsson, "Euclidean distance mapping" (1980).

use parry3d_f64::glamx::{I64Vec3, Vec3 as GridPoint};

use crate::edges::sides;
use crate::{Bounds, Mesh, Vec3};

/// The grid reaches this many cells beyond its box on each side. The outermost stay empty, so that a sweep needs no
/// test for the edge.
const BORDER_CELLS: i64 = 2;
/// Triangles are sampled at steps of this share of a cell, so that few of the cells that they cross are missed.
const SAMPLE_STEP: f64 = 0.6;
/// The ball of a cell that knows none yet. It is farther away than any real one.
const NOWHERE: Ball = Ball { center: GridPoint::splat(1e9), radius_squared: 0.0 };
/// Distances are capped at this many cells, in case a cell is left knowing no ball.
const FARTHEST_CELLS: f32 = 1e3;
/// A forward sweep has visited the cells at minus these offsets from a cell, by the time that it reaches the cell.
const VISITED_OFFSETS: [[i64; 3]; 7] = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, 1, 0], [0, -1, 1], [-1, 0, 1], [1, 1, 1]];

/// It is measured in cells, from the grid's origin.
#[derive(Clone, Copy)]
struct Ball {
    center: GridPoint,
    radius_squared: f32,
}

impl Ball {
    /// The power of a point, which is negative within the ball, and ranks balls without a square root.
    #[inline]
    fn power(&self, point: GridPoint) -> f32 {
        self.center.distance_squared(point) - self.radius_squared
    }
}

pub struct DistanceGrid {
    /// The centre of the first cell.
    origin: Vec3,
    pub spacing: f64,
    counts: I64Vec3,
    nearest: Vec<Ball>,
}

#[derive(Clone, Copy)]
enum Sweep {
    Forward,
    Backward,
}

impl DistanceGrid {
    /// The distances to a mesh within `bounds`, which must hold it.
    pub fn new(mesh: &Mesh, bounds: Bounds, spacing: f64) -> Self {
        let counts = (bounds.size() / spacing).as_i64vec3() + (2 * BORDER_CELLS + 1);
        let mut grid = Self {
            origin: bounds.min - BORDER_CELLS as f64 * spacing,
            spacing,
            counts,
            nearest: vec![NOWHERE; counts.element_product() as usize],
        };
        for triangle in 0..mesh.triangles.len() {
            grid.add_triangle(mesh.corners(triangle));
        }
        grid.spread(&vec![false; grid.nearest.len()]);
        grid
    }

    /// For each cell, whether a ball of this radius can get there from outside without touching the surface.
    pub fn outside_cells(&self, radius: f64) -> Vec<bool> {
        let least_power = ((radius / self.spacing) * (radius / self.spacing)) as f32;
        let mut is_free = vec![false; self.nearest.len()];
        self.visit_inner_cells(Sweep::Forward, |index, center| {
            is_free[index] = self.nearest[index].power(center) >= least_power;
        });
        let steps = [I64Vec3::X, I64Vec3::Y, I64Vec3::Z].map(|axis| self.index(axis));
        let mut is_outside = vec![false; self.nearest.len()];
        let mut pending = vec![self.index(I64Vec3::ONE)];
        is_outside[pending[0]] = true;
        while let Some(index) = pending.pop() {
            for step in steps {
                for neighbour in [index + step, index - step] {
                    if is_free[neighbour] && !is_outside[neighbour] {
                        is_outside[neighbour] = true;
                        pending.push(neighbour);
                    }
                }
            }
        }
        is_outside
    }

    /// The distances to the union of the largest balls about the chosen cells that do not cut the surface.
    pub fn of_empty_balls(&self, is_chosen: &[bool]) -> Self {
        let mut nearest = vec![NOWHERE; self.nearest.len()];
        self.visit_inner_cells(Sweep::Forward, |index, center| {
            if is_chosen[index] {
                let radius_squared = self.nearest[index].power(center).min(FARTHEST_CELLS * FARTHEST_CELLS);
                nearest[index] = Ball { center, radius_squared };
            }
        });
        let mut grid = Self { nearest, ..*self };
        grid.spread(is_chosen);
        grid
    }

    /// About how far a point is from the surface, on either side. Within a union of balls it is negative.
    pub fn distance(&self, point: Vec3) -> f64 {
        let point = self.to_grid(point);
        let ball = self.nearest[self.index(self.cell_of(point))];
        let distance = ball.center.distance_squared(point).sqrt() - ball.radius_squared.sqrt();
        f64::from(distance.min(FARTHEST_CELLS)) * self.spacing
    }

    /// About the point of the surface that is nearest.
    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        self.origin + self.nearest[self.index(self.cell_of(self.to_grid(point)))].center.as_dvec3() * self.spacing
    }

    fn to_grid(&self, point: Vec3) -> GridPoint {
        ((point - self.origin) * (1.0 / self.spacing)).as_vec3()
    }

    /// The nearest cell that is not one of the outermost.
    fn cell_of(&self, point: GridPoint) -> I64Vec3 {
        (point + 0.5).as_i64vec3().clamp(I64Vec3::ONE, self.counts - 2)
    }

    fn index(&self, cell: I64Vec3) -> usize {
        self.index_offset(cell) as usize
    }

    /// How far apart in `nearest` two cells are, which are `offset` apart in the grid.
    fn index_offset(&self, offset: I64Vec3) -> isize {
        (offset.x + self.counts.x * (offset.y + self.counts.y * offset.z)) as isize
    }

    /// Samples the triangle in rows along its longest side.
    fn add_triangle(&mut self, corners: [Vec3; 3]) {
        let longest = Vec3::from_array(sides(corners).map(|[from, to]| from.distance_squared(to))).max_position();
        let [a, b, apex] = [0, 1, 2].map(|step| corners[(longest + step) % 3]);
        let step = SAMPLE_STEP * self.spacing;
        let height = (b - a).cross(apex - a).length() / a.distance(b);
        let rows = (height / step) as u32 + 1;
        for row in 0..rows {
            let share = f64::from(row) / f64::from(rows);
            let from = a.lerp(apex, share);
            let to = b.lerp(apex, share);
            let samples = (from.distance(to) / step) as u32 + 1;
            for sample in 0..samples {
                self.add_point(from.lerp(to, (f64::from(sample) + 0.5) / f64::from(samples)));
            }
        }
    }

    fn add_point(&mut self, point: Vec3) {
        let ball = Ball { center: self.to_grid(point), radius_squared: 0.0 };
        let cell = self.cell_of(ball.center);
        let index = self.index(cell);
        if ball.power(cell.as_vec3()) < self.nearest[index].power(cell.as_vec3()) {
            self.nearest[index] = ball;
        }
    }

    /// Each cell that is not settled takes over the ball of a neighbour visited before it, if that ball is nearer.
    fn spread(&mut self, is_settled: &[bool]) {
        let mut nearest = std::mem::take(&mut self.nearest);
        for (sweep, sense) in [(Sweep::Forward, -1), (Sweep::Backward, 1)] {
            let offsets = VISITED_OFFSETS.map(|offset| sense * self.index_offset(offset.into()));
            self.visit_inner_cells(sweep, |index, center| {
                if is_settled[index] {
                    return;
                }
                let mut best = index;
                let mut least_power = nearest[index].power(center);
                // The cell just before comes last, so that the processor need not wait for it to be written.
                for offset in offsets.into_iter().rev() {
                    let neighbour = index.wrapping_add_signed(offset);
                    let power = nearest[neighbour].power(center);
                    if power < least_power {
                        best = neighbour;
                        least_power = power;
                    }
                }
                nearest[index] = nearest[best];
            });
        }
        self.nearest = nearest;
    }

    /// Gives the index and the centre of each cell but the outermost.
    fn visit_inner_cells(&self, sweep: Sweep, mut visit: impl FnMut(usize, GridPoint)) {
        let inner_cells = |count: i64| {
            (1..count - 1).map(move |step| match sweep {
                Sweep::Forward => step,
                Sweep::Backward => count - 1 - step,
            })
        };
        for z in inner_cells(self.counts.z) {
            for y in inner_cells(self.counts.y) {
                for x in inner_cells(self.counts.x) {
                    let cell = I64Vec3::new(x, y, z);
                    visit(self.index(cell), cell.as_vec3());
                }
            }
        }
    }
}
