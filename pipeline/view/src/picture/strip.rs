//! A few rows of the picture: what is nearest at each sample, outlined, blended and averaged into pixels.

use std::ops::Range;

use assetbuild_geometry::{Vec2, Vec3};

use super::SAMPLES;
use super::backdrop::Backdrop;
use super::paint::Drawn;
use super::raster::{cells, cover, weights};

/// In pixels.
const HEIGHT: usize = 8;
/// The cosine of the turn between neighbouring samples that gets an outline, and the share of light left on one.
const CREASE: f64 = 0.8;
const OUTLINE: f64 = 0.1;
/// A step in depth of this share gets an outline too.
const STEP: f64 = 0.004;

pub struct Strip {
    /// Of pixels.
    rows: Range<usize>,
    /// The items and triangles that reach into it, by pass: opaque parts, translucent ones, and the same of markers.
    passes: [Vec<[u32; 2]>; 4],
}

#[derive(Clone, Copy, Default)]
struct Sample {
    /// The reciprocal of the depth, or zero where nothing is.
    nearness: f64,
    owner: [u32; 2],
}

pub fn divide(drawn: &[Drawn], height: usize) -> Vec<Strip> {
    let strip = |top: usize| Strip { rows: top..height.min(top + HEIGHT), passes: Default::default() };
    let mut strips: Vec<Strip> = (0..height).step_by(HEIGHT).map(strip).collect();
    for (index, item) in (0..).zip(drawn) {
        let pass = 2 * usize::from(item.is_marker) + usize::from(item.opacity < 1.0);
        for triangle in 0..item.surface.shaded.mesh.triangles.len() as u32 {
            let [a, b, c] = item.corners(triangle).map(|vertex| item.projected[vertex]);
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            let rows = cells(low.y, high.y, &(0..height * SAMPLES + 1));
            // Only the inertia box of an absurd tensor reaches behind the camera.
            if low.z > 0.0 && !rows.is_empty() {
                let reached = rows.start.saturating_sub(1) / (HEIGHT * SAMPLES)..=(rows.end - 1) / (HEIGHT * SAMPLES);
                let strips = strips.iter_mut().take(reached.end() + 1).skip(*reached.start());
                strips.for_each(|strip| strip.passes[pass].push([index, triangle]));
            }
        }
    }
    strips
}

impl Strip {
    /// Its pixels by rows, in linear light.
    pub fn draw(&self, drawn: &[Drawn], backdrop: &Backdrop, width: usize) -> Vec<Vec3> {
        // Outlines look one sample down and to the right.
        let (rows, stride) = (self.rows.start * SAMPLES..self.rows.end * SAMPLES + 1, width * SAMPLES + 1);
        let middle = |cell: usize| (cell * SAMPLES) as f64 + SAMPLES as f64 / 2.0;
        let pixels = self.rows.clone().flat_map(|row| (0..width).map(move |column| (column, row)));
        let behind: Vec<Vec3> = pixels.map(|(x, y)| backdrop.at(Vec2::new(middle(x), middle(y)))).collect();
        let pixel_of = |index: usize| {
            let (column, row) = (index % stride / SAMPLES, index / stride / SAMPLES);
            (column < width && row < self.rows.len()).then_some(row * width + column)
        };
        let mut lights: Vec<Vec3> =
            (0..rows.len() * stride).map(|index| pixel_of(index).map_or(Vec3::ZERO, |pixel| behind[pixel])).collect();

        for passes in self.passes.chunks(2).filter(|passes| passes.iter().any(|pass| !pass.is_empty())) {
            let mut depths = vec![0.0; lights.len()];
            for triangles in passes.iter().filter(|pass| !pass.is_empty()) {
                let samples = nearest(triangles, drawn, &rows, stride, &mut depths);
                paint(&samples, drawn, rows.start, stride, &mut lights);
            }
        }
        let mut pixels = vec![Vec3::ZERO; behind.len()];
        for (pixel, light) in lights.into_iter().enumerate().filter_map(|(index, it)| Some((pixel_of(index)?, it))) {
            pixels[pixel] += light.min(Vec3::ONE) / (SAMPLES * SAMPLES) as f64;
        }
        pixels
    }
}

/// What lies before `depths` at each sample. Those are brought up to date.
fn nearest(
    triangles: &[[u32; 2]],
    drawn: &[Drawn],
    rows: &Range<usize>,
    stride: usize,
    depths: &mut [f64],
) -> Vec<Sample> {
    let mut samples = vec![Sample::default(); depths.len()];
    for &owner in triangles {
        let item = &drawn[owner[0] as usize];
        let corners = item.corners(owner[1]).map(|vertex| item.projected[vertex]);
        let (flat, nearnesses) = (corners.map(Vec3::truncate), Vec3::from_array(corners.map(|corner| corner.z)));
        cover(flat, stride, rows, |column, row| {
            let (index, nearness) = ((row - rows.start) * stride + column, weights(flat, column, row).dot(nearnesses));
            // Of faces in one plane the first stays, where rounding would mix them.
            if nearness > depths[index] * (1.0 + 1e-7) {
                (depths[index], samples[index]) = (nearness, Sample { nearness, owner });
            }
        });
    }
    samples
}

fn paint(samples: &[Sample], drawn: &[Drawn], top: usize, stride: usize, lights: &mut [Vec3]) {
    let shade = |(index, sample): (usize, &Sample)| {
        (sample.nearness > 0.0).then(|| {
            let (item, triangle) = (&drawn[sample.owner[0] as usize], sample.owner[1]);
            let flat = item.corners(triangle).map(|vertex| item.projected[vertex].truncate());
            item.shade(triangle, weights(flat, index % stride, top + index / stride))
        })
    };
    let shaded: Vec<Option<(Vec3, Vec3)>> = samples.iter().enumerate().map(shade).collect();
    for index in 0..samples.len() - stride {
        let Some((light, normal)) = shaded[index] else { continue };
        let (here, item) = (samples[index], &drawn[samples[index].owner[0] as usize]);
        let differs = |other: usize| {
            samples[other].owner != here.owner
                && shaded[other].is_some_and(|(_, theirs)| {
                    normal.dot(theirs) < CREASE || (samples[other].nearness / here.nearness - 1.0).abs() > STEP
                })
        };
        let is_outline = !item.is_marker && (differs(index + 1) || differs(index + stride));
        let light = if is_outline { light * OUTLINE } else { light };
        lights[index] = if item.opacity < 1.0 { blended(lights[index], light, item.opacity) } else { light };
    }
}

/// As a browser does it, in sRGB, which square roots come near.
fn blended(behind: Vec3, light: Vec3, opacity: f64) -> Vec3 {
    let encoded = behind.map(f64::sqrt).lerp(light.map(f64::sqrt), opacity);
    encoded * encoded
}
