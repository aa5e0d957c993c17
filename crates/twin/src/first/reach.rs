//! What the cell array finds in one pass, computed with sets.

use cellchess_protocol::geometry::{FILE_A, FILE_H, HOPS, RAYS, rank_set};

use super::board::Board;
use super::tables::{Mode, Tables};

/// Moves every square of a set, dropping what leaves the board.
#[inline(always)]
pub(super) const fn shift(set: u64, (files, ranks): (i8, i8)) -> u64 {
    let kept = match files {
        2 => !(FILE_H | FILE_H >> 1),
        1 => !FILE_H,
        -1 => !FILE_A,
        -2 => !(FILE_A | FILE_A << 1),
        _ => !0,
    };
    slip(set & kept, files + 8 * ranks)
}

#[inline(always)]
const fn slip(set: u64, squares: i8) -> u64 {
    if squares >= 0 {
        set << squares
    } else {
        set >> -squares
    }
}

/// One rank towards the far side of `side`.
#[inline(always)]
pub(super) const fn forward(side: usize, set: u64) -> u64 {
    if side == 0 { set << 8 } else { set >> 8 }
}

/// A rank counted from the home side of `side`.
#[inline(always)]
pub(super) const fn own_rank(side: usize, rank: u8) -> u64 {
    rank_set(if side == 0 { rank } else { 7 - rank })
}

/// The squares that a ray from any of `senders` enters, doubling its length at each step.
#[inline(always)]
fn slide(mut senders: u64, empty: u64, direction: (i8, i8)) -> u64 {
    let step = direction.0 + 8 * direction.1;
    let mut open = empty & shift(!0, direction);
    senders |= open & slip(senders, step);
    open &= slip(open, step);
    senders |= open & slip(senders, 2 * step);
    open &= slip(open, 2 * step);
    senders |= open & slip(senders, 4 * step);
    shift(senders, direction)
}

/// The squares that `senders`, all of colour `side`, reach.
#[inline]
pub(super) fn reached(
    board: &Board,
    tables: &Tables,
    side: usize,
    mode: Mode,
    senders: u64,
) -> u64 {
    // Every union of three kinds, so that the pieces which go any one way take two lookups.
    let unions = |[a, b, c]: [u64; 3]| [0, a, b, a | b, c, a | c, b | c, a | b | c];
    let cheap = unions([1, 2, 3].map(|kind| board.kinds[kind] & senders));
    let dear = unions([4, 5, 6].map(|kind| board.kinds[kind] & senders));
    let goers = &tables.goers[side & 1][mode as usize];
    let going =
        |way: usize| cheap[usize::from(goers[way] & 7)] | dear[usize::from(goers[way] >> 3 & 7)];
    let empty = !board.solid();
    let mut reached = 0;
    for (way, &(files, ranks)) in HOPS.iter().enumerate() {
        reached |= shift(going(way), (files, ranks)) | shift(going(way), (-files, ranks));
    }
    macro_rules! slides {
        ($($ray:literal => $way:literal),*) => {
            $(reached |= slide(going(HOPS.len() + $way), empty, RAYS[$ray]);)*
        };
    }
    slides!(0 => 0, 1 => 1, 2 => 2, 3 => 3, 4 => 4, 5 => 3, 6 => 2, 7 => 1);
    reached
}

/// The pieces of colour `side` that reach `target`.
#[inline]
pub(super) fn reaching(board: &Board, tables: &Tables, side: usize, mode: Mode, target: u8) -> u64 {
    let target = usize::from(target & 63);
    let (mut found, mut sliding) = (0, 0);
    for (origins, pieces) in tables.origins[side & 1][mode as usize][target]
        .iter()
        .zip(&board.kinds[1..])
    {
        found |= origins.hopping & pieces;
        sliding |= origins.sliding & pieces;
    }
    sliding &= board.colours[side & 1];
    while sliding != 0 {
        let from = sliding.trailing_zeros() as usize & 63;
        found |= u64::from(tables.between[target][from] & board.solid() == 0) << from;
        sliding &= sliding - 1;
    }
    found & board.colours[side & 1]
}
