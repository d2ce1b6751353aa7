//! The triangles of one face.

use assetbuild_geometry::Vec3;
use assetbuild_geometry::edges::{cover, sides};
use assetbuild_geometry::rounds::Cylinder;

use super::layout::{Divided, Layout, Trim, fault_of};
use super::patch::{Patch, key};
use super::topology::{EdgeUse, Face};
use crate::error::Result;

/// The width of a sliver along the boundary that may be patched, as a share of the body's size.
const WIDEST_SLIVER: f64 = 3e-4;

#[derive(Default)]
pub struct FaceMesh {
    /// Indices beyond the shared points are into `new_points`.
    pub triangles: Vec<[u32; 3]>,
    pub new_points: Vec<Vec3>,
    /// How far the midpoint of a triangle's side stands from the surface at most.
    pub chord_error: f64,
    /// Its surface, if it is one. It lists no triangles.
    pub cylinder: Option<Cylinder>,
}

impl FaceMesh {
    pub fn flip(&mut self) {
        for triangle in &mut self.triangles {
            triangle.swap(1, 2);
        }
    }
}

impl Divided<'_> {
    /// Triangles that face outward, and end at the chords of the layout's loops.
    pub fn fill(&self, face: &Face, layout: &Layout) -> Result<FaceMesh> {
        let chart = &layout.chart;
        let seen_from_chart = |edge: EdgeUse| if layout.is_upright { edge } else { edge.reversed() };
        let chords = || layout.trim.edges().flat_map(|edge| self.polylines.chords(seen_from_chart(edge)));
        let bulges = chords().map(|chord| (key(self.polylines.ends(chord)), self.polylines.bulge(chord)));
        let mut patch = Patch {
            chart,
            shared: &self.polylines.points,
            new: layout.new.clone(),
            nodes: Vec::new(),
            bulges: if chart.is_flat() { Default::default() } else { bulges.collect() },
            triangles: Vec::new(),
            doubt: 0.0,
        };
        let (is_irregular, tolerance) = patch
            .triangulate(&layout.polygons, self.fineness, self.topology.size, layout.size)
            .map_err(|flaw| fault_of(face, flaw))?;
        if is_irregular || layout.skips_points {
            patch.close_up(chords().map(|chord| self.polylines.ends(chord)));
        }
        if patch.doubt > 3.0 * tolerance.chord.max(layout.gap).max(WIDEST_SLIVER * self.topology.size) {
            return Err(fault_of(face, "has a boundary which crosses itself"));
        }

        let mut farthest = chords().map(|chord| self.polylines.bulge(chord).length_squared()).fold(0.0, f64::max);
        if !chart.is_flat() {
            let measured = patch.triangles.iter().flat_map(|&triangle| sides(triangle));
            let bulges = measured.filter_map(|side| patch.bulges.get(&key(side)));
            farthest = bulges.map(|bulge| bulge.length_squared()).fold(farthest, f64::max);
        }
        let mut mesh = FaceMesh {
            triangles: patch.triangles,
            new_points: patch.new.points,
            chord_error: farthest.sqrt(),
            cylinder: chart.cylinder(layout.polygons.iter().flat_map(|polygon| &polygon.nodes).map(|node| node.uv)),
        };
        if !layout.is_upright {
            mesh.flip();
        }
        Ok(mesh)
    }

    /// Triangles across each loop, with no regard for the surface.
    pub fn lid(&self, trim: &Trim) -> FaceMesh {
        let mut lid = FaceMesh::default();
        for uses in &trim.loops {
            let chords = uses.iter().flat_map(|&edge| self.polylines.chords(edge));
            let ring: Vec<u32> = chords.map(|chord| self.polylines.ends(chord)[0]).collect();
            lid.triangles.extend(cover(&ring, |vertex| self.polylines.points[vertex as usize]));
        }
        lid
    }
}
