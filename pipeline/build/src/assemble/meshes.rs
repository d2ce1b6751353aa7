//! Gives every mesh of every part a name and an index. Parts with equal meshes share them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

use assetbuild_digest::Digest;
use assetbuild_geometry::collision::{Method, Primitive};
use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Image, Mesh, Mirror, Placed, Pose};
use assetbuild_manifest::VisualReport;
use assetbuild_model::{
    Assets, Diagnostic, Format, Geometry, MeshAsset, MeshFormat, MeshRole, MjcfAttributes, Names, OriginalMesh,
};
use assetbuild_parts::CollisionSettings;
use assetbuild_parts::collision::{Colliders, CollisionReport, fit};
use assetbuild_parts::visual::Drawing;
use assetbuild_recipe::{Collision, Fitting, Origin, Placement, Recipe, Source};

use crate::geometry::{Results, Shared, collider_uses, uses_own_colliders};
use crate::step::Stage;

#[derive(Default)]
pub(crate) struct MeshCatalog {
    pub assets: Assets,
    /// These two are by the part's index.
    pub visuals: BTreeMap<usize, DrawnPart>,
    pub colliders: BTreeMap<usize, Cover>,
    /// By the link's index, for the links that have one budget of hulls.
    pub budgets: BTreeMap<usize, Cover>,
    /// What came of each budget for the whole robot, with its hulls among the assets.
    pub shared: BTreeMap<Option<Format>, Shared>,
    /// From a mesh to its mirror image, for the parts that are placed mirrored.
    mirrored: BTreeMap<usize, usize>,
    names: Names,
}

#[derive(Clone)]
pub(crate) struct DrawnPart {
    /// Its meshes among the assets.
    pub meshes: Range<usize>,
    pub report: VisualReport,
}

/// The colliders of a part or a link, in its frame.
#[derive(Clone)]
pub(crate) struct Cover {
    pub pieces: Vec<(Geometry, Pose)>,
    pub report: Option<CollisionReport>,
}

/// The colliders of a part that has no file to work on. A primitive is its own, unless another is asked for.
fn colliders_without_file(collision: &Collision) -> Colliders {
    let Fitting { settings, min_size, .. } = &collision.fitting;
    let shape = match collision.origin {
        Some(Origin::Shape(shape)) if shape.longest_side() >= *min_size => Placed::from(shape),
        _ => return fit(Mesh::default(), settings),
    };
    let is_other_kind =
        matches!(settings.method, Method::Primitives(kinds) if !kinds.contains(Primitive::of(&shape.shape)));
    if is_other_kind || matches!(settings.method, Method::Primitive(_) | Method::Shapes(_)) {
        return fit(shape.mesh(), settings);
    }
    if !settings.keep_clear.is_empty() {
        // Fitting the shape to itself measures how far it reaches into what is to stay clear.
        return fit(shape.mesh(), &CollisionSettings { method: Method::Shapes(vec![shape]), ..settings.clone() });
    }
    Colliders { hulls: Vec::new(), concave: None, shapes: vec![shape], report: Some(CollisionReport::exact()) }
}

/// What tells one original mesh from another that has the same hull.
type OriginalKey<'a> = (&'a PathBuf, &'a MjcfAttributes);

/// The file that MJCF is to have in place of a collider's hull, if any, and the attributes of its mesh.
fn original_of(collision: &Collision) -> Option<(&Source, &MjcfAttributes)> {
    let Some(Origin::File(source)) = &collision.origin else { return None };
    let is_as_in_file =
        collision.fitting.settings.method == Method::ExactHull && source.up.is_none() && source.piece.is_none();
    if is_as_in_file { Some((source, collision.mjcf_mesh.as_ref()?)) } else { None }
}

