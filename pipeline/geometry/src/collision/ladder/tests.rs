use super::*;
use crate::collision::{Hull, closed};
use crate::lanes::with_baseline;
use crate::math::scattered;
use crate::{Pose, Quat, Shape, Vec3};

const FAMILIES: [Family; 3] = [Family::Hulls, Family::Primitives(Kinds::ALL), Family::Primitives(Kinds::SPHERES)];

fn search(family: Family, max_shapes: usize, duty: Option<Duty>) -> Search {
    let goal = Goal::LeastError;
    Search { family, probe: Some(0.08), goal, max_shapes, max_vertices: 64, regions: vec![], keep_clear: vec![], duty }
}

fn ladder_of(mesh: &Mesh, search: &Search) -> Ladder {
    let patch = Patch { mesh: closed(mesh), solidity: Solidity::Sheet, owner: 0 };
    ladders(vec![Skin { patches: vec![patch], is_pad: false }], search).remove(0)
}

fn mesh_of(shapes: &[Placed]) -> Mesh {
    let mut mesh = Mesh::default();
    for shape in shapes {
        mesh.append(&shape.mesh(), &Affine::IDENTITY);
    }
    mesh
}

fn block(size: [f64; 3], center: [f64; 3]) -> Placed {
    Placed { shape: Shape::Box { size: size.into() }, pose: Pose::from_translation(center.into()) }
}

/// A few turned boxes and cylinders, with some triangles left out so that the mesh is open.
fn jumble(seed: u64) -> Mesh {
    let vector = |index: u64| Vec3::from_array([0, 1, 2].map(|axis| scattered(100 * seed + 3 * index + axis)));
    let mut shapes = Vec::new();
    for index in 0..4 {
        let size = 0.05 + 0.5 * vector(3 * index);
        let shape =
            if index == 0 { Shape::Cylinder { radius: size.x / 2.0, length: size.y } } else { Shape::Box { size } };
        let rotation = Quat::from_scaled_axis(3.0 * vector(3 * index + 1));
        shapes.push(Placed { shape, pose: Pose::from_parts(0.6 * vector(3 * index + 2), rotation) });
    }
    let mut mesh = mesh_of(&shapes);
    mesh.retain(|triangle, _| triangle % 29 != 0);
    mesh
}

fn distance_to(step: &Step) -> Box<dyn Fn(Vec3) -> f64> {
    match step.clone() {
        Step::Primitive(placed, _) => Box::new(move |point| placed.distance(point)),
        Step::Hull(mesh, _) => {
            let planes = Hull::of(&mesh.vertices).unwrap().planes;
            Box::new(move |point| planes.iter().map(|plane| plane.height(point)).fold(f64::MIN, f64::max))
        }
    }
}

#[test]
fn every_rung_covers_every_triangle_and_beats_the_one_before() {
    for (seed, family) in (0..6).zip(FAMILIES.into_iter().cycle()) {
        let mesh = jumble(seed);
        let ladder = ladder_of(&mesh, &search(family, 6, None));
        assert!(ladder.rungs.len() > 2 && ladder.rungs.iter().all(|rung| rung.members.len() <= 6));
        assert!(ladder.rungs.is_sorted_by(|a, b| a.members.len() < b.members.len() && a.error > b.error));
        for rung in &ladder.rungs {
            let distances: Vec<_> = rung.members.iter().map(|&member| distance_to(&ladder.steps[member])).collect();
            for index in 0..40 * mesh.triangles.len() {
                let point = mesh.place_on(index % mesh.triangles.len(), index);
                // A primitive's figures are rounded to a ten-thousandth of the link's size at most.
                assert!(distances.iter().any(|distance| distance(point) < 1.5e-4), "seed {seed}: {point} is left out");
            }
        }
    }
}

