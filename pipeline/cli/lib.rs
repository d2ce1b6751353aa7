//! Builds URDF, MJCF and USD robot models that agree, from a YAML recipe and STEP or mesh files.
//!
//! This is the library behind the `assetbuild` command: [`build`] makes the models of a recipe, and [`measure`]
//! gives the mass properties of one file. Every figure is in SI. Nothing here prints.
//!
//! ```
//! use assetbuild::{BuildOptions, MeasureOptions};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (out, cache) = (folder.path().join("build"), folder.path().join("cache"));
//! let options = BuildOptions::new().out(out).cache_dir(cache);
//! let model = assetbuild::build("recipes/arm.yaml", &options)?;
//! assert!(model.path.join("arm.urdf").is_file());
//!
//! let aluminium = MeasureOptions::with_density(2700.0);
//! let part = assetbuild::measure("assets/arm/forearm.step", &aluminium)?;
//! assert!(part.mass < model.mass);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

use std::fmt;
use std::path::{Path, PathBuf};

use assetbuild_build::CacheSettings;
use assetbuild_commands::build::BuildRequest;
use assetbuild_commands::inertia::{Amount, InertiaRequest};
use assetbuild_commands::{Inputs, on_threads};
use assetbuild_model::{Diagnostic, Severity, Unwatched};
use assetbuild_parts::{Interior, Source};
use assetbuild_recipe::scene::Sampling;

/// Where and how [`build`] works.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    out: Option<PathBuf>,
    cache_dir: Option<PathBuf>,
    jobs: usize,
    variants: Vec<String>,
    sampling: Sampling,
}

impl BuildOptions {
    /// The command's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The folder in which the model gets a folder of its name. The default is `build`.
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self { out: Some(folder.into()), ..self }
    }

    /// The default is `ASSETBUILD_CACHE_DIR`, or else `assetbuild` in the user's cache folder.
    pub fn cache_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache_dir: Some(folder.into()), ..self }
    }

    /// Applies one of the recipe's `variants`, after any given before.
    pub fn variant(mut self, name: impl Into<String>) -> Self {
        self.variants.push(name.into());
        self
    }

    /// What a scene's distributions are drawn with. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.sampling.seed = seed;
        self
    }

    /// Applies one of a scene's `splits`.
    pub fn split(mut self, name: impl Into<String>) -> Self {
        self.sampling.split = Some(name.into());
        self
    }

    /// The number of threads. The default, 0, uses every core. It never changes the output.
    pub fn jobs(self, threads: usize) -> Self {
        Self { jobs: threads, ..self }
    }
}

/// A model that [`build`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// The recipe's `name`.
    pub name: String,
    /// The folder that holds `NAME.urdf`, `NAME.xml`, `NAME.usda` and `manifest.json`. A scene has no URDF.
    pub path: PathBuf,
    /// Of all links together, in kg.
    pub mass: f64,
    /// What the user should know of the result.
    pub warnings: Vec<Message>,
}

/// Builds one recipe.
///
/// # Errors
///
/// If the recipe or a source is wrong, or the output cannot be written. An earlier model then stays whole.
pub fn build(recipe: impl AsRef<Path>, options: &BuildOptions) -> Result<Model, Error> {
    let recipe = recipe.as_ref();
    if recipe.is_dir() {
        let message = format!("{} is a folder, and not a recipe", recipe.display());
        return Err(Error::of(vec![Diagnostic::error(message, "build each recipe in it by itself")]));
    }
    let inputs = Inputs {
        variants: options.variants.clone(),
        sampling: options.sampling.clone(),
        ..Inputs::new(vec![recipe.to_owned()], CacheSettings::local(options.cache_dir.clone()))
    };
    let request = BuildRequest::new(inputs, options.out.clone().unwrap_or_else(|| "build".into()));
    let answer = on_threads(options.jobs, || assetbuild_commands::build::build(&request, &Unwatched))
        .map_err(|error| Error::of(vec![error]))?;
    let Some(model) = answer.result.and_then(|mut result| result.builds.pop()?.model) else {
        return Err(Error::of(answer.diagnostics));
    };
    let warnings = messages(answer.diagnostics, Severity::Warning);
    Ok(Model { name: model.built.name, path: model.path, mass: model.built.report.mass, warnings })
}

