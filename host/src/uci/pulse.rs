//! A line every second, so that a GUI sees life while a depth takes long.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use cellchess_rules::Position;

use super::output::Output;
use crate::engine::Watch;

const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Pulse {
    pub watch: Watch,
    /// That of the last finished depth.
    pub seldepth: AtomicUsize,
}

impl Pulse {
    /// Beats until `work` is done.
    pub fn during<T>(&self, position: &Position, output: &Output, work: impl FnOnce() -> T) -> T {
        let (started, (working, done)) = (Instant::now(), channel::<()>());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    let seldepth = self.seldepth.load(Relaxed);
                    output.activity(position, &self.watch, seldepth, started.elapsed());
                }
            });
            let result = work();
            drop(working);
            result
        })
    }
}
