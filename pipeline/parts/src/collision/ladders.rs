//! Colliders that are fitted and measured as a probe feels them.

use assetbuild_geometry::Mesh;
use assetbuild_geometry::collision::{
    Family, Goal, Ladder, Method, Patch, Rung, Search, Skin, Solidity, Step, has_sheet, ladders,
};

use super::{ClearanceReport, Colliders, CollisionReport, RegionReport, StoppedBy};
use crate::CollisionSettings;

/// A probe that was made coarser by less than this factor counts as the one that was asked for.
const SAME_PROBE: f64 = 1.001;

/// A part's closed surface, for a search. It is `None` if there is nothing to cover.
pub fn patch(mut mesh: Mesh, owner: usize) -> Option<Patch> {
    if mesh.triangles.is_empty() {
        return None;
    }
    mesh.drop_unused_vertices();
    let solidity = if has_sheet(&mesh) { Solidity::Sheet } else { Solidity::Solid };
    Some(Patch { mesh, solidity, owner })
}

/// The fewest colliders that meet the tolerance, or else the best within the limit. The surface has triangles.
pub(super) fn fit(surface: Mesh, family: Family, settings: &CollisionSettings) -> Colliders {
    let search = Search {
        family,
        probe: settings.probe,
        goal: Goal::Tolerance(settings.tolerance),
        max_shapes: settings.max_hulls,
        max_vertices: settings.max_vertices,
        regions: settings.regions.clone(),
        keep_clear: settings.keep_clear.clone(),
        duty: None,
    };
    let skin = Skin { patches: Vec::from_iter(patch(surface, 0)), is_pad: false };
    let ladder = ladders(vec![skin], &search).remove(0);
    let mut colliders = Colliders { hulls: Vec::new(), concave: None, shapes: Vec::new(), report: None };
    let Some(rung) = ladder.rungs.last() else { return colliders };
    for &member in &rung.members {
        match &ladder.steps[member] {
            Step::Hull(mesh, _) => colliders.hulls.push(mesh.clone()),
            Step::Primitive(placed, _) => colliders.shapes.push(*placed),
        }
    }
    colliders.report = report_of_rungs(&search, &[(&ladder, rung)]);
    colliders
}

/// The errors of a link that has one rung of each of its skins' ladders. It is `None` if it has no rung.
pub fn report_of_rungs(search: &Search, chosen: &[(&Ladder, &Rung)]) -> Option<CollisionReport> {
    let (first_ladder, _) = chosen.first()?;
    let largest = |figure: &dyn Fn(&Rung) -> f64| chosen.iter().map(|(_, rung)| figure(rung)).fold(0.0, f64::max);
    let steps = || chosen.iter().flat_map(|(ladder, rung)| rung.members.iter().map(|&member| &ladder.steps[member]));
    let hulls = steps().filter(|step| matches!(step, Step::Hull(..))).count();
    let method = match search.family {
        Family::Hulls => Method::Decompose,
        Family::Primitives(kinds) => Method::Primitives(kinds),
    };
    let mut report = CollisionReport {
        method: method.name().to_owned(),
        hulls,
        primitives: steps().count() - hulls,
        tolerance: first_ladder.tolerance,
        overshoot: largest(&|rung| rung.overshoot),
        // Where the colliders of two skins both reach into a ball, this counts it twice.
        mean_overshoot: Some(chosen.iter().map(|(_, rung)| rung.mean_overshoot).sum()),
        probe: search
            .probe
            .map(|asked| if first_ladder.probe > asked * SAME_PROBE { first_ladder.probe } else { asked }),
        excess: None,
        missing: None,
        ..CollisionReport::exact()
    };
    for (index, region) in search.regions.iter().enumerate() {
        report
            .regions
            .push(RegionReport { tolerance: region.tolerance, overshoot: largest(&|rung| rung.regions[index]) });
    }
    for index in 0..search.keep_clear.len() {
        let trimmed = largest(&|rung| rung.trimmed[index]);
        report.keep_clear.push(ClearanceReport { trimmed, intrusion: largest(&|rung| rung.intrusions[index]) });
    }
    let could_gain = |(ladder, rung): &(&Ladder, &Rung)| {
        !ladder.is_complete || ladder.rungs.last().is_some_and(|top| top.members.len() > rung.members.len())
    };
    report.stopped_by = Some(if chosen.iter().any(could_gain) {
        StoppedBy::MaxHulls
    } else if report.misses().is_empty() {
        StoppedBy::Tolerance
    } else {
        StoppedBy::HullLimits
    });
    Some(report)
}
