//! A twin core that can be paused in the middle of a job.
//!
//! The search is recursive, so it runs as a coroutine. Threads could not take turns often enough:
//! to keep the board's order, the cores do so at every request to the shared table.

use cellchess_protocol::timing::Time;
use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::core::{Core, STACK_BYTES, Surroundings};
use super::shared_table::{Answer, Request, SharedTable};

/// Why a search pauses: its cycles so far, and what it asks of the shared table, if anything.
type Question = (Time, Option<Request>);
/// What it goes on with: whether to abort, and the table's answer.
type News = (bool, Answer);

/// What it ends with: the core, the report and its cycles.
type Ending = (Box<dyn Core>, (Vec<u8>, Time));

struct Search(Coroutine<News, Question, Ending>);

struct Pauses<'a>(&'a Yielder<News, Question>);

impl Surroundings for Pauses<'_> {
    fn aborts(&mut self, cycle: Time) -> bool {
        self.0.suspend((cycle, None)).0
    }

    fn access(&mut self, cycle: u32, request: Request) -> Answer {
        self.0.suspend((cycle.into(), Some(request))).1
    }
}

// SAFETY: a paused coroutine may change threads if everything on its stack is `Send`.
// This one runs only `Core::run_in`, which pauses with no lock held and uses no thread-local.
unsafe impl Send for Search {}

pub(super) struct Worker {
    /// How far its job has got, or when its last one ended.
    pub clock: Time,
    started: Time,
    /// A job has these while it runs.
    pub core: Option<Box<dyn Core>>,
    stack: Option<DefaultStack>,
    busy: Option<(u8, Search)>,
    request: Option<Request>,
}

impl Worker {
    pub fn new(core: Box<dyn Core>) -> Self {
        let stack = DefaultStack::new(STACK_BYTES).expect("there is memory for a stack");
        Self {
            clock: 0,
            started: 0,
            core: Some(core),
            stack: Some(stack),
            busy: None,
            request: None,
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
            let report = core.run_in(&mut Pauses(pause), &job, deadline);
            (core, report)
        });
        self.busy = Some((tag, Search(search)));
    }

    /// Searches on until its clock has passed `until`, and gives the report if the job ends first.
    pub fn resume(&mut self, table: &mut SharedTable, abort: bool, until: Time) -> Option<Vec<u8>> {
        let (_, Search(search)) = self.busy.as_mut()?;
        let (core, (report, cycles)) = loop {
            let answer = self.request.take().map(|it| table.serve(self.clock, it));
            match search.resume((abort, answer.unwrap_or_default())) {
                CoroutineResult::Return(ending) => break ending,
                CoroutineResult::Yield((cycles, request)) => {
                    (self.clock, self.request) = (self.started + cycles, request);
                    if request.is_none() || self.clock > until {
                        return None;
                    }
                }
            }
        };
        self.clock = self.started + cycles;
        let (_, Search(search)) = self.busy.take()?;
        (self.core, self.stack) = (Some(core), Some(search.into_stack()));
        Some(report)
    }
}
