//! Frames, joint axes, centres of mass and inertia boxes, as triangles.

use std::f64::consts::{PI, TAU};

use assetbuild_geometry::math::affine;
use assetbuild_geometry::visual::shade;
use assetbuild_geometry::{Affine, Bounds, Color, MassProperties, Mesh, Placed, Pose, Quat, Shape, Vec2, Vec3};

use crate::{Item, Layer, Scene, palette};

const SIDES: u32 = 16;
const BOX_OPACITY: u8 = 36;

impl Scene {
    /// Call it once the parts are in, as markers take their size from them.
    pub fn add_markers(&mut self) {
        let sizes = self.marker_sizes();
        let [arrow, spindle, turn] = [arrow(0.0, 0.028), arrow(-0.7, 0.022), turning_arrow()].map(|it| self.add(it));
        let octants = [0, 1].map(|parity| self.add(octants(parity)));
        let mut items = Vec::new();
        let mut mark = |layer, link, surface, placement, color| {
            items.push(Item { layer, link, surface, placement, color, part: None });
        };
        let along = |axis: Vec3, size: f64| {
            Affine::from_scale_rotation_translation(
                Vec3::splat(size),
                Quat::from_rotation_arc(Vec3::Z, axis),
                Vec3::ZERO,
            )
        };

        let real_links = (0..sizes.len()).filter(|&link| !self.robot.links[link].is_generated);
        let named_frames = self.robot.frames.iter().map(|frame| (frame.link, frame.pose, 0.5));
        for (link, pose, share) in real_links.map(|link| (link, Pose::IDENTITY, 0.7)).chain(named_frames) {
            for (axis, color) in Vec3::AXES.into_iter().zip(palette::XYZ) {
                mark(Layer::Frames, link, arrow, affine(&pose) * along(axis, share * sizes[link]), color);
            }
        }
        for joint in self.robot.joints.iter().filter(|joint| joint.moves()) {
            for surface in [spindle].into_iter().chain((!joint.slides()).then_some(turn)) {
                mark(Layer::Axes, joint.child, surface, along(joint.axis, sizes[joint.child]), palette::JOINT);
            }
        }
        for (link, size) in sizes.into_iter().enumerate() {
            let body = self.robot.links[link].inertial;
            if !(body.mass > 0.0 && body.center.is_finite() && body.inertia.is_finite()) {
                continue;
            }
            let center = Affine::from_translation(body.center);
            for (surface, color) in octants.into_iter().zip(palette::CENTER) {
                mark(Layer::Centers, link, surface, center * along(Vec3::Z, 0.11 * size), color);
            }
            let (sides, turned) = (box_sides(&body), center * Affine::from_quat(body.principal().axes));
            let color = if body.is_physical() { palette::INERTIA } else { palette::IMPOSSIBLE_INERTIA };
            let Color([red, green, blue, _]) = color;
            mark(Layer::Inertia, link, self.add(box_edges(sides, 0.007 * size)), turned, color);
            let faces = self.add(Placed::from(Shape::Box { size: sides }).mesh());
            mark(Layer::Inertia, link, faces, turned, Color([red, green, blue, BOX_OPACITY]));
        }
        items.retain(|item| !self.surfaces[item.surface].shaded.mesh.triangles.is_empty());
        self.items.append(&mut items);
    }

    fn add(&mut self, mesh: Mesh) -> usize {
        self.add_surface(shade(&mesh).pop().unwrap_or_default())
    }

    /// By link. They follow the link's size, within what can be seen beside the whole robot.
    fn marker_sizes(&self) -> Vec<f64> {
        let whole = self.bounds(&self.robot.tree().link_poses(&self.robot.rest)).diagonal();
        let mut boxes = vec![Bounds::default(); self.robot.links.len()];
        for item in &self.items {
            boxes[item.link] = boxes[item.link].union(Bounds::of(self.points(item, &Pose::IDENTITY)));
        }
        boxes.iter().map(|bounds| (0.5 * bounds.diagonal()).clamp(0.05 * whole, 0.11 * whole)).collect()
    }
}

