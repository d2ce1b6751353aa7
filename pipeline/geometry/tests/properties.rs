//! Seeded property tests against closed forms.

use assetbuild_geometry::collision::{Hull, wrap};
use assetbuild_geometry::filling::as_shell;
use assetbuild_geometry::math::rotation_from_rpy;
use assetbuild_geometry::repair::{Repairs, repair};
use assetbuild_geometry::{Affine, Bounds, Form, MassProperties, Mat3, Mesh, Solid, Vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn vectors(range: std::ops::Range<f64>) -> impl Strategy<Value = Vec3> {
    proptest::array::uniform3(range).prop_map(Vec3::from_array)
}

fn block(size: Vec3) -> Mesh {
    let quads = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let triangles = quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    Mesh::new(Bounds { min: size / -2.0, max: size / 2.0 }.corners().to_vec(), triangles)
}

/// The textbook tensor of a block about its centre, at a density of 1.
fn block_tensor(size: Vec3) -> Mat3 {
    let square = size * size;
    Mat3::from_diagonal(Vec3::splat(square.element_sum()) - square) * (size.element_product() / 12.0)
}

fn placed(mesh: &Mesh, placement: &Affine) -> Mesh {
    let mut moved = Mesh::default();
    moved.append(mesh, placement);
    moved
}

fn difference(found: &Mat3, expected: &Mat3) -> f64 {
    let norm = |matrix: Mat3| matrix.to_cols_array().iter().map(|entry| entry * entry).sum::<f64>().sqrt();
    norm(*found - *expected) / norm(*expected)
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_block_with_a_cavity_is_exact_when_rotated_tiny_and_far_away(
        size in vectors(0.2..1.0), share in 0.1..0.4, shift in vectors(-0.25..0.25),
        rpy in vectors(-3.0..3.0), power in -6.0..2.0, away in vectors(-1e4..1e4),
    ) {
        let scale = libm::pow(10.0, power);
        let (size, rotation) = (size * scale, rotation_from_rpy(rpy));
        let (inner, shift, turn) = (size * share, shift * size, Mat3::from_quat(rotation));
        let (mut mesh, mut cavity) = (block(size), block(inner));
        cavity.flip();
        mesh.append(&cavity, &Affine::from_translation(shift));
        let placement = Affine::from_rotation_translation(rotation, away * scale);
        let found = Solid::new(placed(&mesh, &placement)).unwrap().mass_properties();

        let (whole, hollow) = (size.element_product(), inner.element_product());
        let center = -shift * hollow / (whole - hollow);
        let steiner = |arm: Vec3| Mat3::IDENTITY * arm.length_squared() - Mat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
        let tensor = block_tensor(size) + steiner(center) * whole - block_tensor(inner) - steiner(shift - center) * hollow;
        prop_assert!((found.mass / (whole - hollow) - 1.0).abs() < 1e-9);
        prop_assert!(found.center.distance(placement.transform_point3(center)) < 1e-9 * scale);
        prop_assert!(difference(&found.inertia, &(turn * tensor * turn.transpose())) < 1e-9);

        let principal = found.principal();
        let axes = Mat3::from_quat(principal.axes);
        prop_assert!(difference(&(axes * Mat3::from_diagonal(principal.moments) * axes.transpose()), &found.inertia) < 1e-12);
    }

    #[test]
    fn two_halves_combine_into_their_block(size in vectors(0.1..1.0), cut in 0.1..0.9, rpy in vectors(-3.0..3.0)) {
        let turn = Affine::from_quat(rotation_from_rpy(rpy));
        let half = |share: f64, center: f64| {
            let body = Solid::new(block(size * Vec3::new(share, 1.0, 1.0))).unwrap().mass_properties();
            body.placed(&(turn * Affine::from_translation(Vec3::X * size.x * center)))
        };
        let both = MassProperties::combine(&[half(cut, (cut - 1.0) / 2.0), half(1.0 - cut, cut / 2.0)]);
        prop_assert!(both.center.length() < 1e-12);
        prop_assert!(difference(&both.inertia, &(turn.matrix3 * block_tensor(size) * turn.matrix3.transpose())) < 1e-12);
    }

    #[test]
    fn repair_finds_the_cavity_whatever_the_winding_and_the_duplicates(
        flips in proptest::collection::vec(any::<bool>(), 24), twice in 0..24usize,
    ) {
        let mut mesh = block(Vec3::splat(4.0));
        mesh.append(&block(Vec3::splat(2.0)), &Affine::from_scale(Vec3::ONE));
        // An inner shell that faces as its solid does, for three quarters or more, is rightly taken for a second solid.
        let [outer_flips, inner_flips] = [&flips[..12], &flips[12..]].map(|own| own.iter().filter(|&&flip| flip).count());
        let may_agree = (inner_flips <= 3 && outer_flips <= 9) || (inner_flips >= 9 && outer_flips >= 9);
        prop_assume!(!may_agree);
        (0..24).filter(|&triangle| flips[triangle]).for_each(|triangle| mesh.turn_over(triangle));
        mesh.triangles.push(mesh.triangles[twice]);
        let mut repairs = Repairs::default();
        let [Form::Solid(solid)] = &repair(mesh, &mut repairs)[..] else { panic!("not one solid") };
        prop_assert!((solid.mass_properties().mass - 56.0).abs() < 1e-12);
        prop_assert_eq!(repairs.duplicates, 1);
    }

    /// Points on a coarse grid are often coplanar, collinear or equal.
    #[test]
    fn a_wrapped_hull_is_closed_covers_its_points_and_keeps_its_limit(
        cells in proptest::collection::vec([0..5u8, 0..5, 0..5], 1..60), limit in 8..30usize, rpy in vectors(-3.0..3.0),
    ) {
        let points: Vec<Vec3> = cells.iter().map(|cell| rotation_from_rpy(rpy) * Vec3::from_array(cell.map(f64::from)) * 0.01).collect();
        let hull: Hull = wrap(&points, limit, 1e-4).unwrap();
        prop_assert!(hull.mesh.vertices.len() <= limit);
        prop_assert!(points.iter().all(|&point| hull.planes.iter().all(|plane| plane.height(point) < 1e-6)));
        prop_assert!(Solid::new(hull.mesh).is_ok());
    }
}

#[test]
fn a_shell_on_a_rectangle_is_a_plate() {
    let mut face = block(Vec3::new(3.0, 2.0, 0.0));
    face.retain(|index, _| index < 2);
    let plate = as_shell(&face, 0.5);
    assert!((plate.mass - 3.0).abs() < 1e-12);
    assert!(difference(&plate.inertia, &block_tensor(Vec3::new(3.0, 2.0, 0.5))) < 1e-12);
}
