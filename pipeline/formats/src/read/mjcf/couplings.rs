//! Tendons, equalities and contacts.

use assetbuild_geometry::{Pose, Vec3};
use assetbuild_model::{Loop, LoopKind, Mimic, Names, Route, Spring, Tendon};

use super::Reader;
use super::compiler::limits;
use super::kept::differing;
use crate::read::document::Element;

const TENDON_KEYS: [&str; 13] = [
    "name",
    "range",
    "limited",
    "stiffness",
    "springlength",
    "damping",
    "frictionloss",
    "armature",
    "width",
    "rgba",
    "material",
    "group",
    "user",
];

impl Reader<'_> {
    pub fn tendons(&mut self) {
        for element in self.section("tendon") {
            let element = self.defaults.resolve(element, "main", "tendon", self.log);
            match self.tendon(&element) {
                Some(tendon) => {
                    let tendons = &mut self.builder.description.robot.tendons;
                    self.tendons.insert(tendon.name.clone(), tendons.len());
                    tendons.push(tendon);
                }
                None if element.tag == "fixed" => {
                    let mut plain = element;
                    plain.unset(&["width", "rgba"]);
                    self.keep("tendon", plain);
                }
                None => self.keep("tendon", element),
            }
        }
    }

    /// `None` if the model cannot hold all of it.
    fn tendon(&self, element: &Element) -> Option<Tendon> {
        let log = self.log;
        let is_play = |name: &str| self.play.values().flatten().any(|joint| joint.name() == name);
        let term = |term: &Element| Some((*self.joints.get(term.get("joint")?)?, log.need_number(term, "coef")?));
        let route = if element.tag == "fixed" {
            let terms = element.children.iter().filter(|term| !term.get("joint").is_some_and(is_play));
            Route::Joints(terms.map(term).collect::<Option<Vec<_>>>().filter(|terms| !terms.is_empty())?)
        } else {
            let site = |site: &Element| self.sites.get(site.get("site").filter(|_| site.tag == "site")?).copied();
            Route::Path(element.children.iter().map(site).collect::<Option<Vec<_>>>().filter(|path| path.len() > 1)?)
        };
        let (stiffness, friction) = (log.amount(element, "stiffness"), log.amount(element, "frictionloss"));
        let spring = match (&route, log.numbers(element, "springlength").as_deref()) {
            _ if stiffness == 0.0 => None,
            (Route::Path(_), Some(&[0.0, rest])) => Some(Spring { stiffness, rest }),
            (Route::Joints(_), Some(&[rest, other])) if rest == other && rest != -1.0 => {
                Some(Spring { stiffness, rest })
            }
            _ => return None,
        };
        differing(element, &TENDON_KEYS, &crate::mjcf::joint::friction(friction)).is_empty().then_some(())?;
        let name = log.name(element.get("name").filter(|name| !self.builder.joint_names.has(name))?, &element.place)?;
        let [damping, armature] = ["damping", "armature"].map(|name| log.amount(element, name));
        let range = limits(element, ["range", "limited"], log);
        Some(Tendon { name, route, range, spring, damping, friction, armature, effort: None, actuator: None })
    }

    pub fn equalities(&mut self) {
        let robot = &self.builder.description.robot;
        let (shown, mut names) = (robot.tree().link_poses(&robot.references()), Names::default());
        let tendons = robot.tendons.iter().map(|tendon| &tendon.name);
        robot.joints.iter().map(|joint| &joint.name).chain(tendons).for_each(|name| _ = names.unique(name));
        for element in self.section("equality") {
            let element = self.defaults.resolve(element, "main", "equality", self.log);
            let is_held = match &element.tag[..] {
                _ if element.get("active") == Some("false") => None,
                "joint" => self.mimic(&element),
                "connect" | "weld" => self.closing(&element, &shown, &mut names),
                _ => None,
            };
            if is_held.is_none() {
                self.keep("equality", element);
            } else if element.get("solimp").is_none_or(|given| !given.starts_with("0.999 ")) {
                self.log.omit(
                    "soft_equality",
                    element.get("name").unwrap_or(&element.tag),
                    "made as stiff as the time step allows",
                );
            }
        }
    }

    fn mimic(&mut self, element: &Element) -> Option<()> {
        let [follower, leader] = ["joint1", "joint2"].map(|end| self.joints.get(element.get(end)?).copied());
        let (follower, leader) = follower.zip(leader).filter(|(follower, leader)| follower != leader)?;
        let mut curve = self.log.numbers(element, "polycoef").unwrap_or_default();
        curve.extend([0.0, 1.0].iter().skip(curve.len()));
        // It counts both positions from their references.
        let (multiplier, joints) = (curve[1], &mut self.builder.description.robot.joints);
        let offset = curve[0] + joints[follower].reference - multiplier * joints[leader].reference;
        let joint = &mut joints[follower];
        (joint.mimic.is_none() && curve[2..].iter().all(|&term| term == 0.0))
            .then(|| joint.mimic = Some(Mimic { leader, multiplier, offset }))
    }

    fn closing(&mut self, element: &Element, shown: &[Pose], names: &mut Names) -> Option<()> {
        let (description, is_weld) = (&mut self.builder.description, element.tag == "weld");
        let (links, frames) = if element.get("site1").is_some() {
            let [a, b] =
                ["site1", "site2"].map(|end| Some(&description.robot.frames[*self.sites.get(element.get(end)?)?]));
            ([a?.link, b?.link], [a?.pose, b?.pose])
        } else {
            let [a, b] = ["body1", "body2"].map(|end| self.links.get(element.get(end).unwrap_or("world")).copied());
            let (a, b) = a.zip(b).filter(|_| !is_weld || element.get("relpose").is_none())?;
            let anchor =
                Pose::from_translation(self.log.vector(element, "anchor").filter(|_| !is_weld).unwrap_or_default());
            ([a, b], [anchor, shown[b].inverse() * shown[a] * anchor])
        };
        let anchors = description.robot.tree().anchors;
        (anchors[links[0]] != anchors[links[1]]).then_some(())?;
        // Two points in a row between the same links are a hinge.
        if let Some(last) = description
            .robot
            .loops
            .last_mut()
            .filter(|last| last.kind == LoopKind::Ball && last.links == links && !is_weld)
        {
            let [a, b] = [0, 1].map(|end| last.frames[end].inverse() * frames[end].translation);
            if let Some(axis) = a.try_normalize().filter(|_| a.distance(b) < 1e-9) {
                (last.kind, last.axis) = (LoopKind::Revolute, axis);
                return Some(());
            }
        }
        let name = element.get("name").and_then(|name| self.log.name(name, &element.place)).unwrap_or("loop".into());
        let kind = if is_weld { LoopKind::Fixed } else { LoopKind::Ball };
        description.robot.loops.push(Loop { name: names.unique(&name), kind, links, frames, axis: Vec3::X });
        description.loop_places.push(element.place.clone());
        Some(())
    }

    pub fn contacts(&mut self) {
        let masks: Vec<_> = self.masks.iter().map(|(&link, &masks)| (link, masks)).collect();
        // Explicit pairs collide whatever the masks say, and an exclusion does not stop them in MuJoCo either.
        for (order, &(a, [kind, affinity])) in masks.iter().enumerate() {
            let apart = masks[order + 1..].iter().filter(|(_, other)| kind & other[1] == 0 && affinity & other[0] == 0);
            self.builder.description.exclusions.extend(apart.map(|&(b, _)| [a, b]));
        }
        for element in self.section("contact") {
            let [a, b] = ["body1", "body2"].map(|end| self.links.get(element.get(end)?).copied());
            match a.zip(b) {
                _ if element.tag != "exclude" => {
                    self.keep("contact", self.defaults.resolve(element, "main", "", self.log))
                }
                Some((a, b)) if a != b => _ = self.builder.description.exclusions.insert([a.min(b), a.max(b)]),
                _ => {}
            }
        }
    }
}
