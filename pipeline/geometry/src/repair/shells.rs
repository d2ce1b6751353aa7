//! Splits a welded mesh into connected shells, each without duplicate faces and wound one way.

use rustc_hash::FxHashMap;

use super::runs::bodies_in_order;
use super::{Repairs, encloses_volume};
use crate::Mesh;
use crate::edges::{EdgeTable, is_pair};
use crate::math::Groups;

/// Where more than this share of a shell's area faced the other way, the rest does not settle which way was meant.
const MOST_DISSENT: f64 = 0.25;

pub struct Shell {
    pub mesh: Mesh,
    pub facing: Facing,
}

/// What the way that a shell faces says about what its author meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Facing {
    /// It faces as all or most of its triangles did.
    AsWritten,
    /// Its triangles disagreed too much for it to say anything.
    Unknown,
    /// Every triangle was written once for each side.
    BothWays,
}

impl Shell {
    fn as_written(mesh: Mesh) -> Self {
        Self { mesh, facing: Facing::AsWritten }
    }
}

/// Returns the closed shells and the open ones.
pub fn split(mut mesh: Mesh, edges: EdgeTable, repairs: &mut Repairs) -> (Vec<Shell>, Vec<Shell>) {
    let mut groups = Groups::new(mesh.triangles.len());
    let mut clean = true;
    // Unlike `for`, this compiles to two plain loops.
    edges.iter().for_each(|(_, uses)| {
        for other in &uses[1..] {
            groups.join(uses[0].triangle(), other.triangle());
        }
        clean &= is_pair(uses);
    });
    drop(edges);
    let pieces = if groups.count() == 1 {
        mesh.drop_unused_vertices();
        vec![mesh]
    } else {
        groups.into_lists().iter().map(|triangles| mesh.subset(triangles)).collect()
    };
    if clean {
        return (pieces.into_iter().map(Shell::as_written).collect(), Vec::new());
    }
    let mut closed = Vec::new();
    let mut open = Vec::new();
    for piece in pieces {
        let rewinding = best_reading(piece);
        repairs.duplicates += rewinding.duplicates;
        repairs.rewound += rewinding.turned;
        closed.extend(rewinding.closed);
        open.extend(rewinding.open);
    }
    (closed, open)
}

/// The shells of one connected piece once its triangles agree, and what that took.
struct Rewinding {
    closed: Vec<Shell>,
    open: Option<Shell>,
    turned: usize,
    duplicates: usize,
}

/// A face that stands twice may be a slip, the back of a double-sided face, or a wall of two solids that touch.
/// The first reading that closes the surface wins.
fn best_reading(piece: Mesh) -> Rewinding {
    // For each set of three vertices, the first triangle that runs each way round it.
    let mut firsts: FxHashMap<[u32; 3], [Option<usize>; 2]> = FxHashMap::default();
    for (index, &triangle) in piece.triangles.iter().enumerate() {
        let (corners, way) = canonical(triangle);
        firsts.entry(corners).or_default()[way].get_or_insert(index);
    }
    if firsts.len() == piece.triangles.len() {
        return as_bodies_in_order(&piece).unwrap_or_else(|| wind(piece, 0));
    }
    let reading = |keep: &dyn Fn(usize, [Option<usize>; 2]) -> bool| {
        let mut mesh = piece.clone();
        let duplicates = mesh.retain(|index, triangle| keep(index, firsts[&canonical(triangle).0]));
        wind(mesh, duplicates)
    };
    let closes = |rewinding: &Rewinding| rewinding.open.is_none() && !rewinding.closed.is_empty();
    let mut without_walls = reading(&|index, ways| ways == [Some(index), None] || ways == [None, Some(index)]);
    if closes(&without_walls) {
        // Where touching faces are cut alike only in part, what is left of them is flat or must be turned to close.
        let is_clean = without_walls.turned == 0 && without_walls.closed.iter().all(|it| encloses_volume(&it.mesh));
        if !is_clean && let Some(bodies) = as_bodies_in_order(&piece) {
            return bodies;
        }
        // The two sides of a wall between touching solids are no fault of the file.
        without_walls.duplicates -= 2 * firsts.values().filter(|ways| ways.iter().all(Option::is_some)).count();
        return without_walls;
    }
    let mut single = reading(&|index, ways| ways.into_iter().flatten().min() == Some(index));
    if firsts.values().all(|ways| ways.iter().all(Option::is_some)) {
        // Every face is double-sided, so the file does not say which side is out.
        for shell in &mut single.closed {
            shell.facing = Facing::BothWays;
        }
        return single;
    }
    if closes(&single) {
        return single;
    }
    let with_every_face = as_bodies_in_order(&piece).unwrap_or_else(|| wind(piece, 0));
    if closes(&with_every_face) { with_every_face } else { single }
}

