//! A regular grid of parallel lines through a solid. A small shape finds the few lines that pass through it by
//! arithmetic, as a triangle finds its pixels, so no line has to search for shapes.

use std::ops::Range;

use crate::edges::sides;
use crate::mass::{Integrator, Moments};
use crate::scan::{Line, Span, frame_round};
use crate::tree::SKEW;
use crate::{Affine, Bounds, MassProperties, Mat3, Mesh, Vec3};

const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
/// The slopes across the grid of the three axes of the solid's box. Most edges of a part follow those axes, and no
/// fraction comes close to these numbers, so the lines sample such an edge evenly.
const AXIS_SLOPES: Vec3 = Vec3::new(GOLDEN_RATIO, -GOLDEN_RATIO, 2.0 - GOLDEN_RATIO);

/// The corners of two triangles, each joined to its like in the other.
pub type Prism = [[Vec3; 3]; 2];

/// The points p for which `inward`·(p − `point`) is not negative.
#[derive(Clone, Copy)]
pub struct HalfSpace {
    pub point: Vec3,
    pub inward: Vec3,
}

/// Where the lines enter or leave a half-space.
pub struct Crossing {
    /// The parameter at the line of column and row zero, and what it gains with each column and each row.
    first: f64,
    per_column: f64,
    per_row: f64,
    is_entry: bool,
}

impl Crossing {
    /// The part of a span of a line that lies in the half-space. It is empty if its ends are not in ascending order.
    pub fn clip(&self, [from, to]: Span, cell: Cell) -> Span {
        let place = self.first + self.per_column * cell.column + self.per_row * cell.row;
        if self.is_entry {
            [if place > from { place } else { from }, to]
        } else {
            [from, if place < to { place } else { to }]
        }
    }
}

/// One line of the grid. Its column and its row are whole numbers.
#[derive(Clone, Copy)]
pub struct Cell {
    pub index: usize,
    column: f64,
    row: f64,
}

/// In the grid's coordinates, x is a line's column, y is its row, and z is the parameter along it.
pub struct LineGrid {
    to_grid: Affine,
    from_grid: Affine,
    columns: usize,
    rows: usize,
}

impl LineGrid {
    /// A grid of which about `count` lines pass through the box round the points. A line's parameter changes by
    /// about 1 within that box.
    pub fn round(points: &[Vec3], count: f64) -> Self {
        // These weights make both the column and the row constant along `SKEW`.
        let to_column = Vec3::ONE.cross(AXIS_SLOPES) / SKEW;
        let to_row = to_column * AXIS_SLOPES;
        let shadow_of_cube = to_column.cross(to_row).abs().element_sum();
        let scale = (count / shadow_of_cube).sqrt();
        let from_cube = Mat3::from_cols(to_column * scale, to_row * scale, SKEW).transpose();

        let centred = Affine::from_mat3(from_cube) * frame_round(points).inverse();
        let bounds = Bounds::of(points.iter().map(|&point| centred.transform_point3(point)));
        // With a line through the middle of a symmetric solid, half of the lines would only repeat the others.
        let first = (bounds.min.floor() - SKEW / 2.0).with_z(0.0);
        let to_grid = Affine::from_translation(-first) * centred;
        let last = bounds.max - first;
        Self { to_grid, from_grid: to_grid.inverse(), columns: last.x as usize + 1, rows: last.y as usize + 1 }
    }

    fn cell(&self, column: usize, row: usize) -> Cell {
        Cell { index: row * self.columns + column, column: column as f64, row: row as f64 }
    }

    pub fn line(&self, cell: Cell) -> Line {
        let origin = self.from_grid.transform_point3(Vec3::new(cell.column, cell.row, 0.0));
        Line { origin, direction: self.from_grid.matrix3.z_axis }
    }

    pub fn crossing(&self, half_space: &HalfSpace) -> Crossing {
        let rates = self.from_grid.matrix3.transpose() * half_space.inward;
        // A plane along the lines is tilted by a rounding error, so that they cross it far away.
        let along = rates.z.abs().max(f64::EPSILON * rates.abs().max_element()).copysign(rates.z);
        let per_height = -1.0 / along;
        Crossing {
            first: half_space.inward.dot(self.from_grid.translation - half_space.point) * per_height,
            per_column: rates.x * per_height,
            per_row: rates.y * per_height,
            is_entry: along > 0.0,
        }
    }

    /// The ascending spans of each line that lie within a closed mesh.
    pub fn spans_inside(&self, mesh: &Mesh) -> Vec<Vec<Span>> {
        let vertices: Vec<Vec3> = mesh.vertices.iter().map(|&vertex| self.to_grid.transform_point3(vertex)).collect();
        let mut hits = Vec::new();
        for triangle in &mesh.triangles {
            self.add_hits(triangle.map(|vertex| vertices[vertex as usize]), &mut hits);
        }
        hits.sort_unstable_by(|a, b| a.line.cmp(&b.line).then(a.place.total_cmp(&b.place)).then(b.sense.cmp(&a.sense)));

        let mut spans = vec![Vec::new(); self.columns * self.rows];
        for of_line in hits.chunk_by(|a, b| a.line == b.line) {
            let mut winding = 0;
            for pair in of_line.windows(2) {
                winding += pair[0].sense;
                if winding > 0 {
                    spans[pair[0].line].push([pair[0].place, pair[1].place]);
                }
            }
        }
        spans
    }

