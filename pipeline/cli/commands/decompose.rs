use std::path::{Path, PathBuf};

use assetbuild_geometry::collision::{FEWEST_VERTICES, Method};
use assetbuild_geometry::visual::Shaded;
use assetbuild_meshes::write;
use assetbuild_model::Diagnostic;
use assetbuild_recipe::CollisionSettings;
use assetbuild_recipe::units::LENGTH;
use assetbuild_stages::collision::{Selection, fit, surface};
use assetbuild_stages::load::{Fineness, Loaded, Purpose, SourceFile, load};
use clap::Args;
use serde_json::json;

use crate::arguments::{Reading, count, positive, quantity};
use crate::messages::Answer;

/// Tells a hull of an earlier run from a file of the user's.
const MARK: &str = "# A convex hull by assetbuild, in metres\n";

#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// A STEP or mesh file
    pub file: PathBuf,
    /// Gets hull_00.obj and so on. Hulls of an earlier run there are replaced
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// How far hulls may stand off the solid, as in "0.5 mm" [default: 1% of the diagonal]
    #[arg(long, value_parser = positive(&LENGTH))]
    tolerance: Option<f64>,
    /// A hard limit
    #[arg(
        long,
        value_name = "N",
        default_value_t = CollisionSettings::default().max_hulls,
        value_parser = count(1, CollisionSettings::MOST),
    )]
    max_hulls: usize,
    /// A hard limit for each hull. Above 64, PhysX's other limits for the GPU are lifted too
    #[arg(
        long,
        value_name = "N",
        default_value_t = CollisionSettings::default().max_vertices,
        value_parser = count(FEWEST_VERTICES, CollisionSettings::MOST),
    )]
    max_vertices: usize,
    #[arg(long, default_value = "decompose", value_parser = ["decompose", "vhacd", "hull"])]
    method: String,
    /// Take the surfaces for sheets of this thickness, and not for a solid with holes
    #[arg(long, value_name = "THICKNESS", value_parser = quantity(&LENGTH, "zero or more", |thickness| thickness >= 0.0))]
    shell: Option<f64>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(options: &Options) -> Result<Answer, Diagnostic> {
    let (file, source) = (SourceFile::read(&options.file)?, options.reading.source(&options.file));
    let Loaded { assembly, warnings, .. } = load(&file, &source, Purpose::Drawing(Fineness::FINE))?;
    let mesh = surface(&assembly, Selection { shell: options.shell, ..Selection::default() }, file.kind);
    drop((assembly, file));
    let Options { tolerance, max_hulls, max_vertices, .. } = *options;
    let method = Method::PLAIN.into_iter().find(|method| method.name() == options.method).unwrap_or(Method::Decompose);
    let colliders =
        fit(mesh, &CollisionSettings { method, tolerance, max_hulls, max_vertices, ..CollisionSettings::default() });
    let report = colliders.report.ok_or_else(|| Diagnostic::error("it has no surface to cover", "export it again"))?;

    let path = |index: usize| options.out.join(format!("hull_{index:02}.obj"));
    let paths: Vec<PathBuf> = (0..colliders.hulls.len()).map(path).collect();
    if let Some(taken) = paths.iter().find(|path| path.exists() && !is_ours(path)) {
        return Err(Diagnostic::error(
            format!("{} is in the way, and assetbuild did not write it", taken.display()),
            "move it, or choose another --out",
        ));
    }
    for (path, mesh) in paths.iter().zip(colliders.hulls) {
        super::write(path, &[MARK.as_bytes(), &write::obj(&[Shaded { mesh, ..Shaded::default() }], None)].concat())?;
    }
    for stale in (paths.len()..CollisionSettings::MOST).map(path).filter(|path| is_ours(path)) {
        std::fs::remove_file(&stale).map_err(|error| Diagnostic::io("remove", &stale, &error))?;
    }

    let ([overshoot, excess, missing], misses) = (report.figures(), report.misses());
    let ending = match report.stopped_by.as_deref() {
        Some("tolerance") => "; the tolerance is met",
        Some("max_hulls") => "; --max-hulls is reached",
        _ => "",
    };
    let text = format!(
        "Wrote {} to {}{ending}\novershoot {overshoot}, excess {excess}, missing {missing}\n",
        report.count(),
        options.out.display()
    );
    let mut json = json!(report);
    json["files"] = paths.iter().map(|path| path.to_string_lossy()).collect();
    let missed = misses.iter().map(|miss| format!("the tolerance is missed: {miss}"));
    Ok(Answer { text, json, diagnostics: warnings.into_iter().chain(missed).map(Diagnostic::warning).collect() })
}

fn is_ours(path: &Path) -> bool {
    path.is_file() && std::fs::read(path).is_ok_and(|bytes| bytes.starts_with(MARK.as_bytes()))
}
