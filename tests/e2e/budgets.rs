//! Probes, sets of primitives, and one budget of colliders for a whole robot.

use serde_json::Value;

use crate::samples::{ascii_stl, block, brick};
use crate::support::{Project, assert_all_near, assert_near, fixture, steps, warnings};

const DEFAULTS: &str = "defaults: {material: pla, unit: mm, visual: none}\n";

/// A square frame of four bars, 40 mm across and 10 mm thick, round an opening of `opening` mm.
fn frame(opening: f64) -> String {
    let [near, far] = [20.0 - opening / 2.0, 20.0 + opening / 2.0];
    let bars = [
        block([0.0, 0.0, 0.0], [near, 40.0, 10.0]),
        block([far, 0.0, 0.0], [40.0, 40.0, 10.0]),
        block([near, 0.0, 0.0], [far, near, 10.0]),
        block([near, far, 0.0], [far, 40.0, 10.0]),
    ];
    ascii_stl(&bars.concat())
}

/// An L of two bars that are 10 mm thick, with legs of `leg` mm.
fn angle(leg: f64) -> String {
    ascii_stl(&[block([0.0; 3], [leg, 10.0, 10.0]), block([0.0, 10.0, 0.0], [10.0, leg, 10.0])].concat())
}

fn project() -> Project {
    Project::with(&[
        ("pierced.stl", &frame(6.0)),
        ("frame.stl", &frame(24.0)),
        ("angle.stl", &angle(60.0)),
        ("small_angle.stl", &angle(16.0)),
        ("brick.stl", &ascii_stl(&brick())),
        ("tube.step", &fixture("tube")),
    ])
}

/// A chain of hinged links, which are called `a`, `b` and so on, and lie far apart.
fn chain(links: &[&str], collision: &str) -> String {
    let names = ["a", "b", "c", "d"];
    let mut recipe = format!("{DEFAULTS}collision: {collision}\nlinks:\n");
    for (name, link) in names.iter().zip(links) {
        recipe += &format!("  {name}: {link}\n");
    }
    recipe += "joints:\n";
    for [parent, child] in names[..links.len()].windows(2).map(|pair| [pair[0], pair[1]]) {
        recipe += &format!(
            "  to_{child}: {{type: continuous, parent: {parent}, child: {child}, xyz: [0, 0, 0.2], axis: z}}\n"
        );
    }
    recipe
}

