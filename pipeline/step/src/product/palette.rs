//! The surface colours of solids, shells and faces. A flaw here costs a colour, never the file.

use assetbuild_geometry::Color;
use rustc_hash::FxHashMap;

use super::node::item_kind;
use crate::syntax::{File, Listed, Record, Value};

const BY_CONTEXT: &[u8] = b"PRESENTATION_STYLE_BY_CONTEXT";

/// Colours, by the offset of the record that they paint.
#[derive(Default)]
pub struct Palette {
    everywhere: FxHashMap<u32, Color>,
    /// Those that hold only for some occurrences, by the last record of their context.
    in_context: FxHashMap<u32, Vec<OccurrenceColor>>,
}

struct OccurrenceColor {
    /// The records that must all be among the marks of the occurrences above a body.
    context: Vec<u32>,
    /// The one body that it paints, or `None` for all.
    body: Option<u32>,
    color: Color,
}

impl Palette {
    pub fn read(file: &File) -> Self {
        let mut palette = Self::default();
        for overriding in [false, true] {
            for style in file.listed(Listed::Style).filter(|style| (style.kind != b"STYLED_ITEM") == overriding) {
                palette.add(style);
            }
        }
        palette
    }

    fn add(&mut self, style: Record) {
        let Some((target, color)) = painted(style) else { return };
        let context = context_of(style);
        let Some(&last) = context.last() else {
            self.everywhere.insert(target.start, color);
            return;
        };
        // One face keeps the colour that it has in every occurrence.
        if !target.kind.ends_with(b"FACE") {
            let body = item_kind(target).ok().flatten().map(|_| target.start);
            self.in_context.entry(last).or_default().push(OccurrenceColor { context, body, color });
        }
    }

    /// The colour of a body under the occurrences with these marks, from the top down. The longest context wins, and
    /// then the highest.
    pub fn of_occurrence(&self, body: Record, marks: &[u32]) -> Option<Color> {
        let candidates = marks.iter().rev().filter_map(|mark| self.in_context.get(mark)).flatten();
        let applies = |candidate: &&OccurrenceColor| {
            candidate.body.is_none_or(|only| only == body.start)
                && candidate.context.iter().all(|mark| marks.contains(mark))
        };
        candidates.filter(applies).max_by_key(|candidate| candidate.context.len()).map(|chosen| chosen.color)
    }

    pub fn of(&self, record: Record) -> Option<Color> {
        self.everywhere.get(&record.start).copied()
    }
}

fn members(list: Option<Value>) -> impl Iterator<Item = Record> {
    list.and_then(|list| list.list().ok()).into_iter().flatten().take(16).filter_map(|member| member.record().ok())
}

fn follow(record: Record, index: usize) -> Option<Record> {
    record.arg(index).ok()?.record().ok()
}

/// The records that limit a style to some occurrences. It is empty for a style that holds everywhere.
pub fn context_of(style: Record) -> Vec<u32> {
    if style.kind.starts_with(b"CONTEXT_DEPENDENT") {
        return members(style.arg(4).ok()).map(|record| record.start).collect();
    }
    let limited = members(style.arg(1).ok()).filter(|assignment| assignment.kind == BY_CONTEXT);
    limited.filter_map(|assignment| follow(assignment, 1)).map(|record| record.start).take(1).collect()
}

fn painted(style: Record) -> Option<(Record, Color)> {
    let assignments = members(style.arg(1).ok())
        .filter(|assignment| matches!(assignment.kind, b"PRESENTATION_STYLE_ASSIGNMENT" | BY_CONTEXT));
    let usages = assignments
        .flat_map(|assignment| members(assignment.arg(0).ok()))
        .filter(|usage| usage.kind == b"SURFACE_STYLE_USAGE");
    let (mut channels, mut opacity) = (None, 1.0);
    for element in usages.filter_map(|usage| follow(usage, 1)).flat_map(|side| members(side.arg(1).ok())) {
        if element.kind == b"SURFACE_STYLE_FILL_AREA" {
            channels = members(follow(element, 0)?.arg(1).ok()).find_map(|fill| rgb(follow(fill, 1)?)).or(channels);
        } else if element.kind.starts_with(b"SURFACE_STYLE_RENDERING") {
            channels = channels.or_else(|| rgb(follow(element, 1)?));
            let transparent =
                members(element.arg(2).ok()).find(|property| property.kind == b"SURFACE_STYLE_TRANSPARENT");
            opacity = transparent
                .and_then(|property| property.arg(0).ok()?.number().ok())
                .map_or(opacity, |share| 1.0 - share);
        }
    }
    let [red, green, blue] = channels?;
    Some((follow(style, 2)?, Color::from_fractions([red, green, blue, opacity])))
}

fn rgb(color: Record) -> Option<[f64; 3]> {
    if color.kind == b"COLOUR_RGB" {
        let [red, green, blue] = color.args_from(1).ok()?.map(|channel| channel.number().ok());
        return Some([red?, green?, blue?]);
    }
    const NAMES: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
    let bits = NAMES.iter().position(|name| color.name().eq_ignore_ascii_case(name))?;
    Some([1, 2, 4].map(|bit| f64::from(u8::from(bits & bit != 0))))
}
