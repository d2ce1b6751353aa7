//! A robot's configuration for the motion planner cuRobo: spheres, ignored pairs and joints, beside the URDF.

use std::collections::BTreeSet;

use assetbuild_geometry::Shape;
use assetbuild_model::{Assets, Base, Format, Geometry, Joint, JointKind, LinearLinkages, Robot};

use crate::NOTICE;
use crate::losses::{self, Loss, LossSurvey};
use crate::mesh_files::AssetFile;
use crate::robot::Job;
use crate::text::{quoted, snap};
use crate::urdf::Urdf;
use crate::writer::{Output, Writer};

/// A recipe states neither, so these are the limits that cuRobo's own arms have, in rad/s² and rad/s³.
const MAX_ACCELERATION: f64 = 15.0;
const MAX_JERK: f64 = 500.0;

/// cuRobo's second version renamed two keys, and each version refuses the other's.
#[derive(Clone, Copy)]
enum Version {
    First,
    Second,
}

pub struct Curobo;

impl Writer for Curobo {
    fn base(&self) -> Option<Format> {
        Some(Format::Urdf)
    }

    fn mesh_files(&self, assets: &Assets) -> Vec<AssetFile> {
        Urdf.mesh_files(assets)
    }

    fn write(&self, job: &Job) -> Output {
        let robot = job.robot.as_for(Format::Curobo);
        // cuRobo reads the joints from the URDF, so that is written whether or not it was asked for.
        let mut output = Output { files: job.output(Format::Urdf).files.clone(), renamed: Vec::new() };
        output.add(format!("{}.curobo.yml", robot.name), document(&robot, Version::Second));
        output.add(format!("{}.curobo_v1.yml", robot.name), document(&robot, Version::First));
        output
    }

    fn losses(&self, survey: &LossSurvey) -> Vec<Loss> {
        let robot = survey.robot;
        let is_oblique = |joint: &Joint| snap(joint.axis.abs().max_element()) != 1.0;
        let floating = if robot.base == Base::Floating { vec![robot.name.clone()] } else { Vec::new() };
        let mut losses = losses::of_stand_in(robot, Format::Curobo, "spheres");
        losses.extend([
            Loss::new(
                "axis",
                survey.joints(is_oblique),
                "cuRobo does not load it, as it lies along no axis of its link",
            ),
            Loss::new(
                "continuous_joint",
                survey.joints(|joint| joint.kind == JointKind::Continuous),
                "cuRobo limits it to one turn each way",
            ),
            Loss::new("floating_base", floating, "cuRobo plans with the base held still"),
        ]);
        losses
    }
}

