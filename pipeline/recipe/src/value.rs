//! Typed reading of the tree. A value that is wrong reports itself and reads as `None`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use assetbuild_geometry::math::rotation_from_rpy;
use assetbuild_geometry::{Color, Pose, Vec3};
use assetbuild_model::{Diagnostic, Place};

use crate::units::{self, ANGLE, LENGTH, NUMBER, Quantity};
use crate::yaml::{Content, Document, Node};

pub struct Reader<'a> {
    document: &'a Document,
    diagnostics: RefCell<Vec<Diagnostic>>,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    node: &'a Node,
    /// The key that it stands under, or itself at the top.
    key: &'a Node,
    reader: &'a Reader<'a>,
}

/// A mapping with a fixed set of keys.
#[derive(Clone)]
pub struct Fields<'a> {
    pub owner: Value<'a>,
    entries: Vec<(String, Value<'a>)>,
    /// What unknown keys were taken to mean. Their absence is not reported as well.
    meant: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, diagnostics: RefCell::default() }
    }

    pub fn root(&'a self) -> Value<'a> {
        Value { node: &self.document.root, key: &self.document.root, reader: self }
    }

    /// A default or an actuator is read once for each use, and reported once.
    pub fn finish(&self) -> Vec<Diagnostic> {
        let mut diagnostics = self.diagnostics.take();
        diagnostics.sort_by(|a, b| (&a.place, a).cmp(&(&b.place, b)));
        diagnostics.dedup();
        diagnostics
    }
}

/// The likeliest of `known` for a misspelt word.
pub fn closest<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let word = word.to_lowercase();
    let likeness = |known: &str| match word.len() > 2 && known.starts_with(&word) {
        true => 0.7,
        false => strsim::normalized_damerau_levenshtein(&word, &known.to_lowercase()),
    };
    let scored = known.into_iter().map(|known| (likeness(known), known)).filter(|&(score, _)| score >= 0.6);
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, known)| known)
}

/// A remedy for a word that is none of `known`.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match closest(word, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "define it first".to_owned(),
        None => format!(
            "use one of: {}{}",
            known[..known.len().min(40)].join(", "),
            if known.len() > 40 { ", …" } else { "" }
        ),
    }
}

impl<'a> Value<'a> {
    pub fn place(self) -> Place {
        self.reader.document.place(self.node)
    }

    pub fn key(self) -> Self {
        Self { node: self.key, ..self }
    }

