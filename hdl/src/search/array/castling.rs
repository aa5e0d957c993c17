use rust_hdl::prelude::*;

use super::signals::{Pass, Question};
use crate::array::SquareSet;

/// The files from one to another, both included.
#[derive(LogicBlock, Default)]
struct Span {
    ends: [Signal<In, Bits<3>>; 2],
    files: Signal<Out, Bits<8>>,

    from: [Signal<Local, Bits<8>>; 2],
    past: Signal<Local, Bits<8>>,
}

impl Logic for Span {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..2 {
            self.from[i].next = bits::<8>(0xff) << self.ends[i].val();
        }
        self.past.next = (self.from[0].val() & self.from[1].val()) << 1;
        self.files.next = (self.from[0].val() | self.from[1].val()) & !self.past.val();
    }
}

/// The squares that a castling crosses, from any files. Its rook has been lifted.
#[derive(LogicBlock, Default)]
pub(super) struct Castling {
    pub pass: Signal<In, Pass>,
    pub black_to_move: Signal<In, Bit>,
    pub empty: Signal<In, SquareSet>,
    /// None of these may be attacked.
    pub kings_path: Signal<Out, SquareSet>,
    pub is_blocked: Signal<Out, Bit>,

    king: Span,
    rook: Span,

    free: Signal<Local, Bits<8>>,
    barring: Signal<Local, Bits<8>>,
}

impl Logic for Castling {
    #[hdl_gen]
    fn update(&mut self) {
        self.king.ends[0].next = bit_cast::<3, 6>(self.pass.val().square);
        self.rook.ends[0].next = bit_cast::<3, 6>(self.pass.val().from);
        self.king.ends[1].next = 6.into();
        self.rook.ends[1].next = 5.into();
        if self.pass.val().question == Question::LongCastling {
            self.king.ends[1].next = 2.into();
            self.rook.ends[1].next = 3.into();
        }

        self.kings_path.next = bit_cast::<64, 8>(self.king.files.val());
        self.free.next = self.empty.val().get_bits::<8>(0);
        if self.black_to_move.val() {
            self.kings_path.next = self.kings_path.val() << 56;
            self.free.next = self.empty.val().get_bits::<8>(56);
        }
        self.free.next =
            self.free.val() | (bits::<8>(1) << bit_cast::<3, 6>(self.pass.val().square));
        self.barring.next = (self.king.files.val() | self.rook.files.val()) & !self.free.val();
        self.is_blocked.next = self.barring.val().any();
    }
}
