//! What a budget for the whole robot cannot be: too small for its links, or for a probe that is larger than the robot.

use assetbuild_geometry::collision::Method;
use assetbuild_geometry::{Bounds, Vec3};
use assetbuild_model::{Code, Diagnostic, counted, in_millimetres};
use assetbuild_parts::collision::Colliders;
use assetbuild_recipe::{Collision, Origin, Recipe};

use super::plans::{Plan, replaceable};
use crate::geometry::budgets::primitives;
use crate::geometry::results::Results;
use crate::step::{Done, Stage};

/// The colliders that the robot has beside those of its budget, which count against it.
pub(super) fn colliders_of_their_own(recipe: &Recipe, plan: &Plan, results: &Results) -> Result<usize, Diagnostic> {
    let count_of = |done: &Done| done.result().map(|own: Colliders| own.hulls.len() + own.shapes.len());
    let mut count = 0;
    for (index, link) in recipe.links.iter().enumerate() {
        if let Some(done) = results.budgets.get(&index) {
            count += count_of(done)?;
            continue;
        }
        for placed in &link.parts {
            let part = &recipe.parts[placed.part];
            if plan.shares[index] && replaceable(part, recipe).is_some() {
                continue;
            }
            match (results.get(placed.part, Stage::Collision), &part.collision) {
                (Some(step), _) => count += count_of(&step.done)?,
                (None, Some(collision)) => count += primitives(collision).map_or(0, |shapes| shapes.len()),
                (None, None) => {}
            }
        }
    }
    Ok(count)
}

/// The error for a budget that is below the `needed` colliders of the links that share it and the `own` ones of the others.
pub(super) fn too_few(recipe: &Recipe, plan: &Plan, needed: usize, own: usize) -> Diagnostic {
    let stated = counted(plan.budget.max_shapes.unwrap_or_default(), "shape");
    let mut message = format!("a budget of {stated} is too small: the links need {needed}");
    message += ", one for each rigid body and one more for each further friction on it";
    if own > 0 {
        message += &format!(", and the links that choose their own colliders have {own}");
    }
    Diagnostic::error(message, format!("allow {} shapes or more", needed + own)).coded(Code::CollisionBudget).at(plan
        .budget
        .places
        .max_shapes
        .as_ref()
        .unwrap_or(&recipe.place))
}

/// Fails if the probe is larger than the robot, whose diagonal is `size`.
pub(super) fn check_probe(recipe: &Recipe, plan: &Plan, size: f64) -> Result<(), Diagnostic> {
    match plan.budget.probe {
        Some(probe) if probe > size => {
            let message = format!(
                "a probe of {} is larger than the robot, which measures {} across",
                in_millimetres(probe),
                in_millimetres((size * 1e3).ceil() / 1e3)
            );
            let remedy =
                "give the diameter of the smallest thing that will touch the robot, with its unit, like `10 mm`";
            let place = plan.budget.places.probe.as_ref().unwrap_or(&recipe.place);
            Err(Diagnostic::error(message, remedy).coded(Code::CollisionBudget).at(place))
        }
        _ => Ok(()),
    }
}

/// The diagonal of the box round all that collides, with the robot at rest.
pub(super) fn robot_size(recipe: &Recipe, results: &Results) -> f64 {
    let poses = recipe.robot.tree().link_poses(&recipe.robot.rest);
    let mut corners = Vec::new();
    for (link, pose) in recipe.links.iter().zip(poses) {
        for placed in &link.parts {
            let Some(collision) = &recipe.parts[placed.part].collision else { continue };
            let own = part_corners(collision, placed.part, results);
            corners.extend(own.into_iter().map(|corner| pose * placed.affine().transform_point3(corner)));
        }
    }
    Bounds::of(corners).diagonal()
}

/// Points in a part's frame whose box holds it.
pub(super) fn part_corners(collision: &Collision, part: usize, results: &Results) -> Vec<Vec3> {
    let is_file = matches!(collision.origin, Some(Origin::File(_)));
    if is_file && !matches!(collision.fitting.settings.method, Method::Shapes(_)) {
        let step = results.get(part, Stage::Surface).or(results.get(part, Stage::Collision));
        let bounds = step.map(|step| step.summary.bounds).filter(|bounds| !bounds.is_empty());
        return bounds.into_iter().flat_map(|bounds| bounds.corners()).collect();
    }
    let mut corners = Vec::new();
    for placed in primitives(collision).unwrap_or_default() {
        corners.extend(Vec3::AXES.into_iter().flat_map(|axis| [placed.support(axis), placed.support(-axis)]));
    }
    corners
}
