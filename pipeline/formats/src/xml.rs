//! Indented XML, in which users' text stays text.

use std::borrow::Cow;

use crate::NOTICE;
use crate::text::{number, numbers};

pub type Attributes = Vec<(Cow<'static, str>, String)>;

/// Builds [`Attributes`] from values of any printable type.
#[macro_export]
macro_rules! attributes {
    ($($name:literal => $value:expr),* $(,)?) => { vec![$((std::borrow::Cow::<str>::Borrowed($name), $value.to_string())),*] };
}
pub use attributes;

/// An attribute for each of the figures that is not zero.
pub fn nonzero<const N: usize>(figures: [(&'static str, f64); N]) -> Attributes {
    figures.into_iter().filter(|&(_, value)| value != 0.0).map(|(name, value)| (name.into(), number(value))).collect()
}

/// An attribute that holds a range, or no attribute if there is no range.
pub fn ranged(name: &'static str, range: Option<[f64; 2]>) -> Attributes {
    match range {
        Some(range) => vec![(name.into(), numbers(range))],
        None => Vec::new(),
    }
}

/// Our attributes followed by the user's, which replace any of ours that have the same name.
pub fn overridden(mut ours: Attributes, given: &[(String, String)]) -> Attributes {
    ours.retain(|(name, _)| given.iter().all(|(other, _)| other != name));
    ours.extend(given.iter().map(|(name, value)| (name.clone().into(), value.clone())));
    ours
}

pub(crate) fn escaped(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| matches!(byte, b'&' | b'<' | b'>' | b'"')) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"))
}

/// An element whose end tag is still to be written.
struct OpenElement {
    tag: &'static str,
    /// The length of the text just after the start tag.
    content_start: usize,
}

/// XML text that is being written.
#[derive(Default)]
pub struct Xml {
    text: String,
    open: Vec<OpenElement>,
}

impl Xml {
    /// Starts a file, with the XML declaration and our notice.
    pub fn document() -> Self {
        Self { text: format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<!-- {NOTICE} -->\n"), open: Vec::new() }
    }

    pub fn open(&mut self, tag: &'static str, attributes: Attributes) {
        self.start(tag, attributes, ">\n");
        self.open.push(OpenElement { tag, content_start: self.text.len() });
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

    /// Adds the user's own XML, which is known to be well-formed.
    pub fn verbatim(&mut self, xml: &str) {
        for line in xml.lines() {
            self.text += &format!("{}{line}\n", self.indent());
        }
    }

    pub fn element(&mut self, tag: &'static str, attributes: Attributes, fill: impl FnOnce(&mut Self)) {
        self.open(tag, attributes);
        fill(self);
        self.close();
    }

    /// Writes an element round whatever `fill` writes, or no element if it writes nothing.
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

    /// Ends the innermost open element. If it has no content, its start tag becomes an empty-element tag.
    pub fn close(&mut self) {
        let Some(OpenElement { tag, content_start }) = self.open.pop() else { return };
        if self.text.len() > content_start {
            self.text += &format!("{}</{tag}>\n", self.indent());
        } else {
            self.text.replace_range(self.text.len() - ">\n".len().., "/>\n");
        }
    }

    /// Closes every open element, and returns the text.
    pub fn finish(mut self) -> String {
        while !self.open.is_empty() {
            self.close();
        }
        self.text
    }

    fn indent(&self) -> String {
        "  ".repeat(self.open.len())
    }

    fn start(&mut self, tag: &str, attributes: Attributes, ending: &str) {
        self.text.extend([&self.indent(), "<", tag]);
        for (name, value) in attributes {
            self.text.extend([" ", &name, "=\"", &escaped(&value), "\""]);
        }
        self.text += ending;
    }
}
