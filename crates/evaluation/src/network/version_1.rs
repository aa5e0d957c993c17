//! A network of version 1, as its file has it. `docs/network.md` has the layout.

/// A row for each kind and square, which both colours share.
pub(super) const ROWS: usize = 6 * 64;

pub(super) struct Version1 {
    pub neurons: usize,
    /// What having the move is worth.
    pub tempo: u16,
    /// By row; for its man's owner and then for the opponent; and by neuron.
    pub weights: Vec<i8>,
    /// By row: what the man is worth to its owner, in centipawns.
    pub linear: Vec<i16>,
    pub material: [i16; 6],
    pub teacher: String,
}

impl Version1 {
    /// What a man of this `kind`, from 0, on its owner's `square`, adds to one side's neuron.
    pub fn weight(&self, kind: usize, square: u8, is_enemy: bool, neuron: usize) -> i8 {
        let row = 64 * kind + usize::from(square);
        self.weights[(2 * row + usize::from(is_enemy)) * self.neurons + neuron]
    }
}

/// A square as a side sees it that may count the ranks from the far one.
pub(super) fn relative_square(square: u8, is_flipped: bool, far_rank: u8) -> u8 {
    let flipped = far_rank.wrapping_sub(square / 8) % 8 * 8 + square % 8;
    if is_flipped { flipped } else { square }
}

/// Whether a neuron counts for the side that sees it, or against.
pub(super) fn counts_for_its_side(neuron: usize) -> bool {
    neuron.is_multiple_of(2)
}
