//! The geometry steps that a recipe's parts need, and their keys.

use std::collections::BTreeMap;

use assetbuild_cache::Key;
use assetbuild_geometry::collision::Method;
use assetbuild_geometry::{Assembly, Bounds};
use assetbuild_model::{Code, Diagnostic};
use assetbuild_parts::collision::Selection;
use assetbuild_parts::load::{Fingerprint, Kind, SourceFile};
use assetbuild_parts::{CollisionSettings, Interior, Overlap, Source, VisualSettings, collision, inertia, visual};
use assetbuild_recipe::{Link, Origin, Part, Recipe};
use serde::{Deserialize, Serialize};

use super::sharing::{plans, replaceable, shares_budget};
use crate::step::{Done, Product, Stage, StepName, SubjectKind, TARGET, may_fuse};

/// The first output of a load: what later steps need to know without reading its geometry.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LoadSummary {
    pub bounds: Bounds,
    pub chord_error: f64,
    pub densities: Vec<f64>,
}

/// The index of a load's geometry among its outputs.
pub(super) const GEOMETRY_OUTPUT: usize = 1;

#[derive(Clone, Copy)]
enum Work<'a> {
    Inertia(Interior),
    /// For a part that has no mass, and whose geometry says what its link's inertia should be like.
    Estimate,
    Surface(Selection),
    Collision(Selection, &'a CollisionSettings),
    Visual {
        settings: &'a VisualSettings,
        keeps_colors: bool,
    },
}

/// One step that one part needs of one file.
pub(crate) struct Task<'a> {
    /// The part's index in the recipe.
    pub index: usize,
    pub part: &'a Part,
    pub source: &'a Source,
    work: Work<'a>,
}

/// It leaves out the wall, whose infill must not reach a key.
fn inertia_request(interior: Interior, kind: Kind) -> inertia::Request {
    let interior = Interior { wall: None, ..interior };
    inertia::Request { interior, is_step: kind == Kind::Step, finds_overlap: interior.overlap != Some(Overlap::Add) }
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

    /// The name of this step, or of the load before it.
    pub(super) fn name(&self, stage: Stage) -> StepName<'_> {
        stage.of(SubjectKind::Part, &self.part.name)
    }

    pub(super) fn key(&self, kind: Kind, loaded: &Done, summary: &LoadSummary) -> Key {
        let key = self.stage().key().with("geometry", loaded.record.outputs[GEOMETRY_OUTPUT].1);
        match self.work {
            Work::Inertia(interior) => key
                .with("request", inertia_request(interior, kind))
                .with("wall", interior.wall.map(|wall| wall.thickness)),
            Work::Estimate => key.with("is_estimate", true),
            Work::Surface(selection) => key.with("selection", selection).with("is_step", kind == Kind::Step),
            Work::Collision(selection, settings) => {
                collision_key(key.with("selection", selection).with("is_step", kind == Kind::Step), settings)
            }
            Work::Visual { settings, keeps_colors } => {
                // A step that tessellates the file again depends on the file, and not only on the first mesh.
                let reloads = visual::needs_finer(settings, summary.chord_error).then_some(loaded.key);
                key.with("settings", settings)
                    .with("keeps_colors", keeps_colors)
                    .with("source", reloads)
                    .with("target", may_fuse().then_some(TARGET))
            }
        }
    }

    /// `assembly` is what `file` loaded as.
    pub(super) fn perform(&self, file: &SourceFile, assembly: &Assembly) -> Result<Product, Diagnostic> {
        let mut warnings = Vec::new();
        Ok(match self.work {
            Work::Inertia(interior) => {
                let request = inertia_request(interior, file.kind);
                match interior.wall {
                    Some(wall) => {
                        Product::of(&inertia::hollow(assembly, &request, wall.thickness, &mut warnings), warnings)
                    }
                    None => Product::of(&inertia::measure(assembly, &request, &mut warnings), warnings),
                }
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
                Product::of(&visual::draw(assembly, file, self.source, settings, keeps_colors)?, warnings)
            }
        })
    }

    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        about_source(diagnostic, self.part, self.source)
    }
}

/// Says which part and file a message is about, and puts it where the recipe names that file.
pub(crate) fn about_source(diagnostic: Diagnostic, part: &Part, source: &Source) -> Diagnostic {
    let file = source.path.file_name().unwrap_or_default().to_string_lossy();
    Diagnostic { code: diagnostic.code.or(Some(Code::Source)), ..diagnostic }
        .about(format!("the part `{}` ({file})", part.name))
        .at(source.place.as_ref().unwrap_or(&part.place))
}

