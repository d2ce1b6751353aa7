//! Describes the assembly tree of a STEP or mesh file, and the axes that its parts share. Every figure is in SI.

mod axes;

use assetbuild_geometry::math::Mat4;
use assetbuild_geometry::{Assembly, Bounds, Form, Instance};
use assetbuild_model::{Diagnostic, Progress};
use assetbuild_parts::Source;
use assetbuild_parts::load::{Fineness, Purpose, SourceFile, load};
use assetbuild_parts::pieces::taken_apart;
use assetbuild_recipe::survey::{Leaf, Survey};
use rayon::prelude::*;
use serde::Serialize;

use crate::Answer;
pub use axes::{AxisEntry, AxisMember, FoundAxes, RoundEntry};

pub struct InspectRequest {
    pub source: Source,
    /// How far apart the axes of bores and shafts may be, and still be one.
    pub tolerance: f64,
}

#[derive(Serialize)]
pub struct Inspected {
    pub format: &'static str,
    /// The metres in each length unit that the file uses.
    pub units: Vec<f64>,
    /// Those that the file states.
    pub densities: Vec<f64>,
    pub volume: f64,
    pub size: [f64; 3],
    pub bounds: Corners,
    /// The leaves of the tree, in its order.
    pub instances: Vec<InstanceEntry>,
    /// Each solid under the path that selects it in a recipe.
    pub solids: Vec<SolidEntry>,
    #[serde(flatten)]
    pub axes: FoundAxes,
}

#[derive(Serialize)]
pub struct InstanceEntry {
    /// The names from the root down. They are serialised joined by `/`.
    #[serde(serialize_with = "joined")]
    pub path: Vec<String>,
    /// A 4 by 4 matrix, by rows.
    pub placement: [[f64; 4]; 4],
    /// The number of its bodies that are solids.
    pub solids: usize,
    pub volume: f64,
    pub size: [f64; 3],
    pub bodies: Vec<BodyEntry>,
    pub bounds: Corners,
}

/// A box along the file's axes. It is serialised as its `min` and `max` corners.
#[derive(Clone, Copy)]
pub struct Corners(pub Bounds);

impl Serialize for Corners {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map([("min", self.0.min.to_array()), ("max", self.0.max.to_array())])
    }
}

#[derive(Serialize)]
pub struct BodyEntry {
    pub name: String,
    pub kind: BodyKind,
    pub volume: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    Solid,
    /// It was drawn as surfaces alone.
    Surface,
    /// It was meant as a solid, and has holes.
    Open,
}

#[derive(Serialize)]
pub struct SolidEntry {
    pub path: String,
    pub volume: f64,
    pub bounds: Corners,
}

fn joined<S: serde::Serializer>(path: &[String], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&path.join("/"))
}

pub fn inspect(request: &InspectRequest, progress: &dyn Progress) -> Answer<Inspected> {
    Answer::of(|| inspect_file(request, progress)).about(&request.source.path)
}

fn inspect_file(request: &InspectRequest, progress: &dyn Progress) -> Result<Answer<Inspected>, Diagnostic> {
    let source = &request.source;
    let file = SourceFile::read(&source.path)?;
    // Sizes come from the vertices, so the mesh is a fine one.
    let loaded = load(&file, source, Purpose::Survey(Fineness::FINE))?;
    progress.check_cancelled()?;
    let instances = instances(&loaded.assembly, &source.path.file_stem().unwrap_or_default().to_string_lossy());
    let bounds = instances.iter().fold(Bounds::default(), |all, instance| all.union(instance.bounds.0));
    let warnings = loaded.warnings.iter().map(Diagnostic::warning).collect();
    let units = loaded.units.clone();
    let densities = loaded.densities.clone();

    let leaves = Survey::of_file(taken_apart(loaded, file.kind), 0).leaves;
    let result = Inspected {
        format: file.kind.name(),
        units,
        densities,
        volume: instances.iter().fold(0.0, |sum, instance| sum + instance.volume),
        size: bounds.size().to_array(),
        bounds: Corners(bounds),
        instances,
        solids: leaves.par_iter().map(solid_entry).collect(),
        axes: FoundAxes::among(&leaves, request.tolerance),
    };
    Ok(Answer::new(result, warnings))
}

fn solid_entry(leaf: &Leaf) -> SolidEntry {
    SolidEntry { path: leaf.address(), volume: leaf.solid().volume, bounds: Corners(leaf.tight_bounds()) }
}

/// An instance that has no path of its own is called `stem`.
fn instances(assembly: &Assembly, stem: &str) -> Vec<InstanceEntry> {
    let volumes: Vec<f64> =
        assembly.bodies.par_iter().map(|body| body.solid().map_or(0.0, |solid| solid.mass_properties().mass)).collect();
    let body_entry = |&index: &u32| {
        let body = &assembly.bodies[index as usize];
        let kind = match body.form {
            Form::Solid(_) => BodyKind::Solid,
            Form::Sheet(_) => BodyKind::Surface,
            Form::Open { .. } => BodyKind::Open,
        };
        BodyEntry { name: body.name.clone(), kind, volume: volumes[index as usize] }
    };
    let instance_entry = |instance: &Instance| {
        let bodies: Vec<BodyEntry> = instance.bodies.iter().map(body_entry).collect();
        let scale = instance.placement.matrix3.determinant().abs();
        let bounds = assembly.bounds_of(instance);
        InstanceEntry {
            path: if instance.path.is_empty() { vec![stem.to_owned()] } else { instance.path.clone() },
            placement: Mat4::from(instance.placement).transpose().to_cols_array_2d(),
            solids: bodies.iter().filter(|body| body.kind == BodyKind::Solid).count(),
            volume: bodies.iter().map(|body| body.volume).sum::<f64>() * scale,
            size: bounds.size().to_array(),
            bodies,
            bounds: Corners(bounds),
        }
    };
    assembly.instances.par_iter().map(instance_entry).collect()
}
