//! The bar that shows how far long work has come.

use std::fs::File;
use std::io::Read;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
pub struct Progress {
    bar: ProgressBar,
    /// A bar would wipe what a person is typing.
    pub is_wanted: bool,
}

impl Progress {
    /// For a file of so many bytes, or for work of unknown length.
    pub fn new(bytes: Option<u64>) -> Self {
        let template = match bytes {
            Some(_) => "[{bar:30}] {percent}% {elapsed}  {msg}",
            None => "{spinner} {elapsed}  {msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::hidden().with_style(style.progress_chars("=> "));
        bar.set_length(bytes.unwrap_or(0));
        Self {
            bar,
            is_wanted: true,
        }
    }

    /// Moves the bar on as `file` is read.
    pub fn following(&self, file: File) -> impl Read + Send + use<> {
        self.bar.wrap_read(file)
    }

    /// Shows it, once the device has had its say.
    pub fn start(&self) {
        if self.is_wanted {
            self.bar
                .set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(250));
        }
    }

    pub fn tell(&self, message: String) {
        self.bar.set_message(message);
    }

    /// Keeps the bar out of the way of what `print` prints.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
