//! The part of a solid that lies within a given depth of its surface.
//!
//! From inside, the nearest part of the surface is a face, a concave edge or a concave corner. So the wall is the union
//! of a prism under each face, a wedge of a cylinder under each such edge, and a cone of a ball under each such corner.
//! Each piece is convex, so a line meets it in one span. Those spans are carved out of the solid along a grid of lines.

use super::grid::{Crossing, HalfSpace, LineGrid, Prism, SpanSums};
use super::sum_of_prisms;
use crate::edges::{EdgeTable, sides};
use crate::scan::{Line, Span};
use crate::{MassProperties, Mesh, Solid, Vec3};

/// A whole part gets this many lines.
const LINES: f64 = 32_768.0;
/// However small a solid is within its part, it gets this share of the part's lines.
const LEAST_EFFORT: f64 = 1.0 / 4.0;
/// An edge is concave if the sine of its turn is below minus this. Less is rounding on a flat face.
const FLAT_SINE: f64 = 1e-6;
/// A triangle that is lower than this share of its longest side has no reliable normal.
const SLIVER_HEIGHT: f64 = 1e-9;
/// An edge whose turn has a lower cosine gets a whole cylinder, as the prism round its wedge would be the larger.
const WIDEST_WEDGE_COSINE: f64 = -0.5;
/// The extent of a corner's cone takes cubic time in its concave edges, so with more than these it is not worked out.
const MOST_EDGES_OF_BOUNDED_CONE: usize = 12;
/// Rounding stays below this, in a cosine or in a line's parameter.
const ROUNDING: f64 = 1e-10;

/// The mass properties, at a density of 1, of what lies within `thickness` of the solid's surface.
///
/// `effort` is the solid's share of its part, and so of the lines.
pub fn walls(solid: &Solid, thickness: f64, effort: f64) -> MassProperties {
    let mesh = solid.mesh();
    let grid = LineGrid::round(&mesh.vertices, LINES * effort.clamp(LEAST_EFFORT, 1.0));
    let spans = grid.spans_inside(mesh);
    let whole = grid.integrate(&SpanSums::of_each_line(&spans));
    let under_faces = vec![SpanSums::default(); spans.len()];
    let mut carving = Carving { grid, spans, under_faces, thickness, crossings: Vec::new() };
    carving.carve_walls(mesh);
    let core = carving.grid.integrate(&SpanSums::of_each_line(&carving.spans));
    let prisms = carving.grid.integrate(&carving.under_faces);

    // The grid's error grows with what it measures. The whole solid and the sum of the faces' prisms are both known
    // exactly, so the grid gives only the walls' difference from the nearer of the two.
    let beyond_prisms = whole.mass - core.mass - prisms.mass;
    if core.mass <= beyond_prisms.abs() {
        MassProperties::combine(&[solid.mass_properties(), core.scaled(-1.0)])
    } else {
        let exact_prisms = sum_of_prisms(mesh, thickness, -thickness / 2.0);
        MassProperties::combine(&[exact_prisms, prisms.scaled(-1.0), whole, core.scaled(-1.0)])
    }
}

/// What a piece of the wall lies under, with what bounds it besides planes. The radius is the wall's thickness.
#[derive(Clone, Copy)]
enum Piece {
    Face,
    Edge { point: Vec3, axis: Vec3 },
    Corner { center: Vec3 },
}

/// One end of an edge that is concave, or may be.
struct EdgeEnd {
    vertex: u32,
    /// The unit direction from the vertex along the edge.
    direction: Vec3,
    is_surely_concave: bool,
}

/// A solid from which the pieces of its wall are being taken away.
struct Carving {
    grid: LineGrid,
    /// What is left of the solid on each line.
    spans: Vec<Vec<Span>>,
    /// The prisms under the faces on each line. Where they overlap, each of them counts.
    under_faces: Vec<SpanSums>,
    thickness: f64,
    /// The planes of the piece in hand. The list is kept to save allocating it for each piece.
    crossings: Vec<Crossing>,
}