    pub fn recipe_path(self) -> &'a Path {
        &self.reader.document.path
    }

    pub fn report(self, diagnostic: Diagnostic) {
        // An empty value has no place of its own.
        let place = if self.is_null() { self.key().place() } else { self.place() };
        self.reader.diagnostics.borrow_mut().push(diagnostic.at(&place));
    }

    pub fn error(self, message: impl Into<String>, remedy: impl Into<String>) {
        self.report(Diagnostic::error(message, remedy));
    }

    pub fn fail<T>(self, message: impl Into<String>, remedy: impl Into<String>) -> Option<T> {
        self.error(message, remedy);
        None
    }

    pub fn is_null(self) -> bool {
        matches!(self.node.value, Content::Null)
    }

    pub fn is_map(self) -> bool {
        matches!(self.node.value, Content::Map(_))
    }

    pub fn is_list(self) -> bool {
        matches!(self.node.value, Content::List(_))
    }

    pub fn is(self, word: &str) -> bool {
        matches!(&self.node.value, Content::Text(text) if text == word)
    }

    /// A scalar as it was written, so that a link may be called `007`.
    fn written(self) -> Option<String> {
        match &self.node.value {
            Content::Text(text) => Some(text.clone()),
            Content::Number(_) | Content::Bool => {
                let place = self.place();
                Some(place.text.chars().skip(place.column - 1).take(place.length).collect())
            }
            _ => None,
        }
    }

    /// The key, for a message.
    pub fn label(self) -> String {
        self.key().written().map_or("the recipe".to_owned(), |key| format!("`{key}`"))
    }

    pub fn expected<T>(self, what: &str, example: &str) -> Option<T> {
        let found = match &self.node.value {
            Content::Null => "is empty".to_owned(),
            Content::List(items) => format!("is a list of {}", items.len()),
            Content::Map(_) => "is a mapping".to_owned(),
            _ => format!("is `{}`", self.written().unwrap_or_default()),
        };
        self.fail(format!("{} must be {what}, and {found}", self.label()), format!("write it like `{example}`"))
    }

    pub fn text(self) -> Option<String> {
        self.written().or_else(|| self.expected("text", "name"))
    }

    /// Text that every format can hold.
    pub fn name(self) -> Option<String> {
        let name = self.text()?;
        let is_unfit = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
        if name.trim().is_empty() || name.chars().any(is_unfit) || name.len() > 200 {
            return self
                .fail(format!("{name:?} cannot be a name"), "use 1 to 200 bytes of text with no control characters");
        }
        Some(name)
    }

    pub fn flag(self) -> Option<bool> {
        self.choice(&[("true", true), ("false", false)])
    }

    pub fn choice<T: Clone>(self, choices: &[(&str, T)]) -> Option<T> {
        let words: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        let word = self.written().or_else(|| self.expected(&format!("one of {}", words.join(", ")), words[0]))?;
        let chosen = choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1.clone());
        chosen.or_else(|| self.fail(format!("{} cannot be `{word}`", self.label()), suggestion(&word, &words)))
    }

    /// The entry of a table that this value names. `kind` says what the table holds.
    pub fn refer<'t, T>(self, table: &'t BTreeMap<String, T>, kind: &str) -> Option<&'t T> {
        let name = self.text()?;
        let known = || table.keys().map(String::as_str).collect::<Vec<_>>();
        table.get(&name).or_else(|| self.fail(format!("there is no {kind} `{name}`"), suggestion(&name, &known())))
    }

    pub fn quantity(self, quantity: &Quantity) -> Option<f64> {
        let parsed = match &self.node.value {
            Content::Number(number) => units::bounded(*number),
            Content::Text(text) => units::parse(text, quantity),
            _ => return self.expected(quantity.name, quantity.example),
        };
        parsed.map_err(|cause| self.error(format!("{}: {cause}", self.label()), quantity.remedy())).ok()
    }

    pub fn positive(self, quantity: &Quantity) -> Option<f64> {
        let value = self.quantity(quantity)?;
        if value >= 1e-30 { Some(value) } else { self.expected("above zero", quantity.example) }
    }

    pub fn non_negative(self, quantity: &Quantity) -> Option<f64> {
        let value = self.quantity(quantity)?;
        if value >= 0.0 { Some(value + 0.0) } else { self.expected("zero or more, never negative", quantity.example) }
    }

    /// From 0 to 1, or a percentage.
    pub fn fraction(self) -> Option<f64> {
        let value = self.quantity(&NUMBER)?;
        if (0.0..=1.0).contains(&value) { Some(value) } else { self.expected("from 0 to 1", "0.2` or `20%") }
    }

    pub fn count(self, least: usize, most: usize) -> Option<usize> {
        match self.node.value {
            Content::Number(n) if n.fract() == 0.0 && (least as f64..=most as f64).contains(&n) => Some(n as usize),
            _ => self.expected(&format!("a whole number from {least} to {most}"), &least.max(16).min(most).to_string()),
        }
    }

    pub fn list(self) -> Option<Vec<Self>> {
        match &self.node.value {
            Content::List(items) => Some(items.iter().map(|node| Self { node, ..self }).collect()),
            _ => self.expected("a list", "[a, b]"),
        }
    }

    pub fn array<const N: usize>(self, read: impl Fn(Self) -> Option<f64>) -> Option<[f64; N]> {
        match &self.node.value {
            Content::List(items) if items.len() == N => {
                let read: Vec<Option<f64>> = items.iter().map(|node| read(Self { node, ..self })).collect();
                read.into_iter().collect::<Option<Vec<f64>>>()?.try_into().ok()
            }
            _ => self.expected(&format!("a list of {N}"), &format!("[{}]", ["0", "0.5", "1", "1"][..N].join(", "))),
        }
    }

    pub fn vector(self, quantity: &Quantity) -> Option<Vec3> {
        self.array(|item| item.quantity(quantity)).map(Vec3::from_array)
    }

    /// A unit vector, from an axis's name or three numbers.
    pub fn direction(self) -> Option<Vec3> {
        if !self.is_list() {
            return self.choice(&units::AXES);
        }
        self.vector(&NUMBER)?
            .try_normalize()
            .or_else(|| self.fail("the axis has no length", "write it like `z` or `[0, 0, 1]`"))
    }

    pub fn color(self) -> Option<Color> {
        let channel = |item: Self| item.fraction();
        match &self.node.value {
            Content::List(items) if items.len() == 4 => self.array(channel).map(Color::from_fractions),
            Content::List(_) => {
                self.array(channel).map(|[red, green, blue]| Color::from_fractions([red, green, blue, 1.0]))
            }
            _ => (self.written().and_then(|hex| Color::from_hex(&hex)))
                .or_else(|| self.expected("a colour, in quotes if it starts with #", "\"#ff8800\"` or `[1, 0.5, 0]")),
        }
    }

    /// The entries of a mapping whose keys are names of the user's. An empty value has none.
    pub fn entries(self) -> Vec<(String, Self)> {
        let pairs = match &self.node.value {
            Content::Map(pairs) => pairs,
            Content::Null => return Vec::new(),
            _ => return self.expected("a mapping", "key: value").unwrap_or_default(),
        };
        let mut firsts: BTreeMap<String, usize> = BTreeMap::new();
        let entry = |(key, node): &'a (Node, Node)| {
            let value = Self { node, key, ..self };
            let name = value.key().name()?;
            if let Some(line) = firsts.get(&name) {
                let message = format!("the key `{name}` is a duplicate: it stands on line {line} too");
                return value.key().fail(message, "remove or rename one of the two");
            }
            firsts.insert(name.clone(), value.key().place().line);
            Some((name, value))
        };
        pairs.iter().filter_map(entry).collect()
    }

    /// `what` names the thing described, with its article.
    pub fn fields(self, what: &str, keys: &[&'static str]) -> Option<Fields<'a>> {
        if !self.is_map() && !self.is_null() {
            return self.expected("a mapping", &format!("{{{}: …}}", keys[0]));
        }
        let (entries, unknown): (Vec<_>, Vec<_>) =
            self.entries().into_iter().partition(|(key, _)| keys.contains(&&key[..]));
        for (key, value) in &unknown {
            value.key().error(format!("unknown key `{key}` in {what}"), suggestion(key, keys));
        }
        let meant = unknown.iter().filter_map(|(key, _)| closest(key, keys.iter().copied())).collect();
        Some(Fields { owner: self, entries, meant })
    }
}

impl<'a> Fields<'a> {
    pub fn empty(owner: Value<'a>) -> Self {
        Self { owner, entries: Vec::new(), meant: Vec::new() }
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().find(|(name, _)| name == key).map(|&(_, value)| value)
    }

    /// Whether the key is there, even misspelt.
    pub fn mentions(&self, key: &str) -> bool {
        self.get(key).is_some() || self.meant.contains(&key)
    }

    pub fn require(&self, key: &str, example: &str) -> Option<Value<'a>> {
        if !self.mentions(key) {
            let at = if self.owner.key().written().is_some()
                && self.owner.key().place().line + 1 >= self.owner.place().line
            {
                self.owner.key()
            } else {
                self.owner
            };
            at.error(format!("{} lacks `{key}`", self.owner.label()), format!("add it, like `{key}: {example}`"));
        }
        self.get(key)
    }

    /// Reports those of the keys that are there.
    pub fn forbid(&self, keys: &[&str], why: &str) {
        for (key, value) in keys.iter().filter_map(|key| Some((key, self.get(key)?))) {
            value.key().error(format!("`{key}` has no meaning {why}"), "remove it");
        }
    }

    /// The entries under a key, or none.
    pub fn section(&self, key: &str) -> Vec<(String, Value<'a>)> {
        self.get(key).map(Value::entries).unwrap_or_default()
    }

    /// These entries, then those of `defaults` that they lack.
    pub fn over(mut self, defaults: &Self) -> Self {
        self.entries.extend(defaults.entries.iter().cloned());
        self.meant.extend(&defaults.meant);
        self
    }

    /// From `xyz` and `rpy`.
    pub fn pose(&self) -> Pose {
        let vector = |key: &str, quantity| self.get(key).and_then(|value| value.vector(quantity)).unwrap_or_default();
        Pose::from_parts(vector("xyz", &LENGTH), rotation_from_rpy(vector("rpy", &ANGLE)))
    }
}
