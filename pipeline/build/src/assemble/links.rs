//! The colliders and the visuals of one link, in its frame.

use assetbuild_geometry::Color;
use assetbuild_model::{Collider, Contact, Format, Geometry, Visual};
use assetbuild_recipe::{Link, Origin, Part, Recipe};

use super::meshes::MeshCatalog;
use crate::geometry::{replaceable, uses_own_colliders};

/// A colour tints a texture, and this one leaves it as it is.
const WHITE: Color = Color([u8::MAX; 4]);

/// The colliders of the link with this index: those of its own budget, or else those of the robot's and of its parts.
pub(super) fn colliders(index: usize, recipe: &Recipe, catalog: &MeshCatalog) -> Vec<Collider> {
    let link = &recipe.links[index];
    let mut colliders = Vec::new();
    if let Some(cover) = catalog.budgets.get(&index) {
        let parts = link.parts.iter().map(|placed| &recipe.parts[placed.part]);
        let contact = Contact::lowest(parts.filter(|part| part.collision.is_some()).map(|part| part.contact));
        for &(geometry, pose) in &cover.pieces {
            colliders.push(Collider { part: link.name.clone(), pose, geometry, contact, mjcf_attributes: Vec::new() });
        }
        return colliders;
    }
    if let Some(shared) = catalog.shared.get(&None).and_then(|shared| shared.colliders.get(&index)) {
        colliders.clone_from(shared);
    }
    colliders.extend(of_parts(link, recipe, catalog, |part| uses_own_colliders(recipe, link, part)));
    colliders
}

/// The colliders that a format has of a link, if they are not the link's own.
pub(super) fn stand_ins(index: usize, format: Format, recipe: &Recipe, catalog: &MeshCatalog) -> Option<Vec<Collider>> {
    let mut colliders = catalog.shared.get(&Some(format))?.colliders.get(&index)?.clone();
    if format != Format::Curobo {
        colliders.extend(of_parts(&recipe.links[index], recipe, catalog, |part| replaceable(part, recipe).is_none()));
    }
    Some(colliders)
}

/// The own colliders of those of a link's parts that pass a test.
fn of_parts(link: &Link, recipe: &Recipe, catalog: &MeshCatalog, is_wanted: impl Fn(&Part) -> bool) -> Vec<Collider> {
    let mut colliders = Vec::new();
    for placed in link.parts.iter().filter(|placed| is_wanted(&recipe.parts[placed.part])) {
        let part = &recipe.parts[placed.part];
        let (Some(collision), Some(cover)) = (&part.collision, catalog.colliders.get(&placed.part)) else { continue };
        for (geometry, pose) in &cover.pieces {
            colliders.push(Collider {
                part: part.name.clone(),
                pose: placed.carry(pose),
                geometry: catalog.as_placed(*geometry, placed),
                contact: part.contact,
                mjcf_attributes: collision.mjcf_attributes.clone(),
            });
        }
    }
    colliders
}

pub(super) fn visuals(link: &Link, recipe: &Recipe, catalog: &MeshCatalog) -> Vec<Visual> {
    let mut visuals = Vec::new();
    for placed in &link.parts {
        let part = &recipe.parts[placed.part];
        let mut draw = |geometry: Geometry, color_in_file: Option<Color>| {
            visuals.push(Visual {
                part: part.name.clone(),
                pose: placed.pose,
                geometry: catalog.as_placed(geometry, placed),
                color: part.color.or(color_in_file).unwrap_or(part.fallback_color),
                mjcf_attributes: part.visual.as_ref().map(|own| own.mjcf_attributes.clone()).unwrap_or_default(),
            });
        };
        if let Some(visual) = &part.visual
            && let Origin::Shape(shape) = visual.origin
            && shape.longest_side() >= visual.settings.min_size
        {
            draw(Geometry::Shape(shape), None);
        }
        if let Some(drawn) = catalog.visuals.get(&placed.part) {
            for mesh in drawn.meshes.clone() {
                let shaded = &catalog.assets.meshes[mesh].shaded;
                draw(Geometry::Mesh(mesh), shaded.color.or(shaded.image.map(|_| WHITE)));
            }
        }
    }
    visuals
}
