//! Shows what the tools are doing: a line a step, and on a terminal their latest words.

use std::io::{Write, stderr};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Writes to standard error.
pub struct Progress(ProgressBar);

impl Progress {
    /// Starts the spinner, which goes when this is dropped.
    pub fn start() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}");
        let bar = ProgressBar::new_spinner()
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(200));
        Self(bar)
    }

    /// A line that stays.
    pub(crate) fn step(&self, text: &str) {
        self.0.set_message("");
        // With standard error gone, the build is still worth finishing.
        let _ = self.0.suspend(|| writeln!(stderr(), "{text}"));
    }

    /// A line that the next one replaces.
    pub(crate) fn detail(&self, text: &str) {
        self.0.set_message(text.replace(char::is_control, " "));
    }
}
