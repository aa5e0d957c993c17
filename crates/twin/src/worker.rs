//! A twin core that can be paused in the middle of a job.
//!
//! The search is recursive, so it runs as a coroutine. Threads could not take turns often enough:
//! to keep the board's order, the cores do so at every request to the shared table.

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::Report;
use cellchess_protocol::timing::Time;
use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::core::{STACK_BYTES, Surroundings, TwinCore};
use super::shared_table::{Answer, Request, SharedTable};

/// Why a search pauses: its cycles so far, and what it asks of the shared table, if anything.
type Question = (u32, Option<Request>);
/// What it goes on with: whether to abort, and the table's answer.
type News = (bool, Answer);

/// It ends by giving back the core, with the report.
struct Search(Coroutine<News, Question, (Box<TwinCore>, Vec<u8>)>);

struct Pauses<'a>(&'a Yielder<News, Question>);

impl Surroundings for Pauses<'_> {
    fn aborts(&mut self, cycle: u32) -> bool {
        self.0.suspend((cycle, None)).0
    }

    fn access(&mut self, cycle: u32, request: Request) -> Answer {
        self.0.suspend((cycle, Some(request))).1
    }
}

// SAFETY: a paused coroutine may change threads if everything on its stack is `Send`.
// This one runs only `TwinCore::run_in`, which holds plain data and uses no thread-local.
unsafe impl Send for Search {}

pub(super) struct Worker {
    /// How far its job has got, or when its last one ended.
    pub clock: Time,
    started: Time,
    /// A job has these while it runs.
    pub core: Option<Box<TwinCore>>,
    stack: Option<DefaultStack>,
    busy: Option<(u8, Search)>,
    request: Option<Request>,
}

impl Worker {
    pub fn new(evaluator: Evaluator) -> Self {
        let stack = DefaultStack::new(STACK_BYTES).expect("there is memory for a stack");
        Self {
            clock: 0,
            started: 0,
            core: Some(Box::new(TwinCore::new(evaluator))),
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
    pub fn start(&mut self, time: Time, tag: u8, job: Vec<u8>, deadline: u32) {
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
        let (core, report) = loop {
            let answer = self.request.take().map(|it| table.serve(self.clock, it));
            match search.resume((abort, answer.unwrap_or_default())) {
                CoroutineResult::Return(ending) => break ending,
                CoroutineResult::Yield((cycles, request)) => {
                    (self.clock, self.request) = (self.started + Time::from(cycles), request);
                    if request.is_none() || self.clock > until {
                        return None;
                    }
                }
            }
        };
        let cycles = Report::decode(&report).map_or(0, |report| report.cycles);
        self.clock = self.started + Time::from(cycles);
        let (_, Search(search)) = self.busy.take()?;
        (self.core, self.stack) = (Some(core), Some(search.into_stack()));
        Some(report)
    }
}
