use cellchess_protocol::Size;
use rust_hdl::prelude::*;

use super::Wipe;
use crate::parts::{Delay, Fixed, OfSize, Product, ScaledRam, SignExtension};

/// A table of running averages, as every history is. Each lies within ±2^`RANGE`, and its lowest
/// `DROPPED` bits are not `STORED`. With small tables it heeds only an address's `FEW_BITS`.
///
/// An update adds its bonus, less the more the value already leans that way: the history gravity
/// formula. It has landed six cycles later.
#[derive(LogicBlock, Default)]
pub(crate) struct Counters<
    const FEW_BITS: usize,
    const ADDRESS_BITS: usize,
    const STORED: usize,
    const DROPPED: u64,
    const RANGE: u64,
> {
    pub clock: Signal<In, Clock>,
    pub wipe: Signal<In, Wipe>,
    pub address: Signal<In, Bits<ADDRESS_BITS>>,
    pub updates: Signal<In, Bit>,
    /// The bonus, as its size and its sign.
    pub size: Signal<In, Bits<13>>,
    pub is_negative: Signal<In, Bit>,
    /// Two cycles later, in two's complement.
    pub value: Signal<Out, Bits<18>>,

    memory: ScaledRam<Bits<STORED>, FEW_BITS, FEW_BITS, ADDRESS_BITS>,
    wide: SignExtension<STORED, 18>,
    late_size: Delay<Bits<13>, 2>,
    late_sign: Delay<Bit, 2>,
    late_update: Delay<Bit, 4>,
    late_address: Delay<Bits<ADDRESS_BITS>, 4>,
    gravity: Product,
    raised: DFF<Bits<18>>,
    pulled: DFF<Bits<18>>,
    writes: DFF<Bit>,
    write_address: DFF<Bits<ADDRESS_BITS>>,
    write_data: DFF<Bits<STORED>>,

    step: Signal<Local, Bits<18>>,
    top: Signal<Local, Bits<18>>,
    bottom: Signal<Local, Bits<18>>,
    held: Signal<Local, Bits<18>>,
    dropped: Fixed<5, DROPPED>,
    range: Fixed<5, RANGE>,
}

impl<
    const FEW_BITS: usize,
    const ADDRESS_BITS: usize,
    const STORED: usize,
    const DROPPED: u64,
    const RANGE: u64,
> OfSize for Counters<FEW_BITS, ADDRESS_BITS, STORED, DROPPED, RANGE>
{
    fn of(size: Size) -> Self {
        let bits = [FEW_BITS, ADDRESS_BITS][usize::from(size.has_every_history())];
        Self {
            memory: ScaledRam::with_bits(bits),
            ..Self::default()
        }
    }
}

impl<
    const FEW_BITS: usize,
    const ADDRESS_BITS: usize,
    const STORED: usize,
    const DROPPED: u64,
    const RANGE: u64,
> Logic for Counters<FEW_BITS, ADDRESS_BITS, STORED, DROPPED, RANGE>
{
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            memory,
            late_size,
            late_sign,
            late_update,
            late_address,
            gravity
        );
        clock!(
            self,
            clock,
            raised,
            pulled,
            writes,
            write_address,
            write_data
        );
        self.memory.read_address.next = self.address.val();
        self.late_size.inlet.next = self.size.val();
        self.late_sign.inlet.next = self.is_negative.val();
        self.late_update.inlet.next = self.updates.val();
        self.late_address.inlet.next = self.address.val();
        self.wide.narrow.next = self.memory.read_data.val();
        self.value.next = self.wide.wide.val() << self.dropped.val();

        // Half a step is added, so that dropping the low bits rounds.
        self.step.next = bits::<18>(1) << self.dropped.val();
        self.held.next = self.value.val() | (self.step.val() >> 1);
        self.raised.d.next = self.held.val() + bit_cast::<18, 13>(self.late_size.outlet.val());
        if self.late_sign.outlet.val() {
            self.raised.d.next = self.held.val() - bit_cast::<18, 13>(self.late_size.outlet.val());
        }
        self.gravity.a.next = self.value.val().get_bits::<16>(0);
        self.gravity.b.next = bit_cast::<16, 13>(self.late_size.outlet.val());

        self.pulled.d.next = self.raised.q.val()
            - self
                .gravity
                .product
                .val()
                .get_bits::<18>(self.range.val().index());

        self.top.next = (bits::<18>(1) << self.range.val()) - 1;
        self.bottom.next = !self.top.val() + self.step.val();
        self.held.next = self.pulled.q.val();
        if self.pulled.q.val().get_bit(17) && self.pulled.q.val() < self.bottom.val() {
            self.held.next = self.bottom.val();
        } else if !self.pulled.q.val().get_bit(17) && self.pulled.q.val() > self.top.val() {
            self.held.next = self.top.val();
        }
        self.writes.d.next = self.late_update.outlet.val() || self.wipe.val().valid;
        self.write_address.d.next = self.late_address.outlet.val();
        self.write_data.d.next = self
            .held
            .val()
            .get_bits::<STORED>(self.dropped.val().index());
        if self.wipe.val().valid {
            self.write_address.d.next = bit_cast::<ADDRESS_BITS, 14>(self.wipe.val().address);
            self.write_data.d.next = 0.into();
        }

        self.memory.write_enable.next = self.writes.q.val();
        self.memory.write_address.next = self.write_address.q.val();
        self.memory.write_data.next = self.write_data.q.val();
    }
}
