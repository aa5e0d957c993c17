use cellchess_protocol::wire::TAGS;
use cellchess_protocol::wire::request::{ABORT, HELLO, JOB, POLL, RESEND, TABLE};
use rust_hdl::prelude::*;

use crate::parts::Fixed;

/// Reads requests and keeps the session: which order is next, and which jobs
/// are aborted.
///
/// A frame is written to the queue while it arrives, before anyone knows whether
/// it is intact. In the cycle after its last byte the receiver decides, and the
/// queue keeps it or lets it go. An order is kept only if it carries the next
/// number, so one that is sent twice runs once.
#[derive(LogicBlock, Default)]
pub(super) struct Receiver {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub data: Signal<In, Bits<8>>,
    pub valid: Signal<In, Bit>,
    pub last: Signal<In, Bit>,
    pub intact: Signal<In, Bit>,

    /// `data` goes to the queue, which gets all but the stamp and the number.
    pub enqueue: Signal<Out, Bit>,
    pub keep: Signal<Out, Bit>,
    pub discard: Signal<Out, Bit>,
    pub overflowed: Signal<In, Bit>,

    /// High from a hello or a reset until the last host's work is `drained`.
    pub restarting: Signal<Out, Bit>,
    pub drained: Signal<In, Bit>,
    /// One bit for each tag whose job is to be aborted.
    pub aborted: Signal<Out, Bits<TAGS>>,

    /// A frame has ended, and is owed a status.
    pub heard: Signal<Out, Bit>,
    /// With `heard`: send the reports from `resend_from` on again.
    pub resend: Signal<Out, Bit>,
    pub resend_from: Signal<Out, Bits<8>>,
    pub session: Signal<Out, Bits<16>>,
    pub stamp: Signal<Out, Bits<16>>,
    pub orders: Signal<Out, Bits<8>>,
    pub damaged: Signal<Out, Bits<8>>,

    /// Which byte of the header comes next. It stops at 6, past the header.
    place: DFF<Bits<3>>,
    kind: DFF<Bits<8>>,
    new_stamp: DFF<Bits<16>>,
    number: DFF<Bits<8>>,
    argument: DFF<Bits<16>>,
    ended: DFF<Bit>,
    sound: DFF<Bit>,
    marking: DFF<Bit>,

    draining: DFF<Bit>,
    aborted_tags: DFF<Bits<TAGS>>,
    current_session: DFF<Bits<16>>,
    last_stamp: DFF<Bits<16>>,
    next_order: DFF<Bits<8>>,
    damaged_frames: DFF<Bits<8>>,
    /// Orders are taken only from a host that has said hello.
    open: DFF<Bit>,

    in_turn: Signal<Local, Bit>,
    is_hello: Signal<Local, Bit>,
    is_resend: Signal<Local, Bit>,
    is_job: Signal<Local, Bit>,
    is_abort: Signal<Local, Bit>,
    is_queued: Signal<Local, Bit>,
    is_known: Signal<Local, Bit>,
    tag: Signal<Local, Bits<5>>,
    hello_kind: Fixed<8, { HELLO as u64 }>,
    poll_kind: Fixed<8, { POLL as u64 }>,
    resend_kind: Fixed<8, { RESEND as u64 }>,
    job_kind: Fixed<8, { JOB as u64 }>,
    table_kind: Fixed<8, { TABLE as u64 }>,
    abort_kind: Fixed<8, { ABORT as u64 }>,
}

