//! Finds the part that each collider lies on, so that the two are hidden and chosen together.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::{Mesh, TriangleTree};
use rayon::prelude::*;

use crate::{Item, Layer, Scene};

/// A collider's part is the one that is nearest to the largest area among about so many of its triangles.
const MOST_SAMPLES: usize = 64;

impl Scene {
    /// A collider that has no part, as one of a budget that covers several, gets the part that most of it lies on.
    /// One whose part is not drawn `covers` that part.
    pub fn find_covered_parts(&mut self) {
        let mut by_link = vec![Vec::new(); self.robot.links.len()];
        for (index, item) in self.items.iter().enumerate() {
            by_link[item.link].push(index);
        }
        let found: Vec<(usize, usize)> = by_link.par_iter().flat_map_iter(|items| self.covered_parts(items)).collect();
        for (index, part) in found {
            let item = &mut self.items[index];
            if item.part.is_some() {
                item.covers = Some(part);
            } else {
                item.part = Some(part);
            }
        }
    }

    /// For each collider among one link's items that has no drawn part, its index and the part that it lies on.
    fn covered_parts(&self, items: &[usize]) -> Vec<(usize, usize)> {
        let of_layer = |layer: Layer| items.iter().copied().filter(move |&index| self.items[index].layer == layer);
        let drawn: BTreeSet<usize> = of_layer(Layer::Visuals).filter_map(|index| self.items[index].part).collect();
        let lacks_part = |&index: &usize| self.items[index].part.is_none_or(|part| !drawn.contains(&part));
        let open: Vec<usize> = of_layer(Layer::Hulls).filter(lacks_part).collect();
        match drawn.first() {
            Some(&only) if drawn.len() == 1 => return open.into_iter().map(|index| (index, only)).collect(),
            Some(_) if !open.is_empty() => {}
            _ => return Vec::new(),
        }

        let mut whole = Mesh::default();
        let mut parts_by_triangle = Vec::new();
        for item in of_layer(Layer::Visuals).map(|index| &self.items[index]) {
            whole.append(&self.surfaces[item.surface].shaded.mesh, &item.placement);
            parts_by_triangle.resize(whole.triangles.len(), item.part);
        }
        if whole.triangles.is_empty() {
            return Vec::new();
        }
        let tree = TriangleTree::new(&whole);
        let part_under = |item: &Item| {
            let mesh = &self.surfaces[item.surface].shaded.mesh;
            let mut areas: BTreeMap<Option<usize>, f64> = BTreeMap::new();
            for triangle in (0..mesh.triangles.len()).step_by(1 + mesh.triangles.len() / MOST_SAMPLES) {
                let [a, b, c] = mesh.corners(triangle);
                let nearest = tree.nearest(item.placement.transform_point3((a + b + c) / 3.0), 0);
                *areas.entry(parts_by_triangle[nearest.triangle as usize]).or_default() +=
                    mesh.area_vector(triangle).length();
            }
            areas.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0
        };
        open.into_iter().filter_map(|index| Some((index, part_under(&self.items[index])?))).collect()
    }
}
