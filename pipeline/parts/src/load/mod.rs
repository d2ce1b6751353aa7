//! From a file of any format to an assembly in metres, with z up.

mod file;
mod packed;
mod refused;
mod repair;

use crate::Source;
use assetbuild_geometry::{Affine, Assembly, Instance, MOST_TRIANGLES, Mat3, Mesh, Vec3};
use assetbuild_meshes::{Format, Scene, unit_hint};
use assetbuild_model::{Diagnostic, Setting, in_millimetres};
pub use assetbuild_step::Fineness;

pub use file::Fingerprint;
use file::TEXTURE;
pub use file::{Kind, SourceFile};

/// Between these two lengths, in metres, the fifth powers in a tensor are far from overflow and underflow.
const SMALLEST: f64 = 1e-9;
const FARTHEST: f64 = 1e9;
/// Two units that differ by a smaller share are the same.
const SAME_UNIT: f64 = 1e-6;

/// What a STEP file's tessellation is for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// Solids have their figures, and may have no triangles.
    Mass,
    Drawing(Fineness),
    /// As for a drawing, and with the bores and shafts that the file states. A solid that cannot be read is kept as an
    /// open body, which a recipe can ignore or replace.
    Survey(Fineness),
}

pub struct Loaded {
    pub assembly: Assembly,
    /// Metres in each length unit that was used.
    pub units: Vec<f64>,
    /// The file's axis that became z, if it was another.
    pub turned_up: Option<Vec3>,
    /// The densities that a STEP file states, in kg/m³.
    pub densities: Vec<f64>,
    pub warnings: Vec<String>,
}

/// A file as its format gives it, before it is scaled and stood upright.
struct Parsed {
    loaded: Loaded,
    /// The metres in one length of its assembly.
    scale: f64,
    /// The axis that its format says is up.
    up: Option<Vec3>,
}

/// Whether a warning of [`load`] says only that the file's colours cannot be had.
pub fn is_about_colors(warning: &str) -> bool {
    warning.ends_with(assetbuild_meshes::COLORS_LEFT_OUT)
}

/// Errors and warnings do not name the file.
pub fn load(file: &SourceFile, source: &Source, purpose: Purpose) -> Result<Loaded, Diagnostic> {
    if let Some(piece) = &source.piece {
        return Ok(Loaded {
            assembly: piece.assembly.clone(),
            units: Vec::new(),
            turned_up: None,
            densities: piece.densities.clone(),
            warnings: Vec::new(),
        });
    }
    let Parsed { mut loaded, scale, up } = match file.kind {
        Kind::Step => parse_step(file, source, purpose)?,
        Kind::Mesh(format) => parse_mesh(file, source, format)?,
    };
    if source.insists_on_unit
        && let (Some(given), Some(&own)) = (source.unit, loaded.units.first())
        && loaded.units.iter().all(|own| (own / given - 1.0).abs() > SAME_UNIT)
    {
        let [given, own] = [given, own].map(in_millimetres);
        loaded.warnings.push(format!(
            "the file's own unit of {own} is used, and not the {given} given; to resize it, use `scale`"
        ));
    }
    if loaded.assembly.placed_triangles() > MOST_TRIANGLES {
        let message = format!("the file exceeds the limit of {MOST_TRIANGLES} placed triangles");
        return Err(Diagnostic::error(message, "split it into smaller files"));
    }
    let up = source.up.or(up).unwrap_or(Vec3::Z);
    if up != Vec3::Z {
        loaded.turned_up = Some(up);
    }
    loaded.assembly.transform(&(Mat3::from_diagonal(source.scale * scale) * standing_up(up)));
    check_size(&loaded.assembly)?;
    Ok(loaded)
}

