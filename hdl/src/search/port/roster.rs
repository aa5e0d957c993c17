use rust_hdl::prelude::*;

use crate::parts::Lowest;
use crate::search::signals::{SearchSet, Token};

/// Knows which searches have a job, and which of those are to stop.
#[derive(LogicBlock, Default)]
pub(crate) struct Roster {
    pub clock: Signal<In, Clock>,
    /// The search that is offered a byte of a job.
    pub loading: Signal<In, SearchSet>,
    /// The one whose report ends in this cycle.
    pub reported: Signal<In, SearchSet>,
    pub abort: Signal<In, SearchSet>,
    pub idle: Signal<Out, SearchSet>,
    pub aborted: Signal<Out, SearchSet>,
    /// A job's first byte was offered a cycle ago.
    pub started: Signal<Out, Token>,

    busy: DFF<SearchSet>,
    stopping: DFF<SearchSet>,
    start: DFF<Token>,
    starting: Lowest,
}

impl Logic for Roster {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, busy, stopping, start);
        self.busy.d.next = (self.busy.q.val() | self.loading.val()) & !self.reported.val();
        self.stopping.d.next = (self.stopping.q.val() | self.abort.val()) & !self.loading.val();
        self.idle.next = !self.busy.q.val();
        self.aborted.next = self.stopping.q.val();

        self.starting.set.next = self.loading.val();
        self.start.d.next.valid = (self.loading.val() & self.idle.val()).any();
        self.start.d.next.search = self.starting.member.val();
        self.started.next = self.start.q.val();
    }
}
