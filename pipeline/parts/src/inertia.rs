//! The mass properties of one part at a density of 1, in its own frame.

use crate::{Fill, Interior, Overlap, Wall};
use assetbuild_geometry::collision::Hull;
use assetbuild_geometry::filling::{self, as_shell, by_winding, overlaps, walls};
use assetbuild_geometry::loose::enclosed;
use assetbuild_geometry::{Assembly, Body, Form, MassProperties, Shape, Solid, signed_volume};
use assetbuild_model::{Diagnostic, Setting, counted, in_millimetres, in_volume_units, significant};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// A smaller share of overlap is within what the chords of a shaft and its bore can cause.
const NOTABLE_OVERLAP: f64 = 1e-3;
/// A fill by winding that is below this share of the surface's area times its diagonal is rounding, and no volume.
const LEAST_WINDING_VOLUME: f64 = 1e-6;
/// A message names no more surface-only bodies, and describes no more holes.
const MOST_SHEETS_NAMED: usize = 5;
const MOST_HOLES_DESCRIBED: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measured {
    /// Its mass is the volume of material.
    pub body: MassProperties,
    /// The volume that the solids share, where that was measured.
    pub overlap: Option<f64>,
    /// How far the volume may be off. It is `None` for a fill, for walls, and for overlap that was taken off.
    pub volume_error: Option<f64>,
    /// Each body of the assembly in its own frame, where the whole is their sum. One with no mass gives zeros.
    #[serde(skip)]
    pub bodies: Vec<MassProperties>,
}

impl Measured {
    fn whole(body: MassProperties) -> Self {
        Self { body, overlap: None, volume_error: None, bodies: Vec::new() }
    }
}

/// A part with walls, measured so that any infill can be applied without its geometry.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hollowed {
    solid: Measured,
    walls: Measured,
}

impl Hollowed {
    pub fn solid_volume(&self) -> f64 {
        self.solid.body.mass
    }

    /// The part with `infill` of the full density within its walls.
    pub fn filled(&self, infill: f64) -> Result<Measured, Refusal> {
        let mix = |solid: &MassProperties, walls: &MassProperties| {
            MassProperties::combine(&[walls.scaled(1.0 - infill), solid.scaled(infill)])
        };
        let bodies = self.solid.bodies.iter().zip(&self.walls.bodies).map(|(solid, walls)| mix(solid, walls)).collect();
        let body = mix(&self.solid.body, &self.walls.body);
        physical(Measured { body, overlap: self.solid.overlap, volume_error: None, bodies })
    }
}

/// Why a part has no volume.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refusal(String);