fn counts(manifest: &Value) -> Vec<u64> {
    manifest["links"].as_array().unwrap().iter().map(|link| link["colliders"].as_u64().unwrap()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_hole_costs_hulls_only_if_the_probe_fits_into_it() {
    let project = project();
    let hulls = |options: &str| {
        project.json(&format!("decompose pierced.stl --unit mm --out hulls --tolerance 0.2mm {options}"))
    };
    let unfelt = hulls("--probe 8mm");
    assert_eq!(
        (&unfelt["hulls"], &unfelt["probe"], &unfelt["stopped_by"]),
        (&1.into(), &0.008.into(), &"tolerance".into())
    );
    assert!(number(&unfelt["overshoot"]) < 1e-5);
    assert_eq!(hulls("--probe 4mm")["hulls"], 4);
    assert_eq!(hulls("")["hulls"], 4);
}

#[test]
fn the_error_is_how_deep_the_colliders_reach_into_the_probe() {
    // In the middle of the frame's thickness, a ball of 4 mm has its centre 5 mm within the one hull.
    let answer = project().json("decompose frame.stl --unit mm --out hulls --max-hulls 1 --probe 4mm");
    assert_near(&answer["overshoot"], 0.007, 0.01);
    // It touches the 20 mm of each inner wall that are clear of the corners, and is 4.5 mm deep there on average.
    let inner = 4.0 * 20.0 * 10.0;
    let all = inner + 4.0 * 40.0 * 10.0 + 2.0 * (40.0 * 40.0 - 24.0 * 24.0);
    assert_near(&answer["mean_overshoot"], 0.0045 * inner / all, 0.05);
}

#[test]
fn a_region_and_a_keep_clear_shape_win_over_the_probe() {
    let place = "box: [4 mm, 4 mm, 8 mm], xyz: [20 mm, 20 mm, 5 mm]";
    for demand in [format!("keep_clear: [{{{place}}}]"), format!("regions: [{{{place}, tolerance: 0.2 mm}}]")] {
        for method in ["decompose", "primitives"] {
            let link = format!("{{source: pierced.stl, collision: {{{demand}}}}}");
            let (manifest, warnings) =
                project().build(&chain(&[&link], &format!("{{method: {method}, max_shapes: 8, probe: 8 mm}}")));
            assert!(counts(&manifest)[0] >= 4 && !warnings.contains("missed"), "{method} {demand}: {warnings}");
        }
    }
}

#[test]
fn a_budget_goes_where_it_removes_most_error_and_is_not_spent_for_nothing() {
    let links = ["{source: brick.stl}", "{source: small_angle.stl}", "{source: angle.stl}"];
    for method in ["decompose", "primitives"] {
        let shared = |most: u32| {
            counts(&project().build(&chain(&links, &format!("{{method: {method}, max_shapes: {most}}}"))).0)
        };
        assert_eq!(
            [shared(3), shared(4), shared(5), shared(30)],
            [[1, 1, 1], [1, 1, 2], [1, 2, 2], [1, 2, 2]],
            "{method}"
        );
    }
}

#[test]
fn a_tolerance_gives_each_link_the_fewest_shapes_that_meet_it() {
    let links = ["{source: frame.stl}", "{source: small_angle.stl}", "{source: angle.stl}"];
    let shared = |tolerance: &str| {
        counts(&project().build(&chain(&links, &format!("{{tolerance: {tolerance}, probe: 2 mm}}"))).0)
    };
    assert_eq!([shared("0.1 mm"), shared("5 mm"), shared("30 mm")], [[4, 2, 2], [4, 1, 2], [1, 1, 1]]);

    let (_, warnings) = project().build(&chain(&links, "{tolerance: 0.1 mm, max_shapes: 4}"));
    assert!(warnings.contains("tolerances are missed"), "{warnings}");
    project().refuses(&chain(&links[2..], "{tolerance: 0.1 mm, max_shapes: 1, strict: true}"), &["missed", "`a`"]);
}

#[test]
fn a_link_s_own_collision_wins_and_counts_against_the_budget_and_a_part_s_does_not_win() {
    let links =
        ["{source: frame.stl, collision: {tolerance: 0.1 mm}}", "{parts: [{source: angle.stl, collision: sphere}]}"];
    let (manifest, _) = project().build(&chain(&links, "{max_shapes: 6}"));
    assert_eq!((counts(&manifest), &manifest["links"][1]["collision"]["hulls"]), (vec![4, 2], &2.into()));
    assert_eq!(counts(&project().build(&chain(&links, "{max_shapes: 5}")).0), [4, 1]);
    project().refuses(&chain(&links, "{max_shapes: 4}"), &["too small", "own colliders have 4", "5 shapes"]);
}

#[test]
fn a_pad_keeps_its_friction_and_a_hidden_part_costs_nothing() {
    let link = "{parts: [{shape: {box: [40 mm, 40 mm, 10 mm]}},
        {shape: {box: [20 mm, 20 mm, 2 mm]}, xyz: [0, 0, 6 mm], friction: 1.5},
        {shape: {sphere: 3 mm}, friction: 0.2}]}";
    let (manifest, _) = project().build(&chain(&[link], "{max_shapes: 2, probe: 5 mm}"));
    assert_eq!((counts(&manifest), &manifest["links"][0]["frictions"]), (vec![2], &serde_json::json!([1.0, 1.5])));
    project().refuses(&chain(&[link], "{max_shapes: 1, probe: 5 mm}"), &["too small", "need 2"]);
}

#[test]
fn an_edit_of_one_part_repeats_the_search_of_its_link_alone() {
    let project = project();
    let links = ["{source: frame.stl}", "{source: small_angle.stl}", "{source: angle.stl}"];
    project.build(&chain(&links, "{max_shapes: 7, probe: 4 mm}"));
    project.write("small_angle.stl", angle(17.0));
    let searches =
        |answer: Value| Vec::from_iter(steps(&answer, "ran").into_iter().filter(|step| step.starts_with("collision")));
    assert_eq!(searches(project.json("build")), ["collision b"]);
    project.edit("assetbuild.yaml", "material: pla", "material: pla, friction: 0.5");
    assert_eq!(searches(project.json("build")), [""; 0]);
}

