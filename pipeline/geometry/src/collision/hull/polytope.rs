//! A convex polyhedron on an integer grid, which grows by one point at a time.

use super::{Hull, Plane};
use crate::{Bounds, Mesh, Vec3};

/// The grid has this many cells along the longest side. Such coordinates are exact in an `f32`, and their cross
/// products in an `f64`.
pub const GRID: f64 = (1 << 24) as f64;
/// A point fewer cells than this outside the hull counts as on it.
const SLACK: f64 = 4.0;
/// A rough hull's slack is at most this share of its thickness. All faces of a thin hull are nearly parallel, so a
/// point far beyond its rim stands little above any of them.
const MOST_SLACK_PER_THICKNESS: f64 = 0.03;
/// A face's height of a point is under 2⁷⁵, and rounding changes it by less than this. A smaller height is worked out
/// with integers.
const DOUBTFUL_HEIGHT: f64 = (1 << 26) as f64;
/// Room is reserved for this many faces, which saves most reallocations.
const USUAL_FACES: usize = 192;
/// The index of no vertex, face or point.
pub const NONE: u32 = u32::MAX;

/// The map from space to the grid.
#[derive(Clone, Copy)]
pub struct Grid {
    origin: Vec3,
    pub scale: f64,
}

impl Grid {
    /// It is `None` if the points have no extent.
    pub fn round(bounds: Bounds) -> Option<Self> {
        let scale = GRID / bounds.size().max_element();
        scale.is_normal().then_some(Self { origin: bounds.min, scale })
    }

    #[inline]
    pub fn cell(&self, point: Vec3) -> Vec3 {
        // Truncating is as good as rounding here, and much faster.
        ((point - self.origin) * self.scale + 0.5).as_i64vec3().as_dvec3()
    }
}

/// One of the given points, with its cell.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub point: u32,
    pub cell: Vec3,
}

pub struct Face {
    /// Indices into the polytope's vertices.
    corners: [u32; 3],
    /// The face across the side that starts at each corner.
    neighbours: [u32; 3],
    /// The normal is exact, and so not of unit length.
    pub normal: Vec3,
    /// The cell of the first corner.
    pub origin: Vec3,
    pub is_alive: bool,
}

impl Face {
    /// How far a cell is outside the face, times the length of the normal.
    #[inline]
    pub fn height(&self, cell: Vec3) -> f64 {
        self.normal.dot(cell - self.origin)
    }

    /// Whether the cell is strictly outside the face, exactly.
    #[inline]
    pub fn is_seen_from(&self, cell: Vec3) -> bool {
        let height = self.height(cell);
        if height.abs() > DOUBTFUL_HEIGHT { height > 0.0 } else { self.is_exactly_seen_from(cell) }
    }

    #[cold]
    fn is_exactly_seen_from(&self, cell: Vec3) -> bool {
        let offset = cell - self.origin;
        (0..3).map(|axis| i128::from(self.normal[axis] as i64) * i128::from(offset[axis] as i64)).sum::<i128>() > 0
    }
}

/// A side of a removed face, whose neighbour across that side stays.
#[derive(Clone, Copy)]
struct HorizonEdge {
    from: u32,
    to: u32,
    neighbour: u32,
}

pub struct Polytope {
    /// New faces come last, and removed ones keep their places.
    pub faces: Vec<Face>,
    /// The faces that the last point removed.
    pub removed: Vec<u32>,
    /// A point fewer cells than this outside a face is to be left out.
    pub slack: f64,
    vertices: Vec<Vertex>,
    horizon: Vec<HorizonEdge>,
    /// For each vertex on the horizon, the new face that starts at it.
    face_from: Vec<u32>,
}

