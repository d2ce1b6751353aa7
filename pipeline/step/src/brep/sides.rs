//! Settles which way each face of a solid faces, and which part of a closed surface it is.
//!
//! The loops of a face on a sphere or a torus fit the rest of that surface too. One wrong flag then gives another
//! closed shell, which only its geometry can tell from the right one.

use assetbuild_geometry::repair::agree;
use assetbuild_geometry::{TriangleTree, Vec3};

use super::drawing::Drawing;
use super::layout::Trim;
use super::measure::{Piece, Region};
use super::shell::Shell;
use super::topology::EdgeUse;
use crate::error::Result;

/// A face with less of its surface than this is too ordinary to doubt.
const LARGE_SHARE: f64 = 0.4;
/// Two faces fold back on each other where the cosine between their normals is below this.
const FOLDED: f64 = -0.99;
/// No more edges of a face are tried for folds, and no more faces for turning a solid outward.
const MOST_TRIED: usize = 8;
/// A face is probed at about so many places, of which this share must show it to pass through its own solid.
const PROBES: usize = 32;
const PIERCING_SHARE: f64 = 0.1;
/// Probes keep so many chord errors away from a face, so that the chords of a thin wall do not mislead them.
const PROBE_DISTANCE: f64 = 4.0;

impl Shell<'_> {
    /// Makes each edge run opposite ways in its two faces. Returns the faces whose region was a matter of choice.
    pub fn settle_sides(&mut self) -> Result<Vec<u32>> {
        let topology = self.body.topology;
        let uses = self.edge_uses();
        let mut pairs = Vec::new();
        for sharing in uses.chunk_by(|a, b| a.0.edge == b.0.edge) {
            if let [(first_use, first), (second_use, second)] = *sharing {
                pairs.push((first, second, first_use.forward == second_use.forward));
            }
        }
        let mut turn = vec![false; self.faces.len()];
        if pairs.iter().any(|&(.., clash)| clash) {
            turn = agree(self.faces.len(), &pairs, |face| self.faces[face].support).1;
        }
        let mut chosen = Vec::new();
        for (index, face) in (0..).zip(&self.faces) {
            // Where its sense, its seam and its neighbours agree against its loops alone, nothing is left to choose.
            let is_choice = match face.region {
                Region::FoundBySeam => turn[index as usize] || face.trim.loops.is_empty(),
                Region::HoldsSeam => turn[index as usize] && !topology.is_sewn,
                Region::LargerLobe => true,
                Region::Certain | Region::Ambiguous(_) => false,
            };
            if is_choice {
                chosen.push(index);
            }
        }
        for piece in 0..self.pieces.len() {
            for index in 0..self.pieces[piece].faces.len() {
                let face = self.pieces[piece].faces[index];
                if !turn[face as usize] {
                    continue;
                }
                // Faces that were sewn together each have a direction of their own.
                if self.share(face).is_some() && !topology.is_sewn {
                    let rest = self.faces[face as usize].trim.with_loops_reversed();
                    self.faces[face as usize] =
                        self.body.measure(&topology.faces[face as usize], rest, &self.pieces[piece])?;
                    chosen.push(face);
                } else {
                    self.faces[face as usize].turn_over();
                }
            }
            if !topology.is_sewn {
                chosen.extend(self.check_regions(piece, &uses, &turn));
            }
        }
        chosen.sort_unstable();
        chosen.dedup();
        Ok(chosen)
    }

    /// Each use of an edge with its face, by edge.
    pub fn edge_uses(&self) -> Vec<(EdgeUse, u32)> {
        let mut uses = Vec::new();
        for (index, face) in (0..).zip(&self.faces) {
            uses.extend(face.trim.edges().map(|edge| (edge, index)));
        }
        uses.sort_unstable_by_key(|&(edge, face)| (edge.edge, face, edge.forward));
        uses
    }

    /// The share of its surface that an ambiguous face has.
    fn share(&self, face: u32) -> Option<f64> {
        if let Region::Ambiguous(share) = self.faces[face as usize].region { Some(share) } else { None }
    }

    /// Gives a face the rest of its surface wherever the piece is no proper solid without. Returns the faces in doubt.
    fn check_regions(&mut self, piece: usize, uses: &[(EdgeUse, u32)], turned: &[bool]) -> Vec<u32> {
        let faces = &self.pieces[piece].faces;
        let mut suspects: Vec<(f64, u32)> = faces.iter().filter_map(|&face| Some((self.share(face)?, face))).collect();
        suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
        let Some(&(_, largest)) = suspects.first() else { return Vec::new() };
        let mut chosen = Vec::new();
        let has_witness = faces.iter().any(|&face| self.faces[face as usize].support > 1.0);
        if !has_witness && faces.iter().any(|&face| turned[face as usize]) {
            chosen.push(largest);
        }

        let is_outer = |piece: &Piece| !self.body.topology.faces[piece.faces[0] as usize].bounds_a_void;
        let is_only_outer =
            is_outer(&self.pieces[piece]) && self.pieces.iter().filter(|it| is_outer(it)).nth(1).is_none();
        let large: Vec<u32> = suspects.iter().filter(|suspect| suspect.0 > LARGE_SHARE).map(|it| it.1).collect();
        let mut piercing = if is_only_outer { self.piercing(piece, &large) } else { Vec::new() };
        for face in large {
            if (self.is_folded(face, uses) || piercing.contains(&face))
                && self.take_rest(piece, face, f64::NEG_INFINITY)
            {
                chosen.push(face);
                piercing.clear();
            }
        }
        let volume = self.flux_of(&self.pieces[piece]).volume();
        if is_only_outer && volume < 0.0 {
            let mut tried = suspects.iter().take(MOST_TRIED).map(|suspect| suspect.1);
            chosen.extend(tried.find(|&face| self.take_rest(piece, face, -volume)));
        }
        chosen
    }

    /// Gives a face the rest of its surface, if that adds more than `least_gain` to the volume.
    fn take_rest(&mut self, piece: usize, face: u32, least_gain: f64) -> bool {
        let current = &self.faces[face as usize];
        let mut trim = current.trim.clone();
        trim.same_sense = !trim.same_sense;
        match self.body.measure(&self.body.topology.faces[face as usize], trim, &self.pieces[piece]) {
            Ok(rest) if rest.support > 0.0 && rest.flux.volume() - current.flux.volume() > least_gain => {
                self.faces[face as usize] = rest;
                true
            }
            _ => false,
        }
    }

    /// Whether a face meets its neighbours in knife edges, as the rest of a fillet's surface does.
    fn is_folded(&self, face: u32, uses: &[(EdgeUse, u32)]) -> bool {
        let mut lead = 0;
        for edge in self.faces[face as usize].trim.edges().take(MOST_TRIED) {
            let sharing = uses[uses.partition_point(|other| other.0.edge < edge.edge)..].iter();
            let Some(&(_, neighbour)) = sharing.take_while(|other| other.0.edge == edge.edge).find(|it| it.1 != face)
            else {
                continue;
            };
            let [point, _] = self.body.topology.path(edge.edge).at(0.5);
            let normal = |face: u32| {
                let trim = &self.faces[face as usize].trim;
                let its_edge = Trim { loops: vec![vec![edge]], same_sense: trim.same_sense };
                let face = &self.body.topology.faces[face as usize];
                face.surface?;
                let (chart, is_upright) = self.body.chart(face, trim, &self.body.boundary(&its_edge)).ok()?;
                let [_, along_u, along_v] = chart.at(chart.invert(point, None, 0.0).0);
                along_u.cross(along_v).try_normalize().map(|normal| if is_upright { normal } else { -normal })
            };
            let is_fold = normal(face).zip(normal(neighbour)).is_some_and(|(own, other)| own.dot(other) < FOLDED);
            lead += if is_fold { 1 } else { -1 };
        }
        lead >= 0
    }

    /// Those of the faces that pass through the rest of their piece, so that space is enclosed twice or inside out.
    fn piercing(&self, piece: usize, faces: &[u32]) -> Vec<u32> {
        if faces.is_empty() {
            return Vec::new();
        }
        let piece = &self.pieces[piece];
        let drawing = Drawing::of_faces(self.body, &self.faces);
        let whole = drawing.gather(&piece.faces);
        let tree = TriangleTree::new(&whole);
        let distance = PROBE_DISTANCE * drawing.chord_error();
        let inside = if self.flux_of(piece).volume() < 0.0 { -1 } else { 1 };
        let pierces = |face: &u32| {
            let own = drawing.gather(&[*face]);
            let mut probed_area = 0.0;
            let mut wrong_area = 0.0;
            for triangle in (0..own.triangles.len()).step_by(own.triangles.len() / PROBES + 1) {
                let center = own.corners(triangle).into_iter().sum::<Vec3>() / 3.0;
                let area = own.area_vector(triangle);
                let step = area.normalize_or_zero() * distance;
                probed_area += area.length();
                if [center + step, center - step].iter().any(|&probe| ![0, inside].contains(&tree.winding(probe))) {
                    wrong_area += area.length();
                }
            }
            wrong_area > PIERCING_SHARE * probed_area
        };
        faces.iter().copied().filter(pierces).collect()
    }
}
