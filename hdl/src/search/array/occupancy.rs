use cellchess_protocol::job::layout::{EMPTY, HOLE, KING};
use rust_hdl::prelude::*;

use super::signals::Board;
use crate::array::{Code, Square, SquareSet};
use crate::search::signals::KindSet;

const _: () = assert!(EMPTY == 0b000 && KING == 0b110 && HOLE == 0b111);

/// Decodes a board's kinds.
#[derive(LogicBlock, Default)]
pub(crate) struct Occupancy {
    pub board: Signal<In, Board>,
    pub empty: Signal<Out, SquareSet>,
    pub men: Signal<Out, SquareSet>,
    pub kings: Signal<Out, SquareSet>,

    kings_and_holes: Signal<Local, SquareSet>,
}

impl Logic for Occupancy {
    #[hdl_gen]
    fn update(&mut self) {
        self.empty.next =
            !(self.board.val().kind_0 | self.board.val().kind_1 | self.board.val().kind_2);
        self.kings_and_holes.next = self.board.val().kind_1 & self.board.val().kind_2;
        self.kings.next = self.kings_and_holes.val() & !self.board.val().kind_0;
        self.men.next =
            !(self.empty.val() | (self.kings_and_holes.val() & self.board.val().kind_0));
    }
}

/// The code on one square of a board.
#[derive(LogicBlock, Default)]
pub(crate) struct CodeAt {
    pub board: Signal<In, Board>,
    pub square: Signal<In, Square>,
    pub code: Signal<Out, Code>,

    planes: [Signal<Local, SquareSet>; 4],
}

impl Logic for CodeAt {
    #[hdl_gen]
    fn update(&mut self) {
        self.planes[0].next = self.board.val().kind_0;
        self.planes[1].next = self.board.val().kind_1;
        self.planes[2].next = self.board.val().kind_2;
        self.planes[3].next = self.board.val().black;
        self.code.next = 0.into();
        for i in 0..4 {
            self.code.next = self
                .code
                .val()
                .replace_bit(i, self.planes[i].val().get_bit(self.square.val().index()));
        }
    }
}

/// The squares that hold any of some kinds.
#[derive(LogicBlock, Default)]
pub(crate) struct OfKinds {
    pub board: Signal<In, Board>,
    pub kinds: Signal<In, KindSet>,
    pub set: Signal<Out, SquareSet>,

    /// All squares or none, by kind number.
    wanted: [Signal<Local, SquareSet>; 8],
    /// The same, chosen by the lowest bit of each square's kind, and then by the next.
    pairs: [Signal<Local, SquareSet>; 4],
    fours: [Signal<Local, SquareSet>; 2],
}

impl Logic for OfKinds {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..8 {
            self.wanted[i].next = 0.into();
        }
        for i in 0..6 {
            if self.kinds.val().get_bit(i) {
                self.wanted[i + 1].next = !self.wanted[0].val();
            }
        }
        for i in 0..4 {
            self.pairs[i].next = (self.wanted[2 * i].val() & !self.board.val().kind_0)
                | (self.wanted[2 * i + 1].val() & self.board.val().kind_0);
        }
        for i in 0..2 {
            self.fours[i].next = (self.pairs[2 * i].val() & !self.board.val().kind_1)
                | (self.pairs[2 * i + 1].val() & self.board.val().kind_1);
        }
        self.set.next = (self.fours[0].val() & !self.board.val().kind_2)
            | (self.fours[1].val() & self.board.val().kind_2);
    }
}
