//! A first recipe for an assembly, with a mark on each guess.

use assetbuild_geometry::{Bounds, Round, Vec3};
use assetbuild_model::{Names, counted};
use assetbuild_recipe::Budget;
use assetbuild_recipe::assembly::pattern::OccurrenceTree;
use assetbuild_recipe::assembly::usual_forward;
use assetbuild_recipe::guesses::MARK;
use assetbuild_recipe::spelling::figures::Figures;
use assetbuild_recipe::spelling::text::{Entries, Item, document, list, plain, printable, text};
use assetbuild_recipe::survey::{Leaf, Survey, repeated, stem};

use super::{noted, patterns};

/// What CAD programs call a body that nobody has named.
const GENERIC_NAMES: [&str; 4] = ["body", "solid", "unnamed", ""];
/// A recipe cannot have these as the name of a link or a model.
const RESERVED_NAMES: [&str; 3] = ["", "scene", "world"];
/// In characters.
const LONGEST_NAME: usize = 40;
/// A draft allows so many hulls for each link, and no fewer than `FEWEST_HULLS` in all.
const HULLS_PER_LINK: usize = 6;
const FEWEST_HULLS: usize = 16;
/// Its probe is the largest of these, in millimetres, that is within `PROBE_SHARE` of the assembly's diagonal.
const PROBES: [f64; 7] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0];
const PROBE_SHARE: f64 = 0.03;

/// A bore or a shaft of a leaf, in that leaf's frame.
pub struct Axis {
    pub leaf: usize,
    pub round: Round,
}

/// A setting that the user gave, or that was guessed.
pub struct Chosen<T> {
    pub value: T,
    /// Why it was guessed so, if it was.
    pub guess: Option<String>,
}

pub struct PlannedJoint {
    /// Indices into [`Plan::links`].
    pub parent: usize,
    pub child: usize,
    pub axis: Axis,
}

/// All that a draft is to say.
pub struct Plan {
    pub name: String,
    /// The files, by their paths from the recipe.
    pub sources: Vec<String>,
    /// The name of the length unit, where some file has none.
    pub unit: Option<Chosen<String>>,
    pub up: Chosen<Vec3>,
    /// The leaves of each link, with the root first.
    pub links: Vec<Vec<usize>>,
    /// The leaves that are screws, nuts and the like.
    pub fasteners: Vec<usize>,
    pub joints: Vec<PlannedJoint>,
    /// The joints that would close loops, and the axes that got no joint. Both are offered in comments.
    pub closing: Vec<PlannedJoint>,
    pub other_axes: Vec<Axis>,
}

pub struct Written {
    pub text: String,
    /// The names that the plan's links and joints were given.
    pub links: Vec<String>,
    pub joints: Vec<String>,
    /// The number of marks.
    pub guesses: usize,
}

impl Axis {
    /// The round in the assembly's coordinates, pointing along the coordinate axis that it is nearest to.
    pub fn placed(&self, leaves: &[Leaf]) -> Round {
        let round = self.round.placed(&leaves[self.leaf].placement);
        Round { axis: round.axis * round.axis[round.axis.abs().max_position()].signum() + 0.0, ..round }
    }
}

/// Puts a mark above an item.
fn guessed(item: Item, reason: &str) -> Item {
    noted(item, format!("{MARK} {}", printable(reason)))
}

impl<T> Chosen<T> {
    fn marked(&self, item: Item) -> Item {
        match &self.guess {
            Some(reason) => guessed(item, reason),
            None => item,
        }
    }
}

fn one_or_list(all: &[String]) -> Item {
    if let [one] = all { text(one) } else { list(all.iter().map(|each| text(each))) }
}

/// The letters and digits of a name, of any script, in lower case and joined by `_`.
fn tidy(name: &str, fallback: &str) -> String {
    let lower = name.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
    let words: Vec<&str> =
        lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let tidied = words.join("_");
    if RESERVED_NAMES.contains(&tidied.as_str()) { fallback.into() } else { tidied }
}

