//! What each solid is, taken alone: a fastener, a bearing, a rod, a wheel, or a part of the structure.

use assetbuild_geometry::math::least_by;
use assetbuild_geometry::{Bounds, Round};
use assetbuild_recipe::assembly::pattern::{Occurrence, OccurrenceTree};
use assetbuild_recipe::survey::Leaf;
use rayon::prelude::*;

use super::axes::Axes;
use super::base::UPS;
use super::lines::{Line, span};
use super::words;

/// An outline is round if its least reach is over this share of its greatest. A hexagon is, and a square is not.
pub const ROUND: f64 = 0.84;
/// As a share of the assembly's diagonal, the widest that a fastener with no such name may be.
const THICKEST_FASTENER: f64 = 0.04;
/// The same for the diagonal of one that has such a name, and is not round.
const LONGEST_FASTENER: f64 = 0.16;
/// A shank is narrower than this share of the head above it.
const WIDEST_SHANK: f64 = 0.8;
/// A rod is at least so many diameters long, and a fastener at most so many.
const SHORTEST_ROD: f64 = 4.0;
const LONGEST_SCREW: f64 = 20.0;
/// A bearing with no such name is at least this wide, in metres, which no threaded insert is.
const SMALLEST_BEARING: f64 = 0.0075;
/// A bearing is at least this share as long as its wall is thick, which no washer is.
const FLATTEST_BEARING: f64 = 0.7;
/// Its bore and its rim each cover this share of its length, which those of a stepped hub do not.
const SHORTEST_RACE: f64 = 0.7;
/// A rolling bearing has at least so many balls.
const FEWEST_BALLS: usize = 5;
/// The solids of one bearing lie within so many times the diagonal of the largest.
const COMPACT: f64 = 1.3;
/// A wheel's diameter is at least this share of the assembly's diagonal.
const SMALLEST_WHEEL: f64 = 0.04;
/// A wheel is on the ground if it reaches to within this share of the assembly's diagonal from its end.
pub const GROUND_DEPTH: f64 = 0.01;
/// Two wheels are a pair if their volumes differ by less than this share.
const SAME_VOLUME: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Structure,
    Fastener,
    /// A ring that may be a bearing or a bushing. Its seats tell whether it is.
    Ring,
    /// A bearing by its name, or a solid of one.
    Bearing,
    /// A slender body of revolution, such as a pin, an axle or a guide.
    Rod,
    Wheel,
    Belt,
}

impl Role {
    /// Whether it only joins other parts, and is never a link by itself.
    pub fn is_hardware(self) -> bool {
        !matches!(self, Self::Structure | Self::Wheel)
    }
}

/// A solid whose outline is round about one of its spindles.
#[derive(Clone, Copy)]
pub struct Turned {
    pub spindle: usize,
    /// The cylinder round the whole solid, in the assembly's coordinates.
    pub envelope: Round,
}

pub struct Roles {
    /// Both are by leaf.
    pub roles: Vec<Role>,
    pub turned: Vec<Option<Turned>>,
    /// The leaves of each bearing that is drawn as several solids.
    pub bearing_sets: Vec<Vec<usize>>,
}

/// `whole` is the box round the assembly.
pub fn find(leaves: &[Leaf], tree: &OccurrenceTree, axes: &Axes, whole: Bounds) -> Roles {
    let turned: Vec<Option<Turned>> =
        (0..leaves.len()).into_par_iter().map(|leaf| turned(leaf, leaves, axes)).collect();
    let role = |leaf: usize| role_of(leaf, &leaves[leaf], turned[leaf], axes, whole.diagonal());
    let mut roles: Vec<Role> = (0..leaves.len()).into_par_iter().map(role).collect();
    let mut bearing_sets = Vec::new();
    for node in tree.nodes.iter().filter(|node| is_bearing_set(node, leaves, &turned)) {
        for &leaf in &node.leaves {
            roles[leaf] = Role::Bearing;
        }
        bearing_sets.push(node.leaves.clone());
    }
    for leaf in wheels_on_the_ground(leaves, &roles, &turned, whole) {
        roles[leaf] = Role::Wheel;
    }
    Roles { roles, turned, bearing_sets }
}

fn turned(index: usize, leaves: &[Leaf], axes: &Axes) -> Option<Turned> {
    let leaf = &leaves[index];
    let middle = leaf.bounds().center();
    let off_center = |&spindle: &usize| axes.spindles[spindle].line.distance_from_axis(middle);
    let central = axes.of_leaf[index].iter().copied();
    let central = central.filter(|spindle| off_center(spindle) < (1.0 - ROUND) / 2.0 * leaf.solid().bounds.diagonal());
    let outline = |spindle: usize| (spindle, span(Line::from(&axes.spindles[spindle].line).reaches(leaf.vertices())));
    let (spindle, [least, most]) = least_by(central.map(outline), |(_, [least, most])| -least / most)?;
    if least < ROUND * most {
        return None;
    }
    let line = Line::from(&axes.spindles[spindle].line);
    let [low, high] = span(leaf.vertices().map(|vertex| line.height(vertex)));
    let center = line.point + line.axis * low.midpoint(high);
    Some(Turned {
        spindle,
        envelope: Round { center, axis: line.axis, radius: most, length: high - low, is_bore: false },
    })
}

