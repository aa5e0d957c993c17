use cellchess_protocol::Size;
use rust_hdl::prelude::*;

use super::signals::{LaneCall, Level, Sum};
use crate::parts::{OfSize, SignExtension, inputs, of_size, some};

/// An accumulator for each search and view, and the one adder that they share.
#[derive(LogicBlock, Default)]
pub(super) struct Accumulators<const BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub call: Signal<In, LaneCall>,
    /// Cycle 2.
    pub weight: Signal<In, Bits<BITS>>,
    pub bias: Signal<In, Bits<BITS>>,
    /// Cycle 3.
    pub sum: Signal<Out, Bits<BITS>>,

    /// One of these two. A lone search's views take turns in a register and `latest`.
    sums: Vec<RAM<Bits<BITS>, 4>>,
    other_view: Vec<DFF<Bits<BITS>>>,
    latest: DFF<Bits<BITS>>,

    earlier: Signal<Local, Bits<BITS>>,
    addend: Signal<Local, Bits<BITS>>,
    later: Signal<Local, Bits<BITS>>,
}

impl<const BITS: usize> OfSize for Accumulators<BITS> {
    fn of(size: Size) -> Self {
        Self {
            sums: some(size.searches > 1),
            other_view: some(size.searches == 1),
            ..Self::default()
        }
    }
}

impl<const BITS: usize> Logic for Accumulators<BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, latest);
        for i in 0..self.sums.len() {
            self.sums[i].read_clock.next = self.clock.val();
            self.sums[i].read_address.next = self.call.val().read_slot;
            self.earlier.next = self.sums[i].read_data.val();
        }
        for i in 0..self.other_view.len() {
            self.other_view[i].clock.next = self.clock.val();
            self.other_view[i].d.next = self.other_view[i].q.val();
            if self.call.val().adds {
                self.other_view[i].d.next = self.latest.q.val();
            }
            self.earlier.next = self.other_view[i].q.val();
        }
        if self.call.val().starts_afresh {
            self.earlier.next = self.bias.val();
        }
        // To subtract is to add the complement and one, which needs no second carry chain.
        self.addend.next = self.weight.val();
        if self.call.val().subtracts {
            self.addend.next = !self.weight.val();
        }
        self.later.next = self.earlier.val() + self.addend.val() + self.call.val().subtracts;

        for i in 0..self.sums.len() {
            self.sums[i].write_clock.next = self.clock.val();
            self.sums[i].write_enable.next = self.call.val().adds;
            self.sums[i].write_address.next = self.call.val().write_slot;
            self.sums[i].write_data.next = self.later.val();
        }
        if self.call.val().adds {
            self.latest.d.next = self.later.val();
        }
        self.sum.next = self.latest.q.val();
    }
}

/// One neuron: its accumulators, and their last clipped values.
#[derive(LogicBlock, Default)]
pub(super) struct Lane {
    pub clock: Signal<In, Clock>,
    pub call: Signal<In, LaneCall>,
    /// Cycle 2.
    pub weight: Signal<In, Bits<6>>,
    /// From cycle 4.
    pub movers: Signal<Out, Level>,
    pub others: Signal<Out, Level>,

    /// While a network loads, the biases are shifted from lane to lane.
    pub shifts_bias: Signal<In, Bit>,
    pub bias_in: Signal<In, Bits<11>>,
    pub bias_out: Signal<Out, Bits<11>>,

    bias: DFF<Bits<11>>,
    wide_bias: SignExtension<11, { Sum::BITS }>,
    wide_weight: SignExtension<6, { Sum::BITS }>,
    accumulators: Accumulators<{ Sum::BITS }>,
    movers_level: DFF<Level>,
    others_level: DFF<Level>,

    level: Signal<Local, Level>,
}

inputs!(for Lane: clock, call, weight, shifts_bias, bias_in);

of_size!(Lane: accumulators);

impl Logic for Lane {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, accumulators);
        dff_setup!(self, clock, bias, movers_level, others_level);
        if self.shifts_bias.val() {
            self.bias.d.next = self.bias_in.val();
        }
        self.bias_out.next = self.bias.q.val();

        self.wide_bias.narrow.next = self.bias.q.val();
        self.wide_weight.narrow.next = self.weight.val();
        self.accumulators.call.next = self.call.val();
        self.accumulators.bias.next = self.wide_bias.wide.val();
        self.accumulators.weight.next = self.wide_weight.wide.val();

        if self.accumulators.sum.val().get_bit(12) {
            self.level.next = 0.into();
        } else if self.accumulators.sum.val().get_bits::<6>(6).any() {
            self.level.next = 63.into();
        } else {
            self.level.next = self.accumulators.sum.val().get_bits::<6>(0);
        }
        if self.call.val().ends_movers {
            self.movers_level.d.next = self.level.val();
        }
        if self.call.val().ends_others {
            self.others_level.d.next = self.level.val();
        }
        self.movers.next = self.movers_level.q.val();
        self.others.next = self.others_level.q.val();
    }
}
