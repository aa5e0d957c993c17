use cellchess_protocol::Size;
use cellchess_protocol::search::LIST_ENTRIES;
use rust_hdl::prelude::*;

use super::scan::{Row, Scan, banks};
use super::signals::{Best, PickRequest, Picking, Scored};
use crate::parts::{Delay, OfSize, ScaledRam, Setting, some};
use crate::search::mailbox::Mailbox;
use crate::search::scheduler::Scheduler;
use crate::search::signals::{Listed, Place, SearchNumber, SearchSet, Token};

/// Keeps each search's lists, those of all its plies on one stack, and finds the best move of the
/// topmost. Entries lie in the [`banks`] by turns, and a scan reads one from each in a cycle.
#[derive(LogicBlock, Default)]
pub(super) struct Lists {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, PickRequest>,
    /// Six cycles before the end of its list is scored.
    pub listed: Signal<In, Token>,
    pub scored: Signal<In, Scored>,
    pub best: Signal<Out, Best>,
    pub next_search: Signal<Out, SearchNumber>,

    requests: Mailbox<Picking>,
    /// By search.
    ends: Vec<DFF<Place>>,
    appended: DFF<Scored>,
    appended_place: DFF<Place>,
    banks: Vec<ScaledRam<Listed, 9, 10, 11>>,
    are_early: DFF<SearchSet>,
    /// A scan that is scheduled now reads that end just after it is written.
    ending: Delay<Token, 4>,
    scheduler: Scheduler<1>,
    /// The request that returns its last move, before its scan.
    returning: DFF<Token>,
    row: DFF<Row>,
    scan: Scan,

    picking: Signal<Local, Picking>,
    list_end: Signal<Local, Place>,
    place: Signal<Local, Place>,
    search: Signal<Local, SearchNumber>,
    begins: Signal<Local, Bit>,
    next_place: Signal<Local, Place>,
    scanned: Signal<Local, Row>,
    /// The entries of a row, and the bits that number them.
    row_length: Setting<Place>,
    bank_bits: Setting<Bits<2>>,
    bank_mask: Signal<Local, Place>,
    appended_bank: Signal<Local, Place>,
    returned_bank: Signal<Local, Place>,
    is_bank_taken: Signal<Local, Bit>,
    write_address: Signal<Local, Bits<13>>,
    read_address: Signal<Local, Bits<13>>,
}

impl OfSize for Lists {
    fn of(size: Size) -> Self {
        let rows = size.searches * LIST_ENTRIES / banks(size);
        Self {
            requests: Mailbox::of(size),
            ends: some(size.searches),
            banks: (0..banks(size))
                .map(|_| ScaledRam::with_bits(clog2(rows)))
                .collect(),
            scheduler: Scheduler::of(size),
            scan: Scan::of(size),
            row_length: banks(size).to_bits().into(),
            bank_bits: clog2(banks(size)).to_bits().into(),
            ..Self::default()
        }
    }
}

