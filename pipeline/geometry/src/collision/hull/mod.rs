//! Convex hulls.
//!
//! Points are rounded to an integer grid on which the side of a plane is decided exactly. So the result is closed
//! and convex whatever the input, and CAD parts are mostly coplanar points.

mod coarse;
mod polytope;
mod quickhull;

use crate::{Mesh, Vec3, signed_volume};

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

    /// The parallel plane that lies `distance` farther along the normal.
    pub fn shifted(self, distance: f64) -> Self {
        Self { offset: self.offset + distance, ..self }
    }

    /// The signed distance of a point from the plane, which is positive outside the half-space.
    pub fn height(&self, point: Vec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// A convex polyhedron with some volume.
#[derive(Clone, Debug)]
pub struct Hull {
    pub mesh: Mesh,
    /// The plane of each triangle of the mesh.
    pub planes: Vec<Plane>,
}

impl Hull {
    /// The hull of the points, whose vertices are among them; `None` if they lie in one plane.
    pub fn of(points: &[Vec3]) -> Option<Self> {
        Self::roughly(points, 0.0)
    }

    /// A hull with fewer vertices. It leaves out points that stand out by under about `share` of the longest side.
    pub fn roughly(points: &[Vec3], share: f64) -> Option<Self> {
        quickhull::hull(points, share)
    }

    /// Like [`Self::roughly`], and quicker if the `share` is so large that the hull has no more than a few hundred faces.
    pub fn coarsely(points: &[Vec3], share: f64) -> Option<Self> {
        if points.len() > coarse::MOST_POINTS { quickhull::hull(points, share) } else { coarse::hull(points, share) }
    }

    pub fn volume(&self) -> f64 {
        signed_volume(&self.mesh)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.planes.iter().all(|plane| plane.height(point) <= 0.0)
    }
}
