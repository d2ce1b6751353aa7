//! How a caller follows a build, and stops it.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

use assetbuild_model::Event;

/// Follows a build, and can stop it. Its methods are called from the build's threads.
///
/// ```
/// use std::sync::Arc;
///
/// use assetbuild::{BuildOptions, Observer, Progress};
///
/// struct Log;
///
/// impl Observer for Log {
///     fn report(&self, progress: &Progress) {
///         eprintln!("{}/{} {}", progress.done, progress.total, progress.step);
///     }
/// }
///
/// # let cache = tempfile::tempdir()?;
/// let options = BuildOptions::new().observer(Arc::new(Log));
/// # let options = options.cache_dir(cache.path());
/// assetbuild::check("recipes/pendulum.yaml", &options)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Observer: Send + Sync + RefUnwindSafe {
    /// Is told of each step that starts or ends, one call at a time.
    fn report(&self, _progress: &Progress) {}

    /// Whether the work is to stop, with an error of the code `cancelled`. It is asked between steps, and before any
    /// output is written.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// How far a build has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The steps and the scenes that are finished.
    pub done: usize,
    /// Those that are known of so far. The number can grow.
    pub total: usize,
    /// The step that started last, in words for people.
    pub step: String,
}

/// The caller's observer, if there is one.
#[derive(Clone, Default)]
pub struct Observed(pub Option<Arc<dyn Observer>>);

impl fmt::Debug for Observed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if self.0.is_some() { "Some(..)" } else { "None" })
    }
}

impl Observed {
    /// The handle for one command.
    pub fn tally(&self) -> Tally<'_> {
        Tally { observer: self.0.as_deref(), so_far: Mutex::default() }
    }
}

/// Counts the events of one command, and tells the observer.
pub struct Tally<'a> {
    observer: Option<&'a dyn Observer>,
    so_far: Mutex<Progress>,
}

impl assetbuild_model::Progress for Tally<'_> {
    fn report(&self, event: Event) {
        let Some(observer) = self.observer else { return };
        let mut so_far = self.so_far.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Planned(steps) => so_far.total += steps,
            Event::StepStarted { stage, subject } => so_far.step = format!("{stage} {subject}"),
            Event::StepFinished { .. } | Event::SceneWritten => so_far.done += 1,
            Event::InstallingEngines(_) | Event::WaitingForBuilds => return,
        }
        observer.report(&so_far);
    }

    fn is_cancelled(&self) -> bool {
        self.observer.is_some_and(Observer::is_cancelled)
    }
}
