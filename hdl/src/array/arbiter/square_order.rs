//! Wire that puts the squares in order of preference.

use cellchess_protocol::geometry::by_preference;
use rust_hdl::prelude::*;

use crate::array::{Square, SquareSet};
use crate::parts::{Gather, Row};

/// The squares in order, the most preferred first.
#[derive(LogicBlock)]
pub(super) struct SquareOrder {
    pub squares: Row<Signal<Out, Square>, 64>,
    preferred: Vec<Constant<Square>>,
}

fn preferred() -> Vec<Constant<Square>> {
    let squares = by_preference().map(|square| square.index().to_bits());
    squares.map(Constant::new).collect()
}

impl Default for SquareOrder {
    fn default() -> Self {
        Self {
            squares: Row::default(),
            preferred: preferred(),
        }
    }
}

impl Logic for SquareOrder {
    #[hdl_gen]
    fn update(&mut self) {
        for place in 0..64 {
            self.squares[place].next = self.preferred[place].val();
        }
    }
}

/// A set of squares, with its bits in that order.
#[derive(LogicBlock)]
pub(super) struct InOrder {
    pub by_square: Signal<In, SquareSet>,
    pub by_place: Signal<Out, SquareSet>,
    places: Gather,
    preferred: Vec<Constant<Square>>,
}

impl Default for InOrder {
    fn default() -> Self {
        Self {
            by_square: Default::default(),
            by_place: Default::default(),
            places: Gather::default(),
            preferred: preferred(),
        }
    }
}

impl Logic for InOrder {
    #[hdl_gen]
    fn update(&mut self) {
        for place in 0..64 {
            self.places.wires[place].next = self
                .by_square
                .val()
                .get_bit(self.preferred[place].val().index());
        }
        self.by_place.next = self.places.set.val();
    }
}
