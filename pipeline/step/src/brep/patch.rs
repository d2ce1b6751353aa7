//! Fills the polygons of a face with triangles that follow its surface.

use assetbuild_geometry::edges::{cover, loops, sides};
use assetbuild_geometry::{Bounds, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::Fineness;
use super::outline::{Flaw, Node, Outline};
use super::region::NewVertices;
use super::triangulate::{Triangulation, lattice};
use crate::shape::{Chart, Spacing, Tolerance};

const MOST_POINTS: usize = 2_000_000;
const ROUNDS: usize = 14;

/// An edge without its direction.
pub fn key([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

/// A face on its way to triangles.
pub struct Patch<'a> {
    pub chart: &'a Chart,
    pub shared: &'a [Vec3],
    pub new: NewVertices,
    /// By their label in the triangulation.
    pub nodes: Vec<Node>,
    pub bulges: FxHashMap<[u32; 2], Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The width of the widest triangle that is a patch, or covers its place the wrong number of times.
    pub doubt: f64,
}

impl Patch<'_> {
    /// Returns whether the triangles may not end exactly at the polygons, and the tolerance that they follow.
    pub fn triangulate(
        &mut self,
        polygons: &[Outline],
        fineness: Fineness,
        body_size: f64,
        mut size: f64,
    ) -> Result<(bool, Tolerance), Flaw> {
        let chart = self.chart;
        let extents = polygons.iter().map(Outline::extent);
        let [low, high] = extents.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        if !(high - low).cmpgt(Vec2::ZERO).all() {
            return Ok((true, fineness.tolerance(body_size)));
        }
        if chart.is_closed() || !chart.poles.is_empty() {
            // Such a face can be far larger than its edges.
            let inner = [[0.1, 0.5], [0.6, 0.5], [0.35, 0.0], [0.85, 1.0]]
                .map(|share| chart.point(low + (high - low) * Vec2::from(share)));
            size = size.max(Bounds::of(inner).diagonal());
        }
        let tolerance = fineness.tolerance(body_size.max(size));
        let spacing = chart.spacing([[low.x, high.x], [low.y, high.y]], tolerance, size);
        let cell = |uv: Vec2| Vec2::new(spacing[0].cell(uv.x), spacing[1].cell(uv.y));

        let mut seams = FxHashMap::default();
        let mut lengths = Vec::with_capacity(polygons.len());
        for polygon in polygons {
            let first = self.nodes.len();
            for [from, to] in polygon.sides() {
                self.nodes.push(from);
                if from.chord.is_none() {
                    self.divide([from, to], &spacing, &mut seams);
                }
            }
            lengths.push(self.nodes.len() - first);
        }
        let points: Vec<Vec2> = self.nodes.iter().map(|node| cell(node.uv)).collect();
        if chart.is_flat() && polygons.len() == 1 && is_convex(&points) {
            self.zigzag();
            return Ok((false, tolerance));
        }
        let mut triangulation = Triangulation::new(points, lengths.into_iter())?;
        if !chart.is_flat() {
            let sides = polygons.iter().flat_map(Outline::sides).map(|side| side.map(|node| cell(node.uv)));
            let seeds =
                if spacing.iter().all(|axis| axis.total() > 1.5) { lattice(sides, MOST_POINTS)? } else { Vec::new() };
            self.refine(&mut triangulation, seeds, &spacing, tolerance)?;
        }

        for (labels, winding) in triangulation.triangles() {
            let nodes = labels.map(|label| self.nodes[label as usize]);
            let [a, b, c] = nodes.map(|node| node.vertex);
            if a != b && b != c && c != a {
                if winding != 1 {
                    self.doubt = self.doubt.max(self.width([a, b, c]));
                }
                self.triangles.extend(std::iter::repeat_n(
                    if winding > 0 { [a, b, c] } else { [a, c, b] },
                    winding.unsigned_abs() as usize,
                ));
            }
        }
        Ok((triangulation.is_irregular, tolerance))
    }

    /// Adds nodes along a made-up side. Both copies of a seam get the same vertices.
    fn divide(
        &mut self,
        [from, to]: [Node; 2],
        spacing: &[Spacing; 2],
        seams: &mut FxHashMap<[u32; 2], Vec<(f64, Node)>>,
    ) {
        let cells = [0, 1].map(|axis| [from, to].map(|node| spacing[axis].cell(node.uv[axis])));
        let axis = usize::from((cells[1][1] - cells[1][0]).abs() > (cells[0][1] - cells[0][0]).abs());
        let ([start, end], span) = (cells[axis], (to.uv - from.uv)[axis]);
        let count = ((end - start).abs() - 0.3).ceil();
        let shares = (1..count as usize)
            .map(|step| (spacing[axis].parameter(start + (end - start) * step as f64 / count) - from.uv[axis]) / span);
        let uv = |share: f64| from.uv.lerp(to.uv, share);
        if from.vertex == to.vertex && from.idle_axis.is_some() && from.idle_axis == Some(axis as u8) {
            self.nodes.extend(shares.map(|share| Node { uv: uv(share), ..from }));
        } else if let Some(other) = seams.remove(&key([from.vertex, to.vertex])) {
            self.nodes.extend(other.iter().rev().map(|&(share, node)| Node { uv: uv(1.0 - share), ..node }));
        } else {
            let inner: Vec<(f64, Node)> = shares.map(|share| (share, self.new.node(self.chart, uv(share)))).collect();
            self.nodes.extend(inner.iter().map(|&(_, node)| node));
            seams.insert(key([from.vertex, to.vertex]), inner);
        }
    }

    /// Triangulates a convex polygon from both ends at once.
    fn zigzag(&mut self) {
        let (mut low, mut high) = (0, self.nodes.len() - 1);
        while high - low > 1 {
            let is_odd = (high - low) % 2 == 1;
            let next = if is_odd { low + 1 } else { high - 1 };
            self.triangles.push([low, next, high].map(|index| self.nodes[index].vertex));
            *(if is_odd { &mut low } else { &mut high }) = next;
        }
    }

    /// Adds the points, then the midpoints of inner edges that stray from the surface, until none does.
    fn refine(
        &mut self,
        triangulation: &mut Triangulation,
        mut points: Vec<Vec2>,
        spacing: &[Spacing; 2],
        tolerance: Tolerance,
    ) -> Result<(), Flaw> {
        let most = MOST_POINTS.min(
            40 * (self.nodes.len() + points.len()) + (8.0 * spacing[0].total() * spacing[1].total()) as usize + 20_000,
        );
        for round in 1.. {
            let before = self.nodes.len();
            for point in points.drain(..).filter(|&point| triangulation.add(point)) {
                self.nodes.push(
                    self.new.node(self.chart, Vec2::new(spacing[0].parameter(point.x), spacing[1].parameter(point.y))),
                );
            }
            let (mut farthest, is_stuck) = (0.0f64, round > 1 && self.nodes.len() == before);
            for labels in triangulation.inner_edges() {
                let ([a, b], [from, to]) = (
                    labels.map(|label| self.nodes[label as usize]),
                    labels.map(|label| triangulation.points[label as usize]),
                );
                let mut span = (to - from).abs();
                a.idle_axis.or(b.idle_axis).into_iter().for_each(|axis| span[axis as usize] = 0.0);
                let bulge = self.bulge([a, b]);
                let strays = || tolerance.cells([a.foot, a.foot.midpoint(b.foot) + bulge, b.foot]) > 1.1;
                if span.max_element() > 2.5 || bulge != Vec3::ZERO && strays() {
                    points.push(from.midpoint(to));
                    farthest = farthest.max(bulge.length());
                }
            }
            if points.is_empty() || is_stuck || round == ROUNDS || self.nodes.len() + points.len() > most {
                return if farthest <= 10.0 * tolerance.chord {
                    Ok(())
                } else {
                    Err("cannot be followed within the tolerance")
                };
            }
        }
        Ok(())
    }

    fn bulge(&mut self, [from, to]: [Node; 2]) -> Vec3 {
        let measure = || {
            if from.vertex == to.vertex {
                Vec3::ZERO
            } else {
                self.chart.bulge([from.foot, to.foot], from.between(&to))
            }
        };
        *self.bulges.entry(key([from.vertex, to.vertex])).or_insert_with(measure)
    }

    fn point(&self, vertex: u32) -> Vec3 {
        vertex
            .checked_sub(self.new.first)
            .map_or_else(|| self.shared[vertex as usize], |new| self.new.points[new as usize])
    }

    fn width(&self, triangle: [u32; 3]) -> f64 {
        let [a, b, c] = triangle.map(|vertex| self.point(vertex));
        (b - a).cross(c - a).length() / a.distance(b).max(b.distance(c)).max(c.distance(a))
    }

    /// Patches what lies between the boundary of the triangles and the one that they should have.
    pub fn close_up(&mut self, wanted: impl Iterator<Item = [u32; 2]>) {
        let mut net: FxHashMap<[u32; 2], i32> = FxHashMap::default();
        let present = self.triangles.iter().flat_map(|&triangle| sides(triangle)).map(|[from, to]| [to, from]);
        for [from, to] in wanted.chain(present) {
            *net.entry(key([from, to])).or_default() += if from < to { 1 } else { -1 };
        }
        let directed = |([low, high], net): ([u32; 2], i32)| {
            std::iter::repeat_n(if net > 0 { [low, high] } else { [high, low] }, net.unsigned_abs() as usize)
        };
        let mut missing: Vec<[u32; 2]> = net.into_iter().flat_map(directed).collect();
        missing.sort_unstable();
        for ring in loops(&missing) {
            let lid = cover(&ring, |vertex| self.point(vertex));
            self.doubt = lid.iter().map(|&triangle| self.width(triangle)).fold(self.doubt, f64::max);
            self.triangles.extend(lid);
        }
    }
}

/// Whether the polygon turns left at every corner, and only once round.
fn is_convex(points: &[Vec2]) -> bool {
    let side = |index: usize| points[(index + 1) % points.len()] - points[index % points.len()];
    let turns_left =
        |index: usize| side(index).perp_dot(side(index + 1)) > 1e-6 * side(index).length() * side(index + 1).length();
    let peaks = (0..points.len()).filter(|&index| side(index).y > 0.0 && side(index + 1).y <= 0.0);
    (0..points.len()).all(turns_left) && peaks.count() == 1
}
