//! Finds the bodies of a mesh that share vertices, by the order of its triangles.
//!
//! Exporters write one body after another. Welding joins those that touch, and that order is all that still says
//! which of the faces at a shared edge belong together.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::encloses_volume;
use crate::Mesh;

/// The closed bodies that follow one another in a mesh, if there are several and they account for all of it.
pub fn bodies_in_order(mesh: &Mesh) -> Option<Vec<Mesh>> {
    // How much more often each edge was run upward than downward, for those where the two differ.
    let mut unbalanced: FxHashMap<[u32; 2], i32> = FxHashMap::default();
    let mut ends = vec![0];
    for (index, &[a, b, c]) in mesh.triangles.iter().enumerate() {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            let step = if from < to { 1 } else { -1 };
            match unbalanced.entry([from.min(to), from.max(to)]) {
                Entry::Occupied(balance) if *balance.get() == -step => _ = balance.remove(),
                entry => *entry.or_default() += step,
            }
        }
        if unbalanced.is_empty() {
            ends.push(index as u32 + 1);
        }
    }
    if ends.len() < 3 || !unbalanced.is_empty() {
        return None;
    }
    let body = |run: &[u32]| Some(mesh.subset(&Vec::from_iter(run[0]..run[1]))).filter(encloses_volume);
    ends.windows(2).map(body).collect()
}
