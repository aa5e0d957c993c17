use rust_hdl::prelude::*;

use crate::array::{Kind, Order, Turn, Ways};
use crate::search::rules::PieceWrite;

/// The registers on either side of one cell, and its own table of how each kind moves.
///
/// ```text
/// kind ─► table ─┤├─► north or south ─┤├─► the cell ─┤├─► heard
/// ```
#[derive(LogicBlock, Default)]
pub(super) struct Movement {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, PieceWrite>,
    /// A constant. It saves thirteen flip-flops, and lengthens the longest path.
    pub gathers_early: Signal<In, Bit>,
    /// The piece whose ways it takes. With none, it has them all.
    pub kind: Signal<In, Kind>,
    pub captures: Signal<In, Bit>,
    /// A cycle later. The order's ways are left to it.
    pub southbound: Signal<In, Bit>,
    pub early_order: Signal<In, Order>,
    /// To the cell and from it, a cycle after that.
    pub order: Signal<Out, Order>,
    pub hits: Signal<In, Ways>,
    /// Three cycles after its kind.
    pub heard: Signal<Out, Bit>,

    ways: RAM<Ways, 4>,
    turn: Turn,
    held_order: DFF<Order>,
    held_hits: DFF<Ways>,
}

impl Logic for Movement {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_order, held_hits);
        self.ways.write_clock.next = self.clock.val();
        self.ways.write_enable.next = self.write.val().is_ways;
        self.ways.write_address.next =
            bit_cast::<4, 3>(self.write.val().kind).replace_bit(3, self.write.val().captures);
        self.ways.write_data.next = self.write.val().word;
        self.ways.read_clock.next = self.clock.val();
        self.ways.read_address.next =
            bit_cast::<4, 3>(self.kind.val()).replace_bit(3, self.captures.val());

        self.turn.ways.next = self.ways.read_data.val();
        self.held_order.d.next = self.early_order.val();
        self.held_order.d.next.ways = self.ways.read_data.val();
        if self.southbound.val() {
            self.held_order.d.next.ways = self.turn.turned.val();
        }

        self.order.next = self.held_order.q.val();
        self.held_hits.d.next = self.hits.val();
        if self.gathers_early.val() {
            self.held_hits.d.next = bits::<14>(0).replace_bit(0, self.hits.val().any());
        }
        self.heard.next = self.held_hits.q.val().any();
    }
}
