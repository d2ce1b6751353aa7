//! What becomes of a STEP file in which some solids cannot be read.

use assetbuild_geometry::Form;
use assetbuild_model::{Diagnostic, in_volume_units};
use assetbuild_step::{MOST_DOUBT, USUAL_REMEDY};

use super::Loaded;

const REMEDY_IN_ASSEMBLY: &str =
    "export that body again, or build the file as an `assembly` and give that body `role: ignored` or a `fill`";

/// Solids too small to matter become surfaces with no mass. Any other refuses the file, unless it is to be taken apart.
pub fn settle(loaded: &mut Loaded, is_taken_apart: bool) -> Result<(), Diagnostic> {
    let assembly = &mut loaded.assembly;
    if assembly.bodies.iter().all(|body| body.fault.is_none()) {
        return Ok(());
    }
    let volumes = Vec::from_iter(assembly.bodies.iter().map(|body| body.solid().map(|it| it.mass_properties().mass)));
    let rooms = Vec::from_iter(assembly.bodies.iter().map(|body| body.volume_error()));
    let mut is_placed = vec![false; assembly.bodies.len()];
    let mut volume = 0.0;
    let mut room = 0.0;
    for (instance, body) in assembly.placed() {
        let growth = instance.placement.matrix3.determinant().abs();
        is_placed[body] = true;
        match volumes[body] {
            Some(own) => volume += own * growth,
            None => room += rooms[body] * growth,
        }
    }
    for (index, body) in assembly.bodies.iter_mut().enumerate().filter(|(index, _)| is_placed[*index]) {
        let Some(fault) = &body.fault else { continue };
        if volume == 0.0 {
            return Err(Diagnostic::error(fault, USUAL_REMEDY));
        } else if room <= MOST_DOUBT * volume {
            let most = in_volume_units(rooms[index]);
            loaded.warnings.push(format!("{fault}; it has {most} at most, and is left out of the mass"));
            body.form = Form::Sheet(body.mesh().clone());
        } else if is_taken_apart {
            loaded.warnings.push(format!("{fault}; that body is not read as a solid"));
        } else {
            return Err(Diagnostic::error(fault, REMEDY_IN_ASSEMBLY));
        }
    }
    Ok(())
}
