use rust_hdl::prelude::*;

use super::signals::{Beat, Geometry, Shape, Ticket, WeightWrite};
use crate::parts::Delay;

/// Takes the multipliers through the lanes, once both views' sums are whole.
#[derive(LogicBlock, Default)]
pub(super) struct Beats {
    pub clock: Signal<In, Clock>,
    pub geometry: Signal<In, Geometry>,
    pub shape: Signal<In, Shape>,
    pub write: Signal<In, WeightWrite>,
    /// Cycle 0 of an evaluation's last row.
    pub starts: Signal<In, Bit>,
    pub ticket: Signal<In, Ticket>,
    /// From cycle 4.
    pub bucket: Signal<In, Bits<3>>,
    pub beat: Signal<Out, Beat>,
    pub output_address: Signal<Out, Bits<7>>,

    late_start: Delay<Bit, 2>,
    late_ticket: Delay<Ticket, 2>,
    /// Cycle 3, and then cycle 4.
    coming: DFF<Beat>,
    present: DFF<Beat>,
    first_leaf: DFF<Bits<5>>,

    lane: Signal<Local, Bits<16>>,
    owner: Signal<Local, Ticket>,
    leaf: Signal<Local, Bits<6>>,
}

impl Logic for Beats {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, late_start, late_ticket);
        dff_setup!(self, clock, coming, present, first_leaf);
        self.late_start.inlet.next = self.starts.val();
        self.late_ticket.inlet.next = self.ticket.val();
        self.lane.next = self.coming.q.val().lane;
        if self.late_start.outlet.val() {
            self.coming.d.next.valid = true;
            self.coming.d.next.ticket = self.late_ticket.outlet.val();
            self.coming.d.next.number = 0.into();
            self.coming.d.next.lane = bits::<16>(1) << self.shape.val().last_beat;
            self.first_leaf.d.next = 0.into();
        } else {
            self.coming.d.next.valid = self.coming.q.val().valid && !self.lane.val().get_bit(0);
            self.coming.d.next.number = self.coming.q.val().number + 1;
            self.coming.d.next.lane = self.lane.val() >> 1;
            self.first_leaf.d.next = self.first_leaf.q.val() + self.geometry.val().last_column + 1;
        }

        self.present.d.next = self.coming.q.val();
        self.present.d.next.is_first = !self.coming.q.val().number.any();
        self.present.d.next.is_last = self.lane.val().get_bit(0);
        // The mover's view has the first 32 leaves, and the other side's the rest.
        self.owner.next = self.coming.q.val().ticket;
        self.leaf.next = bit_cast::<6, 5>(self.first_leaf.q.val());
        self.present.d.next.movers_blanked = 0.into();
        if self.owner.val().blanked > self.leaf.val() {
            self.present.d.next.movers_blanked = self.owner.val().blanked - self.leaf.val();
        }
        self.leaf.next = self.leaf.val() | 32;
        self.present.d.next.others_blanked = 0.into();
        if self.owner.val().blanked > self.leaf.val() {
            self.present.d.next.others_blanked = self.owner.val().blanked - self.leaf.val();
        }
        if !self.shape.val().has_neurons {
            self.present.d.next.movers_blanked = 32.into();
            self.present.d.next.others_blanked = 32.into();
        }
        self.beat.next = self.present.q.val();

        self.output_address.next = (bit_cast::<7, 3>(self.bucket.val()) << 4)
            | bit_cast::<7, 4>(self.present.q.val().number);
        if self.write.val().is_output {
            self.output_address.next = bit_cast::<7, 10>(self.write.val().address);
        }
    }
}
