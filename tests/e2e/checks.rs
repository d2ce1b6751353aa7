//! Each finding of `check` appears for its mistake, and for nothing else.

use serde_json::{Value, json};

use crate::support::{Project, fixture, repository};

const SOUND: &str = "name: m
defaults: {collision: none}
links:
  body: {shape: {box: [0.2, 0.2, 0.2]}, mass: 5}
  left_arm: {shape: {box: [0.4, 0.02, 0.02]}, xyz: [0.2, 0, 0], mass: 0.5}
  right_arm: {source: tube.step, inertial: {mass: 500 g, center_of_mass: [0, 0, 0], inertia: {ixx: 2e-4, iyy: 2e-4, izz: 1e-4}}}
  hand: {shape: {sphere: 0.01}, mass: 0.01}
joints:
  lift: {type: revolute, parent: body, child: left_arm, axis: y, range: [-2, -1], actuator: {type: position, kp: 10, effort: 0.6}}
  turn: {type: continuous, parent: body, child: right_arm, axis: z}
  wrist: {type: continuous, parent: left_arm, child: hand, axis: x, rpy: [0, 0, 1]}
";

/// The status, and the findings of the sound recipe after an edit.
fn check(edits: &[(&str, &str)]) -> (i32, Vec<Value>) {
    let project =
        Project::with(&[("tube.step", &fixture("tube")), ("m.yaml", &SOUND.replace("right_arm", "other_arm"))]);
    edits.iter().for_each(|(from, to)| project.write("m.yaml", project.read("m.yaml").replace(from, to)));
    let run = project.run("check m.yaml --json");
    assert!(!project.path("build").exists());
    (run.status, serde_json::from_str::<Value>(&run.stdout).unwrap()["findings"].as_array().unwrap().clone())
}

#[test]
fn the_examples_have_no_findings() {
    assert_eq!(check(&[]), (0, Vec::new()));
    assert_eq!(Project::new().json(&format!("check {}", repository("recipes").display()))["findings"], json!([]));
}

#[test]
fn a_slide_that_a_light_hinge_leads_is_soft_until_that_has_armature() {
    let finds_it = |armature: &str| {
        let pinion = format!("wrist: {{type: continuous, parent: left_arm, child: hand, axis: x, armature: {armature}");
        let (_, findings) = check(&[
            ("wrist: {type: continuous, parent: left_arm, child: hand, axis: x", &pinion),
            (
                "turn: {type: continuous,",
                "turn: {type: prismatic, range: [-1, 1], mimic: {joint: wrist, multiplier: 0.01},",
            ),
        ]);
        findings.iter().any(|finding| finding["code"] == "mimic-soft")
    };
    assert_eq!([finds_it("0"), finds_it("0.001")], [true, false]);
}

#[test]
fn each_mistake_has_a_code_a_link_a_place_and_a_remedy() {
    for (from, to, status, code, link) in [
        ("izz: 1e-4", "izz: 5e-4", 1, "inertia-impossible", "other_arm"),
        ("izz: 1e-4", "izz: -1e-4", 1, "inertia-impossible", "other_arm"),
        ("mass: 0.01", "mass: -1", 1, "mass-invalid", "hand"),
        (", mass: 0.01", "", 1, "mass-missing", "hand"),
        ("tube.step", "gone.step", 1, "file-missing", "other_arm"),
        ("[-2, -1]", "[-1, -2]", 1, "limits", "left_arm"),
        ("joints:", "  spare: {}\njoints:", 1, "topology", "spare"),
        ("2e-4, iyy: 2e-4,", "1e-4, iyy: 1e-4,", 0, "inertia-placeholder", "other_arm"),
        ("e-4", "e-9", 0, "inertia-placeholder", "other_arm"),
        ("e-4", "e-1", 0, "gyration-outside", "other_arm"),
        ("center_of_mass: [0, 0, 0]", "center_of_mass: [0, 0, 12]", 0, "center-outside", "other_arm"),
        ("mass: 5}", "mass: 5000}", 0, "density-implausible", "body"),
        ("box: [0.2, 0.2, 0.2]", "box: [200, 200, 200]", 0, "scale-implausible", "body"),
        ("mass: 0.01", "mass: 0.1 g", 0, "mass-ratio", "hand"),
        ("rpy: [0, 0, 1]", "rpy: [0, 0, 90]", 0, "degrees-as-radians", "hand"),
        ("other_arm", "right_arm", 0, "asymmetry", "right_arm"),
        ("[-2, -1]", "[-2, 0]", 0, "actuator-weak", "left_arm"),
        ("wrist:", "hand:", 0, "name-shared", "hand"),
    ] {
        let (found, findings) = check(&[(from, to)]);
        let summary: Vec<_> =
            findings.iter().map(|each| (each["code"].as_str().unwrap(), each["link"].as_str().unwrap())).collect();
        assert_eq!((found, summary), (status, vec![(code, link)]), "{to}");
        assert!(findings.iter().all(|each| each["line"].as_u64() > Some(1) && each["remedy"].is_string()));
    }
}

