//! The model card: what a person should know before trusting the model, in Markdown.

use assetbuild_formats::{Losses, NOTICE};
use assetbuild_geometry::Vec3;
use assetbuild_model::{ActuatorKind, Base, Driven, Driver, Robot, in_millimetres, in_weight_units, significant};

use super::Note;
use crate::assemble::{Assembled, PartReport, Report};
use crate::markdown::{plain, table};

/// A longer list of names is cut short. The manifest has it all.
const MOST_NAMES: usize = 8;

const ASSUMPTIONS: &str = "A mass in the recipe is taken to be measured. Joint and actuator figures are the recipe's \
    own, and what it leaves out is assumed: no damping, no joint friction, no limit on effort or speed, and surfaces \
    of friction 1 that do not bounce.";

fn section(title: &str, introduction: &str, tables: String) -> String {
    if tables.is_empty() { tables } else { format!("\n## {title}\n\n{introduction}\n{tables}") }
}

fn millimetres(point: Vec3) -> String {
    point.to_array().map(|length| significant((length * 1e5).round() / 100.0, 6)).join(", ")
}

pub fn write(Assembled { robot, report }: &Assembled, losses: &Losses, notes: &[Note]) -> String {
    let links = robot.links.iter().filter(|link| link.inertial.mass > 0.0).map(|link| {
        let moments = link.inertial.principal().moments.to_array().map(|moment| format!("{moment:.3e}")).join(", ");
        [link.name.clone(), in_weight_units(link.inertial.mass), millimetres(link.inertial.center), moments]
    });
    let poses = [("(at rest)", &robot.rest)]
        .into_iter()
        .chain(robot.poses.iter().map(|pose| (&pose.name[..], &pose.positions)));
    let centers =
        poses.filter_map(|(name, positions)| Some([name.to_owned(), millimetres(robot.center_of_mass(positions)?)]));
    let findings = notes
        .iter()
        .map(|note| [note.code.to_owned(), note.message.replace('`', "'"), note.waived.clone().unwrap_or("no".into())]);
    let lost = losses.iter().flat_map(|(format, losses)| losses.iter().map(move |loss| (format, loss))).map(
        |(format, loss)| {
            let more = loss
                .subjects
                .len()
                .checked_sub(MOST_NAMES + 1)
                .map_or(String::new(), |more| format!(" and {} more", more + 1));
            [
                format.title().to_owned(),
                loss.feature.replace('_', " "),
                loss.subjects[..loss.subjects.len().min(MOST_NAMES)].join(", ") + &more,
                loss.effect.replace('`', ""),
            ]
        },
    );
    let sensors = robot.sensors.iter().map(|sensor| {
        let noise: Vec<String> = sensor.noise[..sensor.kind.channels().map_or(1, |_| 2)]
            .iter()
            .map(|&noise| significant(noise, 4))
            .collect();
        [
            sensor.name.clone(),
            sensor.kind.name().replace('_', " "),
            noise.join(", "),
            format!("{} ms", significant(sensor.latency * 1e3, 4)),
        ]
    });
    [
        format!("<!-- {NOTICE} -->\n# {}\n{}", plain(&robot.name), conventions(robot)),
        section(
            "Mass",
            &format!("{} in all. Each centre is in its link's frame.", in_weight_units(report.mass)),
            table(["Link", "Mass", "Centre (mm)", "Principal moments (kg·m²)"], links),
        ),
        section(
            "Centre of mass",
            "Of the whole body, in the root link's frame.",
            table(["Pose", "Centre (mm)"], centers),
        ),
        section(
            "Actuators",
            "In the order of the controls. Figures are at the joint, in SI.",
            table(
                ["Actuator", "Control", "Range", "Effort", "kp", "kv", "Also"],
                robot.actuators().map(|driver| actuator(driver, robot)),
            ),
        ),
        section(
            "Sensors",
            "Noise is one standard deviation, in SI.",
            table(["Sensor", "Type", "Noise", "Latency"], sensors),
        ),
        section(
            "Where the figures come from",
            ASSUMPTIONS,
            table(
                ["Part", "Mass", "Its source", "Centre and tensor"],
                report.parts.iter().filter(|part| part.mass > 0.0).map(origin),
            ),
        ),
        section(
            "Approximations",
            "Links are rigid, and primitives are exact. These errors are measured.",
            approximations(report),
        ),
        section("Findings", "From the checks of every build.", table(["Code", "Finding", "Waived"], findings)),
        section("Losses", "What each format cannot express.", table(["Format", "Feature", "Of", "Effect"], lost)),
    ]
    .concat()
}

