//! Which bodies of a STEP file count, where they stand, and the other files that it leads to.

use std::io::Write;

use serde_json::Value;

use crate::step_writer::StepFile;
use crate::support::{Project, assert_all_near, assert_near, warnings};

fn measure(text: &str) -> Value {
    Project::with(&[("a.step", &text)]).json("inertia a.step --density 1")
}

fn one_cube(side: f64) -> String {
    let mut file = StepFile::new();
    let cube = file.cube("cube", 0.0, side);
    file.product("part", &[&cube]);
    file.text()
}

/// An assembly that places the product of another file at each of these distances along x.
fn referring_to(name: &str, places: &[f64]) -> String {
    let mut file = StepFile::new();
    let part = file.product("held", &[]);
    let document = file.add(format!("DOCUMENT_FILE('{name}','',$,$,'',$)"));
    file.add(format!("APPLIED_DOCUMENT_REFERENCE({document},'',({}))", part.definition));
    let top = file.product("top", &[]);
    for &x in places {
        let frame = file.frame(x);
        file.place(&part, &top, [&part.origin, &frame]);
    }
    file.text()
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zipped(names: &[&str], text: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for name in names {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn the_frames_of_a_placement_may_come_in_either_order() {
    for is_swapped in [false, true] {
        let mut file = StepFile::new();
        let cube = file.cube("cube", 0.0, 1.0);
        let frame = file.frame(10.0);
        let part = file.product("part", &[&cube]);
        let top = file.product("top", &[&frame]);
        file.place(&part, &top, if is_swapped { [&frame, &part.origin] } else { [&part.origin, &frame] });
        assert_all_near(&measure(&file.text())["center_of_mass"], &[10.5, 0.5, 0.5], 1e-12);
    }
}

#[test]
fn a_hidden_body_is_left_out_and_named() {
    let with_styles = |hide: fn(&mut StepFile, [String; 2])| {
        let mut file = StepFile::new();
        let cubes = [file.cube("shown", 0.0, 1.0), file.cube("tool", 5.0, 2.0)];
        file.product("part", &[&cubes[0], &cubes[1]]);
        hide(&mut file, cubes);
        measure(&file.text())
    };
    let by_style = with_styles(|file, [_, tool]| {
        let style = file.add(format!("STYLED_ITEM('',(),{tool})"));
        file.add(format!("INVISIBILITY(({style}))"));
    });
    let by_layer = with_styles(|file, [_, tool]| {
        let layer = file.add(format!("PRESENTATION_LAYER_ASSIGNMENT('aids','',({tool}))"));
        file.add(format!("INVISIBILITY(({layer}))"));
    });
    for answer in [by_style, by_layer] {
        assert_near(&answer["volume"], 1.0, 1e-12);
        assert!(warnings(&answer).ends_with("hidden bodies are left out: \"tool\""), "{answer}");
    }
    let shown_in_another_view = with_styles(|file, [_, tool]| {
        let style = file.add(format!("STYLED_ITEM('',(),{tool})"));
        file.add(format!("STYLED_ITEM('',(),{tool})"));
        file.add(format!("INVISIBILITY(({style}))"));
    });
    let all_hidden = with_styles(|file, cubes| {
        let layer = file.add(format!("PRESENTATION_LAYER_ASSIGNMENT('all','',({}))", cubes.join(",")));
        file.add(format!("INVISIBILITY(({layer}))"));
    });
    for answer in [shown_in_another_view, all_hidden] {
        assert_near(&answer["volume"], 9.0, 1e-12);
    }
}

#[test]
fn a_second_shape_counts_only_where_it_is_another_body() {
    for (name, x, volume) in [("idealised", 0.0, 8.0), ("other body", 5.0, 35.0)] {
        let mut file = StepFile::new();
        let first = file.cube("first", x, 3.0);
        let second = file.cube("second", 0.0, 2.0);
        let part = file.product("part", &[]);
        file.shape(&part.property, name, &[&first]);
        file.shape(&part.property, "detailed", &[&second]);
        let answer = measure(&file.text());
        assert_near(&answer["volume"], volume, 1e-12);
        assert_eq!(warnings(&answer).contains(name), x == 0.0, "{answer}");
    }
}

#[test]
fn triangles_beside_a_solid_count_unless_they_are_a_copy_of_it() {
    for (x, volume) in [(0.0, 1.0), (5.0, 2.0)] {
        let mut file = StepFile::new();
        let exact = file.cube("exact", 0.0, 1.0);
        let triangles = file.tessellated_cube(x, 1.0);
        file.product("part", &[&exact, &triangles]);
        let answer = measure(&file.text());
        assert_near(&answer["volume"], volume, 1e-12);
        assert_eq!(warnings(&answer), "");
    }
}

#[test]
fn a_component_with_no_geometry_is_named() {
    let mut file = StepFile::new();
    let cube = file.cube("cube", 0.0, 1.0);
    let motor = file.product("motor", &[]);
    let top = file.product("top", &[&cube]);
    file.place(&motor, &top, [&motor.origin, &top.origin]);
    assert!(warnings(&measure(&file.text())).contains("components with no geometry are left out: \"motor\""));
}

#[test]
fn an_occurrence_has_its_own_colour_and_the_others_keep_the_parts() {
    let mut file = StepFile::new();
    let cube = file.cube("cube", 0.0, 1.0);
    let part = file.product("part", &[&cube]);
    let top = file.product("top", &[]);
    let frame = file.frame(5.0);
    file.place(&part, &top, [&part.origin, &top.origin]);
    let second = file.place(&part, &top, [&part.origin, &frame]);
    let [red, blue] = ["red", "blue"].map(|name| file.color(name));
    let style = file.add(format!("STYLED_ITEM('',({red}),{cube})"));
    file.add(format!("CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM('',({blue}),{cube},{style},({second}))"));
    let project = Project::with(&[("a.step", &file.text())]);
    project.build("links: {a: {source: a.step, density: 1, collision: hull}}");
    let urdf = project.read("build/m/m.urdf");
    assert!(urdf.contains("color_ff0000") && urdf.contains("color_0000ff"), "{urdf}");
}

#[test]
fn records_after_the_end_get_a_warning_and_padding_does_not() {
    let first = one_cube(1.0);
    let place = format!("line {}: the file ends here", first.lines().count());
    assert!(warnings(&measure(&(first.clone() + &one_cube(2.0)))).contains(&place));
    assert_eq!(warnings(&measure(&(first + "\n\0\0\x1A"))), "");
}

#[test]
fn a_compressed_file_reads_like_a_plain_one() {
    let text = one_cube(2.0);
    let archive = zipped(&["notes.txt", "b.stp", "__MACOSX/._b.stp"], &text);
    for (name, bytes) in [("a.stpZ", gzipped(&text)), ("a.step.gz", gzipped(&text)), ("a.stpz", archive)] {
        let project = Project::with(&[(name, &bytes)]);
        assert_near(&project.json(&format!("inertia {name} --density 1"))["volume"], 8.0, 1e-12);
        project.write(name, &bytes[..bytes.len() / 2]);
        project.refusal(&format!("inertia {name}"), &[name, "cannot be unpacked"]);
    }
    let two = zipped(&["a.stp", "b.stp"], &text);
    Project::with(&[("a.stpZ", &two)]).refusal("inertia a.stpZ", &["2 STEP files", "unpack it first"]);
}

#[test]
fn references_are_followed_and_a_change_in_any_file_is_rebuilt() {
    let project = Project::with(&[
        ("a.step", &referring_to(r"sub\\pair.stp", &[0.0, 100.0])),
        ("sub/pair.stp", &referring_to(r"C:\\work\\cube.stpZ", &[0.0, 10.0])),
        ("sub/cube.stpZ", &gzipped(&one_cube(1.0))),
    ]);
    let answer = project.json("inertia a.step --density 1");
    assert_near(&answer["volume"], 4.0, 1e-12);
    assert_all_near(&answer["center_of_mass"], &[55.5, 0.5, 0.5], 1e-12);
    assert_eq!(project.json("inspect a.step")["instances"][3]["path"], "top/held (2)/held (2)");

    let recipe = "links: {a: {source: a.step, density: 1, collision: hull}}";
    assert_near(&project.build(recipe).0["mass"], 4.0, 1e-12);
    project.write("sub/cube.stpZ", gzipped(&one_cube(2.0)));
    assert_near(&project.build(recipe).0["mass"], 32.0, 1e-12);
}

#[test]
fn a_managed_document_leads_to_its_file() {
    let mut file = StepFile::new();
    let part = file.product("held", &[]);
    let stored = file.add("DOCUMENT_FILE('17','',$,$,'',$)");
    file.add(format!("APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT('cube.stp',$,$,({stored}))"));
    let version = file.add("PRODUCT_DEFINITION_FORMATION('1','',$)");
    file.add(format!("PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS('1','',{version},$,({stored}))"));
    let document = file.add("DOCUMENT('','',$,$)");
    file.add(format!("DOCUMENT_PRODUCT_EQUIVALENCE('equivalence',$,{document},{version})"));
    file.add(format!("APPLIED_DOCUMENT_REFERENCE({document},'',({}))", part.definition));
    let project = Project::with(&[("a.step", &file.text()), ("cube.stp", &one_cube(2.0))]);
    assert_near(&project.json("inertia a.step --density 1")["volume"], 8.0, 1e-12);
}

#[test]
fn a_reference_that_cannot_be_followed_is_refused() {
    let project = Project::with(&[("outside.stp", &one_cube(1.0)), ("in/cut.stp", &&one_cube(1.0)[..300])]);
    project.write("in/circle.stp", referring_to("a.step", &[0.0]));
    for link in 0..40 {
        project.write(&format!("in/{link}.stp"), referring_to(&format!("{}.stp", link + 1), &[0.0]));
    }
    let outside = project.path("outside.stp");
    let cases = [
        ("gone.stp", "\"gone.stp\", which cannot be read"),
        ("../outside.stp", "\"outside.stp\", which cannot be read"),
        (outside.to_str().unwrap(), "\"outside.stp\", which cannot be read"),
        ("cut.stp", "truncated"),
        ("circle.stp", "contains itself"),
        ("0.stp", "32 files in a chain"),
        ("motor.jt", "names another file"),
    ];
    let refuse = |name: &str, phrase: &str| {
        project.write("in/a.step", referring_to(name, &[0.0]));
        project.refusal("inertia in/a.step", &[phrase, "help:"]);
    };
    for (name, phrase) in cases {
        refuse(name, phrase);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, project.path("in/link.stp")).unwrap();
        refuse("link.stp", "\"link.stp\", which cannot be read");
    }
}
