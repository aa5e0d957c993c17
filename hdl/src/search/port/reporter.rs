use cellchess_protocol::job::layout::trailer;
use rust_hdl::prelude::*;

use crate::parts::{BlockRam, inputs, of_size};
use crate::search::mailbox::Mailbox;
use crate::search::queue::Queue;
use crate::search::signals::{Item, Outcome, SearchSet, Token};

type Cycles = Bits<{ trailer::CYCLES.width }>;

/// In the order of [`trailer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Trailer {
    leaves: Bits<{ trailer::LEAVES.width }>,
    over_budget: Bit,
    aborted: Bit,
    score: Bits<{ trailer::SCORE.width }>,
    best: Bits<{ trailer::BEST.width }>,
    nodes: Bits<{ trailer::NODES.width }>,
    cycles: Cycles,
}

/// Each byte takes all four, which is far quicker than any link.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Phase {
    Address,
    Read,
    Choose,
    Offer,
}

/// Sends one report at a time: a search's items, and then its trailer.
#[derive(LogicBlock, Default)]
pub(crate) struct Reporter {
    pub clock: Signal<In, Clock>,
    pub started: Signal<In, Token>,
    pub item: Signal<In, Item>,
    pub outcome: Signal<In, Outcome>,

    pub report_byte: Signal<Out, Bits<8>>,
    pub report_valid: Signal<Out, SearchSet>,
    pub report_last: Signal<Out, SearchSet>,
    pub report_ready: Signal<In, SearchSet>,
    pub reported: Signal<Out, SearchSet>,

    now: DFF<Cycles>,
    starts: Mailbox<Cycles>,
    cycles: DFF<Cycles>,
    items: BlockRam<Bits<16>, 9>,
    outcomes: Queue<Outcome>,
    phase: DFF<Phase>,
    item_bytes_sent: DFF<Bits<8>>,
    trailer_bytes_sent: DFF<Bits<4>>,
    has_items_left: DFF<Bit>,
    data: DFF<Bits<8>>,
    offering: DFF<SearchSet>,
    is_last: DFF<Bit>,

    ended: Signal<Local, Outcome>,
    fields: Signal<Local, Trailer>,
    record: Signal<Local, Bits<{ 8 * trailer::BYTES }>>,
    offset: Signal<Local, Bits<7>>,
    is_taken: Signal<Local, Bit>,
}

inputs!(for Reporter: clock, started, item, outcome, report_ready);

of_size!(Reporter: starts, outcomes);

impl Logic for Reporter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, starts, items, outcomes);
        dff_setup!(
            self,
            clock,
            now,
            cycles,
            phase,
            item_bytes_sent,
            trailer_bytes_sent
        );
        dff_setup!(self, clock, has_items_left, data, offering, is_last);
        self.outcomes.push.next = self.outcome.val().valid;
        self.outcomes.item.next = self.outcome.val();
        self.ended.next = self.outcomes.outlet.data.val();

        self.now.d.next = self.now.q.val() + 1;
        self.starts.valid.next = self.started.val().valid;
        self.starts.search.next = self.started.val().search;
        self.starts.word.next = self.now.q.val();
        self.starts.reader.next = self.ended.val().search;

        self.items.write_enable.next = self.item.val().valid;
        self.items.write_address.next = (bit_cast::<9, 3>(self.item.val().search) << 6)
            | bit_cast::<9, 6>(self.item.val().place);
        self.items.write_data.next = self.item.val().word;
        self.items.read_address.next = (bit_cast::<9, 3>(self.ended.val().search) << 6)
            | bit_cast::<9, 6>(self.item_bytes_sent.q.val().get_bits::<6>(1));
        self.has_items_left.d.next =
            self.item_bytes_sent.q.val().get_bits::<7>(1) != self.ended.val().items;

        self.fields.next.over_budget = self.ended.val().over_budget;
        self.fields.next.aborted = self.ended.val().aborted;
        self.fields.next.score = self.ended.val().score;
        self.fields.next.best = self.ended.val().best;
        self.fields.next.nodes = self.ended.val().nodes;
        self.fields.next.leaves = self.ended.val().leaves;
        self.fields.next.cycles = self.cycles.q.val();
        self.record.next = self.fields.val().into();
        self.offset.next = bit_cast::<7, 4>(self.trailer_bytes_sent.q.val()) << 3;

        self.is_taken.next = (self.offering.q.val() & self.report_ready.val()).any();
        self.outcomes.outlet.ready.next = self.is_taken.val() && self.is_last.q.val();
        match self.phase.q.val() {
            Phase::Address => {
                if self.outcomes.outlet.valid.val() {
                    self.phase.d.next = Phase::Read;
                }
            }
            Phase::Read => {
                if !self.item_bytes_sent.q.val().any() && !self.trailer_bytes_sent.q.val().any() {
                    self.cycles.d.next = self.now.q.val() - self.starts.kept.val();
                }
                self.phase.d.next = Phase::Choose;
            }
            Phase::Choose => {
                if !self.has_items_left.q.val() {
                    self.data.d.next = self.record.val().get_bits::<8>(self.offset.val().index());
                    self.trailer_bytes_sent.d.next = self.trailer_bytes_sent.q.val() + 1;
                } else {
                    self.data.d.next = self.items.read_data.val().get_bits::<8>(0);
                    if self.item_bytes_sent.q.val().get_bit(0) {
                        self.data.d.next = self.items.read_data.val().get_bits::<8>(8);
                    }
                    self.item_bytes_sent.d.next = self.item_bytes_sent.q.val() + 1;
                }
                self.is_last.d.next = self.trailer_bytes_sent.q.val().all();
                self.offering.d.next = bits::<8>(1) << self.ended.val().search;
                self.phase.d.next = Phase::Offer;
            }
            Phase::Offer => {
                if self.is_last.q.val() {
                    self.item_bytes_sent.d.next = 0.into();
                }
                if self.is_taken.val() {
                    self.offering.d.next = 0.into();
                    self.phase.d.next = Phase::Address;
                }
            }
        }

        self.report_byte.next = self.data.q.val();
        self.report_valid.next = self.offering.q.val();
        self.report_last.next = 0.into();
        if self.is_last.q.val() {
            self.report_last.next = self.offering.q.val();
        }
        self.reported.next = self.report_last.val() & self.report_ready.val();
    }
}
