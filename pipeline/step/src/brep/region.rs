//! Turns the outlines of a face into closed polygons that have the face on their left.

use assetbuild_geometry::{Vec2, Vec3};

use super::band::{self, End};
use super::outline::{Flaw, Node, Outline};
use crate::shape::Chart;

/// Numbers the vertices that a face adds, after those that the body's faces share.
#[derive(Clone)]
pub struct NewVertices {
    pub first: u32,
    pub points: Vec<Vec3>,
}

impl NewVertices {
    pub fn add(&mut self, point: Vec3) -> u32 {
        self.points.push(point);
        self.first + self.points.len() as u32 - 1
    }

    pub fn node(&mut self, chart: &Chart, uv: Vec2) -> Node {
        let point = chart.point(uv);
        Node::new(uv, point, self.add(point))
    }
}

pub struct Region {
    pub polygons: Vec<Outline>,
    /// The rest of the surface would fit the same loops, and only the file's directions chose this part.
    pub is_ambiguous: bool,
}

/// Reverses and shifts `outlines` as needed, and leaves them without nodes.
pub fn arrange(chart: &Chart, outlines: &mut [Outline], new: &mut NewVertices) -> Result<Region, Flaw> {
    let mut is_ambiguous = outlines.iter().any(|outline| outline.trusts_flags);
    let (mut winding, mut plain): (Vec<&mut Outline>, Vec<_>) =
        outlines.iter_mut().filter(|outline| !outline.nodes.is_empty()).partition(|outline| outline.lap != Vec2::ZERO);
    let areas: Vec<f64> = plain.iter().map(|outline| outline.area()).collect();
    let largest = (0..plain.len()).max_by(|&a, &b| areas[a].abs().total_cmp(&areas[b].abs()));
    let take = |outline: &mut Outline| Outline { nodes: std::mem::take(&mut outline.nodes), ..*outline };

    let mut polygons = Vec::new();
    if let Some(outer) = largest.filter(|&outer| winding.is_empty() && (areas[outer] > 0.0 || !chart.is_closed())) {
        is_ambiguous |= chart.is_closed();
        if areas[outer] < 0.0 {
            plain[outer].reverse();
        }
        polygons.push(take(plain[outer]));
        for (index, outline) in plain.iter_mut().enumerate().filter(|&(index, _)| index != outer) {
            let claims_to_be_hole = (areas[index] > 0.0) != (areas[outer] > 0.0);
            let is_trusted = claims_to_be_hole && chart.period == [None; 2];
            let lies_within = !is_trusted && shift_into(chart, outline, &polygons[0]);
            let is_hole = claims_to_be_hole || lies_within;
            if is_hole == (areas[index] > 0.0) {
                outline.reverse();
            }
            polygons.push(take(outline));
        }
        return Ok(Region { polygons, is_ambiguous });
    }

    let axis = match winding.first() {
        Some(outline) => usize::from(outline.lap.x == 0.0),
        None if !chart.is_closed() => return Err("has no boundary"),
        None if chart.period[0].is_none() => 1,
        None => usize::from(chart.period[1].is_some() && clear_value(chart, 1, &plain).is_none()),
    };
    let lap = Vec2::AXES[axis] * chart.period[axis].unwrap_or(0.0);
    if winding.len() > 2 || winding.iter().any(|outline| (outline.lap.abs() - lap).length() > 1e-6 * lap[axis]) {
        return Err("has loops which wind round its surface in a way that bounds nothing");
    }
    let (ends, is_choice) = band_ends(chart, lap, &mut winding, &plain, new)?;
    plain.iter_mut().zip(&areas).filter(|(_, area)| **area > 0.0).for_each(|(hole, _)| hole.reverse());
    let mut holes: Vec<Outline> = plain.into_iter().map(take).collect();
    if chart.period[1 - axis].is_some() {
        let middle = ends.iter().map(|end| end.level(lap)).sum::<f64>() / 2.0 * lap.perp().normalize();
        for hole in &mut holes {
            let center = hole.extent()[0].midpoint(hole.extent()[1]);
            hole.shift(chart.near(center, middle) - center);
        }
    }
    polygons.push(band::cut(lap, ends, &mut holes, new)?);
    for mut hole in holes {
        shift_into(chart, &mut hole, &polygons[0]);
        polygons.push(hole);
    }
    Ok(Region { polygons, is_ambiguous: is_ambiguous || is_choice })
}

