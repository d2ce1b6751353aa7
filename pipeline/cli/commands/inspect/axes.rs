//! The list of a file's axes.

use assetbuild_commands::inspect::{AxisEntry, FoundAxes};
use assetbuild_model::{counted, in_millimetres, significant};

/// No more axes are listed, unless all are asked for.
const MOST_SHOWN: usize = 10;

/// Lists the shared axes, or those of a part that is alone. With `lists_all`, it lists every one.
pub fn text(found: &FoundAxes, lists_all: bool) -> String {
    let all = found.shared_axes.len() + found.lone_axes.len();
    if all == 0 {
        return String::new();
    }
    let mut shown: Vec<&AxisEntry> = found.shared_axes.iter().collect();
    if lists_all || shown.is_empty() {
        shown.extend(&found.lone_axes);
    }
    if !lists_all {
        shown.truncate(MOST_SHOWN);
    }
    let bores = found.rounds.iter().filter(|round| round.is_bore).count();
    let mut text = format!(
        "\n{} and {}; axes that parts share: {}\n",
        counted(bores, "bore"),
        counted(found.rounds.len() - bores, "shaft"),
        found.shared_axes.len()
    );
    for axis in &shown {
        text += &describe(axis);
    }
    if shown.len() < all {
        text += &format!("\n--axes lists {} more\n", all - shown.len());
    }
    text
}

fn describe(axis: &AxisEntry) -> String {
    let point = triple(axis.point.map(|metres| metres * 1e3), 3);
    let mut text = format!("\n{}\n  through {point} mm, along {}\n", axis.at, triple(axis.axis, 5));
    for member in &axis.members {
        let sizes =
            member.rounds.iter().map(|round| format!("{} {}", round.kind(), in_millimetres(2.0 * round.radius)));
        text += &format!("  {}: {}", member.part, sizes.collect::<Vec<_>>().join(", "));
        // To a hundredth of a millimetre.
        let offset = (member.offset * 1e5).round() / 1e5;
        if offset > 0.0 {
            text += &format!("; {} off", in_millimetres(offset));
        }
        text += "\n";
    }
    text
}

pub fn triple(figures: [f64; 3], decimals: u32) -> String {
    let steps = f64::from(10u32.pow(decimals));
    format!("[{}]", figures.map(|figure| significant((figure * steps).round() / steps + 0.0, 10)).join(", "))
}
