//! The walls of solids against closed forms, with each solid upright and turned. `--nocapture` shows the errors.

use std::f64::consts::{PI, TAU};

use assetbuild_geometry::filling::walls;
use assetbuild_geometry::math::{rotation_from_rpy, spread};
use assetbuild_geometry::{Affine, Bounds, MassProperties, Mat3, Mesh, Shape, Solid, Vec2, Vec3};

/// The accuracy that the manual states.
const TOLERANCE: f64 = 2e-3;
const TURNS: usize = 6;
/// Round shapes have so many sides that their chords matter far less than the tolerance.
const SIDES: usize = 256;

fn block(size: Vec3) -> Mesh {
    let quads = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let triangles = quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    Mesh::new(Bounds { min: size / -2.0, max: size / 2.0 }.corners().to_vec(), triangles)
}

/// The solid that an anticlockwise outline of radii and heights sweeps about z.
fn revolved(outline: &[Vec2]) -> Mesh {
    let point = |corner: usize, side: usize| {
        let (sine, cosine) = libm::sincos(TAU * (side % SIDES) as f64 / SIDES as f64);
        let Vec2 { x: radius, y: height } = outline[corner % outline.len()];
        Vec3::new(radius * cosine, radius * sine, height) + Vec3::ZERO
    };
    let mut triangles = Vec::new();
    for corner in 0..outline.len() {
        for side in 0..SIDES {
            triangles.push([point(corner, side), point(corner, side + 1), point(corner + 1, side + 1)]);
            triangles.push([point(corner, side), point(corner + 1, side + 1), point(corner + 1, side)]);
        }
    }
    welded(triangles)
}

fn welded(mut triangles: Vec<[Vec3; 3]>) -> Mesh {
    triangles.retain(|[a, b, c]| a != b && b != c && c != a);
    let indices = (0..triangles.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner)).collect();
    let mut mesh = Mesh::new(triangles.concat(), indices);
    mesh.weld();
    mesh
}

fn sphere(radius: f64) -> Mesh {
    let steps = SIDES / 2;
    let mut outline = vec![Vec2::NEG_Y * radius];
    for step in 1..steps {
        let (sine, cosine) = libm::sincos(PI * step as f64 / steps as f64);
        outline.push(Vec2::new(sine, -cosine) * radius);
    }
    outline.push(Vec2::Y * radius);
    revolved(&outline)
}

fn tube(inner: f64, outer: f64, length: f64) -> Mesh {
    revolved(&[(inner, -0.5), (outer, -0.5), (outer, 0.5), (inner, 0.5)].map(|(r, z)| Vec2::new(r, z * length)))
}

fn of_box(size: Vec3) -> MassProperties {
    Shape::Box { size }.mass_properties()
}

fn of_cylinder(radius: f64, length: f64) -> MassProperties {
    Shape::Cylinder { radius, length }.mass_properties()
}

fn of_sphere(radius: f64) -> MassProperties {
    Shape::Sphere { radius }.mass_properties()
}

fn less(whole: MassProperties, cavity: MassProperties) -> MassProperties {
    MassProperties::combine(&[whole, cavity.scaled(-1.0)])
}

fn norm(matrix: Mat3) -> f64 {
    matrix.to_cols_array().iter().map(|entry| entry * entry).sum::<f64>().sqrt()
}

/// Returns the walls of a mesh in each turn, turned back.
fn in_each_turn(mesh: &Mesh, thickness: f64) -> Vec<MassProperties> {
    let mut found = Vec::new();
    for turn in 0..TURNS {
        let rpy = if turn == 0 { Vec3::ZERO } else { spread(turn) * TAU };
        let placement = Affine::from_rotation_translation(rotation_from_rpy(rpy), rpy * 100.0);
        let mut turned = Mesh::default();
        turned.append(mesh, &placement);
        found.push(walls(&Solid::new(turned).unwrap(), thickness, 1.0).placed(&placement.inverse()));
    }
    found
}

fn assert_walls(name: &str, mesh: &Mesh, thickness: f64, expected: MassProperties) {
    let mut errors = Vec3::ZERO;
    for found in in_each_turn(mesh, thickness) {
        let mass = (found.mass / expected.mass - 1.0).abs();
        let center = found.center.distance(expected.center) / mesh.bounds().diagonal();
        let tensor = norm(found.inertia - expected.inertia) / norm(expected.inertia);
        assert!((mass + center + tensor).is_finite());
        errors = errors.max(Vec3::new(mass, center, tensor));
    }
    println!("{name}, wall {thickness}: mass {:.1e}, centre {:.1e}, tensor {:.1e}", errors.x, errors.y, errors.z);
    assert!(errors.max_element() < TOLERANCE, "{name}, wall {thickness}: {errors}");
}

#[test]
fn a_block_keeps_all_but_its_core() {
    for size in [Vec3::splat(30.0), Vec3::new(200.0, 120.0, 50.0), Vec3::new(500.0, 20.0, 20.0)] {
        for wall in [0.1, 1.2, 8.0] {
            assert_walls("block", &block(size), wall, less(of_box(size), of_box(size - 2.0 * wall)));
        }
    }
}

