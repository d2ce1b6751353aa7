//! What `init` makes of small mechanisms. The parts have names that say nothing, unless a name is what is tested.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use serde_json::Value;

use crate::prisms::Along::{X, Z};
use crate::prisms::{Prism, assembled, bar, circle, gear, prism, rack, rectangle};
use crate::support::{Project, assert_all_near, assert_near, fixture, warnings};

const ORIGIN: [f64; 2] = [0.0, 0.0];

/// A plate under z = 0, with holes of 6 mm.
pub fn plate(holes: &[[f64; 2]]) -> Prism {
    prism("a", Z, [-8.0, 0.0], rectangle([-50.0, -40.0], [110.0, 40.0])).bored(6.0, holes)
}

pub fn pin(name: &'static str, center: [f64; 2], ends: [f64; 2]) -> Prism {
    prism(name, Z, ends, circle(center, 6.0))
}

/// A bar that is 6 mm thick, with a hole of 6 mm at each end.
pub fn lever(name: &'static str, holes: [[f64; 2]; 2], bottom: f64) -> Prism {
    prism(name, Z, [bottom, bottom + 6.0], bar(holes[0], holes[1], 16.0)).bored(6.0, &holes)
}

/// A carriage from x = -20 to 20, on two rods between two blocks at x = ±100. All three also have a hole between them.
fn on_rods() -> Vec<Prism> {
    let holes = [[-25.0, 20.0], [0.0, 20.0], [25.0, 20.0]];
    let block = |name, ends, bottom| prism(name, X, ends, rectangle([-40.0, bottom], [40.0, 35.0])).bored(8.0, &holes);
    vec![
        prism("a", Z, [-10.0, 0.0], rectangle([-110.0, -40.0], [110.0, 40.0])),
        block("b", [-110.0, -100.0], 0.0),
        block("c", [100.0, 110.0], 0.0),
        prism("d", X, [-110.0, 110.0], circle(holes[0], 8.0)),
        prism("e", X, [-110.0, 110.0], circle(holes[2], 8.0)),
        block("f", [-20.0, 20.0], 5.0),
    ]
}

/// A carriage from x = -20 to 20, on a rail of T section that ends at x = ±100.
fn on_a_profile() -> Vec<Prism> {
    let head =
        [[4.0, 4.0], [4.0, 8.0], [10.0, 8.0], [10.0, 14.0], [-10.0, 14.0], [-10.0, 8.0], [-4.0, 8.0], [-4.0, 4.0]];
    let rail = [&[[-4.0, 0.0], [4.0, 0.0]][..], &head].concat();
    let mut carriage = vec![[16.0, 4.0], [16.0, 20.0], [-16.0, 20.0], [-16.0, 4.0]];
    carriage.extend(head.iter().rev());
    vec![
        prism("a", Z, [-10.0, 0.0], rectangle([-100.0, -40.0], [100.0, 90.0])).bored(6.0, &[[0.0, 45.0]]),
        prism("b", X, [-100.0, 100.0], rail),
        prism("c", X, [-20.0, 20.0], carriage),
    ]
}

/// Two axles, each through a chassis and two wheels. Up is y.
fn car() -> Vec<Prism> {
    let axles = [[-60.0, 0.0], [60.0, 0.0]];
    let wheel = |name, axle, ends| prism(name, Z, ends, circle(axle, 60.0)).bored(6.0, &[axle]);
    vec![
        prism("a", Z, [-40.0, 40.0], rectangle([-90.0, -10.0], [90.0, 25.0])).bored(6.0, &axles),
        pin("p", axles[0], [-56.0, 56.0]),
        pin("q", axles[1], [-56.0, 56.0]),
        wheel("b", axles[0], [-56.0, -41.0]),
        wheel("c", axles[0], [41.0, 56.0]),
        wheel("d", axles[1], [-56.0, -41.0]),
        wheel("e", axles[1], [41.0, 56.0]),
    ]
}

/// A four-bar linkage whose crank and rocker each have a plate on both sides.
fn four_bar() -> Vec<Prism> {
    let [p, q, r, s] = [[0.0, 25.0], [10.0, 75.0], [80.0, 85.0], [70.0, 25.0]];
    vec![
        plate(&[p, s]),
        lever("b", [p, q], 0.0),
        lever("c", [p, q], -14.0),
        prism("d", Z, [-8.0, 0.0], bar(q, r, 16.0)).bored(6.0, &[q, r]),
        lever("e", [s, r], 0.0),
        lever("f", [s, r], -14.0),
        pin("p", p, [-14.0, 6.0]),
        pin("q", q, [-14.0, 6.0]),
        pin("r", r, [-14.0, 6.0]),
        pin("s", s, [-14.0, 6.0]),
    ]
}