    /// Adds where the lines meet a triangle, whose corners are in the grid's coordinates.
    fn add_hits(&self, corners: [Vec3; 3], hits: &mut Vec<Hit>) {
        let bounds = Bounds::of(corners);
        let is_mirrored = self.to_grid.matrix3.determinant() < 0.0;
        for row in whole_numbers(bounds.min.y, bounds.max.y, self.rows) {
            let level = row as f64;
            // One side rises through the row and one falls. Two triangles compute the same point for the side that
            // they share, so no line slips between them.
            let mut rising = Vec3::ZERO;
            let mut falling = Vec3::ZERO;
            for [from, to] in sides(corners) {
                if from.y <= level && level < to.y {
                    rising = at_level(from, to, level);
                } else if to.y <= level && level < from.y {
                    falling = at_level(to, from, level);
                }
            }
            let sense = if (rising.x < falling.x) == is_mirrored { -1 } else { 1 };
            for column in whole_numbers(rising.x.min(falling.x), rising.x.max(falling.x), self.columns) {
                let share = (column as f64 - rising.x) / (falling.x - rising.x);
                let place = rising.z + share * (falling.z - rising.z);
                hits.push(Hit { line: self.cell(column, row).index, place, sense });
            }
        }
    }

    /// Visits each line that passes through a prism.
    pub fn visit_through(&self, prism: &Prism, mut visit: impl FnMut(Cell)) {
        let [top, bottom] = prism.map(|corners| corners.map(|corner| self.to_grid.transform_point3(corner)));
        let bounds = Bounds::of(top).union(Bounds::of(bottom));
        let rows = whole_numbers(bounds.min.y, bounds.max.y, self.rows);
        if rows.is_empty() || whole_numbers(bounds.min.x, bounds.max.x, self.columns).is_empty() {
            return;
        }
        // The prism's shadow reaches along each row from its leftmost edge to its rightmost.
        let mut reaches = vec![[f64::MAX, f64::MIN]; rows.len()];
        let uprights = [0, 1, 2].map(|corner| [top[corner], bottom[corner]]);
        for &[from, to] in [sides(top), sides(bottom), uprights].as_flattened() {
            let slope = (to.x - from.x) / (to.y - from.y);
            for row in whole_numbers(from.y.min(to.y), from.y.max(to.y), self.rows) {
                let place = from.x + slope * (row as f64 - from.y);
                let [left, right] = &mut reaches[row - rows.start];
                *left = left.min(place);
                *right = right.max(place);
            }
        }
        for (row, [left, right]) in rows.zip(reaches) {
            for column in whole_numbers(left, right, self.columns) {
                visit(self.cell(column, row));
            }
        }
    }

    /// The mass properties, at a density of 1, of the region that has these sums on each line.
    pub fn integrate(&self, sums: &[SpanSums]) -> MassProperties {
        let middle = Vec3::new(self.columns as f64, self.rows as f64, 0.0) / 2.0;
        let mut integrator = Integrator::new(middle);
        for (row, of_row) in sums.chunks(self.columns).enumerate() {
            let mut totals: Moments = [0.0; 10];
            for (column, sums) in of_row.iter().enumerate() {
                let x = column as f64 - middle.x;
                let y = row as f64 - middle.y;
                let mass = sums.lengths;
                let z = sums.squares / 2.0;
                let zz = sums.cubes / 3.0;
                let terms = [mass, mass * x, mass * y, z, mass * x * x, mass * y * y, zz, mass * x * y, z * x, z * y];
                for (total, term) in totals.iter_mut().zip(terms) {
                    *total += term;
                }
            }
            integrator.add(&totals);
        }
        integrator.finish().placed(&self.from_grid)
    }
}

/// What a line's parameter, its square and its cube gain over some spans. The moments of the spans follow from these.
#[derive(Clone, Copy, Default)]
pub struct SpanSums {
    lengths: f64,
    squares: f64,
    cubes: f64,
}

impl SpanSums {
    pub fn of_each_line(spans: &[Vec<Span>]) -> Vec<Self> {
        let mut all = vec![Self::default(); spans.len()];
        for (sums, of_line) in all.iter_mut().zip(spans) {
            for &span in of_line {
                sums.add(span);
            }
        }
        all
    }

    pub fn add(&mut self, [from, to]: Span) {
        self.lengths += to - from;
        self.squares += to * to - from * from;
        self.cubes += to * to * to - from * from * from;
    }
}

/// A place where a line meets a surface.
struct Hit {
    line: usize,
    place: f64,
    /// It is +1 on entering and −1 on leaving.
    sense: i32,
}

/// The point of an edge whose y is `level`.
fn at_level(low: Vec3, high: Vec3, level: f64) -> Vec3 {
    low + (high - low) * ((level - low.y) / (high.y - low.y))
}

/// The whole numbers from `from` up to `to`, without `to` itself, that lie in `0..count`.
fn whole_numbers(from: f64, to: f64, count: usize) -> Range<usize> {
    // `ceil` is a call into the C library on some processors, and this is the innermost work.
    let rounded_up = |number: f64| {
        let whole = number as u32;
        (whole as usize + usize::from(f64::from(whole) < number)).min(count)
    };
    rounded_up(from)..rounded_up(to)
}
