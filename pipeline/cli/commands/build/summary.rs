//! The tables that end a build.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_model::{counted, in_millimetres, in_weight_units};
use assetbuild_stages::{Built, Report, SceneReport, Status, Step, SubjectKind};

use crate::table::table;

pub fn summary(built: &Built, steps: &[Step]) -> String {
    let cached = |steps: &mut dyn Iterator<Item = &Step>| {
        let (cached, all) =
            steps.fold((0, 0), |(cached, all), step| (cached + usize::from(step.status != Status::Ran), all + 1));
        if all == 0 { "-".to_owned() } else { format!("{cached}/{all}") }
    };
    if let Some(scene) = &built.report.scene {
        return of_scene(built, scene, &cached(&mut steps.iter()));
    }
    let links = &built.report.links;
    let mut by_subject: BTreeMap<(SubjectKind, &str), Vec<&Step>> = BTreeMap::new();
    steps.iter().for_each(|step| by_subject.entry((step.subject_kind, &step.subject)).or_default().push(step));
    let rows = links.iter().filter(|link| !link.generated).map(|link| {
        let subjects: BTreeSet<(SubjectKind, &str)> = link
            .parts
            .iter()
            .map(|part| (SubjectKind::Part, &part[..]))
            .chain([(SubjectKind::Link, &link.name[..])])
            .collect();
        let mut its_steps = subjects.iter().filter_map(|subject| by_subject.get(subject)).flatten().copied();
        [
            link.name.clone(),
            in_weight_units(link.mass),
            link.colliders.to_string(),
            link.triangles.to_string(),
            cached(&mut its_steps),
        ]
    });
    let (colliders, triangles) =
        links.iter().fold((0, 0), |sums, link| (sums.0 + link.colliders, sums.1 + link.triangles));
    let total = [
        "total".to_owned(),
        in_weight_units(built.report.mass),
        colliders.to_string(),
        triangles.to_string(),
        cached(&mut steps.iter()),
    ];
    let table = table(["link", "mass", "hulls", "triangles", "steps cached"], rows.chain([total]));
    format!("{}{table}Built {} in {}\n", errors(&built.report), built.name, built.path.display())
}

fn of_scene(Built { name, path, report }: &Built, scene: &SceneReport, cached: &str) -> String {
    let (seed, path) = (scene.sampling.seed, path.display());
    let split = scene.sampling.split.as_ref().map_or(String::new(), |split| format!(" of the split {split}"));
    if let Some(count) = scene.count {
        let (scenes, last) = (counted(count as usize, "scene"), seed + count - 1);
        return format!("Built {scenes} of {name}, seeds {seed} to {last}{split}, in {path}; {cached} steps cached\n");
    }
    let rows = scene.objects.iter().map(|it| {
        let place = it.xyz.map(|figure| format!("{:6.3}", (figure * 1e3).round() / 1e3 + 0.0)).join(" ");
        let mass = if it.mass > 0.0 { in_weight_units(it.mass) } else { "-".into() };
        [it.name.clone(), it.motion.clone(), mass, it.colliders.to_string(), place]
    });
    let table = if scene.objects.is_empty() {
        String::new()
    } else {
        table(["object", "motion", "mass", "hulls", "xyz in m"], rows)
    };
    format!("{}{table}Built {name}, seed {seed}{split}, in {path}; {cached} steps cached\n", errors(report))
}

/// The measured error of each part's colliders and visuals, and of each link that has one budget of hulls.
fn errors(report: &Report) -> String {
    let rows: Vec<[String; 7]> = report
        .measured()
        .map(|(name, collision, visual)| {
            let [overshoot, excess, missing] = collision.map(|each| each.figures()).unwrap_or_default();
            let [count, limit] =
                collision.map(|each| [each.count(), each.stopped_by.clone().unwrap_or_default()]).unwrap_or_default();
            [
                name,
                count,
                limit,
                overshoot,
                excess,
                missing,
                visual.map(|each| in_millimetres((each.deviation * 1e6).round() / 1e6)).unwrap_or_default(),
            ]
        })
        .collect();
    let heading = ["part", "collision", "stopped by", "overshoot", "excess", "missing", "visual error"];
    if rows.is_empty() { String::new() } else { table(heading, rows) + "\n" }
}

pub fn reasons(steps: &[Step]) -> String {
    let explained = steps.iter().filter(|step| step.status == Status::Ran).map(|step| {
        let reasons: String = step.reasons.iter().map(|reason| format!("  {reason}\n")).collect();
        format!("{} {} ran because\n{reasons}", step.stage.name(), step.subject)
    });
    let text: String = explained.collect();
    if text.is_empty() && !steps.is_empty() { "No step ran.\n".to_owned() } else { text }
}
