//! Finds an interpreter that has the engines, or makes one.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use assetbuild_model::{Diagnostic, Event, Progress, Setting};

use crate::needs::{Needs, Source};
use crate::process;

/// A script that succeeds if the interpreter is new enough and has every module in its first argument.
const HAS_MODULES: &str = "import importlib.util, sys
found = all(map(importlib.util.find_spec, sys.argv[1].split()))
sys.exit(not found or sys.version_info < (3, 11))";
const USUAL_NAMES: [&str; 2] = ["python3", "python"];
const SYSTEM_INTERPRETER: &str = "/usr/bin/python3";

/// The interpreter that has loaded us as a module, if one has.
static HOST: OnceLock<PathBuf> = OnceLock::new();

/// Which interpreter runs the engines.
#[derive(Clone, Debug, Default)]
pub struct Python {
    /// If one is named, no other is tried.
    pub interpreter: Option<PathBuf>,
    /// Whether to install the engines first, into an environment in the cache folder.
    pub installs_engines: bool,
    pub cache_folder: PathBuf,
}

impl Python {
    /// Says which interpreter this process is. It is tried before the others that a search finds.
    pub fn set_host(interpreter: PathBuf) {
        _ = HOST.set(interpreter);
    }

    /// Takes the interpreter that `ASSETBUILD_PYTHON` names, or else searches for one.
    pub fn of_environment(cache_folder: PathBuf) -> Self {
        let interpreter = std::env::var_os("ASSETBUILD_PYTHON").filter(|path| !path.is_empty()).map(PathBuf::from);
        Self { interpreter, installs_engines: false, cache_folder }
    }

    /// Finds the first interpreter that has what is needed. `scratch` is a folder to work in.
    pub(crate) fn interpreter_for(
        &self,
        needs: &Needs,
        scratch: &Path,
        progress: &dyn Progress,
    ) -> Result<PathBuf, Diagnostic> {
        let mut candidates = self.candidates();
        match needs.source {
            Source::Pypi { folder, requirements } => {
                let environment = Environment { folder: absolute(&self.cache_folder.join(folder)), requirements };
                if self.installs_engines {
                    environment.install(needs, &candidates, scratch, progress)?;
                }
                if self.installs_engines || self.interpreter.is_none() {
                    candidates.insert(0, interpreter_in(&environment.folder));
                }
            }
            // The system's packages are for the system's interpreter, which a virtual environment hides.
            Source::Elsewhere(_) if self.interpreter.is_none() => candidates.push(SYSTEM_INTERPRETER.into()),
            Source::Elsewhere(_) => {}
        }
        for candidate in candidates {
            if has(&candidate, needs, scratch, progress) {
                return Ok(candidate);
            }
            progress.check_cancelled()?;
        }
        Err(self.not_found(needs))
    }

    fn not_found(&self, needs: &Needs) -> Diagnostic {
        let subject = match &self.interpreter {
            Some(named) => format!("{} is no Python", named.display()),
            None => "no Python was found".to_owned(),
        };
        let message = format!("{subject} that has {}", needs.title);
        match needs.source {
            Source::Pypi { requirements, .. } => {
                let wanted: Vec<&str> =
                    requirements.lines().filter(|line| line.starts_with(needs.requirement_prefix)).collect();
                let remedy = format!(
                    "have them installed in the cache folder, or run `pip install {}` and name that interpreter",
                    wanted.join(" ")
                );
                Diagnostic::error(message, remedy).by_setting(Setting::InstallEngines)
            }
            Source::Elsewhere(remedy) => Diagnostic::error(message, remedy).by_setting(Setting::EnginePython),
        }
    }

    /// The interpreters to try besides our own environment's, in order.
    fn candidates(&self) -> Vec<PathBuf> {
        if let Some(named) = &self.interpreter {
            return vec![absolute(named)];
        }
        let mut candidates = Vec::new();
        if let Some(host) = HOST.get() {
            candidates.push(host.clone());
        } else if let Ok(command) = std::env::current_exe() {
            // The program may have been put in an environment, beside its interpreter.
            let beside = command.with_file_name(format!("python{EXE_SUFFIX}"));
            if beside.exists() {
                candidates.push(beside);
            }
        }
        if let Some(active) = std::env::var_os("VIRTUAL_ENV") {
            candidates.push(absolute(&interpreter_in(active.as_ref())));
        }
        candidates.extend(USUAL_NAMES.map(PathBuf::from));
        candidates
    }
}

fn interpreter_in(environment: &Path) -> PathBuf {
    environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
}

/// Makes a path independent of the working folder. A bare name is left for the PATH to resolve.
fn absolute(path: &Path) -> PathBuf {
    if path.components().count() <= 1 {
        return path.to_owned();
    }
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

fn has(interpreter: &Path, needs: &Needs, scratch: &Path, progress: &dyn Progress) -> bool {
    process::run(interpreter, ["-c", HAS_MODULES, needs.modules], scratch, progress).is_ok()
}

/// A virtual environment of ours.
struct Environment {
    folder: PathBuf,
    /// The packages that it is to hold, one on each line.
    requirements: &'static str,
}

impl Environment {
    /// Makes it hold its requirements, unless it does so already. One of the `candidates` creates it.
    fn install(
        &self,
        needs: &Needs,
        candidates: &[PathBuf],
        scratch: &Path,
        progress: &dyn Progress,
    ) -> Result<(), Diagnostic> {
        let record = self.folder.join("installed.txt");
        let interpreter = interpreter_in(&self.folder);
        let is_current = fs::read_to_string(&record).is_ok_and(|installed| installed == self.requirements);
        if is_current && has(&interpreter, needs, scratch, progress) {
            return Ok(());
        }
        progress.check_cancelled()?;
        progress.report(Event::InstallingEngines(&self.folder));
        let mut arguments = vec!["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
        arguments.extend(self.requirements.lines());
        let installed = create_environment(&self.folder, candidates, scratch, progress)
            .and_then(|()| process::run(&interpreter, arguments, scratch, progress));
        if let Err(cause) = installed {
            progress.check_cancelled()?;
            let remedy =
                "it needs Python 3.11 or later with its `venv` module, and a way to PyPI; name that interpreter";
            let error = Diagnostic::error(format!("cannot set up the engines: {cause}"), remedy);
            return Err(error.by_setting(Setting::Python));
        }
        fs::write(&record, self.requirements).map_err(|error| Diagnostic::io("write", &record, &error))
    }
}

/// Creates it with the first candidate that can. If none can, the error is that of the first.
fn create_environment(
    environment: &Path,
    candidates: &[PathBuf],
    scratch: &Path,
    progress: &dyn Progress,
) -> Result<(), String> {
    let mut first_cause = None;
    for candidate in candidates {
        let arguments = ["-m".as_ref(), "venv".as_ref(), "--clear".as_ref(), environment.as_os_str()];
        let Err(cause) = process::run(candidate, arguments, scratch, progress) else { return Ok(()) };
        first_cause.get_or_insert(cause);
    }
    Err(first_cause.unwrap_or_default())
}
