use cellchess_protocol::wire::reply::{REPORT, STATUS};
use cellchess_protocol::wire::{Identity, VERSION};
use rust_hdl::prelude::*;

use crate::parts::Fixed;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Sending {
    Nothing,
    Status,
    ReportKind,
    ReportNumber,
    ReportPage,
}

/// Chooses the next reply and spells it out for the framer.
///
/// Reports go first, and a status only when none is left. So the host knows that
/// a report which a status counts, and which has not come, is lost.
///
/// It offers a byte every other cycle at most, which gives the report RAM time
/// to answer.
#[derive(LogicBlock, Default)]
pub(super) struct Sender {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub restarting: Signal<In, Bit>,
    /// No reply is under way.
    pub idle: Signal<Out, Bit>,

    pub heard: Signal<In, Bit>,
    pub resend: Signal<In, Bit>,
    pub resend_from: Signal<In, Bits<8>>,
    pub session: Signal<In, Bits<16>>,
    pub stamp: Signal<In, Bits<16>>,
    pub orders: Signal<In, Bits<8>>,
    pub reports: Signal<In, Bits<8>>,
    pub damaged: Signal<In, Bits<8>>,
    pub cores: Signal<In, Bits<8>>,
    pub identity: Signal<In, Bits<{ 8 * Identity::BYTES }>>,

    pub read_number: Signal<Out, Bits<8>>,
    pub read_place: Signal<Out, Bits<8>>,
    pub read_data: Signal<In, Bits<9>>,

    pub data: Signal<Out, Bits<8>>,
    pub last: Signal<Out, Bit>,
    pub valid: Signal<Out, Bit>,
    pub take: Signal<In, Bit>,

    sending: DFF<Sending>,
    status_owed: DFF<Bit>,
    next_report: DFF<Bits<8>>,
    /// The report being sent, or the count of reports for a status.
    number: DFF<Bits<8>>,
    place: DFF<Bits<8>>,
    /// A status describes one moment, though requests arrive while it is sent.
    held_session: DFF<Bits<16>>,
    held_stamp: DFF<Bits<16>>,
    held_orders: DFF<Bits<8>>,
    out_data: DFF<Bits<8>>,
    out_last: DFF<Bit>,
    out_valid: DFF<Bit>,

    status_place: Signal<Local, Bits<5>>,
    identity_place: Signal<Local, Bits<3>>,
    status_byte: Signal<Local, Bits<8>>,
    status_kind: Fixed<8, { STATUS as u64 }>,
    report_kind: Fixed<8, { REPORT as u64 }>,
    last_of_status: Fixed<5, { 9 + Identity::BYTES as u64 }>,
    version: Fixed<8, { VERSION as u64 }>,
}

impl Logic for Sender {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            sending,
            status_owed,
            next_report,
            number,
            place
        );
        dff_setup!(self, clock, held_session, held_stamp, held_orders);
        dff_setup!(self, clock, out_data, out_last, out_valid);

        self.status_place.next = self.place.q.val().get_bits::<5>(0);
        self.identity_place.next = self.place.q.val().get_bits::<3>(0) - 2;
        match self.status_place.val().index() {
            0 => self.status_byte.next = self.status_kind.val(),
            1 => self.status_byte.next = self.version.val(),
            2 => self.status_byte.next = self.held_session.q.val().get_bits::<8>(0),
            3 => self.status_byte.next = self.held_session.q.val().get_bits::<8>(8),
            4 => self.status_byte.next = self.held_stamp.q.val().get_bits::<8>(0),
            5 => self.status_byte.next = self.held_stamp.q.val().get_bits::<8>(8),
            6 => self.status_byte.next = self.held_orders.q.val(),
            7 => self.status_byte.next = self.number.q.val(),
            8 => self.status_byte.next = self.damaged.val(),
            9 => self.status_byte.next = self.cores.val(),
            _ => {
                self.status_byte.next = self
                    .identity
                    .val()
                    .get_bits::<8>(8 * self.identity_place.val().index());
            }
        }

        self.read_place.next = self.place.q.val();
        if self.out_valid.q.val() {
            self.out_valid.d.next = !self.take.val();
            if self.out_last.q.val() {
                self.sending.d.next = Sending::Nothing;
            }
        } else {
            self.out_valid.d.next = true;
            self.out_last.d.next = false;
            match self.sending.q.val() {
                Sending::Nothing => {
                    self.out_valid.d.next = false;
                    self.place.d.next = 0.into();
                    self.number.d.next = self.next_report.q.val();
                    self.held_session.d.next = self.session.val();
                    self.held_stamp.d.next = self.stamp.val();
                    self.held_orders.d.next = self.orders.val();
                    if !self.restarting.val() {
                        if self.next_report.q.val() != self.reports.val() {
                            self.next_report.d.next = self.next_report.q.val() + 1;
                            self.sending.d.next = Sending::ReportKind;
                        } else if self.status_owed.q.val() {
                            self.status_owed.d.next = false;
                            self.sending.d.next = Sending::Status;
                        }
                    }
                }
                Sending::Status => {
                    self.out_data.d.next = self.status_byte.val();
                    self.place.d.next = self.place.q.val() + 1;
                    self.out_last.d.next = self.status_place.val() == self.last_of_status.val();
                }
                Sending::ReportKind => {
                    self.out_data.d.next = self.report_kind.val();
                    self.sending.d.next = Sending::ReportNumber;
                }
                Sending::ReportNumber => {
                    self.out_data.d.next = self.number.q.val();
                    self.sending.d.next = Sending::ReportPage;
                }
                Sending::ReportPage => {
                    self.out_data.d.next = self.read_data.val().get_bits::<8>(0);
                    self.place.d.next = self.place.q.val() + 1;
                    self.read_place.next = self.place.q.val() + 1;
                    // A page that was never written has no last byte, but must still end.
                    self.out_last.d.next =
                        self.read_data.val().get_bit(8) || self.place.q.val().all();
                }
            }
        }

        if self.heard.val() {
            self.status_owed.d.next = true;
        }
        if self.restarting.val() {
            self.next_report.d.next = 0.into();
        } else if self.resend.val() {
            self.next_report.d.next = self.resend_from.val();
        }
        if self.reset.val() {
            self.status_owed.d.next = false;
            self.out_valid.d.next = false;
            self.sending.d.next = Sending::Nothing;
        }

        self.idle.next = (self.sending.q.val() == Sending::Nothing) && !self.out_valid.q.val();
        self.read_number.next = self.number.q.val();
        self.data.next = self.out_data.q.val();
        self.last.next = self.out_last.q.val();
        self.valid.next = self.out_valid.q.val();
    }
}
