//! Which files are to be written of a robot.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Urdf,
    Mjcf,
    Usd,
    Usdz,
    Ros2,
}

impl Format {
    pub const NAMED: [(&str, Self); 5] =
        [("urdf", Self::Urdf), ("mjcf", Self::Mjcf), ("usd", Self::Usd), ("usdz", Self::Usdz), ("ros2", Self::Ros2)];
    pub const USUAL: [Self; 3] = [Self::Urdf, Self::Mjcf, Self::Usd];

    pub fn title(self) -> &'static str {
        ["URDF", "MJCF", "USD", "USDZ", "ROS 2"][self as usize]
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Outputs {
    pub formats: BTreeSet<Format>,
    pub package: Package,
}

/// What the recipe states of the ROS 2 package.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Package {
    pub name: Option<String>,
    pub maintainer: Option<String>,
    pub email: Option<String>,
    pub license: Option<String>,
    /// The ros2_control plugin.
    pub hardware: Option<String>,
}
