//! Mends edges that take the wrong stretch of their curve.
//!
//! Nothing in such an edge is amiss by itself. It shows in the loops that use it, or in a face that bounds nothing.

use std::collections::BTreeSet;

use super::chain::is_chain;
use super::layout::Divided;
use super::measure::MeasuredFace;
use super::topology::{Edge, EdgeUse, Topology};
use super::{Budget, Fineness};

/// Each trial divides all the edges again, so a body with more is beyond mending.
const MOST_TRIALS: usize = 64;
const MOST_EDGES_DIVIDED: usize = 1_000_000;
/// One wrong arc puts few faces in conflict. More are the habit of the program that wrote them.
const MOST_CONFLICTED: usize = 4;
/// An edge may have collapsed if it misses a whole lap of its curve by less than this share.
const NEARLY_WHOLE: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq)]
enum Remedy {
    /// The edge takes the other way round its closed curve.
    OtherArc,
    /// The edge has next to no length, and does not go round its closed curve.
    Collapse,
}

#[derive(Clone, Copy)]
pub struct Mending {
    edge: u32,
    remedy: Remedy,
}

impl Mending {
    /// Warnings, each of which completes a sentence that starts with the body's name.
    pub fn describe(mendings: &[Self], topology: &Topology) -> Vec<String> {
        let mut warnings = Vec::new();
        for (remedy, finding, done) in [
            (Remedy::OtherArc, "arcs that run the wrong way round", "turned"),
            (Remedy::Collapse, "edges of no length that are written as whole circles", "shrunk"),
        ] {
            let mut own = mendings.iter().filter(|mending| mending.remedy == remedy);
            if let Some(first) = own.next() {
                let first = topology.edges[first.edge as usize].record.label();
                warnings.push(format!("has {finding}; {} were {done}, the first being {first}", 1 + own.count()));
            }
        }
        warnings
    }

    fn apply(self, topology: &mut Topology) {
        let edge = &mut topology.edges[self.edge as usize];
        let [from, to] = edge.range;
        let period = topology.curves[edge.curve as usize].period.unwrap_or(0.0);
        // On a collapsed edge, the other way round is what little length it has.
        edge.range = [from, to - period * (to - from).signum()];
    }
}

fn period_of(topology: &Topology, edge: &Edge) -> Option<f64> {
    topology.curves[edge.curve as usize].period
}

/// Turns the arcs whose two vertices are written in the wrong order, as some OpenCASCADE versions write them.
/// They are kept so if their faces then make more sense.
pub fn mend_swapped_ends(topology: &mut Topology) -> Vec<Mending> {
    let mut is_backward: Vec<Option<bool>> = vec![None; topology.edges.len()];
    for uses in topology.faces.iter().flat_map(|face| &face.loops) {
        let is_whole = is_chain(topology, uses);
        // A loop that is listed in reverse says nothing of single edges.
        let is_reversed = !is_whole && uses.len() > 2 && (0..uses.len()).all(|at| runs_backward(topology, uses, at));
        for (at, edge) in uses.iter().enumerate() {
            let is_so_here = !is_whole && !is_reversed && runs_backward(topology, uses, at);
            *is_backward[edge.edge as usize].get_or_insert(true) &= is_so_here;
        }
    }
    let mut mendings = Vec::new();
    for (index, edge) in (0..).zip(&topology.edges) {
        if is_backward[index as usize] == Some(true) && period_of(topology, edge).is_some() {
            mendings.push(Mending { edge: index, remedy: Remedy::OtherArc });
        }
    }
    if mendings.is_empty() {
        return mendings;
    }
    let edges: BTreeSet<u32> = mendings.iter().map(|mending| mending.edge).collect();
    let as_written = topology.edges.clone();
    let flaws_as_written = flaws_round(topology, &edges);
    for mending in &mendings {
        mending.apply(topology);
        let edge = &mut topology.edges[mending.edge as usize];
        edge.ends.reverse();
        edge.range.reverse();
    }
    if flaws_round(topology, &edges) >= flaws_as_written {
        topology.edges = as_written;
        mendings.clear();
    }
    mendings
}

