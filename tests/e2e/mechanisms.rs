//! Loops, mimics, ball and planar joints, tendons, actuators and sensors, as far as no engine is needed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::support::{Project, assert_all_near, assert_near};

const LINKS: &str = "defaults: {density: 1000, collision: none}
links: {ground: {}, a: &ball {shape: {sphere: 0.05}}, b: *ball, c: *ball}
frames: {f: {link: ground}, g: {link: b}}";

/// A crank of 1 m, a rod, and a slider along x.
fn slider_crank(rod: f64, slider: &str, more: &str) -> String {
    format!(
        "{LINKS}
joints:
  crank: {{type: continuous, parent: ground, child: a, axis: z, actuator: {{type: torque}}}}
  pin: {{type: continuous, parent: a, child: b, xyz: [1, 0, 0], axis: z}}
  slider: {{type: prismatic, parent: ground, child: c, xyz: [{}, 0, 0], axis: x, {slider}}}
loops: {{wrist: {{type: revolute, parent: b, child: c, xyz: [{rod}, 0, 0], axis: z{more}}}}}",
        rod + 1.0
    )
}

fn chain([first, second, third]: [&str; 3], rest: &str) -> String {
    let joint = |name: &str, parent: &str, child: &str, own: &str| {
        let usual = if own.contains("type: ball") || own.contains("type: planar") {
            ""
        } else {
            "type: revolute, axis: z, range: [-1, 1], "
        };
        format!("\n  {name}: {{parent: {parent}, child: {child}, {usual}{own}}}")
    };
    format!(
        "{LINKS}\njoints:{}{}{}\n{rest}",
        joint("j", "ground", "a", first),
        joint("k", "a", "b", second),
        joint("l", "b", "c", third)
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_slider_crank_is_solved_to_its_closed_form(rod in 1.1..4.0f64, angle in -3.1..3.1f64) {
        let (manifest, _) = Project::new().build(&format!("{}\nposes: {{p: {{crank: {angle}}}}}", slider_crank(rod, "range: [-3, 1]", "")));
        let (sine, cosine) = libm::sincos(angle);
        let travel = cosine + (rod * rod - sine * sine).sqrt() - rod - 1.0;
        prop_assert!((manifest["poses"][0]["positions"]["slider"].as_f64().unwrap() - travel).abs() < 1e-8);
    }
}

#[test]
fn a_loop_that_is_open_at_zero_gets_a_pose_to_start_from() {
    let (manifest, warnings) = Project::new().build(&slider_crank(2.0, "range: [-3, 1]", ", child_xyz: [0.25, 0, 0]"));
    assert!(warnings.contains("open by 250 mm") && manifest["poses"][0]["name"] == "rest");
    assert_near(&manifest["poses"][0]["positions"]["slider"], -0.25, 1e-8);
    assert_eq!(manifest["losses"]["urdf"][0]["subjects"], json!(["wrist"]));
}

#[test]
fn a_loop_that_cannot_close_says_by_how_much() {
    let project = Project::new();
    project
        .refuses(&slider_crank(2.0, "range: [-3, 1]", ", child_xyz: [0, 0, 4 mm]"), &["cannot close at rest", "4 mm"]);
    project.refuses(&slider_crank(2.0, "range: [-3, 1]", ", child_rpy: [5 deg, 0, 0]"), &["cannot close", "5 deg"]);
    project.refuses(
        &(slider_crank(2.0, "range: [-1, 1]", "") + "\nposes: {far: {crank: 180 deg}}"),
        &["cannot close in the pose `far`"],
    );
}

#[test]
fn a_chain_of_mimics_follows_its_first_leader() {
    let recipe = chain(
        ["", "mimic: {joint: l, multiplier: 2, offset: 0.1}", "mimic: {joint: j, multiplier: -0.5, offset: 0.2}"],
        "poses: {p: {j: 0.3}}",
    );
    let (manifest, _) = Project::new().build(&recipe);
    assert_eq!(manifest["joints"][1]["mimic"], json!({"joint": "j", "multiplier": -1.0, "offset": 0.5}));
    assert_eq!(manifest["poses"][0]["positions"], json!({"j": 0.3, "k": 0.2, "l": 0.05}));
}

#[test]
fn a_gear_is_applied_to_the_motors_figures() {
    let motor = "type: velocity, kv: 1, motor_effort: 0.1, motor_velocity: 3000 rpm, gear_ratio: 50, efficiency: 60%, rotor_inertia: 1e-5, bandwidth: 10 Hz";
    let (manifest, _) = Project::new().build(&chain([&format!("actuator: {{{motor}}}"), "", ""], ""));
    let (joint, actuator) = (&manifest["joints"][0], &manifest["actuators"][0]);
    let found = json!([
        joint["effort"],
        joint["velocity"],
        joint["armature"],
        actuator["control_range"][0],
        actuator["time_constant"]
    ]);
    let turn = std::f64::consts::TAU;
    assert_all_near(&found, &[3.0, turn, 0.025, -turn, 0.1 / turn], 1e-9);
}

#[test]
fn each_mistake_in_a_mechanism_is_one_located_error() {
    let ball = "type: ball, range: 30 deg";
    for (joints, rest, phrase) in [
        (["mimic: l", "mimic: j", "mimic: k"], "", "`j` -> `l` -> `k` -> `j`"),
        (["mimic: j", "", ""], "", "`j` -> `j`"),
        (["", "mimic: jj", ""], "", "no joint `jj`"),
        (["", "mimic: j, actuator: {type: torque}", ""], "", "drive its leader"),
        (["", "mimic: {joint: j, multiplier: 3}", ""], "poses: {p: {j: 0.5}}", "following `j` to 1.5 rad"),
        (["", "mimic: j", ""], "poses: {p: {k: 0.5}}", "set its leader alone"),
        ([ball, "mimic: j", ""], "", "no single position"),
        ([ball, "", ""], "poses: {p: {j: [25 deg, 25 deg, 0]}}", "a turn of"),
        ([ball, "", ""], "poses: {p: {j: 0.1}}", "roll, pitch and yaw"),
        (["type: ball, actuator: {type: torque}", "", ""], "", "on a ball joint"),
        (["type: planar, axis: y, y: {damping: 1}", "", ""], "", "along the plane's axis"),
        (["actuator: {type: velocity}", "", ""], "", "lacks `kv`"),
        (["actuator: {type: torque, kp: 1}", "", ""], "", "for the type `torque`"),
        (["actuator: {type: torque, effort: 1, efficiency: 50%}", "", ""], "", "without `motor_effort`"),
        (["actuator: {type: torque, backlash: 1 deg}", "", ""], "", "add `rotor_inertia`"),
        (["actuator: {type: torque, delay: 5}", "", ""], "", "at most 1 s"),
        (["actuator: {type: dc_motor, voltage: 12, stall_torque: 1}", "", ""], "", "lacks `no_load_speed`"),
        (
            [
                "actuator: {type: dc_motor, voltage: 12, resistance: 1, torque_constant: 0.02, speed_constant: 480}",
                "",
                "",
            ],
            "",
            "far from the inverse",
        ),
        (["", "", ""], "tendons: {t: {path: [f]}}", "at least two"),
        (["", "", ""], "tendons: {j: {joints: {k: 1}}}", "are called `j`"),
        (
            ["", "", ""],
            "tendons: {t: {joints: {k: 1 mm}, range: [0, 0.5 mm]}}\nposes: {p: {k: 1}}",
            "outside the range of `t`",
        ),
        (["", "", ""], "sensors: {s: {type: imu, frame: f, noise: {gyro: 1 mm}}}", "an angular speed is needed"),
        (["", "", ""], "sensors: {s: {type: camera, frame: f, fov: 60}}", "under 180 deg"),
        (["", "", ""], "loops: {o: {type: ball, parent: a, child: a}}", "nothing moves"),
        (["", "", ""], "simulation: {time_step: 2}", "100 ms"),
    ] {
        Project::new().refuses(&chain(joints, rest), &[phrase]);
    }
}

#[test]
fn a_linkage_keeps_its_branch_past_a_near_singularity_and_over_many_turns() {
    // A rod barely longer than its crank passes close to the other branch twice a turn.
    let poses = "\nposes: {back: {crank: -200 deg}, on: {crank: 160 deg}, far: {crank: 5 rev + 160 deg}}";
    let (manifest, _) = Project::new().build(&(slider_crank(1.001, "range: [-5, 1]", "") + poses));
    let (sine, cosine) = libm::sincos(160f64.to_radians());
    for pose in manifest["poses"].as_array().unwrap() {
        assert_near(&pose["positions"]["slider"], cosine + (1.001 * 1.001 - sine * sine).sqrt() - 2.001, 1e-8);
    }
}
