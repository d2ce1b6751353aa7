//! The state that a live view's builds and its edits share.
//!
//! Each change is shown twice: at once as a sketch with no colliders, and again when the build has ended. An edit makes
//! its own sketch, which also tells whether the recipe would still build, and is saved only after that.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use assetbuild_authoring::editing::{self, Action, Document};
use assetbuild_build::{Extras, Outcome, Session, Sketch, have_changed};
use assetbuild_digest::Digest;
use assetbuild_model::{Diagnostic, Event, Link, Progress, Robot, Unwatched, in_weight_units};
use assetbuild_parts::guarded;
use assetbuild_recipe::{Recipe, Unsaved};
use assetbuild_view::page::{Model, Standing};
use assetbuild_view::{Finding, Scene, View};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::board::Board;
use super::history::{Change, FileDiff, History};
use super::{Subject, SubjectKind};
use crate::threads::on_threads;

type Reads = Vec<(PathBuf, Option<Digest>)>;

pub struct Studio {
    pub board: Board,
    subject: Subject,
    look: View,
    can_edit: bool,
    /// An edit has so many threads of its own, as a build may keep the others busy for a while.
    threads: usize,
    /// The number of edits so far. A build that began before the last one is of no use.
    edits: AtomicU64,
    state: Mutex<State>,
}

struct State {
    /// The last scene that was built. It stays on show while its recipe is broken.
    shown: Scene,
    /// What that scene was made from, if it is of a robot's recipe that builds.
    basis: Option<Basis>,
    history: History,
}

struct Basis {
    recipe: Recipe,
    reads: Reads,
}

impl Basis {
    /// An action names parts and joints by their numbers, which hold for one revision of the files.
    fn revision(&self) -> String {
        Digest::of(format!("{:?}", self.reads).as_bytes()).to_string()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum EditRequest {
    Apply { revision: String, action: Action },
    Undo,
    Redo,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EditOutcome {
    /// `model` is the entity tag of the edited model.
    Saved {
        description: String,
        diffs: Vec<FileDiff>,
        model: Option<String>,
    },
    Refused(Vec<Finding>),
}

/// Passes a build's progress on to its caller and to the page, and cancels the build after an edit.
struct Follower<'a> {
    studio: &'a Studio,
    caller: &'a dyn Progress,
    edits_at_start: u64,
}

impl Follower<'_> {
    fn is_outdated(&self) -> bool {
        self.studio.edits.load(Ordering::SeqCst) != self.edits_at_start
    }
}

impl Progress for Follower<'_> {
    fn report(&self, event: Event) {
        if let Event::StepStarted { stage, subject } = event {
            self.studio.board.say_building(Some(format!("{stage} {subject}")));
        }
        self.caller.report(event);
    }

    fn is_cancelled(&self) -> bool {
        self.is_outdated() || self.caller.is_cancelled()
    }
}

