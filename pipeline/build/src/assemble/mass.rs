//! A part's mass from its geometry and its recipe, and the signs that one of the two is wrong.

use assetbuild_geometry::{Bounds, MassProperties, Vec3};
use assetbuild_manifest::{MassSource, PartReport};
use assetbuild_model::checks::body_findings;
use assetbuild_model::{Code, Diagnostic, Setting, in_millimetres, in_volume_units, in_weight_units, significant};
use assetbuild_parts::inertia::{self, Hollowed, Measured, Refusal};
use assetbuild_parts::weighing::only_density;
use assetbuild_recipe::{Mass, Origin, Part};

use crate::geometry::{Finished, about_source};

/// From a light foam to osmium, in kg/m³.
const REAL_DENSITIES: std::ops::Range<f64> = 10.0..23_000.0;
/// In metres. A part beyond these was most likely read in the wrong unit.
const LIKELY_SIZES: std::ops::Range<f64> = 5e-4..20.0;
/// As a share of the largest moment. Smaller products of inertia have no sign to speak of.
const NOTABLE_PRODUCTS: f64 = 0.02;
/// Two sets of products are opposite if the cosine between them, as vectors, is below this.
const OPPOSITE_COSINE: f64 = -0.8;

pub(crate) struct WeighedPart {
    /// In the part's frame.
    pub body: MassProperties,
    pub report: PartReport,
    /// The box round its geometry, where that was read.
    pub bounds: Option<Bounds>,
    /// Its geometry's mass properties at a density of 1, where that is closed.
    pub geometry: Option<MassProperties>,
    /// For a part with walls, the volume within its surface.
    pub solid_volume: Option<f64>,
    /// They do not name the part.
    pub warnings: Vec<Diagnostic>,
}

/// `step` is the part's inertia step, if it has one.
pub(super) fn weigh(part: &Part, step: Option<&Finished>) -> Result<WeighedPart, Diagnostic> {
    let mut solid_volume = None;
    let measured: Option<Result<Measured, Refusal>> = match (&part.origin, step) {
        (Some(Origin::Shape(shape)), _) => {
            solid_volume = part.interior.wall.map(|_| shape.mass_properties().mass);
            Some(Ok(inertia::of_shape(shape, part.interior.wall)))
        }
        (_, Some(step)) => Some(match part.interior.wall {
            // Parts that differ only in their infill share a step, so it is applied here.
            Some(wall) if !part.mass.is_zero() => {
                let hollowed: Result<Hollowed, Refusal> = step.done.result()?;
                solid_volume = hollowed.as_ref().ok().map(Hollowed::solid_volume);
                hollowed.and_then(|hollowed| hollowed.filled(wall.infill))
            }
            _ => step.done.result()?,
        }),
        (_, None) => None,
    };
    let densities = step.map_or(&[][..], |step| &step.summary.densities);
    let mut body = stated_body(&part.mass, measured.as_ref(), densities).map_err(|error| match &part.origin {
        Some(Origin::File(source)) => about_source(error, part, source),
        _ => error.about(format!("the part `{}`", part.name)).at(&part.place),
    })?;
    body.center = part.center.unwrap_or(body.center);

    let measured = measured.and_then(Result::ok);
    // The geometry of a part that is only seen or touched is no material.
    let material = if body.mass > 0.0 { measured.as_ref() } else { None };
    let bounds = match &part.origin {
        Some(Origin::Shape(shape)) => {
            Some(Bounds::of(Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis].map(|way| way * shape.reach(way)))))
        }
        _ => step.map(|step| step.summary.bounds),
    };
    let has_stated_tensor = matches!(part.mass, Mass::Inertial(_));
    let mut warnings = Vec::new();
    if let Some(warning) = bounds.and_then(implausible_size) {
        warnings.push(warning);
    } else if let Some(material) = material {
        warnings.extend(implausible_density(&body, &material.body));
    }
    if has_stated_tensor && let Some(material) = material {
        warnings.extend(opposite_products(&body, &material.body));
    }
    if bounds.is_some() && body.mass > 0.0 && (has_stated_tensor || part.center.is_some()) {
        warnings.extend(body_findings(&body, bounds));
    }
    let report = report(part, body.mass, material);
    Ok(WeighedPart { body, report, bounds, geometry: measured.map(|measured| measured.body), solid_volume, warnings })
}

