use rust_hdl::prelude::*;

use super::signals::Ways;

/// What a cell is told for one pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Order {
    /// Those in which it listens, and talks if it does.
    pub ways: Ways,
    pub talks: Bit,
    pub is_empty: Bit,
    /// It listens in every way, and so hears a man that defends it.
    pub hears_all: Bit,
}

/// One square. It is wired only to its 8 neighbours and its 8 knight squares, and knows nothing of
/// chess but the ways that it is told.
///
/// ```text
/// ways ─┬─► hops and rays out, if it talks
///       └─► & hops and rays in ─► hits
/// ```
#[derive(LogicBlock, Default)]
pub(super) struct Cell {
    pub order: Signal<In, Order>,
    /// The ways in which it hears something.
    pub hits: Signal<Out, Ways>,

    /// By direction of travel. One port for each, since a vector would look like a logic loop.
    pub rays_in: [Signal<In, Bit>; 8],
    pub rays_out: [Signal<Out, Bit>; 8],
    /// By way: a step or a leap arrives, or leaves.
    pub hops_in: Signal<In, Bits<9>>,
    pub hops_out: Signal<Out, Bits<9>>,

    sent: Signal<Local, Ways>,
    arrivals: Signal<Local, Ways>,
}

impl Logic for Cell {
    #[hdl_gen]
    fn update(&mut self) {
        // Talk, or pass the rays on. Those to the west are the mirror images of those to the east.
        self.sent.next = 0.into();
        if self.order.val().talks {
            self.sent.next = self.order.val().ways;
        }
        self.hops_out.next = self.sent.val().get_bits::<9>(0);
        for ray in 0..5 {
            self.rays_out[ray].next = self.sent.val().get_bit(9 + ray)
                || self.order.val().is_empty && self.rays_in[ray].val();
        }
        for ray in 5..8 {
            self.rays_out[ray].next = self.sent.val().get_bit(17 - ray)
                || self.order.val().is_empty && self.rays_in[ray].val();
        }

        // Listen.
        self.arrivals.next = bit_cast::<14, 9>(self.hops_in.val());
        for ray in 0..5 {
            self.arrivals.next = self.arrivals.val().replace_bit(
                9 + ray,
                self.rays_in[ray].val() || self.rays_in[(8 - ray) % 8].val(),
            );
        }
        self.hits.next = self.arrivals.val();
        if !self.order.val().hears_all {
            self.hits.next = self.arrivals.val() & self.order.val().ways;
        }
    }
}
