//! Which files are to be written of a robot.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// A kind of model file. Losses are listed in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Urdf,
    Mjcf,
    Usd,
    Usdz,
    Ros2,
    Sdf,
    Usdc,
    #[serde(rename = "simready")]
    SimReady,
    Mjx,
    Curobo,
}

impl Format {
    pub const ALL: [Self; 10] = [
        Self::Urdf,
        Self::Mjcf,
        Self::Usd,
        Self::Usdz,
        Self::Ros2,
        Self::Sdf,
        Self::Usdc,
        Self::SimReady,
        Self::Mjx,
        Self::Curobo,
    ];
    /// The formats that are written when none is asked for.
    pub const USUAL: [Self; 3] = [Self::Urdf, Self::Mjcf, Self::Usd];

    /// The word that selects the format in a recipe or a command, and stands for it in a manifest.
    pub fn name(self) -> &'static str {
        match self {
            Self::Urdf => "urdf",
            Self::Mjcf => "mjcf",
            Self::Usd => "usd",
            Self::Usdz => "usdz",
            Self::Ros2 => "ros2",
            Self::Sdf => "sdf",
            Self::Usdc => "usdc",
            Self::SimReady => "simready",
            Self::Mjx => "mjx",
            Self::Curobo => "curobo",
        }
    }

    /// What the format is called in a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::Urdf => "URDF",
            Self::Mjcf => "MJCF",
            Self::Usd => "USD",
            Self::Usdz => "USDZ",
            Self::Ros2 => "ROS 2",
            Self::Sdf => "SDFormat",
            Self::Usdc => "binary USD",
            Self::SimReady => "SimReady",
            Self::Mjx => "MJX",
            Self::Curobo => "cuRobo",
        }
    }

    /// The reason why a scene cannot be written in the format, or `None` if it can.
    pub fn why_no_scene(self) -> Option<&'static str> {
        match self {
            Self::Mjcf | Self::Usd | Self::Sdf | Self::Usdc => None,
            Self::Urdf | Self::Ros2 => Some("URDF cannot hold a scene, as it describes one tree of links and no world"),
            Self::Usdz => Some("a scene is not packed as USDZ"),
            Self::SimReady => Some("a SimReady package holds one robot"),
            Self::Mjx => Some("only a robot is adapted to MJX"),
            Self::Curobo => Some("a cuRobo configuration describes one robot"),
        }
    }

    pub fn holds_scenes(self) -> bool {
        self.why_no_scene().is_none()
    }
}

/// The formats to write, and their settings.
#[derive(Clone, Debug, Serialize)]
pub struct Outputs {
    pub formats: BTreeSet<Format>,
    pub package: Package,
}

/// What the recipe states of the ROS 2 package. Its maintainer and licence are those of other packages too.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Package {
    pub name: Option<String>,
    pub maintainer: Option<String>,
    pub email: Option<String>,
    pub license: Option<String>,
    /// The ros2_control plugin.
    pub hardware: Option<String>,
}
