//! The structure of STEP files, and their flaws.

use std::f64::consts::PI;

use crate::samples::{QUADS, corners, indices};
use crate::support::{Project, assert_all_near, assert_near, fixture, warnings};

const TUBE: f64 = PI * 175.0 * 50.0e-9;

fn measure(text: impl AsRef<[u8]>) -> serde_json::Value {
    Project::with(&[("a.step", &text)]).json("inertia a.step --density 1")
}

fn with_records(text: &str, records: &str) -> String {
    text.replace("ENDSEC;\nEND-ISO", &format!("{records}\nENDSEC;\nEND-ISO"))
}

/// The id of the first record that holds `text`.
fn id_of(file: &str, text: &str) -> String {
    let before = &file[..file.find(text).unwrap()];
    before[before.rfind("\n#").unwrap() + 1..].split(' ').next().unwrap().to_owned()
}

/// A file in metres whose one item is `#1`.
fn by_hand(representation: &str, records: &str) -> String {
    format!(
        "ISO-10303-21;\nHEADER;\nENDSEC;\nDATA;\n{records}
#900=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT($,.METRE.));
#901=(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((#900))REPRESENTATION_CONTEXT('',''));
#902={representation}('',(#1),#901);\nENDSEC;\nEND-ISO-10303-21;\n"
    )
}

/// A brick of 1 by 2 by 3 m. `point` gives the id of a face's corner, among 48 copies of the eight.
fn faceted(quads: [[usize; 4]; 6], point: fn(usize, usize) -> usize) -> String {
    let points = corners([0.0; 3], [1.0, 2.0, 3.0]).repeat(6);
    let points: String =
        (100..).zip(points).map(|(id, [x, y, z])| format!("#{id}=CARTESIAN_POINT('',({x}.,{y}.,{z}.));\n")).collect();
    let face = |(k, quad): (usize, &[usize; 4])| {
        let ring = quad.map(|corner| format!("#{}", 100 + point(k, corner))).join(",");
        format!("#2{k}=POLY_LOOP('',({ring}));#3{k}=FACE_OUTER_BOUND('',#2{k},.T.);#4{k}=FACE('',(#3{k}));\n")
    };
    let faces: String = quads.iter().enumerate().map(face).collect();
    by_hand(
        "FACETED_BREP_SHAPE_REPRESENTATION",
        &format!("{points}{faces}#2=CLOSED_SHELL('',(#40,#41,#42,#43,#44,#45));#1=FACETED_BREP('b',#2);"),
    )
}

#[test]
fn faceted_solids_are_healed_of_wrong_directions_and_unshared_corners() {
    let reversed =
        |count: usize| std::array::from_fn(|k| if k < count { [3, 2, 1, 0].map(|c| QUADS[k][c]) } else { QUADS[k] });
    for text in [0, 2, 6]
        .map(|count| faceted(reversed(count), |_, corner| corner))
        .into_iter()
        .chain([faceted(QUADS, |face, corner| 8 * face + corner)])
    {
        assert_near(&measure(text)["volume"], 6.0, 1e-12);
    }
}

#[test]
fn a_tessellated_solid() {
    let points = corners([0.0; 3], [1.0, 2.0, 3.0]).map(|[x, y, z]| format!("({x}.,{y}.,{z}.)")).join(",");
    let triangles: Vec<String> = indices().iter().map(|[a, b, c]| format!("({},{},{})", a + 1, b + 1, c + 1)).collect();
    let records = format!(
        "#3=COORDINATES_LIST('',8,({points}));#2=TRIANGULATED_FACE('',#3,8,(),$,(),({}));#1=TESSELLATED_SOLID('t',(#2),$);",
        triangles.join(",")
    );
    assert_near(&measure(by_hand("TESSELLATED_SHAPE_REPRESENTATION", &records))["volume"], 6.0, 1e-12);
}

