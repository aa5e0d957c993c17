use cellchess_protocol::job::layout::{EMPTY, HOLE, KING};
use rust_hdl::prelude::*;

use super::signals::Board;
use crate::array::SquareSet;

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
