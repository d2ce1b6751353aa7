//! Reads a file, and the files that it names, into one assembly.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use assetbuild_geometry::rounds::rounds;
use assetbuild_geometry::{Body, Form, Instance, MOST_INSTANCES};
use rayon::prelude::*;

use crate::brep::{self, Budget, Fineness, Meshed};
use crate::error::{Error, Fault, Result};
use crate::product::{self, Contents, Document, Item, ItemKind, Palette, Structure};
use crate::references::{SideFiles, resolve};
use crate::syntax::File;
use crate::{Options, Reading, tessellated};

/// A chain of files that each name the next may be this long.
const LONGEST_CHAIN: usize = 32;
/// Each leaf is held once for every file above it, and all files together may hold this many.
const MOST_LEAVES_HELD: usize = 4 * MOST_INSTANCES;
/// With more solids that cannot be read, the whole file is refused.
const MOST_REFUSED: usize = 100;

pub struct Reader<'a> {
    options: &'a Options,
    side_files: &'a SideFiles,
    budget: Budget,
    /// It has the bodies of every file so far, and no instances.
    reading: Reading,
    /// The leaves of each side file that was read.
    leaves: BTreeMap<String, Rc<Vec<Instance>>>,
    leaves_held: usize,
    /// How many solids could not be read.
    refused: usize,
    /// The side files that lead to the one being read, which is last.
    chain: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a Options, side_files: &'a SideFiles) -> Self {
        Self {
            options,
            side_files,
            budget: Budget::default(),
            reading: Reading::default(),
            leaves: BTreeMap::new(),
            leaves_held: 0,
            refused: 0,
            chain: Vec::new(),
        }
    }

    pub fn read(mut self, bytes: &[u8]) -> std::result::Result<Reading, Error> {
        self.reading.assembly.instances = self.leaves_of(bytes)?;
        for values in [&mut self.reading.units, &mut self.reading.densities] {
            values.sort_by(f64::total_cmp);
            values.dedup();
        }
        Ok(self.reading)
    }

    fn leaves_of(&mut self, bytes: &[u8]) -> std::result::Result<Vec<Instance>, Error> {
        File::index(bytes).and_then(|file| self.read_indexed(&file)).map_err(|fault| fault.locate(bytes))
    }

    fn read_indexed(&mut self, file: &File) -> Result<Vec<Instance>> {
        let mut structure = Structure::read(file, self.options.unit)?;
        let palette = if self.options.colors { Palette::read(file) } else { Palette::default() };
        let mut external = BTreeMap::new();
        for (node, document) in structure.documents() {
            external.insert(node, self.follow(document)?);
        }
        let bodies_of_item = self.add_bodies(file, &mut structure, &palette)?;
        let bodies = &mut self.reading.assembly.bodies;
        structure.drop_alternatives(bodies, &bodies_of_item);
        let contents = Contents { bodies_of_item, external };
        let leaves = product::instances(&structure, &contents, &palette, bodies)?;

        let mut warnings = std::mem::take(&mut structure.warnings);
        warnings.extend(product::compare_volumes(file, &structure, bodies, &contents));
        warnings.extend(file.doubtful_name_warning());
        warnings.extend(file.unread_records_warning());
        let place = self.place();
        self.reading.warnings.extend(warnings.iter().map(|warning| format!("{place}{warning}")));
        self.reading.units.extend(structure.items.iter().map(|item| item.units.length));
        self.reading.densities.extend(product::stated_densities(file));
        Ok(leaves)
    }

    /// What a message about a side file starts with.
    fn place(&self) -> String {
        self.chain.last().map(|path| format!("in \"{path}\": ")).unwrap_or_default()
    }

    /// The leaves of the file that a document names.
    fn follow(&mut self, document: &Document) -> Result<Rc<Vec<Instance>>> {
        let path = resolve(self.chain.last().map_or("", String::as_str), &document.name);
        if let Some(known) = self.leaves.get(&path) {
            return Ok(known.clone());
        }
        let fault = |why: &str| document.record.fault(format!("names the file \"{path}\", {why}"));
        let beyond_limit = |limit: String| {
            fault(&format!("which exceeds the limit of {limit}")).remedy("export the assembly as one file")
        };
        let Some(Some(bytes)) = self.side_files.get(&path) else {
            return Err(fault("which cannot be read from the assembly's folder")
                .remedy("put that file in the assembly's folder, or export the assembly as one file"));
        };
        if self.chain.contains(&path) {
            return Err(fault("which contains itself"));
        }
        if self.chain.len() >= LONGEST_CHAIN {
            return Err(beyond_limit(format!("{LONGEST_CHAIN} files in a chain")));
        }
        self.chain.push(path.clone());
        let within = |error: Error| Fault::new(None, format!("in \"{path}\": {}", error.cause)).remedy(error.remedy);
        let leaves = Rc::new(self.leaves_of(bytes).map_err(within)?);
        self.chain.pop();
        self.leaves_held += leaves.len();
        if self.leaves_held > MOST_LEAVES_HELD {
            return Err(beyond_limit(format!("{MOST_LEAVES_HELD} placed parts in all files together")));
        }
        if leaves.is_empty() {
            self.reading.warnings.push(format!("\"{path}\" has no geometry, so it is left out"));
        }
        self.leaves.insert(path, leaves.clone());
        Ok(leaves)
    }

    /// Meshes the items, and returns the bodies of each.
    fn add_bodies(&mut self, file: &File, structure: &mut Structure, palette: &Palette) -> Result<Vec<Range<u32>>> {
        let mut fineness = self.options.fineness;
        if structure.may_have_alternatives() {
            fineness = fineness.or(Some(Fineness::COARSE));
        }
        let items = &structure.items;
        let budget = &self.budget;
        let mesh = |item: &Item| match item.kind {
            ItemKind::Tessellated if item.is_beside_solid => Ok(mesh_beside_solid(item, palette)),
            ItemKind::Tessellated => tessellated::read(item, palette),
            ItemKind::Solid | ItemKind::Sheet => brep::read(item, palette, fineness, budget),
        };
        // Collected whole, so that the fault reported does not depend on which thread met one first.
        let meshed: Vec<Result<Meshed>> = items.par_iter().map(mesh).collect();

        let mut bodies_of_item = Vec::new();
        for (item, meshed) in items.iter().zip(meshed) {
            let meshed = meshed.map_err(|fault| fault.within(&item.name))?;
            let mut fault = None;
            if let Some(refusal) = meshed.fault {
                self.refused += 1;
                if self.refused > MOST_REFUSED {
                    return Err(refusal.within(&item.name));
                }
                fault = Some(format!("{}{}", self.place(), file.locate(refusal.within(&item.name)).cause));
            }
            let assembly = &mut self.reading.assembly;
            let first = assembly.bodies.len() as u32;
            for (index, form) in meshed.forms.into_iter().enumerate() {
                let mut body = Body { chord_error: meshed.chord_error, ..Body::new(item.name.clone(), form) };
                body.fault = fault.take();
                if self.options.rounds
                    && let Some(cylinders) = meshed.cylinders.get(index)
                {
                    body.rounds = rounds(body.mesh(), cylinders);
                }
                assembly.bodies.push(body);
            }
            bodies_of_item.push(first..assembly.bodies.len() as u32);
            assembly.chord_error = assembly.chord_error.max(meshed.chord_error);
            structure.warnings.extend(meshed.warnings.iter().map(|warning| format!("\"{}\" {warning}", item.name)));
        }
        Ok(bodies_of_item)
    }
}

/// Triangles beside an exact solid are most often a copy of it, so a flaw in them never costs the file.
fn mesh_beside_solid(item: &Item, palette: &Palette) -> Meshed {
    let mut meshed = Meshed::default();
    let names_its_original =
        item.record.kind.starts_with(b"TESSELLATED") && item.record.arg(2).is_ok_and(|original| !original.is_unset());
    if names_its_original {
        return meshed;
    }
    match tessellated::read(item, palette) {
        Ok(read) => {
            for form in read.forms {
                meshed.forms.push(if let Form::Open { mesh, .. } = form { Form::Sheet(mesh) } else { form });
            }
        }
        Err(_) => meshed
            .warnings
            .push(format!("has triangles that cannot be read ({}), which are left out", item.record.label())),
    }
    meshed
}