fn as_bodies_in_order(piece: &Mesh) -> Option<Rewinding> {
    let closed = bodies_in_order(piece)?.into_iter().map(Shell::as_written).collect();
    Some(Rewinding { closed, open: None, turned: 0, duplicates: 0 })
}

/// The corners in ascending order, and which way round them the triangle runs.
fn canonical(mut triangle: [u32; 3]) -> ([u32; 3], usize) {
    let [a, b, c] = triangle;
    triangle.sort_unstable();
    (triangle, usize::from((a < b) ^ (b < c) ^ (a < c)))
}

/// Winds each patch, as far as edges with exactly two faces join it, the way that most of its area faces.
fn wind(mut mesh: Mesh, duplicates: usize) -> Rewinding {
    let pairs: Vec<(u32, u32, bool)> = EdgeTable::new(&mesh.triangles)
        .iter()
        .filter(|(_, uses)| uses.len() == 2)
        .map(|(_, uses)| (uses[0].triangle(), uses[1].triangle(), uses[0].ascends() == uses[1].ascends()))
        .collect();
    let (patches, turn) = agree(mesh.triangles.len(), &pairs, |triangle| mesh.area_vector(triangle).length());
    for (triangle, &is_turned) in turn.iter().enumerate() {
        if is_turned {
            mesh.turn_over(triangle);
        }
    }

    let shell = |triangles: &[u32]| {
        let turned = triangles.iter().map(|&triangle| triangle as usize).filter(|&triangle| turn[triangle]);
        let dissent: f64 = turned.map(|triangle| mesh.area_vector(triangle).length()).sum();
        let mesh = mesh.subset(triangles);
        let facing = if dissent > MOST_DISSENT * mesh.area() { Facing::Unknown } else { Facing::AsWritten };
        Shell { mesh, facing }
    };
    let is_closed = |shell: &Shell| EdgeTable::new(&shell.mesh.triangles).boundary().is_empty();
    let mut closed = Vec::new();
    let mut rest = Vec::new();
    for patch in patches {
        let alone = shell(&patch);
        if is_closed(&alone) {
            closed.push(alone);
        } else {
            rest.extend(patch);
        }
    }
    let mut open = None;
    if !rest.is_empty() {
        // Patches that are open alone may be closed together.
        let together = shell(&rest);
        if is_closed(&together) {
            closed.push(together);
        } else {
            open = Some(together);
        }
    }
    Rewinding { closed, open, turned: turn.iter().filter(|&&turn| turn).count(), duplicates }
}

/// Given pairs of neighbouring faces and whether they clash, returns the connected sets of faces and which faces
/// to turn over so that each set agrees. The lighter side of a set is the one to turn.
pub fn agree(count: usize, pairs: &[(u32, u32, bool)], weight: impl Fn(usize) -> f64) -> (Vec<Vec<u32>>, Vec<bool>) {
    // Member 2f is face f as it stands, and 2f + 1 is the same face turned over.
    let mut sides = Groups::new(2 * count);
    let mut sets = Groups::new(count);
    for &(a, b, clash) in pairs {
        if sets.find(a) != sets.find(b) {
            sets.join(a, b);
            sides.join(2 * a, 2 * b + u32::from(clash));
            sides.join(2 * a + 1, 2 * b + u32::from(!clash));
        }
    }
    let sets = sets.into_lists();
    let mut turn = vec![false; count];
    for set in &sets {
        let mut lead = 0.0;
        for &face in set {
            turn[face as usize] = sides.find(2 * face) != sides.find(2 * set[0]);
            lead += weight(face as usize) * if turn[face as usize] { 1.0 } else { -1.0 };
        }
        if lead > 0.0 {
            for &face in set {
                turn[face as usize] = !turn[face as usize];
            }
        }
    }
    (sets, turn)
}
