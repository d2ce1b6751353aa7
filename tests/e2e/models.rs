//! Reading URDF and MJCF. `tests/engines` holds the results against MuJoCo, Pinocchio and USD.

use serde_json::{Value, json};

use crate::samples::{binary_stl, block};
use crate::support::{Project, assert_all_near, diagonal, repository, steps, warnings};

/// The arm is a box of 2 kg and 0.1 by 0.2 by 0.3 m.
const URDF: &str = r#"<?xml version="1.0"?>
<robot name="m">
  <link name="world"/>
  <joint name="world_joint" type="fixed"><parent link="world"/><child link="base"/></joint>
  <link name="base"/>
  <link name="arm">
    <inertial>
      <mass value="2"/>
      <inertia ixx="0.02" ixy="0" ixz="0" iyy="0.015" iyz="0" izz="0.01"/>
    </inertial>
    <visual><geometry><mesh filename="package://kit/meshes/cube.stl" scale="0.1 -0.2 0.3"/></geometry></visual>
    <collision><geometry><mesh filename="package://kit/meshes/cube.stl" scale="0.1 -0.2 0.3"/></geometry></collision>
  </link>
  <joint name="hinge" type="revolute">
    <parent link="base"/><child link="arm"/><origin xyz="0 0 1" rpy="1.5708 0 -1e-17"/><axis xyz="0 1 0"/>
    <limit lower="-1.5708" upper="1" effort="30" velocity="2"/>
  </joint>
</robot>
"#;
const OF_BOX: [f64; 3] = [0.13 / 6.0, 0.1 / 6.0, 0.05 / 6.0];

fn project(edits: &[(&str, &str)]) -> Project {
    let project =
        Project::with(&[("kit/m.urdf", &URDF), ("kit/meshes/cube.stl", &binary_stl(&block([-0.5; 3], [0.5; 3])))]);
    edits.iter().for_each(|(from, to)| project.edit("kit/m.urdf", from, to));
    project
}

fn manifest(project: &Project) -> Value {
    serde_json::from_str(&project.read("build/m/manifest.json")).unwrap()
}

