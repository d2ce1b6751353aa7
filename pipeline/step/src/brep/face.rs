//! The triangles of one face.

use assetbuild_geometry::edges::sides;
use assetbuild_geometry::rounds::Cylinder;
use assetbuild_geometry::{Bounds, Bulges, Vec3};

use super::outline::{Flaw, Outline};
use super::patch::{Patch, key};
use super::polyline::{Chord, Polylines};
use super::region::{self, NewVertices};
use super::topology::{EdgeUse, Face, Topology, reverse};
use super::{Fineness, chain};
use crate::error::Result;
use crate::shape::{Chart, Frame, Surface};

/// How far a boundary may lie off its surface, as a share of the body's size.
const WIDEST_GAP: f64 = 5e-3;
/// The width of a sliver along the boundary that may be patched, as a share of the body's size.
const WIDEST_SLIVER: f64 = 3e-4;

#[derive(Default)]
pub struct FaceMesh {
    /// Indices beyond the shared points are into `new_points`.
    pub triangles: Vec<[u32; 3]>,
    pub bulges: Vec<Bulges>,
    pub new_points: Vec<Vec3>,
    /// The edges round the triangles, in their direction.
    pub boundary: Vec<EdgeUse>,
    pub is_ambiguous: bool,
    /// The share of its correction for chords that may be wrong, for each squared radian that a chord spans.
    pub roughness: f64,
    /// Its surface, if it is one. It lists no triangles.
    pub cylinder: Option<Cylinder>,
}

pub struct FaceMesher<'a> {
    pub topology: &'a Topology<'a>,
    pub polylines: Polylines,
    pub fineness: Fineness,
}

impl FaceMesher<'_> {
    /// `against_flags` reads the loops the other way round, which on a closed surface gives the rest of it.
    pub fn mesh(&self, face: &Face, against_flags: bool) -> Result<FaceMesh> {
        let attempt = |dropped: &[u32]| -> Result<std::result::Result<FaceMesh, Flaw>> {
            let Some(mut loops) = chain::loops(self.topology, face, dropped) else {
                return Ok(Err("has a loop which does not close"));
            };
            let surface = match face.surface {
                Some(surface) => Surface::read(surface, self.topology.units)?,
                None => self.plane_through(&loops),
            };
            let is_upright = face.same_sense != surface.is_reversed();
            if is_upright == against_flags {
                loops.iter_mut().for_each(|uses| reverse(uses));
            }
            Ok(self.fill(surface, loops, is_upright).map(|mut mesh| {
                if !is_upright {
                    mesh.flip();
                }
                mesh
            }))
        };
        // Without its seams a loop's direction matters less. With them, a surface need not be known to close.
        let seams = chain::seams(face);
        let mut meshed = attempt(&seams)?;
        if meshed.is_err() && !seams.is_empty() {
            meshed = attempt(&[])?.or(meshed);
        }
        meshed.map_err(|flaw| face.record.fault(format!("is a face that {flaw}")))
    }

    fn plane_through(&self, loops: &[Vec<EdgeUse>]) -> Surface {
        let sides = loops
            .iter()
            .flatten()
            .map(|&edge| self.topology.ends(edge).map(|end| self.topology.vertices[end as usize]));
        let origin = sides.clone().next().map_or(Vec3::ZERO, |[from, _]| from);
        let normal: Vec3 = sides.map(|[from, to]| (from - origin).cross(to - origin)).sum();
        Surface::Plane(Frame::new(origin, normal.normalize_or(Vec3::Z), Vec3::X))
    }

    /// Triangles that face along the surface's normal.
    fn fill(
        &self,
        surface: Surface,
        mut loops: Vec<Vec<EdgeUse>>,
        is_upright: bool,
    ) -> std::result::Result<FaceMesh, Flaw> {
        let shared = &self.polylines.points;
        let chords: Vec<Vec<Chord>> =
            loops.iter().map(|uses| uses.iter().flat_map(|&edge| self.polylines.chords(edge)).collect()).collect();
        let boundary: Vec<Vec3> = chords.iter().flatten().map(|chord| shared[chord.ends[0] as usize]).collect();
        let face_size = Bounds::of(boundary.iter().copied()).diagonal();
        let chart = Chart::new(surface, &boundary, is_upright);

        let close = (1e-3 * face_size).min(2e-4 * self.topology.size);
        let trace = |chords: &Vec<Chord>| {
            Outline::trace(&chart, &chords.iter().map(|chord| chord.ends[0]).collect::<Vec<_>>(), shared, close)
        };
        let mut outlines: Vec<Outline> = chords.iter().map(trace).collect::<std::result::Result<_, _>>()?;
        let nodes = || outlines.iter().flat_map(|outline| &outline.nodes);
        let gap =
            nodes().map(|node| node.foot.distance_squared(shared[node.vertex as usize])).fold(0.0, f64::max).sqrt();
        if gap > WIDEST_GAP * self.topology.size {
            return Err("has edges which lie off its surface");
        }
        let skips_points = nodes().filter(|node| !node.is_made_up).count() != boundary.len();

        let cylinder = chart.cylinder(nodes().map(|node| node.uv));

        let mut new = NewVertices { first: shared.len() as u32, points: Vec::new() };
        let region = region::arrange(&chart, &mut outlines, &mut new)?;
        loops.iter_mut().zip(&outlines).filter(|(_, outline)| outline.is_reversed).for_each(|(uses, _)| reverse(uses));
        let is_kept = |chord: &&Chord| !chart.is_flat() || chord.bulge != Vec3::ZERO;
        let bulges = chords.iter().flatten().filter(is_kept).map(|chord| (key(chord.ends), chord.bulge)).collect();
        let mut patch = Patch {
            chart: &chart,
            shared,
            new,
            nodes: Vec::new(),
            bulges,
            triangles: Vec::new(),
            bubbles: Vec::new(),
            doubt: 0.0,
        };
        let (is_irregular, tolerance) =
            patch.triangulate(&region.polygons, self.fineness, self.topology.size, face_size)?;

        if is_irregular || skips_points {
            patch
                .close_up(loops.iter().flatten().flat_map(|&edge| self.polylines.chords(edge)).map(|chord| chord.ends));
        }
        if patch.doubt > 3.0 * tolerance.chord.max(gap).max(WIDEST_SLIVER * self.topology.size) {
            return Err("has a boundary which crosses itself");
        }
        let bulge = |side: [u32; 2]| patch.bulges.get(&key(side)).map_or([0.0; 3], |bulge| bulge.as_vec3().to_array());
        let bulges = |(index, &triangle): (usize, &[u32; 3])| {
            let [ab, bc, ca] = sides(triangle).map(bulge);
            [ab, bc, ca, patch.bubbles.get(index).map_or([0.0; 3], |bubble| bubble.as_vec3().to_array())]
        };
        Ok(FaceMesh {
            bulges: patch.triangles.iter().enumerate().map(bulges).collect(),
            triangles: patch.triangles,
            new_points: patch.new.points,
            boundary: loops.concat(),
            is_ambiguous: region.is_ambiguous,
            cylinder,
            roughness: match chart.surface {
                Surface::Plane(_) => 0.0,
                Surface::Cone { .. } => 2e-4,
                Surface::Torus { .. } | Surface::Freeform(_) => 5e-3,
            },
        })
    }
}

impl FaceMesh {
    pub fn flip(&mut self) {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self.bulges.iter_mut().for_each(|bulges| bulges.swap(0, 2));
        reverse(&mut self.boundary);
    }
}
