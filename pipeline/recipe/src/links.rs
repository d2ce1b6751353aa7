//! Links, and the parts that they place.

use std::collections::BTreeMap;
use std::ops::Range;

use assetbuild_geometry::Pose;
use assetbuild_model::{Code, Diagnostic, Passthrough};

use crate::assembly::{self, LINK_KEYS, Selection};
use crate::draft::Draft;
use crate::part_list::PartList;
use crate::survey::Surveyor;
use crate::value::{Fields, Value};
use crate::{Link, Placement, collision, mass, parts, passthrough};

const KEYS: [&str; 7] = ["parts", "select", "virtual", "expect_mass", "xyz", "rpy", "passthrough"];

struct LinkReader<'a> {
    list: PartList<'a>,
    /// The index of each part in the recipe's `parts`, by its name. These parts come first in the list.
    defined: BTreeMap<String, usize>,
    /// For each of those parts, the marks round what was reported about it.
    reports: Vec<Range<usize>>,
    /// What links select from the assembly, by the index of each that does.
    selections: BTreeMap<usize, Selection<'a>>,
}

/// Reads the recipe's `parts`, `links` and `assembly` into a draft that has no links yet.
pub fn read(top: &Fields, surveyor: Surveyor, draft: &mut Draft) {
    let mut reader = LinkReader {
        list: PartList::new(top),
        defined: BTreeMap::new(),
        reports: Vec::new(),
        selections: BTreeMap::new(),
    };
    let defined = top.section("parts");
    for (name, value) in &defined {
        reader.define_part(name, *value);
    }
    for (name, value) in top.section("links") {
        reader.add_link(&name, value, draft);
    }
    if !reader.add_selected_parts(top, surveyor, draft) {
        for &link in reader.selections.keys() {
            draft.doubtful[link] = true;
        }
    }
    keep_placed_parts(reader.list, &defined, draft);
}

/// Moves the parts that some link places into the draft, and warns of the `defined` ones that none does.
fn keep_placed_parts(list: PartList, defined: &[(String, Value)], draft: &mut Draft) {
    let mut is_placed = vec![false; list.parts.len()];
    for placed in draft.links.iter().flat_map(|link| &link.parts) {
        is_placed[placed.part] = true;
    }
    // A link with an error may have been meant to place any part.
    if !draft.doubtful.contains(&true) {
        for (index, (name, value)) in defined.iter().enumerate() {
            if !is_placed[index] {
                let message = format!("no link places the part `{name}`, so it is not built");
                value.key().report(Diagnostic::warning(message).coded(Code::PartUnused));
            }
        }
    }
    let mut new_indices = Vec::new();
    for (part, is_placed) in list.parts.into_iter().zip(is_placed) {
        new_indices.push(draft.parts.len());
        if is_placed {
            draft.parts.push(part);
        }
    }
    for placed in draft.links.iter_mut().flat_map(|link| &mut link.parts) {
        placed.part = new_indices[placed.part];
    }
    draft.part_names = list.names;
}

fn is_virtual(link: Value) -> bool {
    if !link.is_map() {
        return false;
    }
    let entries = link.entries();
    let is_virtual = entries.iter().any(|(key, flag)| key == "virtual" && flag.flag() == Some(true));
    if is_virtual && entries.len() > 1 {
        link.key().error("a virtual link holds nothing", "remove its other keys");
    }
    is_virtual
}

fn placement(part: usize, pose: Pose) -> Placement {
    Placement { part, pose, is_mirrored: false }
}

impl<'a> LinkReader<'a> {
    fn define_part(&mut self, name: &str, value: Value<'a>) {
        let mark = value.reader.mark();
        let part = value.fields("a part", &parts::keys()).and_then(|fields| self.list.context.part(name, &fields));
        self.list.names.unique(name);
        self.defined.insert(name.to_owned(), self.list.push(part));
        self.reports.push(mark..value.reader.mark());
    }

