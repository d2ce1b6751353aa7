//! The YAML of a recipe that was made from a model, and of a [`draft`].

mod actuators;
pub mod draft;
pub mod edit;
pub mod guesses;
mod links;
mod mechanism;
pub(crate) mod patterns;

use std::collections::BTreeMap;
use std::path::Path;

use assetbuild_model::{Base, Contacts, MjcfAttributes, Passthrough, Robot};

use assetbuild_recipe::Recipe;
use assetbuild_recipe::spelling::figures::Figures;
use assetbuild_recipe::spelling::text::{self, Entries, Item, list, literal, plain, text};

const SECTIONS: [&str; 15] = [
    "defaults",
    "parts",
    "links",
    "actuators",
    "joints",
    "loops",
    "tendons",
    "controls",
    "frames",
    "sensors",
    "groups",
    "poses",
    "self_collision",
    "simulation",
    "passthrough",
];

pub struct Style<'a> {
    /// A comment for the top.
    pub heading: &'a str,
    /// How the recipe is to name a file.
    pub spell: &'a dyn Fn(&Path) -> String,
    /// By part, a mass that its links' inertials imply, for a comment.
    pub offered_masses: &'a BTreeMap<usize, f64>,
    pub is_base_guessed: bool,
    pub figures: Figures,
}

pub fn yaml(recipe: &Recipe, style: &Style) -> String {
    let figures = style.figures;
    let robot = &recipe.robot;
    let mut base = mechanism::base(robot, figures);
    if style.is_base_guessed {
        base = noted(base, "A guess: the file does not say.");
    }
    let top = Entries::default()
        .with("version", plain(1))
        .with("name", text(&robot.name))
        .with("base", base)
        .and(links::sections(recipe, style))
        .and(mechanism::sections(robot, figures))
        .with("self_collision", self_collision(recipe))
        .with("simulation", simulation(robot, figures))
        .with("passthrough", passthrough(&robot.passthrough));
    let heading: String = style.heading.lines().map(|line| format!("# {line}\n")).collect();
    heading + &text::document(&top, &SECTIONS)
}

/// Puts a comment on the line above an item.
fn noted(item: Item, note: impl Into<String>) -> Item {
    Item::Noted(Box::new(item), note.into())
}

/// Lists the excluded pairs, less those that a build excludes by itself: links fixed together, and neighbours.
fn self_collision(recipe: &Recipe) -> Option<Item> {
    let tree = recipe.robot.tree();
    let infers = !recipe.robot.has_only_stated_exclusions;
    let mut excluded = Vec::new();
    for &[a, b] in &recipe.pair_rules.exclude {
        if tree.anchors[a] != tree.anchors[b] && (!infers || !tree.are_adjacent(a, b)) {
            excluded.push(list([a, b].map(|link| text(&recipe.robot.links[link].name))));
        }
    }
    let mut rules = Entries::default();
    if !infers {
        rules =
            rules.with("infer", noted(plain(false), "Remove this to exclude the links that overlap in a pose too."));
    }
    if !excluded.is_empty() {
        rules = rules.with("exclude", list(excluded));
    }
    rules.unless_empty()
}

fn simulation(robot: &Robot, figures: Figures) -> Option<Item> {
    let settings = &robot.simulation;
    Entries::default()
        .with("time_step", settings.time_step.map(|each| figures.number(each)))
        .with("integrator", settings.integrator.map(|integrator| plain(integrator.name())))
        .with("solver", settings.solver.map(|solver| plain(solver.name())))
        .with("iterations", settings.iterations.map(plain))
        .with("contacts", (settings.contacts != Contacts::default()).then(|| plain(settings.contacts.name())))
        .unless_empty()
}

fn attributes(attributes: &MjcfAttributes, value: fn(&str) -> Item) -> Option<Item> {
    let item = |text: &str| {
        if text.parse::<f64>().is_ok_and(|number| number.to_string() == text) { plain(text) } else { value(text) }
    };
    attributes.iter().map(|(name, text)| (name.clone(), item(text))).collect::<Entries>().unless_empty()
}

fn passthrough(given: &Passthrough) -> Option<Item> {
    let block = |text: &String| (!text.is_empty()).then(|| Item::Block(text.clone()));
    let mut entries = Entries::default();
    if !given.mjcf_replaces.is_empty() {
        let sections = list(given.mjcf_replaces.iter().map(|section| plain(section.name())));
        let note = "MJCF takes these sections from the text below, and not from the keys above.";
        entries = entries.with("mjcf_replaces", noted(sections, note));
    }
    entries
        .with("urdf", block(&given.urdf))
        .with("mjcf", block(&given.mjcf))
        .with("mjcf_attributes", attributes(&given.mjcf_attributes, literal))
        .with("mjcf_body_attributes", attributes(&given.mjcf_body_attributes, literal))
        .with("mjcf_base_attributes", attributes(&given.mjcf_base_attributes, literal))
        .unless_empty()
}

fn is_planar_base(robot: &Robot, link: usize) -> bool {
    robot.base == Base::Planar && link == robot.tree().root()
}
