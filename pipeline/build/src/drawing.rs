//! An assembled robot's parts, visuals and colliders, as a scene.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::collision::Method;
use assetbuild_geometry::math::affine;
use assetbuild_geometry::visual::{Shaded, shade};
use assetbuild_geometry::{Affine, Color, Placed, Shape};
use assetbuild_manifest::PartReport;
use assetbuild_model::{Collider, Geometry, Link, counted, in_millimetres, significant};
use assetbuild_parts::collision::CollisionReport;
use assetbuild_recipe::{CollisionSettings, Fill, Mass, Origin, Placement, Recipe, Source};
use assetbuild_view::{CLEAR, Colliders, Item, Layer, Part, Scene, TIGHT, distinct_color};

use crate::assemble::Assembled;
use crate::compile::DrawableRobot;

/// The scene's parts are in the order of the links and their placements. Terrain has no recipe, and so no parts.
pub(crate) fn scene(recipe: Option<&Recipe>, drawable: DrawableRobot) -> Scene {
    let DrawableRobot { assembled: Assembled { robot, report }, assets, solid_volumes } = drawable;
    let images = assets.images.into_iter().map(|(_, image)| image).collect();
    let mut drawer = Drawer { scene: Scene { has_masses: true, images, ..Scene::default() }, ..Drawer::default() };
    // So a mesh has the same index among the surfaces as among the assets.
    for asset in assets.meshes {
        // Engines collide with the hull of a concave mesh, so that is what is shown and measured.
        let is_concave = asset.hull.is_some();
        let hull = asset.hull.map(|mesh| Shaded { mesh, ..Shaded::default() });
        let surface = drawer.scene.add_surface(hull.unwrap_or(asset.shaded));
        if is_concave {
            drawer.concave.insert(surface);
        }
    }
    for (link, built) in robot.links.iter().enumerate() {
        let first_part = drawer.scene.parts.len();
        let mut placements = Vec::new();
        if let Some(recipe) = recipe {
            let spec = &recipe.links[link];
            for (index, placed) in spec.parts.iter().enumerate() {
                let source = &recipe.parts[placed.part];
                let mut part = part(recipe, link, placed, &report.parts[placed.part]);
                part.path = spec.occurrences.get(&index).cloned();
                part.volume = part.volume.or(solid_volumes.get(placed.part).copied().flatten());
                part.collision = match &report.links[link].collision {
                    _ if source.collision.is_none() => Some("none".to_owned()),
                    Some(budget) => Some(describe(budget, " for the link")),
                    None => report.parts[placed.part].collision.as_ref().map(|own| describe(own, "")),
                };
                drawer.scene.parts.push(part);
                placements.push((source.name.as_str(), placed));
                if let Some(collision) = &source.collision {
                    drawer.add_regions(link, Some(first_part + index), &collision.fitting.settings, placed.affine());
                }
            }
            if let Some(budget) = &spec.budget {
                drawer.add_regions(link, None, &budget.settings, Affine::IDENTITY);
            }
        }
        drawer.add_visuals(link, built, first_part, &placements);
        let has_budget = recipe.is_some() && report.links[link].collision.is_some();
        drawer.add_colliders(link, &built.colliders, first_part, if has_budget { &[] } else { &placements });
        if let Some((recipe, colliders)) = recipe.zip(drawer.scene.colliders.get_mut(&link)) {
            let of_parts = recipe.links[link].parts.iter().flat_map(|placed| &report.parts[placed.part].collision);
            colliders.overshoot = match &report.links[link].collision {
                Some(budget) => budget.overshoot,
                None => of_parts.map(|own| own.overshoot).fold(0.0, f64::max),
            };
        }
    }
    let mut scene = Scene { robot, ..drawer.scene };
    scene.find_covered_parts();
    scene
}

#[derive(Default)]
struct Drawer {
    scene: Scene,
    /// The primitives that have been given a surface, each with its index.
    shapes: Vec<(Shape, usize)>,
    /// The surfaces that are the hulls of concave colliders.
    concave: BTreeSet<usize>,
    colliders_so_far: usize,
}

impl Drawer {
    /// Returns the index of a geometry's surface, which the scene gains if it lacks it.
    fn surface(&mut self, geometry: Geometry) -> usize {
        let shape = match geometry {
            Geometry::Mesh(mesh) => return mesh,
            Geometry::Shape(shape) => shape,
        };
        if let Some(&(_, surface)) = self.shapes.iter().find(|(known, _)| *known == shape) {
            return surface;
        }
        let surface = self.scene.add_surface(shade(&Placed::from(shape).mesh()).pop().unwrap_or_default());
        self.shapes.push((shape, surface));
        surface
    }

    /// `placements` are the link's, each with its part's name.
    fn add_visuals(&mut self, link: usize, built: &Link, first_part: usize, placements: &[(&str, &Placement)]) {
        // Visuals come in the order of their placements, so the search for each one's goes on from the last.
        let mut index = 0;
        for visual in &built.visuals {
            let owns = |(name, placed): &(&str, &Placement)| *name == visual.part && placed.pose == visual.pose;
            index += placements[index..].iter().position(owns).unwrap_or(0);
            let part = if placements.is_empty() { None } else { Some(first_part + index) };
            let item =
                Item::new(Layer::Visuals, link, self.surface(visual.geometry), affine(&visual.pose), visual.color);
            self.scene.items.push(Item { part, ..item });
        }
    }

