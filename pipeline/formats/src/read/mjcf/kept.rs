//! Elements and attributes that go into MJCF as they came.

use assetbuild_model::{Format, MjcfAttributes};

use super::Reader;
use crate::mjcf::references::referent;
use crate::read::document::Element;
use crate::xml::Attributes;

/// MuJoCo's, for the attributes that our writer may set or that people often repeat.
const USUAL: [(&str, &str); 15] = [
    ("friction", "1 0.005 0.0001"),
    ("priority", "0"),
    ("condim", "3"),
    ("contype", "1"),
    ("conaffinity", "1"),
    ("margin", "0"),
    ("gap", "0"),
    ("solmix", "1"),
    ("solref", "0.02 1"),
    ("solreflimit", "0.02 1"),
    ("solreffriction", "0.02 1"),
    ("solimp", "0.9 0.95 0.001 0.5 2"),
    ("solimplimit", "0.9 0.95 0.001 0.5 2"),
    ("solimpfriction", "0.9 0.95 0.001 0.5 2"),
    ("frictionloss", "0"),
];

/// The attributes beyond `known` that must replace `ours` for MuJoCo to read what it reads in `element`.
pub fn differing(element: &Element, known: &[&str], ours: &Attributes) -> MjcfAttributes {
    let usual = |name: &str| USUAL.iter().find(|(own, _)| *own == name).map(|(_, value)| *value);
    let completed = |name: &str, given: Option<&str>| -> Vec<String> {
        let words = |text: Option<&str>| -> Vec<String> {
            let plain = |word: &str| word.parse::<f64>().map_or(word.to_owned(), |number| number.to_string());
            text.unwrap_or_default().split_whitespace().map(plain).collect()
        };
        let given = words(given);
        given.iter().cloned().chain(words(usual(name)).into_iter().skip(given.len())).collect()
    };
    let unstated = ours
        .iter()
        .filter(|(name, _)| element.get(name).is_none())
        .filter_map(|(name, _)| Some((&name[..], usual(name)?)));
    let theirs = element.attributes.iter().map(|(name, value)| (&name[..], &value[..])).chain(unstated);
    let differs = |&(name, value): &(&str, &str)| {
        let own = ours.iter().find(|(own, _)| own == name).map(|(_, value)| &value[..]);
        !known.contains(&name) && completed(name, Some(value)) != completed(name, own)
    };
    theirs.filter(differs).map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

impl Reader<'_> {
    /// Gives each name the one that it has in our MJCF. `None` if any is not there.
    fn translate(&self, element: &mut Element) -> Option<()> {
        for (attribute, name) in element.attributes.clone() {
            match referent(element, &attribute) {
                Some("site") => {
                    element.set(&attribute, &self.builder.description.robot.frames[*self.sites.get(&name)?].name)
                }
                Some("body" | "xbody") if name == "world" || self.links.contains_key(&name) => {}
                Some("joint") if self.joints.contains_key(&name) => {}
                Some("tendon") if self.tendons.contains_key(&name) => {}
                Some(kind) => _ = self.carried.iter().find(|(own, known)| *own == kind && *known == name)?,
                None => {}
            }
        }
        element.children.iter_mut().try_for_each(|child| self.translate(child))
    }

    pub fn keep(&mut self, section: &'static str, mut element: Element) {
        let (feature, subject) =
            (format!("<{section}> <{}>", element.tag), element.get("name").unwrap_or(&element.tag).to_owned());
        element.unset(&["user", "material", "group"]);
        if self.translate(&mut element).is_none() {
            return match section {
                "sensor" | "custom" => self.log.omit(&feature, &subject, "left out, with what it names"),
                _ => self.log.lose(&element.place, &feature, &subject),
            };
        }
        self.log.keep(Format::Mjcf, &feature, &subject);
        self.carried.insert((section, subject));
        let kept = &mut self.builder.description.robot.passthrough.mjcf;
        let text = Element { tag: section.into(), children: vec![element], ..Element::default() }.standalone(self.root);
        // Neighbours share their section.
        *kept = (std::mem::take(kept) + &text).replace(&format!("</{section}>\n<{section}>\n"), "");
    }
}