/// `size` is the diagonal of the whole assembly.
fn role_of(index: usize, leaf: &Leaf, turned: Option<Turned>, axes: &Axes, size: f64) -> Role {
    let name = words::own_name(leaf);
    let is_named_fastener = (words::is_itself(name, words::FASTENER) || words::has_screw_size(name))
        && !words::is_called(name, words::DRIVING);
    let Some(Turned { spindle, envelope }) = turned else {
        let is_small = axes.of_leaf[index].len() <= 1 && leaf.solid().bounds.diagonal() < LONGEST_FASTENER * size;
        return if is_named_fastener && is_small {
            Role::Fastener
        } else if words::is_itself(name, words::BELT) && axes.of_leaf[index].is_empty() {
            Role::Belt
        } else {
            Role::Structure
        };
    };
    let diameter = 2.0 * envelope.radius;
    let slenderness = envelope.length / diameter;
    let rounds = &axes.spindles[spindle].rounds;
    let is_plain = axes.of_leaf[index].len() == 1;
    let is_shank = |round: &Round| {
        !round.is_bore && round.radius < WIDEST_SHANK * envelope.radius && round.length > envelope.radius
    };
    let looks_like_screw = is_plain && diameter < THICKEST_FASTENER * size && rounds.iter().any(is_shank);
    let bore = rounds.iter().rfind(|round| round.is_bore);
    let is_full_length = |round: &Round| round.length >= SHORTEST_RACE * envelope.length;

    if is_plain && (is_named_fastener || looks_like_screw) && slenderness < LONGEST_SCREW {
        Role::Fastener
    } else if bore.is_some() && is_named_bearing(name) {
        Role::Bearing
    } else if words::is_itself(name, words::WHEEL) && diameter > SMALLEST_WHEEL * size {
        Role::Wheel
    } else if slenderness >= SHORTEST_ROD {
        Role::Rod
    } else if let Some(bore) = bore
        && is_plain
        && rounds.iter().any(|round| !round.is_bore && round.radius > ROUND * envelope.radius && is_full_length(round))
        && is_full_length(bore)
        && diameter >= SMALLEST_BEARING
        && envelope.length >= FLATTEST_BEARING * (envelope.radius - bore.radius)
    {
        Role::Ring
    } else {
        Role::Structure
    }
}

fn is_named_bearing(name: &str) -> bool {
    words::is_itself(name, words::BEARING) || words::has_bearing_number(name)
}

/// Whether an occurrence is one bearing that is drawn as its races and whatever lies between them.
fn is_bearing_set(node: &Occurrence, leaves: &[Leaf], turned: &[Option<Turned>]) -> bool {
    let Some(name) = node.path.last() else { return false };
    let Some(largest) = least_by(node.leaves.iter().copied(), |&leaf| -leaves[leaf].bounds().diagonal()) else {
        return false;
    };
    let bounds = node.leaves.iter().fold(Bounds::default(), |all, &leaf| all.union(leaves[leaf].bounds()));
    let races = node.leaves.iter().filter(|&&leaf| turned[leaf].is_some()).count();
    let balls = node.leaves.iter().filter(|&&leaf| leaves[leaf].solid().rounds.is_empty()).count();
    let is_compact = turned[largest].is_some() && bounds.diagonal() < COMPACT * leaves[largest].bounds().diagonal();
    let has_only_races_and_balls = balls >= FEWEST_BALLS && races + balls == node.leaves.len();
    is_compact && races >= 2 && (is_named_bearing(name) || has_only_races_and_balls)
}

/// The discs that the assembly stands on, where two of them are a pair on one axis.
fn wheels_on_the_ground(leaves: &[Leaf], roles: &[Role], turned: &[Option<Turned>], whole: Bounds) -> Vec<usize> {
    let size = whole.diagonal();
    let volume = |leaf: usize| leaves[leaf].solid().volume;
    let mut discs: Vec<(usize, Round)> = Vec::new();
    for (leaf, turned) in turned.iter().enumerate() {
        if let Some(Turned { envelope, .. }) = turned
            && matches!(roles[leaf], Role::Structure | Role::Wheel | Role::Ring)
            && 2.0 * envelope.radius > f64::max(SMALLEST_WHEEL * size, envelope.length)
        {
            discs.push((leaf, *envelope));
        }
    }
    let is_pair = |(a, first): &(usize, Round), (b, second): &(usize, Round)| {
        let line = Line::from(first);
        line.coincides(&second.into(), GROUND_DEPTH * size)
            && line.height(second.center).abs() > first.radius + first.length
            && (volume(*a) / volume(*b) - 1.0).abs() < SAME_VOLUME
    };
    // The wheels of one axle may be what reaches furthest back, too. So the side with the most wheels wins.
    let mut wheels = Vec::new();
    for down in UPS.map(|up| -up) {
        let ground = whole.min.dot(down).max(whole.max.dot(down)) - GROUND_DEPTH * size;
        let is_grounded = |(_, disc): &&(usize, Round)| {
            disc.axis.dot(down).abs() < 1.0 - ROUND && disc.center.dot(down) + disc.radius > ground
        };
        let grounded: Vec<&(usize, Round)> = discs.iter().filter(is_grounded).collect();
        let has_pair = grounded.iter().any(|first| grounded.iter().any(|second| is_pair(first, second)));
        if has_pair && grounded.len() > wheels.len() {
            wheels = grounded.into_iter().map(|&(leaf, _)| leaf).collect();
        }
    }
    wheels
}
