//! A place on a part that a recipe names with `at`: a bore, a shaft, a face, its middle, or its own coordinates.

use assetbuild_geometry::math::least_by;
use assetbuild_geometry::{Bounds, Quat, Round, Vec3};
use assetbuild_model::{Code, in_millimetres, listed};

use super::{Assembly, MOST_LISTED};
use crate::survey::{Leaf, SAME_DIAMETER};
use crate::units::{AXES, LENGTH};
use crate::value::{Fields, Value};

/// An `at` has one of these keys.
const WAYS: [&str; 5] = ["bore", "shaft", "face", "point", "xyz"];
/// Vertices within this share of a part's diagonal from its end lie on that end.
const END_DEPTH: f64 = 1e-4;

/// What an `at` names, in the assembly's coordinates.
pub struct Found {
    pub point: Vec3,
    pub round: Option<Round>,
    /// The part's own axes, if they were asked for.
    pub axes: Option<Quat>,
    /// The leaf that it is on.
    pub leaf: usize,
}

/// A bore or a shaft, in the coordinates of the leaf whose solid has it.
#[derive(Clone, Copy)]
struct Feature<'a> {
    index: usize,
    leaf: &'a Leaf,
    round: &'a Round,
}

pub fn find(value: Value, assembly: &Assembly) -> Option<Found> {
    let fields = value.fields("`at`", &[&["part", "near", "axes"][..], &WAYS].concat())?;
    let part = fields.require("part", "servo/horn");
    let way = WAYS.into_iter().rfind(|way| fields.mentions(way)).unwrap_or("bore");
    let others: Vec<&str> = WAYS.into_iter().filter(|other| *other != way).collect();
    fields.forbid(&others, &format!("beside `{way}`"));
    let mut found = if matches!(way, "bore" | "shaft") {
        find_round(value, &fields, assembly)?
    } else {
        fields.forbid(&["near"], "except beside `bore` or `shaft`");
        find_point(part?, &fields, assembly)?
    };
    let has_own_axes = fields.get("axes").and_then(|axes| axes.choice(&[("robot", false), ("part", true)]));
    if has_own_axes == Some(true) {
        found.axes = Some(super::selection::rigid(&assembly.survey.leaves[found.leaf].placement).rotation);
    }
    assembly.leaves_with_features.borrow_mut().insert(found.leaf);
    Some(found)
}

fn find_point(part: Value, fields: &Fields, assembly: &Assembly) -> Option<Found> {
    let matches = assembly.find(part)?;
    let own = assembly.tree.leaves_of(&matches);
    if matches.nodes.len() > 1 {
        let message = format!("`{}` names several parts:{}", part.text()?, assembly.listing(&own));
        return part.fail_as(Code::FeatureAmbiguous, message, "name one");
    }
    let leaves = &assembly.survey.leaves;
    let largest = least_by(own.iter().copied(), |&leaf| -leaves[leaf].solid().volume)?;
    let vertices = own.iter().flat_map(|&leaf| leaves[leaf].vertices());
    let bounds = Bounds::of(vertices.clone());
    let point = if let Some(xyz) = fields.get("xyz") {
        leaves[largest].placement.transform_point3(xyz.vector(&LENGTH)?)
    } else if let Some(face) = fields.get("face") {
        let outward = face.choice(&AXES)?;
        let end = bounds.min.dot(outward).max(bounds.max.dot(outward));
        let is_on_end = |vertex: &Vec3| vertex.dot(outward) >= end - END_DEPTH * bounds.diagonal();
        let middle = Bounds::of(vertices.filter(is_on_end)).center();
        middle + outward * (end - middle.dot(outward))
    } else {
        fields
            .get("point")?
            .choice(&[("center", bounds.center()), ("origin", leaves[largest].placement.translation)])?
    };
    Some(Found { point, round: None, axes: None, leaf: largest })
}

fn find_round(value: Value, fields: &Fields, assembly: &Assembly) -> Option<Found> {
    let part = fields.get("part");
    let matches = part.and_then(|part| assembly.find(part));
    let is_bore = !fields.mentions("shaft");
    let kind = if is_bore { "bore" } else { "shaft" };
    let diameter = fields.require(kind, "8 mm").and_then(|diameter| diameter.positive(&LENGTH));
    let near = match fields.get("near") {
        Some(point) => Some(point.vector(&LENGTH)?),
        None => None,
    };
    let diameter = diameter?;
    let mut all = features_within(&matches?.nodes, assembly);
    let part = part?.text()?;

    let miss = |feature: &Feature| (2.0 * feature.round.radius - diameter).abs();
    let fits = |feature: &Feature| {
        feature.round.is_bore == is_bore
            && miss(feature) < SAME_DIAMETER
            && near.is_none_or(|near| feature.round.distance_from_axis(near) < feature.round.radius)
    };
    let found: Vec<Feature> = all.iter().copied().filter(fits).collect();
    let placed: Vec<Round> = found.iter().map(|feature| feature.round.placed(&feature.leaf.placement)).collect();
    let diameter = in_millimetres(diameter);
    let Some(first) = placed.first() else {
        all.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
        let message = format!("`{part}` has no {kind} of {diameter}{}", if near.is_some() { " there" } else { "" });
        let remedy = if all.is_empty() {
            "it has no bore or shaft at all, so name another part, or give a `face` or a `point`".to_owned()
        } else {
            format!("if the CAD has changed, choose again; it has:{}", listing(&all))
        };
        return value.fail_as(Code::FeatureMissing, message, remedy);
    };
    if placed.iter().any(|other| first.misalignment(other).is_none_or(|distance| distance > SAME_DIAMETER)) {
        let message = format!("`{part}` has {kind}s of {diameter} on several axes");
        return value.fail_as(Code::FeatureAmbiguous, message, format!("name one:{}", listing(&found)));
    }
    Some(Found { point: first.center, round: Some(*first), axes: None, leaf: found[0].index })
}

fn features_within<'a>(occurrences: &[usize], assembly: &'a Assembly) -> Vec<Feature<'a>> {
    let mut features = Vec::new();
    for &index in occurrences.iter().flat_map(|&node| &assembly.tree.nodes[node].leaves) {
        let leaf = &assembly.survey.leaves[index];
        features.extend(leaf.solid().rounds.iter().map(|round| Feature { index, leaf, round }));
    }
    features
}

/// The `at` that names each feature, on a line each. These lines are long, so fewer than usual are shown.
fn listing(features: &[Feature]) -> String {
    let lines: Vec<String> = features.iter().map(|feature| feature.leaf.name_of(feature.round)).collect();
    listed(&lines, MOST_LISTED / 2)
}
