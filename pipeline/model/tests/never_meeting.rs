//! Holds the proofs that links cannot meet against mechanisms that can be checked by hand, and against dense sampling.

use std::f64::consts::{PI, TAU};

use assetbuild_geometry::collision::{Convex, penetration};
use assetbuild_geometry::math::{rotation_from_rpy, scattered};
use assetbuild_geometry::{Pose, Shape, Vec3};
use assetbuild_model::{
    Assets, Collider, Compound, Contact, Geometry, Joint, JointKind, Link, Mimic, PairRules, Reason, Robot, find_pairs,
};

/// How far the manual says that a joint may pass its range.
const HINGE_OVERRUN: f64 = 10.0 * PI / 180.0;
const SLIDE_OVERRUN: f64 = 0.01;

fn link(shapes: &[(Shape, Pose)]) -> Link {
    let collider = |&(shape, pose): &(Shape, Pose)| Collider {
        part: String::new(),
        pose,
        geometry: Geometry::Shape(shape),
        contact: Contact::default(),
        mjcf_attributes: Vec::new(),
    };
    Link { colliders: shapes.iter().map(collider).collect(), ..Link::empty(String::new()) }
}

fn ball_at(center: Vec3) -> Link {
    link(&[(Shape::Sphere { radius: 0.01 }, Pose::from_translation(center))])
}

fn proved_with(robot: &Robot, rules: &PairRules) -> Vec<[usize; 2]> {
    let pairs = find_pairs(robot, &Assets::default(), rules);
    pairs.into_iter().filter(|pair| pair.exclusion == Some(Reason::Never)).map(|pair| pair.links).collect()
}

fn proved(robot: &Robot) -> Vec<[usize; 2]> {
    proved_with(robot, &PairRules::default())
}

/// The two hands of a clock, half a turn apart, each of which turns by up to `degrees` each way. Their tips are balls
/// that touch when the hands are 1.15° apart.
fn clock(degrees: f64) -> Robot {
    let range = Some([-degrees.to_radians(), degrees.to_radians()]);
    let hand = |child| Joint { kind: JointKind::Revolute, child, axis: Vec3::Z, range, ..Joint::default() };
    Robot {
        links: vec![link(&[]), ball_at(Vec3::X), ball_at(Vec3::NEG_X)],
        joints: vec![hand(1), hand(2)],
        ..Robot::default()
    }
}

#[test]
fn hinges_may_pass_their_ranges_by_ten_degrees() {
    assert_eq!(proved(&clock(77.0)), [[1, 2]]);
    assert!(proved(&clock(79.5)).is_empty());
}

#[test]
fn slides_may_pass_their_ranges_by_ten_millimetres() {
    let sliding = |range| {
        let mut robot = clock(0.0);
        for joint in &mut robot.joints {
            *joint = Joint { kind: JointKind::Prismatic, axis: Vec3::X, range, ..joint.clone() };
        }
        proved(&robot)
    };
    assert_eq!(sliding(Some([-0.979, 0.979])), [[1, 2]]);
    assert!(sliding(Some([-0.98, 0.98])).is_empty());
    assert!(sliding(None).is_empty());
}

#[test]
fn endless_hinges_meet_unless_they_turn_in_different_planes() {
    let mut robot = clock(10.0);
    for joint in &mut robot.joints {
        joint.kind = JointKind::Continuous;
        joint.range = None;
    }
    assert!(proved(&robot).is_empty());
    robot.joints[1].origin = Pose::from_translation(Vec3::Z * 0.3);
    assert_eq!(proved(&robot), [[1, 2]]);
}

#[test]
fn whatever_lets_a_joint_leave_its_range_undoes_the_proof() {
    assert_eq!(proved(&clock(30.0)), [[1, 2]]);
    let changes: [fn(&mut Joint); 4] = [
        |joint| joint.mimic = Some(Mimic { leader: 0, multiplier: -4.0, offset: 0.0 }),
        |joint| joint.compound = Some(Compound { name: String::new(), is_ball: true, step: 0 }),
        |joint| joint.passthrough.mjcf_attributes.push(("limited".into(), "false".into())),
        |joint| joint.reference = 2.5,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut robot = clock(30.0);
        change(&mut robot.joints[1]);
        assert!(proved(&robot).is_empty(), "change {index}");
    }
}

#[test]
fn a_mimic_is_not_trusted_to_keep_links_apart() {
    let mut robot = clock(120.0);
    robot.joints[1].mimic = Some(Mimic { leader: 0, multiplier: 1.0, offset: 0.0 });
    assert!(proved(&robot).is_empty());
}

#[test]
fn kept_pairs_and_stated_exclusions_are_left_alone() {
    let rules = PairRules { keep: [[1, 2]].into(), ..PairRules::default() };
    assert!(proved_with(&clock(30.0), &rules).is_empty());
    assert!(proved(&Robot { has_only_stated_exclusions: true, ..clock(30.0) }).is_empty());
}

