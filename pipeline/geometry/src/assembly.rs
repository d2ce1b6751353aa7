use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::repair::Hole;
use crate::{Affine, Bounds, Color, Mat3, Mesh, Round, Solid};

/// One file may have this many triangles, whether stored or placed.
pub const MOST_TRIANGLES: usize = 100_000_000;
/// One file may have this many placed leaves.
pub const MOST_INSTANCES: usize = 1_000_000;
/// One file may have this many levels of nesting.
pub const DEEPEST_NESTING: usize = 100;
/// A placement whose scale is within this share of the whole file's is a rotation, with some rounding.
const SAME_SCALE: f64 = 1e-9;
/// A matrix keeps angles if its columns are square to each other and of one length, to this share.
const SAME_ANGLES: f64 = 1e-6;

/// What a CAD or mesh file holds: bodies, each stored once, and where they are placed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Assembly {
    pub bodies: Vec<Body>,
    pub instances: Vec<Instance>,
    pub images: Vec<Image>,
    /// The largest measured distance from a triangle's side to the curved surface that it stands for.
    pub chord_error: f64,
}

/// A texture, as the bytes of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Image {
    Png(Vec<u8>),
    Jpeg(Vec<u8>),
}

impl Image {
    pub fn bytes(&self) -> &[u8] {
        let (Self::Png(bytes) | Self::Jpeg(bytes)) = self;
        bytes
    }

    pub fn extension(&self) -> &'static str {
        if matches!(self, Self::Png(_)) { "png" } else { "jpg" }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    pub name: String,
    pub form: Form,
    /// The [`Assembly::chord_error`] of the bodies that this one was tessellated with.
    pub chord_error: f64,
    /// The bores and shafts that the file states, if the reader was asked for them.
    pub rounds: Vec<Round>,
    /// Why this body, which its file states as a solid, cannot be read as one.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Form {
    Solid(Solid),
    /// A surface that was never meant to enclose anything. It is drawn, and has no mass.
    Sheet(Mesh),
    /// A surface that should enclose a volume and does not.
    Open {
        mesh: Mesh,
        holes: Vec<Hole>,
    },
}

/// One placed leaf of the assembly tree.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instance {
    /// The names of the occurrences from the top down.
    pub path: Vec<String>,
    pub placement: Affine,
    /// Indices into [`Assembly::bodies`].
    pub bodies: Vec<u32>,
}

/// Tells apart the names of what lies side by side in an assembly.
#[derive(Default)]
pub struct Siblings(BTreeMap<String, usize>);

