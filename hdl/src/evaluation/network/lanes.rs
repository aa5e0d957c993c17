use cellchess_protocol::Size;
use cellchess_protocol::network::port::row_line;
use cellchess_protocol::network::{ROWS, Weights, columns};
use rust_hdl::prelude::*;

use super::lane::Lane;
use super::signals::{LaneCall, LaneSet, Level, RowAddress, WeightWrite};
use super::weight_ram::WeightRam;
use crate::parts::{OfSize, Unit, some};

/// A lane for each neuron, and their rows of weights. They stand in columns, and in each beat every
/// column shows one of its lanes to a multiplier for each view.
#[derive(LogicBlock, Default)]
pub(super) struct Lanes {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, WeightWrite>,
    /// Cycle 0.
    pub row: Signal<In, RowAddress>,
    /// A cycle early, since each column keeps a copy.
    pub call: Signal<In, LaneCall>,
    /// From cycle 4.
    pub shown: Signal<In, LaneSet>,
    /// By leaf.
    pub levels: Vec<Signal<Out, Level>>,

    /// The weights of two lanes come in one word, and three such fill a pair of block RAMs.
    rows: Unit<WeightRam<12, 3, 36, 10>>,
    lanes: Vec<Unit<Lane>>,
    /// Synthesis knows them by this name, and does not merge them.
    own_calls: Vec<DFF<LaneCall>>,

    word: Signal<Local, Bits<16>>,
    bias: Signal<Local, Bits<11>>,
    pair: Signal<Local, Bits<12>>,
    movers: Signal<Local, Level>,
    others: Signal<Local, Level>,
}

impl Lanes {
    pub fn new(size: Size, weights: Option<&Weights>) -> Self {
        let neurons = size.evaluator.neurons();
        let pair = |pair: &[i8]| pair[0] as u16 & 63 | (pair[1] as u16) << 6;
        let line = |it: &Weights, row| (row_line(row), it.row(row).chunks(2).map(pair).collect());
        let lines = (weights.iter()).flat_map(|it| (0..ROWS).map(move |row| line(it, row)));
        Self {
            levels: some(2 * columns(neurons)),
            rows: WeightRam::new(neurons / 2, lines).into(),
            lanes: (0..neurons).map(|_| Unit::of(size)).collect(),
            own_calls: some(columns(neurons)),
            ..Self::default()
        }
    }
}

impl Logic for Lanes {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rows);

        // Load.
        self.word.next = self.write.val().word;
        self.rows.shifts.next = self.write.val().is_row;
        self.rows.write_line.next = self.write.val().line;
        self.rows.weight_in.next = bit_cast::<12, 6>(self.word.val().get_bits::<6>(0))
            | (bit_cast::<12, 6>(self.word.val().get_bits::<6>(8)) << 6);
        self.bias.next = self.word.val().get_bits::<11>(0);
        for last in (self.lanes.len() - 1)..self.lanes.len() {
            for i in 0..self.lanes.len() {
                self.lanes[last - i].shifts_bias.next = self.write.val().is_bias;
                self.lanes[last - i].bias_in.next = self.bias.val();
                self.bias.next = self.lanes[last - i].bias_out.val();
            }
        }

        // Add.
        self.rows.read_line.next = self.row.val();
        for i in 0..self.rows.weights.len() {
            self.pair.next = self.rows.weights[i].val();
            self.lanes[2 * i].weight.next = self.pair.val().get_bits::<6>(0);
            self.lanes[2 * i + 1].weight.next = self.pair.val().get_bits::<6>(6);
        }

        // Show. One lane is chosen, so an OR selects, with no chain of priorities.
        for beats in
            (self.lanes.len() / self.own_calls.len())..(self.lanes.len() / self.own_calls.len() + 1)
        {
            for i in 0..self.own_calls.len() {
                self.own_calls[i].clock.next = self.clock.val();
                self.own_calls[i].d.next = self.call.val();
                self.movers.next = 0.into();
                self.others.next = 0.into();
                for j in 0..(self.lanes.len() / self.own_calls.len()) {
                    self.lanes[beats * i + j].clock.next = self.clock.val();
                    self.lanes[beats * i + j].call.next = self.own_calls[i].q.val();
                    if self.shown.val().get_bit(j) {
                        self.movers.next =
                            self.movers.val() | self.lanes[beats * i + j].movers.val();
                        self.others.next =
                            self.others.val() | self.lanes[beats * i + j].others.val();
                    }
                }
                self.levels[2 * i].next = self.movers.val();
                self.levels[2 * i + 1].next = self.others.val();
            }
        }
    }
}
