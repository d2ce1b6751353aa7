//! The names in MJCF that we did not write, and what becomes of them in a scene.

use assetbuild_model::{Passthrough, Thing};

use crate::read::document::Element;

/// The others would act on the whole scene, or bring assets.
const SECTIONS: [&str; 6] = ["actuator", "contact", "custom", "equality", "sensor", "tendon"];
const WITHIN_BODIES: [&str; 4] = ["camera", "geom", "light", "site"];
const OF_ASSETS: [&str; 8] = ["class", "flex", "hfield", "instance", "material", "mesh", "plugin", "texture"];

/// The kind of thing that an attribute names, if it names one.
pub fn referent<'a>(element: &'a Element, attribute: &'a str) -> Option<&'a str> {
    match attribute.trim_end_matches(['1', '2']) {
        "objname" => element.get("objtype"),
        "refname" => element.get("reftype"),
        "refsite" | "sidesite" | "cranksite" | "slidersite" => Some("site"),
        "jointinparent" => Some("joint"),
        "subtree" => Some("body"),
        kind @ ("site" | "joint" | "body" | "tendon" | "geom" | "camera" | "actuator" | "mesh" | "flex" | "plugin"
        | "instance") => Some(kind),
        _ => None,
    }
}

/// A thing's passthrough elements, under the names of its scene.
#[derive(Default)]
pub struct Carried {
    pub sections: Vec<Element>,
    pub by_link: Vec<Vec<Element>>,
}

impl Carried {
    /// One element may name another, so all are carried or none. The error is the tag that stands in the way.
    pub fn of(thing: &Thing) -> Result<Self, String> {
        let elements = |own: &Passthrough, allowed: &[&str]| {
            let mut all = Element::fragment(&own.mjcf).children;
            for element in &mut all {
                allowed.contains(&&element.tag[..]).then_some(()).ok_or_else(|| element.tag.clone())?;
                rename(element, thing)?;
            }
            Ok::<_, String>(all)
        };
        let by_link = thing.robot.links.iter().map(|link| elements(&link.passthrough, &WITHIN_BODIES));
        Ok(Self {
            sections: elements(&thing.robot.passthrough, &SECTIONS)?,
            by_link: by_link.collect::<Result<_, _>>()?,
        })
    }

    /// Of the elements in the sections of a tag.
    pub fn count(&self, tag: &str) -> usize {
        self.sections.iter().filter(|section| section.tag == tag).map(|section| section.children.len()).sum()
    }
}

fn rename(element: &mut Element, thing: &Thing) -> Result<(), String> {
    for (attribute, name) in element.attributes.clone() {
        let renamed = match (&attribute[..], referent(element, &attribute)) {
            (own, kind) if OF_ASSETS.contains(&kind.unwrap_or(own)) => return Err(element.tag.clone()),
            (_, Some("body" | "xbody")) if name == "world" => name,
            ("target", _) | (_, Some("body" | "xbody")) => thing.link_name(&name),
            ("name", _) | (_, Some(_)) => thing.qualified(&name),
            _ => continue,
        };
        element.set(&attribute, &renamed);
    }
    element.children.iter_mut().try_for_each(|child| rename(child, thing))
}

pub fn text(elements: &[Element]) -> String {
    elements.iter().map(|element| element.standalone(&Element::default())).collect()
}
