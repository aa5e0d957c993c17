//! The moves of a board. Whether one leaves its own king attacked shows only once it is made.

use cellchess_protocol::job::layout::{KING, PAWN};

use super::lines::between;
use super::{Array, Board, Goal, Move, squares};

/// A move is noisy if it takes a man, promotes to the dearest kind, or wins a race. Any other
/// promotion is noisy only if it lands on a man.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Noisy,
    Quiet,
}

impl Array<'_> {
    /// Offers each move of one sort, with the kind that makes it.
    #[inline(always)]
    pub fn list(&self, board: &Board, sort: Sort, checkers: u64, mut offer: impl FnMut(Move, u8)) {
        let (far_rank, answers) = (self.far_rank(board), self.answers(board, checkers));
        for kind in 1..=KING {
            let promotions = self.rules.promotions[usize::from(kind)];
            let promoting = if promotions == 0 { 0 } else { far_rank };
            let answers = match kind {
                KING => !0,
                PAWN => answers | board.passed,
                _ => answers,
            };
            for from in squares(board.of_kind(kind) & board.own()) {
                let noisy = self.noisy_squares(board, from, kind);
                let wanted = if sort == Sort::Noisy { noisy } else { !noisy };
                let targets = self.targets(board, from, kind, (wanted | promoting) & answers);
                for to in squares(targets & !promoting) {
                    offer(Move::new(from, to, 0), kind);
                }
                for to in squares(targets & promoting) {
                    let moves = squares(promotions.into()).map(|it| Move::new(from, to, it + 1));
                    moves
                        .filter(|&mv| self.sort(board, mv) == sort)
                        .for_each(|mv| offer(mv, kind));
                }
            }
        }
        if sort == Sort::Quiet && board.rights != 0 {
            self.castlings(board).for_each(|mv| offer(mv, KING));
        }
    }

    #[inline]
    pub fn sort(&self, board: &Board, mv: Move) -> Sort {
        let kind = board.kind(mv.from());
        let promotions = self.rules.promotions[usize::from(kind)];
        let is_noisy = match mv.promotion() {
            0 => self.noisy_squares(board, mv.from(), kind) >> mv.to() & 1 == 1,
            new => board.enemy() >> mv.to() & 1 == 1 || promotions >> new == 0,
        };
        if is_noisy && !mv.castles() {
            Sort::Noisy
        } else {
            Sort::Quiet
        }
    }

    /// Whether `list` could offer `mv`, which may have been stored for another position.
    pub fn confirms(&self, board: &Board, mv: Move) -> bool {
        let (from, to, kind) = (mv.from(), mv.to(), board.kind(mv.from()));
        if mv.castles() {
            return self.castlings(board).any(|it| it == mv);
        }
        let promotions = match self.far_rank(board) >> to & 1 {
            0 => 0,
            _ => self.rules.promotions[usize::from(kind)],
        };
        let promotes_rightly = match mv.promotion() {
            0 => promotions == 0,
            kind => promotions >> (kind - 1) & 1 == 1,
        };
        board.own() >> from & 1 == 1
            && promotes_rightly
            && self.targets(board, from, kind, 1 << to) != 0
    }

    /// Whether a man of `side` can get to one of the `wanted` squares.
    pub fn can_reach(&self, board: &Board, side: usize, wanted: u64) -> bool {
        let (solid, prey) = (board.solid(), board.of_side(side ^ 1));
        squares(board.of_side(side)).any(|from| {
            let kind = usize::from(board.kind(from));
            self.rules.moves(side, from)[kind].among(from, wanted & !solid, solid)
                | self.rules.captures(side, from)[kind].among(from, wanted & prey, solid)
                != 0
        })
    }

    /// Those of the `wanted` squares that the mover's man on `from` can go to.
    #[inline(always)]
    fn targets(&self, board: &Board, from: u8, kind: u8, wanted: u64) -> u64 {
        let (side, solid) = (board.side & 1, board.solid());
        let moves = self.rules.moves(side, from)[usize::from(kind & 7)];
        let captures = self.rules.captures(side, from)[usize::from(kind & 7)];
        let mut targets = moves.among(from, wanted & !solid, solid);
        let mut prey = board.enemy();
        if kind == PAWN && self.rules.double_step {
            prey |= board.passed;
            if from / 8 == [1, 6][side] {
                targets |= (moves.hops & !solid).rotate_left([8, 56][side]) & !solid & wanted;
            }
        }
        targets | captures.among(from, wanted & prey, solid)
    }

    #[inline(always)]
    fn noisy_squares(&self, board: &Board, from: u8, kind: u8) -> u64 {
        let passed = if kind == PAWN { board.passed } else { 0 };
        let goal = if self.rules.goal == Goal::FarRank {
            self.far_rank(board)
        } else {
            0
        };
        board.enemy() | passed | goal | self.sandwich_squares(board, from)
    }

    /// Where a man other than the king must go. Only under the plain rules of check is that known.
    #[inline]
    fn answers(&self, board: &Board, checkers: u64) -> u64 {
        if checkers == 0 || self.rules.goal != Goal::Checkmate || self.rules.sandwich {
            return !0;
        }
        let king = self.royal(board, board.side).trailing_zeros() as u8;
        let stops = squares(checkers).map(|checker| between(king, checker) | 1 << checker);
        stops.fold(!0, |all, stops| all & stops)
    }

    #[inline]
    fn far_rank(&self, board: &Board) -> u64 {
        self.rules.far_ranks[board.side & 1]
    }
}
