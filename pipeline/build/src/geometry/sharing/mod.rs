//! Covers a whole robot within one budget. Each body has one cached search, which gives its colliders for every count.
//! The budget only chooses among those, so an edit of one part repeats the search of its own body alone.

mod bodies;
mod duties;
mod limits;
mod plans;
mod searches;

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::collision::Step;
use assetbuild_geometry::{Affine, Mesh, Mirror, Placed};
use assetbuild_model::{Collider, Diagnostic, Format, Geometry};
use assetbuild_parts::collision::{CollisionReport, report_of_rungs};
use assetbuild_recipe::{Budget, Recipe};
use serde::Serialize;

pub(crate) use plans::{plans, replaceable, shares_budget};

use super::results::Results;
use crate::log::Log;
use crate::runner::Runner;
use bodies::{Body, bodies};
use plans::Plan;
use searches::{Searched, Searcher};

/// Where the recipe has no `max_shapes`, a format gets so many colliders for each body, on average. A step of MJX takes
/// as long as it has pairs of colliders, and cuRobo's own arms have about this many spheres.
const PRIMITIVES_PER_BODY: usize = 4;
const SPHERES_PER_BODY: usize = 10;
/// Where the recipe has no `probe`, a format's colliders are fitted for one of this share of the robot's size.
const USUAL_PROBE: f64 = 0.02;

/// The colliders that came of one budget.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Shared {
    /// The hulls, each after the index of the first link that has it.
    pub hulls: Vec<(usize, Mesh)>,
    /// The colliders of each link that shares the budget. A mesh is an index into `hulls`.
    pub colliders: BTreeMap<usize, Vec<Collider>>,
    /// The errors of each body, under the index of its first link.
    pub reports: BTreeMap<usize, CollisionReport>,
}

/// Adds what comes of each budget to `results`, which must hold every other result of the parts and the links.
/// `formats` are those of the recipe that are going to be written.
pub(crate) fn share_budgets(
    recipe: &Recipe,
    formats: &BTreeSet<Format>,
    results: &mut Results,
    runner: &Runner,
    log: &mut Log,
) -> Result<(), Diagnostic> {
    for plan in plans(recipe) {
        if plan.format.is_none_or(|format| formats.contains(&format)) {
            let shared = share(recipe, &plan, results, runner, log)?;
            results.shared.insert(plan.format, shared);
        }
    }
    Ok(())
}

fn share(
    recipe: &Recipe,
    plan: &Plan,
    results: &Results,
    runner: &Runner,
    log: &mut Log,
) -> Result<Shared, Diagnostic> {
    let mut shared = Shared::default();
    shared.colliders.extend((0..recipe.links.len()).filter(|&link| plan.shares[link]).map(|link| (link, Vec::new())));
    let bodies = bodies(recipe, plan, results);
    let own = if plan.format.is_none() { limits::colliders_of_their_own(recipe, plan, results)? } else { 0 };
    if plan.budget.max_shapes.is_some_and(|most| most < bodies.len() + own) {
        return Err(limits::too_few(recipe, plan, bodies.len(), own));
    }
    if bodies.is_empty() {
        return Ok(shared);
    }
    let size = limits::robot_size(recipe, results);
    limits::check_probe(recipe, plan, size)?;
    let budget = match plan.format {
        Some(format) => budget_of_format(&plan.budget, format, &bodies, size),
        None => plan.budget.clone(),
    };

    let available = budget.max_shapes.map(|most| most - own);
    let searched = Searcher { recipe, bodies: &bodies, format: plan.format, runner }.run(&budget, available, log)?;
    let needed = searched.iter().map(Searched::fewest).sum();
    if available.is_some_and(|available| available < needed) {
        return Err(limits::too_few(recipe, plan, needed, own));
    }
    for each in &searched {
        shared.add(each, &bodies, recipe);
    }
    Ok(shared)
}

/// The budget with figures for what the recipe leaves open.
fn budget_of_format(stated: &Budget, format: Format, bodies: &[Body], robot_size: f64) -> Budget {
    let per_body = if format == Format::Curobo { SPHERES_PER_BODY } else { PRIMITIVES_PER_BODY };
    let usual_count = bodies.iter().map(|body| per_body + body.skins.len() - 1).sum();
    // The probe is a power of two, so that an edit of one part seldom changes it, and with it every search.
    let usual_probe = libm::exp2(libm::log2(USUAL_PROBE * robot_size).round());
    Budget {
        max_shapes: stated.max_shapes.or(Some(usual_count)),
        probe: stated.probe.or(Some(usual_probe)),
        ..stated.clone()
    }
}

impl Shared {
    /// Gives the links of bodies that are alike their colliders.
    fn add(&mut self, searched: &Searched, bodies: &[Body], recipe: &Recipe) {
        // The index among the hulls, by the skin, the step of its ladder, and whether it is mirrored.
        let mut hull_indices = BTreeMap::new();
        let rungs: Vec<_> = searched.chosen().map(|(_, ladder, rung)| (ladder, rung)).collect();
        for body in searched.bodies.iter().map(|&index| &bodies[index]) {
            self.reports.extend(report_of_rungs(&searched.search, &rungs).map(|report| (body.links[0], report)));
            for (skin, ladder, rung) in searched.chosen() {
                for &member in &rung.members {
                    let (Step::Hull(_, owner) | Step::Primitive(_, owner)) = ladder.steps[member];
                    let link = body.links[owner];
                    let frame = &body.frames[owner];
                    let (geometry, pose) = match &ladder.steps[member] {
                        Step::Primitive(Placed { shape, pose }, _) => (Geometry::Shape(*shape), frame.carry(pose)),
                        Step::Hull(mesh, _) => {
                            let add_hull = || self.add_hull(link, mesh, frame.is_mirrored);
                            let index = *hull_indices.entry((skin, member, frame.is_mirrored)).or_insert_with(add_hull);
                            (Geometry::Mesh(index), frame.pose)
                        }
                    };
                    let surface = &body.skins[skin].surface;
                    self.colliders.entry(link).or_default().push(Collider {
                        part: body.skins[skin].only_part().unwrap_or(&recipe.links[link].name).to_owned(),
                        pose,
                        geometry,
                        contact: surface.contact,
                        mjcf_attributes: surface.mjcf_attributes.clone(),
                    });
                }
            }
        }
    }

    fn add_hull(&mut self, link: usize, mesh: &Mesh, is_mirrored: bool) -> usize {
        let mut hull = Mesh::default();
        hull.append(mesh, &if is_mirrored { Mirror::OF_PARTS.affine() } else { Affine::IDENTITY });
        self.hulls.push((link, hull));
        self.hulls.len() - 1
    }
}
