//! A position's result and distance.
//!
//! To compress well, a table holds any value where a capture is best, knows nothing of en passant,
//! and has distances for one side to move. A short search makes up for each.

use std::ops::Neg;

use cellchess_rules::{Colour, Position, Wing};

use crate::Tables;
use crate::table::Metric;

/// The mover's result with perfect play, just after a capture or a pawn's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    /// It is mated.
    Loss,
    /// Only the fifty-move rule saves it.
    BlessedLoss,
    /// Neither side can force a mate.
    Draw,
    /// It would win but for the fifty-move rule.
    CursedWin,
    /// It mates.
    Win,
}

impl Wdl {
    pub(crate) const ALL: [Self; 5] = [
        Self::Loss,
        Self::BlessedLoss,
        Self::Draw,
        Self::CursedWin,
        Self::Win,
    ];
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[Self::Win as usize - self as usize]
    }
}

/// The distance to zeroing: to the next capture, pawn's move or mate, while the winner hurries
/// and the loser holds out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dtz {
    /// Over 100 if the fifty-move rule draws the game, now or later.
    pub plies: u32,
    /// The table counts whole moves, so it may take one ply more.
    pub is_rounded: bool,
}

impl Dtz {
    pub(crate) const FIFTY_MOVES: u32 = 100;

    /// That of a move which itself zeroes the clock, and has the result `wdl`.
    fn zeroing(wdl: Wdl) -> Self {
        let is_late = matches!(wdl, Wdl::CursedWin | Wdl::BlessedLoss);
        Self {
            plies: 1 + if is_late { Self::FIFTY_MOVES } else { 0 },
            is_rounded: false,
        }
    }
}

impl Tables {
    /// None if a side may castle, or a table that it needs is missing or bad.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        let may_castle =
            |colour| (Wing::ALL.iter()).any(|&it| position.castling_rook(colour, it).is_some());
        if !position.game().is_chess() || Colour::ALL.into_iter().any(may_castle) {
            return None;
        }
        if position.occupied().count_ones() == 2 {
            return Some(Wdl::Draw);
        }
        let moves = position.legal_moves();
        let mut best = match moves.is_empty() && !position.in_check() {
            true => Wdl::Draw,
            false => Wdl::Loss,
        };
        for &capture in moves.iter().filter(|&&mv| position.is_capture(mv)) {
            best = best.max(-self.wdl(&position.after(capture))?);
            if best == Wdl::Win {
                return Some(best);
            }
        }
        if moves.iter().any(|&mv| !position.is_capture(mv)) {
            best = best.max(self.ask(position, Metric::Wdl, |table| table.wdl(position))?);
        }
        Some(best)
    }

    /// The distance of `position`, whose result is `wdl`. It is 0 in a draw and in mate.
    pub fn dtz(&self, position: &Position, wdl: Wdl) -> Option<Dtz> {
        let moves = position.legal_moves();
        if wdl == Wdl::Draw || moves.is_empty() {
            return Some(Dtz::default());
        }
        let next = Vec::from_iter(moves.iter().map(|&mv| position.after(mv)));
        let zeroes = |next: &&Position| next.halfmove_clock() == 0;
        if next.iter().all(|next| zeroes(&next)) {
            return Some(Dtz::zeroing(wdl));
        }
        for next in next.iter().filter(zeroes).filter(|_| wdl > Wdl::Draw) {
            if -self.wdl(next)? == wdl {
                return Some(Dtz::zeroing(wdl));
            }
        }
        if let Some(dtz) = self.ask(position, Metric::Dtz, |table| table.dtz(position, wdl))? {
            return Some(dtz);
        }

        let mut distances = Vec::new();
        for next in &next {
            let reply = self.wdl(next)?;
            if wdl < Wdl::Draw || reply < Wdl::Draw {
                distances.push(self.dtz_of_move(next, reply)?);
            }
        }
        match wdl > Wdl::Draw {
            true => distances.into_iter().min(),
            false => distances.into_iter().max(),
        }
    }

    /// The distance by way of the move that led to `next`, whose result is `wdl`.
    pub fn dtz_of_move(&self, next: &Position, wdl: Wdl) -> Option<Dtz> {
        if next.halfmove_clock() == 0 {
            return Some(Dtz::zeroing(wdl));
        }
        let rest = self.dtz(next, wdl)?;
        let plies = rest.plies + 1;
        Some(Dtz { plies, ..rest })
    }
}
