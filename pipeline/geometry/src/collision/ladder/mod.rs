//! One search of a link gives a *ladder*: a set of colliders for each number of them, with its error. A budget for a
//! whole robot is then shared out by choosing one rung of each ladder, with no further search.

mod allot;
mod escape;
mod lighten;
mod rungs;
#[cfg(test)]
mod tests;
mod wheel;

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use allot::allot;

use super::decompose::hulls_for_each_count;
use super::packing::primitives_for_each_count;
use super::touch::{Air, Touch, WorkingSurfaces};
use super::unit_scale::UnitScale;
use super::{Demands, Duty, Kinds, Primitive, Region, Target, USUAL_TOLERANCE};
use crate::{Affine, Bounds, Mesh, Placed, TriangleTree};
use rungs::{Convex, LadderBuilder};

/// A search for a tolerance first tries up to this many colliders, and then twice as many each time.
const FIRST_DEPTH: usize = 8;
/// Beyond this many, it ends once twice as many leave more than `STALLED_SHARE` of the overshoot.
const PATIENT_DEPTH: usize = 64;
const STALLED_SHARE: f64 = 0.8;
/// A ladder has a rung for every count up to this one. Beyond it, each rung has one more for every so many.
const EVERY_COUNT_UP_TO: usize = 16;

/// What kind of shapes a link is covered with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Family {
    Hulls,
    Primitives(Kinds),
}

/// Where a ladder ends, short of the most shapes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Goal {
    /// Where it meets this tolerance. With `None`, that is a share of the link's size.
    Tolerance(Option<f64>),
    /// Where it has hardly any error left.
    LeastError,
}

/// What is asked of the colliders of a link, in the coordinates of its meshes.
#[derive(Clone, Debug, Serialize)]
pub struct Search {
    pub family: Family,
    /// The diameter of the smallest thing that will touch the link. Without one, all air counts.
    pub probe: Option<f64>,
    pub goal: Goal,
    /// The most colliders for each skin, and the most vertices for each hull.
    pub max_shapes: usize,
    pub max_vertices: usize,
    pub regions: Vec<Region>,
    pub keep_clear: Vec<Placed>,
    pub duty: Option<Duty>,
}

impl Search {
    /// The demands on a link of this size. Without a tolerance, the usual one sets what a region's own weighs.
    fn demands(&self, size: f64) -> Demands {
        let stated = if let Goal::Tolerance(tolerance) = self.goal { tolerance } else { None };
        Demands {
            tolerance: stated.unwrap_or(USUAL_TOLERANCE * size),
            max_hulls: self.max_shapes,
            max_vertices: self.max_vertices,
            regions: self.regions.clone(),
            keep_clear: self.keep_clear.clone(),
        }
    }
}

/// The parts of a link that have one kind of surface, and so may share colliders.
#[derive(Clone, Default)]
pub struct Skin {
    pub patches: Vec<Patch>,
    /// Whether it is there to be touched, so that other skins must not stand over it.
    pub is_pad: bool,
}

/// One part. Its mesh is closed and has triangles, though it may be a sheet with no volume.
#[derive(Clone)]
pub struct Patch {
    pub mesh: Mesh,
    pub solidity: Solidity,
    /// The caller's number for what the part belongs to. Each collider gets that of the parts that it mostly covers.
    pub owner: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Solidity {
    /// The mesh stands for this primitive, which can be its own collider.
    Primitive(Placed),
    Solid,
    /// The mesh does not tell inside from outside.
    Sheet,
}

/// The sets of colliders for one skin. It has no rungs if the skin needs no colliders of its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ladder {
    /// The colliders of all rungs, which share many.
    pub steps: Vec<Step>,
    /// From the fewest colliders to the most. Each is better than the one before.
    pub rungs: Vec<Rung>,
    /// Whether more colliders than the last rung has would be of no use.
    pub is_complete: bool,
    /// The diameter of the balls that measured the errors. It is more than a probe that is too fine for the link.
    pub probe: f64,
    /// The tolerance that the search sought, if any.
    pub tolerance: Option<f64>,
}