/// Returns `None` for a kind of file that MuJoCo does not read.
fn read_original(source: &Source, attributes: &MjcfAttributes) -> Result<Option<OriginalMesh>, Diagnostic> {
    let has_extension =
        |format: &MeshFormat| source.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(format.extension()));
    let Some(format) = [MeshFormat::Obj, MeshFormat::Stl].into_iter().find(has_extension) else { return Ok(None) };
    let bytes = match &source.embedded {
        Some(bytes) => bytes.clone(),
        None => std::fs::read(&source.path).map_err(|error| Diagnostic::io("read", &source.path, &error))?.into(),
    };
    let scale = source.scale * source.unit.unwrap_or(1.0);
    Ok(Some(OriginalMesh { format, bytes, scale, attributes: attributes.clone() }))
}

impl MeshCatalog {
    pub fn new(recipe: &Recipe, results: &Results) -> Result<Self, Diagnostic> {
        let mut catalog = Self::default();
        // By the digest of a step's result, and for a visual the extension of its files too.
        let mut known_visuals: BTreeMap<(Digest, &str), DrawnPart> = BTreeMap::new();
        let mut known_covers: BTreeMap<(Digest, Option<OriginalKey>), Cover> = BTreeMap::new();
        for (index, (part, uses)) in recipe.parts.iter().zip(collider_uses(recipe)).enumerate() {
            if let Some(step) = results.get(index, Stage::Visual)
                && let Some(visual) = &part.visual
            {
                let identity = (step.done.digest(), visual.format.extension());
                let drawn = match known_visuals.get(&identity) {
                    Some(shared) => shared.clone(),
                    None => catalog.add_drawing(&part.name, step.done.result()?, MeshRole::Visual(visual.format)),
                };
                known_visuals.insert(identity, drawn.clone());
                catalog.visuals.insert(index, drawn);
            }
            if let Some(step) = results.get(index, Stage::Collision) {
                let original = part.collision.as_ref().and_then(original_of);
                let identity = (step.done.digest(), original.map(|(source, attributes)| (&source.path, attributes)));
                let cover = match known_covers.get(&identity) {
                    Some(shared) => shared.clone(),
                    None => catalog.add_colliders(&part.name, step.done.result()?),
                };
                if let Some((source, attributes)) = original
                    && let [(Geometry::Mesh(mesh), _)] = cover.pieces[..]
                    && !known_covers.contains_key(&identity)
                {
                    catalog.assets.meshes[mesh].original = read_original(source, attributes)?;
                }
                known_covers.insert(identity, cover.clone());
                catalog.colliders.insert(index, cover);
            } else if uses.own
                && let Some(collision) = &part.collision
            {
                let cover = catalog.add_colliders(&part.name, colliders_without_file(collision));
                catalog.colliders.insert(index, cover);
            }
        }
        for (&link, done) in &results.budgets {
            let cover = catalog.add_colliders(&recipe.links[link].name, done.result()?);
            catalog.budgets.insert(link, cover);
        }
        for (&format, shared) in &results.shared {
            catalog.add_shared(format, shared.clone(), recipe);
        }
        catalog.add_mirror_images(recipe);
        Ok(catalog)
    }

    /// Returns the mirror image of a part's geometry if the part is placed mirrored, and else the geometry itself.
    pub fn as_placed(&self, geometry: Geometry, placed: &Placement) -> Geometry {
        match geometry {
            Geometry::Mesh(mesh) if placed.is_mirrored => Geometry::Mesh(self.mirrored[&mesh]),
            _ => geometry,
        }
    }

    /// A mesh that is only used mirrored is replaced by its image, so that no file is written for nothing.
    fn add_mirror_images(&mut self, recipe: &Recipe) {
        let mut used_as_is = BTreeSet::new();
        let mut used_mirrored = BTreeSet::new();
        for link in &recipe.links {
            for placed in &link.parts {
                let used = if placed.is_mirrored { &mut used_mirrored } else { &mut used_as_is };
                if let Some(drawn) = self.visuals.get(&placed.part) {
                    used.extend(drawn.meshes.clone());
                }
                if uses_own_colliders(recipe, link, &recipe.parts[placed.part])
                    && let Some(cover) = self.colliders.get(&placed.part)
                {
                    for (geometry, _) in &cover.pieces {
                        if let Geometry::Mesh(mesh) = *geometry {
                            used.insert(mesh);
                        }
                    }
                }
            }
        }
        for mesh in used_mirrored {
            let MeshAsset { name, role, shaded, hull, original: _ } = &self.assets.meshes[mesh];
            let image = MeshAsset {
                name: self.names.identifier(&format!("{name}_mirrored")),
                role: *role,
                original: None,
                shaded: Mirror::OF_PARTS.shaded(shaded),
                hull: hull.clone().map(|mesh| Mirror::OF_PARTS.shaded(&Shaded { mesh, ..Shaded::default() }).mesh),
            };
            if used_as_is.contains(&mesh) {
                self.mirrored.insert(mesh, self.assets.meshes.len());
                self.assets.meshes.push(image);
            } else {
                self.mirrored.insert(mesh, mesh);
                self.assets.meshes[mesh] = image;
            }
        }
    }

