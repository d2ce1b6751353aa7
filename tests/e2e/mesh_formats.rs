use std::io::Write;

use serde_json::json;

use crate::samples::{QUADS, ascii_stl, binary_stl, brick, corners, indices};
use crate::support::{Project, assert_all_near, assert_near, diagonal, fixture, warnings};

fn points() -> [[f64; 3]; 8] {
    corners([0.0; 3], [1.0, 2.0, 3.0])
}

fn listed<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}

fn obj() -> String {
    let vertices = points().map(|[x, y, z]| format!("v {x:.1} {y:.1} {z:.1}\n")).concat();
    format!(
        "o brick\n{vertices}{}",
        QUADS.map(|quad| format!("f {}\n", listed(quad.map(|index| index as i32 - 8)))).concat()
    )
}

fn ply_header(format: &str) -> String {
    let vertex = "element vertex 8\nproperty double x\nproperty double y\nproperty double z\nproperty uchar red";
    format!(
        "ply\nformat {format} 1.0\ncomment by hand\n{vertex}\nelement face 6\nproperty list uchar short vertex_indices\nend_header\n"
    )
}

fn ascii_ply() -> String {
    let (vertices, faces) =
        (points().map(|point| format!("{} 10\n", listed(point))), QUADS.map(|quad| format!("4 {}\n", listed(quad))));
    ply_header("ascii") + &vertices.concat() + &faces.concat()
}

fn binary_ply() -> Vec<u8> {
    let vertices = points().map(|point| [&point.map(f64::to_be_bytes).concat()[..], &[10]].concat());
    let faces = QUADS.map(|quad| [&[4], &quad.map(|index| (index as i16).to_be_bytes()).concat()[..]].concat());
    [ply_header("binary_big_endian").into_bytes(), vertices.concat(), faces.concat()].concat()
}

fn buffer() -> Vec<u8> {
    let positions = points().into_iter().flatten().flat_map(|value| (value as f32).to_le_bytes());
    positions.chain(indices().into_iter().flatten().map(|index| index as u8)).collect()
}

/// Two bricks in red, one doubled and mirrored, under a node that is raised along y.
fn gltf() -> serde_json::Value {
    let half = |offset: usize| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5121, "count": 18, "type": "SCALAR"});
    let primitive = |indices: usize| json!({"attributes": {"POSITION": 0}, "indices": indices, "material": 0});
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "top", "translation": [0, 10, 0], "children": [1, 2]}, {"name": "one", "mesh": 0}, {"name": "two", "mesh": 0, "scale": [-2, 1, 1]}],
        "meshes": [{"primitives": [primitive(1), primitive(2)]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"}, half(96), half(114)],
        "bufferViews": [{"buffer": 0, "byteLength": 132}],
        "buffers": [{"uri": "the%20data.bin", "byteLength": 132}],
    })
}

/// The same scene, in centimetres.
fn collada() -> String {
    let (positions, faces) =
        (listed(points().into_iter().flatten()), listed(QUADS.into_iter().flatten().flat_map(|index| [index, 0])));
    format!(
        r##"<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Y_UP</up_axis></asset>
<library_effects><effect id="e"><profile_COMMON><technique><phong><diffuse><color>1 0 0 1</color></diffuse></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="red"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="s"><float_array>{positions}</float_array></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<polylist material="m"><input semantic="VERTEX" source="#v" offset="0"/><input semantic="NORMAL" source="#s" offset="1"/>
<vcount>4 4 4 4 4 4</vcount><p>{faces}</p></polylist></mesh></geometry></library_geometries>
<library_nodes><node id="brick"><instance_geometry url="#g"><bind_material><technique_common><instance_material symbol="m" target="#red"/></technique_common></bind_material></instance_geometry></node></library_nodes>
<library_visual_scenes><visual_scene id="w"><node id="top"><matrix>1 0 0 0 0 1 0 10 0 0 1 0 0 0 0 1</matrix>
<node id="one"><instance_node url="#brick"/></node><node id="two"><scale>-2 1 1</scale><instance_node url="#brick"/></node>
</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene>
</COLLADA>"##
    )
}

