//! Gathers the measured faces of a body into solids, each with a bound on the error of its volume.

use assetbuild_geometry::{Bounds, Flux, MassProperties, Mesh, TriangleTree, TrueShape, Vec3};
use rayon::prelude::*;

use super::drawing::Drawing;
use super::layout::Divided;
use super::measure::{MeasuredFace, Piece, SHARE_OF_DOUBT, VOLUME_TOLERANCE};
use crate::error::Result;
use crate::syntax::Record;

/// A file's lengths are taken to be right to this share of their distance from its origin.
const ROUNDING: f64 = 1e-11;
/// The allowance for integration is cut at most so many times.
const REFINEMENTS: usize = 2;

pub struct Shell<'a> {
    pub body: &'a Divided<'a>,
    pub pieces: Vec<Piece>,
    pub faces: Vec<MeasuredFace>,
}

pub struct MeasuredSolid {
    /// With those of its cavities.
    pub faces: Vec<u32>,
    pub shape: TrueShape,
    /// The box round its edges.
    pub bounds: Bounds,
}

impl Shell<'_> {
    pub fn flux_of(&self, piece: &Piece) -> Flux {
        let mut flux = Flux::ZERO;
        for &face in &piece.faces {
            flux.add(&self.faces[face as usize].flux, 1.0);
        }
        flux
    }

    /// Refuses faces whose edges do not cancel.
    pub fn require_closure(&self, record: Record) -> Result<()> {
        let uses = self.edge_uses();
        let mut open = 0;
        for sharing in uses.chunk_by(|a, b| a.0.edge == b.0.edge) {
            let forward = sharing.iter().filter(|(edge, _)| edge.forward).count();
            if 2 * forward != sharing.len() && self.body.polylines.chords(sharing[0].0).next().is_some() {
                open += 1;
            }
        }
        if open == 0 {
            Ok(())
        } else {
            Err(record.fault(format!("is no solid: its surface is open along {open} edges")))
        }
    }

    /// The solids, largest first. Their faces are turned to face outward.
    pub fn solids(&mut self, record: Record) -> Result<Vec<MeasuredSolid>> {
        let mut fluxes = Vec::new();
        for piece in 0..self.pieces.len() {
            let flux = self.flux_of(&self.pieces[piece]);
            // Two faces back to back enclose nothing.
            if flux.volume().abs() > 1e-9 * flux.area * flux.area.sqrt() {
                fluxes.push((piece, self.refined(piece, flux)));
            }
        }
        fluxes.sort_by(|a, b| b.1.volume().abs().total_cmp(&a.1.volume().abs()));
        let owners = self.owners(&Vec::from_iter(fluxes.iter().map(|&(piece, _)| &self.pieces[piece])));

        let mut solids: Vec<MeasuredSolid> = Vec::new();
        for ((piece, mut flux), owner) in fluxes.into_iter().zip(owners) {
            let piece = &self.pieces[piece];
            if (flux.volume() > 0.0) != owner.is_none() {
                flux = flux.reversed();
                for &face in &piece.faces {
                    self.faces[face as usize].turn_over();
                }
            }
            let shape = TrueShape {
                body: flux.enclosed(piece.origin),
                area: flux.area,
                volume_error: self.error_of(piece, &flux),
            };
            match owner {
                None => solids.push(MeasuredSolid { faces: piece.faces.clone(), shape, bounds: piece.bounds }),
                Some(solid) => {
                    let solid = &mut solids[solid];
                    solid.faces.extend(&piece.faces);
                    solid.shape.body = MassProperties::combine(&[solid.shape.body, shape.body]);
                    solid.shape.area += shape.area;
                    solid.shape.volume_error += shape.volume_error;
                }
            }
        }
        if solids.is_empty() || solids.iter().any(|solid| solid.shape.body.mass <= 0.0) {
            return Err(record.fault("is no solid: it encloses no volume"));
        }
        Ok(solids)
    }

    /// The flux of a piece, after its faces are integrated as exactly as its volume calls for.
    fn refined(&mut self, index: usize, mut flux: Flux) -> Flux {
        for _ in 0..REFINEMENTS {
            let piece = &mut self.pieces[index];
            let tolerance = VOLUME_TOLERANCE * flux.volume().abs();
            if flux.error <= tolerance {
                break;
            }
            piece.allowance.volume = tolerance.min(piece.allowance.volume / 4.0);
            let piece = &self.pieces[index];
            let again = |&face: &u32| {
                let measured = &self.faces[face as usize];
                if measured.flux.error <= (tolerance / piece.faces.len() as f64).max(SHARE_OF_DOUBT * measured.doubt) {
                    return None;
                }
                let finer = self.body.measure(&self.body.topology.faces[face as usize], measured.trim.clone(), piece);
                // A sliver may be laid out the other way round again.
                finer.ok().and_then(|finer| match finer.support {
                    1.0 => Some((face, finer.flux)),
                    -1.0 => Some((face, finer.flux.reversed())),
                    _ => None,
                })
            };
            let finer: Vec<(u32, Flux)> = piece.faces.par_iter().with_min_len(16).filter_map(again).collect();
            for (face, flux) in finer {
                self.faces[face as usize].flux = flux;
            }
            flux = self.flux_of(piece);
        }
        flux
    }

    fn error_of(&self, piece: &Piece, flux: &Flux) -> f64 {
        let doubt: f64 = piece.faces.iter().map(|&face| self.faces[face as usize].doubt).sum();
        let reach = piece.allowance.reach.max(flux.area.sqrt() / 2.0);
        // The normals of a closed surface cancel, so what is left of them is surface that was missed.
        let leak = flux.vector_area.length() * reach;
        flux.error + doubt + leak + ROUNDING * (piece.origin.length() + reach) * flux.area
    }

    /// For each piece, largest first, the solid that it is a cavity of. Solids are numbered in that order too.
    fn owners(&self, pieces: &[&Piece]) -> Vec<Option<usize>> {
        let is_void = |piece: &Piece| self.body.topology.faces[piece.faces[0] as usize].bounds_a_void;
        if pieces.iter().skip(1).all(|piece| is_void(piece)) {
            return (0..pieces.len()).map(|piece| (piece > 0).then_some(0)).collect();
        }
        let drawing = Drawing::of_faces(self.body, &self.faces);
        let meshes: Vec<Mesh> = pieces.iter().map(|piece| drawing.gather(&piece.faces)).collect();
        let bounds: Vec<Bounds> = meshes.iter().map(Mesh::bounds).collect();
        let trees: Vec<TriangleTree> = meshes.iter().map(TriangleTree::new).collect();
        let mut owners: Vec<Option<usize>> = Vec::new();
        let mut solid_of = Vec::new();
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
            owners.push(parent.map(|parent| solid_of[parent]).or((piece > 0 && is_void(pieces[piece])).then_some(0)));
        }
        owners
    }
}
