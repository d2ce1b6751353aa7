//! Convex hulls by Quickhull: Barber, Dobkin and Huhdanpaa, "The Quickhull algorithm for convex hulls" (1996).
//!
//! Points are rounded to an integer grid on which the side of a plane is decided exactly. So the result is closed
//! and convex whatever the input, and CAD parts are mostly coplanar points.

use crate::{Bounds, Mesh, Vec3, signed_volume};

/// Cells along the longest side. A cross product of such coordinates is exact in an `f64`.
const GRID: f64 = (1 << 24) as f64;
/// A point fewer cells than this outside the hull counts as on it.
const SLACK: f64 = 4.0;
const NONE: u32 = u32::MAX;

/// The half-space `normal · p ≤ offset`, with a unit normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: Vec3,
    pub offset: f64,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// The plane that touches the points and has them all behind it.
    pub fn supporting(points: &[Vec3], normal: Vec3) -> Self {
        Self { normal, offset: points.iter().map(|point| normal.dot(*point)).fold(f64::MIN, f64::max) }
    }

    /// Positive outside the half-space.
    pub fn height(&self, point: Vec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// A convex polyhedron with some volume.
#[derive(Clone, Debug)]
pub struct Hull {
    pub mesh: Mesh,
    /// One a triangle.
    pub planes: Vec<Plane>,
}

impl Hull {
    /// The hull of the points, whose vertices are among them; `None` if they lie in one plane.
    pub fn of(points: &[Vec3]) -> Option<Self> {
        Self::roughly(points, 0.0)
    }

    /// The same, less points that stand out by under about `share` of the longest side.
    pub fn roughly(points: &[Vec3], share: f64) -> Option<Self> {
        let bounds = Bounds::of(points.iter().copied());
        let scale = GRID / bounds.size().max_element();
        if !scale.is_normal() {
            return None;
        }
        // Truncating is as good as rounding here, and much faster.
        let cells = points.iter().map(|&point| ((point - bounds.min) * scale + 0.5).as_i64vec3().as_dvec3()).collect();
        let mut builder = Builder::seed(cells, share * GRID)?;
        builder.grow();

        let mut renumbered = vec![NONE; points.len()];
        let (mut mesh, mut planes) = (Mesh::default(), Vec::new());
        for face in builder.faces.iter().filter(|face| face.alive) {
            let normal = face.normal / face.length;
            let offsets = face.corners.map(|corner| normal.dot(points[corner as usize]));
            planes.push(Plane { normal, offset: Vec3::from_array(offsets).max_element() });
            let corners = face.corners.map(|corner| {
                if renumbered[corner as usize] == NONE {
                    renumbered[corner as usize] = mesh.vertices.len() as u32;
                    mesh.vertices.push(points[corner as usize]);
                }
                renumbered[corner as usize]
            });
            mesh.triangles.push(corners);
        }
        Some(Self { mesh, planes })
    }

    pub fn volume(&self) -> f64 {
        signed_volume(&self.mesh)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.planes.iter().all(|plane| plane.height(point) <= 0.0)
    }
}

struct Face {
    corners: [u32; 3],
    /// The face across the side that starts at each corner.
    neighbours: [u32; 3],
    /// Exact, and not of unit length.
    normal: Vec3,
    length: f64,
    /// The head of a list, through `Builder::next`, of points outside this face. The farthest is first.
    outside: u32,
    farthest: f64,
    alive: bool,
}

struct Builder {
    cells: Vec<Vec3>,
    faces: Vec<Face>,
    next: Vec<u32>,
    slack: f64,
}

impl Builder {
    /// Starts from a large tetrahedron.
    fn seed(cells: Vec<Vec3>, slack: f64) -> Option<Self> {
        let farthest = |measure: &dyn Fn(Vec3) -> f64| {
            let scored = (0..).zip(&cells).map(|(index, &cell)| (index, measure(cell)));
            scored.fold((0u32, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
        };
        let at = |index: u32| cells[index as usize];
        let (a, _) = farthest(&|cell| cell.distance_squared(cells[0]));
        let (b, _) = farthest(&|cell| cell.distance_squared(at(a)));
        let (c, _) = farthest(&|cell| (at(b) - at(a)).cross(cell - at(a)).length_squared());
        let normal = (at(b) - at(a)).cross(at(c) - at(a));
        let (d, height) = farthest(&|cell| normal.dot(cell - at(a)).abs());
        if height <= SLACK * normal.length() {
            return None;
        }
        // All faces of a thin hull are nearly parallel, so a point far beyond its rim stands little above any.
        let slack = slack.min(0.03 * height / normal.length()).max(SLACK);
        let (b, c) = if normal.dot(at(d) - at(a)) > 0.0 { (c, b) } else { (b, c) };
        let mut builder = Self { next: vec![NONE; cells.len()], cells, faces: Vec::with_capacity(256), slack };
        for (corners, neighbours) in
            [([a, b, c], [1, 2, 3]), ([b, a, d], [0, 3, 2]), ([c, b, d], [0, 1, 3]), ([a, c, d], [0, 2, 1])]
        {
            builder.add_face(corners, neighbours);
        }
        (0..builder.cells.len() as u32).for_each(|point| builder.assign(point, 0));
        Some(builder)
    }

    fn add_face(&mut self, corners: [u32; 3], neighbours: [u32; 3]) {
        let [a, b, c] = corners.map(|corner| self.cells[corner as usize]);
        let normal = (b - a).cross(c - a);
        let length = normal.length();
        self.faces.push(Face { corners, neighbours, normal, length, outside: NONE, farthest: 0.0, alive: true });
    }

    /// Hands a point to the first face from `first` on that it is clearly outside of.
    fn assign(&mut self, point: u32, first: usize) {
        let cell = self.cells[point as usize];
        for face in &mut self.faces[first..] {
            let height = face.normal.dot(cell - self.cells[face.corners[0] as usize]);
            if height > self.slack * face.length {
                let link = if height > face.farthest {
                    face.farthest = height;
                    &mut face.outside
                } else {
                    &mut self.next[face.outside as usize]
                };
                self.next[point as usize] = std::mem::replace(link, point);
                return;
            }
        }
    }

    /// Whether the point is strictly outside the face, exactly.
    fn sees(&self, point: u32, face: u32) -> bool {
        let face = &self.faces[face as usize];
        let offset = self.cells[point as usize] - self.cells[face.corners[0] as usize];
        let height = face.normal.dot(offset);
        if height.abs() > 1e-7 * face.length {
            return height > 0.0;
        }
        (0..3).map(|axis| i128::from(face.normal[axis] as i64) * i128::from(offset[axis] as i64)).sum::<i128>() > 0
    }

    fn grow(&mut self) {
        let (mut visible, mut horizon) = (Vec::new(), Vec::new());
        let mut face_from = vec![NONE; self.cells.len()];
        let mut current = 0;
        while current < self.faces.len() {
            let apex = self.faces[current].outside;
            if self.faces[current].alive && apex != NONE {
                self.remove_visible(current as u32, apex, &mut visible, &mut horizon);
                let first = self.faces.len();
                for &([from, to], beyond) in &horizon {
                    let new = self.faces.len() as u32;
                    self.add_face([from, to, apex], [beyond, NONE, NONE]);
                    let beyond = &mut self.faces[beyond as usize];
                    (0..3).filter(|&side| beyond.corners[side] == to).for_each(|side| beyond.neighbours[side] = new);
                    face_from[from as usize] = new;
                }
                for new in first..self.faces.len() {
                    let following = face_from[self.faces[new].corners[1] as usize];
                    self.faces[new].neighbours[1] = following;
                    self.faces[following as usize].neighbours[2] = new as u32;
                }
                for &face in &visible {
                    let mut point = self.faces[face as usize].outside;
                    while point != NONE {
                        let following = self.next[point as usize];
                        self.assign(point, first);
                        point = following;
                    }
                }
            }
            current += 1;
        }
    }

    /// Removes the faces that `apex` sees, and lists them and the sides that they leave open.
    fn remove_visible(&mut self, start: u32, apex: u32, visible: &mut Vec<u32>, horizon: &mut Vec<([u32; 2], u32)>) {
        visible.clear();
        horizon.clear();
        visible.push(start);
        self.faces[start as usize].alive = false;
        let mut done = 0;
        while let Some(&face) = visible.get(done) {
            done += 1;
            let Face { corners, neighbours, .. } = self.faces[face as usize];
            for (side, neighbour) in neighbours.into_iter().enumerate() {
                if !self.faces[neighbour as usize].alive {
                    continue;
                }
                if self.sees(apex, neighbour) {
                    self.faces[neighbour as usize].alive = false;
                    visible.push(neighbour);
                } else {
                    horizon.push(([corners[side], corners[(side + 1) % 3]], neighbour));
                }
            }
        }
    }
}
