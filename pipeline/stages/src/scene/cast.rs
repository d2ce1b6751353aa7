//! Makes the objects of a scene. Equal ones are made once, within a scene and from one scene of a set to the next.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use assetbuild_cache::{Digest, Reads};
use assetbuild_model::{Actuator, ActuatorKind, Assets, Diagnostic, Names, Robot};
use assetbuild_recipe::scene::{Factors, Object, Scene};

use super::textures;
use crate::assemble::Assembled;
use crate::audit;
use crate::build::{Files, Outcome};
use crate::emit::{Note, Provenance};
use crate::runner::Runner;
use crate::tasks::groups;
use crate::whole::{Whole, whole};

/// An object that so many scenes in a row have not used is forgotten, which keeps a set's memory flat.
const PATIENCE: u64 = 16;

pub(super) struct Made {
    assembled: Assembled,
    pub assets: Arc<Assets>,
    pub provenance: Provenance,
    pub notes: Vec<Note>,
    warnings: Vec<Diagnostic>,
    /// Its files among a set's shared meshes, once they are there.
    pub shared: OnceLock<Files>,
}

#[derive(Default)]
pub(super) struct Cast {
    /// By the digest of its recipe, its sources' paths and its texture: each, and the last scene that used it.
    known: BTreeMap<Digest, (Arc<Made>, u64)>,
    scenes: u64,
}

impl Cast {
    /// By object.
    pub fn make(
        &mut self,
        scene: &Scene,
        runner: &Runner,
        reads: &Reads,
        outcome: &mut Outcome,
    ) -> Result<Vec<Arc<Made>>, Vec<Diagnostic>> {
        self.scenes += 1;
        self.known.retain(|_, (_, used)| *used + PATIENCE >= self.scenes);
        let (mut all, mut found) = (Vec::new(), Vec::new());
        for object in &scene.objects {
            let key = identity(object);
            let known = self.known.get(&key).map(|(made, _)| Ok(made.clone()));
            match known.unwrap_or_else(|| make(object, runner, reads, outcome).map(Arc::new)) {
                Ok(made) => {
                    found.extend(made.warnings.iter().cloned());
                    self.known.insert(key, (made.clone(), self.scenes));
                    all.push(made);
                }
                Err(errors) => found.extend(errors),
            }
        }
        found.sort();
        found.dedup();
        outcome.diagnostics.extend(found);
        if all.len() == scene.objects.len() { Ok(all) } else { Err(Vec::new()) }
    }
}

fn identity(Object { recipe, texture, .. }: &Object) -> Digest {
    let sources = groups(recipe, |_| true).into_iter().flatten().map(|task| (task.index, task.source));
    let paths: Vec<_> = sources
        .map(|(part, it)| (part, it.path.to_string_lossy(), it.texture.as_deref().map(|it| it.to_string_lossy())))
        .collect();
    Digest::of(&postcard::to_stdvec(&(recipe, paths, texture)).expect("a recipe is plain data"))
}

fn make(
    Object { name, place, recipe, texture, .. }: &Object,
    runner: &Runner,
    reads: &Reads,
    outcome: &mut Outcome,
) -> Result<Made, Vec<Diagnostic>> {
    let mut own = Outcome::default();
    let made = whole(recipe, runner, reads, &mut own);
    own.steps
        .iter_mut()
        .filter(|_| recipe.parts.len() > 1)
        .for_each(|step| step.subject.insert_str(0, &format!("{name}/")));
    outcome.steps.append(&mut own.steps);
    own.diagnostics.iter_mut().for_each(|each| _ = each.place.get_or_insert_with(|| place.clone().into()));
    // A waiver may be for a pose or a base that this scene does not use.
    audit::waive(recipe, &mut own.diagnostics, |_| false);
    match made {
        Ok(Whole { mut assembled, mut assets, provenance, notes })
            if !own.diagnostics.iter().any(Diagnostic::is_error) =>
        {
            texture
                .iter()
                .try_for_each(|it| textures::cover(&mut assembled.robot, &mut assets, it))
                .map_err(|error| vec![error])?;
            let (assets, warnings) = (Arc::new(named_by_content(assets)), own.diagnostics);
            Ok(Made { assembled, assets, provenance, notes, warnings, shared: OnceLock::new() })
        }
        made => Err(own.diagnostics.into_iter().chain(made.err().into_iter().flatten()).collect()),
    }
}

/// So that the meshes of all things and all scenes can lie in one folder.
pub(super) fn named_by_content(mut assets: Assets) -> Assets {
    let named = |name: &str, bytes: &[u8]| {
        let (name, digest) =
            (Names::default().identifier(name), Digest::of(&[name.as_bytes(), bytes].concat()).to_string());
        format!("{}_{}", &name[..name.len().min(60)], &digest[..16])
    };
    assets.images.iter_mut().for_each(|(name, image)| *name = named(name, image.bytes()));
    for mesh in &mut assets.meshes {
        let image = mesh.shaded.image.map(|image| &assets.images[image as usize].0);
        let content = (&mesh.shaded, &mesh.hull, image, format!("{:?}", mesh.role));
        mesh.name = named(&mesh.name, &postcard::to_stdvec(&content).expect("a mesh is plain data"));
    }
    assets
}

/// In its starting pose, with its factors applied. Inertia scales with mass.
pub(super) fn as_drawn(made: &Made, object: &Object) -> Assembled {
    let (Assembled { mut robot, mut report }, Factors { mass, friction, gains }) =
        (made.assembled.clone(), object.factors);
    robot.rest.clone_from(&object.positions);
    for (link, figures) in robot.links.iter_mut().zip(&mut report.links) {
        link.inertial = link.inertial.scaled(mass);
        (figures.mass, figures.inertia) = (link.inertial.mass, link.inertial.inertia.to_cols_array_2d());
        figures.frictions.iter_mut().for_each(|figure| *figure *= friction);
        for collider in link.colliders.iter_mut().filter(|_| friction != 1.0) {
            collider.contact.friction = Some(collider.contact.friction() * friction);
            // Its first figure is the same coefficient, and would take the place of ours.
            for (_, figures) in collider.mjcf_attributes.iter_mut().filter(|(name, _)| name == "friction") {
                let scaled =
                    figures.split_whitespace().filter_map(|it| Some((it.parse::<f64>().ok()? * friction).to_string()));
                *figures = scaled.collect::<Vec<_>>().join(" ");
            }
        }
    }
    for part in &mut report.parts {
        (part.mass, part.density, part.friction) =
            (part.mass * mass, part.density.map(|it| it * mass), part.friction * friction);
    }
    for servo in servos(&mut robot) {
        [servo.gain, servo.kp, servo.kv] = [servo.gain, servo.kp, servo.kv].map(|figure| figure * gains);
    }
    report.mass = robot.mass();
    Assembled { robot, report }
}

pub(super) fn servos(robot: &mut Robot) -> impl Iterator<Item = &mut Actuator> {
    let all =
        robot.joints.iter_mut().map(|it| &mut it.actuator).chain(robot.tendons.iter_mut().map(|it| &mut it.actuator));
    all.flatten().filter(|it| matches!(it.kind, ActuatorKind::Position | ActuatorKind::Velocity))
}
