//! Lights and cameras.

use assetbuild_geometry::math::rotation_from_rpy;
use assetbuild_geometry::{Color, Pose, Vec3};
use assetbuild_model::{Camera, Light, LightKind};

use crate::units::{ANGLE, LENGTH, NUMBER};
use crate::value::{Fields, Value};

const WHITE: Color = Color([u8::MAX; 4]);

/// With x toward `target`, and y level.
fn aimed(from: Vec3, target: Vec3) -> Option<Pose> {
    let way = (target - from).try_normalize()?;
    let rpy = Vec3::new(0.0, libm::atan2(-way.z, way.truncate().length()), libm::atan2(way.y, way.x));
    Some(Pose::from_parts(from, rotation_from_rpy(rpy)))
}

fn pose(fields: &Fields) -> Option<Pose> {
    let from = fields.require("xyz", "[1, -1, 2]").and_then(|xyz| xyz.vector(&LENGTH));
    let target = fields.get("target").map_or(Some(Vec3::ZERO), |target| target.vector(&LENGTH));
    aimed(from?, target?)
        .or_else(|| fields.get("xyz")?.fail("it stands on its target", "move it, or give another `target`"))
}

/// In degrees: the default, and the end of what is possible.
fn angle(fields: &Fields, key: &str, [usual, most]: [f64; 2]) -> Option<f64> {
    let Some(value) = fields.get(key) else { return Some(usual.to_radians()) };
    let words = format!("under {most} deg");
    value.positive(&ANGLE).filter(|&it| it < most.to_radians() || value.expected::<()>(&words, "45 deg").is_some())
}

/// A scene that says nothing of lights has a sun.
pub fn lights(top: &Fields) -> Vec<Light> {
    let light = |(name, value): (String, Value)| {
        let fields = value.fields("a light", &["type", "xyz", "target", "color", "intensity", "angle"])?;
        let (pose, spot) = (pose(&fields), LightKind::Spot(angle(&fields, "angle", [45.0, 90.0])?));
        let kind = fields.require("type", "sun")?.choice(&[
            ("sun", LightKind::Sun),
            ("point", LightKind::Point),
            ("spot", spot),
        ])?;
        fields.forbid(if kind == spot { &[] } else { &["angle"] }, "except for a spot");
        let intensity = fields.get("intensity").map_or(Some(0.7), |it| it.non_negative(&NUMBER))?;
        Some(Light {
            name,
            kind,
            pose: pose?,
            color: fields.get("color").and_then(Value::color).unwrap_or(WHITE),
            intensity,
        })
    };
    let sun = aimed(Vec3::new(1.0, -2.0, 4.0), Vec3::ZERO).filter(|_| !top.mentions("lights"));
    let sun = sun.map(|pose| Light { name: "sun".into(), kind: LightKind::Sun, pose, color: WHITE, intensity: 0.7 });
    top.section("lights").into_iter().filter_map(light).chain(sun).collect()
}

pub fn cameras(top: &Fields) -> Vec<Camera> {
    let camera = |(name, value): (String, Value)| {
        let fields = value.fields("a camera", &["xyz", "target", "fov", "resolution"])?;
        if name.contains('/') {
            value.key().error(
                format!("a camera cannot have the name `{name}`"),
                "remove the `/`, which marks an object's own",
            );
        }
        let side = |value: Value| value.count(1, 16_384).map(|pixels| pixels as f64);
        let resolution = fields.get("resolution").map_or(Some([640.0, 480.0]), |both| both.array(side));
        let (pose, fov) = (pose(&fields), angle(&fields, "fov", [45.0, 180.0]));
        Some(Camera { name, pose: pose?, fov: fov?, resolution: resolution?.map(|pixels| pixels as usize) })
    };
    top.section("cameras").into_iter().filter_map(camera).collect()
}
