use cellchess_protocol::Size;
use rust_hdl::prelude::*;

use super::signals::{SearchNumber, SearchSet, Token};
use crate::parts::{Lowest, OfSize, Row, Setting};

/// Gives a turn to one search a cycle, of those that any of so many `UNITS` has woken.
#[derive(LogicBlock, Default)]
pub(super) struct Scheduler<const UNITS: usize> {
    pub clock: Signal<In, Clock>,
    /// This one may have its turn in the next cycle, and the others in the one after.
    pub prompt: Signal<In, Token>,
    pub wakes: Row<Signal<In, Bit>, UNITS>,
    pub searches: Row<Signal<In, SearchNumber>, UNITS>,
    /// These must wait, awake or not.
    pub held: Signal<In, SearchSet>,
    pub turn: Signal<Out, Token>,

    awake: DFF<SearchSet>,
    chosen: DFF<Token>,
    lowest: Lowest,

    woken: Signal<Local, SearchSet>,
    waiting: Signal<Local, SearchSet>,
    ready: Signal<Local, SearchSet>,
    /// With it, synthesis drops all logic for the searches that a fabric lacks.
    present: Setting<SearchSet>,
}

impl<const UNITS: usize> OfSize for Scheduler<UNITS> {
    fn of(size: Size) -> Self {
        Self {
            present: bits((1 << size.searches) - 1).into(),
            ..Self::default()
        }
    }
}

impl<const UNITS: usize> Logic for Scheduler<UNITS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, awake, chosen);
        self.woken.next = 0.into();
        for i in 0..UNITS {
            if self.wakes[i].val() {
                self.woken.next = self.woken.val() | (bits::<8>(1) << self.searches[i].val());
            }
        }
        self.waiting.next = self.awake.q.val();
        if self.prompt.val().valid {
            self.waiting.next = self.awake.q.val() | (bits::<8>(1) << self.prompt.val().search);
        }
        // The lowest goes first. None starves, since each search is soon away at a unit.
        self.ready.next = self.waiting.val() & !self.held.val() & self.present.val();
        self.lowest.set.next = self.ready.val();
        self.awake.d.next =
            self.lowest.rest.val() | (self.waiting.val() & self.held.val()) | self.woken.val();
        self.chosen.d.next.valid = self.ready.val().any();
        self.chosen.d.next.search = self.lowest.member.val();
        self.turn.next = self.chosen.q.val();
    }
}
