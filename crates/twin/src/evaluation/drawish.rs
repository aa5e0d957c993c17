//! The endings of chess in which a side looks ahead by material, and can seldom win.
//!
//! Only that side is held to a draw: a bishop cannot beat two pawns, but they may beat it.

use cellchess_protocol::geometry::{FILE_A, FILE_H};
use cellchess_rules::Kind;

use crate::array::Board;

const LIGHT_SQUARES: u64 = 0x55aa_55aa_55aa_55aa;

#[inline]
pub fn cannot_win(board: &Board, side: usize) -> bool {
    // As seen from that side's end of the board.
    let seen = |set: u64| if side == 0 { set } else { set.swap_bytes() };
    let own = |kind: Kind| seen(board.of_kind(kind.number()) & board.of_side(side));
    if own(Kind::ROOK) | own(Kind::QUEEN) != 0 {
        return false;
    }
    let (pawns, knights, bishops) = (own(Kind::PAWN), own(Kind::KNIGHT), own(Kind::BISHOP));
    if pawns == 0 {
        return (knights | bishops).count_ones() <= 1 || bishops == 0 && knights.count_ones() == 2;
    }
    let defenders = seen(board.of_side(side ^ 1));
    knights == 0 && defenders.is_power_of_two() && holds(defenders, own(Kind::KING), pawns, bishops)
}

/// Whether a lone king draws against pawns that run north.
fn holds(lone_king: u64, king: u64, pawns: u64, bishops: u64) -> bool {
    let place = |set: u64| (set.trailing_zeros() % 8, set.trailing_zeros() / 8);
    let [
        (lone_file, lone_rank),
        (king_file, king_rank),
        (pawn_file, pawn_rank),
    ] = [lone_king, king, pawns].map(place);
    let (on_file_a, on_file_h) = (pawns & !FILE_A == 0, pawns & !FILE_H == 0);

    let is_by_the_corner =
        lone_rank >= 6 && (on_file_a && lone_file <= 1 || on_file_h && lone_file >= 6);
    let corner_colour = if on_file_a {
        LIGHT_SQUARES
    } else {
        !LIGHT_SQUARES
    };
    let is_on_key_square = king_file.abs_diff(pawn_file) <= 1
        && king_rank >= pawn_rank + if pawn_rank >= 4 { 1 } else { 2 }
        && !(on_file_a || on_file_h);
    let has_one_pawn = bishops == 0 && pawns.is_power_of_two();
    is_by_the_corner && bishops & corner_colour == 0
        || has_one_pawn && !is_on_key_square && lone_rank >= pawn_rank
}