impl Logic for Receiver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, place, kind, new_stamp, number, argument, ended, sound, draining
        );
        dff_setup!(
            self,
            clock,
            aborted_tags,
            current_session,
            last_stamp,
            next_order
        );
        dff_setup!(self, clock, damaged_frames, open, marking);

        // Take the header apart. Words come low byte first.
        self.enqueue.next = false;
        self.ended.d.next = self.valid.val() && self.last.val();
        self.sound.d.next = self.intact.val() && (self.place.q.val() >= 5);
        if self.valid.val() {
            if self.place.q.val() == 0 {
                self.kind.d.next = self.data.val();
                self.enqueue.next = true;
            } else if self.place.q.val() <= 2 {
                self.new_stamp.d.next =
                    (self.new_stamp.q.val() >> 8) | (bit_cast::<16, 8>(self.data.val()) << 8);
            } else if self.place.q.val() == 3 {
                self.number.d.next = self.data.val();
            } else if self.place.q.val() <= 5 {
                self.argument.d.next =
                    (self.argument.q.val() >> 8) | (bit_cast::<16, 8>(self.data.val()) << 8);
                self.enqueue.next = true;
            } else {
                self.enqueue.next = true;
            }
            if self.last.val() {
                self.place.d.next = 0.into();
            } else if self.place.q.val() != 6 {
                self.place.d.next = self.place.q.val() + 1;
            }
        }

        if self.draining.q.val() && self.drained.val() {
            self.draining.d.next = false;
        }
        self.open.d.next = self.current_session.q.val().any();

        // Decide on the frame that has just ended.
        self.in_turn.next = self.open.q.val()
            && !self.draining.q.val()
            && (self.number.q.val() == self.next_order.q.val());
        self.is_hello.next = self.kind.q.val() == self.hello_kind.val();
        self.is_resend.next = self.kind.q.val() == self.resend_kind.val();
        self.is_job.next = self.kind.q.val() == self.job_kind.val();
        self.is_abort.next = self.kind.q.val() == self.abort_kind.val();
        self.is_queued.next = self.is_job.val() || (self.kind.q.val() == self.table_kind.val());
        self.is_known.next = self.is_hello.val()
            || self.is_resend.val()
            || self.is_abort.val()
            || self.is_queued.val()
            || (self.kind.q.val() == self.poll_kind.val());
        self.keep.next = false;
        self.resend.next = false;
        self.marking.d.next = false;
        if self.ended.q.val() && self.sound.q.val() && self.is_known.val() {
            self.last_stamp.d.next = self.new_stamp.q.val();
            self.resend.next = self.is_resend.val();
            if self.is_hello.val() {
                self.current_session.d.next = self.argument.q.val();
                self.next_order.d.next = 0.into();
                self.draining.d.next = true;
            }
            if self.in_turn.val() {
                self.keep.next = self.is_queued.val() && !self.overflowed.val();
                if self.keep.val() || self.is_abort.val() {
                    self.next_order.d.next = self.next_order.q.val() + 1;
                    self.marking.d.next = self.is_job.val() || self.is_abort.val();
                }
            }
        } else if self.ended.q.val() {
            self.damaged_frames.d.next = self.damaged_frames.q.val() + 1;
        }
        self.discard.next = self.reset.val() || (self.ended.q.val() && !self.keep.val());

        // A cycle later, an abort marks its tag and a new job clears the mark.
        self.tag.next = self.argument.q.val().get_bits::<5>(0);
        if self.marking.q.val() {
            self.aborted_tags.d.next = self
                .aborted_tags
                .q
                .val()
                .replace_bit(self.tag.val().index(), self.is_abort.val());
        }

        if self.reset.val() {
            self.place.d.next = 0.into();
            self.ended.d.next = false;
            self.current_session.d.next = 0.into();
            self.last_stamp.d.next = 0.into();
            self.next_order.d.next = 0.into();
            self.damaged_frames.d.next = 0.into();
            self.draining.d.next = true;
        }

        self.restarting.next = self.draining.q.val();
        self.aborted.next = self.aborted_tags.q.val();
        self.heard.next = self.ended.q.val();
        self.resend_from.next = self.number.q.val();
        self.session.next = self.current_session.q.val();
        self.stamp.next = self.last_stamp.q.val();
        self.orders.next = self.next_order.q.val();
        self.damaged.next = self.damaged_frames.q.val();
    }
}
