//! Finds the region of its surface that a face covers.

use assetbuild_geometry::{Bounds, Vec3};

use super::outline::{Flaw, Outline};
use super::polyline::{ChordUse, Polylines};
use super::region::{self, NewVertices};
use super::topology::{EdgeUse, Face, Topology, reverse};
use super::{Budget, Fineness, chain};
use crate::error::{Fault, Result};
use crate::shape::{Chart, Frame, Surface};

/// How far a boundary may lie off its surface, as a share of the body's size. The gap counts in the volume's error.
const WIDEST_GAP: f64 = 5e-2;

/// One reading of a face's directions.
#[derive(Clone, Default)]
pub struct Trim {
    /// Each with the face on its left, seen from outside.
    pub loops: Vec<Vec<EdgeUse>>,
    /// The outside is where the surface's normal points.
    pub same_sense: bool,
}

impl Trim {
    /// The same side of the surface beyond the loops. Only on a closed surface is that another region.
    pub fn with_loops_reversed(&self) -> Self {
        let mut loops = self.loops.clone();
        for uses in &mut loops {
            reverse(uses);
        }
        Self { loops, same_sense: self.same_sense }
    }

    /// The same region, facing the other way.
    pub fn turned_over(&self) -> Self {
        Self { same_sense: !self.same_sense, ..self.with_loops_reversed() }
    }

    pub fn edges(&self) -> impl Iterator<Item = EdgeUse> {
        self.loops.iter().flatten().copied()
    }
}

/// A face in the parameters of its surface.
pub struct Layout {
    pub chart: Chart,
    /// Each has the face on its left, seen against the chart's normal.
    pub polygons: Vec<Outline>,
    pub new: NewVertices,
    /// The directions that the region really has.
    pub trim: Trim,
    /// How many loops had to be reversed for that.
    pub reversed_loops: usize,
    /// The outside is where the chart's normal points.
    pub is_upright: bool,
    /// The rest of the surface would fit the same loops, and only their directions chose this part.
    pub is_ambiguous: bool,
    /// The diagonal of a box round its edges.
    pub size: f64,
    /// How far its edges lie off its surface at most.
    pub gap: f64,
    /// Some points of its edges are too near to a pole to be in the polygons.
    pub skips_points: bool,
}

/// A body with its edges divided into chords.
pub struct Divided<'a> {
    pub topology: &'a Topology<'a>,
    pub polylines: Polylines,
    pub fineness: Fineness,
}

pub fn fault_of(face: &Face, flaw: Flaw) -> Fault {
    face.record.fault(format!("is a face that {flaw}"))
}

impl<'a> Divided<'a> {
    /// Fails only beyond the limit on triangles.
    pub fn new(topology: &'a Topology<'a>, fineness: Fineness, budget: &Budget) -> Result<Self> {
        let polylines = Polylines::new(topology, fineness.tolerance(topology.size), budget)?;
        Ok(Self { topology, polylines, fineness })
    }

    /// Does `work` on the first reading of the file's loops for which it succeeds.
    pub fn as_written<T>(&self, face: &Face, work: impl Fn(Trim) -> Result<T>) -> Result<T> {
        let attempt = |dropped: &[u32]| match chain::loops(self.topology, face, dropped) {
            Some(loops) => work(Trim { loops, same_sense: face.same_sense }),
            None => Err(fault_of(face, "has a loop which does not close")),
        };
        // Without its seams a loop's direction matters less. With them, a surface need not be known to close.
        let seams = chain::seams(face);
        match attempt(&seams) {
            Err(fault) if !seams.is_empty() => attempt(&[]).or(Err(fault)),
            outcome => outcome,
        }
    }

    /// The face's surface, made ready for these points of it, and whether the trim's outside is its normal's side.
    pub fn chart(&self, face: &Face, trim: &Trim, points: &[Vec3]) -> Result<(Chart, bool)> {
        let surface = match face.surface {
            Some(surface) => Surface::read(surface, self.topology.units)?,
            None => self.plane_through(trim),
        };
        let is_upright = trim.same_sense != surface.is_reversed();
        Ok((Chart::new(surface, points, is_upright), is_upright))
    }

    fn plane_through(&self, trim: &Trim) -> Surface {
        let sides =
            || trim.edges().map(|edge| self.topology.ends(edge).map(|end| self.topology.vertices[end as usize]));
        let origin = sides().next().map_or(Vec3::ZERO, |[from, _]| from);
        let normal: Vec3 = sides().map(|[from, to]| (from - origin).cross(to - origin)).sum();
        let outward = normal.normalize_or(Vec3::Z);
        Surface::Plane(Frame::new(origin, if trim.same_sense { outward } else { -outward }, Vec3::X))
    }

    /// The points that divide the trim's edges.
    pub fn boundary(&self, trim: &Trim) -> Vec<Vec3> {
        let chords = trim.edges().flat_map(|edge| self.polylines.chords(edge));
        chords.map(|chord| self.polylines.points[self.polylines.ends(chord)[0] as usize]).collect()
    }

    /// How near to its surface the boundary of a face of this size can be expected to lie.
    pub fn closeness(&self, face_size: f64) -> f64 {
        (1e-3 * face_size).min(2e-4 * self.topology.size)
    }

    pub fn lay_out(&self, face: &Face, mut trim: Trim) -> Result<Layout> {
        let shared = &self.polylines.points;
        let boundary = self.boundary(&trim);
        let size = Bounds::of(boundary.iter().copied()).diagonal();
        let (chart, is_upright) = self.chart(face, &trim, &boundary)?;

        let mut outlines = Vec::with_capacity(trim.loops.len());
        let mut chords: Vec<ChordUse> = Vec::with_capacity(boundary.len());
        for uses in &trim.loops {
            chords.clear();
            if is_upright {
                chords.extend(uses.iter().flat_map(|&edge| self.polylines.chords(edge)));
            } else {
                chords.extend(uses.iter().rev().flat_map(|&edge| self.polylines.chords(edge.reversed())));
            }
            let outline = Outline::trace(&chart, &chords, &self.polylines, self.closeness(size));
            outlines.push(outline.map_err(|flaw| fault_of(face, flaw))?);
        }
        let nodes = || outlines.iter().flat_map(|outline| &outline.nodes);
        let gap =
            nodes().map(|node| node.foot.distance_squared(shared[node.vertex as usize])).fold(0.0, f64::max).sqrt();
        if gap > WIDEST_GAP * self.topology.size {
            return Err(fault_of(face, "has edges which lie off its surface"));
        }
        let skips_points = nodes().filter(|node| node.chord.is_some()).count() != boundary.len();

        let mut new = NewVertices { first: shared.len() as u32, points: Vec::new() };
        let region = region::arrange(&chart, &mut outlines, &mut new).map_err(|flaw| fault_of(face, flaw))?;
        let mut reversed_loops = 0;
        for (uses, outline) in trim.loops.iter_mut().zip(&outlines) {
            if outline.is_reversed {
                reverse(uses);
                reversed_loops += 1;
            }
        }
        let is_ambiguous = region.is_ambiguous && !boundary.is_empty();
        let polygons = region.polygons;
        Ok(Layout { chart, polygons, new, trim, reversed_loops, is_upright, is_ambiguous, size, gap, skips_points })
    }
}
