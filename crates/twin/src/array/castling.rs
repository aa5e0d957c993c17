//! Castling, from any files.

use cellchess_protocol::job::layout::{KING, ROOK};

use super::lines::between;
use super::{Array, Board, Move};

/// By right, in the order of its bits: the squares of its king and its rook.
#[derive(Clone, Copy)]
pub(super) struct Homes([[u8; 2]; 4]);

impl Homes {
    pub fn new(files: u32) -> Self {
        Self(std::array::from_fn(|right| {
            let (side, wing) = (right / 2, right % 2);
            let square =
                |place: usize| (files >> (9 * side + 3 * place)) as u8 % 8 + 56 * side as u8;
            [square(0), square(1 + wing)]
        }))
    }

    /// The rights that outlast a move between these squares.
    #[inline]
    pub fn rights_after(&self, touched: u64) -> u8 {
        let is_kept = |[king, rook]: [u8; 2]| touched & (1 << king | 1 << rook) == 0;
        (0..4).fold(0, |kept, right| {
            kept | u8::from(is_kept(self.0[right])) << right
        })
    }
}

/// Where the king and the rook end.
pub(super) fn landings(mv: Move) -> [u8; 2] {
    let files = if mv.to() > mv.from() { [6, 5] } else { [2, 3] };
    files.map(|file| mv.from() / 8 * 8 + file)
}

impl Array<'_> {
    pub(super) fn castlings(&self, board: &Board) -> impl Iterator<Item = Move> {
        let rights = (2 * board.side..2 * board.side + 2).filter(|it| board.rights >> it & 1 == 1);
        let moves =
            rights.map(|right| Move::castling(self.homes.0[right][0], self.homes.0[right][1]));
        moves.filter(|&mv| self.may_castle(board, mv))
    }

    fn may_castle(&self, board: &Board, mv: Move) -> bool {
        let ([king_to, rook_to], king, rook) = (landings(mv), mv.from(), mv.to());
        let others = board.solid() ^ 1 << king ^ 1 << rook;
        let crossed = between(king, king_to) | between(rook, rook_to) | 1 << king_to | 1 << rook_to;
        let is_safe = |square: u8, rook: u8| {
            self.attackers(board, board.side ^ 1, square, others | 1 << rook) == 0
        };
        (board.kind(king), board.kind(rook)) == (KING, ROOK)
            && crossed & others == 0
            && super::squares(between(king, king_to) | 1 << king).all(|it| is_safe(it, rook))
            && is_safe(king_to, rook_to)
    }
}