#[test]
fn the_gravity_torque_is_that_of_the_worst_angle_in_the_range() {
    // 0.5 kg at 0.2 m when level, with the hand on the axis.
    let (_, findings) = check(&[("[-2, -1]", "[-1, 1]")]);
    assert!(findings[0]["message"].as_str().unwrap().contains("0.981 N*m"), "{findings:?}");
}

#[test]
fn a_leader_bears_its_followers_all_through_its_range() {
    // Upright at rest, the hand comes level as the arm does: 2 kg at 0.1 m, and the arm's own 0.981 N*m.
    let hand = ("sphere: 0.01}, mass: 0.01", "sphere: 0.05}, mass: 2, xyz: [0.1, 0, 0]");
    let wrist = ("left_arm, child: hand, axis: x, rpy: [0, 0, 1]", "body, child: hand, axis: y, mimic: lift");
    let (_, findings) = check(&[hand, wrist, ("[-2, -1]", "[-180 deg, -90 deg]")]);
    assert!(findings[0]["message"].as_str().unwrap().contains("2.94 N*m"), "{findings:?}");
}

#[test]
fn a_stated_time_step_is_held_against_the_servos() {
    let (_, findings) = check(&[("kp: 10,", "kp: 1e4,"), ("name: m", "name: m\nsimulation: {time_step: 10 ms}")]);
    assert_eq!(findings[0]["code"], "time-step-large");
}

#[test]
fn a_waiver_needs_a_reason_and_a_finding_and_reaches_the_card() {
    let (weak, waiver) = (("[-2, -1]", "[-2, 0]"), |own: &str| format!("waive: [{{{own}}}]\nlinks:"));
    let accepted = waiver("code: actuator-weak, joint: lift, reason: it swings up");
    let (status, findings) = check(&[weak, ("links:", &accepted)]);
    assert_eq!(
        (status, findings.len(), &findings[0]["severity"], &findings[0]["reason"]),
        (0, 1, &json!("waived"), &json!("it swings up"))
    );
    let elsewhere = check(&[weak, ("links:", &waiver("code: actuator-weak, link: hand, reason: no"))]).1;
    assert_eq!(elsewhere.iter().map(|each| &each["code"]).collect::<Vec<_>>(), ["waiver-unused", "actuator-weak"]);
    for refused in ["code: actuator-weak", "code: inertia-impossible, reason: it loads"] {
        assert_eq!(check(&[weak, ("links:", &waiver(refused))]).0, 1);
    }

    let project = Project::with(&[("tube.step", &fixture("tube"))]);
    let recipe = SOUND.replace("name: m\n", "").replace("right_arm", "other_arm").replace(weak.0, weak.1);
    assert!(project.build(&recipe).1.contains("to hold against gravity"));
    assert!(project.build(&recipe.replace("links:", &accepted)).1.is_empty());
    assert!(project.read("build/m/model_card.md").contains("| it swings up |"));
}

#[test]
fn verify_says_what_to_install() {
    Project::new()
        .refusal("verify --python absent/python", &["MuJoCo, Pinocchio and USD", "--setup", "pip install mujoco=="]);
}
