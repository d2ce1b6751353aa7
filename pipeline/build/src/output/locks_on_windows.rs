//! Keeps builds out of each other's way on Windows, where a folder cannot be locked and an open file cannot be replaced.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use assetbuild_model::Diagnostic;

const LOCK: &str = ".assetbuild-lock";
const PAUSE: Duration = Duration::from_millis(20);
/// A virus scanner or an indexer lets go of a file within this many pauses.
const MOST_PAUSES: usize = 100;

// These are Win32's names.
const DELETE: u32 = 0x1_0000;
const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x400_0000;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// Waits until no other build holds the folder, and holds it for as long as the result is open.
///
/// The lock is a file that nobody else can open. The system deletes it when it is closed, even if we are killed.
pub fn lock_folder(folder: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let mut denials = 0;
    loop {
        match options.open(folder.join(LOCK)) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {}
            // Access is also denied for the moment in which the last holder's file is being deleted.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && denials < MOST_PAUSES => denials += 1,
            outcome => return outcome,
        }
        std::thread::sleep(PAUSE);
    }
}

/// Fails if another program keeps the file open, so that a build stops while the old model is whole.
pub fn wait_until_replaceable(path: &Path) -> Result<(), Diagnostic> {
    for _ in 0..MOST_PAUSES {
        match File::options().access_mode(DELETE).open(path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => std::thread::sleep(PAUSE),
            _ => return Ok(()),
        }
    }
    let message = format!("{} is open in another program, and cannot be replaced", path.display());
    Err(Diagnostic::error(message, "close that program, and try again"))
}
