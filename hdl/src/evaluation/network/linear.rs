use cellchess_protocol::job::layout::{WORTH_BIAS, WORTH_TABLE};
use rust_hdl::prelude::*;

use super::accumulator::{NEGATION_BIAS, Update};
use crate::evaluation::signals::{ROOT_BITS, Root};
use crate::parts::{Fixed, TableWrite};

/// A running total of piece-square values. It has the same table as the evaluator by terms.
#[derive(LogicBlock)]
pub(super) struct LinearTerm {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    /// A piece's code and square, a cycle before `change`.
    pub entry: Signal<In, Bits<10>>,
    pub change: Signal<In, Update>,
    pub clear: Signal<In, Bit>,
    /// In centipawns, plus what turns the leaves' biases into the root's.
    pub value: Signal<Out, Root>,

    worths: RAM<Bits<11>, 10>,
    total: DFF<Root>,

    address: Signal<Local, Bits<12>>,
    word: Signal<Local, Bits<16>>,
    worth: Signal<Local, Root>,
    empty_board: Constant<Root>,
    worth_table: Fixed<12, { WORTH_TABLE as u64 }>,
    worth_bias: Fixed<11, { WORTH_BIAS as u64 }>,
}

impl LinearTerm {
    pub fn new(neurons: usize) -> Self {
        // Half of the accumulators are negated.
        let empty_board = (1 << (ROOT_BITS - 1)) - neurons as u32 * NEGATION_BIAS;
        Self {
            clock: Default::default(),
            write: Default::default(),
            entry: Default::default(),
            change: Default::default(),
            clear: Default::default(),
            value: Default::default(),
            worths: Default::default(),
            total: Default::default(),
            address: Default::default(),
            word: Default::default(),
            worth: Default::default(),
            empty_board: Constant::new(empty_board.to_bits()),
            worth_table: Default::default(),
            worth_bias: Default::default(),
        }
    }
}

impl Logic for LinearTerm {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, total);
        self.address.next = self.write.val().address;
        self.word.next = self.write.val().word;
        self.worths.write_clock.next = self.clock.val();
        self.worths.write_enable.next =
            self.write.val().valid && (self.address.val() >> 10) == (self.worth_table.val() >> 10);
        self.worths.write_address.next = self.address.val().get_bits::<10>(0);
        self.worths.write_data.next = self.word.val().get_bits::<11>(0) - self.worth_bias.val();
        self.worths.read_clock.next = self.clock.val();
        self.worths.read_address.next = self.entry.val();

        // From signed units of two centipawns.
        self.worth.next = bit_cast::<ROOT_BITS, 11>(self.worths.read_data.val()) << 1;
        if self.worths.read_data.val().get_bit(10) {
            self.worth.next = self.worth.val() | 0x1f_f000;
        }
        if self.clear.val() {
            self.total.d.next = self.empty_board.val();
        } else if self.change.val().enable && self.change.val().subtract {
            self.total.d.next = self.total.q.val() - self.worth.val();
        } else if self.change.val().enable {
            self.total.d.next = self.total.q.val() + self.worth.val();
        }
        self.value.next = self.total.q.val();
    }
}