impl Logic for Lists {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            requests,
            appended,
            appended_place,
            scheduler,
            scan
        );
        clock!(self, clock, ending);
        dff_setup!(self, clock, are_early, returning, row);
        self.requests.valid.next = self.request.val().valid;
        self.requests.search.next = self.request.val().search;
        self.requests.word.next = self.request.val().picking;

        // Append. A move that finds the stack full is lost.
        self.picking.next = self.request.val().picking;
        self.place.next = 0.into();
        self.list_end.next = 0.into();
        for i in 0..self.ends.len() {
            self.ends[i].clock.next = self.clock.val();
            self.ends[i].d.next = self.ends[i].q.val();
            if self.scored.val().search.index() == i {
                self.place.next = self.ends[i].q.val();
                if self.scored.val().is_move && !self.ends[i].q.val().get_bit(10) {
                    self.ends[i].d.next = self.ends[i].q.val() + 1;
                }
            }
            if self.request.val().valid
                && self.request.val().search.index() == i
                && !self.picking.val().keeps_list
            {
                self.ends[i].d.next = self.picking.val().end;
            }
            if self.returning.q.val().search.index() == i {
                self.list_end.next = self.ends[i].q.val();
            }
        }
        self.appended.d.next = self.scored.val();
        self.appended.d.next.is_move = self.scored.val().is_move && !self.place.val().get_bit(10);
        self.appended_place.d.next = self.place.val();

        // Take the next request, while the last is being scanned.
        if self.request.val().valid {
            self.are_early.d.next = self.are_early.q.val().replace_bit(
                self.request.val().search.index(),
                self.request.val().is_early,
            );
        }
        self.ending.inlet.next = self.listed.val();
        self.scheduler.prompt.next.valid =
            self.request.val().valid && !self.request.val().awaits_list;
        self.scheduler.prompt.next.search = self.request.val().search;
        self.scheduler.wakes[0].next = self.ending.outlet.val().valid
            && !self
                .are_early
                .q
                .val()
                .get_bit(self.ending.outlet.val().search.index());
        self.scheduler.searches[0].next = self.ending.outlet.val().search;
        self.scheduler.held.next = 0.into();
        if self.scheduler.turn.val().valid || self.returning.q.val().valid {
            self.scheduler.held.next = 0xff.into();
        }
        self.picking.next = self.requests.kept.val();
        self.scanned.next = self.row.q.val();
        self.next_place.next = self.row.q.val().place + self.row_length.val();
        self.scanned.next.is_last = self.next_place.val() >= self.row.q.val().end;
        self.bank_mask.next = self.row_length.val() - 1;
        self.appended_bank.next = self.appended_place.q.val() & self.bank_mask.val();
        self.returned_bank.next = self.picking.val().place & self.bank_mask.val();
        self.is_bank_taken.next =
            self.appended.q.val().is_move && self.appended_bank.val() == self.returned_bank.val();
        self.begins.next = self.returning.q.val().valid
            && !(self.picking.val().returns && self.is_bank_taken.val())
            && (!self.row.q.val().valid || self.scanned.val().is_last);
        self.requests.reader.next = self.returning.q.val().search;
        if self.scheduler.turn.val().valid {
            self.requests.reader.next = self.scheduler.turn.val().search;
            self.returning.d.next = self.scheduler.turn.val();
        } else if self.begins.val() {
            self.returning.d.next.valid = false;
        }

        // Write. The scorer cannot wait, so a move that returns to the same bank does.
        for i in 0..self.banks.len() {
            self.banks[i].write_enable.next = self.returning.q.val().valid
                && self.picking.val().returns
                && self.returned_bank.val().index() == i;
            self.banks[i].write_data.next = self.picking.val().returned;
            self.search.next = self.returning.q.val().search;
            self.place.next = self.picking.val().place;
            if self.appended.q.val().is_move && self.appended_bank.val().index() == i {
                self.banks[i].write_enable.next = true;
                self.banks[i].write_data.next = self.appended.q.val().mv;
                self.search.next = self.appended.q.val().search;
                self.place.next = self.appended_place.q.val();
            }
            self.write_address.next = ((bit_cast::<13, 3>(self.search.val()) << 10)
                | bit_cast::<13, 10>(self.place.val().get_bits::<10>(0)))
                >> self.bank_bits.val();
            self.banks[i].write_address.next = self.write_address.val().get_bits::<11>(0);
        }

        // Scan.
        self.row.d.next.valid = self.row.q.val().valid && !self.scanned.val().is_last;
        self.row.d.next.place = self.next_place.val();
        self.row.d.next.is_first = false;
        if !self.row.q.val().valid || self.scanned.val().is_last {
            self.row.d.next.valid = self.begins.val();
            self.row.d.next.search = self.returning.q.val().search;
            self.row.d.next.place = self.picking.val().start & !self.bank_mask.val();
            self.row.d.next.is_first = true;
            self.row.d.next.start = self.picking.val().start;
            self.row.d.next.end = self.list_end.val();
            self.row.d.next.skips_quiets = self.picking.val().skips_quiets;
            self.row.d.next.blames = self.picking.val().blames;
        }
        self.next_place.next = self.row.q.val().place;
        self.read_address.next = ((bit_cast::<13, 3>(self.row.q.val().search) << 10)
            | bit_cast::<13, 10>(self.next_place.val().get_bits::<10>(0)))
            >> self.bank_bits.val();
        for i in 0..self.banks.len() {
            self.banks[i].clock.next = self.clock.val();
            self.banks[i].read_address.next = self.read_address.val().get_bits::<11>(0);
            self.scan.entries[i].next = self.banks[i].read_data.val();
        }
        self.scan.row.next = self.scanned.val();
        self.best.next = self.scan.best.val();
        self.next_search.next = self.scan.next_search.val();
    }
}
