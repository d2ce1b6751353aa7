use serde::{Deserialize, Serialize};

use crate::repair::Hole;
use crate::{Affine, Bounds, Mesh, Solid};

/// The limits on one file: triangles, whether stored or placed; placed leaves; and levels of nesting.
pub const MOST_TRIANGLES: usize = 100_000_000;
pub const MOST_INSTANCES: usize = 1_000_000;
pub const DEEPEST_NESTING: usize = 100;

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

impl Body {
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
}

impl Assembly {
    /// Every use of a body: its instance and its index.
    pub fn placed(&self) -> impl Iterator<Item = (&Instance, usize)> {
        self.instances.iter().flat_map(|instance| instance.bodies.iter().map(move |&body| (instance, body as usize)))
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
