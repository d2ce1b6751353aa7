//! Reads products and representations into a graph of nodes, each holding bodies and placed nodes.

use std::collections::BTreeMap;

use assetbuild_geometry::{Affine, DEEPEST_NESTING};
use rustc_hash::{FxHashMap, FxHashSet};

use super::documents::{Document, step_documents};
use super::hidden::{hidden_records, list_at};
use super::ties::{Ties, is_product, relation};
use crate::error::Result;
use crate::shape::placement;
use crate::syntax::{File, Listed, Record};
use crate::units::Units;

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Solid,
    Sheet,
    Tessellated,
}

/// A record that holds a body.
pub struct Item<'a> {
    pub record: Record<'a>,
    pub representation: Record<'a>,
    /// The one of its product's own representations that leads to it.
    pub shape: Record<'a>,
    pub kind: ItemKind,
    /// It is tessellated, and its product has exact solids too.
    pub is_beside_solid: bool,
    pub name: String,
    pub units: Units,
}

/// A product, or a representation that belongs to none.
#[derive(Default)]
pub struct Node<'a> {
    pub name: String,
    pub items: Vec<usize>,
    pub children: Vec<Child>,
    /// The file that holds its geometry, if this one holds none.
    pub document: Option<Document<'a>>,
    pub has_hidden_items: bool,
}

impl Node<'_> {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.children.is_empty() && self.document.is_none()
    }
}

/// An occurrence of one node in another.
pub struct Child {
    pub name: String,
    pub placement: Affine,
    /// It comes before its parent in the graph.
    pub node: usize,
    /// The offsets of the records by which a style may name this occurrence.
    pub marks: Vec<u32>,
}

pub struct Graph<'a> {
    pub items: Vec<Item<'a>>,
    pub nodes: Vec<Node<'a>>,
    pub roots: Vec<usize>,
    /// By the offset of the record. `None` while the node is being read.
    pub node_of: FxHashMap<u32, Option<usize>>,
    pub item_of: FxHashMap<u32, usize>,
    /// Occurrences that have bodies and no placement.
    pub unplaced: Vec<String>,
    /// The names of the hidden items that were left out, by the offset of the record.
    pub left_hidden: BTreeMap<u32, String>,
    hidden: FxHashSet<u32>,
    documents: BTreeMap<u32, Document<'a>>,
    /// The items of the representations that placements relate.
    members: FxHashMap<u32, FxHashSet<u32>>,
    units: FxHashMap<u32, Units>,
    fallback_unit: Option<f64>,
}

fn product_name(definition: Record) -> Result<String> {
    let [id, name] = definition.arg(2)?.record()?.arg(2)?.record()?.args()?;
    Ok(Some(name.name()).filter(|name| !name.is_empty()).unwrap_or_else(|| id.name()))
}

/// The occurrence's name, unless it is one that the exporter made up.
fn occurrence_name(occurrence: Record) -> Option<String> {
    let name = occurrence.arg(1).ok()?.name();
    let lower = name.to_lowercase();
    let is_generic = ["nauo", "=>", "next assembly", "next_assembly"].iter().any(|start| lower.starts_with(start));
    (!is_generic && name.chars().any(char::is_alphabetic)).then_some(name)
}

impl<'a> Graph<'a> {
    pub fn read(file: &'a File<'a>, fallback_unit: Option<f64>) -> Result<Self> {
        let graph = Self::read_without(file, fallback_unit, hidden_records(file))?;
        let has_solid = graph.items.iter().any(|item| item.kind != ItemKind::Sheet);
        if has_solid || graph.left_hidden.is_empty() {
            return Ok(graph);
        }
        // Whoever exports nothing but hidden bodies means those.
        Self::read_without(file, fallback_unit, FxHashSet::default())
    }

    fn read_without(file: &'a File<'a>, fallback_unit: Option<f64>, hidden: FxHashSet<u32>) -> Result<Self> {
        let (ties, products) = Ties::read(file)?;
        let mut graph = Self {
            items: Vec::new(),
            nodes: Vec::new(),
            roots: Vec::new(),
            node_of: Default::default(),
            item_of: Default::default(),
            unplaced: Vec::new(),
            left_hidden: BTreeMap::new(),
            hidden,
            documents: step_documents(file),
            members: Default::default(),
            units: Default::default(),
            fallback_unit,
        };
        graph.add_roots(&ties, products)?;
        if graph.items.is_empty() && graph.nodes.iter().all(|node| node.document.is_none()) {
            graph.add_roots(
                &ties,
                file.listed(Listed::Representation).filter(|shape| !ties.owners.contains_key(&shape.start)).collect(),
            )?;
        }
        let placed: FxHashSet<usize> =
            graph.nodes.iter().flat_map(|node| node.children.iter().map(|child| child.node)).collect();
        graph.roots.retain(|root| !placed.contains(root));
        Ok(graph)
    }

    fn add_roots(&mut self, ties: &Ties<'a>, records: Vec<Record<'a>>) -> Result<()> {
        for record in records {
            if !self.node_of.contains_key(&record.start) {
                let root = self.node(ties, record, 0)?;
                self.roots.push(root);
            }
        }
        Ok(())
    }

