//! The warnings about how many colliders a robot has: none on a link that should have some, or so many that they slow
//! a simulation down.

use assetbuild_model::{Code, Diagnostic, Robot, counted, listed};
use assetbuild_recipe::Recipe;

use super::findings::MOST_LISTED;

/// A robot has unusually many colliders if it has more than this in all, and more than `MANY_PER_BODY` for each rigid
/// body. Robots whose makers drew the colliders have a few dozen.
const MANY: usize = 200;
const MANY_PER_BODY: usize = 10;
/// The budget that the remedy proposes, for each rigid body.
const PROPOSED_PER_BODY: usize = 6;

/// The links that have a part which is to collide, and no collider.
pub(super) fn lost_colliders(recipe: &Recipe, robot: &Robot) -> Vec<Diagnostic> {
    let tree = robot.tree();
    let mut is_body_covered = vec![false; robot.links.len()];
    for (index, link) in robot.links.iter().enumerate() {
        is_body_covered[tree.anchors[index]] |= !link.colliders.is_empty();
    }
    let mut diagnostics = Vec::new();
    let mut covered_by_others = Vec::new();
    for (index, link) in recipe.links.iter().enumerate() {
        let collisions = || link.parts.iter().filter_map(|placed| recipe.parts[placed.part].collision.as_ref());
        if !robot.links[index].colliders.is_empty() || collisions().all(|collision| collision.origin.is_none()) {
            continue;
        }
        let of_parts = collisions().map(|collision| collision.fitting.min_size);
        let of_budgets = [link.budget.as_ref().map(|own| own.min_size), recipe.budget.as_ref().map(|own| own.min_size)];
        let has_min_size = of_parts.chain(of_budgets.into_iter().flatten()).any(|size| size > 0.0);
        if recipe.budget.is_some() && is_body_covered[tree.anchors[index]] && !has_min_size {
            covered_by_others.push(format!("`{}`", link.name));
            continue;
        }
        let cause = if has_min_size { "all of it is below `min_size`" } else { "its parts have no surface" };
        let message = format!("the link `{}` has no collider, as {cause}", link.name);
        let remedy = "lower `min_size`, or write `collision: none` on its parts if they are not to collide";
        diagnostics.push(Diagnostic::doubt(Code::CollidersLost, message, remedy).at(&link.place).of_link(&link.name));
    }
    if !covered_by_others.is_empty() {
        let count = covered_by_others.len();
        covered_by_others.truncate(MOST_LISTED);
        let rest = if count > MOST_LISTED { format!(" and {} more", count - MOST_LISTED) } else { String::new() };
        let message = format!(
            "the colliders of links that are fixed to them cover {}, so no contact is reported for {}{rest}",
            counted(count, "link"),
            covered_by_others.join(", ")
        );
        let remedy = "allow three shapes for each link, and each gets its own";
        diagnostics.push(Diagnostic::doubt(Code::CollidersLost, message, remedy));
    }
    diagnostics
}

/// What the colliders cost, if they are unusually many and the user has not asked for so many.
pub(super) fn many_colliders(recipe: &Recipe, robot: &Robot) -> Option<Diagnostic> {
    let is_chosen = match &recipe.budget {
        Some(budget) => budget.max_shapes.is_some(),
        None => recipe.parts.iter().flat_map(|part| &part.collision).all(|own| own.fitting.settings.method.is_exact()),
    };
    let tree = robot.tree();
    let mut by_body = vec![0; robot.links.len()];
    for (index, link) in robot.links.iter().enumerate() {
        by_body[tree.anchors[index]] += link.colliders.len();
    }
    let total: usize = by_body.iter().sum();
    let bodies = by_body.iter().filter(|&&count| count > 0).count();
    if is_chosen || total <= MANY || total <= MANY_PER_BODY * bodies {
        return None;
    }

    let between_bodies = (total * total - by_body.iter().map(|count| count * count).sum::<usize>()) / 2;
    let excluded = robot.exclusions().filter(|&[a, b]| tree.anchors[a] != tree.anchors[b]);
    let excluded: usize = excluded.map(|[a, b]| robot.links[a].colliders.len() * robot.links[b].colliders.len()).sum();
    let mut busiest: Vec<_> = robot.links.iter().filter(|link| !link.colliders.is_empty()).collect();
    busiest.sort_by_key(|link| std::cmp::Reverse(link.colliders.len()));
    let lines: Vec<String> =
        busiest.iter().map(|link| format!("`{}` has {}", link.name, link.colliders.len())).collect();
    let message = format!(
        "{total} colliders will slow a simulation down: an engine must watch {} within the robot, \
        and {total} more for each object that comes near:{}",
        counted(between_bodies - excluded, "pair"),
        listed(&lines, 3)
    );
    let remedy = format!(
        "give the robot one budget, like `collision: {{max_shapes: {}, probe: 10 mm}}` at the top of a recipe",
        PROPOSED_PER_BODY * bodies
    );
    Some(Diagnostic::doubt(Code::CollidersMany, message, remedy))
}
