//! The tables that end a build.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_build::{SceneReport, Step, SubjectKind};
use assetbuild_commands::build::{Builds, BuiltModel};
use assetbuild_manifest::Report;
use assetbuild_model::{StepStatus, counted, in_weight_units};

use crate::table::table;

/// A row for each of several models. One model, and a build that explains itself, get their full tables.
pub fn overview(result: &Builds) -> String {
    if result.builds.len() == 1 || result.is_explained {
        return summaries(result);
    }
    let mut rows = Vec::new();
    for build in &result.builds {
        let Some(BuiltModel { path, built }) = &build.model else { continue };
        let links = &built.report.links;
        rows.push([
            path.display().to_string(),
            in_weight_units(built.report.mass),
            links.iter().map(|link| link.colliders).sum::<usize>().to_string(),
            links.iter().map(|link| link.triangles).sum::<usize>().to_string(),
            cached_share(&build.steps),
        ]);
    }
    if rows.is_empty() {
        return String::new();
    }
    let count = counted(rows.len(), "model");
    let models = table(["model", "mass", "colliders", "triangles", "steps cached"], rows);
    format!(
        "{models}Built {count}. Each model_card.md has the links and the measured errors, and --verbose prints them.\n"
    )
}

pub fn summaries(result: &Builds) -> String {
    let mut texts = Vec::new();
    for build in &result.builds {
        if result.is_explained && !build.steps.is_empty() {
            texts.push(reasons(&build.steps));
        }
        if let Some(model) = &build.model {
            texts.push(match &model.built.scene {
                Some(scene) => scene_summary(model, scene, &build.steps),
                None => robot_summary(model, &build.steps),
            });
        }
    }
    texts.join("\n")
}

/// How many of some steps came from a cache, as in `3/4`.
fn cached_share<'a>(steps: impl IntoIterator<Item = &'a Step>) -> String {
    let mut cached = 0;
    let mut all = 0;
    for step in steps {
        all += 1;
        if step.status != StepStatus::Ran {
            cached += 1;
        }
    }
    if all == 0 { "-".to_owned() } else { format!("{cached}/{all}") }
}

fn robot_summary(BuiltModel { path, built }: &BuiltModel, steps: &[Step]) -> String {
    let mut by_subject: BTreeMap<(SubjectKind, &str), Vec<&Step>> = BTreeMap::new();
    for step in steps {
        by_subject.entry((step.subject_kind, &step.subject)).or_default().push(step);
    }
    let links = &built.report.links;
    let mut rows = Vec::new();
    for link in links.iter().filter(|link| !link.generated) {
        let mut subjects: BTreeSet<_> = link.parts.iter().map(|part| (SubjectKind::Part, part.as_str())).collect();
        subjects.insert((SubjectKind::Link, &link.name));
        let own_steps = subjects.iter().filter_map(|subject| by_subject.get(subject)).flatten().copied();
        rows.push([
            link.name.clone(),
            in_weight_units(link.mass),
            link.colliders.to_string(),
            link.triangles.to_string(),
            cached_share(own_steps),
        ]);
    }
    rows.push([
        "total".to_owned(),
        in_weight_units(built.report.mass),
        links.iter().map(|link| link.colliders).sum::<usize>().to_string(),
        links.iter().map(|link| link.triangles).sum::<usize>().to_string(),
        cached_share(steps),
    ]);
    let links = table(["link", "mass", "hulls", "triangles", "steps cached"], rows);
    format!("{}{links}Built {} in {}\n", approximations(&built.report), built.name, path.display())
}

fn scene_summary(BuiltModel { path, built }: &BuiltModel, scene: &SceneReport, steps: &[Step]) -> String {
    let name = &built.name;
    let seed = scene.sampling.seed;
    let split = scene.sampling.split.as_ref().map_or(String::new(), |split| format!(" of the split {split}"));
    let ending = format!("{split}, in {}; {} steps cached\n", path.display(), cached_share(steps));
    if let Some(count) = scene.count {
        return format!(
            "Built {} of {name}, seeds {seed} to {}{ending}",
            counted(count as usize, "scene"),
            seed + count - 1
        );
    }
    let mut text = approximations(&built.report);
    if !scene.objects.is_empty() {
        let rows = scene.objects.iter().map(|object| {
            let place = object.xyz.map(|figure| format!("{:6.3}", (figure * 1e3).round() / 1e3 + 0.0)).join(" ");
            let mass = if object.mass > 0.0 { in_weight_units(object.mass) } else { "-".into() };
            [object.name.clone(), object.motion.to_string(), mass, object.colliders.to_string(), place]
        });
        text += &table(["object", "motion", "mass", "hulls", "xyz in m"], rows);
    }
    format!("{text}Built {name}, seed {seed}{ending}")
}

/// The measured errors of each part's colliders and visuals, and of each link that has one budget of hulls.
fn approximations(report: &Report) -> String {
    let mut rows = Vec::new();
    for errors in report.approximations() {
        let count = errors.collision.map(|collision| collision.count()).unwrap_or_default();
        let limit = errors.collision.and_then(|collision| collision.stopped_by).map_or("", |limit| limit.name());
        let [mut overshoot, excess, missing] =
            errors.collision.map(|collision| collision.figures()).unwrap_or_default();
        if let Some(collision) = errors.collision.filter(|collision| collision.mean_overshoot.is_some()) {
            overshoot += &format!(", mean {}", collision.mean_figure());
        }
        rows.push([errors.name.clone(), count, limit.to_owned(), overshoot, excess, missing, errors.visual_error()]);
    }
    if rows.is_empty() {
        return String::new();
    }
    table(["part", "collision", "stopped by", "overshoot", "excess", "missing", "visual error"], rows) + "\n"
}

fn reasons(steps: &[Step]) -> String {
    let mut text = String::new();
    for step in steps.iter().filter(|step| step.status == StepStatus::Ran) {
        text += &format!("{} {} ran because\n", step.stage.name(), step.subject);
        for reason in &step.reasons {
            text += &format!("  {reason}\n");
        }
    }
    if text.is_empty() { "No step ran.\n".to_owned() } else { text }
}
