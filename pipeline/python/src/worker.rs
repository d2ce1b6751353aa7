//! Runs work on a thread of its own, while the caller's thread shows its progress and waits for Ctrl-C.
//!
//! The worker never touches Python. So other Python threads run meanwhile, and the interpreter may end before it does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use assetbuild::{Observer, Progress};
use assetbuild_parts::guarded;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::Arguments;

/// How often Python gets to handle signals.
const POLL: Duration = Duration::from_millis(50);
/// How long work that is interrupted gets to finish the files that it is moving into place. Work that takes longer is
/// within a step, after which it stops and writes no model.
const GRACE: Duration = Duration::from_millis(300);

enum News<T> {
    Progress(Progress),
    Done(T),
}

struct Relay<T> {
    sender: Sender<News<T>>,
    reports_progress: bool,
    is_cancelled: AtomicBool,
}

impl<T: Send> Observer for Relay<T> {
    fn report(&self, progress: &Progress) {
        if self.reports_progress {
            // The caller may have stopped listening.
            _ = self.sender.send(News::Progress(progress.clone()));
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// Returns the result of `work`, or the exception of a signal or of the argument `progress`, which cancels the work.
pub fn run<T: Send + 'static>(
    arguments: &Arguments,
    work: impl FnOnce(Arc<dyn Observer>) -> T + Send + 'static,
) -> PyResult<T> {
    let py = arguments.py();
    let on_progress = arguments.given("progress")?;
    let (sender, mut receiver) = channel();
    let relay =
        Arc::new(Relay { sender, reports_progress: on_progress.is_some(), is_cancelled: AtomicBool::new(false) });
    let workers_relay = relay.clone();
    std::thread::Builder::new().spawn(move || {
        let result = guarded(|| Ok(work(workers_relay.clone())));
        _ = workers_relay.sender.send(News::Done(result));
    })?;
    match follow(py, &mut receiver, on_progress) {
        Ok(result) => result.map_err(|bug| PyRuntimeError::new_err(bug.to_string())),
        Err(interruption) => {
            relay.is_cancelled.store(true, Ordering::Relaxed);
            py.detach(move || wait_briefly(&receiver));
            Err(interruption)
        }
    }
}

fn follow<T: Send>(py: Python, receiver: &mut Receiver<News<T>>, on_progress: Option<Bound<PyAny>>) -> PyResult<T> {
    loop {
        let waiting = &mut *receiver;
        match py.detach(move || waiting.recv_timeout(POLL)) {
            Ok(News::Done(result)) => return Ok(result),
            Ok(News::Progress(Progress { done, total, step, .. })) => {
                if let Some(on_progress) = &on_progress {
                    on_progress.call1((done, total, step))?;
                }
            }
            // The relay outlives this loop, so the channel stays open.
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {}
        }
        py.check_signals()?;
    }
}

fn wait_briefly<T>(receiver: &Receiver<News<T>>) {
    let deadline = Instant::now() + GRACE;
    while let Ok(News::Progress(_)) = receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {}
}
