//! All that is measured of an assembly before anything is decided.

use std::collections::BTreeMap;

use assetbuild_geometry::touch::Touch;
use assetbuild_geometry::{Affine, Bounds, Round, Vec3};
use assetbuild_recipe::assembly::pattern::OccurrenceTree;
use assetbuild_recipe::assembly::touching::{Feeler, MOST_NEIGHBOURS};
use assetbuild_recipe::survey::Leaf;
use rayon::prelude::*;

use super::axes::Axes;
use super::lines::{Line, span};
use super::motors::{self, Motor};
use super::roles::{self, ROUND, Role, Turned};

/// Faces oppose each other if the cosine between their normals is under this, as a dovetail's do.
const OPPOSED: f64 = -0.4;
/// Faces cross if the cosine between their normals is within this of zero.
const CROSSING: f64 = 0.8;
/// A face with under this share of a contact's area is noise.
const LEAST_FACE: f64 = 0.04;
/// A motion drives two solids into each other if it sinks this share of their contact's area, and so many squares of
/// the tolerance.
const SUNK_SHARE: f64 = 0.03;
const SUNK_SQUARES: f64 = 12.0;

pub struct Contact {
    /// The smaller comes first, and the touch's normals are its own.
    pub leaves: [usize; 2],
    pub touch: Touch,
}

pub struct Facts<'a> {
    pub leaves: &'a [Leaf],
    pub tree: OccurrenceTree,
    pub feeler: Feeler<'a>,
    pub axes: Axes,
    /// These three are by leaf.
    pub roles: Vec<Role>,
    pub turned: Vec<Option<Turned>>,
    pub motor_of: Vec<Option<usize>>,
    pub motors: Vec<Motor>,
    pub bearing_sets: Vec<Vec<usize>>,
    /// Between solids that are no fasteners, the firmest first.
    pub contacts: Vec<Contact>,
    contact_indices: BTreeMap<[usize; 2], usize>,
    /// The leaves that were held against only some of their neighbours.
    pub crowded: Vec<usize>,
    /// The box round the assembly.
    pub whole: Bounds,
    pub tolerance: f64,
}