/// The mass properties that the recipe asks for. `densities` are those that the part's file states.
fn stated_body(
    mass: &Mass,
    measured: Option<&Result<Measured, Refusal>>,
    densities: &[f64],
) -> Result<MassProperties, Diagnostic> {
    let geometry = || match measured {
        Some(Ok(measured)) => Ok(measured.body),
        Some(Err(refusal)) => {
            let mut error = refusal.explain();
            let keys = "`fill: hull`, `fill: {shell: 2 mm}` or `fill: winding`";
            error.spell_setting(|setting| (*setting == Setting::Fill).then(|| keys.to_owned()));
            Err(error)
        }
        None => Ok(MassProperties::ZERO),
    };
    Ok(match mass {
        Mass::Inertial(body) => *body,
        Mass::Measured(0.0) => MassProperties::ZERO,
        Mass::Measured(mass) => geometry()?.with_mass(*mass),
        Mass::Density(density) | Mass::Material { density, .. } => geometry()?.scaled(*density),
        Mass::FileDensity => geometry()?.scaled(only_density(densities)?),
    })
}

/// The part's figures, less those of its colliders and visuals.
fn report(part: &Part, mass: f64, material: Option<&Measured>) -> PartReport {
    let volume = material.map(|material| material.body.mass);
    PartReport {
        name: part.name.clone(),
        mass,
        mass_source: match part.mass {
            Mass::Inertial(_) => MassSource::Inertial,
            Mass::Measured(_) => MassSource::Mass,
            Mass::Density(_) => MassSource::Density,
            Mass::Material { .. } => MassSource::Material,
            Mass::FileDensity => MassSource::File,
        },
        material: if let Mass::Material { name, .. } = &part.mass { Some(name.clone()) } else { None },
        has_measured_center: part.center.is_some(),
        volume,
        density: volume.map(|volume| mass / volume),
        volume_error: material.and_then(|material| material.volume_error),
        overlap: material.and_then(|material| material.overlap),
        friction: part.contact.friction(),
        restitution: part.contact.restitution(),
        compliance: part.contact.compliance,
        collision: None,
        visual: None,
    }
}

fn implausible_size(bounds: Bounds) -> Option<Diagnostic> {
    let size = bounds.size().max_element();
    if LIKELY_SIZES.contains(&size) {
        return None;
    }
    Some(Diagnostic::doubt(Code::ScaleImplausible, format!("it is {} long", in_millimetres(size)), "check its unit"))
}

/// Holds a body's mass against the volume of its `geometry`, which has a density of 1.
pub(super) fn implausible_density(body: &MassProperties, geometry: &MassProperties) -> Option<Diagnostic> {
    let density = body.mass / geometry.mass;
    if REAL_DENSITIES.contains(&density) {
        return None;
    }
    let message = format!(
        "{} in {} is {} kg/m^3, which no usual material has",
        in_weight_units(body.mass),
        in_volume_units(geometry.mass),
        significant(density, 3)
    );
    Some(Diagnostic::doubt(Code::DensityImplausible, message, "check the units of its mass and its size"))
}

/// Holds a stated tensor against that of its geometry. CAD programs differ in the sign that they give the products.
pub(super) fn opposite_products(stated: &MassProperties, geometry: &MassProperties) -> Option<Diagnostic> {
    let [stated, derived] = [stated, geometry].map(|body| {
        Vec3::new(body.inertia.x_axis.y, body.inertia.x_axis.z, body.inertia.y_axis.z) / body.principal().moments.z
    });
    let are_notable = derived.length().min(stated.length()) > NOTABLE_PRODUCTS;
    if are_notable && derived.normalize().dot(stated.normalize()) < OPPOSITE_COSINE {
        let message = "its products of inertia have the opposite sign to its geometry's";
        let remedy = "check the sign convention of the program that gave them";
        return Some(Diagnostic::doubt(Code::ProductsSign, message, remedy));
    }
    None
}
