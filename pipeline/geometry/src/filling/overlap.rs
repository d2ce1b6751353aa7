//! What the solids of an assembly count more than once when they are added up.

use rayon::prelude::*;

use crate::scan::{Line, divide, frame_of, scan, unweighted};
use crate::{Assembly, Body, Bounds, BoxTree, Instance, MassProperties, Solid, TriangleTree};

/// All pairs of solids share this many lines between them, which bounds the time.
const LINES: usize = 1 << 20;
/// One pair gets at least this many lines, and at most this many.
const FEWEST_LINES_PER_PAIR: usize = 16;
const MOST_LINES_PER_PAIR: usize = 1 << 16;
/// Overlap is not measured where more pairs of boxes than this meet.
const MOST_PAIRS: usize = 1_000_000;
/// Boxes that share less depth than this share of a diagonal only touch, and hold nothing in common.
const TOUCHING_DEPTH: f64 = 1e-7;
/// Where earlier solids cover more than this share of a solid, the rest of it is the smaller thing to measure.
const MOSTLY_COVERED: f64 = 0.5;

/// A region within two solids. Taking each away once leaves the union of all.
pub struct Overlap<'a> {
    /// The two solids, as [`Assembly::placed`] gives them.
    pub solids: [(&'a Instance, usize); 2],
    pub region: MassProperties,
}

/// Every overlap of two solids, or `None` if more than a million pairs would have to be tried.
pub fn overlaps(assembly: &Assembly) -> Option<Vec<Overlap<'_>>> {
    let placed: Vec<_> = assembly.placed().filter(|&(_, body)| assembly.bodies[body].solid().is_some()).collect();
    let bounds: Vec<Bounds> = (placed.par_iter())
        .map(|&(instance, body)| {
            Bounds::of(assembly.bodies[body].mesh().vertices.iter().map(|&v| instance.placement.transform_point3(v)))
        })
        .collect();
    let boxes = BoxTree::new(bounds.iter().copied());
    // The solids before number `limit` whose boxes share some volume with a region.
    let before = |limit: usize, region: Bounds| {
        let has_volume = |&other: &usize| {
            region.intersection(bounds[other]).size().min_element() > TOUCHING_DEPTH * region.diagonal()
        };
        let mut found: Vec<usize> = boxes
            .meeting(region)
            .map(|other| other as usize)
            .filter(|&other| other < limit)
            .filter(has_volume)
            .collect();
        found.sort_unstable();
        found
    };
    let pairs = (0..placed.len())
        .flat_map(|later| before(later, bounds[later]).into_iter().map(move |earlier| [earlier, later]));
    let pairs: Vec<[usize; 2]> = pairs.take(MOST_PAIRS + 1).collect();
    if pairs.is_empty() {
        return Some(Vec::new());
    }
    if pairs.len() > MOST_PAIRS {
        return None;
    }
    let trees: Vec<TriangleTree> = assembly.bodies.par_iter().map(|body| TriangleTree::new(body.mesh())).collect();
    let inverses: Vec<_> = placed.iter().map(|(instance, _)| instance.placement.inverse()).collect();
    let inside = |line: &Line, solid: usize| line.moved(&inverses[solid]).inside(&trees[placed[solid].1]);
    let lines = (LINES / pairs.len()).clamp(FEWEST_LINES_PER_PAIR, MOST_LINES_PER_PAIR);
    let measure = |&[earlier, later]: &[usize; 2]| {
        let common = bounds[earlier].intersection(bounds[later]);
        // Where a third solid comes before both, its own pair with the later one has the region.
        let thirds = before(earlier, common);
        let [region] = scan(&frame_of(common), lines, |line| {
            let mut shared = inside(line, later);
            if !shared.is_empty() {
                [shared, _] = divide(&shared, &inside(line, earlier));
            }
            for &third in &thirds {
                if shared.is_empty() {
                    break;
                }
                [_, shared] = divide(&shared, &inside(line, third));
            }
            [unweighted(shared)]
        });
        Overlap { solids: [placed[earlier], placed[later]], region: region.finish() }
    };
    let lines_per_solid = (LINES / placed.len()).clamp(FEWEST_LINES_PER_PAIR, MOST_LINES_PER_PAIR);
    let uncovered = |own_pairs: &[[usize; 2]]| {
        let later = own_pairs[0][1];
        let [rest] = scan(&frame_of(bounds[later]), lines_per_solid, |line| {
            let mut rest = inside(line, later);
            for &[earlier, _] in own_pairs {
                if rest.is_empty() {
                    break;
                }
                [_, rest] = divide(&rest, &inside(line, earlier));
            }
            [unweighted(rest)]
        });
        rest.finish()
    };
    let weigh = |body: &Body| body.solid().map_or(MassProperties::ZERO, Solid::mass_properties);
    let wholes: Vec<MassProperties> = assembly.bodies.par_iter().map(weigh).collect();
    let measure_solid = |own_pairs: &[[usize; 2]]| {
        let mut found: Vec<Overlap> =
            own_pairs.par_iter().map(measure).filter(|overlap| overlap.region.mass > 0.0).collect();
        let (instance, body) = placed[own_pairs[0][1]];
        let whole = wholes[body].placed(&instance.placement);
        // The error of a scan is a share of what it measures, and in a deep stack those errors would add up.
        if found.iter().map(|overlap| overlap.region.mass).sum::<f64>() > MOSTLY_COVERED * whole.mass {
            match_total(&mut found, &whole, &uncovered(own_pairs));
        }
        found
    };
    Some(pairs.par_chunk_by(|a, b| a[1] == b[1]).flat_map_iter(measure_solid).collect())
}

/// Corrects the largest of a solid's overlaps, so that all of them and its uncovered part add up to the whole.
fn match_total(found: &mut [Overlap], whole: &MassProperties, uncovered: &MassProperties) {
    let by_mass = |&a: &usize, &b: &usize| found[a].region.mass.total_cmp(&found[b].region.mass);
    let Some(largest) = (0..found.len()).max_by(by_mass) else { return };
    let mut terms = vec![*whole, uncovered.scaled(-1.0)];
    for (index, overlap) in found.iter().enumerate() {
        if index != largest {
            terms.push(overlap.region.scaled(-1.0));
        }
    }
    let corrected = MassProperties::combine(&terms);
    if corrected.mass > 0.0 {
        found[largest].region = corrected;
    }
}
