//! Puts a model's files in its folder: all of them or none.
//!
//! Changed files are written to a staging folder, the manifest last. Once the manifest is there the update is
//! decided, and whichever build comes next finishes it. A staging folder without one is swept.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use assetbuild_formats::NOTICE;
use assetbuild_manifest::{Listing, MANIFEST};
use assetbuild_model::{Code, Diagnostic, Setting, listed, suits_windows};

use super::guard::{Guard, Replaces, holds};
use super::locks::{lock_folder, wait_until_replaceable};

const STAGING: &str = ".assetbuild-staging";
/// The manifest is staged under this name and then renamed, so that it is never there in part.
const PARTIAL_MANIFEST: &str = "manifest.part";
/// A longer list of files in a warning is cut short.
const MOST_LISTED: usize = 12;

/// Writes the folder `name` in `out`. `files` are by their paths within it, and end with the manifest. Files that the
/// old manifest lists and the new one does not are deleted. Returns a warning if old files may be left behind.
pub(crate) fn publish(
    out: &Path,
    name: &str,
    files: &[(&str, &[u8])],
    guard: &Guard,
) -> Result<Option<Diagnostic>, Diagnostic> {
    if cfg!(windows) && !suits_windows(name) {
        let remedy = "give the model a name that is no device's, has none of <>:\"|?* and ends in no dot or space";
        return Err(Diagnostic::error(format!("Windows allows no folder called `{name}`"), remedy));
    }
    let folder = out.join(name);
    let _turn = take_turn(out)?;
    let changed: Vec<(&str, &[u8])> =
        files.iter().copied().filter(|(path, bytes)| !holds(&folder.join(path), bytes)).collect();
    if changed.is_empty() {
        return Ok(None);
    }
    let listing = Listing::read(&folder);
    let paths: BTreeSet<&Path> = files.iter().map(|(path, _)| Path::new(path)).collect();
    permit_changes(&folder, &listing, &paths, &changed, guard)?;

    let manifest = files.last().map_or(&[][..], |(_, bytes)| bytes);
    let staged = stage(&out.join(STAGING).join(name), &folder, &changed, manifest);
    let settled = settle(out);
    staged.and(settled).map_err(|error| Diagnostic::io("write the model to", &folder, &error))?;
    if matches!(listing, Listing::Damaged { .. }) { Ok(leftovers(&folder, &paths)) } else { Ok(None) }
}

fn has_notice(bytes: &[u8]) -> bool {
    bytes.windows(NOTICE.len()).any(|window| window == NOTICE.as_bytes())
}

/// Fails if the update would replace a file that we did not write, or replace or delete an input.
fn permit_changes(
    folder: &Path,
    listing: &Listing,
    paths: &BTreeSet<&Path>,
    changed: &[(&str, &[u8])],
    guard: &Guard,
) -> Result<(), Diagnostic> {
    // An input must not get into the manifest even where it has the right bytes, as a later build might delete it.
    for path in paths.iter().copied().chain(listing.files().iter().map(PathBuf::as_path)) {
        guard.spare_input(&folder.join(path))?;
    }
    let holds_our_model = || {
        let top_files = paths.iter().filter(|path| path.components().count() == 1);
        top_files
            .map(|path| folder.join(path))
            .any(|path| path.is_file() && fs::read(path).is_ok_and(|bytes| has_notice(&bytes)))
    };
    let is_manifest_ours = match listing {
        Listing::Whole(_) => true,
        Listing::Damaged { names_us, .. } => *names_us || holds_our_model(),
        Listing::Missing | Listing::Foreign => false,
    };
    for &(path, _) in changed {
        let replaces = if listing.files().contains(Path::new(path)) || (path == MANIFEST && is_manifest_ours) {
            Replaces::AnyFile
        } else if matches!(listing, Listing::Whole(_)) {
            // A file that the manifest does not list is the user's, even if it began as a copy of ours.
            Replaces::Ours(&|_| false)
        } else {
            Replaces::Ours(&has_notice)
        };
        guard.permit(&folder.join(path), replaces)?;
        wait_until_replaceable(&folder.join(path))?;
    }
    Ok(())
}

fn stage(staged: &Path, folder: &Path, changed: &[(&str, &[u8])], manifest: &[u8]) -> io::Result<()> {
    for &(path, bytes) in changed.iter().filter(|(path, _)| *path != MANIFEST) {
        write(&staged.join(path), bytes)?;
        // Whatever would stop the move must stop the build while the old model is whole.
        create_parent(&folder.join(path))?;
    }
    fs::create_dir_all(folder)?;
    write(&staged.join(PARTIAL_MANIFEST), manifest)?;
    fs::rename(staged.join(PARTIAL_MANIFEST), staged.join(MANIFEST))
}

