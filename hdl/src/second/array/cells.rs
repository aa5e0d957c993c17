use rust_hdl::prelude::*;

use super::cell::Order;
use super::mesh::Mesh;
use super::signals::Board;
use crate::array::SquareSet;
use crate::parts::Gather;
use crate::second::rules::PieceWrite;

/// The mesh, with sets of squares for ports.
#[derive(LogicBlock, Default)]
pub(super) struct Cells {
    pub clock: Signal<In, Clock>,
    pub piece_write: Signal<In, PieceWrite>,
    pub kinds: Signal<In, Board>,
    pub captures: Signal<In, Bit>,
    /// A cycle later.
    pub talkers: Signal<In, SquareSet>,
    pub empty: Signal<In, SquareSet>,
    pub southbound: Signal<In, Bit>,
    /// Two cycles after those.
    pub heard: Signal<Out, SquareSet>,

    mesh: Mesh,
    gather: Gather,

    planes: [Signal<Local, SquareSet>; 3],
    order: Signal<Local, Order>,
}

impl Logic for Cells {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, mesh);
        self.mesh.call.next.piece_write = self.piece_write.val();
        self.mesh.call.next.captures = self.captures.val();
        self.mesh.call.next.southbound = self.southbound.val();
        self.planes[0].next = self.kinds.val().kind_0;
        self.planes[1].next = self.kinds.val().kind_1;
        self.planes[2].next = self.kinds.val().kind_2;
        for i in 0..64 {
            self.order.next.kind = bits::<3>(0)
                .replace_bit(0, self.planes[0].val().get_bit(i))
                .replace_bit(1, self.planes[1].val().get_bit(i))
                .replace_bit(2, self.planes[2].val().get_bit(i));
            self.order.next.talks = self.talkers.val().get_bit(i);
            self.order.next.is_empty = self.empty.val().get_bit(i);
            self.mesh.orders[i].next = self.order.val();
            self.gather.wires[i].next = self.mesh.heard[i].val();
        }
        self.heard.next = self.gather.set.val();
    }
}
