//! Covers one file with convex hulls or primitives, and writes an OBJ in metres for each.

use std::path::PathBuf;

use assetbuild_build::output::{Guard, OutputFile, Replaces};
use assetbuild_digest::Reads;
use assetbuild_geometry::math::rpy_from_rotation;
use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Mesh, Placed, Shape};
use assetbuild_meshes::write;
use assetbuild_model::{Code, Diagnostic, Progress, in_millimetres};
use assetbuild_parts::collision::{CollisionReport, Selection, fit, surface};
use assetbuild_parts::load::{Fineness, Loaded, Purpose, SourceFile, load};
use assetbuild_parts::{CollisionSettings, Source};
use serde::Serialize;

use crate::{Answer, ShownPath};

/// The first line of each hull, which tells one of an earlier run from a file of the user's.
const MARK: &[u8] = b"# A convex hull by assetbuild, in metres\n";
/// Angles are rounded to one part in this many of a radian.
const ANGLE_STEPS: f64 = 1e6;

pub struct DecomposeRequest {
    pub source: Source,
    /// The folder that gets `hull_00.obj` and so on. The hulls of an earlier run there are replaced.
    pub out: PathBuf,
    pub settings: CollisionSettings,
    /// The thickness of the sheets that the surfaces stand for, if they bound no solid.
    pub shell: Option<f64>,
}

#[derive(Serialize)]
pub struct Decomposed {
    #[serde(flatten)]
    pub report: CollisionReport,
    pub files: Vec<ShownPath>,
    /// The primitives, as a recipe's `shapes` has them. There are none for a method that makes hulls.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<PrimitiveEntry>,
}

/// A primitive, in metres and radians.
#[derive(Serialize)]
pub struct PrimitiveEntry {
    #[serde(flatten)]
    shape: ShapeEntry,
    xyz: [f64; 3],
    rpy: [f64; 3],
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum ShapeEntry {
    Box([f64; 3]),
    Sphere(f64),
    Capsule { radius: f64, length: f64 },
    Cylinder { radius: f64, length: f64 },
}

impl PrimitiveEntry {
    fn of(Placed { shape, pose }: &Placed) -> Self {
        let shape = match *shape {
            Shape::Box { size } => ShapeEntry::Box(size.to_array()),
            Shape::Sphere { radius } => ShapeEntry::Sphere(radius),
            Shape::Capsule { radius, length } => ShapeEntry::Capsule { radius, length },
            Shape::Cylinder { radius, length } => ShapeEntry::Cylinder { radius, length },
        };
        let rpy = (rpy_from_rotation(pose.rotation) * ANGLE_STEPS).round() / ANGLE_STEPS + 0.0;
        Self { shape, xyz: (pose.translation + 0.0).to_array(), rpy: rpy.to_array() }
    }
}

pub fn decompose(request: &DecomposeRequest, progress: &dyn Progress) -> Answer<Decomposed> {
    Answer::of(|| decompose_file(request, progress)).about(&request.source.path)
}

/// The colliders of a source, in memory.
pub struct Covering {
    /// A mesh for each hull or primitive.
    pub meshes: Vec<Mesh>,
    pub shapes: Vec<Placed>,
    pub report: CollisionReport,
    pub warnings: Vec<Diagnostic>,
}

/// Fits the colliders, and writes nothing. Messages do not name the file.
pub fn cover(
    source: &Source,
    settings: &CollisionSettings,
    shell: Option<f64>,
    reads: Option<&Reads>,
    progress: &dyn Progress,
) -> Result<Covering, Diagnostic> {
    let file = SourceFile::of(source, reads)?;
    let Loaded { assembly, mut warnings, .. } = load(&file, source, Purpose::Drawing(Fineness::FINE))?;
    let mesh = surface(&assembly, Selection { shell, ..Selection::default() }, file.kind);
    // The search needs the memory.
    drop(assembly);
    drop(file);
    progress.check_cancelled()?;
    let size = mesh.bounds().diagonal();
    if let Some(probe) = settings.probe
        && probe > size
        && !mesh.triangles.is_empty()
    {
        let message = format!(
            "a probe of {} is larger than the part, which measures {} across",
            in_millimetres(probe),
            in_millimetres((size * 1e3).ceil() / 1e3)
        );
        let remedy = "give the diameter of the smallest thing that will touch the part, with its unit, like `10mm`";
        return Err(Diagnostic::error(message, remedy).coded(Code::CollisionBudget));
    }
    let colliders = fit(mesh, settings);
    let report = colliders.report.ok_or_else(|| Diagnostic::error("it has no surface to cover", "export it again"))?;
    warnings.extend(report.misses().iter().map(|miss| format!("the tolerance is missed: {miss}")));
    warnings.extend(report.coarser_probe(settings.probe));
    let meshes = colliders.hulls.into_iter().chain(colliders.shapes.iter().map(Placed::mesh)).collect();
    let warnings = warnings.into_iter().map(Diagnostic::warning).collect();
    Ok(Covering { meshes, shapes: colliders.shapes, report, warnings })
}

fn decompose_file(request: &DecomposeRequest, progress: &dyn Progress) -> Result<Answer<Decomposed>, Diagnostic> {
    let reads = Reads::default();
    let Covering { meshes, shapes, report, warnings } =
        cover(&request.source, &request.settings, request.shell, Some(&reads), progress)?;
    progress.check_cancelled()?;

    let path_of = |index: usize| request.out.join(format!("hull_{index:02}.obj"));
    let is_hull = |bytes: &[u8]| bytes.starts_with(MARK);
    let text_of = |mesh| [MARK, &write::obj(&[Shaded { mesh, ..Shaded::default() }], None)].concat();
    let texts: Vec<Vec<u8>> = meshes.into_iter().map(text_of).collect();
    let mut files = Vec::new();
    for (index, bytes) in texts.iter().enumerate() {
        files.push(OutputFile { path: path_of(index), bytes, replaces: Replaces::Ours(&is_hull) });
    }
    let guard = Guard::new(reads.paths());
    guard.write(&files)?;
    for stale in files.len()..CollisionSettings::MOST {
        guard.remove_if_ours(&path_of(stale), &is_hull)?;
    }

    let shapes = shapes.iter().map(PrimitiveEntry::of).collect();
    let files = files.into_iter().map(|file| file.path.into()).collect();
    Ok(Answer::new(Decomposed { report, files, shapes }, warnings))
}
