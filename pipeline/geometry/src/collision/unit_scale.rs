//! Every search works on a solid whose diagonal is 1.

use super::{Demands, Hull, Region};
use crate::{Bounds, Mesh, Placed, Pose, Shape, Vec3};

/// No collider is thinner than this, in metres. MuJoCo refuses a cube a tenth of this size.
const THINNEST: f64 = 1e-4;
/// Vertices are rounded to a grid with this many steps in the solid's diagonal. It is no round number, so that no
/// round coordinate lies half way between two steps.
const GRID: f64 = 31_415_927.0;
/// A primitive's lengths keep this many digits of the solid's size. That hides the grid, so 20 mm reads as 20 mm.
const PRIMITIVE_DIGITS: f64 = 5.0;

/// Maps a solid to a diagonal of 1 about the origin, and back. At that size and on a grid, a part is the same numbers
/// in whatever unit it was drawn.
pub struct UnitScale {
    center: Vec3,
    pub size: f64,
}

impl UnitScale {
    pub fn of(bounds: Bounds) -> Self {
        Self { center: bounds.center(), size: bounds.diagonal().max(f64::MIN_POSITIVE.sqrt()) }
    }

    pub fn point(&self, point: Vec3) -> Vec3 {
        ((point - self.center) / self.size * GRID).round() / GRID
    }

    /// A length is rounded to 32 bits, as a point is to the grid.
    pub fn length(&self, length: f64) -> f64 {
        f64::from((length / self.size) as f32)
    }

    pub fn thinnest(&self) -> f64 {
        self.length(THINNEST)
    }

    pub fn mesh(&self, mut mesh: Mesh) -> Mesh {
        for vertex in &mut mesh.vertices {
            *vertex = self.point(*vertex);
        }
        mesh
    }

    pub fn shape(&self, shape: &Placed) -> Placed {
        shape.resized(1.0 / self.size, -self.center / self.size)
    }

    pub fn demands(&self, demands: &Demands) -> Demands {
        let region = |own: &Region| Region { place: self.shape(&own.place), tolerance: self.length(own.tolerance) };
        Demands {
            tolerance: self.length(demands.tolerance),
            regions: demands.regions.iter().map(region).collect(),
            keep_clear: demands.keep_clear.iter().map(|shape| self.shape(shape)).collect(),
            ..*demands
        }
    }

    pub fn restore_hull(&self, hull: Hull) -> Mesh {
        let vertices = hull.mesh.vertices.iter().map(|&vertex| vertex * self.size + self.center).collect();
        Mesh::new(vertices, hull.mesh.triangles)
    }

    pub fn restore_shape(&self, shape: &Placed) -> Placed {
        tidied(shape.resized(self.size, self.center), self.size)
    }
}

/// The shape with its lengths and its place rounded, for a solid whose diagonal is `size`.
fn tidied(placed: Placed, size: f64) -> Placed {
    let steps = libm::pow(10.0, (PRIMITIVE_DIGITS - libm::log10(size)).floor());
    let round = |length: f64| (length * steps).round() / steps;
    let shape = match placed.shape {
        Shape::Box { size } => Shape::Box { size: size.map(round) },
        Shape::Cylinder { radius, length } => Shape::Cylinder { radius: round(radius), length: round(length) },
        Shape::Capsule { radius, length } => Shape::Capsule { radius: round(radius), length: round(length) },
        Shape::Sphere { radius } => Shape::Sphere { radius: round(radius) },
    };
    Placed { shape, pose: Pose::from_parts(placed.pose.translation.map(round), placed.pose.rotation) }
}
