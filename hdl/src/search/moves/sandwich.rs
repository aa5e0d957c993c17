use cellchess_protocol::job::layout::{HOLE, KING};
use rust_hdl::prelude::*;

use crate::array::{Code, Kind, Put, Square};
use crate::parts::Fixed;

/// Finds the enemy pieces that stand between a piece that has just landed and a friend.
///
/// It reads a copy of the board in RAM, a square a cycle: two out and then one out, in each of
/// four directions. That takes nine cycles, and costs chess next to no logic.
#[derive(LogicBlock, Default)]
pub(super) struct Sandwich {
    pub clock: Signal<In, Clock>,
    pub landing: Signal<In, Put>,
    pub lands: Signal<In, Bit>,

    pub run: Signal<In, Bit>,
    pub centre: Signal<In, Square>,
    pub mover: Signal<In, Code>,
    pub spares_royal: Signal<In, Bit>,
    pub lifts: Signal<Out, Bit>,
    pub put: Signal<Out, Put>,
    pub done: Signal<Out, Bit>,

    board: RAM<Code, 6>,
    count: DFF<Bits<4>>,
    seen_square: DFF<Square>,
    seen_on_board: DFF<Bit>,
    /// The square seen before this one held a friend.
    backed: DFF<Bit>,

    along_rank: Signal<Local, Bit>,
    coordinate: Signal<Local, Bits<4>>,
    distance: Signal<Local, Bits<4>>,
    square: Signal<Local, Square>,
    kind: Signal<Local, Kind>,
    is_piece: Signal<Local, Bit>,
    is_friend: Signal<Local, Bit>,
    hole: Fixed<3, { HOLE as u64 }>,
    king: Fixed<3, { KING as u64 }>,
}

impl Logic for Sandwich {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count, seen_square, seen_on_board, backed);
        self.board.write_clock.next = self.clock.val();
        self.board.write_enable.next = self.lands.val();
        self.board.write_address.next = self.landing.val().square;
        self.board.write_data.next = self.landing.val().code;
        self.count.d.next = 0.into();
        if self.run.val() {
            self.count.d.next = self.count.q.val() + 1;
        }
        self.done.next = self.count.q.val().get_bit(3);

        // The count's bits are: near or far, up or down, file or rank.
        self.along_rank.next = self.count.q.val().get_bit(2);
        self.coordinate.next = bit_cast::<4, 3>(self.centre.val().get_bits::<3>(3));
        if self.along_rank.val() {
            self.coordinate.next = bit_cast::<4, 3>(self.centre.val().get_bits::<3>(0));
        }
        match self.count.q.val().get_bits::<2>(0).index() {
            0 => self.distance.next = 2.into(),
            1 => self.distance.next = 1.into(),
            2 => self.distance.next = 14.into(),
            _ => self.distance.next = 15.into(),
        }
        self.coordinate.next = self.coordinate.val() + self.distance.val();
        self.square.next = bit_cast::<6, 3>(self.coordinate.val().get_bits::<3>(0));
        if self.along_rank.val() {
            self.square.next = self.square.val() | (self.centre.val() & 56);
        } else {
            self.square.next = (self.square.val() << 3) | (self.centre.val() & 7);
        }
        self.board.read_clock.next = self.clock.val();
        self.board.read_address.next = self.square.val();
        self.seen_square.d.next = self.square.val();
        self.seen_on_board.d.next = !self.coordinate.val().get_bit(3);

        // A cycle later, what stands there.
        self.kind.next = self.board.read_data.val().get_bits::<3>(0);
        self.is_piece.next = self.seen_on_board.q.val()
            && self.kind.val().any()
            && self.kind.val() != self.hole.val();
        self.is_friend.next = self.board.read_data.val().get_bit(3) == self.mover.val().get_bit(3);
        self.backed.d.next = self.run.val()
            && self.count.q.val().get_bit(0)
            && self.is_piece.val()
            && self.is_friend.val();
        self.lifts.next = self.backed.q.val()
            && self.is_piece.val()
            && !self.is_friend.val()
            && !(self.spares_royal.val() && self.kind.val() == self.king.val());
        self.put.next.square = self.seen_square.q.val();
        self.put.next.code = 0.into();
        self.put.next.replaces = self.board.read_data.val();
    }
}
