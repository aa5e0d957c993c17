use rust_hdl::prelude::*;

use super::lane::Lane;
use super::multiplier::Multiplier;
use super::signals::{Beat, LaneCall, LaneSet, Leaf, Level, RowAddress, WeightWrite};
use crate::parts::BlockRam;

/// A block RAM of 1,024 words has room for so many weights in each.
const LANES_A_RAM: usize = 3;

/// Some lanes with their rows, and a multiplier for each view, which takes one lane in each beat.
///
/// The neuron that is loaded first is shifted furthest, so the beats run from the last lane down.
#[derive(LogicBlock, Default)]
pub(super) struct Column {
    pub clock: Signal<In, Clock>,
    pub number: Signal<In, Bits<5>>,
    pub write: Signal<In, WeightWrite>,
    /// Cycle 0.
    pub row: Signal<In, RowAddress>,
    /// A cycle early, since each column keeps a copy.
    pub call: Signal<In, LaneCall>,
    pub beat: Signal<In, Beat>,
    /// The bucket, and below it the beat's number.
    pub output_address: Signal<In, Bits<7>>,
    /// Three cycles after the beat.
    pub movers_leaf: Signal<Out, Leaf>,
    pub others_leaf: Signal<Out, Leaf>,

    rows: Vec<BlockRam<Bits<18>, 10>>,
    lanes: Vec<Lane>,
    outputs: BlockRam<Bits<20>, 7>,
    movers: Multiplier,
    others: Multiplier,
    own_call: DFF<LaneCall>,
    own_write: DFF<WeightWrite>,
    late_write: DFF<WeightWrite>,

    bias: Signal<Local, Bits<11>>,
    weight: Signal<Local, Bits<6>>,
    /// By lane, with room to fill the last RAM.
    loaded: Vec<Signal<Local, Bits<6>>>,
    read: Vec<Signal<Local, Bits<6>>>,
    word: Signal<Local, Bits<18>>,
    chosen: Signal<Local, LaneSet>,
    movers_level: Signal<Local, Level>,
    others_level: Signal<Local, Level>,
}

impl Column {
    pub fn new(lanes: usize) -> Self {
        let rams = lanes.div_ceil(LANES_A_RAM);
        let weights = || (0..rams * LANES_A_RAM).map(|_| Signal::default()).collect();
        Self {
            rows: (0..rams).map(|_| BlockRam::default()).collect(),
            lanes: (0..lanes).map(|_| Lane::default()).collect(),
            loaded: weights(),
            read: weights(),
            ..Self::default()
        }
    }
}

impl Logic for Column {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, outputs, movers, others, own_call, own_write, late_write
        );
        self.own_call.d.next = self.call.val();

        // Load.
        self.own_write.d.next = self.write.val();
        if self.write.val().column != self.number.val() {
            self.own_write.d.next.is_row = false;
            self.own_write.d.next.is_bias = false;
            self.own_write.d.next.is_output = false;
        }
        self.late_write.d.next = self.own_write.q.val();
        self.bias.next = bit_cast::<11, 20>(self.own_write.q.val().value);
        self.weight.next = bit_cast::<6, 20>(self.own_write.q.val().value);
        for i in 0..self.loaded.len() {
            self.loaded[i].next = 0.into();
        }
        for i in 0..self.lanes.len() {
            self.lanes[i].shifts_bias.next = self.own_write.q.val().is_bias;
            self.lanes[i].shifts_weight.next = self.own_write.q.val().is_row;
            self.lanes[i].bias_in.next = self.bias.val();
            self.lanes[i].weight_in.next = self.weight.val();
            self.bias.next = self.lanes[i].bias_out.val();
            self.weight.next = self.lanes[i].weight_out.val();
            self.loaded[i].next = self.weight.val();
        }
        // Both views' output weights share a word, so each that comes is shifted into what was read.
        self.outputs.write_enable.next = self.late_write.q.val().is_output;
        self.outputs.write_address.next = bit_cast::<7, 10>(self.late_write.q.val().address);
        self.outputs.write_data.next =
            (self.late_write.q.val().value << 10) | (self.outputs.read_data.val() >> 10);

        // Add.
        for i in 0..self.rows.len() {
            self.rows[i].clock.next = self.clock.val();
            self.rows[i].write_enable.next = self.late_write.q.val().is_row;
            self.rows[i].write_address.next = self.late_write.q.val().address;
            self.rows[i].read_address.next = self.row.val();
            self.word.next = 0.into();
            for j in 0..3 {
                self.weight.next = self.loaded[3 * i + 2 - j].val();
                self.word.next = (self.word.val() << 6) | bit_cast::<18, 6>(self.weight.val());
                self.read[3 * i + j].next = self.rows[i].read_data.val().get_bits::<6>(6 * j);
            }
            self.rows[i].write_data.next = self.word.val();
        }
        self.chosen.next = self.beat.val().lane;
        self.movers_level.next = 0.into();
        self.others_level.next = 0.into();
        for i in 0..self.lanes.len() {
            self.lanes[i].clock.next = self.clock.val();
            self.lanes[i].call.next = self.own_call.q.val();
            self.lanes[i].weight.next = self.read[i].val();
            // One lane is chosen, so an OR selects, with no chain of priorities.
            if self.chosen.val().get_bit(i) {
                self.movers_level.next = self.movers_level.val() | self.lanes[i].movers.val();
                self.others_level.next = self.others_level.val() | self.lanes[i].others.val();
            }
        }

        // Multiply.
        self.outputs.read_address.next = self.output_address.val();
        self.movers.level.next = self.movers_level.val();
        self.others.level.next = self.others_level.val();
        self.movers.is_blank.next =
            bit_cast::<6, 5>(self.number.val()) < self.beat.val().movers_blanked;
        self.others.is_blank.next =
            bit_cast::<6, 5>(self.number.val()) < self.beat.val().others_blanked;
        self.movers.weight.next = self.outputs.read_data.val().get_bits::<10>(0);
        self.others.weight.next = self.outputs.read_data.val().get_bits::<10>(10);
        self.movers_leaf.next = self.movers.product.val();
        self.others_leaf.next = self.others.product.val();
    }
}
