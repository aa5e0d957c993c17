use rust_hdl::prelude::*;

use crate::parts::Lowest;
use crate::second::signals::{SearchSet, Token};

const UNITS: usize = 4;

/// Gives a turn to one search a cycle, of those whose answer has come.
#[derive(LogicBlock, Default)]
pub(super) struct Scheduler {
    pub clock: Signal<In, Clock>,
    pub answered: [Signal<In, Bit>; UNITS],
    pub searches: [Signal<In, Bits<3>>; UNITS],
    pub turn: Signal<Out, Token>,

    ready: DFF<SearchSet>,
    chosen: DFF<Token>,
    lowest: Lowest,

    woken: Signal<Local, SearchSet>,
}

impl Logic for Scheduler {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, ready, chosen);
        self.woken.next = 0.into();
        for i in 0..UNITS {
            if self.answered[i].val() {
                self.woken.next = self.woken.val() | (bits::<8>(1) << self.searches[i].val());
            }
        }
        // No search starves, since each is away for longer than it takes to serve the other seven.
        self.lowest.set.next = self.ready.q.val();
        self.ready.d.next = self.lowest.rest.val() | self.woken.val();
        self.chosen.d.next.valid = self.ready.q.val().any();
        self.chosen.d.next.search = self.lowest.member.val();
        self.turn.next = self.chosen.q.val();
    }
}
