//! Finds or makes a Python that has the engines, and runs a program that this one carries in it.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use assetbuild_model::Diagnostic;
use assetbuild_stages::adoption::UsdReader;
use clap::Args;

/// A Python package, and what it needs.
pub struct Program {
    name: &'static str,
    files: &'static [(&'static str, &'static str)],
    modules: &'static str,
    engines: &'static str,
    /// The start of its lines in [`REQUIREMENTS`].
    packages: &'static str,
}

macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => {
        &[$((concat!($name, ".py"), include_str!(concat!($folder, "/", $name, ".py")))),*]
    };
}

pub const VERIFIER: Program = Program {
    name: "verifier",
    files: embedded!("verifier":
        "__init__", "__main__", "actuation", "agreement", "contact", "dynamics", "engines", "results", "rig", "scene", "stage"
    ),
    modules: "mujoco pinocchio pxr",
    engines: "MuJoCo, Pinocchio and USD",
    packages: "",
};
const USD_READER: Program = Program {
    name: "usd_reader",
    files: embedded!("usd_reader": "__init__", "__main__", "bodies", "joints", "meshes", "stage"),
    modules: "pxr",
    engines: "Pixar's USD, which reads USD files",
    packages: "usd-core",
};
const REQUIREMENTS: &str = include_str!("verifier/requirements.txt");
const HAS_MODULES: &str = "import importlib.util, sys
found = all(map(importlib.util.find_spec, sys.argv[1].split()))
sys.exit(not found or sys.version_info < (3, 11))";
const USUAL: [&str; 2] = ["python3", "python"];

#[derive(Args, Clone)]
#[group(skip)]
#[command(next_help_heading = "Python, for `verify` and for reading USD")]
pub struct Python {
    /// An interpreter that has the engines [default: that of --setup, of the active environment, or on the PATH]
    #[arg(long, value_name = "FILE", env = "ASSETBUILD_PYTHON")]
    python: Option<PathBuf>,
    /// First install the engines from PyPI, into an environment in the cache folder
    #[arg(long)]
    setup: bool,
}

pub struct Launcher {
    program: &'static str,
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
        && call(&python, ["-c", HAS_MODULES, VERIFIER.modules], folder).is_ok()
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

impl Python {
    /// For a command that has none of these options.
    pub fn of_environment() -> Self {
        Self {
            python: std::env::var_os("ASSETBUILD_PYTHON").filter(|path| !path.is_empty()).map(PathBuf::from),
            setup: false,
        }
    }

    /// `cache` is the folder that `--setup` installs in.
    pub fn usd_reader(self, cache: PathBuf) -> UsdReader {
        Arc::new(move |path: &Path| {
            let scratch = crate::commands::scratch()?;
            self.launcher(&USD_READER, &cache, scratch.path())?.run(path).map_err(|said| {
                Diagnostic::error(format!("cannot read {}: {said}", path.display()), "check it with Pixar's usdchecker")
            })
        })
    }

    /// An interpreter that is given is the only one tried. `folder` is an empty one to work in.
    pub fn launcher(&self, program: &Program, cache: &Path, folder: &Path) -> Result<Launcher, Diagnostic> {
        let (given, sets_up) = (self.python.as_deref(), self.setup);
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
            .find(|python| call(python, ["-c", HAS_MODULES, program.modules], folder).is_ok())
            .ok_or_else(|| {
                let message =
                    given.map_or("no Python was found".to_owned(), |given| format!("{} is no Python", given.display()));
                let packages = REQUIREMENTS
                    .lines()
                    .filter(|line| line.starts_with(program.packages))
                    .collect::<Vec<_>>()
                    .join(" ");
                let remedy = format!(
                    "add --setup to install them in the cache folder, \
                or run `pip install {packages}` and name that interpreter with --python"
                );
                Diagnostic::error(format!("{message} that has {}", program.engines), remedy)
            })?;
        for (name, text) in program.files {
            crate::commands::write(&folder.join(program.name).join(name), text.as_bytes())?;
        }
        Ok(Launcher { program: program.name, python, folder: folder.to_owned() })
    }
}

impl Launcher {
    /// What the program makes of a model, as JSON. It comes by a file, since engines print what they like.
    pub fn run(&self, model: &Path) -> Result<Vec<u8>, String> {
        let (model, results) =
            (std::path::absolute(model).map_err(|error| error.to_string())?, self.folder.join("results.json"));
        call(
            &self.python,
            ["-m".as_ref(), self.program.as_ref(), model.as_os_str(), results.as_os_str()],
            &self.folder,
        )?;
        fs::read(results).map_err(|error| error.to_string())
    }
}
