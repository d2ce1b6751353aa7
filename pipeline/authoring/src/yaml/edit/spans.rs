//! Where each node of a YAML text starts and ends.

use std::ops::Range;

use serde_saphyr::granit_parser::{Event, Parser, StructureStyle};

#[derive(Clone)]
pub struct Node {
    /// In bytes. It is empty for a value that was left out.
    pub range: Range<usize>,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Scalar(String),
    Alias,
    /// A mapping's keys and values follow each other in turn.
    Collection {
        is_map: bool,
        is_flow: bool,
        children: Vec<Node>,
    },
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar(text) => Some(text),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Self] {
        match &self.content {
            Content::Collection { children, .. } => children,
            _ => &[],
        }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.content, Content::Collection { is_map: true, .. })
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::Collection { is_map: false, .. })
    }

    pub fn is_flow(&self) -> bool {
        matches!(self.content, Content::Collection { is_flow: true, .. })
    }
}

/// The root of a text. The error is the parser's message.
pub fn parse(text: &str) -> Result<Node, String> {
    let mut open: Vec<Node> = Vec::new();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| error.to_string())?;
        let range = span.byte_range().unwrap_or_default();
        let collection = |is_map: bool, style: StructureStyle| Node {
            range: range.start..range.start,
            content: Content::Collection { is_map, is_flow: style == StructureStyle::Flow, children: Vec::new() },
        };
        let mut node = match event {
            Event::MappingStart { style, .. } => {
                open.push(collection(true, style));
                continue;
            }
            Event::SequenceStart { style, .. } => {
                open.push(collection(false, style));
                continue;
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                let Some(mut node) = open.pop() else { continue };
                node.range.end = if node.is_flow() { range.start + 1 } else { node.range.end };
                node
            }
            Event::Scalar { value, .. } => {
                let end = range.start + text[range.clone()].trim_end().len();
                Node { range: range.start..end, content: Content::Scalar(value.into_owned()) }
            }
            Event::Alias { .. } => Node { range, content: Content::Alias },
            _ => continue,
        };
        let Some(parent) = open.last_mut() else { return Ok(node) };
        // The parser places a value that was left out at whatever comes next.
        let is_left_out =
            matches!(node.text(), Some("" | "~")) && !["\"\"", "''", "~"].contains(&&text[node.range.clone()]);
        if is_left_out && let Some(key) = parent.children().last() {
            let after_colon =
                text[key.range.end..].find(':').map_or(key.range.end, |offset| key.range.end + offset + 1);
            node.range = after_colon..after_colon;
        }
        parent.range.end = node.range.end;
        if let Content::Collection { children, .. } = &mut parent.content {
            children.push(node);
        }
    }
    Err("the text is empty".to_owned())
}
