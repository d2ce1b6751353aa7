//! A recipe stays true when its CAD is exported again, or says where it cannot.

use serde_json::{Value, json};

use crate::assemblies::head;
use crate::drafted_mechanisms::{lever, pin, plate};
use crate::prisms::assembled;
use crate::support::{Project, assert_all_near, warnings};

const RECIPE: &str = "assetbuild.yaml";
const ORIGIN: [f64; 2] = [0.0, 0.0];

/// The manifest and the warnings of a draft's build.
fn built(project: &Project, name: &str) -> (Value, String) {
    let warnings = warnings(&project.json("build --format urdf"));
    (serde_json::from_str(&project.read(&format!("build/{name}/manifest.json"))).unwrap(), warnings)
}

fn of_each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|each| each[key].clone()).collect()
}

#[test]
fn selectors_hold_when_fusion_raises_its_versions() {
    let project = head();
    let plain = project.read("head.step");
    let export = |version: u32| {
        let text = plain.replace("'boom'", &format!("'boom v{version}'"));
        project.write("head.step", text.replace("'tilt servo'", &format!("'tilt servo v{}'", version + 7)));
    };
    export(2);
    project.json("init head.step");
    assert!(!project.read(RECIPE).contains("v2") && !project.read(RECIPE).contains("v9"));
    let masses = of_each(&built(&project, "head").0["links"], "mass");
    // A recipe that does have a version is read without it, once that is gone.
    project.edit(RECIPE, "[boom,", "[boom v2,");
    export(3);
    assert_eq!(of_each(&built(&project, "head").0["links"], "mass"), masses);
}

#[test]
fn a_frame_on_a_part_follows_it_and_a_typed_one_that_is_left_behind_warns() {
    const ARM: &str = "base: fixed
assembly: {source: [cad/a.obj, cad/b.obj], unit: mm}
defaults: {material: pla, collision: hull}
links: {plate: {select: a}, arm: {select: b}}
joints: {pivot: {type: continuous, parent: plate, child: arm, at: {part: a, bore: 6 mm}}}
frames:
  tip: {link: arm, at: {part: b, face: x}}
  top: {link: arm, at: {part: b, face: z}}
  middle: {link: arm, at: {part: b, point: center}}
  own: {link: arm, at: {part: b, xyz: [10 mm, 0, 0]}}
  typed: {link: arm, xyz: [78 mm, 0, 3 mm]}
";
    for (length, is_adrift) in [(70.0, false), (40.0, true)] {
        let project = assembled(&[plate(&[ORIGIN]), lever("b", [ORIGIN, [length, 0.0]], 0.0)]);
        let (manifest, warnings) = project.build(ARM);
        // The link's frame is in the middle of the plate's bore, 4 mm under the lever.
        let expected = [
            [length + 8.0, 0.0, 7.0],
            [length / 2.0, 0.0, 10.0],
            [length / 2.0, 0.0, 7.0],
            [10.0, 0.0, 4.0],
            [78.0, 0.0, 7.0],
        ];
        let expected = expected.map(|point| point.map(|millimetres| millimetres * 1e-3));
        assert_all_near(&of_each(&manifest["frames"], "xyz"), expected.as_flattened(), 1e-6);
        assert_eq!(warnings.contains("the frame `typed` lies 30 mm off `b`"), is_adrift, "{warnings}");
        assert_eq!(warnings.matches("the frame").count(), usize::from(is_adrift));

        let (_, warnings) = project.build(&ARM.replace("tip: {link: arm", "tip: {link: plate"));
        assert!(warnings.contains("the frame `tip` moves with `plate`, but `b` is on `arm`"), "{warnings}");
        project.refuses(&ARM.replace("face: x", "face: x, point: center"), &["`face`", "`point`"]);
    }
}

#[test]
fn twins_keep_their_links_when_the_file_has_them_in_another_order() {
    let second = [80.0, 0.0];
    let mut prisms = vec![
        lever("b", [ORIGIN, [0.0, 70.0]], 0.0),
        lever("b", [second, [80.0, 70.0]], 0.0),
        plate(&[ORIGIN, second]),
        pin("p", ORIGIN, [-8.0, 6.0]),
        pin("q", second, [-8.0, 6.0]),
    ];
    let project = assembled(&prisms);
    project.json("init cad --unit mm");
    let places =
        |manifest: &Value| json!([of_each(&manifest["joints"], "xyz"), of_each(&manifest["links"], "center_of_mass")]);
    let (before, warnings) = built(&project, "cad");
    assert!(before["joints"].as_array().unwrap().len() == 2 && !warnings.contains("swap"), "{warnings}");

    prisms.swap(0, 1);
    project.write("cad/b.obj", assembled(&prisms).read("cad/b.obj"));
    assert_eq!(places(&built(&project, "cad").0), places(&before));

    let text = project.read(RECIPE);
    let (head, rest) = text.split_once("  twins:").unwrap();
    project.write(RECIPE, format!("{head}{}", &rest[rest.find("\ndefaults:").unwrap()..]));
    assert!(built(&project, "cad").1.contains("the next export may swap them"));
}

#[test]
fn a_rule_gives_each_remaining_solid_to_the_link_that_it_touches_most() {
    let (manifest, _) = head().build(
        "base: fixed
assembly: {source: head.step, up: y, parts: [{select: '**', attach: touching}]}
defaults: {density: 1000, collision: none}
links: {foot: {select: [base plate, pan servo/case]}, head: {select: [pan servo/horn, yoke, tilt servo, boom]}}
joints: {pan: {type: continuous, parent: foot, child: head, at: {part: pan servo, shaft: 20 mm}}}",
    );
    // Four screws hold the lower servo. The camera and the other twelve are on the head.
    assert_eq!([0, 1].map(|link| manifest["links"][link]["parts"].as_array().unwrap().len()), [2 + 4, 5 + 1 + 12]);
}
