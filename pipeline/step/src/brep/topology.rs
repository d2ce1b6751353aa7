//! The faces, edges and vertices of one body.

use assetbuild_geometry::{Bounds, Color, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::product::{Item, Palette};
use crate::shape::{Curve, nearest_turn, point};
use crate::syntax::{Record, Value};
use crate::units::Units;

pub struct Topology<'a> {
    pub vertices: Vec<Vec3>,
    pub curves: Vec<Curve>,
    pub edges: Vec<Edge<'a>>,
    pub faces: Vec<Face<'a>>,
    pub units: Units,
    /// The diagonal of a box round the edges.
    pub size: f64,
    /// Faces were joined by their geometry, so each has a direction of its own.
    pub is_sewn: bool,
    /// Its edges are also given in the parameters of their surfaces.
    pub has_surface_curves: bool,
}

#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub record: Record<'a>,
    pub ends: [u32; 2],
    pub curve: u32,
    /// The curve's parameters at the two ends, in either order.
    pub range: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EdgeUse {
    pub edge: u32,
    pub forward: bool,
}

pub struct Face<'a> {
    pub record: Record<'a>,
    /// `None` for a bare polygon.
    pub surface: Option<Value<'a>>,
    /// The outside is where the surface's normal points.
    pub same_sense: bool,
    /// Each with the face on its left, seen from outside, if the file is right.
    pub loops: Vec<Vec<EdgeUse>>,
    pub color: Option<Color>,
    pub bounds_a_void: bool,
    /// One of its loops is a lone vertex, which stands for the seam of a whole surface.
    pub has_vertex_loop: bool,
}

/// An edge from vertex to vertex. Where its curve misses them, it is shifted more and more toward each.
pub struct Path<'a> {
    curve: &'a Curve,
    range: [f64; 2],
    /// From the curve's ends to the vertices.
    misses: [Vec3; 2],
}

impl Path<'_> {
    /// The point and its derivative at a share of the way.
    #[inline]
    pub fn at(&self, share: f64) -> [Vec3; 2] {
        let [from, to] = self.range;
        let [point, slope] = self.curve.at(from + share * (to - from));
        let drift = self.misses[1] - self.misses[0];
        [point + self.misses[0] + drift * share, slope * (to - from) + drift]
    }

    pub fn miss(&self) -> f64 {
        self.misses[0].length().max(self.misses[1].length())
    }

    pub fn is_straight(&self) -> bool {
        self.curve.is_line() || self.range[0] == self.range[1]
    }

    /// Rising shares of the way, from one to another, between which it is smooth.
    pub fn stations(&self, shares: [f64; 2]) -> Vec<f64> {
        if self.is_straight() {
            return shares.to_vec();
        }
        let [from, to] = self.range;
        let [first, second] = shares.map(|share| from + share * (to - from));
        let mut stations = self.curve.smooth_stretches([first.min(second), first.max(second)]);
        for station in &mut stations {
            *station = (*station - from) / (to - from);
        }
        if from > to {
            stations.reverse();
        }
        stations
    }
}

impl EdgeUse {
    pub fn reversed(self) -> Self {
        Self { forward: !self.forward, ..self }
    }
}

pub fn reverse(uses: &mut [EdgeUse]) {
    uses.reverse();
    uses.iter_mut().for_each(|edge| *edge = edge.reversed());
}

