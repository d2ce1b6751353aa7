//! Proves that two links cannot meet, by branch and bound over the joints between them.
//!
//! A cell gives an interval to each of those joints. Two colliders are apart in a cell if a plane parts everything that
//! they sweep there. A cell in which some are not shown to be apart is halved. The search gives up when it finds two
//! colliders close together, or when it reaches its limit of work, and the links are then left colliding.

use assetbuild_geometry::collision::Convex;
use assetbuild_geometry::gap::{Proximity, proximity};
use assetbuild_geometry::math::least_by;
use assetbuild_geometry::{Pose, Shape, Vec3};

use super::motion::{Ball, Motion, swept_ball, swept_height};
use super::shapes::{ColliderShape, LinkShapes};
use super::travel::travel;
use crate::{Link, Robot, Tree};

/// Links must stay this many metres apart, since engines round and simplify their shapes.
const CLEARANCE: f64 = 1e-3;
/// Pairs grow with the square of the links, and so would the model's files and MuJoCo's search of its exclusions. A
/// robot in which more links than this have colliders gets no proofs.
const MOST_LINKS: usize = 100;
/// A proof may search for a gap this many times for each pair of its links' colliders, within the two limits. So a robot
/// of a few primitives, which builds in milliseconds, gets less work than one whose parts took seconds to decompose.
const SEARCHES_PER_PAIR: usize = 16;
const FEWEST_SEARCHES: usize = 32;
const MOST_SEARCHES: usize = 8_192;
/// Links with more moving joints between them can seldom be proved apart, and a long chain has many such pairs.
const MOST_JOINTS: usize = 12;
/// The cells that a proof needs grow exponentially with its joints, so with more than these only one cell is tried.
const MOST_JOINTS_TO_HALVE: usize = 4;
/// A search reads every vertex of a hull several times, so a hull with more than these stands as its box.
const MOST_VERTICES: usize = 256;

/// The pairs of links, in ascending order, that are proved never to meet. Only candidates are tried.
pub(super) fn never_meeting(
    robot: &Robot,
    tree: &Tree,
    shapes: &LinkShapes,
    is_candidate: impl Fn([usize; 2]) -> bool,
) -> Vec<[usize; 2]> {
    let mut solid: Vec<usize> = (0..robot.links.len()).filter(|&link| !shapes.of(link).is_empty()).collect();
    if solid.len() > MOST_LINKS {
        return Vec::new();
    }
    solid.retain(|&link| !collides_from_afar(&robot.links[link]));
    let covers: Vec<Vec<Cover>> =
        (0..robot.links.len()).map(|link| shapes.of(link).iter().map(Cover::of).collect()).collect();
    let travels: Vec<Option<[f64; 2]>> = (0..robot.joints.len()).map(|joint| travel(robot, joint)).collect();

    let mut proved = Vec::new();
    for (order, &first) in solid.iter().enumerate() {
        for &second in &solid[order + 1..] {
            let links = [first, second];
            if !is_candidate(links) {
                continue;
            }
            let Some(paths) = paths_from_middle(robot, tree, links) else { continue };
            let moving = paths.iter().flatten().filter(|step| robot.joints[step.joint].moves());
            let Some(intervals) = moving.map(|step| travels[step.joint]).collect() else { continue };
            let covers = links.map(|link| &covers[link][..]);
            let searches_left =
                (SEARCHES_PER_PAIR * covers[0].len() * covers[1].len()).clamp(FEWEST_SEARCHES, MOST_SEARCHES);
            if (Proof { robot, paths, covers, searches_left }).holds_throughout(intervals) {
                proved.push(links);
            }
        }
    }
    proved
}

/// A joint on a path through the tree.
#[derive(Clone, Copy)]
struct Step {
    joint: usize,
    leads_to_child: bool,
}

