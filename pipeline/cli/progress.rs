//! A bar on a terminal, and elsewhere a plain line for each step that ran or was downloaded.

use std::io::Write;

use assetbuild_stages::{Progress, Stage, Status, Step};
use indicatif::{ProgressBar, ProgressStyle};

pub struct Display(ProgressBar);

impl Display {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {elapsed} {wide_msg}");
        let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        if !bar.is_hidden() {
            bar.enable_steady_tick(std::time::Duration::from_millis(250));
        }
        Self(bar)
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

impl Progress for Display {
    fn planned(&self, steps: usize) {
        self.0.inc_length(steps as u64);
    }

    fn started(&self, stage: Stage, subject: &str) {
        self.0.set_message(format!("{} {subject}", stage.name()));
    }

    fn advanced(&self) {
        self.0.inc(1);
    }

    fn finished(&self, step: &Step) {
        self.0.inc(1);
        if self.0.is_hidden() && step.status != Status::Cached {
            let (done, all) = (self.0.position(), self.0.length().unwrap_or_default());
            let how = if step.status == Status::Downloaded { " (downloaded)" } else { "" };
            _ = writeln!(std::io::stderr(), "[{done}/{all}] {} {}{how}", step.stage.name(), step.subject);
        }
    }
}
