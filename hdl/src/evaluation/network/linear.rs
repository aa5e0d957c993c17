use cellchess_protocol::Size;
use cellchess_protocol::job::layout::{EVAL_UNIT, WORTH_BIAS, WORTH_TABLE};
use cellchess_protocol::network::{BUCKETS, OUTPUT_SHIFT, Weights, port};
use rust_hdl::prelude::*;

use super::lane::Accumulators;
use super::signals::{LaneCall, RowAddress, Shape, Total, WeightWrite};
use crate::parts::{BlockRam, Fixed, OfSize, SignExtension, TableWrite};

/// 64 weights of 13 bits fit so many, and so does the difference of two such sums.
const SUM_BITS: usize = 20;

/// Two lanes that have no neuron: one sums the linear term, and one counts the men.
///
/// In a game with no network, the first sums the table of worths in White's view instead.
#[derive(LogicBlock, Default)]
pub(super) struct Linear {
    pub clock: Signal<In, Clock>,
    pub shape: Signal<In, Shape>,
    pub table_write: Signal<In, TableWrite>,
    pub write: Signal<In, WeightWrite>,
    pub row: Signal<In, RowAddress>,
    /// A cycle early.
    pub call: Signal<In, LaneCall>,
    pub counts_man: Signal<In, Bit>,
    /// From the first beat, the set of output weights for so many men.
    pub bucket: Signal<Out, Bits<3>>,
    /// Two cycles later, what the first leaf has besides its products.
    pub offset: Signal<Out, Total>,

    own_call: DFF<LaneCall>,
    weights: BlockRam<Bits<13>, 10>,
    wide_weight: SignExtension<13, SUM_BITS>,
    worths: BlockRam<Bits<12>, 10>,
    wide_worth: SignExtension<12, SUM_BITS>,
    sums: Accumulators<SUM_BITS>,
    movers: DFF<Bits<SUM_BITS>>,
    others: DFF<Bits<SUM_BITS>>,
    difference: DFF<Bits<SUM_BITS>>,
    counts: Accumulators<7>,
    men: DFF<Bits<7>>,
    /// The most men of each bucket but the last.
    limits: [DFF<Bits<7>>; BUCKETS - 1],
    held_bucket: DFF<Bits<3>>,
    /// An output bias's low half, when its high half comes.
    last_word: DFF<Bits<16>>,
    output_biases: RAM<Bits<20>, 3>,
    wide_bias: SignExtension<20, { Total::BITS }>,
    wide_difference: SignExtension<SUM_BITS, { Total::BITS }>,
    held_offset: DFF<Total>,

    limit: Signal<Local, Bits<7>>,
    slot: Signal<Local, Bits<4>>,
    address: Signal<Local, Bits<12>>,
    output_bias_port: Fixed<12, { port::OUTPUT_BIASES as u64 }>,
    worth_table: Fixed<12, { WORTH_TABLE as u64 }>,
    worth_bias: Fixed<12, { WORTH_BIAS as u64 }>,
    /// The score has half the difference of the views.
    worth_shift: Fixed<2, { EVAL_UNIT.ilog2() as u64 + 1 }>,
    half_shift: Fixed<3, { OUTPUT_SHIFT as u64 - 1 }>,
}

impl Linear {
    pub fn new(size: Size, weights: Option<&Weights>) -> Self {
        let rows = weights.iter().flat_map(|it| it.linear.iter().enumerate());
        let word = |(row, &weight): (usize, &i16)| {
            (
                port::row_line(row).to_bits(),
                (weight as u16 % (1 << 13)).to_bits(),
            )
        };
        Self {
            weights: BlockRam::holding(rows.map(word).collect()),
            sums: Accumulators::of(size),
            counts: Accumulators::of(size),
            ..Self::default()
        }
    }
}

