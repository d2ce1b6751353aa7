use serde_json::json;

use crate::support::Project;

/// Balls of radius 10 mm on a base. `left` and `right` overlap by 5 mm at zero, `far` meets `left` in one pose,
/// and `spinner` always overlaps the base, from two joints away.
const RECIPE: &str = "
defaults: {material: pla}
parts: {ball: {shape: {sphere: 10 mm}}}
links: {base: &ball {parts: [ball]}, left: *ball, right: *ball, far: *ball, gimbal: {parts: [{part: ball, xyz: [0, 0, -1]}]}, spinner: *ball}
joints:
  a: &slide {type: prismatic, parent: base, child: left, xyz: [0, 0, 0.1], axis: y, range: [-0.2, 0.2]}
  b: {<<: *slide, child: right, xyz: [15 mm, 0, 0.1]}
  c: {<<: *slide, child: far, xyz: [-18 mm, 0.1, 0.1]}
  d: {type: continuous, parent: base, child: gimbal, axis: z}
  e: {type: continuous, parent: gimbal, child: spinner, xyz: [12 mm, 0, 0], axis: x}
poses: {reach: {c: -0.1}}
";

#[test]
fn pairs_are_excluded_with_their_reason_and_depth() {
    let project = Project::new();
    let (manifest, warnings) = project.build(RECIPE);
    let exclusions = manifest["exclusions"].as_array().unwrap();
    let distant: Vec<_> =
        exclusions.iter().filter(|pair| pair["reason"] != "adjacent" && pair["reason"] != "never").collect();
    assert_eq!(
        json!(distant),
        json!([
            {"links": ["base", "spinner"], "reason": "always", "depth": 0.008, "pose": null},
            {"links": ["left", "right"], "reason": "pose", "depth": 0.005, "pose": null},
            {"links": ["left", "far"], "reason": "pose", "depth": 0.002, "pose": "reach"},
        ])
    );
    assert!(warnings.contains("`left` and `far` overlap by 2 mm in the pose `reach`"), "{warnings}");
    assert_eq!(project.read("build/m/m.xml").matches("<exclude").count(), exclusions.len());
    // Of the fifteen pairs, five are adjacent. The seven that are not named above cannot meet.
    assert_eq!(exclusions.len(), 15);
}

#[test]
fn a_recipe_adds_and_forbids_exclusions() {
    let project = Project::new();
    let rules = "self_collision: {exclude: [[far, right], [spinner, base]], keep: [[right, left], [gimbal, spinner]]}";
    let (manifest, warnings) = project.build(&format!("{RECIPE}{rules}"));
    let mjcf = project.read("build/m/m.xml");
    assert!(
        mjcf.contains("body1=\"right\" body2=\"far\"")
            && !mjcf.contains("body1=\"left\" body2=\"right\"")
            && !mjcf.contains("filterparent")
    );
    assert!(
        warnings.contains("5 mm in the zero pose, and are kept colliding") && !warnings.contains("spinner"),
        "{warnings}"
    );
    assert_eq!(manifest["kept_pairs"].as_array().unwrap().len(), 2);
    project.edit("assetbuild.yaml", "[right, left]", "[right, far]");
    project.refusal("build", &["both excluded and kept"]);
}

/// Two balls on slides along y, too far apart in x ever to meet.
const APART: &str = "
defaults: {material: pla}
parts: {ball: {shape: {sphere: 10 mm}}}
links: {base: &ball {parts: [ball]}, left: *ball, right: *ball}
joints:
  a: &slide {type: prismatic, parent: base, child: left, xyz: [0, 0, 0.1], axis: y, range: [-0.2, 0.2]}
  b: {<<: *slide, child: right, xyz: [30 mm, 0.1, 0.1]}
";