impl<'a> Topology<'a> {
    pub fn read(item: &Item<'a>, palette: &Palette) -> Result<Self> {
        let mut reader = TopologyReader {
            units: item.units,
            palette,
            vertices: Vec::new(),
            edges: Vec::new(),
            faces: Vec::new(),
            known: FxHashMap::default(),
        };
        let (record, color) = (item.record, palette.of(item.record).or(palette.of(item.representation)));
        let skipped = usize::from(!record.kind.is_empty());
        if let Some(model) = record.part(b"SHELL_BASED_SURFACE_MODEL").or(record.part(b"FACE_BASED_SURFACE_MODEL")) {
            model.arg(skipped)?.records()?.into_iter().try_for_each(|shell| reader.shell(shell, color, false))?;
        } else {
            reader.shell(
                record.part(b"MANIFOLD_SOLID_BREP").unwrap_or(record).arg(skipped)?.record()?,
                color,
                false,
            )?;
            if let Some(voids) = record.part(b"BREP_WITH_VOIDS") {
                voids
                    .arg(2 * skipped)?
                    .records()?
                    .into_iter()
                    .try_for_each(|shell| reader.shell(shell, color, true))?;
            }
        }

        let TopologyReader { vertices, edges, faces, units, .. } = reader;
        let trace = |edge: &UnreadEdge| edge.trace(edge.ends.map(|end| vertices[end as usize]), units);
        let traced: Vec<Result<_>> = edges.par_iter().with_min_len(256).map(trace).collect();
        let mut topology = Self {
            vertices,
            curves: Vec::with_capacity(edges.len()),
            edges: Vec::new(),
            faces,
            units,
            size: 0.0,
            is_sewn: false,
            has_surface_curves: edges.first().is_some_and(UnreadEdge::has_surface_curves),
        };
        let mut bounds = Bounds::of(topology.vertices.iter().copied());
        for (edge, traced) in edges.iter().zip(traced) {
            let (curve, range) = traced?;
            topology.edges.push(Edge {
                record: edge.record,
                ends: edge.ends,
                curve: topology.curves.len() as u32,
                range,
            });
            if !curve.is_line() {
                bounds = bounds.union(Bounds::of(
                    [0.25, 0.5, 0.75].map(|share| curve.point(range[0] + share * (range[1] - range[0]))),
                ));
            }
            topology.curves.push(curve);
        }
        topology.size = bounds.diagonal();
        if topology.size < 1e13 { Ok(topology) } else { Err(record.fault("has edges of no usable size")) }
    }

    /// Where a use of an edge starts and ends.
    pub fn ends(&self, edge: EdgeUse) -> [u32; 2] {
        let [from, to] = self.edges[edge.edge as usize].ends;
        if edge.forward { [from, to] } else { [to, from] }
    }

    pub fn path(&self, edge: u32) -> Path<'_> {
        let Edge { ends, curve, range, .. } = self.edges[edge as usize];
        let curve = &self.curves[curve as usize];
        Path { curve, range, misses: [0, 1].map(|end| self.vertices[ends[end] as usize] - curve.point(range[end])) }
    }

    /// The point and its derivative at a share of the way along an edge's curve.
    pub fn along(&self, edge: &Edge, share: f64) -> [Vec3; 2] {
        let [from, to] = edge.range;
        let [point, slope] = self.curves[edge.curve as usize].at(from + share * (to - from));
        [point, slope * (to - from)]
    }

    /// The share of the way along an edge at which it comes nearest to a point.
    pub fn share_at(&self, edge: &Edge, point: Vec3) -> f64 {
        let (curve, [from, to]) = (&self.curves[edge.curve as usize], edge.range);
        let t = curve.invert(point);
        ((curve.period.map_or(t, |period| nearest_turn(t, from.midpoint(to), period)) - from) / (to - from))
            .clamp(0.0, 1.0)
    }

    /// The edges of some length that an odd number of faces use.
    pub fn free_edges(&self) -> Vec<u32> {
        let mut is_odd = vec![false; self.edges.len()];
        self.faces.iter().flat_map(|face| &face.loops).flatten().for_each(|edge| is_odd[edge.edge as usize] ^= true);
        (0..)
            .zip(is_odd)
            .filter(|&(edge, is_odd)| is_odd && !self.is_point(edge, 1e-7 * self.size))
            .map(|(edge, _)| edge)
            .collect()
    }

    pub fn is_point(&self, edge: u32, reach: f64) -> bool {
        let edge = &self.edges[edge as usize];
        let near = |share: f64| self.along(edge, share)[0].distance(self.along(edge, 0.0)[0]) <= reach;
        edge.ends[0] == edge.ends[1] && near(0.3) && near(0.5)
    }
}

