use cellchess_protocol::wire::TAGS;
use rust_hdl::prelude::*;

use super::CoreSet;
use super::core_slot::CoreSlot;

/// Everything in the link that there is one of for each core: the slots, and
/// the multiplexer that shows the collector one core's report.
#[derive(LogicBlock, Default)]
pub(super) struct Switchboard {
    pub clock: Signal<In, Clock>,
    pub restarting: Signal<In, Bit>,
    pub aborted: Signal<In, Bits<TAGS>>,

    pub idle: Signal<In, CoreSet>,
    pub abort: Signal<Out, CoreSet>,
    pub report_bytes: Vec<Signal<In, Bits<8>>>,
    pub report_valid: Signal<In, CoreSet>,
    pub report_last: Signal<In, CoreSet>,
    pub report_ready: Signal<Out, CoreSet>,

    pub loading: Signal<In, CoreSet>,
    pub new_tag: Signal<In, Bits<5>>,
    pub free: Signal<Out, CoreSet>,
    pub all_free: Signal<Out, Bit>,
    pub any_occupied: Signal<Out, Bit>,

    pub turn: Signal<In, CoreSet>,
    pub ready: Signal<In, Bit>,
    pub collected: Signal<In, Bit>,
    pub data: Signal<Out, Bits<8>>,
    pub valid: Signal<Out, Bit>,
    pub last: Signal<Out, Bit>,
    pub tag: Signal<Out, Bits<5>>,

    slots: Vec<CoreSlot>,
}

impl Switchboard {
    pub fn new(cores: usize) -> Self {
        Self {
            report_bytes: (0..cores).map(|_| Signal::default()).collect(),
            slots: (0..cores).map(|_| CoreSlot::default()).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Switchboard {
    #[hdl_gen]
    fn update(&mut self) {
        self.abort.next = 0.into();
        self.free.next = 0.into();
        self.all_free.next = true;
        self.any_occupied.next = false;
        self.data.next = 0.into();
        self.valid.next = false;
        self.last.next = false;
        self.tag.next = 0.into();

        for i in 0..self.slots.len() {
            self.slots[i].clock.next = self.clock.val();
            self.slots[i].restarting.next = self.restarting.val();
            self.slots[i].aborted.next = self.aborted.val();
            self.slots[i].loading.next = self.loading.val().get_bit(i);
            self.slots[i].new_tag.next = self.new_tag.val();
            self.slots[i].collected.next = self.collected.val() && self.turn.val().get_bit(i);
            self.slots[i].core_idle.next = self.idle.val().get_bit(i);

            self.abort.next = self.abort.val().replace_bit(i, self.slots[i].abort.val());
            self.free.next = self.free.val().replace_bit(i, self.slots[i].free.val());
            self.all_free.next = self.all_free.val() && self.slots[i].free.val();
            self.any_occupied.next = self.any_occupied.val() || self.slots[i].occupied.val();

            // Only one bit of `turn` is set, so an OR selects, with no chain of priorities.
            if self.turn.val().get_bit(i) {
                self.data.next = self.data.val() | self.report_bytes[i].val();
                self.valid.next = self.valid.val() || self.report_valid.val().get_bit(i);
                self.last.next = self.last.val() || self.report_last.val().get_bit(i);
                self.tag.next = self.tag.val() | self.slots[i].tag.val();
            }
        }

        self.report_ready.next = 0.into();
        if self.ready.val() {
            self.report_ready.next = self.turn.val();
        }
    }
}
