//! The findings of `check`, each in its place in the recipe, and the recipe's waivers over them.

use assetbuild_geometry::{Bounds, MassProperties};
use assetbuild_model::checks::{Subject, body_findings, robot_findings};
use assetbuild_model::{Diagnostic, Robot, Severity};
use assetbuild_recipe::{Link, Placement, Recipe};

use crate::assemble::{Weighed, doubts};

/// `robot` has its masses.
pub(crate) fn findings(recipe: &Recipe, parts: &[Weighed], robot: &Robot) -> Vec<Diagnostic> {
    let (mut found, mut is_seen) = (Vec::new(), vec![false; parts.len()]);
    for (link, body) in recipe.links.iter().zip(robot.links.iter().map(|link| &link.inertial)) {
        for index in
            link.parts.iter().map(|placed| placed.part).filter(|&part| !std::mem::replace(&mut is_seen[part], true))
        {
            let (subject, place) = (format!("the part `{}`", recipe.parts[index].name), &recipe.parts[index].place);
            found.extend(
                parts[index]
                    .warnings
                    .iter()
                    .map(|warning| warning.clone().about(&subject).at(place).of_link(&link.name)),
            );
        }
        // A part with an `inertial` and no geometry can only be held against its link's.
        if link.parts.iter().any(|placed| parts[placed.part].bounds.is_none() && parts[placed.part].body.mass > 0.0) {
            let doubts = doubts(body, filling(link, recipe, parts), None, true).into_iter();
            let doubts = doubts.chain(body_findings(body, extent(link, parts)));
            found.extend(
                doubts
                    .map(|doubt| doubt.about(format!("the link `{}`", link.name)).at(&link.place).of_link(&link.name)),
            );
        }
    }
    found.extend(robot_findings(robot).into_iter().map(|(subject, finding)| {
        let (place, link) = match subject {
            Subject::Link(link) => (&recipe.links[link].place, link),
            Subject::Joint(joint) => (&recipe.joint_places[joint], robot.joints[joint].child),
            Subject::Loop(index) => (&recipe.loop_places[index], robot.loops[index].links[1]),
        };
        finding.at(place).of_link(&robot.links[link].name)
    }));
    found
}

/// What the link's visuals enclose, or else its colliders, if all of them are closed and it has no other mass.
fn filling(link: &Link, recipe: &Recipe, parts: &[Weighed]) -> Option<MassProperties> {
    let shaped = || link.parts.iter().filter(|placed| parts[placed.part].bounds.is_some());
    let is_drawn = |placed: &Placement| recipe.parts[placed.part].visual.is_some();
    let has_visuals = shaped().any(is_drawn);
    let body = |placed: &Placement| {
        let part = Some(&parts[placed.part]).filter(|part| part.body.mass == 0.0)?;
        Some(part.geometry?.placed(&placed.affine()))
    };
    let bodies: Vec<_> = shaped().filter(|placed| is_drawn(placed) == has_visuals).map(body).collect::<Option<_>>()?;
    Some(MassProperties::combine(&bodies)).filter(MassProperties::is_physical)
}

fn extent(link: &Link, parts: &[Weighed]) -> Option<Bounds> {
    let boxes = link.parts.iter().filter_map(|placed| {
        Some(parts[placed.part].bounds?.corners().map(|corner| placed.affine().transform_point3(corner)))
    });
    Some(Bounds::of(boxes.flatten())).filter(|bounds| !bounds.is_empty())
}

/// Marks what is waived. A waiver that matches nothing gets a warning, if `was_sought` holds of its code.
pub(crate) fn waive(recipe: &Recipe, diagnostics: &mut Vec<Diagnostic>, was_sought: impl Fn(&str) -> bool) {
    for waiver in &recipe.waivers {
        let covers = |link: &Option<String>| {
            waiver.links.as_ref().is_none_or(|links| link.as_ref().is_none_or(|link| links.contains(link)))
        };
        let matching = diagnostics
            .iter_mut()
            .filter(|each| !each.is_error() && each.code == Some(waiver.code) && covers(&each.link));
        let count =
            matching.map(|each| (each.severity, each.remedy) = (Severity::Waived, Some(waiver.reason.clone()))).count();
        if let Some(place) = waiver.place.as_ref().filter(|_| count == 0 && was_sought(waiver.code)) {
            diagnostics.push(
                Diagnostic::doubt(
                    "waiver-unused",
                    format!("there is no `{}` finding for this to waive", waiver.code),
                    "remove it",
                )
                .at(place),
            );
        }
    }
}
