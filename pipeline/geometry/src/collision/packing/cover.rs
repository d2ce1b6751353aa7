//! Grows primitives until they hold every triangle, and not only the points that they were fitted to.

use super::HELD;
use super::body::Body;
use super::samples::Nearest;
use crate::edges::sides;
use crate::lanes::VectorBlock;
use crate::{Mesh, Vec3};

/// A triangle is halved until one primitive can take it by growing no more than this beyond what it must.
const NEEDLESS_GROWTH: f64 = 5e-4;

/// A mesh that is to be covered again and again.
pub struct Surface<'a> {
    mesh: &'a Mesh,
    vertices: Vec<VectorBlock>,
}

/// A body that may take a triangle, with its distance from each corner.
#[derive(Clone, Copy)]
struct Taker {
    body: usize,
    distances: Vec3,
}

struct Growth {
    bodies: Vec<Body>,
    /// The points that a body had to grow to.
    missed: Vec<Vec3>,
}

impl<'a> Surface<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        Self { mesh, vertices: VectorBlock::pack(&mesh.vertices) }
    }

    /// Grows the bodies until they cover the mesh, and returns the points that they had to grow to.
    pub fn cover(&self, bodies: &mut Vec<Body>) -> Vec<Vec3> {
        let nearest = Nearest::among(&self.vertices, bodies.iter());
        let mut growth = Growth { bodies: std::mem::take(bodies), missed: Vec::new() };
        // The vertices that stand out most go first, as that settles most of the others.
        let mut outside: Vec<usize> = (0..self.mesh.vertices.len()).filter(|&at| nearest.distance(at) > HELD).collect();
        outside.sort_by(|&a, &b| nearest.distance(b).total_cmp(&nearest.distance(a)));
        for vertex in outside {
            growth.take(nearest.body(vertex), self.mesh.vertices[vertex]);
        }

        let mut takers = Vec::new();
        for (triangle, vertices) in self.mesh.triangles.iter().enumerate() {
            let [a, b, c] = vertices.map(|vertex| nearest.body(vertex as usize));
            if a == b && b == c {
                continue;
            }
            let corners = self.mesh.corners(triangle);
            let is_held_by = |body: usize| growth.taker(body, corners).distances.max_element() <= f64::from(HELD);
            if !is_held_by(a) && !is_held_by(b) && !is_held_by(c) {
                takers.clear();
                takers.extend((0..growth.bodies.len()).map(|body| growth.taker(body, corners)));
                growth.cover_triangle(corners, &takers);
            }
        }
        *bodies = growth.bodies;
        growth.missed
    }
}

impl Growth {
    fn taker(&self, body: usize, [a, b, c]: [Vec3; 3]) -> Taker {
        let own = &self.bodies[body];
        Taker { body, distances: Vec3::new(own.distance(a), own.distance(b), own.distance(c)) }
    }

    fn take(&mut self, body: usize, point: Vec3) {
        if self.bodies[body].distance(point) > f64::from(HELD) {
            self.bodies[body].grow_to(point);
            self.missed.push(point);
        }
    }

    /// A primitive is convex, so it holds a triangle once it holds the corners.
    fn cover_triangle(&mut self, corners: [Vec3; 3], takers: &[Taker]) {
        let mut best = takers[0];
        let mut least_at_corners = Vec3::INFINITY;
        for taker in takers {
            least_at_corners = least_at_corners.min(taker.distances);
            if taker.distances.max_element() < best.distances.max_element() {
                best = *taker;
            }
        }
        let needed = best.distances.max_element();
        if needed <= least_at_corners.max_element().max(0.0) + NEEDLESS_GROWTH {
            for corner in corners {
                self.take(best.body, corner);
            }
            return;
        }

        let lengths = Vec3::from_array(sides(corners).map(|[from, to]| from.distance(to)));
        let [a, b, c] = [0, 1, 2].map(|step| corners[(lengths.max_position() + step) % 3]);
        let may_matter = |taker: &&Taker| taker.distances.max_element() - lengths.max_element() < needed;
        for half in [[a, a.midpoint(b), c], [a.midpoint(b), b, c]] {
            let near: Vec<Taker> = takers.iter().filter(may_matter).map(|taker| self.taker(taker.body, half)).collect();
            self.cover_triangle(half, &near);
        }
    }
}
