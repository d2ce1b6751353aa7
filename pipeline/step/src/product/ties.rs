//! Finds which records tie products, occurrences and representations together.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Result;
use crate::syntax::{File, Listed, Record};

/// The ties between records, by the offsets of their first record.
#[derive(Default)]
pub struct Ties<'a> {
    /// The representations of a product or an occurrence.
    pub shapes: BTreeMap<u32, Vec<Record<'a>>>,
    /// The product that a representation describes.
    pub owners: FxHashMap<u32, Record<'a>>,
    pub occurrences: FxHashMap<u32, Vec<Record<'a>>>,
    /// The relationship that places an occurrence.
    pub placements: FxHashMap<u32, Record<'a>>,
    /// The relationships that name a representation and place no occurrence.
    pub related: FxHashMap<u32, Vec<Record<'a>>>,
}

/// The two representations of a relationship, and its transformation if it has one.
pub fn relation(record: Record) -> Result<([Record; 2], Option<Record>)> {
    let [first, second] = record.part(b"REPRESENTATION_RELATIONSHIP").unwrap_or(record).args_from(2)?;
    let with = record.part(b"REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION");
    let transformation = with.map(|part| part.arg(if record.kind.is_empty() { 0 } else { 4 })?.record()).transpose()?;
    Ok(([first.record()?, second.record()?], transformation))
}

pub fn is_product(record: Record) -> bool {
    matches!(record.kind, b"PRODUCT_DEFINITION" | b"PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS")
}

impl<'a> Ties<'a> {
    /// Also returns the products that no other uses, in the order of the file.
    pub fn read(file: &'a File<'a>) -> Result<(Self, Vec<Record<'a>>)> {
        let (mut ties, mut products) = (Self::default(), Vec::new());
        for record in file.listed(Listed::Definition).filter(|record| record.kind.starts_with(b"SHAPE")) {
            let [property, representation] = record.args()?;
            if property.record()?.kind == b"PRODUCT_DEFINITION_SHAPE" && !representation.is_unset() {
                let (subject, representation) = (property.record()?.arg(2)?.record()?, representation.record()?);
                ties.shapes.entry(subject.start).or_default().push(representation);
                if is_product(subject) {
                    ties.owners.entry(representation.start).or_insert(subject);
                    products.push(subject);
                }
            }
        }
        let (mut used, mut placing) = (FxHashSet::default(), FxHashSet::default());
        for record in file.listed(Listed::Occurrence) {
            let [parent, child] = record.args_from(3)?;
            ties.occurrences.entry(parent.record()?.start).or_default().push(record);
            used.insert(child.record()?.start);
            products.push(parent.record()?);
        }
        for record in file.listed(Listed::OccurrencePlacement) {
            let [relationship, shape] = record.args()?;
            ties.placements.insert(shape.record()?.arg(2)?.record()?.start, relationship.record()?);
            placing.insert(relationship.record()?.start);
        }
        for record in file.listed(Listed::Relationship).filter(|record| !placing.contains(&record.start)) {
            if record.part(b"SHAPE_REPRESENTATION_RELATIONSHIP").is_some() {
                relation(record)?.0.iter().for_each(|end| ties.related.entry(end.start).or_default().push(record));
            }
        }
        // Those in use come last, so that a circle of products is still met and refused.
        products.sort_by_key(|product| (used.contains(&product.start), product.start));
        Ok((ties, products))
    }
}
