//! The error layer: the outside of each link's colliders, with the distance from every vertex to the link's solid.

use std::collections::{BTreeMap, VecDeque};

use assetbuild_geometry::collision::Hull;
use assetbuild_geometry::edges::sides;
use assetbuild_geometry::visual::Shaded;
use assetbuild_geometry::{Affine, Bounds, Mesh, TriangleTree, Vec3};
use rayon::prelude::*;

use crate::{Item, Layer, Scene, Surface, palette};

/// As shares of a link's diagonal: sides are halved down to `COARSEST`, and on to `FINEST` wherever the distance at a
/// side's middle is off the mean of its ends by over `BEND`.
const COARSEST: f64 = 1.0 / 28.0;
const FINEST: f64 = 1.0 / 250.0;
const BEND: f64 = 6e-4;
/// A gap between colliders that is narrower is not their outside.
const SEAM: f64 = 1e-4;
/// For all links together, which bounds the time and the size of the page.
const MOST_SPLITS: usize = 300_000;
/// A direction along no line that a designer would choose.
const SKEW: Vec3 = Vec3::new(0.540_302_3, 0.455_613_2, 0.707_453_2);

impl Scene {
    /// `solids` has a mesh for each link, in its frame. An empty one leaves the link's colliders unmeasured.
    pub fn add_error_layer(&mut self, solids: &[Mesh]) {
        let mut colliders = vec![Vec::new(); solids.len()];
        self.items.iter().filter(|item| item.layer == Layer::Hulls).for_each(|item| colliders[item.link].push(*item));
        let most_splits = MOST_SPLITS / colliders.iter().filter(|items| !items.is_empty()).count().max(1);
        let placed = |item: &Item| {
            let mut mesh = Mesh::default();
            mesh.append(&self.surfaces[item.surface].shaded.mesh, &item.placement);
            mesh.weld();
            mesh
        };
        let measure = |(items, solid): (&Vec<Item>, &Mesh)| {
            (!items.is_empty() && !solid.triangles.is_empty())
                .then(|| measure(&items.iter().map(placed).collect::<Vec<_>>(), solid, most_splits))
        };
        let measured: Vec<_> = colliders.par_iter().zip(solids).map(measure).collect();
        for (link, (items, measured)) in colliders.into_iter().zip(measured).enumerate() {
            let Some((surface, largest)) = measured else {
                let grey = |item| Item { layer: Layer::Error, color: palette::UNMEASURED, ..item };
                self.items.extend(items.into_iter().map(grey));
                continue;
            };
            let (placement, color) = (Affine::IDENTITY, palette::WHITE);
            self.items.push(Item {
                layer: Layer::Error,
                link,
                surface: self.surfaces.len(),
                placement,
                color,
                part: None,
            });
            self.surfaces.push(surface);
            self.largest_standoff = Some(largest.max(self.largest_standoff.unwrap_or(0.0)));
        }
    }
}

/// Points with their distances from a solid.
struct Probes<'a> {
    solid: TriangleTree<'a>,
    points: Vec<Vec3>,
    standoffs: Vec<f64>,
    middles: BTreeMap<[u32; 2], u32>,
    last_nearest: u32,
}

impl Probes<'_> {
    fn add(&mut self, point: Vec3) -> u32 {
        let nearest = self.solid.nearest(point, self.last_nearest);
        // A model's visuals may be open, so the point must be enclosed on both sides.
        let is_inside = || {
            let mut windings = [0, 0];
            self.solid.crossings(point, SKEW).for_each(|(at, sense)| windings[usize::from(at > 0.0)] += sense);
            windings[0] > 0 && windings[1] < 0
        };
        let standoff = if nearest.distance < 1e-9 || is_inside() { 0.0 } else { nearest.distance };
        self.last_nearest = nearest.triangle;
        self.points.push(point);
        self.standoffs.push(standoff);
        self.points.len() as u32 - 1
    }

    fn middle(&mut self, [a, b]: [u32; 2]) -> u32 {
        let side = [a.min(b), a.max(b)];
        self.middles.get(&side).copied().unwrap_or_else(|| {
            let middle = self.add(self.points[a as usize].midpoint(self.points[b as usize]));
            self.middles.insert(side, middle);
            middle
        })
    }

    fn bend(&mut self, side: [u32; 2]) -> f64 {
        let [a, b, middle] = [side[0], side[1], self.middle(side)].map(|probe| self.standoffs[probe as usize]);
        (middle - a.midpoint(b)).abs()
    }

    /// Of only the points that the triangles use.
    fn into_surface(self, mut triangles: Vec<[u32; 3]>) -> Surface {
        let (mut numbers, mut vertices, mut standoffs) = (vec![None; self.points.len()], Vec::new(), Vec::new());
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

/// A collider that is not convex hides nothing.
fn convex(mesh: &Mesh) -> Option<(Hull, Bounds)> {
    let fills = |hull: &Hull| assetbuild_geometry::signed_volume(mesh) > 0.999 * hull.volume();
    Hull::of(&mesh.vertices).filter(fills).map(|hull| (hull, mesh.bounds()))
}

/// The surface, and the largest standoff that no other collider hides.
fn measure(colliders: &[Mesh], solid: &Mesh, most_splits: usize) -> (Surface, f64) {
    let size = colliders.iter().map(Mesh::bounds).fold(Bounds::default(), Bounds::union).diagonal();
    let hulls: Vec<_> = colliders.iter().map(|mesh| (colliders.len() > 1).then(|| convex(mesh)).flatten()).collect();
    let is_hidden = |points: &[Vec3], own: usize| {
        let mut others = hulls.iter().enumerate().filter_map(|(index, hull)| hull.as_ref().filter(|_| index != own));
        others.any(|(hull, bounds)| {
            points.iter().all(|&point| bounds.contains(point)) && points.iter().all(|&point| hull.contains(point))
        })
    };
    let (points, standoffs, middles) = Default::default();
    let mut probes = Probes { solid: TriangleTree::new(solid), points, standoffs, middles, last_nearest: 0 };
    let mut pending = VecDeque::new();
    for (own, mesh) in colliders.iter().enumerate() {
        let numbers: Vec<u32> = mesh.vertices.iter().map(|&vertex| probes.add(vertex)).collect();
        for (index, triangle) in mesh.triangles.iter().enumerate() {
            let lift = mesh.area_vector(index).normalize_or_zero() * SEAM * size;
            pending.push_back((triangle.map(|vertex| numbers[vertex as usize]), lift, own));
        }
    }

    // Breadth first, so that the splits are spread evenly if they run out.
    let (mut triangles, mut largest, mut splits) = (Vec::new(), 0.0, 0);
    while let Some((corners, lift, own)) = pending.pop_front() {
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
            pending.extend([([a, middle, c], lift, own), ([middle, b, c], lift, own)]);
            splits += 1;
            continue;
        }
        for (corner, point) in corners.into_iter().zip(lifted) {
            if probes.standoffs[corner as usize] > largest && !is_hidden(&[point], own) {
                largest = probes.standoffs[corner as usize];
            }
        }
        triangles.push(corners);
    }
    (probes.into_surface(triangles), largest)
}
