//! Static exchange evaluation: backward passes from one square, with each capturer lifted in turn.

use cellchess_protocol::job::layout::PAWN;
use cellchess_protocol::search::PRICELESS;

use super::{Array, Board, Goal, Move};
use crate::events::{Event, Events};

impl Array<'_> {
    /// What a move gains at once. `values` has the worth of each kind.
    #[inline]
    pub fn gain(&self, board: &Board, mv: Move, values: &[i32; 8]) -> i32 {
        let (kind, to) = (board.kind(mv.from()), mv.to());
        let victim = match board.enemy() >> to & 1 {
            1 => board.kind(to),
            _ => PAWN * u8::from(kind == PAWN && board.passed >> to & 1 == 1),
        };
        let promotion = match mv.promotion() {
            0 => 0,
            new => (self.worth(new, values) - self.worth(kind, values)).max(0),
        };
        let arrives = self.rules.far_ranks[board.side & 1] >> to & 1 == 1;
        // The array tells that a move closes a sandwich, and not around what.
        let sandwiches =
            self.rules.sandwich && victim + mv.promotion() == 0 && self.victims(board, mv) != 0;
        let wins = self.rules.goal == Goal::FarRank && arrives || sandwiches;
        self.worth(victim, values) + promotion + if wins { PRICELESS } else { 0 }
    }

    /// Whether a move loses no more than is `allowed`, if both sides then capture on its square with
    /// their cheapest men for as long as that pays.
    pub fn holds(
        &self,
        board: &Board,
        mv: Move,
        allowed: i32,
        values: &[i32; 8],
        events: &mut Events,
    ) -> bool {
        let surplus = self.gain(board, mv, values) + allowed;
        if mv.castles() || surplus >= PRICELESS / 2 {
            return true;
        }
        let landed = if mv.promotion() == 0 {
            board.kind(mv.from())
        } else {
            mv.promotion()
        };
        // What the side to capture would win beyond that, if nothing took back.
        let mut stake = self.worth(landed, values) - surplus;
        if stake <= 0 || self.yellow >> mv.to() & 1 == 1 {
            return stake <= 0;
        }
        let mut solid = board.solid() & !(1 << mv.from() | self.victims(board, mv));
        let mut side = board.side ^ 1;
        events.count(Event::Exchange, 1);
        loop {
            events.count(Event::Pass, 1);
            let attackers = self.attackers(board, side, mv.to(), solid);
            let Some(kind) = (1..=6).find(|&kind| attackers & board.of_kind(kind) != 0) else {
                return side != board.side;
            };
            // A loss of just what is allowed is good enough for the mover.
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