struct UnreadEdge<'a> {
    record: Record<'a>,
    ends: [u32; 2],
    /// The curve, and whether the edge runs its way. `None` for a side of a polygon.
    curve: Option<(Value<'a>, bool)>,
}

impl UnreadEdge<'_> {
    fn has_surface_curves(&self) -> bool {
        let Some(Ok(curve)) = self.curve.map(|(curve, _)| curve.record()) else { return false };
        let is_pcurve = |record: &Record| record.kind == b"PCURVE";
        matches!(curve.kind, b"SURFACE_CURVE" | b"SEAM_CURVE")
            && curve.arg(2).and_then(Value::records).is_ok_and(|associated| associated.iter().any(is_pcurve))
    }

    fn trace(&self, ends: [Vec3; 2], units: Units) -> Result<(Curve, [f64; 2])> {
        let curve = self
            .curve
            .map(|(curve, same_sense)| Curve::read(curve, units).map(|curve| (curve, same_sense)))
            .transpose()?;
        let Some((curve, same_sense)) = curve.filter(|(curve, _)| !curve.is_line()) else {
            return Ok((Curve::line(ends[0], ends[1] - ends[0]), [0.0, 1.0]));
        };
        let rising = same_sense != curve.reversed;
        let mut range = curve.travel(ends.map(|end| curve.invert(end)), rising);
        if range[0] == range[1] && curve.domain[0].is_finite() {
            // Both vertices are at one end of a curve that closes only roughly.
            let [low, high] = curve.domain;
            if curve.point(low).distance(curve.point(high))
                < 0.01 * curve.point(low).distance(curve.point(low.midpoint(high)))
            {
                range = if rising { [low, high] } else { [high, low] };
            }
        }
        if range.iter().all(|&t| curve.point(t).is_finite()) {
            Ok((curve, range))
        } else {
            Err(self.record.fault("has ends far off its curve"))
        }
    }
}

struct TopologyReader<'a, 'p> {
    units: Units,
    palette: &'p Palette,
    vertices: Vec<Vec3>,
    edges: Vec<UnreadEdge<'a>>,
    faces: Vec<Face<'a>>,
    /// The index of each vertex, edge and face read so far, by its record. A polygon's side has two, its corners'.
    known: FxHashMap<[u32; 2], u32>,
}

