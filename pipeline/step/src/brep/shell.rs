//! Turns the faces of a body to agree with each other, and gathers them into solids.

use assetbuild_geometry::math::Groups;
use assetbuild_geometry::repair::agree;
use assetbuild_geometry::rounds::Cylinder;
use assetbuild_geometry::{Bounds, Bulges, Form, Mesh, Solid, TriangleTree, Vec3, mean_bulge};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::face::{FaceMesh, FaceMesher};
use super::polyline::Polylines;
use super::topology::Topology;
use super::{Budget, Fineness, Meshed};
use crate::error::{Fault, Result};
use crate::syntax::Record;

/// A bubble makes up the volume but not quite its place, which costs the moments about this share of it.
const BUBBLE_DOUBT: f64 = 0.05;

pub struct Shell<'a> {
    mesher: FaceMesher<'a>,
    /// Empty for a face that failed.
    faces: Vec<FaceMesh>,
    faults: Vec<(usize, Fault)>,
}

/// What a set of faces adds up to.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Corrected for chords, to first order.
    volume: f64,
    doubt: f64,
    area: f64,
}

impl<'a> Shell<'a> {
    /// Fails only beyond the limit on triangles.
    pub fn mesh(topology: &'a Topology<'a>, fineness: Fineness, budget: &Budget) -> Result<Self> {
        let polylines = Polylines::new(topology, fineness.tolerance(topology.size), budget)?;
        let mesher = FaceMesher { topology, polylines, fineness };
        let mesh = |face| {
            let mesh = mesher.mesh(face, false);
            budget.spend(mesh.as_ref().map_or(0, |mesh| mesh.triangles.len())).map(|()| mesh)
        };
        let meshed: Vec<Result<FaceMesh>> =
            topology.faces.par_iter().with_min_len(16).map(mesh).collect::<Result<_>>()?;
        let mut faults = Vec::new();
        let faces = meshed
            .into_iter()
            .enumerate()
            .map(|(face, mesh)| mesh.map_err(|fault| faults.push((face, fault))).unwrap_or_default())
            .collect();
        Ok(Self { mesher, faces, faults })
    }

    pub fn failed_faces(&self) -> Vec<usize> {
        self.faults.iter().map(|(face, _)| *face).collect()
    }

    pub fn into_sheet(self) -> Meshed {
        let (mesh, _) = self.gather(&(0..self.faces.len() as u32).collect::<Vec<_>>());
        let failed = self.faults.len();
        Meshed {
            chord_error: self.chord_error(),
            cylinders: Vec::new(),
            warnings: Vec::from_iter(
                (failed > 0).then(|| format!("is drawn without {failed} of its faces, which cannot be meshed")),
            ),
            forms: if mesh.triangles.is_empty() { Vec::new() } else { vec![Form::Sheet(mesh)] },
        }
    }

