use cellchess_protocol::job::layout::LOOK_BACK;
use rust_hdl::prelude::*;

use crate::array::Square;
use crate::parts::{Fixed, Stack, StackPointer};
use crate::search::port::JobHeader;
use crate::search::signals::moves::Play;
use crate::search::step::Step;

/// What a position holds besides its pieces and the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Turn {
    /// White king side, White queen side, Black king side, Black queen side.
    pub rights: Bits<4>,
    pub en_passant: Bit,
    /// Zero unless `en_passant` is set.
    pub en_passant_file: Bits<3>,
    /// Plies since a capture or a pawn move, up to 100.
    pub halfmoves: Bits<7>,
    /// How many earlier positions are known and could repeat.
    pub span: Bits<4>,
}

/// Follows the side to move, which changes in `make`, and the [`Turn`], which changes in `survey`.
#[derive(LogicBlock, Default)]
pub(crate) struct TurnKeeper {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub pointer: Signal<In, StackPointer>,
    pub header: Signal<In, JobHeader>,
    pub earlier_positions: Signal<In, Bits<4>>,
    pub play: Signal<In, Play>,
    pub skip: Signal<In, Bit>,
    pub black_to_move: Signal<Out, Bit>,
    /// Who is to move in the next cycle, unless this one is a `make` that is called off.
    pub black_moves_next: Signal<Out, Bit>,
    pub turn: Signal<Out, Turn>,

    black: DFF<Bit>,
    now: DFF<Turn>,
    stack: Stack<Turn>,

    homes: Signal<Local, Bits<18>>,
    home: Signal<Local, Square>,
    /// White's king and two rooks, then Black's: the move leaves or lands on its home.
    touched: [Signal<Local, Bit>; 6],
    rights: Signal<Local, Bits<4>>,
    to: Signal<Local, Square>,
    look_back: Fixed<4, { LOOK_BACK as u64 }>,
}

impl Logic for TurnKeeper {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, black, now);
        clock!(self, clock, stack);
        self.stack.pointer.next = self.pointer.val();
        self.stack.current.next = self.now.q.val();
        self.black_to_move.next = self.black.q.val();
        self.turn.next = self.now.q.val();

        self.homes.next = self.header.val().home_files;
        self.to.next = self.play.val().to;
        for piece in 0..6 {
            self.home.next = self.homes.val().get_bits::<6>(0) & 7;
            self.homes.next = self.homes.val() >> 3;
            if piece >= 3 {
                self.home.next = self.home.val() | 56;
            }
            self.touched[piece].next = !self.play.val().passes
                && (self.play.val().from == self.home.val() || self.to.val() == self.home.val());
        }
        self.rights.next = self.now.q.val().rights;
        for right in 0..4 {
            if self.touched[right / 2 * 3].val()
                || self.touched[right / 2 * 3 + 1 + right % 2].val()
            {
                self.rights.next = self.rights.val().replace_bit(right, false);
            }
        }

        if self.step.val().make && !self.skip.val() || self.step.val().unmake {
            self.black.d.next = !self.black.q.val();
        }
        self.black_moves_next.next = self.black.q.val() != self.step.val().make;
        if self.step.val().root {
            self.black_moves_next.next = self.header.val().black_to_move;
            self.black.d.next = self.header.val().black_to_move;
            self.now.d.next.rights = self.header.val().rights;
            self.now.d.next.en_passant = self.header.val().en_passant;
            self.now.d.next.en_passant_file = self.header.val().en_passant_file;
            self.now.d.next.halfmoves = self.header.val().halfmoves;
            self.now.d.next.span = self.earlier_positions.val();
        } else if self.step.val().unmake {
            self.now.d.next = self.stack.above.val();
        } else if self.pointer.val().push {
            self.now.d.next.rights = self.rights.val();
            self.now.d.next.en_passant = self.play.val().double_step;
            self.now.d.next.en_passant_file = 0.into();
            if self.play.val().double_step {
                self.now.d.next.en_passant_file = self.to.val().get_bits::<3>(0);
            }
            if self.now.q.val().halfmoves != 100 {
                self.now.d.next.halfmoves = self.now.q.val().halfmoves + 1;
            }
            if self.now.q.val().span != self.look_back.val() {
                self.now.d.next.span = self.now.q.val().span + 1;
            }
            if self.play.val().irreversible {
                self.now.d.next.halfmoves = 0.into();
                self.now.d.next.span = 0.into();
            }
        }
    }
}
