//! What the user must hear of an assembled robot: missed tolerances, blocked clearances and links that overlap.

use assetbuild_model::{Diagnostic, Place, Reason, Robot, in_millimetres, listed};
use assetbuild_recipe::{Fitting, Recipe};

use super::Assembled;
use crate::collision::CollisionReport;

/// A longer list is cut short. The manifest has it all.
const MOST_LISTED: usize = 12;

#[derive(Default)]
struct Findings {
    errors: Vec<Diagnostic>,
    misses: Vec<String>,
}

impl Findings {
    fn miss(&mut self, miss: String, strictly_at: Option<&Place>, remedy: &str) {
        match strictly_at {
            Some(place) => {
                self.errors.push(Diagnostic::error(format!("a tolerance is missed by {miss}"), remedy).at(place))
            }
            None => self.misses.push(miss),
        }
    }

    fn collision(&mut self, subject: String, place: &Place, fitting: &Fitting, report: &CollisionReport) {
        for (number, clearance) in (1..).zip(&report.keep_clear) {
            let depth = clearance.intrusion.max(clearance.trimmed);
            if clearance.intrusion > 0.0 || clearance.trimmed > report.tolerance.unwrap_or(0.0) {
                let message = format!(
                    "{subject} cannot keep its shape {number} clear: colliders reach {} into it",
                    in_millimetres(depth)
                );
                let remedy = "use `decompose` with more `max_hulls`, or make the shape smaller than the opening";
                return self.errors.push(Diagnostic::error(message, remedy).at(place));
            }
        }
        if !report.misses().is_empty() {
            let miss = format!("{subject}: {}, with {}", report.misses().join(", "), report.count());
            self.miss(miss, fitting.is_strict.then_some(place), "raise its `max_hulls` or its `tolerance`");
        }
    }
}

pub(crate) fn findings(recipe: &Recipe, Assembled { robot, report }: &Assembled) -> Vec<Diagnostic> {
    let mut found = Findings::default();
    for (part, figures) in recipe.parts.iter().zip(&report.parts) {
        if let Some((collision, figures)) = part.collision.as_ref().zip(figures.collision.as_ref()) {
            found.collision(format!("the part `{}`", part.name), &part.place, &collision.fitting, figures);
        }
        let visual = part.visual.as_ref().zip(figures.visual.as_ref());
        let asked = visual.filter(|(visual, _)| visual.settings.tolerance.is_some_and(|tolerance| tolerance > 0.0));
        if let Some((visual, figures)) = asked.filter(|(_, figures)| figures.deviation > figures.tolerance) {
            let [deviation, tolerance] = [figures.deviation, figures.tolerance].map(in_millimetres);
            let miss = format!(
                "the visual of `{}`: {deviation} against {tolerance}, with {} triangles",
                part.name, figures.triangles
            );
            found.miss(miss, visual.is_strict.then_some(&part.place), "raise its `max_triangles` or its `tolerance`");
        }
    }
    for (link, figures) in recipe.links.iter().zip(&report.links) {
        if let Some((budget, figures)) = link.budget.as_ref().zip(figures.collision.as_ref()) {
            found.collision(format!("the link `{}`", link.name), &link.place, budget, figures);
        }
    }
    let warning = |heading: &str, items: Vec<String>, remedy: &str| {
        (!items.is_empty()).then(|| Diagnostic {
            remedy: Some(remedy.to_owned()),
            ..Diagnostic::warning(format!("{heading}:{}", listed(&items, MOST_LISTED)))
        })
    };
    let missed = warning(
        "tolerances are missed",
        found.misses,
        "raise `max_hulls` or `max_triangles`, or accept a larger `tolerance`",
    );
    let remedy = "tighten their collision or change the pose; \
        `self_collision` can `exclude` a pair on purpose, or `keep` it colliding";
    let touching = warning("links touch", touches(robot), remedy).map(|warning| warning.coded("links-touch"));
    found.errors.into_iter().chain(missed.map(|warning| warning.coded("tolerance-missed"))).chain(touching).collect()
}

/// Neighbours overlap at their joint as a matter of course, so only the manifest gives their depth.
fn touches(robot: &Robot) -> Vec<String> {
    let describe = |pair: &assetbuild_model::Pair| {
        let outcome = match pair.exclusion {
            Some(Reason::Always) => "and in every sampled pose, so they are set never to collide",
            Some(Reason::Pose) => "so they are set never to collide",
            None if pair.touch?.depth > 0.0 => "and are kept colliding",
            _ => return None,
        };
        let [first, second] = pair.links.map(|link| &robot.links[link].name);
        let place = pair.touch.map_or("touch".to_owned(), |touch| {
            let pose =
                touch.pose.map_or("the zero pose".to_owned(), |pose| format!("the pose `{}`", robot.poses[pose].name));
            format!("overlap by {} in {pose},", in_millimetres((touch.depth * 1e6).round() / 1e6))
        });
        Some(format!(
            "`{first}` and `{second}` {place} {}",
            if pair.touch.is_none() { outcome.trim_start_matches("and ") } else { outcome }
        ))
    };
    robot.pairs.iter().filter_map(describe).collect()
}
