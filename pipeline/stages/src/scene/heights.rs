//! Uneven ground: its height at any point of a section.

use assetbuild_geometry::math::{mixed, scattered};
use assetbuild_geometry::{Vec2, Vec3};
use assetbuild_model::Diagnostic;
use assetbuild_recipe::scene::{Picture, Rectangle};

use super::textures::decode;

/// Along one side of a section.
const MOST_CELLS: usize = 512;
const CELLS_IN_A_BUMP: usize = 8;

/// A lattice of heights that spans a section.
pub(super) struct Heights {
    size: Vec2,
    /// Along x and y. The rows run from -y to +y.
    points: [usize; 2],
    levels: Vec<f64>,
    is_rounded: bool,
    /// Of the mesh that stands for it.
    cells: [usize; 2],
}

impl Heights {
    /// Random heights half a wavelength apart. Both ends are at zero, to meet the sections there.
    pub fn bumps(size: Vec2, height: f64, wavelength: f64, seed: u64) -> Self {
        let steps = (2.0 * size / wavelength).round().max(Vec2::splat(2.0)).to_array().map(|steps| steps as usize);
        let level = |(row, column): (usize, usize)| match column % steps[0] {
            0 => 0.0,
            _ => height * scattered(mixed(seed ^ mixed(row as u64)) ^ column as u64),
        };
        let levels =
            (0..=steps[1]).flat_map(|row| (0..=steps[0]).map(move |column| (row, column))).map(level).collect();
        let cells = steps.map(|steps| steps * (CELLS_IN_A_BUMP / 2).min(MOST_CELLS / steps));
        Self { size, points: steps.map(|steps| steps + 1), levels, is_rounded: true, cells }
    }

    /// Black is at zero and white at `height`. The image is as seen from above, with +x to the right.
    pub fn of_image(
        size: Vec2,
        height: f64,
        picture: &Picture,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (points @ [columns, rows], levels) = decode(picture)?;
        if columns.min(rows) < 2 {
            return Err(
                Diagnostic::error("a height map has at least 2 by 2 pixels", "use a larger image").at(&picture.place)
            );
        }
        let cells = points.map(|points| (points - 1).min(MOST_CELLS));
        if columns.max(rows) > MOST_CELLS + 1 {
            let message =
                format!("this image of {columns} by {rows} pixels is sampled at {} by {}", cells[0] + 1, cells[1] + 1);
            warnings.push(
                Diagnostic::doubt("height-map-resampled", message, "scale it down, or split it into sections")
                    .at(&picture.place),
            );
        }
        let levels = levels.chunks(columns).rev().flatten().map(|level| level * height).collect();
        Ok(Self { size, points, levels, is_rounded: false, cells })
    }

    /// About the section's centre.
    fn at(&self, point: Vec2) -> f64 {
        let [(column, across), (row, along)] = [0, 1].map(|axis| {
            let steps = (self.points[axis] - 1) as f64;
            let place = ((point[axis] / self.size[axis] + 0.5) * steps).clamp(0.0, steps);
            let (start, share) = (place.floor().min(steps - 1.0), place - place.floor().min(steps - 1.0));
            (start as usize, if self.is_rounded { share * share * (3.0 - 2.0 * share) } else { share })
        });
        let [near, far] = [row, row + 1].map(|row| {
            let pair = &self.levels[row * self.points[0] + column..];
            pair[0] + across * (pair[1] - pair[0])
        });
        near + along * (far - near)
    }

    /// An even grid over part of the section, by rows from -y, and the length of a row.
    pub fn grid(&self, Rectangle { min, max }: Rectangle) -> (Vec<Vec3>, usize) {
        let [columns, rows] = [0, 1].map(|axis| {
            ((max - min)[axis] / self.size[axis] * self.cells[axis] as f64 - 1e-9).ceil().max(1.0) as usize
        });
        let point = |column: usize, row: usize| {
            let point = min + (max - min) * Vec2::new(column as f64 / columns as f64, row as f64 / rows as f64);
            point.extend((self.at(point) * 1e6).round() / 1e6)
        };
        ((0..=rows).flat_map(|row| (0..=columns).map(move |column| point(column, row))).collect(), columns + 1)
    }
}
