//! A constrained Delaunay triangulation of polygons that may touch or slightly cross.

use assetbuild_geometry::Vec2;
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, PositionInTriangulation, Triangulation as _};

use super::outline::Flaw;

const CROSSES_ITSELF: Flaw = "has a boundary which crosses itself";

struct Site {
    at: Point2<f64>,
    label: u32,
}

impl HasPosition for Site {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.at
    }
}

/// Points are labelled in the order of their arrival.
pub struct Triangulation {
    /// Each edge holds how many more times the polygons run along it than against it.
    mesh: ConstrainedDelaunayTriangulation<Site, (), i32>,
    pub points: Vec<Vec2>,
    /// Points coincided or sides were led round others, so the boundary of the triangles is not quite the polygons.
    pub is_irregular: bool,
}

/// Rounded to a grid, which keeps clear of the numbers that spade refuses and of near misses of straight sides.
fn site(point: Vec2) -> Point2<f64> {
    const ROUNDER: f64 = (3 << 18) as f64;
    Point2::new(point.x + ROUNDER - ROUNDER, point.y + ROUNDER - ROUNDER)
}

impl Triangulation {
    /// `lengths` says how many of the points belong to each polygon.
    pub fn new(points: Vec<Vec2>, lengths: impl Iterator<Item = usize>) -> Result<Self, Flaw> {
        let count = points.len();
        let mut mesh = ConstrainedDelaunayTriangulation::with_capacity(count, 3 * count, 2 * count);
        let mut handles = vec![FixedVertexHandle::from_index(0); count];
        // From coarse to fine: in their own order, the points of a long curve would each flip many edges.
        let coarsest = if count > 24 { count.next_power_of_two() } else { 1 };
        for stride in std::iter::successors(Some(coarsest), |stride| Some(stride / 2).filter(|&half| half > 0)) {
            for label in (0..count).step_by(stride).filter(|label| stride == coarsest || label / stride % 2 == 1) {
                let site = Site { at: site(points[label]), label: label as u32 };
                let inserted =
                    if label == 0 { mesh.insert(site) } else { mesh.insert_with_hint(site, handles[label - stride]) };
                handles[label] = inserted.map_err(|_| "lies on a surface with no usable shape")?;
            }
        }
        let mut triangulation = Self { is_irregular: mesh.num_vertices() < count, mesh, points };
        let (mut first, mut detours) = (0, 64 + count);
        for length in lengths {
            for index in 0..length {
                triangulation
                    .constrain([handles[first + index], handles[first + (index + 1) % length]], &mut detours)?;
            }
            first += length;
        }
        Ok(triangulation)
    }

