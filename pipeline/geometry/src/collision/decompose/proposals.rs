//! Proposes planes that might cut a group well: along its faces, through its concave edges, and straight across it.

use std::cmp::Reverse;

use super::cuts::CutFinder;
use crate::Vec3;
use crate::collision::Plane;
use crate::collision::piece::Fold;
use crate::math::{least_by, sample_by_weight, spread};
use crate::scan::frame_round;

/// A cut along a face stands this far off it, so that rounding leaves no skin of the face on the wrong side.
const FACE_CLEARANCE: f64 = 2e-5;
/// A plane must leave this share of the group's diagonal on each side, as a thinner slice would waste a hull.
const THINNEST_SLICE: f64 = 0.004;
/// About this many of a group's edges are read at most, which bounds the time on a dense mesh.
const MOST_EDGES_READ: usize = 20_000;
/// Planes are proposed along this many of the group's flat regions, the largest first.
const FACES_PROPOSED: usize = 60;
/// This many concave edges are sampled, plus up to `CONCAVE_EDGE_VARIETY - 1` by the seed. Another count samples other
/// edges.
const CONCAVE_EDGES_SAMPLED: usize = 24;
const CONCAVE_EDGE_VARIETY: usize = 7;
/// Planes across the group are proposed parallel to this many of its largest faces, which show how it is laid out.
const FACE_DIRECTIONS: usize = 8;
/// They are also proposed in this many evenly spread directions, for a part that has no such faces.
const SPREAD_DIRECTIONS: usize = 12;
/// The places tried in each direction, in eighths of the group's width. The middle comes first, so that it wins a tie.
const EIGHTHS: [u8; 7] = [4, 3, 5, 2, 6, 1, 7];

/// How little a plane along a face may leave behind it.
#[derive(Clone, Copy)]
pub enum Slice {
    MustBeThick,
    /// The plane may take off no more than the wall behind the face, however thin that is.
    MayBeThin,
}

/// Planes that pass through a group.
pub struct Proposals {
    /// The planes of the group's flat regions, the largest first.
    pub along_faces: Vec<Plane>,
    /// The planes through concave edges, and then those straight across the group.
    pub others: Vec<Plane>,
}

#[derive(Clone, Copy)]
struct ConcaveEdge {
    start: Vec3,
    /// The planes of the two flat regions that meet at the edge.
    sides: [Plane; 2],
}

/// What a group holds of the solid's original surface. Faces that cuts made are no part of it.
struct SurfaceFeatures {
    /// The largest flat regions, in that order, as indices into `CutHints::region_planes`.
    regions: Vec<u32>,
    /// Each concave edge, after its weight: its length times how sharply it bends.
    concave_edges: Vec<(f64, ConcaveEdge)>,
}

