use cellchess_protocol::Size;
use rust_hdl::prelude::*;

use super::contest::{Contender, Duel, Heat};
use super::signals::Best;
use crate::parts::{of_size, some};
use crate::search::signals::{Band, Listed, Place, SearchNumber};

/// A lone search has one, to save LUTs and block RAM.
pub(super) fn banks(size: Size) -> usize {
    if size.searches == 1 { 1 } else { 4 }
}

/// One row of a list, which has an entry from each bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Row {
    pub valid: Bit,
    pub search: SearchNumber,
    /// That of its first entry.
    pub place: Place,
    pub is_first: Bit,
    pub is_last: Bit,
    pub start: Place,
    pub end: Place,
    pub skips_quiets: Bit,
    pub blames: Bit,
}

/// Finds the best entry of some rows, at a row a cycle.
#[derive(LogicBlock, Default)]
pub(super) struct Scan {
    pub clock: Signal<In, Clock>,
    pub row: Signal<In, Row>,
    /// Two cycles later.
    pub entries: Vec<Signal<In, Listed>>,
    /// Up to three cycles after the last row's.
    pub best: Signal<Out, Best>,
    /// The search of that, a cycle sooner.
    pub next_search: Signal<Out, SearchNumber>,

    row_1: DFF<Row>,
    row_2: DFF<Row>,
    is_inside: DFF<Bits<4>>,
    /// These two are for four banks alone.
    heats: Vec<Heat>,
    row_3: Vec<DFF<Row>>,
    row_4: DFF<Row>,
    rows_best: DFF<Contender>,
    challenge: Duel,
    leader: DFF<Contender>,
    row_5: DFF<Row>,

    bank: Signal<Local, Place>,
    place: Signal<Local, Place>,
    inside_now: Signal<Local, Bits<4>>,
    mv: Signal<Local, Listed>,
    is_wanted: Signal<Local, Bit>,
    contender: Signal<Local, Contender>,
    contenders: Vec<Signal<Local, Contender>>,
}

of_size!(Scan, |size| entries: some(banks(size)), contenders: some(banks(size)), heats: some(banks(size) / 4), row_3: some(banks(size) / 4));

impl Logic for Scan {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, row_1, row_2, is_inside, row_4, rows_best, leader, row_5
        );
        self.row_1.d.next = self.row.val();
        self.row_2.d.next = self.row_1.q.val();
        self.row_4.d.next = self.row_2.q.val();
        self.row_5.d.next = self.row_4.q.val();
        self.inside_now.next = 0.into();
        for i in 0..self.entries.len() {
            self.bank.next = i.to_bits();
            self.place.next = self.row_1.q.val().place | self.bank.val();
            self.inside_now.next = self.inside_now.val().replace_bit(
                i,
                self.place.val() >= self.row_1.q.val().start
                    && self.place.val() < self.row_1.q.val().end,
            );
        }
        self.is_inside.d.next = self.inside_now.val();

        for i in 0..self.entries.len() {
            self.bank.next = i.to_bits();
            self.mv.next = self.entries[i].val();
            if self.row_2.q.val().blames {
                self.is_wanted.next = self.mv.val().band == Band::Tried;
            } else {
                self.is_wanted.next = self.mv.val().band != Band::Tried
                    && !(self.row_2.q.val().skips_quiets
                        && (self.mv.val().band == Band::Quiet
                            || self.mv.val().band == Band::Killer));
            }
            if !(self.is_wanted.val() && self.is_inside.q.val().get_bit(i)) {
                self.mv.next.band = Band::Dropped;
            }
            self.contender.next.mv = self.mv.val();
            self.contender.next.rivals = 0.into();
            self.contender.next.place = self.row_2.q.val().place | self.bank.val();
            self.contenders[i].next = self.contender.val();
        }
        self.rows_best.d.next = self.contenders[0].val();
        for i in 0..self.heats.len() {
            self.row_3[i].clock.next = self.clock.val();
            self.row_3[i].d.next = self.row_2.q.val();
            self.row_4.d.next = self.row_3[i].q.val();
            self.heats[i].clock.next = self.clock.val();
            self.heats[i].first.next = self.contenders[4 * i].val();
            self.heats[i].second.next = self.contenders[4 * i + 1].val();
            self.heats[i].third.next = self.contenders[4 * i + 2].val();
            self.heats[i].fourth.next = self.contenders[4 * i + 3].val();
            self.rows_best.d.next = self.heats[i].winner.val();
        }

        self.challenge.first.next = self.leader.q.val();
        self.challenge.second.next = self.rows_best.q.val();
        self.leader.d.next = self.challenge.winner.val();
        if self.row_4.q.val().is_first {
            self.leader.d.next = self.rows_best.q.val();
        }
        self.next_search.next = self.row_4.q.val().search;
        self.best.next.valid = self.row_5.q.val().valid && self.row_5.q.val().is_last;
        self.best.next.search = self.row_5.q.val().search;
        self.best.next.mv = self.leader.q.val().mv;
        self.best.next.place = self.leader.q.val().place;
        self.best.next.rivals = self.leader.q.val().rivals;
        self.best.next.end = self.row_5.q.val().end;
    }
}