pub(super) fn collision_key(key: Key, settings: &CollisionSettings) -> Key {
    key.with("settings", settings).with("target", (settings.method == Method::Vhacd).then_some(TARGET))
}

pub(super) fn load_key(file: &Fingerprint, source: &Source) -> Key {
    let key = Stage::Load.key().with("format", file.kind.name()).with("file", file.file);
    key.with("side_files", &file.side_files).with("reading", source)
}

/// How the links that place a part make it collide. Both can hold.
#[derive(Clone, Copy, Default)]
pub(crate) struct ColliderUse {
    /// Some link uses the part's own colliders.
    pub own: bool,
    /// Some link covers it together with other parts, under a budget.
    pub in_budget: bool,
}

/// Whether a link has the colliders of one of its parts, and not those of a budget in their place.
pub(crate) fn uses_own_colliders(recipe: &Recipe, link: &Link, part: &Part) -> bool {
    if shares_budget(recipe, link) { replaceable(part, recipe).is_none() } else { link.budget.is_none() }
}

/// Returns an entry for each part.
pub(crate) fn collider_uses(recipe: &Recipe) -> Vec<ColliderUse> {
    let mut uses = vec![ColliderUse::default(); recipe.parts.len()];
    let plans = plans(recipe);
    for (index, link) in recipe.links.iter().enumerate() {
        for placed in &link.parts {
            let has_own = uses_own_colliders(recipe, link, &recipe.parts[placed.part]);
            uses[placed.part].own |= has_own;
            uses[placed.part].in_budget |= !has_own || plans.iter().any(|plan| plan.shares[index]);
        }
    }
    uses
}

/// For each part, whether it shares a link with one that has an `inertial` and no geometry. Its geometry then says how
/// large that link is, even if it has no mass.
fn stands_beside_bare_inertial(recipe: &Recipe) -> Vec<bool> {
    let mut stands_beside = vec![false; recipe.parts.len()];
    for link in &recipe.links {
        if link.parts.iter().any(|placed| recipe.parts[placed.part].origin.is_none()) {
            for placed in &link.parts {
                stands_beside[placed.part] = true;
            }
        }
    }
    stands_beside
}

fn tasks<'a>(recipe: &'a Recipe) -> Vec<Task<'a>> {
    let uses = collider_uses(recipe);
    let is_estimated = stands_beside_bare_inertial(recipe);
    let mut tasks = Vec::new();
    for (index, part) in recipe.parts.iter().enumerate() {
        // A primitive needs no step.
        let mut add = |origin: Option<&'a Origin>, work| {
            if let Some(Origin::File(source)) = origin {
                tasks.push(Task { index, part, source, work });
            }
        };
        if !part.mass.is_zero() {
            add(part.origin.as_ref(), Work::Inertia(part.interior));
        } else if is_estimated[index] {
            add(part.origin.as_ref(), Work::Estimate);
        }
        if let Some(collision) = &part.collision {
            let selection = Selection::new(collision.fitting.min_size, part.interior.fill);
            if uses[index].in_budget {
                add(collision.origin.as_ref(), Work::Surface(selection));
            }
            if uses[index].own {
                add(collision.origin.as_ref(), Work::Collision(selection, &collision.fitting.settings));
            }
        }
        if let Some(visual) = &part.visual {
            add(Some(&visual.origin), Work::Visual { settings: &visual.settings, keeps_colors: part.color.is_none() });
        }
    }
    tasks
}

/// Groups the tasks that read one file in one way. The largest files come first, so that no thread is left alone with
/// one at the end.
pub(crate) fn tasks_by_file(recipe: &Recipe) -> Vec<Vec<Task<'_>>> {
    let mut groups: BTreeMap<_, Vec<Task>> = BTreeMap::new();
    for task in tasks(recipe) {
        let reading = Key::new("", 0).with("reading", task.source).digest();
        groups.entry((&task.source.path, &task.source.texture, reading)).or_default().push(task);
    }
    let mut groups: Vec<Vec<Task>> = groups.into_values().collect();
    groups.sort_by_cached_key(|group| std::cmp::Reverse(group[0].source.path.metadata().map_or(0, |file| file.len())));
    groups
}
