use serde::{Deserialize, Serialize};

use crate::Product;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActuatorKind {
    Torque,
    Velocity,
    Position,
    DcMotor,
    /// A position loop round a motor whose voltage is limited. The effort limit stands for the voltage limit, and the
    /// motor's back EMF is part of the damping of its joint or tendon.
    Servo,
}

impl ActuatorKind {
    pub fn controls_position(self) -> bool {
        matches!(self, Self::Position | Self::Servo)
    }
}

/// Every kind exerts gain·control − kp·position − kv·velocity, at the joint and within its effort limit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Actuator {
    #[serde(rename = "type")]
    pub kind: ActuatorKind,
    pub gain: f64,
    pub kp: f64,
    pub kv: f64,
    pub control_range: Option<[f64; 2]>,
    /// The control passes a delay and then a first-order lag. Either may be zero.
    pub delay: f64,
    pub time_constant: f64,
    /// The figures above have these applied.
    pub gear_ratio: f64,
    pub efficiency: f64,
    /// Between the gear's output and the link: the whole free play, and a spring.
    pub backlash: f64,
    pub compliance: Option<Compliance>,
    /// The entry of the catalogue that its figures start from.
    pub product: Option<Product>,
    pub servo: Option<Servo>,
}

/// A servo's datasheet, at its joint.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Servo {
    pub stall_effort: f64,
    pub no_load_speed: f64,
    /// The supply voltage at which those two hold.
    pub voltage: Option<f64>,
    /// The dry friction of its gearbox, which is part of the friction of its joint or tendon.
    pub friction: f64,
    pub assumed: Assumed,
}

/// Which of a servo's figures neither the recipe nor the catalogue gives.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Assumed {
    pub kp: bool,
    pub kv: bool,
    pub armature: bool,
    pub friction: bool,
    pub backlash: bool,
    pub delay: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Compliance {
    pub stiffness: f64,
    pub damping: f64,
}

impl Actuator {
    /// An actuator with no gear, no lag and no play.
    pub fn ideal(kind: ActuatorKind, [gain, kp, kv]: [f64; 3], control_range: Option<[f64; 2]>) -> Self {
        Self {
            kind,
            gain,
            kp,
            kv,
            control_range,
            delay: 0.0,
            time_constant: 0.0,
            gear_ratio: 1.0,
            efficiency: 1.0,
            backlash: 0.0,
            compliance: None,
            product: None,
            servo: None,
        }
    }

    /// The position, velocity, effort or voltage that a control of 1 asks for.
    pub fn control_scale(&self) -> f64 {
        match self.kind {
            ActuatorKind::Position | ActuatorKind::Servo => self.gain / self.kp,
            ActuatorKind::Velocity => self.gain / self.kv,
            ActuatorKind::Torque => self.gain,
            ActuatorKind::DcMotor => 1.0,
        }
    }

    /// The largest effort that its law can ask for at a standstill within `range`, before any limit. It may be infinite.
    pub fn greatest_demand(&self, range: Option<[f64; 2]>) -> f64 {
        let Some(controls) = self.control_range else { return f64::INFINITY };
        let positions = match range {
            _ if self.kp == 0.0 => [0.0; 2],
            Some(range) => range,
            None => return f64::INFINITY,
        };
        let demands = controls.map(|control| positions.map(|position| self.gain * control - self.kp * position));
        demands.as_flattened().iter().fold(0.0, |greatest, demand| demand.abs().max(greatest))
    }

    /// The control that holds a position, or else does least.
    pub fn idle_control(&self, position: f64) -> f64 {
        let control = if self.kind.controls_position() { position / self.control_scale() } else { 0.0 };
        self.control_range.map_or(control, |[lower, upper]| control.max(lower).min(upper))
    }
}

/// An actuator in its place.
#[derive(Clone, Copy)]
pub struct Driver<'a> {
    pub name: &'a str,
    /// The name of its joint or tendon.
    pub target: &'a str,
    pub actuator: &'a Actuator,
    pub effort: Option<f64>,
    pub on: Driven,
}

impl Driver<'_> {
    /// Whether it is a servo whose effort is limited to less than its stall effort.
    pub fn is_current_limited(&self) -> bool {
        let (Some(servo), Some(effort)) = (self.actuator.servo, self.effort) else { return false };
        effort < servo.stall_effort + servo.friction
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Driven {
    Joint(usize),
    Tendon(usize),
}
