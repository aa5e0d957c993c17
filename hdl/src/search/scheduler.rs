use cellchess_protocol::Size;
use rust_hdl::prelude::*;

use super::signals::{SearchNumber, SearchSet, Token};
use crate::parts::{Lowest, OfSize, Row, Setting};

/// Gives a turn to one search a cycle, of those that any of so many `UNITS` has woken.
#[derive(LogicBlock, Default)]
pub(super) struct Scheduler<const UNITS: usize> {
    pub clock: Signal<In, Clock>,
    pub wakes: Row<Signal<In, Bit>, UNITS>,
    pub searches: Row<Signal<In, SearchNumber>, UNITS>,
    /// These must wait, awake or not.
    pub held: Signal<In, SearchSet>,
    /// Two cycles after a search is woken, at the soonest.
    pub turn: Signal<Out, Token>,

    awake: DFF<SearchSet>,
    chosen: DFF<Token>,
    lowest: Lowest,

    woken: Signal<Local, SearchSet>,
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
        // The lowest goes first. None starves, since a search that has had its turn is long away.
        self.ready.next = self.awake.q.val() & !self.held.val() & self.present.val();
        self.lowest.set.next = self.ready.val();
        self.awake.d.next =
            self.lowest.rest.val() | (self.awake.q.val() & self.held.val()) | self.woken.val();
        self.chosen.d.next.valid = self.ready.val().any();
        self.chosen.d.next.search = self.lowest.member.val();
        self.turn.next = self.chosen.q.val();
    }
}
