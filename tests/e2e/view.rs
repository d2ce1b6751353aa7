//! The pages and pictures of `view`. What a page does in a browser is tested in `tests/browser`.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use base64::Engine;
use serde_json::{Value, json};

use crate::support::{Project, assert_near, fixture, warnings};

/// A red cube, and above it a blue arm that reaches along x at rest and along y when `turned`.
pub const LEVER: &str = "name: lever
base: fixed
links:
  stand: {shape: {box: [0.1, 0.1, 0.1]}, mass: 1, color: '#ff0000'}
  arm: {shape: {box: [0.2, 0.02, 0.02]}, xyz: [0.1, 0, 0], mass: 0.2, color: '#0000ff'}
joints:
  pivot: {type: revolute, parent: stand, child: arm, xyz: [0, 0, 0.1], axis: z, range: [-2, 2]}
poses:
  turned: {pivot: 90 deg}
";

/// The JSON within a packed model.
pub fn unpacked(packed: &[u8]) -> Value {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).unwrap();
    let (length, rest) = bytes.split_first_chunk().unwrap();
    serde_json::from_slice(&rest[..u32::from_le_bytes(*length) as usize]).unwrap()
}

/// The model in a page, and the page without it.
fn split(page: &str) -> (Value, String) {
    let (before, rest) = page.split_once(r#"type="application/octet-stream">"#).unwrap();
    let (model, after) = rest.split_once('<').unwrap();
    (unpacked(&base64::engine::general_purpose::STANDARD.decode(model).unwrap()), format!("{before}{after}"))
}

pub fn model(project: &Project, arguments: &str) -> Value {
    split(&project.read(project.json(&format!("view {arguments}"))["path"].as_str().unwrap())).0
}

struct Picture {
    size: [u32; 2],
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn of(project: &Project, arguments: &str) -> Self {
        project.json(&format!("view --out p.png {arguments}"));
        let file = Cursor::new(std::fs::read(project.path("p.png")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self { size: [frame.width, frame.height], pixels: bytes.as_chunks().0.to_vec() }
    }

    /// The mean column and row of the pixels in which one channel is far above the others.
    fn middle_of(&self, channel: usize) -> Option<[u32; 2]> {
        let stands_out = |pixel: &[u8; 3]| (0..3).all(|it| it == channel || pixel[channel] / 2 > pixel[it]);
        let found: Vec<u32> = (0..).zip(&self.pixels).filter(|(_, pixel)| stands_out(pixel)).map(|it| it.0).collect();
        let mean = |of: &dyn Fn(&u32) -> u32| found.iter().map(of).sum::<u32>().checked_div(found.len() as u32);
        Some([mean(&|index| index % self.size[0])?, mean(&|index| index / self.size[0])?])
    }
}

#[test]
fn a_picture_follows_its_pose_camera_and_size() {
    let project = Project::with(&[("assetbuild.yaml", &LEVER)]);
    let arm_from_stand = |arguments: &str| {
        let picture = Picture::of(&project, &format!("--size 240x200 {arguments}"));
        assert_eq!(picture.size, [240, 200]);
        let [stand, arm] = [0, 2].map(|channel| picture.middle_of(channel).unwrap());
        // Right and down, in steps that leave out what perspective shifts.
        [0, 1].map(|axis| ((arm[axis] as i32 - stand[axis] as i32) / 30).signum())
    };
    assert_eq!(arm_from_stand("--camera top --pose rest"), [1, 0]);
    assert_eq!(arm_from_stand("--camera top"), [0, -1]);
    assert_eq!(arm_from_stand("--camera front --pose turned"), [1, -1]);
    assert_eq!(arm_from_stand("--camera 180deg,0"), [-1, -1]);
    assert_eq!(arm_from_stand("--camera -90deg,0 --pose rest"), [1, -1]);
}

#[test]
fn a_picture_by_link_tells_links_of_one_colour_apart() {
    let grey = LEVER.replace("#ff0000", "#808080").replace("#0000ff", "#808080");
    let project = Project::with(&[("assetbuild.yaml", &grey)]);
    // Shading changes how bright a colour is, but not the order of its channels.
    let hues = |layer: &str| {
        let mut counts: BTreeMap<[usize; 3], usize> = BTreeMap::new();
        for pixel in Picture::of(&project, &format!("--show {layer} --size 400x400")).pixels {
            let mut order = [0, 1, 2];
            order.sort_by_key(|&channel| pixel[channel]);
            if pixel[order[2]] - pixel[order[0]] > 40 {
                *counts.entry(order).or_default() += 1;
            }
        }
        counts.into_values().filter(|&count| count > 1000).count()
    };
    assert_eq!([hues("visuals"), hues("links")], [0, 2]);
}

#[test]
fn a_picture_is_antialiased_and_the_same_at_any_thread_count() {
    let project = Project::with(&[("assetbuild.yaml", &LEVER)]);
    let everything = "--size 200x150 --show visuals,hulls,error,frames,axes,centers,inertia";
    let [one, many] = [1, 5].map(|jobs| Picture::of(&project, &format!("{everything} --jobs {jobs}")).pixels);
    assert!(one == many);
    // Only an edge between the red cube and the pale backdrop is pink.
    let is_pink =
        |[red, green, blue]: &&[u8; 3]| (90..190).contains(green) && red > green && blue.abs_diff(*green) < 12;
    assert!(Picture::of(&project, "--size 200x150").pixels.iter().filter(is_pink).count() > 40);
}

#[test]
fn the_error_of_a_ball_in_a_box_is_the_distance_from_a_corner() {
    let recipe = "name: m\nlinks: {a: {shape: {sphere: 0.1}, mass: 1, collision: box}}";
    let model = model(&Project::with(&[("assetbuild.yaml", &recipe)]), "");
    assert_near(&model["scale"]["top"], 0.1 * (3f64.sqrt() - 1.0), 0.01);
}

#[test]
fn the_colliders_of_a_model_are_measured_against_its_visuals() {
    let link = |visual: f64| {
        let [visual, collision] = [visual, 0.1].map(|it| format!("<geometry><box size='0.1 0.1 {it}'/></geometry>"));
        let link = format!("<link name='a'><visual>{visual}</visual><collision>{collision}</collision></link>");
        format!("<robot name='m'>{link}</robot>")
    };
    let project = Project::with(&[("proud.urdf", &link(0.08)), ("sunk.urdf", &link(0.3))]);
    assert_near(&model(&project, "proud.urdf --base fixed")["scale"]["top"], 0.01, 1e-6);
    assert_near(&model(&project, "sunk.urdf --base fixed")["scale"]["top"], 1e-4, 1e-6);
}

#[test]
fn a_recipe_its_built_folder_and_a_cad_file_all_give_pages() {
    let project = Project::with(&[("assetbuild.yaml", &LEVER), ("tube.step", &fixture("tube"))]);
    assert_eq!(project.json("view")["path"], "build/lever.html");
    project.json("build");
    let [of_recipe, of_folder] = ["", "build/lever"].map(|file| model(&project, file));
    for key in ["name", "kind", "parent", "child", "origin", "axis", "range"] {
        assert_eq!(of_recipe["joints"][0][key], of_folder["joints"][0][key]);
    }
    assert_eq!(of_recipe["parts"][1]["mass"], 0.2);
    let of_file = model(&project, "tube.step");
    let kinds: Vec<&Value> = of_file["cylinders"].as_array().unwrap().iter().map(|each| &each["is_bore"]).collect();
    assert_eq!(kinds, [false, true]);
    assert_eq!(of_file["parts"][0]["mass"], Value::Null);
}

#[test]
fn names_and_paths_never_reach_the_markup() {
    let name = "</script><!--\"'関節";
    let escaped = name.replace('<', "&lt;").replace('\'', "&apos;");
    let joint = format!("<joint name='j' type='continuous'><parent link='a'/><child link='{escaped}'/></joint>");
    let urdf = format!("<robot name='m'><link name='a'/><link name='{escaped}'/>{joint}</robot>");
    let project = Project::with(&[("assetbuild.yaml", &LEVER), ("m.urdf", &urdf)]);
    project.json("view --out plain.html");
    project.json(&format!("view {} --base fixed --out odd.html", project.path("m.urdf").display()));
    let [(_, plain), (model, odd)] = ["plain.html", "odd.html"].map(|file| split(&project.read(file)));
    assert!(plain == odd && odd.contains("three.js authors"));
    assert_eq!(model["links"][1]["name"], name);
    let finding = model["findings"].as_array().unwrap().iter().find(|each| each["code"] == "mass-missing").unwrap();
    assert_eq!(finding["links"], json!([1]));
    assert!(!model.to_string().contains(project.path("").to_str().unwrap()));
}

#[test]
fn a_missed_expectation_fails_and_still_gives_a_page() {
    let project = Project::with(&[("assetbuild.yaml", &format!("{LEVER}expect_mass: 5 kg\n"))]);
    project.refusal("view", &["mass-unexpected"]);
    assert_eq!(split(&project.read("build/lever.html")).0["findings"][0]["severity"], "error");
}

#[test]
fn a_texture_is_never_overwritten() {
    let mesh = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    let project = Project::with(&[("assetbuild.yaml", &LEVER), ("a.obj", &mesh), ("a.mtl", &"newmtl a\nmap_Kd p.png")]);
    Picture::of(&project, "--size 64x64");
    let before = project.files("p.png");
    project.refusal("view a.obj --unit m --out ./p.png", &["is an input", "--out"]);
    assert!(project.files("p.png") == before);
}

#[test]
fn mistakes_are_refused_with_a_remedy() {
    let project =
        Project::with(&[("a.yaml", &LEVER), ("b.yaml", &"links: {a: {mas: 1}}"), ("c.step", &fixture("tube"))]);
    project.refusal("view", &["no assetbuild.yaml", "assetbuild view robot.yaml"]);
    project.refusal("view .", &["holds no built model"]);
    project.refusal("view b.yaml", &["b.yaml:1:", "`mas`"]);
    project.refusal("view missing.step", &["missing.step", "check the path"]);
    project.refusal("view a.yaml --pose bent", &["no pose called `bent`", "turned, rest"]);
    project.refusal("view a.yaml --unit mm", &["no STEP or mesh file"]);
    project.refusal("view c.step --variant x", &["no variants"]);
    project.refusal("view a.yaml --size 100x100", &["--out NAME.png"]);
    for (arguments, phrase) in [
        ("--out a.yaml", ".html or .png"),
        ("--out p.png --size 4097x100", "from 64 to 4096"),
        ("--out p.png --size 100x0", "from 64 to 4096"),
        ("--camera 30,20", "radians"),
        ("--camera 0,nan", "elevation"),
        ("--camera above", "front, back"),
        ("--show bones", "visuals, links, hulls"),
        ("--port 8000", "--watch"),
        ("--watch --out p.png", "cannot be used"),
        ("b.yaml", "FILE"),
    ] {
        let run = project.run(&format!("view a.yaml {arguments}"));
        assert!(run.status == 2 && run.stderr.contains(phrase), "{arguments}: {}", run.stderr);
    }
    assert!(project.files("build").is_empty());
    assert!(warnings(&project.json("view c.step --show hulls")).contains("nothing in the layer `hulls`"));
}
