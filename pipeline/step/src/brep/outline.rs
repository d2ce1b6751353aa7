//! A loop of a face in the parameters of its surface.

use assetbuild_geometry::{Vec2, Vec3};

use super::polyline::{ChordUse, Polylines};
use crate::shape::{Chart, Pole};

/// Why a face cannot be meshed. Completes "is a face that…".
pub type Flaw = &'static str;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub uv: Vec2,
    /// The point of the surface, which may differ a little from the vertex.
    pub foot: Vec3,
    pub vertex: u32,
    /// The side that starts here. `None` if it is made up: a seam, or a run along a pole.
    pub chord: Option<ChordUse>,
    /// At a pole, the parameter that makes no difference there.
    pub idle_axis: Option<u8>,
}

impl Node {
    pub fn new(uv: Vec2, foot: Vec3, vertex: u32) -> Self {
        Self { uv, foot, vertex, chord: None, idle_axis: None }
    }

    /// The point of a pole that lies straight toward it from `uv`.
    pub fn on_pole(pole: &Pole, mut uv: Vec2, vertex: u32) -> Self {
        uv[pole.axis] = pole.value;
        Self { idle_axis: Some(1 - pole.axis as u8), ..Self::new(uv, pole.point, vertex) }
    }

    pub fn made_up(self) -> Self {
        Self { chord: None, ..self }
    }

    fn starting(self, chord: ChordUse) -> Self {
        Self { chord: Some(chord), ..self }
    }

    pub fn shifted(self, shift: Vec2) -> Self {
        Self { uv: self.uv + shift, ..self }
    }

    /// Parameters halfway to another node.
    pub fn between(&self, other: &Node) -> Vec2 {
        let mut uv = self.uv.midpoint(other.uv);
        for (node, far) in [(self, other), (other, self)] {
            if let Some(axis) = node.idle_axis {
                uv[axis as usize] = far.uv[axis as usize];
            }
        }
        uv
    }
}

#[derive(Clone, Default)]
pub struct Outline {
    pub nodes: Vec<Node>,
    /// The whole periods between its start and its end. Zero unless it winds round the surface.
    pub lap: Vec2,
    /// It now runs against the loop that it came from.
    pub is_reversed: bool,
    /// Its way past the poles came from the file's directions.
    pub trusts_flags: bool,
}

impl Outline {
    /// Follows a closed chain of chords that should have the face on its left.
    /// `close` is how near to the surface they can be expected to lie.
    pub fn trace(chart: &Chart, chords: &[ChordUse], polylines: &Polylines, close: f64) -> Result<Self, Flaw> {
        let points = &polylines.points;
        let chord = |index: usize| chords[if index < chords.len() { index } else { index - chords.len() }];
        let point = |index: usize| points[polylines.ends(chord(index))[0] as usize];
        let at_pole = |index: usize| chart.poles.iter().any(|pole| pole.point.distance(point(index)) <= pole.reach);
        let after_pole = (0..chords.len()).find(|&index| at_pole(index + chords.len() - 1) && !at_pole(index));
        let mut outline = Self { nodes: Vec::with_capacity(chords.len()), ..Self::default() };
        if chords.is_empty() || after_pole.is_none() && at_pole(0) {
            return Ok(outline);
        }
        let start = after_pole.unwrap_or(0);
        let mut crossing: Option<(&Pole, u32)> = None;
        for index in start..start + chords.len() {
            let vertex = polylines.ends(chord(index))[0];
            let previous = outline.nodes.last().map(|node| node.uv);
            if let Some(previous) = previous
                && at_pole(index)
            {
                // Both poles of a horn torus are one point.
                let poles = chart.poles.iter().filter(|pole| pole.point.distance(point(index)) <= pole.reach);
                let away = |pole: &Pole| {
                    (pole.value - previous[pole.axis]).abs() / (chart.domain[pole.axis][1] - chart.domain[pole.axis][0])
                };
                crossing = crossing.or(poles.min_by(|a, b| away(a).total_cmp(&away(b))).map(|pole| (pole, vertex)));
                continue;
            }
            let (mut uv, foot) = chart.invert(point(index), previous, close);
            uv = chart.near(uv, previous.unwrap_or(uv));
            if let Some(((pole, on_pole), previous)) = crossing.take().zip(previous) {
                let idle = 1 - pole.axis;
                if let Some(period) = chart.period[idle] {
                    let way = if pole.is_upper == (pole.axis == 0) { 1.0 } else { -1.0 };
                    let run = ((uv[idle] - previous[idle]) * way - 1e-6 * period).rem_euclid(period) + 1e-6 * period;
                    (uv[idle], outline.trusts_flags) = (previous[idle] + way * run, true);
                }
                outline.nodes.push(Node::on_pole(pole, previous, on_pole));
                outline.nodes.push(Node::on_pole(pole, uv, on_pole).starting(chord(index - 1)));
            }
            outline.nodes.push(Node::new(uv, foot, vertex).starting(chord(index)));
        }
        let last = outline.nodes[outline.nodes.len() - 1].uv;
        if let Some((pole, vertex)) = crossing {
            outline.nodes.extend([
                Node::on_pole(pole, last, vertex),
                Node::on_pole(pole, outline.nodes[0].uv, vertex).starting(chord(start + chords.len() - 1)),
            ]);
        } else if !chart.is_flat() {
            outline.lap = chart.near(outline.nodes[0].uv, last) - outline.nodes[0].uv;
        }
        if chart.is_freeform() {
            outline.mend_start(chart, points, close);
            if !outline.sides().all(|side| follows_surface(chart, side, close)) {
                return Err("has a boundary which jumps across its surface");
            }
        }
        if outline.nodes.iter().all(|node| node.uv.is_finite()) {
            Ok(outline)
        } else {
            Err("lies on a surface with no usable shape")
        }
    }

