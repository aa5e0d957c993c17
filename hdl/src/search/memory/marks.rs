use cellchess_protocol::search::BUSY_BITS;
use rust_hdl::prelude::*;

use crate::parts::{BlockRam, Delay, of_size, some};
use crate::search::signals::{Reply, SearchNumber};

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct MarkRequest {
    pub claims: Bit,
    pub releases: Bit,
    pub search: SearchNumber,
    /// Of the node, the move and the depth: a slot, and above it a tag.
    pub key: Bits<{ BUSY_BITS + 16 }>,
}

/// The moves that some search is inside, as in ABDADA. A claim is told whether its move was busy.
///
/// Two that come within three cycles both succeed, which only wastes some work.
#[derive(LogicBlock, Default)]
pub(crate) struct Marks {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, MarkRequest>,
    pub was_busy: Signal<Out, Reply>,

    /// None for a lone search.
    tags: Vec<BlockRam<Bits<16>, BUSY_BITS>>,
    late_request: Delay<MarkRequest, 2>,
    answer: DFF<Reply>,

    asked: Signal<Local, Bits<{ BUSY_BITS + 16 }>>,
    key: Signal<Local, Bits<{ BUSY_BITS + 16 }>>,
    tag: Signal<Local, Bits<16>>,
    is_marked: Signal<Local, Bit>,
}

of_size!(Marks, |size| tags: some(size.searches > 1));

impl Logic for Marks {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, late_request, answer);
        self.asked.next = self.request.val().key;
        self.late_request.inlet.next = self.request.val();

        // A tag is never zero, which marks a free slot.
        self.key.next = self.late_request.outlet.val().key;
        self.tag.next = self.key.val().get_bits::<16>(9) | 1;
        self.is_marked.next = false;
        for i in 0..self.tags.len() {
            self.tags[i].clock.next = self.clock.val();
            self.tags[i].read_address.next = self.asked.val().get_bits::<BUSY_BITS>(0);
            self.is_marked.next = self.tags[i].read_data.val() == self.tag.val();
            self.tags[i].write_enable.next = self.late_request.outlet.val().claims
                || self.late_request.outlet.val().releases && self.is_marked.val();
            self.tags[i].write_address.next = self.key.val().get_bits::<BUSY_BITS>(0);
            self.tags[i].write_data.next = 0.into();
            if self.late_request.outlet.val().claims {
                self.tags[i].write_data.next = self.tag.val();
            }
        }
        self.answer.d.next.valid = self.late_request.outlet.val().claims;
        self.answer.d.next.search = self.late_request.outlet.val().search;
        self.answer.d.next.yes = self.is_marked.val();
        self.was_busy.next = self.answer.q.val();
    }
}