impl CutFinder<'_> {
    /// The plane across the middle of the group's longest side.
    pub fn bisector(&self) -> Plane {
        let frame = frame_round(self.hull_vertices());
        let sides = [0, 1, 2].map(|axis| frame.matrix3.col(axis));
        let longest = Vec3::from_array(sides.map(Vec3::length)).max_position();
        Plane::through(frame.translation, sides[longest].normalize_or(Vec3::X))
    }

    /// Proposes planes for the group. Another `seed` gives other planes, except along the faces.
    pub fn proposals(&self, seed: usize, face_slice: Slice) -> Proposals {
        let features = self.surface_features();
        let plane_of = |&region: &u32| self.decomposer.hints.region_planes[region as usize].shifted(FACE_CLEARANCE);
        let mut along_faces: Vec<Plane> = features.regions.iter().map(plane_of).collect();

        let mut others = Vec::new();
        for edge in sample_by_weight(&features.concave_edges, CONCAVE_EDGES_SAMPLED + seed % CONCAVE_EDGE_VARIETY) {
            let [left, right] = edge.sides;
            others.push(left.shifted(FACE_CLEARANCE));
            others.push(right.shifted(FACE_CLEARANCE));
            // The third plane halves the angle between the two sides.
            if let Some(normal) = (left.normal - right.normal).try_normalize() {
                others.push(Plane::through(edge.start, normal));
            }
        }
        let directions = self.directions(&along_faces, seed);
        others.extend(directions.into_iter().filter_map(|normal| self.best_plane_across(normal)));

        along_faces.retain(|plane| self.divides_group(plane, face_slice));
        others.retain(|plane| self.divides_group(plane, Slice::MustBeThick));
        Proposals { along_faces, others }
    }

    fn hull_vertices(&self) -> &[Vec3] {
        &self.group.rough_hull.mesh.vertices
    }

    fn surface_features(&self) -> SurfaceFeatures {
        let hints = &self.decomposer.hints;
        let stride = self.group.pieces().map(|piece| piece.edges.len()).sum::<usize>() / MOST_EDGES_READ + 1;
        let mut area_by_region = vec![0.0f32; hints.region_planes.len()];
        let mut regions = Vec::new();
        let mut concave_edges = Vec::new();
        for piece in self.group.pieces() {
            for edge in piece.edges.iter().step_by(stride) {
                // A face that a cut made has a label beyond those of the mesh's triangles.
                let triangles = edge.faces.map(|face| hints.triangles.get(face as usize));
                for triangle in triangles.into_iter().flatten() {
                    let area = &mut area_by_region[triangle.region as usize];
                    if *area == 0.0 && triangle.area > 0.0 {
                        regions.push(triangle.region);
                    }
                    *area += triangle.area;
                }
                if let [Some(left), Some(right)] = triangles
                    && edge.fold == Fold::Concave
                {
                    let [start, end] = piece.ends_of(edge);
                    let sides = [left, right].map(|triangle| hints.region_planes[triangle.region as usize]);
                    let bend = sides[0].normal.distance(sides[1].normal);
                    let weight = start.distance(end) * bend * f64::from(left.exposure.max(right.exposure));
                    concave_edges.push((weight, ConcaveEdge { start, sides }));
                }
            }
        }
        // The bits of a positive number sort as the number does.
        let largest_first = |&region: &u32| (Reverse(area_by_region[region as usize].to_bits()), region);
        if regions.len() > FACES_PROPOSED {
            regions.select_nth_unstable_by_key(FACES_PROPOSED, largest_first);
            regions.truncate(FACES_PROPOSED);
        }
        regions.sort_unstable_by_key(largest_first);
        SurfaceFeatures { regions, concave_edges }
    }

    /// The normals of the planes to try straight across the group.
    fn directions(&self, along_faces: &[Plane], seed: usize) -> Vec<Vec3> {
        let own_axes = frame_round(self.hull_vertices()).matrix3;
        let mut normals: Vec<Vec3> = (0..3).filter_map(|axis| own_axes.col(axis).try_normalize()).collect();
        normals.extend(Vec3::AXES);
        normals.extend(along_faces.iter().take(FACE_DIRECTIONS).map(|plane| plane.normal));
        let spread_direction = |index: usize| (spread(SPREAD_DIRECTIONS * seed + index) - 0.5).try_normalize();
        normals.extend((1..=SPREAD_DIRECTIONS).filter_map(spread_direction));
        normals
    }

    /// Of a few planes with this normal, the one that blocks most sight-lines.
    fn best_plane_across(&self, normal: Vec3) -> Option<Plane> {
        let [low, high] = self.extent_along(normal);
        let planes = EIGHTHS.map(|eighths| Plane { normal, offset: low + (high - low) * f64::from(eighths) / 8.0 });
        least_by(planes, |plane| self.unblocked_length(plane))
    }

    /// The lowest and the highest offset at which a plane with this normal touches the group.
    fn extent_along(&self, normal: Vec3) -> [f64; 2] {
        let low = -Plane::supporting(self.hull_vertices(), -normal).offset;
        let high = Plane::supporting(self.hull_vertices(), normal).offset;
        [low, high]
    }

    /// Whether the plane leaves enough of the group on each side.
    fn divides_group(&self, plane: &Plane, slice_behind: Slice) -> bool {
        let [low, high] = self.extent_along(plane.normal);
        let thick = THINNEST_SLICE * self.group.bounds.diagonal();
        let least_behind = match slice_behind {
            Slice::MustBeThick => thick,
            Slice::MayBeThin => FACE_CLEARANCE / 2.0,
        };
        low + least_behind < plane.offset && plane.offset < high - thick
    }
}