    fn add_link(&mut self, name: &str, value: Value<'a>, draft: &mut Draft) {
        let mark = draft.reader.mark();
        if name == "world" {
            let remedy = "rename it; `base: fixed` attaches the root link to the world";
            value.key().error("a link cannot be called `world`", remedy);
        }
        let mut link = Link::empty(name.to_owned(), value.key().place());
        let mut passthrough = Passthrough::default();
        let mut is_doubtful = true;
        if let Some(fields) = value.fields("a link", &[&KEYS[..], &parts::keys()].concat()) {
            link.expect_mass = fields.get("expect_mass").and_then(mass::expectation);
            passthrough = passthrough::read(&fields, passthrough::Owner::Link);
            link.chooses_colliders = fields.get("collision").is_some_and(collision::chooses_colliders);
            let placements = if fields.get("parts").is_some() || fields.mentions("select") {
                let default = self.list.context.defaults.get("collision");
                link.budget = fields.get("collision").and_then(|own| collision::budget(own, default));
                self.several_parts(name, draft.links.len(), &fields)
            } else {
                self.own_part(name, &fields)
            };
            is_doubtful = placements.iter().any(Option::is_none);
            link.parts = placements.into_iter().flatten().collect();
        }
        for marks in link.parts.iter().filter_map(|placed| self.reports.get(placed.part)) {
            draft.reader.blame(marks.clone(), name);
        }
        draft.reader.blame(mark..draft.reader.mark(), name);

        let is_virtual = is_virtual(value);
        let index = draft.add_link(link, is_virtual, passthrough);
        draft.doubtful[index] = is_doubtful;
        if is_virtual {
            draft.virtual_links.insert(index);
        }
    }

    /// The placements of a link with `parts` or `select`, with `None` for each that has an error. What it selects is
    /// noted for later, under the link's `index`.
    fn several_parts(&mut self, name: &str, index: usize, fields: &Fields<'a>) -> Vec<Option<Placement>> {
        let select = fields.get("select");
        let list = fields.get("parts");
        // A link's `collision` is its budget, so that is never handed down to a part.
        let mut allowed = vec!["collision"];
        if let Some(patterns) = select {
            let for_solids: Vec<&str> = LINK_KEYS.into_iter().filter(|&key| key != "collision").collect();
            self.selections.insert(index, Selection { patterns, fields: fields.clone().only(&for_solids) });
            allowed.extend(for_solids);
        }
        let misplaced: Vec<&str> =
            parts::keys().into_iter().filter(|key| !allowed.contains(key)).chain(["xyz", "rpy"]).collect();
        let cause = if list.is_some() { "parts" } else { "select" };
        fields.forbid(&misplaced, &format!("on a link with `{cause}`: it belongs on a part"));
        if list.is_none() && select.is_some() {
            return Vec::new();
        }
        match list.and_then(Value::list) {
            Some(items) => items.into_iter().map(|item| self.listed_part(name, item)).collect(),
            None => vec![None],
        }
    }

    /// The placement of a link that has a part's keys itself, if it has any. It is `None` after an error.
    fn own_part(&mut self, name: &str, fields: &Fields<'a>) -> Vec<Option<Placement>> {
        if fields.mentions_any(&parts::keys()) {
            return vec![Some(placement(self.list.push_inline(name, fields), fields.pose()))];
        }
        fields.forbid(&["xyz", "rpy"], "on a link with no part: a joint places a link");
        let has_misspelt_parts = fields.mentions("parts");
        if has_misspelt_parts { vec![None] } else { Vec::new() }
    }

    /// One item of a link's `parts`: a part's name, `{part, xyz, rpy}`, or a part's own keys with `xyz` and `rpy`.
    fn listed_part(&mut self, link_name: &str, item: Value<'a>) -> Option<Placement> {
        if !item.is_map() {
            return Some(placement(*item.refer(&self.defined, "part")?, Pose::IDENTITY));
        }
        let fields = item.fields("a placed part", &[&["part", "xyz", "rpy"][..], &parts::keys()].concat())?;
        let pose = fields.pose();
        if !fields.mentions("part") && fields.mentions_any(&["source", "shape", "inertial"]) {
            return Some(placement(self.list.push_inline(link_name, &fields), pose));
        }
        fields.forbid(&parts::keys(), "where a part is placed: it belongs on the part");
        Some(placement(*fields.require("part", "name")?.refer(&self.defined, "part")?, pose))
    }

    /// Reads the `assembly`, and gives its solids to the links that select them. Returns whether all went well.
    fn add_selected_parts(&mut self, top: &Fields<'a>, surveyor: Surveyor, draft: &mut Draft) -> bool {
        let Some(value) = top.get("assembly") else {
            if let Some(first) = self.selections.values().next()
                && !top.mentions("assembly")
            {
                let remedy = "name its file at the top, like `assembly: {source: robot.step}`";
                first.patterns.key().error("`select` needs an `assembly`", remedy);
            }
            return false;
        };
        let fields = assembly::fields(value);
        let mut assembly = assembly::read(&fields, &self.list.context.defaults, surveyor, draft.links.len());
        let is_sound = assembly::select(&mut assembly, &fields, &self.selections, &mut draft.links, &mut self.list);
        draft.assembly = Some(assembly);
        is_sound
    }
}
