//! Gives every mesh of every part a name and an index. Parts with equal meshes share them.

use std::collections::BTreeMap;
use std::ops::Range;

use assetbuild_geometry::collision::Method;
use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Mesh, Placed, Pose};
use assetbuild_model::{Assets, Diagnostic, Geometry, MeshAsset, MeshRole, Names};
use assetbuild_recipe::{Collision, CollisionSettings, Fitting, Origin, Recipe};

use super::report::VisualReport;
use crate::collision::{Colliders, CollisionReport, fit};
use crate::parts::{Results, collision_uses};
use crate::runner::Stage;
use crate::visual::Drawing;

#[derive(Default)]
pub struct Catalog {
    pub assets: Assets,
    /// By part: its meshes among the assets, and their figures.
    pub visuals: BTreeMap<usize, (Range<usize>, VisualReport)>,
    pub colliders: BTreeMap<usize, Cover>,
    /// By link, for those that have one budget of hulls.
    pub budgets: BTreeMap<usize, Cover>,
    names: Names,
}

/// The colliders of a part or a link, in its frame.
#[derive(Clone)]
pub struct Cover {
    pub pieces: Vec<(Geometry, Pose)>,
    pub report: Option<CollisionReport>,
}

/// For a part that has no file to work on. A primitive is its own collider, unless another is asked for.
fn without_file(collision: &Collision) -> Colliders {
    let Fitting { settings, min_size, .. } = &collision.fitting;
    match &collision.origin {
        Some(Origin::Shape(shape)) if shape.longest_side() >= *min_size => {
            let is_other = matches!(settings.method, Method::Primitive(_) | Method::Shapes(_));
            let method = if is_other { settings.method.clone() } else { Method::Shapes(vec![(*shape).into()]) };
            if is_other || !settings.keep_clear.is_empty() {
                return fit(Placed::from(*shape).mesh(), &CollisionSettings { method, ..settings.clone() });
            }
            Colliders { hulls: Vec::new(), shapes: vec![(*shape).into()], report: Some(CollisionReport::exact()) }
        }
        _ => fit(Mesh::default(), settings),
    }
}

impl Catalog {
    pub fn new(recipe: &Recipe, results: &Results) -> Result<Self, Diagnostic> {
        let (mut catalog, mut drawn, mut fitted) = (Self::default(), BTreeMap::new(), BTreeMap::new());
        for (index, (part, [is_alone, _])) in recipe.parts.iter().zip(collision_uses(recipe)).enumerate() {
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
            } else if let Some(collision) = part.collision.as_ref().filter(|_| is_alone) {
                let entry = catalog.add_hulls(&part.name, without_file(collision));
                catalog.colliders.insert(index, entry);
            }
        }
        for (&link, done) in &results.budgets {
            let entry = catalog.add_hulls(&recipe.links[link].name, done.result()?);
            catalog.budgets.insert(link, entry);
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

    fn add_hulls(&mut self, owner: &str, colliders: Colliders) -> Cover {
        let named = |(index, mesh)| (format!("{owner}_hull_{index:02}"), Shaded { mesh, ..Shaded::default() });
        let hulls = self.add(MeshRole::Collision, (0usize..).zip(colliders.hulls).map(named));
        let shapes = colliders.shapes.iter().map(|placed| (Geometry::Shape(placed.shape), placed.pose));
        Cover {
            pieces: hulls.map(|mesh| (Geometry::Mesh(mesh), Pose::IDENTITY)).chain(shapes).collect(),
            report: colliders.report,
        }
    }
}