impl Siblings {
    /// A name that no sibling has yet: `a` the first time, and then `a (2)`.
    pub fn unique(&mut self, wanted: &str) -> String {
        let wanted = if wanted.trim().is_empty() { "unnamed" } else { wanted };
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name) {
            let number = self.0.entry(wanted.into()).or_default();
            *number += 1;
            name = format!("{wanted} ({number})");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

impl Body {
    pub fn new(name: String, form: Form) -> Self {
        Self { name, form, chord_error: 0.0, rounds: Vec::new(), fault: None }
    }

    pub fn mesh(&self) -> &Mesh {
        match &self.form {
            Form::Solid(solid) => solid.mesh(),
            Form::Sheet(mesh) | Form::Open { mesh, .. } => mesh,
        }
    }

    pub fn solid(&self) -> Option<&Solid> {
        match &self.form {
            Form::Solid(solid) => Some(solid),
            _ => None,
        }
    }

    /// How far the body's volume may be off, in m³. A solid that cannot be read is taken to fit in its box.
    pub fn volume_error(&self) -> f64 {
        match self.solid() {
            Some(solid) => solid.volume_error(),
            None if self.fault.is_some() => self.mesh().bounds().size().element_product(),
            None => 0.0,
        }
    }

    /// Gives the whole body one colour.
    pub fn paint(&mut self, color: Color) {
        match &mut self.form {
            Form::Solid(solid) => solid.paint(color),
            Form::Sheet(mesh) | Form::Open { mesh, .. } => mesh.paint(color),
        }
    }

    fn stretch(&mut self, matrix: &Mat3) {
        self.chord_error *= matrix.x_axis.length();
        if keeps_angles(matrix) {
            for round in &mut self.rounds {
                *round = round.placed(&Affine::from_mat3(*matrix));
            }
        } else {
            self.rounds.clear();
        }
        match &mut self.form {
            Form::Solid(solid) => solid.stretch(matrix),
            Form::Sheet(mesh) => mesh.stretch(matrix),
            Form::Open { mesh, holes } => {
                mesh.stretch(matrix);
                let scale = libm::cbrt(matrix.determinant().abs());
                for hole in holes {
                    *hole = Hole {
                        center: *matrix * hole.center,
                        span: hole.span * scale,
                        area: hole.area * scale * scale,
                        ..*hole
                    };
                }
            }
        }
    }
}

pub(crate) fn keeps_angles(linear: &Mat3) -> bool {
    let squared = linear.x_axis.length_squared();
    (linear.transpose() * *linear).abs_diff_eq(Mat3::IDENTITY * squared, SAME_ANGLES * squared)
}

/// The entries of a matrix to 19 bits, so that the instances of one body at one scale share a copy of it.
fn rounded_entries(matrix: &Mat3) -> [u32; 9] {
    const DROPPED_BITS: u32 = 4;
    matrix.to_cols_array().map(|entry| (entry as f32).to_bits().wrapping_add(1 << (DROPPED_BITS - 1)) >> DROPPED_BITS)
}

impl Assembly {
    /// Every use of a body: its instance and its index.
    pub fn placed(&self) -> impl Iterator<Item = (&Instance, usize)> {
        self.instances.iter().flat_map(|instance| instance.bodies.iter().map(move |&body| (instance, body as usize)))
    }

    /// Maps everything by `matrix`, and moves all scaling from the placements into the bodies. Afterwards a length
    /// within a body is a true one. Bodies that nothing places are dropped.
    pub fn transform(&mut self, matrix: &Mat3) {
        // Each new body is a copy of an old one, with the matrix to stretch it by.
        let mut copies: Vec<(usize, Mat3)> = Vec::new();
        let mut copy_indices = BTreeMap::new();
        let mut stretches = BTreeMap::new();
        for instance in &mut self.instances {
            instance.placement = Affine::from_mat3(*matrix) * instance.placement;
            let linear = instance.placement.matrix3;
            // The rounding of a rotation must not reach the body, which would then change whenever it is moved.
            let [scale, overall] = [linear, *matrix].map(|each| each.x_axis.length());
            let scale = if (scale / overall - 1.0).abs() < SAME_SCALE { overall } else { scale };
            let stretch = if keeps_angles(&linear) { Mat3::IDENTITY * scale } else { linear };
            let likeness = rounded_entries(&stretch);
            let stretch = *stretches.entry(likeness).or_insert(stretch);
            instance.placement.matrix3 = linear * stretch.inverse();
            for body in &mut instance.bodies {
                *body = *copy_indices.entry((*body, likeness)).or_insert_with(|| {
                    copies.push((*body as usize, stretch));
                    copies.len() as u32 - 1
                });
            }
        }
        let mut uses = vec![0; self.bodies.len()];
        for &(body, _) in &copies {
            uses[body] += 1;
        }
        let mut originals: Vec<Option<Body>> = std::mem::take(&mut self.bodies).into_iter().map(Some).collect();
        for (body, stretch) in &copies {
            uses[*body] -= 1;
            // The last copy takes the original, so a body that is used once is never cloned.
            let copy = if uses[*body] == 0 { originals[*body].take() } else { originals[*body].clone() };
            let mut copy = copy.expect("an original is taken only by its last copy");
            copy.stretch(stretch);
            self.bodies.push(copy);
        }
        self.chord_error *= copies.iter().map(|(_, stretch)| stretch.x_axis.length()).fold(0.0, f64::max);
    }

    /// The placed triangles of the chosen bodies, as one mesh.
    pub fn flatten(&self, chosen: impl Fn(&Body) -> bool) -> Mesh {
        let mut mesh = Mesh::default();
        for (instance, body) in self.placed().filter(|&(_, body)| chosen(&self.bodies[body])) {
            mesh.append(self.bodies[body].mesh(), &instance.placement);
        }
        mesh
    }

    pub fn placed_triangles(&self) -> usize {
        self.placed().map(|(_, body)| self.bodies[body].mesh().triangles.len()).sum()
    }

    pub fn bounds_of(&self, instance: &Instance) -> Bounds {
        let vertices = instance.bodies.iter().flat_map(|&body| &self.bodies[body as usize].mesh().vertices);
        Bounds::of(vertices.map(|&vertex| instance.placement.transform_point3(vertex)))
    }

    pub fn bounds(&self) -> Bounds {
        self.instances.iter().fold(Bounds::default(), |bounds, instance| bounds.union(self.bounds_of(instance)))
    }
}
