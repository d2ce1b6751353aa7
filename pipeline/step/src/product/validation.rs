//! The CAD program's own figures: volumes to compare ours with, and densities.

use assetbuild_geometry::{Body, Solid};
use rustc_hash::FxHashMap;

use super::{Contents, Structure};
use crate::syntax::{File, Listed, Record};
use crate::units::{density_unit, volume_unit};

/// CAD programs integrate roughly: the recommended practice for validation properties passes up to 1%.
const AGREEMENT: f64 = 5e-3;
const MOST_WARNINGS: usize = 5;

/// A warning for each product or solid that differs.
pub fn compare_volumes(file: &File, structure: &Structure, bodies: &[Body], contents: &Contents) -> Vec<String> {
    let stated: Vec<(Record, f64)> = file.listed(Listed::Definition).filter_map(stated_volume).collect();
    if stated.is_empty() {
        return Vec::new();
    }
    let volume_of =
        |body: u32| bodies[body as usize].solid().map(Solid::mass_properties).map_or(0.0, |solid| solid.mass);
    let items: Vec<f64> = contents.bodies_of_item.iter().map(|bodies| bodies.clone().map(volume_of).sum()).collect();
    let (graph, mut nodes) = (&structure.graph, Vec::<f64>::new());
    let mut external_volumes: FxHashMap<u32, f64> = FxHashMap::default();
    for (index, node) in graph.nodes.iter().enumerate() {
        let placed = node.children.iter().map(|child| nodes[child.node] * child.placement.matrix3.determinant().abs());
        let mut volume: f64 = placed.chain(node.items.iter().map(|&item| items[item])).sum();
        for leaf in contents.external.get(&index).into_iter().flat_map(|leaves| leaves.iter()) {
            for &body in &leaf.bodies {
                let unplaced = *external_volumes.entry(body).or_insert_with(|| volume_of(body));
                volume += unplaced * leaf.placement.matrix3.determinant().abs();
            }
        }
        nodes.push(volume);
    }
    // A volume for one solid hangs on an aspect of its product, which has the solid in a representation.
    let solid_of_aspect = |record: Record| {
        let [property, representation] = record.args().ok()?.map(|value| value.record().ok());
        let [solid] = representation?.arg(1).ok()?.records().ok()?[..] else { return None };
        Some((property?.arg(2).ok()?.record().ok()?.start, *graph.item_of.get(&solid.start)?))
    };
    let aspects: FxHashMap<u32, usize> = file.listed(Listed::Definition).filter_map(solid_of_aspect).collect();
    let of_products: FxHashMap<u32, f64> = stated.iter().map(|(subject, volume)| (subject.start, *volume)).collect();

    let compare = |&(subject, theirs): &(Record, f64)| {
        let (name, ours) = if subject.kind == b"SHAPE_ASPECT" {
            // Creo repeats the volume of a whole product on an aspect that holds only one of its solids.
            let of_product = of_products.get(&subject.arg(2).ok()?.record().ok()?.start);
            if of_product == Some(&theirs) {
                return None;
            }
            let item = *aspects.get(&subject.start)?;
            (&structure.items[item].name, items[item])
        } else {
            let product =
                if subject.kind == b"PRODUCT_DEFINITION_SHAPE" { subject.arg(2).ok()?.record().ok()? } else { subject };
            let node = (*graph.node_of.get(&product.start)?)?;
            (&graph.nodes.get(node)?.name, nodes[node])
        };
        let [ours_cm3, theirs_cm3] = [ours, theirs].map(|volume| volume * 1e6);
        ((ours / theirs - 1.0).abs() > AGREEMENT).then(|| {
            format!(
                "\"{name}\" measures {ours_cm3:.5e} cm^3, but the CAD program recorded {theirs_cm3:.5e} cm^3 for it"
            )
        })
    };
    let mut warnings: Vec<String> = stated.iter().filter_map(compare).collect();
    warnings.dedup();
    warnings.truncate(MOST_WARNINGS);
    warnings
}

/// What a property describes and its volume in m³, if it is a volume.
fn stated_volume(record: Record) -> Option<(Record, f64)> {
    let [property, representation] = record.args().ok()?.map(|value| value.record().ok());
    if !property?.name().to_lowercase().replace('_', " ").contains("geometric validation") {
        return None;
    }
    let volume = representation?.arg(1).ok()?.list().ok()?.find_map(|item| {
        let item = item.record().ok().filter(|item| item.kind == b"MEASURE_REPRESENTATION_ITEM")?;
        let [_, value, unit] = item.args().ok()?;
        value.typed().filter(|(kind, _)| *kind == b"VOLUME_MEASURE")?;
        Some(value.number().ok()? * volume_unit(unit.record().ok()?)?)
    });
    Some((property?.arg(2).ok()?.record().ok()?, volume.filter(|&volume| volume > 0.0)?))
}

/// Each distinct density in the file, in kg/m³ and ascending.
pub fn stated_densities(file: &File) -> Vec<f64> {
    let density = |record: Record| {
        record.arg(1).ok()?.record().ok()?.arg(1).ok()?.list().ok()?.find_map(|item| {
            let item = item.record().ok().filter(|item| item.kind == b"MEASURE_REPRESENTATION_ITEM")?;
            let [_, value, unit] = item.args().ok()?;
            Some(value.number().ok()? * density_unit(unit.record().ok()?)?)
        })
    };
    let found = file.listed(Listed::Definition).filter_map(density);
    let mut densities: Vec<f64> = found.filter(|density| density.is_normal() && *density > 0.0).collect();
    densities.sort_by(f64::total_cmp);
    densities.dedup_by(|a, b| *a / *b < 1.0 + 1e-9);
    densities
}
