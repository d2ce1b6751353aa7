//! Frames, joint axes, centres of mass and inertia boxes, as triangles.

use std::f64::consts::{PI, TAU};

use assetbuild_geometry::math::affine;
use assetbuild_geometry::visual::shade;
use assetbuild_geometry::{Affine, Bounds, Color, MassProperties, Mesh, Placed, Pose, Quat, Shape, Vec2, Vec3};
use assetbuild_model::{Joint, JointKind};

use crate::{Item, Layer, Scene, palette};

/// A round marker has this many sides.
const SIDES: u32 = 16;
/// The faces of an inertia box are this opaque, out of 255, so that the part shows through.
const BOX_OPACITY: u8 = 36;

/// A link's marker size is this share of its diagonal, kept between two shares of the whole robot's so that it can be
/// seen and hides little. The lengths below are shares of that size.
const SIZE_PER_LINK_DIAGONAL: f64 = 0.5;
const LEAST_SIZE_PER_ROBOT_DIAGONAL: f64 = 0.05;
const MOST_SIZE_PER_ROBOT_DIAGONAL: f64 = 0.11;
/// The arrows of a link's own frame are longer than those of a named frame, to tell them apart.
const LINK_FRAME_LENGTH: f64 = 0.7;
const NAMED_FRAME_LENGTH: f64 = 0.5;
const FRAME_ARROW_RADIUS: f64 = 0.028;
/// A joint's arrow starts behind the joint, so that it reads as an axis.
const AXIS_ARROW_START: f64 = -0.7;
const AXIS_ARROW_RADIUS: f64 = 0.022;
const CENTER_RADIUS: f64 = 0.11;
const BOX_EDGE_RADIUS: f64 = 0.007;

/// Scales a marker that lies along z, and turns it to an axis.
fn along(axis: Vec3, size: f64) -> Affine {
    Affine::from_scale_rotation_translation(Vec3::splat(size), Quat::from_rotation_arc(Vec3::Z, axis), Vec3::ZERO)
}

impl Scene {
    /// Adds the markers of every layer. Call it once the parts are in, as markers take their size from them.
    pub fn add_markers(&mut self) {
        let sizes = self.marker_sizes();
        self.add_frames(&sizes);
        self.add_axes(&sizes);
        self.add_masses(&sizes);
    }

    fn add_frames(&mut self, sizes: &[f64]) {
        let arrow = self.add_mesh(arrow(0.0, FRAME_ARROW_RADIUS));
        let real_links = (0..sizes.len()).filter(|&link| !self.robot.links[link].is_generated);
        let mut frames: Vec<_> = real_links.map(|link| (link, Pose::IDENTITY, LINK_FRAME_LENGTH)).collect();
        frames.extend(self.robot.frames.iter().map(|frame| (frame.link, frame.pose, NAMED_FRAME_LENGTH)));
        for (link, pose, length) in frames {
            for (axis, color) in Vec3::AXES.into_iter().zip(palette::XYZ) {
                self.mark(Layer::Frames, link, arrow, affine(&pose) * along(axis, length * sizes[link]), color);
            }
        }
    }

    fn add_axes(&mut self, sizes: &[f64]) {
        let straight = self.add_mesh(arrow(AXIS_ARROW_START, AXIS_ARROW_RADIUS));
        let turning = self.add_mesh(turning_arrow());
        for index in 0..self.robot.joints.len() {
            let Joint { kind, child, axis, .. } = self.robot.joints[index];
            let surfaces: &[usize] = match kind {
                JointKind::Fixed => &[],
                JointKind::Prismatic => &[straight],
                JointKind::Revolute | JointKind::Continuous => &[straight, turning],
            };
            for &surface in surfaces {
                self.mark(Layer::Axes, child, surface, along(axis, sizes[child]), palette::JOINT);
            }
        }
    }

    /// Marks each link's centre of mass, and the uniform box that has its inertia.
    fn add_masses(&mut self, sizes: &[f64]) {
        let octants = [self.add_mesh(octants(0)), self.add_mesh(octants(1))];
        for (link, &size) in sizes.iter().enumerate() {
            let body = self.robot.links[link].inertial;
            if !(body.mass > 0.0 && body.center.is_finite() && body.inertia.is_finite()) {
                continue;
            }
            let center = Affine::from_translation(body.center);
            for (surface, color) in octants.into_iter().zip(palette::CENTER) {
                self.mark(Layer::Centers, link, surface, center * along(Vec3::Z, CENTER_RADIUS * size), color);
            }

            let sides = box_sides(&body);
            let placement = center * Affine::from_quat(body.principal().axes);
            let color = if body.is_physical() { palette::INERTIA } else { palette::IMPOSSIBLE_INERTIA };
            let Color([red, green, blue, _]) = color;
            let edges = self.add_mesh(box_edges(sides, BOX_EDGE_RADIUS * size));
            self.mark(Layer::Inertia, link, edges, placement, color);
            let faces = self.add_mesh(Placed::from(Shape::Box { size: sides }).mesh());
            self.mark(Layer::Inertia, link, faces, placement, Color([red, green, blue, BOX_OPACITY]));
        }
    }

    /// Places a surface on a link, unless the surface is empty.
    fn mark(&mut self, layer: Layer, link: usize, surface: usize, placement: Affine, color: Color) {
        if !self.surfaces[surface].shaded.mesh.triangles.is_empty() {
            self.items.push(Item::new(layer, link, surface, placement, color));
        }
    }

    /// Returns the index of the mesh's surface.
    fn add_mesh(&mut self, mesh: Mesh) -> usize {
        self.add_surface(shade(&mesh).pop().unwrap_or_default())
    }

    /// The size of each link's markers.
    fn marker_sizes(&self) -> Vec<f64> {
        let poses = self.robot.tree().link_poses(&self.robot.rest);
        let whole = self.bounds_of(&poses, |link| !self.backdrop.contains(&link)).diagonal();
        let mut boxes = vec![Bounds::default(); self.robot.links.len()];
        for item in self.items.iter().filter(|item| !item.layer.is_marker()) {
            boxes[item.link] = boxes[item.link].union(Bounds::of(self.points(item, &Pose::IDENTITY)));
        }
        let least = LEAST_SIZE_PER_ROBOT_DIAGONAL * whole;
        let most = MOST_SIZE_PER_ROBOT_DIAGONAL * whole;
        boxes.iter().map(|bounds| (SIZE_PER_LINK_DIAGONAL * bounds.diagonal()).clamp(least, most)).collect()
    }
}

/// The sides of the uniform box with the body's mass and principal moments. A side that no real box has is zero.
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

/// A surface of revolution. Each point of the profile is a height along z and a radius.
fn lathed(profile: &[(f64, f64)]) -> Mesh {
    tube(&profile.iter().map(|&(z, radius)| (Pose::from_translation(Vec3::Z * z), radius)).collect::<Vec<_>>())
}

/// An arrow along z, from `start` to 1.
fn arrow(start: f64, radius: f64) -> Mesh {
    lathed(&[(start, 0.0), (start, radius), (0.76, radius), (0.76, 3.0 * radius), (1.0, 0.0)])
}

/// An arrow that runs anticlockwise about z, which is the way that a joint's position grows.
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
