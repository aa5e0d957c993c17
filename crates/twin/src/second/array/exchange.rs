//! Static exchange evaluation: backward passes from one square, with each capturer lifted in turn.

use super::{Array, Board, Goal, Move, squares};
use crate::second::events::{Event, Events};

/// What a royal, or a won race, counts as.
const PRICELESS: i32 = 20_000;

impl Array<'_> {
    /// What a move gains at once. `values` has the worth of each kind.
    #[inline]
    pub fn gain(&self, board: &Board, mv: Move, values: &[i32; 8]) -> i32 {
        let taken = squares(self.victims(board, mv)).map(|it| self.worth(board.kind(it), values));
        let promotion = match mv.promotion() {
            0 => 0,
            kind => self.worth(kind, values) - self.worth(board.kind(mv.from()), values),
        };
        let arrives = self.rules.far_ranks[board.side & 1] >> mv.to() & 1 == 1;
        let wins = self.rules.goal == Goal::FarRank && arrives;
        taken.sum::<i32>() + promotion + if wins { PRICELESS } else { 0 }
    }

    /// Whether a move gains at least `threshold`, if both sides then capture on its square with
    /// their cheapest men for as long as that pays.
    pub fn gains(
        &self,
        board: &Board,
        mv: Move,
        threshold: i32,
        values: &[i32; 8],
        events: &mut Events,
    ) -> bool {
        let surplus = self.gain(board, mv, values) - threshold;
        if surplus < 0 || mv.castles() || surplus >= PRICELESS / 2 {
            return surplus >= 0;
        }
        let landed = if mv.promotion() == 0 {
            board.kind(mv.from())
        } else {
            mv.promotion()
        };
        // What the side to capture would be over the threshold by, if nothing took back.
        let mut stake = self.worth(landed, values) - surplus;
        if stake <= 0 || self.yellow >> mv.to() & 1 == 1 {
            return stake <= 0;
        }
        let mut solid = board.solid() & !(1 << mv.from() | self.victims(board, mv));
        let mut side = board.side ^ 1;
        loop {
            events.count(Event::Pass, 1);
            let attackers = self.attackers(board, side, mv.to(), solid);
            let Some(kind) = (1..=6).find(|&kind| attackers & board.of_kind(kind) != 0) else {
                return side != board.side;
            };
            // The mover needs only to reach the threshold, and the other side must pass it.
            stake = self.worth(kind, values) - stake;
            if stake < i32::from(side == board.side) {
                return side == board.side;
            }
            solid ^= 1 << (attackers & board.of_kind(kind)).trailing_zeros();
            side ^= 1;
        }
    }

    #[inline]
    fn worth(&self, kind: u8, values: &[i32; 8]) -> i32 {
        match self.rules.royals << 1 >> (kind & 7) & 1 {
            0 => values[usize::from(kind & 7)],
            _ => PRICELESS,
        }
    }
}
