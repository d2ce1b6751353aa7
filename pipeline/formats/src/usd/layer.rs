//! The text of a `.usda` layer.

use assetbuild_geometry::{Pose, Quat, Vec3};
use assetbuild_model::significant;

use crate::NOTICE;
use crate::text::{number, quoted, snapped, wxyz};

#[derive(Default)]
pub struct Layer {
    text: String,
    depth: usize,
    renamed: Vec<String>,
}

/// A prim's header.
#[derive(Default)]
pub struct Prim<'a> {
    pub kind: &'a str,
    /// An identifier.
    pub name: &'a str,
    /// The user's name for it, which is kept where it differs.
    pub shown: Option<&'a str>,
    pub schemas: &'a [&'a str],
    pub metadata: &'a [String],
}

impl Layer {
    pub fn stage(default_prim: &str) -> Self {
        let units = "    kilogramsPerUnit = 1\n    metersPerUnit = 1\n    upAxis = \"Z\"";
        Self {
            text: format!("#usda 1.0\n(\n    defaultPrim = \"{default_prim}\"\n    doc = \"{NOTICE}\"\n{units}\n)\n"),
            ..Self::default()
        }
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend(std::iter::repeat_n("    ", self.depth).chain([line.as_ref(), "\n"]));
    }

    pub fn prim(&mut self, prim: Prim, fill: impl FnOnce(&mut Self)) {
        if !self.text.is_empty() && !self.text.ends_with("{\n") {
            self.text.push('\n');
        }
        let mut metadata = prim.metadata.to_vec();
        if !prim.schemas.is_empty() {
            metadata.push(format!("prepend apiSchemas = {}", list(prim.schemas.iter().map(|schema| quoted(schema)))));
        }
        if let Some(shown) = prim.shown.filter(|&shown| shown != prim.name) {
            metadata.push(format!("displayName = {}", quoted(shown)));
            self.renamed.push(shown.to_owned());
        }
        self.line(format!("def {} \"{}\"{}", prim.kind, prim.name, if metadata.is_empty() { "" } else { " (" }));
        if !metadata.is_empty() {
            metadata.iter().for_each(|entry| self.line(format!("    {entry}")));
            self.line(")");
        }
        self.line("{");
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        self.line("}");
    }

    /// The user's own text. It is not indented, which would change a string of several lines.
    pub fn verbatim(&mut self, text: &str) {
        text.lines().for_each(|line| self.text.extend([line, "\n"]));
    }

    pub fn scope(&mut self, name: &str, fill: impl FnOnce(&mut Self)) {
        self.prim(Prim { kind: "Scope", name, ..Prim::default() }, fill);
    }

    pub fn transform(&mut self, pose: &Pose, scale: Option<Vec3>) {
        self.line(format!("double3 xformOp:translate = {}", tuple(snapped(pose.translation).map(number))));
        self.line(format!("quatd xformOp:orient = {}", tuple(wxyz(pose.rotation).map(number))));
        scale
            .into_iter()
            .for_each(|scale| self.line(format!("double3 xformOp:scale = {}", tuple(scale.to_array().map(number)))));
        let order = ["xformOp:translate", "xformOp:orient", "xformOp:scale"];
        let used = &order[..2 + usize::from(scale.is_some())];
        self.line(format!("uniform token[] xformOpOrder = {}", list(used.iter().map(|step| quoted(step)))));
    }

    pub fn renamed(&self) -> &[String] {
        &self.renamed
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// The shortest text that reads back as the nearest `float`.
pub fn float(value: f64) -> String {
    significant((value as f32).to_string().parse().unwrap_or(value), 9)
}

pub fn tuple<const N: usize>(entries: [String; N]) -> String {
    format!("({})", entries.join(", "))
}

pub fn list(entries: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", entries.into_iter().collect::<Vec<_>>().join(", "))
}

pub fn point(point: Vec3) -> String {
    tuple(snapped(point).map(float))
}

pub fn rotation(rotation: Quat) -> String {
    tuple(wxyz(rotation).map(float))
}

/// A mesh has millions of numbers, so these go into one string with no step between.
pub fn rows<const N: usize>(rows: impl Iterator<Item = [f32; N]>) -> String {
    let (mut text, mut digits) = (String::from("["), zmij::Buffer::new());
    for row in rows {
        for (column, value) in row.into_iter().enumerate() {
            text += if column > 0 {
                ", "
            } else if text.len() > 1 {
                "), ("
            } else {
                "("
            };
            let number = digits.format(value + 0.0);
            text += number.strip_suffix(".0").unwrap_or(number);
        }
    }
    let end = if text.len() > 1 { ")]" } else { "]" };
    text + end
}

pub fn integers(values: impl Iterator<Item = u32>) -> String {
    let (mut text, mut digits) = (String::from("["), itoa::Buffer::new());
    for value in values {
        text += if text.len() > 1 { ", " } else { "" };
        text += digits.format(value);
    }
    text + "]"
}