/// The paths to two links from the link halfway between them. Bounds loosen with each joint that they pass, so they are
/// tightest in that link's frame. Links that are too many joints apart have none.
fn paths_from_middle(robot: &Robot, tree: &Tree, links: [usize; 2]) -> Option<[Vec<Step>; 2]> {
    let moving = |path: &[Step]| path.iter().filter(|step| robot.joints[step.joint].moves()).count();
    let downward =
        |path: Vec<usize>| Vec::from_iter(path.into_iter().map(|joint| Step { joint, leads_to_child: true }));
    let mut paths = tree.paths_between(links).map(downward);
    if moving(&paths[0]) + moving(&paths[1]) > MOST_JOINTS {
        return None;
    }
    for (long, short) in [(0, 1), (1, 0)] {
        while moving(&paths[long]) > moving(&paths[short]) + 1 {
            let Step { joint, .. } = paths[long].remove(0);
            paths[short].insert(0, Step { joint, leads_to_child: false });
        }
    }
    Some(paths)
}

/// Whether passthrough gives one of a link's colliders a margin, within which MuJoCo makes contacts.
fn collides_from_afar(link: &Link) -> bool {
    let of_colliders = link.colliders.iter().flat_map(|collider| &collider.mjcf_attributes);
    link.passthrough.mjcf_attributes.iter().chain(of_colliders).any(|(name, _)| name == "margin")
}

/// A convex shape that holds a collider, and a ball that holds it too.
#[derive(Clone, Copy)]
struct Cover<'a> {
    convex: Convex<'a>,
    pose: Pose,
    ball: Ball,
}

impl<'a> Cover<'a> {
    /// The cover is in the frame of the collider's link.
    fn of(collider: &ColliderShape<'a>) -> Self {
        let ColliderShape { mut convex, mut pose, .. } = *collider;
        let bounds = convex.bounds(&Pose::IDENTITY);
        let radius = match convex {
            Convex::Points(points) => points.iter().map(|point| point.distance(bounds.center())).fold(0.0, f64::max),
            Convex::Shape(Shape::Sphere { radius }) => radius,
            Convex::Shape(Shape::Capsule { radius, length }) => radius + length / 2.0,
            // The farthest points of these are their corners and their rims.
            Convex::Shape(shape @ (Shape::Box { .. } | Shape::Cylinder { .. })) => shape.support(Vec3::ONE).length(),
        };
        let ball = Ball { center: pose * bounds.center(), radius };
        if matches!(convex, Convex::Points(points) if points.len() > MOST_VERTICES) {
            convex = Convex::Shape(Shape::Box { size: bounds.size() });
            pose *= Pose::from_translation(bounds.center());
        }
        Self { convex, pose, ball }
    }

    fn placed(&self, link: &Pose) -> Self {
        let ball = Ball { center: *link * self.ball.center, radius: self.ball.radius };
        Self { convex: self.convex, pose: *link * self.pose, ball }
    }

    /// How far it can reach in a unit direction throughout some motions. What each adds goes into `advances`.
    fn swept_height(&self, motions: &[Motion], direction: Vec3, advances: &mut [f64]) -> f64 {
        let highest = self.pose * self.convex.support(self.pose.rotation.inverse() * direction);
        swept_height(motions, self.ball, highest.dot(direction), direction, advances)
    }
}

/// One of the two links within a cell, in the frame of the link halfway between them.
struct Side<'a> {
    motions: Vec<Motion>,
    /// The covers in the middle of the cell, and a ball round all that each one sweeps.
    covers: Vec<Cover<'a>>,
    swept: Vec<Ball>,
}

/// A cell that has been examined.
struct Cell {
    /// One for each moving joint, in the order of the two paths.
    intervals: Vec<[f64; 2]>,
    /// The pairs of colliders that are not shown to be apart.
    doubtful: Vec<[usize; 2]>,
    /// The narrowest gap between those, in the middle of the cell.
    gap: f64,
    /// The index of the interval that does most to close their gaps.
    to_halve: usize,
}

struct Proof<'a> {
    robot: &'a Robot,
    paths: [Vec<Step>; 2],
    covers: [&'a [Cover<'a>]; 2],
    searches_left: usize,
}