/// Three rollers under a plate run along both sides of a beam.
fn on_rollers() -> Vec<Prism> {
    let axles = [[-25.0, 22.0], [25.0, 22.0], [0.0, -22.0]];
    let mut prisms = vec![
        prism("a", X, [-200.0, 200.0], rectangle([-10.0, -40.0], [10.0, 0.0])),
        prism("b", Z, [2.0, 8.0], rectangle([-40.0, -35.0], [40.0, 35.0])).bored(6.0, &axles),
    ];
    for (axle, [roller, shaft]) in axles.into_iter().zip([["c", "p"], ["d", "q"], ["e", "r"]]) {
        prisms.push(prism(roller, Z, [-12.0, -2.0], circle(axle, 24.0)).bored(6.0, &[axle]));
        prisms.push(pin(shaft, axle, [-12.0, 8.0]));
    }
    prisms
}

/// Drafts an assembly, and builds the draft.
fn drafted(prisms: &[Prism]) -> Value {
    let project = assembled(prisms);
    let draft = project.json("init cad --unit mm");
    project.json("build --format urdf");
    draft
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

/// The links, as the names of their parts with ` | ` between them: the root, and then the others in order. The pins,
/// `p` to `s`, may go with either side and are left out.
pub fn bodies(draft: &Value) -> String {
    let parts_of = |link: &Value| {
        let names = each(&link["solids"]).map(|name| name.as_str().unwrap());
        Vec::from_iter(names.filter(|name| !["p", "q", "r", "s"].contains(name)).collect::<BTreeSet<_>>()).join(" ")
    };
    let mut links: Vec<String> = each(&draft["links"]).map(parts_of).collect();
    links[1..].sort();
    links.join(" | ")
}

/// Each joint and loop in order, as its type, its axis and, for a hinge, its other two coordinates in millimetres.
fn joints(draft: &Value) -> String {
    let mut all = Vec::new();
    for joint in each(&draft["joints"]).chain(each(&draft["loops"])) {
        let axis = each(&joint["axis"]).position(|entry| entry.as_f64().unwrap().abs() > 0.9999).unwrap();
        let mut words = format!("{} {}", joint["type"].as_str().unwrap(), ["x", "y", "z"][axis]);
        for across in (0..3).filter(|&across| across != axis && joint["type"] != "prismatic") {
            words += &format!(" {}", (joint["point"][across].as_f64().unwrap() * 1e3).round() + 0.0);
        }
        all.push(words);
    }
    all.sort();
    all.join(", ")
}

#[test]
fn what_can_move_gets_a_joint_and_nothing_else_does() {
    let far = [70.0, 0.0];
    let arm = || lever("b", [ORIGIN, far], 0.0);
    let bracket = prism("b", Z, [0.0, 6.0], rectangle([-12.0, -20.0], [60.0, 14.0])).bored(6.0, &[ORIGIN]);
    let centred = prism("a", Z, [-8.0, 0.0], rectangle([-60.0, -45.0], [60.0, 45.0])).bored(6.0, &[ORIGIN]);
    let cases: Vec<(&str, Vec<Prism>, &str, &str)> = vec![
        ("a lever on a pin", vec![plate(&[ORIGIN]), arm(), pin("p", ORIGIN, [-8.0, 6.0])], "a | b", "revolute z 0 0"),
        ("a hinge without its pin", vec![plate(&[ORIGIN]), lever("b", [ORIGIN, far], 0.5)], "a | b", "revolute z 0 0"),
        (
            "a lever on two pins",
            vec![plate(&[ORIGIN, far]), arm(), pin("p", ORIGIN, [-8.0, 6.0]), pin("q", far, [-8.0, 6.0])],
            "a b",
            "",
        ),
        ("a rod in a hole", vec![plate(&[ORIGIN]), pin("b", ORIGIN, [-8.0, 60.0])], "a b", ""),
        ("a bolt hole in the middle of a plate", vec![centred, bracket.clone()], "a b", ""),
        ("a bolt hole", vec![plate(&[ORIGIN]), bracket], "a b", ""),
        (
            "a rod that is pressed into both",
            vec![plate(&[ORIGIN]), arm(), prism("p", Z, [-8.0, 40.0], circle(ORIGIN, 6.5))],
            "a b",
            "",
        ),
        (
            "a lever that is hemmed in",
            vec![
                plate(&[ORIGIN]),
                arm(),
                pin("p", ORIGIN, [-8.0, 6.0]),
                prism("c", Z, [0.0, 12.0], rectangle([30.0, 8.0], [65.0, 30.0])),
                prism("d", Z, [0.0, 12.0], rectangle([30.0, -30.0], [65.0, -8.0])),
            ],
            "a b c d",
            "",
        ),
        (
            "two levers on one line",
            vec![plate(&[ORIGIN]), arm(), lever("c", [ORIGIN, [0.0, 70.0]], -14.0), pin("p", ORIGIN, [-14.0, 6.0])],
            "a | b | c",
            "revolute z 0 0, revolute z 0 0",
        ),
        (
            "a linkage with doubled plates",
            four_bar(),
            "a | b c | d | e f",
            "revolute z 0 25, revolute z 10 75, revolute z 70 25, revolute z 80 85",
        ),
        ("a carriage on rods", on_rods(), "a b c d e | f", "prismatic x"),
        ("a carriage on a profile", on_a_profile(), "a b | c", "prismatic x"),
        ("a carriage on rollers", on_rollers(), "a | b c d e", "prismatic x"),
        (
            "two wheels on each axle",
            car(),
            "a | b | c | d | e",
            "continuous z -60 0, continuous z -60 0, continuous z 60 0, continuous z 60 0",
        ),
    ];
    let mut wrong = Vec::new();
    for (case, prisms, expected_bodies, expected_joints) in cases {
        let draft = drafted(&prisms);
        if (&bodies(&draft)[..], &joints(&draft)[..]) != (expected_bodies, expected_joints) {
            wrong.push(format!("{case}: {}; {}", bodies(&draft), joints(&draft)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_hole_clamps_a_rod_only_if_it_breaks_into_the_bore_or_crosses_a_slit() {
    let draft = Project::with(&[("a.step", &fixture("holes_by_a_rod"))]).json("init a.step");
    assert_eq!(bodies(&draft), "cross pin foot rod set screw slit | free");
}

fn evidence_of<'a>(draft: &'a Value, subject: &str) -> &'a Value {
    each(&draft["evidence"]).find(|guess| guess["subject"].as_str().unwrap().starts_with(subject)).unwrap()
}

#[test]
fn a_ring_between_a_bore_and_a_shaft_is_a_bearing_and_the_doubtful_come_first() {
    let draft = drafted(&[
        plate(&[]).bored(22.0, &[ORIGIN]),
        prism("b", Z, [-8.0, 0.0], circle(ORIGIN, 22.0)).bored(6.0, &[ORIGIN]),
        pin("p", ORIGIN, [-8.0, 8.0]),
        lever("c", [ORIGIN, [70.0, 0.0]], 2.0),
    ]);
    assert_eq!((&bodies(&draft)[..], &joints(&draft)[..]), ("a b | c", "revolute z 0 0"));
    assert!(evidence_of(&draft, "the joint")["evidence"].as_str().unwrap().contains("bearing"));
    let ranks = each(&draft["evidence"])
        .map(|guess| ["doubtful", "likely", "sure"].iter().position(|word| guess["confidence"] == *word).unwrap());
    assert!(ranks.collect::<Vec<_>>().is_sorted() && draft["evidence"][0]["confidence"] == "doubtful");
}

#[test]
fn a_range_ends_where_solids_meet() {
    assert_all_near(&drafted(&on_rods())["joints"][0]["range"], &[-0.08, 0.08], 0.01);
    // The side of the lever, 8 mm from its middle, meets the corner of a block that is 30 mm from the pivot.
    let block = |name, [near, far]: [f64; 2]| prism(name, Z, [0.0, 12.0], rectangle([-20.0, near], [0.0, far]));
    let draft = drafted(&[
        plate(&[ORIGIN]),
        lever("b", [ORIGIN, [70.0, 0.0]], 0.0),
        pin("p", ORIGIN, [-8.0, 6.0]),
        block("c", [30.0, 31.0]),
        block("d", [-31.0, -30.0]),
    ]);
    let limit = libm::acos(8.0 / 30.0);
    assert_all_near(&draft["joints"][0]["range"], &[-limit, limit], 0.02);
}

#[test]
fn a_car_floats_stands_on_its_wheels_and_names_them_by_their_places() {
    let draft = drafted(&car());
    assert_eq!([&draft["up"], &draft["forward"], &draft["base"]], ["y", "x", "floating"]);
    for place in ["front_left", "front_right", "rear_left", "rear_right"] {
        let joint = each(&draft["joints"]).find(|joint| joint["name"].as_str().unwrap().contains(place)).unwrap();
        // With y up and x forward, -z is left, and a wheel that turns about that rolls forward.
        assert_all_near(&joint["axis"], &[0.0, 0.0, -1.0], 1e-6);
        assert_eq!(joint["point"][0].as_f64().unwrap() > 0.0, place.starts_with("front"));
    }
}

#[test]
fn parts_that_lie_apart_are_called_a_layout() {
    let levers = [("a", 0.0), ("b", 40.0), ("c", 80.0), ("d", 120.0)];
    let draft = drafted(&levers.map(|(name, y)| lever(name, [[0.0, y], [70.0, y]], 0.0)));
    assert_eq!(joints(&draft), "");
    assert!(warnings(&draft).contains("a layout of loose parts"));
}

/// For the draft's one mimic, how far the joint that `is_driven` goes for a unit of the other, if both point along
/// their positive axes.
fn ratio(draft: &Value, is_driven: impl Fn(&Value) -> bool) -> Value {
    let followers: Vec<&Value> = each(&draft["joints"]).filter(|joint| !joint["mimic"].is_null()).collect();
    let [follower] = followers[..] else { panic!("{} has {} mimics", joints(draft), followers.len()) };
    let leader = each(&draft["joints"]).find(|joint| joint["name"] == follower["mimic"]["joint"]).unwrap();
    let sense = |joint: &Value| each(&joint["axis"]).map(|entry| entry.as_f64().unwrap()).sum::<f64>().signum();
    let multiplier = follower["mimic"]["multiplier"].as_f64().unwrap() * sense(leader) * sense(follower);
    Value::from(if is_driven(follower) { multiplier } else { multiplier.recip() })
}

#[test]
fn gears_racks_belts_and_screws_get_mimics_with_their_ratios() {
    let toothed = |name, center, outline| prism(name, Z, [1.0, 9.0], outline).bored(6.0, &[center]);
    let is_off_origin = |joint: &Value| joint["point"][0].as_f64().unwrap() > 0.01;
    let slides = |joint: &Value| joint["type"] == "prismatic";

    let second = [45.0, 0.0];
    let gears = drafted(&[
        plate(&[ORIGIN, second]),
        toothed("b", ORIGIN, gear(ORIGIN, 15, 2.0, 0.0)),
        toothed("c", second, gear(second, 30, 2.0, 0.5)),
        pin("p", ORIGIN, [-8.0, 9.0]),
        pin("q", second, [-8.0, 9.0]),
    ]);
    assert_near(&ratio(&gears, is_off_origin), -15.0 / 30.0, 1e-9);

    let second = [75.0, 0.0];
    let belt = drafted(&[
        plate(&[ORIGIN, second]),
        prism("motor", Z, [-48.0, -8.0], circle(ORIGIN, 36.0)),
        pin("motor", ORIGIN, [-7.9, 9.0]),
        toothed("b", ORIGIN, gear(ORIGIN, 20, 1.0, 0.0)),
        toothed("c", second, gear(second, 60, 1.0, 0.0)),
        pin("q", second, [-8.0, 9.0]),
    ]);
    assert_near(&ratio(&belt, is_off_origin), 20.0 / 60.0, 1e-9);

    // The rack lies on the carriage, with its teeth toward a pinion of 20 mm radius.
    let pinion = [0.0, 45.0];
    let mut prisms = on_a_profile();
    let teeth = rack(6, 2.0, 35.0).into_iter().map(|[x, y]| [x, y + 25.0]).collect();
    prisms.push(prism("d", Z, [20.0, 28.0], teeth));
    prisms.push(prism("e", Z, [20.0, 28.0], gear(pinion, 20, 2.0, 0.5)).bored(6.0, &[pinion]));
    prisms.push(pin("p", pinion, [-10.0, 28.0]));
    let rack = drafted(&prisms);
    assert_near(&ratio(&rack, slides), 0.02, 1e-3);
    assert!(each(&rack["joints"]).all(|joint| joint["mimic"].is_null() == slides(joint)));

    let mut prisms = on_rods();
    prisms.push(prism("Tr8x4", X, [-110.0, 110.0], circle([0.0, 20.0], 8.0)));
    assert_near(&ratio(&drafted(&prisms), slides), -0.004 / TAU, 1e-9);
}