#[test]
fn a_thin_plate_has_a_core_only_if_its_walls_do_not_meet() {
    let size = Vec3::new(300.0, 200.0, 2.0);
    for wall in [0.2, 0.9] {
        assert_walls("plate", &block(size), wall, less(of_box(size), of_box(size - 2.0 * wall)));
    }
    for found in in_each_turn(&block(size), 1.2) {
        assert!((found.mass / size.element_product() - 1.0).abs() < 1e-12);
    }
}

#[test]
fn round_solids_keep_all_but_their_cores() {
    for wall in [0.1, 1.2, 4.0] {
        assert_walls("sphere", &sphere(30.0), wall, less(of_sphere(30.0), of_sphere(30.0 - wall)));
        let core = of_cylinder(30.0 - wall, 80.0 - 2.0 * wall);
        assert_walls("cylinder", &tube(0.0, 30.0, 80.0), wall, less(of_cylinder(30.0, 80.0), core));
        let whole = less(of_cylinder(30.0, 80.0), of_cylinder(15.0, 80.0));
        let core = less(core, of_cylinder(15.0 + wall, 80.0 - 2.0 * wall));
        assert_walls("tube", &tube(15.0, 30.0, 80.0), wall, less(whole, core));
    }
}

#[test]
fn the_wall_round_a_spherical_cavity_has_no_gaps_at_its_edges_and_corners() {
    let mut cavity = sphere(2.0);
    cavity.flip();
    let mut mesh = block(Vec3::splat(40.0));
    mesh.append(&cavity, &Affine::IDENTITY);
    let whole = less(of_box(Vec3::splat(40.0)), of_sphere(2.0));
    assert_walls("void", &mesh, 8.0, less(whole, less(of_box(Vec3::splat(24.0)), of_sphere(10.0))));
}

#[test]
fn the_wall_round_a_square_cavity_is_rounded() {
    let side = 4.0;
    let wall = 9.0;
    let mut cavity = block(Vec3::splat(side));
    cavity.flip();
    let mut mesh = block(Vec3::splat(44.0));
    mesh.append(&cavity, &Affine::IDENTITY);
    // Steiner's formula gives what the faces, the edges and the corners of the cavity add.
    let inner = 6.0 * side * side * wall + 3.0 * PI * side * wall * wall + 4.0 / 3.0 * PI * wall * wall * wall;
    let outer = of_box(Vec3::splat(44.0)).mass - of_box(Vec3::splat(44.0 - 2.0 * wall)).mass;
    for found in in_each_turn(&mesh, wall) {
        assert!((found.mass / (inner + outer) - 1.0).abs() < TOLERANCE);
    }
}

#[test]
fn the_wall_of_an_l_goes_round_its_inner_edge() {
    // The L is a block of 60 by 60 by 40 about the origin, less the quarter in which x and y are positive.
    let outline = [(0.0, 0.0), (0.0, 30.0), (-30.0, 30.0), (-30.0, -30.0), (30.0, -30.0), (30.0, 0.0)].map(Vec2::from);
    let low = |corner: usize| outline[corner % outline.len()].extend(-20.0);
    let high = |corner: usize| outline[corner % outline.len()].extend(20.0);
    let mut triangles = Vec::new();
    for corner in 0..outline.len() {
        triangles.push([low(corner), low(corner + 1), high(corner + 1)]);
        triangles.push([low(corner), high(corner + 1), high(corner)]);
        triangles.push([high(0), high(corner), high(corner + 1)]);
        triangles.push([low(0), low(corner + 1), low(corner)]);
    }
    let mesh = welded(triangles);
    let square = |from: f64, to: f64, height: f64| {
        let middle = Vec2::splat(from.midpoint(to)).extend(0.0);
        MassProperties { center: middle, ..of_box(Vec3::new(to - from, to - from, height)) }
    };

    for wall in [0.1, 1.2, 10.0] {
        let height = 40.0 - 2.0 * wall;
        let sharp_core = less(square(wall - 30.0, 30.0 - wall, height), square(-wall, 30.0 - wall, height));
        // A quarter of a cylinder lies behind the inner edge. About that edge it has a product ∫xy of r⁴h/8.
        let mut quarter = of_cylinder(wall, height).scaled(0.25);
        let product = -libm::pow(wall, 4.0) * height / 8.0;
        quarter.inertia += Mat3::from_cols(Vec3::Y * product, Vec3::X * product, Vec3::ZERO);
        quarter.center = Vec2::splat(-4.0 * wall / (3.0 * PI)).extend(0.0);
        quarter.inertia -= quarter.parallel_axis_term(Vec3::ZERO);
        let core = MassProperties::combine(&[sharp_core, less(square(-wall, 0.0, height), quarter)]);
        assert_walls("L", &mesh, wall, less(less(square(-30.0, 30.0, 40.0), square(0.0, 30.0, 40.0)), core));
    }
}