#[test]
fn inconsistent_directions_of_edges_and_faces_are_healed() {
    let swapped = fixture("tube").replace(",.T.);", ",.X.);").replace(",.F.);", ",.T.);").replace(",.X.);", ",.F.);");
    let one_face = fixture("tube")
        .lines()
        .map(|line| if line.contains("ADVANCED_FACE") { line.replace(".F.", ".T.") } else { line.into() } + "\n")
        .collect();
    [swapped, one_face].into_iter().for_each(|text| assert_near(&measure(text)["volume"], TUBE, 1e-5));
}

#[test]
fn units_of_length_and_angle_are_the_files_own() {
    let inch = "CONVERSION_BASED_UNIT('INCH',#9001) LENGTH_UNIT() NAMED_UNIT(*)";
    let text = fixture("tube").replace("LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.)", inch);
    let records = "#9001=LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(2.54),#9002);#9002=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.CENTI.,.METRE.));";
    assert_near(&measure(with_records(&text, records))["volume"], TUBE * 16_387.064, 1e-5);

    // The cone's half angle is written as 0.32175…, which is now a number of degrees.
    let degree = "CONVERSION_BASED_UNIT('DEGREE',#9001) NAMED_UNIT(*) PLANE_ANGLE_UNIT()";
    let text = fixture("cone")
        .replace("NAMED_UNIT(*) PLANE_ANGLE_UNIT() SI_UNIT($,.RADIAN.)", degree)
        .replace("0.321750554397", "18.434948822922");
    let records = "#9001=PLANE_ANGLE_MEASURE_WITH_UNIT(PLANE_ANGLE_MEASURE(0.0174532925199),#9002);#9002=(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.));";
    assert_near(&measure(with_records(&text, records))["volume"], PI * 1e-6, 1e-4);
}

#[test]
fn a_nested_assembly_has_every_occurrence_in_its_place() {
    let project = Project::with(&[("a.step", &fixture("assembly"))]);
    let instances = project.json("inspect a.step")["instances"].clone();
    let paths: Vec<&str> =
        instances.as_array().unwrap().iter().map(|instance| instance["path"].as_str().unwrap()).collect();
    insta::assert_snapshot!(format!("{}\n{}", paths.join("\n"), project.run("inspect a.step").stdout));
    let turned_and_raised = [0.0, -1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.04, 0.0, 0.0, 1.0, 0.1, 0.0, 0.0, 0.0, 1.0];
    assert_all_near(&instances[3]["placement"], &turned_and_raised, 1e-9);
    assert_all_near(&measure(fixture("assembly"))["center_of_mass"], &[0.005, 0.005, 0.05], 1e-9);
}

#[test]
fn a_surface_only_body_is_named_drawn_and_weightless_unless_it_is_a_shell() {
    let project = Project::with(&[("a.step", &fixture("with_sheet"))]);
    let (manifest, warnings) = project.build("links: {a: {source: a.step, density: 1000}}");
    assert!(warnings.contains("left out of the mass: \"label\""));
    assert_near(&manifest["mass"], 1e-3, 1e-12);
    assert_eq!(manifest["links"][0]["triangles"], 14);
    assert_near(
        &project.build("links: {a: {source: a.step, density: 1000, fill: {shell: 1 mm}}}").0["mass"],
        2.2e-3,
        1e-12,
    );
}

