//! Gives every mesh of every part a name and an index. Parts with equal meshes share them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use assetbuild_geometry::collision::Method;
use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Mesh, Mirror, Placed, Pose};
use assetbuild_model::{Assets, Diagnostic, Geometry, MeshAsset, MeshRole, Names};
use assetbuild_recipe::{Collision, CollisionSettings, Fitting, Origin, Placement, Recipe};

use super::report::VisualReport;
use crate::collision::{Colliders, CollisionReport, fit};
use crate::parts::Results;
use crate::runner::Stage;
use crate::tasks::collision_uses;
use crate::visual::Drawing;

#[derive(Default)]
pub struct Catalog {
    pub assets: Assets,
    /// By part: its meshes among the assets, and their figures.
    pub visuals: BTreeMap<usize, (Range<usize>, VisualReport)>,
    pub colliders: BTreeMap<usize, Cover>,
    /// By link, for those that have one budget of hulls.
    pub budgets: BTreeMap<usize, Cover>,
    /// By mesh, its mirror image, for the parts that are placed so.
    mirrored: BTreeMap<usize, usize>,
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
            Colliders {
                hulls: Vec::new(),
                concave: None,
                shapes: vec![(*shape).into()],
                report: Some(CollisionReport::exact()),
            }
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
        catalog.add_mirror_images(recipe);
        Ok(catalog)
    }

    /// A mesh that is only used mirrored is replaced by its image, so that no file is written for nothing.
    fn add_mirror_images(&mut self, recipe: &Recipe) {
        let mut uses = BTreeSet::new();
        for (link, placed) in recipe.links.iter().flat_map(|link| link.parts.iter().map(move |placed| (link, placed))) {
            let pieces = self
                .colliders
                .get(&placed.part)
                .filter(|_| link.budget.is_none())
                .into_iter()
                .flat_map(|cover| &cover.pieces);
            let hulls =
                pieces.filter_map(|(geometry, _)| if let Geometry::Mesh(mesh) = geometry { Some(*mesh) } else { None });
            let visuals = self.visuals.get(&placed.part).into_iter().flat_map(|(meshes, _)| meshes.clone());
            uses.extend(hulls.chain(visuals).map(|mesh| (mesh, placed.is_mirrored)));
        }
        for &(mesh, _) in uses.iter().filter(|(_, is_mirrored)| *is_mirrored) {
            let (meshes, MeshAsset { name, role, shaded, hull }) =
                (self.assets.meshes.len(), &self.assets.meshes[mesh]);
            let image = MeshAsset {
                name: self.names.identifier(&format!("{name}_mirrored")),
                role: *role,
                shaded: Mirror::OF_PARTS.shaded(shaded),
                hull: hull.clone().map(|mesh| Mirror::OF_PARTS.shaded(&Shaded { mesh, ..Shaded::default() }).mesh),
            };
            let is_needed = uses.contains(&(mesh, false));
            self.mirrored.insert(mesh, if is_needed { meshes } else { mesh });
            if is_needed { self.assets.meshes.push(image) } else { self.assets.meshes[mesh] = image }
        }
    }

    pub fn placed(&self, geometry: Geometry, placed: &Placement) -> Geometry {
        match geometry {
            Geometry::Mesh(mesh) if placed.is_mirrored => Geometry::Mesh(self.mirrored[&mesh]),
            _ => geometry,
        }
    }

    fn add(&mut self, role: MeshRole, meshes: impl Iterator<Item = (String, Shaded)>) -> Range<usize> {
        let first = self.assets.meshes.len();
        self.assets.meshes.extend(meshes.map(|(name, shaded)| MeshAsset {
            name: self.names.identifier(&name),
            role,
            shaded,
            hull: None,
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
        let is_kept = colliders.report.as_ref().is_some_and(CollisionReport::is_exact);
        let name =
            |index: usize| if is_kept { format!("{owner}_collision") } else { format!("{owner}_hull_{index:02}") };
        let named = |(index, mesh)| (name(index), Shaded { mesh, ..Shaded::default() });
        let hulls = self.add(MeshRole::Collision, (0usize..).zip(colliders.hulls).map(named));
        if let Some(mesh) = colliders.concave {
            let asset = &mut self.assets.meshes[hulls.start];
            asset.hull = Some(std::mem::replace(&mut asset.shaded.mesh, mesh));
        }
        let shapes = colliders.shapes.iter().map(|placed| (Geometry::Shape(placed.shape), placed.pose));
        Cover {
            pieces: hulls.map(|mesh| (Geometry::Mesh(mesh), Pose::IDENTITY)).chain(shapes).collect(),
            report: colliders.report,
        }
    }
}