/// A number that YAML 1.1, which cuRobo reads, takes for one. It would take `1e-5` for text.
fn decimal(value: f64) -> String {
    const STEPS_PER_UNIT: f64 = 1e9;
    let text = ((value * STEPS_PER_UNIT).round() / STEPS_PER_UNIT + 0.0).to_string();
    if text.contains('.') { text } else { text + ".0" }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

fn document(robot: &Robot, version: Version) -> String {
    let tool = tool_frame(robot);
    let solid: Vec<usize> = (0..robot.links.len()).filter(|&link| !robot.links[link].colliders.is_empty()).collect();
    let names = |links: &[usize]| list(links.iter().map(|&link| quoted(&robot.links[link].name)));
    let drawn: Vec<usize> = (0..robot.links.len()).filter(|&link| has_visual_mesh(robot, link)).collect();

    let mut lines = vec![
        format!("urdf_path: {}", quoted(&format!("{}.urdf", robot.name))),
        "asset_root_path: \"\"".to_owned(),
        format!("base_link: {}", quoted(&robot.links[robot.tree().root()].name)),
    ];
    match version {
        Version::First => lines.push(format!("ee_link: {}", quoted(tool))),
        Version::Second => lines.push(format!("tool_frames: [{}]", quoted(tool))),
    }
    lines.push(format!("mesh_link_names: {}", names(&drawn)));
    lines.push(format!("collision_link_names: {}", names(&solid)));
    lines.push("collision_sphere_buffer: 0.0".to_owned());
    add_mapping(&mut lines, "collision_spheres", spheres(robot, &solid));
    let by_link = |value: &dyn Fn(usize) -> String| {
        Vec::from_iter(solid.iter().map(|&link| format!("{}: {}", quoted(&robot.links[link].name), value(link))))
    };
    let ignored = ignored_links(robot, &solid);
    add_mapping(&mut lines, "self_collision_ignore", by_link(&|link| names(&ignored[link])));
    add_mapping(&mut lines, "self_collision_buffer", by_link(&|_| decimal(0.0)));
    add_mapping(&mut lines, "cspace", configuration_space(robot, tool, version));

    let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
    format!("# {NOTICE}\nrobot_cfg:\n  kinematics:\n{body}")
}

fn add_mapping(lines: &mut Vec<String>, key: &str, entries: Vec<String>) {
    lines.push(if entries.is_empty() { format!("{key}: {{}}") } else { format!("{key}:") });
    lines.extend(entries.into_iter().map(|entry| format!("  {entry}")));
}

fn has_visual_mesh(robot: &Robot, link: usize) -> bool {
    robot.links[link].visuals.iter().any(|visual| matches!(visual.geometry, Geometry::Mesh(_)))
}

fn spheres(robot: &Robot, solid: &[usize]) -> Vec<String> {
    let mut lines = Vec::new();
    for link in solid.iter().map(|&link| &robot.links[link]) {
        lines.push(format!("{}:", quoted(&link.name)));
        for collider in &link.colliders {
            if let Geometry::Shape(Shape::Sphere { radius }) = collider.geometry {
                let center = list(collider.pose.translation.to_array().map(decimal));
                lines.push(format!("  - {{center: {center}, radius: {}}}", decimal(radius)));
            }
        }
    }
    lines
}

/// For each link, those of the `solid` ones that it is not tested against. cuRobo knows nothing of neighbours, so all
/// are listed: those on one joint, whose spheres always overlap, and those that are fixed together.
fn ignored_links(robot: &Robot, solid: &[usize]) -> Vec<Vec<usize>> {
    let tree = robot.tree();
    let excluded: BTreeSet<[usize; 2]> = robot.exclusions().collect();
    let mut ignored = vec![Vec::new(); robot.links.len()];
    for &link in solid {
        for &other in solid.iter().filter(|&&other| other != link) {
            let is_neighbour = tree.anchors[link] == tree.anchors[other] || tree.are_adjacent(link, other);
            if is_neighbour || excluded.contains(&[link.min(other), link.max(other)]) {
                ignored[link].push(other);
            }
        }
    }
    ignored
}

/// The name of what is planned for: the frame that has most joints before it, or else the last link of the longest chain.
fn tool_frame(robot: &Robot) -> &str {
    let tree = robot.tree();
    let joints_before = |link: usize| {
        let [_, path] = tree.paths_between([tree.root(), link]);
        path.into_iter().filter(|&joint| robot.joints[joint].moves()).count()
    };
    let has_sensor = |frame: usize| robot.sensors.iter().any(|own| !own.kind.is_on_joint() && own.target == frame);
    let moving_frames = (0..robot.frames.len()).filter(|&frame| joints_before(robot.frames[frame].link) > 0);
    if let Some(frame) =
        moving_frames.rev().max_by_key(|&frame| (joints_before(robot.frames[frame].link), !has_sensor(frame)))
    {
        return &robot.frames[frame].name;
    }
    // A link with no geometry at the end of a chain is a frame in all but name.
    let rank = |&link: &usize| (joints_before(link), robot.links[link].colliders.is_empty(), tree.depths[link]);
    let last = (0..robot.links.len()).rev().max_by_key(rank).unwrap_or_default();
    &robot.links[last].name
}

/// The joints that cuRobo moves: those on the way to the tool or a sphere, with each follower's leader in its place.
fn planned_joints(robot: &Robot, tool: &str) -> BTreeSet<usize> {
    let tree = robot.tree();
    let linkages = LinearLinkages::of(robot);
    let mut joints = BTreeSet::new();
    for (index, link) in robot.links.iter().enumerate() {
        let has_tool = robot.frames.iter().any(|frame| frame.link == index && frame.name == tool);
        if has_tool || link.name == tool || !link.colliders.is_empty() {
            let [_, path] = tree.paths_between([tree.root(), index]);
            for joint in path.into_iter().filter(|&joint| robot.joints[joint].moves()) {
                joints
                    .insert(robot.joints[joint].mimic.or(linkages.mimic_of(joint)).map_or(joint, |mimic| mimic.leader));
            }
        }
    }
    joints
}

fn configuration_space(robot: &Robot, tool: &str, version: Version) -> Vec<String> {
    let joints = planned_joints(robot, tool);
    let start = robot.poses.first().map_or(&robot.rest, |pose| &pose.positions);
    let for_each = |value: &dyn Fn(usize) -> String| list(joints.iter().map(|&joint| value(joint)));
    let start_key = match version {
        Version::First => "retract_config",
        Version::Second => "default_joint_position",
    };
    vec![
        format!("joint_names: {}", for_each(&|joint| quoted(&robot.joints[joint].name))),
        format!("{start_key}: {}", for_each(&|joint| decimal(start[joint]))),
        format!("null_space_weight: {}", for_each(&|_| decimal(1.0))),
        format!("cspace_distance_weight: {}", for_each(&|_| decimal(1.0))),
        format!("max_acceleration: {}", decimal(MAX_ACCELERATION)),
        format!("max_jerk: {}", decimal(MAX_JERK)),
    ]
}