    fn units(&mut self, representation: Record) -> Result<Units> {
        let context = representation.part(b"REPRESENTATION").unwrap_or(representation).arg(2)?.record()?;
        if !self.units.contains_key(&context.start) {
            self.units.insert(context.start, Units::of_context(context, self.fallback_unit)?);
        }
        Ok(self.units[&context.start])
    }

    fn node(&mut self, ties: &Ties<'a>, record: Record<'a>, depth: usize) -> Result<usize> {
        match self.node_of.get(&record.start) {
            Some(Some(node)) => return Ok(*node),
            Some(None) => return Err(record.fault("is an assembly that contains itself")),
            None if depth > DEEPEST_NESTING => {
                return Err(record.fault(format!("is nested deeper than the limit of {DEEPEST_NESTING}")));
            }
            None => self.node_of.insert(record.start, None),
        };
        let (name, mut shapes) = match is_product(record) {
            true => {
                (product_name(record).unwrap_or_default(), ties.shapes.get(&record.start).cloned().unwrap_or_default())
            }
            false => (record.name(), vec![record]),
        };
        let mut node = Node { name, ..Node::default() };
        let owner = |shape: Record<'a>| ties.owners.get(&shape.start).copied().unwrap_or(shape);
        // What the representations place by themselves, each with the record that does it.
        let mut mapped: Vec<(Record, Affine, usize)> = Vec::new();
        let mut seen: FxHashSet<u32> = shapes.iter().map(|shape| shape.start).collect();
        // For each of the shapes, the product's own representation that led to it.
        let mut origins = shapes.clone();
        let mut next = 0;
        while let Some(&shape) = shapes.get(next) {
            let origin = origins[next];
            next += 1;
            for &relationship in ties.related.get(&shape.start).into_iter().flatten() {
                let ([first, second], transformation) = relation(relationship)?;
                let other = if first.start == shape.start { second } else { first };
                let is_foreign = ties.owners.contains_key(&other.start);
                if transformation.is_some() && second.start == shape.start {
                    mapped.push((
                        relationship,
                        self.transformation(relationship)?,
                        self.node(ties, owner(other), depth + 1)?,
                    ));
                } else if transformation.is_none() && !is_foreign && seen.insert(other.start) {
                    shapes.push(other);
                    origins.push(origin);
                    self.node_of.entry(other.start).or_insert(Some(usize::MAX));
                }
            }
            for item in shape.part(b"REPRESENTATION").unwrap_or(shape).arg(1)?.records()? {
                if item.kind == b"MAPPED_ITEM" && seen.insert(item.start) {
                    let (source, placement) = self.mapping(item, shape)?;
                    mapped.push((item, placement, self.node(ties, owner(source), depth + 1)?));
                } else if let Some(kind) = item_kind(item)?
                    && seen.insert(item.start)
                {
                    if [item, shape, origin].iter().any(|record| self.hidden.contains(&record.start)) {
                        self.left_hidden.insert(item.start, item_name(item, &node.name));
                        node.has_hidden_items = true;
                    } else {
                        node.items.push(self.item(item, [shape, origin], kind, &node.name)?);
                    }
                }
            }
        }
        if node.items.iter().any(|&item| self.items[item].kind == ItemKind::Solid) {
            for &item in &node.items {
                self.items[item].is_beside_solid = self.items[item].kind == ItemKind::Tessellated;
            }
        }
        self.add_occurrences(ties, record, &mut node, mapped, depth)?;
        if node.is_empty() && !node.has_hidden_items {
            node.document = self.documents.get(&record.start).cloned();
        }
        self.nodes.push(node);
        self.node_of.insert(record.start, Some(self.nodes.len() - 1));
        Ok(self.nodes.len() - 1)
    }

    fn add_occurrences(
        &mut self,
        ties: &Ties<'a>,
        product: Record,
        node: &mut Node,
        mapped: Vec<(Record, Affine, usize)>,
        depth: usize,
    ) -> Result<()> {
        // Many programs state an occurrence twice, once by each means.
        let mut spare: BTreeMap<usize, Vec<(Record, Affine)>> = BTreeMap::new();
        mapped
            .into_iter()
            .rev()
            .for_each(|(record, placement, child)| spare.entry(child).or_default().push((record, placement)));
        for &occurrence in ties.occurrences.get(&product.start).into_iter().flatten() {
            let definition = occurrence.arg(4)?.record()?;
            let child = self.node(ties, definition, depth + 1)?;
            let name = occurrence_name(occurrence).unwrap_or_else(|| self.nodes[child].name.clone());
            let twin = spare.get_mut(&child).and_then(Vec::pop);
            let mut marks = vec![occurrence.start];
            marks.extend(twin.map(|(record, _)| record.start));
            marks.extend(ties.placements.get(&occurrence.start).map(|relationship| relationship.start));
            marks.extend(ties.shapes.get(&occurrence.start).into_iter().flatten().map(|shape| shape.start));
            let placement = match ties.placements.get(&occurrence.start) {
                Some(&relationship) => {
                    let owners =
                        relation(relationship)?.0.map(|shape| ties.owners.get(&shape.start).map(|owner| owner.start));
                    let is_backward = owners[0] == Some(product.start) || owners[1] == Some(definition.start);
                    Some(
                        self.transformation(relationship)
                            .map(|forward| if is_backward { forward.inverse() } else { forward })?,
                    )
                }
                None if twin.is_some() => twin.map(|(_, placement)| placement),
                None => self.own_mapping(ties, occurrence)?,
            };
            if placement.is_none() && !self.nodes[child].is_empty() {
                self.unplaced.push(format!("\"{name}\" ({})", occurrence.label()));
            }
            node.children.push(Child { name, placement: placement.unwrap_or_default(), node: child, marks });
        }
        for (child, rest) in spare.into_iter().filter(|&(child, _)| child != usize::MAX) {
            let name = |record: Record| {
                Some(record.name()).filter(|name| !name.is_empty()).unwrap_or_else(|| self.nodes[child].name.clone())
            };
            for (record, placement) in rest.into_iter().rev() {
                node.children.push(Child { name: name(record), placement, node: child, marks: vec![record.start] });
            }
        }
        Ok(())
    }

