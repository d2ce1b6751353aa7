//! One part as it was loaded. Decimation tilts faces and moves edges, so the page picks those on this mesh.

use std::slice;

use assetbuild_digest::Reads;
use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Affine, Mesh, Placed};
use assetbuild_model::{Link, Robot};
use assetbuild_recipe::{GREY, Origin, Recipe};
use assetbuild_view::{Item, Layer, Scene};

use crate::geometry::Surveyor;
use crate::session::Session;

impl Session<'_> {
    /// A scene whose one item is a part, placed as it is in its link. Parts are numbered through the links in turn.
    pub fn preview_part(&self, recipe: &Recipe, number: usize) -> Option<Scene> {
        let placed = recipe.links.iter().flat_map(|link| &link.parts).nth(number)?;
        let mut whole = Mesh::default();
        match &recipe.parts[placed.part].visual.as_ref()?.origin {
            Origin::Shape(shape) => whole = Placed::from(*shape).mesh(),
            Origin::File(source) => {
                if let Some(piece) = &source.piece {
                    whole.append(piece.mesh(), &Affine::IDENTITY);
                } else {
                    let reads = Reads::default();
                    let survey =
                        Surveyor::new(Some(&self.runner), &reads).survey(slice::from_ref(source), false).ok()?;
                    for leaf in &survey.leaves {
                        for piece in &leaf.pieces {
                            whole.append(piece.mesh(), &leaf.placement);
                        }
                    }
                }
            }
        }
        let mut scene =
            Scene { robot: Robot { links: vec![Link::empty(String::new())], ..Robot::default() }, ..Scene::default() };
        let surface =
            scene.add_surface(Shaded { mesh: Mesh::new(whole.vertices, whole.triangles), ..Shaded::default() });
        scene.items.push(Item::new(Layer::Visuals, 0, surface, placed.affine(), GREY));
        Some(scene)
    }
}
