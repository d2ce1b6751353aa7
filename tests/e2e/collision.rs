use serde_json::Value;

use crate::samples::{ascii_stl, block, brick};
use crate::support::{Project, assert_near, fixture, warnings};

/// An L-shaped bracket, 10 mm thick and deep and 40 mm along each leg, as one solid.
fn bracket() -> String {
    let outline = [(40, 0), (40, 10), (10, 10), (10, 40), (0, 40), (0, 0)];
    let vertices: String = [0, 10].iter().flat_map(|z| outline.map(|(x, y)| format!("v {x} {y} {z}\n"))).collect();
    let sides: String =
        (0..6).map(|k| format!("f {} {} {} {}\n", k + 1, (k + 1) % 6 + 1, (k + 1) % 6 + 7, k + 7)).collect();
    format!("{vertices}{sides}f 1 6 5 4 3 2\nf 7 8 9 10 11 12\n")
}

fn project() -> Project {
    let steps = ["tube", "sphere", "void", "cup"].map(|name| (format!("{name}.step"), fixture(name)));
    let project = Project::with(&[("l.obj", &bracket()), ("brick.stl", &ascii_stl(&brick()))]);
    steps.iter().for_each(|(name, text)| project.write(name, text));
    project
}

fn recipe(source: &str, collision: &str) -> String {
    format!(
        "defaults: {{material: pla, unit: mm, visual: none}}\nlinks: {{a: {{source: {source}, collision: {collision}}}}}"
    )
}

