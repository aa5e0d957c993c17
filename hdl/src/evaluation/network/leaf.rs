use cellchess_protocol::job::neurons::counts_for_its_side;
use rust_hdl::prelude::*;

use super::accumulator::{Accumulator, Update};

/// For each accumulator of a leaf: whether it is Black's, and whether it counts against White.
///
/// They come neuron by neuron, White's and then Black's, and the 64 leaves share them out.
fn accumulators_of(neurons: usize, leaf: usize) -> impl Iterator<Item = (bool, bool)> {
    let count = neurons / 32;
    (leaf * count..(leaf + 1) * count).map(|place| {
        let is_black = place % 2 == 1;
        (is_black, counts_for_its_side(place / 2) == is_black)
    })
}

/// How many of a leaf's accumulators are negated.
pub(crate) fn negated_in(neurons: usize, leaf: usize) -> u32 {
    accumulators_of(neurons, leaf).filter(|it| it.1).count() as u32
}

/// One input of the tree: one side's view of a neuron, or the sum of both sides'.
#[derive(LogicBlock, Default)]
pub(super) struct Leaf {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub change: Signal<In, Update>,
    pub weights: Signal<In, Bits<16>>,
    pub value: Signal<Out, Bits<14>>,

    sides: Vec<Accumulator>,
    activation: Signal<Local, Bits<13>>,
}

impl Leaf {
    pub fn new(neurons: usize, leaf: usize) -> Self {
        let sides = accumulators_of(neurons, leaf);
        Self {
            sides: sides
                .map(|(is_black, negated)| Accumulator::new(is_black, negated))
                .collect(),
            ..Self::default()
        }
    }
}

impl Logic for Leaf {
    #[hdl_gen]
    fn update(&mut self) {
        for side in 0..self.sides.len() {
            self.sides[side].clock.next = self.clock.val();
            self.sides[side].clear.next = self.clear.val();
            self.sides[side].change.next = self.change.val();
            self.sides[side].weights.next = self.weights.val();
        }
        self.activation.next = self.sides[0].activation.val();
        self.value.next = bit_cast::<14, 13>(self.activation.val());
        for side in 1..self.sides.len() {
            self.activation.next = self.sides[side].activation.val();
            self.value.next = self.value.val() + bit_cast::<14, 13>(self.activation.val());
        }
    }
}
