//! Zobrist keys: one fixed random number for each fact about a position.

use crate::{Piece, Square, dice::Dice};

pub(super) const BLACK_TO_MOVE: u64 = Dice::new(1).roll();

#[inline]
pub(super) fn of_piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.colour.index() * 6 + piece.kind.slot()][square.index()]
}

pub(super) fn of_castling_rook(square: Square) -> u64 {
    KEYS[12][square.index()]
}

pub(super) fn of_en_passant(square: Square) -> u64 {
    KEYS[13][square.index()]
}

static KEYS: [[u64; 64]; 14] = {
    let mut keys = [[0; 64]; 14];
    let mut dice = Dice::new(0);
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = dice.roll();
        index += 1;
    }
    keys
};
