//! The options that say what a picture shows, and what a page starts with.

use std::f64::consts::{FRAC_PI_2, TAU};

use assetbuild_recipe::units;
use assetbuild_view::{Layer, View};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::arguments::quantity;

/// Azimuth and elevation in degrees, for a robot with x forward and y to its left.
const SIDES: [(&str, [f64; 2]); 6] = [
    ("front", [0.0, 0.0]),
    ("back", [180.0, 0.0]),
    ("left", [90.0, 0.0]),
    ("right", [-90.0, 0.0]),
    ("top", [-90.0, 90.0]),
    ("bottom", [-90.0, -90.0]),
];

#[derive(Args)]
#[group(skip)]
pub struct Look {
    /// The layers to show [default: visuals, or with --edit links,axes,regions]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = layer_parser())]
    show: Vec<Layer>,
    /// A named pose, or `rest` [default: the first]
    #[arg(long, value_name = "NAME")]
    pose: Option<String>,
    /// front, back, left, right, top, bottom, or AZIMUTH,ELEVATION: from +x toward +y, and up from the level
    #[arg(long, value_name = "FROM", default_value = "-50deg,20deg", allow_hyphen_values = true, value_parser = camera)]
    camera: [f64; 2],
}

impl Look {
    pub fn view(&self, usual_layers: &[Layer]) -> View {
        let layers = if self.show.is_empty() { usual_layers } else { &self.show };
        let [azimuth, elevation] = self.camera;
        View { layers: layers.to_vec(), pose: self.pose.clone(), azimuth, elevation }
    }
}

fn layer_parser() -> impl TypedValueParser<Value = Layer> {
    let named = |word: String| {
        Layer::NAMED.iter().find(|(name, _)| *name == word).map(|&(_, layer)| layer).ok_or("no such layer")
    };
    PossibleValuesParser::new(Layer::NAMED.map(|(name, _)| name)).try_map(named)
}

fn camera(text: &str) -> Result<[f64; 2], String> {
    if let Some((_, degrees)) = SIDES.iter().find(|(name, _)| *name == text) {
        return Ok(degrees.map(f64::to_radians));
    }
    let sides = SIDES.map(|(name, _)| name).join(", ");
    let (azimuth, elevation) = text.split_once(',').ok_or(format!("use {sides}, or two angles as in 30deg,20deg"))?;
    let azimuth = quantity(&units::ANGLE, "within 360deg; a bare number is in radians", |it| it.abs() <= TAU)(azimuth);
    let is_upright = |angle: f64| angle.abs() <= FRAC_PI_2;
    let elevation = quantity(&units::ANGLE, "within 90deg; a bare number is in radians", is_upright)(elevation);
    Ok([
        azimuth.map_err(|cause| format!("the azimuth: {cause}"))?,
        elevation.map_err(|cause| format!("the elevation: {cause}"))?,
    ])
}
