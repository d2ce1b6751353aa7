//! A joint's drive, and the attributes that only PhysX or Newton knows. Gains are per degree.

use assetbuild_model::{Joint, Mimic};

use super::layer::float;

pub struct Settings {
    pub schemas: Vec<String>,
    pub lines: Vec<String>,
    /// Of USD's positions, in one of ours.
    pub unit: f64,
}

impl Settings {
    pub fn new(joint: &Joint, rest: f64) -> Self {
        let (motion, unit) = if joint.slides() { ("linear", 1.0) } else { ("angular", 1f64.to_degrees()) };
        let mut settings = Self { schemas: Vec::new(), lines: Vec::new(), unit };
        // There is one drive, which a spring gets only where no actuator needs it.
        let of_actuator =
            joint.actuator.map(|each| (each.kp, each.kv, (each.kp > 0.0).then(|| each.idle_control(rest))));
        let law = of_actuator
            .or(joint.spring.filter(|_| !joint.is_of_ball()).map(|spring| (spring.stiffness, 0.0, Some(spring.rest))));
        if law.is_some() || joint.effort.is_some() {
            let (stiffness, damping, target) = law.unwrap_or_default();
            let prefix = format!("drive:{motion}:physics:");
            settings.lines.push(format!("uniform token {prefix}type = \"force\""));
            // A spring or a bare limit looks just like an actuator.
            settings.lines.extend(joint.actuator.is_none().then(|| "custom bool assetbuild:passive = 1".to_owned()));
            let figures = [
                ("stiffness", Some(stiffness / unit)),
                ("damping", Some(damping / unit)),
                ("maxForce", joint.effort),
                ("targetPosition", target.map(|at| at * unit)),
            ];
            settings.add(format!("PhysicsDriveAPI:{motion}"), &prefix, &figures);
        }
        let stated = |value: f64| Some(value).filter(|&value| value != 0.0);
        let (armature, speed) = (stated(joint.armature), joint.velocity.map(|velocity| velocity * unit));
        settings.add("PhysxJointAPI".into(), "physxJoint:", &[("armature", armature), ("maxJointVelocity", speed)]);
        let newton = [
            ("armature", armature),
            ("damping", stated(joint.damping / unit)),
            ("friction", stated(joint.friction)),
            ("velocityLimit", speed),
        ];
        settings.add("NewtonJointAPI".into(), "newton:", &newton);
        settings
    }

    /// PhysX starts a joint from this, and not from where its bodies stand.
    pub fn start(&mut self, joint: &Joint, position: f64) {
        let motion = if joint.slides() { "linear" } else { "angular" };
        let figures = [("position", Some(position * self.unit))];
        self.add(format!("PhysicsJointStateAPI:{motion}"), &format!("state:{motion}:physics:"), &figures);
    }

    /// The schema is applied only if one of its figures is given.
    fn add(&mut self, schema: String, prefix: &str, figures: &[(&str, Option<f64>)]) {
        let before = self.lines.len();
        self.lines.extend(
            figures.iter().filter_map(|&(name, value)| Some(format!("float {prefix}{name} = {}", float(value?)))),
        );
        self.schemas.extend((self.lines.len() > before).then_some(schema));
    }

    /// `axes` are the follower's and the leader's. PhysX needs a follower with limits, and has both signs the other way.
    pub fn mimic(&mut self, mimic: Mimic, leader: &str, [own, leading]: [&str; 2], has_limits: bool) {
        let offset = mimic.offset * self.unit;
        self.lines.push(format!("rel newton:mimicJoint = {leader}"));
        self.add(
            "NewtonMimicAPI".into(),
            "newton:",
            &[("mimicCoef0", Some(offset)), ("mimicCoef1", Some(mimic.multiplier))],
        );
        if has_limits {
            let prefix = format!("physxMimicJoint:rot{own}:");
            self.lines.push(format!("rel {prefix}referenceJoint = {leader}"));
            self.lines.push(format!("uniform token {prefix}referenceJointAxis = \"rot{leading}\""));
            self.add(
                format!("PhysxMimicJointAPI:rot{own}"),
                &prefix,
                &[("gearing", Some(-mimic.multiplier)), ("offset", Some(-offset))],
            );
        }
    }
}
