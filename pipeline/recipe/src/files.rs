//! The files that a recipe names.

use std::path::{Path, PathBuf};

use assetbuild_model::Code;

use crate::value::{Value, closest};

/// The path of the file that a value names, relative to its recipe. A file that is not there is reported.
pub fn existing_file(value: Value) -> Option<PathBuf> {
    value.reader.coding(Code::FileMissing, || find(value))
}

/// The one spelling of a file's path. That of a file which does not exist is left as it is.
pub(crate) fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn find(value: Value) -> Option<PathBuf> {
    let written = value.text()?;
    let folder = value.recipe_path().parent().unwrap_or(Path::new(""));
    let path = folder.join(written.replace('\\', "/"));
    value.reader.reads.sought(&path);
    if path.is_file() {
        Some(path)
    } else if path.exists() {
        value.fail(format!("`{written}` is not a file"), "name one file")
    } else {
        value.fail(format!("the file `{written}` does not exist"), remedy_for_missing(&path))
    }
}

/// Offers the file with the likeliest name in the same folder, if there is one.
fn remedy_for_missing(path: &Path) -> String {
    let mut neighbours = Vec::new();
    if let Ok(entries) = path.with_file_name(".").read_dir() {
        neighbours.extend(entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()));
    }
    neighbours.sort();
    match closest(&path.file_name().unwrap_or_default().to_string_lossy(), neighbours.iter().map(String::as_str)) {
        Some(name) => format!("did you mean `{name}`?"),
        None => "check the path, which is relative to the recipe".into(),
    }
}
