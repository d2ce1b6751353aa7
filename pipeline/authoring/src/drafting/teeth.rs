//! Counts the teeth of gears, pulleys and racks, and measures threads, by probing their solids.

use std::f64::consts::TAU;

use assetbuild_geometry::Vec3;

use super::facts::Facts;
use super::lines::Line;

/// A circle is probed at so many points, which resolves about 250 teeth.
const PROBES: usize = 1080;
/// The outline of a pulley is measured in so many directions. It is a prime, so that they do not all hit teeth.
const RAYS: usize = 97;
/// Teeth are at least so many steps in a row, each within this share of their median.
const FEWEST_STEPS: usize = 4;
const REGULARITY: f64 = 0.2;
const FEWEST_TEETH: f64 = 8.0;
/// A thread is probed at this share of its outer radius, and again this share of a turn further round.
const THREAD_DEPTH: f64 = 0.92;
const THREAD_STEP: f64 = 1.0 / 16.0;

/// The mean step between some ascending places, if most of the steps are alike.
fn regular_step(places: &[f64]) -> Option<f64> {
    let mut steps: Vec<f64> = places.windows(2).map(|pair| pair[1] - pair[0]).collect();
    steps.sort_by(f64::total_cmp);
    let median = *steps.get(steps.len() / 2)?;
    let count = steps.len();
    steps.retain(|step| (step - median).abs() <= REGULARITY * median);
    let is_regular = steps.len() >= FEWEST_STEPS && 3 * steps.len() >= 2 * count;
    if is_regular { Some(steps.iter().sum::<f64>() / steps.len() as f64) } else { None }
}

/// The distances along a ray, in order, at which it enters (+1) and leaves (−1) a leaf.
fn crossings(leaf: usize, ray: Line, facts: &Facts) -> Vec<(f64, i32)> {
    let placed = facts.feeler.placed(leaf);
    let into_leaf = placed.placement.inverse();
    let mut found: Vec<(f64, i32)> =
        placed.tree.crossings(into_leaf.transform_point3(ray.point), into_leaf.transform_vector3(ray.axis)).collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found
}

/// The distance along a ray at which it first leaves a leaf.
pub fn first_exit(leaf: usize, ray: Line, facts: &Facts) -> Option<f64> {
    crossings(leaf, ray, facts)
        .into_iter()
        .find(|&(distance, sense)| distance > 0.0 && sense < 0)
        .map(|(distance, _)| distance)
}

/// The stretches of a line that lie within a leaf.
pub fn stretches(leaf: usize, line: Line, facts: &Facts) -> Vec<[f64; 2]> {
    let found = crossings(leaf, line, facts);
    found.windows(2).filter(|pair| pair[0].1 > 0 && pair[1].1 < 0).map(|pair| [pair[0].0, pair[1].0]).collect()
}

fn entries(leaf: usize, ray: Line, facts: &Facts) -> Vec<f64> {
    crossings(leaf, ray, facts).into_iter().filter(|&(_, sense)| sense > 0).map(|(distance, _)| distance).collect()
}

/// The number of teeth that a leaf would have in a full turn about a line, on the circle through a point.
pub fn count(leaf: usize, line: &Line, point: Vec3, facts: &Facts) -> Option<f64> {
    let center = point - line.spoke(point);
    let radius = line.distance(point);
    let mut entries = Vec::new();
    let mut was_inside = true;
    for step in 0..PROBES {
        let share = step as f64 / PROBES as f64;
        let is_inside = facts.feeler.is_inside(leaf, center + line.across(share) * radius);
        if is_inside && !was_inside {
            entries.push(share);
        }
        was_inside = is_inside;
    }
    let count = (1.0 / regular_step(&entries)?).round();
    if count >= FEWEST_TEETH { Some(count) } else { None }
}

/// The distance from tooth to tooth along a line.
pub fn pitch(leaf: usize, line: Line, facts: &Facts) -> Option<f64> {
    regular_step(&entries(leaf, line, facts))
}

/// The teeth of a pulley.
#[derive(Clone, Copy)]
pub struct Rim {
    pub teeth: f64,
    pub radius: f64,
}

impl Rim {
    pub fn pitch(&self) -> f64 {
        TAU * self.radius / self.teeth
    }
}

/// The teeth on a leaf's outline, in the plane across a line through its point. An arm may cover half of them.
pub fn rim(leaf: usize, line: &Line, facts: &Facts) -> Option<Rim> {
    let outermost = |ray: usize| {
        let ray = Line { point: line.point, axis: line.across(ray as f64 / RAYS as f64) };
        crossings(leaf, ray, facts).last().map(|&(distance, _)| distance).filter(|&distance| distance > 0.0)
    };
    let mut radii: Vec<f64> = (0..RAYS).map(outermost).collect::<Option<_>>()?;
    radii.sort_by(f64::total_cmp);
    let [root, tip] = [radii[RAYS / 20], radii[RAYS * 9 / 20]];
    if tip - root < facts.tolerance {
        return None;
    }
    let teeth = count(leaf, line, line.point + line.across(0.0) * root.midpoint(tip), facts)?;
    Some(Rim { teeth, radius: tip })
}

/// How far a drawn thread advances in one turn. It is negative for a left-handed one.
pub fn lead(leaf: usize, line: &Line, radius: f64, facts: &Facts) -> Option<f64> {
    let flanks_at = |share: f64| {
        let point = line.point + line.across(share) * (THREAD_DEPTH * radius);
        entries(leaf, Line { point, axis: line.axis }, facts)
    };
    let first = flanks_at(0.0);
    let second = flanks_at(THREAD_STEP);
    let pitch = regular_step(&first)?;
    let shift = libm::remainder(second.get(second.len() / 2)? - first[first.len() / 2], pitch);
    let starts = (shift / THREAD_STEP / pitch).round();
    if starts == 0.0 { None } else { Some(starts * pitch) }
}
