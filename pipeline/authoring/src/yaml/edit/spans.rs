//! Where each node of a YAML text starts and ends.

use std::ops::Range;

use serde_saphyr::granit_parser::{Event, Parser, StructureStyle};

#[derive(Clone)]
pub struct Node {
    /// In bytes. It is empty for a value that was left out.
    pub range: Range<usize>,
    pub content: Content,
    /// The number of its anchor, or 0 if it has none.
    pub anchor: usize,
}

#[derive(Clone)]
pub enum Content {
    Scalar(String),
    /// With the number of the anchor that it stands for.
    Alias(usize),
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

    /// The keys of a mapping, each with its value.
    pub fn entries(&self) -> &[[Self; 2]] {
        if self.is_map() { self.children().as_chunks().0 } else { &[] }
    }

    /// The first that passes a test, of this node and all those within it.
    pub fn search(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) { Some(self) } else { self.children().iter().find_map(|child| child.search(test)) }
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
        let collection = |is_map: bool, style: StructureStyle, anchor: usize| Node {
            anchor,
            range: range.start..range.start,
            content: Content::Collection { is_map, is_flow: style == StructureStyle::Flow, children: Vec::new() },
        };
        let mut node = match event {
            Event::MappingStart { style, anchor_id, .. } => {
                open.push(collection(true, style, anchor_id));
                continue;
            }
            Event::SequenceStart { style, anchor_id, .. } => {
                open.push(collection(false, style, anchor_id));
                continue;
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                let Some(mut node) = open.pop() else { continue };
                node.range.end = if node.is_flow() { range.start + 1 } else { node.range.end };
                node
            }
            Event::Scalar { value, anchor_id, .. } => {
                let end = range.start + text[range.clone()].trim_end().len();
                Node { range: range.start..end, content: Content::Scalar(value.into_owned()), anchor: anchor_id }
            }
            Event::Alias { anchor_id, .. } => Node { range, content: Content::Alias(anchor_id), anchor: 0 },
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
