//! What the user must hear of an assembled robot: missed tolerances, blocked clearances and links that overlap.

use assetbuild_manifest::VisualReport;
use assetbuild_model::{Code, Diagnostic, Pair, Place, Reason, Robot, in_millimetres, listed};
use assetbuild_parts::collision::CollisionReport;
use assetbuild_recipe::{Part, Recipe, Visual};

use super::Assembled;
use super::counts::{lost_colliders, many_colliders};
use crate::geometry::shares_budget;

/// A longer list is cut short. The manifest has it all.
pub(super) const MOST_LISTED: usize = 12;

#[derive(Default)]
struct Findings {
    errors: Vec<Diagnostic>,
    /// A clause for each tolerance that is missed and not strict. They share one warning.
    misses: Vec<String>,
}

impl Findings {
    fn add_miss(&mut self, miss: String, is_strict: bool, place: &Place, remedy: &str) {
        if is_strict {
            self.errors.push(Diagnostic::error(format!("a tolerance is missed by {miss}"), remedy).at(place));
        } else {
            self.misses.push(miss);
        }
    }

    /// `subject` names the part or the link.
    fn check_colliders(&mut self, subject: String, place: &Place, is_strict: bool, report: &CollisionReport) {
        for (number, clearance) in (1..).zip(&report.keep_clear) {
            if clearance.intrusion > 0.0 || clearance.trimmed > report.tolerance.unwrap_or(0.0) {
                let depth = in_millimetres(clearance.intrusion.max(clearance.trimmed));
                let message =
                    format!("{subject} cannot keep its shape {number} clear: colliders reach {depth} into it");
                let remedy = "use `decompose` with more `max_hulls`, or make the shape smaller than the opening";
                self.errors.push(Diagnostic::error(message, remedy).at(place));
                return;
            }
        }
        let misses = report.misses();
        if !misses.is_empty() {
            let miss = format!("{subject}: {}, with {}", misses.join(", "), report.count());
            self.add_miss(miss, is_strict, place, "raise its `max_hulls` or its `tolerance`");
        }
    }

    fn check_probe(&mut self, subject: String, asked: Option<f64>, report: &CollisionReport) {
        self.misses.extend(report.coarser_probe(asked).map(|miss| format!("{subject}: {miss}")));
    }

    fn check_visual(&mut self, part: &Part, visual: &Visual, report: &VisualReport) {
        let has_own_tolerance = visual.settings.tolerance.is_some_and(|tolerance| tolerance > 0.0);
        if has_own_tolerance && report.deviation > report.tolerance {
            let miss = format!(
                "the visual of `{}`: {} against {}, with {} triangles",
                part.name,
                in_millimetres(report.deviation),
                in_millimetres(report.tolerance),
                report.triangles
            );
            self.add_miss(miss, visual.is_strict, &part.place, "raise its `max_triangles` or its `tolerance`");
        }
    }
}

pub(crate) fn geometry_findings(recipe: &Recipe, Assembled { robot, report }: &Assembled) -> Vec<Diagnostic> {
    let mut found = Findings::default();
    for (part, figures) in recipe.parts.iter().zip(&report.parts) {
        if let (Some(collision), Some(figures)) = (&part.collision, &figures.collision) {
            found.check_colliders(
                format!("the part `{}`", part.name),
                &part.place,
                collision.fitting.is_strict,
                figures,
            );
            found.check_probe(format!("the part `{}`", part.name), collision.fitting.settings.probe, figures);
        }
        if let (Some(visual), Some(figures)) = (&part.visual, &figures.visual) {
            found.check_visual(part, visual, figures);
        }
    }
    for (link, figures) in recipe.links.iter().zip(&report.links) {
        let Some(figures) = &figures.collision else { continue };
        let (is_strict, probe) = match (&recipe.budget, &link.budget) {
            (Some(budget), _) if shares_budget(recipe, link) => (budget.is_strict, budget.probe),
            (_, own) => {
                (own.as_ref().is_some_and(|own| own.is_strict), own.as_ref().and_then(|own| own.settings.probe))
            }
        };
        found.check_colliders(format!("the link `{}`", link.name), &link.place, is_strict, figures);
        found.check_probe(format!("the link `{}`", link.name), probe, figures);
    }

    let mut diagnostics = found.errors;
    diagnostics.extend(lost_colliders(recipe, robot));
    diagnostics.extend(many_colliders(recipe, robot));
    if !found.misses.is_empty() {
        let message = format!("tolerances are missed:{}", listed(&found.misses, MOST_LISTED));
        let limit = if recipe.budget.is_some() { "max_shapes" } else { "max_hulls" };
        let remedy = format!("raise `{limit}` or `max_triangles`, or accept a larger `tolerance`");
        diagnostics.push(Diagnostic::doubt(Code::ToleranceMissed, message, remedy));
    }
    let touches: Vec<String> = robot.pairs.iter().filter_map(|pair| describe_touch(pair, robot)).collect();
    if !touches.is_empty() {
        let message = format!("links touch:{}", listed(&touches, MOST_LISTED));
        let remedy = "tighten their collision or change the pose; \
            `self_collision` can `exclude` a pair on purpose, or `keep` it colliding";
        diagnostics.push(Diagnostic::doubt(Code::LinksTouch, message, remedy));
    }
    diagnostics
}

/// Returns `None` for a pair that is not worth a warning. Neighbours overlap at their joint as a matter of course, so
/// only the manifest gives their depth.
fn describe_touch(pair: &Pair, robot: &Robot) -> Option<String> {
    let outcome = match pair.exclusion {
        Some(Reason::Always) => "and in every sampled pose, so they are set never to collide",
        Some(Reason::Pose) => "so they are set never to collide",
        None if pair.touch?.depth > 0.0 => "and are kept colliding",
        _ => return None,
    };
    let [first, second] = pair.links.map(|link| &robot.links[link].name);
    let Some(touch) = pair.touch else {
        return Some(format!("`{first}` and `{second}` touch {}", outcome.trim_start_matches("and ")));
    };
    let pose = match touch.pose {
        Some(pose) => format!("the pose `{}`", robot.poses[pose].name),
        None => "the zero pose".to_owned(),
    };
    let depth = in_millimetres((touch.depth * 1e6).round() / 1e6);
    Some(format!("`{first}` and `{second}` overlap by {depth} in {pose}, {outcome}"))
}
