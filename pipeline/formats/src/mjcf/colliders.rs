//! The names and the surfaces of a robot's colliders, and the pairs of them that collide across a joint.

use assetbuild_model::{Base, Collider, Contact, ContactLoads, ContactRole, Contacts, Names, Reason, Robot, World};

use super::contact::Surface;
use super::firmness::Firmness;
use crate::xml::{Xml, attributes};

/// What all the contacts of one file are made for.
#[derive(Clone, Copy)]
pub struct ContactPlan {
    /// `None` if the file leaves the stiffness of its contacts to MuJoCo.
    loads: Option<ContactLoads>,
    step: f64,
}

impl ContactPlan {
    fn new(contacts: Contacts, loads: ContactLoads, step: f64) -> Self {
        Self { loads: (contacts == Contacts::Firm).then_some(loads), step }
    }

    /// The plan of a robot's own file. `roles` are those of its links.
    pub fn of_robot(robot: &Robot, roles: &[ContactRole]) -> Self {
        Self::new(robot.simulation.contacts, robot.contact_loads(roles), robot.time_step())
    }

    /// The plan of a scene. `roles` are those of each thing's links.
    pub fn of_world(world: &World, roles: &[Vec<ContactRole>]) -> Self {
        let step = Robot { simulation: world.settled_simulation(), ..Robot::default() }.time_step();
        Self::new(world.simulation.contacts, world.contact_loads(roles), step)
    }

    fn surface(&self, contact: Contact, role: ContactRole, keeps_stiffness: bool) -> Surface {
        let Some(loads) = self.loads else { return Surface::plain(contact) };
        let mut surface = Surface { outranks_others: true, ..Surface::plain(contact) };
        if keeps_stiffness {
            return surface;
        }
        surface.resists_turning = role == ContactRole::Pad;
        if contact.is_hard() {
            surface.firmness = Some(match (role, loads.on_supports) {
                (ContactRole::Support, Some(load)) => Firmness::of_support(load, self.step),
                _ => Firmness::of_grip(loads.force / loads.lightest_object, self.step),
            });
        }
        surface
    }
}

/// A collider as a geom.
pub struct ColliderGeom {
    pub name: String,
    pub surface: Surface,
}

/// For each link, the geoms of its colliders.
pub fn geoms(robot: &Robot, roles: &[ContactRole], plan: &ContactPlan) -> Vec<Vec<ColliderGeom>> {
    let mut names = Names::default();
    let mut given_names = Names::default();
    let mut by_link = Vec::new();
    for (link, &role) in robot.links.iter().zip(roles) {
        let geom = |collider: &Collider| {
            let given = || link.passthrough.mjcf_attributes.iter().chain(&collider.mjcf_attributes);
            let states_stiffness = given().any(|(attribute, _)| attribute == "solref" || attribute == "solimp");
            let keeps_stiffness = states_stiffness || robot.simulation.contacts == Contacts::Engine;
            let own_name = names.unique(&format!("{}/{}", link.name, collider.part));
            let given_name = given().find(|(attribute, _)| attribute == "name");
            ColliderGeom {
                name: given_name.map_or(own_name, |(_, name)| given_names.unique(name)),
                surface: plan.surface(collider.contact, role, keeps_stiffness),
            }
        };
        by_link.push(link.colliders.iter().map(geom).collect());
    }
    by_link
}

/// Writes the pairs of links that never collide, and the pairs of geoms that collide although they are neighbours.
///
/// MuJoCo collides all neighbours or none, for the whole of a scene. So these are excluded as bodies and listed as geoms.
pub fn write_pairs(xml: &mut Xml, robot: &Robot, geoms: &[Vec<ColliderGeom>]) {
    let anchors = robot.tree().anchors;
    let mut excluded = Vec::new();
    for pair in &robot.pairs {
        // MuJoCo never tests two links that are fixed together, and each exclusion lengthens its search of the others.
        let is_idle = pair.exclusion == Some(Reason::Never) && anchors[pair.links[0]] == anchors[pair.links[1]];
        if pair.exclusion.is_some() && !is_idle {
            excluded.push(pair.links);
        }
    }
    excluded.extend(robot.colliding_neighbours());
    if robot.has_only_stated_exclusions {
        let stated =
            robot.pairs.iter().filter(|pair| pair.exclusion == Some(Reason::Recipe) || !pair.colliders.is_empty());
        excluded = stated.map(|pair| pair.links).collect();
    }
    for [first, second] in excluded {
        xml.leaf("exclude", attributes!["body1" => robot.links[first].name, "body2" => robot.links[second].name]);
    }
    for pair in &robot.pairs {
        for colliders in &pair.colliders {
            let [first, second] = [0, 1].map(|side| &geoms[pair.links[side]][colliders[side]]);
            let names = attributes!["geom1" => first.name, "geom2" => second.name];
            let ruling = std::cmp::max_by_key(first.surface, second.surface, Surface::priority);
            xml.leaf("pair", [names, ruling.pair_attributes()].concat());
        }
    }
}

/// Writes a pair of the geom `floor`, which has MuJoCo's defaults, with each moving geom that has more friction.
///
/// A firm geom decides its contacts with any other, so without these the higher friction would rule.
pub fn write_floor_pairs(xml: &mut Xml, robot: &Robot, geoms: &[Vec<ColliderGeom>], floor: &str) {
    let tree = robot.tree();
    for (index, link) in robot.links.iter().enumerate() {
        let is_static = robot.base != Base::Floating && tree.anchors[index] == tree.root();
        if is_static || !link.passthrough.mjcf_attributes.is_empty() {
            continue;
        }
        for (collider, ColliderGeom { name, surface }) in link.colliders.iter().zip(&geoms[index]) {
            let is_ours = surface.outranks_others && collider.mjcf_attributes.iter().all(|(name, _)| name == "name");
            if is_ours && surface.contact.friction() > Contact::USUAL_FRICTION {
                let on_floor = Surface { contact: Contact { friction: None, ..surface.contact }, ..*surface };
                xml.leaf("pair", [attributes!["geom1" => floor, "geom2" => name], on_floor.pair_attributes()].concat());
            }
        }
    }
}
