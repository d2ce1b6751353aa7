//! A STEP or mesh file as a scene of one link, with a part for each placed solid.

use std::collections::BTreeMap;

use assetbuild_geometry::visual::{Shaded, limit_colors, shade, simplify};
use assetbuild_geometry::{Color, MassProperties};
use assetbuild_model::{Link, Robot};
use assetbuild_recipe::Source;
use assetbuild_recipe::survey::{Piece, Survey};
use assetbuild_view::{Item, Layer, Part, Scene};
use rayon::prelude::*;

use crate::drawing::file_name;

/// How far a drawing may be off its piece, as a share of the piece's diagonal. A build's visuals have the same.
const TOLERANCE: f64 = 1e-3;
const UNCOLORED: Color = Color([176, 184, 196, u8::MAX]);

/// A piece that is drawn once, however often it is placed.
struct DrawnPiece {
    /// Its surfaces in the scene.
    surfaces: Vec<usize>,
    solid: Option<MassProperties>,
}

pub(super) fn scene(source: &Source, survey: &Survey) -> Scene {
    let all = survey.leaves.iter().flat_map(|leaf| &leaf.pieces);
    let pieces: BTreeMap<_, &Piece> = all.map(|piece| (piece.digest, &**piece)).collect();
    let drawings: Vec<_> = pieces.par_iter().map(|(_, piece)| (draw(piece), weigh(piece))).collect();
    let mut scene = Scene::default();
    let mut drawn = BTreeMap::new();
    for ((digest, piece), (drawing, solid)) in pieces.into_iter().zip(drawings) {
        let surfaces = drawing.into_iter().map(|shaded| add_surface(&mut scene, shaded, piece)).collect();
        drawn.insert(digest, DrawnPiece { surfaces, solid });
    }

    let name = source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut solids = Vec::new();
    for leaf in &survey.leaves {
        let part = scene.parts.len();
        for &surface in leaf.pieces.iter().flat_map(|piece| &drawn[&piece.digest].surfaces) {
            let shaded = &scene.surfaces[surface].shaded;
            // White leaves a texture as it is.
            let color = shaded.color.or(shaded.image.map(|_| Color([u8::MAX; 4]))).unwrap_or(UNCOLORED);
            scene.items.push(Item { part: Some(part), ..Item::new(Layer::Visuals, 0, surface, leaf.placement, color) });
        }
        let solid = drawn[&leaf.solid().digest].solid.map(|solid| solid.placed(&leaf.placement));
        solids.extend(solid);
        for (round, text) in leaf.named_rounds() {
            scene.add_round(part, None, &round, text);
        }
        scene.parts.push(Part {
            name: leaf.path.last().unwrap_or(&name).clone(),
            path: Some(leaf.address()),
            file: Some(file_name(source)),
            mass_source: "it needs a recipe".into(),
            volume: solid.map(|solid| solid.mass),
            ..Part::default()
        });
    }
    let link = Link { inertial: MassProperties::combine(&solids), ..Link::empty(name.clone()) };
    Scene { robot: Robot { name, links: vec![link], ..Robot::default() }, ..scene }
}

fn draw(piece: &Piece) -> Vec<Shaded> {
    let mut meshes = [piece.mesh().clone()];
    limit_colors(&mut meshes);
    let [mesh] = meshes;
    shade(&simplify(mesh, TOLERANCE * piece.bounds.diagonal()).mesh)
}

/// The piece's mass properties at a density of 1, if it is closed.
fn weigh(piece: &Piece) -> Option<MassProperties> {
    piece.assembly.bodies[0].solid().map(|solid| solid.mass_properties())
}

/// Adds a surface of a piece to the scene, with its image, and returns its index.
fn add_surface(scene: &mut Scene, mut shaded: Shaded, piece: &Piece) -> usize {
    if let Some(image) = &mut shaded.image {
        let wanted = &piece.assembly.images[*image as usize];
        let known = scene.images.iter().position(|known| known == wanted);
        *image = known.unwrap_or(scene.images.len()) as u32;
        if known.is_none() {
            scene.images.push(wanted.clone());
        }
    }
    scene.add_surface(shaded)
}
