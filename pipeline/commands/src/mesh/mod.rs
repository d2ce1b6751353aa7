//! Tessellates, decimates and converts one file to OBJ, STL or GLB, in metres.

mod obj;

use std::path::PathBuf;

use assetbuild_build::output::{Guard, OutputFile, Replaces};
use assetbuild_digest::Reads;
use assetbuild_geometry::{Affine, Mesh};
use assetbuild_meshes::write;
use assetbuild_model::{Diagnostic, MeshFormat, Progress};
use assetbuild_parts::load::{Fineness, Purpose, SourceFile, load};
use assetbuild_parts::visual::draw;
use assetbuild_parts::{Source, VisualSettings};
use serde::Serialize;

use crate::{Answer, ShownPath};

pub struct MeshRequest {
    pub source: Source,
    /// The file to write. An OBJ with colours or textures gets more files beside it.
    pub out: PathBuf,
    pub format: MeshFormat,
    pub settings: VisualSettings,
}

#[derive(Serialize)]
pub struct Meshed {
    pub path: ShownPath,
    pub triangles: usize,
    /// The largest distance from the source's surface, and the one that was asked for, in metres.
    pub deviation: f64,
    pub tolerance: f64,
}

pub fn mesh(request: &MeshRequest, progress: &dyn Progress) -> Answer<Meshed> {
    Answer::of(|| mesh_file(request, progress)).about(&request.source.path)
}

/// The surface of a source, in memory.
pub struct Surface {
    /// It has no colours, and its triangles share their vertices.
    pub mesh: Mesh,
    /// The largest distance from the source's surface, in metres.
    pub deviation: f64,
}

/// Makes the triangles that [`mesh`] would write as STL, and writes nothing.
pub fn surface(source: &Source, settings: &VisualSettings) -> Answer<Surface> {
    let answer = Answer::of(|| {
        let file = SourceFile::of(source, None)?;
        let loaded = load(&file, source, Purpose::Drawing(Fineness::FINE))?;
        let drawing = draw(&loaded.assembly, &file, source, settings, false)?;
        let mut mesh = Mesh::default();
        for piece in &drawing.pieces {
            mesh.append(&piece.mesh, &Affine::IDENTITY);
        }
        // Shading has split the vertices along sharp edges.
        mesh.weld();
        let warnings = loaded.warnings.into_iter().map(Diagnostic::warning).collect();
        Ok(Answer::new(Surface { mesh, deviation: drawing.deviation }, warnings))
    });
    answer.about(&source.path)
}

fn mesh_file(request: &MeshRequest, progress: &dyn Progress) -> Result<Answer<Meshed>, Diagnostic> {
    let MeshRequest { source, out, format, settings } = request;
    let reads = Reads::default();
    let file = SourceFile::of(source, Some(&reads))?;
    let guard = Guard::new(reads.paths());
    guard.permit(out, Replaces::AnyFile)?;
    let loaded = load(&file, source, Purpose::Drawing(Fineness::FINE))?;
    progress.check_cancelled()?;
    let keeps_colors = *format != MeshFormat::Stl;
    let drawing = draw(&loaded.assembly, &file, source, settings, keeps_colors)?;
    progress.check_cancelled()?;

    let write_one = |bytes: &[u8]| guard.write(&[OutputFile { path: out.clone(), bytes, replaces: Replaces::AnyFile }]);
    match format {
        MeshFormat::Obj => obj::write(&drawing, out, &guard)?,
        MeshFormat::Stl => write_one(&write::stl(drawing.pieces.iter().map(|piece| &piece.mesh)))?,
        MeshFormat::Glb => write_one(&write::glb(&drawing.pieces, &drawing.images))?,
    }
    let meshed = Meshed {
        path: out.clone().into(),
        triangles: drawing.triangles(),
        deviation: drawing.deviation,
        tolerance: drawing.tolerance,
    };
    Ok(Answer::new(meshed, loaded.warnings.into_iter().map(Diagnostic::warning).collect()))
}
