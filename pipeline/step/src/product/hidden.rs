//! What a file marks as invisible. A flaw here leaves a body visible, and never costs the file.

use rustc_hash::FxHashSet;

use super::palette::context_of;
use crate::syntax::{File, Listed, Record};

/// The offsets of the items and representations that are hidden wherever they are placed.
pub fn hidden_records(file: &File) -> FxHashSet<u32> {
    let mut hidden = FxHashSet::default();
    for invisibility in file.listed(Listed::Invisibility) {
        for record in list_at(invisibility, 0) {
            if hidden.insert(record.start) && record.kind == b"PRESENTATION_LAYER_ASSIGNMENT" {
                hidden.extend(list_at(record, 2).map(|member| member.start));
            }
        }
    }
    if hidden.is_empty() {
        return hidden;
    }
    // Saved views give an item a style each, and hide it in some. It is hidden only if no style shows it.
    let mut with_hidden_style = FxHashSet::default();
    let mut with_shown_style = FxHashSet::default();
    for style in file.listed(Listed::Style) {
        let Ok(item) = style.arg(2).and_then(|item| item.record()) else { continue };
        if !hidden.contains(&style.start) {
            with_shown_style.insert(item.start);
        } else if context_of(style).is_empty() {
            with_hidden_style.insert(item.start);
        }
    }
    hidden.extend(with_hidden_style.difference(&with_shown_style));
    hidden
}

/// The readable records of a list.
pub fn list_at(record: Record, index: usize) -> impl Iterator<Item = Record> {
    record.arg(index).and_then(|list| list.list()).into_iter().flatten().filter_map(|member| member.record().ok())
}
