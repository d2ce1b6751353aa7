//! Writes a layer as text.

use assetbuild_model::significant;

use super::decimal::{ROOM, write_decimal};
use super::layer::{Attribute, Layer, OptionalLayer, Prim, Type, Value};
use super::meshes::NORMAL_DECIMALS;
use crate::NOTICE;
use crate::text::{number, quoted};

/// The bytes of an array that are gathered on the stack before they join the text.
const BUFFER: usize = 4096;
/// The usual length of a mesh's number, by which the memory for the text is reserved in one piece.
const BYTES_PER_NUMBER: usize = 8;

pub fn write(layer: &Layer) -> Vec<u8> {
    let mut text = Text::default();
    let attributes = layer.top.with_descendants().into_iter().flat_map(|prim| &prim.attributes);
    let count = |each: &Attribute| if let Value::Fixed { integers, .. } = &each.value { integers.len() } else { 0 };
    text.bytes.reserve(BYTES_PER_NUMBER * attributes.map(count).sum::<usize>());

    text.line("#usda 1.0");
    text.block("(", ")", |text| {
        if !layer.custom_data.is_empty() {
            text.block("customLayerData = {", "}", |text| text.lines(&layer.custom_data));
        }
        text.line(format!("defaultPrim = {}", quoted(&layer.top.name)));
        text.line(format!("doc = {}", quoted(NOTICE)));
        text.lines(["kilogramsPerUnit = 1", "metersPerUnit = 1", "upAxis = \"Z\""]);
    });
    text.prim(&layer.top);
    text.bytes
}

/// A prim's attributes by themselves, as text to paste into another.
pub fn attributes(prim: &Prim) -> String {
    prim.attributes.iter().map(|attribute| format!("{}{}\n", head(attribute), assignment(attribute))).collect()
}

#[derive(Default)]
struct Text {
    bytes: Vec<u8>,
    depth: usize,
}

impl Text {
    fn put<const N: usize>(&mut self, pieces: [&str; N]) {
        for piece in pieces {
            self.bytes.extend_from_slice(piece.as_bytes());
        }
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.indent();
        self.put([line.as_ref(), "\n"]);
    }

    fn indent(&mut self) {
        for _ in 0..self.depth {
            self.bytes.extend_from_slice(b"    ");
        }
    }

    fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            self.line(line);
        }
    }

    fn block(&mut self, opening: impl AsRef<str>, closing: &str, fill: impl FnOnce(&mut Self)) {
        self.line(opening);
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        self.line(closing);
    }

    fn prim(&mut self, prim: &Prim) {
        if !self.bytes.ends_with(b"{\n") {
            self.bytes.push(b'\n');
        }
        let header = match prim.type_name {
            Some(type_name) => format!("def {type_name} {}", quoted(&prim.name)),
            None => format!("over {}", quoted(&prim.name)),
        };
        let metadata = metadata(prim);
        if metadata.is_empty() {
            self.line(header);
        } else {
            self.block(format!("{header} ("), ")", |text| text.lines(metadata));
        }
        self.block("{", "}", |text| {
            for attribute in &prim.attributes {
                text.attribute(attribute);
            }
            for option in &prim.options {
                text.variant_set(option);
            }
            for child in &prim.children {
                text.prim(child);
            }
            // The user's text is not indented, which would change a string of several lines.
            for line in prim.passthrough.lines() {
                text.put([line, "\n"]);
            }
        });
    }

    fn variant_set(&mut self, option: &OptionalLayer) {
        self.block(format!("variantSet {} = {{", quoted(option.name)), "}", |text| {
            text.line(format!("{} {{}}", quoted(OptionalLayer::OFF)));
            text.line(format!("{} (prepend payload = @{}@) {{}}", quoted(OptionalLayer::ON), option.file));
        });
    }

    fn attribute(&mut self, attribute: &Attribute) {
        self.indent();
        self.put([&head(attribute), &assignment(attribute)]);
        if let Value::Fixed { integers, decimals } = &attribute.value {
            self.fixed_array(integers, attribute.element.width(), *decimals);
        }
        if let Some(interpolation) = attribute.interpolation {
            self.put([" (interpolation = ", &quoted(interpolation), ")"]);
        }
        self.bytes.push(b'\n');
    }

    /// Writes the numbers of a mesh in place and without spaces, as tuples of `width` unless that is 1.
    fn fixed_array(&mut self, integers: &[i32], width: usize, decimals: usize) {
        // Most numbers are indices or coordinates, whose loops are much quicker when compiled for their own constants.
        match (width, decimals) {
            (1, 0) => self.rows(integers, 1, 0),
            (3, NORMAL_DECIMALS) => self.rows(integers, 3, NORMAL_DECIMALS),
            (3, _) => self.rows(integers, 3, decimals),
            _ => self.rows(integers, width, decimals),
        }
    }

    #[inline(always)]
    fn rows(&mut self, integers: &[i32], width: usize, decimals: usize) {
        self.bytes.push(b'[');
        let mut buffer = [0; BUFFER];
        let mut end = 0;
        for row in integers.chunks_exact(width) {
            if width > 1 {
                buffer[end] = b'(';
                end += 1;
            }
            for &value in row {
                end += write_decimal(&mut buffer[end..], value.into(), decimals);
            }
            if width > 1 {
                // The bracket takes the place of the last number's comma.
                buffer[end - 1..=end].copy_from_slice(b"),");
                end += 1;
            }
            if end + ROOM * (width + 1) > BUFFER {
                self.bytes.extend_from_slice(&buffer[..end]);
                end = 0;
            }
        }
        self.bytes.extend_from_slice(&buffer[..end]);
        self.bytes.pop_if(|last| *last == b',');
        self.bytes.push(b']');
    }
}

