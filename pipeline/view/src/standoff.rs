//! The error layer: the outside of each link's colliders, with the distance from every vertex to the link's solid.

use std::collections::{BTreeMap, VecDeque};

use assetbuild_geometry::collision::{Hull, Reach};
use assetbuild_geometry::edges::sides;
use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Affine, Bounds, Mesh, TriangleTree, Vec3};
use rayon::prelude::*;

use crate::{Item, Layer, Scene, Surface, palette};

/// Every side is halved down to this share of its link's diagonal.
const COARSEST: f64 = 1.0 / 28.0;
/// A side is halved on down to this share wherever the distance does not change evenly along it.
const FINEST: f64 = 1.0 / 250.0;
/// That is so where the distance at its middle is off the mean of its ends by over this share of the diagonal.
const BEND: f64 = 6e-4;
/// A gap between colliders that is narrower than this share of the diagonal is not their outside.
const SEAM: f64 = 1e-4;
/// All links together get this many halvings, which bounds the time and the size of the page.
const MOST_SPLITS: usize = 300_000;
/// A point within this many metres of the solid lies on it.
const ON_SURFACE: f64 = 1e-9;
/// A collider is convex if it fills this share of its hull.
const CONVEX_FILL: f64 = 0.999;
/// A direction along no line that a designer would choose.
const SKEW: Vec3 = Vec3::new(0.540_302_3, 0.455_613_2, 0.707_453_2);

impl Scene {
    /// Measures the colliders against the solids, and adds the result as a layer.
    ///
    /// `solids` has a mesh for each link, in its frame. An empty one leaves the link's colliders unmeasured. Where
    /// `probes` has a diameter for a link, only the air that such a ball can reach counts.
    pub fn add_error_layer(&mut self, solids: &[Mesh], probes: &[Option<f64>]) {
        let mut colliders = vec![Vec::new(); solids.len()];
        for item in &self.items {
            if item.layer == Layer::Hulls {
                colliders[item.link].push(*item);
            }
        }
        let most_splits = MOST_SPLITS / colliders.iter().filter(|items| !items.is_empty()).count().max(1);
        let placed = |item: &Item| {
            let mut mesh = Mesh::default();
            mesh.append(&self.surfaces[item.surface].shaded.mesh, &item.placement);
            mesh.weld();
            mesh
        };
        let measure = |link: usize| {
            if colliders[link].is_empty() || solids[link].triangles.is_empty() {
                return None;
            }
            Some(measure(&Vec::from_iter(colliders[link].iter().map(placed)), &solids[link], probes[link], most_splits))
        };
        let measured: Vec<_> = (0..solids.len()).into_par_iter().map(measure).collect();
        for (link, (items, measured)) in colliders.into_iter().zip(measured).enumerate() {
            let Some(Measured { probes, triangles, largest }) = measured else {
                let grey = |item| Item { layer: Layer::Error, color: palette::UNMEASURED, ..item };
                self.items.extend(items.into_iter().map(grey));
                continue;
            };
            // The colliders of each part have a surface of their own, so that they are hidden with it.
            let mut by_part: BTreeMap<_, Vec<[u32; 3]>> = BTreeMap::new();
            for (item, own) in items.iter().zip(triangles) {
                by_part.entry((item.part, item.covers)).or_default().extend(own);
            }
            for ((part, covers), own) in by_part.into_iter().filter(|(_, own)| !own.is_empty()) {
                let item = Item::new(Layer::Error, link, self.surfaces.len(), Affine::IDENTITY, palette::WHITE);
                self.items.push(Item { part, covers, ..item });
                self.surfaces.push(probes.surface(own));
            }
            self.standoffs.insert(link, largest);
        }
    }
}

/// The outer surface of a link's colliders.
struct Measured<'a> {
    probes: Probes<'a>,
    /// By collider, as indices of probes.
    triangles: Vec<Vec<[u32; 3]>>,
    /// The largest standoff that no other collider hides.
    largest: f64,
}

/// Points with their distances from a solid.
struct Probes<'a> {
    solid: TriangleTree<'a>,
    reach: Option<Reach>,
    points: Vec<Vec3>,
    standoffs: Vec<f64>,
    middles: BTreeMap<[u32; 2], u32>,
    last_nearest: u32,
}