impl Studio {
    pub fn new(subject: Subject, look: View, can_edit: bool) -> Self {
        let path = &subject.source.path;
        let identity = format!("{:?} {:?}", std::path::absolute(path).ok(), subject.inputs.variants);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let robot = Robot { links: vec![Link::empty(name.clone())], name, ..Robot::default() };
        let state = State { shown: Scene { robot, ..Scene::default() }, basis: None, history: History::default() };
        Self {
            board: Board::new(Digest::of(identity.as_bytes())),
            subject,
            look,
            can_edit,
            threads: rayon::current_num_threads(),
            edits: AtomicU64::new(0),
            state: Mutex::new(state),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Builds the subject, and gives the page the new scene or the errors. An edit makes it start again.
    pub fn build(&self, caller: &dyn Progress) -> Outcome<()> {
        loop {
            let follower = Follower { studio: self, caller, edits_at_start: self.edits.load(Ordering::SeqCst) };
            self.board.say_building(Some(String::new()));
            let sketched_reads = self.state().basis.as_ref().map(|basis| basis.reads.clone());
            let is_recipe = SubjectKind::of(&self.subject.source.path) == SubjectKind::Recipe;
            if is_recipe && sketched_reads.is_none_or(|reads| have_changed(&reads)) {
                let sketch = self.subject.sketch(&Unsaved::default(), &follower);
                let mut state = self.state();
                if !follower.is_outdated() {
                    self.show_sketch(&mut state, sketch);
                }
            }
            let Outcome { result, steps, mut diagnostics, reads } = self.subject.preview(Extras::ALL, &follower);
            let mut state = self.state();
            if follower.is_outdated() {
                continue;
            }
            let standing = if result.is_some() { Standing::Built } else { Standing::Failed };
            if let Some(scene) = result {
                // A scene that failed may have had the pose that the old one lacks.
                diagnostics.extend(self.look.positions(&scene.robot).err());
                state.shown = scene;
            }
            if state.basis.as_ref().is_some_and(|basis| basis.reads.iter().any(|read| !reads.contains(read))) {
                // The files were saved between the sketch and the build, so the scene's numbers are not the sketch's.
                state.basis = None;
            }
            state.shown.set_findings(&diagnostics, &self.subject.source.path);
            self.publish(&state, standing);
            self.board.say_building(None);
            return Outcome { result: Some(()), steps, diagnostics, reads };
        }
    }

    fn show_sketch(&self, state: &mut State, outcome: Outcome<Sketch>) {
        state.basis = None;
        if let Some(Sketch { recipe, scene }) = outcome.result {
            state.shown = scene;
            state.basis = Some(Basis { recipe, reads: outcome.reads });
            self.publish(state, Standing::Sketched);
        }
    }

    fn publish(&self, state: &State, standing: Standing) {
        let positions = self.look.positions(&state.shown.robot).unwrap_or(&state.shown.robot.rest);
        self.board.publish(Model::new(&state.shown, &self.look, positions, standing, self.editing(state)));
    }

    /// What the page needs in order to offer edits.
    fn editing(&self, state: &State) -> Value {
        if !self.can_edit {
            return Value::Null;
        }
        let [undo, redo] = state.history.next_steps();
        let mut editing = json!({"undo": undo, "redo": redo, "revision": null, "recipe": null, "obstacle": null});
        match self.open(state) {
            Ok((basis, document)) => {
                editing["revision"] = basis.revision().into();
                editing["recipe"] = json!(editing::summary(&basis.recipe, &document));
            }
            Err(error) => editing["obstacle"] = error.to_string().into(),
        }
        editing
    }

    fn open<'a>(&self, state: &'a State) -> Result<(&'a Basis, Document), Diagnostic> {
        let Some(basis) = &state.basis else {
            let message = "only the recipe of a robot can be edited, and only while it has no errors";
            return Err(Diagnostic::error(message, "edit it by hand"));
        };
        Ok((basis, Document::open(&self.subject.source.path, &self.subject.inputs.variants, &basis.reads)?))
    }

    /// One part at full detail, packed as a model, unless the files have changed since a `revision`.
    pub fn part(&self, revision: &str, number: usize) -> Option<Vec<u8>> {
        let state = self.state();
        let basis = state.basis.as_ref().filter(|basis| basis.revision() == revision)?;
        let session = Session::new(&self.subject.inputs.cache, &Unwatched);
        let scene = on_threads(self.threads, || session.preview_part(&basis.recipe, number)).ok()??;
        Some(Model::new(&scene, &self.look, &[], Standing::Built, Value::Null).packed_without(&BTreeSet::new()))
    }

    pub fn edit(&self, request: EditRequest) -> EditOutcome {
        let state = &mut *self.state();
        let work = || match &request {
            EditRequest::Apply { revision, action } => self.apply(state, revision, action),
            EditRequest::Undo => self.retrace(state, History::undo),
            EditRequest::Redo => self.retrace(state, History::redo),
        };
        let outcome = guarded(|| on_threads(self.threads, work)).unwrap_or_else(|error| Err(vec![error]));
        match outcome {
            Ok(change) => EditOutcome::Saved {
                diffs: change.diffs(),
                description: change.description,
                model: self.board.latest_tag(),
            },
            Err(errors) => EditOutcome::Refused(state.shown.findings_of(&errors, &self.subject.source.path)),
        }
    }

    fn apply(&self, state: &mut State, revision: &str, action: &Action) -> Result<Change, Vec<Diagnostic>> {
        let (basis, document) = self.open(state).map_err(|error| vec![error])?;
        if basis.revision() != revision {
            return Err(vec![Diagnostic::error("the recipe has changed since the page showed it", "try again")]);
        }
        let edit = editing::plan(action, &basis.recipe, document).map_err(|error| vec![error])?;
        if edit.files.is_empty() {
            return Ok(Change { description: "The recipe says that already".to_owned(), files: Vec::new() });
        }
        let unsaved = edit.files.iter().filter_map(|file| Some((file.path.canonicalize().ok()?, file.after.clone())));
        let mut outcome = self.subject.sketch(&Arc::new(BTreeMap::from_iter(unsaved)), &Unwatched);
        let Some(sketch) = &outcome.result else {
            outcome.diagnostics.retain(Diagnostic::is_error);
            return Err(outcome.diagnostics.into_iter().map(|error| error.about("after this edit")).collect());
        };
        edit.confirm(&sketch.recipe).map_err(|error| vec![error])?;

        let mut change = Change { description: edit.description, files: edit.files };
        state.history.save(change.clone()).map_err(|error| vec![error])?;
        let [before, after] = [&state.shown, &sketch.scene].map(|scene| in_weight_units(scene.robot.mass()));
        if before != after {
            change.description += &format!(". The robot weighed {before}, and now weighs {after}");
        }
        self.show_edited(state, outcome);
        Ok(change)
    }

    /// Undoes or redoes an edit.
    fn retrace(
        &self,
        state: &mut State,
        step: fn(&mut History) -> Result<Change, Diagnostic>,
    ) -> Result<Change, Vec<Diagnostic>> {
        let change = step(&mut state.history).map_err(|error| vec![error])?;
        self.show_edited(state, self.subject.sketch(&Unsaved::default(), &Unwatched));
        Ok(change)
    }

    /// The build itself follows once the watcher has seen the file change.
    fn show_edited(&self, state: &mut State, sketch: Outcome<Sketch>) {
        self.edits.fetch_add(1, Ordering::SeqCst);
        self.board.say_building(Some(String::new()));
        self.show_sketch(state, sketch);
    }
}
