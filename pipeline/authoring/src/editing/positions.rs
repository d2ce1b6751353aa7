//! Sets a joint's range, its zero and its sense, and saves poses.
//!
//! A new zero or sense only renames the joint's positions. So every figure that is such a position changes with it, and
//! the robot reaches just the postures that it reached before.

use assetbuild_geometry::Pose;
use assetbuild_model::{Diagnostic, Joint, JointKind, Linkages, Robot};
use assetbuild_recipe::spelling::figures::Figures;
use assetbuild_recipe::spelling::text::{Entries, Item, list, plain};
use assetbuild_recipe::units::AXES;

use super::Planner;
use super::action::End;
use super::joints::{FIRST_SLIDE, FIRST_TURN};
use super::subjects::{checked_figure, checked_name, nearest_axis, of_joint, typed, with_key};
use crate::yaml::edit::Step::{self, Index, Key};

/// A slider gives any figure, so positions are rounded: to a tenth of a degree, or a hundredth of a millimetre.
const STEPS_IN_A_DEGREE: f64 = 10.0;
const STEPS_IN_A_METRE: f64 = 1e5;
/// A passive joint of a loop need not be in a pose if the others bring it this near, in radians or metres.
const NEAR_ENOUGH: [f64; 2] = [0.02, 5e-4];
/// Two postures are the same within so many metres or radians, which allows for the rounding of figures.
const SAME_POSTURE: f64 = 1e-4;

fn rounded(position: f64, joint: &Joint) -> f64 {
    if joint.slides() {
        (position * STEPS_IN_A_METRE).round() / STEPS_IN_A_METRE
    } else {
        ((position.to_degrees() * STEPS_IN_A_DEGREE).round() / STEPS_IN_A_DEGREE).to_radians()
    }
}

fn spelled(position: f64, joint: &Joint) -> Item {
    Figures::TIDY.position(position, joint.slides())
}

fn in_words(item: &Item) -> String {
    item.on_one_line().unwrap_or_default()
}

/// How a joint's positions are renamed.
#[derive(Clone, Copy)]
enum Renaming {
    Flip,
    /// This position becomes zero.
    Zero(f64),
}

impl Renaming {
    fn of(self, position: f64) -> f64 {
        match self {
            Self::Flip => -position,
            Self::Zero(zero) => position - zero,
        }
    }
}