    /// `placements` are those that have colliders of their own, each with its part's name.
    fn add_colliders(
        &mut self,
        link: usize,
        colliders: &[Collider],
        first_part: usize,
        placements: &[(&str, &Placement)],
    ) {
        // A part's colliders come once for each time that it is placed, in the same order.
        let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, (name, _)) in placements.iter().enumerate() {
            places.entry(name).or_default().push(first_part + index);
        }
        let mut totals: BTreeMap<&str, usize> = BTreeMap::new();
        for collider in colliders {
            *totals.entry(&collider.part).or_default() += 1;
        }
        let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
        let mut concave = 0;
        for collider in colliders {
            let name = collider.part.as_str();
            let earlier = seen.entry(name).or_default();
            let part = places.get(name).map(|own| own[*earlier * own.len() / totals[name]]);
            *earlier += 1;
            let surface = self.surface(collider.geometry);
            concave += usize::from(self.concave.contains(&surface));
            let color = distinct_color(self.colliders_so_far);
            self.scene
                .items
                .push(Item { part, ..Item::new(Layer::Hulls, link, surface, affine(&collider.pose), color) });
            self.colliders_so_far += 1;
        }
        if !colliders.is_empty() {
            self.scene.colliders.insert(link, Colliders { words: count_colliders(colliders, concave), overshoot: 0.0 });
        }
    }

    /// `frame` is that of the settings' shapes, in the link's.
    fn add_regions(&mut self, link: usize, part: Option<usize>, settings: &CollisionSettings, frame: Affine) {
        let tight = settings.regions.iter().map(|region| (&region.place, TIGHT));
        let all: Vec<(&Placed, Color)> = tight.chain(settings.keep_clear.iter().map(|shape| (shape, CLEAR))).collect();
        for (placed, color) in all {
            let surface = self.surface(Geometry::Shape(placed.shape));
            let item = Item::new(Layer::Regions, link, surface, frame * affine(&placed.pose), color);
            self.scene.items.push(Item { part, ..item });
        }
    }
}

/// A link's colliders in words. `concave` is the number of its meshes that are not convex.
fn count_colliders(colliders: &[Collider], concave: usize) -> String {
    let primitives = colliders.iter().filter(|collider| matches!(collider.geometry, Geometry::Shape(_))).count();
    let mut kinds = Vec::new();
    for (count, noun) in [(colliders.len() - primitives - concave, "hull"), (primitives, "primitive")] {
        if count > 0 {
            kinds.push(counted(count, noun));
        }
    }
    match concave {
        0 => {}
        1 => kinds.push("1 concave mesh, drawn as the hull that most engines take for it".to_owned()),
        _ => kinds.push(format!("{concave} concave meshes, drawn as the hulls that most engines take for them")),
    }
    kinds.join(", ")
}

/// Some colliders and their measured error, in words.
fn describe(colliders: &CollisionReport, scope: &str) -> String {
    if colliders.method == Method::Mesh.name() {
        return "its mesh, of which most engines take the hull".to_owned();
    }
    let mut text = format!("{}{scope}", colliders.count());
    if colliders.overshoot > 0.0 {
        let [overshoot, ..] = colliders.figures();
        text += &format!(", within {overshoot}");
    }
    text
}

/// A part with all but its path and its colliders. One with walls lacks its volume too.
fn part(recipe: &Recipe, link: usize, placed: &Placement, report: &PartReport) -> Part {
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
    let origins = [part.origin.as_ref(), part.visual.as_ref().map(|visual| &visual.origin)];
    let file = |origin: &Origin| if let Origin::File(source) = origin { Some(file_name(source)) } else { None };
    let is_weighed_by_shape = report.volume.is_some() && !matches!(part.mass, Mass::Inertial(_));
    let wall = if is_weighed_by_shape { part.interior.wall } else { None };
    let fill = |fill: Fill| match fill {
        Fill::Hull => "its hull".to_owned(),
        Fill::Shell(thickness) => format!("a shell of {}", in_millimetres(thickness)),
        Fill::Winding => "what its surface winds round".to_owned(),
    };
    Part {
        link,
        name: part.name.clone(),
        file: origins.into_iter().flatten().find_map(file),
        mass: Some(report.mass),
        mass_source,
        is_weighed: matches!(part.mass, Mass::Measured(_)),
        volume: if part.interior.wall.is_some() { None } else { report.volume },
        material_volume: wall.and(report.volume),
        wall: wall.map(|wall| wall.thickness),
        infill: wall.map(|wall| wall.infill),
        fill: if is_weighed_by_shape { part.interior.fill.map(fill) } else { None },
        material: report.material.clone(),
        ..Part::default()
    }
}

pub(crate) fn file_name(source: &Source) -> String {
    source.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
