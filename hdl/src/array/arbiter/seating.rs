//! Wire that puts the squares in order of preference.

use cellchess_protocol::geometry::by_preference;
use rust_hdl::prelude::*;

use crate::array::{Square, SquareSet};
use crate::parts::{Gather, Row};

/// The square of each seat, the most preferred first.
#[derive(LogicBlock)]
pub(super) struct Seats {
    pub squares: Row<Signal<Out, Square>, 64>,
    preferred: Vec<Constant<Square>>,
}

fn preferred() -> Vec<Constant<Square>> {
    let squares = by_preference().map(|square| square.index().to_bits());
    squares.map(Constant::new).collect()
}

impl Default for Seats {
    fn default() -> Self {
        Self {
            squares: Row::default(),
            preferred: preferred(),
        }
    }
}

impl Logic for Seats {
    #[hdl_gen]
    fn update(&mut self) {
        for seat in 0..64 {
            self.squares[seat].next = self.preferred[seat].val();
        }
    }
}

/// A set of squares, with a bit for each seat instead.
#[derive(LogicBlock)]
pub(super) struct Seating {
    pub by_square: Signal<In, SquareSet>,
    pub by_seat: Signal<Out, SquareSet>,
    seats: Gather,
    preferred: Vec<Constant<Square>>,
}

impl Default for Seating {
    fn default() -> Self {
        Self {
            by_square: Default::default(),
            by_seat: Default::default(),
            seats: Gather::default(),
            preferred: preferred(),
        }
    }
}

impl Logic for Seating {
    #[hdl_gen]
    fn update(&mut self) {
        for seat in 0..64 {
            self.seats.wires[seat].next = self
                .by_square
                .val()
                .get_bit(self.preferred[seat].val().index());
        }
        self.by_seat.next = self.seats.set.val();
    }
}
