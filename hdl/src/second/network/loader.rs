use cellchess_protocol::job::layout::NEURONS_ADDRESS;
use cellchess_protocol::second::layout::{NETWORK_ADDRESS, NETWORK_PORT};
use rust_hdl::prelude::*;

use super::signals::{Geometry, RowAddress, Shape, WeightWrite};
use crate::parts::{Fixed, TableWrite};

/// In the order of [`Weights::to_bytes`](cellchess_protocol::second::network::Weights::to_bytes).
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Part {
    Nothing,
    WidthAndSize,
    FlagsAndBuckets,
    Rows,
    Biases,
    Linear,
    Outputs,
    OutputBiases,
}

/// Reads a network's stream of words, and tells each number where it belongs. Neuron `n` is in
/// column `n % columns`.
#[derive(LogicBlock, Default)]
pub(super) struct Loader {
    pub clock: Signal<In, Clock>,
    /// They come two cycles apart at the least.
    pub table_write: Signal<In, TableWrite>,
    pub geometry: Signal<In, Geometry>,
    pub write: Signal<Out, WeightWrite>,
    pub shape: Signal<Out, Shape>,

    part: DFF<Part>,
    /// The number in hand. A word of the rows has two.
    word: DFF<Bits<16>>,
    has_number: DFF<Bit>,
    is_second: DFF<Bit>,
    low_half: DFF<Bits<16>>,
    column: DFF<Bits<5>>,
    beat: DFF<Bits<4>>,
    /// A row's address, or the count of a set of outputs or of their biases' halves.
    line: DFF<RowAddress>,
    kept: DFF<Shape>,
    sent: DFF<WeightWrite>,

    has_second: Signal<Local, Bit>,
    beats: Signal<Local, Bits<8>>,
    ends_line: Signal<Local, Bit>,
    next_row: Signal<Local, RowAddress>,
    neurons_address: Fixed<12, { NEURONS_ADDRESS as u64 }>,
    start: Fixed<12, { NETWORK_ADDRESS as u64 }>,
    port_end: Fixed<12, { NETWORK_PORT.end as u64 }>,
}

impl Logic for Loader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, part, word, has_number, is_second, low_half);
        dff_setup!(self, clock, column, beat, line, kept, sent);
        self.write.next = self.sent.q.val();
        self.shape.next = self.kept.q.val();
        if self.table_write.val().valid
            && self.table_write.val().address == self.neurons_address.val()
        {
            self.kept.d.next.has_neurons = self.table_write.val().word.any();
        }

        self.has_second.next =
            self.has_number.q.val() && !self.is_second.q.val() && self.part.q.val() == Part::Rows;
        self.is_second.d.next = self.has_second.val();
        self.has_number.d.next = self.has_second.val();
        self.word.d.next = self.word.q.val() >> 8;
        if self.table_write.val().valid
            && self.table_write.val().address > self.start.val()
            && self.table_write.val().address < self.port_end.val()
        {
            self.word.d.next = self.table_write.val().word;
            self.has_number.d.next = true;
        }

        self.sent.d.next.is_row = self.has_number.q.val() && self.part.q.val() == Part::Rows;
        self.sent.d.next.is_bias = self.has_number.q.val() && self.part.q.val() == Part::Biases;
        self.sent.d.next.is_linear = self.has_number.q.val() && self.part.q.val() == Part::Linear;
        self.sent.d.next.is_output = self.has_number.q.val() && self.part.q.val() == Part::Outputs;
        self.sent.d.next.is_output_bias =
            self.has_number.q.val() && self.part.q.val() == Part::OutputBiases;
        self.sent.d.next.column = self.column.q.val();
        self.sent.d.next.address = self.line.q.val();
        self.sent.d.next.value = bit_cast::<20, 16>(self.word.q.val());
        if self.part.q.val() == Part::Outputs {
            self.sent.d.next.address =
                ((self.line.q.val() >> 1) << 4) | bit_cast::<10, 4>(self.beat.q.val());
        } else if self.part.q.val() == Part::OutputBiases {
            self.sent.d.next.address = self.line.q.val() >> 1;
            self.sent.d.next.value = (bit_cast::<20, 16>(self.word.q.val()) << 16)
                | bit_cast::<20, 16>(self.low_half.q.val());
        }

        self.ends_line.next = self.column.q.val() == self.geometry.val().last_column
            && self.beat.q.val() == self.kept.q.val().last_beat;
        // The kinds run from 1 to 6, so the rows of 7 and 0 are passed over, and stay zero.
        self.next_row.next = self.line.q.val() + 1;
        if self.line.q.val() == 0x1bf {
            self.next_row.next = 0x240.into();
        }
        self.beats.next = self.word.q.val().get_bits::<8>(0) << self.geometry.val().beats_shift;

        if self.has_number.q.val() {
            self.low_half.d.next = self.word.q.val();
            self.column.d.next = self.column.q.val() + 1;
            if self.column.q.val() == self.geometry.val().last_column {
                self.column.d.next = 0.into();
                self.beat.d.next = self.beat.q.val() + 1;
            }
            if self.ends_line.val()
                || self.part.q.val() == Part::FlagsAndBuckets
                || self.part.q.val() == Part::Linear
            {
                self.column.d.next = 0.into();
                self.beat.d.next = 0.into();
            }

            match self.part.q.val() {
                Part::WidthAndSize => {
                    self.kept.d.next.last_beat = self.beats.val().get_bits::<4>(0) - 1;
                    self.kept.d.next.last_line = self.word.q.val().get_bits::<3>(8) - 1;
                    self.part.d.next = Part::FlagsAndBuckets;
                }
                Part::FlagsAndBuckets => {
                    self.kept.d.next.mirrors = self.word.q.val().get_bit(0);
                    self.kept.d.next.turns = self.word.q.val().get_bit(1);
                    self.kept.d.next.men_a_bucket = self.word.q.val().get_bits::<4>(8);
                    self.line.d.next = 0x040.into();
                    self.part.d.next = Part::Rows;
                }
                Part::Rows => {
                    if self.ends_line.val() {
                        self.line.d.next = self.next_row.val();
                        if self.line.q.val() == 0x3bf {
                            self.part.d.next = Part::Biases;
                        }
                    }
                }
                Part::Biases => {
                    self.line.d.next = 0x040.into();
                    if self.ends_line.val() {
                        self.part.d.next = Part::Linear;
                    }
                }
                Part::Linear => {
                    self.line.d.next = self.next_row.val();
                    if self.line.q.val() == 0x3bf {
                        self.line.d.next = 0.into();
                        self.part.d.next = Part::Outputs;
                    }
                }
                Part::Outputs => {
                    if self.ends_line.val() {
                        self.line.d.next = self.next_row.val() & 15;
                        if self.line.q.val() == 15 {
                            self.part.d.next = Part::OutputBiases;
                        }
                    }
                }
                Part::OutputBiases => {
                    self.line.d.next = self.next_row.val();
                    if self.line.q.val() == 15 {
                        self.part.d.next = Part::Nothing;
                    }
                }
                _ => self.part.d.next = Part::Nothing,
            }
        }
        if self.table_write.val().valid && self.table_write.val().address == self.start.val() {
            self.part.d.next = Part::WidthAndSize;
        }
    }
}
