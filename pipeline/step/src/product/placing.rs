//! Expands the graph of products into placed leaves.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use assetbuild_geometry::{Affine, Body, Color, Instance, MOST_INSTANCES};

use super::structure::too_large;
use super::{Palette, Structure};
use crate::error::{Fault, Result};

/// What the nodes of one file hold, once it is meshed and the files that it names are read.
pub struct Contents {
    pub bodies_of_item: Vec<Range<u32>>,
    /// By node, the leaves of the file that it names.
    pub external: BTreeMap<usize, Rc<Vec<Instance>>>,
}

struct Expansion<'a> {
    structure: &'a Structure<'a>,
    contents: &'a Contents,
    palette: &'a Palette,
    bodies: &'a mut Vec<Body>,
    /// The copy of a body in each colour that an occurrence gives it.
    painted: BTreeMap<(u32, [u8; 4]), u32>,
    /// The names and the marks of the occurrences above the node being expanded.
    path: Vec<String>,
    marks: Vec<u32>,
    instances: Vec<Instance>,
}

/// Adds to `bodies` a copy of each that an occurrence paints in a colour of its own.
pub fn instances(
    structure: &Structure,
    contents: &Contents,
    palette: &Palette,
    bodies: &mut Vec<Body>,
) -> Result<Vec<Instance>> {
    let mut expansion = Expansion {
        structure,
        contents,
        palette,
        bodies,
        painted: BTreeMap::new(),
        path: Vec::new(),
        marks: Vec::new(),
        instances: Vec::new(),
    };
    for &root in &structure.graph.roots {
        expansion.path = vec![structure.graph.nodes[root].name.clone()];
        expansion.expand(root, Affine::IDENTITY)?;
    }
    if !expansion.instances.iter().all(|instance| instance.placement.is_finite()) {
        return Err(Fault::new(None, "its placements multiply to no usable scale"));
    }
    Ok(expansion.instances)
}

impl Expansion<'_> {
    fn expand(&mut self, index: usize, placement: Affine) -> Result<()> {
        let structure = self.structure;
        let node = &structure.graph.nodes[index];
        let mut bodies = Vec::new();
        for &item in &node.items {
            let color = self.palette.of_occurrence(structure.items[item].record, &self.marks);
            for body in self.contents.bodies_of_item[item].clone() {
                bodies.push(color.map_or(body, |color| self.painted_copy(body, color)));
            }
        }
        if !bodies.is_empty() {
            self.instances.push(Instance { path: self.named_path().collect(), placement, bodies });
        }
        if let Some(leaves) = self.contents.external.get(&index) {
            self.graft(leaves, placement)?;
        }
        for child in node.children.iter().filter(|child| structure.leaves[child.node] > 0) {
            let marks_above = self.marks.len();
            self.marks.extend(&child.marks);
            self.path.push(child.name.clone());
            self.expand(child.node, placement * child.placement)?;
            self.path.pop();
            self.marks.truncate(marks_above);
        }
        Ok(())
    }

    fn named_path(&self) -> impl Iterator<Item = String> {
        self.path.iter().filter(|name| !name.is_empty()).cloned()
    }

    /// Places the leaves of another file.
    fn graft(&mut self, leaves: &[Instance], placement: Affine) -> Result<()> {
        if self.instances.len() + leaves.len() > MOST_INSTANCES {
            return Err(too_large());
        }
        // That file's one top product is the product that names it, which is in the path already.
        let has_one_top = leaves.windows(2).all(|pair| pair[0].path.first() == pair[1].path.first());
        for leaf in leaves {
            let below = leaf.path.iter().skip(usize::from(has_one_top)).cloned();
            let path = self.named_path().chain(below).collect();
            self.instances.push(Instance { path, placement: placement * leaf.placement, bodies: leaf.bodies.clone() });
        }
        Ok(())
    }

    fn painted_copy(&mut self, body: u32, color: Color) -> u32 {
        *self.painted.entry((body, color.0)).or_insert_with(|| {
            let mut copy = self.bodies[body as usize].clone();
            copy.paint(color);
            self.bodies.push(copy);
            self.bodies.len() as u32 - 1
        })
    }
}
