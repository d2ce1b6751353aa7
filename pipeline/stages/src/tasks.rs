//! The geometry steps that a recipe's parts need, and their keys.

use std::collections::BTreeMap;

use assetbuild_cache::Key;
use assetbuild_geometry::collision::Method;
use assetbuild_geometry::{Assembly, Bounds};
use assetbuild_model::Diagnostic;
use assetbuild_recipe::{CollisionSettings, Interior, Origin, Overlap, Part, Recipe, Source, VisualSettings};
use serde::{Deserialize, Serialize};

use crate::collision::Selection;
use crate::load::{Fingerprint, Kind, SourceFile};
use crate::runner::{Done, Product, Stage, TARGET};
use crate::{collision, inertia, visual};

/// What later steps need to know of a load without reading its geometry.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub bounds: Bounds,
    pub chord_error: f64,
    pub densities: Vec<f64>,
}

#[derive(Clone, Copy)]
enum Work<'a> {
    Inertia(Interior),
    /// For a part that has no mass, and says what its link's should be like.
    Estimate,
    Surface(Selection),
    Collision(Selection, &'a CollisionSettings),
    Visual {
        settings: &'a VisualSettings,
        keeps_colors: bool,
    },
}

pub(crate) struct Task<'a> {
    pub index: usize,
    pub part: &'a Part,
    pub source: &'a Source,
    work: Work<'a>,
}

impl Task<'_> {
    pub fn stage(&self) -> Stage {
        match self.work {
            Work::Inertia(_) | Work::Estimate => Stage::Inertia,
            Work::Surface(_) => Stage::Surface,
            Work::Collision(..) => Stage::Collision,
            Work::Visual { .. } => Stage::Visual,
        }
    }

    fn request(interior: Interior, kind: Kind) -> inertia::Request {
        inertia::Request {
            interior,
            is_step: kind == Kind::Step,
            finds_overlap: interior.overlap != Some(Overlap::Add),
        }
    }

    pub fn key(&self, kind: Kind, loaded: &Done, summary: &Summary) -> Key {
        let key = self.stage().key().with("geometry", loaded.record.outputs[1].1);
        match self.work {
            Work::Inertia(interior) => key.with("request", Self::request(interior, kind)),
            Work::Estimate => key.with("is_estimate", true),
            Work::Surface(selection) => key.with("selection", selection).with("is_step", kind == Kind::Step),
            Work::Collision(selection, settings) => {
                collision_key(key.with("selection", selection).with("is_step", kind == Kind::Step), settings)
            }
            Work::Visual { settings, keeps_colors } => {
                let reloads = visual::needs_finer(settings, summary.chord_error).then_some(loaded.key);
                key.with("settings", settings)
                    .with("keeps_colors", keeps_colors)
                    .with("source", reloads)
                    .with("target", TARGET)
            }
        }
    }

    pub fn perform(&self, file: &SourceFile, assembly: &Assembly) -> Result<Product, Diagnostic> {
        let mut warnings = Vec::new();
        Ok(match self.work {
            Work::Inertia(interior) => {
                Product::of(&inertia::measure(assembly, &Self::request(interior, file.kind), &mut warnings), warnings)
            }
            Work::Estimate => Product::of(&inertia::estimate(assembly), warnings),
            Work::Collision(_, settings) if settings.method.is_exact() => {
                Product::of(&collision::exact(assembly, settings, &mut warnings), warnings)
            }
            Work::Surface(selection) => Product::of(&collision::surface(assembly, selection, file.kind), warnings),
            Work::Collision(selection, settings) => {
                Product::of(&collision::fit(collision::surface(assembly, selection, file.kind), settings), warnings)
            }
            Work::Visual { settings, keeps_colors } => {
                Product::of(&visual::draw(assembly, (file, self.source), settings, keeps_colors)?, warnings)
            }
        })
    }

    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        about_source(diagnostic, self.part, self.source)
    }
}

pub(crate) fn about_source(diagnostic: Diagnostic, part: &Part, source: &Source) -> Diagnostic {
    let file = source.path.file_name().unwrap_or_default().to_string_lossy();
    Diagnostic { code: diagnostic.code.or(Some("source")), ..diagnostic }
        .about(format!("the part `{}` ({file})", part.name))
        .at(source.place.as_ref().unwrap_or(&part.place))
}

pub(crate) fn collision_key(key: Key, settings: &CollisionSettings) -> Key {
    key.with("settings", settings).with("target", (settings.method == Method::Vhacd).then_some(TARGET))
}

/// For each part: whether a link uses its own colliders, and whether one covers it under a budget.
pub(crate) fn collision_uses(recipe: &Recipe) -> Vec<[bool; 2]> {
    let mut uses = vec![[false; 2]; recipe.parts.len()];
    for link in &recipe.links {
        link.parts.iter().for_each(|placed| uses[placed.part][usize::from(link.budget.is_some())] = true);
    }
    uses
}

fn tasks(recipe: &Recipe) -> impl Iterator<Item = Task<'_>> {
    // A part with no mass still says how large its link is, where an `inertial` beside it has no geometry.
    let mut is_measured_against = vec![false; recipe.parts.len()];
    for link in
        recipe.links.iter().filter(|link| link.parts.iter().any(|placed| recipe.parts[placed.part].origin.is_none()))
    {
        link.parts.iter().for_each(|placed| is_measured_against[placed.part] = true);
    }
    recipe.parts.iter().zip(collision_uses(recipe)).enumerate().flat_map(
        move |(index, (part, [is_alone, is_shared]))| {
            let collision = part.collision.as_ref().and_then(|each| Some((each.origin.as_ref()?, &each.fitting)));
            let selection = Selection::new(collision.map_or(0.0, |(_, fitting)| fitting.min_size), part.interior.fill);
            let works = [
                part.origin.as_ref().filter(|_| !part.mass.is_zero() || is_measured_against[index]).map(|origin| {
                    (origin, if part.mass.is_zero() { Work::Estimate } else { Work::Inertia(part.interior) })
                }),
                collision.filter(|_| is_shared).map(|(origin, _)| (origin, Work::Surface(selection))),
                collision
                    .filter(|_| is_alone)
                    .map(|(origin, fitting)| (origin, Work::Collision(selection, &fitting.settings))),
                part.visual.as_ref().map(|each| {
                    (&each.origin, Work::Visual { settings: &each.settings, keeps_colors: part.color.is_none() })
                }),
            ];
            works.into_iter().flatten().filter_map(move |(origin, work)| match origin {
                Origin::File(source) => Some(Task { index, part, source, work }),
                Origin::Shape(_) => None,
            })
        },
    )
}

/// The tasks that read one file in one way, with the largest files first, so that no thread is left alone with one.
pub(crate) fn groups(recipe: &Recipe, is_wanted: impl Fn(Stage) -> bool) -> Vec<Vec<Task<'_>>> {
    let mut groups: BTreeMap<_, Vec<Task>> = BTreeMap::new();
    for task in tasks(recipe).filter(|task| is_wanted(task.stage())) {
        let reading = Key::new("", 0).with("reading", task.source).digest();
        groups.entry((&task.source.path, &task.source.texture, reading)).or_default().push(task);
    }
    let mut groups: Vec<Vec<Task>> = groups.into_values().collect();
    groups.sort_by_cached_key(|group| std::cmp::Reverse(group[0].source.path.metadata().map_or(0, |file| file.len())));
    groups
}

pub(crate) fn load_key(file: &Fingerprint, source: &Source) -> Key {
    let key = Stage::Load.key().with("format", file.kind.name()).with("file", file.file);
    key.with("side_files", &file.side_files).with("reading", source)
}