    /// The placement that an occurrence holds in a representation of its own.
    fn own_mapping(&mut self, ties: &Ties<'a>, occurrence: Record) -> Result<Option<Affine>> {
        for &shape in ties.shapes.get(&occurrence.start).into_iter().flatten() {
            if let Some(item) = shape.arg(1)?.records()?.into_iter().find(|item| item.kind == b"MAPPED_ITEM") {
                return Ok(Some(self.mapping(item, shape)?.1));
            }
        }
        Ok(None)
    }

    /// From the first representation of a relationship to the second.
    fn transformation(&mut self, relationship: Record) -> Result<Affine> {
        let ([first, second], Some(transformation)) = relation(relationship)? else { return Ok(Affine::IDENTITY) };
        if transformation.kind != b"ITEM_DEFINED_TRANSFORMATION" {
            return placement(transformation, self.units(second)?);
        }
        let [from, to] = transformation.args_from(2)?;
        let mut from = from.record()?;
        let mut to = to.record()?;
        // Some programs write the frames in the other order, which shows in the representations that hold them.
        let is_as_written = self.holds(first, from) && self.holds(second, to);
        if !is_as_written && self.holds(second, from) && self.holds(first, to) {
            std::mem::swap(&mut from, &mut to);
        }
        Ok(placement(to, self.units(second)?)? * placement(from, self.units(first)?)?.inverse())
    }

    fn holds(&mut self, representation: Record, item: Record) -> bool {
        let listing = representation.part(b"REPRESENTATION").unwrap_or(representation);
        let read = || list_at(listing, 1).map(|member| member.start).collect();
        self.members.entry(representation.start).or_insert_with(read).contains(&item.start)
    }

    /// What a mapped item of `shape` shows, and where.
    fn mapping(&mut self, item: Record<'a>, shape: Record) -> Result<(Record<'a>, Affine)> {
        let [_, map, target] = item.args()?;
        let [origin, source] = map.record()?.args()?;
        let from = placement(origin.record()?, self.units(source.record()?)?)?;
        Ok((source.record()?, placement(target.record()?, self.units(shape)?)? * from.inverse()))
    }

    fn item(
        &mut self,
        record: Record<'a>,
        [representation, shape]: [Record<'a>; 2],
        kind: ItemKind,
        product: &str,
    ) -> Result<usize> {
        if !self.item_of.contains_key(&record.start) {
            let name = item_name(record, product);
            let units = self.units(representation)?;
            self.items.push(Item { record, representation, shape, kind, is_beside_solid: false, name, units });
            self.item_of.insert(record.start, self.items.len() - 1);
        }
        Ok(self.item_of[&record.start])
    }
}

fn item_name(record: Record, product: &str) -> String {
    [record.name(), product.into(), record.label()].into_iter().find(|name| !name.is_empty()).unwrap_or_default()
}

pub fn item_kind(record: Record) -> Result<Option<ItemKind>> {
    for part in record.parts() {
        return Ok(Some(match part.kind {
            b"MANIFOLD_SOLID_BREP" | b"BREP_WITH_VOIDS" | b"FACETED_BREP" => ItemKind::Solid,
            b"SHELL_BASED_SURFACE_MODEL" | b"FACE_BASED_SURFACE_MODEL" => ItemKind::Sheet,
            b"TESSELLATED_SOLID"
            | b"TESSELLATED_SHELL"
            | b"TRIANGULATED_SURFACE_SET"
            | b"COMPLEX_TRIANGULATED_SURFACE_SET" => ItemKind::Tessellated,
            kind if kind.ends_with(b"_SOLID") || kind.starts_with(b"SOLID_") && kind != b"SOLID_MODEL" => {
                return Err(record.unexpected("a solid").remedy("export the file again with solids as B-rep geometry"));
            }
            _ => continue,
        }));
    }
    Ok(None)
}
