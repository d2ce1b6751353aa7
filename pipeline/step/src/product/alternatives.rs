//! Tells a product's bodies from other renderings of them: a tessellated copy, or a simplified shape.

use std::ops::Range;

use assetbuild_geometry::filling::overlaps;
use assetbuild_geometry::{Affine, Assembly, Body, Bounds, Instance};

use super::node::{Item, ItemKind};

/// The box of a tessellated copy is within this share of a diagonal of the exact one.
const SAME_PLACE: f64 = 0.05;
/// Its volume is within this share of the exact one.
const SAME_VOLUME: f64 = 0.2;
/// Two shapes that share more than this much of the smaller stand for the same thing.
const MOST_SHARED: f64 = 0.5;
/// A shape with one of these in its name gives way to the others.
const WORDS_FOR_SIMPLER: [&str; 3] = ["ideali", "simplif", "envelope"];

/// The items of a file, with the bodies that each was meshed into.
pub struct MeshedItems<'a> {
    pub items: &'a [Item<'a>],
    pub bodies_of_item: &'a [Range<u32>],
    pub bodies: &'a [Body],
}

impl MeshedItems<'_> {
    fn bodies_of(&self, items: &[usize]) -> impl Iterator<Item = &Body> {
        items.iter().flat_map(|&item| self.bodies_of_item[item].clone()).map(|body| &self.bodies[body as usize])
    }

    fn bounds(&self, items: &[usize]) -> Bounds {
        self.bodies_of(items).fold(Bounds::default(), |bounds, body| bounds.union(body.mesh().bounds()))
    }

    fn volume(&self, items: &[usize]) -> f64 {
        self.bodies_of(items).filter_map(Body::solid).map(|solid| solid.mass_properties().mass).sum()
    }

    /// Removes from one product's items the triangles that only redraw its exact solids.
    pub fn drop_tessellated_copies(&self, items: &mut Vec<usize>) {
        let of_kind = |kind| Vec::from_iter(items.iter().copied().filter(|&item| self.items[item].kind == kind));
        let solids = of_kind(ItemKind::Solid);
        if solids.is_empty() || of_kind(ItemKind::Tessellated).is_empty() {
            return;
        }
        let measure = |items: &[usize]| (self.bounds(items), self.volume(items));
        let together = measure(&solids);
        let mut originals: Vec<(Bounds, f64)> = solids.chunks(1).map(measure).collect();
        originals.push(together);
        let is_copy = |item: usize| {
            let (bounds, volume) = measure(&[item]);
            if volume == 0.0 {
                return lies_within(bounds, together.0);
            }
            originals.iter().any(|&(exact_bounds, exact_volume)| {
                lies_within(bounds, exact_bounds)
                    && lies_within(exact_bounds, bounds)
                    && (volume / exact_volume - 1.0).abs() < SAME_VOLUME
            })
        };
        items.retain(|&item| self.items[item].kind != ItemKind::Tessellated || !is_copy(item));
    }

    /// Removes from one product's items the shapes that fill the same space as another, and returns their labels.
    pub fn drop_alternative_shapes(&self, items: &mut Vec<usize>) -> Vec<String> {
        let mut shapes: Vec<_> = items.iter().map(|&item| self.items[item].shape).collect();
        shapes.dedup_by_key(|shape| shape.start);
        if shapes.len() < 2 {
            return Vec::new();
        }
        shapes.sort_by_cached_key(|shape| (is_named_as_simpler(&shape.name()), shape.start));
        shapes.dedup_by_key(|shape| shape.start);
        let mut kept = Vec::new();
        let mut dropped = Vec::new();
        for shape in shapes {
            let own = Vec::from_iter(items.iter().copied().filter(|&item| self.items[item].shape.start == shape.start));
            if self.fill_the_same_space(&kept, &own) {
                dropped.push(format!("\"{}\" ({})", shape.name(), shape.label()));
                items.retain(|item| !own.contains(item));
            } else {
                kept.extend(own);
            }
        }
        dropped
    }

    fn fill_the_same_space(&self, first: &[usize], second: &[usize]) -> bool {
        if self.bounds(first).intersection(self.bounds(second)).is_empty() {
            return false;
        }
        let mut bodies: Vec<Body> = self.bodies_of(first).cloned().collect();
        let count_of_first = bodies.len();
        bodies.extend(self.bodies_of(second).cloned());
        let all =
            Instance { path: Vec::new(), placement: Affine::IDENTITY, bodies: (0..bodies.len() as u32).collect() };
        let both = Assembly { bodies, instances: vec![all], ..Assembly::default() };
        let mut shared = 0.0;
        for overlap in overlaps(&both).unwrap_or_default() {
            let [(_, earlier), (_, later)] = overlap.solids;
            if earlier < count_of_first && later >= count_of_first {
                shared += overlap.region.mass;
            }
        }
        shared > MOST_SHARED * self.volume(first).min(self.volume(second))
    }
}

fn lies_within(inner: Bounds, outer: Bounds) -> bool {
    let outer = outer.grown(SAME_PLACE * outer.diagonal());
    outer.contains(inner.min) && outer.contains(inner.max)
}

fn is_named_as_simpler(name: &str) -> bool {
    let name = name.to_lowercase();
    WORDS_FOR_SIMPLER.iter().any(|word| name.contains(word))
}
