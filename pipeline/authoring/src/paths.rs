//! How a recipe names a file.

use std::path::{Component, Path, PathBuf};

/// Spells a path as a recipe does, with `/` between its segments.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The path to a file from `folder`, which need not exist yet. It is absolute if the two share no root.
pub fn relative(file: &Path, folder: &Path) -> PathBuf {
    let file = real_folder(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default());
    let folder = real_folder(folder);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        // On Windows a canonical path starts with `\\?\`, which people do not write.
        return dunce::simplified(&file).to_owned();
    }
    let upward = folder.components().skip(shared).map(|_| Component::ParentDir);
    upward.chain(file.components().skip(shared)).collect()
}

/// Follows the links in as much of a folder's path as exists.
fn real_folder(folder: &Path) -> PathBuf {
    let whole = std::path::absolute(folder.join(".")).unwrap_or_default();
    let resolve = |start: &Path| Some(start.canonicalize().ok()?.join(whole.strip_prefix(start).ok()?));
    whole.ancestors().find_map(resolve).unwrap_or_else(|| whole.clone())
}
