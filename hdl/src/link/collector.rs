use cellchess_protocol::wire::{TAGS, most_jobs};
use rust_hdl::prelude::*;

use super::CoreSet;
use crate::parts::some;

/// Each report that is kept has a page of 256 bytes.
const ADDRESS_BITS: usize = clog2(TAGS) + 8;
const FEW_BITS: usize = clog2(most_jobs(1)) + 8;

/// Listens to the cores in turn, and keeps their reports in block RAM in the order
/// in which they finish.
///
/// A page holds the tag and then the report. It is written again [`most_jobs`] reports
/// later; the host must have it by then, or it could not have sent that many jobs.
#[derive(LogicBlock)]
pub(super) struct Collector {
    pub clock: Signal<In, Clock>,
    /// Reports are taken from the cores but not counted.
    pub restarting: Signal<In, Bit>,

    /// The core whose turn it is. The four inputs below are that core's.
    pub turn: Signal<Out, CoreSet>,
    pub data: Signal<In, Bits<8>>,
    pub valid: Signal<In, Bit>,
    pub last: Signal<In, Bit>,
    pub tag: Signal<In, Bits<5>>,
    pub ready: Signal<Out, Bit>,
    pub collected: Signal<Out, Bit>,

    /// Reports stored. The newest one's tag is written in the first cycle that counts it.
    pub reports: Signal<Out, Bits<8>>,
    pub read_number: Signal<In, Bits<8>>,
    pub read_place: Signal<In, Bits<8>>,
    /// Two cycles later. The ninth bit marks a report's last byte.
    pub read_data: Signal<Out, Bits<9>>,

    /// One of these two.
    many_pages: Vec<RAM<Bits<9>, ADDRESS_BITS>>,
    few_pages: Vec<RAM<Bits<9>, FEW_BITS>>,
    listening_to: DFF<CoreSet>,
    /// Bytes of the current report so far.
    length: DFF<Bits<8>>,
    /// The tag is written last, so that a lone core never waits to start a report.
    tagging: DFF<Bit>,
    count: DFF<Bits<8>>,
    write_address: DFF<Bits<ADDRESS_BITS>>,
    write_data: DFF<Bits<9>>,
    write_enable: DFF<Bit>,
    /// On a full chip, the pages may lie far from the sender.
    read: DFF<Bits<9>>,

    page: Signal<Local, Bits<ADDRESS_BITS>>,
    read_address: Signal<Local, Bits<ADDRESS_BITS>>,
    place: Signal<Local, Bits<8>>,
    next_turn: Signal<Local, CoreSet>,
    cores: Constant<CoreSet>,
}

impl Collector {
    pub fn new(cores: usize) -> Self {
        Self {
            clock: Default::default(),
            restarting: Default::default(),
            turn: Default::default(),
            data: Default::default(),
            valid: Default::default(),
            last: Default::default(),
            tag: Default::default(),
            ready: Default::default(),
            collected: Default::default(),
            reports: Default::default(),
            read_number: Default::default(),
            read_place: Default::default(),
            read_data: Default::default(),
            many_pages: some(cores > 1),
            few_pages: some(cores == 1),
            read_address: Default::default(),
            listening_to: Default::default(),
            length: Default::default(),
            tagging: Default::default(),
            count: Default::default(),
            write_address: Default::default(),
            write_data: Default::default(),
            write_enable: Default::default(),
            read: Default::default(),
            page: Default::default(),
            place: Default::default(),
            next_turn: Default::default(),
            cores: Constant::new(bits((1 << cores) - 1)),
        }
    }
}

impl Logic for Collector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, listening_to, length, tagging, count);
        dff_setup!(self, clock, write_address, write_data, write_enable, read);
        self.page.next = bit_cast::<ADDRESS_BITS, 8>(self.count.q.val()) << 8;
        self.place.next = self.length.q.val() + 1;
        self.next_turn.next = (self.listening_to.q.val() << 1) & self.cores.val();
        if !self.next_turn.val().any() {
            self.next_turn.next = 1.into();
        }

        self.write_enable.d.next = self.tagging.q.val() || self.valid.val();
        if self.tagging.q.val() {
            self.write_address.d.next = self.page.val();
            self.write_data.d.next = bit_cast::<9, 5>(self.tag.val());
            self.count.d.next = self.count.q.val() + 1;
            self.length.d.next = 0.into();
            self.tagging.d.next = false;
            self.listening_to.d.next = self.next_turn.val();
        } else {
            self.write_address.d.next =
                self.page.val() | bit_cast::<ADDRESS_BITS, 8>(self.place.val());
            self.write_data.d.next =
                bit_cast::<9, 8>(self.data.val()).replace_bit(8, self.last.val());
            if self.valid.val() {
                self.length.d.next = self.place.val();
                self.tagging.d.next = self.last.val();
            } else if !self.length.q.val().any() {
                self.listening_to.d.next = self.next_turn.val();
            }
        }
        if self.restarting.val() {
            self.count.d.next = 0.into();
        }

        self.read_address.next = (bit_cast::<ADDRESS_BITS, 8>(self.read_number.val()) << 8)
            | bit_cast::<ADDRESS_BITS, 8>(self.read_place.val());
        for i in 0..self.many_pages.len() {
            self.many_pages[i].write_clock.next = self.clock.val();
            self.many_pages[i].write_address.next = self.write_address.q.val();
            self.many_pages[i].write_data.next = self.write_data.q.val();
            self.many_pages[i].write_enable.next = self.write_enable.q.val();
            self.many_pages[i].read_clock.next = self.clock.val();
            self.many_pages[i].read_address.next = self.read_address.val();
            self.read.d.next = self.many_pages[i].read_data.val();
        }
        for i in 0..self.few_pages.len() {
            self.few_pages[i].write_clock.next = self.clock.val();
            self.few_pages[i].write_address.next =
                bit_cast::<FEW_BITS, ADDRESS_BITS>(self.write_address.q.val());
            self.few_pages[i].write_data.next = self.write_data.q.val();
            self.few_pages[i].write_enable.next = self.write_enable.q.val();
            self.few_pages[i].read_clock.next = self.clock.val();
            self.few_pages[i].read_address.next =
                bit_cast::<FEW_BITS, ADDRESS_BITS>(self.read_address.val());
            self.read.d.next = self.few_pages[i].read_data.val();
        }

        self.read_data.next = self.read.q.val();
        self.turn.next = self.listening_to.q.val();
        self.ready.next = !self.tagging.q.val();
        self.collected.next = self.tagging.q.val();
        self.reports.next = self.count.q.val();
    }
}
