//! Cuts open a face that goes right round its surface, along a seam from one end to the other.
//!
//! The seam climbs from the top of one loop to a vertex that it can see on the next, so it crosses no hole. That
//! search is the one in Eberly, "Triangulation by ear clipping" (2002).

use assetbuild_geometry::Vec2;

use super::outline::{Flaw, Node, Outline};
use super::region::NewVertices;
use crate::shape::{Pole, nearest_turn};

#[derive(Clone)]
pub enum End {
    Loop(Outline),
    Pole(Pole),
}

impl End {
    pub fn level(&self, lap: Vec2) -> f64 {
        match self {
            Self::Loop(outline) => level(outline, lap),
            Self::Pole(pole) => lap.perp().normalize()[pole.axis] * pole.value,
        }
    }
}

/// How far to the left of `lap` a winding outline lies on average.
pub fn level(outline: &Outline, lap: Vec2) -> f64 {
    let strips = outline.sides().map(|[from, to]| lap.perp_dot(from.uv.midpoint(to.uv)) * (to.uv - from.uv).dot(lap));
    strips.sum::<f64>() / outline.lap.dot(lap) / lap.length()
}

/// One polygon for the band and the holes that the seam touches, which leave `holes`.
pub fn cut(lap: Vec2, ends: [End; 2], holes: &mut Vec<Outline>, new: &mut NewVertices) -> Result<Outline, Flaw> {
    // A seam can meet a pole anywhere, so it ends there.
    let (lap, [lower, upper]) = match ends {
        [pole @ End::Pole(_), other @ End::Loop(_)] => (-lap, [other, pole]),
        ends => (lap, ends),
    };
    let height = |node: &Node| lap.perp_dot(node.uv);
    let top = |outline: &Outline| {
        (0..outline.nodes.len())
            .max_by(|&a, &b| height(&outline.nodes[a]).total_cmp(&height(&outline.nodes[b])))
            .unwrap_or(0)
    };
    let mut rising = match &lower {
        End::Loop(outline) => walk(outline, top(outline), outline.nodes.len(), Vec2::ZERO),
        End::Pole(pole) => pole_run(pole, Vec2::ZERO, lap, new),
    };
    // The seam's second copy, in pieces from the bottom up.
    let mut falling: Vec<Vec<Node>> = Vec::new();
    let mut touched = Vec::new();
    loop {
        let from = rising[rising.len() - 1].uv;
        let last = if let End::Loop(outline) = &upper { Some(outline) } else { None };
        let targets: Vec<&Outline> = holes.iter().chain(last).collect();
        let Some((target, entry, shift)) = first_seen(from, lap, &targets, last.is_some()) else {
            let End::Pole(pole) = &upper else { return Err("has loops which cross") };
            rising.extend(pole_run(pole, from, -lap, new));
            break;
        };
        let (outline, count) = (targets[target], targets[target].nodes.len());
        let entry = open_toward(outline, entry, from - shift);
        if target == holes.len() {
            rising.extend(walk(outline, entry, count, shift));
            break;
        }
        let exit = top(outline);
        let steps = (exit + count - entry) % count;
        rising.extend(walk(outline, entry, steps, shift));
        falling.push(walk(outline, exit, (count - steps) % count, shift - lap));
        let hole = holes.remove(target);
        touched.extend((steps == 0).then_some(hole));
    }
    holes.extend(touched);
    rising.extend(falling.into_iter().rev().flatten());
    Ok(Outline { nodes: rising, ..Outline::default() })
}

