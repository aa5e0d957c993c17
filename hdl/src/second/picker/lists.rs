use rust_hdl::prelude::*;

use super::scan::{BANKS, Row, Scan};
use super::signals::{Best, PickRequest, Picking, Scored};
use crate::parts::BlockRam;
use crate::second::mailbox::Mailbox;
use crate::second::scheduler::Scheduler;
use crate::second::signals::{Listed, Place, SearchNumber, Token};

/// Keeps each search's lists, those of all its plies on one stack, and finds the best move of the
/// topmost. Entries lie in four banks by turns, so that a scan reads four in a cycle.
#[derive(LogicBlock, Default)]
pub(super) struct Lists {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, PickRequest>,
    pub scored: Signal<In, Scored>,
    pub best: Signal<Out, Best>,
    pub next_search: Signal<Out, SearchNumber>,

    requests: Mailbox<Picking>,
    /// By search.
    ends: Vec<DFF<Place>>,
    appended: DFF<Scored>,
    appended_place: DFF<Place>,
    banks: [BlockRam<Listed, 11>; BANKS],
    scheduler: Scheduler<2>,
    /// The request that returns its last move, before its scan.
    returning: DFF<Token>,
    row: DFF<Row>,
    scan: Scan,

    picking: Signal<Local, Picking>,
    list_end: Signal<Local, Place>,
    place: Signal<Local, Place>,
    search: Signal<Local, SearchNumber>,
    mv: Signal<Local, Listed>,
    writes: Signal<Local, Bit>,
    begins: Signal<Local, Bit>,
    next_place: Signal<Local, Place>,
    scanned: Signal<Local, Row>,
}

impl Lists {
    pub fn new(searches: usize) -> Self {
        Self {
            ends: (0..searches).map(|_| DFF::default()).collect(),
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
        dff_setup!(self, clock, returning, row);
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
            if self.request.val().valid && self.request.val().search.index() == i {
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
        self.scheduler.wakes[0].next = self.request.val().valid && !self.request.val().awaits_list;
        self.scheduler.searches[0].next = self.request.val().search;
        self.scheduler.wakes[1].next = self.scored.val().is_last;
        self.scheduler.searches[1].next = self.scored.val().search;
        self.scheduler.held.next = 0.into();
        if self.scheduler.turn.val().valid || self.returning.q.val().valid {
            self.scheduler.held.next = 0xff.into();
        }
        self.picking.next = self.requests.kept.val();
        self.scanned.next = self.row.q.val();
        self.next_place.next = self.row.q.val().place + 4;
        self.scanned.next.is_last = self.next_place.val() >= self.row.q.val().end;
        self.begins.next = self.returning.q.val().valid
            && !(self.picking.val().returns && self.appended.q.val().is_move)
            && (!self.row.q.val().valid || self.scanned.val().is_last);
        self.requests.reader.next = self.returning.q.val().search;
        if self.scheduler.turn.val().valid {
            self.requests.reader.next = self.scheduler.turn.val().search;
            self.returning.d.next = self.scheduler.turn.val();
        } else if self.begins.val() {
            self.returning.d.next.valid = false;
        }

        // Write. The scorer cannot wait, so a returned move does.
        self.writes.next = self.returning.q.val().valid && self.picking.val().returns;
        self.search.next = self.returning.q.val().search;
        self.place.next = self.picking.val().place;
        self.mv.next = self.picking.val().returned;
        if self.appended.q.val().is_move {
            self.writes.next = true;
            self.search.next = self.appended.q.val().search;
            self.place.next = self.appended_place.q.val();
            self.mv.next = self.appended.q.val().mv;
        }

        // Scan.
        self.row.d.next.valid = self.row.q.val().valid && !self.scanned.val().is_last;
        self.row.d.next.place = self.next_place.val();
        self.row.d.next.is_first = false;
        if !self.row.q.val().valid || self.scanned.val().is_last {
            self.row.d.next.valid = self.begins.val();
            self.row.d.next.search = self.returning.q.val().search;
            self.row.d.next.place = self.picking.val().start & 0x7fc;
            self.row.d.next.is_first = true;
            self.row.d.next.start = self.picking.val().start;
            self.row.d.next.end = self.list_end.val();
            self.row.d.next.skips_quiets = self.picking.val().skips_quiets;
            self.row.d.next.blames = self.picking.val().blames;
        }
        self.next_place.next = self.row.q.val().place;
        for i in 0..BANKS {
            self.banks[i].clock.next = self.clock.val();
            self.banks[i].write_enable.next =
                self.writes.val() && self.place.val().get_bits::<2>(0).index() == i;
            self.banks[i].write_address.next = (bit_cast::<11, 3>(self.search.val()) << 8)
                | bit_cast::<11, 8>(self.place.val().get_bits::<8>(2));
            self.banks[i].write_data.next = self.mv.val();
            self.banks[i].read_address.next = (bit_cast::<11, 3>(self.row.q.val().search) << 8)
                | bit_cast::<11, 8>(self.next_place.val().get_bits::<8>(2));
            self.scan.entries[i].next = self.banks[i].read_data.val();
        }
        self.scan.row.next = self.scanned.val();
        self.best.next = self.scan.best.val();
        self.next_search.next = self.scan.next_search.val();
    }
}