fn metadata(prim: &Prim) -> Vec<String> {
    let mut entries = Vec::new();
    if let Some(kind) = prim.kind {
        entries.push(format!("kind = {}", quoted(kind)));
    }
    if prim.is_instanceable {
        entries.push("instanceable = true".to_owned());
    }
    if let Some(reference) = &prim.reference {
        let path = reference.prim.as_ref().map_or(String::new(), |path| format!("<{path}>"));
        entries.push(format!("prepend references = @{}@{path}", reference.file));
    }
    if !prim.schemas.is_empty() {
        entries.push(format!("prepend apiSchemas = {}", list(prim.schemas.iter().map(|schema| quoted(schema)))));
    }
    if let Some(name) = &prim.display_name {
        entries.push(format!("displayName = {}", quoted(name)));
    }
    if !prim.options.is_empty() {
        entries.push(format!("prepend variantSets = {}", list(prim.options.iter().map(|each| quoted(each.name)))));
        entries.push("variants = {".to_owned());
        for option in &prim.options {
            entries.push(format!("    string {} = {}", option.name, quoted(OptionalLayer::OFF)));
        }
        entries.push("}".to_owned());
    }
    entries
}

fn head(attribute: &Attribute) -> String {
    let custom = if attribute.is_custom { "custom " } else { "" };
    let uniform = if attribute.is_uniform { "uniform " } else { "" };
    [custom, uniform, &attribute.type_name(), " ", &attribute.name].concat()
}

/// What follows an attribute's name, without the numbers of a mesh.
fn assignment(attribute: &Attribute) -> String {
    let element = attribute.element;
    let elements: Vec<String> = match &attribute.value {
        Value::None => return String::new(),
        Value::Fixed { .. } => return " = ".to_owned(),
        Value::Numbers(numbers) => numbers.chunks(element.width()).map(|row| tuple(element, row)).collect(),
        Value::Words(files) if element == Type::Asset => files.iter().map(|file| format!("@{file}@")).collect(),
        Value::Words(words) => words.iter().map(|word| quoted(word)).collect(),
        Value::Paths(paths) => paths.iter().map(|path| format!("<{path}>")).collect(),
    };
    let connects = matches!(attribute.value, Value::Paths(_)) && element != Type::Relationship;
    let value = if attribute.is_array || elements.len() != 1 { list(elements) } else { elements.concat() };
    [if connects { ".connect = " } else { " = " }, &value].concat()
}

/// One element of the given type. A lone number has no brackets.
pub fn tuple(element: Type, numbers: &[f64]) -> String {
    let is_exact = element.is_double() || matches!(element, Type::Int | Type::Uint);
    let texts: Vec<String> = numbers.iter().map(|&value| if is_exact { number(value) } else { float(value) }).collect();
    if texts.len() == 1 { texts.concat() } else { format!("({})", texts.join(", ")) }
}

/// The shortest text that reads back as the nearest `float`.
pub fn float(value: f64) -> String {
    significant((value as f32).to_string().parse().unwrap_or(value), 9)
}

fn list(entries: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(entries).join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_have_their_point_and_no_idle_zeros() {
        let mut text = Text::default();
        text.fixed_array(&[0, -5, 1000, 1234, -120, i32::MIN], 3, 3);
        text.fixed_array(&[0, 70], 1, 0);
        assert_eq!(text.bytes, b"[(0,-0.005,1),(1.234,-0.12,-2147483.648)][0,70]");
    }
}