fn conventions(robot: &Robot) -> String {
    let base = match robot.base {
        Base::Fixed => "is fixed to the world",
        Base::Floating => "floats",
        Base::Planar => "moves in a plane",
    };
    format!(
        "\n## Conventions\n\n\
         - Metres, kilograms, seconds and radians, with z up. USD counts angles in degrees.\n\
         - Tensors are about the centre of mass, with ixy = −∫xy dm.\n\
         - A joint turns about its axis by the right-hand rule. Cameras and range finders look along x.\n\
         - The base {base}. Of two surfaces that touch, the lower friction rules.\n\
         - MuJoCo steps by {} ms, with the integrator {}.\n",
        significant(robot.time_step() * 1e3, 4),
        robot.integrator()
    )
}

fn actuator(Driver { name, actuator, effort, on, .. }: Driver, robot: &Robot) -> [String; 7] {
    let control = match actuator.kind {
        ActuatorKind::Torque => "effort",
        ActuatorKind::Velocity => "velocity",
        ActuatorKind::Position => "position",
        ActuatorKind::DcMotor => "voltage",
    };
    let armature = match on {
        Driven::Joint(joint) => robot.joints[joint].armature,
        Driven::Tendon(tendon) => robot.tendons[tendon].armature,
    };
    let figures = [
        ("gear", actuator.gear_ratio, 1.0),
        ("efficiency", actuator.efficiency, 1.0),
        ("armature", armature, 0.0),
        ("delay", actuator.delay, 0.0),
        ("lag", actuator.time_constant, 0.0),
        ("backlash", actuator.backlash, 0.0),
        ("series stiffness", actuator.compliance.map_or(0.0, |series| series.stiffness), 0.0),
    ];
    let short = |value: f64| significant(value, 4);
    let also: Vec<String> = figures
        .into_iter()
        .filter(|(_, value, usual)| value != usual)
        .map(|(name, value, _)| format!("{name} {}", short(value)))
        .collect();
    let range = actuator.control_range.map_or("any".into(), |range| range.map(short).join(" to "));
    [
        name.to_owned(),
        control.into(),
        range,
        effort.map_or("any".into(), short),
        short(actuator.kp),
        short(actuator.kv),
        also.join(", "),
    ]
}

fn origin(part: &PartReport) -> [String; 4] {
    let source = match (&part.mass_source[..], &part.material) {
        ("inertial" | "mass", _) => "measured".to_owned(),
        (_, Some(material)) => format!("derived, assuming the density of {material}"),
        ("file", _) => "derived, assuming the density in its file".into(),
        _ => "derived from the recipe's density".into(),
    };
    let tensor = match &part.mass_source[..] {
        "inertial" => "from a datasheet",
        _ if part.has_measured_center => "centre measured; tensor derived from the geometry",
        _ => "derived from the geometry, assuming one material",
    };
    [part.name.clone(), in_weight_units(part.mass), source, tensor.into()]
}

fn approximations(report: &Report) -> String {
    let rows = report.measured().map(|(name, collision, visual)| {
        let [overshoot, excess, missing] = collision.map(|each| each.figures()).unwrap_or_default();
        let deviation = visual.map(|each| in_millimetres((each.deviation * 1e6).round() / 1e6)).unwrap_or_default();
        [name, collision.map(|each| each.count()).unwrap_or_default(), overshoot, excess, missing, deviation]
    });
    table(["Part", "Colliders", "Overshoot", "Excess volume", "Missing volume", "Visual error"], rows)
}
