//! The functions that work on one part.
//!
//! Arrays cross as bytes, in the machine's own order. They must be copied in any case, so that another Python thread
//! cannot change them during the work.

use assetbuild::{
    ColliderMethod, ColliderOptions, Fill, Geometry, MeasureOptions, Mesh, MeshOptions, Overlap, Primitive, Shape,
};
use assetbuild_recipe::materials::density_of;
use assetbuild_recipe::units::{DENSITY, LENGTH, MASS, NUMBER};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::{Arguments, with};
use crate::outcome::Outcome;
use crate::worker::run;

pub const METHODS: [(&str, ColliderMethod); 3] = [
    ("decompose", ColliderMethod::Decompose),
    ("primitives", ColliderMethod::Primitives),
    ("spheres", ColliderMethod::Spheres),
];
const FILLS: [(&str, Fill); 2] = [("hull", Fill::Hull), ("winding", Fill::Winding)];
const OVERLAPS: [(&str, Overlap); 2] = [("add", Overlap::Add), ("once", Overlap::Once)];

/// Reads rows of three numbers, each of `N` bytes.
fn rows<T, const N: usize>(bytes: &[u8], number: impl Fn([u8; N]) -> T) -> Vec<[T; 3]> {
    let (numbers, _) = bytes.as_chunks::<N>();
    let (rows, _) = numbers.as_chunks::<3>();
    rows.iter().map(|row| row.map(&number)).collect()
}

fn geometry(arguments: &Arguments) -> PyResult<Geometry> {
    let (Some(vertices), Some(faces)) = (arguments.given("vertices")?, arguments.given("faces")?) else {
        return Ok(arguments.required_path("geometry")?.into());
    };
    let vertices = rows(vertices.cast::<PyBytes>()?.as_bytes(), f64::from_ne_bytes);
    let faces = rows(faces.cast::<PyBytes>()?.as_bytes(), u32::from_ne_bytes);
    Ok(Mesh { vertices, faces }.into())
}

#[derive(IntoPyObject)]
pub struct MeshFields {
    vertices: Vec<u8>,
    faces: Vec<u8>,
}

impl MeshFields {
    fn new(vertices: &[[f64; 3]], faces: &[[u32; 3]]) -> Self {
        Self {
            vertices: vertices.as_flattened().iter().flat_map(|coordinate| coordinate.to_ne_bytes()).collect(),
            faces: faces.as_flattened().iter().flat_map(|vertex| vertex.to_ne_bytes()).collect(),
        }
    }
}

/// The options that give a part its mass. The package has made sure that just one of the three is there.
fn amount(arguments: &Arguments) -> PyResult<MeasureOptions> {
    if let Some(name) = arguments.text("material")? {
        let density = density_of(&name).map_err(|remedy| arguments.refusal("material", &remedy))?;
        return Ok(MeasureOptions::with_density(density));
    }
    if let Some(mass) = arguments.quantity("mass", &MASS)? {
        return Ok(MeasureOptions::with_mass(mass));
    }
    Ok(MeasureOptions::with_density(arguments.quantity("density", &DENSITY)?.unwrap_or(f64::NAN)))
}

#[derive(IntoPyObject)]
pub struct MeasurementFields {
    volume: f64,
    volume_error: Option<f64>,
    mass: f64,
    center_of_mass: [f64; 3],
    inertia: [[f64; 3]; 3],
}

#[pyfunction]
pub fn measure(arguments: Arguments) -> PyResult<Outcome<MeasurementFields>> {
    let geometry = geometry(&arguments)?;
    let infill = arguments.quantity("infill", &NUMBER)?.unwrap_or(0.0);
    let mut options = amount(&arguments)?.jobs(arguments.jobs()?);
    options = with(options, arguments.unit()?, MeasureOptions::unit);
    options = with(options, arguments.word("fill", &FILLS)?, MeasureOptions::fill);
    options = with(options, arguments.quantity("shell", &LENGTH)?.map(Fill::Shell), MeasureOptions::fill);
    options = with(options, arguments.quantity("wall", &LENGTH)?, |options, wall| options.wall(wall, infill));
    options = with(options, arguments.word("overlap", &OVERLAPS)?, MeasureOptions::overlap);
    let part = run(&arguments, move |_| assetbuild::measure(geometry, &options))?;
    Ok(Outcome::of(part, |part| {
        let fields = MeasurementFields {
            volume: part.volume,
            volume_error: part.volume_error,
            mass: part.mass,
            center_of_mass: part.center_of_mass,
            inertia: part.inertia,
        };
        (fields, part.warnings)
    }))
}