impl Planner<'_> {
    pub(super) fn set_limit(&mut self, name: &str, end: End, position: f64) -> Result<String, Diagnostic> {
        let (_, joint) = self.moving_joint(name)?;
        if joint.kind == JointKind::Continuous {
            self.change_kind(joint, JointKind::Revolute)?;
        }
        let limit = spelled(rounded(checked_figure(position)?, joint), joint);
        let first = if joint.slides() { FIRST_SLIDE } else { FIRST_TURN };
        let mut ends = self.range_ends(name).unwrap_or(first.map(plain));
        ends[end as usize] = limit.clone();
        self.set_range(name, ends)?;
        Ok(format!("Set the {} limit of `{name}` to {}", ["lower", "upper"][end as usize], in_words(&limit)))
    }

    pub(super) fn sweep_range(&mut self, name: &str) -> Result<String, Diagnostic> {
        if self.moving_joint(name)?.1.kind == JointKind::Continuous {
            self.document.set(&of_joint(name, "type"), &plain("revolute"))?;
        }
        self.document.set(&of_joint(name, "range"), &plain("auto"))?;
        Ok(format!("Let the range of `{name}` end where solids meet"))
    }

    /// The two ends of a joint's range as they are written, if it has one.
    fn range_ends(&self, name: &str) -> Option<[Item; 2]> {
        match self.document.copy(&of_joint(name, "range"))? {
            Item::List(ends) => ends.try_into().ok(),
            word if word == plain("auto") => Some([word.clone(), word]),
            _ => None,
        }
    }

    /// An end that stays is not touched, so it may be an expression.
    fn set_range(&mut self, name: &str, ends: [Item; 2]) -> Result<(), Diagnostic> {
        let range = of_joint(name, "range");
        if self.document.length(&range) != 2 {
            return self.document.set(&range, &list(ends));
        }
        for (index, end) in ends.iter().enumerate() {
            self.document.set(&[&range[..], &[Index(index)]].concat(), end)?;
        }
        Ok(())
    }

    pub(super) fn flip(&mut self, name: &str) -> Result<String, Diagnostic> {
        let (index, joint) = self.moving_joint(name)?;
        let path = of_joint(name, "axis");
        let stated = self.document.scalar(&path).and_then(|word| AXES.iter().find(|(own, _)| *own == word));
        let axis = match (stated, self.layout_of(joint.parent)) {
            (Some(&(_, axis)), _) => axis,
            (None, Some(layout)) => {
                self.refuse_merged_links()?;
                let axis = layout.link_frames.get(joint.child).map_or(joint.axis, |frame| frame.rotation * joint.axis);
                if self.document.has(&path) { axis } else { nearest_axis(axis) }
            }
            (None, None) => joint.axis,
        };
        self.document.set(&path, &Figures::TIDY.direction(-axis))?;
        self.rename_positions(index, Renaming::Flip)?;
        Ok(format!("Flipped `{name}`"))
    }

    pub(super) fn set_zero(&mut self, name: &str, position: f64) -> Result<String, Diagnostic> {
        let (index, joint) = self.moving_joint(name)?;
        let zero = rounded(checked_figure(position)?, joint);
        if self.layout_of(joint.parent).is_some() {
            if !self.document.has(&of_joint(name, "offset")) {
                self.document.set(&of_joint(name, "offset"), &plain(0))?;
            }
        } else {
            self.refuse_merged_links()?;
            let origin = joint.pose_at(zero);
            if joint.slides() {
                self.document.set(&of_joint(name, "xyz"), &Figures::TIDY.point(origin.translation))?;
            } else {
                self.document.set(&of_joint(name, "rpy"), &Figures::TIDY.rpy(origin.rotation))?;
            }
            if Linkages::new(&self.recipe.robot, &self.recipe.robot.tree()).joints().contains(&index) {
                let message = format!("`{name}` is on a loop, which is closed with every joint at zero");
                return Err(Diagnostic::error(message, "give the loop its `child_xyz`, and set the zero by hand"));
            }
        }
        self.rename_positions(index, Renaming::Zero(zero))?;
        if self.document.figure(&of_joint(name, "offset"))? == Some(0.0) {
            self.document.remove(&of_joint(name, "offset"))?;
        }
        Ok(format!("Moved the zero of `{name}` by {}", in_words(&spelled(zero, joint))))
    }

    /// Renames every figure that is a position of a joint.
    fn rename_positions(&mut self, index: usize, renaming: Renaming) -> Result<(), Diagnostic> {
        let joint = &self.recipe.robot.joints[index];
        let name = &joint.name;
        self.refuse_other_positions(name)?;
        let range = of_joint(name, "range");
        if self.document.length(&range) == 2 {
            let [lower, upper] = [0, 1].map(|end| self.renamed(&[&range[..], &[Index(end)]].concat(), joint, renaming));
            self.set_range(name, if let Renaming::Flip = renaming { [upper?, lower?] } else { [lower?, upper?] })?;
        }
        let spring = of_joint(name, "spring");
        let mimic = of_joint(name, "mimic");
        let mut paths = vec![of_joint(name, "offset").to_vec(), of_joint(name, "reference").to_vec()];
        paths.retain(|path| self.document.has(path));
        paths.extend(self.document.has(&spring).then(|| with_key(&spring, "rest")));
        for path in paths {
            self.rename_position(&path, joint, renaming)?;
        }
        self.visit_poses(name, |own, path| own.rename_position(path, joint, renaming))?;

        if self.document.has(&mimic) {
            let offset = self.renamed(&with_key(&mimic, "offset"), joint, renaming)?;
            if offset != plain(0) || self.document.has(&with_key(&mimic, "offset")) {
                self.set_in_mimic(name, "offset", &offset)?;
            }
        }
        match renaming {
            Renaming::Flip => self.negate_multipliers(name)?,
            Renaming::Zero(zero) => self.shift_followers(name, zero)?,
        }
        let before = self.recipe.robot.clone();
        self.prove(move |edited| moves_alike(&before, &edited.robot, index, renaming));
        Ok(())
    }

    /// Refuses a joint whose positions also stand where they are not renamed.
    fn refuse_other_positions(&self, name: &str) -> Result<(), Diagnostic> {
        self.document.refuse_use_in_variants(name)?;
        let tendons = self.document.keys(&[Key("tendons")]);
        let named = self.document.scalar(&of_joint(name, "actuator")).unwrap_or_default();
        let mut paths = vec![
            with_key(&of_joint(name, "actuator"), "control_range"),
            vec![Key("actuators"), Key(&named), Key("control_range")],
        ];
        paths.extend(tendons.iter().map(|tendon| vec![Key("tendons"), Key(tendon), Key("joints"), Key(name)]));
        match paths.iter().find(|path| self.document.has(path)) {
            Some(path) => Err(self.document.refusal(path, &format!("depends on the zero and the sense of `{name}`"))),
            None => Ok(()),
        }
    }

    /// The position at a path after a renaming. It is zero if there is no value. A flip keeps the user's unit.
    fn renamed(&self, path: &[Step], joint: &Joint, renaming: Renaming) -> Result<Item, Diagnostic> {
        let written = self.document.scalar(path);
        if written.as_deref() == Some("auto") {
            return Ok(plain("auto"));
        }
        let position = self.document.figure(path)?.unwrap_or(0.0);
        Ok(match (renaming, written) {
            (Renaming::Flip, Some(written)) if position == 0.0 => typed(&written),
            (Renaming::Flip, Some(written)) => negated(&written),
            _ => spelled(renaming.of(position), joint),
        })
    }

    fn rename_position(&mut self, path: &[Step], joint: &Joint, renaming: Renaming) -> Result<(), Diagnostic> {
        let position = self.renamed(path, joint, renaming)?;
        if position == plain(0) && !self.document.has(path) { Ok(()) } else { self.document.set(path, &position) }
    }

    /// Negates the multipliers of a joint's own mimic, and of those that follow it.
    fn negate_multipliers(&mut self, name: &str) -> Result<(), Diagnostic> {
        let own = self.leader(name).map(|_| name.to_owned());
        for follower in self.followers(name).into_iter().chain(own) {
            let path = with_key(&of_joint(&follower, "mimic"), "multiplier");
            self.document.figure(&path)?;
            let written = self.document.scalar(&path).unwrap_or_else(|| "1".to_owned());
            self.set_in_mimic(&follower, "multiplier", &negated(&written))?;
        }
        Ok(())
    }

    fn shift_followers(&mut self, leader: &str, zero: f64) -> Result<(), Diagnostic> {
        for follower in self.followers(leader) {
            let mimic = of_joint(&follower, "mimic");
            let multiplier = self.document.figure(&with_key(&mimic, "multiplier"))?.unwrap_or(1.0);
            let offset = self.document.figure(&with_key(&mimic, "offset"))?.unwrap_or(0.0);
            let (_, joint) = self.joint(&follower)?;
            self.set_in_mimic(&follower, "offset", &spelled(offset + multiplier * zero, joint))?;
        }
        Ok(())
    }

    pub(super) fn save_pose(&mut self, name: &str, positions: &[f64]) -> Result<String, Diagnostic> {
        let robot = &self.recipe.robot;
        if positions.len() != robot.joints.len() {
            return Err(Diagnostic::error("a pose needs one position for each joint", "reload the page"));
        }
        let mut wanted = Vec::new();
        for (&position, joint) in positions.iter().zip(&robot.joints) {
            wanted.push(joint.clamped(rounded(checked_figure(position)?, joint)));
        }
        let stated = joints_to_state(robot, &wanted);
        let path = [Key("poses"), Key(checked_name(name)?)];
        if self.document.has(&path) {
            for &index in &stated {
                let joint = &robot.joints[index];
                self.document.set(&with_key(&path, &joint.name), &spelled(wanted[index], joint))?;
            }
            for key in self.document.keys(&path) {
                if stated.iter().all(|&index| robot.joints[index].name != key) {
                    self.document.remove(&with_key(&path, &key))?;
                }
            }
        } else {
            let entry = |&index: &usize| {
                let joint = &robot.joints[index];
                (joint.name.clone(), spelled(wanted[index], joint))
            };
            self.document.set(&path, &stated.iter().map(entry).collect::<Entries>().map())?;
        }
        Ok(format!("Saved the pose `{name}`"))
    }
}