fn findings(project: &Project, file: &str) -> Vec<(String, u64)> {
    let answer: Value = serde_json::from_str(&project.run(&format!("check {file} --json")).stdout).unwrap();
    let brief = |each: &Value| (each["code"].as_str().unwrap().to_owned(), each["line"].as_u64().unwrap_or(0));
    answer["findings"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn a_conversion_changes_no_figure_and_goes_through_the_cache() {
    let project = project(&[]);
    assert_eq!(warnings(&project.json("convert kit/m.urdf")), "");
    let arm = &manifest(&project)["links"][1];
    assert_all_near(&arm["inertia"], &diagonal([0.02, 0.015, 0.01]), 1e-12);
    // A mirrored mesh still faces outward.
    assert_all_near(&json!([arm["collider_volume"], arm["triangles"]]), &[0.006, 12.0], 1e-9);
    assert_eq!(steps(&project.json("convert kit/m.urdf"), "ran"), [""; 0]);
    assert_eq!(steps(&project.json("convert kit/m.urdf --out other"), "ran"), ["emit m"]);
    project.refusal("convert build/m/m.xml", &["is an input"]);
    assert_eq!(project.run("diff kit/m.urdf build/m/m.urdf").stdout, "m: no change\n");
}

#[test]
fn every_error_comes_in_one_run_with_its_line() {
    let project = project(&[
        ("<link name=\"base\"/>", "<link name=\"base\"/><link name=\"base\"/>"),
        ("value=\"2\"", "value=\"2,5\""),
        ("package://kit", "package://other"),
        ("kit/meshes/cube.stl", "kit/meshes/Cube.stl"),
        (
            "</robot>",
            "<joint name=\"again\" type=\"fixed\"><parent link=\"base\"/><child link=\"arm\"/></joint></robot>",
        ),
    ]);
    let expected =
        [("name-clash", 5), ("not-a-number", 8), ("package-unknown", 11), ("file-missing", 12), ("topology", 18)];
    assert_eq!(findings(&project, "kit/m.urdf"), expected.map(|(code, line)| (code.to_owned(), line)));
    project.write("cut.urdf", &URDF[..400]);
    assert_eq!(findings(&project, "cut.urdf"), [("syntax".to_owned(), 11)]);
}

#[test]
fn a_fault_does_not_hide_the_other_findings() {
    let project =
        project(&[("ixx=\"0.02\"", "ixx=\"2\""), ("effort=\"30\"", "effort=\"1\""), ("upper=\"1\"", "upper=\"90\"")]);
    let expected = [("gyration-outside", 6), ("inertia-impossible", 7), ("degrees-as-radians", 14)];
    assert_eq!(findings(&project, "kit/m.urdf"), expected.map(|(code, line)| (code.to_owned(), line)));
}

#[test]
fn packages_are_found_by_option_by_variable_and_by_their_manifest() {
    let project = project(&[]);
    std::fs::create_dir_all(project.path("space/src")).unwrap();
    std::fs::rename(project.path("kit"), project.path("space/src/checkout")).unwrap();
    project.write("space/src/checkout/package.xml", "<package><name>kit</name></package>");
    project.write("m.urdf", URDF);
    project.refusal("check m.urdf", &["the package `kit`", "--package-dir"]);
    project.json("check m.urdf --package-dir space");
    project.json("check space/src/checkout/m.urdf");
    assert_eq!(
        project.run_with("check m.urdf", &[("ROS_PACKAGE_PATH", project.path("space").to_str().unwrap())]).status,
        0
    );
}

#[test]
fn only_repair_mends_what_engines_refuse_and_it_says_so() {
    let more = r#"<link name="tip"/><joint name="spin" type="revolute"><parent link="arm"/><child link="tip"/>
        <limit effort="1" velocity="1"/><mimic joint="gone"/></joint></robot>"#;
    let project = project(&[("ixx=\"0.02\"", "ixx=\"2\""), ("</robot>", more)]);
    project
        .refusal("convert kit/m.urdf", &["no body has the tensor", "has no mass", "range of 0 to 0", "mimics `gone`"]);
    assert!(!project.path("build").exists());
    let said = warnings(&project.json("convert kit/m.urdf --repair"));
    assert!(
        ["keeps its mass", "invented 1 g", "no limits", "moves freely"].iter().all(|phrase| said.contains(phrase)),
        "{said}"
    );
    assert_all_near(&manifest(&project)["links"][1]["inertia"], &diagonal(OF_BOX), 1e-9);
    assert!(project.read("build/m/model_card.md").contains("invented"));
}

#[test]
fn an_open_base_is_a_guess_until_it_is_given() {
    let mount = r#"<joint name="world_joint" type="fixed"><parent link="world"/><child link="base"/></joint>"#;
    let project = project(&[("<link name=\"world\"/>", ""), (mount, "")]);
    assert!(warnings(&project.json("convert kit/m.urdf")).contains("taken as fixed"));
    assert_eq!(warnings(&project.json("convert kit/m.urdf --base fixed")), "");
    project.refusal("convert kit/m.urdf --base floating", &["`base` moves and has no mass"]);
}

#[test]
fn unknown_tags_stay_in_urdf_and_are_listed_for_the_others() {
    let project = project(&[("</robot>", "<gazebo><sensor:eye note=\"a &lt; b\"/></gazebo></robot>")]);
    let losses = &project.json("convert kit/m.urdf")["models"][0]["losses"];
    assert!(project.read("build/m/m.urdf").contains("<sensor:eye note=\"a &lt; b\"/>"));
    assert_eq!(
        ["urdf", "mjcf", "usd"].map(|format| losses[format].to_string().contains("<gazebo>")),
        [false, true, true]
    );
}

#[test]
fn no_name_leads_out_of_the_folder_and_no_entity_or_cycle_is_followed() {
    let project = project(&[("name=\"m\"", "name=\"../../out/../x\"")]);
    let before = project.files("kit");
    let answer = project.json("convert kit/m.urdf");
    assert!(answer["models"][0]["path"].as_str().unwrap().starts_with("build/_") && project.files("kit") == before);
    project.write("secret", "sesame");
    project
        .write("e.urdf", "<!DOCTYPE r [<!ENTITY e SYSTEM \"secret\">]><robot name=\"r\"><link name=\"&e;\"/></robot>");
    assert!(!project.refusal("check e.urdf", &["not well-formed"]).contains("sesame"));
    project.write("loop.xml", "<mujoco><include file=\"loop.xml\"/></mujoco>");
    project.refusal("check loop.xml", &["includes itself"]);
    project.write("deep.xml", format!("<mujoco><worldbody>{}", "<body>".repeat(100_000)));
    project.refusal("check deep.xml", &["nested 500 deep"]);
}

#[test]
fn fix_changes_the_inertial_alone_and_only_when_asked() {
    let project = project(&[("ixx=\"0.02\"", "ixx=\"2\"")]);
    let original =
        [b"<!-- caf\xE9 -->".to_vec(), project.read("kit/m.urdf").replace('\n', "\r\n").replace("  ", "\t").into()]
            .concat();
    project.write("kit/m.urdf", &original);
    let stored = || std::fs::read(project.path("kit/m.urdf")).unwrap();
    assert!(project.run("fix kit/m.urdf").stdout.contains("\n+\t\t\t<inertia ixx=\"0.02166666667\""));
    assert!(stored() == original);
    assert_eq!(project.json("fix kit/m.urdf --write")["links"], json!(["arm"]));
    let outside = |bytes: &[u8]| {
        let find = |tag: &[u8]| bytes.windows(tag.len()).position(|window| window == tag).unwrap();
        [&bytes[..find(b"<inertial>")], &bytes[find(b"</inertial>")..]].concat()
    };
    assert!(outside(&stored()) == outside(&original));
    assert_eq!(project.json("fix kit/m.urdf")["diff"], "");
    project.json("convert kit/m.urdf");
}

#[test]
fn an_import_is_tidy_builds_the_original_and_offers_part_masses() {
    let tensor = format!("ixx=\"{}\" iyy=\"{}\" izz=\"{}\"", OF_BOX[0], OF_BOX[1], OF_BOX[2]);
    let project = project(&[("ixx=\"0.02\" ixy=\"0\" ixz=\"0\" iyy=\"0.015\" iyz=\"0\" izz=\"0.01\"", &tensor)]);
    assert_eq!(project.json("import kit/m.urdf")["part_masses"], json!([{"part": "cube", "mass": 2.0}]));
    insta::assert_snapshot!(project.read("assetbuild.yaml"));
    project.refusal("import kit/m.urdf --part-masses", &["assetbuild.yaml exists"]);
    project.json("import kit/m.urdf --part-masses --out sub/parts.yaml");
    assert!(!project.read("sub/parts.yaml").contains("inertial:"));
    ["assetbuild.yaml", "sub/parts.yaml"]
        .iter()
        .for_each(|recipe| _ = project.json(&format!("diff --exit-code kit/m.urdf {recipe}")));
}

#[test]
fn names_that_yaml_would_misread_survive_an_import() {
    for name in ["007", "$price", "a: b #c", "true", "none", "-", "größe \\ &quot;"] {
        let project = project(&[]);
        project.write(
            "kit/m.urdf",
            URDF.replace("\"arm\"", &format!("\"{name}\"")).replace("\"hinge\"", &format!("\"{name}_\"")),
        );
        assert_eq!(warnings(&project.json("import kit/m.urdf")), "", "{name}");
        project.json("diff --exit-code kit/m.urdf assetbuild.yaml");
    }
}

#[test]
fn diff_matches_links_by_structure_across_formats() {
    let project = project(&[(
        "</robot>",
        r#"<link name="tool"/><joint name="t" type="fixed"><parent link="arm"/><child link="tool"/></joint></robot>"#,
    )]);
    let mjcf = r#"<mujoco model="m"><worldbody><body name="root"><body name="limb" pos="0 0 1" euler="90 0 0">
        <joint name="j" axis="0 1 0" range="-90 57.29578" actuatorfrcrange="-3 3"/><site name="tip" euler="0 90 0"/>
        <inertial pos="0 0 0" mass="2" diaginertia="0.02 0.015 0.01"/><geom type="box" size=".05 .1 .15"/>
        </body></body></worldbody></mujoco>"#;
    project.write("m.xml", mjcf);
    let answer = project.json("diff kit/m.urdf m.xml");
    let brief = |each: &Value| format!("{} {}", each["name"].as_str().unwrap(), each["property"].as_str().unwrap());
    let changes: Vec<String> = answer["models"][0]["changes"].as_array().unwrap().iter().map(brief).collect();
    assert_eq!(changes, ["j effort", "j velocity", "tip rpy", "limb name", "root name", "j name", "tip name"]);
}

#[test]
fn every_example_comes_back_from_an_import_of_its_urdf_and_its_mjcf() {
    let project = Project::new();
    for model in project.json(&format!("build {}", repository("recipes").display()))["models"].as_array().unwrap() {
        let name = model["name"].as_str().unwrap();
        for file in ["urdf", "xml"].map(|kind| format!("build/{name}/{name}.{kind}")) {
            assert_eq!(warnings(&project.json(&format!("import {file} --out {file}.yaml"))), "");
            let changes = project.json(&format!("diff {file} {file}.yaml"))["models"][0]["changes"].clone();
            // A DC motor's line implies a top speed, which MJCF does not state.
            assert!(changes.as_array().unwrap().iter().all(|each| each["property"] == "velocity"), "{file}: {changes}");
        }
    }
}

#[test]
fn a_backward_range_in_mjcf_is_reported() {
    let model =
        r#"<mujoco><worldbody><body><joint name="j" range="30 1"/><geom size="1"/></body></worldbody></mujoco>"#;
    Project::with(&[("m.xml", &model)]).refusal("check m.xml", &["`j` has a range of"]);
}
