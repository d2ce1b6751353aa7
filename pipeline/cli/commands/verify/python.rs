//! Finds or makes a Python that has the engines, and runs the verifier in it.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use assetbuild_model::Diagnostic;

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../verifier/", $name)))),*] };
}

const PROGRAM: [(&str, &str); 10] = embedded![
    "__init__.py",
    "__main__.py",
    "actuation.py",
    "agreement.py",
    "contact.py",
    "dynamics.py",
    "engines.py",
    "results.py",
    "rig.py",
    "stage.py"
];
const REQUIREMENTS: &str = include_str!("../../verifier/requirements.txt");
const HAS_ENGINES: &str = "import importlib.util, sys
found = all(map(importlib.util.find_spec, ('mujoco', 'pinocchio', 'pxr')))
sys.exit(not found or sys.version_info < (3, 11))";
const USUAL: [&str; 2] = ["python3", "python"];

pub struct Verifier {
    python: PathBuf,
    /// Holds the program, and takes whatever the engines leave in their working folder.
    folder: PathBuf,
}

fn interpreter_in(environment: &Path) -> PathBuf {
    environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
}

/// The error is the end of what it wrote.
fn call<S: AsRef<OsStr>>(python: &Path, arguments: impl IntoIterator<Item = S>, folder: &Path) -> Result<(), String> {
    let output = Command::new(python)
        .args(arguments)
        .current_dir(folder)
        .env_remove("PYTHONSAFEPATH")
        .stdin(Stdio::null())
        .output()
        .map_err(|error| error.to_string())?;
    let said = String::from_utf8_lossy(if output.stderr.is_empty() { &output.stdout } else { &output.stderr });
    let lines: Vec<&str> = said.lines().collect();
    output
        .status
        .success()
        .then_some(())
        .ok_or_else(|| format!("{} ({})", lines[lines.len().saturating_sub(3)..].join(" "), output.status))
}

/// A bare name is left for the PATH to resolve.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).ok().filter(|_| path.components().count() > 1).unwrap_or_else(|| path.to_owned())
}

fn set_up(environment: &Path, candidates: &[PathBuf], folder: &Path) -> Result<(), Diagnostic> {
    let (record, python) = (environment.join("installed.txt"), interpreter_in(environment));
    if fs::read_to_string(&record).is_ok_and(|installed| installed == REQUIREMENTS)
        && call(&python, ["-c", HAS_ENGINES], folder).is_ok()
    {
        return Ok(());
    }
    anstream::eprintln!("Installing the engines into {}", environment.display());
    let create = |python: &PathBuf| {
        call(python, ["-m".as_ref(), "venv".as_ref(), "--clear".as_ref(), environment.as_os_str()], folder)
    };
    let created = candidates
        .iter()
        .skip(1)
        .fold(create(&candidates[0]), |first, next| first.or_else(|cause| create(next).map_err(|_| cause)));
    let install =
        ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"].into_iter().chain(REQUIREMENTS.lines());
    let remedy =
        "it needs Python 3.11 or later with its `venv` module, and a way to PyPI; choose the interpreter with --python";
    created
        .and_then(|()| call(&python, install, folder))
        .map_err(|cause| Diagnostic::error(format!("cannot set up the engines: {cause}"), remedy))?;
    fs::write(&record, REQUIREMENTS).map_err(|error| Diagnostic::io("write", &record, &error))
}

impl Verifier {
    /// `given` is the only interpreter tried. With `sets_up`, it makes the environment.
    pub fn new(given: Option<&Path>, sets_up: bool, cache: &Path, folder: &Path) -> Result<Self, Diagnostic> {
        let environment = absolute(&cache.join("engines"));
        let active = std::env::var_os("VIRTUAL_ENV").map(|active| absolute(&interpreter_in(active.as_ref())));
        // A wheel puts the program beside the interpreter of its environment.
        let beside = std::env::current_exe().ok().map(|program| program.with_file_name(format!("python{EXE_SUFFIX}")));
        let mut candidates = given.map_or_else(
            || {
                beside
                    .into_iter()
                    .filter(|python| python.exists())
                    .chain(active)
                    .chain(USUAL.map(PathBuf::from))
                    .collect()
            },
            |given| vec![absolute(given)],
        );
        if sets_up {
            set_up(&environment, &candidates, folder)?;
        }
        if sets_up || given.is_none() {
            candidates.insert(0, interpreter_in(&environment));
        }
        let python = candidates
            .into_iter()
            .find(|python| call(python, ["-c", HAS_ENGINES], folder).is_ok())
            .ok_or_else(|| {
                let message =
                    given.map_or("no Python was found".to_owned(), |given| format!("{} is no Python", given.display()));
                let packages = REQUIREMENTS.lines().collect::<Vec<_>>().join(" ");
                let remedy = format!(
                    "add --setup to install them in the cache folder, \
                or run `pip install {packages}` and name that interpreter with --python"
                );
                Diagnostic::error(message + " that has MuJoCo, Pinocchio and USD", remedy)
            })?;
        for (name, text) in PROGRAM {
            crate::commands::write(&folder.join("verifier").join(name), text.as_bytes())?;
        }
        Ok(Self { python, folder: folder.to_owned() })
    }

    /// The checks of a model's folder, as JSON. They come by a file, since engines print what they like.
    pub fn run(&self, model: &Path) -> Result<Vec<u8>, String> {
        let (model, results) =
            (std::path::absolute(model).map_err(|error| error.to_string())?, self.folder.join("results.json"));
        call(&self.python, ["-m".as_ref(), "verifier".as_ref(), model.as_os_str(), results.as_os_str()], &self.folder)?;
        fs::read(results).map_err(|error| error.to_string())
    }
}