/// What [`measure`] needs to know that a file does not say.
#[derive(Clone, Debug)]
pub struct MeasureOptions {
    amount: Amount,
    unit: Option<f64>,
}

impl MeasureOptions {
    /// For a part of the given density, in kg/m³.
    pub fn with_density(density: f64) -> Self {
        Self { amount: Amount::Density(density), unit: None }
    }

    /// For a part of uniform density and the given mass, in kg.
    pub fn with_mass(mass: f64) -> Self {
        Self { amount: Amount::Mass(mass), unit: None }
    }

    /// Metres in one length of a file that has no unit of its own (STL, OBJ, PLY): 0.001 for millimetres.
    pub fn unit(self, metres: f64) -> Self {
        Self { unit: Some(metres), ..self }
    }
}

/// The mass properties of a file's solids together, along the file's axes. A y-up file is first turned z-up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// In m³.
    pub volume: f64,
    /// How far the volume may be off, in m³.
    pub volume_error: Option<f64>,
    /// In kg.
    pub mass: f64,
    /// In m, from the file's origin.
    pub center_of_mass: [f64; 3],
    /// The tensor about the centre of mass, in kg·m². The entry xy is −∫xy dm, as in URDF.
    pub inertia: [[f64; 3]; 3],
    /// What was repaired or left out.
    pub warnings: Vec<Message>,
}

/// Measures a STEP or mesh file.
///
/// # Errors
///
/// If the file cannot be read, lacks a unit or encloses no volume, or an option is not a positive number.
pub fn measure(file: impl AsRef<Path>, options: &MeasureOptions) -> Result<Measurement, Error> {
    let source = Source { unit: options.unit, insists_on_unit: true, ..Source::new(file.as_ref().to_owned()) };
    let request = InertiaRequest {
        sources: vec![source],
        amount: Some(options.amount),
        interior: Interior::default(),
        is_detailed: false,
        block: None,
    };
    let answer = assetbuild_commands::inertia::inertia(&request, &Unwatched);
    let Some(measured) = answer.result else { return Err(Error::of(answer.diagnostics)) };
    // The request has an amount, so the figures that need one are there.
    Ok(Measurement {
        volume: measured.total.volume,
        volume_error: measured.total.volume_error,
        mass: measured.total.mass.unwrap_or_default(),
        center_of_mass: measured.total.center_of_mass,
        inertia: measured.total.inertia.unwrap_or_default(),
        warnings: messages(answer.diagnostics, Severity::Warning),
    })
}

fn messages(diagnostics: Vec<Diagnostic>, severity: Severity) -> Vec<Message> {
    diagnostics.into_iter().filter(|each| each.severity == severity).map(Message).collect()
}

/// An error or a warning. It displays as `FILE:LINE:COLUMN: cause; remedy`, less what it lacks.
#[derive(Clone, Debug)]
pub struct Message(Diagnostic);

impl Message {
    /// What is wrong. The wording may change between releases.
    pub fn cause(&self) -> &str {
        &self.0.message
    }

    /// The kind of finding, such as `inertia-impossible`, where it has one.
    pub fn code(&self) -> Option<&str> {
        self.0.code.map(|code| code.name())
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// The recipe, and the line and column in it, both from 1.
    pub fn location(&self) -> Option<(&Path, usize, usize)> {
        self.0.place.as_ref().map(|place| (place.file.as_path(), place.line, place.column))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Everything that was found wrong. It displays as one message a line.
#[derive(Clone, Debug)]
pub struct Error(Vec<Message>);

impl Error {
    fn of(diagnostics: Vec<Diagnostic>) -> Self {
        Self(messages(diagnostics, Severity::Error))
    }

    /// At least one, in the order of the recipe's lines.
    pub fn messages(&self) -> &[Message] {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.iter().map(Message::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}