/// The same scene, in inches and with z up.
fn model() -> String {
    let vertices = points().map(|[x, y, z]| format!(r#"<vertex x="{x}" y="{y}" z="{z}"/>"#)).concat();
    let triangles: String =
        indices().iter().map(|[a, b, c]| format!(r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#)).collect();
    format!(
        r##"<model unit="inch"><resources><basematerials id="9"><base displaycolor="#FF0000"/></basematerials>
<object id="1" pid="9" pindex="0"><mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object>
<object id="2"><components><component objectid="1"/><component objectid="1" transform="-2 0 0 0 1 0 0 0 1 0 0 0"/></components></object>
</resources><build><item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 10 0"/></build></model>"##
    )
}

fn three_mf(model: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("3D/3dmodel.model", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(model.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_brick_reads_the_same_however_it_was_saved() {
    let mut files = vec![("a.STL".to_owned(), binary_stl(&brick())), ("a.Ply".to_owned(), binary_ply())];
    for (extension, text) in [("stl", ascii_stl(&brick())), ("obj", obj()), ("ply", ascii_ply())] {
        let latin = text
            .replace("part", "pièce")
            .replace("brick", "pièce")
            .replace("hand", "pièce")
            .chars()
            .map(|c| c as u8)
            .collect();
        let wide = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{FEFF}{text}"),
            text.replace('.', ","),
            text.trim_end().to_owned(),
        ];
        files.extend(
            texts
                .map(String::into_bytes)
                .into_iter()
                .chain([latin, wide])
                .map(|bytes| (format!("a.{extension}"), bytes)),
        );
    }
    for (name, bytes) in files {
        let answer = Project::with(&[(&name, &bytes)]).json(&format!("inertia {name} --unit m --mass 12"));
        assert_near(&answer["volume"], 6.0, 1e-12);
        assert_all_near(&answer["inertia"], &diagonal([13.0, 10.0, 5.0]), 1e-12);
        // Of these formats only STL has a name that is kept, and its encoding is then a guess.
        let has_guessed_name = name == "a.stl" && bytes.starts_with(b"solid pi\xE8ce");
        assert_eq!(answer["warnings"].as_array().unwrap().len(), usize::from(has_guessed_name));
    }
}

#[test]
fn scenes_keep_their_transforms_instances_units_up_axes_and_colours() {
    let files: [(&str, &dyn AsRef<[u8]>); 4] = [
        ("a.gltf", &gltf().to_string()),
        ("the data.bin", &buffer()),
        ("a.dae", &collada()),
        ("a.3mf", &three_mf(&model())),
    ];
    let project = Project::with(&files);
    for (file, unit, center) in
        [("a.gltf", 1.0, [-0.5, -1.5, 11.0]), ("a.dae", 0.01, [-0.5, -1.5, 11.0]), ("a.3mf", 0.0254, [-0.5, 11.0, 1.5])]
    {
        let answer = project.json(&format!("inertia {file} --density 1"));
        assert_near(&answer["volume"], 18.0 * unit * unit * unit, 1e-12);
        assert_all_near(&answer["center_of_mass"], &center.map(|at| at * unit), 1e-12);
        assert_eq!(project.json(&format!("inspect {file}"))["instances"].as_array().unwrap().len(), 2);
        project.build(&format!("links: {{a: {{source: {file}, material: pla, collision: hull}}}}"));
        assert!(project.read("build/m/m.urdf").contains("color_ff0000"), "{file}");
    }
    assert_all_near(
        &project.json("inertia a.gltf --density 1 --up z --scale 2")["center_of_mass"],
        &[-1.0, 22.0, 3.0],
        1e-12,
    );
}

#[test]
fn a_gltf_file_gives_its_visible_nodes_whatever_else_it_holds() {
    let mut document = gltf();
    document["scenes"] = json!([{"nodes": [0]}, {"name": "empty"}]);
    document["animations"] = json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}], "samplers": []}]);
    document["extensionsRequired"] = json!(["KHR_node_visibility", "KHR_materials_unlit"]);
    document["nodes"][2]["extensions"] = json!({"KHR_node_visibility": {"visible": false}});
    let project = Project::with(&[("a.gltf", &document.to_string()), ("the data.bin", &buffer())]);
    let answer = project.json("inertia a.gltf --density 1");
    assert_near(&answer["volume"], 6.0, 1e-12);
    assert!(warnings(&answer).contains("\"two\" is hidden"));
}

#[test]
fn a_3mf_object_that_is_not_for_building_is_left_out() {
    let aid = r#"<object id="3" name="aid" type="other"><components><component objectid="1"/></components></object>"#;
    let production = r#"xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06""#;
    let text = model()
        .replace("<model ", &format!(r#"<model {production} requiredextensions="p" "#))
        .replace("</resources><build>", &format!(r#"{aid}</resources><build><item objectid="3"/>"#));
    let answer = Project::with(&[("a.3mf", &three_mf(&text))]).json("inertia a.3mf --density 1");
    assert_near(&answer["volume"], 18.0 * 0.0254 * 0.0254 * 0.0254, 1e-12);
    assert!(warnings(&answer).contains("\"aid\" is marked as not for building"));
}

#[test]
fn a_collada_element_may_state_its_own_unit_and_up_axis() {
    let asset = r#"<asset><unit meter="1"/><up_axis>Z_UP</up_axis></asset>"#;
    // A node's asset holds for its transform, and a geometry's only for its vertices.
    for (element, center) in [(r#"<node id="top">"#, [-0.5, 11.0, 1.5]), (r#"<geometry id="g">"#, [-0.5, 1.0, 1.6])] {
        let text = collada().replace(element, &format!("{element}{asset}"));
        let answer = Project::with(&[("a.dae", &text)]).json("inertia a.dae --density 1");
        assert_near(&answer["volume"], 18.0, 1e-12);
        assert_all_near(&answer["center_of_mass"], &center, 1e-12);
    }
}

#[test]
fn a_surface_split_over_several_meshes_is_one_solid() {
    let mut split = gltf();
    split["meshes"] = json!([0, 1].map(|half| json!({"primitives": [split["meshes"][0]["primitives"][half]]})));
    split["nodes"][2] = json!({"mesh": 1});
    let project = Project::with(&[("a.gltf", &split.to_string()), ("the data.bin", &buffer())]);
    assert_near(&project.json("inertia a.gltf --density 1")["volume"], 6.0, 1e-12);
}

#[test]
fn a_concave_polygon_is_covered_once() {
    // An L of area 3, one deep, whose caps start at a corner that cannot see the whole of them.
    let outline = [(2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 0)];
    let vertices: String = (0..2).flat_map(|z| outline.map(|(x, y)| format!("v {x} {y} {z}\n"))).collect();
    let sides: String =
        (0..6).map(|k| format!("f {} {} {} {}\n", k + 1, (k + 1) % 6 + 1, (k + 1) % 6 + 7, k + 7)).collect();
    let answer = Project::with(&[("l.obj", &format!("{vertices}{sides}f 1 6 5 4 3 2\nf 7 8 9 10 11 12"))])
        .json("inertia l.obj --unit m --density 1");
    assert_all_near(&json!([answer["volume"], answer["area"]]), &[3.0, 14.0], 1e-12);
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let half = |bytes: &[u8]| bytes[..bytes.len() * 3 / 4].to_vec();
    let edited = |edit: fn(&mut serde_json::Value)| {
        let mut document = gltf();
        edit(&mut document);
        document.to_string().into_bytes()
    };
    let doubling: String = (2..40).map(|id| format!(r#"<object id="{}"><components><component objectid="{id}"/><component objectid="{id}"/></components></object>"#, id + 1)).collect();
    let doubling = model()
        .replace("</resources>", &format!("{doubling}</resources>"))
        .replace("<item objectid=\"2\"", "<item objectid=\"40\"");
    let mut inflated = three_mf(&model());
    let directory = inflated.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    inflated[directory + 27] = 0xF0;
    let cases: Vec<(&str, Vec<u8>, &str)> = vec![
        ("a.stl", Vec::new(), "empty"),
        ("a.obj", b"# nothing\n".to_vec(), "empty"),
        ("a.stl", b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n".to_vec(), "Git LFS"),
        ("a.stl", fixture("cone").into_bytes(), "named as STL and holds STEP"),
        ("a.step", binary_stl(&brick()), "named as STEP and holds STL"),
        ("a.sldprt", vec![1, 2, 3], "not a format"),
        ("a.stl", half(&binary_stl(&brick())), "truncated"),
        ("a.stl", half(ascii_stl(&brick()).as_bytes()), "truncated"),
        ("a.ply", half(&binary_ply()), "truncated"),
        ("a.gltf", half(gltf().to_string().as_bytes()), "truncated"),
        ("a.dae", half(collada().as_bytes()), "truncated"),
        ("a.3mf", half(&three_mf(&model())), "truncated"),
        ("a.stl", ascii_stl(&brick()).replacen("1.0000000", "nan", 1).into_bytes(), "line 6: \"nan\" is not a number"),
        ("a.obj", format!("{}f 1 2 9\n", obj()).into_bytes(), "line 16"),
        ("a.obj", obj().replace("3.0", "1e200").into_bytes(), "million kilometres"),
        ("a.ply", ascii_ply().replace("vertex 8", "vertex 99999999999").into_bytes(), "truncated"),
        ("a.gltf", edited(|gltf| gltf["buffers"][0]["uri"] = "gone.bin".into()), "\"gone.bin\" is missing"),
        ("a.gltf", edited(|gltf| gltf["nodes"][1]["children"] = json!([0])), "circular"),
        ("a.gltf", edited(|gltf| gltf["accessors"][0]["count"] = json!(1u64 << 40)), "too short"),
        (
            "a.gltf",
            edited(|gltf| gltf["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
            "without compression",
        ),
        (
            "a.dae",
            collada().replace("url=\"#g\"", "url=\"#h\"").into_bytes(),
            "line 10: it refers to the geometry \"#h\"",
        ),
        ("a.dae", collada().replace("<scene>", &"<node>".repeat(50_000)).into_bytes(), "levels of nesting"),
        ("a.3mf", three_mf(&doubling), "1000000 placed instances"),
        ("a.gltf", edited(|gltf| gltf["extensionsRequired"] = json!(["ACME_warp"])), "ACME_warp is not supported"),
        (
            "a.3mf",
            three_mf(&model().replace("<model ", r#"<model xmlns:w="urn:warp" requiredextensions="w" "#)),
            "urn:warp is not supported",
        ),
        ("a.3mf", inflated, "when unpacked"),
    ];
    for (name, bytes, phrase) in cases {
        Project::with(&[(name, &bytes), ("the data.bin", &buffer())])
            .refusal(&format!("inertia {name} --unit m --density 1"), &[name, phrase, "help:"]);
    }
}
