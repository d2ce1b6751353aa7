//! A past revision in a temporary folder. The repository, its index and its working tree stay as they are.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use assetbuild_model::{Diagnostic, Place};
use tempfile::TempDir;

pub struct Checkout {
    revision: String,
    /// Of the working tree, and of the copy.
    top: PathBuf,
    copy: PathBuf,
    _scratch: TempDir,
}

/// The error is what git said.
fn git(folder: &Path, index: Option<&Path>, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new("git");
    // Within a hook these would send a submodule's commands to the repository above it.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command.envs(index.map(|index| ("GIT_INDEX_FILE", index))).current_dir(folder).stdin(Stdio::null());
    command.args(["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"]).args(arguments);
    let output = command.output().map_err(|error| format!("git cannot be run: {error}"))?;
    let [out, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).trim_end().to_owned());
    if output.status.success() { Ok(out) } else { Err(said) }
}

/// As a checkout would write it, so with Git LFS files and with the submodules that are at hand.
fn export(repository: &Path, commit: &str, to: &Path, index: &Path) -> Result<(), String> {
    let run = |arguments: &[&str]| git(repository, Some(index), arguments);
    run(&["read-tree", commit])?;
    run(&["checkout-index", "--all", "--force", &format!("--prefix={}/", to.display())])?;
    for entry in run(&["ls-files", "--stage", "-z"])?.split('\0') {
        let submodule = entry.strip_prefix("160000 ").and_then(|rest| rest.split_once(" 0\t"));
        if let Some((commit, path)) = submodule.filter(|(_, path)| repository.join(path).join(".git").exists()) {
            // The recipe may not need it. If it does, the file that it lacks is reported.
            _ = export(&repository.join(path), commit, &to.join(path), index);
        }
    }
    Ok(())
}

impl Checkout {
    /// Of the current repository, unless `path` lies outside it. So a submodule is as the one above it had it.
    pub fn new(revision: &str, path: &Path) -> Result<Self, Diagnostic> {
        let (own, here) = (path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(".")), Path::new("."));
        let holds = |top: String| {
            own.canonicalize()
                .ok()
                .zip(Path::new(&top).canonicalize().ok())
                .is_some_and(|(own, top)| own.starts_with(top))
        };
        let folder = if git(here, None, &["rev-parse", "--show-toplevel"]).is_ok_and(holds) { here } else { own };
        let top = git(folder, None, &["rev-parse", "--show-toplevel"]).map_err(|said| {
            Diagnostic::error(format!("no git repository is found: {said}"), "compare two paths: `assetbuild diff A B`")
        })?;
        let wanted = format!("{revision}^{{commit}}");
        let commit = git(folder, None, &["rev-parse", "--verify", "--end-of-options", &wanted]).map_err(|_| {
            let remedy = "check its spelling; a shallow clone must fetch it first";
            Diagnostic::error(format!("the repository has no revision `{revision}`"), remedy)
        })?;
        let scratch = crate::commands::scratch()?;
        let (top, copy) = (Path::new(&top).canonicalize().unwrap_or(top.into()), scratch.path().join("tree"));
        export(&top, &commit, &copy, &scratch.path().join("index")).map_err(|said| {
            Diagnostic::error(format!("cannot check out `{revision}`: {said}"), "see that `git checkout` can")
        })?;
        Ok(Self { revision: revision.to_owned(), top, copy, _scratch: scratch })
    }

    /// The copy of a path in the working tree, which need not exist in either.
    pub fn path(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let whole = std::path::absolute(path).unwrap_or_default();
        let real =
            whole.ancestors().find_map(|start| Some((start.canonicalize().ok()?, whole.strip_prefix(start).ok()?)));
        let real: PathBuf = real.iter().flat_map(|(start, rest)| start.components().chain(rest.components())).collect();
        real.strip_prefix(&self.top).map(|inner| self.copy.join(inner).components().collect()).map_err(|_| {
            Diagnostic::error(
                format!("{} is not in {}", path.display(), self.top.display()),
                "name paths of one repository",
            )
        })
    }

    /// For a file that the revision's model read from somewhere else than the revision.
    pub fn stray(&self, path: &Path) -> Option<Diagnostic> {
        let real = path
            .canonicalize()
            .ok()
            .filter(|real| !self.copy.canonicalize().is_ok_and(|copy| real.starts_with(copy)))?;
        let message = format!("{} is read as it is now, and not as it was in `{}`", real.display(), self.revision);
        Some(match real.starts_with(&self.top) {
            true => Diagnostic::error(message, "name it by a relative path, or compare built models"),
            false => Diagnostic::doubt("outside-repository", message, "compare built models"),
        })
    }

    /// Names files as `REVISION:PATH`.
    pub fn relabel(&self, diagnostic: Diagnostic) -> Diagnostic {
        let relabel =
            |text: &str| text.replace(&self.copy.join("").display().to_string(), &format!("{}:", self.revision));
        fn moved(place: &Place, relabel: &dyn Fn(&str) -> String) -> Place {
            let mut place = Place { file: Arc::new(relabel(&place.file.to_string_lossy()).into()), ..place.clone() };
            place.via.0 = place.via.0.map(|via| Arc::new(moved(&via, relabel)));
            place
        }
        let remedy = match diagnostic.code {
            Some("file-missing") => {
                Some("a revision holds only what is committed; compare built models instead".into())
            }
            _ => diagnostic.remedy.clone(),
        };
        let place = diagnostic.place.as_deref().map(|place| Box::new(moved(place, &relabel)));
        Diagnostic { message: relabel(&diagnostic.message), remedy, place, ..diagnostic }
    }
}
