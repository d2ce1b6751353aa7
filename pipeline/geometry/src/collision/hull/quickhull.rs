//! Barber, Dobkin and Huhdanpaa, "The Quickhull algorithm for convex hulls" (1996).

use super::Hull;
use super::polytope::{Grid, NONE, Polytope, Vertex};
use crate::{Bounds, Vec3};

/// The points that lie outside one face.
#[derive(Clone, Copy)]
struct Outside {
    /// The head of a list through `Quickhull::next`. The farthest point is first.
    first: u32,
    /// These two are heights as the face gives them: that of the first point, and the least that counts.
    farthest: f64,
    least: f64,
}

struct Quickhull {
    polytope: Polytope,
    /// The points, rounded to the grid.
    cells: Vec<Vec3>,
    /// An entry for each face.
    outside: Vec<Outside>,
    /// For each point, the next one outside the same face.
    next: Vec<u32>,
}

pub fn hull(points: &[Vec3], slack_share: f64) -> Option<Hull> {
    let grid = Grid::round(Bounds::of(points.iter().copied()))?;
    let cells: Vec<Vec3> = points.iter().map(|&point| grid.cell(point)).collect();
    let polytope = Polytope::tetrahedron(far_corners(&cells), slack_share)?;
    let mut quickhull = Quickhull { polytope, next: vec![NONE; cells.len()], cells, outside: Vec::new() };
    quickhull.note_new_faces();
    for point in 0..points.len() as u32 {
        quickhull.assign(point, 0);
    }
    quickhull.grow();
    Some(quickhull.polytope.into_hull(points))
}

/// The corners of a large tetrahedron.
fn far_corners(cells: &[Vec3]) -> [Vertex; 4] {
    let a = farthest_point(cells, |cell| cell.distance_squared(cells[0]));
    let b = farthest_point(cells, |cell| cell.distance_squared(a.cell));
    let c = farthest_point(cells, |cell| (b.cell - a.cell).cross(cell - a.cell).length_squared());
    let normal = (b.cell - a.cell).cross(c.cell - a.cell);
    [a, b, c, farthest_point(cells, |cell| normal.dot(cell - a.cell).abs())]
}

/// The first point with the largest measure.
fn farthest_point(cells: &[Vec3], measure: impl Fn(Vec3) -> f64) -> Vertex {
    let mut best = 0;
    let mut largest = f64::NEG_INFINITY;
    for (index, &cell) in cells.iter().enumerate() {
        let measured = measure(cell);
        if measured > largest {
            best = index;
            largest = measured;
        }
    }
    Vertex { point: best as u32, cell: cells[best] }
}

impl Quickhull {
    fn note_new_faces(&mut self) {
        for face in &self.polytope.faces[self.outside.len()..] {
            self.outside.push(Outside {
                first: NONE,
                farthest: 0.0,
                least: self.polytope.slack * face.normal.length(),
            });
        }
    }

    /// Hands a point to the first face from `first` on that it is clearly outside of.
    fn assign(&mut self, point: u32, first: usize) {
        let cell = self.cells[point as usize];
        for (face, outside) in self.polytope.faces[first..].iter().zip(&mut self.outside[first..]) {
            let height = face.height(cell);
            if height > outside.least {
                let link = if height > outside.farthest {
                    outside.farthest = height;
                    &mut outside.first
                } else {
                    &mut self.next[outside.first as usize]
                };
                self.next[point as usize] = std::mem::replace(link, point);
                return;
            }
        }
    }

    /// Adds the farthest point outside each face in turn, until no face has a point outside it.
    fn grow(&mut self) {
        let mut current = 0;
        while current < self.outside.len() {
            let point = self.outside[current].first;
            if self.polytope.faces[current].is_alive && point != NONE {
                let first_new = self.outside.len();
                self.polytope.add(Vertex { point, cell: self.cells[point as usize] }, current);
                self.note_new_faces();
                for index in 0..self.polytope.removed.len() {
                    self.reassign_points_of(self.polytope.removed[index], first_new);
                }
            }
            current += 1;
        }
    }

    /// Hands the points outside a removed face to the faces from `first_new` on.
    fn reassign_points_of(&mut self, face: u32, first_new: usize) {
        let mut point = self.outside[face as usize].first;
        while point != NONE {
            let following = self.next[point as usize];
            self.assign(point, first_new);
            point = following;
        }
    }
}
