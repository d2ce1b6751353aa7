use std::path::{Path, PathBuf};

use assetbuild_meshes::write;
use assetbuild_model::{Diagnostic, MeshFormat, Names, counted, in_millimetres};
use assetbuild_recipe::VisualSettings;
use assetbuild_recipe::units::LENGTH;
use assetbuild_stages::load::{Fineness, Purpose, SourceFile, load};
use assetbuild_stages::visual::{Drawing, draw};
use clap::Args;
use serde_json::json;

use crate::arguments::{Reading, count, quantity};
use crate::messages::Answer;

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// A STEP or mesh file
    pub file: PathBuf,
    /// An .obj, .stl or .glb file. An OBJ with colours gets an .mtl beside it
    #[arg(long, short, value_name = "FILE", value_parser = target)]
    out: (PathBuf, MeshFormat),
    /// The largest distance from the true surface, as in "0.1 mm"; 0 keeps every triangle [default: 0.1% of the diagonal]
    #[arg(long, value_parser = quantity(&LENGTH, "zero or more", |length| length >= 0.0))]
    tolerance: Option<f64>,
    /// A hard limit, which wins over the tolerance
    #[arg(
        long,
        value_name = "N",
        value_parser = count(VisualSettings::FEWEST_TRIANGLES, assetbuild_geometry::MOST_TRIANGLES),
    )]
    max_triangles: Option<usize>,
    /// Leave out what cannot be seen from outside
    #[arg(long)]
    remove_hidden: bool,
    #[command(flatten)]
    reading: Reading,
}

fn target(path: &str) -> Result<(PathBuf, MeshFormat), String> {
    let extension = Path::new(path).extension().unwrap_or_default();
    let format = MeshFormat::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
    Ok((path.into(), format.ok_or("its extension must be .obj, .stl or .glb")?))
}

pub fn run(options: &Options) -> Result<Answer, Diagnostic> {
    let ((out, format), source) = (&options.out, options.reading.source(&options.file));
    if out.canonicalize().is_ok_and(|out| options.file.canonicalize().is_ok_and(|file| file == out)) {
        return Err(Diagnostic::error("--out names this same file, which would be lost", "choose another name"));
    }
    let file = SourceFile::read(&options.file)?;
    let loaded = load(&file, &source, Purpose::Drawing(Fineness::FINE))?;
    let settings = VisualSettings {
        tolerance: options.tolerance,
        max_triangles: options.max_triangles,
        removes_hidden: options.remove_hidden,
        min_size: 0.0,
    };
    let drawing = draw(&loaded.assembly, (&file, &source), &settings, *format != MeshFormat::Stl)?;
    match format {
        MeshFormat::Obj => write_obj(&drawing, out)?,
        MeshFormat::Stl => super::write(out, &write::stl(drawing.pieces.iter().map(|piece| &piece.mesh)))?,
        MeshFormat::Glb => super::write(out, &write::glb(&drawing.pieces, &drawing.images))?,
    }
    let (triangles, deviation) = (counted(drawing.triangles(), "triangle"), in_millimetres(drawing.deviation));
    Ok(Answer {
        text: format!("Wrote {} in metres: {triangles}, within {deviation} of the source\n", out.display()),
        json: json!({
            "path": out.to_string_lossy(),
            "triangles": drawing.triangles(),
            "deviation": drawing.deviation,
            "tolerance": drawing.tolerance,
        }),
        diagnostics: loaded.warnings.into_iter().map(Diagnostic::warning).collect(),
    })
}

fn write_obj(drawing: &Drawing, out: &Path) -> Result<(), Diagnostic> {
    // Not every reader takes a space in the name of a library or a texture.
    let stem = Names::default().identifier(&out.file_stem().unwrap_or_default().to_string_lossy());
    let has_looks = drawing.pieces.iter().any(|piece| piece.color.is_some() || piece.image.is_some());
    let library = has_looks.then(|| format!("{stem}.mtl"));
    let textures: Vec<String> = (0..)
        .zip(&drawing.images)
        .map(|(index, image)| format!("{stem}_texture_{index}.{}", image.extension()))
        .collect();
    for (name, image) in textures.iter().zip(&drawing.images) {
        super::write(&out.with_file_name(name), image.bytes())?;
    }
    if let Some(library) = &library {
        super::write(&out.with_file_name(library), &write::mtl(&drawing.pieces, &textures))?;
    }
    super::write(out, &write::obj(&drawing.pieces, library.as_deref()))
}
