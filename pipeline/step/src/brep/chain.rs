//! Orders the edges of a face into closed loops by their vertices, as files get the flags wrong.

use std::collections::{BTreeMap, BTreeSet};

use super::topology::{EdgeUse, Face, Topology, reverse};

pub fn is_chain(topology: &Topology, uses: &[EdgeUse]) -> bool {
    let following = uses.iter().cycle().skip(1);
    uses.iter().zip(following).all(|(&edge, &next)| topology.ends(edge)[1] == topology.ends(next)[0])
}

/// The edges that the face uses twice, ascending.
pub fn seams(face: &Face) -> Vec<u32> {
    let mut edges: Vec<u32> = face.loops.iter().flatten().map(|edge| edge.edge).collect();
    edges.sort_unstable();
    edges.chunk_by(|a, b| a == b).filter(|equal| equal.len() == 2).map(|equal| equal[0]).collect()
}

/// The face's loops without the `dropped` edges, or `None` if one does not close.
pub fn loops(topology: &Topology, face: &Face, dropped: &[u32]) -> Option<Vec<Vec<EdgeUse>>> {
    let (mut loops, mut pool) = (Vec::new(), Vec::new());
    let is_kept = |edge: &EdgeUse| dropped.binary_search(&edge.edge).is_err();
    for uses in &face.loops {
        if uses.iter().all(is_kept) && is_chain(topology, uses) {
            loops.push(uses.clone());
        } else {
            pool.extend(uses.iter().copied().filter(is_kept));
        }
    }
    let mut touching: BTreeMap<u32, BTreeSet<usize>> = BTreeMap::new();
    for (index, &edge) in pool.iter().enumerate() {
        topology.ends(edge).iter().for_each(|&end| _ = touching.entry(end).or_default().insert(index));
    }
    let mut unused: BTreeSet<usize> = (0..pool.len()).collect();
    while let Some(mut index) = unused.first().copied() {
        let start = topology.ends(pool[index])[0];
        let (mut uses, mut at, mut turned) = (Vec::new(), start, 0);
        loop {
            let [from, to] = topology.ends(pool[index]);
            unused.remove(&index);
            touching.get_mut(&from)?.remove(&index);
            touching.get_mut(&to)?.remove(&index);
            turned += usize::from(from != at);
            uses.push(if from == at { pool[index] } else { pool[index].reversed() });
            at = if from == at { to } else { from };
            if at == start {
                break;
            }
            // The file's own order and directions settle a choice.
            let rank = |next: &usize| (topology.ends(pool[*next])[0] != at, next.wrapping_sub(index));
            index = touching[&at].iter().copied().take(16).min_by_key(rank)?;
        }
        if 2 * turned > uses.len() {
            reverse(&mut uses);
        }
        loops.push(uses);
    }
    Some(loops)
}