/// Whether a use ends at the edge before it in the list and starts at the one after it.
fn runs_backward(topology: &Topology, uses: &[EdgeUse], at: usize) -> bool {
    let [from, to] = topology.ends(uses[at]);
    let before = topology.ends(uses[(at + uses.len() - 1) % uses.len()]);
    let after = topology.ends(uses[(at + 1) % uses.len()]);
    let fits_reversed = before.contains(&to) && after.contains(&from);
    from != to && fits_reversed && (uses.len() == 2 || !(before.contains(&from) && after.contains(&to)))
}

/// Of the faces that use the edges, how many cannot be read, and how many only against their own directions.
fn flaws_round(topology: &Topology, edges: &BTreeSet<u32>) -> [usize; 2] {
    let Ok(body) = Divided::new(topology, Fineness::FINE, &Budget::default()) else { return [usize::MAX; 2] };
    let mut flaws = [0; 2];
    for piece in body.pieces() {
        for face in piece.faces.iter().map(|&face| &topology.faces[face as usize]) {
            if !face.loops.iter().flatten().any(|edge| edges.contains(&edge.edge)) {
                continue;
            }
            match body.measure_as_written(face, &piece) {
                Err(_) => flaws[0] += 1,
                Ok(measured) if measured.contradicts_itself() => flaws[1] += 1,
                Ok(_) => {}
            }
        }
    }
    flaws
}

/// The mendings that the edges of a face allow.
fn candidates_of(topology: &Topology, face: usize) -> Vec<Mending> {
    let mut candidates = Vec::new();
    // A circle that is a loop by itself is a hole or a rim.
    for used in topology.faces[face].loops.iter().filter(|uses| uses.len() > 1).flatten() {
        let edge = &topology.edges[used.edge as usize];
        if let Some(period) = period_of(topology, edge) {
            let is_lap = (edge.range[1] - edge.range[0]).abs() > period * (1.0 - NEARLY_WHOLE);
            candidates
                .push(Mending { edge: used.edge, remedy: if is_lap { Remedy::Collapse } else { Remedy::OtherArc } });
        }
    }
    candidates
}

fn most_trials(topology: &Topology) -> usize {
    MOST_TRIALS.min(MOST_EDGES_DIVIDED / topology.edges.len().max(1))
}

/// Where a few faces contradict themselves, an arc of one whose other way round would end that. Either the arc or the
/// face is then wrong, and the two make different solids.
pub fn doubtful_arc(topology: &mut Topology, faces: &[MeasuredFace]) -> Option<u32> {
    let conflicted: Vec<usize> = (0..faces.len()).filter(|&face| faces[face].contradicts_itself()).collect();
    if conflicted.len() > MOST_CONFLICTED {
        return None;
    }
    let mut arcs: Vec<Mending> = conflicted.into_iter().flat_map(|face| candidates_of(topology, face)).collect();
    arcs.retain(|arc| arc.remedy == Remedy::OtherArc);
    arcs.truncate(most_trials(topology));
    arcs.into_iter().find(|&arc| flaws_after(topology, arc) == [0, 0]).map(|arc| arc.edge)
}

/// Mends an edge of each failed face, if it is the only one that mends the face without breaking another.
pub fn mend_failed_faces(topology: &mut Topology, failed: &[usize]) -> Vec<Mending> {
    let suspects: Vec<Vec<Mending>> = failed.iter().map(|&face| candidates_of(topology, face)).collect();
    let mut trials_left = most_trials(topology);
    let mut mendings: Vec<Mending> = Vec::new();
    for mut candidates in suspects {
        let is_mended = candidates.iter().any(|candidate| mendings.iter().any(|done| done.edge == candidate.edge));
        if is_mended || candidates.len() > trials_left {
            continue;
        }
        trials_left -= candidates.len();
        candidates.retain(|&candidate| flaws_after(topology, candidate)[0] == 0);
        if candidates.iter().any(|candidate| candidate.remedy == Remedy::Collapse) {
            candidates.retain(|candidate| candidate.remedy == Remedy::Collapse);
        }
        if let [only] = candidates[..] {
            only.apply(topology);
            mendings.push(only);
        }
    }
    mendings
}

fn flaws_after(topology: &mut Topology, mending: Mending) -> [usize; 2] {
    let before = topology.edges[mending.edge as usize];
    mending.apply(topology);
    let flaws = flaws_round(topology, &BTreeSet::from([mending.edge]));
    topology.edges[mending.edge as usize] = before;
    flaws
}
