use cellchess_protocol::Size;
use cellchess_protocol::job::layout::TABLE_BITS_ADDRESS;
use cellchess_protocol::sdram::SdramTiming;
use cellchess_protocol::search::{CHECK_BITS, SDRAM_TABLE_BITS, SEARCHES};
use rust_hdl::prelude::*;

use crate::parts::{Delay, FIFO_DEPTH, Fifo, Fixed, OfSize, ScaledRam, Setting, TableWrite, Zero};
use crate::sdram::{SdramController, SdramPins, Word};
use crate::search::queue::Queue;
use crate::search::signals::{Ply, SearchNumber};

pub(super) type Check = Bits<CHECK_BITS>;
pub(super) type Index = Bits<{ SDRAM_TABLE_BITS as usize }>;

/// What a probe needs once its slot has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Probe {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    pub check: Check,
}

/// A read, if its `probe` is valid, or a write.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Access {
    pub probe: Probe,
    pub stores: Bit,
    pub index: Index,
    pub slot: Bits<64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Fetched {
    pub probe: Probe,
    pub slot: Bits<64>,
}

/// The transposition table's memory: the SDRAM, or block RAM if the host asks for no more than
/// that holds, as it does when the SDRAM has failed. Accesses are served in their order.
#[derive(LogicBlock, Default)]
pub(crate) struct Slots {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub table_write: Signal<In, TableWrite>,
    pub access: Signal<In, Access>,
    pub fetched: Signal<Out, Fetched>,
    pub pins: Signal<Out, SdramPins>,
    pub data_in: Signal<In, Word>,

    /// The bits of an index that are in use beyond the chip's.
    far_bits: DFF<Index>,
    is_far: DFF<Bit>,
    near: ScaledRam<Bits<64>, 9, 11, 13>,
    near_probe: Delay<Probe, 2>,
    waiting: Fifo<Access>,
    under_way: Queue<Probe>,
    /// One, or none where there is no SDRAM.
    controllers: Vec<SdramController>,

    is_done: Signal<Local, Bit>,
    no_command: Zero<SdramPins>,
    first: Signal<Local, Access>,
    probe: Signal<Local, Probe>,
    near_mask: Setting<Index>,
    size_address: Fixed<12, { TABLE_BITS_ADDRESS as u64 }>,
    /// Past this level the queue is kept for a probe from each search. Its level is a cycle late.
    crowded: Fixed<5, { (FIFO_DEPTH - SEARCHES - 2) as u64 }>,
}

impl Slots {
    pub fn new(size: Size, sdram: Option<SdramTiming>) -> Self {
        let bits = size.chip_table_bits();
        Self {
            near: ScaledRam::with_bits(bits.into()),
            under_way: Queue::of(size),
            controllers: Vec::from_iter(sdram.map(SdramController::new)),
            near_mask: ((1_u32 << bits) - 1).to_bits().into(),
            ..Self::default()
        }
    }
}

impl Logic for Slots {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, near, near_probe, waiting, under_way);
        dff_setup!(self, clock, far_bits, is_far);
        if self.table_write.val().valid && self.table_write.val().address == self.size_address.val()
        {
            self.far_bits.d.next = !(!bits::<22>(0)
                << bit_cast::<5, 16>(self.table_write.val().word))
                & !self.near_mask.val();
        }
        self.is_far.d.next = self.far_bits.q.val().any();

        // On the chip.
        self.probe.next = self.access.val().probe;
        self.near.write_enable.next = self.access.val().stores && !self.is_far.q.val();
        self.near.write_address.next = bit_cast::<13, 22>(self.access.val().index);
        self.near.write_data.next = self.access.val().slot;
        self.near.read_address.next = bit_cast::<13, 22>(self.access.val().index);
        self.near_probe.inlet.next = self.probe.val();

        // In the SDRAM. A store that finds the queue crowded is lost, which does little harm.
        self.waiting.item.next = self.access.val();
        self.waiting.push.next = self.is_far.q.val()
            && (self.probe.val().valid
                || self.access.val().stores && self.waiting.level.val() < self.crowded.val());
        self.first.next = self.waiting.outlet.data.val();
        self.under_way.item.next = self.probe.val();
        self.under_way.push.next = self.is_far.q.val() && self.probe.val().valid;

        // With no SDRAM every probe of it misses at once, and the host's test of it fails.
        self.pins.next = self.no_command.val();
        self.waiting.outlet.ready.next = true;
        self.is_done.next = self.under_way.outlet.valid.val();
        self.fetched.next.slot = 0.into();
        for i in 0..self.controllers.len() {
            self.controllers[i].clock.next = self.clock.val();
            self.controllers[i].reset.next = self.reset.val();
            self.controllers[i].valid.next = self.waiting.outlet.valid.val();
            self.controllers[i].writes.next = self.first.val().stores;
            self.controllers[i].address.next =
                self.first.val().index & (self.far_bits.q.val() | self.near_mask.val());
            self.controllers[i].write_data.next = self.first.val().slot;
            self.controllers[i].data_in.next = self.data_in.val();
            self.pins.next = self.controllers[i].pins.val();
            self.waiting.outlet.ready.next = self.controllers[i].taken.val();
            self.is_done.next = self.controllers[i].done.val();
            self.fetched.next.slot = self.controllers[i].read_data.val();
        }
        self.under_way.outlet.ready.next = self.is_done.val();
        self.probe.next = self.under_way.outlet.data.val();
        self.probe.next.valid = self.is_done.val();
        if !self.is_far.q.val() {
            self.probe.next = self.near_probe.outlet.val();
            self.fetched.next.slot = self.near.read_data.val();
        }
        self.fetched.next.probe = self.probe.val();
    }
}