    fn constrain(&mut self, side: [FixedVertexHandle; 2], detours: &mut usize) -> Result<(), Flaw> {
        let (mut pending, mut next) = (Vec::new(), Some(side));
        while let Some([from, to]) = next.take().or_else(|| pending.pop()) {
            if from == to {
                continue;
            }
            let edges = self.mesh.try_add_constraint(from, to);
            self.is_irregular |= edges.len() != 1;
            for &edge in &edges {
                let is_main = edge.as_undirected().as_directed() == edge;
                *self.mesh.undirected_edge_data_mut(edge.as_undirected()).data_mut() += if is_main { 1 } else { -1 };
            }
            if edges.is_empty() {
                *detours = detours.checked_sub(1).ok_or(CROSSES_ITSELF)?;
                let place = |vertex: FixedVertexHandle| self.points[self.mesh.vertex(vertex).data().label as usize];
                let (start, along) = (place(from), place(to) - place(from));
                let away = |via: &FixedVertexHandle| {
                    let offset = place(*via) - start;
                    offset.distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0))
                };
                let obstacle =
                    self.mesh.get_conflicting_edges_between_vertices(from, to).next().ok_or(CROSSES_ITSELF)?;
                let [a, b] = obstacle.vertices().map(|end| end.fix());
                let via = if away(&a) <= away(&b) { a } else { b };
                pending.extend([[via, to], [from, via]]);
            }
        }
        Ok(())
    }

    /// Adds a point unless it lies on a side or on another point, and says whether it did.
    pub fn add(&mut self, point: Vec2) -> bool {
        let hint = match self.mesh.locate(site(point)) {
            PositionInTriangulation::OnFace(face) => self.mesh.face(face).vertices()[0].fix(),
            PositionInTriangulation::OnEdge(edge) if !self.mesh.is_constraint_edge(edge.as_undirected()) => {
                self.mesh.directed_edge(edge).from().fix()
            }
            _ => return false,
        };
        let is_added =
            self.mesh.insert_with_hint(Site { at: site(point), label: self.points.len() as u32 }, hint).is_ok();
        self.points.extend(is_added.then_some(point));
        is_added
    }

    /// How many times the polygons wind round each face of the triangulation.
    fn windings(&self) -> Vec<i32> {
        let mut windings = vec![i32::MIN; self.mesh.num_all_faces()];
        windings[0] = 0;
        let mut pending: Vec<_> = self.mesh.convex_hull().map(|edge| edge.rev()).collect();
        while let Some(edge) = pending.pop() {
            if windings[edge.face().index()] == i32::MIN {
                let runs = *edge.as_undirected().data().data();
                let is_main = edge.as_undirected().as_directed().fix() == edge.fix();
                windings[edge.face().index()] =
                    windings[edge.rev().face().index()] + if is_main { runs } else { -runs };
                pending.extend([edge.next().rev(), edge.prev().rev()]);
            }
        }
        windings
    }

    /// The edges inside the polygons that are not their sides.
    pub fn inner_edges(&self) -> Vec<[u32; 2]> {
        let windings = self.windings();
        let inner = self
            .mesh
            .undirected_edges()
            .filter(|edge| !edge.is_constraint_edge() && windings[edge.as_directed().face().index()] != 0);
        inner.map(|edge| edge.vertices().map(|end| end.data().label)).collect()
    }

    /// The anticlockwise triangles inside the polygons, each with its winding number, which should be one.
    pub fn triangles(&self) -> Vec<([u32; 3], i32)> {
        let windings = self.windings();
        let faces = self
            .mesh
            .inner_faces()
            .map(|face| (face.vertices().map(|corner| corner.data().label), windings[face.index()]));
        faces.filter(|&(_, winding)| winding != 0).collect()
    }
}

/// The points of whole coordinates that lie inside the polygons and clear of their sides.
pub fn lattice(sides: impl Iterator<Item = [Vec2; 2]>, most: usize) -> Result<Vec<Vec2>, Flaw> {
    let (mut crossings, mut blocked) = (Vec::new(), Vec::new());
    for [from, to] in sides {
        for row in from.y.min(to.y).ceil() as i64..from.y.max(to.y).ceil() as i64 {
            crossings.push((row, from.x + (row as f64 - from.y) / (to.y - from.y) * (to.x - from.x)));
        }
        let steps = (3.0 * from.distance(to)).ceil().max(1.0);
        for point in (0..steps as usize).map(|step| from.lerp(to, step as f64 / steps)) {
            blocked.extend((point.distance(point.round()) < 0.45).then(|| point.round().as_i64vec2().to_array()));
        }
        if crossings.len() + blocked.len() > most {
            return Err("needs too many triangles");
        }
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    blocked.sort_unstable();
    let mut points = Vec::new();
    for &[(row, enter), (_, leave)] in crossings.as_chunks().0 {
        let first = points.len();
        let columns = (enter.ceil() as i64..=leave.floor() as i64)
            .filter(|&column| blocked.binary_search(&[column, row]).is_err());
        points.extend(columns.map(|column| Vec2::new(column as f64, row as f64)));
        // To and fro, so that each point is found near the last.
        if row % 2 == 1 {
            points[first..].reverse();
        }
        if points.len() > most {
            return Err("needs too many triangles");
        }
    }
    Ok(points)
}
