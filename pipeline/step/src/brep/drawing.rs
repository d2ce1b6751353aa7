//! The triangles of a body. A solid's faces are settled by then, so drawing one never fails.

use assetbuild_geometry::rounds::Cylinder;
use assetbuild_geometry::{Form, Mesh, Solid, signed_volume};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::face::FaceMesh;
use super::layout::Divided;
use super::measure::MeasuredFace;
use super::shell::MeasuredSolid;
use super::topology::{Face, Topology};
use super::{Budget, Fineness, Meshed};
use crate::error::Result;

/// A solid is drawn up to this many times, each twice as finely as the last.
const ATTEMPTS: usize = 4;
/// The triangles of a solid that is thin for its curvature are refined until they have its volume to this share.
const DRAWN_VOLUME: f64 = 0.05;

pub struct Drawing<'a> {
    body: &'a Divided<'a>,
    faces: Vec<FaceMesh>,
    /// The faces that could not be followed.
    failed: Vec<usize>,
}

/// Draws a surface body, without the faces that cannot be meshed.
pub fn sheet(topology: &Topology, fineness: Fineness, budget: &Budget) -> Result<Meshed> {
    let body = Divided::new(topology, fineness, budget)?;
    let draw = |face: &Face| {
        let mesh = body.as_written(face, |trim| body.fill(face, &body.lay_out(face, trim)?)).ok();
        budget.spend(mesh.as_ref().map_or(0, |mesh| mesh.triangles.len())).map(|()| mesh)
    };
    let drawn: Vec<Option<FaceMesh>> = topology.faces.par_iter().with_min_len(16).map(draw).collect::<Result<_>>()?;
    let drawing = Drawing::of(&body, drawn, |_| FaceMesh::default());
    let mut meshed = Meshed { chord_error: drawing.chord_error(), ..Meshed::default() };
    if !drawing.failed.is_empty() {
        meshed.warnings.push(format!("is drawn without {} of its faces, which cannot be meshed", drawing.failed.len()));
    }
    let mesh = drawing.gather(&Vec::from_iter(0..topology.faces.len() as u32));
    if !mesh.triangles.is_empty() {
        meshed.forms.push(Form::Sheet(mesh));
    }
    Ok(meshed)
}

/// Draws solids more finely while chords cross in a narrow face or miss much of the volume, and last as coarsely as
/// they were measured. The first of the best drawings is kept.
pub fn solids(
    topology: &Topology,
    faces: &[MeasuredFace],
    solids: &[MeasuredSolid],
    fineness: Fineness,
    budget: &Budget,
) -> Result<Meshed> {
    let finer = std::iter::successors(Some(fineness), |fineness| Some(fineness.doubled())).take(ATTEMPTS);
    let mut best = Meshed::default();
    let mut fewest_failed = usize::MAX;
    for (attempt, fineness) in finer.chain([Fineness::COARSE]).enumerate() {
        if attempt == ATTEMPTS && fewest_failed == 0 {
            break;
        }
        let body = Divided::new(topology, fineness, budget)?;
        let drawing = Drawing::within_budget(&body, faces, budget)?;
        let failed = drawing.failed.len();
        if failed >= fewest_failed && failed > 0 {
            continue;
        }
        fewest_failed = failed;
        best = Meshed { chord_error: drawing.chord_error(), ..Meshed::default() };
        let mut is_faithful = true;
        for solid in solids {
            let mesh = drawing.gather(&solid.faces);
            is_faithful &= (signed_volume(&mesh) / solid.shape.body.mass - 1.0).abs() < DRAWN_VOLUME;
            best.forms.push(Form::Solid(Solid::standing_for(solid.shape, mesh)));
            best.cylinders.push(drawing.cylinders(&solid.faces));
        }
        match drawing.failed.first() {
            None if is_faithful => break,
            None => {}
            Some(&first) => best.warnings.push(format!(
                "is drawn with a flat lid for {failed} of its faces, the first being {}; its mass is not affected",
                topology.faces[first].record.label()
            )),
        }
    }
    Ok(best)
}

impl<'a> Drawing<'a> {
    fn of(body: &'a Divided<'a>, drawn: Vec<Option<FaceMesh>>, stand_in: impl Fn(usize) -> FaceMesh) -> Self {
        let failed = (0..drawn.len()).filter(|&face| drawn[face].is_none()).collect();
        let faces = drawn.into_iter().enumerate().map(|(face, mesh)| mesh.unwrap_or_else(|| stand_in(face))).collect();
        Self { body, faces, failed }
    }

    /// A drawing to probe. Beyond the limit on triangles, it has only lids.
    pub fn of_faces(body: &'a Divided<'a>, faces: &[MeasuredFace]) -> Self {
        Self::within_budget(body, faces, &Budget::default()).unwrap_or_else(|_| {
            Self::of(body, faces.iter().map(|_| None).collect(), |face| body.lid(&faces[face].trim))
        })
    }

    fn within_budget(body: &'a Divided<'a>, faces: &[MeasuredFace], budget: &Budget) -> Result<Self> {
        let draw = |(face, measured): (&Face, &MeasuredFace)| {
            let mesh = draw_face(body, face, measured);
            budget.spend(mesh.as_ref().map_or(0, |mesh| mesh.triangles.len())).map(|()| mesh)
        };
        let drawn = body.topology.faces.par_iter().zip(faces).with_min_len(16).map(draw).collect::<Result<_>>()?;
        Ok(Self::of(body, drawn, |face| body.lid(&faces[face].trim)))
    }

    pub fn gather(&self, faces: &[u32]) -> Mesh {
        let mut mesh = Mesh::default();
        let shared = &self.body.polylines.points;
        // A table is faster, but one for each of many pieces would take quadratic time.
        let mut table = vec![u32::MAX; if 8 * faces.len() > self.faces.len() { shared.len() } else { 0 }];
        let mut sparse: FxHashMap<u32, u32> = FxHashMap::default();
        for &index in faces {
            let face = &self.faces[index as usize];
            let first_new = mesh.vertices.len() as u32;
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
                mesh.push(corners, self.body.topology.faces[index as usize].color);
            }
        }
        mesh.drop_unused_vertices();
        mesh
    }

    /// With the triangles numbered as `gather` has them.
    fn cylinders(&self, faces: &[u32]) -> Vec<Cylinder> {
        let mut cylinders = Vec::new();
        let mut first = 0;
        for face in faces.iter().map(|&face| &self.faces[face as usize]) {
            let own = first..first + face.triangles.len() as u32;
            first = own.end;
            cylinders.extend(face.cylinder.as_ref().map(|it| Cylinder { triangles: own.collect(), ..*it }));
        }
        cylinders
    }

    pub fn chord_error(&self) -> f64 {
        self.faces.iter().map(|face| face.chord_error).fold(0.0, f64::max)
    }
}

/// Triangles that end at the face's loops, in their direction.
fn draw_face(body: &Divided, face: &Face, measured: &MeasuredFace) -> Option<FaceMesh> {
    if measured.lid.is_some() {
        return Some(body.lid(&measured.trim));
    }
    let layout = body.lay_out(face, measured.trim.clone()).ok()?;
    let mut mesh = body.fill(face, &layout).ok()?;
    // The chords of a sliver may run round it the other way than its edges do.
    match layout.reversed_loops {
        0 => {}
        count if count == layout.trim.loops.len() => mesh.flip(),
        _ => return None,
    }
    Some(mesh)
}
