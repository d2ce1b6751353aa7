//! What seams tell of the region of a face on a closed surface.

use assetbuild_geometry::{Vec2, Vec3};

use super::chain;
use super::layout::{Divided, Layout};
use super::topology::Face;
use crate::shape::Surface;

/// A seam is tried at these shares of its way: near its ends, and at one that is unlikely to be that of a node.
const TRIED_ALONG: [f64; 3] = [0.02, 0.4321, 0.98];
/// A point is on the surface, or on its boundary, within this share of the body's size.
const NEAR: f64 = 1e-3;

impl Layout {
    /// The share of a closed surface's parameters that it covers.
    pub fn share(&self) -> f64 {
        let whole: f64 = self.chart.domain.iter().map(|[low, high]| high - low).product();
        self.polygons.iter().map(|polygon| polygon.area()).sum::<f64>() / whole
    }

    fn covers(&self, point: Vec3, near: f64) -> bool {
        let Some([low, high]) = self.polygons.first().map(|polygon| polygon.extent()) else { return false };
        let (uv, foot) = self.chart.invert(point, None, near);
        let periods = Vec2::from_array(self.chart.period.map(|period| period.unwrap_or(0.0)));
        // The cut that opens a band may run exactly through the point.
        let uv = self.chart.near(uv, low.midpoint(high)) + 1e-7 * periods;
        let shifts = [-1.0, 0.0, 1.0].into_iter().flat_map(|u| [-1.0, 0.0, 1.0].map(|v| Vec2::new(u, v) * periods));
        let is_inside = |uv: Vec2| self.polygons.iter().filter(|polygon| polygon.encloses(uv)).count() % 2 == 1;
        foot.distance(point) <= near && shifts.map(|shift| uv + shift).any(is_inside)
    }
}

impl Divided<'_> {
    /// Whether the layout is the region that the face's seams show. `None` if they do not tell.
    pub fn fits_seams(&self, face: &Face, layout: &Layout) -> Option<bool> {
        let near = NEAR * self.topology.size;
        let seams = chain::seams(face);
        if seams.is_empty() {
            // A file with curves in its surfaces' parameters needs a seam for every face that goes right round one.
            let needs_seams = self.topology.has_surface_curves && !face.has_vertex_loop;
            let lacks_seam = needs_seams && layout.is_ambiguous && self.goes_round(face, layout);
            return if lacks_seam && layout.share() > 0.5 { Some(false) } else { None };
        }
        let seam = seams.into_iter().find(|&seam| !self.topology.is_point(seam, 1e-7 * self.topology.size))?;
        if layout.trim.edges().any(|edge| edge.edge == seam) {
            return None;
        }
        let path = self.topology.path(seam);
        let [first, second, third] =
            TRIED_ALONG.map(|share| layout.covers(path.at(share)[0], near.max(2.0 * layout.gap)));
        // A seam that is partly in and partly out takes the wrong stretch of its own curve.
        if first == second && second == third { Some(first) } else { None }
    }

    /// Whether the layout goes right round the surface, in the file's own parameters.
    fn goes_round(&self, face: &Face, layout: &Layout) -> bool {
        let near = NEAR * self.topology.size;
        let nodes = || layout.polygons.iter().flat_map(|polygon| &polygon.nodes);
        match face.surface.map(|surface| Surface::read(surface, self.topology.units)) {
            // The layout of a sphere has an axis of its own.
            Some(Ok(Surface::Torus { frame, major: 0.0, minor })) => [minor, -minor].into_iter().any(|height| {
                let pole = frame.origin + frame.z * height;
                let is_on_boundary = self.boundary(&layout.trim).iter().any(|point| point.distance(pole) <= near);
                // Beside the pole, which may be the layout's too.
                !is_on_boundary && layout.covers(pole + frame.x * (near / 2.0), near)
            }),
            _ => nodes().any(|node| node.chord.is_none() && node.idle_axis.is_none()),
        }
    }
}