impl<'a> Proof<'a> {
    fn holds_throughout(&mut self, intervals: Vec<[f64; 2]>) -> bool {
        let may_halve = (1..=MOST_JOINTS_TO_HALVE).contains(&intervals.len());
        let [first_count, second_count] = self.covers.map(<[Cover]>::len);
        let all_pairs = (0..first_count).flat_map(|first| (0..second_count).map(move |second| [first, second]));
        let Some(whole) = self.examine(intervals, all_pairs) else { return false };
        if whole.doubtful.is_empty() || !may_halve {
            return whole.doubtful.is_empty();
        }

        // The narrowest gap comes first, so that links that do meet are soon found out.
        let mut open = vec![whole];
        while let Some(narrowest) = least_by(0..open.len(), |&index| open[index].gap) {
            let cell = open.swap_remove(narrowest);
            let [lower, upper] = cell.intervals[cell.to_halve];
            let middle = lower.midpoint(upper);
            for interval in [[lower, middle], [middle, upper]] {
                let mut intervals = cell.intervals.clone();
                intervals[cell.to_halve] = interval;
                let Some(half) = self.examine(intervals, cell.doubtful.iter().copied()) else { return false };
                if !half.doubtful.is_empty() {
                    open.push(half);
                }
            }
        }
        true
    }

    /// Tests some pairs of colliders in a cell. It returns `None` if the proof has failed.
    fn examine(&mut self, intervals: Vec<[f64; 2]>, pairs: impl Iterator<Item = [usize; 2]>) -> Option<Cell> {
        let first = self.side(0, &intervals);
        let second = self.side(1, &intervals[first.motions.len()..]);
        let mut doubtful = Vec::new();
        let mut gap = f64::INFINITY;
        let mut advances = vec![0.0; intervals.len()];
        let mut unused_advances = advances.clone();
        let mut total_advances = vec![0.0; intervals.len()];
        for [i, j] in pairs {
            let reach = first.swept[i].radius + second.swept[j].radius + CLEARANCE;
            if first.swept[i].center.distance_squared(second.swept[j].center) > reach * reach {
                continue;
            }
            self.searches_left = self.searches_left.checked_sub(1)?;
            let own = &first.covers[i];
            let other = &second.covers[j];
            let guess = other.ball.center - own.ball.center;
            let found = proximity((own.convex, own.pose), (other.convex, other.pose), guess, f64::INFINITY);
            let Proximity::Apart { width, normal } = found else { return None };
            if width <= CLEARANCE {
                return None;
            }

            let are_parted = |direction: Vec3, advances: &mut [f64]| {
                let (own_advances, other_advances) = advances.split_at_mut(first.motions.len());
                let own_highest = own.swept_height(&first.motions, direction, own_advances);
                let other_lowest = -other.swept_height(&second.motions, -direction, other_advances);
                other_lowest - own_highest > CLEARANCE
            };
            if are_parted(normal, &mut advances) {
                continue;
            }
            // Links that move past each other, as on parallel rails, are parted by a plane along their motion.
            let largest = first.motions.iter().chain(&second.motions).nth(index_of_largest(&advances));
            if let Some(level) = largest.and_then(|motion| motion.level_direction(normal))
                && are_parted(level, &mut unused_advances)
            {
                continue;
            }
            doubtful.push([i, j]);
            gap = gap.min(width);
            for (total, advance) in total_advances.iter_mut().zip(&advances) {
                *total += advance;
            }
        }
        Some(Cell { intervals, doubtful, gap, to_halve: index_of_largest(&total_advances) })
    }

    /// `intervals` starts with those of this side's joints.
    fn side(&self, side: usize, intervals: &[[f64; 2]]) -> Side<'a> {
        let mut pose = Pose::IDENTITY;
        let mut motions = Vec::with_capacity(intervals.len());
        for step in &self.paths[side] {
            let joint = &self.robot.joints[step.joint];
            let [lower, upper] = if joint.moves() { intervals[motions.len()] } else { [0.0, 0.0] };
            let across = joint.pose_at(lower.midpoint(upper));
            let child = if step.leads_to_child { pose * across } else { pose };
            if joint.moves() {
                motions.push(Motion::new(joint, &child, (upper - lower) / 2.0));
            }
            pose = if step.leads_to_child { child } else { pose * across.inverse() };
        }
        let covers: Vec<Cover> = self.covers[side].iter().map(|cover| cover.placed(&pose)).collect();
        let swept = covers.iter().map(|cover| swept_ball(&motions, cover.ball)).collect();
        Side { motions, covers, swept }
    }
}

fn index_of_largest(numbers: &[f64]) -> usize {
    least_by(0..numbers.len(), |&index| -numbers[index]).unwrap_or(0)
}
