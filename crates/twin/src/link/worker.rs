//! A search that can be paused in the middle of a job.
//!
//! The search is recursive, so it runs as a coroutine. Threads could not take turns often enough:
//! to keep the board's order, the searches do so every few nodes.

use cellchess_protocol::timing::Time;
use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult};

use super::STACK_BYTES;
use crate::Searcher;

/// What it ends with: the searcher, the report and its cycles.
type Ending = (Searcher, (Vec<u8>, Time));

/// It pauses with its cycles so far, and goes on with whether to abort.
struct Search(Coroutine<bool, Time, Ending>);

// SAFETY: a paused coroutine may change threads if everything on its stack is `Send`.
// This one runs only `Searcher::run_until`, which pauses with no lock held and uses no thread-local.
unsafe impl Send for Search {}

pub(super) struct Worker {
    /// How far its job has got, or when its last one ended.
    pub clock: Time,
    started: Time,
    /// A job has these while it runs.
    pub core: Option<Searcher>,
    stack: Option<DefaultStack>,
    busy: Option<(u8, Search)>,
}

impl Worker {
    pub fn new(core: Searcher) -> Self {
        let stack = DefaultStack::new(STACK_BYTES).expect("there is memory for a stack");
        Self {
            clock: 0,
            started: 0,
            core: Some(core),
            stack: Some(stack),
            busy: None,
        }
    }

    /// The tag of its job, if it has one.
    pub fn tag(&self) -> Option<u8> {
        self.busy.as_ref().map(|(tag, _)| *tag)
    }

    /// The job may take so many cycles.
    pub fn start(&mut self, time: Time, tag: u8, job: Vec<u8>, deadline: Time) {
        (self.clock, self.started) = (time, time);
        let idle = self.core.take().zip(self.stack.take());
        let (mut core, stack) = idle.expect("only an idle worker gets a job");
        let search = Coroutine::with_stack(stack, move |pause, _| {
            let report = core.run_until(&job, &mut |now| now >= deadline || pause.suspend(now));
            (core, report)
        });
        self.busy = Some((tag, Search(search)));
    }

    /// Searches on for a turn, and gives the report if the job ends in it.
    pub fn resume(&mut self, abort: bool) -> Option<Vec<u8>> {
        let (_, Search(search)) = self.busy.as_mut()?;
        let (core, (report, cycles)) = match search.resume(abort) {
            CoroutineResult::Return(ending) => ending,
            CoroutineResult::Yield(cycles) => {
                self.clock = self.started + cycles;
                return None;
            }
        };
        self.clock = self.started + cycles;
        let (_, Search(search)) = self.busy.take()?;
        (self.core, self.stack) = (Some(core), Some(search.into_stack()));
        Some(report)
    }
}
