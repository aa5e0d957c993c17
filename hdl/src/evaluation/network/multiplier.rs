use cellchess_protocol::network::{CLIP, activation};
use rust_hdl::prelude::*;

use super::signals::{Leaf, Level};
use crate::parts::{Delay, Product, SignExtension, inputs};

/// The square of six bits is a look-up.
#[derive(LogicBlock)]
struct Squares {
    level: Signal<In, Level>,
    activation: Signal<Out, Bits<8>>,
    look_up: ROM<Bits<8>, 6>,
}

impl Default for Squares {
    fn default() -> Self {
        Self {
            level: Default::default(),
            activation: Default::default(),
            look_up: (0..=CLIP).map(|it| bits(activation(it) as u64)).into(),
        }
    }
}

impl Logic for Squares {
    #[hdl_gen]
    fn update(&mut self) {
        self.look_up.address.next = self.level.val();
        self.activation.next = self.look_up.data.val();
    }
}

/// Squares a neuron's level, and multiplies that by its output weight.
#[derive(LogicBlock, Default)]
pub(super) struct Multiplier {
    pub clock: Signal<In, Clock>,
    pub level: Signal<In, Level>,
    /// Its product counts as zero if its `leaf` is among the first so many.
    pub blanked: Signal<In, Bits<7>>,
    pub leaf: Signal<In, Bits<7>>,
    /// Two cycles later.
    pub weight: Signal<In, Bits<10>>,
    /// Two cycles after that. A block RAM is too far from a multiplier to feed it directly.
    pub product: Signal<Out, Leaf>,

    held_level: DFF<Level>,
    squares: Squares,
    activation: Delay<Bits<8>, 2>,
    held_weight: DFF<Bits<10>>,
    wide_weight: SignExtension<10, 16>,
    times: Product,
}

inputs!(for Multiplier: clock, level, blanked, leaf, weight);

impl Logic for Multiplier {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_level, activation, held_weight, times);
        self.held_level.d.next = self.level.val();
        if self.leaf.val() < self.blanked.val() {
            self.held_level.d.next = 0.into();
        }
        self.squares.level.next = self.held_level.q.val();
        self.activation.inlet.next = self.squares.activation.val();

        self.held_weight.d.next = self.weight.val();
        self.wide_weight.narrow.next = self.held_weight.q.val();
        self.times.a.next = bit_cast::<16, 8>(self.activation.outlet.val());
        self.times.b.next = self.wide_weight.wide.val();
        self.product.next = self.times.product.val().get_bits::<24>(0);
    }
}