    /// The first points had no hint, so on a surface that is slender or touches itself they may be in the wrong place.
    fn mend_start(&mut self, chart: &Chart, points: &[Vec3], close: f64) {
        let mut previous = self.nodes[self.nodes.len() - 1].shifted(-self.lap);
        for node in &mut self.nodes {
            let point = points[node.vertex as usize];
            let follows = follows_surface(chart, [previous, *node], close);
            if follows && node.foot.distance(point) <= close {
                return;
            }
            let (uv, foot) = chart.invert(point, Some(previous.uv), close);
            if follows && foot.distance(point) > 0.5 * node.foot.distance(point) {
                return;
            }
            (node.uv, node.foot) = (chart.near(uv, previous.uv), foot);
            previous = *node;
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = [Node; 2]> {
        let following =
            self.nodes.iter().skip(1).copied().chain(self.nodes.first().map(|first| first.shifted(self.lap)));
        self.nodes.iter().zip(following).map(|(&from, to)| [from, to])
    }

    /// Positive if it runs anticlockwise.
    pub fn area(&self) -> f64 {
        let origin = self.nodes.first().map_or(Vec2::ZERO, |node| node.uv);
        self.sides().map(|[from, to]| (from.uv - origin).perp_dot(to.uv - origin)).sum::<f64>() / 2.0
    }

    /// The lowest and the highest parameters.
    pub fn extent(&self) -> [Vec2; 2] {
        self.nodes
            .iter()
            .fold([Vec2::INFINITY, Vec2::NEG_INFINITY], |[low, high], node| [low.min(node.uv), high.max(node.uv)])
    }

    pub fn encloses(&self, uv: Vec2) -> bool {
        let crosses = |[from, to]: &[Node; 2]| {
            (from.uv.y > uv.y) != (to.uv.y > uv.y)
                && ((to.uv - from.uv).perp_dot(uv - from.uv) > 0.0) == (to.uv.y > uv.y)
        };
        self.sides().filter(crosses).count() % 2 == 1
    }

    pub fn reverse(&mut self) {
        self.nodes.reverse();
        // Each side now starts at the node that it ended at.
        let mut chord = self.nodes.first().and_then(|node| node.chord);
        for node in self.nodes.iter_mut().rev() {
            chord = std::mem::replace(&mut node.chord, chord.map(ChordUse::reversed));
        }
        (self.lap, self.is_reversed) = (-self.lap, !self.is_reversed);
    }

    pub fn shift(&mut self, shift: Vec2) {
        self.nodes.iter_mut().for_each(|node| node.uv += shift);
    }
}

/// Whether the surface between the parameters of two nodes stays beside the chord between them.
fn follows_surface(chart: &Chart, [from, to]: [Node; 2], close: f64) -> bool {
    let apart = |axis: usize| (from.uv[axis] - to.uv[axis]).abs() / (chart.domain[axis][1] - chart.domain[axis][0]);
    apart(0).max(apart(1)) < 0.2
        || from.idle_axis.or(to.idle_axis).is_some()
        || chart.point(from.between(&to)).distance(from.foot.midpoint(to.foot))
            <= 0.6 * from.foot.distance(to.foot) + 10.0 * close
}