impl Carving {
    fn carve_walls(&mut self, mesh: &Mesh) {
        let normals: Vec<Option<Vec3>> = (0..mesh.triangles.len()).map(|face| normal_of(mesh.corners(face))).collect();
        for (face, normal) in normals.iter().enumerate() {
            if let Some(normal) = *normal {
                self.carve_face(mesh.corners(face), normal);
            }
        }

        let mut edge_ends = Vec::new();
        for (mut vertices, uses) in EdgeTable::new(&mesh.triangles).iter() {
            if !uses[0].ascends() {
                vertices.reverse();
            }
            let ends = vertices.map(|vertex| mesh.vertices[vertex as usize]);
            let Some(along) = (ends[1] - ends[0]).try_normalize() else { continue };
            let mut faces = None;
            if let [first, second] = uses
                && let Some(first) = normals[first.triangle() as usize]
                && let Some(second) = normals[second.triangle() as usize]
            {
                let sine = first.cross(second).dot(along);
                let cosine = first.dot(second);
                if sine > FLAT_SINE || (sine >= -FLAT_SINE && cosine > 0.0) {
                    continue;
                }
                if cosine > WIDEST_WEDGE_COSINE {
                    faces = Some([first, second]);
                }
            }
            self.carve_edge(ends, along, faces);
            edge_ends.push(EdgeEnd { vertex: vertices[0], direction: along, is_surely_concave: faces.is_some() });
            edge_ends.push(EdgeEnd { vertex: vertices[1], direction: -along, is_surely_concave: faces.is_some() });
        }

        edge_ends.sort_by_key(|end| end.vertex);
        for edges in edge_ends.chunk_by(|a, b| a.vertex == b.vertex) {
            self.carve_corner(mesh.vertices[edges[0].vertex as usize], edges);
        }
    }

    fn carve_face(&mut self, corners: [Vec3; 3], normal: Vec3) {
        let sunk = corners.map(|corner| corner - normal * self.thickness);
        let [a, b, c] = sides(corners).map(|[from, to]| HalfSpace { point: from, inward: normal.cross(to - from) });
        let top = HalfSpace { point: corners[0], inward: -normal };
        let bottom = HalfSpace { point: sunk[0], inward: normal };
        self.carve(&[corners, sunk], &[a, b, c, top, bottom], Piece::Face);
    }

    /// `faces` are the normals of the triangles to the left and the right of `along`. Without them, the piece is a
    /// whole cylinder.
    fn carve_edge(&mut self, [from, to]: [Vec3; 2], along: Vec3, faces: Option<[Vec3; 2]>) {
        let piece = Piece::Edge { point: from, axis: along };
        let start = HalfSpace { point: from, inward: along };
        let end = HalfSpace { point: to, inward: -along };
        let Some([left, right]) = faces else {
            self.carve(&prism_round(from, to, along, self.thickness), &[start, end], piece);
            return;
        };
        // The far side of the prism touches the wedge's arc in the middle.
        let reach = self.thickness / ((1.0 + left.dot(right)) / 2.0).sqrt();
        let prism = [from, to].map(|end| [end, end - left * reach, end - right * reach]);
        let past_left = HalfSpace { point: from, inward: along.cross(left) };
        let past_right = HalfSpace { point: from, inward: right.cross(along) };
        self.carve(&prism, &[start, end, past_left, past_right], piece);
    }

    /// A corner is the nearest part of the surface only in the directions that lead away from all its edges.
    fn carve_corner(&mut self, corner: Vec3, edges: &[EdgeEnd]) {
        let is_regular = edges.iter().all(|edge| edge.is_surely_concave);
        if is_regular && edges.len() < 3 {
            return;
        }
        let depth = Vec3::Z * self.thickness;
        let mut prism = prism_round(corner - depth, corner + depth, Vec3::Z, self.thickness);
        if is_regular && edges.len() <= MOST_EDGES_OF_BOUNDED_CONE {
            let rays = cone_rays(edges);
            if rays.is_empty() {
                return;
            }
            let axis = rays.iter().sum::<Vec3>().normalize_or_zero();
            let cosine = rays.iter().map(|ray| ray.dot(axis)).fold(1.0, f64::min);
            if cosine > 0.0 {
                let radius = self.thickness * (1.0 - cosine * cosine).sqrt();
                prism = prism_round(corner, corner + axis * self.thickness, axis, radius);
            }
        }
        let planes: Vec<_> = edges.iter().map(|edge| HalfSpace { point: corner, inward: -edge.direction }).collect();
        self.carve(&prism, &planes, Piece::Corner { center: corner });
    }