#[test]
fn a_robot_of_more_than_a_hundred_links_gets_no_proofs() {
    let row = |count: usize| Robot {
        links: (0..count).map(|index| ball_at(Vec3::X * index as f64)).collect(),
        joints: (1..count).map(|child| Joint { child, ..Joint::default() }).collect(),
        ..Robot::default()
    };
    assert_eq!(proved(&row(100)).len(), 100 * 99 / 2);
    assert!(proved(&row(101)).is_empty());
}

/// A seeded stream of numbers.
struct Dice(u64);

impl Dice {
    fn between(&mut self, lower: f64, upper: f64) -> f64 {
        self.0 += 1;
        lower + (upper - lower) * scattered(self.0)
    }

    fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    fn vector(&mut self, lower: f64, upper: f64) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(lower, upper)))
    }

    fn pose(&mut self, reach: f64) -> Pose {
        Pose::from_parts(self.vector(-reach, reach), rotation_from_rpy(self.vector(0.0, TAU)))
    }

    fn shape(&mut self) -> Shape {
        let radius = self.between(0.005, 0.04);
        let length = self.between(0.01, 0.2);
        match self.below(4) {
            0 => Shape::Sphere { radius },
            1 => Shape::Capsule { radius, length },
            2 => Shape::Cylinder { radius, length },
            _ => Shape::Box { size: self.vector(0.005, 0.15) },
        }
    }

    fn robot(&mut self) -> Robot {
        let mut robot = Robot::default();
        for child in 0..6 {
            let shapes: Vec<_> = (0..=self.below(2)).map(|_| (self.shape(), self.pose(0.08))).collect();
            robot.links.push(link(&shapes));
            if child == 0 {
                continue;
            }
            let (kind, range) = match self.below(6) {
                0 => (JointKind::Fixed, None),
                1 => (JointKind::Continuous, None),
                2 => (JointKind::Prismatic, Some([self.between(-0.1, 0.0), self.between(0.0, 0.1)])),
                _ => (JointKind::Revolute, Some([self.between(-2.5, 0.0), self.between(0.0, 2.5)])),
            };
            let parent = self.below(child).max(self.below(child));
            let axis = self.vector(-1.0, 1.0).normalize();
            robot.joints.push(Joint { kind, range, parent, child, axis, origin: self.pose(0.15), ..Joint::default() });
        }
        robot
    }

    /// Half of the positions are at the ends of the joint's travel, where links most often come closest.
    fn position(&mut self, joint: &Joint) -> f64 {
        let overrun = if joint.slides() { SLIDE_OVERRUN } else { HINGE_OVERRUN };
        let [lower, upper] = joint.range.unwrap_or([-PI, PI]);
        let share = self.between(-0.5, 1.5).clamp(0.0, 1.0);
        lower - overrun + share * (upper - lower + 2.0 * overrun)
    }
}

/// Whether two links touch, by a search that the proofs do not use.
fn touch(robot: &Robot, [first, second]: [usize; 2], poses: &[Pose]) -> bool {
    let placed = |link: usize| {
        robot.links[link].colliders.iter().map(move |collider| {
            let Geometry::Shape(shape) = collider.geometry else { unreachable!() };
            (Convex::Shape(shape), poses[link] * collider.pose)
        })
    };
    placed(first).any(|own| {
        placed(second).any(|other| {
            let are_near = !own.0.bounds(&own.1).intersection(other.0.bounds(&other.1)).is_empty();
            are_near && penetration(own, other, 0.0).is_some()
        })
    })
}

#[test]
fn no_sample_brings_proved_links_together_and_most_that_stay_apart_are_proved() {
    const ROBOTS: usize = 150;
    const SAMPLES: usize = 2_000;
    let mut dice = Dice(0);
    let mut proved_count = 0;
    let mut apart_count = 0;
    for case in 0..ROBOTS {
        let robot = dice.robot();
        let tree = robot.tree();
        let proved = proved(&robot);
        let mut apart: Vec<[usize; 2]> = (0..robot.links.len()).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
        apart.retain(|&[a, b]| !tree.are_adjacent(a, b));
        for _ in 0..SAMPLES {
            let positions: Vec<f64> = robot.joints.iter().map(|joint| dice.position(joint)).collect();
            let poses = tree.link_poses(&positions);
            apart.retain(|&links| !touch(&robot, links, &poses));
        }
        for links in &proved {
            assert!(apart.contains(links), "the links {links:?} of robot {case} meet");
        }
        proved_count += proved.len();
        apart_count += apart.len();
    }
    println!("{proved_count} pairs are proved, of {apart_count} that no sample brings together");
    assert!(2 * proved_count > apart_count);
}
