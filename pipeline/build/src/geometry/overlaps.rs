//! The step that measures the volume which the parts of one link share.

use assetbuild_digest::Digest;
use assetbuild_geometry::filling::overlaps;
use assetbuild_geometry::{Affine, Assembly, Body, Bounds, BoxTree, Form, Instance, Mesh, Solid, lathe};
use assetbuild_model::{Code, Diagnostic, in_volume_units, significant};
use assetbuild_parts::Overlap;
use assetbuild_recipe::{Link, Mass, Origin, Part, Placement, Recipe};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::schedule::loaded_geometry;
use super::{Results, about_source};
use crate::caches::Caches;
use crate::log::Log;
use crate::runner::Runner;
use crate::step::{Product, Stage, SubjectKind, encode};

/// A smaller share of a link's volume is what a press fit or a thread has, and gets no warning.
const NOTABLE_OVERLAP: f64 = 1e-2;
/// In metres. Boxes that share less depth only touch.
const TOUCHING: f64 = 1e-6;

/// A part of a link whose mass is spread over solids.
struct WeighedSolid<'a> {
    part: &'a Part,
    origin: &'a Origin,
    /// The digest of the geometry that it loaded as, or of its primitive.
    loaded: Digest,
    placement: Placement,
    /// In the link's frame.
    bounds: Bounds,
}

#[derive(Serialize, Deserialize)]
struct SharedVolumes {
    /// Of all the solids, each by itself.
    total: f64,
    /// The indices of two solids, and what they share.
    pairs: Vec<([usize; 2], f64)>,
}

/// Gives each link the volume that its parts share, and warns where that is weighed twice. The solids of an assembly
/// are left to its survey. `results` must hold the parts' own steps.
pub(crate) fn measure_overlaps(
    recipe: &mut Recipe,
    results: &Results,
    runner: &Runner,
    log: &mut Log,
) -> Result<(), Diagnostic> {
    let measure = |link: &Link| {
        if link.occurrences.len() == link.parts.len() {
            return Ok(None);
        }
        let solids: Vec<WeighedSolid> =
            link.parts.iter().filter_map(|placed| weighed_solid(recipe, placed, results)).collect();
        if !any_boxes_meet(&solids) {
            return Ok(None);
        }
        runner.plan(1);
        let placed = solids.iter().map(|solid| (solid.loaded, Placement { part: 0, ..solid.placement }));
        let key = Stage::Sweep.key().with("parts", Vec::from_iter(placed));
        let (step, done) = runner.find_or_run(Stage::Sweep.of(SubjectKind::Link, &link.name), key, || {
            Ok(Product::of(&shared_volumes(&solids, &runner.caches)?, Vec::new()))
        })?;
        let shared: Option<SharedVolumes> = done.result()?;
        let warning = shared.as_ref().and_then(|shared| double_counting(link, &solids, shared));
        let volume = shared.map(|shared| shared.pairs.iter().fold(0.0, |sum, (_, volume)| sum + volume));
        Ok(Some((step, volume, warning)))
    };
    let measured: Vec<Result<_, Diagnostic>> = recipe.links.par_iter().map(measure).collect();
    for (link, measured) in recipe.links.iter_mut().zip(measured) {
        if let Some((step, volume, warning)) = measured? {
            log.steps.push(step);
            log.diagnostics.extend(warning);
            link.overlap = volume;
        }
    }
    Ok(())
}

fn weighed_solid<'a>(recipe: &'a Recipe, placed: &Placement, results: &Results) -> Option<WeighedSolid<'a>> {
    let part = &recipe.parts[placed.part];
    let origin = part.origin.as_ref()?;
    if part.mass.is_zero() || matches!(part.mass, Mass::Inertial(_)) || part.interior.fill.is_some() {
        return None;
    }
    let (loaded, own_bounds) = match origin {
        Origin::Shape(shape) => (Digest::of(&encode(shape)), lathe::mesh(*shape).bounds()),
        Origin::File(_) => results.get(placed.part, Stage::Inertia).map(|step| (step.geometry, step.summary.bounds))?,
    };
    let bounds = Bounds::of(own_bounds.corners().map(|corner| placed.affine().transform_point3(corner)));
    Some(WeighedSolid { part, origin, loaded, placement: *placed, bounds })
}

fn any_boxes_meet(solids: &[WeighedSolid]) -> bool {
    if solids.len() < 2 {
        return false;
    }
    let boxes = BoxTree::new(solids.iter().map(|solid| solid.bounds));
    solids.iter().enumerate().any(|(index, solid)| {
        let has_depth = |other: usize| solid.bounds.intersection(solids[other].bounds).size().min_element() > TOUCHING;
        boxes.meeting(solid.bounds).any(|other| other as usize != index && has_depth(other as usize))
    })
}

/// Returns `None` where too many solids meet to be measured.
fn shared_volumes(solids: &[WeighedSolid], caches: &Caches) -> Result<Option<SharedVolumes>, Diagnostic> {
    let body = |solid: &WeighedSolid| {
        let own = match solid.origin {
            Origin::Shape(shape) => lathe::mesh(*shape),
            Origin::File(source) => {
                let (assembly, _) = loaded_geometry(source, solid.loaded, caches)
                    .map_err(|error| about_source(error, solid.part, source))?;
                assembly.flatten(|body| body.solid().is_some())
            }
        };
        let mut placed = Mesh::default();
        placed.append(&own, &solid.placement.affine());
        Ok(Body::new(String::new(), Solid::new(placed).map_or(Form::Sheet(Mesh::default()), Form::Solid)))
    };
    let bodies: Vec<Result<Body, Diagnostic>> = solids.par_iter().map(body).collect();
    let bodies: Vec<Body> = bodies.into_iter().collect::<Result<_, _>>()?;
    let total = bodies.iter().filter_map(Body::solid).map(|solid| solid.mass_properties().mass).sum();
    let all = Instance { path: Vec::new(), placement: Affine::IDENTITY, bodies: (0..bodies.len() as u32).collect() };
    let link = Assembly { bodies, instances: vec![all], ..Assembly::default() };
    let Some(found) = overlaps(&link) else { return Ok(None) };
    let pairs = found.iter().map(|overlap| (overlap.solids.map(|(_, body)| body), overlap.region.mass)).collect();
    Ok(Some(SharedVolumes { total, pairs }))
}

/// Parts with measured masses are right however they overlap, and `overlap: add` accepts it for a file.
fn double_counting(link: &Link, solids: &[WeighedSolid], shared: &SharedVolumes) -> Option<Diagnostic> {
    let is_counted_twice = |(pair, _): &&([usize; 2], f64)| {
        let parts = pair.map(|solid| solids[solid].part);
        parts.iter().any(|part| !matches!(part.mass, Mass::Measured(_)))
            && parts.iter().all(|part| part.interior.overlap != Some(Overlap::Add))
    };
    let volume: f64 = shared.pairs.iter().filter(is_counted_twice).map(|(_, volume)| volume).sum();
    if volume <= NOTABLE_OVERLAP * shared.total {
        return None;
    }
    let (largest, _) = shared.pairs.iter().filter(is_counted_twice).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let [first, second] = largest.map(|solid| &solids[solid].part.name);
    let message = format!(
        "the parts of the link `{}` share {}, {}% of their volume, and that counts twice (most between `{first}` and \
         `{second}`)",
        link.name,
        in_volume_units(volume),
        significant(100.0 * volume / shared.total, 2)
    );
    let remedy = "move or trim one of them, or give both a measured `mass`";
    Some(Diagnostic::doubt(Code::PartsOverlap, message, remedy).at(&link.place))
}
