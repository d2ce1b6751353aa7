//! A STEP or mesh file as a scene of one link, with a part for each placed leaf.

use assetbuild_cache::Reads;
use assetbuild_geometry::visual::{limit_colors, shade, simplify};
use assetbuild_geometry::{Color, MassProperties, Mesh};
use assetbuild_model::{Diagnostic, Link, Robot};
use assetbuild_recipe::Source;
use assetbuild_view::{Item, Layer, Part, Scene};
use rayon::prelude::*;

use super::file_name;
use crate::load::{Fineness, Loaded, Purpose, SourceFile, load};

/// As a share of a body's diagonal.
const TOLERANCE: f64 = 5e-4;
const UNCOLORED: Color = Color([176, 184, 196, u8::MAX]);

/// With the warnings of reading.
pub(super) fn scene(source: &Source, reads: &Reads) -> Result<(Scene, Vec<String>), Diagnostic> {
    let file = SourceFile::of(source, Some(reads))?;
    let Loaded { assembly, warnings, .. } = load(&file, source, Purpose::Drawing(Fineness::FINE))?;
    let mut meshes: Vec<Mesh> = assembly.bodies.iter().map(|body| body.mesh().clone()).collect();
    limit_colors(&mut meshes);
    let draw = |mesh: Mesh| {
        let tolerance = TOLERANCE * mesh.bounds().diagonal();
        shade(&simplify(mesh, tolerance).mesh)
    };
    let drawings: Vec<_> = meshes.into_par_iter().map(draw).collect();
    let bodies: Vec<_> = assembly.bodies.par_iter().map(|body| body.solid().map(|it| it.mass_properties())).collect();

    let name = source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (mut scene, mut solids) = (Scene { images: assembly.images.clone(), ..Scene::default() }, Vec::new());
    let surfaces: Vec<Vec<usize>> =
        drawings.into_iter().map(|pieces| pieces.into_iter().map(|piece| scene.add_surface(piece)).collect()).collect();
    for instance in &assembly.instances {
        let (part, placement, first) = (Some(scene.parts.len()), instance.placement, solids.len());
        for &body in &instance.bodies {
            solids.extend(bodies[body as usize].map(|solid| solid.placed(&placement)));
            for &surface in &surfaces[body as usize] {
                let shaded = &scene.surfaces[surface].shaded;
                let color = shaded.color.or(shaded.image.map(|_| Color([u8::MAX; 4]))).unwrap_or(UNCOLORED);
                scene.items.push(Item { layer: Layer::Visuals, link: 0, surface, placement, color, part });
            }
        }
        scene.parts.push(Part {
            link: 0,
            name: instance.path.last().unwrap_or(&name).clone(),
            path: Some(instance.path.join("/")).filter(|path| !path.is_empty()),
            file: Some(file_name(source)),
            mass: None,
            mass_source: "a recipe gives it a material or a mass".into(),
            volume: solids[first..].iter().map(|solid| solid.mass).reduce(|sum, each| sum + each),
            collision: None,
        });
    }
    let link = Link { inertial: MassProperties::combine(&solids), ..Link::empty(name.clone()) };
    Ok((Scene { robot: Robot { name, links: vec![link], ..Robot::default() }, ..scene }, warnings))
}
