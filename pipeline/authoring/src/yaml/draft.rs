//! A first recipe for an assembly, with a mark on each guess.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::{Bounds, Vec3};
use assetbuild_model::Product;
use assetbuild_recipe::Budget;
use assetbuild_recipe::assembly::pattern::OccurrenceTree;
use assetbuild_recipe::assembly::twins;
use assetbuild_recipe::spelling::figures::Figures;
use assetbuild_recipe::spelling::text::{Entries, Item, document, list, plain, text};
use assetbuild_recipe::survey::Leaf;

use super::guesses::{Guess, Speller, one_or_list};
use super::noted;
use super::patterns::{self, Selections};
use crate::drafting::evidence::{Confidence, Reason};
use crate::drafting::plan::{Plan, PlanNames};

/// A draft allows so many hulls for each link, and no fewer than `FEWEST_HULLS` in all.
const HULLS_PER_LINK: usize = 6;
const FEWEST_HULLS: usize = 16;
/// Its probe is the largest of these, in millimetres, that is within `PROBE_SHARE` of the assembly's diagonal.
const PROBES: [f64; 7] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0];
const PROBE_SHARE: f64 = 0.03;

const PREFACE: &str = "\
# A draft. Each build warns of every guess, until you have checked it and deleted its comment.
# If a link has the wrong parts, say what is right under `assembly`, and have `init` update this recipe:
#   corrections: [{together: [PART, PART]}, {apart: [PART, PART]}, {base: PART}]
";

/// The length unit of the files that state none.
pub struct Unit {
    pub name: String,
    /// Why it was guessed so, if it was.
    pub reason: Option<Reason>,
}

/// What a draft says beside its plan.
pub struct Heading {
    pub name: String,
    /// The files, by their paths from the recipe.
    pub sources: Vec<String>,
    pub unit: Option<Unit>,
}

pub struct Written {
    pub text: String,
    /// One for each mark, the doubtful first.
    pub guesses: Vec<Guess>,
    /// The line that places each joint, and then each loop.
    pub places: Vec<String>,
}

/// The rules for the solids that need other settings than the defaults.
fn part_rules(speller: &mut Speller) -> Vec<Item> {
    let Speller { plan, leaves, tree, .. } = *speller;
    let has_solids = leaves.iter().any(|leaf| !leaf.solid().is_sheet());
    let chosen = |test: &dyn Fn(usize) -> bool| {
        patterns::exactly(tree, &Vec::from_iter((0..leaves.len()).filter(|&leaf| test(leaf))))
    };
    let fasteners = chosen(&|leaf| plan.is_fastener[leaf]);
    let open_bodies = chosen(&|leaf| leaves[leaf].solid().is_open() && leaves[leaf].solid().volume > 0.0);
    let sheets = chosen(&|leaf| leaves[leaf].solid().volume == 0.0 && (leaves[leaf].solid().is_open() || !has_solids));
    let mut servos: BTreeMap<&str, (Product, Vec<String>)> = BTreeMap::new();
    for servo in &plan.servos {
        servos
            .entry(servo.product.name())
            .or_insert((servo.product, Vec::new()))
            .1
            .push(tree.lasting_address(&servo.path));
    }

    let mut rules = Vec::new();
    let mut add_rule = |patterns: &[String], settings: &[(&str, &str)], subject: &str, reason: Reason| {
        if !patterns.is_empty() {
            let mut entries = Entries::default().with("select", one_or_list(patterns));
            for (key, value) in settings {
                entries = entries.with(key, plain(value));
            }
            rules.push(speller.marked(entries.map(), subject, &reason));
        }
    };
    let steel = [("attach", "touching"), ("material", "steel"), ("collision", "none")];
    add_rule(&fasteners, &steel, "the fasteners", Reason::new(Confidence::Likely, "by their names or shapes"));
    for (name, (product, patterns)) in servos {
        let sheet = product.datasheet();
        let reason = Reason::new(Confidence::Likely, format!("by name, each is a {} {}", sheet.maker, sheet.model));
        add_rule(&patterns, &[("mass_each", name)], "the servos", reason);
    }
    let reason = Reason::new(Confidence::Doubtful, "they enclose nothing, so they weigh as their hulls");
    add_rule(&open_bodies, &[("fill", "hull")], "the open meshes", reason);
    let reason = Reason::new(Confidence::Doubtful, "they have no thickness, so they weigh as sheets of 1 mm");
    add_rule(&sheets, &[("fill", "{shell: 1 mm}")], "the surfaces", reason);
    rules
}