/// Of the uniform box with the body's mass and principal moments. A side that no real box has is zero.
fn box_sides(body: &MassProperties) -> Vec3 {
    let moments = body.principal().moments;
    ((moments.element_sum() - 2.0 * moments) * 6.0 / body.mass).max(Vec3::ZERO).map(f64::sqrt)
}

/// The surface through circles, each a frame whose z leads to the next, and a radius.
fn tube(rings: &[(Pose, f64)]) -> Mesh {
    let round = |side: u32| (Vec2::from_angle(TAU * f64::from(side) / f64::from(SIDES))).extend(0.0);
    let vertices = rings.iter().flat_map(|&(pose, radius)| (0..SIDES).map(move |side| pose * (round(side) * radius)));
    let quads = (0..(rings.len() as u32 - 1) * SIDES).flat_map(|here| {
        let next = here - here % SIDES + (here + 1) % SIDES;
        [[here, next, next + SIDES], [here, next + SIDES, here + SIDES]]
    });
    Mesh::new(vertices.collect(), quads.collect())
}

/// Each point of the profile is a height along z and a radius.
fn lathed(profile: &[(f64, f64)]) -> Mesh {
    tube(&profile.iter().map(|&(z, radius)| (Pose::from_translation(Vec3::Z * z), radius)).collect::<Vec<_>>())
}

/// Along z, from `start` to 1.
fn arrow(start: f64, radius: f64) -> Mesh {
    lathed(&[(start, 0.0), (start, radius), (0.76, radius), (0.76, 3.0 * radius), (1.0, 0.0)])
}

/// Anticlockwise about z, which is the way that a joint's position grows.
fn turning_arrow() -> Mesh {
    const RADIUS: f64 = 0.3;
    const THICKNESS: f64 = 0.02;
    let at = |angle: f64| {
        Pose::from_rotation(Quat::from_rotation_z(angle))
            * Pose::from_parts(Vec3::new(RADIUS, 0.0, 0.45), Quat::from_rotation_x(-PI / 2.0))
    };
    let end = at(1.5 * PI);
    let arc = (0..=24).map(|step| (at(1.5 * PI * f64::from(step) / 24.0), THICKNESS));
    let head = [(end, 3.2 * THICKNESS), (end * Pose::from_translation(Vec3::Z * 0.2), 0.0)];
    tube(&[(at(0.0), 0.0)].into_iter().chain(arc).chain(head).collect::<Vec<_>>())
}

/// Every other eighth of a unit ball.
fn octants(parity: u32) -> Mesh {
    let latitudes = (0..=8).map(|step| libm::sincos(PI * f64::from(step - 4) / 8.0));
    let ball = lathed(&latitudes.collect::<Vec<_>>());
    let is_kept = |&triangle: &u32| {
        let middle: Vec3 = ball.corners(triangle as usize).into_iter().sum();
        middle.is_negative_bitmask().count_ones() % 2 == parity
    };
    ball.subset(&(0..ball.triangles.len() as u32).filter(is_kept).collect::<Vec<_>>())
}

fn box_edges(sides: Vec3, radius: f64) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, axis) in Vec3::AXES.into_iter().enumerate() {
        let rod = Placed::from(Shape::Box { size: axis * sides + 2.0 * radius }).mesh();
        let [first, second] = [1, 2].map(|step| Vec3::AXES[(index + step) % 3] * sides / 2.0);
        for offset in [first + second, first - second, second - first, -first - second] {
            mesh.append(&rod, &Affine::from_translation(offset));
        }
    }
    mesh
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inertia_box_of_a_box_is_that_box() {
        let size = Vec3::new(0.3, 0.2, 0.1);
        assert!(box_sides(&Shape::Box { size }.mass_properties().scaled(2700.0)).abs_diff_eq(size, 1e-12));
    }

    #[test]
    fn the_turning_arrow_points_anticlockwise() {
        let arrow = turning_arrow();
        let [base, tip] = [2, 1].map(|ring| arrow.vertices[arrow.vertices.len() - ring * SIDES as usize]);
        assert!(base.cross(tip).z > 0.0);
    }
}
