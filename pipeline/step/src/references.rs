//! Finds the files that an assembly is spread over, all within its own folder.

use std::collections::BTreeMap;

use crate::product::step_documents;
use crate::syntax::File;

/// The files that a STEP file leads to, by their paths from its folder. `None` stands for one that is missing.
pub type SideFiles = BTreeMap<String, Option<Vec<u8>>>;

/// An assembly may lead to this many other files, of this many bytes in all.
const MOST_FILES: usize = 10_000;
const MOST_BYTES: u64 = 4 << 30;

#[derive(Debug, thiserror::Error)]
#[error("the files that it refers to exceed the limit of {MOST_FILES} files or {} GiB", MOST_BYTES >> 30)]
pub struct TooManyFiles;

/// Gathers the files that a file names, and those that they name. `fetch` takes a path from the first file's folder.
pub fn side_files(bytes: &[u8], fetch: &dyn Fn(&str) -> Option<Vec<u8>>) -> Result<SideFiles, TooManyFiles> {
    let mut files = SideFiles::new();
    let mut size = 0;
    let mut wanted = paths_named_by("", bytes);
    while let Some(path) = wanted.pop() {
        if files.contains_key(&path) {
            continue;
        }
        let found = fetch(&path);
        if let Some(bytes) = &found {
            size += bytes.len() as u64;
            wanted.extend(paths_named_by(&path, bytes));
        }
        files.insert(path, found);
        if files.len() > MOST_FILES || size > MOST_BYTES {
            return Err(TooManyFiles);
        }
    }
    Ok(files)
}

fn paths_named_by(path: &str, bytes: &[u8]) -> Vec<String> {
    // Indexing a large file twice is worth avoiding, and most name no document.
    if memchr::memmem::find(bytes, b"DOCUMENT").is_none() {
        return Vec::new();
    }
    let Ok(file) = File::index(bytes) else { return Vec::new() };
    step_documents(&file).values().map(|document| resolve(path, &document.name)).collect()
}

/// The path of the file that the one at `referrer` calls `name`.
///
/// Exporters often write where a file was on their own machine. A name that is absolute or leads upward is therefore
/// taken to mean a file beside the referrer, so that no path leaves the first file's folder.
pub fn resolve(referrer: &str, name: &str) -> String {
    let mut steps: Vec<&str> = name.split(['/', '\\']).filter(|step| *step != ".").collect();
    if steps.iter().any(|step| step.is_empty() || *step == ".." || step.contains(':')) {
        steps = name.rsplit(['/', '\\', ':']).take(1).collect();
    }
    let folder = referrer.rfind('/').map_or("", |slash| &referrer[..=slash]);
    format!("{folder}{}", steps.join("/"))
}