#[test]
fn the_cad_programs_volume_is_compared_and_its_density_used_only_on_request() {
    let tube = fixture("tube");
    let [shape, unit, context] = ["PRODUCT_DEFINITION_SHAPE(", "LENGTH_UNIT(", "GEOMETRIC_REPRESENTATION_CONTEXT(3"]
        .map(|text| id_of(&tube, text));
    let property = |id: u32, name: &str, measure: &str, elements: &str| {
        format!(
            "#{id}0=PROPERTY_DEFINITION('{name}','',{shape});#{id}1=PROPERTY_DEFINITION_REPRESENTATION(#{id}0,#{id}2);
             #{id}2=REPRESENTATION('',(#{id}3),{context});#{id}3=MEASURE_REPRESENTATION_ITEM('',{measure},#{id}4);#{id}4=DERIVED_UNIT(({elements}));"
        )
    };
    let units = format!(
        "#7000=DERIVED_UNIT_ELEMENT({unit},3.);#7001=DERIVED_UNIT_ELEMENT({unit},-3.);#7002=DERIVED_UNIT_ELEMENT(#7003,1.);#7003=(MASS_UNIT()NAMED_UNIT(*)SI_UNIT($,.GRAM.));"
    );
    for (stated, warns) in [("27489.", false), ("30000.", true)] {
        let volume = property(800, "geometric validation property", &format!("VOLUME_MEASURE({stated})"), "#7000");
        let density = property(900, "material property", "POSITIVE_RATIO_MEASURE(0.00785)", "#7002,#7001");
        let project = Project::with(&[("a.step", &with_records(&tube, &format!("{units}{volume}{density}")))]);
        let answer = project.json("inertia a.step --density file");
        assert_eq!(warnings(&answer).contains("the CAD program recorded"), warns);
        assert_near(&answer["mass"], TUBE * 7850.0, 1e-5);
        assert!(project.json("inertia a.step")["mass"].is_null());
    }
}

#[test]
fn flaws_that_do_not_touch_the_geometry_are_passed_over() {
    let tube = fixture("tube");
    let junk =
        "#99999999999999999999999 = PERSON('O''Neil; /* no comment',#123456);\n#9001 = DATE_AND_TIME(#9001,,);/* ' */";
    let latin: Vec<u8> = tube.replace("'tube'", "'Röhre'").chars().map(|c| c as u8).collect();
    let wide = format!("\u{FEFF}{tube}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [with_records(&tube, junk), tube.replace('\n', "\r\n"), tube.replace('\n', ""), format!("\u{FEFF}{tube}")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([latin.clone(), wide]) {
        assert_near(&measure(bytes)["volume"], TUBE, 1e-5);
    }
    assert_eq!(Project::with(&[("a.STP", &latin)]).json("inspect a.STP")["instances"][0]["path"], "Röhre");
}

#[test]
fn a_flaw_in_the_geometry_is_refused_with_its_record() {
    let (tube, assembly) = (fixture("tube"), fixture("assembly"));
    let [surface, face, unit] =
        ["CYLINDRICAL_SURFACE(", "ADVANCED_FACE(", "LENGTH_UNIT("].map(|text| id_of(&tube, text));
    let circular_unit = tube.replace("SI_UNIT(.MILLI.,.METRE.)", "CONVERSION_BASED_UNIT('X',#9001)");
    let top = id_of(&assembly, "PRODUCT_DEFINITION('design'");
    for (text, phrases) in [
        (tube[..tube.len() / 2].to_owned(), vec!["truncated"]),
        (tube.replace(&format!("\n{surface} = "), "\n#9001 = "), vec![&surface[..], "line"]),
        (
            tube.replacen(
                "= CYLINDRICAL_SURFACE(",
                &format!("= OFFSET_SURFACE('',{surface},1.,.F.);#9001 = PLANE("),
                1,
            ),
            vec![&surface],
        ),
        (
            with_records(&circular_unit, &format!("#9001=LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(1.),{unit});")),
            vec!["in terms of itself"],
        ),
        (tube.replacen(",20.);", ",26.);", 1), vec!["in the body \"tube\""]),
        (tube.replace(&format!("({face},"), "("), vec!["gap", "tube"]),
        (
            with_records(&assembly, &format!("#9001=NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',{top},{top},$);")),
            vec!["itself"],
        ),
    ] {
        Project::with(&[("a.step", &text)]).refusal("inertia a.step --density 1", &phrases);
    }
}
