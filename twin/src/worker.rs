//! A twin core that can be paused in the middle of a job.
//!
//! The search is recursive, so it runs as a coroutine. A thread would do too, but a
//! job is only a few hundred microseconds, and on a busy machine waking a thread
//! can take longer than that.

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::Report;
use cellchess_protocol::timing::Time;
use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult};

use super::core::TwinCore;

const STACK_BYTES: usize = 8 << 20;

/// Resumed with whether to abort, it pauses with its cycles so far. It ends by giving back the
/// core, with the report.
struct Search(Coroutine<bool, u32, (Box<TwinCore>, Vec<u8>)>);

// SAFETY: a paused coroutine may change threads if everything on its stack is `Send`.
// This one runs only `TwinCore::run`, which holds plain data and uses no thread-local.
unsafe impl Send for Search {}

pub(super) struct Worker {
    /// How far its job has got, or when its last one ended.
    pub clock: Time,
    started: Time,
    idle: Option<(Box<TwinCore>, DefaultStack)>,
    busy: Option<(u8, Search)>,
}

impl Worker {
    pub fn new(evaluator: Evaluator) -> Self {
        let stack = DefaultStack::new(STACK_BYTES).expect("there is memory for a stack");
        Self {
            clock: 0,
            started: 0,
            idle: Some((Box::new(TwinCore::new(evaluator)), stack)),
            busy: None,
        }
    }

    /// The core, unless it has a job.
    pub fn idle_core(&mut self) -> Option<&mut TwinCore> {
        self.idle.as_mut().map(|(core, _)| core.as_mut())
    }

    /// The tag of its job, if it has one.
    pub fn tag(&self) -> Option<u8> {
        self.busy.as_ref().map(|(tag, _)| *tag)
    }

    pub fn start(&mut self, time: Time, tag: u8, job: Vec<u8>) {
        (self.clock, self.started) = (time, time);
        let (mut core, stack) = self.idle.take().expect("only an idle worker gets a job");
        let search = Coroutine::with_stack(stack, move |pause, _| {
            let report = core.run(&job, &mut |cycles| pause.suspend(cycles));
            (core, report)
        });
        self.busy = Some((tag, Search(search)));
    }

    /// Searches a few hundred nodes, and gives the report if that ends the job.
    pub fn resume(&mut self, abort: bool) -> Option<Vec<u8>> {
        let (_, Search(search)) = self.busy.as_mut()?;
        let (core, report) = match search.resume(abort) {
            CoroutineResult::Return(ending) => ending,
            CoroutineResult::Yield(cycles) => {
                self.clock = self.started + Time::from(cycles);
                return None;
            }
        };
        let cycles = Report::decode(&report).map_or(0, |report| report.cycles);
        self.clock = self.started + Time::from(cycles);
        let (_, Search(search)) = self.busy.take()?;
        self.idle = Some((core, search.into_stack()));
        Some(report)
    }
}
