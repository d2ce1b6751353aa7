//! The settings of a simulator, and a time step that keeps the robot's springs stable.

use assetbuild_geometry::math::least_by;
use assetbuild_geometry::{MassProperties, Vec3};
use serde::{Deserialize, Serialize};

use crate::{ActuatorKind, Joint, Robot, Route};

/// The shortest time constant of a constraint that MuJoCo can follow, in time steps.
pub const STEPS_IN_TIME_CONSTANT: f64 = 2.0;
/// The time steps to choose from, in seconds, the longest first. Each divides the usual control periods.
const TIME_STEPS: [f64; 8] = [2e-3, 1e-3, 5e-4, 2.5e-4, 1e-4, 5e-5, 2.5e-5, 1e-5];
/// A robot with loops takes no longer a step than this. A loop is only as stiff as the step is short, and at 2 ms a
/// knock opens it by tenths of a millimetre.
const LONGEST_STEP_WITH_LOOPS: f64 = 1e-3;
/// The step that is chosen is at most this share of the longest stable one.
const STABLE_SHARE: f64 = 0.5;
/// Except with `discrete`, MuJoCo solves contacts without the damping that it integrates implicitly. A jaw rattles on
/// what it holds if its damping times the time step is more than this many times its inertia.
const MOST_UNSEEN_DAMPING: f64 = 2.0;

/// The settings that a recipe states.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Simulation {
    pub time_step: Option<f64>,
    pub integrator: Option<TimeIntegrator>,
    pub solver: Option<ConstraintSolver>,
    pub iterations: Option<usize>,
    pub contacts: Contacts,
    /// The mass of the lightest thing that firm contacts are to hold, in kg.
    pub lightest_object: Option<f64>,
}

crate::word_enum! {
    /// Where the stiffness of contacts comes from.
    #[derive(Default)]
    pub enum Contacts {
        /// It is derived from the loads, so that nothing sinks in.
        #[default]
        Firm = "firm",
        /// It is left to the engine, or to the attributes that are passed through.
        Engine = "engine",
    }
}

/// One of MuJoCo's methods of stepping through time. It is serialised as its name in MJCF, even in binary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum TimeIntegrator {
    ImplicitFast,
    Implicit,
    Euler,
    Rk4,
    /// It needs MuJoCo 3.13 or later.
    Discrete,
}

impl TimeIntegrator {
    pub const ALL: [Self; 5] = [Self::ImplicitFast, Self::Implicit, Self::Euler, Self::Rk4, Self::Discrete];

    /// The word for the integrator in a recipe or a manifest.
    pub fn name(self) -> &'static str {
        match self {
            Self::ImplicitFast => "implicitfast",
            Self::Implicit => "implicit",
            Self::Euler => "euler",
            Self::Rk4 => "rk4",
            Self::Discrete => "discrete",
        }
    }

    pub fn mjcf_name(self) -> &'static str {
        match self {
            Self::ImplicitFast => "implicitfast",
            Self::Implicit => "implicit",
            Self::Euler => "Euler",
            Self::Rk4 => "RK4",
            Self::Discrete => "discrete",
        }
    }
}

impl From<TimeIntegrator> for &str {
    fn from(integrator: TimeIntegrator) -> Self {
        integrator.mjcf_name()
    }
}

impl TryFrom<String> for TimeIntegrator {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|integrator| integrator.mjcf_name() == word);
        known.ok_or_else(|| format!("there is no integrator `{word}`"))
    }
}

/// One of MuJoCo's solvers of constraints. It is serialised as its name in MJCF, even in binary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum ConstraintSolver {
    Newton,
    Cg,
    Pgs,
}

impl ConstraintSolver {
    pub const ALL: [Self; 3] = [Self::Newton, Self::Cg, Self::Pgs];

    /// The word for the solver in a recipe or a manifest.
    pub fn name(self) -> &'static str {
        match self {
            Self::Newton => "newton",
            Self::Cg => "cg",
            Self::Pgs => "pgs",
        }
    }

    pub fn mjcf_name(self) -> &'static str {
        match self {
            Self::Newton => "Newton",
            Self::Cg => "CG",
            Self::Pgs => "PGS",
        }
    }
}

impl From<ConstraintSolver> for &str {
    fn from(solver: ConstraintSolver) -> Self {
        solver.mjcf_name()
    }
}

impl TryFrom<String> for ConstraintSolver {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|solver| solver.mjcf_name() == word);
        known.ok_or_else(|| format!("there is no solver `{word}`"))
    }
}

impl Robot {
    /// The integrator that the recipe states, or else one that is stable and keeps a grasp still.
    pub fn integrator(&self) -> TimeIntegrator {
        let is_ours = self.simulation.integrator.is_none() && self.simulation.contacts == Contacts::Firm;
        let stable = self.stable_integrator();
        if is_ours && stable == TimeIntegrator::ImplicitFast && self.has_overdamped_tip() {
            TimeIntegrator::Discrete
        } else {
            stable
        }
    }

    /// Whether the last driven joint of some limb has more damping than MuJoCo's contacts can bear.
    fn has_overdamped_tip(&self) -> bool {
        let tree = self.tree();
        let is_driven = |joint: &Joint| joint.actuator.is_some() || joint.mimic.is_some();
        let mut carries_driven = vec![false; self.links.len()];
        for joint in tree.order.iter().rev().filter_map(|&link| tree.carrier(link)) {
            carries_driven[joint.parent] |= is_driven(joint) || carries_driven[joint.child];
        }
        let step = self.time_step();
        self.joints.iter().zip(self.own_loads()).any(|(joint, load)| {
            let damping = joint.damping + joint.actuator.map_or(0.0, |actuator| actuator.kv);
            let is_tip = is_driven(joint) && !carries_driven[joint.child];
            is_tip && damping * step > MOST_UNSEEN_DAMPING * (load + joint.armature)
        })
    }

