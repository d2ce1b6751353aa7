//! The graph of products, held to the limits, with an account of what it leaves out.

use std::ops::Range;

use assetbuild_geometry::{Body, DEEPEST_NESTING, MOST_INSTANCES, Siblings};
use rustc_hash::FxHashSet;

use super::alternatives::MeshedItems;
use super::documents::Document;
use super::node::{Child, Graph, Item};
use crate::error::{Fault, Result};
use crate::syntax::{File, Listed};

pub struct Structure<'a> {
    /// Each once, however often it is placed.
    pub items: Vec<Item<'a>>,
    pub warnings: Vec<String>,
    pub(super) graph: Graph<'a>,
    /// For each node, the leaves with bodies that it expands to.
    pub(super) leaves: Vec<usize>,
}

/// The first few names, and how many more there are.
fn some_of(names: &[String]) -> String {
    let rest = if names.len() > 3 { format!(" and {} more", names.len() - 3) } else { String::new() };
    names[..names.len().min(3)].join(", ") + &rest
}

impl<'a> Structure<'a> {
    pub fn read(file: &'a File<'a>, fallback_unit: Option<f64>) -> Result<Self> {
        let mut graph = Graph::read(file, fallback_unit)?;
        let (mut leaves, mut depths) = (Vec::<usize>::new(), Vec::<usize>::new());
        for node in &graph.nodes {
            leaves.push(
                node.children
                    .iter()
                    .fold(usize::from(!node.items.is_empty() || node.document.is_some()), |sum, child| {
                        sum.saturating_add(leaves[child.node])
                    }),
            );
            depths.push(node.children.iter().map(|child| depths[child.node] + 1).max().unwrap_or(0));
        }
        let total = graph.roots.iter().fold(0usize, |sum, &root| sum.saturating_add(leaves[root]));
        if total > MOST_INSTANCES || depths.iter().any(|&depth| depth > DEEPEST_NESTING) {
            return Err(too_large());
        }

        let mut warnings = Vec::new();
        if !graph.unplaced.is_empty() {
            warnings.push(format!("no placement is given for {}; taken as at the origin", some_of(&graph.unplaced)));
        }
        warnings.extend(omissions(file, &graph)?);
        for node in &mut graph.nodes {
            // Siblings of one name are numbered, so that a path names one occurrence.
            let mut names = Siblings::default();
            let is_alone = node.children.len() == 1;
            for child in node.children.iter_mut().filter(|child| !(is_alone && child.name.is_empty())) {
                child.name = names.unique(&child.name);
            }
        }
        Ok(Self { items: std::mem::take(&mut graph.items), warnings, graph, leaves })
    }

    /// The files that hold the geometry of products, each with its node.
    pub fn documents(&self) -> impl Iterator<Item = (usize, &Document<'a>)> {
        self.graph.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.document.as_ref()?)))
    }

    /// Whether a product has several shapes, or triangles beside a solid. Those are compared by their meshes.
    pub fn may_have_alternatives(&self) -> bool {
        let differ = |pair: &[usize]| self.items[pair[0]].shape.start != self.items[pair[1]].shape.start;
        self.items.iter().any(|item| item.is_beside_solid)
            || self.graph.nodes.iter().any(|node| node.items.windows(2).any(differ))
    }

    /// Leaves each product with one rendering of each of its bodies.
    pub fn drop_alternatives(&mut self, bodies: &[Body], bodies_of_item: &[Range<u32>]) {
        let meshed = MeshedItems { items: &self.items, bodies_of_item, bodies };
        let mut dropped = Vec::new();
        for node in &mut self.graph.nodes {
            meshed.drop_tessellated_copies(&mut node.items);
            for shape in meshed.drop_alternative_shapes(&mut node.items) {
                dropped.push(format!("{shape} of \"{}\"", node.name));
            }
        }
        if !dropped.is_empty() {
            let names = some_of(&dropped);
            self.warnings.push(format!("shapes that stand for another of the same part are left out: {names}"));
        }
    }
}

pub fn too_large() -> Fault {
    let cause = format!("its assembly exceeds the limit of {MOST_INSTANCES} placed parts or {DEEPEST_NESTING} levels");
    Fault::new(None, cause).remedy("export its sub-assemblies one by one")
}

/// A warning for each kind of thing that the file has and the assembly lacks.
fn omissions(file: &File, graph: &Graph) -> Result<Vec<String>> {
    let is_empty = |child: &&Child| graph.nodes[child.node].is_empty() && !graph.nodes[child.node].has_hidden_items;
    let children = graph.nodes.iter().flat_map(|node| &node.children);
    let empty: Vec<String> = children.filter(is_empty).map(|child| format!("\"{}\"", child.name)).collect();
    let followed: FxHashSet<u32> =
        graph.nodes.iter().filter_map(|node| Some(node.document.as_ref()?.record.start)).collect();
    if !empty.is_empty()
        && let Some(external) = file.listed(Listed::ExternalFile).find(|file| !followed.contains(&file.start))
    {
        let cause = format!("names another file, and this one has no geometry for {}", some_of(&empty));
        return Err(external.fault(cause).remedy("export the assembly as one file, or each of its parts as STEP"));
    }
    let is_stray = |start: u32| !graph.item_of.contains_key(&start) && !graph.left_hidden.contains_key(&start);
    let strays = file.listed(Listed::Solid).filter(|solid| is_stray(solid.start)).map(|solid| solid.label()).collect();
    let hidden = graph.left_hidden.values().map(|name| format!("\"{name}\"")).collect();
    let kinds: [(&str, Vec<String>); 3] = [
        ("solids that belong to no product", strays),
        ("hidden bodies", hidden),
        ("components with no geometry", empty),
    ];
    let found = kinds.iter().filter(|(_, names)| !names.is_empty());
    Ok(found.map(|(kind, names)| format!("{kind} are left out: {}", some_of(names))).collect())
}
