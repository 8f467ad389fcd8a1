//! The line on standard error that shows how slow work is going.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressDrawTarget, ProgressStyle};
use mice_core::Stats;
use mice_core::wording::counted;

const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// A progress line that stays hidden during quick work.
#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    /// Whether standard error is a terminal.
    can_show: bool,
}

impl Progress {
    pub fn new(len: Option<u64>, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(len, ProgressDrawTarget::hidden());
        Self { bar: bar.with_style(style), can_show: io::stderr().is_terminal() }
    }

    pub fn update(&self, change: impl FnOnce(&ProgressBar)) {
        if self.can_show && self.bar.elapsed() >= PROGRESS_DELAY {
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            change(&self.bar);
        }
    }

    /// Hides the line until more work has been slow.
    pub fn clear(&self) {
        if !self.bar.is_hidden() {
            self.bar.finish_and_clear();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        self.bar.reset();
    }

    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.bar.is_hidden() { write() } else { self.bar.suspend(write) }
    }
}

/// What a search has done so far.
pub fn progress_line(stats: &Stats) -> String {
    let bound = match (stats.bound.map(f64::floor), stats.best.map(f64::ceil)) {
        (lower, Some(best)) => format!(" between {} and {best},", lower.unwrap_or(0.0)),
        (Some(lower), None) => format!(" at least {lower},"),
        (None, None) => String::new(),
    };
    let states = counted(stats.states, "state");
    format!("{}:{bound} {states}, {}", stats.strategy, HumanBytes(stats.memory))
}