/// A warning that names the files in `folder` besides `written`. With a damaged manifest, nothing says whose they are.
fn leftovers(folder: &Path, written: &BTreeSet<&Path>) -> Option<Diagnostic> {
    let mut others = Vec::new();
    let mut pending = vec![PathBuf::new()];
    while let Some(inner) = pending.pop() {
        for entry in fs::read_dir(folder.join(&inner)).into_iter().flatten().flatten() {
            let path = inner.join(entry.file_name());
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(path);
            } else if !written.contains(path.as_path()) {
                others.push(folder.join(path).display().to_string());
            }
        }
    }
    if others.is_empty() {
        return None;
    }
    others.sort();
    let message = format!(
        "{} was damaged, so these files may be left over from an earlier build:{}",
        folder.join(MANIFEST).display(),
        listed(&others, MOST_LISTED)
    );
    Some(Diagnostic::doubt(Code::ManifestDamaged, message, "delete those that are not your own"))
}

/// Adds the meshes that the scenes of a set share. Each name holds the digest of its content, so it is ours.
pub(crate) fn add_shared_files(
    folder: &Path,
    files: &BTreeMap<String, Vec<u8>>,
    guard: &Guard,
) -> Result<(), Diagnostic> {
    let _turn = take_turn(folder)?;
    let mut changed = Vec::new();
    for (path, bytes) in files {
        let path = folder.join(path);
        if !holds(&path, bytes) {
            guard.permit(&path, Replaces::AnyFile)?;
            changed.push((path, bytes));
        }
    }
    // A build that is killed leaves its partial file where the next one sweeps it.
    let partial = folder.join(STAGING).join("part");
    let added = changed.iter().try_for_each(|(path, bytes)| {
        write(&partial, bytes)?;
        create_parent(path)?;
        fs::rename(&partial, path)
    });
    added.and(settle(folder)).map_err(|error| Diagnostic::io("write the meshes to", folder, &error))
}

/// Fails if any input lies in a model's folder. A model that is read may use files there that we cannot know of.
pub(crate) fn refuse_inputs_within(folder: &Path, guard: &Guard) -> Result<(), Diagnostic> {
    let Ok(folder) = folder.canonicalize() else { return Ok(()) };
    let Some(input) = guard.real_inputs().iter().find(|input| input.starts_with(&folder)) else { return Ok(()) };
    let message = format!("{} is an input, and lies where the model would go", input.display());
    Err(Diagnostic::error(message, "choose another output").by_setting(Setting::Output))
}

/// Whether another build is writing to `out`, or was killed while it did.
pub(crate) fn is_staging(out: &Path) -> bool {
    out.join(STAGING).symlink_metadata().is_ok()
}

/// Builds into one folder take turns, where the file system has locks. Each first finishes what the last left.
fn take_turn(out: &Path) -> Result<Option<File>, Diagnostic> {
    fs::create_dir_all(out).map_err(|error| Diagnostic::io("create", out, &error))?;
    let lock = lock_folder(out);
    settle(out).map_err(|error| Diagnostic::io("finish an earlier build in", &out.join(STAGING), &error))?;
    Ok(lock.ok())
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create_parent(path)?;
    fs::write(path, bytes)
}

/// Finishes every decided update under `out`, and sweeps the staging folder.
fn settle(out: &Path) -> io::Result<()> {
    let staging = out.join(STAGING);
    let Ok(found) = staging.symlink_metadata() else { return Ok(()) };
    if !found.is_dir() {
        return fs::remove_file(staging);
    }
    for entry in fs::read_dir(&staging)? {
        let entry = entry?;
        if entry.path().join(MANIFEST).is_file() {
            move_in(&entry.path(), &out.join(entry.file_name()))?;
        }
    }
    fs::remove_dir_all(staging)
}

/// The manifest moves last, so this can be done again after it was cut short.
fn move_in(staged: &Path, folder: &Path) -> io::Result<()> {
    let old = Listing::read(folder);
    let new = Listing::read(staged);
    for path in old.files().difference(new.files()) {
        remove_stale_file(folder, path);
    }
    for path in new.files().iter().map(PathBuf::as_path).chain([Path::new(MANIFEST)]) {
        let from = staged.join(path);
        let to = folder.join(path);
        if !from.exists() {
            continue;
        }
        create_parent(&to)?;
        match fs::rename(&from, &to) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                fs::copy(&from, &to)?;
            }
            moved => moved?,
        }
    }
    Ok(())
}

/// Deletes the file at `path` within `folder`, and the folders that this leaves empty.
fn remove_stale_file(folder: &Path, path: &Path) {
    let inner_folders = path.ancestors().skip(1).filter(|inner| !inner.as_os_str().is_empty());
    let parents: Vec<PathBuf> = inner_folders.map(|inner| folder.join(inner)).collect();
    // A link could lead out of the model's folder.
    if parents.iter().any(|parent| parent.is_symlink()) || fs::remove_file(folder.join(path)).is_err() {
        return;
    }
    for parent in parents {
        if fs::remove_dir(parent).is_err() {
            break;
        }
    }
}
