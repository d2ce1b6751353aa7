//! An assembled robot's parts, visuals and colliders, as a scene.

use assetbuild_geometry::math::affine;
use assetbuild_geometry::visual::shade;
use assetbuild_geometry::{Placed, Shape};
use assetbuild_manifest::PartReport;
use assetbuild_model::{Assets, Geometry, significant};
use assetbuild_parts::collision::CollisionReport;
use assetbuild_recipe::{Mass, Origin, Placement, Recipe, Source};
use assetbuild_view::{Item, Layer, Part, Scene, distinct_color};

use crate::assemble::Assembled;

/// The scene's parts are in the order of the links and their placements. Terrain has no recipe, and so no parts.
pub(crate) fn scene(recipe: Option<&Recipe>, Assembled { robot, report }: Assembled, assets: Assets) -> Scene {
    let images = assets.images.into_iter().map(|(_, image)| image).collect();
    let mut scene = Scene { has_masses: true, images, ..Scene::default() };
    // So a mesh has the same index among the surfaces as among the assets.
    for asset in assets.meshes {
        scene.add_surface(asset.shaded);
    }
    let mut shapes = ShapeSurfaces::default();
    let mut hulls_so_far = 0;
    for (link, built) in robot.links.iter().enumerate() {
        let first_part = scene.parts.len();
        if let Some(recipe) = recipe {
            let spec = &recipe.links[link];
            let budget = report.links[link].collision.as_ref();
            for (index, placed) in spec.parts.iter().enumerate() {
                let path = spec.occurrences.get(&index).cloned();
                scene.parts.push(Part { path, ..part(recipe, link, placed, &report.parts[placed.part], budget) });
            }
        }
        // Visuals come in the order of their placements, so the search for each one's goes on from the last.
        let mut placement_index = 0;
        for visual in &built.visuals {
            let mut part = None;
            if let Some(recipe) = recipe {
                let owns =
                    |placed: &Placement| recipe.parts[placed.part].name == visual.part && placed.pose == visual.pose;
                placement_index += recipe.links[link].parts[placement_index..].iter().position(owns).unwrap_or(0);
                part = Some(first_part + placement_index);
            }
            let surface = shapes.surface(&mut scene, visual.geometry);
            let placement = affine(&visual.pose);
            scene.items.push(Item { layer: Layer::Visuals, link, surface, placement, color: visual.color, part });
        }
        for collider in &built.colliders {
            let surface = shapes.surface(&mut scene, collider.geometry);
            let color = distinct_color(hulls_so_far);
            scene.items.push(Item {
                layer: Layer::Hulls,
                link,
                surface,
                placement: affine(&collider.pose),
                color,
                part: None,
            });
            hulls_so_far += 1;
        }
    }
    Scene { robot, ..scene }
}

/// The primitives that have been given a surface, each with its index.
#[derive(Default)]
struct ShapeSurfaces(Vec<(Shape, usize)>);

impl ShapeSurfaces {
    /// Returns the index of a geometry's surface, which the scene gains if it lacks it.
    fn surface(&mut self, scene: &mut Scene, geometry: Geometry) -> usize {
        let shape = match geometry {
            Geometry::Mesh(mesh) => return mesh,
            Geometry::Shape(shape) => shape,
        };
        if let Some(&(_, surface)) = self.0.iter().find(|(known, _)| *known == shape) {
            return surface;
        }
        let surface = scene.add_surface(shade(&Placed::from(shape).mesh()).pop().unwrap_or_default());
        self.0.push((shape, surface));
        surface
    }
}

/// `budget` is the report of the link's colliders, where it has one set for all of its parts.
fn part(
    recipe: &Recipe,
    link: usize,
    placed: &Placement,
    report: &PartReport,
    budget: Option<&CollisionReport>,
) -> Part {
    let part = &recipe.parts[placed.part];
    let density = || format!("{} kg/m³", significant(report.density.unwrap_or_default(), 4));
    let mass_source = match &part.mass {
        Mass::Inertial(_) if recipe.converted_from.is_some() => "the model's inertial".into(),
        Mass::Inertial(_) => "the recipe's inertial".into(),
        mass if mass.is_zero() => "it is only seen or touched".into(),
        Mass::Measured(_) => format!("the recipe's mass, which makes {}", density()),
        Mass::Density(_) => format!("the recipe's density, {}", density()),
        Mass::Material { name, .. } => format!("the material {name}, {}", density()),
        Mass::FileDensity => format!("the file's density, {}", density()),
    };
    let describe = |colliders: &CollisionReport, scope: &str| {
        let mut text = format!("{}{scope}", colliders.count());
        if colliders.overshoot > 0.0 {
            let [overshoot, ..] = colliders.figures();
            text += &format!(", within {overshoot}");
        }
        text
    };
    let collision = match budget {
        Some(budget) => Some(describe(budget, " for the link")),
        None => report.collision.as_ref().map(|own| describe(own, "")),
    };
    let origins = [part.origin.as_ref(), part.visual.as_ref().map(|visual| &visual.origin)];
    let file = |origin: &Origin| if let Origin::File(source) = origin { Some(file_name(source)) } else { None };
    Part {
        link,
        name: part.name.clone(),
        path: None,
        file: origins.into_iter().flatten().find_map(file),
        mass: Some(report.mass),
        mass_source,
        volume: report.volume,
        collision,
    }
}

pub(crate) fn file_name(source: &Source) -> String {
    source.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
