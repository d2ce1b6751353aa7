//! The chords of every edge of a body.

use assetbuild_geometry::Vec3;
use rayon::prelude::*;

use super::Budget;
use super::topology::{Edge, EdgeUse, Topology};
use crate::error::Result;
use crate::shape::{Curve, Tolerance, round_bulge};

#[derive(Clone, Copy)]
pub struct Chord {
    pub ends: [u32; 2],
    /// From its midpoint to the curve.
    pub bulge: Vec3,
}

pub struct Polylines {
    /// The body's vertices, then the points within its edges.
    pub points: Vec<Vec3>,
    chords: Vec<Chord>,
    /// Where the chords of each edge start.
    starts: Vec<usize>,
}

impl Polylines {
    pub fn new(topology: &Topology, tolerance: Tolerance, budget: &Budget) -> Result<Self> {
        let divide = |edge: &Edge| {
            let curve = &topology.curves[edge.curve as usize];
            let arcs = if curve.is_line() { Vec::new() } else { arcs(curve, edge.range, tolerance) };
            if arcs.len() > 1000 { budget.spend(arcs.len()).map(|()| arcs) } else { Ok(arcs) }
        };
        let divided: Vec<Vec<[Vec3; 2]>> =
            topology.edges.par_iter().with_min_len(256).map(divide).collect::<Result<_>>()?;
        let mut lines = Self { points: topology.vertices.clone(), chords: Vec::new(), starts: vec![0] };
        for (edge, arcs) in topology.edges.iter().zip(divided) {
            let mut from = edge.ends[0];
            let (last, inner) = arcs.split_last().unwrap_or((&[Vec3::ZERO; 2], &[]));
            for &[point, bulge] in inner {
                lines.chords.push(Chord { ends: [from, lines.points.len() as u32], bulge });
                from = lines.points.len() as u32;
                lines.points.push(point);
            }
            lines.chords.extend((from != edge.ends[1]).then_some(Chord { ends: [from, edge.ends[1]], bulge: last[1] }));
            lines.starts.push(lines.chords.len());
        }
        Ok(lines)
    }

    /// In the order and direction of the use.
    pub fn chords(&self, edge: EdgeUse) -> impl Iterator<Item = Chord> {
        let chords = &self.chords[self.starts[edge.edge as usize]..self.starts[edge.edge as usize + 1]];
        (0..chords.len()).map(move |i| match chords[if edge.forward { i } else { chords.len() - 1 - i }] {
            Chord { ends: [from, to], bulge } if !edge.forward => Chord { ends: [to, from], bulge },
            chord => chord,
        })
    }
}

/// The end and the bulge of each chord.
fn arcs(curve: &Curve, [from, to]: [f64; 2], tolerance: Tolerance) -> Vec<[Vec3; 2]> {
    if from == to {
        return Vec::new();
    }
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
        [end, round_bulge(point - middle, chord)]
    };
    parameters.windows(2).map(arc).collect()
}
