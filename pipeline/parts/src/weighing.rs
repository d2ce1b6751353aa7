//! The mass properties of files outside any recipe.

use crate::{Interior, Source};
use assetbuild_geometry::{Assembly, Body, MassProperties, Vec3};
use assetbuild_model::Diagnostic;
use rayon::prelude::*;

use crate::guarded;
use crate::inertia::{self, Request};
use crate::load::{Fineness, Kind, Purpose, SourceFile, load};

/// A density, a mass or a unit must lie in this range, in SI, so that no product of them overflows.
const VALID_FIGURES: std::ops::RangeInclusive<f64> = 1e-30..=1e15;

/// What gives the files their mass.
#[derive(Clone, Copy, Debug)]
pub enum Amount {
    Density(f64),
    /// The mass of all the files together, which have one density.
    Mass(f64),
    /// Each STEP file's own density.
    FileDensity,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Overlap is measured only where its rule is given, and in a mesh in memory, which is often several put together.
    pub interior: Interior,
    /// Whether to measure areas and each solid, too.
    pub is_detailed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    /// The volume of material.
    pub volume: f64,
    /// How far the volume may be off, where that is known.
    pub volume_error: Option<f64>,
    pub area: f64,
    pub body: MassProperties,
}

pub struct WeighedFile {
    pub figures: Figures,
    /// Each placed body that has mass, by its path.
    pub solids: Vec<(String, Figures)>,
    pub overlap: Option<f64>,
    /// The file's axis that became z, if it was another.
    pub turned_up: Option<Vec3>,
}

pub struct Weighing {
    pub total: Figures,
    pub files: Vec<WeighedFile>,
    pub warnings: Vec<Diagnostic>,
}

/// Weighs files that share one frame. An error in one does not hide those in the others.
pub fn weigh(sources: &[Source], amount: Amount, settings: &Settings) -> Result<Weighing, Vec<Diagnostic>> {
    let given = if let Amount::Density(number) | Amount::Mass(number) = amount { Some(number) } else { None };
    if !sources.iter().filter_map(|source| source.unit).chain(given).all(|number| VALID_FIGURES.contains(&number)) {
        let error =
            Diagnostic::error("a density, mass or unit is not a positive number", "give one from 1e-30 to 1e15");
        return Err(vec![error]);
    }
    let outcomes: Vec<_> = sources.par_iter().map(|source| guarded(|| weigh_file(source, amount, settings))).collect();
    let mut files = Vec::new();
    let mut warnings = Vec::new();
    let mut errors = Vec::new();
    for (source, outcome) in sources.iter().zip(outcomes) {
        let about = |diagnostic: Diagnostic| diagnostic.about(source.path.display());
        match outcome {
            Ok((file, its_warnings)) => {
                files.push(file);
                warnings.extend(its_warnings.into_iter().map(Diagnostic::warning).map(about));
            }
            Err(error) => errors.push(about(error)),
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let volume: f64 = files.iter().map(|file| file.figures.volume).sum();
    let volume_error: Option<f64> = files.iter().map(|file| file.figures.volume_error).sum();
    let area: f64 = files.iter().map(|file| file.figures.area).sum();
    if let Amount::Mass(mass) = amount {
        for file in &mut files {
            file.scale(mass / volume);
        }
    }
    let mut body = MassProperties::combine(&files.iter().map(|file| file.figures.body).collect::<Vec<_>>());
    if let Amount::Mass(mass) = amount {
        // The sum may differ from the given mass in its last digit.
        body.mass = mass;
    }
    Ok(Weighing { total: Figures { volume, volume_error, area, body }, files, warnings })
}

/// The density of a STEP file that states exactly one.
pub fn only_density(densities: &[f64]) -> Result<f64, Diagnostic> {
    let remedy = "give the density as a number, or a material or a mass";
    match densities {
        [density] => Ok(*density),
        [] => Err(Diagnostic::error("the file states no density", remedy)),
        several => Err(Diagnostic::error(format!("the file states {} different densities", several.len()), remedy)),
    }
}

impl WeighedFile {
    fn scale(&mut self, density: f64) {
        self.figures.body = self.figures.body.scaled(density);
        for (_, figures) in &mut self.solids {
            figures.body = figures.body.scaled(density);
        }
    }

    /// Adds the area, and the figures of each solid. `bodies` are at a density of 1, each in its own frame.
    fn add_details(&mut self, assembly: &Assembly, bodies: &[MassProperties], is_filled: bool) {
        let area_of = |body: &Body| match body.solid() {
            Some(solid) => solid.area(),
            None if is_filled => body.mesh().area(),
            None => 0.0,
        };
        let areas: Vec<f64> = assembly.bodies.par_iter().map(area_of).collect();
        self.figures.area = assembly.placed().map(|(_, body)| areas[body]).sum();
        for (instance, index) in assembly.placed() {
            let Some(body) = bodies.get(index).filter(|body| body.mass > 0.0) else { continue };
            let mut path: Vec<&str> = instance.path.iter().map(String::as_str).collect();
            if instance.bodies.len() > 1 || path.is_empty() {
                path.push(&assembly.bodies[index].name);
            }
            let body = body.placed(&instance.placement);
            let volume_error = self.figures.volume_error.map(|_| assembly.bodies[index].volume_error());
            self.solids.push((path.join("/"), Figures { volume: body.mass, volume_error, area: areas[index], body }));
        }
    }
}

/// Returns the file's warnings too. With [`Amount::Mass`] its figures are at a density of 1.
fn weigh_file(source: &Source, amount: Amount, settings: &Settings) -> Result<(WeighedFile, Vec<String>), Diagnostic> {
    let file = SourceFile::of(source, None)?;
    let interior = settings.interior;
    // Whole solids are measured without triangles, but their area under an uneven scale is not.
    let is_scaled_evenly = source.scale.abs().min_element() == source.scale.abs().max_element();
    let purpose = if interior == Interior::default() && is_scaled_evenly {
        Purpose::Mass
    } else {
        Purpose::Drawing(Fineness::FINE)
    };
    let mut loaded = load(&file, source, purpose)?;
    let finds_overlap = interior.overlap.is_some() || source.mesh.is_some();
    let request = Request { interior, is_step: file.kind == Kind::Step, finds_overlap };
    drop(file);
    let measured =
        inertia::measure(&loaded.assembly, &request, &mut loaded.warnings).map_err(|refusal| refusal.explain())?;

    let mut weighed = WeighedFile {
        figures: Figures {
            volume: measured.body.mass,
            volume_error: measured.volume_error,
            area: 0.0,
            body: measured.body,
        },
        solids: Vec::new(),
        overlap: measured.overlap,
        turned_up: loaded.turned_up,
    };
    if settings.is_detailed {
        weighed.add_details(&loaded.assembly, &measured.bodies, interior.fill.is_some());
    }
    match amount {
        Amount::Density(density) => weighed.scale(density),
        Amount::FileDensity => weighed.scale(only_density(&loaded.densities)?),
        Amount::Mass(_) => {}
    }
    Ok((weighed, loaded.warnings))
}
