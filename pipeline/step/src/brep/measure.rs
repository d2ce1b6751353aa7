//! Measures each face of a solid. This is the same whatever the solid is read for, and it alone decides whether the
//! solid can be read.

use assetbuild_geometry::math::Groups;
use assetbuild_geometry::{Bounds, Flux, Vec2, Vec3};

use super::chain;
use super::crossing::is_plainly_simple;
use super::integral::flux_of;
use super::layout::{Divided, Layout, Trim, fault_of};
use super::outline::Node;
use super::quadrature::Allowance;
use super::topology::Face;
use crate::error::{Fault, Result};
use crate::shape::Surface;

/// The share of a solid's volume that the integration may miss.
pub const VOLUME_TOLERANCE: f64 = 1e-5;
/// Faces with a closed form are cheap to integrate, so together they take only this share of the allowance.
const SHARE_FOR_CLOSED_FORMS: f64 = 0.1;
/// A face that fits loosely is integrated only to this share of the doubt that its fit leaves.
pub const SHARE_OF_DOUBT: f64 = 0.25;
/// The first allowance is the tolerance of a solid's whole box, as most faces use little of theirs.
/// No side of that box counts as less than this share of its diagonal.
const FLATTEST_BOX: f64 = 1e-2;

/// Faces that are connected by their edges.
pub struct Piece {
    pub faces: Vec<u32>,
    /// The box round its edges.
    pub bounds: Bounds,
    /// The point that its moments are taken about.
    pub origin: Vec3,
    /// For all of its faces together.
    pub allowance: Allowance,
    /// How many of them have no closed form.
    freeform_faces: usize,
}

impl Piece {
    fn allowance_for_face(&self, is_freeform: bool) -> Allowance {
        if is_freeform {
            self.allowance.times(1.0 / self.freeform_faces.max(1) as f64)
        } else {
            self.allowance.times(SHARE_FOR_CLOSED_FORMS / self.faces.len() as f64)
        }
    }
}

/// How a face's region of its surface is known.
#[derive(Clone, Copy, PartialEq)]
pub enum Region {
    /// Its loops bound nothing else.
    Certain,
    /// Its directions and its seam both point to it.
    HoldsSeam,
    /// Its directions pointed to the rest of its surface, but its seams show it to be here.
    FoundBySeam,
    /// It has no edges, and only its sense chose the larger lobe of a surface that crosses its axis.
    LargerLobe,
    /// The rest of its surface fits the same loops. This part has the given share of the surface's parameters.
    Ambiguous(f64),
}

pub struct MeasuredFace {
    pub trim: Trim,
    pub flux: Flux,
    /// What the face's shape leaves in doubt of the volume, in m³, however exactly it is integrated.
    pub doubt: f64,
    pub region: Region,
    /// How many of the file's two statements, its sense and the direction of its loops, the trim follows, less how
    /// many it goes against.
    pub support: f64,
    /// Why a flat lid stands for the face, if one does.
    pub lid: Option<Fault>,
}

impl MeasuredFace {
    /// Whether its sense and its loops disagree on its outside.
    pub fn contradicts_itself(&self) -> bool {
        matches!(self.region, Region::Certain | Region::HoldsSeam) && self.lid.is_none() && self.support.abs() < 2.0
    }

    pub fn turn_over(&mut self) {
        self.trim = self.trim.turned_over();
        self.flux = self.flux.reversed();
        self.support = -self.support;
    }
}

