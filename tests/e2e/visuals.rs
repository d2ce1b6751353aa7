use crate::samples::{ascii_stl, block};
use crate::support::{Project, fixture};

#[test]
fn a_budget_of_triangles_holds_and_its_error_is_reported() {
    let project = Project::with(&[("torus.step", &fixture("torus")), ("many.step", &fixture("assembly"))]);
    let mut before = 0.0;
    for budget in [2000, 200, 12] {
        let answer = project.json(&format!("mesh torus.step --out a.stl --tolerance 0.02mm --max-triangles {budget}"));
        let (triangles, deviation) = (answer["triangles"].as_u64().unwrap(), answer["deviation"].as_f64().unwrap());
        assert!(triangles <= budget && triangles > budget / 3 && deviation > before, "{answer}");
        before = deviation;
    }
    let (manifest, warnings) = project.build(
        "links: {a: {source: many.step, mass: 30 g, collision: none, visual: {max_triangles: 20, tolerance: 0.1 mm}}}",
    );
    assert!(
        manifest["links"][0]["triangles"].as_u64().unwrap() <= 20 && warnings.contains("the visual of `a`"),
        "{warnings}"
    );
}

#[test]
fn what_cannot_be_seen_goes_only_on_request() {
    let boxed = [block([0.0; 3], [4.0; 3]), block([1.0; 3], [2.0; 3]), block([5.0; 3], [6.0; 3])].concat();
    let project = Project::with(&[("a.stl", &ascii_stl(&boxed)), ("cup.step", &fixture("cup"))]);
    let triangles = |arguments: &str| project.json(&format!("mesh {arguments} --out b.obj"))["triangles"].clone();
    assert_eq!([triangles("a.stl --unit m"), triangles("a.stl --unit m --remove-hidden")], [36, 24]);
    assert_eq!(triangles("cup.step --remove-hidden"), triangles("cup.step"));
}

#[test]
fn colour_borders_and_sharp_edges_survive() {
    // A sheet of 20 by 20 cells, folded square along its middle, and red in one corner of 5 by 5.
    let vertex = |k: usize| format!("v {} {} {}\n", (k % 21).min(10), k / 21, (k % 21).saturating_sub(10));
    let cell = |k: usize| {
        let (corner, color) = (k / 20 * 21 + k % 20 + 1, if k % 20 < 5 && k / 20 < 5 { "red" } else { "white" });
        format!("usemtl {color}\nf {corner} {} {} {}\n", corner + 1, corner + 22, corner + 21)
    };
    let obj =
        format!("mtllib a.mtl\n{}{}", (0..441).map(vertex).collect::<String>(), (0..400).map(cell).collect::<String>());
    let project = Project::with(&[("a.obj", &obj), ("a.mtl", &"newmtl red\nKd 1 0 0\nnewmtl white\nKd 1 1 1\n")]);
    let (manifest, _) = project.build("links: {a: {source: a.obj, unit: cm, mass: 0, collision: none}}");
    assert!(manifest["links"][0]["triangles"].as_u64().unwrap() < 20);
    let red = project.json("inertia build/m/meshes/visual/a_00.obj --unit cm --shell 1 --density 1");
    assert!((red["area"].as_f64().unwrap() / 25e-8 - 1.0).abs() < 1e-9, "{red}");
    let white = project.read("build/m/meshes/visual/a_01.obj");
    assert!(white.lines().filter(|line| line.starts_with("vn")).all(|line| ["vn 0 0 1", "vn -1 0 0"].contains(&line)));
}
