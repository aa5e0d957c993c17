use cellchess_protocol::geometry::FILE_A;
use rust_hdl::prelude::*;

use super::signals::{Change, Shape, Ticket};
use crate::array::SquareSet;
use crate::parts::{Fixed, Source, WideWalker, of_size};
use crate::search::array::{Board, CodeAt, Occupancy, Stored};
use crate::search::mailbox::Mailbox;
use crate::search::queue::Queue;
use crate::search::signals::{EvaluateRequest, SearchSet};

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
    Offer,
    Walk,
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
    pub changes: Source<Change>,

    requests: Queue<EvaluateRequest>,
    latest: Mailbox<Stored>,
    scored: Mailbox<Scored>,
    /// The searches that have had a score since then.
    known: DFF<SearchSet>,
    phase: DFF<Phase>,
    differing: DFF<SquareSet>,
    flips_files: DFF<Bits<2>>,
    was_known: DFF<Bit>,
    refreshes: DFF<Bit>,
    occupancy: Occupancy,
    squares: WideWalker<Bit>,
    gone: CodeAt,
    come: CodeAt,

    asked: Signal<Local, EvaluateRequest>,
    ticket: Signal<Local, Ticket>,
    old: Signal<Local, Board>,
    current: Signal<Local, Board>,
    right_kings: Signal<Local, SquareSet>,
    flips: Signal<Local, Bits<2>>,
    is_done: Signal<Local, Bit>,
    file_d: Fixed<64, { FILE_A << 3 }>,
    files_e_to_h: Fixed<64, { FILE_A * 0xf0 }>,
}

of_size!(Changes, |size| requests, latest: Mailbox::steady(size), scored);

impl Logic for Changes {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, requests, latest, scored, squares);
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
        self.occupancy.board.next = self.current.val();
        self.differing.d.next = (self.old.val().kind_0 ^ self.current.val().kind_0)
            | (self.old.val().kind_1 ^ self.current.val().kind_1)
            | (self.old.val().kind_2 ^ self.current.val().kind_2)
            | (self.old.val().black ^ self.current.val().black);
        self.right_kings.next = self.occupancy.kings.val() & self.files_e_to_h.val();
        if self.shape.val().last_line == 5 {
            self.right_kings.next =
                self.occupancy.kings.val() & (self.files_e_to_h.val() | self.file_d.val());
        }
        self.flips.next = bits::<2>(0).replace_bit(1, self.shape.val().turns);
        if self.shape.val().mirrors {
            self.flips.next = bits::<2>(0)
                .replace_bit(
                    0,
                    (self.right_kings.val() & !self.current.val().black).any(),
                )
                .replace_bit(1, (self.right_kings.val() & self.current.val().black).any());
        }
        if !self.shape.val().has_neurons {
            self.flips.next = 0.into();
        }
        self.flips_files.d.next = self.flips.val();
        self.refreshes.d.next =
            !self.was_known.q.val() || self.flips.val() != self.scored.kept.val().flips_files;

        // Walk through the squares. With none, one that changes nothing ends the evaluation.
        self.squares.inlet.valid.next = self.phase.q.val() == Phase::Offer;
        self.squares.inlet.data.next = false;
        self.squares.closes.next = true;
        self.squares.set.next = self.differing.q.val();
        if self.refreshes.q.val() {
            self.squares.set.next = !self.occupancy.empty.val();
        }
        self.gone.board.next = self.old.val();
        self.come.board.next = self.current.val();
        self.gone.square.next = self.squares.member.val();
        self.come.square.next = self.squares.member.val();
        self.ticket.next.is_for_report = self.asked.val().is_for_report;
        self.ticket.next.search = self.asked.val().search;
        self.ticket.next.blanked = self.asked.val().blanked;
        self.ticket.next.black_to_move = self.latest.kept.val().black_to_move;
        self.changes.valid.next = self.squares.outlet.valid.val();
        self.squares.outlet.ready.next = self.changes.ready.val();
        self.changes.data.next.ticket = self.ticket.val();
        self.changes.data.next.square = self.squares.member.val();
        self.changes.data.next.refreshes = self.refreshes.q.val();
        self.changes.data.next.flips_files = self.flips_files.q.val();
        self.changes.data.next.is_last = self.squares.is_last.val();
        self.changes.data.next.gone = 0.into();
        self.changes.data.next.come = 0.into();
        if self.squares.is_member.val() {
            self.changes.data.next.come = self.come.code.val();
            if !self.refreshes.q.val() {
                self.changes.data.next.gone = self.gone.code.val();
            }
        }

        self.is_done.next = self.squares.is_last.val() && self.changes.ready.val();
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
            Phase::Compare => self.phase.d.next = Phase::Offer,
            Phase::Offer => self.phase.d.next = Phase::Walk,
            Phase::Walk => {
                if self.is_done.val() {
                    self.phase.d.next = Phase::Read;
                }
            }
        }
    }
}