impl Logic for Linear {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, own_call, weights, worths, sums, counts);
        dff_setup!(
            self,
            clock,
            movers,
            others,
            difference,
            men,
            held_bucket,
            last_word,
            held_offset
        );
        self.own_call.d.next = self.call.val();
        self.weights.write_enable.next = self.write.val().is_linear;
        self.weights.write_address.next = self.write.val().line;
        self.weights.write_data.next = bit_cast::<13, 16>(self.write.val().word);
        self.weights.read_address.next = self.row.val();
        self.wide_weight.narrow.next = self.weights.read_data.val();
        self.worths.write_enable.next = self.table_write.val().valid
            && (self.table_write.val().address >> 10) == (self.worth_table.val() >> 10);
        self.worths.write_address.next = bit_cast::<10, 12>(self.table_write.val().address);
        self.worths.write_data.next =
            (bit_cast::<12, 16>(self.table_write.val().word) & 0x7ff) - self.worth_bias.val();
        self.worths.read_address.next = self.row.val();
        self.wide_worth.narrow.next = self.worths.read_data.val();

        self.sums.call.next = self.own_call.q.val();
        self.slot.next = self.own_call.q.val().write_slot;
        if self.shape.val().has_neurons {
            self.sums.weight.next = self.wide_weight.wide.val();
        } else if self.slot.val().get_bit(0) {
            self.sums.weight.next = 0.into();
        } else {
            self.sums.weight.next = self.wide_worth.wide.val() << self.worth_shift.val();
        }
        self.sums.bias.next = 0.into();
        self.counts.call.next = self.own_call.q.val();
        self.counts.weight.next = bits::<7>(0).replace_bit(0, self.counts_man.val());
        self.counts.bias.next = 0.into();
        if self.own_call.q.val().ends_movers {
            self.movers.d.next = self.sums.sum.val();
        }
        if self.own_call.q.val().ends_others {
            self.others.d.next = self.sums.sum.val();
        }
        // Both views count alike. White's ends a cycle sooner, which leaves time to find the bucket.
        if self.own_call.q.val().ends_movers || self.own_call.q.val().ends_others {
            self.men.d.next = self.counts.sum.val();
        }

        self.limit.next = 0.into();
        self.held_bucket.d.next = 0.into();
        for i in 0..self.limits.len() {
            self.limits[i].clock.next = self.clock.val();
            self.limits[i].d.next =
                self.limit.val() + bit_cast::<7, 4>(self.shape.val().men_a_bucket);
            self.limit.next = self.limits[i].q.val();
            if self.men.q.val() > self.limit.val() {
                self.held_bucket.d.next = (i + 1).to_bits();
            }
        }
        self.bucket.next = self.held_bucket.q.val();

        self.output_biases.write_clock.next = self.clock.val();
        self.address.next = self.table_write.val().address;
        self.output_biases.write_enable.next = self.table_write.val().valid
            && (self.address.val() >> 4) == (self.output_bias_port.val() >> 4);
        if self.table_write.val().valid {
            self.last_word.d.next = self.table_write.val().word;
        }
        self.output_biases.write_address.next = self.address.val().get_bits::<3>(1);
        self.output_biases.write_data.next = (bit_cast::<20, 16>(self.table_write.val().word)
            << 16)
            | bit_cast::<20, 16>(self.last_word.q.val());
        self.output_biases.read_clock.next = self.clock.val();
        self.output_biases.read_address.next = self.held_bucket.q.val();
        self.difference.d.next = self.movers.q.val() - self.others.q.val();
        self.wide_bias.narrow.next = 0.into();
        if self.shape.val().has_neurons {
            self.wide_bias.narrow.next = self.output_biases.read_data.val();
        }
        self.wide_difference.narrow.next = self.difference.q.val();
        self.held_offset.d.next =
            self.wide_bias.wide.val() + (self.wide_difference.wide.val() << self.half_shift.val());
        self.offset.next = self.held_offset.q.val();
    }
}
