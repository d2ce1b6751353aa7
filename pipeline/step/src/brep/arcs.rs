//! Mends arcs that a file runs the wrong way round their circle, as some OpenCASCADE versions write them.
//!
//! Nothing in such an edge is amiss, but the loop of one of its faces then bounds nothing.

use super::face::FaceMesher;
use super::polyline::Polylines;
use super::topology::Topology;
use super::{Budget, Fineness};

/// Each trial divides all the edges again, so a body with more is beyond mending.
const MOST_TRIALS: usize = 64;

/// Turns an arc of each failed face round, if it is the only one that mends the face without breaking another.
/// Returns the arcs that it turned.
pub fn mend(topology: &mut Topology, failed: &[usize]) -> Vec<u32> {
    let arcs_of = |face: usize| {
        let is_arc = |edge: &u32| {
            let edge = &topology.edges[*edge as usize];
            edge.ends[0] != edge.ends[1] && topology.curves[edge.curve as usize].period.is_some()
        };
        topology.faces[face].loops.iter().flatten().map(|edge| edge.edge).filter(is_arc).collect::<Vec<u32>>()
    };
    let suspects: Vec<Vec<u32>> = failed.iter().map(|&face| arcs_of(face)).collect();
    let mut turned = Vec::new();
    if suspects.iter().map(Vec::len).sum::<usize>() <= MOST_TRIALS {
        for mut arcs in suspects {
            if arcs.iter().all(|arc| !turned.contains(arc)) {
                arcs.retain(|&arc| would_mend(topology, arc));
                if let [arc] = arcs[..] {
                    turn(topology, arc);
                    turned.push(arc);
                }
            }
        }
    }
    turned
}

fn turn(topology: &mut Topology, arc: u32) {
    let edge = &mut topology.edges[arc as usize];
    edge.range = topology.curves[edge.curve as usize].travel(edge.range, edge.range[1] < edge.range[0]);
}

fn would_mend(topology: &mut Topology, arc: u32) -> bool {
    let (before, fineness) = (topology.edges[arc as usize], Fineness::FINE);
    turn(topology, arc);
    let mends =
        Polylines::new(topology, fineness.tolerance(topology.size), &Budget::default()).is_ok_and(|polylines| {
            let mesher = FaceMesher { topology, polylines, fineness };
            let mut faces =
                topology.faces.iter().filter(|face| face.loops.iter().flatten().any(|edge| edge.edge == arc));
            faces.all(|face| mesher.mesh(face, false).is_ok())
        });
    topology.edges[arc as usize] = before;
    mends
}
