//! Indented XML, in which users' text stays text.

use std::borrow::Cow;

use crate::NOTICE;
use crate::text::number;

pub type Attributes = Vec<(Cow<'static, str>, String)>;

/// Builds [`Attributes`] from values of any printable type.
#[macro_export]
macro_rules! attributes {
    ($($name:literal => $value:expr),* $(,)?) => { vec![$((std::borrow::Cow::<str>::Borrowed($name), $value.to_string())),*] };
}
pub use attributes;

/// Those of the figures that are not zero.
pub fn nonzero<const N: usize>(figures: [(&'static str, f64); N]) -> Attributes {
    figures.into_iter().filter(|&(_, value)| value != 0.0).map(|(name, value)| (name.into(), number(value))).collect()
}

/// An attribute, if there is a range for it.
pub fn ranged(name: &'static str, range: Option<[f64; 2]>) -> Attributes {
    range.into_iter().map(|range| (name.into(), crate::text::numbers(range))).collect()
}

/// `ours`, with the user's in place of any of the same name.
pub fn overridden(ours: Attributes, given: &[(String, String)]) -> Attributes {
    replaced(ours, given.iter().map(|(name, value)| (name.clone().into(), value.clone())).collect())
}

pub fn replaced(mut ours: Attributes, others: Attributes) -> Attributes {
    ours.retain(|(name, _)| others.iter().all(|(other, _)| other != name));
    [ours, others].concat()
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[derive(Default)]
pub struct Xml {
    text: String,
    /// Each with the length of the text after its start tag.
    open: Vec<(&'static str, usize)>,
}

impl Xml {
    pub fn document() -> Self {
        Self { text: format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<!-- {NOTICE} -->\n"), open: Vec::new() }
    }

    pub fn open(&mut self, tag: &'static str, attributes: Attributes) {
        self.start(tag, attributes, ">\n");
        self.open.push((tag, self.text.len()));
    }

    pub fn leaf(&mut self, tag: &'static str, attributes: Attributes) {
        self.start(tag, attributes, "/>\n");
    }

    pub fn number(&mut self, tag: &'static str, value: f64) {
        self.text(tag, Vec::new(), &number(value));
    }

    pub fn text(&mut self, tag: &'static str, attributes: Attributes, text: &str) {
        self.start(tag, attributes, &format!(">{}</{tag}>\n", escaped(text)));
    }

    /// The user's own XML, which is known to be well-formed.
    pub fn verbatim(&mut self, xml: &str) {
        xml.lines().for_each(|line| self.text += &format!("{}{line}\n", "  ".repeat(self.open.len())));
    }

    pub fn element(&mut self, tag: &'static str, attributes: Attributes, fill: impl FnOnce(&mut Self)) {
        self.open(tag, attributes);
        fill(self);
        self.close();
    }

    /// An element round whatever `fill` writes, or no element if it writes nothing.
    pub fn section(&mut self, tag: &'static str, fill: impl FnOnce(&mut Self)) {
        let before = self.text.len();
        self.open(tag, Vec::new());
        let opened = self.text.len();
        fill(self);
        let is_empty = self.text.len() == opened;
        self.close();
        if is_empty {
            self.text.truncate(before);
        }
    }

    pub fn close(&mut self) {
        let Some((tag, opened)) = self.open.pop() else { return };
        if self.text.len() > opened {
            self.text += &format!("{}</{tag}>\n", "  ".repeat(self.open.len()));
        } else {
            self.text.replace_range(self.text.len() - 2.., "/>\n");
        }
    }

    pub fn finish(mut self) -> String {
        (0..self.open.len()).for_each(|_| self.close());
        self.text
    }

    fn start(&mut self, tag: &str, attributes: Attributes, ending: &str) {
        self.text += &format!("{}<{tag}", "  ".repeat(self.open.len()));
        for (name, value) in attributes {
            self.text += &format!(" {name}=\"{}\"", escaped(&value));
        }
        self.text += ending;
    }
}
