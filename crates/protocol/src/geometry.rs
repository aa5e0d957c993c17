//! How the cells lie: who neighbours whom.

use cellchess_rules::Square;

/// The eight rays as (files, ranks), clockwise from north.
pub const RAYS: [(i8, i8); 8] = [
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
    (-1, 0),
    (-1, 1),
];

/// The five steps and four leaps, each from north to south. Each also stands for its mirror image.
pub const HOPS: [(i8, i8); 9] = [
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (1, 2),
    (2, 1),
    (2, -1),
    (1, -2),
];

pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;
/// Where pawns make a structure. In chess they stand nowhere else.
pub const INNER_RANKS: u64 = !(rank_set(0) | rank_set(7));

pub const fn rank_set(rank: u8) -> u64 {
    0xff << (8 * rank)
}

pub fn neighbour(cell: usize, (files, ranks): (i8, i8)) -> Option<usize> {
    Square::from_index(cell as u8)
        .offset(files, ranks)
        .map(Square::index)
}
