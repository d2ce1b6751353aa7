//! Gives every mesh of every part a name and an index. Parts with equal meshes share them.

use std::collections::BTreeMap;
use std::ops::Range;

use assetbuild_geometry::visual::Shaded;
use assetbuild_model::{Assets, Diagnostic, MeshAsset, MeshRole, Names};
use assetbuild_recipe::Recipe;

use super::report::{CollisionReport, VisualReport};
use crate::collision::Colliders;
use crate::parts::Results;
use crate::runner::Stage;
use crate::visual::Drawing;

#[derive(Default)]
pub struct Catalog {
    pub assets: Assets,
    /// By part: its meshes among the assets, and their figures.
    pub visuals: BTreeMap<usize, (Range<usize>, VisualReport)>,
    pub colliders: BTreeMap<usize, (Range<usize>, CollisionReport)>,
    names: Names,
}

impl Catalog {
    pub fn new(recipe: &Recipe, results: &Results) -> Result<Self, Diagnostic> {
        let (mut catalog, mut drawn, mut fitted) = (Self::default(), BTreeMap::new(), BTreeMap::new());
        for (index, part) in recipe.parts.iter().enumerate() {
            let done = |stage: Stage| results.finished.get(&(index, stage)).map(|finished| &finished.done);
            if let Some((done, visual)) = done(Stage::Visual).zip(part.visual.as_ref()) {
                let first = *drawn.entry((done.digest(), visual.format as u8)).or_insert(index);
                let entry = match catalog.visuals.get(&first) {
                    Some(shared) => shared.clone(),
                    None => catalog.add_drawing(&part.name, done.result()?, MeshRole::Visual(visual.format)),
                };
                catalog.visuals.insert(index, entry);
            }
            if let Some(done) = done(Stage::Collision) {
                let entry = match catalog.colliders.get(fitted.entry(done.digest()).or_insert(index)) {
                    Some(shared) => shared.clone(),
                    None => catalog.add_hulls(&part.name, done.result()?),
                };
                catalog.colliders.insert(index, entry);
            }
        }
        Ok(catalog)
    }

    fn add(&mut self, role: MeshRole, meshes: impl Iterator<Item = (String, Shaded)>) -> Range<usize> {
        let first = self.assets.meshes.len();
        self.assets.meshes.extend(meshes.map(|(name, shaded)| MeshAsset {
            name: self.names.identifier(&name),
            role,
            shaded,
        }));
        first..self.assets.meshes.len()
    }

    fn add_drawing(&mut self, part: &str, mut drawing: Drawing, role: MeshRole) -> (Range<usize>, VisualReport) {
        let report = VisualReport::of(&drawing);
        for image in drawing.pieces.iter_mut().filter_map(|piece| piece.image.as_mut()) {
            let (images, wanted) = (&mut self.assets.images, &drawing.images[*image as usize]);
            *image = images.iter().position(|(_, known)| known == wanted).unwrap_or_else(|| {
                images.push((self.names.identifier(&format!("{part}_texture")), wanted.clone()));
                images.len() - 1
            }) as u32;
        }
        let is_alone = drawing.pieces.len() == 1;
        let name = |index: usize| if is_alone { part.to_owned() } else { format!("{part}_{index:02}") };
        (self.add(role, drawing.pieces.into_iter().enumerate().map(|(index, piece)| (name(index), piece))), report)
    }

    fn add_hulls(&mut self, part: &str, colliders: Colliders) -> (Range<usize>, CollisionReport) {
        let report = CollisionReport::of(&colliders);
        let named = |(index, mesh)| (format!("{part}_hull_{index:02}"), Shaded { mesh, ..Shaded::default() });
        (self.add(MeshRole::Collision, (0usize..).zip(colliders.hulls).map(named)), report)
    }
}
