//! Searches each body, and shares the budget among them. Bodies that are alike have one search.

use std::collections::BTreeMap;

use assetbuild_cache::Key;
use assetbuild_geometry::collision::{Goal, Ladder, Rung, Search, Skin, allot, ladders};
use assetbuild_model::{Diagnostic, Format, StepStatus};
use assetbuild_parts::CollisionSettings;
use assetbuild_recipe::{Budget, Recipe};
use rayon::prelude::*;

use super::bodies::Body;
use crate::log::Log;
use crate::runner::Runner;
use crate::step::{Product, Stage, Step, SubjectKind};

/// A body is first searched for up to this many times the share of the budget that its size suggests. It is searched
/// twice as deep whenever the budget would give it more.
const DEPTH_PER_SHARE: f64 = 1.6;
/// The first depth is rounded up to one of these, so that an edit of one link seldom changes that of another.
const DEPTHS: [usize; 8] = [4, 8, 12, 20, 32, 56, 112, GREATEST_DEPTH];
/// No skin gets more colliders than this from a robot's budget.
const GREATEST_DEPTH: usize = 256;

/// The search of one or more bodies that are alike.
pub(super) struct Searched {
    /// Indices of the bodies.
    pub bodies: Vec<usize>,
    pub search: Search,
    /// These two have an entry for each skin. The rung is `None` for a skin that needs no colliders.
    pub ladders: Vec<Ladder>,
    pub rungs: Vec<Option<usize>>,
}

impl Searched {
    /// The index of each skin that has colliders, with its ladder and the rung that it gets.
    pub fn chosen(&self) -> impl Iterator<Item = (usize, &Ladder, &Rung)> {
        let skins = self.ladders.iter().zip(&self.rungs).enumerate();
        skins.filter_map(|(skin, (ladder, rung))| Some((skin, ladder, &ladder.rungs[(*rung)?])))
    }

    /// The fewest colliders that its bodies can have.
    pub fn fewest(&self) -> usize {
        let lowest_rungs = self.ladders.iter().filter_map(|ladder| ladder.rungs.first());
        self.bodies.len() * lowest_rungs.map(|rung| rung.members.len()).sum::<usize>()
    }

    /// Whether a skin has the highest rung of a ladder that a deeper search would make longer.
    fn wants_more(&self) -> bool {
        let is_at_top = |(ladder, rung): (&Ladder, &Option<usize>)| {
            !ladder.is_complete && rung.is_some_and(|rung| rung + 1 == ladder.rungs.len())
        };
        self.ladders.iter().zip(&self.rungs).any(is_at_top)
    }
}

pub(super) struct Searcher<'a> {
    pub recipe: &'a Recipe,
    pub bodies: &'a [Body<'a>],
    pub format: Option<Format>,
    pub runner: &'a Runner<'a>,
}

