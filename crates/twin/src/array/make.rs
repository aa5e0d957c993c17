//! Copy and make. Nothing is ever taken back.

use cellchess_protocol::geometry::{FILE_A, FILE_H};
use cellchess_protocol::job::layout::{BLACK, PAWN};

use super::castling::landings;
use super::{Array, Board, Goal, Move, squares};

/// North, south, east and west, each with its opposite beside it.
const STEPS: [fn(u64) -> u64; 4] = [
    |set| set << 8,
    |set| set >> 8,
    |set| (set & !FILE_H) << 1,
    |set| (set & !FILE_A) >> 1,
];

impl Array<'_> {
    /// The board after a move that the array has offered.
    #[inline]
    pub fn make(&self, board: &Board, mv: Move) -> Board {
        let (rules, from, to) = (self.rules, mv.from(), mv.to());
        let mut next = self.pass(board);
        if board.rights != 0 {
            next.rights &= self.homes.rights_after(1 << from | 1 << to);
        }
        let code = next.lift(from, rules);
        if mv.castles() {
            let (rook, [king_to, rook_to]) = (next.lift(to, rules), landings(mv));
            next.put(king_to, code, rules);
            next.put(rook_to, rook, rules);
            return next;
        }

        let (victims, dies) = (self.victims(board, mv), self.yellow >> to & 1 == 1);
        for victim in squares(victims) {
            next.lift(victim, rules);
        }
        match mv.promotion() {
            _ if dies => {}
            0 => next.put(to, code, rules),
            kind => next.put(to, code & BLACK | kind, rules),
        }
        if victims != 0 || dies || rules.is_pawn(code & 7) {
            next.clock = 0;
        }
        if rules.double_step && code & 7 == PAWN && from.abs_diff(to) == 16 && !dies {
            let passed = (from + to) / 2;
            let takers = rules.captures(board.side, passed)[usize::from(PAWN)].hops;
            next.passed = u64::from(takers & next.own() & next.of_kind(PAWN) != 0) << passed;
        }
        next
    }

    /// The board after a null move.
    #[inline]
    pub fn pass(&self, board: &Board) -> Board {
        let mut next = board.clone();
        (next.side, next.passed, next.clock) = (board.side ^ 1, 0, board.clock.saturating_add(1));
        next
    }

    /// The enemy men that a move takes: by landing, en passant, or in a sandwich.
    #[inline]
    pub fn victims(&self, board: &Board, mv: Move) -> u64 {
        let to: u64 = 1 << mv.to();
        let mut victims = board.enemy() & to;
        if board.passed & to != 0 && board.kind(mv.from()) == PAWN {
            victims = STEPS[board.side & 1 ^ 1](to);
        }
        if self.rules.sandwich {
            let (friends, prey) = (board.own() ^ 1 << mv.from(), self.prey(board));
            let sides = (0..4).map(|way| STEPS[way](to) & STEPS[way ^ 1](friends));
            victims |= sides.fold(0, |all, side| all | side) & prey;
        }
        victims
    }

    /// The squares on which the man from `from` would close a sandwich.
    #[inline]
    pub(super) fn sandwich_squares(&self, board: &Board, from: u8) -> u64 {
        if !self.rules.sandwich {
            return 0;
        }
        let (friends, prey) = (board.own() ^ 1 << from, self.prey(board));
        (STEPS.iter()).fold(0, |all, step| all | step(step(friends) & prey))
    }

    fn prey(&self, board: &Board) -> u64 {
        match self.rules.goal {
            Goal::Checkmate => board.enemy() & !self.royal(board, board.side ^ 1),
            _ => board.enemy(),
        }
    }
}
