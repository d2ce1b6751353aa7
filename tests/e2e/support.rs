use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

pub struct Project(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(name: &str) -> String {
    fs::read_to_string(repository(&format!("tests/data/{name}.step"))).unwrap()
}

#[track_caller]
pub fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    let found = found.as_f64().unwrap();
    assert!((found - expected).abs() <= tolerance * expected.abs(), "{found} against {expected}");
}

/// Within a share of the largest expected entry. Nested lists count as one.
#[track_caller]
pub fn assert_all_near(found: &Value, expected: &[f64], tolerance: f64) {
    fn flat(value: &Value) -> Vec<f64> {
        value.as_array().map_or_else(|| vec![value.as_f64().unwrap()], |items| items.iter().flat_map(flat).collect())
    }
    let (found, largest) = (flat(found), expected.iter().fold(0.0f64, |most, entry| most.max(entry.abs())));
    assert_eq!(found.len(), expected.len());
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance * largest),
        "{found:?} against {expected:?}"
    );
}

pub fn diagonal([x, y, z]: [f64; 3]) -> [f64; 9] {
    [x, 0.0, 0.0, 0.0, y, 0.0, 0.0, 0.0, z]
}

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &dyn AsRef<[u8]>)]) -> Self {
        let project = Self::new();
        files.iter().for_each(|(name, content)| project.write(name, content));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} lacks {from}");
        self.write(name, self.read(name).replacen(from, to, 1));
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let program = env!("CARGO_BIN_EXE_assetbuild");
        // A program that was compiled for another processor needs an emulator, which `tests/platforms` names.
        let runner = std::env::var_os("PROGRAM_RUNNER");
        let mut command = Command::new(runner.as_deref().unwrap_or(program.as_ref()));
        if runner.is_some() {
            command.arg(program);
        }
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("ASSETBUILD_")) {
            command.env_remove(name);
        }
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("ASSETBUILD_CACHE_DIR", self.path("cache")).env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.run_with(arguments, &[])
    }

    pub fn run_with(&self, arguments: &str, variables: &[(&str, &str)]) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command.envs(variables.iter().copied()).timeout(Duration::from_secs(600)).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("internal error"), "{stderr}");
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --json"));
        assert_eq!(run.status, 0, "{}", run.stderr);
        serde_json::from_str(&run.stdout).unwrap()
    }

    /// The message, which must hold each of the phrases.
    #[track_caller]
    pub fn refusal(&self, arguments: &str, phrases: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 1, "{}", run.stderr);
        phrases.iter().for_each(|phrase| assert!(run.stderr.contains(phrase), "no {phrase:?} in {}", run.stderr));
        run.stderr
    }

    /// Builds a model `m` from the rest of its recipe, and returns its manifest and its warnings.
    #[track_caller]
    pub fn build(&self, recipe: &str) -> (Value, String) {
        self.write("assetbuild.yaml", format!("name: m\n{recipe}"));
        let warnings = warnings(&self.json("build"));
        (serde_json::from_str(&self.read("build/m/manifest.json")).unwrap(), warnings)
    }

    /// The model `m` must be refused with one located error, which holds each of the phrases.
    #[track_caller]
    pub fn refuses(&self, recipe: &str, phrases: &[&str]) {
        self.write("assetbuild.yaml", format!("name: m\n{recipe}"));
        let message = self.refusal("build", &[phrases, &[".yaml:", "help:"]].concat());
        assert_eq!(message.matches("error:").count(), 1, "{message}");
    }

    /// Every file under a folder, by its path within it.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut files, mut pending) = (BTreeMap::new(), vec![self.path(folder)]);
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else if path.exists() {
                files.insert(path.strip_prefix(self.path(folder)).unwrap().to_owned(), fs::read(&path).unwrap());
            }
        }
        files
    }
}

pub fn warnings(answer: &Value) -> String {
    let messages = answer["warnings"].as_array().unwrap().iter().map(|warning| warning["message"].as_str().unwrap());
    messages.collect::<Vec<_>>().join("\n")
}

/// The steps of a status, as `stage subject`.
pub fn steps(answer: &Value, status: &str) -> Vec<String> {
    let matching = answer["steps"].as_array().unwrap().iter().filter(|step| step["status"] == status);
    matching.map(|step| format!("{} {}", step["stage"].as_str().unwrap(), step["subject"].as_str().unwrap())).collect()
}