impl<'a> TopologyReader<'a, '_> {
    /// Whether the record is met for the first time. A shell or a face that is listed twice counts once.
    fn is_new(&mut self, record: Record, role: u32) -> bool {
        self.known.insert([record.start, role], 0).is_none()
    }

    fn shell(&mut self, record: Record<'a>, color: Option<Color>, is_void: bool) -> Result<()> {
        let (shell, upright) = match record.kind {
            b"ORIENTED_CLOSED_SHELL" | b"ORIENTED_OPEN_SHELL" => (record.arg(2)?.record()?, record.arg(3)?.flag()?),
            _ => (record, true),
        };
        if !matches!(shell.kind, b"CLOSED_SHELL" | b"OPEN_SHELL" | b"CONNECTED_FACE_SET") {
            return Err(shell.unexpected("a shell"));
        }
        let color = self.palette.of(shell).or(color);
        let faces = if self.is_new(shell, 2) { shell.arg(1)?.records()? } else { Vec::new() };
        for face in faces {
            let (face, upright) = match face.kind {
                b"ORIENTED_FACE" => (face.arg(2)?.record()?, face.arg(3)?.flag()? == upright),
                _ => (face, upright),
            };
            if self.is_new(face, 3) {
                let face = self.face(face, upright)?;
                self.faces.push(Face { color: face.color.or(color), bounds_a_void: is_void, ..face });
            }
        }
        Ok(())
    }

    fn face(&mut self, record: Record<'a>, upright: bool) -> Result<Face<'a>> {
        let (bounds, surface, same_sense) = match record.kind {
            b"ADVANCED_FACE" | b"FACE_SURFACE" => {
                let [_, bounds, surface, same_sense] = record.args()?;
                (bounds, Some(surface), same_sense.flag()? == upright)
            }
            b"FACE" => (record.arg(1)?, None, true),
            _ => return Err(record.unexpected("a face")),
        };
        let mut loops = Vec::new();
        let mut has_vertex_loop = false;
        for bound in bounds.list()? {
            let bound = bound.record()?;
            if !matches!(bound.kind, b"FACE_BOUND" | b"FACE_OUTER_BOUND") {
                return Err(bound.unexpected("the bound of a face"));
            }
            let [_, ring, forward] = bound.args()?;
            let mut uses = self.ring(ring.record()?)?;
            if forward.flag()? != upright {
                reverse(&mut uses);
            }
            if uses.is_empty() {
                has_vertex_loop = true;
            } else {
                loops.push(uses);
            }
        }
        Ok(Face {
            record,
            surface,
            same_sense,
            loops,
            color: self.palette.of(record),
            bounds_a_void: false,
            has_vertex_loop,
        })
    }

    fn ring(&mut self, record: Record<'a>) -> Result<Vec<EdgeUse>> {
        match record.kind {
            b"EDGE_LOOP" => record.arg(1)?.list()?.map(|edge| self.edge(edge.record()?)).collect(),
            b"POLY_LOOP" => {
                let corners: Vec<Value> = record.arg(1)?.list()?.collect();
                (0..corners.len()).map(|i| self.side(record, [corners[i], corners[(i + 1) % corners.len()]])).collect()
            }
            // The surface itself tells where its poles are.
            b"VERTEX_LOOP" => self.vertex(record.arg(1)?).map(|_| Vec::new()),
            _ => Err(record.unexpected("a loop")),
        }
    }

    fn edge(&mut self, mut record: Record<'a>) -> Result<EdgeUse> {
        let mut forward = true;
        if record.kind == b"ORIENTED_EDGE" {
            let [edge, orientation] = record.args_from(3)?;
            (record, forward) = (edge.record()?, orientation.flag()?);
        }
        if record.kind != b"EDGE_CURVE" {
            return Err(record.unexpected("an edge"));
        }
        let edge = *self.known.entry([record.start, 0]).or_insert(self.edges.len() as u32);
        if edge as usize == self.edges.len() {
            let [_, from, to, curve, same_sense] = record.args()?;
            let ends = [self.vertex(from)?, self.vertex(to)?];
            self.edges.push(UnreadEdge { record, ends, curve: Some((curve, same_sense.flag()?)) });
        }
        Ok(EdgeUse { edge, forward })
    }

    fn side(&mut self, polygon: Record<'a>, corners: [Value<'a>; 2]) -> Result<EdgeUse> {
        let [from, to] = [corners[0].record()?.start, corners[1].record()?.start];
        let ends = [self.vertex(corners[0])?, self.vertex(corners[1])?];
        let edge = *self.known.entry([from.min(to), from.max(to)]).or_insert(self.edges.len() as u32);
        if edge as usize == self.edges.len() {
            self.edges.push(UnreadEdge { record: polygon, ends, curve: None });
        }
        Ok(EdgeUse { edge, forward: self.edges[edge as usize].ends == ends })
    }

    fn vertex(&mut self, value: Value<'a>) -> Result<u32> {
        let record = value.record()?;
        let vertex = *self.known.entry([record.start, 1]).or_insert(self.vertices.len() as u32);
        if vertex as usize == self.vertices.len() {
            self.vertices.push(point(if record.kind == b"VERTEX_POINT" { record.arg(1)? } else { value }, self.units)?);
        }
        Ok(vertex)
    }
}