impl Refusal {
    pub fn explain(&self) -> Diagnostic {
        Diagnostic::error(&self.0, "close the surface in CAD, or say how to fill it").by_setting(Setting::Fill)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Request {
    pub interior: Interior,
    /// In a STEP file a shell is made of the surface-only bodies alone, and the solids stay solid.
    pub is_step: bool,
    pub finds_overlap: bool,
}

pub fn of_shape(shape: &Shape, wall: Option<Wall>) -> Measured {
    // What the core lacks of the full density is taken away as a body of negative mass.
    let core = wall.and_then(|wall| Some(shape.shrunk(wall.thickness)?.mass_properties().scaled(wall.infill - 1.0)));
    let body = MassProperties::combine(&[shape.mass_properties(), core.unwrap_or(MassProperties::ZERO)]);
    Measured { volume_error: Some(0.0), ..Measured::whole(body) }
}

pub fn measure(assembly: &Assembly, request: &Request, warnings: &mut Vec<String>) -> Result<Measured, Refusal> {
    match request.interior.wall {
        Some(wall) => hollow(assembly, request, wall.thickness, warnings)?.filled(wall.infill),
        None => without_walls(assembly, request, warnings),
    }
}

/// Measures a part and its walls of this thickness. The request's own wall is not read.
pub fn hollow(
    assembly: &Assembly,
    request: &Request,
    thickness: f64,
    warnings: &mut Vec<String>,
) -> Result<Hollowed, Refusal> {
    let solid = without_walls(assembly, request, warnings)?;
    if request.interior.fill == Some(Fill::Hull) {
        return Ok(Hollowed { solid, walls: Measured::whole(walls(&hull_of(assembly)?, thickness, 1.0)) });
    }
    // The bodies share the work of finding their walls by their areas.
    let whole_area: f64 = assembly.bodies.iter().map(|body| body.mesh().area()).sum();
    let walls_of = |body: &Body| match body.solid() {
        Some(solid) => walls(solid, thickness, solid.mesh().area() / whole_area),
        None => MassProperties::ZERO,
    };
    Ok(Hollowed { solid, walls: sum_of_bodies(assembly, walls_of) })
}

fn hull_of(assembly: &Assembly) -> Result<Solid, Refusal> {
    let hull = Hull::of(&assembly.flatten(|_| true).vertices).and_then(|hull| Solid::new(hull.mesh).ok());
    hull.ok_or(Refusal("it is flat, so its hull has no volume".into()))
}

fn without_walls(assembly: &Assembly, request: &Request, warnings: &mut Vec<String>) -> Result<Measured, Refusal> {
    let measured = match request.interior.fill {
        Some(Fill::Hull) => Measured::whole(hull_of(assembly)?.mass_properties()),
        Some(Fill::Winding) => {
            let mut surface = assembly.flatten(|_| true);
            surface.weld();
            let body = by_winding(&surface);
            let has_volume = body.mass > LEAST_WINDING_VOLUME * surface.area() * surface.bounds().diagonal();
            Measured::whole(if has_volume { body } else { MassProperties::ZERO })
        }
        Some(Fill::Shell(_)) | None => of_bodies(assembly, request, warnings)?,
    };
    physical(measured)
}

/// Refuses figures that no real body has.
fn physical(measured: Measured) -> Result<Measured, Refusal> {
    if measured.body.is_physical() {
        Ok(measured)
    } else if measured.body.mass == 0.0 {
        Err(Refusal("it encloses no volume".into()))
    } else {
        Err(Refusal("its surface crosses itself, so that no real body has its moments".into()))
    }
}

/// Measures what a mesh encloses quickly, whether or not it was repaired.
pub fn estimate(assembly: &Assembly) -> Result<Measured, Refusal> {
    let whole = match &assembly.placed().collect::<Vec<_>>()[..] {
        &[(instance, body)] => enclosed(assembly.bodies[body].mesh()).map(|own| own.placed(&instance.placement)),
        _ => enclosed(&assembly.flatten(|_| true)),
    };
    whole.map(Measured::whole).ok_or(Refusal("it is not closed".into()))
}

/// Measures each body in its own frame, and adds them up where they are placed.
fn sum_of_bodies(assembly: &Assembly, of_body: impl Fn(&Body) -> MassProperties + Sync) -> Measured {
    let bodies: Vec<MassProperties> = assembly.bodies.par_iter().map(&of_body).collect();
    let placed = assembly.placed().map(|(instance, body)| bodies[body].placed(&instance.placement));
    let body = MassProperties::combine(&placed.collect::<Vec<_>>());
    Measured { bodies, ..Measured::whole(body) }
}

/// Measures an assembly as the sum of its bodies.
fn of_bodies(assembly: &Assembly, request: &Request, warnings: &mut Vec<String>) -> Result<Measured, Refusal> {
    let is_shell = request.interior.fill.is_some();
    if !is_shell {
        require_solids(assembly, request.is_step, warnings)?;
    } else if request.is_step && assembly.bodies.iter().all(|body| body.solid().is_some()) {
        warnings.push("the shell has no effect, as every body is a solid; to hollow a solid, use `wall`".into());
    }
    let mut measured = sum_of_bodies(assembly, |body| match (body.solid(), request.interior.fill) {
        (solid, Some(Fill::Shell(thickness))) if solid.is_none() || !request.is_step => {
            as_shell(body.mesh(), thickness)
        }
        (Some(solid), _) => solid.mass_properties(),
        (None, _) => MassProperties::ZERO,
    });
    if !is_shell {
        let errors: Vec<f64> = assembly.bodies.iter().map(Body::volume_error).collect();
        measured.volume_error = Some(assembly.placed().map(|(_, body)| errors[body]).sum());
    }
    if request.finds_overlap && (request.is_step || !is_shell) {
        account_for_overlap(assembly, request.interior.overlap, &mut measured, warnings)?;
    }
    Ok(measured)
}

/// Refuses an assembly that has an open body or no solid, and warns of a STEP file's surface-only bodies.
fn require_solids(assembly: &Assembly, is_step: bool, warnings: &mut Vec<String>) -> Result<(), Refusal> {
    if let Some(refusal) = openings(assembly) {
        return Err(refusal);
    }
    let is_sheet = |body: &&Body| matches!(body.form, Form::Sheet(_)) && body.fault.is_none();
    let sheets: Vec<&Body> = assembly.bodies.iter().filter(is_sheet).collect();
    let mut names: Vec<String> =
        sheets.iter().take(MOST_SHEETS_NAMED).map(|body| format!("\"{}\"", body.name)).collect();
    if sheets.len() > MOST_SHEETS_NAMED {
        names.push("…".into());
    }
    if sheets.len() == assembly.bodies.len() {
        return Err(Refusal(if is_step {
            format!("it holds no solid, only open surfaces: {}", names.join(", "))
        } else {
            "it is only surfaces, as is any mesh with `repair: false`".into()
        }));
    }
    if is_step && !sheets.is_empty() {
        warnings.push(format!("surface-only bodies are drawn, and left out of the mass: {}", names.join(", ")));
    }
    Ok(())
}

fn account_for_overlap(
    assembly: &Assembly,
    rule: Option<Overlap>,
    measured: &mut Measured,
    warnings: &mut Vec<String>,
) -> Result<(), Refusal> {
    let Some(found) = overlaps(assembly) else {
        let cause = "its solids touch in more than a million pairs, too many to measure their overlap".to_owned();
        if rule == Some(Overlap::Once) {
            return Err(Refusal(cause));
        }
        warnings.push(cause);
        return Ok(());
    };
    let shared = MassProperties::combine(&found.iter().map(|overlap| overlap.region).collect::<Vec<_>>());
    measured.overlap = Some(shared.mass);
    match rule {
        Some(Overlap::Once) if !found.is_empty() => {
            measured.body = MassProperties::combine(&[measured.body, shared.scaled(-1.0)]);
            measured.volume_error = None;
        }
        Some(Overlap::Once | Overlap::Add) => {}
        None => {
            if let Some(finding) = notable_overlap(assembly, &found, measured.body.mass) {
                warnings
                    .push(format!("{finding}; write `overlap: once` to count it once, or `overlap: add` to accept it"));
            }
        }
    }
    Ok(())
}

/// Describes the overlaps, if together they are a notable share of `volume`.
fn notable_overlap(assembly: &Assembly, found: &[filling::Overlap], volume: f64) -> Option<String> {
    let shared: f64 = found.iter().map(|overlap| overlap.region.mass).sum();
    if shared <= NOTABLE_OVERLAP * volume {
        return None;
    }
    let largest = found.iter().max_by(|a, b| a.region.mass.total_cmp(&b.region.mass))?;
    let [first, second] = largest.solids.map(|(instance, body)| {
        // The root's name is left out, and the body's own is added where the path does not tell it apart.
        let mut path: Vec<&str> = instance.path.iter().skip(1).map(String::as_str).collect();
        if instance.bodies.len() > 1 || path.is_empty() {
            path.push(&assembly.bodies[body].name);
        }
        path.join("/")
    });
    Some(format!(
        "solids overlap by {}, {}% of the volume, and that counts twice (most between \"{first}\" and \"{second}\")",
        in_volume_units(shared),
        significant(100.0 * shared / volume, 2)
    ))
}

/// Returns a warning if the solids of an assembly, which are weighed one by one, share much of their volume.
pub(crate) fn doubled(assembly: &Assembly) -> Option<String> {
    let volumes: Vec<f64> =
        assembly.bodies.iter().map(|body| body.solid().map_or(0.0, |solid| signed_volume(solid.mesh()))).collect();
    let volume = assembly.placed().map(|(_, body)| volumes[body]).sum();
    let finding = notable_overlap(assembly, &overlaps(assembly)?, volume)?;
    Some(format!("{finding}; ignore a solid that is there twice, or write `overlap: add` under `assembly`"))
}

/// Returns a refusal with the size and place of the largest holes, if any body is open.
fn openings(assembly: &Assembly) -> Option<Refusal> {
    let mut is_open = false;
    let mut holes = Vec::new();
    for (instance, body) in assembly.placed() {
        if let Form::Open { holes: own, .. } = &assembly.bodies[body].form {
            if let Some(fault) = &assembly.bodies[body].fault {
                return Some(Refusal(fault.clone()));
            }
            is_open = true;
            holes.extend(own.iter().map(|hole| (hole, instance.placement.transform_point3(hole.center))));
        }
    }
    if !is_open {
        return None;
    }
    if holes.is_empty() {
        return Some(Refusal("the mesh is open: it is flat, or has no consistent inside".into()));
    }
    holes.sort_by(|(a, _), (b, _)| b.area.total_cmp(&a.area));
    let largest = holes.iter().take(MOST_HOLES_DESCRIBED).map(|(hole, center)| {
        // A coordinate below a thousandth of the hole is shown as zero, so that rounding noise does not show.
        let shown = |metres: f64| significant(if metres.abs() < hole.span / 1e3 { 0.0 } else { metres * 1e3 }, 4);
        format!("{} across at ({}) mm", in_millimetres(hole.span), center.to_array().map(shown).join(", "))
    });
    let which = if holes.len() > MOST_HOLES_DESCRIBED { "; the largest" } else { "" };
    let largest = largest.collect::<Vec<_>>().join("; ");
    Some(Refusal(format!("the mesh is open, with {}{which}: {largest}", counted(holes.len(), "hole"))))
}
