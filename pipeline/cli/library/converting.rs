//! Converting a model that someone already has.

use std::path::{Path, PathBuf};

use assetbuild_authoring::models::{Basis, Refit};
use assetbuild_commands::build::BuildRequest;
use assetbuild_commands::convert::ConvertRequest;
use assetbuild_model::ActuatorKind;
use assetbuild_recipe::Budget;

use super::build_options::BuildOptions;
use super::building::{Model, build_one};
use super::fitting::ColliderMethod;
use super::messages::Error;
use super::work::{count, length};

/// How a robot's root link is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Base {
    /// It is fixed to the world.
    Fixed,
    /// It moves freely.
    Floating,
}

/// What the controls of new actuators mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Actuators {
    /// A control is a position for the joint to reach.
    Position,
    /// A control is a speed for the joint to keep.
    Velocity,
    /// A control is a torque, or a force.
    Torque,
}

/// What [`convert`] is to change about a model.
#[derive(Clone, Debug, Default)]
pub struct ConvertOptions {
    repairs: bool,
    base: Option<Base>,
    body: Option<String>,
    srdf: Option<PathBuf>,
    actuators: Option<Actuators>,
    merges_fixed: bool,
    collision: Option<ColliderMethod>,
    covers_visuals: bool,
    max_shapes: Option<usize>,
    tolerance: Option<f64>,
    probe: Option<f64>,
}

impl ConvertOptions {
    /// Changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to mend what an engine would refuse. Each repair gives a warning.
    pub fn repair(self, repairs: bool) -> Self {
        Self { repairs, ..self }
    }

    /// Settles what a URDF may leave open. The default is a guess, with a warning.
    pub fn base(self, base: Base) -> Self {
        Self { base: Some(base), ..self }
    }

    /// The one top-level body to read of an MJCF scene, or the one model of an SDFormat world.
    pub fn body(self, name: impl Into<String>) -> Self {
        Self { body: Some(name.into()), ..self }
    }

    /// An SRDF that goes with the model, for its excluded pairs, groups and poses.
    pub fn srdf(self, file: impl Into<PathBuf>) -> Self {
        Self { srdf: Some(file.into()), ..self }
    }

    /// Gives the joints actuators, with gains that are derived from their loads.
    pub fn actuators(self, kind: Actuators) -> Self {
        Self { actuators: Some(kind), ..self }
    }

    /// Whether to make one link of those that are fixed together. Their names are kept as frames.
    pub fn merge_fixed(self, merges_fixed: bool) -> Self {
        Self { merges_fixed, ..self }
    }

    /// Replaces all colliders by new ones, within one budget for the whole robot. The four options below need it.
    pub fn collision(self, method: ColliderMethod) -> Self {
        Self { collision: Some(method), ..self }
    }

    /// Whether the new colliders cover the visuals, and not the old colliders.
    pub fn cover_visuals(self, covers_visuals: bool) -> Self {
        Self { covers_visuals, ..self }
    }

    /// The most colliders of all links together, up to 10,000. The default is the fewest that meet the tolerance.
    pub fn max_shapes(self, count: usize) -> Self {
        Self { max_shapes: Some(count), ..self }
    }

    /// How far the new colliders may stand off, in m. The default is 1% of the diagonal, unless there is `max_shapes`.
    pub fn tolerance(self, metres: f64) -> Self {
        Self { tolerance: Some(metres), ..self }
    }

    /// The diameter of the smallest thing that will touch the robot, in m. What it cannot reach needs no colliders.
    pub fn probe(self, metres: f64) -> Self {
        Self { probe: Some(metres), ..self }
    }

    fn refit(&self) -> Result<Option<Refit>, Error> {
        let max_shapes = count("max_shapes", self.max_shapes, 1..=Budget::MOST_SHAPES)?;
        let tolerance = length("tolerance", self.tolerance)?;
        let probe = length("probe", self.probe)?;
        let Some(method) = self.collision else {
            if self.covers_visuals || max_shapes.is_some() || tolerance.is_some() || probe.is_some() {
                let cause = "`max_shapes`, `tolerance`, `probe` and `cover_visuals` are for new colliders";
                return Err(Error::new(cause, "give `collision` too, or leave them out"));
            }
            return Ok(None);
        };
        let budget = Budget { max_shapes, tolerance, probe, ..Budget::of(method.family()) };
        Ok(Some(Refit { budget, basis: if self.covers_visuals { Basis::Visuals } else { Basis::Colliders } }))
    }
}

/// Turns a URDF, xacro, MJCF, SDFormat or USD file into the formats that `options` ask for.
///
/// ```
/// use assetbuild::{Actuators, BuildOptions, ConvertOptions, Format};
///
/// # let folder = tempfile::tempdir()?;
/// # let built = BuildOptions::new().out(folder.path().join("build")).cache_dir(folder.path().join("cache"));
/// # let urdf = assetbuild::build("recipes/cartpole.yaml", &built)?.path.join("cartpole.urdf");
/// let changes = ConvertOptions::new().repair(true).actuators(Actuators::Position);
/// let options = BuildOptions::new().formats([Format::Mjcf]);
/// # let options = options.out(folder.path().join("converted")).cache_dir(folder.path().join("cache"));
/// let model = assetbuild::convert(urdf, &changes, &options)?;
/// assert!(model.path.join("cartpole.xml").is_file());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the model cannot be read or has a fault that is not repaired, or the output cannot be written. An earlier model
/// then stays whole.
pub fn convert(model: impl AsRef<Path>, changes: &ConvertOptions, options: &BuildOptions) -> Result<Model, Error> {
    let BuildRequest { mut inputs, out, formats, .. } = options.request(&model.into())?;
    let reading = &mut inputs.model_reading;
    reading.settings.body = changes.body.clone();
    reading.srdf = changes.srdf.clone();
    reading.changes.merges_fixed = changes.merges_fixed;
    reading.changes.base = changes.base.map(|base| match base {
        Base::Fixed => assetbuild_model::Base::Fixed,
        Base::Floating => assetbuild_model::Base::Floating,
    });
    reading.changes.actuators = changes.actuators.map(|kind| match kind {
        Actuators::Position => ActuatorKind::Position,
        Actuators::Velocity => ActuatorKind::Velocity,
        Actuators::Torque => ActuatorKind::Torque,
    });
    let request = ConvertRequest {
        inputs,
        out,
        formats,
        repairs: changes.repairs,
        decomposition: None,
        refit: changes.refit()?,
        decimation: None,
    };
    build_one(options, |progress| assetbuild_commands::convert::convert(&request, progress)).map(Model::of)
}
