use rust_hdl::prelude::*;

use crate::array::Kind;
use crate::second::rules::{PieceWrite, Ways};

/// What all cells are told.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Call {
    pub piece_write: PieceWrite,
    pub captures: Bit,
    /// A cycle later.
    pub southbound: Bit,
}

/// What one cell alone is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Order {
    /// The piece whose ways it takes. With none, it has them all.
    pub kind: Kind,
    /// A cycle later.
    pub talks: Bit,
    pub is_empty: Bit,
}

/// One square. It keeps a table of how each kind moves, and nothing of any position. It is wired
/// only to its 8 neighbours and its 8 knight squares.
///
/// ```text
/// kind ─► table ─┤├─► north or south ─┤├─► ways ─► hops and rays out, if it talks
///                                           └────► & hops and rays in ─┤├─► heard
/// ```
#[derive(LogicBlock, Default)]
pub(super) struct Cell {
    pub clock: Signal<In, Clock>,
    pub call: Signal<In, Call>,
    pub order: Signal<In, Order>,
    /// Three cycles after its kind.
    pub heard: Signal<Out, Bit>,

    /// By direction of travel. One port for each, since a vector would look like a logic loop.
    pub rays_in: [Signal<In, Bit>; 8],
    pub rays_out: [Signal<Out, Bit>; 8],
    /// By way: a step or a leap arrives, or leaves.
    pub hops_in: Signal<In, Bits<9>>,
    pub hops_out: Signal<Out, Bits<9>>,

    movement: RAM<Ways, 4>,
    ways: DFF<Ways>,
    talks: DFF<Bit>,
    is_empty: DFF<Bit>,
    hits: DFF<Ways>,

    write: Signal<Local, PieceWrite>,
    turned: Signal<Local, Ways>,
    sent: Signal<Local, Ways>,
    arrivals: Signal<Local, Ways>,
}

impl Logic for Cell {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, ways, talks, is_empty, hits);
        self.write.next = self.call.val().piece_write;
        self.movement.write_clock.next = self.clock.val();
        self.movement.write_enable.next = self.write.val().is_ways;
        self.movement.write_address.next =
            bit_cast::<4, 3>(self.write.val().kind).replace_bit(3, self.write.val().captures);
        self.movement.write_data.next = self.write.val().word;

        // Look up.
        self.movement.read_clock.next = self.clock.val();
        self.movement.read_address.next =
            bit_cast::<4, 3>(self.order.val().kind).replace_bit(3, self.call.val().captures);

        // Turn. Steps, leaps and slides each run from north to south, so each is reversed.
        self.turned.next = 0.into();
        for way in 0..5 {
            self.turned.next = self
                .turned
                .val()
                .replace_bit(way, self.movement.read_data.val().get_bit(4 - way))
                .replace_bit(9 + way, self.movement.read_data.val().get_bit(13 - way));
        }
        for way in 5..9 {
            self.turned.next = self
                .turned
                .val()
                .replace_bit(way, self.movement.read_data.val().get_bit(13 - way));
        }
        self.ways.d.next = self.movement.read_data.val();
        if self.call.val().southbound {
            self.ways.d.next = self.turned.val();
        }
        self.talks.d.next = self.order.val().talks;
        self.is_empty.d.next = self.order.val().is_empty;

        // Talk, or pass the rays on. Those to the west are the mirror images of those to the east.
        self.sent.next = 0.into();
        if self.talks.q.val() {
            self.sent.next = self.ways.q.val();
        }
        self.hops_out.next = self.sent.val().get_bits::<9>(0);
        for ray in 0..5 {
            self.rays_out[ray].next = self.sent.val().get_bit(9 + ray)
                || self.is_empty.q.val() && self.rays_in[ray].val();
        }
        for ray in 5..8 {
            self.rays_out[ray].next = self.sent.val().get_bit(17 - ray)
                || self.is_empty.q.val() && self.rays_in[ray].val();
        }

        // Listen.
        self.arrivals.next = bit_cast::<14, 9>(self.hops_in.val());
        for ray in 0..5 {
            self.arrivals.next = self.arrivals.val().replace_bit(
                9 + ray,
                self.rays_in[ray].val() || self.rays_in[(8 - ray) % 8].val(),
            );
        }
        self.hits.d.next = self.arrivals.val() & self.ways.q.val();
        self.heard.next = self.hits.q.val().any();
    }
}
