//! The colours that carry a meaning.

use assetbuild_geometry::Color;

const fn rgb(hex: u32) -> Color {
    Color((hex << 8 | 0xff).to_be_bytes())
}

pub const XYZ: [Color; 3] = [rgb(0xe5484d), rgb(0x2fa84f), rgb(0x2f6fed)];
pub const JOINT: Color = rgb(0xd6249f);
pub const CENTER: [Color; 2] = [rgb(0x1c2128), rgb(0xffd52e)];
pub const INERTIA: Color = rgb(0x7c4dff);
pub const IMPOSSIBLE_INERTIA: Color = rgb(0xf01818);
/// Where colliders must be tight, and where they must be absent. The part shows through both.
pub const TIGHT: Color = Color([0xf5, 0x9e, 0x0b, 0x70]);
pub const CLEAR: Color = Color([0x10, 0xb9, 0x81, 0x70]);
/// A collider on a link that has no solid to measure it against.
pub const UNMEASURED: Color = rgb(0x8b929c);
pub const WHITE: Color = rgb(0xffffff);

/// Evenly spaced, from no standoff to the largest. It darkens throughout, so it reads without telling hues apart.
pub const SCALE: [Color; 5] = [rgb(0xdfe9ee), rgb(0xfdd66b), rgb(0xf78a35), rgb(0xd62f3e), rgb(0x6d0f5c)];

/// Hues a golden angle apart, so that neighbours differ.
pub fn distinct_color(index: usize) -> Color {
    let hue = (0.58 + 0.381_966 * index as f64).fract();
    let channel = |offset: f64| {
        let sector = (offset + 6.0 * hue) % 6.0;
        0.93 * (1.0 - 0.58 * sector.min(4.0 - sector).clamp(0.0, 1.0))
    };
    Color::from_fractions([channel(5.0), channel(3.0), channel(1.0), 1.0])
}
