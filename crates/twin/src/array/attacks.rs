//! The array's passes: forward from the pieces to their targets, and backward from a square.

use cellchess_protocol::job::layout::KING;

use super::lines::in_sight;
use super::rules::Reach;
use super::{Array, Board, squares};

/// What the side that has just moved attacks, and where its royal is open to a check.
#[derive(Default)]
pub struct Threats {
    pub all: u64,
    /// By kind: the squares on which a much cheaper piece would attack it.
    pub by_cheaper: [u64; 8],
    /// By kind: the squares from which the mover's man would check.
    pub checks: [u64; 8],
}

impl Reach {
    /// Those of the `wanted` squares that it gets to.
    #[inline(always)]
    pub(super) fn among(self, from: u8, wanted: u64, solid: u64) -> u64 {
        match self.slides & wanted {
            0 => self.hops & wanted,
            far => self.hops & wanted | in_sight(from, far, solid),
        }
    }
}

impl Array<'_> {
    /// The square of the royal of `side`, as a set.
    #[inline]
    pub fn royal(&self, board: &Board, side: usize) -> u64 {
        match self.rules.royals {
            0 => 0,
            _ => board.of_kind(KING) & board.of_side(side),
        }
    }

    /// The men of `side` that could capture on `square`, if only those on `solid` were there.
    #[inline]
    pub fn attackers(&self, board: &Board, side: usize, square: u8, solid: u64) -> u64 {
        // Movement is the same to left and right, so the other side's runs it backwards.
        let backwards = self.rules.captures(side ^ 1, square);
        let mut candidates = Reach::default();
        for (reach, men) in backwards[1..7].iter().zip(&board.kinds[1..7]) {
            candidates.hops |= reach.hops & men;
            candidates.slides |= reach.slides & men;
        }
        candidates.among(square, board.of_side(side) & solid, solid)
    }

    /// The men that could take the royal of `side`.
    #[inline]
    pub fn checkers(&self, board: &Board, side: usize) -> u64 {
        match self.royal(board, side) {
            0 => 0,
            royal => self.attackers(board, side ^ 1, royal.trailing_zeros() as u8, board.solid()),
        }
    }

    /// By kind: the squares that `side` attacks.
    #[inline]
    pub fn attacks(&self, board: &Board, side: usize) -> [u64; 8] {
        let (mut attacks, solid) = ([0; 8], board.solid());
        for from in squares(board.of_side(side)) {
            let kind = usize::from(board.kind(from));
            attacks[kind] |= self.rules.captures(side, from)[kind].among(from, !0, solid);
        }
        attacks
    }

    /// `cheaper` has the much cheaper kinds for each.
    pub fn threats(&self, board: &Board, cheaper: &[u8; 8]) -> Threats {
        let (attacks, mut threats) = (self.attacks(board, board.side ^ 1), Threats::default());
        for (attacker, &attacked) in attacks[1..=6].iter().enumerate() {
            threats.all |= attacked;
            for (unsafe_squares, cheaper) in threats.by_cheaper.iter_mut().zip(cheaper) {
                *unsafe_squares |= if cheaper >> attacker & 1 == 1 {
                    attacked
                } else {
                    0
                };
            }
        }
        // No square is any worse for a royal than another that is attacked.
        if self.rules.royals != 0 {
            threats.by_cheaper[usize::from(KING)] = threats.all;
        }
        for royal in squares(self.royal(board, board.side ^ 1)) {
            let backwards = self.rules.captures(board.side ^ 1, royal);
            let seen = in_sight(royal, !0, board.solid());
            threats.checks = backwards.map(|reach| reach.hops | reach.slides & seen);
        }
        threats
    }
}
