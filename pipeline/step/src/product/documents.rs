//! The other STEP files that hold the geometry of a file's products.
//!
//! The records are those of the CAx-IF's recommended practice for external references.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::hidden::list_at;
use crate::syntax::{File, Listed, Record};

const STEP_ENDINGS: [&str; 6] = [".step", ".stp", ".p21", ".stpz", ".step.gz", ".stp.gz"];

/// Whether a file's name says that it holds STEP, packed or not.
pub fn is_step_name(name: &str) -> bool {
    let name = name.to_lowercase();
    STEP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

#[derive(Clone)]
pub struct Document<'a> {
    pub record: Record<'a>,
    /// The file's name, as it is written.
    pub name: String,
}

/// The first STEP file that each product names, by the offset of the product's definition.
pub fn step_documents<'a>(file: &'a File<'a>) -> BTreeMap<u32, Document<'a>> {
    let mut assigned_names = FxHashMap::default();
    for assignment in file.listed(Listed::DocumentName) {
        assigned_names.extend(list_at(assignment, 3).map(|document| (document.start, assignment)));
    }
    let as_step = |record: Record<'a>| {
        let assigned = assigned_names.get(&record.start).map(|assignment| assignment.arg(0));
        let values = assigned.into_iter().chain([record.arg(0), record.arg(1)]).flatten();
        let name = values.map(|value| value.name()).find(|name| is_step_name(name))?;
        Some(Document { record, name })
    };

    let mut of_product = BTreeMap::new();
    let mut of_version = FxHashMap::default();
    for product in file.listed(Listed::ProductWithDocuments) {
        let Some(document) = list_at(product, 4).find_map(as_step) else { continue };
        of_version.extend(offset_at(product, 2).map(|version| (version, document.clone())));
        of_product.insert(product.start, document);
    }
    // A managed document names no file itself. It stands for a version of a product that does.
    let mut of_managed = FxHashMap::default();
    for equivalence in file.listed(Listed::DocumentVersion) {
        let document = offset_at(equivalence, 3).and_then(|version| of_version.get(&version));
        of_managed.extend(offset_at(equivalence, 2).zip(document));
    }
    for reference in file.listed(Listed::DocumentReference) {
        let Ok(named) = reference.arg(0).and_then(|named| named.record()) else { continue };
        let Some(document) = of_managed.get(&named.start).copied().cloned().or_else(|| as_step(named)) else {
            continue;
        };
        for product in list_at(reference, 2) {
            of_product.entry(product.start).or_insert_with(|| document.clone());
        }
    }
    of_product
}

fn offset_at(record: Record, index: usize) -> Option<u32> {
    Some(record.arg(index).ok()?.record().ok()?.start)
}