impl Polytope {
    /// A tetrahedron, or `None` if it is flat. The last corner should be the farthest from the plane of the others.
    /// `slack_share` is the share of the grid's side by which points may stay outside.
    pub fn tetrahedron([a, mut b, mut c, d]: [Vertex; 4], slack_share: f64) -> Option<Self> {
        let normal = (b.cell - a.cell).cross(c.cell - a.cell);
        let height = normal.dot(d.cell - a.cell);
        let thickness = height.abs() / normal.length_squared().sqrt().max(1.0);
        if thickness <= SLACK {
            return None;
        }
        if height > 0.0 {
            // The first face must look away from the fourth corner.
            std::mem::swap(&mut b, &mut c);
        }
        let mut polytope = Self {
            faces: Vec::with_capacity(USUAL_FACES),
            removed: Vec::with_capacity(USUAL_FACES / 4),
            slack: (slack_share * GRID).min(MOST_SLACK_PER_THICKNESS * thickness).max(SLACK),
            vertices: Vec::with_capacity(USUAL_FACES / 2),
            horizon: Vec::with_capacity(USUAL_FACES / 4),
            face_from: Vec::with_capacity(USUAL_FACES / 2),
        };
        for corner in [a, b, c, d] {
            polytope.add_vertex(corner);
        }
        polytope.add_face([0, 1, 2], [1, 2, 3]);
        polytope.add_face([1, 0, 3], [0, 3, 2]);
        polytope.add_face([2, 1, 3], [0, 1, 3]);
        polytope.add_face([0, 2, 3], [0, 2, 1]);
        Some(polytope)
    }

    fn add_vertex(&mut self, vertex: Vertex) -> u32 {
        self.vertices.push(vertex);
        self.face_from.push(NONE);
        self.vertices.len() as u32 - 1
    }

    #[inline]
    fn add_face(&mut self, corners: [u32; 3], neighbours: [u32; 3]) {
        let cell = |corner: usize| self.vertices[corners[corner] as usize].cell;
        let normal = (cell(1) - cell(0)).cross(cell(2) - cell(0));
        self.faces.push(Face { corners, neighbours, normal, origin: cell(0), is_alive: true });
    }

    /// Grows to a point that is outside the face `seen`.
    pub fn add(&mut self, apex: Vertex, seen: usize) {
        self.remove_visible(seen as u32, apex.cell);
        let apex = self.add_vertex(apex);
        let first_new = self.faces.len();
        for index in 0..self.horizon.len() {
            let HorizonEdge { from, to, neighbour } = self.horizon[index];
            let new = self.faces.len() as u32;
            self.add_face([from, to, apex], [neighbour, NONE, NONE]);
            let neighbour = &mut self.faces[neighbour as usize];
            let side = usize::from(neighbour.corners[1] == to) + 2 * usize::from(neighbour.corners[2] == to);
            neighbour.neighbours[side] = new;
            self.face_from[from as usize] = new;
        }
        for new in first_new..self.faces.len() {
            let following = self.face_from[self.faces[new].corners[1] as usize];
            self.faces[new].neighbours[1] = following;
            self.faces[following as usize].neighbours[2] = new as u32;
        }
    }

    /// Removes the faces that `apex` sees, and lists them and the sides that they leave open.
    fn remove_visible(&mut self, start: u32, apex: Vec3) {
        self.removed.clear();
        self.horizon.clear();
        self.removed.push(start);
        self.faces[start as usize].is_alive = false;
        let mut done = 0;
        while let Some(&face) = self.removed.get(done) {
            done += 1;
            let Face { corners, neighbours, .. } = self.faces[face as usize];
            for (side, neighbour) in neighbours.into_iter().enumerate() {
                let across = &mut self.faces[neighbour as usize];
                if !across.is_alive {
                    continue;
                }
                if across.is_seen_from(apex) {
                    across.is_alive = false;
                    self.removed.push(neighbour);
                } else {
                    self.horizon.push(HorizonEdge { from: corners[side], to: corners[(side + 1) % 3], neighbour });
                }
            }
        }
    }

    /// The hull, with the `points` in place of their cells.
    pub fn into_hull(mut self, points: &[Vec3]) -> Hull {
        self.faces.retain(|face| face.is_alive);
        let mut numbers = self.face_from;
        numbers.fill(NONE);
        let mut mesh = Mesh::new(Vec::with_capacity(self.vertices.len()), Vec::with_capacity(self.faces.len()));
        let mut planes = Vec::with_capacity(self.faces.len());
        for face in &self.faces {
            let normal = face.normal * (1.0 / face.normal.length_squared().sqrt());
            let mut triangle = [0; 3];
            let mut offset = f64::MIN;
            for (number, corner) in triangle.iter_mut().zip(face.corners) {
                let point = points[self.vertices[corner as usize].point as usize];
                if numbers[corner as usize] == NONE {
                    numbers[corner as usize] = mesh.vertices.len() as u32;
                    mesh.vertices.push(point);
                }
                *number = numbers[corner as usize];
                offset = offset.max(normal.dot(point));
            }
            mesh.triangles.push(triangle);
            planes.push(Plane { normal, offset });
        }
        Hull { mesh, planes }
    }
}