pub fn sorted([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

impl Contact {
    /// The normals of the faces that bear.
    pub fn normals(&self) -> impl Iterator<Item = Vec3> + Clone {
        let area: f64 = self.touch.faces.iter().map(|face| face.area).sum();
        self.touch.faces.iter().filter(move |face| face.area >= LEAST_FACE * area).map(|face| face.normal)
    }

    /// Whether one solid has a grip on the other, as a slot has on a tab, and does not only rest against it.
    pub fn is_form_fit(&self) -> bool {
        let has_pair = |test: fn(f64) -> bool| self.normals().any(|a| self.normals().any(|b| test(a.dot(b))));
        has_pair(|cosine| cosine < OPPOSED) && has_pair(|cosine| cosine.abs() < CROSSING)
    }
}

impl<'a> Facts<'a> {
    /// Without `finds_contacts`, no solid is held against another.
    pub fn measure(leaves: &'a [Leaf], tolerance: f64, finds_contacts: bool) -> Self {
        let tree = OccurrenceTree::new(leaves);
        let feeler = Feeler::new(leaves, tolerance);
        let axes = Axes::find(leaves, tolerance);
        let whole = leaves.par_iter().map(Leaf::tight_bounds).reduce(Bounds::default, Bounds::union);
        let mut found = roles::find(leaves, &tree, &axes, whole);
        let motors = motors::find(leaves, &tree, &axes, &found, tolerance);
        let mut motor_of = vec![None; leaves.len()];
        for (index, motor) in motors.iter().enumerate() {
            found.roles[motor.case] = Role::Structure;
            for &leaf in &motor.leaves {
                motor_of[leaf] = Some(index);
            }
        }
        let (contacts, crowded) = if finds_contacts { contacts(&feeler, &found.roles) } else { Default::default() };
        let contact_indices = contacts.iter().map(|contact| sorted(contact.leaves)).zip(0..).collect();
        let roles::Roles { roles, turned, bearing_sets } = found;
        Self {
            leaves,
            tree,
            feeler,
            axes,
            roles,
            turned,
            motor_of,
            motors,
            bearing_sets,
            contacts,
            contact_indices,
            crowded,
            whole,
            tolerance,
        }
    }

    /// The diagonal of the assembly.
    pub fn size(&self) -> f64 {
        self.whole.diagonal()
    }

    pub fn contact(&self, pair: [usize; 2]) -> Option<&Contact> {
        self.contact_indices.get(&sorted(pair)).map(|&index| &self.contacts[index])
    }

    pub fn volume(&self, leaves: &[usize]) -> f64 {
        leaves.iter().map(|&leaf| self.leaves[leaf].solid().volume).sum()
    }

    pub fn bounds(&self, leaves: &[usize]) -> Bounds {
        leaves.iter().fold(Bounds::default(), |all, &leaf| all.union(self.feeler.boxes[leaf]))
    }

    /// Whether a leaf is round, and has a contact to one side of its rim.
    pub fn touches_with_rim(&self, leaf: usize, contact: &Contact) -> bool {
        let Some(Turned { envelope, .. }) = self.turned[leaf] else { return false };
        Line::from(&envelope).distance(contact.touch.center()) > envelope.radius / 2.0
    }

    pub fn is_fastener(&self, leaf: usize) -> bool {
        self.roles[leaf] == Role::Fastener
    }

    /// Some leaves without their fasteners, unless there are no others.
    pub fn main_leaves(&self, leaves: &[usize]) -> Vec<usize> {
        let main: Vec<usize> = leaves.iter().copied().filter(|&leaf| !self.is_fastener(leaf)).collect();
        if main.is_empty() { leaves.to_vec() } else { main }
    }

    /// A spindle's bores and shafts in the assembly's coordinates, the widest first.
    pub fn rounds(&self, spindle: usize) -> impl Iterator<Item = Round> + Clone {
        let spindle = &self.axes.spindles[spindle];
        spindle.rounds.iter().map(|round| round.placed(&self.leaves[spindle.leaf].placement))
    }

    pub fn line(&self, spindle: usize) -> Line {
        Line::from(&self.axes.spindles[spindle].line)
    }

    /// The heights along a line between which a leaf lies.
    pub fn span(&self, leaf: usize, line: &Line) -> [f64; 2] {
        span(self.leaves[leaf].vertices().map(|vertex| line.height(vertex)))
    }

    /// How far some leaves reach from a line, if together they are round about it.
    pub fn radius_about(&self, leaves: &[usize], line: &Line) -> Option<f64> {
        let main = self.main_leaves(leaves);
        let bounds = self.bounds(&main);
        if line.distance(bounds.center()) > (1.0 - ROUND) * bounds.diagonal() {
            return None;
        }
        let [least, most] = span(line.reaches(main.iter().flat_map(|&leaf| self.leaves[leaf].vertices())));
        if least >= ROUND * most { Some(most) } else { None }
    }

    /// Whether a motion of the `moving` leaves drives one of them into one of the `fixed`, which are in order.
    pub fn collides(&self, moving: &[usize], fixed: &[usize], motion: Affine) -> bool {
        let is_solid = |leaf: &usize| !matches!(self.roles[*leaf], Role::Fastener | Role::Belt);
        let sinks = |leaf: usize, other: usize| {
            let Some(moved) = self.feeler.touch([leaf, other], motion) else { return false };
            let [before, area] = self.contact([leaf, other]).map_or([0.0; 2], |it| [it.touch.sunk_area, it.touch.area]);
            let noise = SUNK_SHARE * area + SUNK_SQUARES * self.tolerance * self.tolerance;
            // Solids that overlap as they were saved are sampled anew in each position.
            moved.sunk_area > 2.0 * before + noise
        };
        moving.iter().copied().filter(is_solid).any(|leaf| {
            let corners = self.leaves[leaf].solid().bounds.corners();
            let placement = motion * self.leaves[leaf].placement;
            let near = self.feeler.near(Bounds::of(corners.map(|corner| placement.transform_point3(corner))));
            near.into_iter().filter(is_solid).any(|other| fixed.binary_search(&other).is_ok() && sinks(leaf, other))
        })
    }
}

/// The contacts, and the leaves that have too many neighbours. Each pair is taken once, by its smaller leaf.
fn contacts(feeler: &Feeler, roles: &[Role]) -> (Vec<Contact>, Vec<usize>) {
    let of_leaf = |leaf: usize| {
        let mut near = feeler.near(feeler.boxes[leaf]);
        near.retain(|&other| roles[other] != Role::Fastener && feeler.is_smaller([leaf, other]));
        let crowded = if near.len() > MOST_NEIGHBOURS { Some(leaf) } else { None };
        let pairs = near.into_iter().take(MOST_NEIGHBOURS).map(|other| [leaf, other]);
        let contact = |leaves: [usize; 2]| Some(Contact { leaves, touch: feeler.touch(leaves, Affine::IDENTITY)? });
        (pairs.filter_map(contact).collect::<Vec<_>>(), crowded)
    };
    let main = (0..roles.len()).into_par_iter().filter(|&leaf| roles[leaf] != Role::Fastener);
    let (found, crowded): (Vec<Vec<Contact>>, Vec<Option<usize>>) = main.map(of_leaf).unzip();
    let mut found: Vec<Contact> = found.into_iter().flatten().collect();
    found.sort_by(|a, b| b.touch.firmness().total_cmp(&a.touch.firmness()).then(a.touch.gap.total_cmp(&b.touch.gap)));
    (found, crowded.into_iter().flatten().collect())
}
