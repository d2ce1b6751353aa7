//! Indented XML, in which users' text stays text.

use crate::NOTICE;

pub type Attributes = Vec<(&'static str, String)>;

/// Builds [`Attributes`] from values of any printable type.
macro_rules! attributes {
    ($($name:literal => $value:expr),* $(,)?) => { vec![$(($name, $value.to_string())),*] };
}
pub(crate) use attributes;

#[derive(Default)]
pub struct Xml {
    text: String,
    open: Vec<&'static str>,
}

impl Xml {
    pub fn document() -> Self {
        Self { text: format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<!-- {NOTICE} -->\n"), open: Vec::new() }
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn open(&mut self, tag: &'static str, attributes: Attributes) {
        self.start(tag, attributes, ">\n");
        self.open.push(tag);
    }

    pub fn leaf(&mut self, tag: &'static str, attributes: Attributes) {
        self.start(tag, attributes, "/>\n");
    }

    pub fn number(&mut self, tag: &'static str, value: f64) {
        self.start(tag, Vec::new(), &format!(">{}</{tag}>\n", crate::text::number(value)));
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
        let Some(tag) = self.open.pop() else { return };
        let last_line = self.text.trim_end().rsplit('\n').next().unwrap_or_default().trim_start();
        let has_children = last_line.ends_with("/>") || last_line.contains("</");
        if has_children {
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
            let escaped = value.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
            self.text += &format!(" {name}=\"{escaped}\"");
        }
        self.text += ending;
    }
}
