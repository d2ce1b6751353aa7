//! The sites and cameras of each body: the user's frames, and those that loops and sensors need.

use assetbuild_geometry::{Pose, Quat};
use assetbuild_model::{LoopKind, Names, Robot, SensorKind};

use super::body::placement;
use super::class;
use crate::CAMERA_TURN;
use crate::text::{number, numbers};
use crate::xml::{Attributes, attributes, overridden, replaced};

/// In metres. A hinge is two points on its axis, at least this far apart.
const SHORTEST_PIN: f64 = 0.01;

pub struct Sites {
    /// Tags and their attributes.
    pub by_link: Vec<Vec<(&'static str, Attributes)>>,
    /// By loop, the pairs of sites that must meet.
    pub of_loops: Vec<Vec<[String; 2]>>,
    /// By sensor, the name of its site or its joint.
    pub of_sensors: Vec<String>,
}

pub fn camera(name: &str, frame: &Pose, fov: f64, resolution: [usize; 2]) -> Attributes {
    let lens = attributes!["fovy" => number(fov.to_degrees()), "resolution" => numbers(resolution.map(|it| it as f64))];
    [attributes!["name" => name], placement(&(*frame * Pose::from_rotation(CAMERA_TURN))), lens].concat()
}

impl Sites {
    pub fn new(robot: &Robot) -> Self {
        let (mut by_link, mut cameras, mut names) = (vec![Vec::new(); robot.links.len()], Vec::new(), Names::default());
        let mut add = |name: String, link: usize, pose: Pose, more: Attributes| {
            by_link[link].push((
                "site",
                replaced(
                    [attributes!["name" => name, "class" => class(robot, "frame")], placement(&pose)].concat(),
                    more,
                ),
            ));
            name
        };
        for frame in &robot.frames {
            let more = overridden(Vec::new(), &frame.mjcf_attributes);
            names.unique(&add(frame.name.clone(), frame.link, frame.pose, more));
        }
        let mut of_loops = Vec::new();
        for closing in &robot.loops {
            let pin = closing.axis
                * closing.frames.iter().map(|frame| frame.translation.length() / 2.0).fold(SHORTEST_PIN, f64::max);
            let shifts = [Pose::IDENTITY]
                .into_iter()
                .chain((closing.kind == LoopKind::Revolute).then(|| Pose::from_translation(pin)));
            let pair = |shift: Pose| {
                [(0, "parent"), (1, "child")].map(|(end, role)| {
                    add(
                        names.unique(&format!("{}_{role}", closing.name)),
                        closing.links[end],
                        closing.frames[end] * shift,
                        Vec::new(),
                    )
                })
            };
            of_loops.push(shifts.map(pair).collect());
        }
        let mut of_sensors = Vec::new();
        for sensor in &robot.sensors {
            let frame = || &robot.frames[sensor.target];
            let turned = |turn: Quat| frame().pose * Pose::from_rotation(turn);
            of_sensors.push(match sensor.kind {
                kind if kind.is_on_joint() => robot.joints[sensor.target].name.clone(),
                SensorKind::Touch { radius } => {
                    add(names.unique(&sensor.name), frame().link, frame().pose, attributes!["size" => number(radius)])
                }
                // It looks along its site's z.
                SensorKind::RangeFinder { .. } => add(
                    names.unique(&sensor.name),
                    frame().link,
                    turned(Quat::from_xyzw(0.5, 0.5, 0.5, 0.5)),
                    Vec::new(),
                ),
                SensorKind::Camera { fov, resolution, .. } => {
                    cameras.push((frame().link, camera(&sensor.name, &frame().pose, fov, resolution)));
                    frame().name.clone()
                }
                _ => frame().name.clone(),
            });
        }
        cameras.into_iter().for_each(|(link, camera)| by_link[link].push(("camera", camera)));
        Self { by_link, of_loops, of_sensors }
    }
}
