//! A part's mass from its geometry and its recipe, and the signs that one of the two is wrong.

use assetbuild_geometry::{Bounds, MassProperties, Vec3};
use assetbuild_model::checks::body_findings;
use assetbuild_model::{Diagnostic, in_millimetres, in_volume_units, in_weight_units, significant};
use assetbuild_recipe::{Expectation, Mass, Origin, Part};

use super::PartReport;
use crate::inertia::{self, Measured, Refusal};
use crate::parts::Finished;
use crate::tasks::about_source;

/// From a light foam to osmium, in kg/m³.
const REAL_DENSITIES: std::ops::Range<f64> = 10.0..23_000.0;
/// In metres. A part beyond these was most likely read in the wrong unit.
const LIKELY_SIZES: std::ops::Range<f64> = 5e-4..20.0;

pub struct Weighed {
    /// In the part's frame.
    pub body: MassProperties,
    pub report: PartReport,
    /// Of its geometry, where that was read.
    pub bounds: Option<Bounds>,
    /// The same at a density of 1, where it is closed.
    pub geometry: Option<MassProperties>,
    pub warnings: Vec<Diagnostic>,
}

/// `step` is the part's inertia step, if it has one.
pub fn weigh(part: &Part, step: Option<&Finished>) -> Result<Weighed, Diagnostic> {
    let locate = |error: Diagnostic| match &part.origin {
        Some(Origin::File(source)) => about_source(error, part, source),
        _ => error.about(format!("the part `{}`", part.name)).at(&part.place),
    };
    let measured: Option<Result<Measured, Refusal>> = match &part.origin {
        Some(Origin::Shape(shape)) => Some(Ok(inertia::of_shape(shape, part.interior.wall))),
        _ => step.map(|step| step.done.result()).transpose()?,
    };
    let geometry = || match &measured {
        Some(Ok(measured)) => Ok(measured.body),
        Some(Err(refusal)) => Err(locate(refusal.explain("`fill: hull`, `fill: {shell: 2 mm}` or `fill: winding`"))),
        None => Ok(MassProperties::ZERO),
    };
    let (mut body, mass_source) = match &part.mass {
        Mass::Inertial(body) => (*body, "inertial"),
        Mass::Measured(0.0) => (MassProperties::ZERO, "mass"),
        Mass::Measured(mass) => (geometry()?.with_mass(*mass), "mass"),
        Mass::Density(density) => (geometry()?.scaled(*density), "density"),
        Mass::Material { density, .. } => (geometry()?.scaled(*density), "material"),
        Mass::FileDensity => (
            geometry()?.scaled(only_density(step.map_or(&[], |step| &step.summary.densities)).map_err(locate)?),
            "file",
        ),
    };
    body.center = part.center.unwrap_or(body.center);
    let measured = measured.and_then(Result::ok);
    let (geometry, measured) = (measured.as_ref().map(|each| each.body), measured.filter(|_| body.mass > 0.0));
    let volume = measured.as_ref().map(|measured| measured.body.mass);
    let report = PartReport {
        name: part.name.clone(),
        mass: body.mass,
        mass_source: mass_source.to_owned(),
        material: if let Mass::Material { name, .. } = &part.mass { Some(name.clone()) } else { None },
        has_measured_center: part.center.is_some(),
        volume,
        density: volume.map(|volume| body.mass / volume),
        overlap: measured.as_ref().and_then(|measured| measured.overlap),
        friction: part.contact.friction(),
        restitution: part.contact.restitution(),
        compliance: part.contact.compliance,
        collision: None,
        visual: None,
    };
    let bounds = match &part.origin {
        Some(Origin::Shape(shape)) => {
            Some(Bounds::of(Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis].map(|way| way * shape.reach(way)))))
        }
        _ => step.map(|step| step.summary.bounds),
    };
    let (is_stated, is_centered) = (matches!(part.mass, Mass::Inertial(_)), part.center.is_some());
    let mut warnings = doubts(&body, geometry.filter(|_| body.mass > 0.0), bounds, is_stated);
    if bounds.is_some() && body.mass > 0.0 && (is_stated || is_centered) {
        warnings.extend(body_findings(&body, bounds));
    }
    Ok(Weighed { warnings, body, report, bounds, geometry })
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

/// Of a body against the geometry that it belongs to. `is_stated` says that its tensor does not come from that.
pub fn doubts(
    body: &MassProperties,
    geometry: Option<MassProperties>,
    bounds: Option<Bounds>,
    is_stated: bool,
) -> Vec<Diagnostic> {
    let mut doubts = Vec::new();
    if let Some(size) = bounds.map(|bounds| bounds.size().max_element()).filter(|size| !LIKELY_SIZES.contains(size)) {
        doubts.push(Diagnostic::doubt(
            "scale-implausible",
            format!("it is {} long", in_millimetres(size)),
            "check its unit",
        ));
    } else if let Some(volume) =
        geometry.map(|geometry| geometry.mass).filter(|volume| !REAL_DENSITIES.contains(&(body.mass / volume)))
    {
        let (mass, density) = (in_weight_units(body.mass), significant(body.mass / volume, 3));
        let volume = in_volume_units(volume);
        let message = format!("{mass} in {volume} is {density} kg/m^3, which no usual material has");
        doubts.push(Diagnostic::doubt("density-implausible", message, "check the units of its mass and its size"));
    }
    if let Some(geometry) = geometry.filter(|_| is_stated) {
        let products = |body: &MassProperties| {
            Vec3::new(body.inertia.x_axis.y, body.inertia.x_axis.z, body.inertia.y_axis.z) / body.principal().moments.z
        };
        let (ours, theirs) = (products(&geometry), products(body));
        if ours.length().min(theirs.length()) > 0.02 && ours.normalize().dot(theirs.normalize()) < -0.8 {
            let message = "its products of inertia have the opposite sign to its geometry's";
            doubts.push(Diagnostic::doubt(
                "products-sign",
                message,
                "check the sign convention of the program that gave them",
            ));
        }
    }
    doubts
}

/// `what` names the link or the robot.
pub fn missed(expected: Option<&Expectation>, mass: f64, what: &str) -> Option<Diagnostic> {
    let expected = expected.filter(|expected| (mass - expected.mass).abs() > expected.tolerance + 1e-12 * mass)?;
    let [found, wanted, tolerance, gap] =
        [mass, expected.mass, expected.tolerance, (mass - expected.mass).abs()].map(in_weight_units);
    let way = if mass > expected.mass { "more" } else { "less" };
    let message = format!("{what} weighs {found}, which is {gap} {way} than the expected {wanted} ± {tolerance}");
    Some(
        Diagnostic::error(message, "check the parts' masses, densities and units, or correct `expect_mass`")
            .coded("mass-unexpected")
            .at(&expected.place),
    )
}
