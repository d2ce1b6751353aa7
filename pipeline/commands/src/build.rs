//! Builds recipes, or checks that what was built of them is fresh.

use std::path::{Path, PathBuf};

use assetbuild_build::{Built, Choices, Session, Stage, Step, SubjectKind, freshness};
use assetbuild_manifest::Losses;
use assetbuild_model::{Code, Diagnostic, Format, Progress, Setting, StepStatus};
use assetbuild_recipe::scene::Sampling;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::inputs::input_files;
use crate::{Answer, Inputs, ShownPath};

#[derive(Clone)]
pub struct BuildRequest {
    pub inputs: Inputs,
    /// Each model gets a folder of its name in here.
    pub out: PathBuf,
    /// These replace each recipe's formats, unless there are none.
    pub formats: Vec<Format>,
    /// A warning that a recipe does not waive fails its build.
    pub denies_warnings: bool,
    /// Each step that runs says why.
    pub explains: bool,
    /// A scene becomes a set of so many, with the seeds from the chosen one on.
    pub count: Option<u64>,
}

impl BuildRequest {
    /// The upper limit of `count`.
    pub const MOST_SCENES: u64 = 1_000_000;

    pub fn new(inputs: Inputs, out: PathBuf) -> Self {
        Self { inputs, out, formats: Vec::new(), denies_warnings: false, explains: false, count: None }
    }

    fn choices(&self) -> Choices {
        Choices {
            formats: self.formats.clone(),
            denies_warnings: self.denies_warnings,
            explains: self.explains,
            count: self.count,
            ..self.inputs.choices()
        }
    }
}

/// It serialises to `models` and `steps`.
pub struct Builds {
    /// One for each recipe or model that was given.
    pub builds: Vec<Build>,
    /// The steps have their reasons.
    pub is_explained: bool,
}

pub struct Build {
    /// `None` if the build failed.
    pub model: Option<BuiltModel>,
    pub steps: Vec<Step>,
}

pub struct BuiltModel {
    /// The model's folder, or that of a set.
    pub path: PathBuf,
    pub built: Built,
}

/// Builds each recipe in turn. One that fails does not stop the others.
pub fn build(request: &BuildRequest, progress: &dyn Progress) -> Answer<Builds> {
    let mut answer = build_files(&request.inputs, &request.choices(), &request.out, progress);
    let asks_for_scene = request.count.is_some() || request.inputs.sampling != Sampling::default();
    let is_robot = |build: &Build| build.model.as_ref().is_some_and(|model| model.built.scene.is_none());
    if asks_for_scene
        && let Some(Builds { builds, .. }) = &answer.result
        && !builds.is_empty()
        && builds.iter().all(is_robot)
    {
        let message = "a seed, a split and a count have no effect, as no recipe is a scene";
        let remedy = "place the robot among a scene's `objects`, or leave them out";
        answer.diagnostics.push(Diagnostic::doubt(Code::NoScene, message, remedy).by_setting(Setting::Sampling));
    }
    answer
}

pub(crate) fn build_files(inputs: &Inputs, choices: &Choices, out: &Path, progress: &dyn Progress) -> Answer<Builds> {
    let mut result = Builds { builds: Vec::new(), is_explained: choices.explains };
    let files = match input_files(&inputs.paths) {
        Ok(files) => files,
        Err(error) => return Answer::new(result, vec![error]),
    };
    let mut session = Session::new(&inputs.cache, progress);
    let mut diagnostics = Vec::new();
    let mut reads = Vec::new();
    for file in files {
        let outcome = session.build(&file, choices, out);
        let is_cancelled = outcome.diagnostics.iter().any(|each| each.code == Some(Code::Cancelled));
        let model = outcome.result.map(|built| BuiltModel { path: built.folder(out), built });
        result.builds.push(Build { model, steps: outcome.steps });
        diagnostics.extend(outcome.diagnostics);
        reads.extend(outcome.reads);
        if is_cancelled {
            break;
        }
    }
    Answer { result: Some(result), diagnostics, reads }
}

#[derive(Serialize)]
#[serde(untagged)]
enum ModelEntry<'a> {
    Robot {
        name: &'a str,
        path: ShownPath,
        mass: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        losses: Option<&'a Losses>,
    },
    Scene {
        name: &'a str,
        path: ShownPath,
        seed: u64,
        split: Option<&'a str>,
    },
}

#[derive(Serialize)]
struct StepEntry<'a> {
    stage: Stage,
    subject: &'a str,
    subject_kind: SubjectKind,
    status: StepStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<&'a [String]>,
}

impl BuiltModel {
    /// One entry for a robot or a scene, and one for each scene of a set.
    fn entries(&self) -> Vec<ModelEntry<'_>> {
        let Built { name, report, scene, losses } = &self.built;
        let Some(scene) = scene else {
            let path = self.path.clone().into();
            return vec![ModelEntry::Robot { name, path, mass: report.mass, losses: losses.as_ref() }];
        };
        let first_seed = scene.sampling.seed;
        let split = scene.sampling.split.as_deref();
        let entry = |seed: u64, path: PathBuf| ModelEntry::Scene { name, path: path.into(), seed, split };
        match scene.count {
            Some(count) => {
                (first_seed..first_seed + count).map(|seed| entry(seed, self.path.join(seed.to_string()))).collect()
            }
            None => vec![entry(first_seed, self.path.clone())],
        }
    }
}

impl Serialize for Builds {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let models = self.builds.iter().flat_map(|build| &build.model).flat_map(BuiltModel::entries);
        let steps = self.builds.iter().flat_map(|build| &build.steps).map(|step| StepEntry {
            stage: step.stage,
            subject: &step.subject,
            subject_kind: step.subject_kind,
            status: step.status,
            reasons: self.is_explained.then_some(&step.reasons),
        });
        let mut fields = out.serialize_struct("Builds", 2)?;
        fields.serialize_field("models", &models.collect::<Vec<_>>())?;
        fields.serialize_field("steps", &steps.collect::<Vec<_>>())?;
        fields.end()
    }
}

#[derive(Serialize)]
pub struct CheckedOutput {
    pub models: Vec<CheckedModel>,
    /// No step runs. The field is there so that the result has the shape of a build's.
    steps: [StepEntry<'static>; 0],
}

#[derive(Serialize)]
pub struct CheckedModel {
    pub name: String,
    pub path: ShownPath,
    pub fresh: bool,
    /// The files that are missing, edited, or built from other inputs.
    pub stale_files: Vec<ShownPath>,
}

/// Checks that the output is what [`build`] would write. It uses no cache and writes nothing.
pub fn check_output(request: &BuildRequest, progress: &dyn Progress) -> Answer<CheckedOutput> {
    Answer::of(|| {
        let mut models = Vec::new();
        let mut diagnostics = Vec::new();
        for outcome in freshness(&input_files(&request.inputs.paths)?, &request.choices(), &request.out, progress) {
            diagnostics.extend(outcome.diagnostics);
            if let Some(found) = outcome.result {
                let stale_files = found.stale_files.into_iter().map(ShownPath::from).collect();
                models.push(CheckedModel {
                    name: found.name,
                    path: found.folder.into(),
                    fresh: found.is_fresh,
                    stale_files,
                });
            }
        }
        progress.check_cancelled()?;
        Ok(Answer::new(CheckedOutput { models, steps: [] }, diagnostics))
    })
}
