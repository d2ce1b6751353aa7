//! A scene as a PNG, with no GPU. Strips of rows are drawn apart, so the bytes are the same at any thread count.

mod backdrop;
mod camera;
mod legend;
mod paint;
mod raster;
mod strip;
mod texture;

use std::ops::RangeInclusive;

use assetbuild_geometry::{Color, Vec3};
use rayon::prelude::*;

use crate::view::Floor;
use crate::{Item, Layer, Scene, View};
use backdrop::Backdrop;
use camera::Camera;
use legend::Sheet;
use paint::Drawn;
use texture::Texture;

/// The widths and heights that a picture may have, in pixels.
pub const SIDES: RangeInclusive<usize> = 64..=4096;
/// A pixel is the mean of this many samples along each of its sides.
const SAMPLES: usize = 3;
/// The opacity of hulls that are shown with the visuals.
const HULL_OPACITY: f64 = 0.55;

/// Draws a scene as the bytes of a PNG file. `size` is the width and the height, each within [`SIDES`].
pub fn png(scene: &Scene, view: &View, positions: &[f64], size: [usize; 2]) -> Vec<u8> {
    let poses = scene.robot.tree().link_poses(positions);
    let [width, height] = size;
    let shows = |layer: Layer| view.layers.iter().any(|shown| *shown == layer || shown.source() == layer);
    // The error is painted on the hulls, so it takes their place.
    let is_shown = |item: &&Item| shows(item.layer) && !(item.layer == Layer::Hulls && shows(Layer::Error));
    let items: Vec<&Item> = scene.items.iter().filter(is_shown).collect();
    let points = |item: &Item| scene.points(item, &poses[item.link]);

    // Markers do not count unless they are alone, so that pictures with and without them line up.
    let bounds = scene.bounds(&poses);
    let is_solid = |item: &&Item| !item.layer.is_marker() && !scene.backdrop.contains(&item.link);
    let mut framed: Vec<Vec3> = scene.items.iter().filter(is_solid).flat_map(points).collect();
    if framed.is_empty() {
        framed.extend(bounds.corners());
    }
    let camera = Camera::framing(&framed, view, size.map(|side| side * SAMPLES));

    let textures: Vec<Option<Texture>> = scene.images.par_iter().map(Texture::decode).collect();
    let draw = |&item: &&Item| {
        let opacity = if item.layer == Layer::Hulls && shows(Layer::Visuals) { HULL_OPACITY } else { 1.0 };
        let drawn = Drawn::new(scene, item, &poses[item.link], opacity, &camera, &textures);
        if item.layer == Layer::Visuals && shows(Layer::Links) { drawn.painted(scene.link_color(item)) } else { drawn }
    };
    let drawn: Vec<Drawn> = items.par_iter().map(draw).collect();
    let backdrop = Backdrop::new(Floor::under(bounds), &drawn, &camera);
    let encode = |light: Vec3| {
        let Color([red, green, blue, _]) = Color::from_linear(light.extend(1.0).to_array());
        [red, green, blue]
    };
    let mut pixels: Vec<[u8; 3]> = strip::divide(&drawn, height)
        .into_par_iter()
        .flat_map_iter(|strip| strip.draw(&drawn, &backdrop, width).into_iter().map(encode))
        .collect();
    if shows(Layer::Error)
        && let Some(top) = scene.scale_top()
    {
        Sheet::new(&mut pixels, size).draw_scale(top);
    }
    if shows(Layer::Links) {
        Sheet::new(&mut pixels, size).draw_key(&scene.link_key());
    }

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels.as_flattened()));
    written.expect("the pixels are as many as the size says");
    bytes
}

/// A colour in linear light.
fn light_of(color: Color) -> Vec3 {
    Vec3::from_slice(&color.linear())
}
