//! Loops over the members of a set, in hardware: one item in, and one out for each member.

use rust_hdl::prelude::*;

use super::{Lowest, Sink, Source};

/// Repeats an item for each member of a set of eight, from the lowest, one a cycle.
///
/// An empty set gives nothing, unless it closes a run of sets. It then gives one item that is no
/// member, so that the end of the run is always heard of.
#[derive(LogicBlock, Default)]
pub(crate) struct Walker<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub inlet: Sink<T>,
    pub set: Signal<In, Bits<8>>,
    pub closes: Signal<In, Bit>,

    pub outlet: Source<T>,
    pub member: Signal<Out, Bits<3>>,
    pub is_member: Signal<Out, Bit>,
    pub is_last: Signal<Out, Bit>,

    item: DFF<T>,
    left: DFF<Bits<8>>,
    closing: DFF<Bit>,
    lowest: Lowest,
}

impl<T: Synth> Logic for Walker<T> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, item, left, closing);
        self.lowest.set.next = self.left.q.val();
        self.member.next = self.lowest.member.val();
        self.is_member.next = self.left.q.val().any();
        self.is_last.next = self.closing.q.val() && !self.lowest.rest.val().any();
        self.outlet.data.next = self.item.q.val();
        self.outlet.valid.next = self.is_member.val() || self.closing.q.val();

        self.inlet.ready.next =
            !self.outlet.valid.val() || self.outlet.ready.val() && !self.lowest.rest.val().any();
        if self.inlet.ready.val() {
            self.item.d.next = self.inlet.data.val();
            self.left.d.next = 0.into();
            self.closing.d.next = false;
            if self.inlet.valid.val() {
                self.left.d.next = self.set.val();
                self.closing.d.next = self.closes.val();
            }
        } else if self.outlet.ready.val() {
            self.left.d.next = self.lowest.rest.val();
        }
    }
}

/// The same for a set of 64: one walker takes its bytes, and a second their bits.
#[derive(LogicBlock, Default)]
pub(crate) struct WideWalker<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub inlet: Sink<T>,
    pub set: Signal<In, Bits<64>>,
    pub closes: Signal<In, Bit>,

    pub outlet: Source<T>,
    pub member: Signal<Out, Bits<6>>,
    pub is_member: Signal<Out, Bit>,
    pub is_last: Signal<Out, Bit>,

    outer: Walker<T>,
    inner: Walker<T>,
    /// The set that `outer` is in, and where the byte starts that `inner` is in.
    outer_set: DFF<Bits<64>>,
    inner_start: DFF<Bits<6>>,

    occupied: Signal<Local, Bits<8>>,
    start: Signal<Local, Bits<6>>,
}

impl<T: Synth> Logic for WideWalker<T> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, outer, inner);
        dff_setup!(self, clock, outer_set, inner_start);
        Sink::<T>::link(&mut self.inlet, &mut self.outer.inlet);
        Source::<T>::join(&mut self.outer.outlet, &mut self.inner.inlet);
        Source::<T>::link(&mut self.outlet, &mut self.inner.outlet);

        self.occupied.next = 0.into();
        for i in 0..8 {
            self.occupied.next = self
                .occupied
                .val()
                .replace_bit(i, self.set.val().get_bits::<8>(8 * i).any());
        }
        self.outer.set.next = self.occupied.val();
        self.outer.closes.next = self.closes.val();
        // A linked port has one name in the Verilog, which is this block's.
        if self.inlet.ready.val() {
            self.outer_set.d.next = self.set.val();
        }

        self.start.next = bit_cast::<6, 3>(self.outer.member.val()) << 3;
        self.inner.set.next = self
            .outer_set
            .q
            .val()
            .get_bits::<8>(self.start.val().index());
        self.inner.closes.next = self.outer.is_last.val();
        if self.inner.inlet.ready.val() {
            self.inner_start.d.next = self.start.val();
        }

        self.member.next = self.inner_start.q.val() | bit_cast::<6, 3>(self.inner.member.val());
        self.is_member.next = self.inner.is_member.val();
        self.is_last.next = self.inner.is_last.val();
    }
}