/// The part's figures, and the warnings.
fn cover(source: &str, collision: &str) -> (Value, String) {
    let (manifest, warnings) = project().build(&recipe(source, collision));
    (manifest["parts"][0]["collision"].clone(), warnings)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_bracket_is_two_exact_hulls_and_its_one_hull_has_the_error_of_the_closed_form() {
    let two = project().json("decompose l.obj --unit mm --out hulls --tolerance 0.1mm");
    assert_eq!((&two["hulls"], &two["stopped_by"], &two["missing"]), (&2.into(), &"tolerance".into(), &0.0.into()));
    assert!(number(&two["overshoot"]) < 1e-5 && number(&two["excess"]) < 1e-3);
    // The hull adds a right triangle with legs of 30 mm, whose long side is 15 mm from each leg at its middle.
    let one = project().json("decompose l.obj --unit mm --out hulls --max-hulls 1");
    assert_near(&one["overshoot"], 0.015, 0.02);
    assert_near(&one["excess"], 450.0 / 700.0, 0.01);
    assert!(one["stopped_by"] == "max_hulls" && warnings(&one).contains("tolerance is missed"));
}

#[test]
fn limits_are_hard_and_stale_hulls_go() {
    let project = project();
    project.write("hulls/mine.obj", "");
    for (method, hulls, vertices) in [("decompose", 7, 20), ("vhacd", 5, 12), ("decompose", 3, 8)] {
        let limits = format!("--method {method} --max-hulls {hulls} --max-vertices {vertices}");
        let answer = project.json(&format!("decompose tube.step --out hulls --tolerance 0.01mm {limits}"));
        let files = project.files("hulls");
        assert!(answer["hulls"] == hulls && files.len() == hulls + 1 && number(&answer["missing"]) < 1e-3, "{answer}");
        assert!(files.values().all(|obj| String::from_utf8_lossy(obj).matches("\nv ").count() <= vertices));
    }
    project.write("hulls/hull_00.obj", "by hand");
    project.refusal("decompose tube.step --out hulls", &["in the way"]);
}

#[test]
fn the_result_depends_on_neither_the_unit_nor_the_threads() {
    let project = project();
    project.json("mesh cup.step --out cup.stl");
    let run = |options: &str| project.json(&format!("decompose cup.stl --max-hulls 6 {options}"));
    let (metres, feet) = (run("--unit m --out a --jobs 1"), run("--unit ft --out b"));
    run("--unit m --out c --jobs 5");
    assert!(project.files("a") == project.files("c"));
    assert_eq!(metres["excess"], feet["excess"]);
    assert_near(&feet["overshoot"], number(&metres["overshoot"]) * 0.3048, 1e-9);
}

#[test]
fn a_tighter_tolerance_takes_more_hulls_and_is_met() {
    let counts = [0.004, 0.001].map(|tolerance| {
        let (found, warnings) = cover("tube.step", &format!("{{tolerance: {tolerance}, max_hulls: 32}}"));
        assert!(number(&found["overshoot"]) <= tolerance && found["stopped_by"] == "tolerance" && warnings.is_empty());
        number(&found["hulls"])
    });
    // A chord of a bore of radius 15 mm stands r·(1 − cos(π/n)) off it, which takes 5 and 9 hulls at the least.
    assert!((5.0..=6.0).contains(&counts[0]) && (9.0..=12.0).contains(&counts[1]), "{counts:?}");
}

#[test]
fn a_sealed_cavity_is_filled() {
    assert_eq!(cover("void.step", "decompose").0["hulls"], 1);
}

#[test]
fn open_and_self_intersecting_meshes_decompose() {
    let crossed = [block([0.0, 4.0, 0.0], [10.0, 6.0, 2.0]), block([4.0, 0.0, 0.5], [6.0, 10.0, 1.5])].concat();
    let lidless = [&brick()[..2], &brick()[4..]].concat();
    for (triangles, options, hulls) in [
        (crossed, "", 2),
        (lidless.clone(), "", 1),
        (lidless, "--shell 0 --max-vertices 65", 5),
        (brick()[..2].to_vec(), "", 1),
    ] {
        let project = Project::with(&[("a.stl", &ascii_stl(&triangles))]);
        let answer = project.json(&format!("decompose a.stl --unit cm --out hulls --tolerance 0.5mm {options}"));
        assert!(answer["hulls"] == hulls && answer["stopped_by"] == "tolerance", "{answer}");
    }
}

#[test]
fn missed_tolerances_make_one_warning_or_else_errors() {
    let two = "defaults: {material: pla, visual: none, collision: {max_hulls: 2, tolerance: 1 mm}}
links: {a: {parts: [{source: tube.step}, {source: cup.step}]}}";
    let (project, strict) = (project(), two.replace("max_hulls", "strict: true, max_hulls"));
    let (_, warnings) = project.build(two);
    assert!(
        warnings.matches("missed").count() == 1 && warnings.matches("against 1 mm, with 2 hulls").count() == 2,
        "{warnings}"
    );
    project.write("assetbuild.yaml", format!("name: m\n{strict}"));
    assert_eq!(project.refusal("build", &["assetbuild.yaml:3"]).matches("error: a tolerance is missed").count(), 2);
}

#[test]
fn a_region_is_finer_than_the_rest() {
    let (found, warnings) = cover(
        "tube.step",
        "{tolerance: 6 mm, regions: [{box: [20 mm, 12 mm, 60 mm], xyz: [15 mm, 0, 0], tolerance: 0.3 mm}]}",
    );
    assert!(
        number(&found["regions"][0]["overshoot"]) <= 3e-4 && number(&found["overshoot"]) > 1e-3 && warnings.is_empty(),
        "{found}"
    );
}

#[test]
fn a_keep_clear_shape_is_left_clear_or_the_build_fails() {
    let bore = |radius: &str, hulls: usize| {
        format!(
            "{{tolerance: 10 mm, max_hulls: {hulls}, keep_clear: [{{cylinder: {{radius: {radius}, length: 60 mm}}}}]}}"
        )
    };
    let (roomy, warnings) = cover("tube.step", &bore("14 mm", 16));
    assert!(number(&roomy["overshoot"]) <= 1e-3 && roomy["missing"] == 0.0 && warnings.is_empty(), "{roomy}");
    // No convex hulls can both cover a bore's wall and stay out of all of the bore.
    let (exact, warnings) = cover("tube.step", &bore("15 mm", 12));
    assert!(
        exact["keep_clear"][0]["intrusion"] == 0.0 && number(&exact["missing"]) > 0.0 && warnings.contains("cut back"),
        "{exact}"
    );
    let project = project();
    project.write("assetbuild.yaml", format!("name: m\n{}", recipe("tube.step", &bore("14 mm", 1))));
    project.refusal("build", &["cannot keep its shape 1 clear"]);
}

#[test]
fn primitives_are_fitted_and_measured() {
    let project = project();
    for (source, method, expected) in [
        ("brick.stl, scale: 10", "box", "<box size=\"0.01 0.02 0.03\"/>"),
        ("brick.stl, scale: 10", "auto", "<box size=\"0.01 0.02 0.03\"/>"),
        ("brick.stl, scale: 10", "sphere", "<sphere radius=\"0.0187"),
        ("sphere.step", "auto", "<sphere radius=\"0.01\"/>"),
        ("tube.step", "cylinder", "<cylinder radius=\"0.02\" length=\"0.05\"/>"),
        ("tube.step", "capsule", "<sphere radius=\"0.02"),
        ("l.obj", "auto", "a_hull_01.obj"),
    ] {
        let (manifest, _) = project.build(&recipe(source, method));
        assert!(project.read("build/m/m.urdf").contains(expected), "{method}: {}", project.read("build/m/m.urdf"));
        assert!(number(&manifest["parts"][0]["collision"]["missing"]) < 2e-4);
    }
    let (half, _) = cover("l.obj", "{shapes: [{box: [40 mm, 10 mm, 10 mm], xyz: [20 mm, 5 mm, 5 mm]}]}");
    assert_near(&half["missing"], 3.0 / 7.0, 0.01);
}

#[test]
fn a_link_shares_one_budget_and_small_parts_keep_only_their_mass() {
    let screws: String = (0..40).map(|k| format!(", {{part: screw, xyz: [{} mm, 5 mm, 14 mm]}}", k * 3)).collect();
    let recipe = format!(
        "defaults: {{material: steel, unit: mm, visual: {{min_size: 5 mm}}}}
parts: {{bracket: {{source: l.obj, friction: 0.4}}, screw: {{source: brick.stl}}}}
links:
  a:
    collision: {{max_hulls: 3, min_size: 5 mm, tolerance: 0.1 mm}}
    parts: [bracket, {{part: bracket, xyz: [80 mm, 0, 10 mm], rpy: [0, 180 deg, 0]}}{screws}]"
    );
    let project = project();
    let (manifest, warnings) = project.build(&recipe);
    // The two brackets make a U.
    let link = &manifest["links"][0];
    assert!(link["colliders"] == 3 && link["triangles"] == 40 && warnings.is_empty(), "{link} {warnings}");
    assert_near(&link["mass"], 7850e-9 * (14_000.0 + 240.0), 1e-9);
    assert_eq!(project.read("build/m/m.xml").matches("friction=\"0.4\"").count(), 3);
    project.edit("assetbuild.yaml", "80 mm", "90 mm");
    let steps = project.json("build")["steps"].clone();
    let ran = steps
        .as_array()
        .unwrap()
        .iter()
        .filter(|step| step["status"] == "ran")
        .map(|step| step["subject_kind"].as_str().unwrap());
    assert_eq!(ran.collect::<Vec<_>>(), ["link", "model", "model"]);
}

#[test]
fn a_part_decomposes_as_well_however_it_is_turned() {
    let source = crate::support::repository("assets/arm/turret.step");
    let excesses = ["0, 0, 0", "0.4, 1.1, -0.7", "2, -0.3, 0.9"].map(|rpy| {
        let part = format!("{{source: '{}', material: pla, visual: none, rpy: [{rpy}]}}", source.display());
        let limits = "{max_hulls: 8, max_vertices: 256, tolerance: 0.01 mm}";
        let (manifest, _) = Project::new().build(&format!("links: {{a: {{collision: {limits}, parts: [{part}]}}}}"));
        number(&manifest["links"][0]["collision"]["excess"])
    });
    assert!(excesses.iter().all(|a| excesses.iter().all(|b| *a < 1.3 * b)), "{excesses:?}");
}

#[test]
fn a_shape_that_shares_the_parts_axis_is_still_kept_clear() {
    for shape in ["cylinder: {radius: 12 mm, length: 80 mm}", "sphere: 5 mm", "capsule: {radius: 9 mm, length: 1 cm}"] {
        project()
            .refuses(&recipe("tube.step", &format!("{{method: hull, keep_clear: [{{{shape}}}]}}")), &["cannot keep"]);
    }
}

#[test]
fn a_region_that_a_collider_swallows_is_missed() {
    let (found, _) = cover("tube.step", "{method: sphere, regions: [{sphere: 16 mm, tolerance: 1 mm}]}");
    assert_near(&found["regions"][0]["overshoot"], 0.015, 0.05);
}

#[test]
fn colliders_cover_the_thickness_of_a_shell() {
    for (triangles, size) in [(brick()[..2].to_vec(), "0.004 0.01 0.02"), (brick(), "0.014 0.024 0.034")] {
        let project = Project::with(&[("a.stl", &ascii_stl(&triangles))]);
        project.build("links: {a: {source: a.stl, unit: cm, material: pla, fill: {shell: 4 mm}, collision: box}}");
        let urdf = project.read("build/m/m.urdf");
        let mut sides: Vec<&str> =
            urdf.split("<box size=\"").nth(1).unwrap().split('"').next().unwrap().split(' ').collect();
        sides.sort();
        assert_eq!(sides.join(" "), size);
    }
}
