use cellchess_protocol::wire::{Identity, MAX_CORES};
use rust_hdl::prelude::*;

use super::CoreSet;
use super::collector::Collector;
use super::deframer::Deframer;
use super::dispatcher::Dispatcher;
use super::framer::Framer;
use super::queue::Queue;
use super::receiver::Receiver;
use super::sender::Sender;
use super::switchboard::Switchboard;

/// The link's blocks, wired together. It treats jobs and reports as opaque bytes,
/// so it can serve any core with these handshakes.
#[derive(LogicBlock)]
pub struct Link {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// Synchronous. Ends the session and aborts every job.
    pub reset: Signal<In, Bit>,
    /// A byte from the host.
    pub rx_byte: Signal<In, Bits<8>>,
    /// `rx_byte` is taken in this cycle.
    pub rx_valid: Signal<In, Bit>,
    /// A byte for the host.
    pub tx_byte: Signal<Out, Bits<8>>,
    /// `tx_byte` waits to be taken.
    pub tx_valid: Signal<Out, Bit>,
    /// `tx_byte` is taken in this cycle, if it is valid.
    pub tx_ready: Signal<In, Bit>,
    /// A host has said hello, and not yet goodbye.
    pub linked: Signal<Out, Bit>,
    /// Work is queued, or a core is busy.
    pub searching: Signal<Out, Bit>,
    /// Changes with each damaged frame.
    pub(crate) damage_toggle: Signal<Out, Bit>,

    /// The cores that can start a job.
    pub idle: Signal<In, CoreSet>,
    /// A byte of a job, shown to all cores.
    pub job_byte: Signal<Out, Bits<8>>,
    /// `job_byte` ends the job.
    pub job_last: Signal<Out, Bit>,
    /// The core that `job_byte` is for.
    pub job_valid: Signal<Out, CoreSet>,
    /// The cores that would take `job_byte`.
    pub job_ready: Signal<In, CoreSet>,
    /// A pulse that cuts a core's job short.
    pub abort: Signal<Out, CoreSet>,
    /// A byte of each core's report.
    pub report_bytes: Vec<Signal<In, Bits<8>>>,
    /// The cores that offer a byte.
    pub report_valid: Signal<In, CoreSet>,
    /// The cores whose byte ends a report.
    pub report_last: Signal<In, CoreSet>,
    /// The core whose byte is taken.
    pub report_ready: Signal<Out, CoreSet>,
    /// Every core is to store `table_data` at `table_address`.
    pub table_write: Signal<Out, Bit>,
    /// Where the table word goes.
    pub table_address: Signal<Out, Bits<12>>,
    /// The table word.
    pub table_data: Signal<Out, Bits<16>>,

    deframer: Deframer,
    receiver: Receiver,
    queue: Queue,
    dispatcher: Dispatcher,
    switchboard: Switchboard,
    collector: Collector,
    sender: Sender,
    framer: Framer,
    core_count: Constant<Bits<8>>,
    identity: Constant<Bits<64>>,
}

impl Link {
    /// A link for `cores` cores.
    ///
    /// # Panics
    /// Unless there are from 1 to [`MAX_CORES`] of them.
    pub fn new(cores: usize) -> Self {
        Self::identified(cores, Identity::default())
    }

    pub(crate) fn identified(cores: usize, identity: Identity) -> Self {
        assert!(
            (1..=MAX_CORES).contains(&cores),
            "a link serves 1 to {MAX_CORES} cores"
        );
        Self {
            clock: Default::default(),
            reset: Default::default(),
            rx_byte: Default::default(),
            rx_valid: Default::default(),
            tx_byte: Default::default(),
            tx_valid: Default::default(),
            tx_ready: Default::default(),
            linked: Default::default(),
            searching: Default::default(),
            damage_toggle: Default::default(),
            idle: Default::default(),
            job_byte: Default::default(),
            job_last: Default::default(),
            job_valid: Default::default(),
            job_ready: Default::default(),
            abort: Default::default(),
            report_bytes: (0..cores).map(|_| Signal::default()).collect(),
            report_valid: Default::default(),
            report_last: Default::default(),
            report_ready: Default::default(),
            table_write: Default::default(),
            table_address: Default::default(),
            table_data: Default::default(),
            deframer: Default::default(),
            receiver: Default::default(),
            queue: Default::default(),
            dispatcher: Default::default(),
            switchboard: Switchboard::new(cores),
            collector: Collector::new(cores),
            sender: Default::default(),
            framer: Default::default(),
            core_count: Constant::new(cores.to_bits()),
            identity: Constant::new(identity.encode().to_bits()),
        }
    }
}

