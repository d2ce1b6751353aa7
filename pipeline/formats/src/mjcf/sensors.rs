use assetbuild_model::{Names, Robot, SensorKind};

use super::{Sites, delayed};
use crate::text::number;
use crate::xml::{Xml, attributes, nonzero};

/// A sensor of two channels is two, each with its channel's name after the sensor's.
pub fn write(xml: &mut Xml, robot: &Robot, sites: &Sites, step: f64) {
    let mut names = Names::default();
    robot.sensors.iter().for_each(|sensor| _ = names.unique(&sensor.name));
    for (sensor, target) in robot.sensors.iter().zip(&sites.of_sensors) {
        let (joint, site) = (attributes!["joint" => target], attributes!["site" => target]);
        let (tags, on): (&[&'static str], _) = match sensor.kind {
            SensorKind::JointPosition => (&["jointpos"], joint),
            SensorKind::JointVelocity => (&["jointvel"], joint),
            SensorKind::JointTorque => (&["jointactuatorfrc"], joint),
            SensorKind::Pose => (&["framepos", "framequat"], attributes!["objtype" => "site", "objname" => target]),
            SensorKind::Imu => (&["accelerometer", "gyro"], site),
            SensorKind::ForceTorque => (&["force", "torque"], site),
            SensorKind::Touch { .. } => (&["touch"], site),
            SensorKind::RangeFinder { reach } => {
                (&["rangefinder"], [site, nonzero([("cutoff", reach.unwrap_or(0.0))])].concat())
            }
            SensorKind::Camera { .. } => continue,
        };
        let mut timing = delayed(sensor.latency, step);
        if let Some(rate) = sensor.rate {
            timing.extend(attributes!["interval" => number(1.0 / rate)]);
            timing.extend(attributes!["nsample" => 1].into_iter().filter(|_| sensor.latency == 0.0));
        }
        for (index, tag) in tags.iter().enumerate() {
            let name = sensor
                .kind
                .channels()
                .map_or(sensor.name.clone(), |channels| names.unique(&format!("{}_{}", sensor.name, channels[index])));
            xml.leaf(
                tag,
                [attributes!["name" => name], on.clone(), nonzero([("noise", sensor.noise[index])]), timing.clone()]
                    .concat(),
            );
        }
    }
}
