//! The meshes that one part is drawn with, in its own frame.

use std::collections::BTreeMap;

use crate::{Source, VisualSettings};
use assetbuild_geometry::visual::{Shaded, Simplified, limit_colors, remove_hidden, shade, simplify, simplify_to};
use assetbuild_geometry::{Assembly, Image, Mesh};
use assetbuild_model::Diagnostic;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::load::{Fineness, Kind, Purpose, SourceFile, load};

/// The tolerance where none is given, as a share of the diagonal.
const USUAL_TOLERANCE: f64 = 1e-3;
/// A file is tessellated again if its chords take more than this share of the tolerance.
const COARSEST_CHORDS: f64 = 0.5;
/// The share of the tolerance that the chords then take. Decimation gets the rest.
const FINER_CHORDS: f64 = 0.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drawing {
    pub pieces: Vec<Shaded>,
    pub images: Vec<Image>,
    pub tolerance: f64,
    /// The largest distance either way between the pieces and the source's true surface.
    pub deviation: f64,
    pub source_triangles: usize,
}

impl Drawing {
    pub fn triangles(&self) -> usize {
        self.pieces.iter().map(|piece| piece.mesh.triangles.len()).sum()
    }
}

/// Whether chords take up so much of the tolerance that the file must be tessellated again, more finely.
pub fn needs_finer(settings: &VisualSettings, chord_error: f64) -> bool {
    settings.tolerance.is_some_and(|tolerance| tolerance > 0.0 && chord_error > tolerance * COARSEST_CHORDS)
}

/// `assembly` is what `file` loaded as. Without `keeps_colors`, colours and textures give way to the recipe's.
pub fn draw(
    assembly: &Assembly,
    file: &SourceFile,
    source: &Source,
    settings: &VisualSettings,
    keeps_colors: bool,
) -> Result<Drawing, Diagnostic> {
    let tolerance = settings.tolerance.unwrap_or_else(|| USUAL_TOLERANCE * assembly.bounds().diagonal());
    let mut reloaded = None;
    if source.piece.is_none() && needs_finer(settings, assembly.chord_error) {
        let chord_error = tolerance * FINER_CHORDS / source.scale.abs().max_element();
        reloaded = Some(load(file, source, Purpose::Drawing(Fineness::FINE.within(chord_error)))?.assembly);
    }
    let assembly = reloaded.as_ref().unwrap_or(assembly);

    // Loading has welded a mesh that it did not repair, which is all that a tolerance of zero asks for.
    let is_ready = tolerance == 0.0 && !source.repairs && file.kind != Kind::Step;
    let reduce = |mesh| {
        if is_ready { Simplified { mesh, deviation: 0.0 } } else { simplify(mesh, tolerance - assembly.chord_error) }
    };
    let (meshes, mesh_of_body) = without_copies(drawn_meshes(assembly, settings, keeps_colors));
    let simplified: Vec<Simplified> = meshes.into_par_iter().with_max_len(1).map(reduce).collect();
    let mut whole = Mesh::default();
    for (instance, body) in assembly.placed() {
        whole.append(&simplified[mesh_of_body[body]].mesh, &instance.placement);
    }
    let deviation = assembly.chord_error + simplified.into_iter().map(|body| body.deviation).fold(0.0, f64::max);
    if settings.removes_hidden {
        remove_hidden(&mut whole);
    }
    let mut drawing = Drawing {
        pieces: shade(&whole),
        images: if keeps_colors { assembly.images.clone() } else { Vec::new() },
        tolerance,
        deviation,
        source_triangles: assembly.placed_triangles(),
    };
    let budget = settings.max_triangles.unwrap_or(usize::MAX);
    // Shading splits a triangle that is alone in its colour, so the aim may have to be lower than the budget.
    let mut aim = budget;
    while drawing.triangles() > budget {
        let fewer = simplify_to(whole.clone(), aim);
        drawing.pieces = shade(&fewer.mesh);
        drawing.deviation = deviation + fewer.deviation;
        aim = aim.saturating_sub(drawing.triangles().saturating_sub(budget));
    }
    Ok(drawing)
}

/// The different meshes, and for each of the given ones its index among them. CAD programs often save each copy of a
/// part as a body of its own.
fn without_copies(meshes: Vec<Mesh>) -> (Vec<Mesh>, Vec<usize>) {
    let mut distinct: Vec<Mesh> = Vec::new();
    let mut by_sample: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    let mut indices = Vec::new();
    for mesh in meshes {
        let sample = (mesh.triangles.len(), mesh.vertices.last().map(|vertex| vertex.to_array().map(f64::to_bits)));
        let alike = by_sample.entry(sample).or_default();
        if let Some(&known) = alike.iter().find(|&&known| distinct[known] == mesh) {
            indices.push(known);
        } else {
            alike.push(distinct.len());
            indices.push(distinct.len());
            distinct.push(mesh);
        }
    }
    (distinct, indices)
}

/// A mesh for each body, with the colours that it is to keep. That of a body below `min_size` is empty.
fn drawn_meshes(assembly: &Assembly, settings: &VisualSettings, keeps_colors: bool) -> Vec<Mesh> {
    let mut meshes = Vec::new();
    for body in &assembly.bodies {
        let is_small = body.mesh().bounds().size().max_element() < settings.min_size;
        let mut mesh = if is_small { Mesh::default() } else { body.mesh().clone() };
        if !keeps_colors {
            mesh.colors.clear();
            for mapping in mesh.mappings.iter_mut().flatten() {
                mapping.image = None;
            }
        }
        meshes.push(mesh);
    }
    limit_colors(&mut meshes);
    meshes
}
