use rust_hdl::prelude::*;

use crate::array::{Square, SquareSet};

/// Says whether the side to move may castle on each wing, and from where. Any files will do, so
/// Chess960 costs nothing more.
///
/// A rook that shields the king's landing square is caught later, like any illegal move.
#[derive(LogicBlock, Default)]
pub(crate) struct Castling {
    pub black_to_move: Signal<In, Bit>,
    pub rights: Signal<In, Bits<4>>,
    pub home_files: Signal<In, Bits<18>>,
    pub solid: Signal<In, SquareSet>,
    pub guarded: Signal<In, SquareSet>,

    /// King side, then queen side.
    pub possible: Signal<Out, Bits<2>>,
    pub king: Signal<Out, Square>,
    pub king_side_rook: Signal<Out, Square>,
    pub queen_side_rook: Signal<Out, Square>,

    files: Signal<Local, Bits<9>>,
    rank: Signal<Local, Square>,
    in_the_way: Signal<Local, Bits<8>>,
    attacked: Signal<Local, Bits<8>>,
    /// For the king and the two rooks: its own file, and every file from there on.
    at: [Signal<Local, Bits<8>>; 3],
    onward: [Signal<Local, Bits<8>>; 3],
    king_path: [Signal<Local, Bits<8>>; 2],
    rook_path: [Signal<Local, Bits<8>>; 2],
}

impl Logic for Castling {
    #[hdl_gen]
    fn update(&mut self) {
        if self.black_to_move.val() {
            self.possible.next = self.rights.val().get_bits::<2>(2);
            self.files.next = self.home_files.val().get_bits::<9>(9);
            self.rank.next = 56.into();
            self.in_the_way.next = self.solid.val().get_bits::<8>(56);
            self.attacked.next = self.guarded.val().get_bits::<8>(56);
        } else {
            self.possible.next = self.rights.val().get_bits::<2>(0);
            self.files.next = self.home_files.val().get_bits::<9>(0);
            self.rank.next = 0.into();
            self.in_the_way.next = self.solid.val().get_bits::<8>(0);
            self.attacked.next = self.guarded.val().get_bits::<8>(0);
        }
        self.king.next = self.rank.val() | bit_cast::<6, 3>(self.files.val().get_bits::<3>(0));
        self.king_side_rook.next =
            self.rank.val() | bit_cast::<6, 3>(self.files.val().get_bits::<3>(3));
        self.queen_side_rook.next =
            self.rank.val() | bit_cast::<6, 3>(self.files.val().get_bits::<3>(6));
        for piece in 0..3 {
            self.at[piece].next = bits::<8>(1) << self.files.val().get_bits::<3>(3 * piece);
            self.onward[piece].next = bits::<8>(0xff) << self.files.val().get_bits::<3>(3 * piece);
        }

        // Two runs that end on the h-file differ in the files between their starts. With both
        // ends added, that is a path: to g or c for the king, and to f or d for the rook.
        self.king_path[0].next = (self.onward[0].val() ^ 0xc0) | self.at[0].val() | 0x40;
        self.king_path[1].next = (self.onward[0].val() ^ 0xfc) | self.at[0].val() | 0x04;
        self.rook_path[0].next = (self.onward[1].val() ^ 0xe0) | 0x20;
        self.rook_path[1].next = (self.onward[2].val() ^ 0xf8) | 0x08;
        for wing in 0..2 {
            if ((self.king_path[wing].val() | self.rook_path[wing].val())
                & self.in_the_way.val()
                & !self.at[0].val()
                & !self.at[1 + wing].val())
            .any()
                || (self.king_path[wing].val() & self.attacked.val()).any()
            {
                self.possible.next = self.possible.val().replace_bit(wing, false);
            }
        }
    }
}