impl Probes<'_> {
    fn add(&mut self, point: Vec3) -> u32 {
        let nearest = self.solid.nearest(point, self.last_nearest);
        let standoff = if nearest.distance < ON_SURFACE || self.is_inside(point) { 0.0 } else { nearest.distance };
        let standoff = self.reach.as_ref().map_or(standoff, |reach| reach.felt(point, standoff));
        self.last_nearest = nearest.triangle;
        self.points.push(point);
        self.standoffs.push(standoff);
        self.points.len() as u32 - 1
    }

    /// A model's visuals may be open, so a point counts as inside only if it is enclosed on both sides.
    fn is_inside(&self, point: Vec3) -> bool {
        let mut entered_before = 0;
        let mut entered_after = 0;
        for (at, sense) in self.solid.crossings(point, SKEW) {
            if at > 0.0 {
                entered_after += sense;
            } else {
                entered_before += sense;
            }
        }
        entered_before > 0 && entered_after < 0
    }

    /// The probe half way between two others, which the triangles on both sides share.
    fn middle(&mut self, [a, b]: [u32; 2]) -> u32 {
        let side = [a.min(b), a.max(b)];
        if let Some(&known) = self.middles.get(&side) {
            return known;
        }
        let middle = self.add(self.points[a as usize].midpoint(self.points[b as usize]));
        self.middles.insert(side, middle);
        middle
    }

    /// How far the standoff at the middle of a side is from the mean of its ends.
    fn bend(&mut self, side: [u32; 2]) -> f64 {
        let [a, b, middle] = [side[0], side[1], self.middle(side)].map(|probe| self.standoffs[probe as usize]);
        (middle - a.midpoint(b)).abs()
    }

    /// The surface of these triangles, with only the points that they use.
    fn surface(&self, mut triangles: Vec<[u32; 3]>) -> Surface {
        let mut numbers = vec![None; self.points.len()];
        let mut vertices = Vec::new();
        let mut standoffs = Vec::new();
        for corner in triangles.as_flattened_mut() {
            let probe = *corner as usize;
            *corner = *numbers[probe].get_or_insert_with(|| {
                vertices.push(self.points[probe]);
                standoffs.push(self.standoffs[probe]);
                vertices.len() as u32 - 1
            });
        }
        Surface { shaded: Shaded { mesh: Mesh::new(vertices, triangles), ..Shaded::default() }, standoffs }
    }
}

/// The hull and the box of a collider, if it is convex. One that is not hides nothing.
fn convex(mesh: &Mesh) -> Option<(Hull, Bounds)> {
    let fills = |hull: &Hull| assetbuild_geometry::signed_volume(mesh) > CONVEX_FILL * hull.volume();
    Hull::of(&mesh.vertices).filter(fills).map(|hull| (hull, mesh.bounds()))
}

/// A triangle on a collider that may still be halved.
struct PendingTriangle {
    /// Indices of probes.
    corners: [u32; 3],
    /// The step from the triangle to just outside its collider.
    lift: Vec3,
    /// The index of that collider.
    own: usize,
}

fn measure<'a>(colliders: &[Mesh], solid: &'a Mesh, probe: Option<f64>, most_splits: usize) -> Measured<'a> {
    let size = colliders.iter().map(Mesh::bounds).fold(Bounds::default(), Bounds::union).diagonal();
    // A lone collider has no other to hide.
    let hulls: Vec<_> = if colliders.len() > 1 { colliders.iter().map(convex).collect() } else { Vec::new() };
    let is_hidden = |points: &[Vec3], own: usize| {
        let holds_all = |(hull, bounds): &(Hull, Bounds)| {
            points.iter().all(|&point| bounds.contains(point)) && points.iter().all(|&point| hull.contains(point))
        };
        hulls.iter().enumerate().any(|(index, hull)| index != own && hull.as_ref().is_some_and(holds_all))
    };
    let mut probes = Probes {
        solid: TriangleTree::new(solid),
        reach: probe.map(|diameter| Reach::new(solid, diameter / 2.0)),
        points: Vec::new(),
        standoffs: Vec::new(),
        middles: BTreeMap::new(),
        last_nearest: 0,
    };
    let mut pending = VecDeque::new();
    for (own, mesh) in colliders.iter().enumerate() {
        let numbers: Vec<u32> = mesh.vertices.iter().map(|&vertex| probes.add(vertex)).collect();
        for (index, triangle) in mesh.triangles.iter().enumerate() {
            let lift = mesh.area_vector(index).normalize_or_zero() * SEAM * size;
            pending.push_back(PendingTriangle { corners: triangle.map(|vertex| numbers[vertex as usize]), lift, own });
        }
    }

    // Breadth first, so that the splits are spread evenly if they run out.
    let mut triangles = vec![Vec::new(); colliders.len()];
    let mut largest = 0.0;
    let mut splits = 0;
    while let Some(PendingTriangle { corners, lift, own }) = pending.pop_front() {
        let lifted = corners.map(|corner| probes.points[corner as usize] + lift);
        if is_hidden(&lifted, own) {
            continue;
        }
        let lengths = Vec3::from_array(sides(lifted).map(|[from, to]| from.distance(to) / size));
        let longest = lengths.max_element();
        let mut is_bent = || longest > FINEST && sides(corners).into_iter().any(|side| probes.bend(side) > BEND * size);
        if splits < most_splits && (longest > COARSEST || is_bent()) {
            let [a, b, c] = [0, 1, 2].map(|step| corners[(lengths.max_position() + step) % 3]);
            let middle = probes.middle([a, b]);
            pending.push_back(PendingTriangle { corners: [a, middle, c], lift, own });
            pending.push_back(PendingTriangle { corners: [middle, b, c], lift, own });
            splits += 1;
            continue;
        }
        for (corner, point) in corners.into_iter().zip(lifted) {
            if probes.standoffs[corner as usize] > largest && !is_hidden(&[point], own) {
                largest = probes.standoffs[corner as usize];
            }
        }
        triangles[own].push(corners);
    }
    Measured { probes, triangles, largest }
}