#[test]
fn mirrored_links_share_one_search_and_get_mirrored_colliders() {
    let project = project();
    project.write(
        "leg.yaml",
        format!(
            "{DEFAULTS}links: {{hip: {{}}, leg: {{source: angle.stl}}}}
joints: {{swing: {{type: revolute, parent: hip, child: leg, xyz: [0, 0.1, 0], axis: y, range: [-1, 1]}}}}"
        ),
    );
    project.write(
        "assetbuild.yaml",
        format!(
            "name: m\n{DEFAULTS}collision: {{max_shapes: 5}}\nlinks: {{trunk: {{source: brick.stl}}}}
instances: {{left: {{recipe: leg.yaml, parent: trunk}}, right: {{recipe: leg.yaml, parent: trunk, mirror: y}}}}"
        ),
    );
    let answer = project.json("build");
    assert!(steps(&answer, "cached").contains(&"collision right_leg".to_owned()), "{answer}");
    let manifest: Value = serde_json::from_str(&project.read("build/m/manifest.json")).unwrap();
    assert_eq!(counts(&manifest), [1, 2, 2]);
    assert_all_near(&manifest["links"][1]["collider_bounds"], &[0.0, 0.0, 0.0, 0.06, 0.06, 0.01], 1e-3);
    assert_all_near(&manifest["links"][2]["collider_bounds"], &[0.0, -0.06, 0.0, 0.06, 0.0, 0.01], 1e-3);
}

#[test]
fn the_budget_of_an_instance_is_said_to_have_no_effect() {
    let project = project();
    project.write("inner.yaml", chain(&["{source: angle.stl}"], "{max_shapes: 1}"));
    let outer = "instances: {one: {recipe: inner.yaml}}";
    let (manifest, warnings) = project.build(outer);
    assert!(counts(&manifest) == [2] && warnings.contains("`collision` is left out"), "{warnings}");
    assert!(!project.build(&format!("collision: {{max_shapes: 2}}\n{outer}")).1.contains("left out"));
}

#[test]
fn primitives_are_of_the_chosen_kinds_and_true_to_a_part_that_is_one() {
    let project = project();
    let shapes = |file: &str, options: &str| {
        project.json(&format!("decompose {file} --unit mm --out shapes {options}"))["shapes"].clone()
    };
    let bars = shapes("angle.stl", "--method primitives");
    let volume = |bar: &Value| bar["box"].as_array().unwrap().iter().map(number).product::<f64>();
    let total: f64 = bars.as_array().unwrap().iter().map(volume).sum();
    assert!(bars.as_array().unwrap().len() == 2 && (11e-6..12.01e-6).contains(&total), "{bars}");

    for (options, kind) in [("--method primitives --kinds capsule", "capsule"), ("--method spheres", "sphere")] {
        let set = shapes("angle.stl", &format!("{options} --max-shapes 5"));
        assert!(
            set.as_array().unwrap().len() > 1 && set.as_array().unwrap().iter().all(|shape| !shape[kind].is_null()),
            "{set}"
        );
    }
    project.refusal("decompose angle.stl --unit mm --out shapes --probe 1m", &["larger than the part"]);
}

#[test]
fn links_that_are_fixed_together_share_a_tight_budget_and_that_is_said() {
    let recipe = |most: u32| {
        format!(
            "{DEFAULTS}collision: {{max_shapes: {most}}}\nlinks: {{a: {{source: angle.stl}}, b: {{source: brick.stl}}}}
joints: {{glue: {{type: fixed, parent: a, child: b, xyz: [0, 0, 10 mm]}}}}"
        )
    };
    let (manifest, warnings) = project().build(&recipe(1));
    assert!(counts(&manifest) == [1, 0] && warnings.contains("no contact is reported for `b`"), "{warnings}");
    let (manifest, warnings) = project().build(&recipe(6));
    assert!(counts(&manifest) == [2, 1] && !warnings.contains("no contact"), "{warnings}");
}

