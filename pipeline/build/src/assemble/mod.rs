//! Weighs the parts, places them in their links, and makes the robot.

mod audit;
mod counts;
mod findings;
mod links;
mod mass;
mod meshes;

use assetbuild_geometry::MassProperties;
use assetbuild_manifest::{LinkReport, PartReport, Report};
use assetbuild_model::{Format, Robot, StandIn, find_pairs};
use assetbuild_recipe::{Origin, Recipe};
use serde::{Deserialize, Serialize};

use crate::geometry::Results;
use crate::log::{Failure, Log};
use crate::step::Stage;
pub(crate) use audit::waive;
pub(crate) use findings::geometry_findings;
use mass::WeighedPart;
pub(crate) use meshes::MeshCatalog;

/// A recipe's robot with the mass properties of its links, and no geometry yet.
pub(crate) struct WeighedRobot {
    pub robot: Robot,
    /// One for each of the recipe's.
    pub parts: Vec<WeighedPart>,
}

impl WeighedRobot {
    /// By part, the volume within its surface, if it has walls.
    pub fn solid_volumes(&self) -> Vec<Option<f64>> {
        self.parts.iter().map(|part| part.solid_volume).collect()
    }
}

/// The whole robot, and what was measured of it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Assembled {
    pub robot: Robot,
    pub report: Report,
}

/// Weighs the parts and the links, and logs the findings of every check that needs no colliders. It fails if the log
/// holds an error by the time that the parts are weighed. A missed `expect_mass` is logged, and leaves a robot.
pub(crate) fn weigh_robot(recipe: &Recipe, results: &Results, log: &mut Log) -> Result<WeighedRobot, Failure> {
    let mut parts = Vec::new();
    for (index, part) in recipe.parts.iter().enumerate() {
        let step = results.get(index, Stage::Inertia);
        let needs_step = !part.mass.is_zero() && matches!(part.origin, Some(Origin::File(_)));
        if needs_step && step.is_none() {
            // The step failed, and the log says why.
            continue;
        }
        match mass::weigh(part, step) {
            Ok(weighed) => parts.push(weighed),
            Err(error) => log.diagnostics.push(error),
        }
    }
    log.stop_on_errors()?;

    let mut robot = recipe.robot.clone();
    for (link, spec) in robot.links.iter_mut().zip(&recipe.links) {
        let bodies: Vec<_> = spec.parts.iter().map(|placed| parts[placed.part].body.placed(&placed.affine())).collect();
        link.inertial = MassProperties::combine(&bodies);
    }
    log.diagnostics.extend(audit::mass_findings(recipe, &parts, &robot));
    log.diagnostics.extend(audit::missed_expectations(recipe, &robot));
    Ok(WeighedRobot { robot, parts })
}

/// Gives the links their colliders and visuals, finds which of them touch, and measures the result.
pub(crate) fn assemble(recipe: &Recipe, weighed: WeighedRobot, catalog: &MeshCatalog) -> Assembled {
    let mut robot = weighed.robot;
    for (index, link) in robot.links.iter_mut().enumerate() {
        link.colliders = links::colliders(index, recipe, catalog);
        link.visuals = links::visuals(&recipe.links[index], recipe, catalog);
    }
    robot.pairs = find_pairs(&robot, &catalog.assets, &recipe.pair_rules);
    robot.stand_ins =
        catalog.shared.keys().flatten().map(|&format| stand_in(format, &robot, recipe, catalog)).collect();

    let mut report = Report { mass: robot.mass(), ..Report::default() };
    for (index, (link, spec)) in robot.links.iter().zip(&recipe.links).enumerate() {
        let parts = spec.parts.iter().map(|placed| recipe.parts[placed.part].name.clone()).collect();
        let budget = match catalog.budgets.get(&index) {
            Some(cover) => cover.report.clone(),
            None => catalog.shared.get(&None).and_then(|shared| shared.reports.get(&index)).cloned(),
        };
        report.links.push(LinkReport { overlap: spec.overlap, ..LinkReport::of(link, &catalog.assets, parts, budget) });
    }
    for (index, part) in weighed.parts.into_iter().enumerate() {
        report.parts.push(PartReport {
            collision: catalog.colliders.get(&index).and_then(|cover| cover.report.clone()),
            visual: catalog.visuals.get(&index).map(|drawn| drawn.report.clone()),
            ..part.report
        });
    }
    Assembled { robot, report }
}

/// The colliders that a format has in place of the robot's own, with the pairs that those need.
fn stand_in(format: Format, robot: &Robot, recipe: &Recipe, catalog: &MeshCatalog) -> StandIn {
    let mut colliders = Vec::new();
    for (index, link) in robot.links.iter().enumerate() {
        colliders.push(links::stand_ins(index, format, recipe, catalog).unwrap_or_else(|| link.colliders.clone()));
    }
    let pairs = find_pairs(&robot.with_colliders(&colliders, &[]), &catalog.assets, &recipe.pair_rules);
    let reports = catalog.shared[&Some(format)].reports.iter();
    StandIn { format, colliders, pairs, overshoots: reports.map(|(&link, report)| (link, report.overshoot)).collect() }
}