impl Searcher<'_> {
    /// `available` is how many colliders the bodies may have together, if that is limited.
    pub fn run(&self, budget: &Budget, available: Option<usize>, log: &mut Log) -> Result<Vec<Searched>, Diagnostic> {
        let deepest = match available {
            Some(available) => GREATEST_DEPTH.min((available + 1).saturating_sub(self.bodies.len())).max(1),
            None if budget.tolerance.is_some() => GREATEST_DEPTH,
            None => CollisionSettings::default().max_hulls,
        };
        let goal = if available.is_some() && budget.tolerance.is_none() {
            Goal::LeastError
        } else {
            Goal::Tolerance(budget.tolerance)
        };
        let first_depths = available.map_or(vec![deepest; self.bodies.len()], |available| self.first_depths(available));

        let mut all: Vec<Searched> = Vec::new();
        let mut index_by_key = BTreeMap::new();
        for (index, body) in self.bodies.iter().enumerate() {
            let search = Search {
                family: budget.family,
                probe: budget.probe,
                goal,
                max_shapes: first_depths[index].min(deepest),
                max_vertices: budget.max_vertices,
                regions: body.regions.clone(),
                keep_clear: body.keep_clear.clone(),
                duty: body.duty,
            };
            let alike = *index_by_key.entry(key(body, &search).digest()).or_insert(all.len());
            if alike == all.len() {
                all.push(Searched { bodies: Vec::new(), search, ladders: Vec::new(), rungs: Vec::new() });
            }
            all[alike].bodies.push(index);
        }

        loop {
            self.search_pending(&mut all, log)?;
            choose_rungs(&mut all, available.unwrap_or(usize::MAX));
            let mut is_settled = true;
            for each in &mut all {
                if available.is_some() && each.search.max_shapes < deepest && each.wants_more() {
                    each.search.max_shapes = (2 * each.search.max_shapes).min(deepest);
                    each.ladders.clear();
                    is_settled = false;
                }
            }
            if is_settled {
                return Ok(all);
            }
        }
    }

    /// For each body, how many colliders it is first searched for. Those that it gets grow about as its size squared.
    fn first_depths(&self, available: usize) -> Vec<usize> {
        let squares: Vec<f64> = self.bodies.iter().map(|body| body.bounds.size().length_squared()).collect();
        let total = squares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let depth_of = |square: f64| {
            let wanted = DEPTH_PER_SHARE * available as f64 * square / total;
            DEPTHS.into_iter().find(|&depth| depth as f64 >= wanted).unwrap_or(GREATEST_DEPTH)
        };
        squares.into_iter().map(depth_of).collect()
    }

    /// Finds the ladders of those that have none. The largest bodies start first, so that no thread ends alone with one.
    fn search_pending(&self, all: &mut [Searched], log: &mut Log) -> Result<(), Diagnostic> {
        let mut pending: Vec<&mut Searched> = all.iter_mut().filter(|each| each.ladders.is_empty()).collect();
        self.runner.plan(pending.iter().map(|each| each.bodies.len()).sum());
        pending.sort_by_key(|each| std::cmp::Reverse(self.bodies[each.bodies[0]].bytes()));
        let search = |each: &mut Searched| (each.bodies[0], self.search(each));
        let mut outcomes: Vec<_> = pending.into_iter().par_bridge().map(search).collect();
        outcomes.sort_by_key(|&(body, _)| body);
        for (_, outcome) in outcomes {
            log.steps.extend(outcome?);
        }
        Ok(())
    }

    /// Returns a step for each of the bodies.
    fn search(&self, searched: &mut Searched) -> Result<Vec<Step>, Diagnostic> {
        let link_of = |body: usize| &self.recipe.links[self.bodies[body].links[0]];
        // A format's steps have names of their own, so that each is explained by its like in the build before.
        let subject_of = |body: usize| match self.format {
            Some(format) => format!("{} ({})", link_of(body).name, format.name()),
            None => link_of(body).name.clone(),
        };
        let first = searched.bodies[0];
        let body = &self.bodies[first];
        let work = || Ok(Product::of(&ladders_of(body.load()?, &searched.search), Vec::new()));
        let subject = subject_of(first);
        let outcome = self.runner.find_or_run(
            Stage::Collision.of(SubjectKind::Link, &subject),
            key(body, &searched.search),
            work,
        );
        let (step, done) = outcome
            .map_err(|error| error.about(format!("the link `{}`", link_of(first).name)).at(&link_of(first).place))?;
        searched.ladders = done.result()?;
        let mut steps = vec![step];
        for &other in &searched.bodies[1..] {
            steps.push(self.runner.finish(
                Stage::Collision.of(SubjectKind::Link, &subject_of(other)),
                done.key,
                StepStatus::Cached,
            ));
        }
        Ok(steps)
    }
}

fn key(body: &Body, search: &Search) -> Key {
    Stage::Collision.key().with("skins", &body.skins).with("search", search)
}

/// A ladder for each skin. That of an empty skin has no rungs.
fn ladders_of(mut skins: Vec<Skin>, search: &Search) -> Vec<Ladder> {
    let is_empty: Vec<bool> = skins.iter().map(|skin| skin.patches.is_empty()).collect();
    skins.retain(|skin| !skin.patches.is_empty());
    let mut found = if skins.is_empty() { Vec::new() } else { ladders(skins, search) }.into_iter();
    is_empty
        .into_iter()
        .map(|is_empty| if is_empty { Ladder::default() } else { found.next().unwrap_or_default() })
        .collect()
}

fn choose_rungs(all: &mut [Searched], available: usize) {
    let mut with_rungs = Vec::new();
    for each in all.iter() {
        let ladders = each.ladders.iter().filter(|ladder| !ladder.rungs.is_empty());
        with_rungs.extend(ladders.map(|ladder| (ladder, each.bodies.len())));
    }
    let mut chosen = allot(&with_rungs, available).into_iter();
    for each in all {
        each.rungs =
            each.ladders.iter().map(|ladder| if ladder.rungs.is_empty() { None } else { chosen.next() }).collect();
    }
}
