use rust_hdl::prelude::*;

use super::signals::{Board, Change, Pass, Status};
use crate::array::{Square, SquareSet};
use crate::search::rules::Rules;

/// Keeps the side to move, the clocks, the rights to castle, and en passant.
#[derive(LogicBlock, Default)]
pub(super) struct StatusEditor {
    pub rules: Signal<In, Rules>,
    pub root: Signal<In, Status>,
    pub pass: Signal<In, Pass>,
    pub dies: Signal<In, Bit>,
    pub board: Signal<In, Board>,
    pub earlier: Signal<In, Status>,
    pub later: Signal<Out, Status>,

    from: Signal<Local, Square>,
    to: Signal<Local, Square>,
    home_files: Signal<Local, Bits<18>>,
    home_rank: Signal<Local, Square>,
    king: Signal<Local, Square>,
    rook: Signal<Local, Square>,
    rights: Signal<Local, Bits<4>>,
    pawns: Signal<Local, SquareSet>,
    black: Signal<Local, SquareSet>,
    takers: Signal<Local, Bits<8>>,
}

impl Logic for StatusEditor {
    #[hdl_gen]
    fn update(&mut self) {
        self.from.next = self.pass.val().from;
        self.to.next = self.pass.val().square;

        // A right ends with any move from or to the home of its king or its rook.
        self.rights.next = self.earlier.val().rights;
        self.home_files.next = self.earlier.val().home_files;
        self.home_rank.next = 0.into();
        for side in 0..2 {
            self.king.next = self.home_rank.val() | (bit_cast::<6, 18>(self.home_files.val()) & 7);
            for wing in 0..2 {
                self.home_files.next = self.home_files.val() >> 3;
                self.rook.next =
                    self.home_rank.val() | (bit_cast::<6, 18>(self.home_files.val()) & 7);
                if self.from.val() == self.king.val()
                    || self.from.val() == self.rook.val()
                    || self.to.val() == self.king.val()
                    || self.to.val() == self.rook.val()
                {
                    self.rights.next = self.rights.val().replace_bit(2 * side + wing, false);
                }
            }
            self.home_files.next = self.home_files.val() >> 3;
            self.home_rank.next = 56.into();
        }

        // En passant is part of the key only if a pawn stands ready to take.
        self.pawns.next =
            self.board.val().kind_0 & !(self.board.val().kind_1 | self.board.val().kind_2);
        self.black.next = self.board.val().black;
        self.takers.next = self.pawns.val().get_bits::<8>(24) & self.black.val().get_bits::<8>(24);
        if self.earlier.val().black_to_move {
            self.takers.next =
                self.pawns.val().get_bits::<8>(32) & !self.black.val().get_bits::<8>(32);
        }
        self.takers.next = (self.takers.val() << 1) | (self.takers.val() >> 1);

        self.later.next = self.earlier.val();
        if self.pass.val().change == Change::Move || self.pass.val().change == Change::NullMove {
            self.later.next.black_to_move = !self.earlier.val().black_to_move;
            self.later.next.halfmoves = self.earlier.val().halfmoves + 1;
            self.later.next.reversible = 0.into();
            self.later.next.en_passant = false;
        }
        if self.pass.val().change == Change::Move {
            self.later.next.reversible = self.earlier.val().reversible + 1;
            self.later.next.rights = self.rights.val();
            // Only by a double step does a pawn go from an odd rank to an odd one, or even to even.
            self.later.next.en_passant = self.rules.val().double_step
                && self.rules.val().takes_aslant
                && self.pass.val().is_pawn
                && self.from.val().get_bit(3) == self.to.val().get_bit(3)
                && self
                    .takers
                    .val()
                    .get_bit(self.to.val().get_bits::<3>(0).index())
                && !self.dies.val();
            self.later.next.en_passant_file = self.to.val().get_bits::<3>(0);
        }
        if self.pass.val().is_irreversible || self.dies.val() {
            self.later.next.halfmoves = 0.into();
            self.later.next.reversible = 0.into();
        }
        if self.pass.val().change == Change::SetUp {
            self.later.next = self.root.val();
        }
    }
}