    /// Also returns the share of the volume that the correction for chords may have missed.
    pub fn into_solids(mut self, record: Record) -> Result<(Meshed, f64)> {
        if !self.faults.is_empty() {
            return Err(self.faults.swap_remove(0).1);
        }
        let mut pieces: Vec<(Vec<u32>, Tally)> =
            self.orient()?.into_iter().map(|faces| (faces, Tally::default())).collect();
        pieces.iter_mut().for_each(|(faces, tally)| *tally = self.tally(faces));
        // Two faces back to back enclose nothing.
        pieces.retain(|(_, tally)| tally.volume.abs() > 1e-9 * tally.area * tally.area.sqrt());
        pieces.sort_by(|a, b| b.1.volume.abs().total_cmp(&a.1.volume.abs()));

        let mut solids: Vec<(Vec<u32>, Tally)> = Vec::new();
        for (index, owner) in self.owners(&pieces).into_iter().enumerate() {
            let (faces, tally) = &pieces[index];
            if (tally.volume > 0.0) != owner.is_none() {
                faces.iter().for_each(|&face| self.faces[face as usize].flip());
            }
            match owner {
                None => solids.push((faces.clone(), Tally { volume: tally.volume.abs(), ..*tally })),
                Some(solid) => {
                    let (all, total) = &mut solids[solid];
                    all.extend(faces);
                    (total.volume, total.doubt) = (total.volume - tally.volume.abs(), total.doubt + tally.doubt);
                }
            }
        }
        let solid = |(faces, _): &(Vec<u32>, Tally)| {
            let (mesh, bulges) = self.gather(faces);
            Solid::new(mesh, bulges).map(Form::Solid).map_err(|flaw| record.fault(format!("is no solid: {flaw}")))
        };
        let forms: Vec<Form> = solids.iter().map(solid).collect::<Result<_>>()?;
        if forms.is_empty() {
            return Err(record.fault("is no solid: it encloses no volume"));
        }
        let doubt = solids.iter().map(|(_, tally)| tally.doubt / tally.volume).fold(0.0, f64::max);
        let cylinders = solids.iter().map(|(faces, _)| self.cylinders(faces)).collect();
        Ok((Meshed { forms, cylinders, chord_error: self.chord_error(), warnings: Vec::new() }, doubt))
    }

    /// Makes each edge run opposite ways in its two faces. Returns the connected sets of faces.
    fn orient(&mut self) -> Result<Vec<Vec<u32>>> {
        let topology = self.mesher.topology;
        let mut uses: Vec<(u32, u32, bool)> = Vec::new();
        for (face, mesh) in (0..).zip(&self.faces) {
            uses.extend(mesh.boundary.iter().map(|edge| (edge.edge, face, edge.forward)));
        }
        uses.sort_unstable();
        let (mut pairs, mut connected) = (Vec::new(), Groups::new(self.faces.len()));
        for sharing in uses.chunk_by(|a, b| a.0 == b.0) {
            sharing.iter().for_each(|other| connected.join(sharing[0].1, other.1));
            if let [(_, a, a_forward), (_, b, b_forward)] = *sharing {
                pairs.push((a, b, a_forward == b_forward));
            }
        }
        if pairs.iter().any(|&(.., clash)| clash) {
            // A face whose side of its loops is certain outweighs one whose side came from flags.
            let (_, turn) =
                agree(self.faces.len(), &pairs, |face| if self.faces[face].is_ambiguous { 1e-3 } else { 1.0 });
            for face in (0..self.faces.len()).filter(|&face| turn[face]) {
                if self.faces[face].is_ambiguous && !topology.is_sewn {
                    self.faces[face] = self.mesher.mesh(&topology.faces[face], true)?;
                } else {
                    self.faces[face].flip();
                }
            }
        }
        Ok(connected.into_lists())
    }

    /// For each piece, largest first, the solid that it is a cavity of. Solids are numbered in that order too.
    fn owners(&self, pieces: &[(Vec<u32>, Tally)]) -> Vec<Option<usize>> {
        let is_void = |faces: &[u32]| self.mesher.topology.faces[faces[0] as usize].bounds_a_void;
        if pieces.iter().skip(1).all(|(faces, _)| is_void(faces)) {
            return (0..pieces.len()).map(|piece| (piece > 0).then_some(0)).collect();
        }
        let meshes: Vec<Mesh> = pieces.iter().map(|(faces, _)| self.gather(faces).0).collect();
        let bounds: Vec<Bounds> = meshes.iter().map(Mesh::bounds).collect();
        let trees: Vec<TriangleTree> = meshes.iter().map(TriangleTree::new).collect();
        let (mut owners, mut solid_of) = (Vec::<Option<usize>>::new(), Vec::new());
        for (piece, mesh) in meshes.iter().enumerate() {
            let probes = || {
                (0..mesh.triangles.len())
                    .step_by(mesh.triangles.len() / 16 + 1)
                    .map(|t| mesh.corners(t).iter().sum::<Vec3>() / 3.0)
            };
            let encloses = |outer: &usize| {
                probes().all(|probe| bounds[*outer].contains(probe) && trees[*outer].winding(probe) != 0)
            };
            let parent = (0..piece).rev().find(encloses).filter(|&parent| owners[parent].is_none());
            solid_of.push(owners.iter().filter(|owner| owner.is_none()).count());
            owners
                .push(parent.map(|parent| solid_of[parent]).or((piece > 0 && is_void(&pieces[piece].0)).then_some(0)));
        }
        owners
    }