/// Names each link after its largest solid, preferring those that the assembly has only once.
fn link_names(links: &[Vec<usize>], leaves: &[Leaf], names: &mut Names) -> Vec<String> {
    let is_repeated = repeated(leaves);
    let is_telling = |name: &&String| {
        !GENERIC_NAMES.contains(&tidy(name, "").trim_end_matches(|letter: char| !letter.is_alphabetic()))
    };
    let name = |own: &Vec<usize>| {
        let largest = own.iter().max_by_key(|&&leaf| (!is_repeated[leaf], leaves[leaf].solid().volume.to_bits()));
        let name = largest.and_then(|&leaf| leaves[leaf].path.iter().rfind(is_telling));
        names.unique(&tidy(stem(name.map_or("", String::as_str)), "link"))
    };
    links.iter().map(name).collect()
}

/// The rules for the solids that need other settings than the defaults.
fn part_rules(plan: &Plan, leaves: &[Leaf], tree: &OccurrenceTree) -> Vec<Item> {
    let has_solids = leaves.iter().any(|leaf| !leaf.solid().is_sheet());
    let mut open_bodies = Vec::new();
    let mut sheets = Vec::new();
    for (index, leaf) in leaves.iter().enumerate() {
        let body = leaf.solid();
        if body.is_open() && body.volume > 0.0 {
            open_bodies.push(index);
        } else if body.volume == 0.0 && (body.is_open() || !has_solids) {
            sheets.push(index);
        }
    }
    let mut rules = Vec::new();
    let mut add_rule = |chosen: &[usize], settings: Entries, reason: &str| {
        if !chosen.is_empty() {
            let select = Entries::default().with("select", one_or_list(&patterns::exactly(tree, chosen)));
            rules.push(guessed(select.and(settings).map(), reason));
        }
    };
    let steel = Entries::default().with("material", plain("steel")).with("collision", plain("none"));
    add_rule(&plan.fasteners, steel, "these are steel fasteners");
    add_rule(&open_bodies, Entries::default().with("fill", plain("hull")), "these are open, and weigh as their hulls");
    add_rule(&sheets, Entries::default().with("fill", plain("{shell: 1 mm}")), "these surfaces are sheets of 1 mm");
    rules
}

fn assembly(plan: &Plan, leaves: &[Leaf], tree: &OccurrenceTree) -> Item {
    let mut forward = Figures::TIDY.direction(usual_forward(plan.up.value));
    // The mark on a guessed `up` stands for both axes.
    if plan.up.guess.is_none() {
        forward = guessed(forward, "the way that it faces");
    }
    let rules = part_rules(plan, leaves, tree);
    Entries::default()
        .with("source", one_or_list(&plan.sources))
        .with("unit", plan.unit.as_ref().map(|unit| unit.marked(text(&unit.value))))
        .with("up", plan.up.marked(Figures::TIDY.direction(plan.up.value)))
        .with("forward", forward)
        .with("parts", if rules.is_empty() { None } else { Some(list(rules)) })
        .map()
}

fn defaults() -> Item {
    let material =
        guessed(plain("aluminium"), "the material. A link, or a rule under `parts`, can have its own, or a `mass`");
    Entries::default().with("material", material).map()
}

/// One budget of hulls for the whole robot, with a probe that suits its size.
fn collision(plan: &Plan, leaves: &[Leaf]) -> Item {
    let corners = |leaf: &Leaf| leaf.solid().bounds.corners().map(|corner| leaf.placement.transform_point3(corner));
    let size = Bounds::of(leaves.iter().flat_map(corners)).diagonal();
    let is_small_enough = |&millimetres: &f64| millimetres * 1e-3 <= PROBE_SHARE * size;
    let probe = PROBES.into_iter().rfind(is_small_enough);
    let max_shapes = (HULLS_PER_LINK * plan.links.len()).clamp(FEWEST_HULLS, Budget::MOST_SHAPES);
    let budget = Entries::default()
        .with("max_shapes", plain(max_shapes))
        .with("probe", probe.map(|millimetres| plain(format!("{millimetres} mm"))));
    noted(budget.map(), "The hulls of all links together, and the diameter of the smallest thing that will touch them.")
}

