//! Holds the source to the rules that `docs/architecture.md` states.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use assetbuild_model::Code;

use crate::support::repository;

fn rust_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| rust_files(&entry.unwrap().path())).collect();
    }
    if path.extension().is_some_and(|extension| extension == "rs") { vec![path.to_owned()] } else { Vec::new() }
}

/// The words that follow each occurrence of `prefix`.
fn words_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let is_end = |character: char| !character.is_ascii_alphanumeric() && character != '_' && character != '-';
    text.split(prefix).skip(1).filter_map(move |rest| rest.split(is_end).next())
}

#[test]
fn each_module_of_the_build_crate_uses_only_those_declared_before_it() {
    let source = repository("pipeline/build/src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let declarations = root.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    let modules: Vec<&str> = declarations.map(|name| name.trim_end_matches(';')).collect();
    assert!(modules.contains(&"scene"));
    for (position, module) in modules.iter().enumerate() {
        for file in [rust_files(&source.join(module)), rust_files(&source.join(format!("{module}.rs")))].concat() {
            let Ok(text) = fs::read_to_string(&file) else { continue };
            let grouped = text.split("crate::{").skip(1).flat_map(|rest| rest.split('}').next().unwrap().split(", "));
            for used in words_after(&text, "crate::").chain(grouped).filter(|word| !word.is_empty()) {
                assert!(modules[..=position].contains(&used), "{} uses `{used}`", file.display());
            }
        }
    }
}

#[test]
fn nothing_below_the_command_line_names_a_flag_or_prints() {
    let mut offences = Vec::new();
    let folders = repository("pipeline").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let crates = folders.filter(|folder| !folder.ends_with("python")).map(|folder| folder.join("src"));
    let files: Vec<PathBuf> = crates.chain([repository("cache/src")]).flat_map(|folder| rust_files(&folder)).collect();
    assert!(files.len() > 100);
    for file in files {
        for line in fs::read_to_string(&file).unwrap().lines() {
            // An argument for another program is a whole string, and a flag within a message follows a space or a mark.
            let is_flag = |word: &str| word.starts_with(|letter: char| letter.is_ascii_lowercase());
            let names_flag = [" --", "`--", "(--"].iter().any(|start| words_after(line, start).any(is_flag));
            // A page tells its reader which command to run in its place.
            if (names_flag && !line.contains("<noscript>")) || line.contains("println!") {
                offences.push(format!("{}: {}", file.display(), line.trim()));
            }
        }
    }
    assert!(offences.is_empty(), "{offences:#?}");
}

#[test]
fn the_manual_explains_just_the_codes_that_there_are() {
    let page = fs::read_to_string(repository("docs/checks.md")).unwrap();
    let documented: BTreeSet<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let existing: BTreeSet<&str> = Code::ALL.iter().map(|code| code.name()).collect();
    let differing: Vec<_> = existing.symmetric_difference(&documented).collect();
    assert!(differing.is_empty(), "{differing:?}");
}
