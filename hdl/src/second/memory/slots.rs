use cellchess_protocol::sdram::SdramTiming;
use cellchess_protocol::second::layout::{
    CHIP_TABLE_BITS, SDRAM_TABLE_BITS, SEARCHES, TABLE_BITS_ADDRESS, entry,
};
use rust_hdl::prelude::*;

use crate::parts::{BlockRam, Delay, FIFO_DEPTH, Fifo, Fixed, TableWrite};
use crate::sdram::{SdramController, SdramPins, Word};
use crate::second::signals::{Ply, SearchNumber};

pub(super) type Check = Bits<{ entry::CHECK.width }>;
pub(super) type Index = Bits<{ SDRAM_TABLE_BITS as usize }>;
const CHIP_BITS: usize = CHIP_TABLE_BITS as usize;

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
#[derive(LogicBlock)]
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
    near: BlockRam<Bits<64>, CHIP_BITS>,
    near_probe: Delay<Probe, 2>,
    waiting: Fifo<Access>,
    served: DFF<Access>,
    under_way: Fifo<Probe>,
    controller: SdramController,

    first: Signal<Local, Access>,
    probe: Signal<Local, Probe>,
    near_mask: Fixed<22, { (1 << CHIP_BITS) - 1 }>,
    size_address: Fixed<12, { TABLE_BITS_ADDRESS as u64 }>,
    /// Past this level the queue is kept for a probe from each search. Its level is a cycle late.
    crowded: Fixed<5, { (FIFO_DEPTH - SEARCHES - 2) as u64 }>,
}

impl Slots {
    pub fn new(timing: SdramTiming) -> Self {
        Self {
            clock: Default::default(),
            reset: Default::default(),
            table_write: Default::default(),
            access: Default::default(),
            fetched: Default::default(),
            pins: Default::default(),
            data_in: Default::default(),
            far_bits: Default::default(),
            is_far: Default::default(),
            near: Default::default(),
            near_probe: Default::default(),
            waiting: Default::default(),
            served: Default::default(),
            under_way: Default::default(),
            controller: SdramController::new(timing),
            first: Default::default(),
            probe: Default::default(),
            near_mask: Default::default(),
            size_address: Default::default(),
            crowded: Default::default(),
        }
    }
}

impl Logic for Slots {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, near, near_probe, waiting, under_way, controller
        );
        dff_setup!(self, clock, far_bits, is_far, served);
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
        self.near.write_address.next = bit_cast::<CHIP_BITS, 22>(self.access.val().index);
        self.near.write_data.next = self.access.val().slot;
        self.near.read_address.next = bit_cast::<CHIP_BITS, 22>(self.access.val().index);
        self.near_probe.inlet.next = self.probe.val();

        // In the SDRAM. A store that finds the queue crowded is lost, which does little harm.
        self.waiting.item.next = self.access.val();
        self.waiting.push.next = self.is_far.q.val()
            && (self.probe.val().valid
                || self.access.val().stores && self.waiting.level.val() < self.crowded.val());
        self.first.next = self.waiting.outlet.data.val();
        self.waiting.outlet.ready.next = self.controller.ready.val();
        if self.controller.ready.val() {
            self.served.d.next = self.first.val();
            self.served.d.next.index =
                self.first.val().index & (self.far_bits.q.val() | self.near_mask.val());
        }
        self.controller.reset.next = self.reset.val();
        self.controller.refresh_now.next = false;
        self.controller.start.next = self.waiting.outlet.valid.val();
        self.controller.start_write.next = self.first.val().stores;
        self.controller.address.next = self.served.q.val().index;
        self.controller.write_data.next = self.served.q.val().slot;
        self.controller.data_in.next = self.data_in.val();
        self.pins.next = self.controller.pins.val();
        self.under_way.item.next = self.probe.val();
        self.under_way.push.next = self.is_far.q.val() && self.probe.val().valid;
        self.under_way.outlet.ready.next = self.controller.done.val();

        self.probe.next = self.near_probe.outlet.val();
        self.fetched.next.slot = self.near.read_data.val();
        if self.is_far.q.val() {
            self.probe.next = self.under_way.outlet.data.val();
            self.probe.next.valid = self.controller.done.val();
            self.fetched.next.slot = self.controller.read_data.val();
        }
        self.fetched.next.probe = self.probe.val();
    }
}
