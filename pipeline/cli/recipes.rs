//! The recipes that a command is to work on.

use std::path::{Path, PathBuf};

use assetbuild_model::{Diagnostic, Format};
use assetbuild_stages::{Choices, Outcome, Session, default_cache_dir};
use clap::Args;

use crate::progress::Display;

#[derive(Args, Default)]
#[group(skip)]
pub struct Recipes {
    /// Recipes, or folders of them [default: assetbuild.yaml, or else recipes/]
    #[arg(value_name = "RECIPE")]
    pub paths: Vec<PathBuf>,
    /// Apply one of the recipe's `variants`; repeat it for several, in order
    #[arg(long, value_name = "NAME")]
    pub variant: Vec<String>,
    /// [default: ASSETBUILD_CACHE_DIR, or else assetbuild in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    pub cache_dir: Option<PathBuf>,
}

impl Recipes {
    pub fn cache(&self) -> PathBuf {
        self.cache_dir.clone().unwrap_or_else(default_cache_dir)
    }

    /// Works on each in turn. One that fails does not stop the others.
    pub fn each(
        &self,
        out: &Path,
        formats: &[Format],
        work: impl Fn(&mut Session, &Path, &Choices) -> Outcome,
    ) -> Vec<Outcome> {
        let (cache, display) = (self.cache(), Display::new());
        let (mut session, choices) = (
            Session::new(out, &cache, &display),
            Choices { variants: self.variant.clone(), formats: formats.to_vec() },
        );
        match recipe_files(&self.paths) {
            Ok(files) => files.iter().map(|file| work(&mut session, file, &choices)).collect(),
            Err(error) => vec![Outcome { diagnostics: vec![error], ..Outcome::default() }],
        }
    }
}

fn recipe_files(given: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let usual = ["assetbuild.yaml", "recipes"].into_iter().map(PathBuf::from).find(|path| path.exists());
    let missing = || {
        Diagnostic::error(
            "there is no assetbuild.yaml and no recipes/ here",
            "name a recipe, as in `assetbuild build robot.yaml`",
        )
    };
    let given = if given.is_empty() { vec![usual.ok_or_else(missing)?] } else { given.to_vec() };
    let mut files = Vec::new();
    for path in given {
        let found = if path.is_dir() { recipes_in(&path)? } else { vec![path] };
        for file in found {
            if !files.contains(&file) {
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
