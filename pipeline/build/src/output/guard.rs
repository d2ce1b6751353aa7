//! Decides whether a file may be written, and writes single files.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use assetbuild_model::{Diagnostic, Setting};
use tempfile::NamedTempFile;

use super::locks::wait_until_replaceable;

/// What a new file may replace, if something else is at its path.
#[derive(Clone, Copy)]
pub enum Replaces<'a> {
    /// Any file: the user named this path, or our manifest lists it.
    AnyFile,
    /// A file whose bytes show that we wrote it, as this test tells.
    Ours(&'a dyn Fn(&[u8]) -> bool),
    Nothing,
}

pub struct OutputFile<'a> {
    pub path: PathBuf,
    pub bytes: &'a [u8],
    pub replaces: Replaces<'a>,
}

/// Knows the files that a command has read, so that none of them is lost.
pub struct Guard {
    inputs: Vec<PathBuf>,
    /// The same with every link followed. Most builds replace nothing, so this is worked out when first needed.
    real_inputs: OnceCell<BTreeSet<PathBuf>>,
}

impl Guard {
    pub fn new(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { inputs: inputs.into_iter().collect(), real_inputs: OnceCell::new() }
    }

    pub(super) fn real_inputs(&self) -> &BTreeSet<PathBuf> {
        self.real_inputs.get_or_init(|| self.inputs.iter().filter_map(|path| path.canonicalize().ok()).collect())
    }

    /// Fails if `path` is an input, under any name.
    pub(super) fn spare_input(&self, path: &Path) -> Result<(), Diagnostic> {
        if path.canonicalize().is_ok_and(|real| self.real_inputs().contains(&real)) {
            let message = format!("{} is an input, and would be lost", path.display());
            return Err(Diagnostic::error(message, "move it, or choose another output").by_setting(Setting::Output));
        }
        Ok(())
    }

    /// Fails unless `path` is free, or holds something that may be replaced or deleted.
    pub fn permit(&self, path: &Path, replaces: Replaces) -> Result<(), Diagnostic> {
        let Ok(found) = path.symlink_metadata() else { return Ok(()) };
        self.spare_input(path)?;
        let objection = match replaces {
            Replaces::Nothing => "exists",
            Replaces::AnyFile if !found.is_dir() => return Ok(()),
            Replaces::Ours(is_ours) if found.is_file() && fs::read(path).is_ok_and(|bytes| is_ours(&bytes)) => {
                return Ok(());
            }
            Replaces::AnyFile | Replaces::Ours(_) => "is in the way, and assetbuild did not write it",
        };
        let error = Diagnostic::error(format!("{} {objection}", path.display()), "move it, or choose another output");
        Err(error.by_setting(Setting::Output))
    }

    /// Writes files, and makes their folders. One that holds its bytes already is left as it is. If any may not be
    /// written, or the disk fills up, none is.
    pub fn write(&self, files: &[OutputFile]) -> Result<(), Diagnostic> {
        let changed: Vec<&OutputFile> = files.iter().filter(|file| !holds(&file.path, file.bytes)).collect();
        for file in &changed {
            self.permit(&file.path, file.replaces)?;
            wait_until_replaceable(&file.path)?;
        }
        let mut staged = Vec::new();
        for file in changed {
            let failed = |error: io::Error| Diagnostic::io("write", &file.path, &error);
            // A link that the user named stays a link, and the file behind it is replaced.
            let target = file.path.canonicalize().unwrap_or_else(|_| file.path.clone());
            // The file is closed, as there may be more of them than a process can keep open.
            staged.push((stage_beside(&target, file.bytes).map_err(failed)?.into_temp_path(), target, file));
        }
        for (temporary, target, file) in staged {
            let moved = match file.replaces {
                Replaces::Nothing => temporary.persist_noclobber(target),
                Replaces::AnyFile | Replaces::Ours(_) => temporary.persist(target),
            };
            moved.map_err(|failure| Diagnostic::io("write", &file.path, &failure.error))?;
        }
        Ok(())
    }

    /// Deletes a file if `is_ours` holds of its bytes and it is no input. Anything else is left as it is.
    pub fn remove_if_ours(&self, path: &Path, is_ours: &dyn Fn(&[u8]) -> bool) -> Result<(), Diagnostic> {
        if path.exists() && self.permit(path, Replaces::Ours(is_ours)).is_ok() {
            fs::remove_file(path).map_err(|error| Diagnostic::io("remove", path, &error))?;
        }
        Ok(())
    }
}

/// Whether `path` is a file with just these bytes.
pub(super) fn holds(path: &Path, bytes: &[u8]) -> bool {
    let has_size = path.metadata().is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64);
    has_size && fs::read(path).is_ok_and(|found| found == bytes)
}

/// Writes `bytes` under a temporary name in the folder of `target`, with the permissions that `target` has.
fn stage_beside(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Unlike the crate's own, a file made in this way gets the user's usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    if let Ok(found) = target.metadata() {
        // Some file systems have no permissions to set.
        _ = file.as_file().set_permissions(found.permissions());
    }
    Ok(file)
}
