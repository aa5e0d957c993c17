use rust_hdl::prelude::*;

use crate::parts::{Delay, ScaledRam, Sink, of_size};
use crate::search::queue::Queue;
use crate::search::signals::{Ply, Reply, SearchNumber};

/// Notes the key of a ply, and asks whether it has stood before.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct RepetitionRequest {
    pub valid: Bit,
    pub search: SearchNumber,
    pub ply: Ply,
    pub key: Bits<32>,
    pub reversible: Bits<8>,
    /// How many the job has.
    pub earlier_keys: Bits<6>,
}

/// That of a position before the root, which would be a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct EarlierKey {
    pub search: SearchNumber,
    pub place: Bits<6>,
    pub key: Bits<32>,
}

/// One key on its way to be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Comparison {
    counts: Bit,
    /// It compares nothing, and ends its request.
    is_last: Bit,
    search: SearchNumber,
    key: Bits<32>,
}

/// Looks back through the mover's turns since the last move that cannot be undone, one a cycle.
/// Once is enough within the search: what is best once is best twice.
#[derive(LogicBlock, Default)]
pub(crate) struct Repetitions {
    pub clock: Signal<In, Clock>,
    pub earlier_keys: Sink<EarlierKey>,
    pub request: Signal<In, RepetitionRequest>,
    pub repeats: Signal<Out, Reply>,

    /// For each search, those of its plies and then its job's.
    keys: ScaledRam<Bits<32>, 9, 9, 10>,
    requests: Queue<RepetitionRequest>,
    current: DFF<RepetitionRequest>,
    /// The ply to compare with, and how many more lie behind it.
    ply: DFF<Ply>,
    plies_left: DFF<Bits<7>>,
    earlier_left: DFF<Bits<6>>,
    comparison: Delay<Comparison, 2>,
    has_matched: DFF<Bit>,
    answer: DFF<Reply>,

    asked: Signal<Local, RepetitionRequest>,
    place: Signal<Local, Bits<7>>,
    is_done: Signal<Local, Bit>,
}

of_size!(Repetitions, |size| requests, keys: ScaledRam::with_bits(7 + clog2(size.searches)));

impl Logic for Repetitions {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, keys, requests, comparison);
        dff_setup!(
            self,
            clock,
            current,
            ply,
            plies_left,
            earlier_left,
            has_matched,
            answer
        );
        self.requests.push.next = self.request.val().valid;
        self.requests.item.next = self.request.val();
        self.earlier_keys.ready.next = !self.request.val().valid;
        self.keys.write_enable.next = self.request.val().valid || self.earlier_keys.valid.val();
        if self.request.val().valid {
            self.keys.write_address.next = (bit_cast::<10, 3>(self.request.val().search) << 7)
                | bit_cast::<10, 6>(self.request.val().ply);
            self.keys.write_data.next = self.request.val().key;
        } else {
            self.keys.write_address.next = (bit_cast::<10, 3>(self.earlier_keys.data.val().search)
                << 7)
                | bit_cast::<10, 6>(self.earlier_keys.data.val().place)
                | 64;
            self.keys.write_data.next = self.earlier_keys.data.val().key;
        }

        // The plies are used up once their count has gone below zero.
        self.is_done.next = self.plies_left.q.val().get_bit(6) && !self.earlier_left.q.val().any();
        self.place.next = bit_cast::<7, 6>(self.ply.q.val());
        if self.plies_left.q.val().get_bit(6) {
            self.place.next = bit_cast::<7, 6>(self.earlier_left.q.val()) + 63;
            self.earlier_left.d.next = self.earlier_left.q.val() - 1;
        } else {
            self.ply.d.next = self.ply.q.val() - 2;
            self.plies_left.d.next = self.plies_left.q.val() - 2;
        }
        self.keys.read_address.next = (bit_cast::<10, 3>(self.current.q.val().search) << 7)
            | bit_cast::<10, 7>(self.place.val());
        self.comparison.inlet.next.counts = self.current.q.val().valid && !self.is_done.val();
        self.comparison.inlet.next.is_last = self.current.q.val().valid && self.is_done.val();
        self.comparison.inlet.next.search = self.current.q.val().search;
        self.comparison.inlet.next.key = self.current.q.val().key;

        self.asked.next = self.requests.outlet.data.val();
        self.requests.outlet.ready.next = !self.current.q.val().valid || self.is_done.val();
        if !self.current.q.val().valid || self.is_done.val() {
            self.current.d.next = self.asked.val();
            self.current.d.next.valid = self.requests.outlet.valid.val();
            // No position comes back in less than four plies.
            self.ply.d.next = self.asked.val().ply - 4;
            self.plies_left.d.next = bit_cast::<7, 8>(self.asked.val().reversible) - 4;
            self.earlier_left.d.next = 0.into();
            if self.asked.val().reversible > bit_cast::<8, 6>(self.asked.val().ply) {
                self.plies_left.d.next = bit_cast::<7, 6>(self.asked.val().ply) - 4;
                self.earlier_left.d.next = self.asked.val().earlier_keys;
            }
        }

        self.has_matched.d.next = self.comparison.outlet.val().counts
            && (self.has_matched.q.val()
                || self.keys.read_data.val() == self.comparison.outlet.val().key);
        self.answer.d.next.valid = self.comparison.outlet.val().is_last;
        self.answer.d.next.search = self.comparison.outlet.val().search;
        self.answer.d.next.yes = self.has_matched.q.val();
        self.repeats.next = self.answer.q.val();
    }
}