/// One collider, with the owner of the parts that it mostly covers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    Hull(Mesh, usize),
    Primitive(Placed, usize),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rung {
    /// Indices into the ladder's steps.
    pub members: Vec<usize>,
    /// How deep the colliders reach into the balls that rest on the link: at most, and on average.
    pub overshoot: f64,
    pub mean_overshoot: f64,
    /// These three are as in [`super::Errors`].
    pub regions: Vec<f64>,
    pub trimmed: Vec<f64>,
    pub intrusions: Vec<f64>,
    /// What a budget is shared out by: the depth summed over the area, in m³. Working surfaces count for more, and a
    /// region or a keep-clear shape that is not respected counts for far more.
    pub error: f64,
    /// Whether it meets the tolerance, where the search has one, and respects every region and keep-clear shape.
    pub meets_demands: bool,
}

/// The numbers of colliders that a ladder has rungs for, ascending.
pub(super) fn counts_up_to(most: usize) -> Vec<usize> {
    let mut counts = vec![1];
    while let Some(&last) = counts.last()
        && last < most
    {
        counts.push(most.min(last + 1 + last / EVERY_COUNT_UP_TO));
    }
    counts
}

/// A link at unit size.
struct Link {
    whole: Mesh,
    /// For each triangle of the whole, its skin and its owner.
    sources: Vec<[usize; 2]>,
    /// The mesh of each skin, unless there is only one.
    skins: Vec<Mesh>,
    primitives: Vec<Option<Vec<(Placed, usize)>>>,
    has_sheets: bool,
}

impl Link {
    fn new(skins: Vec<Skin>, scale: &UnitScale) -> Self {
        let is_divided = skins.len() > 1;
        let mut link = Self {
            whole: Mesh::default(),
            sources: Vec::new(),
            skins: Vec::new(),
            primitives: Vec::new(),
            has_sheets: false,
        };
        for (index, skin) in skins.into_iter().enumerate() {
            let as_primitive = |patch: &Patch| match patch.solidity {
                Solidity::Primitive(placed) => Some((placed, patch.owner)),
                Solidity::Solid | Solidity::Sheet => None,
            };
            link.primitives.push(skin.patches.iter().map(as_primitive).collect());
            let mut own = Mesh::default();
            for patch in skin.patches {
                let mesh = scale.mesh(Mesh::new(patch.mesh.vertices, patch.mesh.triangles));
                link.has_sheets |= patch.solidity == Solidity::Sheet;
                link.whole.append(&mesh, &Affine::IDENTITY);
                link.sources.resize(link.whole.triangles.len(), [index, patch.owner]);
                if is_divided {
                    own.append(&mesh, &Affine::IDENTITY);
                }
            }
            if is_divided {
                link.skins.push(own);
            }
        }
        link
    }
}

/// A ladder for each skin of a link. Each skin must have a patch, and no mesh may have an unused vertex.
pub fn ladders(skins: Vec<Skin>, search: &Search) -> Vec<Ladder> {
    let patches = skins.iter().flat_map(|skin| &skin.patches);
    let scale = UnitScale::of(patches.map(|patch| patch.mesh.bounds()).fold(Bounds::default(), Bounds::union));
    let is_pad: Vec<bool> = skins.iter().map(|skin| skin.is_pad).collect();
    let link = Link::new(skins, &scale);
    let whole_tree = TriangleTree::new(&link.whole);
    let skin_trees: Vec<TriangleTree> = link.skins.par_iter().map(TriangleTree::new).collect();

    let duty = search.duty.map(|duty| duty.mapped(|point| scale.point(point), |direction| direction));
    let pads = skin_trees.iter().zip(&is_pad).filter(|&(_, &is_pad)| is_pad).map(|(tree, _)| tree).collect();
    let air = match search.probe {
        Some(diameter) => Air::Reached(scale.length(diameter / 2.0)),
        None if link.has_sheets => Air::Reached(0.0),
        None => Air::All,
    };
    let touch = Touch::new(&whole_tree, air, WorkingSurfaces::new(&link.whole, duty, pads));
    let wheel = match duty {
        Some(Duty::Wheel { pivot, axis }) => wheel::find(&link.whole, pivot, axis),
        _ => None,
    };

    let ladder_of = |skin: usize| {
        let tree = skin_trees.get(skin).unwrap_or(&whole_tree);
        let demands = scale.demands(&search.demands(scale.size));
        let target = Target { tree, touch: Some(&touch), demands, thinnest: scale.thinnest() };
        let mut builder = LadderBuilder::new(&target, &touch, &scale, skin, &link.sources, search.goal);
        match &wheel {
            Some(wheel) if link.sources[wheel.tread_triangle][0] == skin => {
                for set in &wheel.sets {
                    builder.add(set.iter().map(|&placed| Convex::Primitive(placed)).collect());
                }
                builder.finish(true)
            }
            Some(_) => builder.finish(true),
            None => climb(builder, &target, &touch, search, link.primitives[skin].as_deref()),
        }
    };
    (0..is_pad.len()).into_par_iter().map(ladder_of).collect()
}

