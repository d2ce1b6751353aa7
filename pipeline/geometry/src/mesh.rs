use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use crate::{Affine, Bounds, Color, Mat3, Vec3};

/// Triangles with no promise that they enclose anything. Each runs anticlockwise seen from outside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    #[serde(with = "crate::packed::points")]
    pub vertices: Vec<Vec3>,
    #[serde(with = "crate::packed::triangles")]
    pub triangles: Vec<[u32; 3]>,
    /// One entry a triangle, or empty where no triangle has a colour.
    pub colors: Vec<Option<Color>>,
    /// One entry a triangle, or empty where no triangle has texture coordinates.
    pub mappings: Vec<Option<Mapping>>,
}

/// Where a triangle's corners lie on a texture, with v running up the image.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mapping {
    /// An index into [`crate::Assembly::images`].
    pub image: Option<u32>,
    pub corners: [[f32; 2]; 3],
}

impl Mesh {
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self { vertices, triangles, ..Self::default() }
    }

    #[inline(always)]
    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        let [a, b, c] = self.triangles[triangle];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    /// The triangle's outward normal, as long as its area.
    #[inline(always)]
    pub fn area_vector(&self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a) * 0.5
    }

    /// The `index`th of an endless sequence of places that are spread evenly over a triangle.
    pub fn place_on(&self, triangle: usize, index: usize) -> Vec3 {
        let [a, b, c] = self.corners(triangle);
        let shares = crate::math::spread(index);
        a.lerp(b.lerp(c, shares.x), shares.y.sqrt())
    }

    /// The triangles of each piece that shares no vertex with another.
    pub fn connected_pieces(&self) -> Vec<Vec<u32>> {
        let mut connected = crate::math::Groups::new(self.vertices.len());
        for &[a, b, c] in &self.triangles {
            connected.join(a, b);
            connected.join(a, c);
        }
        let (numbers, count) = connected.into_numbers();
        let mut pieces = vec![Vec::new(); count];
        for (triangle, &[corner, ..]) in (0..).zip(&self.triangles) {
            pieces[numbers[corner as usize] as usize].push(triangle);
        }
        pieces.retain(|triangles| !triangles.is_empty());
        pieces
    }

    pub fn area(&self) -> f64 {
        (0..self.triangles.len()).map(|triangle| self.area_vector(triangle).length()).sum()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.vertices.iter().copied())
    }

    pub fn color(&self, triangle: usize) -> Option<Color> {
        self.colors.get(triangle).copied().flatten()
    }

    /// Gives every triangle one colour.
    pub(crate) fn paint(&mut self, color: Color) {
        self.colors = vec![Some(color); self.triangles.len()];
    }

    pub fn mapping(&self, triangle: usize) -> Option<Mapping> {
        self.mappings.get(triangle).copied().flatten()
    }

    pub fn push(&mut self, triangle: [u32; 3], color: Option<Color>) {
        self.push_mapped(triangle, color, None);
    }

    pub fn push_mapped(&mut self, triangle: [u32; 3], color: Option<Color>, mapping: Option<Mapping>) {
        fn push_sparse<T: Clone>(list: &mut Vec<Option<T>>, index: usize, entry: Option<T>) {
            if entry.is_some() || !list.is_empty() {
                list.resize(index, None);
                list.push(entry);
            }
        }
        push_sparse(&mut self.colors, self.triangles.len(), color);
        push_sparse(&mut self.mappings, self.triangles.len(), mapping);
        self.triangles.push(triangle);
    }

    /// Adds a placed copy of `other`. A mirrored copy still faces outward.
    pub fn append(&mut self, other: &Mesh, placement: &Affine) {
        let offset = self.vertices.len() as u32;
        self.vertices.extend(other.vertices.iter().map(|&vertex| placement.transform_point3(vertex)));
        let first = self.triangles.len();
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|vertex| vertex + offset)));
        fn join<T: Copy>(own: &mut Vec<Option<T>>, other: &[Option<T>], first: usize, count: usize) {
            if !own.is_empty() || other.iter().any(Option::is_some) {
                own.resize(first, None);
                own.extend_from_slice(other);
                own.resize(count, None);
            }
        }
        join(&mut self.colors, &other.colors, first, self.triangles.len());
        join(&mut self.mappings, &other.mappings, first, self.triangles.len());
        if placement.matrix3.determinant() < 0.0 {
            for triangle in first..self.triangles.len() {
                self.turn_over(triangle);
            }
        }
    }

    pub(crate) fn stretch(&mut self, matrix: &Mat3) {
        for vertex in &mut self.vertices {
            *vertex = *matrix * *vertex;
        }
        if matrix.determinant() < 0.0 {
            self.flip();
        }
    }

    pub fn turn_over(&mut self, triangle: usize) {
        self.triangles[triangle].swap(1, 2);
        if let Some(Some(mapping)) = self.mappings.get_mut(triangle) {
            mapping.corners.swap(1, 2);
        }
    }

    pub fn flip(&mut self) {
        for triangle in 0..self.triangles.len() {
            self.turn_over(triangle);
        }
    }

    /// The listed triangles, with only the vertices that they use.
    pub fn subset(&self, triangles: &[u32]) -> Mesh {
        let mut subset = Mesh::default();
        let mut renumbered = FxHashMap::default();
        for &triangle in triangles {
            let corners = self.triangles[triangle as usize].map(|vertex| {
                *renumbered.entry(vertex).or_insert_with(|| {
                    subset.vertices.push(self.vertices[vertex as usize]);
                    subset.vertices.len() as u32 - 1
                })
            });
            subset.push_mapped(corners, self.color(triangle as usize), self.mapping(triangle as usize));
        }
        subset
    }

    /// Keeps the triangles whose index and corners pass the test, and returns how many went.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, [u32; 3]) -> bool) -> usize {
        let before = self.triangles.len();
        let mut kept = 0;
        for index in 0..before {
            if keep(index, self.triangles[index]) {
                self.triangles[kept] = self.triangles[index];
                if !self.colors.is_empty() {
                    self.colors[kept] = self.colors[index];
                }
                if !self.mappings.is_empty() {
                    self.mappings[kept] = self.mappings[index];
                }
                kept += 1;
            }
        }
        self.triangles.truncate(kept);
        self.colors.truncate(kept);
        self.mappings.truncate(kept);
        before - kept
    }

    pub fn drop_unused_vertices(&mut self) {
        let mut renumbered = vec![u32::MAX; self.vertices.len()];
        let mut vertices = Vec::with_capacity(self.vertices.len().min(3 * self.triangles.len()));
        for vertex in self.triangles.as_flattened_mut() {
            let new = &mut renumbered[*vertex as usize];
            if *new == u32::MAX {
                *new = vertices.len() as u32;
                vertices.push(self.vertices[*vertex as usize]);
            }
            *vertex = *new;
        }
        self.vertices = vertices;
    }

    /// Gives vertices at exactly the same place one index.
    pub fn weld(&mut self) {
        let mut welder = Welder::with_room(self.vertices.len());
        let renumbered: Vec<u32> = self.vertices.iter().map(|&vertex| welder.index(vertex)).collect();
        for vertex in self.triangles.as_flattened_mut() {
            *vertex = renumbered[*vertex as usize];
        }
        self.vertices = welder.vertices;
    }
}

/// Numbers points so that equal ones share an index.
#[derive(Default)]
pub struct Welder {
    pub vertices: Vec<Vec3>,
    /// Indices into `vertices`. A table of these alone is an eighth the size of a map, and so stays in the
    /// processor's cache.
    indices: HashTable<u32>,
}

impl Welder {
    pub fn with_room(points: usize) -> Self {
        Self { vertices: Vec::with_capacity(points), indices: HashTable::with_capacity(points) }
    }

    pub fn index(&mut self, point: Vec3) -> u32 {
        // Adding zero turns -0 into +0. The rotation moves the bits that vary to where the hash uses them best.
        let key = |point: Vec3| (point + 0.0).to_array().map(|coordinate| coordinate.to_bits().rotate_left(35));
        let hash = |point: Vec3| FxBuildHasher.hash_one(<(u64, u64, u64)>::from(key(point)));
        let at = |index: &u32| self.vertices[*index as usize];
        let entry = self.indices.entry(hash(point), |index| key(at(index)) == key(point), |index| hash(at(index)));
        let index = *entry.or_insert(self.vertices.len() as u32).get();
        if index as usize == self.vertices.len() {
            self.vertices.push(point);
        }
        index
    }
}