#[test]
fn a_link_that_is_all_below_the_least_size_is_named() {
    let with_budget = chain(&["{source: angle.stl}", "{source: brick.stl}"], "{max_shapes: 4, min_size: 5 mm}");
    let on_the_part = format!("{DEFAULTS}links: {{b: {{source: brick.stl, collision: {{min_size: 5 mm}}}}}}");
    for recipe in [with_budget, on_the_part] {
        let (_, warnings) = project().build(&recipe);
        assert!(warnings.contains("the link `b` has no collider, as all of it is below `min_size`"), "{warnings}");
    }
}

#[test]
fn a_budget_that_cannot_be_met_is_refused_at_its_place() {
    let project = project();
    let links = ["{source: brick.stl}", "{source: angle.stl}"];
    project.refuses(&chain(&links, "{max_shapes: 1}"), &["assetbuild.yaml:3:25", "too small", "2 shapes"]);
    project.refuses(&chain(&links, "{probe: 10}"), &["assetbuild.yaml:3:20", "larger than the robot"]);
    project.refuses(&chain(&links, "{method: hull}"), &["primitives"]);
    project.refuses(&chain(&links, "{method: spheres, kinds: box}"), &["kinds"]);
    project.refuses(&chain(&links, "{method: primitives, kinds: [cone]}"), &["cone", "capsule"]);
}

#[test]
fn unusually_many_colliders_are_given_their_cost_unless_they_were_asked_for() {
    let parts: Vec<String> = (0..60).map(|index| format!("{{part: frame, xyz: [0, 0, {} mm]}}", 20 * index)).collect();
    let recipe =
        format!("{DEFAULTS}parts: {{frame: {{source: frame.stl}}}}\nlinks: {{a: {{parts: [{}]}}}}", parts.join(", "));
    let (manifest, warnings) = project().build(&recipe);
    assert!(counts(&manifest) == [240] && warnings.contains("240 colliders will slow"), "{warnings}");
}

#[test]
fn a_model_gets_new_colliders_from_its_colliders_or_from_its_open_visuals() {
    let project = project();
    let lidless = [&brick()[..2], &brick()[4..]].concat();
    project.write("lidless.stl", ascii_stl(&lidless));
    project.write(
        "m.urdf",
        r#"<robot name="m"><link name="a">
<inertial><mass value="1"/><inertia ixx="1e-4" iyy="1e-4" izz="1e-4" ixy="0" ixz="0" iyz="0"/></inertial>
<visual><geometry><mesh filename="lidless.stl" scale="0.01 0.01 0.01"/></geometry></visual>
<collision><geometry><mesh filename="angle.stl" scale="0.001 0.001 0.001"/></geometry></collision></link></robot>"#,
    );
    let link = |options: &str| {
        let answer = project.json(&format!("convert m.urdf --base fixed {options}"));
        assert!(!warnings(&answer).contains("collider"), "{answer}");
        serde_json::from_str::<Value>(&project.read("build/m/manifest.json")).unwrap()["links"][0].clone()
    };
    for method in ["decompose", "primitives"] {
        let of_colliders = link(&format!("--collision {method} --max-shapes 4"));
        assert_eq!(of_colliders["colliders"], 2);
        assert_all_near(&of_colliders["collider_bounds"], &[0.0, 0.0, 0.0, 0.06, 0.06, 0.01], 1e-3);
        let of_visuals = link(&format!("--collision {method} --collision-from visual --probe 30mm"));
        assert_eq!(of_visuals["colliders"], 1);
        assert_all_near(&of_visuals["collider_bounds"], &[0.0, 0.0, 0.0, 0.01, 0.02, 0.03], 1e-3);
    }
}

#[test]
fn the_colliders_are_the_same_on_one_thread_and_on_several() {
    for method in ["decompose", "primitives", "spheres"] {
        let built = |threads: &str| {
            let project = project();
            let recipe = chain(
                &["{source: tube.step}", "{source: frame.stl}"],
                &format!("{{method: {method}, max_shapes: 9, probe: 3 mm}}"),
            );
            project.write("assetbuild.yaml", format!("name: m\n{recipe}"));
            project.json(&format!("build --jobs {threads}"));
            project.files("build")
        };
        assert!(built("1") == built("3"), "{method}");
    }
}
