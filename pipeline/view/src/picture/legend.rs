//! The scale of the error layer, in a picture's lower left corner, and the key to the links, in its upper left.

use std::ops::Range;

use assetbuild_geometry::Color;
use assetbuild_model::significant;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::light_of;
use super::paint::along_scale;
use crate::palette;

const INK: [u8; 3] = [28, 33, 40];
/// A picture gets the large font if both of its sides have this many pixels.
const LARGE_PICTURE: usize = 1400;
/// The bar is as long as this many letters.
const BAR_LETTERS: usize = 30;
/// The key leaves so many lines of the picture to the margins and the scale.
const SPARE_LINES: usize = 6;

/// A picture to write on. What does not fit is cut off.
pub struct Sheet<'a> {
    pixels: &'a mut [[u8; 3]],
    width: usize,
    height: usize,
    font: RasterHeight,
}

impl<'a> Sheet<'a> {
    pub fn new(pixels: &'a mut [[u8; 3]], [width, height]: [usize; 2]) -> Self {
        let font = if width.min(height) < LARGE_PICTURE { RasterHeight::Size16 } else { RasterHeight::Size32 };
        Self { pixels, width, height, font }
    }

    fn letter_width(&self) -> usize {
        get_raster_width(FontWeight::Regular, self.font)
    }

    fn blend(&mut self, [x, y]: [usize; 2], color: [u8; 3], opacity: u8) {
        if x < self.width && y < self.height {
            for (channel, new) in self.pixels[y * self.width + x].iter_mut().zip(color) {
                let mixed = u32::from(*channel) * u32::from(!opacity) + u32::from(new) * u32::from(opacity);
                *channel = (mixed / 255) as u8;
            }
        }
    }

    fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, Color([red, green, blue, _]): Color) {
        for y in rows {
            for x in columns.clone() {
                self.blend([x, y], [red, green, blue], u8::MAX);
            }
        }
    }

    /// The font has only ASCII, and any other letter is drawn as a question mark.
    fn write(&mut self, text: &str, [left, upper]: [usize; 2]) {
        for (index, character) in text.chars().enumerate() {
            let character = if character.is_ascii_graphic() || character == ' ' { character } else { '?' };
            let Some(glyph) = get_raster(character, FontWeight::Regular, self.font) else { continue };
            for (y, opacities) in (upper..).zip(glyph.raster()) {
                for (x, &opacity) in (left + index * self.letter_width()..).zip(*opacities) {
                    self.blend([x, y], INK, opacity);
                }
            }
        }
    }

    /// `top` is the standoff at the scale's end, in metres.
    pub fn draw_scale(&mut self, top: f64) {
        let line = self.font.val();
        let length = BAR_LETTERS * self.letter_width();
        // The scale has three lines of text, and a margin of one line to its left and below it.
        let left = line;
        let upper = self.height - 4 * line;
        let stops = palette::SCALE.map(light_of);
        for x in 0..length {
            let light = along_scale(&stops, x as f64 / (length - 1) as f64);
            let color = Color::from_linear(light.extend(1.0).to_array());
            self.fill(left + x..left + x + 1, upper + line * 5 / 4..upper + line * 15 / 8, color);
        }
        let [half, whole] = [0.5, 1.0].map(|share| significant(share * top * 1e3, 3));
        // Each label has its line, and its place along the bar in halves.
        for (text, row, halves) in [("Collision error, mm", 0, 0), ("0", 2, 0), (&half, 2, 1), (&whole, 2, 2)] {
            let start = left + length.saturating_sub(text.len() * self.letter_width()) * halves / 2;
            self.write(text, [start, upper + row * line]);
        }
    }

    /// Lists the links beside their colours, as far as there is room above the scale.
    pub fn draw_key(&mut self, links: &[(&str, Color)]) {
        let line = self.font.val();
        let room = (self.height / line).saturating_sub(SPARE_LINES);
        for (row, &(name, color)) in (1..).zip(links.iter().take(room)) {
            self.fill(line..line * 7 / 4, row * line + line / 8..row * line + line * 7 / 8, color);
            self.write(name, [2 * line, row * line]);
        }
        if links.len() > room {
            self.write(&format!("and {} more", links.len() - room), [line, (room + 1) * line]);
        }
    }
}
