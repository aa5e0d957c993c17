//! The key by which a core knows a position again.

use cellchess_rules::{Colour, Position, Square, Wing};

use super::layout::{BLACK, EMPTY, HOLE, piece_code};

/// The tables use them all. Repetitions are told by the low 32.
pub const KEY_BITS: usize = 48;

/// A random number for each piece code and square, and zero where there is no piece.
pub static PIECE_KEYS: [u64; 1024] = piece_keys();

const fn piece_keys() -> [u64; 1024] {
    let mut keys = [0; 1024];
    let mut index = 0;
    while index < keys.len() {
        if !matches!((index / 64) as u8 % BLACK, EMPTY | HOLE) {
            // Multiplying and folding twice leaves no simple relation between neighbours.
            let mixed = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xd134_2543_de82_ef95);
            keys[index] = (mixed ^ mixed >> 32) % (1 << KEY_BITS);
        }
        index += 1;
    }
    keys
}

/// What the key holds besides the pieces. Their part is random already, so plain bits will do.
#[inline]
pub const fn state_key(black_to_move: bool, rights: u8, en_passant_file: Option<u8>) -> u32 {
    let en_passant = match en_passant_file {
        Some(file) => 8 | file as u32,
        None => 0,
    };
    black_to_move as u32 | (rights as u32) << 24 | en_passant << 28
}

/// The castling rights as a job's header holds them.
pub(super) fn rights(position: &Position) -> u8 {
    let rights = Colour::ALL
        .into_iter()
        .flat_map(|colour| Wing::ALL.map(|wing| position.castling_rook(colour, wing)));
    rights
        .enumerate()
        .map(|(bit, rook)| u8::from(rook.is_some()) << bit)
        .sum()
}

pub(super) fn key_of(position: &Position) -> u32 {
    let state = state_key(
        position.side_to_move() == Colour::Black,
        rights(position),
        position.en_passant().map(Square::file),
    );
    Square::all().fold(state, |key, square| {
        let code = piece_code(position.piece_at(square));
        key ^ PIECE_KEYS[usize::from(code) * 64 + square.index()] as u32
    })
}
