use cellchess_protocol::job::layout::NEURONS_ADDRESS;
use cellchess_protocol::network::port;
use rust_hdl::prelude::*;

use super::signals::{Shape, WeightWrite};
use crate::parts::{Fixed, TableWrite};

/// Tells each word of a network where it belongs, by its [`port`].
#[derive(LogicBlock, Default)]
pub(super) struct Loader {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub write: Signal<Out, WeightWrite>,
    pub shape: Signal<Out, Shape>,

    kept: DFF<Shape>,
    sent: DFF<WeightWrite>,

    address: Signal<Local, Bits<12>>,
    word: Signal<Local, Bits<16>>,
    neurons_address: Fixed<12, { NEURONS_ADDRESS as u64 }>,
    shape_port: Fixed<12, { port::SHAPE as u64 }>,
    biases: Fixed<12, { port::BIASES as u64 }>,
    output_line: Fixed<12, { port::OUTPUT_LINE as u64 }>,
    outputs: Fixed<12, { port::OUTPUTS as u64 }>,
    row_line: Fixed<12, { port::ROW_LINE as u64 }>,
    linear: Fixed<12, { port::LINEAR as u64 }>,
    row: Fixed<12, { port::ROW as u64 }>,
}

impl Logic for Loader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, kept, sent);
        self.write.next = self.sent.q.val();
        self.shape.next = self.kept.q.val();
        // A word that is not valid goes to an address that no port has.
        self.address.next = 0.into();
        if self.table_write.val().valid {
            self.address.next = self.table_write.val().address;
        }
        self.word.next = self.table_write.val().word;

        if self.address.val() == self.neurons_address.val() {
            self.kept.d.next.has_neurons = self.word.val().get_bit(0);
        }
        if self.address.val() == self.shape_port.val() {
            self.kept.d.next.last_line = self.word.val().get_bits::<3>(0);
            self.kept.d.next.men_a_bucket = self.word.val().get_bits::<4>(4);
            self.kept.d.next.mirrors = self.word.val().get_bit(8);
            self.kept.d.next.turns = self.word.val().get_bit(9);
        }
        if self.address.val() == self.output_line.val() || self.address.val() == self.row_line.val()
        {
            self.sent.d.next.line = self.word.val().get_bits::<10>(0);
        }
        self.sent.d.next.word = self.word.val();
        self.sent.d.next.is_bias = (self.address.val() >> 9) == (self.biases.val() >> 9);
        self.sent.d.next.is_output = (self.address.val() >> 8) == (self.outputs.val() >> 8);
        self.sent.d.next.is_linear = self.address.val() == self.linear.val();
        self.sent.d.next.is_row = (self.address.val() >> 8) == (self.row.val() >> 8);
    }
}
