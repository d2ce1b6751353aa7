//! The chords of every edge of a body.

use assetbuild_geometry::Vec3;
use rayon::prelude::*;

use super::Budget;
use super::topology::{EdgeUse, Topology};
use crate::error::Result;
use crate::shape::{Tolerance, round_bulge};

/// An edge's points are moved with its ends where it misses a vertex by more than this share of the body's size.
const NOTABLE_MISS: f64 = 1e-7;

#[derive(Clone, Copy)]
struct Chord {
    ends: [u32; 2],
    edge: u32,
    /// The share of the way along the edge at which it ends.
    share: f64,
    /// From its midpoint to the curve.
    bulge: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct ChordUse {
    index: u32,
    /// It runs the way of its edge.
    pub forward: bool,
}

impl ChordUse {
    pub fn reversed(self) -> Self {
        Self { forward: !self.forward, ..self }
    }
}

/// The end of one chord of a curve.
struct Arc {
    end: Vec3,
    share: f64,
    bulge: Vec3,
}

pub struct Polylines {
    /// The body's vertices, then the points within its edges.
    pub points: Vec<Vec3>,
    chords: Vec<Chord>,
    /// Where the chords of each edge start.
    starts: Vec<u32>,
}

impl Polylines {
    pub fn new(topology: &Topology, tolerance: Tolerance, budget: &Budget) -> Result<Self> {
        let divide = |edge: u32| {
            let arcs = arcs(topology, edge, tolerance);
            if arcs.len() > 1000 { budget.spend(arcs.len()).map(|()| arcs) } else { Ok(arcs) }
        };
        let divided: Vec<Vec<Arc>> =
            (0..topology.edges.len() as u32).into_par_iter().with_min_len(256).map(divide).collect::<Result<_>>()?;
        let count = divided.iter().map(|arcs| arcs.len().max(1)).sum();
        let mut lines = Self { points: topology.vertices.clone(), chords: Vec::with_capacity(count), starts: vec![0] };
        lines.points.reserve_exact(count - divided.len());
        for (edge, arcs) in (0..).zip(divided) {
            let [mut from, to] = topology.edges[edge as usize].ends;
            for arc in &arcs[..arcs.len().saturating_sub(1)] {
                let next = lines.points.len() as u32;
                lines.chords.push(Chord { ends: [from, next], edge, share: arc.share, bulge: arc.bulge });
                lines.points.push(arc.end);
                from = next;
            }
            if from != to {
                let bulge = arcs.last().map_or(Vec3::ZERO, |arc| arc.bulge);
                lines.chords.push(Chord { ends: [from, to], edge, share: 1.0, bulge });
            }
            lines.starts.push(lines.chords.len() as u32);
        }
        Ok(lines)
    }

    /// In the order and direction of the use.
    pub fn chords(&self, edge: EdgeUse) -> impl Iterator<Item = ChordUse> + use<> {
        let first = self.starts[edge.edge as usize];
        let end = self.starts[edge.edge as usize + 1];
        let forward = edge.forward;
        (first..end)
            .map(move |index| ChordUse { index: if forward { index } else { first + end - 1 - index }, forward })
    }

    /// Where a use of a chord starts and ends.
    pub fn ends(&self, chord: ChordUse) -> [u32; 2] {
        let [from, to] = self.chords[chord.index as usize].ends;
        if chord.forward { [from, to] } else { [to, from] }
    }

    pub fn bulge(&self, chord: ChordUse) -> Vec3 {
        self.chords[chord.index as usize].bulge
    }

    /// The edge, and the shares of the way along it at which a use of a chord starts and ends.
    pub fn stretch(&self, chord: ChordUse) -> (u32, [f64; 2]) {
        let Chord { edge, share, .. } = self.chords[chord.index as usize];
        let is_first = chord.index == self.starts[edge as usize];
        let start = if is_first { 0.0 } else { self.chords[chord.index as usize - 1].share };
        (edge, if chord.forward { [start, share] } else { [share, start] })
    }
}

/// The chords of an edge, or none if it is straight.
fn arcs(topology: &Topology, edge: u32, tolerance: Tolerance) -> Vec<Arc> {
    let [from, to] = topology.edges[edge as usize].range;
    let curve = &topology.curves[topology.edges[edge as usize].curve as usize];
    if from == to || curve.is_line() {
        return Vec::new();
    }
    let path = topology.path(edge);
    let is_moved = path.miss() > NOTABLE_MISS * topology.size;
    let mut parameters = curve.divide([from.min(to), from.max(to)], tolerance);
    if from > to {
        parameters.reverse();
    }
    let mut start = curve.point(from);
    let arc = |ends: &[f64]| {
        let end = curve.point(ends[1]);
        let (middle, chord, mut t) = (start.midpoint(end), end - start, ends[0].midpoint(ends[1]));
        start = end;
        // The point of the curve that is square to the chord's midpoint.
        let [mut point, mut slope] = curve.at(t);
        for _ in 0..3 {
            let along = (middle - point).dot(chord);
            if along.abs() <= 0.01 * chord.length_squared() {
                break;
            }
            t = (t + along / slope.dot(chord)).max(ends[0].min(ends[1])).min(ends[0].max(ends[1]));
            [point, slope] = curve.at(t);
        }
        let share = (ends[1] - from) / (to - from);
        Arc { end: if is_moved { path.at(share)[0] } else { end }, share, bulge: round_bulge(point - middle, chord) }
    };
    parameters.windows(2).map(arc).collect()
}
