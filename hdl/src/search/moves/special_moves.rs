use cellchess_protocol::job::layout::{BLACK, PAWN};
use rust_hdl::prelude::*;

use super::sandwich::Sandwich;
use crate::array::{Code, Kind, Put, Square};
use crate::parts::{Fixed, PLY_BITS, Ply, Zero};
use crate::search::position::Rules;
use crate::search::signals::moves::{Play, Victim};
use crate::search::step::Step;

/// A move has at most six extra puts: a promotion, four sandwiches and a death.
const JOURNAL_BITS: usize = PLY_BITS + 3;

/// What is left to do, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Due {
    promote: Bit,
    en_passant: Bit,
    king: Bit,
    rook: Bit,
    sandwich: Bit,
    perish: Bit,
}

/// The slow path for every move that changes more than two squares, or one twice.
///
/// `complete` does one extra put a cycle and writes it in a journal, and `restore` plays the journal
/// back. So taking a move back needs to know nothing of castling or sandwiches.
#[derive(LogicBlock, Default)]
pub(crate) struct SpecialMoves {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub ply: Signal<In, Ply>,
    pub rules: Signal<In, Rules>,
    pub landing: Signal<In, Put>,
    pub lands: Signal<In, Bit>,

    pub victim: Signal<In, Victim>,
    pub promotion: Signal<In, Kind>,
    pub perishes: Signal<In, Bit>,
    pub play: Signal<In, Play>,
    pub offered: Signal<In, Bit>,
    pub arrival: Signal<In, Play>,
    pub put: Signal<Out, Put>,
    pub valid: Signal<Out, Bit>,
    pub left: Signal<Out, Bit>,
    /// In `complete`: an extra put is done, and it takes a piece off.
    pub done: Signal<Out, Bit>,
    pub lifts: Signal<Out, Bit>,

    due: DFF<Due>,
    sandwich: Sandwich,
    journal: RAM<Put, JOURNAL_BITS>,
    undone: DFF<Bits<3>>,

    next_due: Signal<Local, Due>,
    to: Signal<Local, Square>,
    own: Signal<Local, Code>,
    landed: Signal<Local, Code>,
    /// The files of king and rook after castling.
    king_file: Signal<Local, Square>,
    rook_file: Signal<Local, Square>,
    next_undone: Signal<Local, Bits<3>>,
    ply_above: Signal<Local, Ply>,
    nothing: Zero<Due>,
    black: Fixed<4, { BLACK as u64 }>,
    pawn: Fixed<4, { PAWN as u64 }>,
}

impl Logic for SpecialMoves {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, due, undone);
        clock!(self, clock, sandwich);
        self.to.next = self.play.val().to;
        self.own.next = self.play.val().mover & self.black.val();
        self.sandwich.landing.next = self.landing.val();
        self.sandwich.lands.next = self.lands.val();
        self.sandwich.centre.next = self.to.val();
        self.sandwich.mover.next = self.play.val().mover;
        self.sandwich.spares_royal.next = self.rules.val().checkmate;
        self.sandwich.run.next = false;

        self.landed.next = self.play.val().mover;
        if self.play.val().promotion.any() {
            self.landed.next = self.own.val() | bit_cast::<4, 3>(self.play.val().promotion);
        }
        if self.to.val() > self.play.val().from {
            self.king_file.next = 6.into();
            self.rook_file.next = 5.into();
        } else {
            self.king_file.next = 2.into();
            self.rook_file.next = 3.into();
        }

        // The first extra put that is due.
        self.next_due.next = self.due.q.val();
        self.put.next.square = self.to.val();
        self.put.next.code = 0.into();
        self.put.next.replaces = 0.into();
        self.valid.next = self.step.val().complete && self.due.q.val() != self.nothing.val();
        self.left.next = self.valid.val();
        if self.due.q.val().promote {
            self.next_due.next.promote = false;
            self.put.next.code = self.landed.val();
            self.put.next.replaces = self.play.val().mover;
        } else if self.due.q.val().en_passant {
            self.next_due.next.en_passant = false;
            self.put.next.square = self.to.val() ^ 8;
            self.put.next.replaces = (self.own.val() ^ self.black.val()) | self.pawn.val();
        } else if self.due.q.val().king {
            self.next_due.next.king = false;
            self.put.next.square = (self.to.val() & 56) | self.king_file.val();
            self.put.next.code = self.play.val().mover;
        } else if self.due.q.val().rook {
            self.next_due.next.rook = false;
            self.put.next.square = (self.to.val() & 56) | self.rook_file.val();
            self.put.next.code = self.play.val().taken;
        } else if self.due.q.val().sandwich {
            self.sandwich.run.next = self.step.val().complete;
            self.next_due.next.sandwich = !self.sandwich.done.val();
            self.valid.next = self.sandwich.lifts.val();
            self.put.next = self.sandwich.put.val();
        } else {
            self.next_due.next.perish = false;
            self.put.next.replaces = self.landed.val();
        }

        if self.step.val().make {
            self.next_due.next.promote = self.promotion.val().any();
            self.next_due.next.en_passant = self.offered.val() && self.victim.val().en_passant;
            self.next_due.next.king = self.play.val().castles;
            self.next_due.next.rook = self.play.val().castles;
            self.next_due.next.sandwich = self.offered.val() && self.rules.val().sandwich;
            self.next_due.next.perish = self.perishes.val();
            self.left.next = self.next_due.val() != self.nothing.val();
        }
        self.due.d.next = self.next_due.val();

        // The journal.
        self.done.next = self.valid.val();
        self.lifts.next = !self.put.val().code.any();
        self.journal.write_clock.next = self.clock.val();
        self.journal.write_enable.next = self.valid.val();
        self.journal.write_address.next = (bit_cast::<JOURNAL_BITS, PLY_BITS>(self.ply.val()) << 3)
            | bit_cast::<JOURNAL_BITS, 3>(self.play.val().extras);
        self.journal.write_data.next = self.put.val();
        self.next_undone.next = 0.into();
        if self.step.val().restore {
            self.next_undone.next = self.undone.q.val() + 1;
            self.valid.next = self.undone.q.val() != self.arrival.val().extras;
            self.left.next = self.valid.val();
            self.put.next.square = self.journal.read_data.val().square;
            self.put.next.code = self.journal.read_data.val().replaces;
            self.put.next.replaces = self.journal.read_data.val().code;
        }
        self.undone.d.next = self.next_undone.val();
        self.ply_above.next = self.ply.val() - 1;
        self.journal.read_clock.next = self.clock.val();
        self.journal.read_address.next = (bit_cast::<JOURNAL_BITS, PLY_BITS>(self.ply_above.val())
            << 3)
            | bit_cast::<JOURNAL_BITS, 3>(self.next_undone.val());
    }
}