    /// Takes away a piece, which lies within the half-spaces. `prism` holds all of it.
    fn carve(&mut self, prism: &Prism, half_spaces: &[HalfSpace], piece: Piece) {
        let Self { grid, spans, under_faces, thickness, crossings } = self;
        crossings.clear();
        grid.visit_through(prism, |cell| {
            let left = &mut spans[cell.index];
            let mut span = match piece {
                Piece::Face => [f64::MIN, f64::MAX],
                _ if left.is_empty() => return,
                Piece::Edge { point, axis } => through_cylinder(&grid.line(cell), point, axis, *thickness),
                Piece::Corner { center } => through_ball(&grid.line(cell), center, *thickness),
            };
            // Most pieces of a dense mesh meet no line, so this waits for the first.
            if crossings.is_empty() {
                crossings.extend(half_spaces.iter().map(|half_space| grid.crossing(half_space)));
            }
            for crossing in crossings.iter() {
                span = crossing.clip(span, cell);
            }
            if span[0] < span[1] {
                remove(left, span);
                if let Piece::Face = piece {
                    under_faces[cell.index].add(span);
                }
            }
        });
    }
}

fn normal_of(corners: [Vec3; 3]) -> Option<Vec3> {
    let twice_area = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    let longest_squared = sides(corners).map(|[from, to]| from.distance_squared(to)).into_iter().fold(0.0, f64::max);
    if twice_area.length() > SLIVER_HEIGHT * longest_squared { twice_area.try_normalize() } else { None }
}

/// The prism round a cylinder, whose unit `axis` leads from one end to the other.
fn prism_round(from: Vec3, to: Vec3, axis: Vec3, radius: f64) -> Prism {
    let (x, y) = axis.any_orthonormal_pair();
    let half_side = y * 3f64.sqrt();
    let offsets = [2.0 * x, half_side - x, -half_side - x];
    [from, to].map(|end| offsets.map(|offset| end + offset * radius))
}

/// The unit directions along the creases of the cone that leads away from all the edges. An empty cone has none.
fn cone_rays(edges: &[EdgeEnd]) -> Vec<Vec3> {
    let mut rays = Vec::new();
    for (index, first) in edges.iter().enumerate() {
        for second in &edges[index + 1..] {
            let Some(across) = first.direction.cross(second.direction).try_normalize() else { continue };
            for ray in [across, -across] {
                if edges.iter().all(|edge| edge.direction.dot(ray) <= ROUNDING) {
                    rays.push(ray);
                }
            }
        }
    }
    rays
}

/// The span of a line within a ball. It has no length if the line passes by.
fn through_ball(line: &Line, center: Vec3, radius: f64) -> Span {
    let offset = center - line.origin;
    let square = line.direction.length_squared();
    let middle = line.direction.dot(offset);
    let half = (square * radius * radius - line.direction.cross(offset).length_squared()).max(0.0).sqrt();
    [(middle - half) / square, (middle + half) / square]
}

/// The span of a line within an endless cylinder. Seen along its unit `axis`, that is a ball.
fn through_cylinder(line: &Line, point: Vec3, axis: Vec3, radius: f64) -> Span {
    let across = Line { origin: Vec3::ZERO, direction: line.direction.reject_from_normalized(axis) };
    through_ball(&across, (point - line.origin).reject_from_normalized(axis), radius)
}

/// Takes a span out of ascending, disjoint spans. What is left of one is dropped if it is only rounding.
fn remove(spans: &mut Vec<Span>, [from, to]: Span) {
    let mut index = 0;
    while index < spans.len() && spans[index][0] < to {
        let [start, end] = spans[index];
        if end > from {
            match (from - start > ROUNDING, end - to > ROUNDING) {
                (true, true) => {
                    spans[index] = [start, from];
                    spans.insert(index + 1, [to, end]);
                }
                (true, false) => spans[index] = [start, from],
                (false, true) => spans[index] = [to, end],
                (false, false) => {
                    spans.remove(index);
                    continue;
                }
            }
        }
        index += 1;
    }
}