/// Searches one skin. `own` are its parts with their owners, if all of them are primitives.
fn climb(
    mut builder: LadderBuilder,
    target: &Target,
    touch: &Touch,
    search: &Search,
    own: Option<&[(Placed, usize)]>,
) -> Ladder {
    if builder.is_hidden() {
        return builder.finish(true);
    }
    let is_allowed = |(placed, _): &(Placed, usize)| match search.family {
        Family::Hulls => true,
        Family::Primitives(kinds) => kinds.contains(Primitive::of(&placed.shape)),
    };
    let own = own.filter(|own| own.iter().all(is_allowed) && own.len() <= target.demands.max_hulls);
    // The parts themselves are exact, so only smaller sets are worth a search.
    let most = own.map_or(target.demands.max_hulls, |own| own.len() - 1);
    if most > 0 && search.family == Family::Hulls {
        builder.add(target.single_hull().into_iter().map(|hull| Convex::Hull(Arc::new(hull))).collect());
    }
    let mut searched = builder.most_colliders();
    while searched < most && !builder.is_done() {
        let depth = if search.goal == Goal::LeastError { most } else { (2 * searched).max(FIRST_DEPTH).min(most) };
        let target = &Target { demands: Demands { max_hulls: depth, ..target.demands.clone() }, ..*target };
        let sets: Vec<Vec<Convex>> = match search.family {
            Family::Hulls => {
                let tolerance = (search.goal != Goal::LeastError).then_some(target.demands.tolerance);
                let lighter = lighten::lightened(target, touch, tolerance);
                let tree = lighter.as_ref().map(TriangleTree::new);
                let target =
                    Target { tree: tree.as_ref().unwrap_or(target.tree), demands: target.demands.clone(), ..*target };
                hulls_for_each_count(&target).into_iter().map(|set| all(set, Convex::Hull)).collect()
            }
            Family::Primitives(kinds) => primitives_for_each_count(target, touch, kinds)
                .into_iter()
                .map(|set| all(set, Convex::Primitive))
                .collect(),
        };
        let best_before = builder.most_colliders();
        let overshoot_before = builder.least_overshoot();
        for set in sets.into_iter().filter(|set| set.len() > best_before) {
            builder.add(set);
        }
        let has_stalled = searched >= PATIENT_DEPTH && builder.least_overshoot() > STALLED_SHARE * overshoot_before;
        if has_stalled || (builder.most_colliders() <= depth / 2 && depth >= FIRST_DEPTH) {
            // Twice as many colliders did not help, so still more would not.
            builder.give_up();
        }
        searched = depth;
    }
    if let Some(own) = own {
        builder.add_exact(own);
    }
    builder.finish(own.is_some())
}

fn all<T>(set: Vec<T>, to_convex: fn(T) -> Convex) -> Vec<Convex> {
    set.into_iter().map(to_convex).collect()
}
