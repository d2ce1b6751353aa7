//! A comparison as text and as Markdown.

use assetbuild_model::{counted, in_weight_units};
use assetbuild_stages::markdown;

use super::Model;
use crate::table::table_of_text;

/// So that a comment on a pull request stays within its limit.
const MOST_ROWS: usize = 150;
/// In characters. The JSON has it all.
const WIDEST_CELL: usize = 48;
const CHANGES: [&str; 5] = ["Of", "What", "Before", "After", "Change"];
const GRAVITY: [&str; 4] = ["Holding against gravity", "At rest, before", "At rest, after", "Largest change"];

fn headline(model: &Model) -> String {
    let mass = model.mass[1].or(model.mass[0]).map(in_weight_units).unwrap_or_default();
    match (model.status, model.comparison.files.len()) {
        ("changed", _) => counted(model.comparison.changes.len(), "change"),
        ("unchanged", 0) => "no change".into(),
        ("unchanged", files) => format!("no physical change, but a difference in {}", counted(files, "file")),
        (status, _) => format!("{status}, {mass}"),
    }
}

fn changes(model: &Model) -> impl Iterator<Item = [String; 5]> {
    model.comparison.changes.iter().map(|each| {
        let what = match each.property.as_deref().unwrap_or_default() {
            "inertia" => "principal moments".into(),
            "collider_digest" => "collision".into(),
            "center_of_mass" => "centre of mass".into(),
            other if other.starts_with("positions.") => other.replacen("positions.", "position of ", 1),
            other => other.replace(['_', '.'], " "),
        };
        let [before, after, change] = each.words.clone();
        [each.name.iter().fold(each.kind.clone(), |kind, name| format!("{kind} {name}")), what, before, after, change]
    })
}

fn gravity(model: &Model) -> impl Iterator<Item = [String; 4]> {
    model.comparison.gravity.iter().map(|each| {
        let ([before, after, change], note) = (each.words(), if each.shares_load { " (tree alone)" } else { "" });
        [format!("{}{note}", each.joint), before, after, change]
    })
}

fn shortened(cell: String) -> String {
    cell.char_indices().nth(WIDEST_CELL).map_or(cell.clone(), |(end, _)| format!("{}…", &cell[..end]))
}

pub fn text(model: &Model) -> String {
    let tables =
        [table_of_text(CHANGES, changes(model).map(|row| row.map(shortened))), table_of_text(GRAVITY, gravity(model))];
    let tables = tables.into_iter().filter(|table| table.lines().count() > 1);
    tables.fold(format!("{}: {}\n", model.name, headline(model)), |text, table| text + "\n" + &table)
}

pub fn markdown(model: &Model) -> String {
    let more = |rows: usize| match rows.saturating_sub(MOST_ROWS) {
        0 => String::new(),
        more => format!("\n… and {more} more, which `assetbuild diff` lists without `--markdown`.\n"),
    };
    [
        format!("### {}: {}\n", markdown::plain(&model.name), headline(model)),
        markdown::table(CHANGES, changes(model).take(MOST_ROWS)),
        more(model.comparison.changes.len()),
        markdown::table(GRAVITY, gravity(model).take(MOST_ROWS)),
        more(model.comparison.gravity.len()),
    ]
    .concat()
}
