//! The [drawish endings](cellchess_protocol::endings) of chess.

use cellchess_protocol::endings::{BISHOP, KNIGHT, MAJOR, PAWN, PAWN_BITS};
use cellchess_protocol::geometry::{FILE_A, FILE_H};

use super::pieces::Pieces;

const LIGHT_SQUARES: u64 = 0x55aa_55aa_55aa_55aa;

impl Pieces {
    #[inline]
    pub fn is_drawish(&self) -> bool {
        self.kinds[4] | self.kinds[5] == 0 && self.is_drawish_without_majors()
    }

    fn is_drawish_without_majors(&self) -> bool {
        let material = self.colours.map(|own| {
            let weights = (1..).zip([PAWN, KNIGHT, BISHOP, MAJOR, MAJOR]);
            (weights.map(|(kind, weight)| (self.kinds[kind] & own).count_ones() as u16 * weight))
                .sum::<u16>()
        });
        let cannot_mate = |own: u16, other: u16| {
            matches!(own, KNIGHT | BISHOP) | (own == 2 * KNIGHT)
                && matches!(other, 0..=2 | KNIGHT | BISHOP)
        };
        match material {
            [0, 0] => true,
            [white, black] if cannot_mate(white, black) || cannot_mate(black, white) => true,
            [army, 0] => self.lone_king_holds(0, army),
            [0, army] => self.lone_king_holds(1, army),
            _ => false,
        }
    }

    /// Whether it draws against the `army` of `side`.
    fn lone_king_holds(&self, side: usize, army: u16) -> bool {
        let as_seen = |set: u64| if side == 0 { set } else { set.swap_bytes() };
        let place = |set: u64| {
            let square = as_seen(set).trailing_zeros() as u8;
            (square % 8, square / 8)
        };
        let (pawns, kings) = (self.kinds[1], self.kinds[6]);
        let (king, pawn) = (place(kings & self.colours[side]), place(pawns));
        let lone_king = place(kings & self.colours[side ^ 1]);
        let (on_file_a, on_file_h) = (pawns & !FILE_A == 0, pawns & !FILE_H == 0);

        let by_the_corner =
            lone_king.1 >= 6 && (on_file_a && lone_king.0 <= 1 || on_file_h && lone_king.0 >= 6);
        let officers = army >> PAWN_BITS << PAWN_BITS;
        let misses_corner = (as_seen(self.kinds[3]) & LIGHT_SQUARES != 0) != on_file_a;
        let on_key_square = king.0.abs_diff(pawn.0) <= 1
            && king.1 >= pawn.1 + if pawn.1 >= 4 { 1 } else { 2 }
            && !on_file_a
            && !on_file_h;
        by_the_corner && (officers == 0 || officers == BISHOP && misses_corner)
            || army == PAWN && !on_key_square && lone_king.1 >= pawn.1
    }
}