/// A figure with the other sign, and otherwise as it was written.
fn negated(figure: &str) -> Item {
    match figure.trim().strip_prefix(['-', '−']) {
        Some(magnitude) => typed(magnitude),
        None => typed(&format!("-{}", figure.trim().trim_start_matches('+'))),
    }
}

/// The joints that a pose must set. A build solves for the passive joints of loops, so as few are set as will do.
fn joints_to_state(robot: &Robot, wanted: &[f64]) -> Vec<usize> {
    let linkages = Linkages::new(robot, &robot.tree());
    let on_loops = linkages.joints();
    let mut targets = vec![None; wanted.len()];
    let mut passive = Vec::new();
    for (index, joint) in robot.joints.iter().enumerate().filter(|(_, joint)| joint.moves() && joint.mimic.is_none()) {
        if on_loops.contains(&index) && joint.actuator.is_none() {
            passive.push(index);
        } else {
            targets[index] = Some(wanted[index]);
        }
    }
    for index in passive {
        let solved = linkages.solve(&robot.rest, &targets);
        if (solved[index] - wanted[index]).abs() > NEAR_ENOUGH[usize::from(robot.joints[index].slides())] {
            targets[index] = Some(wanted[index]);
        }
    }
    (0..wanted.len()).filter(|&index| targets[index].is_some()).collect()
}