#[test]
fn a_block_with_deep_holes_is_not_sliced_into_plates() {
    // Plates would each reach less deep into a ball in one of the holes between these bars, and bury it all the same.
    let mut bars = Vec::new();
    for place in [-0.45, -0.15, 0.15, 0.45] {
        bars.extend([block([0.2, 1.1, 0.4], [place, 0.0, 0.0]), block([1.1, 0.2, 0.4], [0.0, place, 0.0])]);
    }
    let ladder = ladder_of(&mesh_of(&bars), &search(Family::Primitives(Kinds::ALL), 3, None));
    for step in &ladder.steps {
        let Step::Primitive(placed, _) = step else { panic!("{step:?}") };
        assert!((placed.support(Vec3::Z) - placed.support(Vec3::NEG_Z)).z > 0.39, "{placed:?}");
    }
}

#[test]
fn a_ladder_is_the_same_with_any_instructions() {
    for family in FAMILIES {
        let found = || format!("{:?}", ladder_of(&jumble(7), &search(family, 5, None)));
        assert_eq!(found(), with_baseline(found));
    }
}

#[test]
fn a_wheel_is_one_cylinder_on_its_axle_and_a_paddle_is_no_wheel() {
    let spokes = (0..16).map(|step| Placed {
        shape: Shape::Box { size: Vec3::new(0.96, 0.2, 0.28) },
        pose: Pose::from_rotation(Quat::from_rotation_y(f64::from(step) * std::f64::consts::PI / 16.0)),
    });
    let spokes: Vec<Placed> = spokes.collect();
    let search = search(Family::Hulls, 8, Some(Duty::Wheel { pivot: Vec3::ZERO, axis: Vec3::Y }));
    let wheel = ladder_of(&mesh_of(&spokes), &search);
    let [Step::Primitive(Placed { shape, pose }, _)] = &wheel.steps[..] else { panic!("{:?}", wheel.steps) };
    assert_eq!(*shape, Shape::Cylinder { radius: 0.5, length: 0.2 });
    assert!((pose.rotation * Vec3::Z).abs_diff_eq(Vec3::Y, 1e-9) && pose.translation == Vec3::ZERO);

    assert!(matches!(ladder_of(&mesh_of(&spokes[..1]), &search).steps[..], [Step::Hull(..)]));
}

#[test]
fn an_error_counts_for_more_on_a_sole_and_on_the_face_of_a_jaw() {
    // The plate stands on two rails, and its one hull fills the groove between them.
    let rails = [-0.4, 0.4].map(|x| block([0.2, 0.5, 0.03], [x, 0.0, -0.265]));
    let mesh = mesh_of(&[block([1.0, 0.5, 0.5], [0.0; 3]), rails[0], rails[1]]);
    let error = |duty: Option<Duty>| ladder_of(&mesh, &search(Family::Hulls, 1, duty)).rungs[0].error;
    let weight = |duty: Duty| (error(Some(duty)) / error(None)).round();
    assert_eq!([Vec3::NEG_Z, Vec3::Z].map(|down| weight(Duty::Foot { down })), [4.0, 1.0]);
    assert_eq!([Vec3::Z, Vec3::Y].map(|axis| weight(Duty::SlidingJaw { axis })), [4.0, 1.0]);
    let pivot = Vec3::new(-2.0, 0.0, 0.0);
    assert_eq!([Vec3::Y, Vec3::Z].map(|axis| weight(Duty::HingedJaw { root: pivot, pivot, axis })), [4.0, 1.0]);
}

#[test]
fn a_budget_climbs_past_a_rung_that_gains_little_and_keeps_copies_alike() {
    let ladder = |errors: &[f64]| {
        let rung = |(count, &error)| Rung { members: vec![0; count], error, ..Rung::default() };
        Ladder { rungs: (1..).zip(errors).map(rung).collect(), ..Ladder::default() }
    };
    let late = ladder(&[10.0, 9.9, 0.0]);
    let steady = ladder(&[10.0, 7.0, 4.0]);
    assert_eq!(allot(&[(&late, 1), (&steady, 1)], 4), [2, 0]);
    assert_eq!(allot(&[(&late, 1), (&steady, 1)], 3), [0, 1]);
    assert_eq!(allot(&[(&late, 4), (&steady, 1)], 8), [0, 2]);
}
