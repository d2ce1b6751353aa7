//! The air that a ball can reach from outside a link.

use crate::collision::distance_grid::DistanceGrid;
use crate::{Mesh, Vec3};

/// The grid has this many cells to the ball's radius, as far as the two limits below allow.
const CELLS_PER_RADIUS: f64 = 2.0;
const FEWEST_CELLS: f64 = 6e4;
const MOST_CELLS: f64 = 1.5e6;
/// This share of the diagonal is added to each side of the box in choosing the spacing, so that a flat link has volume.
const SIDE_PADDING: f64 = 0.02;
/// No ball has a radius of fewer cells than this, as it could then step through a thin wall.
const LEAST_RADIUS_CELLS: f64 = 1.1;
/// The centre of a cell is seldom in the very middle of a gap, so a ball passes where it lacks this many cells of room.
const LENIENCE_CELLS: f64 = 0.25;
/// The balls about the cells leave dents of about this many cells between them, which count as reached too.
const DENT_CELLS: f64 = 0.3;

pub struct Reach {
    /// The radius of the ball. It is more than was asked for where the link is too large for so fine a grid.
    pub radius: f64,
    pub(crate) surface: DistanceGrid,
    air: DistanceGrid,
}

impl Reach {
    /// The mesh may be open and may face any way, but must have some size.
    pub fn new(mesh: &Mesh, radius: f64) -> Self {
        let bounds = mesh.bounds();
        let volume = (bounds.grown(radius).size() + SIDE_PADDING * bounds.diagonal()).element_product();
        let spacing =
            (radius / CELLS_PER_RADIUS).clamp(libm::cbrt(volume / MOST_CELLS), libm::cbrt(volume / FEWEST_CELLS));
        let radius = radius.max(LEAST_RADIUS_CELLS * spacing);
        let surface = DistanceGrid::new(mesh, bounds.grown(radius), spacing);
        let air = surface.of_empty_balls(&surface.outside_cells(radius - LENIENCE_CELLS * spacing));
        Self { radius, surface, air }
    }

    /// About how deep a point lies within the air that the ball sweeps. It is negative outside that air.
    pub fn depth(&self, point: Vec3) -> f64 {
        -self.air.distance(point)
    }

    /// How much the ball feels of a collider whose surface stands `standoff` from the link at this point.
    pub fn felt(&self, point: Vec3, standoff: f64) -> f64 {
        standoff.min(self.depth(point) + DENT_CELLS * self.air.spacing).max(0.0)
    }

    /// It is 1 where the ball reaches, 0 where it does not, and in between where the grid cannot tell.
    pub fn share(&self, point: Vec3) -> f64 {
        (1.0 + self.depth(point) / (DENT_CELLS * self.air.spacing)).clamp(0.0, 1.0)
    }
}
