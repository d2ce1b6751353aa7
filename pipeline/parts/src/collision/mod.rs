//! The collision shapes of one part, or of a whole link, in its own frame.

mod ladders;
mod report;

use assetbuild_geometry::collision::{Demands, Fit, Hull, Method, USUAL_TOLERANCE, closed, filled, grown, thickened};
use assetbuild_geometry::edges::with_lids;
use assetbuild_geometry::loose::{cones, enclosed};
use assetbuild_geometry::{Assembly, Body, Form, Mesh, Placed};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::load::Kind;
use crate::{CollisionSettings, Fill};
pub use ladders::{patch, report_of_rungs};
pub use report::{ClearanceReport, CollisionReport, RegionReport, StoppedBy};

/// The least volume over area of a hull, in metres. MuJoCo takes a plate of 1 µm.
const FLATTEST: f64 = 1e-6;
/// The least volume of a hull, in m³. MuJoCo takes a cube of 0.1 mm.
const LEAST_VOLUME: f64 = 1e-12;
/// A closed mesh is convex if its volume is within this share of its hull's.
const CONVEX_WITHIN: f64 = 1e-6;
/// A surface whose volume is below this share of the cube of its diagonal has none to measure errors by.
const LEAST_MEASURED_VOLUME: f64 = 1e-9;

/// Which of a file's bodies collide, and as what.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Selection {
    /// Bodies whose longest side is shorter are left out.
    pub min_size: f64,
    /// The thickness of the sheet that a surface stands for.
    pub shell: Option<f64>,
}

impl Selection {
    pub fn new(min_size: f64, fill: Option<Fill>) -> Self {
        Self { min_size, shell: if let Some(Fill::Shell(thickness)) = fill { Some(thickness) } else { None } }
    }
}

/// Returns what there is to cover, as one closed mesh. An open body gets lids, unless it is a shell. Surface-only bodies
/// count where they are a shell or all that there is.
pub fn surface(assembly: &Assembly, selection: Selection, kind: Kind) -> Mesh {
    let with_sheets =
        selection.shell.is_some() || assembly.bodies.iter().all(|body| matches!(body.form, Form::Sheet(_)));
    let thickness = selection.shell.unwrap_or(0.0);
    let closed_body = |body: &Body| match &body.form {
        _ if body.mesh().bounds().size().max_element() < selection.min_size => Mesh::default(),
        // A STEP solid stays one, and a closed mesh is a shell like any other.
        Form::Solid(solid) if kind != Kind::Step && selection.shell.is_some() => grown(&filled(solid), thickness / 2.0),
        Form::Solid(solid) => filled(solid),
        Form::Open { mesh, .. } if selection.shell.is_none() => with_lids(mesh),
        _ if with_sheets && selection.shell.is_none() => closed(body.mesh()),
        _ if with_sheets => thickened(body.mesh(), thickness),
        _ => Mesh::default(),
    };
    let bodies: Vec<Mesh> = assembly.bodies.par_iter().map(closed_body).collect();
    let mut whole = Mesh::default();
    for (instance, body) in assembly.placed() {
        whole.append(&bodies[body], &instance.placement);
    }
    whole
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Colliders {
    pub hulls: Vec<Mesh>,
    /// A mesh that is not convex, to be written in place of its one hull.
    pub concave: Option<Mesh>,
    pub shapes: Vec<Placed>,
    /// `None` where there was nothing to cover.
    pub report: Option<CollisionReport>,
}

/// Makes the collider of a method that keeps the geometry. Nothing is measured, as nothing is approximated.
pub fn exact(assembly: &Assembly, settings: &CollisionSettings, warnings: &mut Vec<String>) -> Colliders {
    let whole = assembly.flatten(|_| true);
    let mut mesh = Mesh::new(whole.vertices, whole.triangles);
    if assembly.placed().nth(1).is_some() {
        mesh.weld();
    }
    mesh.retain(|_, [a, b, c]| a != b && b != c && c != a);
    mesh.drop_unused_vertices();
    let is_thick = |hull: &Hull| hull.volume() > FLATTEST * hull.mesh.area() && hull.volume() > LEAST_VOLUME;
    let Some(hull) = Hull::of(&mesh.vertices).filter(is_thick) else {
        warnings.push("engines refuse a collider so flat or small, so it is a hull 0.1 mm thick".into());
        return fit(thickened(&mesh, 0.0), &CollisionSettings { method: Method::Hull, ..CollisionSettings::default() });
    };
    let fills_hull = (cones(&mesh, mesh.vertices[0], |volume| volume).mass / hull.volume() - 1.0).abs() < CONVEX_WITHIN;
    let is_convex = fills_hull && enclosed(&mesh).is_some();
    let report =
        CollisionReport { method: settings.method.name().into(), hulls: 1, primitives: 0, ..CollisionReport::exact() };
    let mut colliders = Colliders { hulls: vec![hull.mesh], concave: None, shapes: Vec::new(), report: Some(report) };
    match settings.method {
        Method::Mesh if is_convex => colliders.hulls = vec![mesh],
        Method::Mesh => colliders.concave = Some(mesh),
        _ => {}
    }
    colliders
}

/// Covers a closed surface as the settings ask, and measures the result.
pub fn fit(surface: Mesh, settings: &CollisionSettings) -> Colliders {
    let method = &settings.method;
    if surface.triangles.is_empty() {
        let shapes = if let Method::Shapes(shapes) = method { shapes.clone() } else { Vec::new() };
        return Colliders { hulls: Vec::new(), concave: None, shapes, report: None };
    }
    if let Some(family) = settings.family_of_ladder() {
        return ladders::fit(surface, family, settings);
    }
    let size = surface.bounds().diagonal();
    let demands = Demands {
        tolerance: settings.tolerance.unwrap_or(USUAL_TOLERANCE * size),
        max_hulls: settings.max_hulls,
        max_vertices: settings.max_vertices,
        regions: settings.regions.clone(),
        keep_clear: settings.keep_clear.clone(),
    };
    let Fit { hulls, shapes, errors } = assetbuild_geometry::collision::fit(surface, method, &demands);
    let has_volume = errors.volume > LEAST_MEASURED_VOLUME * size * size * size;
    // Shares are given to a hundredth of a percent, which is finer than the volumes are measured.
    let share = |part: f64| has_volume.then(|| (part / errors.volume * 1e4).round() / 1e4);
    let mut report = CollisionReport {
        method: method.name().to_owned(),
        hulls: hulls.len(),
        primitives: shapes.len(),
        tolerance: if method.is_adaptive() { Some(demands.tolerance) } else { settings.tolerance },
        stopped_by: None,
        overshoot: errors.overshoot,
        excess: share(errors.excess),
        missing: share(errors.missing),
        regions: Vec::new(),
        keep_clear: Vec::new(),
        probe: None,
        mean_overshoot: None,
    };
    for (region, &overshoot) in demands.regions.iter().zip(&errors.regions) {
        report.regions.push(RegionReport { tolerance: region.tolerance, overshoot });
    }
    for (&trimmed, &intrusion) in errors.trimmed.iter().zip(&errors.intrusions) {
        report.keep_clear.push(ClearanceReport { trimmed, intrusion });
    }
    if method.is_adaptive() {
        report.stopped_by = Some(if report.misses().is_empty() {
            StoppedBy::Tolerance
        } else if hulls.len() >= settings.max_hulls {
            StoppedBy::MaxHulls
        } else {
            StoppedBy::HullLimits
        });
    }
    Colliders { hulls, concave: None, shapes, report: Some(report) }
}