    fn point(&self, face: &FaceMesh, vertex: u32) -> Vec3 {
        let shared = &self.mesher.polylines.points;
        shared.get(vertex as usize).copied().unwrap_or_else(|| face.new_points[vertex as usize - shared.len()])
    }

    fn tally(&self, faces: &[u32]) -> Tally {
        let (mut tally, mut origin) = (Tally::default(), None);
        for face in faces.iter().map(|&face| &self.faces[face as usize]) {
            for (triangle, bulges) in face.triangles.iter().zip(&face.bulges) {
                let [a, b, c] = triangle.map(|vertex| self.point(face, vertex));
                let area = (b - a).cross(c - a) / 2.0;
                let correction = mean_bulge(bulges).dot(area);
                tally.volume += (a - *origin.get_or_insert(a)).dot(area) / 3.0 + correction;
                tally.doubt +=
                    correction.abs() * face.roughness * self.mesher.fineness.angle * self.mesher.fineness.angle;
                tally.doubt += BUBBLE_DOUBT * Vec3::from_array(bulges[3].map(f64::from)).dot(area).abs();
                tally.area += area.length();
            }
        }
        tally
    }

    fn gather(&self, faces: &[u32]) -> (Mesh, Vec<Bulges>) {
        let (mut mesh, mut bulges) = (Mesh::default(), Vec::new());
        let shared = &self.mesher.polylines.points;
        // A table is faster, but one for each of many pieces would take quadratic time.
        let mut table = vec![u32::MAX; if 8 * faces.len() > self.faces.len() { shared.len() } else { 0 }];
        let mut sparse: FxHashMap<u32, u32> = FxHashMap::default();
        for &index in faces {
            let (face, first_new) = (&self.faces[index as usize], mesh.vertices.len() as u32);
            mesh.vertices.extend(&face.new_points);
            for triangle in &face.triangles {
                let corners = triangle.map(|vertex| {
                    let Some(&point) = shared.get(vertex as usize) else {
                        return first_new + vertex - shared.len() as u32;
                    };
                    let slot =
                        table.get_mut(vertex as usize).unwrap_or_else(|| sparse.entry(vertex).or_insert(u32::MAX));
                    if *slot == u32::MAX {
                        *slot = mesh.vertices.len() as u32;
                        mesh.vertices.push(point);
                    }
                    *slot
                });
                mesh.push(corners, self.mesher.topology.faces[index as usize].color);
            }
            bulges.extend(&face.bulges);
        }
        mesh.drop_unused_vertices();
        (mesh, bulges)
    }

    /// With the triangles numbered as `gather` has them.
    fn cylinders(&self, faces: &[u32]) -> Vec<Cylinder> {
        let (mut cylinders, mut first) = (Vec::new(), 0);
        for face in faces.iter().map(|&face| &self.faces[face as usize]) {
            let own = first..first + face.triangles.len() as u32;
            first = own.end;
            cylinders.extend(face.cylinder.as_ref().map(|it| Cylinder { triangles: own.collect(), ..*it }));
        }
        cylinders
    }

    fn chord_error(&self) -> f64 {
        let bulges = self.faces.iter().flat_map(|face| face.bulges.as_flattened());
        f64::from(bulges.map(|[x, y, z]| x * x + y * y + z * z).fold(0.0, f32::max)).sqrt()
    }
}
