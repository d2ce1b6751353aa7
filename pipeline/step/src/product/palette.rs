//! The surface colours of solids, shells and faces. A flaw here costs a colour, never the file.

use assetbuild_geometry::Color;
use rustc_hash::FxHashMap;

use crate::syntax::{File, Listed, Record, Value};

/// Colours by the offset of the record that they paint.
#[derive(Default)]
pub struct Palette(FxHashMap<u32, Color>);

impl Palette {
    pub fn read(file: &File) -> Self {
        let mut palette = Self::default();
        for overriding in [false, true] {
            for style in file.listed(Listed::Style).filter(|style| style.kind.starts_with(b"OVER") == overriding) {
                palette.0.extend(painted(style));
            }
        }
        palette
    }

    pub fn of(&self, record: Record) -> Option<Color> {
        self.0.get(&record.start).copied()
    }
}

fn members(list: Option<Value>) -> impl Iterator<Item = Record> {
    list.and_then(|list| list.list().ok()).into_iter().flatten().take(16).filter_map(|member| member.record().ok())
}

fn follow(record: Record, index: usize) -> Option<Record> {
    record.arg(index).ok()?.record().ok()
}

fn painted(style: Record) -> Option<(u32, Color)> {
    let assignments =
        members(style.arg(1).ok()).filter(|assignment| assignment.kind == b"PRESENTATION_STYLE_ASSIGNMENT");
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
    Some((follow(style, 2)?.start, Color::from_fractions([red, green, blue, opacity])))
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