fn links_section(plan: &Plan, names: &[String], tree: &OccurrenceTree, leaf_count: usize) -> Item {
    if let [name] = names {
        let mut link = Entries::default().with("select", text("**")).map();
        if plan.links[0].len() > 1 {
            link = guessed(link, "no joint was found, so all moves as one");
        }
        return Entries::default().with(name, link).map();
    }
    let mut owners = vec![0; leaf_count];
    for (link, own) in plan.links.iter().enumerate() {
        for &leaf in own {
            owners[leaf] = link;
        }
    }
    let mut entries = Entries::default();
    for (link, patterns) in patterns::by_owner(tree, &owners) {
        let role = if link == 0 { " is the base, and" } else { "" };
        let reason = format!("`{}`{role} has {}", names[link], counted(plan.links[link].len(), "solid"));
        entries = entries
            .with(&names[link], guessed(Entries::default().with("select", one_or_list(&patterns)).map(), &reason));
    }
    entries.map()
}

fn hinge(joint: &PlannedJoint, link_names: &[String], leaves: &[Leaf]) -> Entries {
    // Beside `at`, the axis only chooses the sense.
    let nearest = Vec3::AXES[joint.axis.placed(leaves).axis.abs().max_position()];
    Entries::default()
        .with("type", plain("revolute"))
        .with("parent", text(&link_names[joint.parent]))
        .with("child", text(&link_names[joint.child]))
        .with("at", leaves[joint.axis.leaf].naming(&joint.axis.round))
        .with("axis", Figures::TIDY.direction(nearest))
}

/// The comments that end a draft.
fn offers(plan: &Plan, link_names: &[String], leaves: &[Leaf]) -> String {
    let mut text = String::new();
    if !plan.closing.is_empty() {
        text += "\n# These axes would close loops.\n# loops:\n";
    }
    for (number, joint) in (1..).zip(&plan.closing) {
        let line = hinge(joint, link_names, leaves).map().on_one_line().unwrap_or_default();
        text += &format!("#   loop_{number}: {line}\n");
    }
    if !plan.other_axes.is_empty() {
        text += "\n# Parts share these axes too, and `assetbuild inspect` lists more.\n";
    }
    for axis in &plan.other_axes {
        text += &format!("#   {}\n", leaves[axis.leaf].name_of(&axis.round));
    }
    text
}

pub fn write(plan: &Plan, Survey { leaves, .. }: &Survey) -> Written {
    let tree = OccurrenceTree::new(leaves);
    let mut names = Names::default();
    let links = link_names(&plan.links, leaves, &mut names);
    let mut joints = Vec::new();
    let mut joints_section = Entries::default();
    for joint in &plan.joints {
        let name = names.unique(&format!("{}_joint", links[joint.child]));
        let entries = hinge(joint, &links, leaves).with("range", plain("[-90 deg, 90 deg]"));
        let reason = format!("`{name}`, its sense and its range. Its zero is as the CAD was saved");
        joints_section = joints_section.with(&name, guessed(entries.map(), &reason));
        joints.push(name);
    }
    let top = Entries::default()
        .with("version", plain(1))
        .with("name", text(&tidy(&plan.name, "robot")))
        .with("base", guessed(plain("fixed"), "the base is fixed. A robot that walks or drives is `floating`"))
        .with("assembly", assembly(plan, leaves, &tree))
        .with("defaults", defaults())
        .with("collision", collision(plan, leaves))
        .with("links", links_section(plan, &links, &tree, leaves.len()))
        .with("joints", joints_section.unless_empty());

    let mut text =
        "# A draft. Each build warns of every guess, until you have checked it and deleted its comment.\n".to_owned();
    text += &document(&top, &["assembly", "defaults", "collision", "links", "joints"]);
    text += &offers(plan, &links, leaves);
    let guesses = text.lines().filter(|line| line.trim_start().starts_with(&format!("# {MARK}"))).count();
    Written { text, links, joints, guesses }
}
