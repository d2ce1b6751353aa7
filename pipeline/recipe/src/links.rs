//! Links, and the parts that they place.

use std::collections::BTreeMap;

use assetbuild_model::{Diagnostic, Names};

use crate::parts::{self, Context};
use crate::value::{Fields, Value};
use crate::{Link, Part, collision, mass};

const KEYS: [&str; 4] = ["parts", "expect_mass", "xyz", "rpy"];

pub struct Links<'a> {
    /// `None` for a part with an error.
    pub parts: Vec<Option<Part>>,
    pub links: Vec<Link>,
    pub values: Vec<Value<'a>>,
    pub indices: BTreeMap<String, usize>,
    /// Links with an error, which may be why they lack a part.
    pub doubtful: Vec<bool>,
}

struct Reader<'a> {
    context: Context<'a>,
    /// The recipe's `parts`: their place in that list, and their keys.
    defined: BTreeMap<String, usize>,
    parts: Vec<Option<Part>>,
    names: Names,
}

pub fn read<'a>(top: &Fields<'a>) -> Links<'a> {
    let mut reader =
        Reader { context: Context::read(top), defined: BTreeMap::new(), parts: Vec::new(), names: Names::default() };
    let defined = top.section("parts");
    for (name, value) in &defined {
        let part = value.fields("a part", &parts::keys()).and_then(|fields| reader.context.part(name, &fields));
        reader.names.unique(name);
        reader.defined.insert(name.clone(), reader.parts.len());
        reader.parts.push(part);
    }
    let entries = top.require("links", "{base: {source: base.step, material: aluminium}}").map(Value::entries);
    let entries = entries.unwrap_or_default();
    let (mut links, doubtful): (Vec<Link>, Vec<bool>) =
        entries.iter().map(|(name, value)| reader.link(name, *value)).unzip();

    let mut is_placed = vec![false; reader.parts.len()];
    links.iter().flat_map(|link| &link.parts).for_each(|&(part, _)| is_placed[part] = true);
    for ((name, value), _) in
        defined.iter().zip(&is_placed).filter(|(_, is_placed)| !**is_placed && !doubtful.contains(&true))
    {
        value.key().report(Diagnostic::warning(format!("no link places the part `{name}`, so it is not built")));
    }
    let renumbered: Vec<usize> =
        is_placed.iter().scan(0, |next, &kept| Some(std::mem::replace(next, *next + usize::from(kept)))).collect();
    links.iter_mut().flat_map(|link| &mut link.parts).for_each(|(part, _)| *part = renumbered[*part]);
    Links {
        parts: reader
            .parts
            .into_iter()
            .zip(is_placed)
            .filter_map(|(part, is_placed)| is_placed.then_some(part))
            .collect(),
        indices: entries.iter().enumerate().map(|(index, (name, _))| (name.clone(), index)).collect(),
        values: entries.into_iter().map(|(_, value)| value).collect(),
        links,
        doubtful,
    }
}

impl<'a> Reader<'a> {
    /// The link, and whether it has an error.
    fn link(&mut self, name: &str, value: Value<'a>) -> (Link, bool) {
        let mut link = Link {
            name: name.to_owned(),
            place: value.key().place(),
            parts: Vec::new(),
            budget: None,
            expect_mass: None,
        };
        if name == "world" {
            value.key().error(
                "a link cannot be called `world`",
                "rename it; `base: fixed` attaches the root link to the world",
            );
        }
        let Some(fields) = value.fields("a link", &[&KEYS[..], &parts::keys()].concat()) else { return (link, true) };
        link.expect_mass = fields.get("expect_mass").and_then(mass::expectation);
        let placed: Vec<Option<_>> = match fields.get("parts") {
            Some(list) => {
                link.budget = fields
                    .get("collision")
                    .and_then(|own| collision::budget(own, self.context.defaults.get("collision")));
                let of_parts = parts::keys().into_iter().filter(|&key| key != "collision");
                fields.forbid(
                    &of_parts.chain(["xyz", "rpy"]).collect::<Vec<_>>(),
                    "on a link with `parts`: it belongs on a part",
                );
                list.list()
                    .map_or(vec![None], |items| items.into_iter().map(|item| self.placement(name, item)).collect())
            }
            None if parts::keys().iter().any(|key| fields.mentions(key)) => {
                vec![Some((self.inline(name, &fields), fields.pose()))]
            }
            None => {
                fields.forbid(&["xyz", "rpy"], "on a link with no part: a joint places a link");
                if fields.mentions("parts") { vec![None] } else { Vec::new() }
            }
        };
        link.parts = placed.iter().flatten().copied().collect();
        (link, placed.contains(&None))
    }

    /// A part's name, `{part, xyz, rpy}`, or a part's own keys with `xyz` and `rpy`.
    fn placement(&mut self, link: &str, item: Value<'a>) -> Option<(usize, assetbuild_geometry::Pose)> {
        if !item.is_map() {
            return Some((*item.refer(&self.defined, "part")?, Fields::empty(item).pose()));
        }
        let fields = item.fields("a placed part", &[&["part", "xyz", "rpy"][..], &parts::keys()].concat())?;
        let pose = fields.pose();
        if !fields.mentions("part") && ["source", "shape", "inertial"].iter().any(|key| fields.mentions(key)) {
            return Some((self.inline(link, &fields), pose));
        }
        fields.forbid(&parts::keys(), "where a part is placed: it belongs on the part");
        Some((*fields.require("part", "name")?.refer(&self.defined, "part")?, pose))
    }

    fn inline(&mut self, link: &str, fields: &Fields<'a>) -> usize {
        self.parts.push(self.context.part(&self.names.unique(link), fields));
        self.parts.len() - 1
    }
}