/// The end of a band that runs along `lap`, then the one on its left, and whether the file's directions chose them.
fn band_ends(
    chart: &Chart,
    lap: Vec2,
    winding: &mut [&mut Outline],
    holes: &[&mut Outline],
    new: &mut NewVertices,
) -> Result<([End; 2], bool), Flaw> {
    let (across, left) = (usize::from(lap.x != 0.0), lap.perp().normalize());
    let mut poles: Vec<End> =
        chart.poles.iter().filter(|pole| pole.axis == across).map(|&pole| End::Pole(pole)).collect();
    poles.sort_by(|a, b| a.level(lap).total_cmp(&b.level(lap)));
    let level = |outline: &Outline| band::level(outline, lap);
    let runs_along = |outline: &Outline| outline.lap.dot(lap) > 0.0;
    let end = |outline: &mut Outline, along: bool| {
        if runs_along(outline) != along {
            outline.reverse();
        }
        End::Loop(outline.clone())
    };
    Ok(match (winding, chart.period[across], &poles[..]) {
        ([first, second], None, _) => {
            let (lower, upper) = if level(first) < level(second) { (first, second) } else { (second, first) };
            ([end(lower, true), end(upper, false)], false)
        }
        ([first, second], Some(period), _) => {
            // Where the directions contradict each other, the narrower band is the likelier.
            let is_narrow = (level(second) - level(first)).rem_euclid(period) < period / 2.0;
            let first_is_lower = if runs_along(first) == runs_along(second) { is_narrow } else { runs_along(first) };
            let (lower, upper) = if first_is_lower { (first, second) } else { (second, first) };
            upper.shift(left * period * (1.0 + ((level(lower) - level(upper)) / period + 1e-9).floor()));
            ([end(lower, true), end(upper, false)], true)
        }
        ([only], _, [lower, upper]) if runs_along(only) => {
            ([end(only, true), upper.clone()], lower.level(lap).is_finite())
        }
        ([only], _, [lower, _]) => ([lower.clone(), end(only, false)], true),
        ([only], _, [pole]) if pole.level(lap) > level(only) => ([end(only, true), pole.clone()], false),
        ([only], _, [pole]) => ([pole.clone(), end(only, false)], false),
        ([], None, [lower, upper]) => ([lower.clone(), upper.clone()], true),
        ([], Some(period), _) => {
            let start =
                Vec2::AXES[across] * clear_value(chart, across, holes).ok_or("has holes all round its surface")?;
            let nodes = (0..4).map(|quarter| new.node(chart, start + lap * f64::from(quarter) / 4.0)).collect();
            let mut ring = Outline { nodes, lap, ..Outline::default() };
            let lower = end(&mut ring, true);
            ring.shift(left * period);
            ([lower, end(&mut ring, false)], true)
        }
        _ => return Err("is unbounded on one side"),
    })
}

/// A value of a periodic parameter that no hole covers.
fn clear_value(chart: &Chart, axis: usize, holes: &[&mut Outline]) -> Option<f64> {
    let period = chart.period[axis]?;
    let spans: Vec<[f64; 2]> = holes.iter().map(|hole| hole.extent().map(|corner| corner[axis])).collect();
    let clearance = |value: f64| {
        let beyond = |&[low, high]: &[f64; 2]| {
            ((value - low).rem_euclid(period) - (high - low)).min((low - value).rem_euclid(period))
        };
        spans.iter().map(beyond).fold(period, f64::min)
    };
    let values = (0..64).map(|step| chart.domain[axis][0] + period * f64::from(step) / 64.0);
    values
        .map(|value| (clearance(value), value))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|best| best.0 > 0.0)
        .map(|best| best.1)
}

/// Moves a hole by whole periods to where most of it lies inside the polygon. False if there is no such place.
fn shift_into(chart: &Chart, hole: &mut Outline, polygon: &Outline) -> bool {
    let ([low, high], [hole_low, hole_high]) = (polygon.extent(), hole.extent());
    let center = hole_low.midpoint(hole_high);
    hole.shift(chart.near(center, low.midpoint(high)) - center);
    let probes: Vec<Vec2> =
        hole.sides().step_by(hole.nodes.len() / 5 + 1).map(|[from, to]| from.uv.midpoint(to.uv)).collect();
    let shifts = |axis: usize| {
        let period = chart.period[axis].unwrap_or(0.0);
        let most = if period > 0.0 { ((high - low)[axis] / period / 2.0 + 0.5).min(500.0) as i32 } else { 0 };
        (0..=2 * most).map(move |step| period * f64::from(if step % 2 == 0 { step / 2 } else { -(step + 1) / 2 }))
    };
    let fits =
        |shift: &Vec2| 2 * probes.iter().filter(|&&probe| polygon.encloses(probe + *shift)).count() > probes.len();
    shifts(0)
        .flat_map(|u| shifts(1).map(move |v| Vec2::new(u, v)))
        .take(1000)
        .find(fits)
        .map(|shift| hole.shift(shift))
        .is_some()
}
