use cellchess_protocol::network::beats;
use rust_hdl::prelude::*;

use super::signals::{Beat, LaneSet, Shape, Ticket};
use crate::parts::{Delay, Setting, of_size};

/// Takes the multipliers through the lanes, once both views' sums are whole.
#[derive(LogicBlock, Default)]
pub(super) struct Beats {
    pub clock: Signal<In, Clock>,
    pub shape: Signal<In, Shape>,
    /// Cycle 0 of an evaluation's last row.
    pub starts: Signal<In, Bit>,
    pub ticket: Signal<In, Ticket>,
    /// From cycle 4.
    pub bucket: Signal<In, Bits<3>>,
    pub beat: Signal<Out, Beat>,
    pub output_line: Signal<Out, Bits<7>>,

    late_start: Delay<Bit, 3>,
    late_ticket: Delay<Ticket, 3>,
    present: DFF<Beat>,

    lane: Signal<Local, LaneSet>,
    last_number: Setting<Bits<4>>,
}

of_size!(Beats, |size| last_number: (beats(size.evaluator.neurons()) - 1).to_bits().into());

impl Logic for Beats {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, late_start, late_ticket);
        dff_setup!(self, clock, present);
        self.late_start.inlet.next = self.starts.val();
        self.late_ticket.inlet.next = self.ticket.val();
        self.lane.next = self.present.q.val().lane;
        self.present.d.next.is_first = self.late_start.outlet.val();
        if self.late_start.outlet.val() {
            self.present.d.next.valid = true;
            self.present.d.next.ticket = self.late_ticket.outlet.val();
            self.present.d.next.number = 0.into();
            self.present.d.next.lane = 1.into();
            self.present.d.next.blanked = bit_cast::<7, 6>(self.late_ticket.outlet.val().blanked);
        } else {
            self.present.d.next.valid =
                self.present.q.val().valid && self.present.q.val().number != self.last_number.val();
            self.present.d.next.number = self.present.q.val().number + 1;
            self.present.d.next.lane = self.lane.val() << 1;
        }
        if !self.shape.val().has_neurons {
            self.present.d.next.blanked = 64.into();
        }

        self.beat.next = self.present.q.val();
        self.beat.next.is_last = self.present.q.val().number == self.last_number.val();
        self.output_line.next = (bit_cast::<7, 3>(self.bucket.val()) << 4)
            | bit_cast::<7, 4>(self.present.q.val().number);
    }
}