impl Logic for Link {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, deframer, receiver, queue, dispatcher);
        clock!(self, clock, switchboard, collector, sender, framer);

        // From the line to the queue.
        self.deframer.reset.next = self.reset.val();
        self.deframer.rx_byte.next = self.rx_byte.val();
        self.deframer.rx_valid.next = self.rx_valid.val();
        self.receiver.reset.next = self.reset.val();
        self.receiver.data.next = self.deframer.data.val();
        self.receiver.valid.next = self.deframer.valid.val();
        self.receiver.last.next = self.deframer.last.val();
        self.receiver.intact.next = self.deframer.intact.val();
        self.receiver.overflowed.next = self.queue.overflowed.val();
        self.receiver.drained.next = self.queue.empty.val()
            && !self.switchboard.any_occupied.val()
            && self.sender.idle.val();
        self.queue.write.next = self.receiver.enqueue.val();
        self.queue.write_data.next = self.deframer.data.val();
        self.queue.write_last.next = self.deframer.last.val();
        self.queue.keep.next = self.receiver.keep.val();
        self.queue.discard.next = self.receiver.discard.val();

        // From the queue to the cores.
        self.queue.take.next = self.dispatcher.take.val();
        self.dispatcher.restarting.next = self.receiver.restarting.val();
        self.dispatcher.data.next = self.queue.data.val();
        self.dispatcher.last.next = self.queue.last.val();
        self.dispatcher.valid.next = self.queue.valid.val();
        self.dispatcher.free.next = self.switchboard.free.val();
        self.dispatcher.all_free.next = self.switchboard.all_free.val();
        self.dispatcher.job_ready.next = self.job_ready.val();
        self.job_byte.next = self.queue.data.val();
        self.job_last.next = self.queue.last.val();
        self.job_valid.next = self.dispatcher.job_valid.val();
        self.table_write.next = self.dispatcher.table_write.val();
        self.table_address.next = self.dispatcher.table_address.val();
        self.table_data.next = self.dispatcher.table_data.val();
        self.switchboard.restarting.next = self.receiver.restarting.val();
        self.switchboard.aborted.next = self.receiver.aborted.val();
        self.switchboard.loading.next = self.dispatcher.job_valid.val();
        self.switchboard.new_tag.next = self.dispatcher.tag.val();
        self.switchboard.idle.next = self.idle.val();
        self.abort.next = self.switchboard.abort.val();

        // From the cores to the stored reports.
        for i in 0..self.report_bytes.len() {
            self.switchboard.report_bytes[i].next = self.report_bytes[i].val();
        }
        self.switchboard.report_valid.next = self.report_valid.val();
        self.switchboard.report_last.next = self.report_last.val();
        self.switchboard.turn.next = self.collector.turn.val();
        self.switchboard.ready.next = self.collector.ready.val();
        self.switchboard.collected.next = self.collector.collected.val();
        self.report_ready.next = self.switchboard.report_ready.val();
        self.collector.restarting.next = self.receiver.restarting.val();
        self.collector.data.next = self.switchboard.data.val();
        self.collector.valid.next = self.switchboard.valid.val();
        self.collector.last.next = self.switchboard.last.val();
        self.collector.tag.next = self.switchboard.tag.val();

        // From reports and status to the line.
        self.collector.read_number.next = self.sender.read_number.val();
        self.collector.read_place.next = self.sender.read_place.val();
        self.sender.read_data.next = self.collector.read_data.val();
        self.sender.reset.next = self.reset.val();
        self.sender.restarting.next = self.receiver.restarting.val();
        self.sender.heard.next = self.receiver.heard.val();
        self.sender.resend.next = self.receiver.resend.val();
        self.sender.resend_from.next = self.receiver.resend_from.val();
        self.sender.session.next = self.receiver.session.val();
        self.sender.stamp.next = self.receiver.stamp.val();
        self.sender.orders.next = self.receiver.orders.val();
        self.sender.reports.next = self.collector.reports.val();
        self.sender.damaged.next = self.receiver.damaged.val();
        self.sender.cores.next = self.core_count.val();
        self.sender.identity.next = self.identity.val();
        self.sender.take.next = self.framer.take.val();
        self.framer.reset.next = self.reset.val();
        self.framer.data.next = self.sender.data.val();
        self.framer.last.next = self.sender.last.val();
        self.framer.valid.next = self.sender.valid.val();
        self.framer.tx_ready.next = self.tx_ready.val();
        self.tx_byte.next = self.framer.tx_byte.val();
        self.tx_valid.next = self.framer.tx_valid.val();

        self.damage_toggle.next = self.receiver.damaged.val().get_bit(0);
        self.linked.next = self.receiver.session.val().any();
        self.searching.next = !self.queue.empty.val() || !self.switchboard.all_free.val();
    }
}