#[derive(IntoPyObject)]
pub struct TessellationFields {
    mesh: MeshFields,
    deviation: f64,
}

#[pyfunction]
pub fn mesh(arguments: Arguments) -> PyResult<Outcome<TessellationFields>> {
    let geometry = geometry(&arguments)?;
    let mut options = MeshOptions::new().jobs(arguments.jobs()?);
    options = with(options, arguments.quantity("tolerance", &LENGTH)?, MeshOptions::tolerance);
    options = with(options, arguments.count("max_triangles")?, MeshOptions::max_triangles);
    options = with(options, arguments.unit()?, MeshOptions::unit);
    let made = run(&arguments, move |_| assetbuild::mesh(geometry, &options))?;
    Ok(Outcome::of(made, |made| {
        let mesh = MeshFields::new(&made.vertices, &made.faces);
        (TessellationFields { mesh, deviation: made.deviation }, made.warnings)
    }))
}

#[derive(IntoPyObject)]
struct PrimitiveFields {
    kind: &'static str,
    /// In the order of the fields of the package's class for this kind.
    lengths: Vec<f64>,
    xyz: [f64; 3],
    rpy: [f64; 3],
}

impl PrimitiveFields {
    fn of(primitive: &Primitive) -> Self {
        let (kind, lengths) = match primitive.shape {
            Shape::Box { size } => ("box", size.to_vec()),
            Shape::Sphere { radius } => ("sphere", vec![radius]),
            Shape::Capsule { radius, length } => ("capsule", vec![radius, length]),
            Shape::Cylinder { radius, length } => ("cylinder", vec![radius, length]),
            _ => unreachable!("a new shape needs a class in the package"),
        };
        Self { kind, lengths, xyz: primitive.xyz, rpy: primitive.rpy }
    }
}

#[derive(IntoPyObject)]
pub struct CollidersFields {
    meshes: Vec<MeshFields>,
    primitives: Vec<PrimitiveFields>,
    overshoot: f64,
}

#[pyfunction]
pub fn fit_colliders(arguments: Arguments) -> PyResult<Outcome<CollidersFields>> {
    let geometry = geometry(&arguments)?;
    let mut options = ColliderOptions::new().jobs(arguments.jobs()?);
    options = with(options, arguments.word("method", &METHODS)?, ColliderOptions::method);
    options = with(options, arguments.quantity("tolerance", &LENGTH)?, ColliderOptions::tolerance);
    options = with(options, arguments.count("max_shapes")?, ColliderOptions::max_shapes);
    options = with(options, arguments.count("max_vertices")?, ColliderOptions::max_vertices);
    options = with(options, arguments.quantity("probe", &LENGTH)?, ColliderOptions::probe);
    options = with(options, arguments.quantity("shell", &LENGTH)?, ColliderOptions::shell);
    options = with(options, arguments.unit()?, ColliderOptions::unit);
    let colliders = run(&arguments, move |_| assetbuild::fit_colliders(geometry, &options))?;
    Ok(Outcome::of(colliders, |colliders| {
        let fields = CollidersFields {
            meshes: colliders.meshes.iter().map(|mesh| MeshFields::new(&mesh.vertices, &mesh.faces)).collect(),
            primitives: colliders.primitives.iter().map(PrimitiveFields::of).collect(),
            overshoot: colliders.overshoot,
        };
        (fields, colliders.warnings)
    }))
}
