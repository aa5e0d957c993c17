use cellchess_protocol::Tables;
use rust_hdl::prelude::*;

use super::movement::Movement;
use super::signals::Board;
use crate::array::{Mesh, Order, SquareSet};
use crate::parts::{Gather, Row, Setting, inputs, of_size};
use crate::search::rules::PieceWrite;

/// The mesh in its pipeline, with sets of squares for ports.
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
    pub hear_all: Signal<In, Bit>,
    /// Two cycles after those.
    pub heard: Signal<Out, SquareSet>,

    movements: Row<Movement, 64>,
    mesh: Mesh,
    gather: Gather,

    planes: [Signal<Local, SquareSet>; 3],
    order: Signal<Local, Order>,
    is_small: Setting<Bit>,
}

inputs!(for Cells: clock, piece_write, kinds, captures, talkers, empty, southbound, hear_all);

of_size!(Cells, |size| is_small: (size.tables == Tables::Small).into());

impl Logic for Cells {
    #[hdl_gen]
    fn update(&mut self) {
        self.order.next.ways = 0.into();
        self.order.next.hears_all = self.hear_all.val();
        self.planes[0].next = self.kinds.val().kind_0;
        self.planes[1].next = self.kinds.val().kind_1;
        self.planes[2].next = self.kinds.val().kind_2;
        for i in 0..64 {
            self.movements[i].clock.next = self.clock.val();
            self.movements[i].write.next = self.piece_write.val();
            self.movements[i].gathers_early.next = self.is_small.val();
            self.movements[i].captures.next = self.captures.val();
            self.movements[i].southbound.next = self.southbound.val();
            self.movements[i].kind.next = bits::<3>(0)
                .replace_bit(0, self.planes[0].val().get_bit(i))
                .replace_bit(1, self.planes[1].val().get_bit(i))
                .replace_bit(2, self.planes[2].val().get_bit(i));
            self.order.next.talks = self.talkers.val().get_bit(i);
            self.order.next.is_empty = self.empty.val().get_bit(i);
            self.movements[i].early_order.next = self.order.val();
            self.mesh.orders[i].next = self.movements[i].order.val();
            self.movements[i].hits.next = self.mesh.hits[i].val();
            self.gather.wires[i].next = self.movements[i].heard.val();
        }
        self.heard.next = self.gather.set.val();
    }
}
