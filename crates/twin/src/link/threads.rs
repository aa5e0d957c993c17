//! Cores that run side by side, each job on a thread of its own.
//!
//! It is for a search that is given wall time, which could not repeat anyway. The board's clock has
//! no part in it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use cellchess_protocol::wire::TAGS;

use super::STACK_BYTES;
use crate::Searcher;

/// The caller has its own clock to watch.
const LONGEST_WAIT: Duration = Duration::from_millis(1);

/// A job that has ended, and the core that it borrowed.
pub(super) struct Ending {
    pub tag: u8,
    pub report: Vec<u8>,
    pub core: Searcher,
}

pub(super) struct Threads {
    /// By tag.
    aborts: [Arc<AtomicBool>; TAGS],
    running: usize,
    sender: mpsc::Sender<thread::Result<Ending>>,
    /// The lock only keeps the twin `Sync`.
    endings: Mutex<mpsc::Receiver<thread::Result<Ending>>>,
}

impl Threads {
    pub fn new() -> Self {
        let (sender, endings) = mpsc::channel();
        Self {
            aborts: Default::default(),
            running: 0,
            sender,
            endings: endings.into(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.running > 0
    }

    /// Says whether the job with this tag, running or yet to start, is to be cut short.
    pub fn set_abort(&self, tag: u8, aborts: bool) {
        self.aborts[usize::from(tag)].store(aborts, Relaxed);
    }

    pub fn abort_all(&self) {
        (0..TAGS as u8).for_each(|tag| self.set_abort(tag, true));
    }

    pub fn start(&mut self, mut core: Searcher, tag: u8, job: Vec<u8>) {
        let (abort, sender) = (self.aborts[usize::from(tag)].clone(), self.sender.clone());
        let search = AssertUnwindSafe(move || {
            let (report, _) = core.run_until(&job, &mut |_| abort.load(Relaxed));
            Ending { tag, report, core }
        });
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let spawned = builder.spawn(move || sender.send(catch_unwind(search)).is_ok());
        spawned.expect("the system has a thread to spare");
        self.running += 1;
    }

    /// The next job to end, if one does within a moment.
    pub fn next_ending(&mut self) -> Option<Ending> {
        let ending = self
            .endings
            .get_mut()
            .ok()?
            .recv_timeout(LONGEST_WAIT)
            .ok()?;
        self.running -= 1;
        Some(ending.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.abort_all();
    }
}
