//! Keeps builds out of each other's way on Unix. `locks_on_windows.rs` has the same functions.

use std::fs::File;
use std::io;
use std::path::Path;

use assetbuild_model::Diagnostic;

/// Waits until no other build holds the folder, and holds it for as long as the result is open.
pub fn lock_folder(folder: &Path) -> io::Result<File> {
    let lock = File::open(folder)?;
    lock.lock()?;
    Ok(lock)
}

/// Here a file can be replaced while other programs have it open.
pub fn wait_until_replaceable(_path: &Path) -> Result<(), Diagnostic> {
    Ok(())
}