    /// The integrator that the recipe states, or else one that is stable. MuJoCo's own default is unstable with the
    /// damping of a stiff servo, and `implicitfast` with the gyroscopic forces on a ball joint that nothing damps.
    pub fn stable_integrator(&self) -> TimeIntegrator {
        if let Some(stated) = self.simulation.integrator {
            stated
        } else if self.joints.iter().any(|joint| joint.is_of_ball() && joint.damping == 0.0) {
            TimeIntegrator::Implicit
        } else {
            TimeIntegrator::ImplicitFast
        }
    }

    /// The time step that the recipe states, or else the longest usual one that is safely stable, in seconds.
    pub fn time_step(&self) -> f64 {
        if let Some(stated) = self.simulation.time_step {
            return stated;
        }
        let mut longest = if self.loops.is_empty() { f64::MAX } else { LONGEST_STEP_WITH_LOOPS };
        if let Some((unstable, _)) = self.longest_time_step() {
            longest = longest.min(STABLE_SHARE * unstable);
        }
        let [.., shortest] = TIME_STEPS;
        TIME_STEPS.into_iter().find(|&step| step <= longest).unwrap_or(shortest)
    }

    /// The step at which some spring or servo turns unstable, and the index of its joint.
    pub fn longest_time_step(&self) -> Option<(f64, usize)> {
        let loads = self.own_loads();
        let tendon_stiffnesses = self.tendon_stiffnesses();
        let integrator = self.stable_integrator();
        let mut limits = Vec::new();
        for (index, joint) in self.joints.iter().enumerate().filter(|(_, joint)| joint.moves()) {
            for step in unstable_steps(joint, loads[index], tendon_stiffnesses[index], integrator) {
                limits.push((step, index));
            }
        }
        least_by(limits, |&(step, _)| step)
    }

    /// For each joint, the mass or the moment of the one body that it moves. What that body carries may swing freely,
    /// so this is all the load that is certain.
    pub(crate) fn own_loads(&self) -> Vec<f64> {
        let load = |(joint, body): (&Joint, MassProperties)| {
            let about_axis = joint.axis.dot((body.inertia + body.parallel_axis_term(Vec3::ZERO)) * joint.axis);
            if joint.slides() { body.mass } else { about_axis }
        };
        self.joints.iter().zip(self.moved_bodies()).map(load).collect()
    }

    /// For each joint, the first rigid body after it that is not a generated link.
    pub(crate) fn moved_bodies(&self) -> Vec<MassProperties> {
        let bodies = self.rigid_bodies();
        let anchors = self.tree().anchors;
        let mut moved = Vec::new();
        for (index, joint) in self.joints.iter().enumerate() {
            let last = self.joints[index..].iter().find(|next| !self.links[next.child].is_generated).unwrap_or(joint);
            moved.push(bodies[anchors[last.child]]);
        }
        moved
    }

    /// For each joint, a bound on the stiffness that the springs and servos of fixed tendons add to it.
    fn tendon_stiffnesses(&self) -> Vec<f64> {
        let mut stiffnesses = vec![0.0; self.joints.len()];
        for tendon in &self.tendons {
            let Route::Joints(joints) = &tendon.route else { continue };
            let stiffness =
                tendon.spring.map_or(0.0, |spring| spring.stiffness) + tendon.actuator.map_or(0.0, |each| each.kp);
            for &(joint, factor) in joints {
                stiffnesses[joint] += stiffness * factor * factor * joints.len() as f64;
            }
        }
        stiffnesses
    }
}

/// The steps at which a joint's springs and its damping turn unstable. `load` is the mass or the moment that it moves.
fn unstable_steps(joint: &Joint, load: f64, tendon_stiffness: f64, integrator: TimeIntegrator) -> Vec<f64> {
    let [kp, kv] = joint.actuator.map_or([0.0; 2], |actuator| [actuator.kp, actuator.kv]);
    let stiffness = kp + tendon_stiffness + joint.spring.map_or(0.0, |spring| spring.stiffness);
    let series_spring = joint.actuator.and_then(|actuator| actuator.compliance);
    // With play or a spring after its gear, a motor can move without its load.
    let is_loose = series_spring.is_some() || joint.actuator.is_some_and(|actuator| actuator.backlash > 0.0);
    let driven = joint.armature + if is_loose { 0.0 } else { load };
    // A servo is often at its limit, where an implicit integrator cannot count on its `kv`.
    let is_servo = joint.actuator.is_some_and(|actuator| actuator.kind == ActuatorKind::Servo);
    let explicit_damping = match integrator {
        TimeIntegrator::Rk4 => kv + joint.damping,
        TimeIntegrator::Euler => kv,
        _ if is_servo => kv,
        TimeIntegrator::Implicit | TimeIntegrator::ImplicitFast | TimeIntegrator::Discrete => 0.0,
    };

    let mut steps = Vec::new();
    if stiffness > 0.0 {
        steps.push(unstable_step(stiffness, kv + joint.damping - explicit_damping, driven));
    }
    if let Some(spring) = series_spring
        && spring.stiffness > 0.0
    {
        let reduced_inertia = load * joint.armature / (load + joint.armature);
        steps.push(unstable_step(spring.stiffness, spring.damping, reduced_inertia));
    }
    if explicit_damping > 0.0 {
        steps.push(2.0 * driven / explicit_damping);
    }
    steps
}

/// A spring whose damping is integrated implicitly turns unstable where stiffness·step² = 4·inertia + 2·damping·step.
fn unstable_step(stiffness: f64, damping: f64, inertia: f64) -> f64 {
    (damping + (damping * damping + 4.0 * stiffness * inertia).sqrt()) / stiffness
}
