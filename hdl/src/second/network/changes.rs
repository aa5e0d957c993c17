use cellchess_protocol::geometry::FILE_A;
use rust_hdl::prelude::*;

use super::signals::{Batch, Shape, Ticket};
use crate::array::SquareSet;
use crate::parts::{Fifo, Fixed, Source};
use crate::second::array::{Board, Occupancy, Stored};
use crate::second::mailbox::Mailbox;
use crate::second::signals::{EvaluateRequest, SearchSet};

/// What a search's accumulators stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Scored {
    board: Board,
    flips_files: Bits<2>,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Phase {
    Read,
    Compare,
    TakeAway,
    Add,
}

/// Finds the men that have gone since a search's last score, and those that have come.
///
/// If a royal has crossed the middle, every row of its side's view is another, so all are added afresh.
#[derive(LogicBlock, Default)]
pub(super) struct Changes {
    pub clock: Signal<In, Clock>,
    pub shape: Signal<In, Shape>,
    /// A weight may have changed.
    pub forgets: Signal<In, Bit>,
    pub stored: Signal<In, Stored>,
    pub request: Signal<In, EvaluateRequest>,
    pub batches: Source<Batch>,
    pub men: Signal<Out, SquareSet>,
    /// The batch is an evaluation's last.
    pub closes: Signal<Out, Bit>,

    requests: Fifo<EvaluateRequest>,
    latest: Mailbox<Stored>,
    scored: Mailbox<Scored>,
    /// The searches that have had a score since then.
    known: DFF<SearchSet>,
    phase: DFF<Phase>,
    differing: DFF<SquareSet>,
    flips_files: DFF<Bits<2>>,
    was_known: DFF<Bit>,
    refreshes: DFF<Bit>,
    old_men: Occupancy,
    new_men: Occupancy,

    asked: Signal<Local, EvaluateRequest>,
    ticket: Signal<Local, Ticket>,
    old: Signal<Local, Board>,
    current: Signal<Local, Board>,
    right_kings: Signal<Local, SquareSet>,
    is_done: Signal<Local, Bit>,
    file_d: Fixed<64, { FILE_A << 3 }>,
    files_e_to_h: Fixed<64, { FILE_A * 0xf0 }>,
}

impl Logic for Changes {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, requests, latest, scored);
        dff_setup!(
            self,
            clock,
            known,
            phase,
            differing,
            flips_files,
            was_known,
            refreshes
        );
        self.requests.push.next = self.request.val().valid;
        self.requests.item.next = self.request.val();
        self.latest.valid.next = self.stored.val().valid;
        self.latest.search.next = self.stored.val().search;
        self.latest.word.next = self.stored.val();

        // Read.
        self.asked.next = self.requests.outlet.data.val();
        self.latest.reader.next = self.asked.val().search;
        self.scored.reader.next = self.asked.val().search;
        self.was_known.d.next = self.known.q.val().get_bit(self.asked.val().search.index());

        // Compare.
        self.old.next = self.scored.kept.val().board;
        self.current.next = self.latest.kept.val().board;
        self.old_men.board.next = self.old.val();
        self.new_men.board.next = self.current.val();
        self.differing.d.next = (self.old.val().kind_0 ^ self.current.val().kind_0)
            | (self.old.val().kind_1 ^ self.current.val().kind_1)
            | (self.old.val().kind_2 ^ self.current.val().kind_2)
            | (self.old.val().black ^ self.current.val().black);
        self.right_kings.next = self.new_men.kings.val() & self.files_e_to_h.val();
        if self.shape.val().last_line == 5 {
            self.right_kings.next =
                self.new_men.kings.val() & (self.files_e_to_h.val() | self.file_d.val());
        }
        self.flips_files.d.next = bits::<2>(0).replace_bit(1, self.shape.val().turns);
        if self.shape.val().mirrors {
            self.flips_files.d.next = bits::<2>(0)
                .replace_bit(
                    0,
                    (self.right_kings.val() & !self.current.val().black).any(),
                )
                .replace_bit(1, (self.right_kings.val() & self.current.val().black).any());
        }

        if !self.shape.val().has_neurons {
            self.flips_files.d.next = 0.into();
        }

        // Take away, and add.
        self.ticket.next.is_for_report = self.asked.val().is_for_report;
        self.ticket.next.search = self.asked.val().search;
        self.ticket.next.blanked = self.asked.val().blanked;
        self.ticket.next.black_to_move = self.latest.kept.val().black_to_move;
        self.refreshes.d.next = !self.was_known.q.val()
            || self.flips_files.q.val() != self.scored.kept.val().flips_files;
        self.closes.next = self.phase.q.val() == Phase::Add;
        self.batches.data.next.ticket = self.ticket.val();
        self.batches.data.next.flips_files = self.flips_files.q.val();
        self.batches.data.next.subtracts = !self.closes.val();
        self.batches.data.next.refreshes = self.closes.val() && self.refreshes.q.val();
        self.batches.data.next.board = self.old.val();
        self.men.next = self.old_men.men.val() & self.differing.q.val();
        if self.closes.val() {
            self.batches.data.next.board = self.current.val();
            self.men.next = self.new_men.men.val() & self.differing.q.val();
            if self.refreshes.q.val() {
                self.men.next = self.new_men.men.val();
            }
        }
        self.batches.valid.next = self.closes.val()
            || self.phase.q.val() == Phase::TakeAway
                && self.was_known.q.val()
                && self.flips_files.q.val() == self.scored.kept.val().flips_files;

        self.is_done.next = self.closes.val() && self.batches.ready.val();
        self.requests.outlet.ready.next = self.is_done.val();
        self.scored.valid.next = self.is_done.val();
        self.scored.search.next = self.asked.val().search;
        self.scored.word.next.board = self.current.val();
        self.scored.word.next.flips_files = self.flips_files.q.val();
        if self.forgets.val() {
            self.known.d.next = 0.into();
        } else if self.is_done.val() {
            self.known.d.next = self.known.q.val() | (bits::<8>(1) << self.asked.val().search);
        }

        match self.phase.q.val() {
            Phase::Read => {
                if self.requests.outlet.valid.val() {
                    self.phase.d.next = Phase::Compare;
                }
            }
            Phase::Compare => self.phase.d.next = Phase::TakeAway,
            Phase::TakeAway => {
                if self.batches.ready.val() {
                    self.phase.d.next = Phase::Add;
                }
            }
            Phase::Add => {
                if self.batches.ready.val() {
                    self.phase.d.next = Phase::Read;
                }
            }
        }
    }
}
