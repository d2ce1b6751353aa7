//! A recipe's robot with its meshes, in memory: for the viewer, and as an object of a scene.

use assetbuild_cache::Reads;
use assetbuild_model::{Assets, Diagnostic};
use assetbuild_recipe::Recipe;

use crate::assemble::{Assembled, Catalog, assemble, findings, with_masses};
use crate::build::{Outcome, audited};
use crate::emit::{Note, Provenance};
use crate::runner::Runner;
use crate::{budgets, parts};

pub(crate) struct Whole {
    pub assembled: Assembled,
    pub assets: Assets,
    pub provenance: Provenance,
    /// The warnings of its sources.
    pub notes: Vec<Note>,
}

/// `outcome` gets the errors that leave a robot to look at, such as a missed `expect_mass`.
pub(crate) fn whole(
    recipe: &Recipe,
    runner: &Runner,
    reads: &Reads,
    outcome: &mut Outcome,
) -> Result<Whole, Vec<Diagnostic>> {
    let mut results = parts::run(recipe, runner, reads, false);
    let (parts, _) = audited(&without_expectations(recipe), &mut results, outcome)?;
    let (robot, missed) = with_masses(recipe, &parts);
    budgets::run(recipe, &mut results, runner).map_err(|error| vec![error])?;
    outcome.steps.append(&mut results.steps);
    let catalog = Catalog::new(recipe, &results).map_err(|error| vec![error])?;
    let assembled = assemble(recipe, &parts, robot, &catalog);
    outcome.diagnostics.extend(missed.into_iter().chain(findings(recipe, &assembled)));
    let provenance = Provenance::new(recipe, &[], results.finished.iter().map(|(&task, each)| (task, each.source)));
    Ok(Whole {
        assembled,
        assets: catalog.assets,
        provenance,
        notes: results.notes.into_iter().map(|(_, note)| note).collect(),
    })
}

fn without_expectations(recipe: &Recipe) -> Recipe {
    let mut recipe = Recipe { expect_mass: None, ..recipe.clone() };
    recipe.links.iter_mut().for_each(|link| link.expect_mass = None);
    recipe
}
