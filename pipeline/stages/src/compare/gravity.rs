//! How the effort that holds each joint against gravity changes.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use assetbuild_geometry::math::{rotation_from_rpy, scattered};
use assetbuild_geometry::{Pose, Vec3};
use assetbuild_model::{Joint, Link, Mimic, Robot, significant};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entries;
use super::wording::signed;

const SAMPLES: usize = 512;

#[derive(Serialize)]
pub struct Gravity {
    pub joint: String,
    pub unit: &'static str,
    /// Before and after, each model in its own rest pose.
    pub at_rest: [f64; 2],
    /// The same, in whichever configuration tried gives the largest change.
    pub at_largest_change: [f64; 2],
    /// A loop or a tendon bears some of it.
    pub shares_load: bool,
}

impl Gravity {
    /// At rest before and after, and the largest change.
    pub fn words(&self) -> [String; 3] {
        let [before, after] = self.at_rest.map(|effort| format!("{} {}", significant(effort, 4), self.unit));
        [before, after, format!("{} {}", signed(self.at_largest_change[1] - self.at_largest_change[0]), self.unit)]
    }
}

fn field<'a, T: Deserialize<'a>>(entry: &'a Value, name: &str) -> Option<T> {
    T::deserialize(&entry[name]).ok()
}

fn indices<'a>(manifest: &'a Value, list: &str) -> Option<BTreeMap<&'a str, usize>> {
    entries(manifest, list).iter().enumerate().map(|(index, entry)| Some((entry["name"].as_str()?, index))).collect()
}

/// As much of it as statics needs.
fn robot(manifest: &Value) -> Option<Robot> {
    let (links, joints) = (indices(manifest, "links")?, indices(manifest, "joints")?);
    let vector = |entry: &Value, name: &str| field(entry, name).map(Vec3::from_array);
    let link = |entry: &Value| {
        let mut link = Link::empty(field(entry, "name")?);
        (link.inertial.mass, link.inertial.center) = (field(entry, "mass")?, vector(entry, "center_of_mass")?);
        Some(link)
    };
    let mimic = |entry: &Value| {
        let leader = *joints.get(entry["joint"].as_str()?)?;
        Some(Mimic { leader, multiplier: field(entry, "multiplier")?, offset: field(entry, "offset")? })
    };
    let joint = |entry: &Value| {
        Some(Joint {
            name: field(entry, "name")?,
            kind: field(entry, "type")?,
            parent: *links.get(entry["parent"].as_str()?)?,
            child: *links.get(entry["child"].as_str()?)?,
            origin: Pose::from_parts(vector(entry, "xyz")?, rotation_from_rpy(vector(entry, "rpy")?)),
            axis: vector(entry, "axis").unwrap_or_default(),
            range: field(entry, "range")?,
            mimic: mimic(&entry["mimic"]),
            ..Joint::default()
        })
    };
    let robot = Robot {
        links: entries(manifest, "links").iter().map(link).collect::<Option<_>>()?,
        joints: entries(manifest, "joints").iter().map(joint).collect::<Option<_>>()?,
        rest: entries(manifest, "joints").iter().map(|entry| field(entry, "rest")).collect::<Option<_>>()?,
        ..Robot::default()
    };
    // An edited manifest may hold no tree.
    let mut is_carried = vec![false; robot.links.len()];
    robot.joints.iter().all(|joint| !std::mem::replace(&mut is_carried[joint.child], true)).then_some(robot)
}

/// Both models take the same positions: those of the named poses, and samples of the ranges that both allow.
pub fn changes(manifests: [&Value; 2], noise: f64) -> Option<Vec<Gravity>> {
    let (robots, old) = ([robot(manifests[0])?, robot(manifests[1])?], indices(manifests[0], "joints")?);
    let pairs = robots[1].joints.iter().enumerate().filter_map(|(new, joint)| Some([*old.get(&joint.name[..])?, new]));
    let joints = |pair: [usize; 2]| [0, 1].map(|side| &robots[side].joints[pair[side]]);
    let is_alike = |[a, b]: [&Joint; 2]| a.moves() && b.moves() && a.slides() == b.slides();
    let pairs: Vec<[usize; 2]> = pairs.filter(|&pair| is_alike(joints(pair))).collect();
    let efforts = |position: &dyn Fn(usize) -> Option<f64>| {
        [0, 1].map(|side| {
            let mut positions = robots[side].rest.clone();
            for (index, pair) in pairs.iter().enumerate() {
                positions[pair[side]] = position(index).unwrap_or(positions[pair[side]]);
            }
            robots[side].gravity_efforts(&positions)
        })
    };
    let sampled = |sample: usize, index: usize| {
        let [a, b] = joints(pairs[index]);
        let ([a, b], share) =
            ([a.range.or(b.range), b.range.or(a.range)], scattered((sample * pairs.len() + index) as u64));
        let [lower, upper] = a.zip(b).map_or([-PI, PI], |(a, b)| [a[0].max(b[0]), a[1].min(b[1])]);
        // A slide without limits is that of a planar joint, and stays where it is.
        (lower <= upper && (a.is_some() || !joints(pairs[index])[1].slides()))
            .then_some(lower + (upper - lower) * share)
    };
    let posed = |pose: &Value| efforts(&|index| pose["positions"][&joints(pairs[index])[1].name].as_f64());
    let samples = (0..SAMPLES).map(|sample| efforts(&|index| sampled(sample, index)));
    let at_rest = efforts(&|_| None);
    let of = |efforts: &[Vec<f64>; 2], pair: [usize; 2]| [0, 1].map(|side| efforts[side][pair[side]]);
    let (mut largest, mut scale): (Vec<[f64; 2]>, f64) = (vec![[0.0; 2]; pairs.len()], 0.0);
    for efforts in entries(manifests[1], "poses")
        .iter()
        .map(posed)
        .chain([efforts(&|index| Some(robots[1].rest[pairs[index][1]]))])
        .chain(samples)
    {
        for (&pair, largest) in pairs.iter().zip(&mut largest) {
            let [before, after] = of(&efforts, pair);
            scale = scale.max(before.abs()).max(after.abs());
            if (after - before).abs() > (largest[1] - largest[0]).abs() {
                *largest = [before, after];
            }
        }
    }
    let noise = (noise * scale).max(1e-15);
    let clean = |efforts: [f64; 2]| efforts.map(|effort| if effort.abs() < noise { 0.0 } else { effort });
    let changed = pairs.iter().zip(largest).filter(|(_, [before, after])| (after - before).abs() > noise);
    let rows = changed.filter(|&(&pair, _)| joints(pair)[1].mimic.is_none()).map(|(&pair, largest)| Gravity {
        joint: joints(pair)[1].name.clone(),
        unit: joints(pair)[1].units()[1],
        at_rest: clean(of(&at_rest, pair)),
        at_largest_change: clean(largest),
        shares_load: manifests[1]["joints"][pair[1]]["shares_load"] == true,
    });
    Some(rows.collect())
}
