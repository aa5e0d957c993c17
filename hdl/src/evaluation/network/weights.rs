use cellchess_protocol::job::layout::{MAX_NEURONS, ROW_ADDRESS};
use cellchess_protocol::job::neurons::NeuronWeights;
use rust_hdl::prelude::*;

use crate::parts::{Fixed, Row, TableWrite};

const ROW_BITS: usize = 16 * MAX_NEURONS;

/// The neurons' weights: a row for each kind and square, all of which is read in one cycle.
///
/// Words from the link are shifted together into a row, which is then stored at once. So the rows
/// pack into block RAM with no bit to spare. Synthesis drops the half that 32 neurons never read.
#[derive(LogicBlock, Default)]
pub(super) struct WeightMemory {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    pub row: Signal<In, Bits<9>>,
    /// A cycle later, the word of each leaf's neuron.
    pub by_leaf: Row<Signal<Out, Bits<16>>, 64>,

    /// The link is far from some of these memories.
    word: DFF<Bits<16>>,
    shifts: DFF<Bit>,
    stores: DFF<Bit>,
    incoming: DFF<Bits<ROW_BITS>>,
    memory: RAM<Bits<ROW_BITS>, 9>,

    address: Signal<Local, Bits<12>>,
    offsets: Vec<Constant<Bits<10>>>,
    row_address: Fixed<12, { ROW_ADDRESS as u64 }>,
    first_word: Fixed<12, { ROW_ADDRESS as u64 - MAX_NEURONS as u64 }>,
}

impl WeightMemory {
    pub fn new(neurons: usize, weights: Option<&NeuronWeights>) -> Self {
        let rows = weights
            .into_iter()
            .flat_map(NeuronWeights::rows)
            .map(|(row, words)| {
                let bits: [bool; ROW_BITS] =
                    std::array::from_fn(|at| words[at / 16] >> (at % 16) & 1 == 1);
                (row.to_bits(), Bits::Long(bits.into()))
            });
        let offset = |leaf: usize| Constant::new((16 * (leaf * neurons / 64)).to_bits());
        Self {
            memory: RAM::new(rows.collect()),
            offsets: (0..64).map(offset).collect(),
            ..Self::default()
        }
    }
}

impl Logic for WeightMemory {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, word, shifts, stores, incoming);
        self.address.next = self.write.val().address;
        self.word.d.next = self.write.val().word;
        self.shifts.d.next =
            self.write.val().valid && (self.address.val() >> 6) == (self.first_word.val() >> 6);
        self.stores.d.next = self.write.val().valid && self.address.val() == self.row_address.val();
        if self.shifts.q.val() {
            self.incoming.d.next =
                (self.incoming.q.val() << 16) | bit_cast::<ROW_BITS, 16>(self.word.q.val());
        }
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.stores.q.val();
        self.memory.write_address.next = self.word.q.val().get_bits::<9>(0);
        self.memory.write_data.next = self.incoming.q.val();

        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.row.val();
        for leaf in 0..64 {
            self.by_leaf[leaf].next = self
                .memory
                .read_data
                .val()
                .get_bits::<16>(self.offsets[leaf].val().index());
        }
    }
}
