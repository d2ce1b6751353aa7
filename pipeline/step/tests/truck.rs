//! Solids of known volume from an independent writer, which uses other entities than OpenCASCADE does.

use std::f64::consts::PI;

use assetbuild_step::{Fineness, Options};
use truck_modeling::{Point3, Rad, Solid, Vector3, Wire, builder};
use truck_stepio::out::{CompleteStepDisplay, StepModel};

/// In truck's unit, the millimetre.
fn assert_volume(solid: &Solid, expected: f64) {
    let text = CompleteStepDisplay::new(StepModel::from(&solid.compress()), Default::default()).to_string();
    for fineness in [Fineness::COARSE, Fineness::FINE] {
        let reading = assetbuild_step::read(
            text.as_bytes(),
            &Default::default(),
            &Options { fineness: Some(fineness), colors: true, rounds: true, unit: None },
        )
        .unwrap();
        let volume: f64 = reading.assembly.bodies.iter().map(|body| body.solid().unwrap().mass_properties().mass).sum();
        assert!((volume * 1e9 / expected - 1.0).abs() < 1e-4, "{} against {expected}", volume * 1e9);
    }
}

fn block(corner: f64, side: f64) -> Solid {
    let edge = builder::tsweep(&builder::vertex(Point3::new(corner, corner, corner)), Vector3::unit_x() * side);
    builder::tsweep(&builder::tsweep(&edge, Vector3::unit_y() * side), Vector3::unit_z() * side)
}

fn circle(center: Point3, start: Point3, axis: Vector3) -> Wire {
    builder::rsweep(&builder::vertex(start), center, axis, Rad(7.0))
}

const ORIGIN: Point3 = Point3::new(0.0, 0.0, 0.0);

#[test]
fn a_cube() {
    assert_volume(&block(0.0, 3.0), 27.0);
}

#[test]
fn a_cube_with_a_void() {
    let mut void = block(1.0, 2.0);
    void.not();
    assert_volume(&Solid::new([block(0.0, 4.0).into_boundaries(), void.into_boundaries()].concat()), 56.0);
}

#[test]
fn a_tube() {
    let rim = |radius: f64| circle(ORIGIN, Point3::new(radius, 0.0, 0.0), Vector3::unit_z());
    let ring = builder::try_attach_plane(&[rim(5.0), rim(3.0).inverse()]).unwrap();
    assert_volume(&builder::tsweep(&ring, Vector3::unit_z() * 10.0), PI * 16.0 * 10.0);
}

#[test]
fn a_torus_and_a_part_of_one() {
    let section = circle(Point3::new(10.0, 0.0, 0.0), Point3::new(12.0, 0.0, 0.0), Vector3::unit_y());
    let disc = builder::try_attach_plane(&[section]).unwrap();
    assert_volume(&builder::rsweep(&disc, ORIGIN, Vector3::unit_z(), Rad(7.0)), 2.0 * PI * 10.0 * PI * 4.0);
    assert_volume(&builder::rsweep(&disc, ORIGIN, Vector3::unit_z(), Rad(2.0)), 2.0 * 10.0 * PI * 4.0);
}

#[test]
fn a_sphere_between_its_poles() {
    let meridian: Wire =
        builder::rsweep(&builder::vertex(Point3::new(0.0, 4.0, 0.0)), ORIGIN, Vector3::unit_x(), Rad(PI));
    assert_volume(&Solid::new(vec![builder::cone(&meridian, Vector3::unit_y(), Rad(7.0))]), 4.0 / 3.0 * PI * 64.0);
}

#[test]
fn a_cone_up_to_its_apex() {
    let [apex, rim, foot] = [Point3::new(0.0, 9.0, 0.0), Point3::new(0.0, 0.0, 4.0), ORIGIN].map(builder::vertex);
    let outline: Wire = vec![builder::line(&apex, &rim), builder::line(&rim, &foot)].into();
    assert_volume(&Solid::new(vec![builder::cone(&outline, Vector3::unit_y(), Rad(7.0))]), PI * 16.0 * 3.0);
}
