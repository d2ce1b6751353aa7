use crate::samples::{RECIPE, binary_stl, brick, robot};

#[test]
fn each_mistake_is_reported_once_with_its_place_cause_and_remedy() {
    let (project, mut report) = (robot(), String::new());
    project.write("cad/open.stl", binary_stl(&brick()[2..]));
    let second_joint = |ends: &str| format!("joints:\n  other: {{type: fixed, {ends}}}");
    for (from, to) in [
        ("mass:", "mas:"),
        ("source: cad/tube", "sorce: cad/tube"),
        ("base: fixed", "base: fixed\nbase: floating"),
        ("70 g", "70 mm"),
        ("70 g", "70 stone"),
        ("70 g", ".nan"),
        ("70 g", "-70 g"),
        ("  material: aluminium\n", ""),
        ("aluminium", "alumnium"),
        ("unit: cm, ", ""),
        ("cad/tube.step", "cad/Tube.step"),
        ("cad/brick.stl", "cad/open.stl"),
        ("parent: base", "parent: bass"),
        ("[brick]", "[brik]"),
        ("joints:", "  spare: {}\njoints:"),
        ("joints:", &second_joint("parent: arm, child: base")),
        ("joints:", &second_joint("parent: base, child: arm")),
        ("[-1, 1]", "[1, -1]"),
        (", range: [-1, 1]", ""),
        ("axis: y", "axis: [0, 0, 0]"),
        ("[brick]", "[]"),
        ("joints:", "poses: {home: {hinge: 90 deg}}\njoints:"),
        ("joints:", "frames: {arm: {link: base}}\njoints:"),
        ("name: m", "name: ../m"),
        ("name: m", "name: scene"),
        ("version: 1", "version: 2\nnovelty: 1"),
        ("max_hulls: 4", "max_hulls: 0"),
        ("  material: aluminium", "  material: aluminium\n  color: #ff0000"),
        ("  material", "\tmaterial"),
        ("[0.05, 0, 0]", "[0.05, 0, 0"),
        ("base: fixed", "expect_mass: {mass: 90 g, tolerance: 1%}"),
    ] {
        project.write("assetbuild.yaml", RECIPE.replacen(from, to, 1));
        let message = project.refusal("build", &["assetbuild.yaml:", "help:"]);
        assert_eq!(message.matches("error:").count(), 1, "{message}");
        report += &format!("{}\n", &message[message.find("error:").unwrap()..]);
    }
    assert!(!project.path("build").exists());
    insta::assert_snapshot!(report);
}

#[test]
fn all_mistakes_come_at_once_and_in_json_too() {
    let project = robot();
    let edits = [
        ("70 g", "70 m"),
        ("unit: cm, ", ""),
        ("tube.step", "gone.step"),
        ("[-1, 1]", "[1, -1]"),
        ("xyz: [0.05", "xzy: [0.05"),
    ];
    edits.iter().for_each(|(from, to)| project.edit("assetbuild.yaml", from, to));
    let run = project.run("build --json");
    let answer: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let lines: Vec<_> =
        answer["errors"].as_array().unwrap().iter().map(|error| error["line"].as_u64().unwrap()).collect();
    assert_eq!((run.status, lines), (1, vec![8, 8, 9, 12, 16]));
}

#[test]
fn what_is_no_recipe_is_refused_quickly() {
    let project = robot();
    let laughs: String =
        (0..12).map(|n| format!("a{}: &a{} [{}]\n", n + 1, n + 1, vec![format!("*a{n}"); 9].join(","))).collect();
    for text in [
        "",
        "# only a comment",
        "- a list",
        "words",
        &"[".repeat(100_000),
        &format!("a0: &a0 x\n{laughs}"),
        "a: 1\n---\nb: 2",
    ] {
        project.write("bad.yaml", text);
        project.refusal("build bad.yaml", &["bad.yaml:", "help:"]);
    }
    project.refusal("build cad/tube.step", &["not a recipe"]);
    project.refusal("build absent.yaml", &["cannot read"]);
}
