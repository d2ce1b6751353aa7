//! Transmissions, and the tags of Gazebo and Drake. One that says more than the model holds is also kept as it is.

use assetbuild_model::{Actuator, ActuatorKind, Format, Spring};

use super::Reader;
use crate::read::document::Element;

const GROUP: &str = "drake:collision_filter_group";

fn figure(owner: &Element, tag: &str) -> Option<f64> {
    let element = owner.descendants().find(|each| each.tag == tag)?;
    element.get("value").unwrap_or(&element.text).trim().parse().ok().filter(|value: &f64| value.is_finite())
}

fn holds_only(element: &Element, tags: &[&str]) -> bool {
    element.descendants().skip(1).all(|each| tags.contains(&&each.tag[..]))
}

impl Reader<'_> {
    pub fn extension(&mut self, element: &Element) {
        let is_whole = match &element.tag[..] {
            "transmission" => self.transmission(element),
            "gazebo" => self.gazebo(element),
            GROUP => self.filter_group(element),
            _ => None,
        };
        if is_whole != Some(true) {
            let subject = element.get("reference").or(element.get("name")).unwrap_or(self.root.name());
            self.log.keep(Format::Urdf, &format!("<{}>", element.tag), subject);
            self.builder.description.robot.passthrough.urdf += &element.standalone(self.root);
        }
    }

    /// One of a single joint gives it a source of torque.
    fn transmission(&mut self, element: &Element) -> Option<bool> {
        let [joint] = element.all("joint").collect::<Vec<_>>()[..] else { return None };
        let joint = &mut self.builder.description.robot.joints[*self.joints.get(joint.name())?];
        if !joint.moves() || joint.mimic.is_some() {
            return None;
        }
        let reduction = figure(element, "mechanicalReduction").unwrap_or(1.0);
        let gear_ratio =
            figure(element, "drake:gear_ratio").or(Some(reduction.abs())).filter(|&ratio| ratio > 0.0).unwrap_or(1.0);
        let limits = joint.effort.map(|effort| [-effort, effort]);
        joint.actuator =
            Some(Actuator { gear_ratio, ..Actuator::ideal(ActuatorKind::Torque, [1.0, 0.0, 0.0], limits) });
        joint.armature = figure(element, "drake:rotor_inertia").unwrap_or(0.0).max(0.0) * gear_ratio * gear_ratio;
        let known = ["type", "joint", "actuator", "mechanicalReduction", "drake:gear_ratio", "drake:rotor_inertia"];
        Some(reduction == 1.0 && element.name() == joint.name && holds_only(element, &known))
    }

    fn gazebo(&mut self, element: &Element) -> Option<bool> {
        let (name, description) = (element.get("reference")?, &mut self.builder.description);
        let own = |tag: &str| element.child(tag).and_then(|_| figure(element, tag));
        if let Some((&link, friction)) = self.links.get(name).zip(own("mu1").filter(|&friction| friction >= 0.0)) {
            let colliders = description.links[link].pieces.iter_mut().filter(|piece| piece.is_collider);
            let count = colliders.map(|piece| piece.contact.friction.get_or_insert(friction)).count();
            return Some(count > 0 && own("mu2") == Some(friction) && holds_only(element, &["mu1", "mu2"]));
        }
        let joint = &mut description.robot.joints[*self.joints.get(name)?];
        let stiffness = own("springStiffness").filter(|&stiffness| stiffness > 0.0 && joint.moves());
        joint.spring = stiffness
            .map(|stiffness| Spring { stiffness, rest: own("springReference").unwrap_or(0.0) })
            .or(joint.spring);
        let has_masses =
            [joint.parent, joint.child].iter().all(|&link| description.robot.links[link].inertial.mass > 0.0);
        Some(match stiffness {
            Some(_) => holds_only(element, &["springStiffness", "springReference"]),
            None => has_masses && holds_only(element, &["preserveFixedJoint"]),
        })
    }

    fn filter_group(&mut self, element: &Element) -> Option<bool> {
        let members = |group: &Element| -> Vec<usize> {
            group.all("drake:member").filter_map(|member| self.links.get(member.get("link")?).copied()).collect()
        };
        let ignored = element.all("drake:ignored_collision_filter_group");
        let others: Vec<usize> = ignored
            .flat_map(|named| self.root.all(GROUP).filter(move |group| group.name() == named.name()))
            .flat_map(members)
            .collect();
        for a in members(element) {
            self.builder
                .description
                .exclusions
                .extend(others.iter().filter(|&&b| b != a).map(|&b| [a.min(b), a.max(b)]));
        }
        Some(true)
    }
}
