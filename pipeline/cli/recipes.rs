//! The recipes that a command is to work on.

use std::path::{Path, PathBuf};
use std::time::Duration;

use assetbuild_cache::RemoteSettings;
use assetbuild_model::Diagnostic;
use assetbuild_recipe::scene::Sampling;
use assetbuild_recipe::units;
use assetbuild_stages::adoption::Adoption;
use assetbuild_stages::{CacheSettings, Choices, Outcome, Session};
use clap::Args;
use clap::builder::FalseyValueParser;

use crate::arguments::quantity;
use crate::progress::Display;
use crate::python::Python;

/// Every reader of JSON holds it exactly.
const LARGEST_SEED: u64 = 1 << 52;

#[derive(Args, Clone)]
#[group(skip)]
pub struct Recipes {
    /// Recipes, or folders of them [default: assetbuild.yaml, or else recipes/]
    #[arg(value_name = "RECIPE")]
    pub paths: Vec<PathBuf>,
    /// Apply one of the recipe's `variants`; repeat it for several, in order
    #[arg(long, value_name = "NAME")]
    pub variant: Vec<String>,
    /// What a scene's distributions are drawn with
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=LARGEST_SEED), help_heading = "Scenes")]
    pub seed: u64,
    /// Apply one of a scene's `splits`, whose draws are independent of the others'
    #[arg(long, value_name = "NAME", help_heading = "Scenes")]
    pub split: Option<String>,
    /// [default: ASSETBUILD_CACHE_DIR, or else assetbuild in the user's cache folder]
    #[arg(long, value_name = "DIR", help_heading = "Cache")]
    cache_dir: Option<PathBuf>,
    /// Share geometry steps through http://, https:// or s3://. Credentials come from ASSETBUILD_REMOTE_TOKEN,
    /// ASSETBUILD_REMOTE_USER and ASSETBUILD_REMOTE_PASSWORD, or the AWS variables
    #[arg(long, value_name = "URL", env = "ASSETBUILD_REMOTE_CACHE", hide_env_values = true, help_heading = "Cache")]
    remote_cache: Option<String>,
    /// Download from the remote cache, and upload nothing
    #[arg(long, env = "ASSETBUILD_REMOTE_READ_ONLY", value_parser = FalseyValueParser::new(), help_heading = "Cache")]
    remote_read_only: bool,
    /// Go on without a remote cache that is silent for so long
    #[arg(
        long,
        value_name = "TIME",
        default_value = "10s",
        value_parser = quantity(&units::TIME, "from 0.1 s to an hour", |time| (0.1..=3600.0).contains(&time)),
        help_heading = "Cache",
    )]
    remote_timeout: f64,
}

impl Recipes {
    pub fn cache(&self) -> CacheSettings {
        let (is_read_only, timeout) = (self.remote_read_only, Duration::from_secs_f64(self.remote_timeout));
        let url = self.remote_cache.clone().filter(|url| !url.is_empty());
        let remote = url.map(|url| RemoteSettings { url, is_read_only, timeout });
        CacheSettings { remote, ..CacheSettings::local(self.cache_dir.clone()) }
    }

    pub fn choices(&self) -> Choices {
        Choices {
            variants: self.variant.clone(),
            sampling: Sampling { seed: self.seed, split: self.split.clone() },
            adoption: Adoption {
                usd_reader: Python::of_environment().usd_reader(self.cache().folder),
                ..Adoption::default()
            },
            ..Choices::default()
        }
    }

    /// Works on each in turn. One that fails does not stop the others.
    pub fn each(&self, work: impl Fn(&mut Session, &Path) -> Outcome) -> Vec<Outcome> {
        let display = Display::new();
        let mut session = Session::new(&self.cache(), &display);
        match recipe_files(&self.paths) {
            Ok(files) => files.iter().map(|file| work(&mut session, file)).collect(),
            Err(error) => vec![Outcome { diagnostics: vec![error], ..Outcome::default() }],
        }
    }
}

pub fn or_usual(given: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let usual = ["assetbuild.yaml", "recipes"].into_iter().map(PathBuf::from).find(|path| path.exists());
    let missing = || {
        Diagnostic::error(
            "there is no assetbuild.yaml and no recipes/ here",
            "name a recipe, as in `assetbuild build robot.yaml`",
        )
    };
    Ok(if given.is_empty() { vec![usual.ok_or_else(missing)?] } else { given.to_vec() })
}

pub fn recipe_files(given: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let (mut files, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
    for path in or_usual(given)? {
        let found = if path.is_dir() { recipes_in(&path)? } else { vec![path] };
        for file in found {
            if seen.insert(file.canonicalize().unwrap_or(file.clone())) {
                files.push(file);
            }
        }
    }
    Ok(files)
}

fn recipes_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = folder.read_dir().map_err(|error| Diagnostic::io("list", folder, &error))?;
    let is_recipe = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden
            && path.is_file()
            && path
                .extension()
                .is_some_and(|found| ["yaml", "yml"].iter().any(|known| found.eq_ignore_ascii_case(known)))
    };
    let mut found: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_recipe).collect();
    found.sort();
    match found.is_empty() {
        true => Err(Diagnostic::error(
            format!("{} holds no .yaml file", folder.display()),
            "name a recipe, or a folder of them",
        )),
        false => Ok(found),
    }
}
