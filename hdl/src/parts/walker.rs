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
    closing: DFF<Bit>,
    /// A set is split as it comes in. So `ready` passes through a chain of walkers in few gates.
    lowest: Lowest,
    shown: DFF<Bits<3>>,
    shows_member: DFF<Bit>,
    rest: DFF<Bits<8>>,
    has_more: DFF<Bit>,

    advances: Signal<Local, Bit>,
}

impl<T: Synth> Logic for Walker<T> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            item,
            closing,
            shown,
            shows_member,
            rest,
            has_more
        );
        self.member.next = self.shown.q.val();
        self.is_member.next = self.shows_member.q.val();
        self.is_last.next = self.closing.q.val() && !self.has_more.q.val();
        self.outlet.data.next = self.item.q.val();
        self.outlet.valid.next = self.shows_member.q.val() || self.closing.q.val();

        self.advances.next = !self.outlet.valid.val() || self.outlet.ready.val();
        self.inlet.ready.next = self.advances.val() && !self.has_more.q.val();
        if self.inlet.ready.val() {
            self.item.d.next = self.inlet.data.val();
            self.closing.d.next = self.inlet.valid.val() && self.closes.val();
        }

        self.lowest.set.next = self.rest.q.val();
        if self.inlet.valid.val() && !self.has_more.q.val() {
            self.lowest.set.next = self.set.val();
        }
        if self.advances.val() {
            self.shown.d.next = self.lowest.member.val();
            self.shows_member.d.next = self.lowest.set.val().any();
            self.rest.d.next = self.lowest.rest.val();
            self.has_more.d.next = self.lowest.rest.val().any();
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
