//! Measures the mass properties of STEP or mesh files. Every figure is in SI.

use assetbuild_formats::{Snippet, inertial_snippet};
use assetbuild_geometry::{Mat3, Vec3};
use assetbuild_model::{Names, Progress};
pub use assetbuild_parts::weighing::Amount;
use assetbuild_parts::weighing::{self, Settings, weigh};
use assetbuild_parts::{Interior, Source};
use serde::Serialize;

use crate::{Answer, ShownPath};

pub struct InertiaRequest {
    /// The files, which share one frame. There is at least one.
    pub sources: Vec<Source>,
    /// With none, the figures that need a mass are left out.
    pub amount: Option<Amount>,
    pub interior: Interior,
    /// Whether to measure areas and each solid too.
    pub is_detailed: bool,
    /// The format of a block to paste into a model, if one is wanted.
    pub block: Option<Snippet>,
}

#[derive(Serialize)]
pub struct Measured {
    /// Of all the files together.
    #[serde(flatten)]
    pub total: Figures,
    pub files: Vec<MeasuredFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<String>,
}

#[derive(Serialize)]
pub struct MeasuredFile {
    pub path: ShownPath,
    #[serde(flatten)]
    pub figures: Figures,
    /// The volume that its solids share, where that was measured.
    pub overlap: Option<f64>,
    pub solids: Vec<MeasuredSolid>,
    /// The file's axis that became z, if it was another.
    #[serde(skip)]
    pub turned_up: Option<Vec3>,
}

#[derive(Serialize)]
pub struct MeasuredSolid {
    /// Its path in the file's assembly.
    pub path: String,
    #[serde(flatten)]
    pub figures: Figures,
}

/// The figures that need a mass are `None` without one.
#[derive(Serialize)]
pub struct Figures {
    /// The volume of material.
    pub volume: f64,
    /// How far the volume may be off, where that is known.
    pub volume_error: Option<f64>,
    pub area: f64,
    pub mass: Option<f64>,
    pub center_of_mass: [f64; 3],
    /// The tensor about the centre of mass, along the file's axes.
    pub inertia: Option<[[f64; 3]; 3]>,
    /// In ascending order, and the axis of each.
    pub principal_moments: Option<[f64; 3]>,
    pub principal_axes: [[f64; 3]; 3],
}

impl Figures {
    fn new(weighing::Figures { volume, volume_error, area, body }: weighing::Figures, has_mass: bool) -> Self {
        let principal = body.principal();
        Self {
            volume,
            volume_error,
            area,
            mass: has_mass.then_some(body.mass),
            center_of_mass: body.center.to_array(),
            inertia: has_mass.then_some(body.inertia.to_cols_array_2d()),
            principal_moments: has_mass.then_some(principal.moments.to_array()),
            principal_axes: Mat3::from_quat(principal.axes).to_cols_array_2d(),
        }
    }
}

pub fn inertia(request: &InertiaRequest, progress: &dyn Progress) -> Answer<Measured> {
    Answer::of(|| {
        progress.check_cancelled()?;
        let settings = Settings { interior: request.interior, is_detailed: request.is_detailed };
        let weighed = match weigh(&request.sources, request.amount.unwrap_or(Amount::Density(1.0)), &settings) {
            Ok(weighed) => weighed,
            Err(errors) => return Ok(Answer::failure(errors)),
        };
        let has_mass = request.amount.is_some();
        let mut result = Measured { total: Figures::new(weighed.total, has_mass), files: Vec::new(), block: None };
        for (file, source) in weighed.files.into_iter().zip(&request.sources) {
            let solids = file.solids.into_iter();
            result.files.push(MeasuredFile {
                path: source.path.clone().into(),
                figures: Figures::new(file.figures, has_mass),
                overlap: file.overlap,
                solids: solids
                    .map(|(path, own)| MeasuredSolid { path, figures: Figures::new(own, has_mass) })
                    .collect(),
                turned_up: file.turned_up,
            });
        }
        if let Some(format) = request.block {
            let stem = request.sources[0].path.file_stem().unwrap_or_default().to_string_lossy();
            result.block = Some(inertial_snippet(&weighed.total.body, format, &Names::default().identifier(&stem)));
        }
        Ok(Answer::new(result, weighed.warnings))
    })
}
