//! Which situation each square is in, for the evaluation by terms.

use cellchess_protocol::geometry::{FILE_A, FILE_H, INNER_RANKS};

/// The men that matter to it.
pub(super) struct Men {
    pub colours: [u64; 2],
    pub pawns: u64,
    pub royals: u64,
    pub mind_open_files: u64,
}

impl Men {
    /// The squares that are defended, hanging, open and besieged, given what each side attacks.
    #[inline(always)]
    pub fn situations(&self, [by_white, by_black]: [u64; 2]) -> [u64; 4] {
        let [white, black] = self.colours;
        let (solid, empty) = (white | black, !(white | black));
        let (pawns, royals) = (self.pawns & INNER_RANKS, self.royals);
        let (white_pawns, black_pawns) = (pawns & white, pawns & black);
        let by_colour = |for_white: u64, for_black: u64| for_white & !black | for_black & black;

        let open_file = !by_colour(south_of(white_pawns), north_of(black_pawns));
        let stopped = by_colour(
            widened(south_of(black_pawns)),
            widened(north_of(white_pawns)),
        );
        let clear = open_file & (pawns & !stopped | self.mind_open_files);
        let linked = by_colour(
            beside(white_pawns | white_pawns << 8),
            beside(black_pawns | black_pawns >> 8),
        );

        let (friend, foe) = (by_colour(by_white, by_black), by_colour(by_black, by_white));
        let (near_white, near_black) = (around(royals & white), around(royals & black));
        let besieged = foe & by_colour(near_white, near_black) & (solid | !near_black);
        let hanging = foe & !friend & !besieged;
        let open = clear & !besieged & !hanging | empty & by_white & near_black & !near_white;
        let defended = (pawns & linked | !pawns & friend) & !foe & !open;
        [defended, hanging, open, besieged]
    }
}

fn north_of(set: u64) -> u64 {
    [8, 16, 32]
        .into_iter()
        .fold(set << 8, |set, squares| set | set << squares)
}

fn south_of(set: u64) -> u64 {
    [8, 16, 32]
        .into_iter()
        .fold(set >> 8, |set, squares| set | set >> squares)
}

fn beside(set: u64) -> u64 {
    (set & !FILE_H) << 1 | (set & !FILE_A) >> 1
}

fn widened(set: u64) -> u64 {
    set | beside(set)
}

fn around(set: u64) -> u64 {
    widened(set | set << 8 | set >> 8)
}
