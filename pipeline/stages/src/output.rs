//! Puts a model's files in its folder: all of them or none, and nothing of the user's is lost.
//!
//! Changed files are written to a staging folder, the manifest last. Once the manifest is there the update is
//! decided, and whichever build comes next finishes it. A staging folder without one is swept.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use assetbuild_cache::Reads;
use assetbuild_model::Diagnostic;

use crate::manifest::{MANIFEST, Manifest};

const STAGING: &str = ".assetbuild-staging";

/// `files` end with the manifest. Returns the model's folder.
pub(crate) fn publish(out: &Path, name: &str, files: &[(&str, &[u8])]) -> Result<PathBuf, Diagnostic> {
    let (folder, staging, _turn) = (out.join(name), out.join(STAGING), take_turn(out)?);

    let is_current = |&&(path, bytes): &&(&str, &[u8])| fs::read(folder.join(path)).is_ok_and(|found| found == bytes);
    let changed: Vec<(&str, &[u8])> = files.iter().filter(|file| !is_current(file)).copied().collect();
    if changed.is_empty() {
        return Ok(folder);
    }
    refuse_to_overwrite(&folder, name, &changed)?;
    let stage = || {
        let staged = staging.join(name);
        for &(path, bytes) in changed.iter().filter(|(path, _)| *path != MANIFEST) {
            write(&staged.join(path), bytes)?;
            // Whatever would stop the move must stop the build while the old model is whole.
            folder.join(path).parent().map_or(Ok(()), fs::create_dir_all)?;
        }
        fs::create_dir_all(&folder)?;
        write(&staged.join("manifest.part"), files.last().map_or(&[], |manifest| manifest.1))?;
        fs::rename(staged.join("manifest.part"), staged.join(MANIFEST))
    };
    let staged = stage();
    let settled = settle(out);
    staged.and(settled).map_err(|error| Diagnostic::io("write the model to", &folder, &error))?;
    Ok(folder)
}

/// Adds files whose paths stand for their content, each whole or not at all.
pub(crate) fn share(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<(), Diagnostic> {
    let (part, _turn) = (folder.join(STAGING).join("part"), take_turn(folder)?);
    let add = |(path, bytes): (PathBuf, &Vec<u8>)| {
        if !fs::read(&path).is_ok_and(|found| found == *bytes) {
            write(&part, bytes)?;
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::rename(&part, path)?;
        }
        Ok(())
    };
    let added = files.iter().map(|(path, bytes)| (folder.join(path), bytes)).try_for_each(add);
    added.and(settle(folder)).map_err(|error| Diagnostic::io("write the meshes to", folder, &error))
}

/// Builds into one folder take turns, where the platform can lock a folder. Each first finishes what the last left.
fn take_turn(out: &Path) -> Result<Option<File>, Diagnostic> {
    fs::create_dir_all(out).map_err(|error| Diagnostic::io("create", out, &error))?;
    let lock = File::open(out).and_then(|lock| lock.lock().map(|()| lock));
    settle(out).map_err(|error| Diagnostic::io("finish an earlier build in", &out.join(STAGING), &error))?;
    Ok(lock.ok())
}

/// A model that is converted may stand where its conversion would go.
pub(crate) fn spare_inputs(out: &Path, name: &str, reads: &Reads) -> Result<(), Diagnostic> {
    let Ok(folder) = out.join(name).canonicalize() else { return Ok(()) };
    match reads.paths().into_iter().find(|path| path.canonicalize().is_ok_and(|real| real.starts_with(&folder))) {
        Some(path) => Err(Diagnostic::error(
            format!("{} is an input, and lies where the model would go", path.display()),
            "choose another --out",
        )),
        None => Ok(()),
    }
}

/// Whether another build is writing, or was killed while it did.
pub(crate) fn is_staging(out: &Path) -> bool {
    out.join(STAGING).symlink_metadata().is_ok()
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// A folder that assetbuild never wrote to may hold a model that someone made by hand.
fn refuse_to_overwrite(folder: &Path, name: &str, changed: &[(&str, &[u8])]) -> Result<(), Diagnostic> {
    let holds = |file: &str, mark: &str| {
        fs::read(folder.join(file)).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(mark))
    };
    let is_ours =
        holds(MANIFEST, "\"generator\": \"assetbuild\"") || holds(&format!("{name}.urdf"), assetbuild_formats::NOTICE);
    let is_in_the_way = |path: &PathBuf| path.symlink_metadata().is_ok_and(|found| found.is_dir() || !is_ours);
    match changed.iter().map(|(path, _)| folder.join(path)).find(is_in_the_way) {
        Some(path) => Err(Diagnostic::error(
            format!("{} is in the way, and assetbuild did not write it", path.display()),
            "move it, or choose another --out",
        )),
        None => Ok(()),
    }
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

fn move_in(staged: &Path, folder: &Path) -> io::Result<()> {
    let (old, new) = (listed_files(folder), listed_files(staged));
    for path in old.difference(&new) {
        // A link could lead out of the model's folder.
        let folders =
            || path.ancestors().skip(1).filter(|inner| !inner.as_os_str().is_empty()).map(|inner| folder.join(inner));
        if !folders().any(|inner| inner.is_symlink()) && fs::remove_file(folder.join(path)).is_ok() {
            _ = folders().try_for_each(fs::remove_dir);
        }
    }
    for path in new.iter().map(PathBuf::as_path).chain([Path::new(MANIFEST)]).filter(|path| staged.join(path).exists())
    {
        folder.join(path).parent().map_or(Ok(()), fs::create_dir_all)?;
        match fs::rename(staged.join(path), folder.join(path)) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                _ = fs::copy(staged.join(path), folder.join(path))?
            }
            moved => moved?,
        }
    }
    Ok(())
}

fn listed_files(folder: &Path) -> BTreeSet<PathBuf> {
    Manifest::read(folder).iter().flat_map(Manifest::files).map(|(path, _)| path.to_owned()).collect()
}
