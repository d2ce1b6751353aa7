//! Adds an instance's joints to the outer draft, with everything that refers to them.

use std::mem::take;

use assetbuild_model::{Joint, Route};

use super::Instance;
use crate::Waiver;
use crate::draft::{Draft, Namespace};

impl Instance<'_> {
    pub fn finish(mut self, draft: &mut Draft) {
        if let Some((joint, place)) = self.mount.take() {
            draft.add_joint(joint, place);
        }
        let first_joint = draft.robot.joints.len();
        self.add_joints(first_joint, draft);
        self.add_tendons(first_joint, draft);
        self.add_loops(draft);
        for mut sensor in take(&mut self.inner.robot.sensors) {
            sensor.name = self.claim(Namespace::Sensors, &sensor.name, draft);
            sensor.target += if sensor.kind.is_on_joint() { first_joint } else { self.first_frame };
            draft.robot.sensors.push(sensor);
        }
        for mut group in take(&mut self.inner.robot.groups) {
            group.name = self.claim(Namespace::Groups, &group.name, draft);
            for joint in &mut group.joints {
                *joint += first_joint;
            }
            draft.robot.groups.push(group);
        }
        for pose in take(&mut self.inner.poses) {
            let settings = pose.settings.into_iter().map(|(joint, position)| (joint + first_joint, position));
            draft.pose_named(pose.name, pose.place).settings.extend(settings);
        }
        draft.idle_budget = draft.idle_budget.take().or(self.inner.idle_budget.take());
        self.add_pair_rules(draft);
        self.add_waivers(draft);
    }

    /// Claims an inner name in the outer draft, and returns it with the prefix.
    fn claim(&self, namespace: Namespace, name: &str, draft: &mut Draft) -> String {
        let outer_name = self.prefixed(name);
        draft.claim(namespace, &outer_name, &self.inner.place_of(namespace, name));
        outer_name
    }

    fn add_joints(&mut self, first_joint: usize, draft: &mut Draft) {
        for (mut joint, place) in take(&mut self.inner.robot.joints).into_iter().zip(&self.inner.joint_places) {
            joint.name = self.prefixed(&joint.name);
            if let Some(compound) = &mut joint.compound {
                compound.name = self.prefixed(&compound.name);
            }
            if let Some(mimic) = &mut joint.mimic {
                mimic.leader += first_joint;
            }
            let parent = self.links[joint.parent];
            let child = self.links[joint.child].link;
            let origin = parent.pose * joint.origin;
            draft.add_joint(Joint { parent: parent.link, child, origin, ..joint }, place.clone());
        }
    }

    fn add_tendons(&mut self, first_joint: usize, draft: &mut Draft) {
        for mut tendon in take(&mut self.inner.robot.tendons) {
            tendon.name = self.claim(Namespace::Joints, &tendon.name, draft);
            match &mut tendon.route {
                Route::Joints(levers) => {
                    for (joint, _) in levers {
                        *joint += first_joint;
                    }
                }
                Route::Path(frames) => {
                    for frame in frames {
                        *frame += self.first_frame;
                    }
                }
            }
            draft.robot.tendons.push(tendon);
        }
    }

    fn add_loops(&mut self, draft: &mut Draft) {
        for mut closing in take(&mut self.inner.robot.loops) {
            closing.name = self.claim(Namespace::Joints, &closing.name, draft);
            for (link, frame) in closing.links.iter_mut().zip(&mut closing.frames) {
                let carrier = self.links[*link];
                *link = carrier.link;
                *frame = carrier.pose * *frame;
            }
            draft.robot.loops.push(closing);
        }
        draft.loop_places.append(&mut self.inner.loop_places);
    }

    fn add_pair_rules(&self, draft: &mut Draft) {
        let outer_pair = |pair: &[usize; 2]| {
            let [a, b] = pair.map(|link| self.links[link].link);
            [a.min(b), a.max(b)]
        };
        draft.pair_rules.exclude.extend(self.inner.pair_rules.exclude.iter().map(outer_pair));
        draft.pair_rules.keep.extend(self.inner.pair_rules.keep.iter().map(outer_pair));
    }

    /// Adds the waivers. One that names no link holds for all the links of this instance, and for no others.
    fn add_waivers(&mut self, draft: &mut Draft) {
        for waiver in take(&mut self.inner.waivers) {
            let names = waiver.links.unwrap_or_else(|| self.inner.link_indices.keys().cloned().collect());
            let links = names.iter().map(|name| self.prefixed(name)).collect();
            draft.waivers.push(Waiver { links: Some(links), place: None, ..waiver });
        }
    }
}