#[test]
fn links_that_cannot_meet_are_excluded_without_a_warning_or_a_loss() {
    let project = Project::new();
    let (manifest, warnings) = project.build(&format!("{APART}formats: [urdf, mjcf, usd, ros2]"));
    assert_eq!(
        manifest["exclusions"][2],
        json!({"links": ["left", "right"], "reason": "never", "depth": null, "pose": null})
    );
    assert!(!warnings.contains("touch"), "{warnings}");
    assert!(project.read("build/m/m.xml").contains("<exclude body1=\"left\" body2=\"right\"/>"));
    assert_eq!(project.read("build/m/m.usda").matches("physics:filteredPairs").count(), 2);
    let srdf = project.read("build/m/ros2/m_description/config/m.srdf");
    assert!(srdf.contains("link1=\"left\" link2=\"right\" reason=\"Never\""), "{srdf}");
    assert!(!project.read("build/m/model_card.md").contains("left / right"));
}

#[test]
fn a_proved_exclusion_is_no_change_but_one_that_an_overlap_causes_is() {
    let project = Project::with(&[("apart.yaml", &format!("name: m{APART}"))]);
    project.build(APART);
    let changed_exclusions = |other: &str| {
        let answer = project.json(&format!("diff build/m {other}"));
        answer["models"][0]["changes"].as_array().unwrap().iter().filter(|change| change["kind"] == "exclusion").count()
    };
    assert_eq!(changed_exclusions("build/m/m.xml"), 0);
    assert_eq!(changed_exclusions("build/m/m.urdf"), 0);
    project.edit("apart.yaml", "[30 mm, 0.1, 0.1]", "[10 mm, 0.1, 0.1]");
    assert_eq!(changed_exclusions("apart.yaml"), 0);
    project.edit("apart.yaml", "[10 mm, 0.1, 0.1]", "[10 mm, 0, 0.1]");
    assert_eq!(changed_exclusions("apart.yaml"), 1);
}

#[test]
fn every_pair_of_a_heap_of_links_is_excluded_and_only_some_are_measured() {
    const LINKS: usize = 120;
    let mut recipe = "parts: {brick: {shape: {box: [3 cm, 2 cm, 1 cm]}, material: pla}}\nlinks:\n".to_owned();
    for link in 0..LINKS {
        recipe += &format!("  l{link}: {{parts: [brick]}}\n");
    }
    recipe += "joints:\n";
    for link in 1..LINKS {
        recipe += &format!("  j{link}: {{type: continuous, parent: l0, child: l{link}, axis: z}}\n");
    }
    recipe += "self_collision: {keep: [[l118, l119]]}";
    let (manifest, warnings) = Project::new().build(&recipe);
    let exclusions = manifest["exclusions"].as_array().unwrap();
    assert_eq!(exclusions.len(), LINKS * (LINKS - 1) / 2 - 1);
    let measured = exclusions.iter().filter(|pair| pair["depth"].is_number()).count();
    assert_eq!(measured, 2_000 + 16 * LINKS);
    assert_eq!(manifest["kept_pairs"][0]["depth"], 0.01);
    assert!(warnings.contains("links touch") && warnings.lines().count() < 60, "{warnings}");
}

#[test]
fn ten_overlapping_neighbours_are_shown_and_the_others_counted() {
    // Each slider starts above a block, and a pose sinks it into the block.
    let mut links = "defaults: {material: pla}\nlinks:\n  base: {shape: {box: [40 mm, 40 mm, 40 mm]}}\n".to_owned();
    let mut joints = "joints:\n".to_owned();
    let mut poses = "poses:\n  sunk:\n".to_owned();
    let slide = "type: prismatic, parent: base, xyz: [0, 0, 0.05], axis: z, range: [-0.05, 0]";
    for link in 0..13 {
        links += &format!("  l{link}: {{shape: {{sphere: 5 mm}}}}\n");
        joints += &format!("  j{link}: {{{slide}, child: l{link}}}\n");
        poses += &format!("    j{link}: -0.05\n");
    }
    let project = Project::new();
    let (_, warnings) = project.build(&format!("{links}{joints}{poses}"));
    assert_eq!(warnings.matches("into or through").count(), 13, "{warnings}");
    let shown = project.run("build").stderr;
    assert_eq!(shown.matches("into or through").count(), 10, "{shown}");
    assert!(shown.contains("[links-overlap] and 3 more like it"), "{shown}");
}
