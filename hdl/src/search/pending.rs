use rust_hdl::prelude::*;

use super::signals::{SearchNumber, SearchSet};

/// The searches for which one unit has been asked, and has not answered.
#[derive(LogicBlock, Default)]
pub(super) struct Pending {
    pub clock: Signal<In, Clock>,
    pub is_asked: Signal<In, Bit>,
    pub asked_for: Signal<In, SearchNumber>,
    pub answers: Signal<In, Bit>,
    pub answers_for: Signal<In, SearchNumber>,
    /// A cycle later.
    pub set: Signal<Out, SearchSet>,
    /// Those of them that it does not answer now.
    pub unanswered: Signal<Out, SearchSet>,

    waiting: DFF<SearchSet>,
}

impl Logic for Pending {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, waiting);
        self.set.next = self.waiting.q.val();
        self.unanswered.next = self.waiting.q.val();
        if self.answers.val() {
            self.unanswered.next = self.waiting.q.val() & !(bits::<8>(1) << self.answers_for.val());
        }
        self.waiting.d.next = self.unanswered.val();
        if self.is_asked.val() {
            self.waiting.d.next = self.unanswered.val() | (bits::<8>(1) << self.asked_for.val());
        }
    }
}
