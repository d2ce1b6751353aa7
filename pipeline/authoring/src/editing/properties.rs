//! Gives parts, links or the whole robot a material, a mass, a wall, an infill or a role.

use std::collections::BTreeSet;

use assetbuild_model::{Diagnostic, counted};
use assetbuild_recipe::assembly::layout::Layout;
use assetbuild_recipe::spelling::text::{Entries, Item, text};

use super::Planner;
use super::action::{Property, Setting, Target};
use super::subjects::{typed, with_key};
use crate::yaml::edit::Step::{self, Index, Key};

/// The path of one of the assembly's rules.
pub(super) fn rule_path(rule: usize) -> [Step<'static>; 3] {
    [Key("assembly"), Key("parts"), Index(rule)]
}

impl Property {
    /// Its own key, and the others that would win over it or clash with it.
    fn rivals(self) -> &'static [&'static str] {
        match self {
            Self::Material => &["material", "density"],
            Self::Mass => &["mass", "mass_each"],
            Self::Wall => &["wall"],
            Self::Infill => &["infill"],
            Self::Role => &["role"],
        }
    }
}

impl Planner<'_> {
    /// An empty value removes the key.
    pub(super) fn set_property(
        &mut self,
        target: &Target,
        property: Property,
        value: &str,
    ) -> Result<String, Diagnostic> {
        let item = if value.trim().is_empty() { None } else { Some(typed(value)) };
        let subject = match target {
            Target::Defaults => {
                self.set_in(&[Key("defaults")], property, item.as_ref())?;
                "every part that states none".to_owned()
            }
            Target::Link(name) => {
                self.link(name)?;
                self.set_in(&[Key("links"), Key(name)], property, item.as_ref())?;
                format!("the link `{name}`")
            }
            Target::Parts(numbers) => self.set_on_parts(numbers, property, item.as_ref())?,
        };
        let key = property.name();
        Ok(match item {
            Some(_) => format!("Set the {key} of {subject} to {}", value.trim()),
            None => format!("Removed the {key} of {subject}"),
        })
    }

    /// Returns words for the parts.
    fn set_on_parts(
        &mut self,
        numbers: &[usize],
        property: Property,
        item: Option<&Item>,
    ) -> Result<String, Diagnostic> {
        let parts = self.parts(numbers)?;
        if let Some((layout, leaves)) = self.recipe.layout.as_deref().zip(Self::leaves(&parts)) {
            self.set_in_rule(layout, &leaves, property, item)?;
        } else if parts.iter().any(|part| part.leaf.is_some()) {
            let message = "some of these parts come from the assembly, and others do not";
            return Err(Diagnostic::error(message, "choose one kind at a time"));
        } else {
            let definitions = parts.iter().map(|&part| self.definition(part)).collect::<Result<BTreeSet<_>, _>>()?;
            if property == Property::Mass && parts.len() > 1 {
                return Err(Diagnostic::error("only the parts of an assembly can share a mass", "choose one part"));
            }
            for definition in definitions {
                let inertial = with_key(&definition.path(), "inertial");
                if self.document.has(&inertial) {
                    return Err(self.document.refusal(&inertial, "gives all of this part's mass properties"));
                }
                self.set_in(&definition.path(), property, item)?;
            }
        }
        let words =
            if let [only] = parts[..] { format!("`{}`", self.part_name(only)) } else { counted(parts.len(), "part") };
        // The keys of a part that is defined once hold for each place that it has.
        let defined = parts.iter().filter(|part| part.leaf.is_none());
        let defined: BTreeSet<usize> = defined.map(|part| part.placement.part).collect();
        let placed = self.recipe.links.iter().flat_map(|link| &link.parts);
        let places = placed.filter(|placed| defined.contains(&placed.part)).count();
        Ok(if places > parts.len() { format!("{words}, in all {places} places,") } else { words })
    }

    /// Uses the rule for just these leaves if no later one overrides it, and otherwise adds a rule.
    fn set_in_rule(
        &mut self,
        layout: &Layout,
        leaves: &BTreeSet<usize>,
        property: Property,
        item: Option<&Item>,
    ) -> Result<(), Diagnostic> {
        let states_it =
            |rule: usize| property.rivals().iter().any(|key| self.document.has(&with_key(&rule_path(rule), key)));
        let all = 0..layout.rules.len();
        let deciding = all.clone().rfind(|&rule| !layout.rules[rule].is_disjoint(leaves) && states_it(rule));
        let is_reusable = |&rule: &usize| layout.rules[rule] == *leaves && deciding.is_none_or(|other| other <= rule);
        let reusable = deciding.filter(is_reusable).or_else(|| all.clone().rfind(is_reusable));
        match (reusable, item) {
            (Some(rule), None) if self.document.keys(&rule_path(rule)).len() == 2 && deciding == Some(rule) => {
                self.document.remove(&rule_path(rule))?;
                self.remove_if_empty(&rule_path(rule)[..2])
            }
            (Some(rule), _) => self.set_in(&rule_path(rule), property, item),
            (None, None) => {
                let message = format!("no rule gives just these parts a {}", property.name());
                Err(Diagnostic::error(message, "choose the parts of the rule that does, or their link"))
            }
            (None, Some(item)) => {
                let select = self.rule_selecting(layout, leaves);
                let rule = Entries::default().with("select", select).with(property.name(), item.clone());
                self.document.append(&rule_path(0)[..2], &[rule.map()])
            }
        }
    }

    fn set_in(&mut self, owner: &[Step], property: Property, item: Option<&Item>) -> Result<(), Diagnostic> {
        let path = with_key(owner, property.name());
        match item {
            Some(item) => self.document.set(&path, item)?,
            None => self.document.remove(&path)?,
        }
        for rival in &property.rivals()[1..] {
            self.document.remove(&with_key(owner, rival))?;
        }
        self.document.remove_marks(|_, mark| mark.path == path)
    }

    pub(super) fn set_setting(&mut self, setting: Setting, value: &str) -> Result<String, Diagnostic> {
        let path = setting.path();
        if self.document.has(&path) && self.document.scalar(&path).is_none() {
            return Err(self.document.refusal(&path, "has more than its type"));
        }
        self.document.set(&path, &if value.starts_with('-') { axis_word(value) } else { text(value) })?;
        let forward = Setting::Forward.path();
        let is_along_up = |word: String| word.trim_start_matches('-') == value.trim_start_matches('-');
        if setting == Setting::Up && self.document.scalar(&forward).is_some_and(is_along_up) {
            self.document.remove(&forward)?;
        }
        self.document.remove_marks(|_, mark| mark.path == path)?;
        Ok(format!("Set `{}` to {value}", setting.name()))
    }
}

/// The name of an axis needs no quotes, though it starts with a minus.
fn axis_word(word: &str) -> Item {
    let known = assetbuild_recipe::units::AXES.iter().any(|(name, _)| *name == word);
    if known { Item::Plain(word.to_owned()) } else { text(word) }
}

impl Setting {
    pub(super) fn path(self) -> Vec<Step<'static>> {
        match self {
            Self::Base => vec![Key("base")],
            Self::Up | Self::Forward => vec![Key("assembly"), Key(self.name())],
        }
    }
}
