//! Finding elements, and naming their lines.

use std::collections::BTreeMap;

use assetbuild_geometry::DEEPEST_NESTING;
use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};

use crate::read::text::numbers;
use crate::{Error, Result};

pub fn parse(text: &str) -> Result<Document<'_>> {
    // roxmltree recurses, so the depth is checked first. Nodes nest within a few other elements.
    let (mut events, mut depth) = (quick_xml::Reader::from_str(text), 0);
    while let Ok(event) = events.read_event() {
        match event {
            Event::Start(_) if depth > DEEPEST_NESTING + 16 => {
                return Err(Error::beyond_limit(DEEPEST_NESTING, "levels of nesting"));
            }
            Event::DocType(declared) if declared.contains('[') => {
                return Err(Error::new("entities declared in a DOCTYPE are not supported"));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => break,
            _ => {}
        }
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start().trim_end_matches('\0'), options).map_err(|error| match error {
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            Error::truncated("it ends within an element").on_line(text.lines().count())
        }
        _ => Error::new(format!("this is not well-formed XML: {error}")).on_line(error.pos().row as usize),
    })
}

pub fn line(node: Node) -> usize {
    node.document().text_pos_at(node.range().start).row as usize
}

pub fn fault(node: Node, cause: impl Into<String>) -> Error {
    Error::new(cause).on_line(line(node))
}

pub fn children<'a, 'input>(node: Node<'a, 'input>, name: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

pub fn child<'a, 'input>(node: Node<'a, 'input>, name: &'static str) -> Option<Node<'a, 'input>> {
    children(node, name).next()
}

pub fn floats(node: Node) -> Result<Vec<f64>> {
    numbers(node.text().unwrap_or_default().as_bytes()).map_err(|error| error.on_line(line(node)))
}

/// Elements by tag and id. The tag is part of the key because exporters give a node and its mesh one id.
pub struct Ids<'a>(BTreeMap<(&'a str, &'a str), Node<'a, 'a>>);

impl<'a> Ids<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let named = |node: Node<'a, 'a>| Some(((node.tag_name().name(), node.attribute("id")?), node));
        Self(document.descendants().rev().filter_map(named).collect())
    }

    pub fn get(&self, tag: &'a str, url: &'a str) -> Option<Node<'a, 'a>> {
        self.0.get(&(tag, url.strip_prefix('#').unwrap_or(url))).copied()
    }

    /// The `tag` element that an attribute of `from` refers to.
    pub fn follow(&self, from: Node<'a, 'a>, attribute: &str, tag: &'a str) -> Result<Node<'a, 'a>> {
        let url = from.attribute(attribute).unwrap_or_default();
        self.get(tag, url)
            .ok_or_else(|| fault(from, format!("it refers to the {tag} \"{url}\", which is not in this file")))
    }
}