/// Where an outline touches itself at the node `index`, the pass through that point which has `viewer` on its left.
fn open_toward(outline: &Outline, index: usize, viewer: Vec2) -> usize {
    let count = outline.nodes.len();
    let corner = outline.nodes[index];
    let faces_viewer = |&pass: &usize| {
        let uv = |step: usize| outline.nodes[(pass + step) % count].uv + outline.lap * ((pass + step) / count) as f64;
        let arriving = uv(count) - uv(count - 1);
        let leaving = uv(1) - uv(0);
        let [left_of_first, left_of_second] = [arriving, leaving].map(|side| side.perp_dot(viewer - corner.uv) > 0.0);
        if arriving.perp_dot(leaving) > 0.0 { left_of_first && left_of_second } else { left_of_first || left_of_second }
    };
    let is_same_point = |pass: &usize| {
        let node = &outline.nodes[*pass];
        node.vertex == corner.vertex && node.uv.distance(corner.uv) <= 1e-6 * viewer.distance(corner.uv)
    };
    (index..count).chain(0..index).filter(is_same_point).find(faces_viewer).unwrap_or(index)
}

/// The nodes from `start` through `steps` sides. A seam leaves the last.
fn walk(outline: &Outline, start: usize, steps: usize, shift: Vec2) -> Vec<Node> {
    let count = outline.nodes.len();
    let node = |index: usize| outline.nodes[index % count].shifted(shift + outline.lap * (index / count) as f64);
    (start..start + steps).map(node).chain([node(start + steps).made_up()]).collect()
}

fn pole_run(pole: &Pole, from: Vec2, lap: Vec2, new: &mut NewVertices) -> Vec<Node> {
    let first = Node::on_pole(pole, from, new.add(pole.point));
    vec![first, first.shifted(lap)]
}

/// The outline, its node and the shift by laps of a vertex that can be seen from `from`, looking left of `lap`.
/// The last outline may touch `from`, if `last_is_end`.
fn first_seen(from: Vec2, lap: Vec2, targets: &[&Outline], last_is_end: bool) -> Option<(usize, usize, Vec2)> {
    // In laps, with `from` at the origin and the view along y.
    let local = |uv: Vec2| Vec2::new(lap.dot(uv - from), lap.perp_dot(uv - from)) / lap.length_squared();
    let mut hit: Option<(f64, Vec2, usize, usize, f64)> = None;
    for (target, outline) in targets.iter().enumerate() {
        let floor = if last_is_end && target + 1 == targets.len() { -1e-9 } else { 0.0 };
        for (index, side) in outline.sides().enumerate() {
            let laps = -local(side[0].uv.midpoint(side[1].uv)).x.round();
            let [a, b] = side.map(|node| local(node.uv) + Vec2::X * laps);
            let (y, end) = match [a, b].iter().position(|end| end.x.abs() < 1e-9) {
                Some(end) => ([a, b][end].y, end),
                None if (a.x < 0.0) != (b.x < 0.0) => {
                    let y = a.y - a.x * (b.y - a.y) / (b.x - a.x);
                    let nearer = usize::from(b.x.abs() < a.x.abs());
                    (y, if [a, b][nearer].y > 0.5 * y { nearer } else { 1 - nearer })
                }
                None => continue,
            };
            if y > floor && hit.is_none_or(|nearest| y < nearest.0) {
                let wrapped =
                    if index + end == outline.nodes.len() { outline.lap.dot(lap) / lap.length_squared() } else { 0.0 };
                hit = Some((y, [a, b][end], target, (index + end) % outline.nodes.len(), laps + wrapped));
            }
        }
    }
    let (y, corner, target, index, laps) = hit?;
    let (mut best, mut lean) = ((target, index, lap * laps.round()), (corner.x / corner.y).abs());
    if corner.x.abs() < 1e-9 {
        return Some(best);
    }
    // A vertex inside the triangle of the origin, the hit and the corner hides the corner.
    for (target, outline) in targets.iter().enumerate() {
        for (index, node) in outline.nodes.iter().enumerate() {
            let place = local(node.uv);
            let at = Vec2::new(nearest_turn(place.x, corner.x / 2.0, 1.0), place.y);
            let share = at.x / corner.x;
            if at.y > 0.0
                && (0.0..1.0).contains(&share)
                && at.y < y + share * (corner.y - y)
                && (at.x / at.y).abs() < lean
            {
                (best, lean) = ((target, index, lap * (at.x - place.x).round()), (at.x / at.y).abs());
            }
        }
    }
    Some(best)
}
