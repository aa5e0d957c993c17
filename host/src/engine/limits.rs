use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;

use cellchess_rules::Move;

/// When a search ends, and what it looks at. The first limit reached ends it.
///
/// The default searches every move until it is stopped or reaches [`MAX_DEPTH`](super::MAX_DEPTH).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) cycles: Option<u64>,
    pub(crate) movetime: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) lines: usize,
    pub(crate) among: Vec<Move>,
    /// No time limit applies while this is set, and the clock starts when it is cleared.
    pub(crate) pondering: Option<Arc<AtomicBool>>,
}

impl Limits {
    /// Searches this many plies, and one at least.
    pub fn depth(mut self, plies: u8) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Makes at most this many nodes, the host's and the fabric's together.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Takes this long, unless it finds a mate that more depth would not shorten.
    pub fn movetime(mut self, time: Duration) -> Self {
        self.movetime = Some(time);
        self
    }

    /// Finds the best `count` lines, each with its own first move.
    pub fn lines(mut self, count: usize) -> Self {
        self.lines = count;
        self
    }

    /// Chooses among these moves. If none of them is legal, it chooses among all.
    pub fn among(mut self, moves: Vec<Move>) -> Self {
        self.among = moves;
        self
    }

    /// Drops those of the legal `moves` that the search may not choose.
    pub(super) fn keep_chosen(&self, moves: &mut Vec<Move>) {
        if moves.iter().any(|mv| self.among.contains(mv)) {
            moves.retain(|mv| self.among.contains(mv));
        }
    }
}

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    /// The time left.
    pub left: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// The moves until more time comes, if any will.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// The time that a move should take on average, and the most that this one may take.
    pub(super) fn allowance(&self) -> (Duration, Duration) {
        const HORIZON_MOVES: u32 = 28;
        let moves = self.moves_to_go.unwrap_or(u32::MAX).clamp(1, HORIZON_MOVES);
        // The increment comes only after the move, so it must not be spent from an empty clock.
        let ceiling = self.left / 5 * if moves == 1 { 4 } else { 3 };
        let usual = (self.left / moves).saturating_add(self.increment / 4 * 3);
        (usual.min(ceiling), usual.saturating_mul(3).min(ceiling))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_move_may_use_up_the_clock() {
        for left in [0, 1, 50, 60_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 100, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(u32::MAX)] {
                    let clock = Clock {
                        left,
                        increment,
                        moves_to_go,
                    };
                    let (usual, most) = clock.allowance();
                    assert!(usual <= most && most <= left / 5 * 4, "{clock:?}");
                    assert_eq!(usual.is_zero(), left.is_zero(), "{clock:?}");
                }
            }
        }
    }
}