fn parse_step(file: &SourceFile, source: &Source, purpose: Purpose) -> Result<Parsed, Diagnostic> {
    let unit = source.unit;
    let is_survey = matches!(purpose, Purpose::Survey(_));
    let options = match purpose {
        Purpose::Mass => assetbuild_step::Options { fineness: None, colors: false, rounds: false, unit },
        Purpose::Drawing(fineness) | Purpose::Survey(fineness) => {
            assetbuild_step::Options { fineness: Some(fineness), colors: true, rounds: is_survey, unit }
        }
    };
    let read = assetbuild_step::read(&file.bytes, &file.side_files, &options)
        .map_err(|error| Diagnostic::error(error.cause, error.remedy))?;
    let mut loaded = Loaded {
        assembly: read.assembly,
        units: read.units,
        turned_up: None,
        densities: read.densities,
        warnings: read.warnings,
    };
    refused::settle(&mut loaded, is_survey)?;
    Ok(Parsed { loaded, scale: 1.0, up: None })
}

fn parse_mesh(file: &SourceFile, source: &Source, format: Format) -> Result<Parsed, Diagnostic> {
    let mut scene = match &source.mesh {
        Some(mesh) => scene_in_memory(mesh, source),
        None => assetbuild_meshes::read(format, &file.bytes, &file.side_files)
            .map_err(|error| Diagnostic::error(error.cause, error.remedy))?,
    };
    let Some(unit) = scene.unit.or(source.unit) else {
        let (likely, sizes) = unit_hint(&scene);
        let remedy = format!("{sizes}; give its unit, which is most likely {likely}");
        let error = Diagnostic::error(format!("{} files carry no unit", format.name()), remedy);
        return Err(error.by_setting(Setting::Unit { likely: likely.into() }));
    };
    if let Some(image) = file.side_files.get(TEXTURE) {
        scene.cover_with(image.as_deref());
    }
    let up = scene.up;
    let mut warnings = std::mem::take(&mut scene.warnings);
    let assembly = if source.repairs {
        repair::into_assembly(scene, unit * source.scale.abs().max_element(), &mut warnings)?
    } else {
        // The reader of STL welds as it goes.
        repair::as_surfaces(scene, format == Format::Stl)
    };
    let loaded = Loaded { assembly, units: vec![unit], turned_up: None, densities: Vec::new(), warnings };
    Ok(Parsed { loaded, scale: unit, up })
}

/// A mesh in memory is in metres, like every other figure that a caller gives, unless the source has a unit.
fn scene_in_memory(mesh: &Mesh, source: &Source) -> Scene {
    let mut scene = Scene {
        meshes: vec![(String::new(), mesh.clone())],
        instances: vec![Instance { path: Vec::new(), placement: Affine::IDENTITY, bodies: vec![0] }],
        ..Scene::default()
    };
    if source.unit.is_none() {
        scene.unit = Some(1.0);
        let (likely, sizes) = unit_hint(&scene);
        if likely != "m" {
            scene.warnings.push(format!("it is taken to be in metres, which makes it large: {sizes}; give its `unit`"));
        }
    }
    scene
}

/// The least turn that takes an axis to z.
fn standing_up(up: Vec3) -> Mat3 {
    let rows = if up.x == 0.0 { [Vec3::X, up.cross(Vec3::X), up] } else { [Vec3::Y.cross(up), Vec3::Y, up] };
    Mat3::from_cols(rows[0], rows[1], rows[2]).transpose()
}

fn check_size(assembly: &Assembly) -> Result<(), Diagnostic> {
    let boxes: Vec<_> = assembly.bodies.iter().map(|body| body.mesh().bounds()).collect();
    for (instance, body) in assembly.placed().filter(|&(_, body)| !boxes[body].is_empty()) {
        let is_near =
            |corner: Vec3| instance.placement.transform_point3(corner).abs().cmple(Vec3::splat(FARTHEST)).all();
        if !boxes[body].corners().into_iter().all(is_near) {
            return Err(repair::too_far());
        }
    }
    if boxes.iter().all(|bounds| bounds.diagonal() < SMALLEST) {
        let message = "the file is empty: it holds nothing larger than a nanometre";
        return Err(Diagnostic::error(message, "check its unit, or export it again"));
    }
    Ok(())
}
