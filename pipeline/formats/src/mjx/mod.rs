//! MJCF for MJX: the same robot with only the shapes and settings that MJX's JAX back end supports.

mod colliders;
mod settings;

use assetbuild_model::{Assets, Format, Geometry, MeshRole, Renumbering, Robot};

use crate::losses::{self, Loss, LossSurvey};
use crate::mesh_files::{self, AssetFile};
use crate::mjcf::{self, Mjcf};
use crate::robot::Job;
use crate::writer::{FileContents, Output, Writer};

/// A robot that is being adapted, with what that has changed so far.
struct Variant {
    robot: Robot,
    assets: Assets,
    losses: Vec<Loss>,
}

impl Variant {
    fn of(robot: &Robot, assets: &Assets) -> Self {
        let mut variant = Self { robot: robot.as_for(Format::Mjx), assets: assets.clone(), losses: Vec::new() };
        variant.losses = losses::of_stand_in(robot, Format::Mjx, "boxes, capsules and spheres");
        variant.drop_unused_hulls();
        settings::adapt(&mut variant);
        colliders::adapt(&mut variant);
        variant
    }

    /// Takes out the hulls that primitives stand in for.
    fn drop_unused_hulls(&mut self) {
        let mut is_kept: Vec<bool> = self.assets.meshes.iter().map(|mesh| mesh.role != MeshRole::Collision).collect();
        let mut meshes = Vec::new();
        for link in &mut self.robot.links {
            let of_colliders = link.colliders.iter_mut().map(|collider| &mut collider.geometry);
            for geometry in of_colliders.chain(link.visuals.iter_mut().map(|visual| &mut visual.geometry)) {
                if let Geometry::Mesh(mesh) = geometry {
                    is_kept[*mesh] = true;
                    meshes.push(mesh);
                }
            }
        }
        let new = Renumbering::new(&is_kept);
        new.retain(&mut self.assets.meshes);
        for mesh in meshes {
            *mesh = new.index(*mesh);
        }
    }

    fn note(&mut self, feature: &str, subject: &str, effect: &str) {
        match self.losses.iter_mut().find(|loss| loss.feature == feature && loss.effect == effect) {
            Some(loss) if loss.subjects.iter().any(|known| known == subject) => {}
            Some(loss) => loss.subjects.push(subject.to_owned()),
            None => self.losses.push(Loss::new(feature, vec![subject.to_owned()], effect)),
        }
    }
}

pub struct Mjx;

impl Writer for Mjx {
    fn base(&self) -> Option<Format> {
        Some(Format::Mjcf)
    }

    /// Which meshes it needs is known only once the robot is adapted.
    fn mesh_files(&self, _assets: &Assets) -> Vec<AssetFile> {
        Vec::new()
    }

    fn write(&self, job: &Job) -> Output {
        let Variant { robot, assets, .. } = Variant::of(job.robot, job.assets);
        let mut output = mjcf::robot_and_scene(&robot, &assets, "_mjx");
        output.files.extend(mesh_files::encode(&Mjcf.mesh_files(&assets), &assets, &FileContents::new()));
        output
    }

    fn losses(&self, survey: &LossSurvey) -> Vec<Loss> {
        Variant::of(survey.robot, survey.assets).losses
    }
}