impl Divided<'_> {
    pub fn pieces(&self) -> Vec<Piece> {
        let topology = self.topology;
        let mut connected = Groups::new(topology.faces.len());
        let mut first_users = vec![None; topology.edges.len()];
        for (index, face) in (0..).zip(&topology.faces) {
            for edge in face.loops.iter().flatten() {
                connected.join(index, *first_users[edge.edge as usize].get_or_insert(index));
            }
        }
        connected.into_lists().into_iter().map(|faces| self.piece_of(faces)).collect()
    }

    fn piece_of(&self, faces: Vec<u32>) -> Piece {
        let edges = faces.iter().flat_map(|&face| self.topology.faces[face as usize].loops.iter().flatten());
        let chords = edges.flat_map(|&edge| self.polylines.chords(edge));
        let mut bounds = Bounds::of(chords.map(|chord| self.polylines.points[self.polylines.ends(chord)[0] as usize]));
        if bounds.is_empty() {
            bounds = self.surface_bounds(&self.topology.faces[faces[0] as usize], &Trim::default()).unwrap_or_default();
        }
        if bounds.is_empty() {
            bounds = Bounds::of([Vec3::ZERO]);
        }
        let sides = bounds.size().max(Vec3::splat(FLATTEST_BOX * bounds.diagonal()));
        let volume = VOLUME_TOLERANCE * sides.element_product();
        let is_freeform =
            |face: &&u32| self.topology.faces[**face as usize].surface.is_some_and(Surface::may_be_freeform);
        let freeform_faces = faces.iter().filter(is_freeform).count();
        Piece {
            freeform_faces,
            faces,
            bounds,
            origin: bounds.center(),
            allowance: Allowance { volume, reach: bounds.diagonal() / 2.0 },
        }
    }

    /// Roughly the box round a surface that is closed or has a pole, on which a face may be far larger than its edges.
    fn surface_bounds(&self, face: &Face, trim: &Trim) -> Option<Bounds> {
        const GRID: u32 = 9;
        let (chart, _) = self.chart(face, trim, &self.boundary(trim)).ok()?;
        let [us, vs] = chart.domain;
        if !chart.is_closed() && chart.poles.is_empty() {
            return None;
        }
        if !(vs[1] - vs[0]).is_finite() {
            return Some(Bounds::of(self.boundary(trim).into_iter().chain(chart.poles.iter().map(|pole| pole.point))));
        }
        let sample = |index: u32| {
            let shares = Vec2::new(f64::from(index / GRID), f64::from(index % GRID)) / f64::from(GRID - 1);
            chart.point(Vec2::new(us[0], vs[0]) + shares * Vec2::new(us[1] - us[0], vs[1] - vs[0]))
        };
        Some(Bounds::of((0..GRID * GRID).map(sample)))
    }

    /// Measures a face by the file's directions, unless its seams show them to be wrong.
    pub fn measure_as_written(&self, face: &Face, piece: &Piece) -> Result<MeasuredFace> {
        self.as_written(face, |trim| {
            let layout = self.lay_out(face, trim)?;
            // With no loops, the sense chooses among the lobes of a surface of revolution.
            let is_whole = layout.trim.loops.is_empty();
            let fits_seams = if layout.is_ambiguous || is_whole { self.fits_seams(face, &layout) } else { None };
            if fits_seams == Some(false) {
                let other = if is_whole { layout.trim.turned_over() } else { layout.trim.with_loops_reversed() };
                if let Ok(rest) = self.lay_out(face, other)
                    && self.fits_seams(face, &rest) != Some(false)
                {
                    let measured = self.measure_layout(face, rest, piece)?;
                    return Ok(MeasuredFace { region: Region::FoundBySeam, support: 0.0, ..measured });
                } else if is_whole {
                    return Err(fault_of(face, "has a seam which lies off its surface"));
                }
            }
            let domain = layout.chart.domain;
            let mut measured = self.measure_layout(face, layout, piece)?;
            if is_whole
                && fits_seams.is_none()
                && let Ok(other) = self.lay_out(face, measured.trim.turned_over())
                && other.chart.domain != domain
                && self.measure_layout(face, other, piece).is_ok_and(|other| other.flux.area < measured.flux.area)
            {
                measured.region = Region::LargerLobe;
            }
            if fits_seams == Some(true) {
                measured.region = Region::HoldsSeam;
            }
            if matches!(measured.region, Region::Certain | Region::HoldsSeam) {
                measured.support += 1.0;
            }
            Ok(measured)
        })
    }

    pub fn measure(&self, face: &Face, trim: Trim, piece: &Piece) -> Result<MeasuredFace> {
        self.measure_layout(face, self.lay_out(face, trim)?, piece)
    }

    fn measure_layout(&self, face: &Face, layout: Layout, piece: &Piece) -> Result<MeasuredFace> {
        if !is_plainly_simple(&layout.polygons) {
            self.fill(face, &layout)?;
        }
        let mean_gap = self.mean_gap(&layout);
        let mut allowance = piece.allowance_for_face(layout.chart.is_freeform());
        allowance.volume = allowance.volume.max(SHARE_OF_DOUBT * mean_gap * projected_area(&layout));
        let flux = flux_of(self, &layout, piece.origin, allowance);
        if !flux.is_finite() {
            return Err(fault_of(face, "lies on a surface with no usable shape"));
        }
        let region = if layout.is_ambiguous { Region::Ambiguous(layout.share()) } else { Region::Certain };
        let support = match layout.reversed_loops {
            0 => 1.0,
            count if count == layout.trim.loops.len() => -1.0,
            _ => 0.0,
        };
        let doubt = flux.area.abs() * mean_gap;
        Ok(MeasuredFace { trim: layout.trim, flux, doubt, region, support, lid: None })
    }

    /// How far the edges lie off the surface on average. Either of the two may be the one that is right.
    fn mean_gap(&self, layout: &Layout) -> f64 {
        let mut length = 0.0;
        let mut gap_area = 0.0;
        for [from, to] in layout.polygons.iter().flat_map(|polygon| polygon.sides()) {
            if from.chord.is_some() {
                let gap = |node: Node| match self.polylines.points.get(node.vertex as usize) {
                    Some(point) => point.distance(node.foot),
                    None => 0.0,
                };
                let side = from.foot.distance(to.foot);
                length += side;
                gap_area += side * gap(from).midpoint(gap(to));
            }
        }
        if length > 0.0 { gap_area / length } else { 0.0 }
    }

    /// Stands a lid in for a face that cannot be laid out. Its doubt is the room that the true face may take.
    pub fn measure_lid(&self, face: &Face, piece: &Piece, fault: Fault) -> Result<MeasuredFace> {
        let loops = chain::loops(self.topology, face, &[]).filter(|loops| !loops.is_empty());
        let Some(loops) = loops else { return Err(fault) };
        let trim = Trim { loops, same_sense: face.same_sense };
        let point = |vertex: u32| self.polylines.points[vertex as usize] - piece.origin;
        let mut flux = Flux::ZERO;
        let mut doubt = 0.0;
        for triangle in self.lid(&trim).triangles {
            let [a, b, c] = triangle.map(point);
            let area = (b - a).cross(c - a).length() / 2.0;
            flux.add(&Flux::through_triangle([a, b, c]).with_area(area), 1.0);
            // A face is taken to bulge by no more than it is wide.
            doubt += area * a.distance(b).min(b.distance(c)).min(c.distance(a)).max(area.sqrt());
        }
        for chord in trim.edges().flat_map(|edge| self.polylines.chords(edge)) {
            // This triangle has the area of the parabola between the chord and its edge.
            let [from, to] = self.polylines.ends(chord).map(point);
            let tip = from.midpoint(to) + self.polylines.bulge(chord) * 4.0 / 3.0;
            flux.add(&Flux::through_triangle([from, tip, to]), 1.0);
        }
        if trim.loops.len() > 1 || !chain::seams(face).is_empty() {
            let span = Bounds::of(self.boundary(&trim)).diagonal();
            doubt = span * span * span;
        }
        if let Some(bounds) = self.surface_bounds(face, &trim) {
            doubt = doubt.max(bounds.size().element_product());
        }
        Ok(MeasuredFace { trim, flux, doubt, region: Region::Certain, support: 1.0, lid: Some(fault) })
    }
}

/// The area that the face's boundary shows from its best side, which is no more than the face has.
fn projected_area(layout: &Layout) -> f64 {
    let mut twice = Vec3::ZERO;
    for polygon in &layout.polygons {
        twice += polygon
            .sides()
            .map(|[from, to]| (from.foot - polygon.nodes[0].foot).cross(to.foot - from.foot))
            .sum::<Vec3>();
    }
    twice.length() / 2.0
}