/// Whether a robot has the same range and postures once the positions of one joint are renamed.
fn moves_alike(before: &Robot, after: &Robot, joint: usize, renaming: Renaming) -> bool {
    // Any posture will do that has no joint at zero.
    const TRIAL_POSITION: f64 = 0.3;
    if before.joints.len() != after.joints.len() {
        return false;
    }
    let posture = |robot: &Robot, positions: &[f64]| -> Vec<Pose> {
        let followed = (0..positions.len()).map(|index| assetbuild_model::position_of(&robot.joints, positions, index));
        robot.tree().link_poses(&Vec::from_iter(followed))
    };
    let mut positions = vec![TRIAL_POSITION; before.joints.len()];
    let old = posture(before, &positions);
    positions[joint] = renaming.of(TRIAL_POSITION);
    let is_same = |(old, new): (&Pose, Pose)| {
        let turn = (old.rotation.inverse() * new.rotation).xyz().length();
        old.translation.distance(new.translation) < SAME_POSTURE && turn < SAME_POSTURE
    };
    let old_ends = before.joints[joint].range.into_iter().flatten().map(|end| renaming.of(end));
    let is_an_end = |end: f64| {
        after.joints[joint].range.into_iter().flatten().any(|own| own == end || (own - end).abs() < SAME_POSTURE)
    };
    old.iter().zip(posture(after, &positions)).all(is_same) && old_ends.into_iter().all(is_an_end)
}
