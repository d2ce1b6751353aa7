use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sensor {
    pub name: String,
    pub kind: SensorKind,
    /// An index into the joints or the frames, as the kind says.
    pub target: usize,
    /// The standard deviation of each channel.
    pub noise: [f64; 2],
    pub latency: f64,
    /// Samples a second.
    pub rate: Option<f64>,
}

/// A range finder and a camera look along their frame's x, with z up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SensorKind {
    JointPosition,
    JointVelocity,
    JointTorque,
    Pose,
    Imu,
    ForceTorque,
    Touch {
        radius: f64,
    },
    RangeFinder {
        reach: Option<f64>,
    },
    /// `fov` is the vertical angle.
    Camera {
        fov: f64,
        resolution: [usize; 2],
        clip: [f64; 2],
    },
}

impl SensorKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::JointPosition => "joint_position",
            Self::JointVelocity => "joint_velocity",
            Self::JointTorque => "joint_torque",
            Self::Pose => "pose",
            Self::Imu => "imu",
            Self::ForceTorque => "force_torque",
            Self::Touch { .. } => "touch",
            Self::RangeFinder { .. } => "range_finder",
            Self::Camera { .. } => "camera",
        }
    }

    pub fn is_on_joint(self) -> bool {
        matches!(self, Self::JointPosition | Self::JointVelocity | Self::JointTorque)
    }

    /// The names of its two channels, if it has two.
    pub fn channels(self) -> Option<[&'static str; 2]> {
        match self {
            Self::Pose => Some(["position", "orientation"]),
            Self::Imu => Some(["accelerometer", "gyro"]),
            Self::ForceTorque => Some(["force", "torque"]),
            _ => None,
        }
    }
}
