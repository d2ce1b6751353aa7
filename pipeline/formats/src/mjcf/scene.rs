use assetbuild_model::{Assets, Base, Robot};

use crate::text::numbers;
use crate::xml::{Xml, attributes};

pub(super) fn sky(xml: &mut Xml) {
    let colors = attributes!["rgb1" => "0.75 0.82 0.9", "rgb2" => "0.3 0.35 0.42", "width" => 256, "height" => 256];
    xml.leaf("texture", [attributes!["type" => "skybox", "builtin" => "gradient"], colors].concat());
}

/// The robot with a floor, a light and a sky.
pub fn scene(robot: &Robot, assets: &Assets) -> String {
    // A fixed robot stays at the origin, so the floor goes below any pose that it starts in.
    let zero = robot.references();
    let starts = robot.poses.iter().map(|pose| &pose.positions).chain([&zero]);
    let lowest = starts.map(|positions| robot.lowest_point(assets, positions, |_| true)).fold(0.0, f64::min);
    // What hangs below a fixed base gets room to swing. A planar robot stands on the floor.
    let tree = robot.tree();
    let hangs = lowest < robot.lowest_point(assets, &zero, |link| tree.anchors[link] == tree.root()) - 1e-6;
    let lowest = if hangs && robot.base == Base::Fixed { 1.2 * lowest } else { lowest };
    let floor = if robot.base != Base::Floating { (lowest * 1e6 + 1e-3).floor() / 1e6 } else { 0.0 };

    let mut xml = Xml::document();
    xml.open("mujoco", attributes!["model" => format!("{} scene", robot.name)]);
    xml.leaf("include", attributes!["file" => format!("{}.xml", robot.name)]);
    xml.section("visual", |xml| {
        xml.leaf(
            "headlight",
            attributes!["ambient" => "0.35 0.35 0.35", "diffuse" => "0.5 0.5 0.5", "specular" => "0 0 0"],
        );
        xml.leaf("global", attributes!["azimuth" => 140, "elevation" => -20]);
    });
    xml.section("asset", |xml| {
        let size = attributes!["width" => 256, "height" => 256];
        sky(xml);
        let tiles = attributes![
            "name" => "scene floor",
            "type" => "2d",
            "builtin" => "checker",
            "rgb1" => "0.42 0.44 0.47",
            "rgb2" => "0.36 0.38 0.41",
        ];
        xml.leaf("texture", [tiles, size].concat());
        xml.leaf(
            "material",
            attributes![
                "name" => "scene floor",
                "texture" => "scene floor",
                "texuniform" => true,
                "texrepeat" => "10 10",
            ],
        );
    });
    xml.section("worldbody", |xml| {
        xml.leaf(
            "light",
            attributes![
                "pos" => "0 0 3",
                "dir" => "0 0 -1",
                "directional" => true,
                "diffuse" => "0.4 0.4 0.4",
            ],
        );
        let plane = attributes![
            "name" => "floor",
            "type" => "plane",
            "size" => "0 0 0.05",
            "pos" => numbers([0.0, 0.0, floor]),
        ];
        xml.leaf("geom", [plane, attributes!["material" => "scene floor"]].concat());
    });
    xml.finish()
}
