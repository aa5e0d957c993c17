//! Zobrist keys: one fixed random number for each fact about a position.

use crate::{Piece, Square};

pub(super) const BLACK_TO_MOVE: u64 = scramble(14 * 64);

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
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = scramble(index as u64);
        index += 1;
    }
    keys
};

/// The SplitMix64 sequence.
const fn scramble(index: u64) -> u64 {
    let x = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}
