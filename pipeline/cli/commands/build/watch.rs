//! Builds again on every change. It polls, which also works on network shares and in containers.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use assetbuild_model::counted;
use assetbuild_stages::{Outcome, have_changed};

use crate::recipes::recipe_files;

const POLL: Duration = Duration::from_millis(200);

/// A copy may keep a file's size and date, but not the time at which its entry changed.
fn stamp(path: &Path) -> Option<(u64, SystemTime, [i64; 2])> {
    let file = path.metadata().ok()?;
    #[cfg(unix)]
    let changed = [std::os::unix::fs::MetadataExt::ctime(&file), std::os::unix::fs::MetadataExt::ctime_nsec(&file)];
    #[cfg(not(unix))]
    let changed = [0; 2];
    Some((file.len(), file.modified().ok()?, changed))
}

pub fn forever(given: &[PathBuf], build: impl Fn() -> Vec<Outcome>, show: impl Fn(Vec<Outcome>)) -> ! {
    loop {
        let (recipes, mut outcomes) = (recipe_files(given).ok(), build());
        let mut reads: Vec<_> = outcomes.iter_mut().flat_map(|outcome| outcome.reads.drain(..)).collect();
        reads.sort();
        reads.dedup();
        let look = || (recipe_files(given).ok(), reads.iter().map(|(path, _)| stamp(path)).collect::<Vec<_>>());
        let mut seen = look();
        // A file may have been saved while the build ran.
        let mut has_changed = seen.0 != recipes || have_changed(&reads);
        show(outcomes);
        anstream::eprintln!("Watching {}; Ctrl-C stops", counted(reads.len(), "file"));
        // An export takes a while to write, so the build waits for a look that finds nothing new.
        loop {
            std::thread::sleep(POLL);
            let before = std::mem::replace(&mut seen, look());
            if has_changed && seen == before {
                break;
            }
            has_changed |= seen != before;
        }
    }
}
