//! Measures a solid body, and heals what keeps it from being measured.

use rayon::prelude::*;

use super::layout::Divided;
use super::measure::{MeasuredFace, Piece};
use super::mending::{self, Mending};
use super::shell::{MeasuredSolid, Shell};
use super::topology::Topology;
use super::{Budget, Fineness};
use crate::error::{Fault, Result};
use crate::syntax::Record;

/// Faces are laid out up to this many times, each with chords twice as fine as the last.
const ATTEMPTS: usize = 5;
/// What is closed by a lid or left out may put this share of a volume in doubt.
pub const MOST_DOUBT: f64 = 1e-3;
/// A volume whose error may be above this share gets a warning.
const NOTABLE_ERROR: f64 = 5e-3;

pub struct Measured {
    pub faces: Vec<MeasuredFace>,
    pub solids: Vec<MeasuredSolid>,
    /// Each completes a sentence that starts with the body's name.
    pub warnings: Vec<String>,
}

struct Failed {
    fault: Fault,
    faces: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Lids {
    Refused,
    Allowed,
}

/// The edges that had to be mended stay so in `topology`.
pub fn measure(topology: &mut Topology, record: Record, budget: &Budget) -> Result<Measured> {
    if let Some(edge) = topology.free_edges().first() {
        let edge = topology.edges[*edge as usize].record.label();
        return Err(record.fault(format!("is a solid with a gap: its edge {edge} has a face on one side only")));
    }
    let mut mendings = mending::mend_swapped_ends(topology);
    let mut outcome = attempt(topology, record, Lids::Refused, budget);
    if let Err(failed) = &outcome {
        let more = mending::mend_failed_faces(topology, &failed.faces);
        if !more.is_empty() || !failed.faces.is_empty() {
            outcome = attempt(topology, record, Lids::Allowed, budget);
        }
        mendings.extend(more);
    }
    let mut measured = outcome.map_err(|failed| failed.fault)?;
    measured.warnings.splice(0..0, Mending::describe(&mendings, topology));
    if let Some(arc) = mending::doubtful_arc(topology, &measured.faces) {
        let arc = topology.edges[arc as usize].record.label();
        measured.warnings.push(format!(
            "has a face whose directions are in conflict, unless its arc {arc} runs the other way round; the arc was \
             taken as it is written, so check its shape"
        ));
    }
    Ok(measured)
}

/// Divides the edges more finely while chords cross in a narrow face.
fn attempt(topology: &Topology, record: Record, lids: Lids, budget: &Budget) -> std::result::Result<Measured, Failed> {
    let whole = |fault: Fault| Failed { fault, faces: Vec::new() };
    let mut fineness = Fineness::COARSE;
    let mut tried = 0;
    loop {
        tried += 1;
        let is_last = tried == ATTEMPTS;
        let body = Divided::new(topology, fineness, budget).map_err(whole)?;
        let lids = if is_last { lids } else { Lids::Refused };
        match measure_divided(&body, record, lids) {
            Err(_) if !is_last => fineness = fineness.doubled(),
            outcome => return outcome,
        }
    }
}

fn measure_divided(body: &Divided, record: Record, lids: Lids) -> std::result::Result<Measured, Failed> {
    let whole = |fault: Fault| Failed { fault, faces: Vec::new() };
    let pieces = body.pieces();
    let faces = measure_faces(body, &pieces, lids)?;
    let mut shell = Shell { body, pieces, faces };
    let chosen = shell.settle_sides().map_err(whole)?;
    let solids = shell.require_closure(record).and_then(|()| shell.solids(record));
    let mut faces = shell.faces;

    let is_lid = |face: &u32| faces[*face as usize].lid.is_some();
    let lid_faces: Vec<u32> = (0..faces.len() as u32).filter(is_lid).collect();
    let has_room = |solid: &MeasuredSolid| {
        let doubt: f64 = solid.faces.iter().copied().filter(is_lid).map(|face| faces[face as usize].doubt).sum();
        doubt <= MOST_DOUBT * solid.shape.body.mass
    };
    if !solids.as_ref().is_ok_and(|solids| solids.iter().all(has_room))
        && let Some(fault) = lid_faces.first().and_then(|&face| faces[face as usize].lid.take())
    {
        return Err(whole(fault));
    }
    let solids = solids.map_err(whole)?;

    let mut warnings = Vec::new();
    let label = |face: u32| body.topology.faces[face as usize].record.label();
    if let Some(&first) = lid_faces.first() {
        let count = lid_faces.len();
        warnings.push(format!(
            "has small faces that cannot be read; {count} were closed with a flat lid, the first being {}",
            label(first)
        ));
    }
    if let Some(&first) = chosen.first() {
        let count = chosen.len();
        warnings.push(format!(
            "has faces whose edges fit either of two parts of their surface, and whose directions leave it in doubt; \
             the part was chosen for {count}, the first being {}, so check its shape",
            label(first)
        ));
    }
    let worst = solids.iter().map(|solid| solid.shape.volume_error / solid.shape.body.mass).fold(0.0, f64::max);
    if worst > NOTABLE_ERROR {
        warnings.push(format!("has faces that fit so loosely that its volume may be off by {:.2}%", 100.0 * worst));
    }
    Ok(Measured { faces, solids, warnings })
}

fn measure_faces(body: &Divided, pieces: &[Piece], lids: Lids) -> std::result::Result<Vec<MeasuredFace>, Failed> {
    let mut piece_of = vec![0; body.topology.faces.len()];
    for (index, piece) in pieces.iter().enumerate() {
        for &face in &piece.faces {
            piece_of[face as usize] = index;
        }
    }
    let measure = |(face, &piece): (_, &usize)| match body.measure_as_written(face, &pieces[piece]) {
        Err(fault) if lids == Lids::Allowed => body.measure_lid(face, &pieces[piece], fault),
        outcome => outcome,
    };
    let outcomes: Vec<Result<MeasuredFace>> =
        body.topology.faces.par_iter().zip(&piece_of).with_min_len(16).map(measure).collect();
    let failed: Vec<usize> = (0..outcomes.len()).filter(|&face| outcomes[face].is_err()).collect();
    outcomes.into_iter().collect::<Result<_>>().map_err(|fault| Failed { fault, faces: failed })
}
