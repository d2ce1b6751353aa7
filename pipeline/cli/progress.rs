//! Shows progress as a bar on a terminal, and if asked as a plain line for each step that ran or was downloaded.

use std::sync::Once;
use std::time::Duration;

use assetbuild_model::{Event, Progress, StepStatus};
use indicatif::{ProgressBar, ProgressStyle};

use crate::printer::say;

const TICK: Duration = Duration::from_millis(250);

struct ProgressDisplay {
    bar: ProgressBar,
    /// The bar appears with the first steps that are planned, as many commands have none.
    appearance: Once,
    lists_steps: bool,
}

/// Runs a command with a display of its progress, which is gone by the time that the answer is printed.
pub fn with_progress<T>(command: impl FnOnce(&dyn Progress) -> T) -> T {
    display(command, false)
}

/// The same, and with a line for each step.
pub fn with_steps<T>(command: impl FnOnce(&dyn Progress) -> T) -> T {
    display(command, true)
}

fn display<T>(command: impl FnOnce(&dyn Progress) -> T, lists_steps: bool) -> T {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {elapsed} {wide_msg}");
    let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let display = ProgressDisplay { bar, appearance: Once::new(), lists_steps };
    let answer = command(&display);
    display.bar.finish_and_clear();
    answer
}

impl Progress for ProgressDisplay {
    fn report(&self, event: Event) {
        let bar = &self.bar;
        match event {
            Event::Planned(steps) => {
                bar.inc_length(steps as u64);
                if !bar.is_hidden() {
                    self.appearance.call_once(|| bar.enable_steady_tick(TICK));
                }
            }
            Event::StepStarted { stage, subject } => bar.set_message(format!("{stage} {subject}")),
            Event::StepFinished { stage, subject, status } => {
                bar.inc(1);
                if self.lists_steps && status != StepStatus::Cached {
                    let how = if status == StepStatus::Downloaded { " (downloaded)" } else { "" };
                    let line =
                        format!("[{}/{}] {stage} {subject}{how}", bar.position(), bar.length().unwrap_or_default());
                    bar.suspend(|| say(&line));
                }
            }
            Event::SceneWritten => bar.inc(1),
            Event::InstallingEngines(folder) => say(&format!("Installing the engines into {}", folder.display())),
            Event::WaitingForBuilds => say("Waiting for running builds to end"),
        }
    }
}
