//! A network's weights, as a core holds them.

use cellchess_rules::{Colour, Piece, Square};

use super::layout::{FIRST_ROW, MAX_NEURONS, ROW_ADDRESS, ROWS};

/// What one piece on one square adds to each neuron: for its owner, then for the opponent.
pub type Row = [[i8; MAX_NEURONS]; 2];

/// A [`Row`] for each kind and square. Neurons that a narrow network lacks have zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NeuronWeights(pub Box<[Row; ROWS]>);

impl Default for NeuronWeights {
    fn default() -> Self {
        Self(Box::new([[[0; MAX_NEURONS]; 2]; ROWS]))
    }
}

/// The number of a square as a piece's owner sees it: each side counts ranks from its own.
#[inline(always)]
pub const fn relative_square(square: u8, is_black: bool, far_rank: u8) -> u8 {
    let flipped = far_rank.wrapping_sub(square / 8) % 8 * 8 + square % 8;
    if is_black { flipped } else { square }
}

/// The row of a piece. Both colours share the rows.
pub fn row_of(piece: Piece, square: Square, far_rank: u8) -> usize {
    let is_black = piece.colour == Colour::Black;
    let square = relative_square(square.index() as u8, is_black, far_rank);
    64 * usize::from(piece.kind.number()) - FIRST_ROW + usize::from(square)
}

/// Whether a neuron counts for the side that sees it, or against. No multiplier is needed.
pub const fn counts_for_its_side(neuron: usize) -> bool {
    neuron.is_multiple_of(2)
}

impl NeuronWeights {
    /// Each row's address in a core, and its words, the first neuron's first.
    pub fn rows(&self) -> impl Iterator<Item = (u16, [u16; MAX_NEURONS])> {
        let words = |[owner, opponent]: &Row| {
            std::array::from_fn(|at| u16::from_le_bytes([owner[at] as u8, opponent[at] as u8]))
        };
        (FIRST_ROW as u16..).zip(self.0.iter().map(words))
    }

    /// The table writes that load a core of so many `neurons`. Their order matters.
    pub fn writes(&self, neurons: usize) -> impl Iterator<Item = (u16, u16)> {
        self.rows().flat_map(move |(row, words)| {
            let words = words.into_iter().take(neurons).rev().chain([row]);
            (ROW_ADDRESS - neurons as u16..).zip(words)
        })
    }
}