    /// Returns the index of the new mesh.
    fn add_mesh(&mut self, name: &str, role: MeshRole, shaded: Shaded) -> usize {
        self.assets.meshes.push(MeshAsset {
            name: self.names.identifier(name),
            role,
            shaded,
            hull: None,
            original: None,
        });
        self.assets.meshes.len() - 1
    }

    /// Returns the index of an image among the assets, which gain it if they lack it.
    fn image_index(&mut self, part: &str, image: &Image) -> usize {
        if let Some(index) = self.assets.images.iter().position(|(_, known)| known == image) {
            return index;
        }
        self.assets.images.push((self.names.identifier(&format!("{part}_texture")), image.clone()));
        self.assets.images.len() - 1
    }

    fn add_drawing(&mut self, part: &str, mut drawing: Drawing, role: MeshRole) -> DrawnPart {
        let report = VisualReport::of(&drawing);
        for image in drawing.pieces.iter_mut().filter_map(|piece| piece.image.as_mut()) {
            *image = self.image_index(part, &drawing.images[*image as usize]) as u32;
        }
        let first = self.assets.meshes.len();
        let is_one_piece = drawing.pieces.len() == 1;
        for (index, piece) in drawing.pieces.into_iter().enumerate() {
            let name = if is_one_piece { part.to_owned() } else { format!("{part}_{index:02}") };
            self.add_mesh(&name, role, piece);
        }
        DrawnPart { meshes: first..self.assets.meshes.len(), report }
    }

    fn add_shared(&mut self, format: Option<Format>, mut shared: Shared, recipe: &Recipe) {
        let first = self.assets.meshes.len();
        let mut counts = vec![0; recipe.links.len()];
        for (link, mesh) in std::mem::take(&mut shared.hulls) {
            let name = format!("{}_hull_{:02}", recipe.links[link].name, counts[link]);
            counts[link] += 1;
            self.add_mesh(&name, MeshRole::Collision, Shaded { mesh, ..Shaded::default() });
        }
        for collider in shared.colliders.values_mut().flatten() {
            if let Geometry::Mesh(mesh) = &mut collider.geometry {
                *mesh += first;
            }
        }
        self.shared.insert(format, shared);
    }

    fn add_colliders(&mut self, owner: &str, colliders: Colliders) -> Cover {
        let Colliders { hulls, mut concave, shapes, report } = colliders;
        let is_exact = report.as_ref().is_some_and(CollisionReport::is_exact);
        let mut pieces = Vec::new();
        for (index, mesh) in hulls.into_iter().enumerate() {
            let name = if is_exact { format!("{owner}_collision") } else { format!("{owner}_hull_{index:02}") };
            let added = self.add_mesh(&name, MeshRole::Collision, Shaded { mesh, ..Shaded::default() });
            // A concave mesh is written in place of its one hull.
            if let Some(mesh) = concave.take() {
                let asset = &mut self.assets.meshes[added];
                asset.hull = Some(std::mem::replace(&mut asset.shaded.mesh, mesh));
            }
            pieces.push((Geometry::Mesh(added), Pose::IDENTITY));
        }
        pieces.extend(shapes.iter().map(|placed| (Geometry::Shape(placed.shape), placed.pose)));
        Cover { pieces, report }
    }
}
