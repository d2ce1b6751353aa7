//! An item as the camera sees it, and the light that comes from a point on it.

use assetbuild_geometry::math::{Vec4, affine};
use assetbuild_geometry::{Color, Mat3, Pose, Vec2, Vec3};

use super::camera::Camera;
use super::light_of;
use super::texture::Texture;
use crate::{Item, Layer, Scene, Surface, palette};

/// Directions in the camera's frame, and strengths. `viewer/src/stage.ts` has the same lights.
const LAMPS: [(Vec3, f64); 2] = [(Vec3::new(-0.42, 0.6, 0.68), 0.62), (Vec3::new(0.8, -0.1, 0.59), 0.2)];
/// What a face gets that looks straight down, and straight up.
const AMBIENT: [f64; 2] = [0.2, 0.5];
/// Colliders often lie flat on the visuals, and win by this share of the depth.
const COLLIDER_BIAS: f64 = 1e-4;
/// The first lamp gives a highlight of this strength. Its cosine is squared this many times, which narrows it.
const GLINT: f64 = 0.07;
const GLINT_SQUARINGS: usize = 5;

pub struct Drawn<'a> {
    pub surface: &'a Surface,
    pub is_marker: bool,
    pub opacity: f64,
    /// By vertex: in the world, and as [`Camera::project`] gives it.
    pub points: Vec<Vec3>,
    pub projected: Vec<Vec3>,
    turn: Mat3,
    color: Vec3,
    texture: Option<&'a Texture>,
    scale: Option<(f64, [Vec3; 5])>,
    camera: &'a Camera,
}

impl<'a> Drawn<'a> {
    pub fn new(
        scene: &'a Scene,
        item: &Item,
        pose: &Pose,
        opacity: f64,
        camera: &'a Camera,
        textures: &'a [Option<Texture>],
    ) -> Self {
        let surface = &scene.surfaces[item.surface];
        let points: Vec<Vec3> = scene.points(item, pose).collect();
        let bias = if matches!(item.layer, Layer::Hulls | Layer::Error) { 1.0 + COLLIDER_BIAS } else { 1.0 };
        let color = Vec4::from(item.color.linear());
        let top = if surface.standoffs.is_empty() { None } else { scene.scale_top() };
        Self {
            surface,
            is_marker: item.layer.is_marker(),
            opacity: opacity * color.w,
            projected: points.iter().map(|&point| camera.project(point) * Vec3::new(1.0, 1.0, bias)).collect(),
            points,
            turn: (affine(pose) * item.placement).matrix3,
            color: color.truncate(),
            texture: surface.shaded.image.and_then(|image| textures[image as usize].as_ref()),
            scale: top.map(|top| (top, palette::SCALE.map(light_of))),
            camera,
        }
    }

    /// The same item in one opaque colour, with no texture.
    pub fn painted(self, color: Color) -> Self {
        Self { color: light_of(color), texture: None, opacity: 1.0, ..self }
    }

    pub fn corners(&self, triangle: u32) -> [usize; 3] {
        self.surface.shaded.mesh.triangles[triangle as usize].map(|vertex| vertex as usize)
    }

    /// The light and the normal at a point of a triangle. `weights` are the corners' shares on the screen.
    pub fn shade(&self, triangle: u32, weights: Vec3) -> (Vec3, Vec3) {
        let corners = self.corners(triangle);
        let shaded = &self.surface.shaded;
        let weights = weights * Vec3::from_array(corners.map(|vertex| self.projected[vertex].z));
        let weights = weights / weights.element_sum();
        let blend =
            |of: &dyn Fn(usize) -> Vec3| Mat3::from_cols(of(corners[0]), of(corners[1]), of(corners[2])) * weights;
        let [a, b, c] = corners.map(|vertex| self.points[vertex]);
        let to_eye = (self.camera.eye - a).normalize();
        let face = (b - a).cross(c - a);
        let face = face * face.dot(to_eye).signum();
        let normal = if shaded.normals.is_empty() { face } else { self.turn * blend(&|it| shaded.normals[it]) };
        let normal = (normal * normal.dot(face).signum()).normalize_or(to_eye);

        let color = if let Some((top, stops)) = &self.scale {
            let standoff = Vec3::from_array(corners.map(|vertex| self.surface.standoffs[vertex])).dot(weights);
            along_scale(stops, standoff / top)
        } else if let Some(texture) = self.texture
            && !shaded.uvs.is_empty()
        {
            let uv = blend(&|vertex| Vec2::from(shaded.uvs[vertex].map(f64::from)).extend(0.0));
            self.color * texture.at(uv.truncate())
        } else {
            self.color
        };
        let seen = self.camera.axes.transpose() * normal;
        let direct: f64 = LAMPS.iter().map(|(way, strength)| strength * seen.dot(*way).max(0.0)).sum();
        let ambient = AMBIENT[0] + (AMBIENT[1] - AMBIENT[0]) * (normal.z + 1.0) / 2.0;
        let mut glint = seen.dot((LAMPS[0].0 + Vec3::Z).normalize()).max(0.0);
        for _ in 0..GLINT_SQUARINGS {
            glint *= glint;
        }
        (color * (ambient + direct) + GLINT * glint, normal)
    }
}

/// The colour at a place along a scale of evenly spaced stops. `share` runs from 0 to 1.
pub fn along_scale(stops: &[Vec3], share: f64) -> Vec3 {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let below = (place as usize).min(stops.len() - 2);
    stops[below].lerp(stops[below + 1], place - below as f64)
}
