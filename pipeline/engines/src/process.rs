//! Runs an interpreter to its end, unless the caller cancels.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use assetbuild_model::Progress;

/// How often to ask whether the caller has cancelled. It is short beside the time that Python takes to start.
const POLL: Duration = Duration::from_millis(4);
/// A failure is reported by the end of what the program wrote, which is where Python puts the cause.
const QUOTED_LINES: usize = 3;

/// Runs `python` in `folder`. An error holds the end of what it wrote, and how it ended.
pub fn run<S: AsRef<OsStr>>(
    python: &Path,
    arguments: impl IntoIterator<Item = S>,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<(), String> {
    let mut command = Command::new(python);
    command.args(arguments).current_dir(folder).env_remove("PYTHONSAFEPATH").stdin(Stdio::null());
    // On Windows, Python would otherwise write its messages in the system's code page.
    command.env("PYTHONUTF8", "1");
    let (status, said) = run_to_end(&mut command, progress).map_err(|error| error.to_string())?;
    if status.success() {
        return Ok(());
    }
    let lines: Vec<&str> = said.lines().collect();
    Err(format!("{} ({status})", lines[lines.len().saturating_sub(QUOTED_LINES)..].join(" ")))
}

/// Returns how the command ended, with its standard error, or with its standard output if that error is empty.
fn run_to_end(command: &mut Command, progress: &dyn Progress) -> io::Result<(ExitStatus, String)> {
    // Files, unlike pipes, cannot fill up and block the program while we wait for it.
    let output = tempfile::tempfile()?;
    let errors = tempfile::tempfile()?;
    let child = command.stdout(output.try_clone()?).stderr(errors.try_clone()?).spawn()?;
    let status = wait(child, progress)?;
    let said = if errors.metadata()?.len() > 0 { errors } else { output };
    Ok((status, contents(said)?))
}

fn wait(mut child: Child, progress: &dyn Progress) -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        if progress.is_cancelled() {
            child.kill()?;
            return child.wait();
        }
        std::thread::sleep(POLL);
    }
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