fn assembly(heading: &Heading, selections: &Selections, speller: &mut Speller) -> Item {
    let stance = &speller.plan.stance;
    let unit = heading.unit.as_ref().map(|unit| match &unit.reason {
        Some(reason) => speller.marked(text(&unit.name), "the unit", reason),
        None => text(&unit.name),
    });
    let up = speller.marked(Figures::TIDY.direction(stance.up), "`up` and `forward`", &stance.axes_reason);
    let origin = if stance.origin == Vec3::ZERO { None } else { Some(Figures::TIDY.point(stance.origin)) };
    let rules = part_rules(speller);
    let mechanism = &speller.plan.mechanism;
    let with_features = mechanism.joints.iter().chain(&mechanism.loops).filter_map(|joint| joint.seat.leaf()).collect();
    let twins = twins::unplaced(speller.tree, speller.leaves, &selections.selectors, &with_features, &BTreeSet::new());
    let twins = twins
        .unless_empty()
        .map(|twins| noted(twins, "Parts of one name are numbered by these places, whatever their order in the file."));
    Entries::default()
        .with("source", one_or_list(&heading.sources))
        .with("unit", unit)
        .with("up", up)
        .with("forward", Figures::TIDY.direction(stance.forward))
        .with("origin", origin)
        .with("parts", if rules.is_empty() { None } else { Some(list(rules)) })
        .with("twins", twins)
        .map()
}

/// One budget of hulls for the whole robot, with a probe that suits its size.
fn collision(plan: &Plan, leaves: &[Leaf]) -> Item {
    let corners = |leaf: &Leaf| leaf.solid().bounds.corners().map(|corner| leaf.placement.transform_point3(corner));
    let size = Bounds::of(leaves.iter().flat_map(corners)).diagonal();
    let is_small_enough = |&millimetres: &f64| millimetres * 1e-3 <= PROBE_SHARE * size;
    let probe = PROBES.into_iter().rfind(is_small_enough);
    let max_shapes = (HULLS_PER_LINK * plan.mechanism.links.len()).clamp(FEWEST_HULLS, Budget::MOST_SHAPES);
    let budget = Entries::default()
        .with("max_shapes", plain(max_shapes))
        .with("probe", probe.map(|millimetres| plain(format!("{millimetres} mm"))));
    noted(budget.map(), "The hulls of all links together, and the diameter of the smallest thing that will touch them.")
}

/// The comments that end a draft.
fn offers(speller: &Speller) -> String {
    let mut text = String::new();
    if !speller.plan.other_axes.is_empty() {
        text += "\n# Parts share these axes too, and `assetbuild inspect` lists more.\n";
    }
    for axis in &speller.plan.other_axes {
        let leaf = &speller.leaves[axis.leaf];
        let at = leaf.naming(&axis.round, &speller.tree.lasting_address(&leaf.path));
        text += &format!("#   at: {}\n", at.on_one_line().unwrap_or_default());
    }
    text
}

pub fn write(heading: &Heading, plan: &Plan, names: &PlanNames, leaves: &[Leaf], tree: &OccurrenceTree) -> Written {
    let mut speller = Speller { plan, names, leaves, tree, guesses: Vec::new() };
    let selections = patterns::by_link(tree, &plan.mechanism.links, &plan.is_fastener);
    let base = plain(if plan.stance.is_floating { "floating" } else { "fixed" });
    let base = speller.marked(base, "the base", &plan.stance.base_reason);
    let assembly = assembly(heading, &selections, &mut speller);
    let mut section = |names: &[String], item: &dyn Fn(&mut Speller, usize) -> Item| -> Entries {
        names.iter().enumerate().map(|(index, name)| (name.clone(), item(&mut speller, index))).collect()
    };
    let links = section(&names.links, &|speller, link| speller.link(link, &selections.patterns[link]));
    let joints = section(&names.joints, &|speller, joint| speller.joint(joint));
    let loops = section(&names.loops, &|speller, joint| speller.closing(joint));
    let reason = "CAD does not say. A link, or a rule under `parts`, can have its own, or a `mass`";
    let material = speller.marked(plain("aluminium"), "the material", &Reason::new(Confidence::Doubtful, reason));
    let top = Entries::default()
        .with("version", plain(1))
        .with("name", text(&heading.name))
        .with("base", base)
        .with("assembly", assembly)
        .with("defaults", Entries::default().with("material", material).map())
        .with("collision", collision(plan, leaves))
        .with("links", links.map())
        .with("joints", joints.unless_empty())
        .with("loops", loops.unless_empty());

    let sections = ["assembly", "defaults", "collision", "links", "joints", "loops"];
    let text = PREFACE.to_owned() + &document(&top, &sections) + &offers(&speller);
    speller.guesses.sort_by_key(|guess| guess.confidence);
    let places = plan.mechanism.joints.iter().chain(&plan.mechanism.loops).map(|joint| speller.place(joint));
    let places = places.map(|(key, place)| format!("{key}: {}", place.on_one_line().unwrap_or_default())).collect();
    Written { text, guesses: speller.guesses, places }
}
