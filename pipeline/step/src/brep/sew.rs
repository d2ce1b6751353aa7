//! Joins faces that meet in space without sharing their edges and vertices.

use std::collections::BTreeMap;

use assetbuild_geometry::repair::cluster;
use assetbuild_geometry::{Bounds, BoxTree, Vec3};

use super::chain::is_chain;
use super::topology::{Edge, EdgeUse, Topology, reverse};

/// The gaps to close, as shares of the body's size. Narrow ones go first, so that small features survive.
const REACHES: [f64; 4] = [1e-7, 1e-5, 1e-4, 5e-4];

pub fn sew(topology: &mut Topology) {
    for reach in REACHES.map(|share| share * topology.size) {
        let broken = topology.faces.iter().flat_map(|face| &face.loops).filter(|uses| !is_chain(topology, uses));
        let mut loose: Vec<u32> = broken.flat_map(|uses| unpaired_vertices(topology, uses)).collect();
        loose.extend(topology.free_edges().iter().flat_map(|&edge| topology.edges[edge as usize].ends));
        if loose.is_empty() {
            return;
        }
        let loose = join_vertices(topology, loose, reach);
        drop_points(topology, reach);
        split_at_vertices(topology, &loose, reach);
        join_edges(topology, reach);
    }
}

fn unpaired_vertices(topology: &Topology, uses: &[EdgeUse]) -> Vec<u32> {
    let mut ends: Vec<u32> = uses.iter().flat_map(|&edge| topology.ends(edge)).collect();
    ends.sort_unstable();
    ends.chunk_by(|a, b| a == b).filter(|equal| equal.len() % 2 == 1).map(|equal| equal[0]).collect()
}

/// Returns the vertices that remain of those given.
fn join_vertices(topology: &mut Topology, mut loose: Vec<u32>, reach: f64) -> Vec<u32> {
    loose.sort_unstable();
    loose.dedup();
    let points: Vec<Vec3> = loose.iter().map(|&vertex| topology.vertices[vertex as usize]).collect();
    let mut groups = cluster(&points, reach);
    let mut renumbered: Vec<u32> = (0..topology.vertices.len() as u32).collect();
    for (index, &vertex) in (0..).zip(&loose) {
        renumbered[vertex as usize] = loose[groups.find(index) as usize];
    }
    topology.edges.iter_mut().for_each(|edge| edge.ends = edge.ends.map(|end| renumbered[end as usize]));
    loose.retain(|&vertex| renumbered[vertex as usize] == vertex);
    loose
}

fn drop_points(topology: &mut Topology, reach: f64) {
    let points = (0..topology.edges.len() as u32).filter(|&edge| topology.is_point(edge, 2.0 * reach));
    let replacements = points.map(|edge| (edge, Vec::new())).collect();
    replace(topology, &replacements);
    topology.faces.retain(|face| face.loops.is_empty() || face.loops.iter().any(|uses| !uses.is_empty()));
    topology.faces.iter_mut().for_each(|face| face.loops.retain(|uses| !uses.is_empty()));
}

/// Splits free edges where the neighbouring face has a vertex on them.
fn split_at_vertices(topology: &mut Topology, loose: &[u32], reach: f64) {
    let tree = BoxTree::new(loose.iter().map(|&vertex| Bounds::of([topology.vertices[vertex as usize]])));
    let mut replacements = BTreeMap::new();
    for index in topology.free_edges() {
        let edge = topology.edges[index as usize];
        let bounds = Bounds::of((0..=8).map(|eighth| topology.along(&edge, f64::from(eighth) / 8.0)[0]));
        let margin = if topology.curves[edge.curve as usize].is_line() { 0.0 } else { 0.1 * bounds.diagonal() };
        let stop = |vertex: u32| {
            let point = topology.vertices[vertex as usize];
            let share = topology.share_at(&edge, point);
            let is_on_it = 0.0 < share && share < 1.0 && topology.along(&edge, share)[0].distance(point) <= reach;
            (is_on_it && !edge.ends.contains(&vertex)).then_some((share, vertex))
        };
        let mut stops: Vec<(f64, u32)> =
            tree.meeting(bounds.grown(margin + reach)).filter_map(|near| stop(loose[near as usize])).collect();
        if !stops.is_empty() {
            stops.extend([(0.0, edge.ends[0]), (1.0, edge.ends[1])]);
            stops.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            let first = topology.edges.len() as u32;
            let parameter = |share: f64| edge.range[0] + share * (edge.range[1] - edge.range[0]);
            let piece = |ends: &[(f64, u32)]| Edge {
                ends: [ends[0].1, ends[1].1],
                range: [ends[0].0, ends[1].0].map(parameter),
                ..edge
            };
            topology.edges.extend(stops.windows(2).map(piece));
            replacements.insert(
                index,
                (first..topology.edges.len() as u32).map(|edge| EdgeUse { edge, forward: true }).collect(),
            );
        }
    }
    replace(topology, &replacements);
}

fn join_edges(topology: &mut Topology, reach: f64) {
    let mut waiting: BTreeMap<[u32; 2], Vec<u32>> = BTreeMap::new();
    let mut replacements = BTreeMap::new();
    for index in topology.free_edges() {
        let edge = &topology.edges[index as usize];
        let others = waiting.entry([edge.ends[0].min(edge.ends[1]), edge.ends[0].max(edge.ends[1])]).or_default();
        let runs_along = |other: u32| {
            let other = &topology.edges[other as usize];
            let [first, second] = [0.3, 0.7].map(|share| {
                let [point, slope] = topology.along(edge, share);
                let [nearest, its_slope] = topology.along(other, topology.share_at(other, point));
                (nearest.distance(point) <= 2.0 * reach).then(|| slope.dot(its_slope) > 0.0)
            });
            first
                .and(second)
                .map(|forward| if edge.ends[0] == edge.ends[1] { forward } else { edge.ends == other.ends })
        };
        match others.iter().take(16).enumerate().find_map(|(place, &other)| Some((place, runs_along(other)?))) {
            Some((place, forward)) => {
                _ = replacements.insert(index, vec![EdgeUse { edge: others.remove(place), forward }])
            }
            None => others.push(index),
        }
    }
    topology.is_sewn |= !replacements.is_empty();
    replace(topology, &replacements);
}

fn replace(topology: &mut Topology, replacements: &BTreeMap<u32, Vec<EdgeUse>>) {
    let replaced = |edge: &EdgeUse| {
        let Some(mut uses) = replacements.get(&edge.edge).cloned() else { return vec![*edge] };
        if !edge.forward {
            reverse(&mut uses);
        }
        uses
    };
    for uses in topology.faces.iter_mut().flat_map(|face| &mut face.loops) {
        if uses.iter().any(|edge| replacements.contains_key(&edge.edge)) {
            *uses = uses.iter().flat_map(replaced).collect();
        }
    }
}
