use cellchess_protocol::geometry::FILE_A;
use rust_hdl::prelude::*;

use super::signals::{Change, Shape, Ticket};
use crate::array::SquareSet;
use crate::parts::{Fixed, Source, WideWalker, of_size, some};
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
}

/// The two boards that it walks through.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Boards {
    old: Board,
    current: Board,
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
    /// The next search's boards are compared during the walk. A lone search needs no copy.
    copy: Vec<DFF<Boards>>,
    walk: DFF<Change>,
    is_walking: DFF<Bit>,
    squares: WideWalker<Bit>,
    gone: CodeAt,
    come: CodeAt,

    asked: Signal<Local, EvaluateRequest>,
    ticket: Signal<Local, Ticket>,
    old: Signal<Local, Board>,
    current: Signal<Local, Board>,
    right_kings: Signal<Local, SquareSet>,
    flips: Signal<Local, Bits<2>>,
    walked: Signal<Local, Boards>,
    starts: Signal<Local, Bit>,
    is_done: Signal<Local, Bit>,
    file_d: Fixed<64, { FILE_A << 3 }>,
    files_e_to_h: Fixed<64, { FILE_A * 0xf0 }>,
}

of_size!(Changes, |size| requests, latest: Mailbox::steady(size), scored, copy: some(size.searches > 1));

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
        dff_setup!(self, clock, walk, is_walking);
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

        // Start the walk, once the last has ended.
        self.is_done.next = self.squares.is_last.val() && self.changes.ready.val();
        self.starts.next = self.phase.q.val() == Phase::Offer && !self.is_walking.q.val();
        self.is_walking.d.next =
            self.starts.val() || self.is_walking.q.val() && !self.is_done.val();
        self.requests.outlet.ready.next = self.starts.val();
        self.ticket.next.search = self.asked.val().search;
        self.ticket.next.blanked = self.asked.val().blanked;
        self.ticket.next.black_to_move = self.latest.kept.val().black_to_move;
        if self.starts.val() {
            self.walk.d.next.ticket = self.ticket.val();
            self.walk.d.next.refreshes = self.refreshes.q.val();
            self.walk.d.next.flips_files = self.flips_files.q.val();
        }
        self.walked.next.old = self.old.val();
        self.walked.next.current = self.current.val();
        for i in 0..self.copy.len() {
            self.copy[i].clock.next = self.clock.val();
            self.copy[i].d.next = self.copy[i].q.val();
            if self.starts.val() {
                self.copy[i].d.next = self.walked.val();
            }
            self.walked.next = self.copy[i].q.val();
        }
        self.squares.inlet.valid.next = self.starts.val();
        self.squares.inlet.data.next = false;
        self.squares.closes.next = true;
        self.squares.set.next = self.differing.q.val();
        if self.refreshes.q.val() {
            self.squares.set.next = !self.occupancy.empty.val();
        }

        // Walk through the squares. With none, one that changes nothing ends the evaluation.
        self.gone.board.next = self.walked.val().old;
        self.come.board.next = self.walked.val().current;
        self.gone.square.next = self.squares.member.val();
        self.come.square.next = self.squares.member.val();
        self.changes.valid.next = self.squares.outlet.valid.val();
        self.squares.outlet.ready.next = self.changes.ready.val();
        self.changes.data.next = self.walk.q.val();
        self.changes.data.next.square = self.squares.member.val();
        self.changes.data.next.is_last = self.squares.is_last.val();
        if self.squares.is_member.val() {
            self.changes.data.next.come = self.come.code.val();
            if !self.walk.q.val().refreshes {
                self.changes.data.next.gone = self.gone.code.val();
            }
        }

        self.ticket.next = self.walk.q.val().ticket;
        self.scored.valid.next = self.is_done.val();
        self.scored.search.next = self.ticket.val().search;
        self.scored.word.next.board = self.walked.val().current;
        self.scored.word.next.flips_files = self.walk.q.val().flips_files;
        if self.forgets.val() {
            self.known.d.next = 0.into();
        } else if self.is_done.val() {
            self.known.d.next = self.known.q.val() | (bits::<8>(1) << self.ticket.val().search);
        }

        match self.phase.q.val() {
            Phase::Read => {
                if self.requests.outlet.valid.val() {
                    self.phase.d.next = Phase::Compare;
                }
            }
            Phase::Compare => self.phase.d.next = Phase::Offer,
            Phase::Offer => {
                if self.starts.val() {
                    self.phase.d.next = Phase::Read;
                }
            }
        }
    }
}
